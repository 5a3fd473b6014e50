//! Ctrl-C as a cancel signal.

use std::sync::LazyLock;

use dots_solver::Cancel;

use crate::exit::Status;

/// From the first call on, Ctrl-C gives this signal instead of ending the program. A second Ctrl-C ends it.
pub fn on_ctrl_c() -> Cancel {
    static SIGNAL: LazyLock<Cancel> = LazyLock::new(|| {
        let signal = Cancel::new();
        let handle = signal.clone();
        // Without a handler, Ctrl-C still ends the program in the usual way.
        ctrlc::set_handler(move || {
            if handle.is_cancelled() {
                std::process::exit(Status::Interrupted as i32);
            }
            handle.cancel();
        })
        .ok();
        signal
    });
    SIGNAL.clone()
}

pub fn is_interrupted() -> bool {
    on_ctrl_c().is_cancelled()
}
