//! Whatever can be clicked, other than the board, and its keys.

use dots_app::play::{Action, Setting, Side};
use dots_app::study::ReviewStep;
use dots_engine::{Point, Size};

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
    /// Leaves a panel or a review.
    Close,
    /// Reviews the game on the board.
    Review,
    /// Reviews the kept game at this place in the list.
    ReviewKept(usize),
    Step(ReviewStep),
    GoDeeper,
    ClearRecord,
    ClearGames,
    Export,
    /// Writes a sheet with this many grids.
    Print(u8),
    Quit,
}

/// What can open over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Help,
    Topics,
    Record,
    AskToClear,
    Games,
    AskToClearGames,
    /// The open review as a page.
    Review,
    Print,
}

/// The buttons beside the board, with their keys, the most obvious first.
const SHORTCUTS: [(Control, &str); 11] = [
    (Control::Act(Action::Start), "s"),
    (Control::Act(Action::Throw), "s"),
    (Control::Review, "v"),
    (Control::Act(Action::Undo), "u"),
    (Control::Act(Action::Hint), "ht"),
    (Control::Act(Action::NewGame), "nw"),
    (Control::Act(Action::BringBack), "z"),
    (Control::Open(Panel::Print), "py"),
    (Control::Open(Panel::Help), "?"),
    (Control::Open(Panel::Record), "r"),
    (Control::Quit, "qx"),
];

/// Whether a letter begins the name of a line on this board, and so cannot be a shortcut by itself.
pub fn is_column(key: char, size: Size) -> bool {
    ('a'..=Point { x: 2 * size.cols(), y: 0 }.letter()).contains(&key)
}

impl Control {
    pub fn with_key(key: char) -> impl Iterator<Item = Self> {
        SHORTCUTS.into_iter().filter(move |(_, keys)| keys.contains(key)).map(|(control, _)| control)
    }

    /// Whether Tab stops at it. The arrow keys do the work of the others.
    pub fn takes_focus(self) -> bool {
        !matches!(self, Self::Previous(_) | Self::ReviewKept(_) | Self::Step(ReviewStep::Line(_)))
    }

    /// The key to show on the button.
    pub fn key(self, size: Size) -> Option<char> {
        let (_, keys) = SHORTCUTS.into_iter().find(|&(control, _)| control == self)?;
        keys.chars().find(|&key| !is_column(key, size))
    }
}
