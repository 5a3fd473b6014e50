//! The problems of a test suite, and the rows that state them.

use std::collections::BTreeMap;
use std::fmt;

use dots_engine::notation::ParseError;
use dots_engine::notation::rows::{cell, has_columns};
use dots_engine::{Game, Line, LineSet, Position};
use dots_solver::{Limits, Reach, Solver};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// The rows of the suite that comes with the program. `cargo xtask suite` writes them.
pub const BUILT_IN_SUITE: &str = include_str!("suite.txt");

const KEYS: [&str; 3] = ["solutions=", "theme=", "difficulty="];
/// What else the JSON of `dots puzzle`, `generate` and `convert` holds.
const OTHER_JSON_KEYS: [&str; 6] = ["final_score", "obvious", "why", "proven", "chance", "version"];

/// A position in which a player is to find one of some lines. `Display` writes its row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The game that leads to the position.
    pub game: Game,
    /// The right lines. Without them, [`best_lines`] decides.
    pub solutions: Option<LineSet>,
    /// The idea that it turns on.
    pub theme: Option<String>,
    /// How hard it is.
    pub difficulty: Option<String>,
}

/// Why a row is no problem.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The row begins as JSON, but is not that of a problem.
    #[error("cannot read the JSON: {0}")]
    Json(String),
    /// A solution is misnamed.
    #[error("in the solutions, {0}")]
    Solutions(ParseError),
    /// This key comes twice, or has no value.
    #[error("{0} must come once, with a value")]
    Key(&'static str),
    /// This key is unknown, and may be a mistyped one.
    #[error("the key {0:?} is unknown; a position may have solutions, theme and difficulty")]
    UnknownKey(String),
    /// The row may be a position, or a position and its solutions.
    #[error(
        "the row seems to have several columns; write solutions= before the right lines, or part all moves alike"
    )]
    Columns,
    /// This solution cannot be drawn.
    #[error("the solution {0} is not a line that can be drawn here")]
    Illegal(Line),
    /// No line can be drawn.
    #[error("there is no line to draw")]
    NoLine,
    /// The solver cannot find the solutions.
    #[error("the position has dice or would take too long to solve, so it needs solutions=")]
    Unsolvable,
}

/// The parts of a row, with the position still as text.
#[derive(Default, Deserialize)]
struct ProblemRow {
    #[serde(alias = "game")]
    position: String,
    solutions: Option<Vec<Line>>,
    theme: Option<String>,
    difficulty: Option<String>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

impl ProblemRow {
    fn parse(text: &str) -> Result<Self, ProblemError> {
        if text.starts_with('{') {
            let row: Self =
                serde_json::from_str(text).map_err(|error| ProblemError::Json(error.to_string()))?;
            let unknown = row.others.keys().find(|key| !OTHER_JSON_KEYS.contains(&key.as_str())).cloned();
            return unknown.map_or(Ok(row), |key| Err(ProblemError::UnknownKey(key)));
        }
        if text.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with('{')) {
            return Err(ProblemError::Json(
                "each object needs a line of its own, with no list around them".into(),
            ));
        }
        let lower = text.to_ascii_lowercase();
        let mut starts: Vec<_> =
            KEYS.into_iter().flat_map(|key| lower.match_indices(key).map(move |(at, _)| (at, key))).collect();
        starts.sort_unstable();
        let end_of = |nth: usize| starts.get(nth).map_or(text.len(), |&(at, _)| at);
        let mut values = KEYS.map(|_| None);
        for (nth, &(at, key)) in starts.iter().enumerate() {
            let value = cell(&text[at + key.len()..end_of(nth + 1)]);
            if let Some((before, _)) = value.split_once('=') {
                let key = before.trim_end().rsplit([' ', '\t', ';', ',']).next().unwrap_or_default();
                return Err(ProblemError::UnknownKey(key.into()));
            }
            let slot = KEYS.iter().zip(&mut values).find_map(|(&own, slot)| (own == key).then_some(slot));
            if value.is_empty() || slot.and_then(|slot| slot.replace(value)).is_some() {
                return Err(ProblemError::Key(key));
            }
        }
        let (position, [solutions, theme, difficulty]) = (cell(&text[..end_of(0)]), values);
        if has_columns(&text[..end_of(0)]) || (solutions.is_none() && mixes_commas(position)) {
            return Err(ProblemError::Columns);
        }
        let solutions = solutions.map(str::parse::<LineSet>).transpose().map_err(ProblemError::Solutions)?;
        Ok(Self {
            position: position.into(),
            solutions: solutions.map(Vec::from_iter),
            theme: theme.map(Into::into),
            difficulty: difficulty.map(Into::into),
            others: BTreeMap::new(),
        })
    }
}

/// Whether position text parts some moves by spaces alone and others by commas. That is allowed elsewhere, but in
/// a suite the last may well be meant as a solution.
fn mixes_commas(text: &str) -> bool {
    let moves: Vec<_> =
        text.split(' ').skip(1).filter(|word| !word.is_empty() && !word.contains('=')).collect();
    let has_space = moves.iter().rev().skip(1).any(|word| !word.ends_with(','));
    has_space && moves.iter().any(|word| word.contains(',')) && text.parse::<Game>().is_ok()
}

impl Problem {
    /// Reads a row such as `2x2 b1 solutions=a2,c2 theme=loop difficulty=easy`, or JSON with `position` and the same
    /// names. `read_game` reads the position, so that the caller chooses its formats and words its errors.
    ///
    /// # Errors
    /// If the row cannot be read, or no answer to it could be judged.
    pub fn parse<E: From<ProblemError>>(
        text: &str,
        read_game: impl FnOnce(&str) -> Result<Game, E>,
    ) -> Result<Self, E> {
        let ProblemRow { position, solutions, theme, difficulty, .. } = ProblemRow::parse(text)?;
        let (game, solutions) = (read_game(&position)?, solutions.map(LineSet::from_iter));
        let fault = match solutions {
            _ if game.legal_lines().is_empty() => Some(ProblemError::NoLine),
            Some(lines) if lines.is_empty() => Some(ProblemError::Key(KEYS[0])),
            Some(lines) => (lines - game.legal_lines()).first().map(ProblemError::Illegal),
            None if game.dice().is_some() || Reach::of(game.position()) != Reach::Quick => {
                Some(ProblemError::Unsolvable)
            }
            None => None,
        };
        fault.map_or(Ok(Self { game, solutions, theme, difficulty }), |fault| Err(fault.into()))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solutions = self.solutions.map(|lines| lines.to_string().replace(' ', ","));
        write!(f, "{}", self.game)?;
        let values = KEYS.into_iter().zip([&solutions, &self.theme, &self.difficulty]);
        values
            .filter_map(|(key, value)| Some((key, value.as_ref()?)))
            .try_for_each(|(key, value)| write!(f, " {key}{value}"))
    }
}

/// The lines that win, or else those that draw, or else those that lose by least. `None` if a limit came first.
pub fn best_lines(position: &Position, solver: &mut Solver, limits: &Limits) -> Option<LineSet> {
    let to_win = 1 - position.lead(position.to_move());
    let margin = solver.solve(position, limits).value()?.min(to_win);
    let mut lines = LineSet::EMPTY;
    for line in position.free_lines() {
        let (next, rest) = (position.after(line), margin - position.captures(line).len() as i32);
        let keeps_turn = next.to_move() == position.to_move();
        let target = if keeps_turn { rest } else { 1 - rest };
        if solver.solve_margin(&next, target, limits).bounds.reaches(target)? == keeps_turn {
            lines |= line;
        }
    }
    Some(lines)
}
