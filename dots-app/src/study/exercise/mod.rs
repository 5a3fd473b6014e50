//! A position to play against the solver, as puzzles, lessons and "try again" all need.

mod ruling;

use dots_engine::{Game, Line, LineSet, Player, Position};
use serde::{Deserialize, Serialize};

pub(crate) use self::ruling::{LineCheck, Ruling};
use super::job::{JobReply, JobRequest};
use super::{StudyJob, StudyResult, Voice};
use crate::text::counted;

/// What the person must achieve against best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// More boxes than the opponent.
    Win,
    /// At least as many.
    Draw,
    /// At least this many in all.
    Boxes(u8),
}

impl Goal {
    /// The least margin still to come with which the player to move meets the goal.
    pub fn margin(self, position: &Position) -> i32 {
        let mover = position.to_move();
        match self {
            Self::Win => 1 - position.lead(mover),
            Self::Draw => -position.lead(mover),
            Self::Boxes(count) => {
                2 * (i32::from(count) - i32::from(position.score()[mover]))
                    - position.open_boxes().len() as i32
            }
        }
    }

    /// The goal in words that follow "to".
    fn words(self) -> String {
        match self {
            Self::Win => "win".into(),
            Self::Draw => "hold the draw".into(),
            Self::Boxes(count) => format!("end with {}", counted(count.into(), "box", "boxes")),
        }
    }
}

/// How far an exercise is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// One line.
    Line,
    /// Until the turn passes.
    Turn,
    /// Until a player has more than half of the boxes, or the game ends. The computer resists as well as it can.
    Game,
}

/// Where an [`Exercise`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// The person may draw a line.
    YourTurn,
    /// The solver is at work: the host runs [`Exercise::job`].
    Checking,
    /// The computer has lines to draw: the host calls [`Exercise::advance`] for each, with a pause before it.
    Replying,
    /// The last line fails. [`Exercise::take_back`] goes on.
    Wrong,
    /// The goal is met.
    Solved,
}

#[derive(Clone, Debug)]
enum ExerciseState {
    YourTurn,
    Checking(LineCheck),
    /// The computer's lines, the next one last.
    Replying(Vec<Line>),
    Wrong {
        message: String,
        reply: LineSet,
    },
    Solved,
}

/// A position in which the player to move has a goal. Every line that still meets it is accepted.
#[derive(Clone, Debug)]
pub struct Exercise {
    game: Game,
    /// How many lines the game had when the exercise began.
    given_lines: usize,
    player: Player,
    goal: Goal,
    extent: Extent,
    state: ExerciseState,
    /// A right line, which the person asked to see.
    revealed: Option<Line>,
    needed_help: bool,
}

impl Exercise {
    /// An exercise in the game's present position, where the goal must be within the mover's reach.
    pub(crate) fn new(game: Game, goal: Goal, extent: Extent) -> Self {
        let (given_lines, player) = (game.history().len(), game.position().to_move());
        Self {
            game,
            given_lines,
            player,
            goal,
            extent,
            state: ExerciseState::YourTurn,
            revealed: None,
            needed_help: false,
        }
    }

    /// The game to show. It includes a line that is being checked, or that was wrong.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether no line has been added to the first position.
    pub fn is_at_start(&self) -> bool {
        self.game.history().len() == self.given_lines
    }

    /// The person's seat.
    pub fn player(&self) -> Player {
        self.player
    }

    /// What happens next.
    pub fn stage(&self) -> Stage {
        match self.state {
            ExerciseState::YourTurn => Stage::YourTurn,
            ExerciseState::Checking(_) => Stage::Checking,
            ExerciseState::Replying(_) => Stage::Replying,
            ExerciseState::Wrong { .. } => Stage::Wrong,
            ExerciseState::Solved => Stage::Solved,
        }
    }

    /// The right line that [`Self::reveal`] asked for, to be shown as a hint is.
    pub fn revealed(&self) -> Option<Line> {
        self.revealed
    }

    /// After a wrong line, the reply that punishes it.
    pub fn punishing_lines(&self) -> LineSet {
        if let ExerciseState::Wrong { reply, .. } = self.state { reply } else { LineSet::EMPTY }
    }

    /// Whether there has been a wrong line, or a look at the answer.
    pub fn needed_help(&self) -> bool {
        self.needed_help
    }

