//! Running with no player: a program with all its keys given at the start, or one subroutine.

use std::time::Duration;

use cresset_core::Speed;

use super::{Halt, Wait, keyboard::Keyboard};
use crate::{Machine, Program, basic::START};

/// How far a batch run has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has more to do.
    Running,
    /// It has come back to the prompt with no keys left. A BASIC error ends in this way too.
    Finished,
    /// It can never finish, for the reason given.
    Failed(String),
}

/// What came of [`Machine::call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Called {
    /// From the subroutine's first instruction to the end of its `RTS`.
    pub cycles: u64,
    /// When it moved the speaker, counted in the same way to the end of each instruction.
    pub toggles: Vec<u64>,
}

impl Machine {
    /// A machine about to run a program, with the next of these keys always waiting. A line ending
    /// of any kind is Return.
    pub fn for_batch(program: &Program, keys: &[u8]) -> Self {
        let mut machine = Self::about_to_run(program, START);
        let single = keys
            .iter()
            .enumerate()
            .filter(|&(at, _)| !keys[at..].starts_with(b"\r\n"));
        let keys = single.map(|(_, &key)| if key == b'\n' { b'\r' } else { key & 0x7F });
        (machine.state.keyboard, machine.batch) = (Keyboard::with_keys(keys), true);
        machine
    }

    /// Runs flat out for at most about this many cycles.
    pub fn run_batch(&mut self, cycles: u64) -> Outcome {
        self.pace
            .start(Speed::Unlimited, Duration::MAX, self.state.clock);
        self.run(self.state.clock.saturating_add(cycles));
        match &self.state.halt {
            None => Outcome::Running,
            Some(Halt::Finished) => Outcome::Finished,
            Some(Halt::Fault(reason)) => Outcome::Failed(reason.clone()),
            Some(Halt::Waiting(Wait::Forever)) => {
                Outcome::Failed(self.placed("the program loops for ever"))
            }
            Some(Halt::Waiting(_)) => {
                Outcome::Failed(self.placed("the program waits for a key, and there are none left"))
            }
        }
    }

    /// What has been printed since the last call. In a batch run that is every byte to reach the
    /// screen's routine, in seven bits, with Return as a line feed and without NULs.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.transcript.take_bytes()
    }

    /// Runs the machine code at an address until it returns, or says why it did not.
    pub fn call(&mut self, address: u16, most_cycles: u64) -> Result<Called, String> {
        self.pace.take_clicks();
        self.pace
            .start(Speed::Original, Duration::MAX, self.state.clock);
        let start = self.state.clock;
        let returned = self.try_subroutine(address, most_cycles);
        self.pace.finish(self.state.clock);
        match (returned, self.state.halt.take()) {
            (Ok(true), _) => Ok(Called {
                cycles: self.state.clock - start,
                toggles: self.pace.take_clicks().0,
            }),
            (_, Some(Halt::Fault(reason))) => Err(reason),
            _ => Err(format!("the machine code at ${address:04X} did not return")),
        }
    }
}
