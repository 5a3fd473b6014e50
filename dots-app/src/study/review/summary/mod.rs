//! Where each player of many games goes wrong.

mod page;

use std::cmp::Reverse;

use dots_engine::notation::Reading;
use dots_engine::{Game, Line, Player, Position};
use dots_solver::{Limits, Solver};
use serde::Serialize;

use super::{GameInfo, Judgement, MoveReport, ReviewReport, Reviewer, positions};
use crate::study::Reason;

/// How many of a player's worst positions are kept.
const WORST_POSITIONS: usize = 5;
/// The kind of a mistake for which no reason holds.
const NO_REASON: &str = "other";

/// A game whose later lines are judged, ready for a [`Summary`].
#[derive(Clone, Debug)]
pub struct ReviewedGame {
    number: u64,
    names: [String; 2],
    report: ReviewReport,
    /// The most free lines at which a line was to be judged.
    free: usize,
    is_cut_short: bool,
}

impl ReviewedGame {
    /// Judges the lines that were drawn with at most `free` lines left. `None` for a dice game.
    ///
    /// `place` is the game's place in its file, from 1, which stands in where a match has not numbered it.
    pub fn new(
        reading: Reading,
        place: u64,
        free: Option<usize>,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Option<Self> {
        let (info, start) = (GameInfo::from(&reading), *reading.game.start());
        let free = free.unwrap_or_else(|| Self::usual_free_lines(&start));
        let first = start.free_lines().len().saturating_sub(free).max(info.given_lines);
        let name = |player: Player| reading.names[player].clone().unwrap_or_else(|| player.to_string());
        let (names, number) = (Player::BOTH.map(name), reading.number.unwrap_or(place));
        let mut reviewer = Reviewer::new(reading.game, info)?;
        // A game that stopped earlier has no line to judge, and its last position may be out of reach.
        let has_lines = first < reviewer.game.history().len();
        if has_lines {
            reviewer.prove_from(first, solver, limits);
        }
        let is_cut_short = has_lines && !reviewer.is_complete_from(first);
        Some(Self { number, names, report: reviewer.report(), free, is_cut_short })
    }

    /// How far back a game takes only some hundredths of a second to judge: 38 free lines on 5x5.
    pub fn usual_free_lines(start: &Position) -> usize {
        /// All of 3x3, and what can be searched without the theory of chains.
        const ON_ANY_BOARD: usize = 24;
        // The safe lines run out when the free lines are a few more than the boxes.
        let with_chains = start.size().boxes().len() + 13;
        if start.rules().extra_turn { with_chains.max(ON_ANY_BOARD) } else { ON_ANY_BOARD }
    }
}

/// Mistakes, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Losses {
    /// The lines that are proven worse than another.
    pub mistakes: u64,
    /// The boxes that they cost against best play.
    pub boxes_lost: u64,
    /// How many of them turned a win into a draw or a loss, or a draw into a loss.
    pub results_lost: u64,
}

impl Losses {
    fn of(entry: &MoveReport) -> Self {
        Self {
            mistakes: (entry.judgement == Judgement::Mistake).into(),
            boxes_lost: entry.boxes_lost().into(),
            results_lost: entry.changed_result.into(),
        }
    }
}

impl std::ops::AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.mistakes += other.mistakes;
        self.boxes_lost += other.boxes_lost;
        self.results_lost += other.results_lost;
    }
}

/// A player's lines at one number of free lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PhaseLosses {
    /// The free lines before each was drawn.
    pub free: usize,
    /// How many were judged.
    pub lines: u64,
    /// The mistakes among them.
    #[serde(flatten)]
    pub losses: Losses,
}

/// A player's mistakes of one kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KindLosses {
    /// The [title](Reason::title) of their reason, or `other`.
    pub kind: &'static str,
    /// The mistakes.
    #[serde(flatten)]
    pub losses: Losses,
}

/// A position in which a player went badly wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Blunder {
    /// The game's number.
    pub game: u64,
    /// The line's number in the game, from 1.
    pub number: usize,
    /// The game before the line.
    pub position: Game,
    /// The line that was drawn.
    pub line: Line,
    /// A best line.
    pub better: Option<Line>,
    /// What the line cost.
    pub boxes_lost: u8,
    /// Whether it changed the result.
    pub changed_result: bool,
    /// Why it was a mistake.
    pub why: Option<String>,
}

