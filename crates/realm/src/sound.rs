//! The game's sound generator, timed to the cycle.
//!
//! A sound is a chirp: a run of tones whose period steps from one limit towards the other. Each
//! tone is a counted loop with a toggle of the speaker at the end, so the pitch is set by how long
//! the 6502 takes over it. The numbers below are those times, in cycles.

use cresset_apple2::{CYCLES_PER_SECOND, speaker};

/// Which of the generator's routines plays.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Shape {
    /// Rising.
    Up,
    /// Falling.
    Down,
    /// Rising, then falling.
    Siren,
    /// Rising, with far longer periods.
    SlowUp,
    /// Falling, with far longer periods.
    SlowDown,
    /// Rising, then falling, with far longer periods.
    SlowSiren,
}

impl Shape {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::Up,
        Self::Down,
        Self::Siren,
        Self::SlowUp,
        Self::SlowDown,
        Self::SlowSiren,
    ];

    /// The address that BASIC calls.
    pub fn entry(self) -> u16 {
        [806, 829, 898, 852, 875, 923][self as usize]
    }
}

/// A routine and its five parameters. As on the 6502, a count of 0 means 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound {
    /// The routine.
    pub shape: Shape,
    /// The period of the lowest tone.
    pub lotone: u8,
    /// The period of the highest tone.
    pub hitone: u8,
    /// Toggles of the speaker in each tone.
    pub cycles: u8,
    /// How many times the whole is played.
    pub reps: u8,
    /// How much the period changes from one tone to the next.
    pub rate: u8,
}

/// The sounds that the game makes, and one for each routine that it leaves unused.
pub const NAMED: [(&str, Sound); 14] = [
    ("cast", Sound::new(Shape::Up, [64, 2, 100, 1, 2])),
    ("bump", BUMP),
    ("hit", Sound::new(Shape::Up, [110, 2, 6, 3, 2])),
    ("theft", Sound::new(Shape::Up, [44, 2, 30, 7, 2])),
    ("burn", BURN),
    ("enlighten", Sound::new(Shape::Up, [220, 2, 100, 1, 2])),
    ("blessing", Sound::new(Shape::Up, [130, 2, 255, 1, 2])),
    ("spell-hit", Sound::new(Shape::Down, [90, 2, 10, 3, 2])),
    ("error", ERROR),
    ("runes-last", Sound::new(Shape::SlowUp, [52, 0, 1, 1, 1])),
    ("status-effect", Sound::new(Shape::Siren, [90, 2, 10, 3, 2])),
    (
        "special-attack",
        Sound::new(Shape::Siren, [140, 2, 6, 3, 2]),
    ),
    (
        "unused-dnfat",
        Sound::new(Shape::SlowDown, [50, 25, 2, 1, 1]),
    ),
    (
        "unused-fatsiren",
        Sound::new(Shape::SlowSiren, [30, 20, 2, 2, 2]),
    ),
];
pub(crate) const BUMP: Sound = Sound::new(Shape::Up, [64, 2, 5, 1, 2]);
pub(crate) const BURN: Sound = Sound::new(Shape::Up, [50, 45, 10, 5, 1]);
pub(crate) const ERROR: Sound = Sound::new(Shape::SlowUp, [50, 25, 1, 1, 1]);

/// The longest sound that is rendered, in seconds.
const LONGEST: u64 = 60;

/// Why a sound cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum SoundError {
    /// The period would step past its limit for ever.
    #[error("this sound never ends: steps of {} from {} never reach {}", .0.rate, .0.lotone, .0.hitone)]
    #[diagnostic(help("make lotone minus hitone a multiple of the rate"))]
    Endless(Sound),
    /// It is past the limit.
    #[error("this sound lasts more than {LONGEST} seconds")]
    #[diagnostic(help("lower the cycles or the reps; 0 counts as 256"))]
    TooLong,
}

/// When a sound moves the speaker.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Toggles {
    /// In cycles from the routine's first instruction.
    pub times: Vec<u64>,
    /// The length of the whole, through its last instruction.
    pub cycles: u64,
}

fn count(byte: u8) -> u64 {
    u64::from(byte.wrapping_sub(1)) + 1
}

impl Sound {
    /// A routine with lotone, hitone, cycles, reps and rate, in that order.
    pub const fn new(shape: Shape, [lotone, hitone, cycles, reps, rate]: [u8; 5]) -> Self {
        Self {
            shape,
            lotone,
            hitone,
            cycles,
            reps,
            rate,
        }
    }

