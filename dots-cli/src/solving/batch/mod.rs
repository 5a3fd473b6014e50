//! Answers a stream of positions on every core, in their order.
//!
//! Easy positions go fastest side by side, and hard ones with all threads on one. So each thread takes a
//! parcel of lines and tries them alone, on a budget of nodes. The writer takes the parcels in the order read,
//! and gives each position that is left in them to a solver with all the threads, called the team. Meanwhile
//! the others wait at a [`Gate`].

mod feed;
mod gate;
mod task;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use dots_app::text::{counted, printable};
use dots_solver::{Limits, Options, Reach, Solution, Solver, estimate_nodes};
use serde::Serialize;

use self::feed::{Feed, Parcel, Replies};
use self::gate::Gate;
pub use self::task::BatchTask;
use super::{SearchArgs, json, lasting_solver, progress, reach};
use crate::exit::{Status, bad_input};
use crate::input::{Source, SourceLine};
use crate::interrupt::{self, is_interrupted};
use crate::message::note;
use crate::output::print;

/// A parcel should take about this long: enough to hide the cost of handing it over.
const PARCEL_TIME: Duration = Duration::from_millis(4);
const MAX_PARCEL_LINES: usize = 128;
/// How far each thread may run ahead of the writer.
const PARCELS_PER_THREAD: usize = 16;
/// The most that one thread's parcels hold, with lines of the usual length.
const BUFFER_BYTES_PER_THREAD: u64 = (PARCELS_PER_THREAD * MAX_PARCEL_LINES * 512) as u64;
/// A parcel's budget while other lines wait: a few seconds, which is all that a hard position can waste.
const BUSY_NODES: u64 = 20_000_000;
/// A parcel's budget when the other threads would stand idle: a few milliseconds.
const IDLE_NODES: u64 = 20_000;
/// The forecast is rough, so only a position far beyond the budget goes to the team untried.
const UNTRIED_NODES: f64 = 1e9;
/// The threads' own tables get one part in this many of the memory, and the team's gets the rest.
const SOLO_MEMORY_PARTS: u64 = 4;

/// Answers every line of the source on standard output.
pub fn run<T: BatchTask>(mut task: T, search: SearchArgs, source: Source) -> anyhow::Result<Status> {
    let mut all = search.resources.options_beside(BUFFER_BYTES_PER_THREAD);
    all.memory -= task.reserve_memory(all);
    let (name, batch) = (source.name().to_owned(), Arc::new(Batch { task, search, gate: Gate::default() }));
    // Answers that wait for their turn would be lost.
    interrupt::also_on_termination();
    let (solo, team) = Batch::<T>::share_machine(all);
    let (feed, replies) = Feed::new(source, PARCELS_PER_THREAD * team.threads.get());
    let feed = Arc::new(Mutex::new(feed));
    // Nobody joins these threads: one may be waiting for input when Ctrl-C or a closed pipe ends the batch.
    for _ in 0..team.threads.get() {
        let (batch, feed) = (batch.clone(), feed.clone());
        let work = move || batch.work(&feed, solo, team.threads > NonZeroUsize::MIN);
        thread::Builder::new().spawn(work).context("cannot start a thread; try fewer --threads")?;
    }
    drop(feed);

    let Rows { bad, incomplete, .. } = batch.write_all(replies, team)?;
    if is_interrupted() {
        Ok(Status::Interrupted)
    } else if bad > 0 {
        Err(bad_input(anyhow!("{name} has {}", counted(bad, "bad line", "bad lines"))))
    } else {
        Ok(super::status(incomplete == 0))
    }
}

struct Batch<T> {
    task: T,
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

enum Piece<Request> {
    Rows(Rows),
    Hard(Box<HardPosition<Request>>),
}

/// A position that is left for the team.
struct HardPosition<Request> {
    number: usize,
    request: Request,
    first_try: Option<Solution>,
}

/// What a thread makes of a parcel.
type ParcelReply<T> = anyhow::Result<Vec<Piece<<T as BatchTask>::Request>>>;

impl<T: BatchTask> Batch<T> {
    /// The options of each thread's own solver, and of the team's.
    fn share_machine(all: Options) -> (Options, Options) {
        if all.threads == NonZeroUsize::MIN {
            return (all, Options { memory: 0, ..all });
        }
        let solo = Options { memory: all.memory / SOLO_MEMORY_PARTS, ..all };
        (solo.shared_by(all.threads), Options { memory: all.memory - solo.memory, ..all })
    }

