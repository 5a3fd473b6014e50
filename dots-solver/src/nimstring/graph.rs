//! Strings and coins with no coin on offer, reduced to what matters in Nimstring.
//!
//! Coins with three or four strings are joints, and a run of two-string coins is a link between joints or the
//! ground. Cutting a link of up to two coins is an ordinary move: the opponent takes them and must move on (a
//! pair is cut in the middle). Cutting a longer link is loony and loses, so it never counts as a move.

use dots_engine::Position;

use crate::key::scramble;

const MAX_JOINTS: usize = 64;
const GROUND: u8 = MAX_JOINTS as u8;

/// The most coins that a link can hold and still be cut.
const MAX_SHORT: u8 = 2;

/// How many links away a joint looks when joints are sorted. A third round merges hardly any more graphs.
const SHAPE_ROUNDS: usize = 2;

/// One of the four strings of a joint: where it leads and over how many coins.
#[derive(Clone, Copy, PartialEq, Eq)]
struct NimLink(u8);

impl NimLink {
    /// A link that is never cut keeps its two ends apart for good, so where it leads does not matter.
    const LONG: Self = Self(u8::MAX - 1);
    const NONE: Self = Self(u8::MAX);

    const fn short(end: u8, coins: u8) -> Self {
        Self(end * (MAX_SHORT + 1) + coins)
    }

    const fn is_short(self) -> bool {
        self.0 < Self::LONG.0
    }

    /// Above [`GROUND`] unless the link is short.
    const fn end(self) -> u8 {
        self.0 / (MAX_SHORT + 1)
    }

    const fn coins(self) -> u8 {
        self.0 % (MAX_SHORT + 1)
    }

    fn joint(self) -> Option<u8> {
        Some(self.end()).filter(|&end| end < GROUND)
    }
}

/// A connected graph with its joints numbered from 0. Equal parts are equal games, wherever they lie.
#[derive(Clone)]
pub(super) struct NimPart {
    links: [[u8; 4]; MAX_JOINTS],
    joints: u8,
}

impl NimPart {
    /// The whole graph as bytes, so that no two parts share a key.
    pub(super) fn key(&self) -> &[u8] {
        self.links[..self.joints.into()].as_flattened()
    }

    pub(super) fn joints(&self) -> u8 {
        self.joints
    }

    /// The graph after each move that is not loony.
    pub(super) fn options(&self) -> impl Iterator<Item = NimGraph> {
        let graph = NimGraph {
            links: self.links.map(|links| links.map(NimLink)),
            joints: u64::MAX >> (GROUND - self.joints),
            heap: 0,
        };
        // Each link is cut from its lower end. Equal links are sorted side by side, and one stands for all.
        let cuts = (0..self.joints).flat_map(move |joint| {
            let links = self.links[usize::from(joint)];
            let distinct = (0..4).filter(move |&slot| slot == 0 || links[slot] != links[slot - 1]);
            distinct.map(move |slot| (joint, NimLink(links[slot])))
        });
        cuts.filter(|(joint, link)| link.is_short() && link.end() > *joint)
            .map(move |(joint, link)| graph.after_cut(joint, link))
    }
}

/// Joints and their links, beside a Nim heap.
#[derive(Clone)]
pub(super) struct NimGraph {
    links: [[NimLink; 4]; MAX_JOINTS],
    joints: u64,
    /// Each short link from ground to ground is one spare move, and two of them cancel.
    heap: u8,
}

impl NimGraph {
    /// The graph of a position with no box on offer.
    pub(super) fn new(position: &Position) -> Self {
        let mut graph = Self { links: [[NimLink::NONE; 4]; MAX_JOINTS], joints: 0, heap: 0 };
        for id in position.open_boxes() {
            graph.joints |= 1 << id.index();
            for (link, line) in graph.links[id.index()].iter_mut().zip(id.sides() & position.free_lines()) {
                let neighbour = (line.boxes(position.size()) - id).first();
                *link = NimLink::short(neighbour.map_or(GROUND, |other| other.index() as u8), 0);
            }
        }
        members(graph.joints).for_each(|joint| graph.simplify(joint));
        graph
    }

    pub(super) fn heap(&self) -> u8 {
        self.heap
    }

    /// The sets of joints that short links hold together.
    pub(super) fn components(&self) -> impl Iterator<Item = u64> {
        let mut unvisited = self.joints;
        std::iter::from_fn(move || {
            let (mut component, mut frontier) = (0, 1_u64 << members(unvisited).next()?);
            while let Some(joint) = members(frontier).next() {
                component |= 1 << joint;
                let neighbours = self.links_of(joint).map(|link| link.joint().map_or(0, |end| 1 << end));
                frontier = neighbours.into_iter().fold(frontier, |set, bit| set | bit) & !component;
            }
            unvisited &= !component;
            Some(component)
        })
    }

    /// One of the [`Self::components`] as a game of its own.
    pub(super) fn part(&self, component: u64) -> NimPart {
        let mut plain = self.clone();
        for joint in members(component) {
            plain.links[usize::from(joint)] = self.links_of(joint).map(|link| {
                if link.is_short() {
                    NimLink::short(link.end(), self.coins_that_matter(joint, link))
                } else {
                    link
                }
            });
        }
        let joints = component.count_ones() as u8;
        let order = &plain.order_by_shape(component)[..joints.into()];
        let mut numbers = [GROUND; MAX_JOINTS + 1];
        order.iter().zip(0..).for_each(|(&joint, number)| numbers[usize::from(joint)] = number);

        let renumbered = |link: NimLink| match numbers.get(usize::from(link.end())) {
            Some(&end) => NimLink::short(end, link.coins()).0,
            None => link.0,
        };
        let mut part = NimPart { links: [[0; 4]; MAX_JOINTS], joints };
        for (links, &joint) in part.links.iter_mut().zip(order) {
            *links = sorted(plain.links_of(joint).map(renumbered));
        }
        part
    }

