//! Whatever can be clicked, other than the board, and its keys.

use dots_engine::{Point, Size};

use super::replay::Step;
use crate::play::Side;
use crate::play::controller::Action;
use crate::play::settings::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Act(Action),
    Next(Setting),
    Previous(Setting),
    Marks,
    /// Shows the variants in force, and opens the panel that sets them.
    Variants,
    Name(Side),
    Open(Panel),
    /// Leaves a panel or a replay.
    Close,
    Replay,
    Step(Step),
    ClearRecord,
    Quit,
}

/// What can open over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Help,
    Record,
    AskToClear,
    Review,
}

/// The buttons beside the board, with their keys, the most obvious first.
const SHORTCUTS: [(Control, &str); 8] = [
    (Control::Act(Action::Start), "s"),
    (Control::Act(Action::Review), "v"),
    (Control::Act(Action::Undo), "u"),
    (Control::Act(Action::Hint), "ht"),
    (Control::Act(Action::NewGame), "nw"),
    (Control::Open(Panel::Help), "?"),
    (Control::Open(Panel::Record), "r"),
    (Control::Quit, "qx"),
];

/// Whether a letter begins the name of a line on this board, and so cannot be a shortcut by itself.
pub fn is_column(key: char, size: Size) -> bool {
    ('a'..=Point { x: 2 * size.cols(), y: 0 }.letter()).contains(&key)
}

impl Control {
    pub fn of_key(key: char) -> Option<Self> {
        SHORTCUTS.into_iter().find(|(_, keys)| keys.contains(key)).map(|(control, _)| control)
    }

    /// The key to show on the button.
    pub fn key(self, size: Size) -> Option<char> {
        let (_, keys) = SHORTCUTS.into_iter().find(|&(control, _)| control == self)?;
        keys.chars().find(|&key| !is_column(key, size))
    }
}
