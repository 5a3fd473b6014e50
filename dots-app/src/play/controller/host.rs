//! What the controller needs of its host: to run jobs, and to store things.

use super::{Controller, Thought};
use crate::play::{GameEvent, Job, JobResult, Opponent, Side, Snapshot};
use crate::record::{KeptGame, Tally};
use crate::stored::Stored;

impl Controller {
    /// The job whose result the game waits for. When this changes, the host may stop the job that it is running.
    pub fn job(&self) -> Option<&Job> {
        match &self.thought {
            Some(Thought::Asked(job)) => Some(job),
            _ => None,
        }
    }

    /// Takes a result for the next [`Self::advance`]. It is dropped unless it answers the present [`Self::job`].
    pub fn submit(&mut self, result: JobResult) {
        let legal = result.suggestion.filter(|found| self.game().legal_lines().contains(found.line));
        if let Some(suggestion) = legal.filter(|_| self.job() == Some(&result.job)) {
            self.thought = Some(Thought::Answered(suggestion));
        }
    }

    /// Whether something is still to happen by itself.
    pub fn is_busy(&self) -> bool {
        self.thought.is_some()
            || (self.is_started() && self.game().needs_throw() && !self.is_person(self.mover()))
    }

    /// Whether [`Self::advance`] has a step to take.
    pub fn is_ready(&self) -> bool {
        self.is_busy() && self.job().is_none()
    }

    /// The running game, and the one that can be brought back.
    pub fn snapshot(&self) -> Snapshot {
        let (round, cleared) = (self.round.clone(), self.cleared.clone());
        Snapshot { version: Snapshot::VERSION, marks: self.marks, round, cleared }
    }

    /// The [`Self::snapshot`], if it has changed since the last one that was taken or restored.
    pub fn take_snapshot(&mut self) -> Option<Snapshot> {
        let now = Some(self.snapshot());
        if now == self.stored {
            return None;
        }
        self.stored.clone_from(&now);
        now
    }

    /// Goes on from a snapshot. The names stay as they are, and a game that had ended is not recorded again.
    pub fn restore(&mut self, snapshot: Snapshot) {
        self.stored = Some(snapshot.clone());
        Snapshot { marks: self.marks, round: self.round, cleared: self.cleared, .. } = snapshot;
        self.events = vec![if self.is_started() { GameEvent::Resumed } else { GameEvent::Cleared }];
        self.settle();
    }

    /// A game against the computer that has ended. The host adds it to the [`Record`](crate::record::Record), stores
    /// that, and tells [`Self::recorded`] what came of it.
    pub fn take_finished(&mut self) -> Option<KeptGame> {
        (!self.finished.is_empty()).then(|| self.finished.remove(0))
    }

    /// Leaves the event for what [`Record::add`](crate::record::Record::add) gave, or for why it was not stored.
    pub fn recorded(&mut self, outcome: Result<Option<Tally>, String>) {
        let event = outcome
            .map_or_else(|cause| Some(GameEvent::NotRecorded(cause)), |tally| tally.map(GameEvent::Recorded));
        self.events.extend(event);
    }

    /// Games of two people are never kept.
    pub(super) fn to_keep(&self) -> Option<KeptGame> {
        let Opponent::Computer(level) = self.settings().opponent else { return None };
        let given = self.is_given().then(|| self.given_lines());
        Some(KeptGame { level, you: self.player_of(Side::Blue), given, game: self.game().clone() })
    }
}
