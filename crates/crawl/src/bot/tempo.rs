//! Striking a slow monster only on the turns that it loses.
//!
//! A monster saves up its speed each turn and acts when it has ten. What it has saved cannot be
//! seen, but anyone who counts its steps soon knows. The bot keeps the set of amounts that fit what
//! it has watched, strikes when they are at their lowest, and otherwise steps back.

use super::scene::Scene;
use crate::{
    Seen,
    content::Status,
    rules::{Mind, Monster},
};

/// What a monster may have saved: one bit for each amount, from 0 to 9.
#[derive(Clone, Copy)]
pub struct Tempo(u16);

/// What a monster saves while the player does something, a blow or anything else.
pub fn gain(seen: Seen, monster: &Monster, blow: bool) -> u32 {
    let me = seen.player();
    let time = if blow {
        me.blow_time()
    } else {
        me.action_time()
    };
    let time =
        time * if me.has(Status::Slow) { 2 } else { 1 } / if me.has(Status::Haste) { 2 } else { 1 };
    (monster.speed() * time / 10) as u32
}

impl Tempo {
    pub const ANY: Self = Self(0x3ff);

    /// After a turn in which it was seen to act, or not to, or was not watched.
    pub fn after(self, gain: u32, acted: Option<bool>) -> Self {
        let sums = u32::from(self.0) << (gain % 10);
        let (idle, busy) = (sums as u16 & Self::ANY.0, (sums >> 10) as u16);
        match acted.filter(|_| gain < 10) {
            None => Self(idle | busy),
            Some(true) if busy != 0 => Self(busy),
            Some(false) if idle != 0 => Self(idle),
            Some(_) => Self::ANY,
        }
    }

    /// The most that it can have saved, as a share of an action.
    pub fn energy(self) -> f32 {
        self.0.ilog2() as f32 / 10.0
    }

    /// The chance that it cannot answer something that gives it so much.
    pub fn opening(self, gain: u32) -> f32 {
        let idle = (u32::from(self.0) << gain.min(10)) & u32::from(Self::ANY.0);
        idle.count_ones() as f32 / self.0.count_ones() as f32
    }

    /// The best opening that stepping back could bring.
    pub fn best_opening(self, step: u32, strike: u32) -> f32 {
        std::iter::successors(Some(self), |tempo| Some(tempo.after(step, None)))
            .take(10)
            .map(|tempo| tempo.opening(strike))
            .fold(0.0, f32::max)
    }
}

impl Scene<'_> {
    /// Whether stepping back between strikes would spare the bot most of the harm.
    pub fn can_keep_tempo(&self) -> bool {
        let (seen, foe, lead) = (self.seen, self.fight.foes()[0], self.tracks[0]);
        let [step, blow] = [false, true].map(|blow| gain(seen, &lead.monster, blow));
        let pays = |attack: usize, strike: u32| {
            let share = (10.0 - strike as f32).max(0.0) / 4.0;
            foe.attacks[attack].damage * share.min(0.75) > foe.heals + 0.1
        };
        self.is_slow()
            && (pays(2, blow) || (self.fight.missiles > 0.0 && pays(1, step)))
            && (foe.melee > 0.6 || foe.eats_doors)
            && foe.target.is_some()
            && !foe.asleep
            && foe.stunned == 0.0
            && foe.burn == 0.0
            && lead.monster.mind() != Mind::Fleeing
    }

    pub fn count_on_tempo(&mut self) {
        for foe in self.fight.foes_mut() {
            foe.melee *= 0.2;
            foe.worst *= 0.5;
        }
        self.fight.weigh_rematches(2.0);
    }

    /// Whether now is as safe a time to strike as any to come.
    pub fn is_opening(&self, blow: bool) -> bool {
        let here = self.seen.player().pos();
        let mut beside = self
            .tracks
            .iter()
            .filter(|track| track.foe.pos.distance(here) == 1 && track.foe.target.is_some());
        let is_open = beside.next().is_none_or(|track| {
            let [step, strike] = [false, blow].map(|blow| gain(self.seen, &track.monster, blow));
            // Its steps tell more for a while.
            let studied = self.seen.turn() > track.met_at + 10;
            track.tempo.opening(strike)
                >= if studied {
                    track.tempo.best_opening(step, strike)
                } else {
                    1.0
                }
        });
        is_open && beside.next().is_none()
    }
}