    /// What to say now. It never gives the answer away, unless that was asked for.
    pub fn message(&self) -> String {
        let goal = self.goal.words();
        match (&self.state, self.revealed) {
            (ExerciseState::YourTurn, Some(line)) => format!("Draw {line}."),
            (ExerciseState::YourTurn, None) if self.is_at_start() => format!("Find a way to {goal}."),
            (ExerciseState::YourTurn, None) => format!("Right so far. Go on to {goal}."),
            (ExerciseState::Checking(_), _) => "Checking…".into(),
            (ExerciseState::Replying(_), _) => "Right. Computer replies.".into(),
            (ExerciseState::Wrong { message, .. }, _) => message.clone(),
            (ExerciseState::Solved, _) if self.extent == Extent::Game => format!("Solved: you {goal}."),
            (ExerciseState::Solved, _) => format!("Right: with best play you now {goal}."),
        }
    }

    /// Draws the person's line, for the solver to check. Says whether it was their turn and the line was free.
    pub fn draw(&mut self, line: Line) -> bool {
        let question = self.question(Some(line));
        let is_drawn = self.stage() == Stage::YourTurn && self.game.play(line).is_ok();
        if is_drawn {
            (self.state, self.revealed) = (ExerciseState::Checking(question), None);
        }
        is_drawn
    }

    /// Takes back a wrong line, for another try.
    pub fn take_back(&mut self) {
        if self.stage() == Stage::Wrong {
            self.game.undo();
            self.state = ExerciseState::YourTurn;
        }
    }

    /// Asks for a right line, after taking back a wrong one.
    pub fn reveal(&mut self) {
        self.take_back();
        if self.stage() == Stage::YourTurn {
            (self.state, self.needed_help) = (ExerciseState::Checking(self.question(None)), true);
        }
    }

    /// Goes back to the first position.
    pub fn restart(&mut self) {
        while !self.is_at_start() {
            self.game.undo();
        }
        (self.state, self.revealed) = (ExerciseState::YourTurn, None);
    }

    fn question(&self, line: Option<Line>) -> LineCheck {
        let position = *self.game.position();
        LineCheck {
            position,
            line,
            margin: self.goal.margin(&position),
            wants_reply: self.extent == Extent::Game,
            tries: 0,
        }
    }

    /// The search that the exercise waits for.
    pub fn job(&self) -> Option<StudyJob> {
        if let ExerciseState::Checking(question) = self.state {
            Some(StudyJob(JobRequest::Exercise(question)))
        } else {
            None
        }
    }

    /// Takes a job's result, or drops it if that is no longer asked.
    pub fn submit(&mut self, result: StudyResult) {
        let (ExerciseState::Checking(asked), JobReply::Exercise(question, ruling)) = (&self.state, result.0)
        else {
            return;
        };
        if *asked != question {
            return;
        }
        self.state = match ruling {
            None => ExerciseState::Checking(LineCheck { tries: question.tries + 1, ..question }),
            Some(Ruling::Answer(line)) => {
                self.revealed = Some(line);
                ExerciseState::YourTurn
            }
            Some(Ruling::Right(_)) if self.is_finished() => ExerciseState::Solved,
            Some(Ruling::Right(reply)) if reply.is_empty() => ExerciseState::YourTurn,
            Some(Ruling::Right(reply)) => ExerciseState::Replying(reply.into_iter().rev().collect()),
            Some(Ruling::Wrong(explanation, final_score)) => {
                self.needed_help = true;
                let voice = Voice::against_computer(self.player);
                let sentences = [
                    explanation.why_without_answer(self.player, &voice),
                    explanation.punishment(self.player, &voice),
                    Some(format!("{} with best play.", voice.result(final_score))),
                ];
                let message = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
                ExerciseState::Wrong { message, reply: explanation.reply.into_iter().collect() }
            }
        };
    }

    /// Draws the computer's next line, if it has one.
    pub fn advance(&mut self) {
        let ExerciseState::Replying(lines) = &mut self.state else { return };
        lines.pop().map(|line| self.game.play(line));
        if lines.is_empty() {
            self.state = if self.is_finished() { ExerciseState::Solved } else { ExerciseState::YourTurn };
        }
    }

    fn is_finished(&self) -> bool {
        let position = self.game.position();
        position.is_over()
            || match self.extent {
                Extent::Line => true,
                Extent::Turn => position.to_move() != self.player,
                Extent::Game => self.goal == Goal::Win && position.decided().is_some(),
            }
    }
}
