//! Sound: a queue between the game, which makes samples a frame at a time, and the device.
//!
//! A sound starts a little late so that a slow frame does not leave the device with nothing. The
//! game's clock and the device's run at slightly different rates, so the queue is held near that
//! lead by dropping or repeating one sample in a thousand, which nobody can hear.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::Duration,
};

use cresset_core::SAMPLE_RATE;
use cresset_store::Settings;
use maudio::{
    audio::sample_rate::SampleRate,
    device::{
        Device,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};

/// 50 ms, in samples.
const LEAD: usize = SAMPLE_RATE as usize / 20;
/// A key held down can make sounds faster than they play. Past this backlog they are dropped.
const BACKLOG: usize = SAMPLE_RATE as usize / 2;
/// How far a change of volume, or a fall to silence, goes in one sample. A jump would click.
const GLIDE: f32 = 0.005;
/// The device is stopped after this much silence, so that an idle window costs nothing.
const IDLE: Duration = Duration::from_secs(3);

#[derive(Default)]
struct Queue {
    samples: VecDeque<i16>,
    level: f32,
    gain: f32,
    wanted_gain: f32,
    played: u32,
}

impl Queue {
    fn push(&mut self, samples: &[i16]) {
        if self.samples.is_empty() {
            self.samples.resize(LEAD, 0);
        }
        if self.samples.len() < BACKLOG {
            self.samples.extend(samples);
        }
    }

    fn fill(&mut self, out: &mut [i16]) {
        for sample in out {
            self.played = (self.played + 1) % 1000;
            let next = match (self.played, self.samples.len()) {
                (0, waiting) if waiting > 2 * LEAD => {
                    self.samples.pop_front().and(self.samples.pop_front())
                }
                (0, waiting) if waiting < LEAD / 2 => self.samples.front().copied(),
                _ => self.samples.pop_front(),
            };
            self.level = next.map_or(self.level * (1.0 - GLIDE), f32::from);
            self.gain += (self.wanted_gain - self.gain) * GLIDE;
            *sample = (self.level * self.gain) as i16;
        }
    }
}

/// Plays samples. The device is opened at the first sound, and play goes on without one.
#[derive(Default)]
pub struct Speaker {
    queue: Arc<Mutex<Queue>>,
    wake: Option<mpsc::Sender<()>>,
}

impl Speaker {
    /// Plays samples after those that are waiting.
    pub fn play(&mut self, samples: &[i16], settings: &Settings) {
        // Squared, because that is nearer to how loudness is heard.
        let gain = if settings.mute {
            0.0
        } else {
            (f32::from(settings.volume) / 100.0).powi(2)
        };
        lock(&self.queue).wanted_gain = gain;
        if !samples.is_empty() && gain > 0.0 {
            lock(&self.queue).push(samples);
            // With no device the thread has ended, and there is nobody to wake.
            _ = self
                .wake
                .get_or_insert_with(|| start(self.queue.clone()))
                .send(());
        }
    }

    /// Drops the samples that are waiting.
    pub fn hush(&mut self) {
        lock(&self.queue).samples.clear();
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opening a device can take a good part of a second, so a thread owns it.
fn start(queue: Arc<Mutex<Queue>>) -> mpsc::Sender<()> {
    let (wake, wakes) = mpsc::channel();
    thread::spawn(move || {
        let mut device = silently(|| open(queue.clone())).ok()?;
        while wakes.recv().is_ok() {
            device.device_start().ok()?;
            while wakes.recv_timeout(IDLE).map_or_else(
                |end| end == mpsc::RecvTimeoutError::Timeout && !lock(&queue).samples.is_empty(),
                |()| true,
            ) {}
            device.device_stop().ok()?;
        }
        Some(())
    });
    wake
}

fn open(queue: Arc<Mutex<Queue>>) -> maudio::MaResult<Device<i16>> {
    const _: () = assert!(SAMPLE_RATE == 48_000);
    DeviceBuilder::playback()
        .i16()
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, out| lock(&queue).fill(out))
}

/// With no sound card ALSA prints dozens of lines of complaint, straight to standard error.
#[cfg(unix)]
fn silently<T>(work: impl FnOnce() -> T) -> T {
    use rustix::stdio::{dup2_stderr, stderr};
    let saved = rustix::io::dup(stderr()).ok();
    let null = saved
        .as_ref()
        .and_then(|_| std::fs::File::options().write(true).open("/dev/null").ok());
    _ = null.map(dup2_stderr);
    let result = work();
    _ = saved.map(dup2_stderr);
    result
}

#[cfg(not(unix))]
fn silently<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn full_volume() -> Queue {
        Queue {
            gain: 1.0,
            wanted_gain: 1.0,
            ..Queue::default()
        }
    }

    #[test]
    fn a_device_that_runs_fast_or_slow_neither_starves_nor_falls_behind() {
        for taken in [1999, 2001] {
            let (mut queue, mut out) = (full_volume(), vec![0; taken]);
            // Ten minutes of a steady tone.
            for _ in 0..14_400 {
                queue.push(&[1000; 2000]);
                queue.fill(&mut out);
                assert!((1..3 * LEAD).contains(&queue.samples.len()));
            }
        }
    }

    #[test]
    fn running_dry_and_muting_do_not_click() {
        for muted in [false, true] {
            let (mut queue, mut out) = (full_volume(), vec![0; 3 * LEAD]);
            queue.samples.extend([20_000; LEAD]);
            queue.wanted_gain = if muted { 0.0 } else { 1.0 };
            queue.fill(&mut out);
            assert!(out[0] > 19_000 && out.last() == Some(&0));
            assert!(out.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 101));
        }
    }
}
