//! The game line by line, for pipes and screen readers.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use clap::ValueEnum;
use dots_engine::notation::Diagram;
use dots_engine::{Line, LineSet};

use super::controller::{Action, Event};
use super::{Controller, Opponent, Settings, Side, Starter, help};
use crate::exit::{Status, bad_input};
use crate::interrupt::is_interrupted;
use crate::message::printable;

/// Far more bytes than all the lines of the largest board take.
const MAX_LINE: u64 = 64 << 10;
/// How often a wait for input, or for the computer, looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(2);

const COMMANDS: &str = "\
To draw a line, type its column letter and row number, such as b1. The other commands are:
  start, undo, hint, new, review, quit
  board, lines (the lines that you may draw), record, help
  marks on|off (list the lines that hand over a box), name 1|2 NAME
Before a game:
  size 5x5, level LEVEL, players 1|2, first you|computer|in-turn
  alternate on|off (no extra turn), frame on|off (outer edge), dice add|multiply|off";

/// Plays until the input ends or says to quit.
pub fn run(controller: &mut Controller) -> anyhow::Result<Status> {
    let input = read_lines();
    let mut front = Plain { controller, out: io::stdout(), board_is_due: false };
    writeln!(front.out, "Dots and Boxes. Type a line such as b1 to draw it, or help.")?;
    let mut pending = Vec::<String>::new().into_iter();
    while !is_interrupted() {
        front.tell_events()?;
        if front.controller.is_ready() {
            front.controller.advance();
        } else if front.controller.is_busy() {
            thread::sleep(GLANCE);
        } else if let Some(command) = pending.next() {
            match front.obey(&command) {
                Ok(Reply::Quit) => return Ok(Status::Done),
                Ok(Reply::Say(text)) => writeln!(front.out, "{}", text.trim_end())?,
                Ok(Reply::Done) => {}
                Err(refusal) => {
                    // The lines after a refused one were meant for another position.
                    pending = Vec::new().into_iter();
                    writeln!(front.out, "{}", printable(&format!("{refusal:#}")))?;
                }
            }
        } else {
            front.prompt()?;
            match input.recv_timeout(50 * GLANCE) {
                Ok(typed) => pending = typed?.split('\r').flat_map(commands).collect::<Vec<_>>().into_iter(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(Status::Done),
            }
        }
    }
    Ok(Status::Interrupted)
}

/// Reads on a thread of its own, because Ctrl-C does not end a read.
///
/// A [`Source`](crate::input::Source) would sit on a first command of one letter, waiting for a byte-order mark.
fn read_lines() -> Receiver<anyhow::Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || {
        loop {
            let mut bytes = Vec::new();
            let line = match io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut bytes) {
                Ok(0) => break,
                Ok(length) if length as u64 == MAX_LINE => {
                    Err(bad_input(anyhow!("a line of input is longer than {} KiB", MAX_LINE >> 10)))
                }
                Ok(_) => Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into()),
                Err(error) => Err(error).context("cannot read standard input"),
            };
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

/// One command, or several line names, each of which waits for the computer's reply to the one before.
fn commands(typed: &str) -> Vec<String> {
    let words: Vec<_> = typed.split([' ', '\t', ',', ';', '\n']).filter(|word| !word.is_empty()).collect();
    match words.first() {
        Some(first) if first.parse::<Line>().is_err() => vec![typed.trim().into()],
        _ => words.into_iter().map(String::from).collect(),
    }
}

enum Reply {
    /// The events tell what came of it.
    Done,
    Say(String),
    Quit,
}

struct Plain<'a> {
    controller: &'a mut Controller,
    out: io::Stdout,
    board_is_due: bool,
}

