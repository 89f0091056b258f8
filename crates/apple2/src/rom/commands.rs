//! As much of the monitor's command line as programs use to put machine code in memory.
//!
//! They poke a line such as `300:A9 C1 60 N D823G` into the input buffer and `CALL -144`. The line
//! stores bytes or moves a range, and its last command goes back to BASIC.

use crate::{
    Machine,
    basic::{BUFFER, Step},
    zp,
};

/// Obeys the line in the buffer.
pub(super) const OBEY: u16 = 0xFF70;
/// Where a routine started by `G` returns to.
pub(super) const ROUTINE_DONE: u16 = 0xFF85;

impl Machine {
    pub(super) fn obey_monitor_line(&mut self) -> Step {
        let line: Vec<u8> = self
            .memory
            .slice(BUFFER, u8::MAX)
            .iter()
            .map(|byte| byte & 0x7F)
            .collect();
        let (mut number, mut storing_at) = (None::<u16>, None);
        for &byte in &line {
            self.charge(100);
            if let Some(digit) = char::from(byte).to_digit(16) {
                number = Some(number.unwrap_or(0) << 4 | digit as u16);
                continue;
            }
            match (byte, number.take(), storing_at) {
                (b' ', Some(value), Some(address)) => {
                    self.poke(address, value as u8);
                    storing_at = Some(address.wrapping_add(1));
                }
                (b' ', None, _) => {}
                (b':', address @ Some(_), _) => storing_at = address,
                (b'N', None, _) => (self.memory[zp::INVERSE], storing_at) = (0xFF, None),
                (b'<', Some(address), _) => self.memory.set_word(zp::MOVE_TO, address),
                (b'.', Some(address), _) => self.memory.set_word(zp::MOVE_FROM, address),
                (b'M', Some(address), _) => {
                    self.memory.set_word(zp::MOVE_LAST, address);
                    self.move_memory(0);
                }
                (b'G', Some(address), _) => {
                    self.push_word(ROUTINE_DONE - 1);
                    return Err(self.leave_for(address));
                }
                _ => break,
            }
        }
        self.enter_monitor()
    }

    pub(super) fn enter_monitor(&mut self) -> Step {
        let address = self.cpu.pc;
        Err(self.fault(format_args!(
            "the program left for the monitor at ${address:04X}, which Cresset lacks"
        )))
    }
}
