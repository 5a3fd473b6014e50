//! The levels as a UGI engine.

use std::io;

use dots_engine::Position;
use dots_solver::bots::Level;
use dots_solver::ugi::{self, Engine, EngineSettings};

use super::Config;
use crate::input::Source;

const LEVEL_OPTION: &str = "Level";

fn level(settings: &EngineSettings) -> Level {
    settings.get(LEVEL_OPTION).expect("the option takes only the names of levels")
}

/// Obeys `input` until `quit` or its end.
pub fn serve(config: Config, startpos: Position, input: Source) -> io::Result<()> {
    let name = format!("dots {} {}", env!("CARGO_PKG_VERSION"), config.level);
    let engine = Engine::new(&name, |settings| level(settings).bot(settings.resources()))
        .with_author("the dots developers")
        .with_choice(LEVEL_OPTION, config.level, Level::ALL)
        .with_startpos(startpos)
        .with_resources(config.options)
        .with_seed(config.seed)
        .instant_when(|settings| level(settings) <= Level::Medium);
    ugi::serve(engine, input.into_text(), io::stdout())
}
