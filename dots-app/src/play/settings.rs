//! What is chosen before a game and fixed while it runs.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use dots_engine::{DiceKind, Game, Player, Rules, Size};
use dots_solver::bots::Level;
use serde::{Deserialize, Serialize};

use crate::stored::as_text;

/// A seat at the table, whoever starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The person, or player 1.
    Blue,
    /// The computer, or player 2.
    Orange,
}

impl Side {
    /// Blue, then orange.
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Orange];

    /// The side that has a player's seat, given blue's.
    pub fn of(player: Player, blue: Player) -> Self {
        if player == blue { Self::Blue } else { Self::Orange }
    }

    /// The opponent's side.
    pub const fn other(self) -> Self {
        match self {
            Self::Blue => Self::Orange,
            Self::Orange => Self::Blue,
        }
    }

    /// The place in [`Self::BOTH`].
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// Who plays orange.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    /// The computer, at this level.
    Computer(#[serde(with = "as_text")] Level),
    /// A second person at the same screen.
    Person,
}

impl Opponent {
    /// The opponents that a front offers: easy to expert, then a person.
    pub fn choices() -> impl Iterator<Item = Self> {
        let levels = Level::ALL.into_iter().filter(|&level| level != Level::Random);
        levels.map(Self::Computer).chain([Self::Person])
    }
}

/// Who makes the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Starter {
    /// You, or player 1.
    You,
    /// The computer, or player 2.
    Computer,
    /// Each in turn from game to game.
    InTurn,
}

impl Starter {
    /// Every choice.
    pub const ALL: [Self; 3] = [Self::You, Self::Computer, Self::InTurn];

    /// The words that `FromStr` takes for this choice, the usual one first.
    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::You => &["you", "me", "person", "1"],
            Self::Computer => &["computer", "2"],
            Self::InTurn => &["in-turn", "turns"],
        }
    }
}

impl FromStr for Starter {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let is_named = |starter: &Self| starter.names().iter().any(|name| name.eq_ignore_ascii_case(text));
        Self::ALL.into_iter().find(is_named).ok_or(SettingError::Choices("you, computer and in-turn"))
    }
}

/// A departure from the usual game. It is stored by the words that it prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Variant {
    /// The turn passes after every line.
    #[serde(rename = "no extra turn")]
    NoExtraTurn,
    /// The frame is drawn before the first move.
    #[serde(rename = "outer edge")]
    OuterEdge,
    /// Two dice are added.
    #[serde(rename = "adding dice")]
    AddingDice,
    /// Two dice are multiplied.
    #[serde(rename = "multiplying dice")]
    MultiplyingDice,
}

impl Variant {
    /// The variants of a game with these rules and dice, in order.
    pub fn all_of(rules: Rules, dice: Option<DiceKind>) -> Vec<Self> {
        let dice = dice.map(|kind| match kind {
            DiceKind::Add => Self::AddingDice,
            DiceKind::Multiply => Self::MultiplyingDice,
        });
        let rules =
            [(!rules.extra_turn).then_some(Self::NoExtraTurn), rules.frame.then_some(Self::OuterEdge)];
        rules.into_iter().chain([dice]).flatten().collect()
    }

    /// As in "no extra turn, outer edge".
    pub fn list(variants: &[Self]) -> String {
        variants.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The board, the variants and the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The board.
    pub size: Size,
    /// The extra turn and the outer edge.
    pub rules: Rules,
    /// The dice, if there are any.
    pub dice: Option<DiceKind>,
    /// Who plays orange.
    pub opponent: Opponent,
    /// Who makes the first move.
    pub starter: Starter,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: Size::default(),
            rules: Rules::STANDARD,
            dice: None,
            opponent: Opponent::Computer(Level::Medium),
            starter: Starter::You,
        }
    }
}

/// One of the [`Settings`], as a list of choices to step through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The level, or a second person.
    Opponent,
    /// The board's width.
    Columns,
    /// The board's height.
    Rows,
    /// Who starts.
    Starter,
    /// Whether a box earns another move.
    ExtraTurn,
    /// Whether the frame is drawn.
    OuterEdge,
    /// No dice, adding or multiplying.
    Dice,
}

/// Why a setting's text was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// No setting has that name.
    #[error("there is no such setting")]
    Unknown,
    /// The size is not one that a game may have.
    #[error(
        "a size is columns and rows, each from {} to {}, such as 5x5",
        Settings::SIDES.start(),
        Settings::SIDES.end()
    )]
    Size,
    /// The value is none of these.
    #[error("the choices are {0}")]
    Choices(&'static str),
}

impl Settings {
    /// The columns or rows that a game may have.
    pub const SIDES: RangeInclusive<u8> = 2..=Size::MAX_SIDE;

