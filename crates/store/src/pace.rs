//! Keeping a game to real time.

use std::time::{Duration, Instant};

/// How much paced time to ask a game for at once: one frame.
pub(crate) const FRAME: Duration = Duration::from_millis(16);
/// The longest that a game may compute before the screen and keys get their turn.
const WORK: Duration = Duration::from_millis(8);
/// Lateness up to this is made up, so that time does not drift. More is written off.
const CATCH_UP: Duration = Duration::from_millis(100);

/// When a game is next due to run.
pub(crate) struct Pace {
    due: Instant,
}

impl Pace {
    pub fn starting_now() -> Self {
        Self {
            due: Instant::now(),
        }
    }

    /// Calls `slice` while it is due. That returns the real time which its work stands for, or
    /// `None` once there is no more to do. Returns how long until more is due.
    pub fn run(&mut self, mut slice: impl FnMut() -> Option<Duration>) -> Option<Duration> {
        let started = Instant::now();
        loop {
            let now = Instant::now();
            if self.due > now || now - started > WORK {
                return Some(self.due.saturating_duration_since(now));
            }
            if now - self.due > CATCH_UP {
                self.due = now;
            }
            self.due += slice()?;
        }
    }
}
