//! Studying positions and games: analyses, reviews that say why, puzzles and a course.
//!
//! Reports are plain data that serde can store, and each carries its own sentences. Whatever is proven is kept
//! apart from what is estimated.
//!
//! ```
//! use dots_app::study::{GameInfo, Reviewer};
//! use dots_solver::{Limits, Solver};
//!
//! let game = "3x2 drawn=b5,d5,f5,b3,d3,f3,b1,d1,f1 a4 c4 e4 g4 a2 c2 e2 g2".parse()?;
//! let mut reviewer = Reviewer::new(game, GameInfo::default()).expect("the game has no dice");
//! reviewer.prove(&mut Solver::new(), &Limits::none());
//! let report = reviewer.report();
//! assert!(report.moves[2].why.as_ref().unwrap().contains("took everything and lost control"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`AnalysisBoard`], [`ReviewSession`], [`Trainer`], [`Course`] and [`Exercise`] are controllers, which never search.
//! Each hands out a [`StudyJob`] for a [`StudyWorker`] on a thread or in a web worker, and takes its result.
//!
//! ```
//! use dots_app::study::{AnalysisBoard, StudyWorker};
//! use dots_solver::{Limits, Options};
//!
//! let (mut board, _warnings) = AnalysisBoard::open("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4", Default::default())?;
//! let mut worker = StudyWorker::new(Options::default());
//! while let Some(job) = board.job() {
//!     board.submit(worker.run(job, &Limits::none()));
//! }
//! assert_eq!(board.marks()[0].description, "g4 wins 4–2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod board;
mod chance;
mod course;
mod exercise;
mod job;
mod prover;
mod puzzle;
mod ranking;
mod reason;
mod review;
mod solution;
mod voice;
pub mod wording;

pub use self::analysis::{AnalysisReport, ChainReport, LineReport, NimRegion, NimReport, Nimber};
pub use self::board::{
    AnalysisBoard, BoardAction, Editor, LineMark, MarkKind, MoveToken, NodeId, OpenError, Overlay,
    OverlayChain,
};
pub use self::chance::Chance;
pub use self::course::{Course, CourseProgress, LESSONS, Lesson, Task, TaskId};
pub use self::exercise::{Exercise, Extent, Goal, Stage};
pub use self::job::{StudyJob, StudyResult, StudyWorker};
pub use self::puzzle::{
    Attempt, Difficulty, Puzzle, PuzzleProgress, PuzzleRequest, PuzzleTally, Theme, Trainer, puzzle_sheet,
};
pub use self::ranking::Ranking;
pub use self::reason::{Explanation, Gift, Reason, explain};
pub use self::review::{
    Bar, Blunder, ChartRow, EarlyEnd, GameInfo, GraphPoint, Judgement, KindLosses, Losses, MoveReport,
    PageRow, PhaseLosses, PlayerSummary, ReviewReport, ReviewSession, ReviewStep, ReviewedGame, Reviewer,
    Summary, TacticKind,
};
pub use self::solution::{SolutionReport, Value, Winner};
pub use self::voice::Voice;
