//! What a fight is likely to cost.
//!
//! The forecast plays the fight through in averages. The bot kills its foes one after another, with
//! its best spell while magic lasts, then missiles, then blows. Each foe does harm from when it
//! arrives and finds room beside the bot until it dies. The sum, with its spread, says how near to
//! death the fight comes, and that is turned into points. The points go on rising after death is
//! the likely end, so that even then the better of two bad choices stands out.

use super::foe::Foe;

/// The most foes that are reckoned with, the nearest first.
pub const MOST_FOES: usize = 8;

/// One way of doing harm, as its mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attack {
    /// Misses included. 0 if there is no such attack.
    pub damage: f32,
    pub time: f32,
    /// Magic points or missiles.
    pub cost: f32,
    /// Cells beyond the next.
    pub reach: f32,
}

/// A fight, as the forecast sees it.
#[derive(Clone, Copy, Default)]
pub struct Fight {
    foes: [Foe; MOST_FOES],
    count: usize,
    pub hp: f32,
    pub magic: f32,
    pub missiles: f32,
    /// How many foes can stand beside the player.
    pub flanks: usize,
    /// The points that a hit point and a magic point are worth, apart from the risk of death.
    pub hp_price: f32,
    pub magic_price: f32,
}

/// The harm to be expected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Harm {
    pub mean: f32,
    pub variance: f32,
}

impl Harm {
    pub fn add(&mut self, mean: f32, blow: f32) {
        self.mean += mean;
        self.variance += mean * blow;
    }

    /// The points for the chance that it is fatal.
    pub fn risk(self, hp: f32) -> f32 {
        if self.mean <= 0.0 {
            return 0.0;
        }
        let margin = 1.7 * (self.mean - hp + 0.5) / (self.variance + 0.5).sqrt();
        700.0 * softplus(margin)
    }
}

/// Like `ln(1 + e^x)`, but much quicker.
fn softplus(x: f32) -> f32 {
    let mut tail = 1.0 / (1.0 + x.abs() / 32.0);
    for _ in 0..5 {
        tail *= tail;
    }
    x.max(0.0) + tail * (1.0 - 0.3 * tail)
}

impl Fight {
    pub fn foes(&self) -> &[Foe] {
        &self.foes[..self.count]
    }

    pub fn foes_mut(&mut self) -> &mut [Foe] {
        &mut self.foes[..self.count]
    }

    pub fn add(&mut self, foe: Foe) {
        if self.count < MOST_FOES {
            self.foes[self.count] = foe;
            self.count += 1;
        }
    }

    /// The harm of the next so many turns, if nobody dies.
    pub fn harm_within(&self, turns: f32) -> Harm {
        let mut harm = Harm::default();
        for (rank, foe) in self.foes().iter().enumerate() {
            let close = if rank < self.flanks || foe.arrives == 0.0 {
                (turns - foe.arrives.max(foe.stunned)).max(0.0)
            } else {
                0.0
            };
            harm.add(
                foe.melee * close + foe.ranged * (turns - close - foe.stunned).max(0.0),
                foe.blow,
            );
        }
        harm
    }

    /// The points that fighting to the end would cost, starting after a delay.
    pub fn cost(&self, delay: f32) -> f32 {
        let (mut now, mut stocks, mut harm) = (
            delay,
            [self.magic, self.missiles, f32::INFINITY],
            Harm::default(),
        );
        let (mut deaths, mut killed) = ([0.0; MOST_FOES], 0);
        for foe in self.foes().iter().filter(|foe| foe.hp > 0.0) {
            let room = if killed >= self.flanks && foe.arrives > 0.0 {
                deaths[killed - self.flanks]
            } else {
                0.0
            };
            let arrives = foe.arrives.max(room);
            let (mut hp, mut tries, mut last) =
                (foe.hp - foe.burn * (now - arrives).max(0.0), 0.0, 0.0);
            for (attack, stock) in foe.attacks.iter().zip(&mut stocks) {
                if hp > 0.0 && attack.damage > 0.0 && *stock >= attack.cost {
                    let damage = attack.damage + foe.burn * attack.time;
                    let uses = (hp / damage + 0.5)
                        .max(1.0)
                        .min((*stock / attack.cost).floor());
                    now = now.max(foe.arrives - attack.reach / foe.speed.max(1.0))
                        + uses * attack.time;
                    (hp, tries, last) = (hp - (uses - 0.49) * damage, tries + uses, attack.time);
                    *stock -= uses * attack.cost;
                }
            }
            // The last blow falls at the start of its turn.
            let dies = (now - last).max(delay);
            let close = (dies - arrives.max(foe.stunned)).max(0.0);
            let screened = if killed > 0 && self.flanks == 1 {
                0.4
            } else {
                0.8
            };
            let taken =
                foe.melee * close + screened * foe.ranged * (dies - close - foe.stunned).max(0.0);
            harm.add(taken, foe.blow + 0.7 * taken / (tries + 1.0));
            deaths[killed] = now;
            killed += 1;
        }
        harm.risk(self.hp)
            + harm.mean * self.hp_price
            + (self.magic - stocks[0]) * self.magic_price
            + now * 0.08
    }
}
