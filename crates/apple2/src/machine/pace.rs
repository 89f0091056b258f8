//! Which of the machine's time the player sits through, and the sound that fills it.
//!
//! At the brisk speed, time counts only where it is there to be seen or heard: in delay loops,
//! between the clicks of a sound, and between one look at the keyboard or paddles and the next.
//! Whether a stretch was one of the last two kinds is known only at its end, so it is made up then.
//! Nothing here affects what happens, and none of it is in a snapshot.

use std::time::Duration;

use cresset_core::Speed;

use crate::{CYCLES_PER_SECOND, Machine, speaker::Speaker};

/// Clicks further apart than this are not one sound.
const SOUND_GAP: u64 = CYCLES_PER_SECOND / 8;
/// Polls further apart than this are not a game's loop.
const POLL_GAP: u64 = CYCLES_PER_SECOND;
/// No delay loop takes longer than this to count and test.
const LONGEST_TURN: u64 = CYCLES_PER_SECOND / 30;

/// A moment, on the machine's clock and in paced time.
#[derive(Clone, Copy, Default)]
struct Mark {
    clock: u64,
    paced: u64,
}

#[derive(Default)]
pub(crate) struct Pace {
    speed: Speed,
    /// Paced cycles since the machine was made.
    total: u64,
    due_at: u64,
    start: Mark,
    last_click: Option<Mark>,
    last_poll: Option<Mark>,
    /// Until this time, polls that find a key are only the end of a wait.
    waking_until: u64,
    /// The stack pointer within a loop that has no body, and its last turn.
    delay_loop: Option<u8>,
    last_turn: u64,
    /// The paced time up to which sound has been taken, and the clicks since.
    sounded: u64,
    clicks: Vec<u64>,
    speaker: Speaker,
}

impl Pace {
    /// Starts a run, and gives the latest time on the clock to which it may go.
    pub fn start(&mut self, speed: Speed, budget: Duration, clock: u64) -> u64 {
        // Sound that nobody takes must not pile up.
        if self.total - self.sounded > 10 * CYCLES_PER_SECOND {
            self.take_clicks();
        }
        let budget = (budget.as_secs_f64() * CYCLES_PER_SECOND as f64).max(1.0) as u64;
        (self.speed, self.due_at, self.start) =
            (speed, self.total.saturating_add(budget), self.mark(clock));
        if speed == Speed::Original {
            clock.saturating_add(budget)
        } else {
            u64::MAX
        }
    }

    /// Ends a run, and gives the time that it should take.
    pub fn finish(&mut self, clock: u64) -> Duration {
        if self.speed == Speed::Original {
            self.catch_up(self.start, clock);
        }
        Duration::from_secs_f64((self.total - self.start.paced) as f64 / CYCLES_PER_SECOND as f64)
    }

    pub fn is_due(&self) -> bool {
        self.total >= self.due_at
    }

    fn mark(&self, clock: u64) -> Mark {
        Mark {
            clock,
            paced: self.total,
        }
    }

    /// Makes all the time since a mark count.
    fn catch_up(&mut self, since: Mark, clock: u64) {
        self.total = self
            .total
            .max(since.paced + clock.saturating_sub(since.clock));
    }

    /// The same, if the mark is recent. Gives the present as the next mark.
    fn bridge(&mut self, since: Option<Mark>, gap: u64, clock: u64) -> Option<Mark> {
        match since {
            _ if self.speed == Speed::Original => self.catch_up(self.start, clock),
            Some(since) if clock.wrapping_sub(since.clock) < gap => self.catch_up(since, clock),
            _ => {}
        }
        Some(self.mark(clock))
    }

    /// Forgets what came before a wait or a restored snapshot.
    pub fn wake(&mut self, clock: u64) {
        (self.last_click, self.last_poll, self.waking_until) = (None, None, clock + POLL_GAP / 10);
        self.last_turn = clock;
    }

    #[inline(always)]
    pub fn open_loop(&mut self, delay_loop: Option<u8>, clock: u64) {
        (self.delay_loop, self.last_turn) = (delay_loop, clock);
    }

    #[inline(always)]
    pub fn is_delay_loop(&self, stack: u8) -> bool {
        self.delay_loop == Some(stack)
    }

    /// The times of the clicks since the last call, and the length of that stretch.
    pub fn take_clicks(&mut self) -> (Vec<u64>, u64) {
        let length = self.total - std::mem::replace(&mut self.sounded, self.total);
        (std::mem::take(&mut self.clicks), length)
    }

    pub fn take_sound(&mut self) -> Vec<i16> {
        // A click at the very end has had no time to be heard yet.
        if self.total == self.sounded {
            return Vec::new();
        }
        let (clicks, length) = self.take_clicks();
        if clicks.is_empty() && self.speaker.is_silent() {
            Vec::new()
        } else {
            self.speaker.play(&clicks, length)
        }
    }
}

impl Machine {
    #[inline]
    fn stop_if_due(&mut self) {
        if self.pace.is_due() {
            self.interrupt();
        }
    }

    /// Moves the speaker's cone.
    pub(crate) fn click(&mut self) {
        self.state.watchdog.reset();
        let pace = &mut self.pace;
        if pace.speed != Speed::Unlimited {
            let alone = pace
                .last_click
                .is_none_or(|last| self.state.clock.wrapping_sub(last.clock) >= SOUND_GAP);
            pace.last_click = pace.bridge(pace.last_click, SOUND_GAP, self.state.clock);
            pace.clicks.push(pace.total - pace.sounded);
            // Even a lone click needs a moment in which to be heard.
            if alone && pace.speed == Speed::Brisk {
                pace.total += 50;
            }
            self.stop_if_due();
        }
    }

    pub(super) fn pace_poll(&mut self, found: bool) {
        let (pace, clock) = (&mut self.pace, self.state.clock);
        if pace.speed == Speed::Brisk && !(found && clock < pace.waking_until) {
            pace.last_poll = pace.bridge(pace.last_poll, POLL_GAP, clock);
            self.stop_if_due();
        }
    }

    /// Counts time spent only to let time pass, unless the player has already typed ahead.
    #[inline(always)]
    pub(crate) fn pace_delay(&mut self, cycles: u64) {
        if self.pace.speed == Speed::Brisk && !self.state.keyboard.has_fresh_key() {
            self.pace.total += cycles;
            self.stop_if_due();
        }
    }

    #[inline]
    pub(crate) fn pace_delay_loop(&mut self) {
        let last = std::mem::replace(&mut self.pace.last_turn, self.state.clock);
        self.pace_delay(self.state.clock.saturating_sub(last).min(POLL_GAP / 10));
    }

    /// A turn of a delay loop made with IF has ended in a jump of this cost. Nothing marks where such
    /// a loop begins, so its first turn is known by the long gap before it, and is not counted.
    #[cold]
    pub(crate) fn pace_counting_loop(&mut self, jump: u32) {
        let last = std::mem::replace(&mut self.pace.last_turn, self.state.clock);
        let turn = self.state.clock.saturating_sub(last);
        if turn < LONGEST_TURN + u64::from(jump) {
            self.pace_delay(turn);
        }
    }

    /// The monitor's delay, not counting the call to it.
    pub(crate) fn pause(&mut self, length: u8) {
        let a = u64::from(length.wrapping_sub(1)) + 1;
        let cycles = (26 + 27 * a + 5 * a * a) / 2 - 6;
        self.spend(cycles);
        self.pace_delay(cycles);
    }
}
