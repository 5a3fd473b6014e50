//! Plays one game as a CodinGame bot.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use dots_solver::ugi::Go;

use super::Config;
use crate::exit::bad_input;
use crate::input::Source;
use crate::protocol::codingame::{self, TurnReader};

/// Answers each turn of `input` within `movetime`.
pub fn serve(config: Config, movetime: Duration, input: Source) -> anyhow::Result<()> {
    let (mut bot, mut rng) = (config.level.bot(config.options), config.rng());
    let go = Go { movetime: Some(movetime), ..Go::default() };
    let mut reader = TurnReader::default();
    for line in input {
        let line = line?;
        let turn = line.text.map_err(bad_input).and_then(|text| reader.feed(&text).map_err(bad_input));
        if let Some(position) = turn.with_context(|| format!("input line {}", line.number))? {
            let choice = bot.choose(&position.into(), &go.limits(&position), &mut rng);
            let answer = choice.and_then(|choice| codingame::answer(choice.line, position.size()));
            writeln!(io::stdout(), "{}", answer.context("no line is free")?)?;
        }
    }
    Ok(())
}
