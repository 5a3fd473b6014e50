//! `dots play`.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dots_app::play::{Controller, Opponent, Settings, Side, Starter};
use dots_engine::{DiceKind, Position};
use dots_solver::bots::Level;

use crate::exit::Status;
use crate::flags::{self, BoardArgs};
use crate::message::note;
use crate::play::{Host, Store, plain, screen};
use crate::{input, interrupt, seed};

#[derive(clap::Args)]
#[command(after_help = "The board, the players and the variants can be chosen on screen as well.")]
#[command(mut_arg("size", |arg| arg.value_parser(parse_playable_board)))]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// How well the computer plays
    #[arg(long, default_value = "medium", ignore_case = true, conflicts_with_all = ["two_players", "names"])]
    #[arg(value_parser = flags::level())]
    level: Level,

    /// Who starts; for two people with --from, who started
    #[arg(long, value_name = "WHO", default_value = "you", ignore_case = true, value_parser = starter())]
    first: Starter,

    /// Two people share the screen [default: play the computer]
    #[arg(long)]
    two_players: bool,

    /// Two people with these names, of up to 14 characters [default: Player 1, Player 2]
    #[arg(long, value_name = "NAME", num_args = 2, action = clap::ArgAction::Set)]
    names: Vec<String>,

    /// Number the boxes, and add or multiply two dice before every line [default: no dice]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = flags::dice())]
    dice: Option<DiceKind>,

    /// Mark the lines that hand over a box [default: off]
    #[arg(long)]
    marks: bool,

    /// Play on from position text or a file in any format, outside the record [default: an empty board]
    #[arg(long, value_name = "POSITION", num_args = 1.., conflicts_with = "dice")]
    from: Vec<String>,

    /// Play line by line, for pipes and screen readers [default: only when not on a terminal]
    #[arg(long)]
    plain: bool,

    /// The pause on screen before each of the computer's lines
    #[arg(long, value_name = "TIME", default_value = "400ms", value_parser = flags::parse_time)]
    pause: Duration,

    /// Repeat the dice and the computer's choices, unless the clock decides them [default: unpredictable]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Games have a narrower range of sizes than positions.
fn parse_playable_board(text: &str) -> anyhow::Result<Position> {
    Settings::parse_size(text.split(['+', ' ']).next().unwrap_or(text))?;
    flags::parse_board(text)
}

fn starter() -> impl TypedValueParser<Value = Starter> {
    let values =
        Starter::ALL.map(|starter| PossibleValue::new(starter.names()[0]).aliases(&starter.names()[1..]));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}

/// The flags of `dots play` that go on with the game, if it is under way.
fn flags_to_go_on(controller: &Controller) -> Option<Vec<String>> {
    // A name that begins like a flag gets a space before it, which is dropped when the name is read.
    let names = Side::BOTH.map(|side| controller.name(side)).map(|name| match name.starts_with('-') {
        true => format!(" {name}"),
        false => name.into(),
    });
    let (players, starter) = match controller.settings().opponent {
        Opponent::Computer(level) => (vec!["--level", level.name()], controller.mover()),
        Opponent::Person => (vec!["--names", &names[0], &names[1]], controller.starter()),
    };
    let (first, game) =
        ((starter == Side::Orange).then_some(["--first", "2"]), controller.game().to_string());
    let flags = players
        .into_iter()
        .chain(first.into_iter().flatten())
        .chain(controller.marks.then_some("--marks"))
        .chain(["--from", &game]);
    let is_under_way = (controller.has_lines() || controller.is_given()) && !controller.is_over();
    is_under_way.then(|| flags.map(String::from).collect())
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut host = Host::new(self.controller()?, Store::of_user());
        interrupt::also_on_termination();
        let status =
            if self.wants_screen() { screen::run(&mut host, self.pause) } else { plain::run(&mut host) };
        // Whatever ended the game, it is not lost. A last line may have come just before a signal.
        host.serve();
        let controller = &host.controller;
        if let Some(flags) = flags_to_go_on(controller).filter(|_| io::stderr().is_terminal()) {
            let flags = self.plain.then_some("--plain").into_iter().chain(flags.iter().map(String::as_str));
            note(&format!("to go on: dots play {}", shlex::try_join(flags)?));
        }
        let printed = writeln!(io::stdout(), "{}", controller.position_text());
        status.and_then(|status| Ok(printed.map(|()| status)?))
    }

    fn controller(&self) -> anyhow::Result<Controller> {
        let board = self.board.board();
        let two_players = self.two_players || !self.names.is_empty();
        let settings = Settings {
            size: board.size(),
            rules: board.rules(),
            dice: self.dice,
            opponent: if two_players { Opponent::Person } else { Opponent::Computer(self.level) },
            starter: self.first,
        };
        let mut controller = Controller::new(settings, seed::expand(self.seed));
        controller.marks = self.marks;
        for (side, name) in Side::BOTH.into_iter().zip(&self.names) {
            controller.rename(side, name);
        }
        if !self.from.is_empty() {
            controller
                .play_from(self.board.apply(input::read_position(&self.from.join(" "), self.board.size())?)?);
        }
        Ok(controller)
    }

    fn wants_screen(&self) -> bool {
        // When the position was piped in, the keys come from the terminal itself.
        let has_keys = io::stdin().is_terminal() || self.from == ["-"];
        !self.plain && has_keys && screen::is_available()
    }
}
