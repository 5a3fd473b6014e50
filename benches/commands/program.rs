//! Runs the program, and measures its time and memory.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::Value;

/// Ten times the input may take this many times as long, which leaves room for noise.
const MOST_SLOWDOWN: f64 = 12.5;

pub struct Program {
    pub path: PathBuf,
    /// Where it runs, and keeps its record.
    pub folder: PathBuf,
}

pub struct Cost {
    pub seconds: f64,
    /// 0 where the system does not tell.
    pub peak_kib: u64,
}

impl Program {
    /// The program named by `DOTS`, or else a fresh release build.
    pub fn find() -> anyhow::Result<Self> {
        let path = std::env::var_os("DOTS").map_or_else(build, |path| Ok(std::path::absolute(path)?))?;
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("commands");
        fs::create_dir_all(&folder)?;
        Ok(Self { path, folder })
    }

    /// Spaces separate the arguments.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(&self.path);
        command.args(args.split(' ')).current_dir(&self.folder).env("DOTS_HOME", &self.folder);
        command.stdin(Stdio::null());
        command
    }

    /// Runs a long command, with its output going to a file in the folder.
    pub fn measure(&self, command: &mut Command, output: &str) -> anyhow::Result<Cost> {
        command.stdout(File::create(self.folder.join(output))?);
        let (started, mut peak_kib, mut child) = (Instant::now(), 0, command.spawn()?);
        while child.try_wait()?.is_none() {
            peak_kib = peak_kib.max(peak_of(child.id()).unwrap_or(0));
            std::thread::sleep(Duration::from_millis(2));
        }
        ensure!(child.wait()?.success(), "{command:?} failed");
        Ok(Cost { seconds: started.elapsed().as_secs_f64(), peak_kib })
    }
}

fn build() -> anyhow::Result<PathBuf> {
    let arguments = ["build", "--release", "--package", "dots-cli", "--message-format", "json"];
    let build = Command::new(env!("CARGO")).args(arguments).stderr(Stdio::inherit()).output()?;
    let mut messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter::<Value>().flatten();
    messages.find_map(|message| message["executable"].as_str().map(PathBuf::from)).context("the build failed")
}

fn peak_of(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// Runs a job on `count` items and on ten times as many. Its rate must reach `least` a second, its time must
/// grow in proportion and its memory by no more than `spare_kib`.
pub fn check_scaling(
    what: &str,
    count: u32,
    least: f64,
    spare_kib: u64,
    job: impl Fn(u32) -> anyhow::Result<Cost>,
) -> anyhow::Result<()> {
    let (usual, large) = (job(count)?, job(10 * count)?);
    for (count, Cost { seconds, peak_kib }) in [(count, &usual), (10 * count, &large)] {
        println!(
            "{count} {what}: {seconds:.2} s, {:.0} a second, {peak_kib} KiB",
            f64::from(count) / seconds
        );
    }
    let slowest = (f64::from(count) / usual.seconds).min(f64::from(10 * count) / large.seconds);
    ensure!(slowest >= least, "below {least} {what} a second");
    ensure!(large.seconds <= MOST_SLOWDOWN * usual.seconds, "the time grows faster than the {what}");
    ensure!(large.peak_kib <= usual.peak_kib + spare_kib, "the memory grows with the {what}");
    Ok(())
}
