//! Makes samples from games that the network plays against itself.
//!
//! A move's label is the value of the position that it leads to. Late in a game the solver gives it. Earlier it is
//! the network's own view of that position, so what the solver knows works its way back to the opening.

use std::ops::Range;

use dots_engine::{Position, Rules, Size};
use dots_solver::evaluation::training::{
    Activations, Distribution, Network, NetworkInput, Outlook, THRESHOLDS,
};
use dots_solver::{Limits, Options, Solver, estimate_nodes};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// The solver labels positions up to a breadth in this range. A step up costs 1.65 times as much.
const EXACT_BREADTHS: Range<f32> = 15.0..21.0;
/// How far above that the labels of a game begin, on average. Broader positions tell little about who will win.
const LABELLED_BREADTH: f32 = 22.0;
/// The share of the games that are labelled from the start, and the share that are labelled to the end.
const FROM_THE_START: f64 = 0.02;
const TO_THE_END: f64 = 0.15;
/// How many of a position's moves are labelled because they look best, and how many others.
const BEST_MOVES: usize = 2;
const OTHER_MOVES: usize = 4;
/// How much the label of a move that was played rests on the labels after it, as in TD(λ).
const LAMBDA: f32 = 0.5;

/// A position and the labels of some of its moves.
pub struct Sample {
    pub input: NetworkInput,
    pub edges: Vec<u8>,
    /// For each of `edges`, the chances of the position that it leads to, out of 255.
    pub labels: Vec<[u8; THRESHOLDS]>,
}

/// How good a move is for a player who is ahead by `lead`: mostly its chance, and a little its margin.
fn merit(outlook: &Outlook, edge: usize, lead: i32) -> f32 {
    let worth = outlook.worth(edge);
    0.8 * worth.chance(lead) + 0.1 * (worth.chance(lead - 3) + worth.chance(lead + 3))
}

/// The size of a position, on which the work of solving it depends: about its number of strings.
pub fn breadth(position: &Position) -> f32 {
    (estimate_nodes(position).ln() / 1.65_f64.ln()) as f32 + 4.0
}

pub struct SelfPlay {
    pub rng: Xoshiro256PlusPlus,
    solver: Solver,
    activations: Activations,
}

/// A labelled position of the present game.
struct GameStep {
    outlook: Outlook,
    labelled: Vec<usize>,
    played: usize,
    is_exact: bool,
}

impl SelfPlay {
    pub fn new(seed: u64) -> Self {
        let mut options = Options::default().single_threaded();
        options.memory = 64 << 20;
        let (rng, solver) = (Xoshiro256PlusPlus::seed_from_u64(seed), Solver::with_options(options));
        Self { rng, solver, activations: Activations::new() }
    }

    /// Plays a game and labels its later positions, none of which is broader than `widest`.
    pub fn play(&mut self, network: &Network, widest: f32) -> Vec<Sample> {
        let Range { start: cheapest, end: dearest } = EXACT_BREADTHS;
        let exact = (cheapest + (dearest - cheapest) * self.rng.random::<f32>().powi(2)).min(widest - 2.0);
        let start = self.random_board();
        let spread = (1.0 - 2.0 * (1.0 - self.rng.random::<f32>()).ln()) / 3.0;
        let from_the_start = self.rng.random_bool(FROM_THE_START);
        let first_labelled =
            if from_the_start { widest } else { widest.min(exact + spread * LABELLED_BREADTH) };
        let last_labelled = if self.rng.random_bool(TO_THE_END) { 0.0 } else { exact - 4.0 };
        // Pretending to a lead makes the players fight over margins that an even game would not.
        let handicap = *[0, 0, 0, 0, 0, 0, 1, -1, 2, -2, 4, -4].choose(&mut self.rng).unwrap_or(&0);
        let lead = |position: &Position| {
            position.lead(position.to_move())
                + if position.to_move() == start.to_move() { handicap } else { -handicap }
        };

        let mut position = start;
        let first_chosen = first_labelled + self.rng.random_range(-10.0..25.0_f32).max(0.0);
        while breadth(&position) > first_chosen
            && let Some(line) = position.safe_lines().choose(&mut self.rng)
        {
            position.play_unchecked(line);
        }
        let mut outlook = Outlook::new(position, network, &mut self.activations);
        while breadth(&outlook.position) > first_labelled {
            let edge =
                self.choose(&outlook, &Vec::from_iter(0..outlook.children.len()), lead(&outlook.position));
            outlook = Outlook::new(outlook.after(edge), network, &mut self.activations);
        }

        let mut steps = Vec::new();
        while !outlook.children.is_empty() && breadth(&outlook.position) >= last_labelled {
            let (lead, is_exact) = (lead(&outlook.position), breadth(&outlook.position) <= exact);
            let labelled = self.worth_labelling(&outlook, lead);
            let mut children = Vec::new();
            for &edge in &labelled {
                let child = outlook.after(edge);
                outlook.children[edge] = if is_exact {
                    self.solve(&child)
                } else {
                    let child = Outlook::new(child, network, &mut self.activations);
                    let value = child.value();
                    children.push((edge, child));
                    value
                };
            }
            let played = self.choose(&outlook, &labelled, lead);
            let next = match children.into_iter().find(|&(edge, _)| edge == played) {
                Some((_, child)) => child,
                None => Outlook::new(outlook.after(played), network, &mut self.activations),
            };
            steps.push(GameStep {
                outlook: std::mem::replace(&mut outlook, next),
                labelled,
                played,
                is_exact,
            });
        }
        self.samples(steps)
    }

