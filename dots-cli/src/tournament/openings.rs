//! How games begin, and where their chance comes from. Both follow from the seed and the game's place in the
//! schedule alone, so any worker or machine can play any game.

use std::path::Path;

use anyhow::{Context, ensure};
use dots_engine::{Dice, DiceKind, Game, Position};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::player::PlayerSpec;
use crate::flags::BoardArgs;
use crate::input::{self, Source};

pub const DEFAULT_RANDOM_LINES: u8 = 4;
const MAX_BOOK_LINES: usize = 1_000_000;
const MAX_BOOK_BYTES: usize = 256 << 20;

/// A generator that gives the same numbers on every platform.
pub type PortableRng = Xoshiro256PlusPlus;

/// The uses of chance, each with numbers of its own.
#[derive(Clone, Copy)]
enum RngStream {
    Shuffle,
    Opening,
    Players,
}

pub enum OpeningLines {
    /// Up to this many random safe lines.
    Random(u8),
    /// Games as position text, which takes far less memory than a [`Game`].
    Book(Vec<String>),
}

pub struct Openings {
    pub board: Position,
    pub dice: Option<DiceKind>,
    pub lines: OpeningLines,
    pub seed: u64,
}

impl Openings {
    fn rng(&self, stream: RngStream, index: u64) -> PortableRng {
        let mix = |state: u64, part| PortableRng::seed_from_u64(state).next_u64() ^ part;
        PortableRng::seed_from_u64(mix(mix(self.seed, stream as u64), index))
    }

    /// Fails unless there is a game to play, and all the players' protocols can express it.
    pub fn check(&self, players: &[PlayerSpec]) -> anyhow::Result<()> {
        ensure!(!self.board.is_over(), "{} has no line to draw", self.board);
        let (sample, _) = self.of_round(0);
        players.iter().try_for_each(|player| player.check(&sample))
    }

    pub fn shuffle(&mut self) {
        let mut rng = self.rng(RngStream::Shuffle, 0);
        if let OpeningLines::Book(book) = &mut self.lines {
            book.shuffle(&mut rng);
        }
    }

    /// The start of every game in a round, and the source of its throws.
    pub fn of_round(&self, round: u64) -> (Game, PortableRng) {
        let mut rng = self.rng(RngStream::Opening, round);
        let (mut game, random_lines): (Game, _) = match &self.lines {
            OpeningLines::Random(lines) => (self.board.into(), *lines),
            OpeningLines::Book(book) => {
                (book[(round % book.len() as u64) as usize].parse().expect("we wrote the text"), 0)
            }
        };
        if let Some(kind) = self.dice.filter(|_| game.dice().is_none()) {
            game = Game::deal(*game.position(), kind, &mut rng);
        }
        for _ in 0..random_lines {
            game.throw_until_playable(&mut rng);
            let safe = game.legal_lines() & game.position().safe_lines();
            let Some(line) = safe.choose(&mut rng) else { break };
            game.play(line).expect("the line is legal");
        }
        (game, rng)
    }

    /// The source of the players' random choices in the game with this number.
    pub fn choices(&self, number: u64) -> PortableRng {
        self.rng(RngStream::Players, number - 1)
    }

    /// Tells one choice of openings from another. A book is known by its content, wherever its file lies.
    pub fn describe(&self) -> String {
        match &self.lines {
            OpeningLines::Random(lines) => format!("{lines} random lines"),
            OpeningLines::Book(book) => {
                let mut digest = crc32fast::Hasher::new();
                book.iter().for_each(|game| digest.update(format!("{game}\n").as_bytes()));
                format!("a book of {}, CRC-32 {:08x}", book.len(), digest.finalize())
            }
        }
    }
}

/// Reads one opening a line, and gives their board. Unless the flags state a size, the first opening settles it.
pub fn read_book(
    path: &Path,
    flags: BoardArgs,
    dice: Option<DiceKind>,
) -> anyhow::Result<(Position, Vec<String>)> {
    let source = Source::open(path)?;
    let name = source.name().to_owned();
    let place = |number| format!("{name}, line {number}");
    let lines = source.entries_within(MAX_BOOK_LINES, MAX_BOOK_BYTES, "openings")?;
    let mut board = flags.size().map(|_| flags.board());
    let book = lines.into_iter().map(|(number, text)| {
        Ok(parse_opening(&text, flags, &mut board, dice).with_context(|| place(number))?.to_string())
    });
    let book: Vec<_> = book.collect::<anyhow::Result<_>>()?;
    let board = board.filter(|_| !book.is_empty());
    Ok((board.with_context(|| format!("{}: the file holds no opening", place(1)))?, book))
}

fn parse_opening(
    text: &str,
    flags: BoardArgs,
    board: &mut Option<Position>,
    dice: Option<DiceKind>,
) -> anyhow::Result<Game> {
    let game = if text.eq_ignore_ascii_case("startpos") {
        Game::from(board.unwrap_or(flags.board()))
    } else {
        flags.apply(input::parse_line(text, board.map(|board| board.size()))?)?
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
