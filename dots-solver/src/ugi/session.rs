//! An engine's side of the talk with one runner.

use std::io;
use std::ops::ControlFlow;

use dots_engine::{Game, Outcome, Player};

use super::command::find_name;
use super::engine::Description;
use super::queue::{NO_POSITION, SearchQueue, SharedWriter};
use super::{MAX_LINE_BYTES, StateQuery, UgiCommand, excerpt, info};

pub(super) struct UgiSession<'s, 'a> {
    engine: Description,
    /// `None` after a `position` that was refused, since the runner no longer means the one before it.
    game: Option<Game>,
    searches: SearchQueue<'s, 'a>,
}

impl<'s, 'a> UgiSession<'s, 'a> {
    pub fn new(engine: Description, searches: SearchQueue<'s, 'a>) -> Self {
        Self { game: Some(engine.settings.startpos.into()), engine, searches }
    }

    /// Carries out one line. Breaks after `quit`.
    pub fn obey(&mut self, line: &str, output: &dyn SharedWriter) -> io::Result<ControlFlow<()>> {
        let mut skipped = Vec::new();
        let command = UgiCommand::parse_noting(line, self.engine.settings.startpos, &mut skipped);
        if !skipped.is_empty() {
            output.send(&info::string(&format!("skipped the unknown {:?}", excerpt(&skipped.join(" ")))))?;
        }
        let is_last = command == Ok(UgiCommand::Quit);
        let reply = match command {
            Ok(command) => self.carry_out(command)?,
            Err(error) => Some(self.refuse(line, error)),
        };
        reply.map_or(Ok(()), |reply| output.send(&reply))?;
        Ok(if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// The reply to a line of which only this start was read.
    pub fn refuse_long_line(&mut self, start: &str) -> String {
        self.refuse(start, format_args!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20))
    }

    fn refuse(&mut self, line: &str, cause: impl std::fmt::Display) -> String {
        // The word `position` may itself be the one that is mistyped.
        let sets_position =
            |word: &str| ["fen", "startpos"].iter().any(|part| part.eq_ignore_ascii_case(word));
        if find_name(line)
            .map_or_else(|| line.split_whitespace().any(sets_position), |(_, name)| name == "position")
        {
            self.game = None;
        }
        info::error(cause)
    }

    /// The reply, if the command has one at once.
    fn carry_out(&mut self, command: UgiCommand) -> io::Result<Option<String>> {
        let settings = &mut self.engine.settings;
        match command {
            UgiCommand::Go(_) | UgiCommand::NewGame | UgiCommand::SetOption { .. }
                if self.searches.awaits_stop() =>
            {
                return Ok(Some(info::error("a search is running; send stop first")));
            }
            UgiCommand::Ugi => return Ok(Some(self.engine.introduction())),
            UgiCommand::IsReady => return Ok(Some("readyok\n".into())),
            UgiCommand::Query(query) => return Ok(Some(self.answer(query))),
            UgiCommand::NewGame => {
                self.game = Some(settings.startpos.into());
                self.searches.reset(settings)?;
            }
            UgiCommand::SetOption { name, value } => match settings.set(&name, &value) {
                Ok(()) => self.searches.reset(settings)?,
                Err(cause) => return Ok(Some(info::error(cause))),
            },
            UgiCommand::Position(game) => self.game = Some(*game),
            UgiCommand::Go(go) => {
                self.searches.search(self.game.clone(), go, (self.engine.is_instant)(settings))?;
            }
            UgiCommand::Stop | UgiCommand::Quit => self.searches.stop(),
        }
        Ok(None)
    }

    fn answer(&self, query: StateQuery) -> String {
        let Some(position) = self.game.as_ref().map(Game::position) else {
            return info::error(NO_POSITION) + "response none\n";
        };
        let answer = match (query, position.outcome()) {
            (StateQuery::FirstPlayersTurn, _) => (position.to_move() == Player::First).to_string(),
            (StateQuery::GameOver, outcome) => outcome.is_some().to_string(),
            (StateQuery::Result, Some(Outcome::Win(winner))) => format!("p{}win", winner.number()),
            (StateQuery::Result, Some(Outcome::Draw)) => "draw".into(),
            (StateQuery::Result, None) => "none".into(),
        };
        format!("response {answer}\n")
    }
}
