//! Turns Ctrl-C and other requests to end into a cancel signal, so that a command can save its work.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

use dots_solver::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::Status;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::default();
    catch(SIGINT, &flag);
    flag
});

/// How many threads are in [`waiting_for_reader`].
static WAITING: AtomicUsize = AtomicUsize::new(0);

/// From the first call on, Ctrl-C gives this signal instead of ending the program. A second Ctrl-C ends it.
pub fn on_ctrl_c() -> Cancel {
    FLAG.clone().into()
}

/// From now on, a closed terminal and the request to end that `kill` and batch schedulers send count as Ctrl-C.
pub fn also_on_termination() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        catch(SIGTERM, &FLAG);
        #[cfg(unix)]
        catch(signal_hook::consts::SIGHUP, &FLAG);
    });
}

pub fn is_interrupted() -> bool {
    FLAG.load(Relaxed)
}

/// Runs a write that may block for as long as the other end of a pipe likes. If it still blocks a second after
/// a request to end, the program ends, so save any work before calling this.
pub fn waiting_for_reader<T>(write: impl FnOnce() -> T) -> T {
    WAITING.fetch_add(1, Relaxed);
    let result = write();
    WAITING.fetch_sub(1, Relaxed);
    result
}

#[cfg(not(unix))]
fn catch(signal: c_int, flag: &Arc<AtomicBool>) {
    signal_hook::flag::register_conditional_shutdown(signal, Status::Interrupted as c_int, flag.clone()).ok();
    signal_hook::flag::register(signal, flag.clone()).ok();
}

/// Makes a signal raise the flag. One that our parent ignores stays ignored, as `nohup` and `&` in a script expect.
#[cfg(unix)]
fn catch(signal: c_int, flag: &Arc<AtomicBool>) {
    if is_ignored(signal) {
        return;
    }
    // Without a handler, the signal still ends the program in the usual way.
    signal_hook::flag::register(signal, flag.clone()).ok();
    if let Ok(signals) = signal_hook::iterator::Signals::new([signal]) {
        std::thread::Builder::new().spawn(move || end_if_stuck(signals)).ok();
    }
}

/// After a first signal, ends the program on a second Ctrl-C, or when it only waits for a reader.
#[cfg(unix)]
fn end_if_stuck(mut signals: signal_hook::iterator::Signals) {
    const TICK: std::time::Duration = std::time::Duration::from_millis(25);
    /// Signals this close together count as one, since `timeout` sends each to the program and to its group.
    const ECHO_TICKS: u32 = 10;
    const WAITING_TICKS: u32 = 40;

    signals.forever().next();
    let mut waited = 0;
    for tick in 0.. {
        std::thread::sleep(TICK);
        waited = if WAITING.load(Relaxed) > 0 { waited + 1 } else { 0 };
        let is_repeated = signals.pending().any(|signal| signal == SIGINT) && tick >= ECHO_TICKS;
        if is_repeated || waited >= WAITING_TICKS {
            std::process::exit(Status::Interrupted as i32);
        }
    }
}

#[cfg(unix)]
#[expect(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with a null new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
