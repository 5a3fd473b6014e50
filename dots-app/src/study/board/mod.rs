//! The analysis board: a game with variations, and a search that deepens on whichever position is shown.

mod analyst;
mod editor;
mod overlay;
mod tree;
mod view;

use dots_engine::notation::{self, Hints, ReadError, Warning};
use dots_engine::{Game, Line, Position};

pub(crate) use self::analyst::Analyst;
pub use self::editor::Editor;
pub use self::overlay::{Overlay, OverlayChain};
pub use self::tree::{MoveToken, NodeId};
use self::tree::{ROOT, VariationTree};
pub use self::view::{LineMark, MarkKind};
use super::job::{JobReply, JobRequest};
use super::{GameInfo, ReviewSession, StudyJob, StudyResult};

/// How many positions keep their analysis, so that stepping back shows it at once.
const KEPT_ANALYSES: usize = 256;

/// What a person can do on the analysis board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardAction {
    /// Draws a free line. If the game went on with another, this begins a variation.
    Draw(Line),
    /// Draws the best line, or the one that looks best.
    DrawBest,
    /// Adds best play to the end as a variation, and draws its first line.
    FollowBestPlay,
    /// Goes to the position before the first line.
    Start,
    /// Goes one line back.
    Back,
    /// Goes one line on.
    Forward,
    /// Goes to the end of this variation.
    End,
    /// Goes to a line of the list of moves.
    Go(NodeId),
    /// Goes to the next of the lines that were tried in place of the last one.
    NextVariation,
    /// Goes to the one before.
    PreviousVariation,
    /// Goes back to where this variation left the game.
    BackToGame,
    /// Makes this variation the game, which becomes a variation.
    Promote,
    /// Removes this variation. The game itself is never removed.
    RemoveVariation,
}

/// Why a game cannot be put on the analysis board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    /// The text is no game, or could be several.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The game has dice.
    #[error("a dice game has no exact values")]
    Dice,
}

/// The controller of the analysis board. A host runs [`Self::job`] until there is none, and redraws after each result.
#[derive(Clone, Debug)]
pub struct AnalysisBoard {
    tree: VariationTree,
    node: NodeId,
    /// What is known about the game that was opened, and where that game ends.
    opened: (GameInfo, NodeId),
    /// The latest last.
    analyses: Vec<Analyst>,
}

impl AnalysisBoard {
    /// A board that shows the end of a game.
    ///
    /// # Errors
    /// If the game has dice.
    pub fn new(game: &Game, info: GameInfo) -> Result<Self, OpenError> {
        if game.dice().is_some() {
            return Err(OpenError::Dice);
        }
        let mut tree = VariationTree::new(*game.start());
        let node = game.lines().fold(ROOT, |node, line| tree.after(node, line));
        Ok(Self { tree, node, opened: (info, node), analyses: Vec::new() })
    }

    /// Opens pasted text, a link's text or a file, in any format. The warnings are for the person.
    ///
    /// # Errors
    /// If the text is not one legal game without dice. [`Hints`] can supply a size, or pick one of several games.
    pub fn open(text: &str, hints: Hints) -> Result<(Self, Vec<Warning>), OpenError> {
        let reading = notation::read(text, hints)?;
        Ok((Self::new(&reading.game, GameInfo::from(&reading))?, reading.warnings))
    }

    /// The position that is shown.
    pub fn position(&self) -> &Position {
        self.tree.position(self.node)
    }

    /// The game that leads to the position that is shown. Its text is what a link holds.
    pub fn game(&self) -> Game {
        self.tree.game(self.node)
    }

    /// The place in [`Self::moves`] that is shown.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The game and all its variations, in the order to list them.
    pub fn moves(&self) -> Vec<MoveToken> {
        self.tree.tokens()
    }

    /// Goes to the position after so many of the game's own lines.
    pub fn show_line(&mut self, number: usize) {
        let main_line = std::iter::successors(Some(ROOT), |&node| self.tree.children(node).first().copied());
        self.node = main_line.take(number.saturating_add(1)).last().unwrap_or(ROOT);
    }

