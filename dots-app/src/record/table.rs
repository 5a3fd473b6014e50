//! The record in words.

use std::cmp::Ordering;
use std::fmt;

use super::{FinalScore, KeptGame, Record, Tally};
use crate::play::Variant;

impl Record {
    /// What stands in for the results before the first game.
    pub const NO_GAMES: &str = "No games yet. Every game that you finish against the computer counts here.";
}

impl Tally {
    /// As in "Your record against hard on 5x5: 2 won, 0 drawn, 1 lost."
    pub fn sentence(&self) -> String {
        let Self { level, size, variants, wins, draws, losses, .. } = self;
        let variants =
            if variants.is_empty() { String::new() } else { format!(" ({})", Variant::list(variants)) };
        format!("Your record against {level} on {size}{variants}: {wins} won, {draws} drawn, {losses} lost.")
    }

    /// The widest win, as in "14–2". A record of the first format may have wins without it.
    pub fn widest(&self) -> String {
        match self.widest_win {
            Some([you, computer]) => format!("{you}–{computer}"),
            None => if self.wins == 0 { "none" } else { "unknown" }.into(),
        }
    }
}

impl FinalScore {
    /// "won", "drew" or "lost".
    pub fn verb(&self) -> &'static str {
        match self.you.cmp(&self.computer) {
            Ordering::Greater => "won",
            Ordering::Equal => "drew",
            Ordering::Less => "lost",
        }
    }
}

/// A row of a table.
impl fmt::Display for FinalScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, size, variants, you, computer } = self;
        let row = format!(
            "{level:8} {size}   {:4} {you:2}–{computer:<2}  {}",
            self.verb(),
            Variant::list(variants)
        );
        f.write_str(row.trim_end())
    }
}

/// A row of a table.
impl fmt::Display for KeptGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = self.final_score().to_string();
        if self.given.is_some() { write!(f, "{row:25}  from a given position") } else { f.write_str(&row) }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games_counted() == 0 {
            return writeln!(f, "{}", Self::NO_GAMES);
        }
        writeln!(f, "Level    Size    Won  Drawn   Lost   Widest win")?;
        for tally @ Tally { level, size, variants, wins, draws, losses, .. } in &self.results {
            let (widest, variants) = (tally.widest(), Variant::list(variants));
            let row = format!("{level:8} {size}  {wins:6} {draws:6} {losses:6}   {widest:7} {variants}");
            writeln!(f, "{}", row.trim_end())?;
        }
        writeln!(f, "\nLast games, the newest first")?;
        self.recent.iter().try_for_each(|score| writeln!(f, "{score}"))
    }
}
