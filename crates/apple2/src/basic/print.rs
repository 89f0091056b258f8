//! PRINT and the statements that move its cursor.

use super::{Error, Step, cost};
use crate::{Machine, float::Float, zp};

impl Machine {
    /// Prints a character as BASIC does: flashing if need be, through the hook, at `SPEED=`.
    pub(crate) fn print_byte(&mut self, byte: u8) -> Step {
        let byte = byte | 0x80;
        self.charge(cost::PRINT_CHARACTER);
        self.output(if byte < 0xA0 {
            byte
        } else {
            byte | self.memory[zp::FLASH]
        })?;
        match self.memory[zp::SPEED] {
            1 => {}
            pause => self.pause(pause),
        }
        Ok(())
    }

    pub(crate) fn print_text(&mut self, text: &str) -> Step {
        text.bytes().try_for_each(|byte| self.print_byte(byte))
    }

    pub(crate) fn print_string(&mut self, string: u16) -> Step {
        let text = self.release(string);
        (0..text.length)
            .try_for_each(|n| self.print_byte(self.memory[text.address.wrapping_add(n.into())]))
    }

    /// Writes a number out at the bottom of the stack's page, or from `$FF` for STR$, with a zero
    /// after it. Returns its length.
    pub(crate) fn format_at(&mut self, address: u16, number: Float) -> Result<u8, Error> {
        let mut text = std::mem::take(&mut self.basic.digits);
        text.clear();
        let cost = number.format(&mut text)?;
        let length = text.len() as u8;
        text.push(0);
        self.poke_bytes(address, &text);
        self.charge(cost);
        self.basic.digits = text;
        Ok(length)
    }

    pub(crate) fn print_number(&mut self, number: Float) -> Step {
        let length = self.format_at(0x100, number)?;
        let string = self.string_at(0x100, length)?;
        self.print_string(string)
    }

    pub(crate) fn print_whole_number(&mut self, number: u16) -> Step {
        self.print_number(Float::from_integer(number.into()))
    }

    pub(crate) fn print_spaces(&mut self, count: u8) -> Step {
        (0..count).try_for_each(|_| self.print_byte(b' '))
    }

    /// The third zone is reached only from before column 24.
    pub(super) fn print_comma(&mut self) -> Step {
        match self.memory[zp::COLUMN] {
            24.. => return self.print_byte(b'\r'),
            column => self.memory[zp::COLUMN] = (column + 16) & 0xF0,
        }
        Ok(())
    }

    pub(super) fn htab(&mut self, column: u8) -> Step {
        let column = column.wrapping_sub(1);
        (0..column / 40).try_for_each(|_| self.print_byte(b'\r'))?;
        self.memory[zp::COLUMN] = column % 40;
        Ok(())
    }
}
