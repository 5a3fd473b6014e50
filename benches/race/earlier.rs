//! An earlier release of `dots`, run as a process with its default settings.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Context;
use serde_json::Value;

use crate::Racer;
use crate::events::{Case, Discipline, RaceFinding, RaceWork};

pub struct Earlier(pub PathBuf);

fn answer_of(job: RaceWork, report: &Value) -> Option<RaceFinding> {
    let number = |value: &Value| value.as_i64()?.try_into().ok();
    let moves = || Some(report["moves"].as_array()?.iter());
    let line_value = |entry: &Value| Some((entry["line"].as_str()?.into(), number(&entry["value"])?));
    match job {
        RaceWork::EveryLine => moves()?.map(line_value).collect::<Option<_>>().map(RaceFinding::Lines),
        RaceWork::Review => {
            moves()?.map(|entry| number(&entry["loss"])).collect::<Option<_>>().map(RaceFinding::Losses)
        }
        _ => number(&report["value"]).map(RaceFinding::Value),
    }
}

impl Racer for Earlier {
    fn name(&self) -> &str {
        "earlier"
    }

    /// The time is the one that the program reports, which leaves out its start and its end.
    fn run(&mut self, job: RaceWork, row: &Case) -> anyhow::Result<Option<(RaceFinding, f64)>> {
        let (mut command, position) = (Command::new(&self.0), row.position.to_string());
        match job {
            RaceWork::Value => command.args(["solve", &position]),
            RaceWork::ValueWithin(mib) => {
                command.args(["solve", &position, "--memory", &format!("{mib}MiB")])
            }
            RaceWork::EveryLine => command.args(["analyze", &position]),
            RaceWork::Review => command.args(["review", &row.game()?.to_string()]),
            RaceWork::Batch => return Ok(None),
        };
        // Without a time limit, some commands would set a short one of their own.
        command.args(["--json", "--time-limit", "1h"]);
        let output = command.output().with_context(|| format!("cannot start {}", self.0.display()))?;
        let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let result = answer_of(job, &report).zip(report["seconds"].as_f64());
        result.map(Some).with_context(|| format!("{command:?} gave no answer: {output:?}"))
    }

    fn target(&self, event: &Discipline) -> Option<f64> {
        event.target
    }
}
