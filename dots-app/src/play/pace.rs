//! How long each step of the computer's waits, so that people can follow the game.

use std::time::Duration;

use super::{Controller, GameEvent};

/// Says when [`Controller::advance`] may next be called. Times count from any moment that the host chooses.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pause: Duration,
    due: Duration,
}

impl Pace {
    /// The usual pause before each of the computer's lines.
    pub const PAUSE: Duration = Duration::from_millis(400);

    /// A pace with this pause before each of the computer's lines.
    pub fn new(pause: Duration) -> Self {
        Self { pause, due: Duration::ZERO }
    }

    /// Takes note of an event that is shown at `now`. Dice take longer to read than a line, and a pass the longest.
    pub fn hear(&mut self, event: &GameEvent, controller: &Controller, now: Duration) {
        let pauses = match event {
            // What a person does next, such as asking for a hint, waits for nothing.
            _ if controller.is_person(controller.mover()) => 0,
            GameEvent::Threw { passed: true, .. } => 5,
            GameEvent::Threw { .. } => 3,
            _ => 1,
        };
        self.due = now.saturating_add(self.pause.saturating_mul(pauses));
    }

    /// How long the next step must still wait.
    pub fn wait(&self, now: Duration) -> Duration {
        self.due.saturating_sub(now)
    }
}
