//! A recording being watched in real time.

use std::time::Duration;

use cresset_core::{
    Key, Speed,
    session::{Replay, ReplayError},
};

use crate::{
    pace::{FRAME, Pace},
    sentence,
};

/// How many times as fast as it was played a recording can be watched.
const RATES: [u32; 5] = [1, 2, 4, 16, 64];

/// A recording being watched.
pub struct Watch {
    /// The game's title.
    pub title: String,
    /// The recording.
    pub replay: Replay,
    paused: bool,
    rate: usize,
    pace: Pace,
    trouble: Option<String>,
}

impl Watch {
    /// Begins playing at the start.
    pub fn new(title: String, replay: Replay) -> Self {
        Self {
            title,
            replay,
            paused: false,
            rate: 0,
            pace: Pace::starting_now(),
            trouble: None,
        }
    }

    /// Plays as much as is due. Returns how long until more will be, unless it has stopped.
    pub fn run(&mut self) -> Option<Duration> {
        let (replay, rate, mut outcome) = (&mut self.replay, RATES[self.rate], Ok(()));
        let playing = !self.paused;
        let next = self.pace.run(|| {
            let paced = (playing && !replay.is_finished())
                .then(|| replay.advance(Speed::Brisk, FRAME * rate))?;
            paced
                .map(|paced| paced / rate)
                .map_err(|error| outcome = Err(error))
                .ok()
        });
        self.note(outcome);
        next
    }

    /// Whether it is standing still.
    pub fn is_paused(&self) -> bool {
        self.paused || self.replay.is_finished()
    }

    /// Pauses or goes on; at the end, starts again.
    fn toggle(&mut self) {
        let paused = self.is_paused();
        if self.replay.is_finished() {
            self.seek(0);
        }
        (self.paused, self.pace) = (!paused, Pace::starting_now());
    }

    /// How many times as fast as it was played it runs.
    pub fn rate(&self) -> u32 {
        RATES[self.rate]
    }

    /// Goes to a step.
    pub fn seek(&mut self, step: usize) {
        (self.trouble, self.pace) = (None, Pace::starting_now());
        let outcome = self.replay.seek(step);
        self.note(outcome);
    }

    /// Works it by keys: Space pauses, `+` changes the rate, Left and Right step, and the keys
    /// around them seek.
    pub fn press(&mut self, key: Key) {
        self.paused |= matches!(key, Key::Left | Key::Right);
        match (key, self.replay.timeline().moved(self.replay.step(), key)) {
            (Key::Char(' '), _) => self.toggle(),
            (Key::Char('+' | '='), _) => self.rate = (self.rate + 1) % RATES.len(),
            (Key::Char('-'), _) => self.rate = self.rate.saturating_sub(1),
            (_, Some(step))
                if step > self.replay.step() && self.replay.by_keyframe() && key != Key::End =>
            {
                let outcome = self.replay.forward();
                self.note(outcome);
            }
            (_, Some(step)) => self.seek(step),
            _ => {}
        }
    }

    /// What the viewer should know about this recording.
    pub fn warning(&self) -> Option<&str> {
        let by_keyframe =
            "The rules have changed since this was recorded, so only its keyframes are shown.";
        self.trouble
            .as_deref()
            .or(self.replay.by_keyframe().then_some(by_keyframe))
    }

    fn note(&mut self, outcome: Result<(), ReplayError>) {
        if let Err(error) = outcome {
            (self.paused, self.trouble) = (true, Some(sentence(&error)));
        }
    }
}
