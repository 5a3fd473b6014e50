//! How far a person has come in the course, as it is kept between visits.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{LESSONS, Lesson, Task};
use crate::stored::Stored;

/// One of the course's tasks. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaskId {
    lesson: usize,
    task: usize,
}

impl TaskId {
    /// The task with these indices from 0, if there is one.
    pub fn new(lesson: usize, task: usize) -> Option<Self> {
        (task < LESSONS.get(lesson)?.tasks.len()).then_some(Self { lesson, task })
    }

    /// Every task, in the order of the course.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LESSONS.len()).flat_map(|lesson| (0..).map_while(move |task| Self::new(lesson, task)))
    }

    pub(super) fn indices(self) -> (usize, usize) {
        (self.lesson, self.task)
    }

    /// Its lesson.
    pub fn lesson(self) -> &'static Lesson {
        &LESSONS[self.lesson]
    }

    /// The task itself.
    pub fn task(self) -> &'static Task {
        &self.lesson().tasks[self.task]
    }
}

/// The tasks that are solved. A host reads it afresh before it adds one, in case another window has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CourseProgress {
    version: u64,
    /// The indices of the tasks by the lesson's id, so that lessons can be added and reordered.
    solved: BTreeMap<String, BTreeSet<usize>>,
}

impl Stored for CourseProgress {
    const VERSION: u64 = 1;
}

impl Default for CourseProgress {
    fn default() -> Self {
        Self { version: Self::VERSION, solved: BTreeMap::new() }
    }
}

impl CourseProgress {
    /// Notes that a task is solved.
    pub fn add(&mut self, id: TaskId) {
        self.solved.entry(id.lesson().id.into()).or_default().insert(id.task);
    }

    /// Whether a task is solved.
    pub fn has(&self, id: TaskId) -> bool {
        self.solved.get(id.lesson().id).is_some_and(|tasks| tasks.contains(&id.task))
    }

    /// How many of a lesson's tasks are solved.
    pub fn solved(&self, lesson: &Lesson) -> usize {
        self.solved.get(lesson.id).map_or(0, |tasks| tasks.range(..lesson.tasks.len()).count())
    }

    /// How many lessons are finished, as a sentence.
    pub fn summary(&self) -> String {
        match LESSONS.iter().filter(|lesson| self.solved(lesson) == lesson.tasks.len()).count() {
            0 => "No lesson finished yet.".into(),
            count if count == LESSONS.len() => "Every lesson is finished.".into(),
            count => format!("Finished {count} of {} lessons.", LESSONS.len()),
        }
    }
}