    /// Mostly the boards that people play, and now and then any other.
    fn random_board(&mut self) -> Position {
        let [cols, rows] = match self.rng.random_range(0..20) {
            0..10 => [5, 5],
            10..13 => [6, 6],
            13..16 => [7, 7],
            16 => [8, 8],
            _ => [self.rng.random_range(2..=8), self.rng.random_range(4..=8)],
        };
        let mut rules = Rules::STANDARD;
        rules.frame = self.rng.random_bool(0.1);
        Position::new(Size::new(cols, rows).expect("the sides are in range"), rules)
    }

    /// The moves that look best, on which play depends, and a few others, in case they only look bad.
    fn worth_labelling(&mut self, outlook: &Outlook, lead: i32) -> Vec<usize> {
        let (best, others) = (BEST_MOVES, OTHER_MOVES);
        let mut merits: Vec<_> =
            (0..outlook.children.len()).map(|edge| (merit(outlook, edge, lead), edge)).collect();
        merits.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut edges: Vec<_> = merits.into_iter().map(|(_, edge)| edge).collect();
        for place in best..edges.len().min(best + others) {
            let share = self.rng.random::<f32>().powf(1.5);
            let other = place + (share * (edges.len() - place - 1) as f32).round() as usize;
            edges.swap(place, other);
        }
        edges.truncate(best + others);
        edges
    }

    /// One of `edges`: usually the best, give or take a little.
    fn choose(&mut self, outlook: &Outlook, edges: &[usize], lead: i32) -> usize {
        let noise = if self.rng.random_bool(0.2) { 0.8 } else { 0.05 };
        let merits =
            edges.iter().map(|&edge| (merit(outlook, edge, lead) + noise * self.rng.random::<f32>(), edge));
        merits.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(0, |(_, edge)| edge)
    }

    fn solve(&mut self, position: &Position) -> Distribution {
        let value = self.solver.solve(position, &Limits::none()).bounds.lower;
        Distribution::certain(value, position.open_boxes().len() as i32)
    }

    /// Works back from the end of the game. The label of a move that was played gains from the labels after it.
    fn samples(&mut self, steps: Vec<GameStep>) -> Vec<Sample> {
        let mut later: Option<Distribution> = None;
        let sample = |GameStep { mut outlook, labelled, played, is_exact }| {
            if let Some(later) = later.filter(|_| !is_exact) {
                let chances = outlook.children[played].chances.iter_mut();
                chances.zip(later.chances).for_each(|(chance, later)| *chance += LAMBDA * (later - *chance));
            }
            later = Some(outlook.value());
            let mut rounded = |chance: f32| (255.0 * chance + self.rng.random::<f32>()) as u8;
            let labels =
                labelled.iter().map(|&edge| outlook.children[edge].chances.map(&mut rounded)).collect();
            Sample {
                input: outlook.input,
                edges: labelled.into_iter().map(|edge| edge as u8).collect(),
                labels,
            }
        };
        steps.into_iter().rev().map(sample).collect()
    }
}
