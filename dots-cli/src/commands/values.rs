//! The values that the flags of several commands take. Listing them lets the help and the shells offer them.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dots_engine::DiceKind;
use dots_solver::bots::Level;

pub fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse())
}

pub fn dice() -> impl TypedValueParser<Value = DiceKind> {
    PossibleValuesParser::new(DiceKind::ALL.map(DiceKind::name)).try_map(|name| name.parse())
}
