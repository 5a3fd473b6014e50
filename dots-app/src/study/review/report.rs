//! A review as data, which is also the JSON of `dots review`.

use dots_engine::{Game, Line, Outcome, Player, Position};
use dots_solver::{ReviewedMove, Tactic};
use serde::{Deserialize, Serialize};

use super::{EarlyEnd, Reviewer, positions, sentences};
use crate::study::{Chance, Ranking, Reason, SolutionReport, Voice};

/// An unsolved line is a likely mistake if another's chance is higher by this much, both before and after it is drawn.
const LIKELY_MISTAKE: f64 = 0.25;
/// Or by this much afterwards alone. A smaller fall that nothing foretold may only mean that all the lines were overrated.
const SUDDEN_FALL: f64 = 0.6;

/// What a review says about a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    /// Nobody chose it.
    Given,
    /// It is proven that no line was better.
    Best,
    /// It is proven that another line was better.
    Mistake,
    /// Another line looks much better, but that is an estimate.
    LikelyMistake,
    /// Nothing is proven about it.
    Unsolved,
}

/// A way of giving boxes away by choice, whether or not it was right to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TacticKind {
    /// There was a safe line or a box to take.
    Sacrifice,
    /// It declines the last two boxes of a chain, or four of a loop.
    DoubleDeal,
}

/// One line of a review. Values and chances are those of the player who drew it, and scores are `[first, second]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveReport {
    /// The line.
    pub line: Line,
    /// Its turn, from 1. Game sites number whole turns, which fall behind the lines once a box is taken.
    pub turn: usize,
    /// Who drew it.
    pub player: Player,
    /// What the review says about it.
    pub judgement: Judgement,
    /// The best line's value minus this line's, if that is proven. A box given up counts 2.
    pub loss: Option<i32>,
    /// Its value, if that is proven.
    pub value: Option<i32>,
    /// The final score with best play after it, if that is proven.
    pub final_score: Option<[u8; 2]>,
    /// Its chance.
    #[serde(flatten)]
    pub chance: Chance,
    /// For a mistake, the better line. It is a best one if the loss is known.
    pub better: Option<Line>,
    /// For a mistake, the final score that the better line is proven to get.
    pub better_score: Option<[u8; 2]>,
    /// Whether it is proven to have turned a win into a draw or a loss, or a draw into a loss.
    pub changed_result: bool,
    /// In an unsolved position, the line that looks best.
    pub estimate: Option<Line>,
    /// What it gives away by choice.
    pub tactic: Option<TacticKind>,
    /// How many boxes the opponent can take after it.
    pub boxes_given: u8,
    /// For a mistake, what was wrong, if a reason holds.
    pub reason: Option<Reason>,
    /// For a mistake or a likely one, a sentence that says why, or else what is known.
    pub why: Option<String>,
    /// For a mistake that closed a box, the rest of its player's turn with best play.
    pub rest_of_turn: Vec<Line>,
    /// For a mistake, the opponent's next turn with best play.
    pub reply: Vec<Line>,
    /// The reply as a sentence.
    pub punishment: Option<String>,
}

impl MoveReport {
    /// Whether it is a mistake, proven or likely.
    pub fn is_marked(&self) -> bool {
        matches!(self.judgement, Judgement::Mistake | Judgement::LikelyMistake)
    }

    /// How many boxes it is proven to have cost its player.
    pub fn boxes_lost(&self) -> u8 {
        let player = self.player as usize;
        self.better_score.zip(self.final_score).map_or(0, |(better, played)| better[player] - played[player])
    }
}

/// A game with a judgement of each line. Lines are numbered from 1, and scores are `[first, second]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewReport {
    /// The game.
    pub position: Game,
    /// What the sentences call the players.
    #[serde(flatten)]
    pub voice: Voice,
    /// The boxes won.
    pub score: [u8; 2],
    /// The resignation or forfeit that ended the game.
    pub early_end: Option<EarlyEnd>,
    /// The first player's chance before the first line.
    pub start: Chance,
    /// Every line, in the order played.
    pub moves: Vec<MoveReport>,
    /// How many lines at the start were nobody's choice.
    pub given: usize,
    /// How many lines at the start have no proven loss. All later lines have one.
    pub unsolved: usize,
    /// The last line that is proven to have changed the result.
    pub decisive: Option<usize>,
    /// The line to look at first: the decisive one, else the loser's last likely mistake, else the costliest mistake.
    pub turning_point: Option<usize>,
    /// The line that looks best in the last position, if that is unsolved.
    pub estimate: Option<Line>,
    /// How the game ended or stands, in sentences.
    pub result: String,
    /// Where the game was decided, in sentences.
    pub conclusion: String,
    /// The positions searched for proofs.
    pub nodes: u64,
    /// The time that the proofs took.
    pub seconds: f64,
}

impl ReviewReport {
    /// The position after so many lines.
    pub fn position_after(&self, lines: usize) -> Position {
        *self.game_after(lines).position()
    }

    /// The game up to so many lines.
    pub fn game_after(&self, lines: usize) -> Game {
        let mut game = self.position.clone();
        while game.history().len() > lines {
            game.undo();
        }
        game
    }
}

