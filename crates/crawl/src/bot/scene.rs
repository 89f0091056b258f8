//! A fight as it stands: the foes in numbers, and the powers at hand.

use super::{
    chase::Ground,
    foe::Foe,
    forecast::{Attack, Cures, Fight},
    pack::Pack,
    powers::{self, Effect, Power, Strike, felt_by},
    stakes::{DEATH, Stakes},
    temper::Temper,
    tracks::Track,
};
use crate::{Seen, content::*, rules::Monster};

/// The points for landing somewhere unknown.
const UNKNOWN_GROUND: f32 = 38.0;
/// The share of turns that a paralysing gaze gives to the other foes.
const GAZE: f32 = 0.6;

pub struct Scene<'a> {
    pub seen: Seen<'a>,
    /// In the order of the fight's foes.
    pub tracks: Vec<&'a Track>,
    /// Those that shoot from where they cannot be fought.
    pub turrets: Vec<Foe>,
    pub fight: Fight,
    pub powers: Vec<Power>,
}

/// A blow with what is in hand.
pub fn blow(seen: Seen, monster: &Monster) -> Strike {
    let odds = seen.odds_against(monster);
    let brand = match seen.item_on(Spot::Weapon).and_then(|item| item.brand) {
        Some(Brand::Flaming) => 0.3 * felt_by(monster.species(), Element::Fire),
        Some(Brand::Freezing) => 0.3 * felt_by(monster.species(), Element::Cold),
        Some(Brand::HolyWrath) if monster.species().holiness != Holiness::Living => 0.7,
        _ => 0.0,
    };
    let most = odds.max_damage.max(1) as f32 * (1.0 + brand);
    let mean = odds.mean_damage
        * (1.0 + brand)
        * if monster.species().has(Special::Explodes) {
            0.2
        } else {
            1.0
        };
    // Armour piles blows up at nothing, which is much the same as missing more often.
    let hits = (mean / (0.45 * most)).min(odds.to_hit).max(0.01);
    Strike {
        hits,
        least: 0.0,
        most: 2.0 * mean / hits,
    }
}

pub fn burn(cloud: Cloud, monster: &Monster) -> f32 {
    0.9 * cloud.damage.map_or(0.0, |damage| damage.mean(0))
        * felt_by(monster.species(), cloud.element)
}

/// The harm in a turn from some shooters, and the size of a hit.
pub fn crossfire<'a>(turrets: impl Iterator<Item = &'a Foe>) -> (f32, f32) {
    turrets.fold((0.0, 0.0), |(harm, blow), foe| {
        (harm + foe.ranged, foe.blow.max(blow))
    })
}

