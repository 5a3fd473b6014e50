//! The game line by line, for pipes and screen readers.

mod pages;

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, anyhow, bail};
use dots_app::drawing::Sheet;
use dots_app::play::{Action, GameEvent, Refusal, SettingError, Settings, Side};
use dots_app::study::{ReviewSession, Reviewer};
use dots_engine::{Line, PlayError};
use dots_solver::Options;

pub use self::pages::{games, kept_review};
use super::{Host, ReviewHost, save};
use crate::exit::{Status, bad_input};
use crate::interrupt::is_interrupted;
use crate::message::printable;

/// Far more bytes than all the lines of the largest board take.
const MAX_LINE: u64 = 64 << 10;
/// How often a wait for input, or for the computer, looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(2);

/// Plays until the input ends or says to quit.
pub fn run(host: &mut Host) -> anyhow::Result<Status> {
    let input = read_lines();
    let mut front = Plain { host, out: io::stdout(), board_is_due: false };
    writeln!(front.out, "Dots and Boxes. Type a line such as b1 to draw it, or help.")?;
    let mut pending = Vec::<String>::new().into_iter();
    while !is_interrupted() {
        front.host.serve();
        front.tell_events()?;
        if front.host.controller.is_ready() {
            front.host.controller.advance();
        } else if front.host.controller.is_busy() {
            thread::sleep(GLANCE);
        } else if let Some(command) = pending.next() {
            match front.obey(&command) {
                Ok(Response::Quit) => return Ok(Status::Done),
                Ok(Response::Say(text)) => writeln!(front.out, "{}", text.trim_end())?,
                Ok(Response::Done) => {}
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

/// A review as a page, once it has had its time or Ctrl-C has stopped it.
pub fn review(session: ReviewSession) -> String {
    let (mut host, started) = (ReviewHost::new(session, Options::default()), Instant::now());
    let has_time =
        |host: &ReviewHost| !host.session.has_result() || started.elapsed() < Reviewer::DEFAULT_TIME;
    while host.session.is_deepening() && has_time(&host) && !is_interrupted() {
        host.serve();
        thread::sleep(GLANCE);
    }
    host.session.report().to_string()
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

enum Response {
    /// The events tell what came of it.
    Done,
    Say(String),
    Quit,
}

struct Plain<'a> {
    host: &'a mut Host,
    out: io::Stdout,
    board_is_due: bool,
}

impl Plain<'_> {
    fn tell_events(&mut self) -> io::Result<()> {
        let controller = &mut self.host.controller;
        for event in controller.take_events() {
            let is_lost = event == GameEvent::Cleared && controller.check(Action::BringBack).is_ok();
            let way_back = if is_lost { " Type back to return to the unfinished game." } else { "" };
            writeln!(self.out, "{}{way_back}", controller.describe(&event))?;
            self.board_is_due |= !matches!(event, GameEvent::Hinted(_));
        }
        Ok(())
    }

    fn prompt(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.board_is_due) {
            writeln!(self.out, "{}", pages::board(&self.host.controller))?;
        }
        Ok(())
    }

    fn obey(&mut self, command: &str) -> anyhow::Result<Response> {
        let (Host { controller, store, .. }, (word, rest)) = (&mut *self.host, first_word(command));
        let action = match (word.to_lowercase().as_str(), rest) {
            ("quit" | "q" | "exit", "") => return Ok(Response::Quit),
            ("start" | "s", "") => Action::Start,
            ("throw" | "roll" | "t", "") => Action::Throw,
            ("undo" | "u", "") => Action::Undo,
            ("hint" | "h", "") => Action::Hint,
            ("new" | "n", "" | "game") => Action::NewGame,
            ("back", "") => Action::BringBack,
            ("review" | "r" | "v", _) => return self.review(rest),
            ("board", "") => return Ok(Response::Say(pages::board(controller))),
            ("lines", "") => {
                controller.check(Action::Hint)?;
                return Ok(Response::Say(format!(
                    "You may draw {}.",
                    pages::list(controller.game().legal_lines())
                )));
            }
            ("record", "") => return Ok(Response::Say(store.load()?.to_string())),
            ("games", "") => return Ok(Response::Say(games(&store.load()?))),
            ("print", _) => {
                let grids = if rest.is_empty() { Some(4) } else { rest.parse().ok() };
                let grids = grids.filter(|grids| Sheet::GRIDS.contains(grids));
                let grids = grids.context("A page holds 1, 2, 4 or 6 grids.")?;
                return Ok(Response::Say(save::sheet(&env::current_dir()?, controller.settings(), grids)?));
            }
            ("help" | "rules" | "?", "") => return Ok(Response::Say(pages::help())),
            ("marks", _) => {
                controller.marks = Settings::parse_switch(rest).map_err(sentence)?;
                return Ok(Response::Say(pages::board(controller)));
            }
            ("name", _) => return self.rename(rest),
            (_, "") if word.contains(|c: char| c.is_ascii_digit()) => {
                Action::Draw(word.parse().map_err(|cause| anyhow!("{word:.20}: {cause}."))?)
            }
            (setting, _) => {
                controller.configure(controller.settings().with(setting, rest).map_err(sentence)?)?;
                return Ok(Response::Done);
            }
        };
        match controller.act(action) {
            Err(refusal @ Refusal::Illegal(PlayError::WrongNumber(..))) => {
                bail!("{refusal} The throw allows {}.", pages::list(controller.allowed_lines()))
            }
            done => Ok(done.map(|()| Response::Done)?),
        }
    }

    /// Reviews the game on the board, or the kept one with this number.
    fn review(&mut self, number: &str) -> anyhow::Result<Response> {
        let session = match number {
            "" => self.host.controller.review()?,
            _ => {
                let number =
                    number.parse().ok().context("Type review, or review and a number from games.")?;
                kept_review(&self.host.store.load()?, number).map_err(sentence)?
            }
        };
        writeln!(self.out, "Reviewing the game.")?;
        Ok(Response::Say(review(session)))
    }

    fn rename(&mut self, words: &str) -> anyhow::Result<Response> {
        let controller = &mut self.host.controller;
        let (side, name) = match first_word(words) {
            _ if !controller.is_person(Side::Orange) => bail!("Names are for two players: type players 2."),
            ("1", name) => (Side::Blue, name),
            ("2", name) => (Side::Orange, name),
            _ => bail!("Type name 1 or name 2, and then the name."),
        };
        controller.rename(side, name);
        Ok(Response::Say(format!("Player {} is {}.", side.index() + 1, controller.name(side))))
    }
}

/// An error's message as a sentence of the game's.
fn sentence(error: impl Into<anyhow::Error>) -> anyhow::Error {
    let error = error.into();
    if error.downcast_ref() == Some(&SettingError::Unknown) {
        return anyhow!("That is neither a line nor a command. Type a line such as b1, or help.");
    }
    let mut text = error.to_string();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    anyhow!("{text}.")
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
