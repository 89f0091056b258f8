//! What a fight is likely to cost.
//!
//! The forecast plays the fight through in averages. The bot kills its foes one after another, with
//! its best spell while magic lasts, then missiles, then blows. Each foe does harm from when it
//! arrives and finds room beside the bot until it dies. The sum, with its spread, gives the chance of
//! death, and the chance of being brought to the *brink*, where one bad turn could kill.
//!
//! A fight need not be fought to the end. At the brink the bot may drink, escape, or walk round a loop
//! until it is well and try again, so the cost is that of the best of those [`Outs`].

use super::{
    foe::{Foe, Rounds},
    harm::{Burst, Harm, chance},
    stakes::{DEATH, Stakes},
};

/// The most foes that are reckoned with, the nearest first.
pub const MOST_FOES: usize = 8;
/// The most points for lasting harm in one fight.
const MOST_BLIGHT: f32 = 300.0;
/// The turns for which a bat usually keeps at the player.
const BAT_PATIENCE: f32 = 30.0;
/// The share of the reckoned blows that a fight really brings, as the wounded turn to flee.
const AS_FOUGHT: f32 = 0.75;
/// The points for a whole life of wounds, over and above what resting costs.
const WEAR: f32 = 8.0;
/// The hit points that a foe usually regains before the next try.
const REHEALED: f32 = 5.5;

/// One way of doing harm, as its mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attack {
    /// Misses included. 0 if there is no such attack.
    pub damage: f32,
    pub variance: f32,
    pub time: f32,
    /// Magic points or missiles.
    pub cost: f32,
    /// Cells beyond the next.
    pub reach: f32,
}

/// The health that could be had in a fight, over and above the harm taken meanwhile.
#[derive(Clone, Copy, Default)]
pub struct Cures {
    /// From potions and wands, and the points for each hit point of that.
    pub carried: f32,
    pub price: f32,
    /// From each point of magic, and the points for each hit point of that.
    pub cast: f32,
    pub casting_price: f32,
}

/// What could still be done at the brink.
#[derive(Clone, Copy, Default)]
pub struct Outs {
    /// The points for leaving the fight for good.
    pub escape: Option<f32>,
    /// How many times worse than a rest it is to heal on the run, and the points for setting out.
    pub circling: Option<(f32, f32)>,
    pub cures: Cures,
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
    /// The harm in a turn from those that shoot and cannot be reached, and the size of a hit.
    pub crossfire: (f32, f32),
    pub stakes: Stakes,
    pub outs: Outs,
}

/// When a foe will die, and how long it will have been beside the bot by then.
#[derive(Default)]
struct Duel {
    ends: f32,
    contact: f32,
    contact_squared: f32,
}

impl Duel {
    /// Attacks a foe from some time on, out of the `stocks` for each kind of attack.
    fn new(foe: &Foe, from: f32, engaged: f32, stocks: &mut [f32; 2]) -> Self {
        let mut duel = Self::default();
        let mut dies = |chance: f32, at: f32, variance: f32| {
            let contact = (at - engaged).max(0.0);
            duel.ends += chance * at;
            duel.contact += chance * contact;
            duel.contact_squared += chance * (contact * contact + variance);
        };
        let (mut now, mut alive, mut variance) = (from, 1.0, 0.0);
        let mut left = foe.hp - foe.burn * (from - engaged).max(0.0);
        for (attack, stock) in foe.attacks.iter().zip(stocks) {
            let mut uses = if attack.damage > 0.0 {
                (*stock / attack.cost + 0.4).min(16.0)
            } else {
                0.0
            };
            while uses >= 1.0 && alive > 0.01 {
                now = now.max(foe.arrives - attack.reach / foe.speed.max(1.0));
                left -= attack.damage - foe.heals + if now >= engaged { foe.burn } else { 0.0 };
                variance += attack.variance;
                let still = chance((left - 0.5) / variance.sqrt()).min(alive);
                dies(alive - still, now, 0.0);
                *stock -= alive * attack.cost;
                (now, alive, uses) = (now + 1.0, still, uses - 1.0);
            }
        }
        let (blow, spread) = (foe.attacks[2], variance.sqrt() + 0.01);
        let left = (left.max(0.0) + 0.7 * spread / (1.0 + left.max(0.0) / spread)).max(1.0);
        let damage = (blow.damage + (foe.burn - foe.heals) * blow.time).max(0.05);
        let luck = (blow.variance / (damage * damage)).min(20.0);
        let blows = ((left - 0.5) / damage + 0.6 * (1.0 + luck)).max(1.0);
        // The last blow falls at the start of its turn.
        let at = now.max(foe.arrives) + (blows - 1.0) * blow.time;
        dies(
            alive,
            at,
            blows * luck.min(blows - 1.0).min(4.0) * blow.time * blow.time,
        );
        duel
    }
}

/// How a fight would go.
#[derive(Default)]
struct Course {
    harm: Harm,
    magic: f32,
    /// The same, when the first foe falls.
    first: (Harm, f32),
    turns: f32,
    /// The chance of dying while paralysed, or for want of strength.
    doom: f32,
    /// The points for what is lost for good.
    blight: f32,
}

