//! The ways in which a player's turn can fail.

use dots_engine::notation::saved::FaultKind;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The player is at fault. The text says what it did.
    #[error("{1}")]
    Fault(FaultKind, String),
    /// The match is ending, so the game is nobody's loss.
    #[error("interrupted")]
    BrokenOff,
    /// The runner could not do its own part, as when it may start no more processes.
    #[error("cannot run a player: {0}")]
    Runner(std::io::Error),
}

impl Failure {
    /// Rewords a fault, and leaves any other failure as it is.
    pub fn map_fault(self, change: impl FnOnce(FaultKind, String) -> (FaultKind, String)) -> Self {
        let Self::Fault(kind, detail) = self else { return self };
        let (kind, detail) = change(kind, detail);
        Self::Fault(kind, detail)
    }
}
