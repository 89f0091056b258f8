//! The monitor's routines for text, sound and memory.

use super::{COUT1, HOME, INPORT, KEYIN, OUTPORT, RTS, TEXT};
use crate::{Machine, basic::Step, video, zp};

impl Machine {
    fn output_hex(&mut self, bytes: &[u8]) -> Step {
        bytes
            .iter()
            .flat_map(|byte| [byte >> 4, byte & 15])
            .try_for_each(|digit| self.output_digit(digit))
    }

    fn output_digit(&mut self, digit: u8) -> Step {
        self.cpu.a = b"0123456789ABCDEF"[usize::from(digit & 15)] | 0x80;
        self.output(self.cpu.a)
    }

    fn output_spaces(&mut self, count: u8) -> Step {
        self.cpu.x = 0;
        (0..=count.wrapping_sub(1)).try_for_each(|_| self.output(0xA0))
    }

    /// PR# and IN#.
    fn connect(&mut self, hook: u16, slot: u8) {
        let own = if hook == zp::OUTPUT_HOOK {
            COUT1
        } else {
            KEYIN
        };
        self.memory.set_word(
            hook,
            if slot.is_multiple_of(16) {
                own
            } else {
                0xC000 | u16::from(slot % 16) << 8
            },
        );
    }

    pub(super) fn monitor_routine(&mut self, address: u16) -> Step<bool> {
        let crate::cpu::Cpu { a, x, y, .. } = self.cpu;
        match address {
            COUT1 | 0xFDF6 => {
                self.show(a);
                self.cpu.load_a(if a < 0xA0 {
                    a
                } else {
                    a & self.memory[zp::INVERSE]
                });
            }
            0xFDED => return self.go_to_output_hook(a),
            0xFD8E => return self.go_to_output_hook(0x8D),
            0xFF3A => return self.go_to_output_hook(0x87),
            // CROUT1
            0xFD8B => {
                self.clear_row_from(self.memory[zp::COLUMN]);
                return self.go_to_output_hook(0x8D);
            }
            0xFDDA => self.output_hex(&[a])?,    // PRBYTE
            0xFDE3 => self.output_digit(a)?,     // PRHEX
            0xF940 => self.output_hex(&[y, x])?, // PRNTYX
            0xF941 => self.output_hex(&[a, x])?, // PRNTAX
            0xF944 => self.output_hex(&[x])?,    // PRNTX
            0xF948 => self.output_spaces(3)?,    // PRBLNK
            0xF94A => self.output_spaces(x)?,    // PRBL2
            0xFF2D => b"ERR\x07"
                .iter()
                .try_for_each(|byte| self.output(byte | 0x80))?,

            0xFBFD => self.put(a),               // VIDOUT
            0xFBF0 => self.store_and_advance(a), // STORADV
            0xFBF4 => self.advance_cursor(),
            0xFC10 => self.backspace(),
            0xFC1A => self.cursor_up(),
            0xFC62 => self.carriage_return(),
            0xFC66 => self.line_feed(),
            0xFC70 => self.scroll(),
            0xFC42 => self.clear_rest_of_window(),
            HOME => self.home(),
            0xFB60 => {
                self.home();
                self.poke_array(0x40F, b"APPLE ][".map(|byte| byte | 0x80));
            }
            0xFC9C => self.clear_row_from(self.memory[zp::COLUMN]),
            0xFC9E => self.clear_row_from(y),
            0xFB5B => self.move_to_row(a),                    // TABV
            0xFC22 => self.move_to_row(self.memory[zp::ROW]), // VTAB
            0xFC24 => self.cpu.a = self.address_row(a) as u8, // VTABZ
            0xFBC1 => self.memory.set_word(zp::ROW_ADDRESS, video::text_row(a)), // BASCALC
            0xFB4B => self.open_window(a),                    // SETWND
            // INIT, Applesoft's TEXT and SETTXT, each doing less than the one before.
            0xFB2F | TEXT | 0xFB39 => {
                let display = &mut self.state.display;
                display.hires &= address != 0xFB2F;
                display.page_2 &= address == 0xFB39;
                display.graphics = false;
                self.open_window(0);
            }
            0xFE80 => self.memory[zp::INVERSE] = 0x3F,
            0xFE84 => self.memory[zp::INVERSE] = 0xFF,
            0xFE89 => self.connect(zp::INPUT_HOOK, 0),
            0xFE93 => self.connect(zp::OUTPUT_HOOK, 0),
            INPORT => self.connect(zp::INPUT_HOOK, a),
            OUTPORT => self.connect(zp::OUTPUT_HOOK, a),

            0xFBD9 if a != 0x87 => {}
            0xFBD9 | 0xFBDD => self.bell(),
            0xFBE2 => self.ring(192),
            0xFBE4 => self.ring(y),
            0xFB1E => self.cpu.y = self.read_paddle(x), // PREAD
            // INSDS2, as far as relocating loaders use it.
            0xF88E => (self.memory[0x2F], self.cpu.y) = (operand_length(a), 0),
            0xFE2C => self.move_memory(y),
            0xFB6F => self.poke(0x3F4, self.memory[0x3F3] ^ 0xA5), // SETPWRC
            0xFF4A => self
                .memory
                .set_array(zp::REGISTERS, [a, x, y, self.cpu.p, self.cpu.s]),
            0xFF3F => {
                [self.cpu.a, self.cpu.x, self.cpu.y, self.cpu.p] = self.memory.array(zp::REGISTERS)
            }
            // The second tells a IIGS from the rest by doing nothing.
            RTS | 0xFE1F => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Jumps through the hook, which may then take as long as it likes.
    fn go_to_output_hook(&mut self, byte: u8) -> Step<bool> {
        self.cpu.a = byte;
        self.push_word(self.memory.word(zp::OUTPUT_HOOK).wrapping_sub(1));
        Ok(true)
    }

    /// Copies upward a byte at a time, so that an overlap repeats a pattern.
    pub(super) fn move_memory(&mut self, offset: u8) {
        let [from, last, to] =
            [zp::MOVE_FROM, zp::MOVE_LAST, zp::MOVE_TO].map(|pointer| self.memory.word(pointer));
        let more = last.saturating_sub(from);
        for n in (0..=more).map(|n| n.wrapping_add(offset.into())) {
            self.poke(to.wrapping_add(n), self.memory[from.wrapping_add(n)]);
        }
        self.memory
            .set_word(zp::MOVE_FROM, from.wrapping_add(more).wrapping_add(1));
        self.memory
            .set_word(zp::MOVE_TO, to.wrapping_add(more).wrapping_add(1));
        self.spend(55 * u64::from(more));
    }
}

/// How many bytes follow a documented opcode.
fn operand_length(opcode: u8) -> u8 {
    match (opcode, opcode & 0x1F) {
        (0x20, _) | (_, 0x0C..=0x0E | 0x19 | 0x1C..=0x1E) => 2,
        (0x00 | 0x40 | 0x60, _) | (_, 0x08 | 0x0A | 0x18 | 0x1A) => 0,
        _ => 1,
    }
}