impl Fight {
    pub fn foes(&self) -> &[Foe] {
        &self.foes[..self.count]
    }

    pub fn foes_mut(&mut self) -> &mut [Foe] {
        &mut self.foes[..self.count]
    }

    fn living(&self) -> impl Iterator<Item = &Foe> {
        self.foes().iter().filter(|foe| foe.hp > 0.0)
    }

    pub fn add(&mut self, foe: Foe) {
        if self.count < MOST_FOES {
            self.foes[self.count] = foe;
            self.count += 1;
        }
    }

    /// The points for the bot's state, were the fight over.
    pub fn peril(&self) -> f32 {
        self.stakes.peril(self.hp, self.magic)
    }

    /// The worst turn within so many from now, if each foe has some number of rounds in it.
    fn burst_of(&self, turns: f32, rounds: impl Fn(Rounds) -> f32) -> Burst {
        let mut burst = Burst::default();
        for (rank, foe) in self
            .living()
            .enumerate()
            .filter(|(_, foe)| foe.stunned < turns)
        {
            if foe.arrives < turns && (rank < self.flanks || foe.arrives == 0.0 || foe.flits) {
                let share = rounds(foe.rounds) / foe.rounds.most;
                burst.most += share * foe.worst;
                burst.mean += foe.melee
                    * if foe.flits {
                        1.0
                    } else {
                        rounds(foe.rounds) / foe.rounds.pace.max(0.5)
                    };
                burst.blows += (share * foe.blows as f32).round() as i32;
            } else if foe.ranged > 0.0 {
                burst.most += 1.8 * foe.blow;
                burst.mean += foe.ranged;
                burst.blows += foe.blows;
            }
        }
        burst
    }

    /// The health at which one bad turn becomes a real danger.
    pub fn brink(&self) -> f32 {
        self.burst_of(f32::INFINITY, |rounds| rounds.most).brink()
    }

    /// The chance of dying with so much health before the bot can act again.
    /// Only a blow takes more than a turn.
    pub fn sudden(&self, turns: f32, hp: f32) -> f32 {
        let usual = |rounds: Rounds| (rounds.pace * turns).floor().max(1.0);
        let surge = |rounds: Rounds| match () {
            () if rounds.pace * turns <= 1.0 => 0.0,
            () if turns > 1.0 => rounds.surge,
            () => (rounds.pace * turns).fract(),
        };
        let worst = self
            .burst_of(turns, |rounds| usual(rounds) + surge(rounds).ceil())
            .reaches(hp);
        if worst == 0.0 {
            return 0.0;
        }
        let near = self.living().filter(|foe| foe.arrives < turns);
        let chance = near.map(|foe| surge(foe.rounds)).fold(0.0, f32::max);
        chance * worst + (1.0 - chance) * self.burst_of(turns, usual).reaches(hp)
    }

    /// The harm a turn of paying the foes no heed.
    pub fn harm_of_walking(&self) -> f32 {
        let harm = |foe: &Foe| {
            foe.ranged
                + if foe.speed > 1.0 {
                    foe.melee
                } else {
                    0.2 * foe.melee
                }
        };
        self.living().map(harm).sum()
    }

    /// The health that is likely to be left when the bot gives a fight up.
    pub fn hp_at_brink(&self) -> f32 {
        (0.8 * self.brink()).min(self.hp)
    }

    fn play(&self, delay: f32) -> Course {
        let mut course = Course::default();
        let (mut now, mut stocks) = (delay, [self.magic, self.missiles]);
        let (mut deaths, mut doubt, mut sapped) = ([0.0; MOST_FOES], 0.0, 0.0f32);
        for (killed, foe) in self.living().enumerate() {
            let waits = killed >= self.flanks && foe.arrives > 0.0 && !foe.flits;
            let room = if waits {
                deaths[killed - self.flanks]
            } else {
                0.0
            };
            let duel = Duel::new(
                foe,
                now,
                foe.arrives.max(room).max(foe.stunned),
                &mut stocks,
            );
            // Sooner or later a bat wanders off.
            let stays = if foe.flits {
                1.0 / (1.0 + duel.contact / BAT_PATIENCE)
            } else {
                1.0
            };
            let screened = if killed > 0 && self.flanks == 1 {
                0.55
            } else {
                0.8
            };
            let afar = screened * foe.ranged * (duel.ends - duel.contact - foe.stunned).max(0.0);
            course.harm.add(
                AS_FOUGHT * stays * foe.melee * duel.contact + afar,
                foe.blow,
            );
            sapped += foe.sap * duel.contact;
            course.blight += foe.blight * duel.contact;
            if foe.chain > 0.0 {
                let hp = (self.hp - 0.5 * course.harm.mean).max(0.4 * self.hp);
                course.doom += 0.2 * duel.contact * (-hp / foe.chain).exp();
            }
            // A foe that is slow to die keeps those beside it alive too.
            let own = (duel.contact_squared - duel.contact * duel.contact).max(0.0);
            let shared = if waits { 0.0 } else { 2.6 * doubt };
            course.harm.variance += (own + shared) * (stays * foe.melee).powi(2);
            doubt = own;
            if killed == 0 {
                course.first = (course.harm, stocks[0]);
            }
            now = duel.ends + 1.0;
            deaths[killed] = now;
        }
        course
            .harm
            .add(0.8 * self.crossfire.0 * now, self.crossfire.1);
        Course {
            magic: stocks[0].max(0.0),
            turns: now,
            doom: course.doom + 0.5 * sapped.powi(3),
            ..course
        }
    }

