//! A game in progress: a position with its history and its dice.

use rand::Rng;

use crate::{
    BoxSet, Dice, DiceError, DiceKind, Line, LineSet, PlayError, Player, Position, Rules, Size, Throw,
};

/// One entry of a game's history: a line, or in a dice game a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Who moved.
    pub player: Player,
    /// What they threw, in a dice game.
    pub throw: Option<Throw>,
    /// The line drawn, or `None` if the throw allowed none.
    pub line: Option<Line>,
    /// The boxes that the line closed.
    pub captured: BoxSet,
}

/// A game in any variant, from its first position to the present one.
///
/// With dice, every line needs a throw first: see [`Game::needs_throw`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    start: Position,
    position: Position,
    history: Vec<Move>,
    dice: Option<Dice>,
    throw: Option<Throw>,
}

impl Game {
    /// A game without dice on an untouched board.
    pub fn new(size: Size, rules: Rules) -> Self {
        Position::new(size, rules).into()
    }

    /// A dice game from any position, in which every box is dealt the result of its own throw.
    pub fn deal<R: Rng + ?Sized>(start: Position, kind: DiceKind, rng: &mut R) -> Self {
        Self { dice: Some(Dice::deal(kind, start.size(), rng)), ..start.into() }
    }

    /// A dice game with the given numbers.
    ///
    /// # Errors
    /// If the numbers were dealt for another size.
    pub fn with_dice(start: Position, dice: Dice) -> Result<Self, DiceError> {
        if dice.size() != start.size() {
            return Err(DiceError::WrongCount(start.size()));
        }
        Ok(Self { dice: Some(dice), ..start.into() })
    }

    /// The position that the game began from.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The present position, which knows the mover, the owners, the score and the outcome.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Every move so far, passes included.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// The lines drawn so far, in order.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = Line> + Clone {
        self.history.iter().filter_map(|entry| entry.line)
    }

    /// Every move so far, each with the position that it was made in.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Move)> {
        self.history.iter().scan(self.start, |position, &entry| {
            let before = *position;
            match entry.line {
                Some(line) => *position = before.after(line),
                None => position.pass(),
            }
            Some((before, entry))
        })
    }

    /// The numbers on the boxes, in a dice game.
    pub const fn dice(&self) -> Option<&Dice> {
        self.dice.as_ref()
    }

    /// The throw that the mover must use now.
    pub const fn pending_throw(&self) -> Option<Throw> {
        self.throw
    }

    /// Whether the mover must throw the dice before a line can be drawn.
    pub fn needs_throw(&self) -> bool {
        self.dice.is_some() && self.throw.is_none() && !self.position.is_over()
    }

    /// The lines that the mover may draw: none when the game is over or a throw is needed.
    pub fn legal_lines(&self) -> LineSet {
        match (&self.dice, self.throw) {
            (None, _) => self.position.free_lines(),
            (Some(_), None) => LineSet::EMPTY,
            (Some(dice), Some(throw)) => dice.allowed_lines(&self.position, dice.kind().result(throw)),
        }
    }

    /// Records the mover's throw and returns the lines that it allows. If there are none, the turn has passed.
    ///
    /// # Errors
    /// Unless [`Game::needs_throw`].
    pub fn throw(&mut self, throw: Throw) -> Result<LineSet, DiceError> {
        match (&self.dice, self.throw) {
            (None, _) => return Err(DiceError::NoDice),
            (_, Some(_)) => return Err(DiceError::AlreadyThrown),
            _ if self.position.is_over() => return Err(DiceError::GameOver),
            _ => self.throw = Some(throw),
        }
        let allowed = self.legal_lines();
        if allowed.is_empty() {
            self.record(self.position.to_move(), None, BoxSet::EMPTY);
            self.position.pass();
        }
        Ok(allowed)
    }

    /// Throws for each player in turn until one of them may draw a line. Does nothing if no throw is needed.
    pub fn throw_until_playable<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        while self.needs_throw() && self.throw(Throw::random(rng)).is_ok() {}
    }

    /// Draws a line and returns the boxes that it closes.
    ///
    /// # Errors
    /// If the line is not one of [`Game::legal_lines`], with the reason.
    pub fn play(&mut self, line: Line) -> Result<BoxSet, PlayError> {
        self.position.check(line)?;
        if let Some(dice) = &self.dice {
            let throw = self.throw.ok_or(PlayError::NotThrown(line))?;
            if !self.legal_lines().contains(line) {
                return Err(PlayError::WrongNumber(line, dice.kind().result(throw)));
            }
        }
        let player = self.position.to_move();
        let captured = self.position.play_unchecked(line);
        self.record(player, Some(line), captured);
        Ok(captured)
    }

    /// Takes back the last line and returns its move, or `None` if no line has been drawn.
    ///
    /// In a dice game, later passes go too, and the mover has the same throw to use again.
    pub fn undo(&mut self) -> Option<Move> {
        let index = self.history.iter().rposition(|entry| entry.line.is_some())?;
        let (before, undone) = self.replay().nth(index)?;
        self.history.truncate(index);
        (self.position, self.throw) = (before, undone.throw);
        Some(undone)
    }

    fn record(&mut self, player: Player, line: Option<Line>, captured: BoxSet) {
        self.history.push(Move { player, throw: self.throw.take(), line, captured });
    }
}

/// A game without dice that begins from the position.
impl From<Position> for Game {
    fn from(start: Position) -> Self {
        let history = Vec::with_capacity(start.free_lines().len());
        Self { start, position: start, history, dice: None, throw: None }
    }
}
