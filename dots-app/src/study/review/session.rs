//! A review on a board: it deepens while a person steps through the game and tries their mistakes again.

use std::time::Duration;

use dots_engine::{Game, Player};
use dots_solver::{Limits, Options, Solver};

use super::{GameInfo, MoveReport, ReviewReport, Reviewer};
use crate::study::job::{JobReply, JobRequest, LONGEST_JOB, at_most};
use crate::study::{Exercise, Extent, Goal, StudyJob, StudyResult};

/// How many jobs a review gets, and how many more each time that it is asked to go deeper.
const ROUNDS: u32 = 30;

impl Reviewer {
    /// One job's work. The first is brief, so that the end of the game and a rough graph show at once.
    pub(crate) fn deepen(&mut self, round: u32, solver: &mut Solver, limits: &Limits, options: Options) {
        match round {
            0 => {
                self.prove(solver, &at_most(limits, Duration::from_millis(250)));
                self.estimate(&at_most(limits, Duration::from_millis(100)), options);
            }
            2 => self.estimate(&at_most(limits, LONGEST_JOB), options),
            _ => self.prove(solver, &at_most(limits, LONGEST_JOB)),
        }
    }
}

/// Where a person can go in a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewStep {
    /// To the position before the first line.
    Start,
    /// One line back.
    Back,
    /// One line on.
    Forward,
    /// To the last line.
    End,
    /// To the mistake before this line, proven or likely. Before the first comes the last.
    PreviousMistake,
    /// To the next mistake, proven or likely. After the last comes the first.
    NextMistake,
    /// To the turning point.
    TurningPoint,
    /// To the line with this number, from 1.
    Line(usize),
}

/// The controller of a review. A host runs [`Self::job`] until there is none, and redraws after each result.
#[derive(Clone, Debug)]
pub struct ReviewSession {
    reviewer: Reviewer,
    report: ReviewReport,
    rounds: u32,
    last_round: u32,
    /// How many lines are shown. Until the person moves, the board follows the turning point as it is found.
    chosen: Option<usize>,
    /// A second try at the line that is shown.
    retry: Option<Exercise>,
}

impl ReviewSession {
    /// A review that knows nothing yet. `None` for a dice game, which has no exact values.
    pub fn new(game: Game, info: GameInfo) -> Option<Self> {
        let reviewer = Reviewer::new(game, info)?;
        Some(Self {
            report: reviewer.report(),
            reviewer,
            rounds: 0,
            last_round: ROUNDS,
            chosen: None,
            retry: None,
        })
    }

    /// What is known so far.
    pub fn report(&self) -> &ReviewReport {
        &self.report
    }

    /// Whether the first result is in.
    pub fn has_result(&self) -> bool {
        self.rounds > 0
    }

    /// Whether the review is still working its way back.
    pub fn is_deepening(&self) -> bool {
        self.rounds < self.last_round && !self.reviewer.is_complete()
    }

    /// Whether the review has stopped with lines left unsolved, so that [`Self::go_deeper`] has work.
    pub fn can_go_deeper(&self) -> bool {
        !self.is_deepening() && !self.reviewer.is_complete()
    }

    /// Lets the review go on for another half a minute.
    pub fn go_deeper(&mut self) {
        self.last_round = self.rounds + ROUNDS;
    }

    /// A sentence on how far the proofs have got.
    pub fn progress(&self) -> String {
        let (judged, count) = (self.reviewer.lines_judged(), self.report.moves.len());
        match (self.reviewer.is_complete(), self.is_deepening()) {
            (true, _) => "Every line is solved.".into(),
            (_, true) => format!("Solved the last {judged} of {count} lines, and going on…"),
            (_, false) => format!("Solved the last {judged} of {count} lines."),
        }
    }

    /// The search to run next. During a second try, only that is searched.
    pub fn job(&self) -> Option<StudyJob> {
        let deepen = || StudyJob(JobRequest::Review(Box::new(self.reviewer.clone()), self.rounds));
        self.retry.as_ref().map_or_else(|| self.is_deepening().then(deepen), Exercise::job)
    }