    /// Sorts joints by a hash of their surroundings, so that most graphs of one shape become the same part.
    /// Any order is correct: a tie only costs a second search of the same shape.
    fn order_by_shape(&self, component: u64) -> [u8; MAX_JOINTS] {
        // The ends of links that lead to no joint have places too, and keep their first colours.
        let mut colours: [u32; NimLink::NONE.end() as usize + 1] =
            std::array::from_fn(|end| end.max(MAX_JOINTS - 1) as u32);
        for _ in 0..SHAPE_ROUNDS {
            let previous = colours;
            for joint in members(component) {
                let seen = |link: NimLink| {
                    scramble(u64::from(previous[usize::from(link.end())]) << 8 | u64::from(link.coins()))
                        as u32
                };
                colours[usize::from(joint)] =
                    self.links_of(joint).map(seen).into_iter().fold(0, u32::wrapping_add);
            }
        }
        let mut order = [0; MAX_JOINTS];
        let count = order.iter_mut().zip(members(component)).map(|(slot, joint)| *slot = joint).count();
        order[..count].sort_by_key(|&joint| colours[usize::from(joint)]);
        order
    }

    /// A link's coins matter only to whether it is still short after it has merged with a neighbour. Links never
    /// shrink, so one that would be long with any of its present neighbours may as well be full.
    fn coins_that_matter(&self, joint: u8, link: NimLink) -> u8 {
        let can_merge_short = |joint: u8| {
            let fits = |other: &&NimLink| other.is_short() && other.coins() + link.coins() < MAX_SHORT;
            // A link with no coin fits with itself, which is no merger.
            self.links_of(joint).iter().filter(fits).count() > usize::from(link.coins() == 0)
        };
        if can_merge_short(joint) || link.joint().is_some_and(can_merge_short) {
            link.coins()
        } else {
            MAX_SHORT
        }
    }

    fn links_of(&self, joint: u8) -> [NimLink; 4] {
        self.links[usize::from(joint)]
    }

    fn after_cut(&self, joint: u8, link: NimLink) -> Self {
        let mut graph = self.clone();
        graph.replace(joint, link, NimLink::NONE);
        graph.replace_far_end(joint, link, NimLink::NONE);
        graph.simplify(joint);
        graph.simplify(link.end());
        graph
    }

    fn replace(&mut self, joint: u8, old: NimLink, new: NimLink) {
        if let Some(link) = self.links[usize::from(joint)].iter_mut().find(|link| **link == old) {
            *link = new;
        }
    }

    /// Changes what the joint at the other end of `link`, if there is one, has in its place.
    fn replace_far_end(&mut self, joint: u8, link: NimLink, new: NimLink) {
        if let Some(end) = link.joint() {
            self.replace(end, NimLink::short(joint, link.coins()), new);
        }
    }

    /// Removes a joint that no longer acts as one.
    fn simplify(&mut self, joint: u8) {
        if joint >= GROUND || self.joints >> joint & 1 == 0 {
            return;
        }
        match sorted(self.links_of(joint).map(|link| link.0)).map(NimLink) {
            links if links.iter().filter(|&&link| link == NimLink::LONG).count() >= 2 => {
                self.ground(joint, links);
            }
            [one, other, NimLink::NONE, _] => self.merge(joint, one, other),
            _ => {}
        }
    }

    /// Two long links keep a coin from ever being offered or merging other links, just like the ground.
    fn ground(&mut self, joint: u8, links: [NimLink; 4]) {
        self.joints ^= 1 << joint;
        for link in links.into_iter().filter(|link| link.is_short()) {
            self.heap ^= u8::from(link.end() == GROUND);
            self.replace_far_end(joint, link, NimLink::short(GROUND, link.coins()));
        }
    }

    /// A coin with two links joins them into one. A board has no cycle of under four boxes, so a link from a
    /// joint back to itself is always long.
    fn merge(&mut self, joint: u8, one: NimLink, other: NimLink) {
        self.joints ^= 1 << joint;
        let coins = one.coins() + 1 + other.coins();
        if one.is_short() && other.is_short() && coins <= MAX_SHORT {
            self.heap ^= u8::from(one.end() == GROUND && other.end() == GROUND);
            self.replace_far_end(joint, one, NimLink::short(other.end(), coins));
            self.replace_far_end(joint, other, NimLink::short(one.end(), coins));
        } else {
            self.replace_far_end(joint, one, NimLink::LONG);
            self.replace_far_end(joint, other, NimLink::LONG);
            self.simplify(one.end());
            self.simplify(other.end());
        }
    }
}

fn members(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(first)
    })
}

/// A sorting network, which has no branch to mispredict.
fn sorted(mut bytes: [u8; 4]) -> [u8; 4] {
    for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (bytes[low], bytes[high]) = (bytes[low].min(bytes[high]), bytes[low].max(bytes[high]));
    }
    bytes
}