    /// The nearest sound that ends: one whose lotone is a whole number of steps above its hitone.
    #[must_use]
    pub fn aligned(self) -> Self {
        let steps = self.lotone.saturating_sub(self.hitone) / self.rate.max(1);
        let lotone = self.hitone.wrapping_add(steps.max(1) * self.rate);
        Self { lotone, ..self }
    }

    /// The line of BASIC that plays it in the game.
    pub fn basic(&self) -> String {
        let Self {
            lotone,
            hitone,
            cycles,
            reps,
            rate,
            ..
        } = self;
        let entry = self.shape.entry();
        format!(
            "POKE 6,{lotone}: POKE 7,{hitone}: POKE 8,{cycles}: POKE 9,{reps}: POKE 30,{rate}: CALL {entry}"
        )
    }

    /// Runs the generator.
    pub fn toggles(&self) -> Result<Toggles, SoundError> {
        let mut out = Toggles::default();
        for _ in 0..count(self.reps) {
            match self.shape {
                Shape::Up | Shape::SlowUp => self.chirp(true, &mut out)?,
                Shape::Down | Shape::SlowDown => self.chirp(false, &mut out)?,
                Shape::Siren | Shape::SlowSiren => {
                    // It puts its own count aside, and calls each chirp to play once.
                    out.cycles += 6;
                    for rising in [true, false] {
                        out.cycles += 11;
                        self.chirp(rising, &mut out)?;
                        out.cycles += 13;
                    }
                    out.cycles += 7;
                }
            }
            out.cycles += 8;
        }
        out.cycles += 5;
        Ok(out)
    }

    fn chirp(&self, rising: bool, out: &mut Toggles) -> Result<(), SoundError> {
        let (first, last, step) = if rising {
            (self.lotone, self.hitone, self.rate.wrapping_neg())
        } else {
            (self.hitone, self.lotone, self.rate)
        };
        let period = |tone: u16| first.wrapping_add(step.wrapping_mul(tone as u8));
        let tones = (1..=256).find(|&tone| period(tone) == last);
        out.cycles += 6;
        for period in (0..tones.ok_or(SoundError::Endless(*self))?).map(period) {
            let n = count(period);
            let delay = match self.shape {
                Shape::Up | Shape::Down | Shape::Siren => 5 * n - 1,
                // The monitor's delay routine, which from 0 borrows and so skips two turns.
                _ => (26 + 27 * n + 5 * n * n) / 2 - if period == 0 { 10 } else { 0 },
            };
            out.cycles += 9;
            for _ in 0..count(self.cycles) {
                out.times.push(out.cycles + delay + 7);
                out.cycles += delay + 12;
            }
            out.cycles += 22;
            if out.cycles > LONGEST * CYCLES_PER_SECOND {
                return Err(SoundError::TooLong);
            }
        }
        out.cycles -= 1;
        Ok(())
    }
}

impl Toggles {
    /// Mono samples at [`SAMPLE_RATE`](cresset_core::SAMPLE_RATE).
    pub fn samples(&self) -> Vec<i16> {
        speaker::samples(&self.times, self.cycles)
    }

    /// How long it lasts.
    pub fn duration(&self) -> std::time::Duration {
        std::time::Duration::from_secs_f64(self.cycles as f64 / CYCLES_PER_SECOND as f64)
    }

    /// The pitch in hertz at some fraction of the way through.
    pub fn pitch(&self, through: f32) -> Option<f32> {
        let now = (self.cycles as f32 * through) as u64;
        let next = self.times.partition_point(|&time| time <= now).max(1);
        let half_wave = self.times.get(next)? - self.times[next - 1];
        Some(CYCLES_PER_SECOND as f32 / (2 * half_wave) as f32)
    }

    /// A line for each run of equal gaps between toggles: the gap in cycles, then how many.
    pub fn runs(&self) -> String {
        let befores = std::iter::once(&0).chain(&self.times);
        let gaps: Vec<u64> = self
            .times
            .iter()
            .zip(befores)
            .map(|(time, before)| time - before)
            .collect();
        let runs = gaps.chunk_by(|a, b| a == b);
        runs.map(|run| format!("{} {}\n", run[0], run.len()))
            .collect()
    }

    /// A WAV file.
    pub fn wav(&self) -> Result<Vec<u8>, hound::Error> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: cresset_core::SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        self.samples()
            .into_iter()
            .try_for_each(|sample| writer.write_sample(sample))?;
        writer.finalize()?;
        Ok(file.into_inner())
    }
}
