//! Solves a stream of positions on every core and answers in their order.
//!
//! Easy positions go fastest side by side, and hard ones with all threads on one. So each thread takes a
//! parcel of lines and tries them alone, on a budget of nodes. The writer takes the parcels in the order read,
//! and solves whatever is left in them with the whole team, while the threads wait at a [`Gate`]. Only a few
//! parcels exist at any time.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use dots_engine::Game;
use dots_solver::{Limits, Options, Reach, Solution, Solver, estimate_nodes};
use serde::Serialize;

use super::gate::Gate;
use super::question::{Answer, Question};
use super::{SearchArgs, json, lasting_solver, progress, reach, solvable};
use crate::exit::{Status, bad_input};
use crate::input::{GameArgs, Source, SourceLine};
use crate::interrupt::is_interrupted;
use crate::message::{counted, note, printable};

/// A parcel should take about this long: enough to hide the cost of handing it over.
const PARCEL_TIME: Duration = Duration::from_millis(4);
const MAX_PARCEL_LINES: usize = 128;
/// How far each thread may run ahead of the writer.
const PARCELS_PER_THREAD: usize = 16;
/// The most that one thread's parcels hold, with lines of the usual length.
const BUFFER_BYTES_PER_THREAD: u64 = (PARCELS_PER_THREAD * MAX_PARCEL_LINES * 512) as u64;
/// A parcel's budget while other lines wait: a few seconds, which is all that a hard position can waste.
const BUSY_NODES: u64 = 20_000_000;
/// Its budget when the other threads would stand idle: a few milliseconds.
const IDLE_NODES: u64 = 20_000;
/// The forecast is rough, so only a position far beyond the budget goes to the team untried.
const UNTRIED_NODES: f64 = 1e9;
/// The threads' own tables get one part in this many of the memory, and the team's gets the rest.
const SOLO_MEMORY_PARTS: u64 = 4;
/// How soon a writer that waits for input notices Ctrl-C.
const INTERRUPT_POLL: Duration = Duration::from_millis(20);

/// How to read, solve and write each line.
pub struct Batch {
    reader: GameArgs,
    question: Question,
    search: SearchArgs,
    gate: Gate,
}

/// Rows that are ready to print, and how many of them are not full answers.
#[derive(Default)]
struct Rows {
    text: Vec<u8>,
    bad: usize,
    incomplete: usize,
}

enum Piece {
    Rows(Rows),
    Hard(Box<Hard>),
}

/// A position that is left for the team.
struct Hard {
    number: usize,
    game: Game,
    limits: Limits<'static>,
    attempt: Option<Solution>,
}

type Parcel = anyhow::Result<Vec<Piece>>;

/// The input, and the queue in which each parcel takes its place as it is read.
struct Feed {
    source: Source,
    order: SyncSender<Receiver<Parcel>>,
    failed: bool,
}

/// Lines to solve, and where the result goes.
struct Job {
    lines: Vec<anyhow::Result<SourceLine>>,
    more_waiting: bool,
    reply: SyncSender<Parcel>,
}

impl Feed {
    /// Waits for one line, and adds up to `count` in all of those that have already arrived.
    fn take(&mut self, count: usize) -> Option<Job> {
        let mut lines = Vec::with_capacity(count);
        while !self.failed && (lines.is_empty() || lines.len() < count && self.source.has_line_ready()) {
            let Some(line) = self.source.next() else { break };
            self.failed = line.is_err();
            lines.push(line);
        }
        if lines.is_empty() {
            return None;
        }
        let (reply, parcel) = mpsc::sync_channel(1);
        self.order.send(parcel).ok()?;
        Some(Job { lines, more_waiting: self.source.has_line_ready(), reply })
    }
}

impl Batch {
    pub fn new(reader: GameArgs, question: Question, search: SearchArgs) -> Self {
        Self { reader, question, search, gate: Gate::default() }
    }