impl<'a> Scene<'a> {
    pub fn new(
        seen: Seen<'a>,
        ground: Ground,
        pack: &Pack,
        tracks: Vec<&'a Track>,
        turrets: Vec<Foe>,
    ) -> Self {
        let me = seen.player();
        let (powers, missiles) = powers::at_hand(seen, pack);
        let mut foes: Vec<(Foe, &Track)> =
            tracks.into_iter().map(|track| (track.foe, track)).collect();
        for (foe, Track { monster, .. }) in &mut foes {
            let time = me.blow_time() as f32 / me.action_time() as f32;
            let mut strike = blow(seen, monster);
            // A bat is within reach only part of the time.
            strike.hits *= if foe.flits { 0.6 } else { 1.0 };
            let blow = Attack {
                damage: strike.mean().max(0.05),
                variance: strike.variance(),
                time,
                cost: 0.0,
                reach: 0.0,
            };
            let best = |magical: bool| {
                let usable = powers.iter().filter(|power| {
                    if magical {
                        power.magic > 0.0
                    } else {
                        matches!(power.effect, Effect::Missile { .. })
                    }
                });
                let attacks = usable.filter_map(|power| {
                    let strike = power.effect.strike(monster)?;
                    Some(Attack {
                        damage: strike.mean(),
                        variance: strike.variance(),
                        time: 1.0,
                        cost: power.magic.max(1.0),
                        reach: 3.0,
                    })
                });
                let rating = |attack: &Attack| attack.damage.min(foe.hp) / (attack.cost + 0.6);
                attacks
                    .filter(|attack| attack.damage > Temper::of(me).edge * blow.damage / time)
                    .max_by(|a, b| rating(a).total_cmp(&rating(b)))
                    .unwrap_or_default()
            };
            foe.attacks = [best(true), best(false), blow];
            foe.burn = seen
                .cloud_at(ground.station(foe, me.pos()))
                .map_or(0.0, |cloud| burn(cloud, monster));
        }
        // A paralysing gaze is as bad as whatever else is there to strike.
        let others: f32 = foes.iter().map(|(foe, _)| foe.melee).take(3).sum();
        for (foe, _) in (foes.iter_mut()).filter(|(foe, track)| {
            !foe.blind && track.monster.species().has(Special::ParalysingGaze)
        }) {
            (foe.melee, foe.ranged) = (GAZE * others, GAZE * others);
            (foe.blow, foe.worst, foe.blows) = (3.0 * others, 7.0 * others, 2);
        }
        let urgency = |foe: &Foe| {
            let ease = foe
                .attacks
                .iter()
                .map(|attack| attack.damage)
                .fold(0.0, f32::max)
                / foe.hp;
            foe.arrives + if foe.flits { 9.0 } else { 0.0 } - (foe.melee * ease).min(50.0) / 100.0
        };
        foes.sort_by(|a, b| urgency(&a.0).total_cmp(&urgency(&b.0)));
        let mut fight = Fight::default();
        fight.hp = (me.hp() - (7 * me.status(Status::Poison) - 3).clamp(0, me.hp() * 2 / 3)) as f32;
        (fight.magic, fight.missiles) = (me.magic() as f32, missiles as f32);
        fight.flanks = ground.flanks(me.pos(), foes.iter().map(|(foe, _)| foe.pos));
        fight.stakes = Stakes::new(seen, pack);
        fight.crossfire = crossfire(turrets.iter());
        foes.iter().for_each(|&(foe, _)| fight.add(foe));
        let mut scene = Self {
            seen,
            tracks: foes.into_iter().map(|(_, track)| track).collect(),
            turrets,
            fight,
            powers,
        };
        scene.count_on_powers();
        scene.fight.spare_magic();
        // What is hoarded is lost at death.
        let hope = (1.0 - scene.fight.cost(0.0) / DEATH).max(0.05);
        scene
            .powers
            .iter_mut()
            .for_each(|power| power.price *= hope);
        scene
    }

    /// The foes as they were last seen, in the fight's order.
    pub fn monsters(&self) -> impl Iterator<Item = &'a Monster> {
        self.tracks.iter().map(|track| &track.monster)
    }

    /// Lets the forecast count on the cures and teleports at hand.
    fn count_on_powers(&mut self) {
        let fight = &self.fight;
        // Each cure takes a turn.
        let meanwhile: f32 = 1.6
            * fight
                .foes()
                .iter()
                .take(fight.flanks)
                .map(|foe| foe.melee)
                .sum::<f32>();
        let (mut cures, mut escape) = (Cures::default(), None::<f32>);
        for power in &self.powers {
            match power.effect {
                Effect::Heal(amount) if amount > meanwhile && power.uses > 0.0 => {
                    let gain = (amount.min(0.9 * fight.stakes.max_hp) - meanwhile).max(0.0);
                    if power.magic == 0.0 {
                        cures.carried += power.uses * gain;
                        cures.price += power.uses * power.price;
                    } else if gain / power.magic > cures.cast {
                        (cures.cast, cures.casting_price) =
                            (gain / power.magic, self.price_in_full(power) / gain);
                    }
                }
                Effect::Teleport => {
                    let cost = self.cost_of_teleport(power, fight.hp_at_brink());
                    escape = Some(escape.map_or(cost, |other| other.min(cost)));
                }
                _ => {}
            }
        }
        cures.price /= cures.carried.max(1.0);
        self.fight.outs.cures = cures;
        self.fight.outs.escape = escape;
    }

    /// The points for using a power, its magic included.
    fn price_in_full(&self, power: &Power) -> f32 {
        let fight = &self.fight;
        power.price + fight.stakes.peril(fight.hp, fight.magic - power.magic) - fight.peril()
    }

    pub fn cost_of_teleport(&self, power: &Power, hp: f32) -> f32 {
        let fight = &self.fight;
        power.price + UNKNOWN_GROUND + fight.stakes.exposure(hp, fight.magic - power.magic)
    }

    /// Whether every foe loses turns to the bot.
    pub fn is_slow(&self) -> bool {
        self.fight.foes().iter().enumerate().all(|(rank, foe)| {
            (0.1..0.85).contains(&foe.speed) || (rank > 0 && (foe.flits || foe.arrives > 2.0))
        })
    }

    /// The fight once a power has been paid for, and the points paid.
    pub fn paying(&self, power: &Power) -> (Fight, f32) {
        let mut fight = self.fight;
        fight.magic -= power.magic;
        (fight, power.price)
    }
}
