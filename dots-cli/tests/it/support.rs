//! Runs `dots` and reads what it prints.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::Value;

pub const DOTS: &str = env!("CARGO_BIN_EXE_dots");

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `dots` with arguments quoted as in a shell.
pub fn dots(args: &str) -> Run {
    dots_fed(args, "")
}

/// Runs `dots` with this on its standard input.
pub fn dots_fed(args: &str, input: impl Into<Vec<u8>>) -> Run {
    assert_cmd::Command::from_std(command(args)).write_stdin(input).output().unwrap().into()
}

/// [`dots_fed`] with the record kept in this folder.
pub fn dots_at(home: &std::path::Path, args: &str, input: &str) -> Run {
    let mut command = assert_cmd::Command::from_std(command(args));
    command.env("DOTS_HOME", home).write_stdin(input).output().unwrap().into()
}

/// Runs a script in a folder, which also holds the record and stands for the user's home. `dots` is on its path,
/// and so are the stand-ins for other programs.
#[cfg(unix)]
pub fn shell(folder: &std::path::Path, script: &str) -> Run {
    let programs = std::path::Path::new(DOTS).parent().unwrap().display();
    let mocks = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/mocks");
    let path = format!("{programs}:{mocks}:{}", std::env::var("PATH").unwrap());
    stop_ignoring_signals();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script])
        .current_dir(folder)
        .env("PATH", path)
        .env("HOME", folder)
        .env("DOTS_HOME", folder);
    shell.output().unwrap().into()
}

pub fn command(args: &str) -> Command {
    #[cfg(unix)]
    stop_ignoring_signals();
    let mut command = Command::new(DOTS);
    command.args(shlex::split(args).unwrap());
    command
}

/// Under `nohup` or `&`, `dots` would inherit ignored signals from the tests. It does not inherit a handler.
#[cfg(unix)]
fn stop_ignoring_signals() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGHUP] {
            signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into()))
                .unwrap();
        }
    });
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().expect("no signal ends dots"), stdout, stderr }
    }
}

impl Run {
    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Asserts that standard error holds this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    /// The JSON on each line of standard output.
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The only JSON on standard output.
    #[track_caller]
    pub fn object(&self) -> Value {
        let [object] = self.objects().try_into().unwrap();
        object
    }

    /// Standard output without the count of nodes and the time, for snapshots.
    pub fn page(&self) -> String {
        self.stdout.split_inclusive('\n').filter(|line| !line.starts_with("Searched ")).collect()
    }
}

/// A running `dots` with pipes on all three streams.
pub struct Running {
    pub child: Child,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
}

impl Running {
    pub fn start(args: &str) -> Self {
        let mut command = command(args);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        Self {
            stdin: child.stdin.take().unwrap(),
            stdout: BufReader::new(child.stdout.take().unwrap()),
            child,
        }
    }

    pub fn send(&mut self, line: &str) {
        self.stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Waits for a line of standard output.
    pub fn receive(&mut self) -> String {
        next_line(&mut self.stdout)
    }

    /// Waits for a line of standard error.
    pub fn receive_note(&mut self) -> String {
        next_line(BufReader::with_capacity(1, self.child.stderr.as_mut().unwrap()))
    }

    /// Sends Ctrl-C and waits for the end, with standard input still open.
    #[cfg(unix)]
    pub fn interrupt(self) -> Run {
        self.signal("INT")
    }

    /// [`Self::interrupt`] with any signal.
    #[cfg(unix)]
    pub fn signal(self, name: &str) -> Run {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let stdout = std::io::read_to_string(self.stdout).unwrap();
        Run { stdout, ..self.child.wait_with_output().unwrap().into() }
    }

    /// Closes standard output, sends a last line and waits for the end, with standard input still open.
    pub fn hang_up(self, line: &str) -> Run {
        let Self { child, mut stdin, stdout } = self;
        drop(stdout);
        stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Closes standard input and waits for the end.
    pub fn finish(self) -> Run {
        drop(self.stdin);
        let stdout = std::io::read_to_string(self.stdout).unwrap();
        Run { stdout, ..self.child.wait_with_output().unwrap().into() }
    }
}

fn next_line(reader: impl BufRead) -> String {
    reader.lines().next().expect("dots ended first").unwrap()
}