    pub fn run(self, source: Source) -> anyhow::Result<Status> {
        let name = source.name().to_owned();
        let (solo, team) = self.share_machine();
        let (order, parcels) = mpsc::sync_channel(PARCELS_PER_THREAD * team.threads.get());
        let (batch, feed) = (Arc::new(self), Arc::new(Mutex::new(Feed { source, order, failed: false })));
        // Nobody joins these threads: one may be waiting for input when Ctrl-C or a closed pipe ends the batch.
        for _ in 0..team.threads.get() {
            let (batch, feed) = (batch.clone(), feed.clone());
            let work = move || batch.work(&feed, solo, team.threads > NonZeroUsize::MIN);
            thread::Builder::new().spawn(work).context("cannot start a thread; try fewer --threads")?;
        }
        drop(feed);

        let Rows { bad, incomplete, .. } = batch.write_all(&parcels, team)?;
        if is_interrupted() {
            Ok(Status::Interrupted)
        } else if bad > 0 {
            Err(bad_input(anyhow!("{name} has {}", counted(bad, "bad line", "bad lines"))))
        } else {
            Ok(super::status(incomplete == 0))
        }
    }

    /// The options of each thread's own solver, and of the team's.
    fn share_machine(&self) -> (Options, Options) {
        let all = self.search.resources.options_beside(BUFFER_BYTES_PER_THREAD);
        if all.threads == NonZeroUsize::MIN {
            return (all, Options { memory: 0, ..all });
        }
        let solo = Options { memory: all.memory / SOLO_MEMORY_PARTS, ..all };
        (solo.shared_by(all.threads), Options { memory: all.memory - solo.memory, ..all })
    }

    /// One thread's work, until the input or the writer ends.
    fn work(&self, feed: &Mutex<Feed>, options: Options, has_team: bool) {
        let (mut solver, limits) = (lasting_solver(options), self.search.limits());
        let next_job = |count| feed.lock().ok().filter(|_| !is_interrupted())?.take(count);
        let mut count = 1;
        while let Some(Job { lines, more_waiting, reply }) = next_job(count) {
            self.gate.pass();
            let started = Instant::now();
            let budget = has_team.then_some(if more_waiting { BUSY_NODES } else { IDLE_NODES });
            let taken = lines.len() as f64;
            reply.send(self.solve_parcel(&mut solver, lines, &limits, budget)).ok();
            let fitting = taken * PARCEL_TIME.div_duration_f64(started.elapsed());
            count = (fitting as usize).clamp(1, MAX_PARCEL_LINES.min(2 * count));
        }
    }

    fn solve_parcel(
        &self,
        solver: &mut Solver,
        lines: Vec<anyhow::Result<SourceLine>>,
        limits: &Limits<'static>,
        mut budget: Option<u64>,
    ) -> Parcel {
        let (mut pieces, mut rows) = (Vec::new(), Rows::default());
        for line in lines {
            let SourceLine { number, text } = line?;
            let game = match text.map_err(Into::into).and_then(|text| self.read(&text, number)) {
                Ok(game) => game,
                Err(error) => {
                    self.add_error(&mut rows, number, &error)?;
                    continue;
                }
            };
            let warn = |text: &str| note(&format!("line {number}: {text}"));
            let reach = reach::announce(game.position(), limits, warn);
            match self.try_alone(solver, &game, reach, limits, &mut budget) {
                Ok(answer) => self.add_answer(&mut rows, &game, &answer)?,
                Err(attempt) => {
                    pieces.push(Piece::Rows(std::mem::take(&mut rows)));
                    pieces.push(Piece::Hard(Box::new(Hard {
                        number,
                        game,
                        limits: limits.clone(),
                        attempt,
                    })));
                }
            }
        }
        pieces.push(Piece::Rows(rows));
        Ok(pieces)
    }

    fn read(&self, text: &str, number: usize) -> anyhow::Result<Game> {
        let game = self.reader.parse_line(text, number)?;
        solvable(&game)?;
        Ok(game)
    }

