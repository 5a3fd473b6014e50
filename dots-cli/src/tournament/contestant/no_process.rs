//! Stands in for `process.rs` on systems without process groups, where a program could outlive the runner.

use std::fmt::Display;
use std::io;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use dots_solver::Cancel;

use crate::tournament::failure::Failure;
use crate::tournament::log::Transcript;
use crate::tournament::player::PlayerCommand;

pub enum Process {}

impl Process {
    pub fn spawn(_: &PlayerCommand, _: NonZeroUsize, _: &Cancel, _: Transcript) -> Result<Self, Failure> {
        Err(Failure::Runner(io::Error::other("outside programs need Linux, macOS or another Unix")))
    }

    pub fn send(&mut self, _: impl Display) {
        match *self {}
    }

    pub fn receive<T>(
        &mut self,
        _: Duration,
        _: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Failure> {
        match *self {}
    }

    pub fn owes_answer(&self) -> bool {
        match *self {}
    }

    pub fn close_input(&mut self) {
        match *self {}
    }

    pub fn writes_by(&mut self, _: Instant) -> bool {
        match *self {}
    }

    pub fn exits_by(self, _: Instant) -> bool {
        match self {}
    }
}
