//! The sentences of a review. Every score in them is from the voice's one point of view.

use dots_engine::{Line, Outcome, Position};
use dots_solver::Bounds;

use super::{EarlyEnd, GameInfo, Judgement, MoveReport, ReviewReport, TacticKind};
use crate::study::wording::percent;
use crate::study::{Chance, Voice};
use crate::text::{counted, printable};

impl GameInfo {
    /// How a game with this last position ended, or that it is unfinished.
    pub(crate) fn ending(&self, end: &Position) -> String {
        ending(self.early_end.as_ref(), end, &self.voice)
    }
}

fn ending(early_end: Option<&EarlyEnd>, end: &Position, voice: &Voice) -> String {
    match early_end {
        None if end.is_over() => format!("{}.", voice.result(end.score().into())),
        None => "The game is unfinished.".into(),
        Some(EarlyEnd::Resignation(player)) => format!("{} resigned.", voice.subject(*player)),
        Some(EarlyEnd::DoubleForfeit) => "Both players forfeited the game.".into(),
        Some(EarlyEnd::Forfeit(player, cause)) => {
            format!("{} forfeited the game ({}).", voice.subject(*player), printable(cause))
        }
    }
}

/// How the game ended, or how it stands. `bounds` and `chance` are those of its last position.
pub(super) fn result(report: &ReviewReport, bounds: Bounds, chance: Chance) -> String {
    let (voice, end) = (&report.voice, report.position.position());
    let state = ending(report.early_end.as_ref(), end, voice);
    let (viewpoint, winner) = (voice.viewpoint(), bounds.outcome(end).and_then(Outcome::winner));
    let estimate = chance.seen_by(end.to_move() == viewpoint).estimate();
    let outlook = match (bounds.exact(), winner, estimate, report.estimate) {
        _ if end.is_over() => return state,
        (Some(value), ..) => format!("{} with best play.", voice.result(end.final_score(value).into())),
        (_, Some(winner), ..) => {
            format!("{} {} with best play.", voice.subject(winner), voice.verb(winner, "win"))
        }
        (.., Some(chance), Some(line)) => format!(
            "Estimate, not proven: {} chance is {}, and {line} looks best.",
            voice.possessive(viewpoint),
            percent(chance)
        ),
        (.., Some(line)) => format!("Estimate, not proven: the expert level would draw {line}."),
        _ => "Its last position is not solved.".into(),
    };
    format!("{state} {outlook}")
}

/// Where the game was decided. `outcome` is that of its last position with best play.
pub(super) fn conclusion(report: &ReviewReport, outcome: Option<Outcome>) -> String {
    let voice = &report.voice;
    if report.moves.len() == report.given {
        return format!(
            "No line has been played{}.",
            if report.given > 0 { " after the given ones" } else { "" }
        );
    }
    let Some(outcome) = outcome.filter(|_| report.unsolved < report.moves.len() || report.decisive.is_some())
    else {
        return "No line was solved in time.".into();
    };
    let loser = outcome.winner().map(|winner| winner.opponent());
    if let Some(quitter) =
        report.early_end.as_ref().and_then(EarlyEnd::loser).filter(|&quitter| Some(quitter) != loser)
    {
        return format!("The position on the board was not lost for {}.", voice.name(quitter));
    }
    let named = |number: usize| {
        (&report.moves[number - 1], format!("line {number}, {}", report.moves[number - 1].line))
    };
    if let Some((entry, line)) = report.decisive.map(named) {
        let deed = if loser.is_some() { "lost the game" } else { "let the win go" };
        return format!("{} {deed} with {line}.", voice.subject(entry.player));
    }
    let when = match report.unsolved {
        0 => "from the start".into(),
        count if count == report.given => format!("once the given lines were drawn, after line {count}"),
        count => format!("by the end of the unsolved opening, after line {count}"),
    };
    let state = loser.map_or("a draw".into(), |loser| format!("lost for {}", voice.name(loser)));
    let likely =
        report.turning_point.map(named).filter(|(entry, _)| entry.judgement == Judgement::LikelyMistake);
    let guess = likely.map(|(_, line)| format!(" The likely cause is {line}, but that is an estimate."));
    format!("The game was {state} {when}.{}", guess.unwrap_or_default())
}

