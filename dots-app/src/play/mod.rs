//! The game for people: one [`Controller`] behind every front.
//!
//! A front passes on what people ask for, and draws what the controller's getters say. Its host does what this crate
//! cannot: it runs each [`Job`] on a thread or in a web worker, keeps the time, and stores things.
//!
//! ```
//! use dots_app::play::{Action, Controller, Settings, Worker};
//! use dots_solver::{Limits, Options};
//!
//! let (mut controller, mut worker) = (Controller::new(Settings::default(), [7; 32]), Worker::new(Options::default()));
//! controller.act(Action::Draw("f5".parse()?))?;
//! while controller.is_busy() {
//!     if let Some(job) = controller.job().cloned() {
//!         controller.submit(worker.run(job, &Limits::none()));
//!     }
//!     // A real host first waits until its `Pace` is due.
//!     controller.advance();
//! }
//! let told: Vec<_> = controller.take_events().iter().map(|event| controller.describe(event)).collect();
//! assert_eq!(told[1], "You draw f5.");
//! assert!(told[2].starts_with("Computer draws") && controller.take_snapshot().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod controller;
mod cursor;
mod job;
mod message;
pub mod names;
mod pace;
mod replay;
mod settings;
mod snapshot;
mod words;

pub use self::controller::Controller;
pub use self::cursor::Cursor;
pub use self::job::{Certainty, Job, JobResult, Suggestion, Worker};
pub use self::message::{Action, GameEvent, Refusal};
pub use self::pace::Pace;
pub use self::replay::Replay;
pub use self::settings::{Opponent, Setting, SettingError, Settings, Side, Starter, Variant};
pub use self::snapshot::Snapshot;
