//! The rules, and the help that teaches with small boards.

use dots_engine::{Game, Line, LineSet};
use dots_solver::bots::Level;

/// The usual game.
pub const RULES: &str = "Take turns to draw a line between two neighbouring dots. Draw the fourth side of a box \
    to win it, and go again. When every line is drawn, whoever has more boxes wins.";

/// Something that can be switched on and off.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    /// What stands beside the tick.
    pub label: &'static str,
    /// What it does.
    pub note: &'static str,
}

/// Ticked in the usual game.
pub const EXTRA_TURN: Switch = Switch {
    label: "Extra turn after a box (the usual rule)",
    note: "Without it, the turn passes after every line, even one that closes a box.",
};

/// The frame.
pub const OUTER_EDGE: Switch =
    Switch { label: "Outer edge", note: "The frame round the board is drawn before the first move." };

/// The dice, adding or multiplying.
pub const DICE: Switch = Switch {
    label: "Numbers in the boxes",
    note: "Throw two dice and add or multiply them, then draw a side of a box that shows the result. If there is \
        none, the turn passes.",
};

/// The marks.
pub const MARKS: Switch = Switch {
    label: "Mark the lines that hand over a box",
    note: "With dice, this also marks the lines that your throw allows.",
};

/// How a level plays, in a sentence.
pub fn level_note(level: Level) -> &'static str {
    match level {
        Level::Random => "Draws any line at all.",
        Level::Easy => "Misses some boxes, and often gives others away.",
        Level::Medium => "Takes every box, and gives away as few as it can.",
        Level::Hard => "Works out the end of the game, and gives boxes away when that pays.",
        Level::Expert => "Plays as well as it can from the first line.",
    }
}

/// An idea of the game, with a small board that shows it. On each board the reader is the player to move.
#[derive(Clone, Debug)]
pub struct Topic {
    /// The heading.
    pub title: &'static str,
    /// The idea, and then what the board shows.
    pub text: &'static str,
    /// The board.
    pub game: Game,
    /// The line to draw, which is shown as a hint is.
    pub good: Option<Line>,
    /// Lines to avoid, which are shown as the marks are.
    pub risky: LineSet,
}

/// Safe lines, chains and loops, double-dealing and the long chain rule.
pub fn topics() -> [Topic; 4] {
    let topic = |title, text, game: &str| Topic {
        title,
        text,
        game: game.parse().expect("the boards are legal"),
        good: None,
        risky: LineSet::EMPTY,
    };
    let safe_lines = topic(
        "Safe lines",
        "A safe line gives no box its third side. Draw safe lines while you can. Here each of the two marked lines \
        would hand the corner box to your opponent, and all the others are safe.",
        "2x2 b1 a2",
    );
    let chains = topic(
        "Chains and loops",
        "In a chain, taking one box offers the next, so whoever opens it can lose it all. A chain of three or more is \
        long. A loop is a chain that closes on itself. Here a loop of four is on the left, and a long chain of four \
        on the right.",
        "4x2 b1 d1 b5 d5 a2 a4 e2 e4 f5 h5 i2 i4 g2",
    );
    let double_dealing = topic(
        "Double-dealing",
        "Leave the last two boxes of a chain, or four of a loop. Your opponent takes them and must open the next \
        chain, so you keep control. Here taking both boxes ends 3–3, but the marked line wins 4–2.",
        "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4",
    );
    let long_chain_rule = topic(
        "The long chain rule",
        "Whoever starts wants the dots and the long chains to add up to an even number, and the other player wants \
        it odd. Loops do not count. So on 5x5 the starter wants an even number of long chains. Here 12 dots and 2 \
        chains make 14: the second player must open a chain, and the starter wins 4–2.",
        "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1",
    );
    [
        Topic { risky: safe_lines.game.position().handover_lines(), ..safe_lines },
        chains,
        Topic { good: "g4".parse().ok(), ..double_dealing },
        long_chain_rule,
    ]
}
