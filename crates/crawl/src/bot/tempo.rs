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

/// What a monster may have saved: one bit for each amount, from -10 to 9. It falls below 0 when an
/// attack takes longer than an action.
#[derive(Clone, Copy)]
pub struct Tempo(u32);

/// What a monster was seen to do in a turn.
#[derive(Clone, Copy)]
pub struct Doings {
    pub steps: i32,
    pub attacks: i32,
    /// What each attack cost beyond an action.
    pub lag: i32,
}

/// What a monster saves while the player does something, a blow or anything else.
pub fn gain(seen: Seen, monster: &Monster, blow: bool) -> i32 {
    let me = seen.player();
    let time = if blow {
        me.blow_time()
    } else {
        me.action_time()
    };
    let time =
        time * if me.has(Status::Slow) { 2 } else { 1 } / if me.has(Status::Haste) { 2 } else { 1 };
    monster.speed() * time / 10
}

impl Tempo {
    pub const ANY: Self = Self(0x3ff << 10);

    fn amounts(self) -> impl Iterator<Item = i32> {
        (-10..10).filter(move |amount| self.0 >> (amount + 10) & 1 == 1)
    }

    /// After a turn in which it was watched, or was not.
    pub fn after(self, gain: i32, doings: Option<Doings>) -> Self {
        let fits = |amount: i32| {
            let Some(Doings {
                steps,
                attacks,
                lag,
            }) = doings
            else {
                let left = amount + gain;
                return Some(if left < 0 { left } else { left % 10 });
            };
            // It had an action in hand before the last that it took, and has none now.
            let left = amount + gain - 10 * (steps + attacks) - lag * attacks;
            let least = if attacks > 0 {
                -lag
            } else if steps > 0 {
                0
            } else {
                -10
            };
            (least.max(-10)..10).contains(&left).then_some(left)
        };
        match self
            .amounts()
            .filter_map(fits)
            .fold(0, |set, left| set | 1 << (left + 10))
        {
            0 => Self::ANY,
            set => Self(set),
        }
    }

    /// The most that it can have saved, as a share of an action.
    pub fn energy(self) -> f32 {
        (self.0.ilog2() as f32 - 10.0) / 10.0
    }

    /// The chance that something which gives it so much leaves it short of an action.
    pub fn opening(self, gain: i32) -> f32 {
        let idle = self.amounts().filter(|amount| amount + gain < 10).count();
        idle as f32 / self.0.count_ones() as f32
    }

    /// The best opening that stepping back could bring.
    pub fn best_opening(self, step: i32, strike: i32) -> f32 {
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
        let pays = |attack: usize, strike: i32| {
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

    /// The count can be wrong, so the worst turn is still reckoned with in full.
    pub fn count_on_tempo(&mut self) {
        for foe in self.fight.foes_mut() {
            foe.melee *= 0.2;
            foe.blight *= 0.2;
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
