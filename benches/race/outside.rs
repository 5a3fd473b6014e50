//! Another solver, run as a process.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};

use crate::Racer;
use crate::events::{Case, Discipline, RaceFinding, RaceWork};

/// A program that, started as `PROGRAM value`, answers each line `COLSxROWS LINE...` with a line of its own.
/// The answer begins with the position's value, or with `-` if the program cannot take the position.
pub struct Outside {
    name: String,
    target: Option<f64>,
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Outside {
    /// Also has the program solve a small board, so that setting its table up is off the clock.
    pub fn start(program: &Path, target: Option<f64>) -> anyhow::Result<Self> {
        let mut process = Command::new(program)
            .arg("value")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let name = program.file_name().unwrap_or_default().display().to_string();
        let mut outside = Self { name, target, process, input, output: BufReader::new(output) };
        outside.answer("3x4\n")?;
        Ok(outside)
    }

    fn answer(&mut self, question: &str) -> anyhow::Result<String> {
        let mut answer = String::new();
        self.input.write_all(question.as_bytes())?;
        ensure!(self.output.read_line(&mut answer)? > 0, "{} stopped at {question}", self.name);
        Ok(answer)
    }
}

impl Racer for Outside {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(
        &mut self,
        job: RaceWork,
        Case { position, .. }: &Case,
    ) -> anyhow::Result<Option<(RaceFinding, f64)>> {
        if !matches!(job, RaceWork::Value | RaceWork::Batch) || !position.rules().extra_turn {
            return Ok(None);
        }
        let start = Instant::now();
        let answer = self.answer(&format!("{} {}\n", position.size(), position.drawn_lines()))?;
        let seconds = start.elapsed().as_secs_f64();
        match answer.split_whitespace().next().unwrap_or_default() {
            "-" => Ok(None),
            value => {
                let value = value.parse().with_context(|| format!("{} answered {answer:?}", self.name))?;
                Ok(Some((RaceFinding::Value(value), seconds)))
            }
        }
    }

    fn target(&self, event: &Discipline) -> Option<f64> {
        event.target.and(self.target)
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