    /// One thread's work, until the input or the writer ends.
    fn work(&self, feed: &Mutex<Feed<ParcelReply<T>>>, options: Options, has_team: bool) {
        let (mut solver, limits) = (lasting_solver(options), self.search.limits());
        let next_parcel = |count| feed.lock().ok().filter(|_| !is_interrupted())?.take(count);
        let mut count = 1;
        while let Some(Parcel { lines, more_waiting, reply }) = next_parcel(count) {
            self.gate.pass();
            let started = Instant::now();
            let budget = has_team.then_some(if more_waiting { BUSY_NODES } else { IDLE_NODES });
            let taken = lines.len() as f64;
            reply.send(self.answer_parcel(&mut solver, lines, &limits, budget)).ok();
            let fitting = taken * PARCEL_TIME.div_duration_f64(started.elapsed());
            count = (fitting as usize).clamp(1, MAX_PARCEL_LINES.min(2 * count));
        }
    }

    fn answer_parcel(
        &self,
        solver: &mut Solver,
        lines: Vec<anyhow::Result<SourceLine>>,
        limits: &Limits,
        mut budget: Option<u64>,
    ) -> ParcelReply<T> {
        let (mut pieces, mut rows) = (Vec::new(), Rows::default());
        for line in lines {
            let SourceLine { number, text } = line?;
            let request = match text.map_err(Into::into).and_then(|text| self.task.read(&text, number)) {
                Ok(request) => request,
                Err(error) => {
                    self.add_error(&mut rows, number, &error)?;
                    continue;
                }
            };
            let warn = |text: &str| note(&format!("line {number}: {text}"));
            let reach = reach::announce(T::position(&request), limits, warn);
            match self.try_alone(solver, &request, reach, limits, &mut budget) {
                Ok(answer) => self.add_answer(&mut rows, &request, answer)?,
                Err(first_try) => {
                    pieces.push(Piece::Rows(std::mem::take(&mut rows)));
                    pieces.push(Piece::Hard(Box::new(HardPosition { number, request, first_try })));
                }
            }
        }
        pieces.push(Piece::Rows(rows));
        Ok(pieces)
    }

    /// The answer, or else what was proven before the budget ran out. Without a team there is no budget.
    fn try_alone(
        &self,
        solver: &mut Solver,
        request: &T::Request,
        reach: Reach,
        limits: &Limits,
        budget: &mut Option<u64>,
    ) -> Result<T::Answer, Option<Solution>> {
        let Some(budget) = budget.as_mut().filter(|_| reach != Reach::OutOfReach) else {
            return Ok(self.task.search(solver, request, reach, limits));
        };
        if estimate_nodes(T::position(request)) > UNTRIED_NODES {
            return Err(None);
        }
        let search = |limits: &_| self.task.search(solver, request, reach, limits);
        let (mut answer, waited) = self.gate.pausing(limits.clone().with_nodes(*budget), search);
        // Time at the gate does not count against the line. If its limit ran out there, the team goes on with it.
        let solution = T::solution(&mut answer);
        solution.elapsed = solution.elapsed.saturating_sub(waited);
        let spent = *solution;
        *budget = budget.saturating_sub(spent.nodes);
        if T::is_complete(&answer) || limits.exceeded(spent.elapsed, spent.nodes) {
            Ok(answer)
        } else {
            Err(Some(spent))
        }
    }

    /// Prints each parcel as soon as those before it are out, and returns the counts of all rows.
    fn write_all(&self, replies: Replies<ParcelReply<T>>, team: Options) -> anyhow::Result<Rows> {
        let (mut solver, mut total) = (lasting_solver(team), Rows::default());
        for reply in replies {
            for piece in reply.context("a solving thread failed")?? {
                let rows = match piece {
                    Piece::Rows(rows) => rows,
                    Piece::Hard(hard) => self.answer_together(&mut solver, *hard)?,
                };
                print(|out| Ok(out.write_all(&rows.text)?))?;
                total.bad += rows.bad;
                total.incomplete += rows.incomplete;
            }
        }
        Ok(total)
    }

    fn answer_together(&self, solver: &mut Solver, hard: HardPosition<T::Request>) -> anyhow::Result<Rows> {
        let HardPosition { number, request, first_try } = hard;
        let limits = self.search.limits();
        let limits = first_try.map_or(limits.clone(), |spent| limits.after(spent.elapsed, spent.nodes));
        let describe = progress::of_position(*T::position(&request));
        let describe = move |progress: &_| {
            let (share, message) = describe(progress);
            (share, format!("line {number}: {message}"))
        };
        self.gate.closed_during(|| {
            let search = |limits: &_| self.task.search(solver, &request, Reach::Long, limits);
            let mut answer = progress::with_bar(limits, describe, search);
            let solution = T::solution(&mut answer);
            *solution = first_try.map_or(*solution, |first_try| solution.joined(first_try));
            let mut rows = Rows::default();
            self.add_answer(&mut rows, &request, answer)?;
            Ok(rows)
        })
    }

    fn add_answer(&self, rows: &mut Rows, request: &T::Request, answer: T::Answer) -> anyhow::Result<()> {
        rows.incomplete += usize::from(!T::is_complete(&answer));
        self.task.write(&mut rows.text, request, answer)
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
