//! Fits concurrent games to the cores and the memory.

use dots_solver::Options;

use super::player::PlayerSpec;

/// Each running program takes four file descriptors, and many systems allow only 1,024.
const MOST_IDLE_PROGRAMS: usize = 128;

#[derive(Clone, Copy, Debug)]
pub struct Concurrency {
    /// The games that run at once.
    pub games: usize,
    /// Whether there is room for programs to stay running between their pairings.
    pub keep_idle: bool,
}

impl Concurrency {
    /// As many games as fit the machine, and at least one. Only the mover thinks, but both players hold memory.
    pub fn most_games(players: &[PlayerSpec], machine: Options) -> usize {
        let threads = players.iter().map(|player| player.resources.threads.get()).max().unwrap_or(1);
        let mut memory: Vec<_> = players.iter().map(|player| player.resources.memory).collect();
        memory.sort_unstable();
        let largest_two = memory.into_iter().rev().take(2).fold(0, u64::saturating_add);
        let by_memory = usize::try_from(machine.memory / largest_two.max(1)).unwrap_or(usize::MAX);
        (machine.threads.get() / threads).min(by_memory).max(1)
    }

    pub fn new(games: usize, players: &[PlayerSpec], machine: Options) -> Self {
        let everyone = players.iter().map(|player| player.resources.memory).fold(0, u64::saturating_add);
        let programs = players.iter().filter(|player| player.is_program()).count() * games;
        Self { games, keep_idle: everyone <= machine.memory / games as u64 && programs <= MOST_IDLE_PROGRAMS }
    }
}
