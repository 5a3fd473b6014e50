//! Which games are played. Each follows from its number and the seed alone, so any worker or machine can play it.

use std::num::NonZeroU64;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, anyhow, ensure};
use dots_engine::{Dice, DiceKind, Game, Position};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::exit::bad_input;
use crate::input::{self, Source};

/// A generator that gives the same numbers on every platform.
pub type Chance = Xoshiro256PlusPlus;

/// The uses of chance, each with numbers of its own.
#[derive(Clone, Copy)]
enum Stream {
    Shuffle,
    Opening,
    Players,
}

pub enum Openings {
    /// Up to this many random safe lines.
    Random(u8),
    Book(Vec<Game>),
}

pub struct Schedule {
    pub board: Position,
    pub dice: Option<DiceKind>,
    pub openings: Openings,
    pub seed: u64,
}

impl Schedule {
    fn chance(&self, stream: Stream, index: u64) -> Chance {
        let mix = |state: u64, part| Chance::seed_from_u64(state).next_u64() ^ part;
        Chance::seed_from_u64(mix(mix(self.seed, stream as u64), index))
    }

    pub fn shuffle(&mut self) {
        let mut chance = self.chance(Stream::Shuffle, 0);
        if let Openings::Book(book) = &mut self.openings {
            book.shuffle(&mut chance);
        }
    }

    /// The start of every game in a round, and the source of its throws.
    pub fn opening(&self, round: u64) -> (Game, Chance) {
        let mut chance = self.chance(Stream::Opening, round);
        let (mut game, random_lines) = match &self.openings {
            Openings::Random(lines) => (self.board.into(), *lines),
            Openings::Book(book) => (book[(round % book.len() as u64) as usize].clone(), 0),
        };
        if let Some(kind) = self.dice.filter(|_| game.dice().is_none()) {
            game = Game::deal(*game.position(), kind, &mut chance);
        }
        for _ in 0..random_lines {
            game.throw_until_playable(&mut chance);
            let safe = game.legal_lines() & game.position().safe_lines();
            let Some(line) = safe.choose(&mut chance) else { break };
            game.play(line).expect("the line is legal");
        }
        (game, chance)
    }

    /// The source of the players' random choices in a game.
    pub fn choices(&self, number: u64) -> Chance {
        self.chance(Stream::Players, number)
    }
}

impl Openings {
    /// Tells one choice of openings from another. A book is known by its content, wherever its file lies.
    pub fn describe(&self) -> String {
        match self {
            Self::Random(lines) => format!("{lines} random lines"),
            Self::Book(book) => {
                let mut digest = crc32fast::Hasher::new();
                book.iter().for_each(|game| digest.update(format!("{game}\n").as_bytes()));
                format!("a book of {}, CRC-32 {:08x}", book.len(), digest.finalize())
            }
        }
    }
}

/// Reads one opening a line. All must be for `board`, or without one, for the board of the first.
pub fn read_book(
    path: &Path,
    mut board: Option<Position>,
    dice: Option<DiceKind>,
) -> anyhow::Result<(Position, Vec<Game>)> {
    let mut book = Vec::new();
    for line in Source::open(path)? {
        let line = line?;
        let opening = line.text.map_err(bad_input).and_then(|text| parse_opening(&text, &mut board, dice));
        let place = || format!("{}, line {}", path.display(), line.number);
        book.push(opening.with_context(place).map_err(bad_input)?);
    }
    let board = board.filter(|_| !book.is_empty());
    Ok((
        board.ok_or_else(|| bad_input(anyhow!("{}, line 1: the file holds no opening", path.display())))?,
        book,
    ))
}

fn parse_opening(text: &str, board: &mut Option<Position>, dice: Option<DiceKind>) -> anyhow::Result<Game> {
    let game = if text.eq_ignore_ascii_case("startpos") {
        Game::from(*board.get_or_insert(Position::new(Default::default(), Default::default())))
    } else {
        input::parse_line(text, board.map(|board| board.size()))?
    };
    let own = Position::new(game.position().size(), game.position().rules());
    let board = *board.get_or_insert(own);
    ensure!(own == board, "the opening is for {own}, but the match is on {board}");
    ensure!(!game.position().is_over(), "the opening is a finished game");
    if let Some(kind) = game.dice().map(Dice::kind) {
        ensure!(dice == Some(kind), "the opening has dice, so the match needs --dice {kind}");
    }
    Ok(game)
}

/// One of several equal shares of a schedule: every `count`th pair.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 0.
    index: u64,
    count: NonZeroU64,
}

impl Shard {
    pub fn is_whole(self) -> bool {
        self.count == NonZeroU64::MIN
    }

    pub fn holds(self, pair: u64) -> bool {
        pair % self.count == self.index
    }

    /// How many of the first `total` pairs it holds.
    pub fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index).div_ceil(self.count.get())
    }

    /// Its `nth` pair, from 0.
    pub fn pair(self, nth: u64) -> u64 {
        self.index + nth * self.count.get()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let (number, count): (NonZeroU64, _) = (number.parse().ok()?, count.parse().ok()?);
            (number <= count).then(|| Self { index: number.get() - 1, count })
        };
        parse().ok_or("a shard is K/N with K from 1 to N, such as 2/8")
    }
}
