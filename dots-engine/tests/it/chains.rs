//! Chains, offers and loony lines agree with the twin.

use std::collections::BTreeSet;

use dots_engine::{Chain, ChainEnd, Player, Position, Rules, Size};
use proptest::prelude::*;

use crate::games::{seeded, twins};
use crate::twin::{Coordinates, Places, Twin, box_places, line_places, place};

/// The most boxes on offer for which the twin tries every order of captures.
const SMALL_OFFER: usize = 8;

/// The joints and the ground (`None`) that the chain's lines lead out to.
fn exits(twin: &Twin, chain: &Places) -> Vec<Option<Coordinates>> {
    let exit = |centre: Coordinates, line| {
        let behind = twin.boxes_beside(line).into_iter().find(|&other| other != centre);
        behind.is_none_or(|other| !chain.contains(&other)).then_some(behind)
    };
    let sides =
        chain.iter().flat_map(|&centre| twin.free_sides(centre).into_iter().map(move |line| (centre, line)));
    sides.filter_map(|(centre, line)| exit(centre, line)).collect()
}

fn assert_chain_agrees(chain: &Chain, twin: &Twin) {
    let boxes = box_places(chain.boxes);
    let lines: Places = boxes.iter().flat_map(|&centre| twin.free_sides(centre)).collect();
    assert_eq!(line_places(chain.lines), lines);

    let mut exits = exits(twin, &boxes);
    let is_open = boxes.iter().any(|&centre| twin.free_sides(centre).len() == 1);
    let is_loop = exits.is_empty() && !is_open;
    assert_eq!((chain.is_open(), chain.is_loop()), (is_open, is_loop));
    assert_eq!(chain.is_long(), !is_loop && boxes.len() >= 3);

    let behind = |end| match end {
        ChainEnd::Open => None,
        ChainEnd::Ground => Some(None),
        ChainEnd::Joint(id) => Some(Some(place(id.point()))),
    };
    let mut ends: Vec<_> = chain.ends.into_iter().flatten().filter_map(behind).collect();
    ends.sort();
    exits.sort();
    assert_eq!(ends, exits);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn chains_and_their_ends((position, twin) in twins()) {
        let chains: Vec<_> = position.chains().map(|chain| box_places(chain.boxes)).collect();
        prop_assert_eq!(chains.len(), twin.chains().len());
        prop_assert_eq!(BTreeSet::from_iter(chains), twin.chains());
        position.chains().for_each(|chain| assert_chain_agrees(&chain, &twin));
    }

    #[test]
    fn the_offer_and_its_cheapest_double_deal((position, twin) in twins()) {
        prop_assert_eq!(position.offer().is_some(), twin.extra_turn);
        let Some(offer) = position.offer() else { return Ok(()) };
        let mut rest = twin.clone();
        prop_assert_eq!(box_places(offer.boxes), rest.take_all());
        prop_assert_eq!((line_places(offer.rest.free_lines()), offer.rest.to_move()), (rest.free, twin.to_move));
        if offer.boxes.len() <= SMALL_OFFER {
            let cost = offer.double_deal.map(|deal| deal.boxes.len());
            prop_assert_eq!(cost, twin.cheapest_refusal(&mut BTreeSet::new()));
        }
    }

    #[test]
    fn a_double_deal_leaves_the_opponent_to_move_in_the_rest((start, _) in twins()) {
        let Some((offer, deal)) = start.offer().and_then(|offer| Some((offer, offer.double_deal?))) else {
            return Ok(());
        };
        let mut position = start;
        while position.to_move() == start.to_move() {
            position.play(deal.next_line(&position)).unwrap();
        }
        let reply = position.offer().unwrap();
        prop_assert_eq!((reply.boxes, reply.double_deal), (deal.boxes, None));
        prop_assert_eq!(reply.rest.free_lines(), offer.rest.free_lines());
    }

    /// Where every chain stands alone, the short ones are spare moves, and whoever has the last gets control.
    #[test]
    fn the_long_chain_rule_names_who_gets_control((position, mut twin) in twins()) {
        twin.take_all();
        let rule = position.long_chain_rule();
        prop_assert_eq!(rule.is_some(), twin.extra_turn && !twin.free.is_empty());
        let Some(rule) = rule else { return Ok(()) };
        let (short, long): (Vec<_>, Vec<_>) =
            twin.chains().into_iter().filter(|chain| !exits(&twin, chain).is_empty()).partition(|chain| chain.len() < 3);
        prop_assert_eq!(usize::from(rule.long_chains), long.len());
        if twin.boxes_where(|sides| sides > 2).is_empty() {
            prop_assert_eq!(rule.favours() == twin.to_move, short.len() % 2 == 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn what_each_line_gives_away((position, twin) in twins()) {
        for line in position.free_lines() {
            let next = twin.after(place(line.point()));
            let given = match (next.to_move == twin.to_move, twin.extra_turn) {
                (true, _) => 0,
                (false, true) => next.clone().take_all().len(),
                (false, false) => {
                    let replies = next.lines_where(|reply| next.touches(reply, 1));
                    replies.into_iter().map(|reply| next.clone().play(reply).len()).max().unwrap_or(0)
                }
            };
            prop_assert_eq!(usize::from(position.giveaway(line)), given, "{}", line);
            if given < SMALL_OFFER {
                let is_loony = given > 0 && twin.extra_turn && next.cheapest_refusal(&mut BTreeSet::new()).is_some();
                prop_assert_eq!(position.is_loony(line), is_loony, "{}", line);
            }
        }
        let loony = position.free_lines().iter().filter(|&line| position.is_loony(line));
        prop_assert_eq!(position.loony_lines(), loony.collect());
    }
}

#[test]
fn the_starter_wants_dots_plus_long_chains_to_be_even() {
    for size in Size::all() {
        let dots = (size.cols() + 1) * (size.rows() + 1);
        let rule = Position::new(size, Rules::STANDARD).long_chain_rule().unwrap();
        assert_eq!(rule.wants_even == Player::First, dots.is_multiple_of(2), "{size}");
    }
}

#[test]
fn a_pair_is_loony_by_its_ends_and_not_by_its_middle() {
    let pair: Position = "2x1 b3 d3 b1 d1".parse().unwrap();
    assert_eq!(pair.loony_lines().to_string(), "a2 e2");
}

#[test]
fn a_loop_is_declined_with_four_boxes() {
    let start: Position = "2x2+frame".parse().unwrap();
    assert!(start.chains().map(|chain| (chain.length(), chain.is_loop())).eq([(4, true)]));
    let deal = start.after("c2".parse().unwrap()).offer().unwrap().double_deal.unwrap();
    assert_eq!((deal.line.to_string().as_str(), deal.boxes.len()), ("c4", 4));
}
