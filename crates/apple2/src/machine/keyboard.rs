//! The keyboard, and telling when a program is only waiting for it.

use std::{collections::VecDeque, time::Duration};

use cresset_core::fingerprint;
use serde::{Deserialize, Serialize};

use super::{Halt, Wait};
use crate::{CYCLES_PER_SECOND, Machine, memory::RAM, rom, zp};

const CTRL_C: u8 = 3;

/// The latch, with a queue behind it so that no key is lost while the machine is busy.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Keyboard {
    queue: VecDeque<u8>,
    /// The program has looked at the first key in the queue, and left it there.
    seen: bool,
    last: u8,
}

impl Keyboard {
    const MOST_KEYS: usize = 1 << 16;

    pub fn with_keys(keys: impl Iterator<Item = u8>) -> Self {
        Self {
            queue: keys.collect(),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn has_fresh_key(&self) -> bool {
        self.queue.len() > usize::from(self.seen)
    }

    fn press(&mut self, key: u8) {
        // Games that never clear the latch rely on each key replacing the last.
        if self.seen {
            self.take();
        }
        if key == CTRL_C {
            self.queue.clear();
        }
        if self.queue.len() < Self::MOST_KEYS {
            self.queue.push_back(key);
        }
    }

    fn take(&mut self) -> Option<u8> {
        self.seen = false;
        self.last = self.queue.pop_front()?;
        Some(self.last)
    }

    pub fn breaks(&self) -> bool {
        self.queue.front() == Some(&CTRL_C)
    }

    pub fn take_break(&mut self) -> bool {
        self.breaks() && self.take().is_some()
    }
}

/// Watches a program that polls an empty keyboard. If two polls running find the whole machine in
/// the same state, nothing can happen until a key comes, and the machine may as well sleep. Taking
/// a digest of memory is slow beside a poll, so it is done ever more rarely.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Watchdog {
    /// Polls in close succession, with nothing printed or sounded between them.
    streak: u32,
    last_poll: u64,
    due: bool,
    digest: u64,
    /// The first poll since the last input.
    polling_since: Option<u64>,
}

impl Watchdog {
    /// A loop slower than this may be drawing and erasing something that the player should see.
    const CLOSE: u64 = 60_000;

    #[inline]
    pub fn reset(&mut self) {
        self.streak = 0;
    }
}

impl Machine {
    /// Presses a key, given in ASCII, after the player has kept the machine waiting this long.
    pub fn press(&mut self, key: u8, waited: Duration) {
        // The monitor's loop counts once in fifteen cycles.
        if self.cpu.pc == rom::KEYIN && self.state.keyboard.is_empty() {
            self.count_wait(
                (waited.as_micros() * u128::from(CYCLES_PER_SECOND) / 15_000_000) as u16,
            );
        }
        self.state.keyboard.press(key & 0x7F);
        self.wake();
    }

    pub(super) fn wake(&mut self) {
        if self
            .state
            .halt
            .take_if(|halt| matches!(halt, Halt::Waiting(_)))
            .is_some()
        {
            self.pace.wake(self.state.clock);
        }
        self.state.watchdog = Watchdog::default();
    }

    fn count_wait(&mut self, turns: u16) {
        self.memory.set_word(
            zp::KEY_COUNTER,
            self.memory.word(zp::KEY_COUNTER).wrapping_add(turns),
        );
    }

    /// Takes a key as the monitor does, or else halts until there is one.
    pub(crate) fn await_key(&mut self) -> Option<u8> {
        let Some(key) = self.clear_strobe() else {
            let wait = if self.reading_line() {
                Wait::Line
            } else {
                Wait::Key
            };
            self.state.halt = Some(Halt::Waiting(wait));
            return None;
        };
        let waited = self
            .state
            .seed
            .map_or(0, |seed| fingerprint(&[seed, self.state.clock], &[]) as u16);
        self.count_wait(waited.wrapping_add(1));
        Some(key | 0x80)
    }

    pub(super) fn clear_strobe(&mut self) -> Option<u8> {
        let key = self.state.keyboard.take();
        if self.state.keyboard.breaks() {
            self.interrupt();
        }
        key
    }

    pub(super) fn read_latch(&mut self) -> u8 {
        let key = self.state.keyboard.queue.front().copied();
        self.state.keyboard.seen = key.is_some();
        self.polled(key.is_some());
        key.map_or(self.state.keyboard.last, |key| key | 0x80)
    }

    /// Notes that the program has looked for a key or a button.
    pub(crate) fn polled(&mut self, found: bool) {
        self.pace_poll(found);
        if found {
            return;
        }
        let clock = self.state.clock;
        // When nobody is there to watch, a program that keeps looking is taken to be waiting.
        let patience = match self.state.seed {
            _ if self.batch => 2000 * CYCLES_PER_SECOND,
            Some(_) => 10 * CYCLES_PER_SECOND,
            None => u64::MAX,
        };
        let watchdog = &mut self.state.watchdog;
        let close = clock.saturating_sub(std::mem::replace(&mut watchdog.last_poll, clock))
            < Watchdog::CLOSE;
        watchdog.streak = if close {
            watchdog.streak.saturating_add(1)
        } else {
            1
        };
        watchdog.due = watchdog.streak >= 2 && (watchdog.streak & !1).is_power_of_two();
        let tired = clock.saturating_sub(*watchdog.polling_since.get_or_insert(clock)) > patience;
        if watchdog.due || tired || self.state.keep_disks_by.is_some() {
            self.state.keep_disks_by = self.state.keep_disks_by.map(|_| clock);
            self.interrupt();
        }
        if tired && self.basic.nesting == 0 {
            self.state.halt = Some(Halt::Waiting(Wait::Poll));
        }
    }

    pub(super) fn consult_watchdog(&mut self) {
        if !std::mem::take(&mut self.state.watchdog.due) {
            return;
        }
        let digest = fingerprint(&[self.register_digest()], &self.memory()[..RAM]);
        let watchdog = &mut self.state.watchdog;
        let same = std::mem::replace(&mut watchdog.digest, digest) == digest;
        if same && watchdog.streak % 2 == 1 && !self.state.paddles.is_pressed(self.state.clock) {
            self.state.halt.get_or_insert(Halt::Waiting(Wait::Poll));
        }
    }

    pub(super) fn register_digest(&self) -> u64 {
        let ([low, high], cpu) = (self.cpu.pc.to_le_bytes(), self.cpu);
        u64::from_le_bytes([cpu.a, cpu.x, cpu.y, cpu.s, cpu.p, low, high, 0])
    }
}
