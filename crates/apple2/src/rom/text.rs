//! The text window and its cursor.

use crate::{Machine, basic::cost, video, zp};

const SPACE: u8 = 0xA0;

impl Machine {
    /// Prints a character on the screen, with no regard to the output hook. Bit 7 is normally set.
    pub fn show(&mut self, byte: u8) {
        let place = |machine: &Self| (machine.memory[zp::COLUMN], machine.memory[zp::ROW]);
        let from = place(self);
        self.state.watchdog.reset();
        self.put(if byte < SPACE {
            byte
        } else {
            byte & self.memory[zp::INVERSE]
        });
        if self.batch {
            self.transcript.push(byte);
        } else {
            self.transcript.lay_out(byte, from, place(self));
        }
    }

    /// Prints ASCII text in the same way, with a line feed as Return.
    pub fn show_text(&mut self, text: &str) {
        text.bytes()
            .for_each(|byte| self.show(if byte == b'\n' { b'\r' } else { byte } | 0x80));
    }

    pub(super) fn put(&mut self, byte: u8) {
        self.charge(cost::SHOW_CHARACTER);
        match byte {
            0x87 => self.bell(),
            0x88 => self.backspace(),
            0x8A => self.line_feed(),
            0x8D => self.carriage_return(),
            0x80..SPACE => {}
            _ => self.store_and_advance(byte),
        }
    }

    pub(crate) fn cursor_address(&self) -> u16 {
        self.memory
            .word(zp::ROW_ADDRESS)
            .wrapping_add(self.memory[zp::COLUMN].into())
    }

    pub(super) fn store_and_advance(&mut self, byte: u8) {
        self.poke(self.cursor_address(), byte);
        self.advance_cursor();
    }

    pub(super) fn advance_cursor(&mut self) {
        self.memory[zp::COLUMN] = self.memory[zp::COLUMN].wrapping_add(1);
        if self.memory[zp::COLUMN] >= self.memory[zp::WINDOW_WIDTH] {
            self.carriage_return();
        }
    }

    pub(super) fn backspace(&mut self) {
        self.memory[zp::COLUMN] = self.memory[zp::COLUMN].wrapping_sub(1);
        if self.memory[zp::COLUMN] >= 0x80 {
            self.memory[zp::COLUMN] = self.memory[zp::WINDOW_WIDTH].wrapping_sub(1);
            self.cursor_up();
        }
    }

    pub(super) fn cursor_up(&mut self) {
        if self.memory[zp::ROW] > self.memory[zp::WINDOW_TOP] {
            self.move_to_row(self.memory[zp::ROW] - 1);
        }
    }

    pub(super) fn carriage_return(&mut self) {
        self.memory[zp::COLUMN] = 0;
        self.line_feed();
    }

    pub(super) fn line_feed(&mut self) {
        match self.memory[zp::ROW].wrapping_add(1) {
            row if row < self.memory[zp::WINDOW_BOTTOM] => self.move_to_row(row),
            _ => self.scroll(),
        }
    }

    pub(crate) fn move_to_row(&mut self, row: u8) {
        self.memory[zp::ROW] = row;
        self.address_row(row);
    }

    /// Points the row address at a row of the window, and gives it.
    pub(super) fn address_row(&mut self, row: u8) -> u16 {
        let [low, high] = video::text_row(row).to_le_bytes();
        self.memory.set_array(
            zp::ROW_ADDRESS,
            [low.wrapping_add(self.memory[zp::WINDOW_LEFT]), high],
        );
        self.charge(70);
        self.memory.word(zp::ROW_ADDRESS)
    }

    pub(super) fn scroll(&mut self) {
        let (top, width) = (self.memory[zp::WINDOW_TOP], self.memory[zp::WINDOW_WIDTH]);
        let mut above = self.address_row(top);
        for row in top.saturating_add(1)..self.memory[zp::WINDOW_BOTTOM] {
            let below = self.address_row(row);
            self.copy(below, std::mem::replace(&mut above, below), width.into());
            self.charge(16 * u32::from(width));
        }
        self.clear_row_from(0);
        self.address_row(self.memory[zp::ROW]);
    }

    /// Clears one cell at the least.
    pub(super) fn clear_row_from(&mut self, column: u8) {
        let length = self.memory[zp::WINDOW_WIDTH].saturating_sub(column).max(1);
        self.fill(
            self.memory
                .word(zp::ROW_ADDRESS)
                .wrapping_add(column.into()),
            length.into(),
            SPACE,
        );
        self.charge(14 * u32::from(length));
    }

    pub(super) fn clear_rest_of_window(&mut self) {
        let first = self.memory[zp::ROW];
        for row in first..=first.max(self.memory[zp::WINDOW_BOTTOM].saturating_sub(1)) {
            self.address_row(row);
            self.clear_row_from(if row == first {
                self.memory[zp::COLUMN]
            } else {
                0
            });
        }
        self.address_row(first);
    }

    pub(super) fn home(&mut self) {
        (self.memory[zp::COLUMN], self.memory[zp::ROW]) = (0, self.memory[zp::WINDOW_TOP]);
        self.clear_rest_of_window();
    }

    /// Opens the window from a row to the bottom, with the cursor on its last row.
    pub(super) fn open_window(&mut self, top: u8) {
        self.memory.set_array(zp::WINDOW_LEFT, [0, 40, top, 24]);
        self.move_to_row(23);
    }

    /// A tenth of a second at about 1 kHz.
    pub(super) fn bell(&mut self) {
        self.spend(11_117);
        self.ring(192);
    }

    pub(super) fn ring(&mut self, clicks: u8) {
        for _ in 0..=clicks.wrapping_sub(1) {
            self.spend(546);
            self.click();
        }
    }
}
