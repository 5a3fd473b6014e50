//! The protocol of CodinGame's "Dots and Boxes".
//!
//! A box is a column letter and a row number, with `A1` at the bottom left. Its sides are `L`, `T`, `R` and `B`.

use std::fmt;
use std::time::Duration;

use dots_engine::{BoxId, BoxSet, Line, LineSet, Player, Position, Rules, Setup, Size};

/// The time for a bot's first turn, which includes starting it.
pub const FIRST_TURN: Duration = Duration::from_secs(1);
/// The time for each later turn.
pub const LATER_TURN: Duration = Duration::from_millis(100);

/// What a line should have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ExpectedLine(pub &'static str);

fn sides(id: BoxId) -> [(char, Line); 4] {
    [('L', id.left()), ('T', id.top()), ('R', id.right()), ('B', id.bottom())]
}

fn box_name(id: BoxId) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{}{}", char::from(b'A' + id.col()), id.row() + 1))
}

/// Reads a box of the board and any of its sides, such as `A1 LTR`, and leaves the rest of the words.
fn parse_sides<'a>(words: &mut impl Iterator<Item = &'a str>, size: Size) -> Option<(BoxId, Vec<Line>)> {
    let &[letter, digit] = words.next()?.as_bytes() else { return None };
    let id = BoxId::new(letter.to_ascii_uppercase().checked_sub(b'A')?, digit.checked_sub(b'1')?)?;
    let side = |name: char| sides(id).into_iter().find(|side| side.0.eq_ignore_ascii_case(&name));
    let lines = words.next()?.chars().map(|name| Some(side(name)?.1)).collect::<Option<_>>()?;
    size.boxes().contains(id).then_some((id, lines))
}

/// What a bot reads once, before its first turn.
pub fn introduction(size: Size, seat: Player) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{}\n{}", size.cols(), if seat == Player::First { 'A' } else { 'B' }))
}

/// What the mover reads on each turn.
pub fn turn(position: &Position) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let (score, mover, open) = (position.score(), position.to_move(), position.open_boxes());
        write!(f, "{} {}\n{}", score[mover], score[mover.opponent()], open.len())?;
        open.iter().try_for_each(|id| {
            write!(f, "\n{} ", box_name(id))?;
            let mut free = sides(id).into_iter().filter(|&(_, line)| position.free_lines().contains(line));
            free.try_for_each(|(name, _)| write!(f, "{name}"))
        })
    })
}

/// A bot's answer, such as `A1 R`, or `None` if the line is off the board.
pub fn answer(line: Line, size: Size) -> Option<String> {
    let id = line.boxes(size).first()?;
    let (name, _) = sides(id).into_iter().find(|side| side.1 == line)?;
    Some(format!("{} {name}", box_name(id)))
}

/// Reads a bot's answer. Whether the line is free is left to the caller.
pub fn parse_answer(text: &str, size: Size) -> Result<Line, ExpectedLine> {
    let mut words = text.split_whitespace();
    match (parse_sides(&mut words, size), words.next()) {
        (Some((_, lines)), None | Some("MSG")) if lines.len() == 1 => Ok(lines[0]),
        _ => Err(ExpectedLine("a box of the board and one side, such as A1 R")),
    }
}

/// Reads a bot's input, one line at a time.
#[derive(Clone, Copy, Debug, Default)]
pub enum TurnReader {
    #[default]
    BoardSize,
    PlayerId(Size),
    Scores(Size, Player),
    BoxCount(Turn),
    Boxes(Turn, usize),
}

/// What has been read of one turn.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    size: Size,
    seat: Player,
    /// The bot's own score, then the opponent's.
    scores: [usize; 2],
    listed: BoxSet,
    free: LineSet,
}

impl TurnReader {
    /// Takes the next line, and gives the position if the line completes a turn.
    pub fn feed(&mut self, line: &str) -> Result<Option<Position>, ExpectedLine> {
        let line = line.trim();
        *self = match *self {
            Self::BoardSize => {
                let size = line.parse().ok().and_then(|side| Size::new(side, side).ok());
                Self::PlayerId(size.ok_or(ExpectedLine("a board size from 1 to 8"))?)
            }
            Self::PlayerId(size) => match line {
                "A" | "a" => Self::Scores(size, Player::First),
                "B" | "b" => Self::Scores(size, Player::Second),
                _ => return Err(ExpectedLine("the player, A or B")),
            },
            Self::Scores(size, seat) => {
                let scores: Option<Vec<_>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
                let scores =
                    scores.and_then(|scores| scores.try_into().ok()).ok_or(ExpectedLine("two scores"))?;
                Self::BoxCount(Turn { size, seat, scores, listed: BoxSet::EMPTY, free: LineSet::EMPTY })
            }
            Self::BoxCount(turn) => {
                let count = line.parse().ok().filter(|count| (1..=turn.size.boxes().len()).contains(count));
                Self::Boxes(turn, count.ok_or(ExpectedLine("the number of open boxes"))?)
            }
            Self::Boxes(mut turn, count) => {
                let (id, lines) = parse_sides(&mut line.split_whitespace(), turn.size)
                    .filter(|&(id, _)| !turn.listed.contains(id))
                    .ok_or(ExpectedLine("another box of the board and its free sides, such as A1 LTRB"))?;
                turn.listed |= BoxSet::from(id);
                turn.free |= lines.into_iter().collect::<LineSet>();
                if turn.listed.len() == count {
                    *self = Self::Scores(turn.size, turn.seat);
                    return turn.position().map(Some);
                }
                Self::Boxes(turn, count)
            }
        };
        Ok(None)
    }
}

impl Turn {
    /// The protocol does not say who owns which box, so the closed boxes are shared out to fit the scores.
    fn position(self) -> Result<Position, ExpectedLine> {
        let mut setup = Setup::new(self.size, Rules::STANDARD);
        (setup.drawn, setup.to_move) = (self.size.lines() - self.free, self.seat);
        let mut closed = (self.size.boxes() - self.listed).iter();
        for (player, score) in [self.seat, self.seat.opponent()].into_iter().zip(self.scores) {
            setup.owned[player] = closed.by_ref().take(score).collect();
            if setup.owned[player].len() < score {
                return Err(ExpectedLine("scores that fit the closed boxes"));
            }
        }
        let position = setup.build().ok().filter(|position| position.open_boxes() == self.listed);
        position.ok_or(ExpectedLine("every box with a free side to be listed"))
    }
}
