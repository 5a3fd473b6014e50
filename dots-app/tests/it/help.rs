//! The solver confirms what the help says about its boards.

use dots_app::help::topics;
use dots_engine::{ChainKind, Player, Position};
use dots_solver::{Limits, Solver};

use crate::support::line;

/// The final score with best play, the given player's boxes first.
fn ending(position: Position, player: Player) -> [u8; 2] {
    let score = position.final_score(Solver::new().solve(&position, &Limits::none()).value().unwrap());
    [score[player], score[player.opponent()]]
}

#[test]
fn the_help_teaches_four_ideas_on_boards_that_show_them() {
    let [safe, chains, dealing, rule] = topics();

    let position = safe.game.position();
    assert_eq!((safe.risky.len(), safe.risky), (2, position.free_lines() - position.safe_lines()));

    let mut found: Vec<_> = chains.game.position().chains().collect();
    found.sort_by_key(|chain| chain.boxes.first().map(|id| id.point().x));
    assert!(
        found
            .iter()
            .map(|chain| (chain.kind(), chain.length()))
            .eq([(ChainKind::Loop, 4), (ChainKind::Long, 4)])
    );

    let position = dealing.game.position();
    assert_eq!(ending(position.after(dealing.good.unwrap()), position.to_move()), [4, 2]);
    assert_eq!(ending(position.after(line("e4")), position.to_move()), [3, 3]);

    let position = rule.game.position();
    assert_eq!((position.to_move(), position.chains().count()), (Player::Second, 2));
    assert_eq!(position.long_chain_rule().unwrap().favours(), Player::First);
    assert_eq!(ending(*position, Player::First), [4, 2]);
}
