//! A game's review: the searches behind it, which can stop and go on, and the report that they make.

mod chart;
mod page;
mod report;
mod sentences;
mod session;
mod summary;

use std::time::Duration;

use dots_engine::notation::{Ending, Reading};
use dots_engine::{Game, Line, Player, Position};
use dots_solver::{Bounds, Limits, Options, Solver, Stopped};
use serde::{Deserialize, Serialize};

pub use self::chart::{Bar, ChartRow, GraphPoint};
pub use self::page::PageRow;
pub use self::report::{Judgement, MoveReport, ReviewReport, TacticKind};
pub use self::session::{ReviewSession, ReviewStep};
pub use self::summary::{Blunder, KindLosses, Losses, PhaseLosses, PlayerSummary, ReviewedGame, Summary};
use super::prover::{Prover, SolvedPosition};
use super::reason::Mistake;
use super::{Explanation, Ranking, Value, Voice};

/// What is known about a game beside its lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameInfo {
    /// What the players are called.
    pub voice: Voice,
    /// How many lines at the start were nobody's choice, such as those of a match's opening.
    pub given_lines: usize,
    /// Why the game stopped before its last line, if it did.
    pub early_end: Option<EarlyEnd>,
}

impl From<&Reading> for GameInfo {
    fn from(reading: &Reading) -> Self {
        let early_end = match &reading.ending {
            Some(Ending::Resignation(player)) => Some(EarlyEnd::Resignation(*player)),
            Some(Ending::Forfeit(player, cause)) => Some(EarlyEnd::Forfeit(*player, cause.clone())),
            Some(Ending::DoubleForfeit) => Some(EarlyEnd::DoubleForfeit),
            _ => None,
        };
        let voice = Voice::named(Player::BOTH.map(|player| reading.names[player].as_deref()));
        Self { voice, given_lines: reading.opening, early_end }
    }
}

/// How a player lost a game without playing it out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EarlyEnd {
    /// This player resigned.
    Resignation(Player),
    /// This player forfeited, for this cause.
    Forfeit(Player, String),
    /// Both players forfeited.
    DoubleForfeit,
}

impl EarlyEnd {
    /// The player who lost, unless both did.
    pub fn loser(&self) -> Option<Player> {
        match *self {
            Self::Resignation(player) | Self::Forfeit(player, _) => Some(player),
            Self::DoubleForfeit => None,
        }
    }

    /// Whether this player forfeited.
    pub fn is_forfeit_by(&self, player: Player) -> bool {
        match *self {
            Self::Resignation(_) => false,
            Self::Forfeit(loser, _) => loser == player,
            Self::DoubleForfeit => true,
        }
    }
}

/// What has been found about one position of the game, and about the line drawn there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Finding {
    value: Value,
    /// The exact value of the line.
    played: Option<i32>,
    /// A line that gets the lower bound, if that is more than `played`.
    better: Option<Line>,
    explanation: Option<Explanation>,
    ranking: Option<Ranking>,
}

/// A review under way. It can be stored or sent to another thread between two searches, and loses nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reviewer {
    game: Game,
    info: GameInfo,
    /// One for the position before each line, and one for the last position.
    findings: Vec<Finding>,
    nodes: u64,
    elapsed: Duration,
}

impl Reviewer {
    /// How long a review goes on unless the user says otherwise.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// A review that knows nothing yet. `None` for a dice game, which has no exact values.
    pub fn new(game: Game, mut info: GameInfo) -> Option<Self> {
        info.given_lines = info.given_lines.min(game.history().len());
        let finding = |position| Finding {
            value: Bounds::trivial(&position).into(),
            played: None,
            better: None,
            explanation: None,
            ranking: None,
        };
        let findings = positions(&game).into_iter().map(finding).collect();
        game.dice().is_none().then_some(Self { game, info, findings, nodes: 0, elapsed: Duration::ZERO })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many lines have been judged exactly, counting back from the last.
    pub fn lines_judged(&self) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.played.is_some() && finding.value.value.is_some())
            .count()
    }

    /// Whether nothing is left to prove.
    pub fn is_complete(&self) -> bool {
        self.is_complete_from(self.info.given_lines)
    }

    fn is_complete_from(&self, first: usize) -> bool {
        let first = &self.findings[first];
        first.value.value.is_some() && first.better.is_some() == first.explanation.is_some()
    }

    /// Judges and explains the lines from the last to the first, going on from where it stopped before.
    ///
    /// It is quickest with the same solver each time, whose table holds the later positions.
    pub fn prove(&mut self, solver: &mut Solver, limits: &Limits) {
        self.prove_from(0, solver, limits);
    }

    /// As [`Self::prove`], but leaves this many lines at the start alone.
    fn prove_from(&mut self, first: usize, solver: &mut Solver, limits: &Limits) {
        let mut prover = Prover::new(solver, limits);
        self.work_backwards(first.max(self.info.given_lines), &mut prover).ok();
        self.nodes += prover.budget.nodes();
        self.elapsed += prover.budget.elapsed();
    }

    fn work_backwards(&mut self, first: usize, prover: &mut Prover) -> Result<(), Stopped> {
        let end = &mut self.findings[self.game.history().len()].value;
        if end.value.is_none() {
            *end = prover.solve(self.game.position()).bounds.into();
        }
        end.value.ok_or(Stopped)?;
        let moves: Vec<_> = positions(&self.game).into_iter().zip(self.game.lines()).collect();
        let mut moves = self.findings.iter_mut().zip(moves).skip(first).rev();
        moves.try_for_each(|(finding, (position, line))| finding.judge(position, line, prover))
    }

    /// Estimates the positions that are not solved, each with an equal share of the time and the nodes.
    pub fn estimate(&mut self, limits: &Limits, options: Options) {
        let unsolved = self.findings.iter_mut().zip(positions(&self.game));
        let unsolved: Vec<_> = unsolved.filter(|(finding, _)| finding.value.value.is_none()).collect();
        let (mut share, count) = (limits.clone(), unsolved.len().max(1));
        share.time = limits.time.map(|time| time / count as u32);
        share.nodes = limits.nodes.map(|nodes| nodes / count as u64);
        for (finding, position) in unsolved {
            finding.ranking = Ranking::search(&position, &share, options);
        }
    }
}

impl Finding {
    /// The position after the line is solved by now.
    fn judge(&mut self, position: Position, line: Line, prover: &mut Prover) -> Result<(), Stopped> {
        if self.value.value.is_none() {
            let mut step = Game::from(position);
            step.play(line).expect("the line comes from a game");
            let review = prover.solver.review(&step, &prover.budget.left());
            prover.budget.add(review.nodes);
            let entry = review.moves[0];
            // An earlier search may have got further than this one.
            if entry.played.is_some() && entry.bounds.lower >= self.value.lower {
                (self.value, self.played, self.better) = (entry.bounds.into(), entry.played, entry.better);
            }
        }
        let (value, played) = self.value.value.zip(self.played).ok_or(Stopped)?;
        if played < value && self.explanation.is_none() {
            let explanation =
                Mistake { before: SolvedPosition { position, value }, line, played }.explain(prover)?;
            (self.better, self.explanation) = (Some(explanation.better), Some(explanation));
        }
        Ok(())
    }
}

/// The position before each line, and the last one.
fn positions(game: &Game) -> Vec<Position> {
    game.replay().map(|(position, _)| position).chain([*game.position()]).collect()
}
