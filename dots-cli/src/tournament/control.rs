//! Time controls.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, ensure};
use humantime::format_duration;

use crate::flags;
use crate::protocol::ugi::FOREVER;

/// What limits a player's thinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    MoveTime(Duration),
    Clock { base: Duration, increment: Duration },
    Nodes(u64),
}

/// How long the runner waits for programs.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Patience {
    /// How late a move may be before it loses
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

impl Control {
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
impl fmt::Display for Control {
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
