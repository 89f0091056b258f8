//! Harm as a spread of outcomes, and the chance that it comes to so much.

use super::stakes::DEATH;

/// The most that is added for harm beyond what would kill.
const OVERKILL: f32 = 150.0;

/// The harm to be expected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Harm {
    pub mean: f32,
    pub variance: f32,
}

impl Harm {
    pub fn add(&mut self, mean: f32, blow: f32) {
        self.mean += mean;
        self.variance += 0.85 * mean * blow;
    }

    /// By how many spreads it is expected to pass an amount. Harm has a long tail, and its cube root
    /// is much nearer to a bell curve (Wilson and Hilferty).
    fn margin(self, hp: f32) -> f32 {
        let spread = (self.variance + 0.05) / (9.0 * self.mean * self.mean);
        (1.0 - spread - ((hp - 0.5).max(0.2) / self.mean).cbrt()) / spread.sqrt()
    }

    /// The chance that it comes to so much.
    pub fn reaches(self, hp: f32) -> f32 {
        if self.mean < 0.01 {
            0.0
        } else {
            chance(self.margin(hp))
        }
    }

    /// The points for the chance that it is fatal. They go on rising after death is all but sure, so
    /// that the better of two bad choices still stands out.
    pub fn risk(self, hp: f32) -> f32 {
        DEATH * self.reaches(hp) + OVERKILL * (1.0 - hp.max(1.0) / self.mean.max(0.01)).max(0.0)
    }

    /// What it is likely to come to, given that it is less than some amount.
    pub fn below(self, hp: f32) -> f32 {
        let likely = self.mean + 0.2 * self.variance.sqrt();
        likely / (1.0 + (likely / (0.8 * hp)).powi(2)).sqrt()
    }
}

/// The area under a bell curve, up to so many spreads from its middle, without the cost of an
/// exponential.
pub fn chance(margin: f32) -> f32 {
    let mut tail = 1.0 / (1.0 + margin.abs() * (1.6 + 0.06 * margin * margin) / 32.0);
    for _ in 0..5 {
        tail *= tail;
    }
    (if margin > 0.0 { 1.0 } else { tail }) / (1.0 + tail)
}

/// The worst that some foes could do in one turn.
#[derive(Clone, Copy, Default)]
pub struct Burst {
    pub most: f32,
    pub mean: f32,
    pub blows: i32,
}

impl Burst {
    /// The chance that it takes so much.
    pub fn reaches(self, hp: f32) -> f32 {
        if hp > self.most {
            return 0.0;
        }
        (2.3 * self.mean / self.most).min(1.0) * (1.0 - (hp - 1.0) / self.most).powi(1 + self.blows)
    }

    /// The health at which it becomes a real danger.
    pub fn brink(self) -> f32 {
        self.most / (1.0 + 0.35 * self.blows as f32)
    }
}
