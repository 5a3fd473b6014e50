//! Another solver, run as a process.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, ensure};
use dots_engine::Position;

/// A program that, started as `PROGRAM value`, answers each line `COLSxROWS LINE...` with a line of its own.
/// The answer begins with the position's value, or with `-` if the program cannot take the position.
/// Started as `PROGRAM moves`, it answers with `LINE=VALUE` for each free line.
pub struct Outside {
    pub name: String,
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Outside {
    /// Also has the program solve a small board, so that setting its table up is off the clock.
    pub fn start(program: &Path, mode: &str) -> anyhow::Result<Self> {
        let mut process = Command::new(program)
            .arg(mode)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let name = program.file_name().unwrap_or_default().display().to_string();
        let mut outside = Self { name, process, input, output: BufReader::new(output) };
        outside.answer("3x4\n")?;
        Ok(outside)
    }

    pub fn question(position: &Position) -> String {
        format!("{} {}\n", position.size(), position.drawn_lines())
    }

    pub fn answer(&mut self, question: &str) -> anyhow::Result<String> {
        let mut answer = String::new();
        self.input.write_all(question.as_bytes())?;
        ensure!(self.output.read_line(&mut answer)? > 0, "{} stopped at {question}", self.name);
        Ok(answer)
    }

    pub fn ask(&mut self, question: &str) -> anyhow::Result<Option<i32>> {
        let answer = self.answer(question)?;
        match answer.split_whitespace().next().unwrap_or_default() {
            "-" => Ok(None),
            value => value.parse().map(Some).with_context(|| format!("{} answered {answer:?}", self.name)),
        }
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
