//! The longer answers of the game line by line: the board, the help and the kept games.

use anyhow::Context;
use dots_app::help::{self, DICE, EXTRA_TURN, OUTER_EDGE, RULES};
use dots_app::play::{Controller, Side};
use dots_app::record::Record;
use dots_app::study::ReviewSession;
use dots_engine::notation::Diagram;
use dots_engine::{Line, LineSet};

use crate::message::counted;

const COMMANDS: &str = "\
To draw a line, type its column letter and row number, such as b1. The other commands are:
  start, throw, undo, hint, new, back (to the game before new), review, quit
  board, lines (the lines that you may draw), record, help, print (a sheet of this board, as a PDF file)
  games (your last games against the computer), review NUMBER (one of those)
  marks on|off (list the lines that hand over a box), name 1|2 NAME
Before a game:
  size 5x5, level LEVEL, players 1|2, first you|computer|in-turn
  alternate on|off (no extra turn), frame on|off (outer edge), dice add|multiply|off";

/// The board, the score and what to do next.
pub fn board(controller: &Controller) -> String {
    let position = controller.position();
    let dice = controller.game().dice().into_iter();
    let numbers = dice
        .flat_map(|dice| position.open_boxes().iter().map(|id| (id.point(), dice.number(id).to_string())));
    let [blue, orange] = Side::BOTH.map(|side| {
        let letter = controller.player_of(side).letter();
        format!("{} ({letter}) {}", controller.name(side), controller.score(side))
    });
    let mut text = format!("\n{}\nScore: {blue}, {orange}.\n", Diagram::new(position).with_labels(numbers));
    if !controller.marked_lines().is_empty() {
        text += &format!("These lines hand over a box: {}.\n", list(controller.marked_lines()));
    }
    text += &controller.headline();
    if controller.needs_start() {
        text += " Type start to begin.";
    } else if controller.check_review().is_ok() {
        text += " Type review, new or quit.";
    } else if controller.is_over() {
        text += " Type new or quit.";
    } else if controller.awaits_throw() {
        text += " Type throw.";
    } else if let Some(sum) = controller.sum() {
        text += &format!(" The dice: {sum}");
    }
    if !controller.allowed_lines().is_empty() {
        text += &format!(". The throw allows {}.", list(controller.allowed_lines()));
    }
    text
}

pub fn list(lines: LineSet) -> String {
    lines.in_reading_order().iter().map(Line::to_string).collect::<Vec<_>>().join(" ")
}

/// The rules, the ideas of the game with their boards, and the commands.
pub fn help() -> String {
    let variants =
        [EXTRA_TURN, OUTER_EDGE, DICE].map(|switch| format!("{}: {}\n", switch.label, switch.note));
    let topics = help::topics().map(|topic| {
        let marks = topic.risky.iter().chain(topic.good).map(|line| (line.point(), "*".into()));
        let board = Diagram::new(topic.game.position()).with_labels(marks).to_string();
        // As comments, these boards are not taken for the game's when a session is pasted into a command.
        let board: String = board.lines().map(|row| format!("#  {row}\n")).collect();
        format!("{}. {}\n\n{board}\n", topic.title, topic.text)
    });
    format!("{RULES}\n{}\n{}{COMMANDS}", variants.concat(), topics.concat())
}

/// The kept games by number.
pub fn games(record: &Record) -> String {
    if record.games().is_empty() {
        return format!("{}\n", Record::NONE_KEPT);
    }
    let rows = (1..).zip(record.games()).map(|(number, game)| format!("{number:3}  {game}\n"));
    format!("Your last games, the newest first\n{}", rows.collect::<String>())
}

/// The review of the game that [`games`] gives this number.
pub fn kept_review(record: &Record, number: usize) -> anyhow::Result<ReviewSession> {
    let kept = counted(record.games().len(), "game is", "games are");
    let game = number.checked_sub(1).and_then(|index| record.games().get(index));
    let game = game.with_context(|| format!("there is no game {number}: {kept} kept"))?;
    game.review().context("a dice game cannot be reviewed")
}
