//! Setting up a position by tapping.

use dots_engine::{BoxId, ByPlayer, Line, Player, Position, Rules, Setup, Size};

/// A position that is being laid out. It is legal after every change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Editor {
    position: Position,
}

impl Editor {
    /// Starts from a position.
    pub fn new(position: Position) -> Self {
        Self { position }
    }

    /// The position as it stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Draws a line or rubs it out. A box that this closes goes to the player to move. The frame of the outer-edge
    /// variant stays.
    pub fn tap_line(&mut self, line: Line) {
        let mut setup = Setup::from(self.position);
        setup.drawn ^= line;
        self.change(setup);
    }

    /// Gives a closed box to the other player.
    pub fn tap_box(&mut self, id: BoxId) {
        if self.position.closed_boxes().contains(id) {
            let owner = self.position.owner(id).map_or(Player::First, Player::opponent);
            let mut setup = Setup::from(self.position);
            setup.owned[owner] |= id;
            setup.owned[owner.opponent()] -= id;
            self.change(setup);
        }
    }

    /// Says who is to move.
    pub fn set_mover(&mut self, to_move: Player) {
        self.change(Setup { to_move, ..self.position.into() });
    }

    /// Changes the variants, and keeps the lines.
    pub fn set_rules(&mut self, rules: Rules) {
        self.change(Setup { rules, ..self.position.into() });
    }

    /// Changes the size, and keeps the lines that are still on the board.
    pub fn set_size(&mut self, size: Size) {
        self.change(Setup { size, ..self.position.into() });
    }

    /// Rubs out every line.
    pub fn clear(&mut self) {
        self.position = Position::new(self.position.size(), self.position.rules());
    }

    /// Drops the lines off the board and the owners of open boxes, and gives newly closed boxes to the mover.
    fn change(&mut self, mut setup: Setup) {
        setup.drawn &= setup.size.lines();
        let bare = Setup { owned: ByPlayer::default(), ..setup }.build().expect("the lines are on the board");
        setup.owned = setup.owned.map(|boxes| boxes & bare.closed_boxes());
        setup.owned[setup.to_move] |= bare.closed_boxes() - self.position.closed_boxes();
        self.position = setup.build().expect("only closed boxes have an owner, and one each");
    }
}
