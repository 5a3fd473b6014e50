//! What a front may ask the controller about the game.

use std::sync::atomic::Ordering;

use dots_engine::{Game, Line, LineSet, Move, Player, Position, Throw};
use dots_solver::Review;

use super::Controller;
use crate::play::{Opponent, Settings, Side, names};
use crate::record::Store;

impl Controller {
    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Whether the game goes on from a position that was brought along.
    pub fn is_given(&self) -> bool {
        self.given.is_some()
    }

    pub fn is_started(&self) -> bool {
        self.started
    }

    pub fn is_over(&self) -> bool {
        self.position().is_over()
    }

    /// Whether the game waits for Start. Otherwise a person's first line begins it.
    pub fn needs_start(&self) -> bool {
        !self.started && !self.is_over() && (self.settings.dice.is_some() || !self.is_person(self.starter()))
    }

    /// Whether a person may draw a line now.
    pub fn awaits_line(&self) -> bool {
        !self.needs_start() && self.is_person(self.mover()) && !self.game.legal_lines().is_empty()
    }

    pub fn is_person(&self, side: Side) -> bool {
        side == Side::Blue || self.settings.opponent == Opponent::Person
    }

    pub fn side_of(&self, player: Player) -> Side {
        // Against the computer the starter takes the side to move. Two people keep the seats that they had.
        let given = self.given.as_ref().filter(|_| !self.is_person(Side::Orange));
        let opener = given.map_or(Player::First, |game| game.position().to_move());
        if player == opener { self.starter() } else { self.starter().other() }
    }

    pub fn player_of(&self, side: Side) -> Player {
        if self.side_of(Player::First) == side { Player::First } else { Player::Second }
    }

    pub fn mover(&self) -> Side {
        self.side_of(self.position().to_move())
    }

    pub fn score(&self, side: Side) -> u8 {
        self.position().score()[self.player_of(side)]
    }

    /// The side that has won, or can no longer be caught.
    pub fn decided(&self) -> Option<Side> {
        self.position().decided().map(|player| self.side_of(player))
    }

    /// A name as far as it has been typed.
    pub fn typed_name(&self, side: Side) -> &str {
        &self.typed_names[side.index()]
    }

    pub fn name(&self, side: Side) -> &str {
        match (self.settings.opponent, self.typed_name(side).trim_end()) {
            (Opponent::Computer(_), _) => ["You", "Computer"][side.index()],
            (Opponent::Person, "") => ["Player 1", "Player 2"][side.index()],
            (Opponent::Person, name) => name,
        }
    }

    /// What each side's boxes show, within so many columns.
    pub fn initials(&self, columns: usize) -> [String; 2] {
        names::initials(Side::BOTH.map(|side| self.name(side)), columns)
    }

    pub fn hint(&self) -> Option<Line> {
        self.hint.map(|choice| choice.line)
    }

    /// The lines to mark because they would hand over a box.
    pub fn marked_lines(&self) -> LineSet {
        if self.marks { self.position().handover_lines() } else { LineSet::EMPTY }
    }

    /// The last player's last lines in a row, unless they are the person's own against the computer.
    pub fn fresh_lines(&self) -> LineSet {
        let mut drawn = self.game.history().iter().rev().filter(|entry| entry.line.is_some()).peekable();
        let last = drawn.peek().map(|entry| entry.player);
        let shown =
            last.filter(|&player| self.is_person(Side::Orange) || self.side_of(player) == Side::Orange);
        drawn.take_while(|entry| Some(entry.player) == shown).filter_map(|entry| entry.line).collect()
    }

    /// The dice as they lie, and who threw them.
    pub fn last_throw(&self) -> Option<(Side, Throw)> {
        let used =
            || self.game.history().last().and_then(|entry| Some((self.side_of(entry.player), entry.throw?)));
        self.game.pending_throw().map(|throw| (self.mover(), throw)).or_else(used)
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// How far back from the end a running review has got.
    pub fn lines_reviewed(&self) -> usize {
        self.lines_reviewed.load(Ordering::Relaxed)
    }

    /// The game as text that the other commands read. They take no dice, so a dice game adds a row without them.
    ///
    /// Until a new game has a line it is the game before, which one slip of a key would otherwise lose.
    pub fn position_text(&self) -> String {
        let game = self.cleared.as_ref().filter(|_| !self.has_lines()).unwrap_or(&self.game);
        if game.dice().is_some() { format!("{game}\n{}", game.position()) } else { game.to_string() }
    }

    /// The flags of `dots play` that go on with this game, if it is under way.
    pub fn flags_to_go_on(&self) -> Option<Vec<String>> {
        let (players, starter) = match self.settings.opponent {
            Opponent::Computer(level) => (vec!["--level", level.name()], self.mover()),
            Opponent::Person => {
                (vec!["--names", self.name(Side::Blue), self.name(Side::Orange)], self.starter())
            }
        };
        let (first, game) = ((starter == Side::Orange).then_some(["--first", "2"]), self.game.to_string());
        let flags = players
            .into_iter()
            .chain(first.into_iter().flatten())
            .chain(self.marks.then_some("--marks"))
            .chain(["--from", &game]);
        ((self.has_lines() || self.is_given()) && !self.is_over()).then(|| flags.map(String::from).collect())
    }

    /// Whether a line has been drawn here, beyond those of a given game.
    pub(super) fn has_lines(&self) -> bool {
        self.moves_made_here().iter().any(|entry| entry.line.is_some())
    }

    pub(super) fn moves_made_here(&self) -> &[Move] {
        &self.game.history()[self.given.as_ref().map_or(0, |game| game.history().len())..]
    }
}