/// One player's mistakes over all their games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// Their name, or `First player` or `Second player` where a game gives none.
    pub name: String,
    /// Their games.
    pub games: u64,
    /// How many of those they forfeited, which is no mistake of play.
    pub forfeits: u64,
    /// How many of their lines were judged.
    pub lines: u64,
    /// The mistakes among those.
    #[serde(flatten)]
    pub losses: Losses,
    /// The same by the number of free lines, the most first.
    pub by_free_lines: Vec<PhaseLosses>,
    /// The same by kind, the costliest first.
    pub kinds: Vec<KindLosses>,
    /// Their worst mistakes: those that changed the result, and then by their cost.
    pub worst: Vec<Blunder>,
}

/// The reviews of many games, by player. `Display` gives the page of `dots review --all`.
///
/// It does not grow with the games, and does not depend on the order in which they are added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The games.
    pub games: u64,
    /// The most free lines at which a line was to be judged.
    pub free: usize,
    /// In how many games a limit came first, so that only later lines are counted.
    pub cut_short: u64,
    /// The players, by name.
    pub players: Vec<PlayerSummary>,
    /// The positions searched.
    pub nodes: u64,
}

/// The first row that matches, which is added if there is none.
fn row<T>(rows: &mut Vec<T>, matches: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> &mut T {
    let index = rows.iter().position(matches).unwrap_or_else(|| {
        rows.push(new());
        rows.len() - 1
    });
    &mut rows[index]
}

impl Summary {
    /// Counts a game.
    pub fn add(&mut self, game: &ReviewedGame) {
        self.games += 1;
        self.free = self.free.max(game.free);
        self.cut_short += u64::from(game.is_cut_short);
        self.nodes += game.report.nodes;
        for (seat, name) in Player::BOTH.into_iter().zip(&game.names) {
            let index =
                self.players.binary_search_by(|player| player.name.cmp(name)).unwrap_or_else(|index| {
                    self.players
                        .insert(index, PlayerSummary { name: name.clone(), ..PlayerSummary::default() });
                    index
                });
            self.players[index].add(game, seat);
        }
    }
}

impl PlayerSummary {
    fn add(&mut self, game: &ReviewedGame, seat: Player) {
        let report = &game.report;
        self.games += 1;
        self.forfeits += u64::from(report.early_end.as_ref().is_some_and(|end| end.is_forfeit_by(seat)));
        for (index, (entry, position)) in report.moves.iter().zip(positions(&report.position)).enumerate() {
            if entry.player != seat || entry.loss.is_none() {
                continue;
            }
            let (free, losses) = (position.free_lines().len(), Losses::of(entry));
            let new_phase = || PhaseLosses { free, ..PhaseLosses::default() };
            let phase = row(&mut self.by_free_lines, |phase| phase.free == free, new_phase);
            phase.lines += 1;
            phase.losses += losses;
            self.lines += 1;
            self.losses += losses;
            if losses.mistakes > 0 {
                let kind = entry.reason.map_or(NO_REASON, Reason::title);
                let new_kind = || KindLosses { kind, ..KindLosses::default() };
                row(&mut self.kinds, |other| other.kind == kind, new_kind).losses += losses;
                self.keep_if_among_worst(Blunder {
                    game: game.number,
                    number: index + 1,
                    position: report.game_after(index),
                    line: entry.line,
                    better: entry.better,
                    boxes_lost: entry.boxes_lost(),
                    changed_result: entry.changed_result,
                    why: entry.why.clone(),
                });
            }
        }
        self.by_free_lines.sort_by_key(|phase| Reverse(phase.free));
        self.kinds.sort_by_key(|row| (Reverse(row.losses.boxes_lost), row.kind));
    }

    /// A bot may repeat a mistake in many games, so a position is kept only once.
    fn keep_if_among_worst(&mut self, blunder: Blunder) {
        let rank = |one: &Blunder| (Reverse((one.changed_result, one.boxes_lost)), one.game, one.number);
        let is_same = |other: &Blunder| other.position.position() == blunder.position.position();
        match self.worst.iter().position(is_same) {
            Some(index) if rank(&self.worst[index]) <= rank(&blunder) => return,
            Some(index) => self.worst[index] = blunder,
            None => self.worst.push(blunder),
        }
        self.worst.sort_by_key(rank);
        self.worst.truncate(WORST_POSITIONS);
    }
}
