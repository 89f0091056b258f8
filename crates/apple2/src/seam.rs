//! Where a disk operating system joins the machine.
//!
//! It does so as the real ones do: it points the hooks at `$36` and `$38`, and the vectors in page
//! 3, at addresses of its own. At each it stores the byte [`TRAP`], which is no 6502 instruction,
//! and whenever the processor reaches one, [`Dos::enter`] is called with the registers as they are.

use std::any::Any;

use cresset_core::{Disk, RestoreError, Snapshot};

use crate::{
    CYCLES_PER_SECOND, Machine,
    basic::{Step, Stop},
    machine::Halt,
    rom, zp,
};

/// Marks an entry point that is served natively.
pub const TRAP: u8 = 0x02;

/// A disk operating system.
pub trait Dos: Any + Send {
    /// Installs itself after Applesoft's cold start, and starts the greeting program.
    fn boot(&mut self, machine: &mut Machine) -> Next;

    /// Serves a [`TRAP`] in RAM, or any address in the slots' `$C100-$CFFF`.
    fn enter(&mut self, machine: &mut Machine, address: u16) -> Next;

    /// Obeys a line typed at the prompt, or leaves it to BASIC by giving `None`.
    fn command(&mut self, machine: &mut Machine, line: &[u8]) -> Option<Next>;

    /// Hears that BASIC is about to print an error, BREAK or its prompt.
    fn prompt(&mut self, _machine: &mut Machine) {}

    /// Whether there is another disk to put in the drive.
    fn can_swap(&self) -> bool {
        false
    }

    /// Puts the next disk in the drive, and says so in words for the player.
    fn swap(&mut self) -> Option<String> {
        None
    }

    /// Every disk as it is now.
    fn disks(&self) -> Vec<Disk>;

    /// Its whole state, which is stored within the machine's.
    fn snapshot(&self) -> Snapshot;

    /// Returns to a snapshot. On failure it is unchanged.
    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError>;
}

/// Where the machine goes after a call to the [`Dos`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    /// Back to the caller.
    Return,
    /// On to another routine, which will return to the caller.
    Jump(u16),
    /// Into a machine-code program, and if that returns, to the next statement or the prompt.
    Call(u16),
    /// To the ONERR handler, with this code.
    Error(u8),
    /// To the prompt, by way of "BREAK IN" the line if a program is running.
    Break,
    /// Into the program with its variables cleared, at its start or at a line.
    Run(Option<u16>),
    /// The same, keeping the variables.
    Chain(Option<u16>),
    /// To the prompt.
    Prompt,
    /// Through a cold start.
    Reboot,
    /// Nowhere: nothing is served at this address.
    Missing,
    /// Nowhere, for the reason given.
    Fault(String),
}

impl Machine {
    /// The operating system, if it is a `T`.
    pub fn dos<T: Dos>(&self) -> Option<&T> {
        (self.dos.as_deref()? as &dyn Any).downcast_ref()
    }

    /// The operating system, if it is a `T`, to be changed.
    pub fn dos_mut<T: Dos>(&mut self) -> Option<&mut T> {
        (self.dos.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Starts again from the disk that is now in the drive, as `PR#6` does.
    pub fn reboot(&mut self) {
        (self.cpu.pc, self.state.halt) = (rom::POWER_ON, None);
    }

    /// Has the disks stored as working copies when the machine next waits or polls, or else in
    /// half a minute, so that a save of several files is kept whole.
    pub fn keep_disks(&mut self) {
        self.state
            .keep_disks_by
            .get_or_insert(self.state.clock + 30 * CYCLES_PER_SECOND);
        self.interrupt();
    }

    pub(crate) fn ask_dos<T>(
        &mut self,
        ask: impl FnOnce(&mut dyn Dos, &mut Self) -> T,
    ) -> Option<T> {
        let mut dos = self.dos.take()?;
        self.state.watchdog.reset();
        let answer = ask(dos.as_mut(), self);
        self.dos = Some(dos);
        Some(answer)
    }

    /// Calls the DOS as a subroutine that returns to the prompt. Gives `None` if it does nothing.
    pub(crate) fn call_dos_from_prompt(
        &mut self,
        ask: impl FnOnce(&mut dyn Dos, &mut Self) -> Option<Next>,
    ) -> Option<Step> {
        let s = self.cpu.s;
        self.push_word(rom::PROMPT - 1);
        let next = self.ask_dos(ask).flatten();
        if !matches!(next, Some(Next::Return | Next::Jump(_) | Next::Call(_))) {
            self.cpu.s = s;
        }
        Some(self.follow(next?))
    }

    pub(crate) fn follow(&mut self, next: Next) -> Step {
        match next {
            Next::Return => self.return_to_caller(),
            Next::Jump(address) => self.cpu.pc = address,
            Next::Call(address) if self.basic.nesting == 0 => self.cpu.pc = address,
            Next::Call(address) => return Err(self.end_statement_in(address)),
            Next::Error(code) => {
                self.cpu.x = code;
                return Err(self.leave_for(rom::ERROR));
            }
            Next::Break => {
                self.reset_stack();
                let running = self.line().is_some();
                return Err(self.leave_for(if running { rom::BREAK } else { rom::PROMPT }));
            }
            Next::Run(line) | Next::Chain(line) => {
                if matches!(next, Next::Run(_)) {
                    self.clear();
                }
                self.memory[zp::ON_ERROR] = 0;
                self.memory[zp::PROMPT] = 0;
                self.restore_data();
                self.reset_stack();
                let start = self.start_of(line)?;
                return Err(self.go_on_at(start));
            }
            Next::Prompt => return Err(self.leave_for(rom::PROMPT)),
            Next::Reboot => return Err(self.leave_for(rom::POWER_ON)),
            Next::Missing => return Err(self.missing(self.cpu.pc)),
            Next::Fault(reason) => {
                self.state.halt = Some(Halt::Fault(reason));
                return Err(Stop::Leave);
            }
        }
        Ok(())
    }
}
