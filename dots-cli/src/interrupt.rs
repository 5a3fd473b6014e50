//! Ctrl-C as a cancel signal.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use dots_solver::Cancel;
use signal_hook::consts::SIGTERM;

use crate::exit::Status;

/// Signals this close together count as one. `timeout` sends each twice: to the program and to its group.
const ECHO: Duration = Duration::from_millis(250);

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::new(AtomicBool::new(false));
    let (raised, mut first) = (flag.clone(), None);
    // Without a handler, Ctrl-C still ends the program in the usual way.
    ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(Status::Interrupted as i32);
        }
        raised.store(true, Ordering::Relaxed);
    })
    .ok();
    flag
});

/// From the first call on, Ctrl-C gives this signal instead of ending the program. A second Ctrl-C ends it.
pub fn on_ctrl_c() -> Cancel {
    FLAG.clone().into()
}

/// From now on the request to end that `kill` and batch schedulers send counts as Ctrl-C, so that work is saved.
pub fn also_on_termination() {
    signal_hook::flag::register(SIGTERM, FLAG.clone()).ok();
}

pub fn is_interrupted() -> bool {
    FLAG.load(Ordering::Relaxed)
}
