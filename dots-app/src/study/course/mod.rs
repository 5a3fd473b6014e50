//! A short course, from the rules to the long chain rule. Each lesson is a few sentences and positions to play.

mod lessons;
mod progress;

use dots_engine::Game;

pub use self::lessons::LESSONS;
pub use self::progress::{CourseProgress, TaskId};
use super::{Exercise, Extent, Goal, Stage, StudyJob, StudyResult};

/// One idea of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// Its name in links and in stored progress, which never changes.
    pub id: &'static str,
    /// The heading.
    pub title: &'static str,
    /// The idea, a paragraph at a time.
    pub text: &'static [&'static str],
    /// Whether its boards mark the chains and loops.
    pub shows_chains: bool,
    /// The positions to play, the simplest first.
    pub tasks: &'static [Task],
}

/// A position to play. The person is the player to move, and every score has their boxes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// The position, as text.
    pub position: &'static str,
    /// What the person must achieve.
    pub goal: Goal,
    /// How far it is played.
    pub extent: Extent,
    /// What to say before the first line.
    pub prompt: &'static str,
    /// What to say once it is solved.
    pub moral: &'static str,
}

impl Task {
    /// The game that the task begins with.
    pub fn game(&self) -> Game {
        self.position.parse().expect("the course's positions are legal")
    }

    /// The task, ready to be played.
    pub fn exercise(&self) -> Exercise {
        Exercise::new(self.game(), self.goal, self.extent)
    }
}

/// The controller of the course. After every change a host runs [`Self::job`] and stores [`Self::take_solved`].
#[derive(Clone, Debug)]
pub struct Course {
    place: TaskId,
    exercise: Exercise,
    is_counted: bool,
}

impl Course {
    /// Opens the first task that is not solved yet, or else the first of all.
    pub fn new(progress: &CourseProgress) -> Self {
        Self::at(TaskId::all().find(|&id| !progress.has(id)).unwrap_or_default())
    }

    fn at(place: TaskId) -> Self {
        Self { place, exercise: place.task().exercise(), is_counted: false }
    }

    /// Goes to a task by its indices from 0, and says whether there is one.
    pub fn open(&mut self, lesson: usize, task: usize) -> bool {
        TaskId::new(lesson, task).map(|place| *self = Self::at(place)).is_some()
    }

    /// Goes on to the next task, which may begin the next lesson. Says whether there was one.
    pub fn next_task(&mut self) -> bool {
        let (lesson, task) = self.place();
        self.open(lesson, task + 1) || self.open(lesson + 1, 0)
    }

    /// Whether any task follows this one.
    pub fn has_next_task(&self) -> bool {
        TaskId::all().last() != Some(self.place)
    }

    /// The indices of the lesson and of the task within it.
    pub fn place(&self) -> (usize, usize) {
        self.place.indices()
    }

    /// The lesson that is open.
    pub fn lesson(&self) -> &'static Lesson {
        self.place.lesson()
    }

    /// Whether to mark the chains and loops on the board.
    pub fn shows_chains(&self) -> bool {
        self.lesson().shows_chains
    }

    /// The play in the task.
    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The play in the task, to draw a line in it.
    pub fn exercise_mut(&mut self) -> &mut Exercise {
        &mut self.exercise
    }

    /// What to say now: the task's prompt, then how the play goes, and at last its moral.
    pub fn message(&self) -> String {
        match self.exercise.stage() {
            Stage::YourTurn if self.exercise.is_at_start() && self.exercise.revealed().is_none() => {
                self.place.task().prompt.into()
            }
            Stage::Solved => format!("Right. {}", self.place.task().moral),
            _ => self.exercise.message(),
        }
    }

    /// The search to run next.
    pub fn job(&self) -> Option<StudyJob> {
        self.exercise.job()
    }

    /// Takes a job's result, or drops it if that is no longer asked.
    pub fn submit(&mut self, result: StudyResult) {
        self.exercise.submit(result);
    }

    /// The task, once and as soon as it is solved. Wrong tries are part of learning, and do not count against it.
    pub fn take_solved(&mut self) -> Option<TaskId> {
        let is_new = !self.is_counted && self.exercise.stage() == Stage::Solved;
        self.is_counted |= is_new;
        is_new.then_some(self.place)
    }
}
