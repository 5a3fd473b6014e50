//! `dots analyze --batch`: the value of every line, for the position on each line of a file.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::ensure;
use dots_app::study::{AnalysisReport, NimReport, Ranking};
use dots_app::workbench::{OpenSpielLabels, label_row};
use dots_engine::{Game, Position};
use dots_solver::{Analysis, Limits, Options, Reach, Solution, Solver, nimstring};
use serde::Serialize;

use super::{SearchArgs, batch, json, nim};
use crate::exit::Status;
use crate::input::{GameArgs, Source};
use crate::interrupt::is_interrupted;

/// The work for the chances of a position that is left unsolved: some milliseconds.
const ESTIMATE_NODES: u64 = 20_000;
const ESTIMATE_RESOURCES: Options = Options { threads: NonZeroUsize::MIN, memory: 512 << 10 };

/// What is wanted of each position.
pub struct Labelling {
    pub reader: GameArgs,
    pub search: SearchArgs,
    pub nim: bool,
    pub actions: bool,
}

struct LabelTask {
    wanted: Labelling,
    /// The memory for each thread's Nimstring search.
    nim_memory: u64,
}

struct Labels {
    analysis: Analysis,
    nim: Option<nimstring::Report>,
}

impl Labelling {
    pub fn run(self, path: &Path) -> anyhow::Result<Status> {
        let search = self.search;
        batch::run(LabelTask { wanted: self, nim_memory: 0 }, search, Source::open(path)?)
    }
}

impl batch::BatchTask for LabelTask {
    type Request = Game;
    type Answer = Labels;

    fn reserve_memory(&mut self, all: Options) -> u64 {
        let share = if self.wanted.nim { all.memory / 2 } else { 0 };
        // The thread that writes may search too.
        self.nim_memory = share / (all.threads.get() as u64 + 1);
        share
    }

    fn read(&self, line: &str, number: usize) -> anyhow::Result<Game> {
        let game = self.wanted.reader.parse_line(line, number)?;
        let rules = super::solvable(&game)?.rules();
        ensure!(rules.extra_turn || !self.wanted.nim, nim::NEEDS_EXTRA_TURN);
        Ok(game)
    }

    fn position(game: &Game) -> &Position {
        game.position()
    }

    fn search(&self, solver: &mut Solver, game: &Game, reach: Reach, limits: &Limits) -> Labels {
        let position = game.position();
        let nim = self.wanted.nim.then(|| nim::find(position, reach, limits, self.nim_memory).ok()).flatten();
        let (elapsed, nodes) = nim.as_ref().map(|nim| (nim.elapsed, nim.nodes)).unwrap_or_default();
        let mut analysis = match reach {
            Reach::OutOfReach => Analysis::unsearched(position),
            _ => solver.analyze(position, &limits.after(elapsed, nodes)),
        };
        analysis.solution.elapsed += elapsed;
        analysis.solution.nodes += nodes;
        Labels { analysis, nim }
    }

    fn solution(labels: &mut Labels) -> &mut Solution {
        &mut labels.analysis.solution
    }

    fn is_complete(labels: &Labels) -> bool {
        labels.analysis.is_complete() && labels.nim.as_ref().is_none_or(|nim| nim.winning_lines.is_some())
    }

    fn write(&self, out: &mut Vec<u8>, game: &Game, labels: Labels) -> anyhow::Result<()> {
        #[derive(Serialize)]
        struct WithActions<'a> {
            #[serde(flatten)]
            report: &'a AnalysisReport,
            #[serde(flatten)]
            actions: OpenSpielLabels,
        }
        let Labelling { search, actions, .. } = self.wanted;
        let needs_estimates = search.json && !labels.analysis.is_complete() && !is_interrupted();
        let estimate = || {
            Ranking::search(game.position(), &Limits::none().with_nodes(ESTIMATE_NODES), ESTIMATE_RESOURCES)
        };
        let ranking = needs_estimates.then(estimate).flatten();
        let mut report = AnalysisReport::new(game, &labels.analysis, ranking.as_ref());
        report.nim = labels.nim.as_ref().map(NimReport::from);
        match (search.json, actions) {
            (true, true) => {
                json::write_line(out, &WithActions { actions: (&report).into(), report: &report })
            }
            (true, false) => json::write_line(out, &report),
            (false, _) => Ok(writeln!(out, "{}", label_row(&report, actions))?),
        }
    }
}
