//! One of our levels as a contestant.

use std::time::{Duration, Instant};

use dots_engine::notation::saved::{Fault, MoveStats};
use dots_engine::{Game, Player};
use dots_solver::bots::{Bot, Level};
use dots_solver::{Cancel, Limits, Options};

use super::{Contestant, PlayerSetup, TimedMove, illegal, timed};
use crate::protocol::ugi::Go;
use crate::tournament::failure::Failure;
use crate::tournament::openings::PortableRng;

pub struct BuiltIn<'a> {
    level: Level,
    resources: Options,
    /// Each game gets a fresh bot, since what a table remembers would make a game depend on those before it.
    bot: Option<Box<dyn Bot>>,
    cancel: &'a Cancel,
    limits: Limits<'static>,
    times_every_move: bool,
}

impl<'a> BuiltIn<'a> {
    pub fn new(level: Level, setup: &PlayerSetup<'a>) -> Self {
        let &PlayerSetup { spec, cancel, times_every_move, .. } = setup;
        let limits = Limits::none().with_cancel(cancel.clone());
        Self { level, resources: spec.resources, bot: None, cancel, limits, times_every_move }
    }
}

impl Contestant for BuiltIn<'_> {
    fn begin_game(&mut self, _: &Game, _: Player, _: &mut PortableRng) -> Result<Option<Fault>, Failure> {
        self.bot = Some(self.level.bot(self.resources));
        Ok(None)
    }

    fn choose(&mut self, game: &Game, go: &Go, rng: &mut PortableRng) -> Result<TimedMove, Failure> {
        let position = game.position();
        let allowed = go.movetime.or(go.time_on_clock(position));
        (self.limits.time, self.limits.nodes) = (allowed, go.nodes);
        let started = (self.times_every_move || allowed.is_some()).then(Instant::now);
        let choice = self.bot.as_mut().and_then(|bot| bot.choose(game, &self.limits, rng));
        let spent = started.map_or(Duration::ZERO, |started| started.elapsed());
        // A search that was cancelled has not given its real answer.
        if self.cancel.is_cancelled() {
            return Err(Failure::BrokenOff);
        }
        let choice = choice.ok_or_else(|| illegal("", "no line"))?;
        let score = choice
            .margin()
            .map(|margin| 100 * position.lead(position.to_move()) + (100.0 * margin).round() as i32);
        let stats = MoveStats { nodes: Some(choice.nodes), score, ..timed(spent) };
        // A level stops itself at its limit. Any time beyond that was lost to load or a pause, and is not its fault.
        Ok(TimedMove { line: choice.line, stats, charge: spent.min(allowed.unwrap_or_default()) })
    }

    fn end_game(&mut self) {
        self.bot = None;
    }
}
