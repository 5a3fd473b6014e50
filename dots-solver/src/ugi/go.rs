//! The `go` command, which gives the limits of one move.

use std::fmt;
use std::time::Duration;

use dots_engine::{ByPlayer, Player, Position};

use super::CommandError;
use crate::Limits;
use crate::bots::time_for_move;

/// The longest time that `go` can give. Capping it keeps sums of times from overflowing.
pub const FOREVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// The most that is kept back from a move's time, so that the answer reaches the runner within it.
const MOVE_OVERHEAD: Duration = Duration::from_millis(15);

/// The limits of one search, as the runner states them. `Display` writes the command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// The time that each player has left.
    pub clock: ByPlayer<Option<Duration>>,
    /// The time that each player earns with a line.
    pub increment: ByPlayer<Duration>,
    /// The time within which the answer must arrive.
    pub movetime: Option<Duration>,
    /// The depth to search to.
    pub depth: Option<u64>,
    /// The most nodes to search.
    pub nodes: Option<u64>,
    /// Whether the answer waits for `stop`.
    pub infinite: bool,
}

impl Go {
    /// The share of the mover's clock that this move deserves.
    pub fn time_on_clock(&self, position: &Position) -> Option<Duration> {
        let mover = position.to_move();
        self.clock[mover].map(|left| time_for_move(position, left, self.increment[mover]))
    }

    /// The limits for the mover. They have no depth, so a depth of N stands for 1000 × 2^N nodes.
    pub fn limits(&self, position: &Position) -> Limits<'static> {
        let for_move = self.movetime.map(|time| time - (time / 5).min(MOVE_OVERHEAD));
        let times = [self.time_on_clock(position), for_move, self.infinite.then_some(FOREVER)];
        let nodes = [self.nodes, self.depth.map(|depth| 1000 << depth.min(50))];
        Limits {
            time: times.into_iter().flatten().min(),
            nodes: nodes.into_iter().flatten().min(),
            ..Limits::none()
        }
    }

    pub(super) fn parse<'a>(words: &[&'a str], skipped: &mut Vec<&'a str>) -> Result<Self, CommandError> {
        let (mut go, mut words) = (Self::default(), words.iter());
        while let Some(&limit) = words.next() {
            let mut next = || words.next().and_then(|word| word.parse::<i128>().ok());
            let missing = || CommandError::Number(limit.into());
            let count = |number: Option<i128>| number.and_then(|n| u64::try_from(n).ok()).ok_or_else(missing);
            let time = |number| count(number).map(|millis| Duration::from_millis(millis).min(FOREVER));
            // Some runners let a clock run below zero.
            let clock = |number: Option<i128>| time(number.map(|millis| millis.max(0)));
            match limit.to_ascii_lowercase().as_str() {
                "p1time" => go.clock.first = Some(clock(next())?),
                "p2time" => go.clock.second = Some(clock(next())?),
                "p1inc" => go.increment.first = time(next())?,
                "p2inc" => go.increment.second = time(next())?,
                "movetime" => go.movetime = Some(time(next())?),
                "depth" => go.depth = Some(count(next())?),
                "nodes" => go.nodes = Some(count(next())?),
                "infinite" => go.infinite = true,
                _ => skipped.push(limit),
            }
        }
        Ok(go)
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("go")?;
        for player in Player::BOTH {
            if let Some(time) = self.clock[player] {
                write!(f, " p{}time {}", player.number(), time.as_millis())?;
            }
        }
        if self.clock != ByPlayer::default() || self.increment != ByPlayer::default() {
            let increment = self.increment.map(|time| time.as_millis());
            write!(f, " p1inc {} p2inc {}", increment.first, increment.second)?;
        }
        self.movetime.map_or(Ok(()), |time| write!(f, " movetime {}", time.as_millis()))?;
        self.depth.map_or(Ok(()), |depth| write!(f, " depth {depth}"))?;
        self.nodes.map_or(Ok(()), |nodes| write!(f, " nodes {nodes}"))?;
        f.write_str(if self.infinite { " infinite" } else { "" })
    }
}
