//! How a player did on a test suite.

use std::collections::HashMap;
use std::fmt;

use dots_engine::{Game, Line, LineSet};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Problem;
use crate::text::{counted, printable};

/// What a player gave when it was asked for a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerResponse {
    /// A legal line.
    Line(Line),
    /// What would have lost a game, in words.
    Fault(String),
}

/// A player's score on a suite. `Display` gives the page of `dots suite`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Scorecard {
    /// The player's name.
    pub player: String,
    /// How many positions it was asked about.
    pub positions: usize,
    /// In how many it drew a right line.
    pub solved: usize,
    /// The score for each theme, in the suite's order.
    pub themes: Vec<GroupScore>,
    /// The score for each difficulty, in the suite's order.
    pub difficulties: Vec<GroupScore>,
    /// The positions that it did not solve.
    pub failures: Vec<Miss>,
    /// The place of each theme and each difficulty in its list, by its name in lower case.
    #[serde(skip)]
    places: [HashMap<String, usize>; 2],
}

/// The score on the positions of one theme or difficulty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GroupScore {
    /// The theme or the difficulty.
    pub name: String,
    /// How many positions have it.
    pub positions: usize,
    /// How many of those were solved.
    pub solved: usize,
}

/// A position that was not solved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Miss {
    /// The position's place in the suite, from 1.
    pub number: usize,
    /// The game that leads to it.
    pub position: Game,
    /// The right lines, in reading order.
    pub solutions: Vec<Line>,
    /// The line that the player drew, unless it was at fault.
    pub played: Option<Line>,
    /// What it did in place of drawing a line.
    pub fault: Option<String>,
    /// The problem's theme.
    pub theme: Option<String>,
    /// The problem's difficulty.
    pub difficulty: Option<String>,
}

impl Scorecard {
    /// An empty card.
    pub fn new(player: &str) -> Self {
        Self { player: player.into(), ..Self::default() }
    }

    /// Scores the response to the problem with this number, whose right lines are `solutions`.
    pub fn add(&mut self, number: usize, problem: Problem, solutions: LineSet, response: PlayerResponse) {
        let (played, fault) = match response {
            PlayerResponse::Line(line) => (Some(line), None),
            PlayerResponse::Fault(fault) => (None, Some(fault)),
        };
        let solved = usize::from(played.is_some_and(|line| solutions.contains(line)));
        (self.positions, self.solved) = (self.positions + 1, self.solved + solved);
        let Problem { game: position, theme, difficulty, .. } = problem;
        let lists = [(&mut self.themes, &theme), (&mut self.difficulties, &difficulty)];
        for ((groups, name), places) in lists.into_iter().zip(&mut self.places) {
            let Some(name) = name else { continue };
            let place = *places.entry(name.to_lowercase()).or_insert_with(|| {
                groups.push(GroupScore { name: name.clone(), positions: 0, solved: 0 });
                groups.len() - 1
            });
            groups[place].positions += 1;
            groups[place].solved += solved;
        }
        if solved == 0 {
            let solutions = solutions.in_reading_order();
            self.failures.push(Miss { number, position, solutions, played, fault, theme, difficulty });
        }
    }
}

fn on_one_row(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// Rounded down, so that only a full score is 100.
fn percent(solved: usize, positions: usize) -> usize {
    100 * solved / positions.max(1)
}

/// The failures come first, so that the scores are still on the screen at the end.
impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures.iter().try_for_each(|failure| writeln!(f, "{failure}"))?;
        f.write_str(if self.failures.is_empty() { "" } else { "\n" })?;
        let tables = [("Theme", &self.themes), ("Difficulty", &self.difficulties)];
        let names = tables.iter().flat_map(|(_, groups)| groups.iter()).map(|group| on_one_row(&group.name));
        let width = names.map(|name| name.width()).fold("Difficulty".len(), usize::max);
        for (heading, groups) in tables.into_iter().filter(|(_, groups)| !groups.is_empty()) {
            writeln!(f, "{heading:width$}  Solved      Of")?;
            for GroupScore { name, positions, solved } in groups {
                let (name, share) = (on_one_row(name), percent(*solved, *positions));
                writeln!(f, "{name}{:1$}  {solved:6}  {positions:6}  {share:3}%", "", width - name.width())?;
            }
            writeln!(f)?;
        }
        let (player, positions) =
            (on_one_row(&self.player), counted(self.positions, "position", "positions"));
        writeln!(
            f,
            "{player} solved {} of {positions} ({}%).",
            self.solved,
            percent(self.solved, self.positions)
        )
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: Vec<_> =
            [&self.theme, &self.difficulty].into_iter().flatten().map(|label| on_one_row(label)).collect();
        let labels = if labels.is_empty() { String::new() } else { format!(" ({})", labels.join(", ")) };
        let deed = self.played.map_or_else(
            || on_one_row(self.fault.as_deref().unwrap_or_default()),
            |line| format!("drew {line}"),
        );
        let right: Vec<_> = self.solutions.iter().map(Line::to_string).collect();
        write!(
            f,
            "Position {}{labels}: {deed}; the answer is {}.\n  {}",
            self.number,
            right.join(" or "),
            self.position
        )
    }
}
