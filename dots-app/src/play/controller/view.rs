//! What a front may ask the controller about the game.

use dots_engine::{Game, LineSet, Player, Position, Throw};

use super::Controller;
use crate::play::{Action, Opponent, Refusal, Settings, Side, Starter, Suggestion, names};
use crate::study::{GameInfo, ReviewSession, Voice};

impl Controller {
    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.round.settings
    }

    /// The game on the board. Its boxes have no numbers until Start.
    pub fn game(&self) -> &Game {
        &self.round.game
    }

    /// The game's present position.
    pub fn position(&self) -> &Position {
        self.game().position()
    }

    /// Whether the game goes on from a position that was brought along.
    pub fn is_given(&self) -> bool {
        self.round.given.is_some()
    }

    /// How many of the game's first lines were brought along, and so are nobody's choice.
    pub fn given_lines(&self) -> usize {
        self.round.given.as_ref().map_or(0, |game| game.lines().count())
    }

    /// Whether a line has been drawn, beyond those of a given game.
    pub fn has_lines(&self) -> bool {
        self.round.has_lines()
    }

    /// Whether the game has begun, which locks the settings.
    pub fn is_started(&self) -> bool {
        self.round.started
    }

    /// Whether every line is drawn.
    pub fn is_over(&self) -> bool {
        self.position().is_over()
    }

    /// Whether the game waits for Start. Otherwise a person's first line begins it.
    pub fn needs_start(&self) -> bool {
        !self.is_started()
            && !self.is_over()
            && (self.settings().dice.is_some() || !self.is_person(self.starter()))
    }

    /// Whether a person must throw the dice now.
    pub fn awaits_throw(&self) -> bool {
        self.check(Action::Throw).is_ok()
    }

    /// Whether a person may draw a line now.
    pub fn awaits_line(&self) -> bool {
        self.check(Action::Hint).is_ok()
    }

    /// Whether the game can be reviewed.
    ///
    /// # Errors
    /// With the reason why not.
    pub fn check_review(&self) -> Result<(), Refusal> {
        match self.settings().dice {
            Some(_) => Err(Refusal::Luck),
            None => self.is_over().then_some(()).ok_or(Refusal::NotOver),
        }
    }

    /// A review of the game, yet to be run. It calls the players by their names, and blames nobody for given lines.
    ///
    /// # Errors
    /// As [`Self::check_review`].
    pub fn review(&self) -> Result<ReviewSession, Refusal> {
        self.check_review()?;
        ReviewSession::new(self.game().clone(), self.game_info()).ok_or(Refusal::Luck)
    }

    /// What a review or a [`Replay`](crate::play::Replay) must know beside the lines.
    pub fn game_info(&self) -> GameInfo {
        let voice = match self.settings().opponent {
            Opponent::Computer(_) => Voice::against_computer(self.player_of(Side::Blue)),
            Opponent::Person => {
                Voice::named(Player::BOTH.map(|player| Some(self.name(self.side_of(player)))))
            }
        };
        GameInfo { voice, given_lines: self.given_lines(), early_end: None }
    }

    /// Whether a person plays this side.
    pub fn is_person(&self, side: Side) -> bool {
        side == Side::Blue || self.settings().opponent == Opponent::Person
    }

    /// Who makes, or made, the first move of this game.
    pub fn starter(&self) -> Side {
        match self.settings().starter {
            Starter::You => Side::Blue,
            Starter::Computer => Side::Orange,
            Starter::InTurn => self.round.in_turn,
        }
    }

    /// The side that has a player's seat.
    pub fn side_of(&self, player: Player) -> Side {
        // Against the computer the starter takes the side to move. Two people keep the seats that they had.
        let given = self.round.given.as_ref().filter(|_| !self.is_person(Side::Orange));
        let opener = given.map_or(Player::First, |game| game.position().to_move());
        if player == opener { self.starter() } else { self.starter().other() }
    }

    /// The seat that a side has.
    pub fn player_of(&self, side: Side) -> Player {
        if self.side_of(Player::First) == side { Player::First } else { Player::Second }
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Side {
        self.side_of(self.position().to_move())
    }

    /// A side's boxes.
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

    /// What a side is called.
    pub fn name(&self, side: Side) -> &str {
        match (self.settings().opponent, self.typed_name(side).trim_end()) {
            (Opponent::Computer(_), _) => names::YOU_AND_COMPUTER[side.index()],
            (Opponent::Person, "") => ["Player 1", "Player 2"][side.index()],
            (Opponent::Person, name) => name,
        }
    }

    /// What each side's boxes show, within so many columns of which a wide letter takes two.
    pub fn initials(&self, columns: usize) -> [String; 2] {
        names::box_marks(Side::BOTH.map(|side| self.name(side)), columns, self.settings().dice.is_some())
    }

    /// The hint to show.
    pub fn hint(&self) -> Option<Suggestion> {
        self.hint
    }

    /// The lines to mark because they would hand over a box.
    pub fn marked_lines(&self) -> LineSet {
        if self.marks { self.position().handover_lines() } else { LineSet::EMPTY }
    }

    /// Whether a person is still left to work out what their throw makes. Nothing may then give the result away.
    pub fn hides_result(&self) -> bool {
        self.game().pending_throw().is_some()
            && self.is_person(self.mover())
            && !self.marks
            && !self.has_missed
    }

    /// The lines to mark because a person's throw allows them: none but with the marks on, or after a wrong try.
    pub fn allowed_lines(&self) -> LineSet {
        let is_shown = self.game().dice().is_some() && self.is_person(self.mover()) && !self.hides_result();
        if is_shown { self.game().legal_lines() } else { LineSet::EMPTY }
    }

    /// The last player's last lines in a row, unless they are the person's own against the computer.
    pub fn fresh_lines(&self) -> LineSet {
        let mut drawn = self.game().history().iter().rev().filter(|entry| entry.line.is_some()).peekable();
        let last = drawn.peek().map(|entry| entry.player);
        let shown =
            last.filter(|&player| self.is_person(Side::Orange) || self.side_of(player) == Side::Orange);
        drawn.take_while(|entry| Some(entry.player) == shown).filter_map(|entry| entry.line).collect()
    }

    /// The dice as they lie, and who threw them.
    pub fn last_throw(&self) -> Option<(Side, Throw)> {
        let used = || {
            self.game().history().last().and_then(|entry| Some((self.side_of(entry.player), entry.throw?)))
        };
        self.game().pending_throw().map(|throw| (self.mover(), throw)).or_else(used)
    }

    /// Whether the [`Self::last_throw`] allowed no line.
    pub fn has_passed(&self) -> bool {
        self.game().pending_throw().is_none()
            && self.game().history().last().is_some_and(|last| last.line.is_none())
    }

    /// The game as text that the commands read. They take no dice, so a dice game adds a row without them.
    ///
    /// Until a new game has a line it is the game before, which one slip of a key would otherwise lose.
    pub fn position_text(&self) -> String {
        let game = &self.cleared.as_ref().filter(|_| !self.has_lines()).unwrap_or(&self.round).game;
        if game.dice().is_some() { format!("{game}\n{}", game.position()) } else { game.to_string() }
    }
}
