//! The speaker: a cone that a program can only push in or out.

use cresset_core::SAMPLE_RATE;

use crate::CYCLES_PER_SECOND;

const LOUDNESS: f32 = 5000.0;
/// The share of its displacement that the cone keeps from one sample to the next, so that a
/// speaker left in either state falls silent.
const SPRING: f32 = 0.995;

/// The sound of toggles at these times, in cycles and in order, over `cycles` in all.
pub fn samples(toggles: &[u64], cycles: u64) -> Vec<i16> {
    Speaker::default().play(toggles, cycles)
}

/// A speaker that is fed one stretch of time after another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Speaker {
    out: bool,
    /// The mean position over the last sample, from 0 to 1.
    level: f32,
    cone: f32,
    /// What was left of the last stretch after its last whole sample.
    spare: u64,
}

impl Speaker {
    /// Whether it has come to rest.
    pub(crate) fn is_silent(&self) -> bool {
        (self.cone * LOUDNESS).abs() < 1.0
    }

    pub(crate) fn play(&mut self, toggles: &[u64], cycles: u64) -> Vec<i16> {
        // In these units both a cycle and a sample are whole numbers.
        let (cycle, sample) = (u64::from(SAMPLE_RATE), CYCLES_PER_SECOND);
        let spare = self.spare;
        let mut toggles = toggles.iter().map(|time| time * cycle + spare).peekable();
        let length = cycles * cycle + spare;
        self.spare = length % sample;
        let sound = (1..=length / sample).map(|n| {
            let end = n * sample;
            let (mut time, mut time_out) = (end - sample, 0);
            while let Some(toggle) = toggles.next_if(|&toggle| toggle < end) {
                time_out += u64::from(self.out) * toggle.saturating_sub(time);
                (time, self.out) = (toggle.max(time), !self.out);
            }
            time_out += u64::from(self.out) * (end - time);
            let level = time_out as f32 / sample as f32;
            self.cone = SPRING * self.cone + level - self.level;
            self.level = level;
            (self.cone * 2.0 * LOUDNESS) as i16
        });
        let sound = sound.collect();
        self.out ^= toggles.count() % 2 == 1;
        sound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn toggles_give_a_tone_of_their_pitch_that_dies_away() {
        let toggles: Vec<u64> = (0..1000).map(|n| n * CYCLES_PER_SECOND / 2000).collect();
        let sound = samples(&toggles, CYCLES_PER_SECOND);
        assert_eq!(sound.len(), 48_000);
        let rises = sound[4800..24_000]
            .windows(2)
            .filter(|pair| pair[0] <= 0 && pair[1] > 0);
        assert!((399..=401).contains(&rises.count()), "1 kHz for 0.4 s");
        assert!(sound[30_000..].iter().all(|&sample| sample == 0));
    }
}
