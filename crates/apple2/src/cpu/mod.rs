//! The NMOS 6502: its documented instructions, with exact cycle counts.
//!
//! The registers live in local variables for the length of a [`Cpu::run`], and the flags are kept
//! as the values that they come from, so that most instructions are a handful of the host's.

mod arithmetic;
mod instructions;

use arithmetic::Flags;
use serde::{Deserialize, Serialize};

/// The carry flag in [`Cpu::p`].
pub const CARRY: u8 = 0x01;
/// The zero flag.
pub const ZERO: u8 = 0x02;
/// The sign flag.
pub const NEGATIVE: u8 = 0x80;
const INTERRUPT: u8 = 0x04;
const DECIMAL: u8 = 0x08;
const PUSHED: u8 = 0x30;
const OVERFLOW: u8 = 0x40;

/// The registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the registers go by their usual names")]
pub struct Cpu {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    pub p: u8,
    pub pc: u16,
}

/// What the processor is wired to. `now` is the cycle count at the end of the instruction.
pub trait Bus {
    /// Reads a byte that cannot be a device: an instruction, the zero page or the stack.
    fn fetch(&self, address: u16) -> u8;
    /// Reads any byte.
    fn read(&mut self, address: u16, now: u64) -> u8;
    /// Writes any byte.
    fn write(&mut self, address: u16, value: u8, now: u64);
    /// Whether to stop before the instruction at `pc`.
    fn stops(&self, pc: u16, now: u64) -> bool;
    /// Hears of cycles spent in a loop that only counts a register down.
    fn idled(&mut self, _cycles: u64) {}
}

/// Why the processor stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The bus said so.
    Stopped,
    /// It jumped or branched to the same instruction.
    Stuck,
    /// The opcode at `pc` is not a documented one.
    Undocumented,
}

impl Cpu {
    /// Runs, adding to `clock`, until there is a reason to stop.
    pub fn run(&mut self, bus: &mut impl Bus, clock: &mut u64) -> Exit {
        let Self { a, x, y, s, p, pc } = *self;
        let mut core = Core {
            bus,
            a,
            x,
            y,
            s,
            pc,
            now: *clock,
            flags: Flags::from(p),
        };
        let exit = loop {
            if core.bus.stops(core.pc, core.now) {
                break Exit::Stopped;
            }
            if let Some(exit) = core.step() {
                break exit;
            }
        };
        let Core {
            a,
            x,
            y,
            s,
            pc,
            now,
            flags,
            ..
        } = core;
        (*self, *clock) = (
            Self {
                a,
                x,
                y,
                s,
                p: flags.byte(),
                pc,
            },
            now,
        );
        exit
    }

    /// Sets or clears flags.
    pub fn set_flag(&mut self, flag: u8, on: bool) {
        self.p = if on { self.p | flag } else { self.p & !flag };
    }

    /// Loads the accumulator, and sets the flags as `LDA` does.
    pub fn load_a(&mut self, value: u8) {
        self.a = value;
        self.set_flag(ZERO, value == 0);
        self.set_flag(NEGATIVE, value >= 0x80);
    }
}

/// The processor in the middle of a run.
struct Core<'a, B> {
    bus: &'a mut B,
    a: u8,
    x: u8,
    y: u8,
    s: u8,
    pc: u16,
    now: u64,
    flags: Flags,
}
