//! What health and magic are worth, in points.
//!
//! Both come back with rest, and rest costs food. They come back side by side, so whichever has less
//! far to go is nearly free. Beyond that, a wound costs more the less there is left, as the next
//! monster may come first. Every forecast ends on this curve.

use super::{goals::is_passing_through, pack::Pack, upkeep};
use crate::{Seen, content::*, rules::ItemKind};

/// The points for dying.
pub const DEATH: f32 = 1000.0;
/// The turns in which a point of magic comes back.
const RECHARGE: f32 = 100.0 / 6.0;
/// The points for a turn of rest, with food to spare.
const TURN: f32 = 0.055;
/// The chance of being disturbed in a rest.
const AMBUSH: f32 = 0.06;
/// The points for meeting a monster with no health left.
const HELPLESS: f32 = 330.0;

#[derive(Clone, Copy, Default)]
pub struct Stakes {
    pub max_hp: f32,
    pub max_magic: f32,
    /// The turns in which a hit point comes back.
    healing: f32,
    /// The hit points that a point of magic can be turned into.
    cure: f32,
    /// The points for a turn of rest.
    pub time: f32,
    /// The points for being caught with no magic.
    magic: f32,
}

impl Stakes {
    pub fn new(seen: Seen, pack: &Pack) -> Self {
        let me = seen.player();
        let regenerates = pack.find(ItemKind::Ring(Ring::Regeneration)).is_some();
        let cure = upkeep::cures(seen)
            .map(|(spell, amount)| amount / spell.level as f32)
            .fold(0.0, f32::max);
        Self {
            max_hp: me.max_hp() as f32,
            max_magic: me.max_magic().max(1) as f32,
            healing: 100.0 / (me.natural_healing() + 50 * i32::from(regenerates)) as f32,
            cure,
            time: TURN * (1.0 + 20_000.0 / (me.food() + pack.nutrition + 2000) as f32),
            magic: match me.class() {
                _ if me.spells().is_empty() => 0.0,
                // On the way down, what a wizard holds back it pays for in wounds.
                Class::Wizard if !is_passing_through(seen) => 8.0,
                _ => 25.0,
            },
        }
    }

    /// The turns that it would take to get everything back.
    pub fn rest(&self, hp: f32, magic: f32) -> f32 {
        let wounds = (self.max_hp - hp).max(0.0);
        let spent = if self.magic > 0.0 {
            (self.max_magic - magic).max(0.0)
        } else {
            0.0
        };
        let healing = (wounds + self.cure * spent) / (1.0 / self.healing + self.cure / RECHARGE);
        let charging = spent * RECHARGE * if self.cure > 0.0 { 0.6 } else { 1.0 };
        (healing * healing + charging * charging).sqrt()
    }

    /// The points for being left in peace with so much health and magic.
    pub fn peril(&self, hp: f32, magic: f32) -> f32 {
        self.time * self.rest(hp, magic) + AMBUSH * self.weakness(hp, magic)
    }

    /// The points for meeting whatever is there instead.
    pub fn exposure(&self, hp: f32, magic: f32) -> f32 {
        3.0 * self.time * self.rest(hp, magic) + self.weakness(hp, magic)
    }

    fn weakness(&self, hp: f32, magic: f32) -> f32 {
        let hurt = (1.0 - hp / self.max_hp).clamp(0.0, 1.0);
        let spent = (1.0 - magic / self.max_magic).clamp(0.0, 1.0);
        HELPLESS * hurt.powi(3) + 10.0 * self.magic * spent.powi(3)
    }
}
