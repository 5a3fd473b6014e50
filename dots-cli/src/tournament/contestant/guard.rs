//! A second `dots` process that is the parent of one outside program, and leaves nothing of it running.
//!
//! The program inherits the guard's input and output, so moves take no detour. The guard's standard error is a
//! socket to the runner. On it the guard writes a line that is empty if the program has started and else says why
//! not, then the program's standard error, and at last how the program ended. The runner sends nothing: when its
//! end closes, which happens however the runner ends, the guard kills the program.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitCode, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use dots_engine::notation::saved::FaultKind;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, wait, waitpid};

use crate::tournament::failure::Failure;
use crate::tournament::log::Transcript;
use crate::tournament::player::PlayerCommand;

/// The name that a guard is started under. It lacks `dots`, so that killing the runner by name spares the guards.
const NAME: &str = "player-guard";
/// Comes before the program's exit status, at the end of the guard's report.
const STATUS_MARK: &str = "\0status:";
/// A longer line of standard error is taken in pieces.
const LINE_BYTES: u64 = 4096;
/// How much of the last line of standard error is kept to explain a crash.
const LAST_WORDS_CHARS: usize = 300;
const LISTENER_STACK_BYTES: usize = 256 << 10;
/// How long a guard gets to clear up. It needs a moment, unless it is not allowed to kill the program.
const CLEARING_TIME: Duration = Duration::from_secs(10);

/// The runner's hold on a guard. Dropping it kills the program and all that the program has started.
pub struct Guard {
    process: Child,
    socket: UnixStream,
    exit: Receiver<ProgramExit>,
}

/// How a program ended.
#[derive(Default)]
pub struct ProgramExit {
    /// The exit status, unless the guard had to kill the program.
    pub status: Option<String>,
    /// The last line of its standard error.
    pub last_words: Option<String>,
}

impl Guard {
    /// Starts a program under a guard, and gives its input and output.
    pub fn spawn(
        program: &PlayerCommand,
        log: Transcript,
    ) -> Result<(Self, ChildStdin, ChildStdout), Failure> {
        let absent = |why: &str| Failure::Fault(FaultKind::Absence, why.into());
        if let Some(folder) = program.folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(absent(&format!("there is no folder {}", folder.display())));
        }
        let (mut guard, first_line) = Self::launch(program, log).map_err(Failure::Runner)?;
        let (input, output) =
            guard.process.stdin.take().zip(guard.process.stdout.take()).expect("both are piped");
        match first_line.as_str() {
            "\n" => Ok((guard, input, output)),
            "" => Err(Failure::Runner(io::Error::other("its guard process failed"))),
            why => Err(absent(why.trim_end())),
        }
    }

    fn launch(program: &PlayerCommand, log: Transcript) -> io::Result<(Self, String)> {
        let (socket, far_end) = UnixStream::pair()?;
        let mut report = BufReader::new(socket.try_clone()?);
        // The link holds even if the file is replaced during a match.
        let dots = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
        // A group of its own shields it from the terminal's Ctrl-C.
        let process = Command::new(dots)
            .arg0(NAME)
            .arg(program.folder())
            .args(&program.words)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(OwnedFd::from(far_end))
            .spawn()?;
        let (sender, exit) = mpsc::channel();
        let (guard, mut first_line) = (Self { process, socket, exit }, String::new());
        report.read_line(&mut first_line)?;
        let listener = thread::Builder::new().stack_size(LISTENER_STACK_BYTES);
        listener.spawn(move || sender.send(read_report(report, &log)))?;
        Ok((guard, first_line))
    }

    /// The guard's process id.
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Gives the program `grace` to exit, and then kills it.
    pub fn end(&mut self, grace: Duration) -> ProgramExit {
        let exit = self.exit.recv_timeout(grace).or_else(|_| {
            self.socket.shutdown(Shutdown::Write).ok();
            self.exit.recv_timeout(CLEARING_TIME)
        });
        exit.unwrap_or_default()
    }
}

/// Logs the program's standard error until the guard ends.
fn read_report(mut report: impl BufRead, log: &Transcript) -> ProgramExit {
    let (mut exit, mut bytes) = (ProgramExit::default(), Vec::new());
    while let Ok(1..) = report.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes) {
        let line = String::from_utf8_lossy(&bytes);
        let (words, status) = line.split_once(STATUS_MARK).unwrap_or((&line, ""));
        if !words.is_empty() {
            log.standard_error(words.trim_end());
        }
        if !words.trim().is_empty() {
            exit.last_words = Some(words.trim().chars().take(LAST_WORDS_CHARS).collect());
        }
        exit.status = (!status.is_empty()).then(|| status.into());
        bytes.clear();
    }
    exit
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// Does a guard's work, if this process was started as one.
pub fn serve() -> Option<ExitCode> {
    let mut words = env::args_os();
    words.next().filter(|name| name == NAME)?;
    let (folder, program) = words.next().zip(words.next())?;
    let served = env::set_current_dir(folder).and_then(|()| watch(program, words));
    let served = served.inspect_err(|error| drop(writeln!(io::stderr(), "{error}")));
    Some(if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn watch(program: OsString, args: env::ArgsOs) -> io::Result<()> {
    static IS_DISMISSED: AtomicBool = AtomicBool::new(false);

    // The program's orphans become our children, whatever group or session they have moved to.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid())).ok();
    let mut runner = File::from(io::stderr().as_fd().try_clone_to_owned()?);
    let (mut report, nothing) = (runner.try_clone()?, File::open("/dev/null")?);
    let mut child = Command::new(program).args(args).process_group(0).stderr(Stdio::piped()).spawn()?;
    let (id, mut errors) = (Pid::from_child(&child), child.stderr.take().expect("it is piped"));

    let run = || {
        // Our copies of the pipes would hide that the program has closed its own.
        rustix::stdio::dup2_stdin(&nothing)?;
        rustix::stdio::dup2_stdout(&nothing)?;
        thread::Builder::new().spawn(move || {
            runner.read_exact(&mut [0]).ok();
            IS_DISMISSED.store(true, Ordering::SeqCst);
            kill_process(id, Signal::KILL).ok();
        })?;
        writeln!(io::stderr())?;
        let copier = thread::Builder::new().spawn(move || io::copy(&mut errors, &mut report))?;
        io::Result::Ok((wait_for(id)?, copier))
    };
    let ending = run();
    kill_process_group(id, Signal::KILL).ok();
    kill_orphans();
    let (status, copier) = ending?;
    copier.join().ok();
    let is_our_doing = IS_DISMISSED.load(Ordering::SeqCst) && status.signal() == Some(Signal::KILL.as_raw());
    let status = if is_our_doing { String::new() } else { status.to_string() };
    write!(io::stderr(), "{STATUS_MARK}{status}")
}

/// Also reaps the orphans that end before the program.
fn wait_for(program: Pid) -> io::Result<ExitStatus> {
    loop {
        let ended = rustix::io::retry_on_intr(|| wait(WaitOptions::empty()))?;
        if let Some((_, status)) = ended.filter(|&(id, _)| id == program) {
            return Ok(ExitStatus::from_raw(status.as_raw()));
        }
    }
}

/// Kills our children, and then theirs as they fall to us. Only Linux lists them.
fn kill_orphans() {
    loop {
        let listed = fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
        let children = listed.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?));
        let killed: Vec<_> = children.filter(|&id| kill_process(id, Signal::KILL).is_ok()).collect();
        if killed.is_empty() {
            return;
        }
        for id in killed {
            waitpid(Some(id), WaitOptions::empty()).ok();
        }
    }
}
