//! Writing our own notation.

use std::fmt;

use crate::{Game, Player, Position, Setup};

/// Writes ` key=a,b,c`, or nothing for an empty list.
fn write_list<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    key: impl fmt::Display,
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    let mut items = items.into_iter();
    let Some(first) = items.next() else { return Ok(()) };
    write!(f, " {key}={first}")?;
    items.try_for_each(|item| write!(f, ",{item}"))
}

/// The set-up form, which for an untouched board is just its size and variants.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = Setup::from(*self);
        write!(f, "{}{}", setup.size, setup.rules)?;
        write_list(f, "drawn", setup.drawn.in_reading_order())?;
        write_list(f, "first", setup.owned.first.in_reading_order())?;
        write_list(f, "second", setup.owned.second.in_reading_order())?;
        write_list(f, "turn", (setup.to_move == Player::Second).then_some(2))
    }
}

/// The first position, then every throw and line.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start())?;
        if let Some(dice) = self.dice() {
            write_list(f, dice.kind(), dice.numbers())?;
        }
        let moves = self.history().iter().map(|entry| (entry.throw, entry.line));
        for (throw, line) in moves.chain([(self.pending_throw(), None)]) {
            throw.map_or(Ok(()), |throw| write!(f, " {throw}"))?;
            line.map_or(Ok(()), |line| write!(f, " {line}"))?;
        }
        Ok(())
    }
}