    /// A review of this variation, to its end. Only the game that was opened keeps its resignation or forfeit.
    pub fn review(&self) -> ReviewSession {
        let ((info, opened_end), end) = (&self.opened, self.tree.end(self.node));
        let (game, opened) = (self.tree.game(end), self.tree.game(*opened_end));
        let shared_lines = game.lines().zip(opened.lines()).take_while(|(one, other)| one == other).count();
        let info = GameInfo {
            voice: info.voice.clone(),
            given_lines: info.given_lines.min(shared_lines),
            early_end: info.early_end.clone().filter(|_| end == *opened_end),
        };
        ReviewSession::new(game, info).expect("the board holds no dice game")
    }

    /// Whether an action would do anything, which is when its button is enabled.
    pub fn can(&self, action: BoardAction) -> bool {
        match action {
            BoardAction::Draw(line) => self.position().free_lines().contains(line),
            BoardAction::DrawBest => self.best_line().is_some(),
            BoardAction::FollowBestPlay => self.best_play().is_some_and(|lines| !lines.is_empty()),
            BoardAction::Promote | BoardAction::RemoveVariation => self.tree.last_branch(self.node).is_some(),
            step => self.target(step).is_some_and(|target| target != self.node),
        }
    }

    /// Does an action if it [can](Self::can) be done, and says whether it was.
    pub fn act(&mut self, action: BoardAction) -> bool {
        if !self.can(action) {
            return false;
        }
        let lines = match action {
            BoardAction::Draw(line) => vec![line],
            BoardAction::DrawBest => Vec::from_iter(self.best_line()),
            BoardAction::FollowBestPlay => self.best_play().unwrap_or_default().to_vec(),
            _ => Vec::new(),
        };
        lines.iter().fold(self.node, |node, &line| self.tree.after(node, line));
        match (action, lines.first(), self.tree.last_branch(self.node)) {
            (_, Some(&line), _) => self.node = self.tree.after(self.node, line),
            (BoardAction::Promote, ..) => self.tree.promote(self.node),
            (BoardAction::RemoveVariation, _, Some((parent, child))) => {
                self.tree.remove(parent, child);
                self.node = parent;
            }
            (step, ..) => self.node = self.target(step).unwrap_or(self.node),
        }
        true
    }

    /// Where an action that only moves about leads.
    fn target(&self, step: BoardAction) -> Option<NodeId> {
        let (tree, node) = (&self.tree, self.node);
        let sibling = |backwards: bool| {
            let siblings = tree.children(tree.parent(node)?);
            let offset = if backwards { siblings.len() - 1 } else { 1 };
            Some(siblings[(siblings.iter().position(|&other| other == node)? + offset) % siblings.len()])
        };
        match step {
            BoardAction::Start => Some(ROOT),
            BoardAction::Back => tree.parent(node),
            BoardAction::Forward => tree.children(node).first().copied(),
            BoardAction::End => Some(tree.end(node)),
            BoardAction::Go(target) => tree.contains(target).then_some(target),
            BoardAction::NextVariation => sibling(false),
            BoardAction::PreviousVariation => sibling(true),
            BoardAction::BackToGame => tree.first_branch(node),
            _ => None,
        }
    }

    fn analyst(&self) -> Option<&Analyst> {
        self.analyses.iter().rfind(|analyst| analyst.position == *self.position())
    }

    /// Whether the analysis of the position that is shown is still deepening.
    pub fn is_deepening(&self) -> bool {
        !self.analyst().is_some_and(Analyst::is_finished)
    }

    /// The search to run next.
    pub fn job(&self) -> Option<StudyJob> {
        let analyst = || self.analyst().cloned().unwrap_or_else(|| Analyst::new(*self.position()));
        self.is_deepening().then(|| StudyJob(JobRequest::Analysis(Box::new(analyst()))))
    }

    /// Takes a job's result. One about a position that is no longer shown is kept for when it is.
    pub fn submit(&mut self, result: StudyResult) {
        let JobReply::Analysis(new) = result.0 else { return };
        if self.analyses.iter().all(|old| old.position != new.position || old.rounds < new.rounds) {
            self.analyses.retain(|old| old.position != new.position);
            self.analyses.drain(..self.analyses.len().saturating_sub(KEPT_ANALYSES - 1));
            self.analyses.push(*new);
        }
    }
}
