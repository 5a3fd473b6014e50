//! Runs proofs in rounds, and computes from each job's nodes how long sixteen one-core machines would take.
//!
//! ```text
//! cargo bench -p dots-benches --bench split -- [POSITION...]
//! ```
//!
//! A round lasts as long as its planning and its longest job. Each job has a new solver, as a process would. Nodes on
//! one thread are the same on every run, so the load on this machine does not matter.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::ensure;
use dots_engine::Position;
use dots_solver::split::{Aim, Combiner, RoundOptions};
use dots_solver::{Limits, Options, Solver};

const JOBS: NonZeroUsize = NonZeroUsize::new(16).unwrap();
/// The most time and the most work, as multiples of what one core needs.
const TARGETS: [f64; 2] = [1.0 / 3.0, 6.0];
const MEMORY: u64 = 2 << 30;

/// The real games of the race, cut back to 46 free lines. The planning was tuned on others.
const GAMES: [&str; 5] = [
    "5x5 c2 k6 b3 a4 b5 c4 k8 e2 j9 e4 h11 i10 a6 a8",
    "5x5 b3 f3 c6 d11 c10 h11 f7 k8 c8 g4 g2 j1 h3 j9",
    "5x5 b3 f3 c6 d11 c10 g4 f7 h11 c8 j1 h5 k8 e6 j9",
    "5x5 f3 b3 d11 c10 h11 h5 k10 f7 k8 c6 j1 f11 g10 g2",
    "5x5 b11 a10 c8 d7 f7 g6 a6 c4 b3 c6 d9 e8 d11 f11",
];

/// Each is a count of nodes.
#[derive(Clone, Copy, Default)]
struct NodeCounts {
    one_core: u64,
    time: u64,
    work: u64,
}

impl NodeCounts {
    fn ratios(self) -> [f64; 2] {
        [self.time, self.work].map(|nodes| nodes as f64 / self.one_core as f64)
    }
}

fn solver() -> Solver {
    Solver::with_options(Options { threads: NonZeroUsize::MIN, memory: MEMORY })
}

fn measure(text: &str, out: &mut impl Write) -> anyhow::Result<NodeCounts> {
    let position: Position = text.parse()?;
    let whole = solver().solve(&position, &Limits::none());
    writeln!(out, "{text}: {} nodes on one core", whole.nodes)?;
    let (mut combiner, mut cost) =
        (Combiner::new(&position), NodeCounts { one_core: whole.nodes, ..NodeCounts::default() });
    while combiner.solution()?.value().is_none() {
        let round = combiner.next_round(RoundOptions::new(Aim::Value, JOBS))?;
        let mut jobs = Vec::new();
        for job in &round.jobs {
            let (mut solver, mut nodes) = (solver(), 0);
            for &test in job {
                let result = solver.solve_margin(&test.position, test.margin, &Limits::none());
                combiner.add_test(test, result)?;
                nodes += result.nodes;
            }
            jobs.push(nodes);
        }
        let (longest, all) = (jobs.iter().copied().max().unwrap_or(0), jobs.iter().sum::<u64>());
        let tests: usize = round.jobs.iter().map(Vec::len).sum();
        writeln!(
            out,
            "  {tests:4} tests: planning {:8}, longest job {longest:9}, all jobs {all:10}",
            round.nodes
        )?;
        cost.time += round.nodes + longest;
        cost.work += round.nodes + all;
    }
    ensure!(combiner.solution()?.bounds == whole.bounds, "the rounds give another value for {text}");
    let [time, work] = cost.ratios();
    writeln!(out, "  {time:.2} of the time, {work:.1} times the work")?;
    Ok(cost)
}

fn main() -> anyhow::Result<()> {
    // Cargo passes `--bench`.
    let given: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let sets = match given.is_empty() {
        true => vec![("Empty 4x4", vec!["4x4"]), ("5x5 games, 46 free lines", GAMES.into())],
        false => vec![("In all", given.iter().map(String::as_str).collect())],
    };
    let (out, mut missed) = (&mut io::stdout().lock(), Vec::new());
    for (name, positions) in sets {
        let mut sum = NodeCounts::default();
        for text in positions {
            let NodeCounts { one_core, time, work } = measure(text, out)?;
            sum = NodeCounts {
                one_core: sum.one_core + one_core,
                time: sum.time + time,
                work: sum.work + work,
            };
        }
        let [time, work] = sum.ratios();
        writeln!(out, "{name}: {time:.2} of the time, {work:.1} times the work\n")?;
        if time > TARGETS[0] || work > TARGETS[1] {
            missed.push(name);
        }
    }
    ensure!(missed.is_empty(), "more than a third of the time or six times the work: {}", missed.join("; "));
    Ok(())
}
