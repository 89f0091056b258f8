//! The soft switches at `$C000`, the paddles behind some of them, and the 6502's view of it all.

use serde::{Deserialize, Serialize};

use crate::{CYCLES_PER_SECOND, Machine, cpu::Bus, memory::RAM};

/// Two paddles and their buttons.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Paddles {
    pub positions: [u8; 2],
    /// When each button springs back.
    held_until: [u64; 2],
    /// When their timers were last started, which is how they are read.
    triggered: Option<u64>,
}

impl Paddles {
    /// The cycles for which a timer runs, for each step of its paddle.
    const STEP: u64 = 11;

    pub fn centre(&mut self) {
        self.positions = [128; 2];
    }

    pub fn press(&mut self, button: usize, now: u64) {
        self.held_until[button] = now + CYCLES_PER_SECOND / 3;
    }

    pub fn is_pressed(&self, now: u64) -> bool {
        self.held_until.iter().any(|&until| now < until)
    }

    /// Whether the program has read them lately.
    pub fn are_in_use(&self, now: u64) -> bool {
        self.triggered
            .is_some_and(|time| now.saturating_sub(time) < 2 * CYCLES_PER_SECOND)
    }

    fn position(&self, paddle: u8) -> u8 {
        self.positions
            .get(usize::from(paddle % 4))
            .copied()
            .unwrap_or(0)
    }
}

impl Machine {
    /// Reads a byte as a program would.
    #[inline(always)]
    pub(crate) fn read_byte(&mut self, address: u16) -> u8 {
        if address >> 8 == 0xC0 {
            self.touch_switch(address as u8)
        } else {
            self.memory[address]
        }
    }

    /// The keyboard's addresses are left alone: later machines keep switches there.
    pub(crate) fn write_switch(&mut self, address: u16) {
        match address {
            0xC010..0xC020 => drop(self.clear_strobe()),
            0xC020..0xC060 | 0xC070..0xC080 => drop(self.touch_switch(address as u8)),
            _ => {}
        }
    }

    #[inline(never)]
    pub(crate) fn touch_switch(&mut self, switch: u8) -> u8 {
        let (on, now) = (switch % 2 == 1, self.state.clock);
        let (display, paddles) = (&mut self.state.display, &mut self.state.paddles);
        match switch {
            0x00..0x10 => return self.read_latch(),
            0x10 => drop(self.clear_strobe()),
            // Later machines report their state here, and programs wait on it.
            0x11..0x20 => self.pace_poll(false),
            0x30..0x40 => self.click(),
            0x50 | 0x51 => display.graphics = !on,
            0x52 | 0x53 => display.mixed = on,
            0x54 | 0x55 => display.page_2 = on,
            0x56 | 0x57 => display.hires = on,
            0x61 | 0x62 => {
                let pressed = now < paddles.held_until[usize::from(!on)];
                self.polled(pressed);
                return u8::from(pressed) << 7;
            }
            0x64..0x68 => {
                let length = u64::from(paddles.position(switch)) * Paddles::STEP;
                return u8::from(paddles.triggered.is_some_and(|time| now < time + length)) << 7;
            }
            0x70..0x80 => {
                paddles.triggered = Some(now);
                self.pace_poll(false);
            }
            _ => {}
        }
        0
    }

    pub(crate) fn read_paddle(&mut self, paddle: u8) -> u8 {
        self.touch_switch(0x70);
        let position = self.state.paddles.position(paddle);
        self.spend(u64::from(position) * Paddles::STEP);
        position
    }
}

/// The machine as the 6502 sees it.
pub(super) struct Wires<'a>(pub &'a mut Machine);

impl Bus for Wires<'_> {
    #[inline(always)]
    fn fetch(&self, address: u16) -> u8 {
        self.0.memory[address]
    }

    #[inline(always)]
    fn read(&mut self, address: u16, now: u64) -> u8 {
        if address >> 8 == 0xC0 {
            self.0.state.clock = now;
        }
        self.0.read_byte(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, now: u64) {
        if !self.0.poke_unwatched(address, value) {
            self.0.state.clock = now;
            self.0.poke_watched(address, value);
        }
    }

    #[inline(always)]
    fn stops(&self, pc: u16, now: u64) -> bool {
        now >= self.0.limit || usize::from(pc) >= RAM
    }

    #[inline(always)]
    fn idled(&mut self, cycles: u64) {
        self.0.pace_delay(cycles);
    }
}
