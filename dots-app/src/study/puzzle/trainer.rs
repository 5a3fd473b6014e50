//! The controller of the puzzles: one after another, each played out against the computer.

use dots_engine::Size;

use super::{Attempt, Difficulty, Puzzle, PuzzleRequest, Theme};
use crate::study::job::{JobReply, JobRequest};
use crate::study::{Exercise, Stage, StudyJob, StudyResult};

#[derive(Clone, Debug)]
enum TrainerState {
    Searching,
    NotFound,
    Playing { puzzle: Box<Puzzle>, exercise: Box<Exercise>, is_counted: bool },
}

/// Hands out puzzles. After every change a host runs [`Self::job`] and stores [`Self::take_attempt`].
#[derive(Clone, Debug)]
pub struct Trainer {
    request: PuzzleRequest,
    state: TrainerState,
}

impl Trainer {
    /// Starts with the puzzle of this request.
    pub fn new(request: PuzzleRequest) -> Self {
        Self { request, state: TrainerState::Searching }
    }

    /// The request of the present puzzle, which brings it back.
    pub fn request(&self) -> PuzzleRequest {
        self.request
    }

    /// Goes on to another puzzle. One that was left without a wrong line or a look at the answer is not counted.
    pub fn next_puzzle(&mut self) {
        *self = Self::new(self.request.next());
    }

    /// Goes on to a puzzle of this kind.
    pub fn choose(&mut self, size: Size, theme: Option<Theme>, difficulty: Option<Difficulty>) {
        *self = Self::new(PuzzleRequest { size, theme, difficulty, ..self.request.next() });
    }

    /// The puzzle, once it is found. Its theme is a hint, and its solutions are the answer.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        if let TrainerState::Playing { puzzle, .. } = &self.state { Some(puzzle) } else { None }
    }

    /// The play in the puzzle, once it is found.
    pub fn exercise(&self) -> Option<&Exercise> {
        if let TrainerState::Playing { exercise, .. } = &self.state { Some(exercise) } else { None }
    }

    /// The play in the puzzle, to draw a line in it.
    pub fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        if let TrainerState::Playing { exercise, .. } = &mut self.state { Some(exercise) } else { None }
    }

    /// What to say now.
    pub fn message(&self) -> String {
        match &self.state {
            TrainerState::Searching => "Finding a puzzle…".into(),
            TrainerState::NotFound => format!("Sorry: {}.", self.request.refusal()),
            TrainerState::Playing { exercise, .. } => exercise.message(),
        }
    }

    /// The search to run next.
    pub fn job(&self) -> Option<StudyJob> {
        match &self.state {
            TrainerState::Searching => Some(StudyJob(JobRequest::Puzzle(self.request))),
            TrainerState::NotFound => None,
            TrainerState::Playing { exercise, .. } => exercise.job(),
        }
    }

    /// Takes a job's result, or drops it if that is no longer asked.
    pub fn submit(&mut self, result: StudyResult) {
        match (&mut self.state, result.0) {
            (TrainerState::Searching, JobReply::Puzzle(request, found)) if request == self.request => {
                self.state = found.map_or(TrainerState::NotFound, |puzzle| TrainerState::Playing {
                    exercise: Box::new(puzzle.exercise()),
                    puzzle,
                    is_counted: false,
                });
            }
            (TrainerState::Playing { exercise, .. }, answer) => exercise.submit(StudyResult(answer)),
            _ => {}
        }
    }

    /// How the puzzle went, once for each puzzle and as soon as that is settled.
    pub fn take_attempt(&mut self) -> Option<Attempt> {
        let TrainerState::Playing { puzzle, exercise, is_counted: is_counted @ false } = &mut self.state
        else {
            return None;
        };
        *is_counted = exercise.needed_help() || exercise.stage() == Stage::Solved;
        is_counted.then_some(Attempt {
            theme: puzzle.theme,
            difficulty: puzzle.difficulty,
            solved: !exercise.needed_help(),
        })
    }
}
