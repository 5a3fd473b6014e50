//! Time controls, and the clocks that keep them.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, ensure};
use dots_engine::{ByPlayer, Player};
use humantime::format_duration;

use crate::flags;
use crate::protocol::ugi::{FOREVER, Go};

/// What limits a player's thinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    MoveTime(Duration),
    Clock { base: Duration, increment: Duration },
    Nodes(u64),
}

/// The flags that choose a time control for all players who set none.
#[derive(clap::Args, Clone, Copy, Debug)]
#[group(multiple = false)]
pub struct LimitArgs {
    /// The time for each move, such as 100ms; a bare number counts milliseconds [default: see below]
    #[arg(long, value_name = "TIME", value_parser = TimeControl::parse_movetime)]
    movetime: Option<TimeControl>,

    /// A clock for the game and an increment for each line, such as 10+0.1 in seconds [default: none]
    #[arg(long, visible_alias = "tc", value_name = "BASE+INC", value_parser = TimeControl::parse_clock)]
    clock: Option<TimeControl>,

    /// The nodes for each move [default: see below]
    #[arg(long, value_name = "N", value_parser = TimeControl::parse_nodes)]
    nodes: Option<TimeControl>,
}

impl LimitArgs {
    pub fn control(self) -> Option<TimeControl> {
        self.movetime.or(self.clock).or(self.nodes)
    }
}

/// How long the runner waits for programs.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Timeouts {
    /// How late a program's move may be before it loses
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "100ms")]
    pub time_margin: Duration,

    /// How long a program may take to start, or to get ready for a game
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "10s")]
    pub startup_time: Duration,

    /// How long a program may take over a move that only nodes limit
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "60s")]
    pub stall_time: Duration,
}

fn within_a_year(time: Duration) -> anyhow::Result<Duration> {
    ensure!(time <= FOREVER, "the time must be at most a year");
    Ok(time)
}

fn parse_time(text: &str) -> anyhow::Result<Duration> {
    within_a_year(flags::parse_time(text)?)
}

fn at_least_a_millisecond(time: Duration) -> anyhow::Result<Duration> {
    ensure!(time >= Duration::from_millis(1), "the time must be at least 1ms");
    Ok(time)
}

impl TimeControl {
    pub fn parse_movetime(text: &str) -> anyhow::Result<Self> {
        at_least_a_millisecond(parse_time(text)?).map(Self::MoveTime)
    }

    /// `BASE` or `BASE+INCREMENT`. Bare numbers count seconds, as in other runners.
    pub fn parse_clock(text: &str) -> anyhow::Result<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let base = at_least_a_millisecond(within_a_year(flags::parse_time_in(base, 1.0)?)?)?;
        Ok(Self::Clock { base, increment: within_a_year(flags::parse_time_in(increment, 1.0)?)? })
    }

    pub fn parse_nodes(text: &str) -> anyhow::Result<Self> {
        text.parse().ok().filter(|&nodes| nodes > 0).map(Self::Nodes).context("expected a number above 0")
    }
}

/// As a player's setting.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MoveTime(time) => write!(f, "movetime={}", format_duration(time)),
            Self::Clock { base, increment } => {
                write!(f, "clock={}+{}", format_duration(base), format_duration(increment))
            }
            Self::Nodes(nodes) => write!(f, "nodes={nodes}"),
        }
    }
}

/// What each player of a game has left.
pub struct Clocks(pub ByPlayer<TimeControl>);

impl Clocks {
    /// The limits of the next move.
    pub fn go(&self, mover: Player) -> Go {
        match self.0[mover] {
            TimeControl::MoveTime(time) => Go { movetime: Some(time), ..Go::default() },
            TimeControl::Nodes(nodes) => Go { nodes: Some(nodes), ..Go::default() },
            TimeControl::Clock { base, increment } => {
                // Engines expect both clocks, so an opponent without one is shown with the mover's.
                let clocks = self.0.map(|control| match control {
                    TimeControl::Clock { base, increment } => (Some(base), increment),
                    _ => (Some(base), increment),
                });
                Go {
                    clock: clocks.map(|clock| clock.0),
                    increment: clocks.map(|clock| clock.1),
                    ..Go::default()
                }
            }
        }
    }

    /// An overrun within the margin empties the clock, and the increment is still earned.
    pub fn charge(&mut self, mover: Player, spent: Duration) {
        if let TimeControl::Clock { base, increment } = &mut self.0[mover] {
            *base = base.saturating_sub(spent) + *increment;
        }
    }
}
