//! What passes between a front and the controller.

use dots_engine::{Line, PlayError, Throw};

use super::{Side, Suggestion};
use crate::record::Tally;

/// What a person can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Begins a game in which the computer starts, or deals the numbers of a dice game.
    Start,
    /// Throws the dice.
    Throw,
    /// Draws a line.
    Draw(Line),
    /// Takes back the last line of a person's, and all that came after it.
    Undo,
    /// Asks for a good line.
    Hint,
    /// Clears the board and unlocks the settings.
    NewGame,
    /// Returns to the unfinished game that was last cleared away. One that is under way takes its place in waiting.
    BringBack,
}

/// Why nothing was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum Refusal {
    #[error("The game has not begun: choose Start.")]
    NotStarted,
    #[error("The game has begun already.")]
    Started,
    #[error("The game is over: choose New game to play again.")]
    Over,
    #[error("Wait a moment: it is not your turn yet.")]
    NotYourTurn,
    #[error("Throw the dice first.")]
    NotThrown,
    #[error("The dice are thrown: now draw a line.")]
    Thrown,
    #[error("This game has no dice.")]
    NoDice,
    #[error("There is no line to take back.")]
    NothingToUndo,
    #[error("There is no unfinished game to bring back.")]
    NothingToBringBack,
    #[error("That is locked during a game: New game unlocks it.")]
    Locked,
    #[error("The review comes after the game.")]
    NotOver,
    #[error("A dice game cannot be reviewed.")]
    Luck,
    #[error("{0}.")]
    Illegal(PlayError),
}

/// Something that has happened, for a front to tell with [`Controller::describe`](super::Controller::describe).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameEvent {
    /// There is a fresh board.
    Cleared,
    /// An earlier game is on the board again.
    Resumed,
    /// The game has begun, and any numbers are dealt.
    Started,
    /// The dice were thrown.
    Threw {
        /// Who threw.
        side: Side,
        /// The faces.
        throw: Throw,
        /// Whether the throw allowed no line.
        passed: bool,
    },
    /// A line was drawn.
    Drew {
        /// Who drew it.
        side: Side,
        /// The line.
        line: Line,
        /// How many boxes it closed.
        boxes: usize,
    },
    /// These lines were taken back, the last one first.
    Undone(Vec<Line>),
    /// The hint has come.
    Hinted(Suggestion),
    /// This side can no longer be caught.
    Decided(Side),
    /// The last line is drawn.
    Ended,
    /// The results of this kind of game, with the one that has just ended.
    Recorded(Tally),
    /// The host could not store the game, for this reason.
    NotRecorded(String),
}