    /// Takes a job's result, or drops it if that is no longer asked.
    pub fn submit(&mut self, result: StudyResult) {
        match result.0 {
            JobReply::Review(reviewer, round) => {
                if round == self.rounds
                    && reviewer.game == self.reviewer.game
                    && reviewer.info == self.reviewer.info
                {
                    (self.report, self.reviewer, self.rounds) = (reviewer.report(), *reviewer, round + 1);
                }
            }
            other => self.retry.iter_mut().for_each(|exercise| exercise.submit(StudyResult(other.clone()))),
        }
    }

    /// How many of the game's lines are shown.
    pub fn shown(&self) -> usize {
        self.chosen.or(self.report.turning_point).unwrap_or(self.report.moves.len())
    }

    /// The game as far as it is shown.
    pub fn game(&self) -> Game {
        self.report.game_after(self.shown())
    }

    /// What the review says about the last line that is shown.
    pub fn entry(&self) -> Option<&MoveReport> {
        self.report.moves.get(self.shown().checked_sub(1)?)
    }

    /// How many lines a step would show, or `None` if it leads nowhere.
    pub fn target(&self, step: ReviewStep) -> Option<usize> {
        let (shown, count) = (self.shown(), self.report.moves.len());
        let mut others =
            (shown + 1..=count).chain(1..shown).filter(|number| self.report.moves[number - 1].is_marked());
        let target = match step {
            ReviewStep::Start => Some(0),
            ReviewStep::Back => shown.checked_sub(1),
            ReviewStep::Forward => Some(shown + 1),
            ReviewStep::End => Some(count),
            ReviewStep::PreviousMistake => others.next_back(),
            ReviewStep::NextMistake => others.next(),
            ReviewStep::TurningPoint => self.report.turning_point,
            ReviewStep::Line(number) => Some(number),
        };
        target.filter(|&target| target <= count && target != shown)
    }

    /// Takes a step if it leads anywhere, and ends any second try.
    pub fn step(&mut self, step: ReviewStep) {
        (self.chosen, self.retry) = (self.target(step).or(Some(self.shown())), None);
    }

    /// The numbers of the lines that can be tried again: your proven mistakes, or with no "you", both players'.
    pub fn retries(&self) -> Vec<usize> {
        let is_own = |player: Player| self.report.voice.you().is_none_or(|you| you == player);
        let mistakes =
            (1..).zip(&self.report.moves).filter(|(_, entry)| entry.loss.is_some_and(|loss| loss > 0));
        mistakes.filter(|(_, entry)| is_own(entry.player)).map(|(number, _)| number).collect()
    }

    /// Starts a second try at the mistake that is shown or else the next, or during one goes on to the next.
    /// Says whether there was one. While it lasts, a front shows [`Self::retry`] and nothing of the report's.
    pub fn try_again(&mut self) -> bool {
        let retries = self.retries();
        let number = match self.retry.take() {
            Some(_) => retries.iter().find(|&&number| number > self.shown()),
            None => retries.iter().find(|&&number| number >= self.shown()).or(retries.first()),
        };
        number.is_some_and(|&number| self.try_line_again(number))
    }

    /// Starts a second try at one of [`Self::retries`], and says whether it is one.
    pub fn try_line_again(&mut self, number: usize) -> bool {
        let entry = self.retries().contains(&number).then(|| &self.report.moves[number - 1]);
        let Some((entry, score)) = entry.and_then(|entry| Some((entry, entry.better_score?))) else {
            return false;
        };
        let [own, other] = [entry.player, entry.player.opponent()].map(|player| score[player as usize]);
        // Where the line threw away the result, any line that keeps it will do.
        let goal = match entry.changed_result {
            true if own > other => Goal::Win,
            true => Goal::Draw,
            false => Goal::Boxes(own),
        };
        (self.chosen, self.retry) =
            (Some(number), Some(Exercise::new(self.report.game_after(number - 1), goal, Extent::Turn)));
        true
    }

    /// The second try, while there is one.
    pub fn retry(&self) -> Option<&Exercise> {
        self.retry.as_ref()
    }

    /// The second try, to draw a line in it.
    pub fn retry_mut(&mut self) -> Option<&mut Exercise> {
        self.retry.as_mut()
    }

    /// Ends the second try, and shows the line that was really drawn.
    pub fn end_retry(&mut self) {
        self.retry = None;
    }
}