    /// The answer, or else what was proven before the budget ran out.
    fn try_alone(
        &self,
        solver: &mut Solver,
        game: &Game,
        reach: Reach,
        limits: &Limits,
        budget: &mut Option<u64>,
    ) -> Result<Answer, Option<Solution>> {
        let position = game.position();
        let Some(budget) = budget.as_mut().filter(|_| reach != Reach::OutOfReach) else {
            return Ok(self.question.ask(solver, position, reach, limits));
        };
        if estimate_nodes(position) > UNTRIED_NODES {
            return Err(None);
        }
        let ask = |limits: &_| self.question.ask(solver, position, reach, limits);
        let (mut answer, waited) = self.gate.minded_by(limits.clone().with_nodes(*budget), ask);
        // If the wait used up the line's time, the team gives that time back.
        answer.solution.elapsed = answer.solution.elapsed.saturating_sub(waited);
        let Solution { nodes, elapsed, .. } = answer.solution;
        *budget = budget.saturating_sub(nodes);
        if answer.complete || limits.exceeded(elapsed, nodes) {
            Ok(answer)
        } else {
            Err(Some(answer.solution))
        }
    }

    /// Prints each parcel as soon as those before it are out, and returns the counts of all rows.
    fn write_all(&self, parcels: &Receiver<Receiver<Parcel>>, team: Options) -> anyhow::Result<Rows> {
        let mut solver = lasting_solver(team);
        let (mut out, mut total) = (io::stdout().lock(), Rows::default());
        while let Some(parcel) = next_parcel(parcels) {
            for piece in parcel.recv().context("a solving thread failed")?? {
                let rows = match piece {
                    Piece::Rows(rows) => rows,
                    Piece::Hard(hard) => self.solve_together(&mut solver, *hard)?,
                };
                out.write_all(&rows.text)?;
                out.flush()?;
                total.bad += rows.bad;
                total.incomplete += rows.incomplete;
            }
        }
        Ok(total)
    }

    fn solve_together(&self, solver: &mut Solver, hard: Hard) -> anyhow::Result<Rows> {
        let Hard { number, game, limits, attempt } = hard;
        let limits = attempt.map_or(limits.clone(), |spent| limits.after(spent.elapsed, spent.nodes));
        let describe = progress::of_position(*game.position());
        let describe = move |progress: &_| {
            let (share, message) = describe(progress);
            (share, format!("line {number}: {message}"))
        };
        let ask = |limits: &_| self.question.ask(solver, game.position(), Reach::Long, limits);
        let mut answer = self.gate.closed_during(|| progress::with_bar(limits, describe, ask));
        if let Some(attempt) = attempt {
            answer.solution = answer.solution.joined(attempt);
        }
        let mut rows = Rows::default();
        self.add_answer(&mut rows, &game, &answer)?;
        Ok(rows)
    }

    fn add_answer(&self, rows: &mut Rows, game: &Game, answer: &Answer) -> anyhow::Result<()> {
        rows.incomplete += usize::from(!answer.complete);
        match self.search.json {
            true => answer.write_json(&mut rows.text, game),
            false => Ok(answer.write_row(&mut rows.text, game)?),
        }
    }

    fn add_error(&self, rows: &mut Rows, line: usize, error: &anyhow::Error) -> anyhow::Result<()> {
        #[derive(Serialize)]
        struct BadLine {
            line: usize,
            error: String,
        }
        rows.bad += 1;
        let error = printable(&format!("{error:#}")).replace('\n', " ");
        match self.search.json {
            true => json::write_line(&mut rows.text, &BadLine { line, error }),
            false => Ok(writeln!(rows.text, "error: line {line}: {error}")?),
        }
    }
}

/// `None` at the end of the input, and after Ctrl-C once the lines already read are dealt with.
fn next_parcel<T>(parcels: &Receiver<T>) -> Option<T> {
    loop {
        match parcels.recv_timeout(INTERRUPT_POLL) {
            Err(RecvTimeoutError::Timeout) if !is_interrupted() => {}
            received => return received.ok(),
        }
    }
}