    /// Reads a size that a game may have.
    ///
    /// # Errors
    /// If it is no size, or a side is outside [`Self::SIDES`].
    pub fn parse_size(text: &str) -> Result<Size, SettingError> {
        let playable = |size: &Size| [size.cols(), size.rows()].iter().all(|side| Self::SIDES.contains(side));
        text.parse().ok().filter(playable).ok_or(SettingError::Size)
    }

    /// Reads `on` or `off`. No word at all is `on`.
    ///
    /// # Errors
    /// On any other word.
    pub fn parse_switch(text: &str) -> Result<bool, SettingError> {
        match text.to_lowercase().as_str() {
            "on" | "" => Ok(true),
            "off" => Ok(false),
            _ => Err(SettingError::Choices("on and off")),
        }
    }

    /// These settings with one of them changed, as a typed command or a link names it: `size`, `level`, `players`,
    /// `first`, `alternate`, `frame` or `dice`.
    ///
    /// # Errors
    /// If there is no such setting, or it has no such value.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self, SettingError> {
        let among = SettingError::Choices;
        match (name.to_lowercase().as_str(), value.to_lowercase().as_str()) {
            ("size", _) => self.size = Self::parse_size(value)?,
            ("level", _) => {
                let level = value.parse().or(Err(among("random, easy, medium, hard and expert")))?;
                self.opponent = Opponent::Computer(level);
            }
            ("players", "1") if self.opponent != Opponent::Person => {}
            ("players", "1") => self.opponent = Self::default().opponent,
            ("players", "2") => self.opponent = Opponent::Person,
            ("players", _) => return Err(among("1 and 2")),
            ("first", _) => self.starter = value.parse()?,
            ("alternate", _) => self.rules.extra_turn = !Self::parse_switch(value)?,
            ("frame", _) => self.rules.frame = Self::parse_switch(value)?,
            ("dice", "off") => self.dice = None,
            ("dice", _) => self.dice = Some(value.parse().or(Err(among("add, multiply and off")))?),
            _ => return Err(SettingError::Unknown),
        }
        Ok(self)
    }

    /// The names and values that lead from the default to these settings by [`Self::with`].
    pub fn changes(&self) -> Vec<(&'static str, String)> {
        let all = |settings: &Self| {
            let switch = |on| String::from(if on { "on" } else { "off" });
            [
                ("size", settings.size.to_string()),
                match settings.opponent {
                    Opponent::Computer(level) => ("level", level.to_string()),
                    Opponent::Person => ("players", "2".into()),
                },
                ("first", settings.starter.names()[0].into()),
                ("alternate", switch(!settings.rules.extra_turn)),
                ("frame", switch(settings.rules.frame)),
                ("dice", settings.dice.map_or("off", DiceKind::name).into()),
            ]
        };
        let usual = all(&Self::default());
        all(self).into_iter().filter(|pair| !usual.contains(pair)).collect()
    }

    /// These settings with one of them moved on to its next choice, or back. The choices go round.
    #[must_use]
    pub fn stepped(mut self, setting: Setting, forward: bool) -> Self {
        let least = *Self::SIDES.start();
        let resized =
            |cols: u8, rows: u8| Size::new(cols.max(least), rows.max(least)).expect("the sides are valid");
        let (cols, rows) = (self.size.cols(), self.size.rows());
        match setting {
            Setting::Opponent => self.opponent = step(Opponent::choices(), self.opponent, forward),
            Setting::Columns => self.size = resized(step(Self::SIDES, cols, forward), rows),
            Setting::Rows => self.size = resized(cols, step(Self::SIDES, rows, forward)),
            Setting::Starter => self.starter = step(Starter::ALL, self.starter, forward),
            Setting::ExtraTurn => self.rules.extra_turn ^= true,
            Setting::OuterEdge => self.rules.frame ^= true,
            Setting::Dice => {
                self.dice = step([None, Some(DiceKind::Add), Some(DiceKind::Multiply)], self.dice, forward);
            }
        }
        self
    }

    /// The variants in force.
    pub fn variants(&self) -> Vec<Variant> {
        Variant::all_of(self.rules, self.dice)
    }

    /// These players on the board of a game, with its variants.
    #[must_use]
    pub fn on_board_of(self, game: &Game) -> Self {
        let (position, dice) = (game.position(), game.dice().map(|dice| dice.kind()));
        Self { size: position.size(), rules: position.rules(), dice, ..self }
    }
}

/// The neighbour of `now` among the choices, or the first choice if `now` is not one of them.
fn step<T: Copy + PartialEq>(choices: impl IntoIterator<Item = T>, now: T, forward: bool) -> T {
    let choices: Vec<T> = choices.into_iter().collect();
    let stride = if forward { 1 } else { choices.len() - 1 };
    choices[choices.iter().position(|&choice| choice == now).map_or(0, |at| (at + stride) % choices.len())]
}
