//! The flags and values that several commands take, defined once so that they mean the same in all.

use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dots_engine::{DiceKind, Game, Position, Rules, Setup, Size};
use dots_solver::bots::Level;

use crate::exit::bad_input;

/// The board and its variants.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct BoardArgs {
    /// Columns and rows of boxes, with any variants, such as 4x4 or 3x3+frame [default: 5x5]
    #[arg(long, value_name = "COLSxROWS", value_parser = parse_board)]
    size: Option<Position>,

    /// Outer edge: the frame is drawn before the first move, as by +frame
    #[arg(long, visible_alias = "outer-edge")]
    frame: bool,

    /// No extra turn: the turn passes after every line, as by +alternate
    #[arg(long, visible_alias = "no-extra-turn")]
    alternate: bool,
}

impl BoardArgs {
    /// The size, if one was given.
    pub fn size(self) -> Option<Size> {
        self.size.map(|board| board.size())
    }

    /// The board before the first move.
    pub fn board(self) -> Position {
        Position::new(self.size().unwrap_or_default(), self.added_to(Rules::STANDARD))
    }

    /// The game with these variants added, as if its text had named them.
    pub fn apply(self, game: Game) -> anyhow::Result<Game> {
        let rules = self.added_to(game.start().rules());
        if rules == game.start().rules() {
            return Ok(game);
        }
        let replay = || {
            ensure!(game.dice().is_none(), "it has dice, and states its own variants");
            let mut varied = Game::from(Setup { rules, ..Setup::from(*game.start()) }.build()?);
            game.lines().try_for_each(|line| varied.play(line).map(drop))?;
            Ok(varied)
        };
        replay().with_context(|| format!("the game cannot be played with {rules}")).map_err(bad_input)
    }

    fn added_to(self, rules: Rules) -> Rules {
        let suffixed = self.size.map_or(Rules::STANDARD, |board| board.rules());
        Rules {
            frame: rules.frame || suffixed.frame || self.frame,
            extra_turn: rules.extra_turn && suffixed.extra_turn && !self.alternate,
        }
    }
}

pub fn parse_board(text: &str) -> anyhow::Result<Position> {
    let board: Position = text.parse()?;
    ensure!(
        board == Position::new(board.size(), board.rules()),
        "it takes a size and variants, but no lines"
    );
    Ok(board)
}

/// Reads the value of any flag that takes a time. A bare number counts milliseconds, as in UGI.
pub fn parse_time(text: &str) -> anyhow::Result<Duration> {
    parse_time_in(text, 1000.0)
}

/// Reads a time with a unit, or a bare number of which `per_second` make a second.
pub fn parse_time_in(text: &str, per_second: f64) -> anyhow::Result<Duration> {
    let time = match text.parse::<f64>() {
        Ok(number) => Duration::try_from_secs_f64(number / per_second).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.context("expected a time such as 100ms, 2s or 5min")
}

/// Listing the values lets the help and the shells offer them.
pub fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse())
}

pub fn dice() -> impl TypedValueParser<Value = DiceKind> {
    PossibleValuesParser::new(DiceKind::ALL.map(DiceKind::name)).try_map(|name| name.parse())
}