impl Plain<'_> {
    fn tell_events(&mut self) -> io::Result<()> {
        for event in self.controller.take_events() {
            let text = match (&event, self.controller.review_text()) {
                (Event::Reviewed, Some(review)) => review.trim_end().into(),
                _ => self.controller.describe(&event),
            };
            writeln!(self.out, "{text}")?;
            self.board_is_due |= !matches!(event, Event::Hinted(_) | Event::Reviewed);
        }
        Ok(())
    }

    fn prompt(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.board_is_due) {
            writeln!(self.out, "{}", self.board())?;
        }
        Ok(())
    }

    /// The board, the score and what to do next.
    fn board(&self) -> String {
        let controller = &*self.controller;
        let position = controller.position();
        let numbers = controller.game().dice().into_iter().flat_map(|dice| {
            position.open_boxes().iter().map(|id| (id.point(), dice.number(id).to_string()))
        });
        let [blue, orange] = Side::BOTH.map(|side| {
            let letter = controller.player_of(side).letter();
            format!("{} ({letter}) {}", controller.name(side), controller.score(side))
        });
        let mut text =
            format!("\n{}\nScore: {blue}, {orange}.\n", Diagram::new(position).with_labels(numbers));
        if !controller.marked_lines().is_empty() {
            text += &format!("These lines hand over a box: {}.\n", list(controller.marked_lines()));
        }
        text += &controller.headline();
        if controller.needs_start() {
            text += " Type start to begin.";
        } else if controller.check(Action::Review).is_ok() {
            text += " Type review, new or quit.";
        } else if controller.is_over() {
            text += " Type new or quit.";
        } else if controller.game().dice().is_some() {
            text += &format!(" The throw allows {}.", list(controller.game().legal_lines()));
        }
        text
    }

    fn obey(&mut self, command: &str) -> anyhow::Result<Reply> {
        let (word, rest) = first_word(command);
        let action = match (word.to_lowercase().as_str(), rest) {
            ("quit" | "q" | "exit", "") => return Ok(Reply::Quit),
            ("start" | "s", "") => Action::Start,
            ("undo" | "u", "") => Action::Undo,
            ("hint" | "h", "") => Action::Hint,
            ("new" | "n", "" | "game") => Action::NewGame,
            ("review" | "r" | "v", "") => Action::Review,
            ("board", "") => return Ok(Reply::Say(self.board())),
            ("lines", "") => {
                self.controller.check(Action::Hint)?;
                return Ok(Reply::Say(format!(
                    "You may draw {}.",
                    list(self.controller.game().legal_lines())
                )));
            }
            ("record", "") => return Ok(Reply::Say(self.controller.store().load()?.to_string())),
            ("help" | "rules" | "?", "") => return Ok(Reply::Say(full_help())),
            ("marks", _) => {
                self.controller.marks = switch(rest)?;
                return Ok(Reply::Say(self.board()));
            }
            ("name", _) => return self.rename(rest),
            (_, "") if word.contains(|c: char| c.is_ascii_digit()) => {
                Action::Draw(word.parse().map_err(|cause| anyhow!("{word:.20}: {cause}."))?)
            }
            (setting, _) => {
                let settings = changed(self.controller.settings(), setting, &rest.to_lowercase())?;
                self.controller.configure(settings)?;
                return Ok(Reply::Done);
            }
        };
        self.controller.act(action)?;
        Ok(if action == Action::Review { Reply::Say("Reviewing the game.".into()) } else { Reply::Done })
    }

    fn rename(&mut self, words: &str) -> anyhow::Result<Reply> {
        let (side, name) = match first_word(words) {
            _ if !self.controller.is_person(Side::Orange) => {
                bail!("Names are for two players: type players 2.")
            }
            ("1", name) => (Side::Blue, name),
            ("2", name) => (Side::Orange, name),
            _ => bail!("Type name 1 or name 2, and then the name."),
        };
        self.controller.rename(side, name);
        Ok(Reply::Say(format!("Player {} is {}.", side.index() + 1, self.controller.name(side))))
    }
}

fn changed(mut settings: Settings, setting: &str, value: &str) -> anyhow::Result<Settings> {
    match (setting, value) {
        ("size", _) => settings.size = Settings::parse_size(value).map_err(anyhow::Error::msg)?,
        ("level", _) => settings.opponent = Opponent::Computer(value.parse()?),
        ("players", "1") if settings.opponent != Opponent::Person => {}
        ("players", "1") => settings.opponent = Settings::default().opponent,
        ("players", "2") => settings.opponent = Opponent::Person,
        ("players", _) => bail!("The choices are 1 and 2."),
        ("first", _) => {
            settings.starter =
                Starter::from_str(value, true).ok().context("The choices are you, computer and in-turn.")?;
        }
        ("alternate", _) => settings.rules.extra_turn = !switch(value)?,
        ("frame", _) => settings.rules.frame = switch(value)?,
        ("dice", "off") => settings.dice = None,
        ("dice", _) => {
            settings.dice = Some(value.parse().ok().context("The choices are add, multiply and off.")?);
        }
        _ => bail!("That is neither a line nor a command. Type a line such as b1, or help."),
    }
    Ok(settings)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn switch(value: &str) -> anyhow::Result<bool> {
    match value.to_lowercase().as_str() {
        "on" | "" => Ok(true),
        "off" => Ok(false),
        _ => bail!("The choices are on and off."),
    }
}

fn list(lines: LineSet) -> String {
    lines.in_reading_order().iter().map(Line::to_string).collect::<Vec<_>>().join(" ")
}

fn full_help() -> String {
    use help::{DICE, NO_EXTRA_TURN, OUTER_EDGE, RULES};
    format!("{RULES}\nNo extra turn: {NO_EXTRA_TURN}\nOuter edge: {OUTER_EDGE}\nDice: {DICE}\n\n{COMMANDS}")
}
