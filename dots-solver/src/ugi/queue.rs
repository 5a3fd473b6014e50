//! The queue of searches, which run on a thread of their own so that commands are still answered meanwhile.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};

use dots_engine::{Game, Line};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::engine::NewBot;
use super::{EngineSettings, Go, info};
use crate::bots::Bot;
use crate::platform::Instant;
use crate::{Cancel, Limits};

/// How many searches a script may send ahead before reading pauses.
const QUEUE: usize = 256;

pub(super) const NO_POSITION: &str = "there is no position, as the last one was refused";

/// The writer that both threads share.
pub(super) trait SharedWriter: Sync {
    /// Writes whole lines, and flushes them.
    fn send(&self, lines: &str) -> io::Result<()>;
}

impl<W: Write + Send> SharedWriter for Mutex<W> {
    fn send(&self, lines: &str) -> io::Result<()> {
        let mut writer = self.lock().unwrap_or_else(PoisonError::into_inner);
        writer.write_all(lines.as_bytes())?;
        writer.flush()
    }
}

enum QueuedJob {
    Reset(EngineSettings),
    Search(Box<SearchJob>),
}

struct SearchJob {
    game: Option<Game>,
    go: Go,
    cancel: Cancel,
    /// For `go infinite`: `stop` drops the other end.
    stop: Option<Receiver<()>>,
}

/// Runs searches in the order given and writes their answers.
pub(super) struct SearchQueue<'s, 'a> {
    thinker: &'s Mutex<Thinker<'a>>,
    output: &'s dyn SharedWriter,
    jobs: SyncSender<(QueuedJob, Arc<()>)>,
    /// Each queued job holds a clone, so ours is the only one exactly when no job is waiting or running.
    ticket: Arc<()>,
    /// Shared by all searches since the last `stop`.
    cancel: Cancel,
    stop: Option<Sender<()>>,
}

impl<'s, 'a> SearchQueue<'s, 'a> {
    /// Also gives the work for the other thread, which ends once the queue is dropped and has run empty.
    pub fn new(
        thinker: &'s Mutex<Thinker<'a>>,
        output: &'s dyn SharedWriter,
    ) -> (Self, impl FnOnce() -> io::Result<()> + Send) {
        let (jobs, queue) = mpsc::sync_channel(QUEUE);
        let work = move || queue.into_iter().try_for_each(|(job, _ticket)| run(thinker, job, output));
        (Self { thinker, output, jobs, ticket: Arc::new(()), cancel: Cancel::new(), stop: None }, work)
    }

    /// Later searches use a fresh bot and fresh random numbers.
    pub fn reset(&mut self, settings: &EngineSettings) -> io::Result<()> {
        self.submit(QueuedJob::Reset(settings.clone()), true)
    }

    /// Without a game, the answer is that there is no move.
    pub fn search(&mut self, game: Option<Game>, go: Go, is_instant: bool) -> io::Result<()> {
        let stop;
        (self.stop, stop) = go.infinite.then(mpsc::channel).unzip();
        let search = SearchJob { game, go, cancel: self.cancel.clone(), stop };
        self.submit(QueuedJob::Search(Box::new(search)), is_instant && !go.infinite)
    }

    /// Waking the thread takes far longer than an instant job, so that is done here if nothing comes before it.
    fn submit(&self, job: QueuedJob, is_instant: bool) -> io::Result<()> {
        if is_instant && Arc::strong_count(&self.ticket) == 1 {
            return run(self.thinker, job, self.output);
        }
        self.jobs.send((job, self.ticket.clone())).map_err(|_| has_ended())
    }

    /// Whether a search is running that only `stop` ends.
    pub fn awaits_stop(&self) -> bool {
        self.stop.is_some()
    }

    pub fn stop(&mut self) {
        std::mem::take(&mut self.cancel).cancel();
        self.stop = None;
    }
}

/// No `stop` can come after the end of the input.
impl Drop for SearchQueue<'_, '_> {
    fn drop(&mut self) {
        if self.awaits_stop() {
            self.stop();
        }
    }
}

/// The other thread ends early only with an error or a panic of its own, which is reported in place of this.
fn has_ended() -> io::Error {
    io::Error::other("the search has ended")
}

fn run(thinker: &Mutex<Thinker>, job: QueuedJob, output: &dyn SharedWriter) -> io::Result<()> {
    let mut thinker = thinker.lock().map_err(|_| has_ended())?;
    match job {
        QueuedJob::Reset(settings) => thinker.reset(&settings),
        QueuedJob::Search(search) => thinker.answer(*search, output)?,
    }
    Ok(())
}

/// The bot, with its random numbers.
pub(super) struct Thinker<'a> {
    new_bot: NewBot<'a>,
    bot: Box<dyn Bot + 'a>,
    rng: Xoshiro256PlusPlus,
}

fn rng(settings: &EngineSettings) -> Xoshiro256PlusPlus {
    let seed = if settings.seed == 0 { RandomState::new().hash_one(0) } else { settings.seed };
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

impl<'a> Thinker<'a> {
    pub fn new(mut new_bot: NewBot<'a>, settings: &EngineSettings) -> Self {
        Self { bot: new_bot(settings).expect("an engine starts with a bot"), new_bot, rng: rng(settings) }
    }

    fn reset(&mut self, settings: &EngineSettings) {
        self.rng = rng(settings);
        if let Some(bot) = (self.new_bot)(settings) {
            self.bot = bot;
        }
    }

    fn answer(
        &mut self,
        SearchJob { game, go, cancel, stop }: SearchJob,
        output: &dyn SharedWriter,
    ) -> io::Result<()> {
        let (mut info, best) = match game {
            Some(game) => self.choose(&game, &go.limits(game.position()).with_cancel(cancel), output),
            None => (info::error(NO_POSITION), None),
        };
        if let Some(stop) = stop {
            output.send(&std::mem::take(&mut info))?;
            stop.recv().ok();
        }
        output.send(&format!("{info}bestmove {}\n", best.map_or("none".into(), |line| line.to_string())))
    }

    /// The `info` line and the move.
    fn choose(&mut self, game: &Game, limits: &Limits, output: &dyn SharedWriter) -> (String, Option<Line>) {
        let started = Instant::now();
        match panic::catch_unwind(AssertUnwindSafe(|| self.bot.choose(game, limits, &mut self.rng))) {
            Ok(Some(choice)) => {
                (info::of_choice(game.position(), &choice, started.elapsed()), Some(choice.line))
            }
            Ok(None) => (info::string("no line can be drawn"), None),
            Err(panic) => {
                // The other thread is waiting for a command, so without an answer the runner would wait too.
                output.send(&(info::error("the bot panicked") + "bestmove none\n")).ok();
                panic::resume_unwind(panic)
            }
        }
    }
}