impl Reviewer {
    /// What is known so far.
    pub fn report(&self) -> ReviewReport {
        let (positions, end) = (positions(&self.game), self.game.position());
        let chances = self.chances(&positions);
        let judge = |(index, line)| self.judged(&positions[..=index], line, chances[index + 1]);
        let moves: Vec<_> = self.game.lines().enumerate().map(judge).collect();
        let last = &self.findings[moves.len()];
        let outcome = last.value.bounds().outcome(end);
        let mut report = ReviewReport {
            position: self.game.clone(),
            voice: self.info.voice.clone(),
            score: end.score().into(),
            early_end: self.info.early_end.clone(),
            start: chances[0].seen_by(positions[0].to_move() == Player::First),
            given: self.info.given_lines,
            unsolved: moves.partition_point(|entry| entry.loss.is_none()),
            decisive: moves.iter().rposition(|entry| entry.changed_result).map(|index| index + 1),
            turning_point: turning_point(&moves, outcome.and_then(Outcome::winner)).map(|index| index + 1),
            estimate: last.ranking.as_ref().filter(|_| last.value.value.is_none()).map(Ranking::best),
            moves,
            result: String::new(),
            conclusion: String::new(),
            nodes: self.nodes,
            seconds: SolutionReport::seconds(self.elapsed),
        };
        report.result = sentences::result(&report, last.value.bounds(), chances[report.moves.len()]);
        report.conclusion = sentences::conclusion(&report, outcome);
        report
    }

    /// The mover's chance in each position. For the line that was drawn, the next position knows better than this
    /// one's search does, so the chances are worked out from the end.
    fn chances(&self, positions: &[Position]) -> Vec<Chance> {
        let mut chances = vec![Chance::default(); positions.len()];
        for (index, (finding, position)) in self.findings.iter().zip(positions).enumerate().rev() {
            let played = self.game.lines().nth(index).and_then(|line| {
                let next = chances[index + 1].seen_by(positions[index + 1].to_move() == position.to_move());
                Some((line, next.chance?))
            });
            let estimate = finding.ranking.as_ref().and_then(|ranking| {
                let (_, other) =
                    ranking.lines().find(|entry| played.is_none_or(|played| played.0 != entry.0))?;
                Some(played.map_or(other, |played| played.1.max(other)))
            });
            chances[index] = Chance::new(position, finding.value.bounds(), estimate);
        }
        chances
    }

    /// The line drawn in the last of these positions. `next` is the mover's chance in the position that it leads to.
    fn judged(&self, so_far: &[Position], line: Line, next: Chance) -> MoveReport {
        let index = so_far.len() - 1;
        let (finding, position, voice) = (&self.findings[index], so_far[index], &self.info.voice);
        let (player, bounds) = (position.to_move(), finding.value.bounds());
        let proof = ReviewedMove { position, line, played: finding.played, bounds, better: finding.better };
        let chance = next.seen_by(position.after(line).to_move() == player);
        let ranking = finding.ranking.as_ref().filter(|_| bounds.exact().is_none());
        let doubt = ranking.and_then(|ranking| doubt(ranking, line, chance));
        let judgement = match (proof.better, proof.loss(), doubt) {
            _ if index < self.info.given_lines => Judgement::Given,
            (Some(_), ..) => Judgement::Mistake,
            (None, Some(_), _) => Judgement::Best,
            (None, None, Some(_)) => Judgement::LikelyMistake,
            (None, None, None) => Judgement::Unsolved,
        };
        let explanation = finding.explanation.as_ref();
        let mut report = MoveReport {
            line,
            turn: so_far.chunk_by(|one, next| one.to_move() == next.to_move()).count(),
            player,
            judgement,
            loss: proof.loss(),
            value: proof.played,
            final_score: self.findings[index + 1]
                .value
                .value
                .map(|value| position.after(line).final_score(value).into()),
            chance,
            better: proof.better,
            better_score: proof.better.map(|_| position.final_score(bounds.lower).into()),
            changed_result: proof.changed_outcome(),
            estimate: ranking.map(Ranking::best),
            tactic: proof.tactic().map(|tactic| match tactic {
                Tactic::Sacrifice(_) => TacticKind::Sacrifice,
                Tactic::DoubleDeal(_) => TacticKind::DoubleDeal,
            }),
            boxes_given: position.giveaway(line),
            reason: explanation.and_then(|explanation| explanation.reason),
            why: explanation.and_then(|explanation| explanation.why(player, voice)),
            rest_of_turn: explanation.map(|explanation| explanation.rest_of_turn.clone()).unwrap_or_default(),
            reply: explanation.map(|explanation| explanation.reply.clone()).unwrap_or_default(),
            punishment: explanation.and_then(|explanation| explanation.punishment(player, voice)),
        };
        report.why = report.why.take().or_else(|| sentences::bare_why(&report, doubt, voice));
        report
    }
}

/// The line that looks much better than the one drawn, with its chance. `after` is the chance that was left.
fn doubt(ranking: &Ranking, line: Line, after: Chance) -> Option<(Line, f64)> {
    let (other, chance) = ranking.lines().find(|entry| entry.0 != line)?;
    let (foreseen, found) = (chance - ranking.chance_of(line)?, chance - after.chance?);
    (foreseen.min(found) >= LIKELY_MISTAKE || found >= SUDDEN_FALL).then_some((other, chance))
}

fn turning_point(moves: &[MoveReport], winner: Option<Player>) -> Option<usize> {
    let by_loser = |entry: &MoveReport| Some(entry.player) != winner;
    let decisive = moves.iter().rposition(|entry| entry.changed_result);
    let likely =
        moves.iter().rposition(|entry| entry.judgement == Judgement::LikelyMistake && by_loser(entry));
    let mistakes = moves.iter().enumerate().rev().filter(|(_, entry)| entry.judgement == Judgement::Mistake);
    let costliest = mistakes.max_by_key(|(_, entry)| (by_loser(entry), entry.boxes_lost()));
    decisive.or(likely).or(costliest.map(|(index, _)| index))
}
