//! Reading keys and lines, through the input hook.

use super::{INLIN, INLIN_PROMPTED, KEYIN, RDKEY};
use crate::{
    Machine,
    basic::{BUFFER, Step, cost},
    zp,
};

const RDCHAR: u16 = 0xFD35;
const GETLN: u16 = 0xFD6A;
const NEXT_CHARACTER: u16 = 0xFD75;

// The addresses that these routines come back to.
const ESCAPED_KEY_READ: u16 = 0xFD32;
const KEY_READ: u16 = 0xFD38;
const CHARACTER_READ: u16 = 0xFD78;
const LINE_READ: u16 = 0xD533;

const BACKSPACE: u8 = 0x88;
const RETURN: u8 = 0x8D;
const FORWARD: u8 = 0x95;
const CANCEL: u8 = 0x98;
const ESC: u8 = 0x9B;

impl Machine {
    /// At the input hook, whether the key is for a line, and so will be echoed.
    pub fn reading_line(&self) -> bool {
        matches!(
            self.stacked_word(1).wrapping_add(1),
            KEY_READ | ESCAPED_KEY_READ
        ) && self.stacked_word(3) == CHARACTER_READ - 1
    }

    /// At the input hook, puts back the character that the flashing cursor stands on.
    pub fn hide_cursor(&mut self) {
        self.poke(self.cursor_address(), self.cpu.a);
    }

    fn call_on(&mut self, routine: u16, then: u16) {
        self.push_word(then - 1);
        self.cpu.pc = routine;
    }

    /// Does one step of a routine that reads keys. Says whether there is one at this address.
    pub(super) fn reads_keys(&mut self, address: u16) -> Step<bool> {
        match address {
            RDKEY => {
                (self.cpu.y, self.cpu.a) =
                    (self.memory[zp::COLUMN], self.memory[self.cursor_address()]);
                self.poke(self.cursor_address(), self.cpu.a & 0x3F | 0x40);
                self.cpu.pc = self.memory.word(zp::INPUT_HOOK);
            }
            0xFD18 => self.cpu.pc = self.memory.word(zp::INPUT_HOOK),
            KEYIN => {
                let Some(key) = self.await_key() else {
                    return Ok(true);
                };
                self.hide_cursor();
                self.cpu.load_a(key);
                self.return_to_caller();
            }
            RDCHAR => self.call_on(RDKEY, KEY_READ),
            KEY_READ if self.cpu.a == ESC => self.call_on(RDKEY, ESCAPED_KEY_READ),
            KEY_READ => self.return_to_caller(),
            ESCAPED_KEY_READ => {
                let again = self.escape(self.cpu.a);
                self.call_on(RDKEY, if again { ESCAPED_KEY_READ } else { KEY_READ });
            }
            0xFD67 => self.start_line(true)?,
            GETLN => self.start_line(false)?,
            0xFD6F => (self.cpu.x, self.cpu.pc) = (0, NEXT_CHARACTER),
            // The second is called to wait for Return.
            NEXT_CHARACTER | 0xFD5A => self.call_on(RDCHAR, CHARACTER_READ),
            CHARACTER_READ => self.add_to_line(self.cpu.a)?,
            INLIN | INLIN_PROMPTED => {
                self.memory[zp::PROMPT] = if address == INLIN { 0x80 } else { self.cpu.x };
                self.call_on(GETLN, LINE_READ);
            }
            LINE_READ | 0xD539 => {
                let typed = self.memory.slice(BUFFER, self.cpu.x.min(239));
                let line: Vec<u8> = typed.iter().map(|key| key & 0x7F).chain([0]).collect();
                self.poke_bytes(BUFFER, &line);
                (self.cpu.a, self.cpu.x, self.cpu.y) = (0, 0xFF, 1);
                self.return_to_caller();
            }
            _ => return Ok(false),
        }
        self.charge(cost::ROUTINE);
        Ok(true)
    }

    fn start_line(&mut self, on_new_row: bool) -> Step {
        if on_new_row {
            self.output(RETURN)?;
        }
        self.output(self.memory[zp::PROMPT])?;
        (self.cpu.x, self.cpu.pc) = (0, NEXT_CHARACTER);
        Ok(())
    }

    fn add_to_line(&mut self, key: u8) -> Step {
        let key = match key {
            FORWARD => self.memory[self.cursor_address()],
            _ => key,
        };
        // Small letters become capitals, unless they may be coming from a file.
        let typed = self.dos.is_none() && key >= 0xE0;
        let (key, length) = (if typed { key - 0x20 } else { key }, self.cpu.x);
        self.poke(BUFFER + u16::from(length), key);
        if key == RETURN {
            self.clear_row_from(self.memory[zp::COLUMN]);
            self.output(RETURN)?;
            self.cpu.a = RETURN;
            self.return_to_caller();
            return Ok(());
        }
        let mask = std::mem::replace(&mut self.memory[zp::INVERSE], 0xFF);
        let echoed = self.output(key);
        self.memory[zp::INVERSE] = mask;
        echoed?;
        if key != BACKSPACE && key != CANCEL && length >= 0xF8 {
            self.output(0x87)?;
        }
        match (key, length) {
            (BACKSPACE, 0) => return self.start_line(true),
            (BACKSPACE, _) => self.cpu.x -= 1,
            (CANCEL, _) | (_, 0xFF) => {
                self.output(b'\\' | 0x80)?;
                return self.start_line(true);
            }
            _ => self.cpu.x += 1,
        }
        self.cpu.pc = NEXT_CHARACTER;
        Ok(())
    }

    /// Obeys the key after Esc, and says whether the next is to be taken in the same way.
    fn escape(&mut self, key: u8) -> bool {
        match key & 0x7F {
            b'@' => self.home(),
            b'A' | b'K' => self.advance_cursor(),
            b'B' | b'J' => self.backspace(),
            b'C' | b'M' => self.line_feed(),
            b'D' | b'I' => self.cursor_up(),
            b'E' => self.clear_row_from(self.memory[zp::COLUMN]),
            b'F' => self.clear_rest_of_window(),
            _ => {}
        }
        b"IJKM".contains(&(key & 0x7F))
    }
}
