//! `dots suite`.

use std::io::{self, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, bail, ensure};
use dots_app::workbench::{BUILT_IN_SUITE, PlayerResponse, Problem, Scorecard, best_lines};
use dots_engine::LineSet;
use dots_solver::{Cancel, Limits, Options, Solver};
use indicatif::ProgressBar;

use crate::exit::{Status, bad_input};
use crate::flags::BoardArgs;
use crate::input::{self, Source};
use crate::message::{counting_bar, note, say};
use crate::solving::json;
use crate::tournament::machine::Concurrency;
use crate::tournament::player::{PlayerSpec, SETTINGS_HELP, is_known_setting};
use crate::tournament::roster;
use crate::tournament::solo::{MoveOutcome, SoloPlayer};
use crate::tournament::time_control::{LimitArgs, Timeouts};
use crate::{interrupt, output};

const MAX_POSITIONS: usize = 1_000_000;
/// The most text that the positions may have in all.
const MAX_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
#[command(after_help = SETTINGS_HELP, override_usage = "dots suite [OPTIONS] <PLAYER> [SETTING]... [FILE]")]
#[command(mut_arg("size", |arg| arg.help("The board, such as 5x5 or 3x3+frame, for a format that states none [default: as stated]")))]
pub struct Args {
    /// A level, ugi:COMMAND or codingame:COMMAND; then any of its settings; then a file with a position on each
    /// line, or - for standard input [default file: the built-in suite]
    #[arg(value_name = "PLAYER", required = true)]
    words: Vec<String>,

    #[command(flatten)]
    board: BoardArgs,

    /// The source of the player's random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The most positions to ask about at once [default: as many as fit the cores and the memory]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroU16>,

    /// Print one JSON object [default: text]
    #[arg(long)]
    json: bool,

    #[command(flatten, next_help_heading = "Time")]
    limit: LimitArgs,

    #[command(flatten)]
    timeouts: Timeouts,
}

/// The place of a problem, its right lines, and what the player made of it.
type Marked = (usize, LineSet, PlayerResponse);

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let (player, source) = self.player_and_source().map_err(bad_input)?;
        let problems = self.read(source, &player).map_err(bad_input)?;
        let fitting = Concurrency::most_games(std::slice::from_ref(&player), Options::default());
        let workers =
            self.concurrency.map_or(fitting, |most| fitting.min(most.get().into())).min(problems.len());
        let cancel = interrupt::on_ctrl_c();
        interrupt::also_on_termination();
        let bar = counting_bar(problems.len() as u64, "positions");
        let exam = Exam { args: &self, player: &player, problems: &problems, next: 0.into(), cancel, bar };
        let mut marked = exam.hold(workers)?;

        marked.sort_unstable_by_key(|&(place, ..)| place);
        let (mut card, total) = (Scorecard::new(&player.name), problems.len());
        let mut problems = problems.into_iter().enumerate();
        for (place, solutions, response) in marked {
            let (_, problem) =
                problems.find(|&(own, _)| own == place).context("a position was asked twice")?;
            card.add(place + 1, problem, solutions, response);
        }
        output::print(
            |out| if self.json { json::write_line(out, &card) } else { Ok(write!(out, "{card}")?) },
        )?;
        if card.positions < total {
            note(&format!("stopped after {} of {total} positions", card.positions));
            return Ok(Status::Interrupted);
        }
        Ok(Status::Done)
    }

    fn player_and_source(&self) -> anyhow::Result<(PlayerSpec, Source)> {
        let is_setting =
            |word: &&String| is_known_setting(word) || (word.contains('=') && !Path::new(word).exists());
        let (settings, files): (Vec<_>, Vec<_>) = self.words[1..].iter().partition(is_setting);
        let words: Vec<_> = self.words[..1].iter().chain(settings).cloned().collect();
        let player = roster::read(&words, None, self.limit.control())?.remove(0);
        let source = match files[..] {
            [] => Source::new("the built-in suite".into(), io::Cursor::new(BUILT_IN_SUITE)),
            [path] => Source::open(path.as_ref())?,
            _ => bail!(
                "give one player and one file; put a command with spaces in quotes, as 'ugi:python3 bot.py'"
            ),
        };
        Ok((player, source))
    }

    /// Reads every problem before any is asked, so that a bad line wastes no time.
    fn read(&self, source: Source, player: &PlayerSpec) -> anyhow::Result<Vec<Problem>> {
        let (name, size) = (source.name().to_owned(), self.board.size());
        let lines = source.entries_within(MAX_POSITIONS, MAX_BYTES, "positions")?;
        ensure!(!lines.is_empty(), "{name} holds no position");
        let read = |text: &str| -> anyhow::Result<_> {
            let problem = Problem::parse(text, |game| self.board.apply(input::parse_line(game, size)?))?;
            player.check(&problem.game)?;
            Ok(problem)
        };
        lines
            .iter()
            .map(|(number, text)| read(text).with_context(|| format!("{name}, line {number}")))
            .collect()
    }
}

/// One run through the problems, which several copies of the player share.
struct Exam<'a> {
    args: &'a Args,
    player: &'a PlayerSpec,
    problems: &'a [Problem],
    next: AtomicUsize,
    cancel: Cancel,
    bar: ProgressBar,
}

impl Exam<'_> {
    fn hold(self, workers: usize) -> anyhow::Result<Vec<Marked>> {
        let exam = &self;
        let marked = thread::scope(|scope| {
            let work = |nth| {
                scope.spawn(move || {
                    exam.work(nth, workers)
                        .inspect_err(|_| exam.next.store(exam.problems.len(), Ordering::Relaxed))
                })
            };
            let threads: Vec<_> = (0..workers).map(work).collect();
            let results = threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            results.collect::<anyhow::Result<Vec<_>>>()
        });
        self.bar.finish_and_clear();
        Ok(marked?.concat())
    }

    fn work(&self, nth: usize, workers: usize) -> anyhow::Result<Vec<Marked>> {
        let (mut solo, warnings) = SoloPlayer::start(self.player, self.args.timeouts, &self.cancel)?;
        if nth == 0 {
            self.bar.suspend(|| warnings.iter().for_each(|warning| say("warning", warning)));
        }
        // The players' own tables come first.
        let memory = Options::default().memory / (2 * workers as u64);
        let mut solver = Solver::with_options(Options { memory, ..Options::default().single_threaded() });
        let (limits, mut marked) = (Limits::none().with_cancel(self.cancel.clone()), Vec::new());
        while !self.cancel.is_cancelled() {
            let place = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(Problem { game, solutions, .. }) = self.problems.get(place) else { break };
            let Some(solutions) = solutions.or_else(|| best_lines(game.position(), &mut solver, &limits))
            else {
                break;
            };
            let response = match solo.ask(game, self.args.seed.rotate_left(32) ^ place as u64)? {
                MoveOutcome::Move(line) => PlayerResponse::Line(line),
                MoveOutcome::Fault(fault) => {
                    PlayerResponse::Fault(format!("{}, {}", fault.reason, fault.detail))
                }
                MoveOutcome::Cancelled => break,
            };
            marked.push((place, solutions, response));
            self.bar.inc(1);
        }
        Ok(marked)
    }
}