    /// The chance of being brought to the brink.
    pub fn danger(&self) -> f32 {
        let room = self.hp - self.brink();
        self.play(0.0).harm.reaches(room.max(1.0))
    }

    /// The points that the fight would cost, starting after a delay.
    pub fn cost(&self, delay: f32) -> f32 {
        let (course, hp) = (self.play(delay), self.hp);
        let (harm, peril) = (course.harm, |hp, magic| self.stakes.peril(hp, magic));
        let sudden = DEATH * self.sudden(delay, hp);
        let dies = harm.reaches(hp);
        let to_the_end =
            harm.risk(hp).max(sudden) + (1.0 - dies) * peril(hp - harm.below(hp), course.magic);
        let brink = self.brink().min(hp - 1.0);
        let (room, low) = (hp - brink, (0.75 * brink).max(1.0));
        let pressed = harm.reaches(room);
        let unpressed = sudden + (1.0 - pressed) * peril(hp - harm.below(room), course.magic);
        let mut best = to_the_end;
        if let Some(escape) = self.outs.escape {
            best = best.min(unpressed + pressed * escape);
        }
        let cures = self.outs.cures;
        let cast = cures.cast * (course.magic - 1.0).max(0.0);
        let health = cast + cures.carried.max(0.0);
        if health >= 1.0 {
            let needed = ((harm.mean - room).max(0.0) + harm.variance.sqrt()).min(health);
            let price =
                cures.casting_price * needed.min(cast) + cures.price * (needed - cast).max(0.0);
            let fails = harm.reaches(hp + health);
            let out = self.outs.escape.unwrap_or(DEATH).min(DEATH);
            let cured = peril(brink + 0.1 * self.stakes.max_hp, course.magic);
            best = best.min(unpressed + pressed * price + (pressed - fails) * cured + fails * out);
        }
        if let Some((circling, setting_out)) = self.outs.circling
            && let Some(lead) = self.living().next()
        {
            let (harm, magic) = course.first;
            let rest: f32 = self.living().skip(1).map(|foe| foe.rematch).sum();
            let pressed = harm.reaches(room);
            let won = peril(hp - harm.below(room), magic) * if rest > 0.0 { circling } else { 1.0 }
                + if rest > 0.0 { 0.5 * setting_out } else { 0.0 };
            let lost = setting_out + circling * peril(low, magic) + lead.rematch;
            best = best.min(sudden + pressed * lost + (1.0 - pressed) * won + rest);
        }
        best + (DEATH - best).max(0.0) * course.doom.min(0.8)
            + course.blight.min(MOST_BLIGHT)
            + (0.02 + 0.5 * self.stakes.time) * course.turns
            + WEAR * harm.mean.min(3.0 * hp) / self.stakes.max_hp
    }

    /// Leaves spells out of the reckoning, unless they pay.
    pub fn spare_magic(&mut self) {
        if self.living().any(|foe| foe.attacks[0].damage > 0.0) {
            let mut without = *self;
            without
                .foes_mut()
                .iter_mut()
                .for_each(|foe| foe.attacks[0] = Attack::default());
            if without.cost(0.0) < self.cost(0.0) {
                *self = without;
            }
        }
    }

    /// Works out what each foe would cost alone, were the bot rested before every try.
    pub fn weigh_rematches(&mut self, circling: f32) {
        let (hp, magic) = (self.stakes.max_hp, self.stakes.max_magic);
        let mut duel = Self {
            hp,
            magic,
            count: 1,
            ..*self
        };
        for foe in &mut self.foes[..self.count] {
            duel.foes[0] = Foe {
                arrives: 0.0,
                stunned: 0.0,
                burn: 0.0,
                hp: (foe.hp + REHEALED.max(20.0 * foe.heals)).min(foe.max_hp),
                ..*foe
            };
            let (course, brink) = (duel.play(0.0), duel.brink().min(hp - 1.0));
            let pressed = course.harm.reaches(hp - brink).min(0.85);
            let peril = |hp| duel.stakes.peril(hp, course.magic);
            let retries = DEATH * duel.sudden(1.0, hp)
                + circling * peril(0.8 * brink) * pressed / (1.0 - pressed);
            foe.rematch = peril(hp - course.harm.below(hp - brink))
                + course.blight.min(MOST_BLIGHT)
                + DEATH * course.doom.min(0.8)
                + retries.min(DEATH * course.harm.reaches(hp));
            duel.missiles = (duel.missiles - course.turns).max(0.0);
        }
    }

    /// The points for all that is left to do after a full rest.
    pub fn rematches(&self) -> f32 {
        self.living().map(|foe| foe.rematch).sum()
    }
}
