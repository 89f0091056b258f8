//! An Apple II that runs Applesoft programs and their disks with no ROM.
//!
//! A [`Machine`] is 48K of memory, a 6502, a screen, a speaker, a keyboard and paddles. Applesoft
//! and the monitor are native code that keeps its state where the ROM does, so programs that poke
//! the interpreter or call into it run unchanged. The machine is a [`cresset_core::Game`].
//!
//! ```
//! use cresset_apple2::{Machine, Outcome, Program};
//!
//! let program = Program::parse(b"10 INPUT N: PRINT N ^ 2")?;
//! let mut machine = Machine::for_batch(&program, b"7\n");
//! assert_eq!(machine.run_batch(1_000_000), Outcome::Finished);
//! assert_eq!(machine.take_output(), b"?7\n49.0000001\n");
//! assert_eq!(machine.number("N"), Some(7.0));
//! # Ok::<(), cresset_apple2::ProgramError>(())
//! ```

#![cfg_attr(
    not(test),
    deny(
        clippy::disallowed_macros,
        clippy::disallowed_methods,
        clippy::disallowed_types
    )
)]

mod basic;
pub mod cpu;
pub mod disk;
pub mod dos;
mod float;
pub mod hires;
mod machine;
mod memory;
mod rom;
mod seam;
pub mod speaker;
pub mod video;
pub mod zp;

pub use basic::{Program, ProgramError, TooLarge};
pub use float::Real;
pub use machine::{CONTROLS, Called, Machine, Outcome, Wait};
pub use seam::{Dos, Next, TRAP};

/// The processor's cycles in one second.
pub const CYCLES_PER_SECOND: u64 = 1_020_484;
