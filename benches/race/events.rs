//! What is raced: the positions, the jobs and the targets.

use std::collections::BTreeMap;

use anyhow::bail;
use dots_engine::{Game, Line, LineSet, Position};
use dots_solver::Limits;
use dots_solver::bots::{self, Medium};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

const POSITIONS: &str = include_str!("positions.tsv");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RaceWork {
    Value,
    /// The value, in a process of at most so many MiB.
    ValueWithin(u64),
    /// The values of small positions that share a solver.
    Batch,
    EveryLine,
    /// The review of [`Case::game`].
    Review,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RaceFinding {
    Value(i32),
    /// The value of each line, by its name.
    Lines(BTreeMap<String, i32>),
    /// The loss of each move.
    Losses(Vec<i32>),
}

/// One job on one set of positions.
pub struct Discipline {
    pub name: &'static str,
    set: &'static str,
    pub job: RaceWork,
    /// How many times as fast as release 0.1.0 to be.
    pub target: Option<f64>,
}

pub const DISCIPLINES: [Discipline; 18] = [
    Discipline::values("empty-4x4", 1.5),
    Discipline::values("empty-3x5", 1.5),
    Discipline::values("5x5-real-42", 1.5),
    Discipline::values("5x5-real-44", 1.5),
    Discipline::values("5x5-real-46", 1.5),
    Discipline::values("5x5-random-42", 1.5),
    Discipline::values("5x5-random-44", 1.5),
    Discipline::values("middle-6x6", 2.0),
    Discipline::values("middle-7x7", 2.0),
    Discipline::values("middle-8x8", 2.0),
    Discipline::values("lopsided", 2.0),
    Discipline::values("no-extra-turn", 3.0),
    Discipline { name: "in-64MiB", set: "empty-4x4", job: RaceWork::ValueWithin(64), target: Some(2.0) },
    Discipline { name: "every-line", set: "5x5-real-42", job: RaceWork::EveryLine, target: Some(1.5) },
    Discipline { name: "review", set: "5x5-real-42", job: RaceWork::Review, target: Some(1.5) },
    Discipline { name: "published", set: "published", job: RaceWork::Value, target: None },
    Discipline { name: "published-lines", set: "published", job: RaceWork::EveryLine, target: None },
    Discipline { name: "endgames-28", set: "endgames-28", job: RaceWork::Batch, target: None },
];

impl Discipline {
    const fn values(set: &'static str, target: f64) -> Self {
        Self { name: set, set, job: RaceWork::Value, target: Some(target) }
    }

    /// The positions of this event that any of the filters asks for, or all if there is no filter.
    pub fn rows<'a>(&self, rows: &'a [Case], filters: &[String]) -> Vec<&'a Case> {
        let is_wanted = |row: &&Case| {
            let name = format!("{}/{}", self.name, row.name);
            filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
        };
        rows.iter().filter(|row| row.set == self.set).filter(is_wanted).collect()
    }
}

pub struct Case {
    set: &'static str,
    pub name: &'static str,
    pub position: Position,
    /// Where no other solver has found it, the entrants only have to agree.
    value: Option<i32>,
    /// Every best line, where that is published.
    best: LineSet,
}

impl Case {
    pub fn all() -> anyhow::Result<Vec<Self>> {
        POSITIONS.lines().filter(|row| !row.starts_with('#')).skip(1).map(Self::parse).collect()
    }

    fn parse(row: &'static str) -> anyhow::Result<Self> {
        let [set, name, position, value, best, _source] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{row:?} does not have six columns");
        };
        Ok(Self {
            set,
            name,
            position: position.parse()?,
            value: (!value.is_empty()).then(|| value.parse()).transpose()?,
            best: best
                .split_whitespace()
                .map(str::parse)
                .collect::<Result<Vec<Line>, _>>()?
                .into_iter()
                .collect::<LineSet>(),
        })
    }

    /// Whether an answer agrees with the file.
    pub fn allows(&self, answer: &RaceFinding) -> bool {
        let Some(value) = self.value else { return true };
        match answer {
            RaceFinding::Value(found) => *found == value,
            RaceFinding::Lines(lines) => {
                let is_best = |name: &String| self.best.iter().any(|line| line.to_string() == *name);
                lines.values().max() == Some(&value)
                    && (self.best.is_empty()
                        || lines.iter().all(|(name, &worth)| is_best(name) == (worth == value)))
            }
            RaceFinding::Losses(_) => true,
        }
    }

    /// A game from the position to the end, between two medium players.
    pub fn game(&self) -> anyhow::Result<Game> {
        let (mut game, mut rng) = (self.position.into(), Xoshiro256PlusPlus::seed_from_u64(1));
        bots::play_out(&mut game, [&mut Medium, &mut Medium], &Limits::none(), &mut rng)?;
        Ok(game)
    }
}