/// What is known about a mistake that has no reason. `doubt` is the line that looks better, with its chance.
pub(super) fn bare_why(entry: &MoveReport, doubt: Option<(Line, f64)>, voice: &Voice) -> Option<String> {
    match entry.judgement {
        Judgement::Mistake => Some(format!(
            "With best play, {} gets {} {} more than {}.",
            entry.better?,
            voice.name(entry.player),
            entry.cost(),
            entry.line
        )),
        Judgement::LikelyMistake => {
            let (line, chance) = doubt?;
            let [best, played] = [chance.min(0.99), entry.chance.chance?].map(percent);
            let whose = voice.possessive(entry.player);
            Some(format!(
                "Estimate, not proven: {whose} chance falls to {played}, where {line} keeps {best}."
            ))
        }
        _ => None,
    }
}

impl MoveReport {
    fn cost(&self) -> String {
        let at_least = if self.loss.is_some() { "" } else { "at least " };
        format!("{at_least}{}", counted(self.boxes_lost().into(), "box", "boxes"))
    }

    /// As in "sacrifice of 2".
    pub fn tactic_text(&self) -> Option<String> {
        self.tactic.map(|tactic| match tactic {
            TacticKind::Sacrifice => format!("sacrifice of {}", self.boxes_given),
            TacticKind::DoubleDeal => format!("double-deal of {}", self.boxes_given),
        })
    }

    /// One sentence that gives the judgement, and for a mistake its cost.
    pub fn verdict(&self, voice: &Voice) -> String {
        self.verdict_on(&self.line.to_string(), voice)
    }

    /// The verdict, with this text for the line.
    pub(super) fn verdict_on(&self, line: &str, voice: &Voice) -> String {
        let player = voice.name(self.player);
        match (self.judgement, self.better.zip(self.better_score).zip(self.final_score)) {
            (Judgement::Mistake, Some(((better, best), played))) => {
                let (cost, played) = (self.cost(), voice.score(played));
                let instead = match self.loss {
                    Some(_) => format!(", and after {better} it ends {}", voice.score(best)),
                    None => format!(", and {better} does better"),
                };
                format!("{line} cost {player} {cost}: best play now ends {played}{instead}.")
            }
            (Judgement::Given, _) => format!("{line} was given, and nobody's choice."),
            (Judgement::Best, _) => format!("No line was better than {line}."),
            (Judgement::LikelyMistake, _) => format!("{line} was likely a mistake by {player}."),
            _ => format!("{line} is too early to solve in the time."),
        }
    }

    /// How the game stands after the line, if anything is known.
    pub fn outlook(&self, voice: &Voice) -> Option<String> {
        let viewpoint = voice.viewpoint();
        let proven = self.final_score.map(|score| format!("{} with best play.", voice.result(score)));
        proven.or_else(|| {
            if self.chance.proven {
                let winner =
                    if self.chance.chance == Some(1.0) { self.player } else { self.player.opponent() };
                return Some(format!(
                    "{} {} with best play.",
                    voice.subject(winner),
                    voice.verb(winner, "win")
                ));
            }
            let chance = percent(self.chance.seen_by(self.player == viewpoint).estimate()?);
            Some(format!("Estimate, not proven: {} chance is {chance}.", voice.possessive(viewpoint)))
        })
    }

    /// All that the review says about the line, a sentence at a time: the verdict, the reason and the reply.
    pub fn remarks(&self, voice: &Voice) -> Vec<String> {
        let why = self.why.clone().filter(|_| self.reason.is_some() || self.judgement != Judgement::Mistake);
        [Some(self.verdict(voice)), why, self.punishment.clone()].into_iter().flatten().collect()
    }
}
