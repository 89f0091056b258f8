//! A fight as it stands, and what each blow, spell and item would make of it.

use super::{
    fight::{Choice, Plan},
    flight::{flanks, station},
    foe::Foe,
    forecast::{Attack, Fight},
    pack::Pack,
    powers::{self, Effect, Power, Strike, felt_by, takes_hold},
};
use crate::{
    Seen,
    content::*,
    rules::{Command, Layer, Mind, Monster, Pos, Remembered, Risk, Terrain},
    travel::toll,
};

/// How many of the foes are considered as targets.
const TARGETS: usize = 3;

pub struct Scene<'a> {
    pub seen: Seen<'a>,
    /// In the order of the fight's foes.
    pub monsters: Vec<&'a Monster>,
    pub fight: Fight,
    powers: Vec<Power>,
}

/// A blow with what is in hand.
fn blow(seen: Seen, monster: &Monster) -> Strike {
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

fn burn(cloud: Cloud, monster: &Monster) -> f32 {
    0.9 * cloud.damage.map_or(0.0, |damage| damage.mean(0))
        * felt_by(monster.species(), cloud.element)
}

impl<'a> Scene<'a> {
    pub fn new(
        seen: Seen<'a>,
        map: &Layer<Remembered>,
        pack: &Pack,
        monsters: Vec<&'a Monster>,
    ) -> Self {
        let me = seen.player();
        let (powers, missiles) = powers::at_hand(seen, pack);
        let mut foes: Vec<(Foe, &Monster)> = monsters
            .into_iter()
            .map(|monster| (Foe::new(seen, monster), monster))
            .collect();
        for (foe, monster) in &mut foes {
            let time = me.blow_time() as f32 / me.action_time() as f32;
            let blow = Attack {
                damage: blow(seen, monster).mean().max(0.05),
                time,
                cost: 1e-6,
                reach: 0.0,
            };
            let best = |magical: bool| {
                let usable = powers.iter().filter(|power| {
                    if magical {
                        power.magic > 0.0
                    } else {
                        matches!(power.effect, Effect::Missile { .. })
                            && !monster.species().has(Special::Devours)
                    }
                });
                let attacks = usable.filter_map(|power| {
                    Some(Attack {
                        damage: power.effect.strike(monster)?.mean(),
                        time: 1.0,
                        cost: power.magic.max(1.0),
                        reach: 3.0,
                    })
                });
                let rating = |attack: &Attack| attack.damage.min(foe.hp) / (attack.cost + 2.0);
                attacks
                    .filter(|attack| attack.damage > 1.1 * blow.damage / time)
                    .max_by(|a, b| rating(a).total_cmp(&rating(b)))
                    .unwrap_or_default()
            };
            foe.attacks = [best(true), best(false), blow];
            foe.burn = seen
                .cloud_at(station(map, foe.pos, me.pos()))
                .map_or(0.0, |cloud| burn(cloud, monster));
        }
        let urgency = |foe: &Foe| {
            foe.arrives - (foe.melee * foe.attacks[2].damage / foe.hp).min(50.0) / 100.0
        };
        foes.sort_by(|a, b| urgency(&a.0).total_cmp(&urgency(&b.0)));
        let hp_price = 45.0 / me.max_hp() as f32;
        let magic_left = me.magic() as f32 / me.max_magic().max(1) as f32;
        let mut fight = Fight::default();
        fight.hp = (me.hp() - (4 * me.status(Status::Poison)).min(me.hp() / 2)) as f32;
        (fight.magic, fight.missiles) = (me.magic() as f32, missiles as f32);
        fight.flanks = flanks(map, me.pos(), foes.iter().map(|(foe, _)| foe.pos));
        (fight.hp_price, fight.magic_price) = (
            hp_price,
            hp_price * if me.level() < 5 { 0.7 } else { 1.0 } * me.natural_healing() as f32 / 6.0
                * (2.0 - 1.6 * magic_left),
        );
        foes.iter().for_each(|&(foe, _)| fight.add(foe));
        Self {
            seen,
            monsters: foes.into_iter().map(|(_, monster)| monster).collect(),
            fight,
            powers,
        }
    }

    /// Whether the next turns could be the last. Cures and escapes work as well later, so they wait
    /// for this.
    pub fn is_urgent(&self) -> bool {
        let worst: f32 = self
            .fight
            .foes()
            .iter()
            .filter(|foe| foe.arrives < 1.0)
            .map(|foe| 1.8 * foe.blow)
            .sum();
        self.fight.hp <= worst * 1.2 || self.fight.harm_within(2.0).risk(self.fight.hp) > 8.0
    }

    /// Whether no harm has been done yet that would heal during a retreat.
    pub fn is_fresh(&self) -> bool {
        self.monsters[0].hp() == self.monsters[0].max_hp()
    }

    /// The cost of a fight after a strike at one of its foes.
    fn after(fight: &Fight, target: usize, strike: Strike, time: f32) -> f32 {
        let hp = fight.foes()[target].hp;
        let kills = ((strike.most - hp + 0.5) / (strike.most - strike.least + 1.0)).clamp(0.0, 1.0);
        let wound = (strike.least + strike.most.min(hp - 0.5)).max(0.0) / 2.0;
        let outcomes = [
            (1.0 - strike.hits, hp),
            (strike.hits * kills, 0.0),
            (strike.hits * (1.0 - kills), (hp - wound).max(0.5)),
        ];
        let cost = |&(chance, hp): &(f32, f32)| {
            let mut then = *fight;
            then.foes_mut()[target].hp = hp;
            chance * then.cost(time)
        };
        outcomes
            .iter()
            .filter(|outcome| outcome.0 > 0.001)
            .map(cost)
            .sum()
    }

    /// The fight once a power has been paid for, and the points paid.
    fn paying(&self, power: &Power) -> (Fight, f32) {
        let mut fight = self.fight;
        fight.magic -= power.magic;
        (fight, power.price + power.magic * fight.magic_price)
    }

    pub fn offer_attacks(&self, choice: &mut Choice) {
        let (seen, here) = (self.seen, self.seen.player().pos());
        for (target, (foe, monster)) in self.fight.foes().iter().zip(&self.monsters).enumerate() {
            let distance = here.distance(foe.pos);
            if target >= TARGETS && distance > 1 && foe.ranged == 0.0 {
                continue;
            }
            if distance == 1
                && let Some(dir) = here.towards(foe.pos)
                && !matches!(seen.step_risk(dir), Some(Risk::Stumble(_)))
            {
                let strike = blow(seen, monster);
                let aim = if seen.player().has(Status::Confusion) {
                    0.4
                } else {
                    1.0
                };
                choice.offer(
                    Plan::Do(Command::Move(dir)),
                    Self::after(
                        &self.fight,
                        target,
                        Strike {
                            hits: strike.hits * aim,
                            ..strike
                        },
                        foe.attacks[2].time,
                    ),
                );
            }
            let mut line = None;
            for power in &self.powers {
                if power.price < choice.cost
                    && matches!(
                        power.effect,
                        Effect::Bolt(..) | Effect::Missile { .. } | Effect::Smite(_)
                    )
                    && power.effect.carries(distance) > 0.0
                {
                    let line = line.get_or_insert_with(|| {
                        seen.preview(Command::Cast(Spell::BoltOfFire, Some(foe.pos.into())))
                            .path
                    });
                    if let Some(cost) = self.shoot(power, target, line) {
                        choice.offer(Plan::Do(power.command(foe.pos.into())), cost);
                    }
                }
            }
        }
    }

    /// The cost of the fight after sending something along a line at a foe, if that is safe and of use.
    fn shoot(&self, power: &Power, target: usize, line: &[Pos]) -> Option<f32> {
        let (seen, monster) = (self.seen, self.monsters[target]);
        let (here, at) = (seen.player().pos(), monster.pos());
        let (mut fight, price) = self.paying(power);
        let reaches = power.effect.carries(here.distance(at));
        let bolt = if let Effect::Bolt(bolt, _) = power.effect {
            Some(bolt)
        } else {
            None
        };
        let pierces = bolt.is_some_and(Bolt::pierces);
        let first = line.iter().find(|&&pos| seen.monster_at(pos).is_some());
        let blocked = if pierces {
            !line.contains(&at)
                || line
                    .iter()
                    .any(|&pos| seen.monster_at(pos).is_some_and(Monster::is_friendly))
        } else {
            first != Some(&at)
        };
        let bursts = bolt.is_some_and(|bolt| bolt.blast.is_some());
        let backfires = (bursts && here.distance(at) < 2 && !seen.protections().fire)
            || (bolt == Some(Bolt::Lightning)
                && seen.preview(power.command(at.into())).path.contains(&here));
        let lost = seen.map()[at].terrain.is_some_and(Terrain::is_liquid)
            || monster.species().has(Special::Devours);
        let sinks = lost && matches!(power.effect, Effect::Missile { .. });
        if (blocked && !matches!(power.effect, Effect::Smite(_))) || backfires || sinks {
            return None;
        }
        if let Effect::Bolt(bolt, strength) = power.effect
            && let Some(charm) = bolt.charm
        {
            let unchanged = fight.cost(1.0);
            let (foe, hit_dice) = (&mut fight.foes_mut()[target], monster.hit_dice() as f32);
            let lasts = |actions: f32| actions / foe.speed.max(0.5);
            match charm {
                _ if monster.species().has(Special::Tunnels) => return None,
                Charm::Teleport => foe.hp = 0.0,
                Charm::Polymorph if hit_dice >= 10.0 => {
                    (foe.hp, foe.melee, foe.ranged) = (foe.hp * 0.4, foe.melee.min(4.0), 0.0)
                }
                Charm::Paralyse if !monster.is_paralysed() => foe.stunned = lasts(8.0),
                Charm::Confuse | Charm::Enslave if !monster.is_confused() => {
                    foe.stunned = foe.arrives + lasts(25.0 / hit_dice)
                }
                Charm::Slow if monster.speed() >= monster.species().speed => foe.melee *= 0.6,
                _ => return None,
            }
            let works = reaches
                * if charm.is_resisted() {
                    takes_hold(monster, strength)
                } else {
                    1.0
                };
            return Some(price + works * fight.cost(1.0) + (1.0 - works) * unchanged);
        }
        for (other, (foe, monster)) in fight.foes_mut().iter_mut().zip(&self.monsters).enumerate() {
            if other != target
                && ((pierces && line.contains(&foe.pos)) || (bursts && foe.pos.distance(at) <= 1))
            {
                foe.hp = (foe.hp
                    - 0.8
                        * power.effect.strike(monster)?.mean()
                        * power.effect.carries(here.distance(foe.pos) + 1))
                .max(1.0);
            }
        }
        let strike = power
            .effect
            .strike(monster)
            .filter(|strike| strike.mean() > 0.0)?;
        // A spore bursts as it dies, so it must die at a distance.
        let burst = if monster.species().has(Special::Explodes) {
            60.0 * strike.hits * reaches * if here.distance(at) > 1 { -1.0 } else { 1.0 }
        } else {
            0.0
        };
        // One that runs off comes back healed, so the last missiles are kept for it.
        let finish = match monster.mind() {
            Mind::Fleeing => -15.0 * (strike.mean() * reaches / monster.hp() as f32).min(1.0),
            _ if matches!(power.effect, Effect::Missile { .. })
                && fight.missiles <= 3.0
                && seen.player().level() > 5 =>
            {
                4.0
            }
            _ => 0.0,
        };
        Some(
            price
                + burst
                + finish
                + Self::after(
                    &fight,
                    target,
                    Strike {
                        hits: strike.hits * reaches,
                        ..strike
                    },
                    1.0,
                ),
        )
    }

    /// Whatever is not aimed at one foe.
    pub fn offer_aids(&self, choice: &mut Choice) {
        let (seen, me) = (self.seen, self.seen.player());
        let (here, wounds) = (me.pos(), (me.max_hp() - me.hp()) as f32);
        let urgent = self.is_urgent();
        for power in &self.powers {
            let (mut fight, price) = self.paying(power);
            if price >= choice.cost {
                continue;
            }
            let mut aim = here;
            match power.effect {
                Effect::Heal(amount)
                    if (urgent
                        && (wounds >= 0.8 * amount || 2.0 * wounds > me.max_hp() as f32))
                        || (power.magic > 0.0 && wounds >= amount) =>
                {
                    fight.hp += amount.min(wounds)
                }
                Effect::Haste if !me.has(Status::Haste) => fight
                    .foes_mut()
                    .iter_mut()
                    .for_each(|foe| (foe.melee, foe.ranged) = (foe.melee / 2.0, foe.ranged / 2.0)),
                Effect::Might if !me.has(Status::Might) => fight
                    .foes_mut()
                    .iter_mut()
                    .for_each(|foe| foe.attacks[2].damage += 4.0),
                Effect::Vanish if !me.is_invisible() => {
                    for (rank, (foe, _)) in fight
                        .foes_mut()
                        .iter_mut()
                        .zip(&self.monsters)
                        .enumerate()
                        .filter(|(_, (_, monster))| !monster.species().sees_invisible)
                    {
                        (foe.melee, foe.ranged) = (
                            (foe.melee - foe.ranged).max(0.0) * if rank == 0 { 1.0 } else { 0.6 },
                            0.0,
                        );
                    }
                }
                Effect::Scare { all } => {
                    for (foe, monster) in fight.foes_mut().iter_mut().zip(&self.monsters) {
                        if (all || monster.species().holiness != Holiness::Living)
                            && monster.mind() != Mind::Fleeing
                        {
                            foe.melee *= 0.55;
                            foe.stunned = foe.stunned.max(1.0);
                        }
                    }
                }
                Effect::Summon => fight.foes_mut().iter_mut().for_each(|foe| foe.melee *= 0.7),
                Effect::Cloud { cloud, wide } => {
                    let front = station(seen.map(), fight.foes()[0].pos, here);
                    aim = if wide {
                        front.offset(front.x - here.x, front.y - here.y)
                    } else {
                        front
                    };
                    if front.distance(here) != 1
                        || seen.cloud_at(front) == Some(cloud)
                        || !seen.may_aim(
                            if wide {
                                Spell::FreezingCloud
                            } else {
                                Spell::ConjureFlame
                            },
                            aim,
                        )
                        || self.monsters[0].mind() != Mind::Hunting
                    {
                        continue;
                    }
                    let covered = if wide || fight.flanks == 1 { 3 } else { 1 };
                    fight
                        .foes_mut()
                        .iter_mut()
                        .zip(&self.monsters)
                        .take(covered)
                        .for_each(|(foe, monster)| foe.burn = burn(cloud, monster));
                }
                Effect::Teleport if urgent => {
                    choice.offer(
                        Plan::Do(power.command(here.into())),
                        price + 60.0 + 150.0 * wounds / me.max_hp() as f32,
                    );
                    continue;
                }
                Effect::Blink { chosen } if urgent => {
                    let gap = |pos: Pos| {
                        fight
                            .foes()
                            .iter()
                            .map(|foe| foe.pos.distance(pos))
                            .min()
                            .unwrap_or(0)
                    };
                    let landings = seen.cells_in_view().filter(|&pos| {
                        seen.monster_at(pos).is_none() && toll(seen, seen.map(), pos) == Some(1)
                    });
                    let Some(to) = landings.max_by_key(|&pos| {
                        gap(pos)
                            + 20 * i32::from(seen.map()[pos].terrain.is_some_and(Terrain::is_exit))
                    }) else {
                        continue;
                    };
                    let respite = gap(to) as f32 * if chosen { 1.0 } else { 0.5 };
                    let cost = if respite > 1.0 && fight.foes()[0].arrives == 0.0 {
                        fight.cost(0.0) * (1.0 - 0.08 * respite).max(0.4)
                    } else {
                        continue;
                    };
                    choice.offer(Plan::Blink(power.command(here.into()), to), price + cost);
                    continue;
                }
                _ => continue,
            }
            choice.offer(Plan::Do(power.command(aim.into())), price + fight.cost(1.0));
        }
    }
}
