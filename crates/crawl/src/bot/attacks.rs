//! What each blow and shot would make of a fight.

use super::{
    fight::{Choice, Plan},
    forecast::Fight,
    powers::{Effect, Power, Strike, takes_hold},
    scene::{Scene, blow},
    tracks::HELD,
    worth,
};
use crate::{
    content::*,
    rules::{Aim, Command, Mind, Monster, Pos, Risk, Terrain},
};

/// How many of the foes are considered as targets.
const TARGETS: usize = 3;
/// The points for striking something corrosive with a weapon.
const CORROSION: f32 = 25.0;
/// From this experience level, magic and missiles are spared in more fights than they are needed in.
const SEASONED: i32 = 6;

/// The kinds of attack, in the order that the forecast uses them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// A wand or an enchantment, which the forecast does not count on.
    Special,
    Spell,
    Missile,
    Blow,
}

/// The best attack of each kind, with its cost.
#[derive(Default)]
struct Attacks([Option<(Kind, Command, f32)>; 4]);

impl Attacks {
    fn offer(&mut self, kind: Kind, command: Command, cost: f32) {
        let best = &mut self.0[kind as usize];
        if best.is_none_or(|(.., least)| cost < least) {
            *best = Some((kind, command, cost));
        }
    }

    fn least_cost(&self) -> f32 {
        (self.0.iter().flatten()).fold(f32::INFINITY, |least, &(.., cost)| least.min(cost))
    }
}

impl Scene<'_> {
    /// Offers the attacks, after waiting has been offered.
    ///
    /// The forecast works in averages, so an attack whose outcomes are spelled out looks worse than
    /// doing nothing first. Left at that, a young wizard dies swinging a club with its magic unspent.
    /// So whatever puts off the attack that the forecast counts on is charged the difference.
    pub fn offer_attacks(&self, choice: &mut Choice) {
        let (fight, attacks) = (&self.fight, self.weigh_attacks(choice.cost));
        let [spell, missile, _] = fight.foes()[0].attacks;
        let planned = match () {
            () if spell.damage > 0.0 && fight.magic >= spell.cost => Kind::Spell,
            () if missile.damage > 0.0 && fight.missiles >= missile.cost => Kind::Missile,
            () => Kind::Blow,
        };
        let delay = attacks.0[planned as usize]
            .filter(|_| self.seen.player().level() < SEASONED)
            .map_or(0.0, |(.., cost)| (cost - fight.cost(0.0)).max(0.0));
        choice.cost += 1.2 * delay;
        for (kind, command, cost) in attacks.0.into_iter().flatten() {
            choice.offer(
                Plan::Do(command),
                cost + if kind > planned { delay } else { 0.0 },
            );
        }
    }

    /// Leaves out those whose price alone is more than some cost.
    fn weigh_attacks(&self, most: f32) -> Attacks {
        let mut attacks = Attacks::default();
        let (seen, here) = (self.seen, self.seen.player().pos());
        for (target, (foe, monster)) in self.fight.foes().iter().zip(self.monsters()).enumerate() {
            let distance = here.distance(foe.pos);
            if !foe.in_view || (target >= TARGETS && distance > 1 && foe.ranged == 0.0) {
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
                let armed = seen
                    .item_on(Spot::Weapon)
                    .is_some_and(|item| item.class == ItemClass::Weapon);
                let acid = if armed && monster.species().has(Special::Corrodes) {
                    CORROSION
                } else {
                    0.0
                };
                attacks.offer(
                    Kind::Blow,
                    Command::Move(dir),
                    acid + Self::after(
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
                if power.price < most.min(attacks.least_cost())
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
                        let kind = match power.effect {
                            Effect::Missile { .. } => Kind::Missile,
                            effect if power.magic > 0.0 && effect.strike(monster).is_some() => {
                                Kind::Spell
                            }
                            _ => Kind::Special,
                        };
                        // What is thrown stops at its mark, to be fetched, unless a miss could hit another.
                        let stop =
                            kind == Kind::Missile && !self.has_backstop(power, foe.pos, line);
                        attacks.offer(kind, power.command(Aim { at: foe.pos, stop }), cost);
                    }
                }
            }
        }
        attacks
    }

    /// Whether something sent along a line would come to another foe, if it missed the one in a cell.
    fn has_backstop(&self, power: &Power, at: Pos, line: &[Pos]) -> bool {
        let here = self.seen.player().pos();
        (line.iter().skip_while(|&&pos| pos != at).skip(1))
            .take_while(|&&pos| power.effect.carries(here.distance(pos)) > 0.0)
            .find_map(|&pos| self.seen.monster_at(pos))
            .is_some_and(Monster::is_threat)
    }

    /// A weapon to throw at the nearest foe, if one would reach it and could be fetched.
    pub fn free_throw(&self) -> Option<Command> {
        let (seen, foe) = (self.seen, self.fight.foes()[0]);
        let distance = seen.player().pos().distance(foe.pos);
        let power = self
            .powers
            .iter()
            .find(|power| power.loss > 0.0 && power.effect.carries(distance) > 0.0)?;
        let command = power.command(Aim {
            at: foe.pos,
            stop: true,
        });
        (foe.in_view && !foe.eats_doors && seen.preview(command).path.last() == Some(&foe.pos))
            .then_some(command)
    }

    /// The cost of the fight after sending something along a line at a foe, if that is safe and of use.
    fn shoot(&self, power: &Power, target: usize, line: &[Pos]) -> Option<f32> {
        let (seen, monster) = (self.seen, &self.tracks[target].monster);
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
        let is_alight = |pos: &Pos| seen.cloud_at(*pos) == Some(Cloud::Flame);
        if bolt.is_some_and(|bolt| bolt.element == Element::Cold) && line.iter().any(is_alight) {
            fight.foes_mut().iter_mut().for_each(|foe| foe.burn = 0.0);
        }
        let lost = seen.map()[at].terrain.is_some_and(Terrain::is_liquid)
            || monster.species().has(Special::Devours);
        let price = price + if lost { power.loss } else { 0.0 };
        if (blocked && !matches!(power.effect, Effect::Smite(_))) || backfires {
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
                Charm::Polymorph if hit_dice >= 10.0 || (unchanged > 300.0 && foe.melee > 3.0) => {
                    (foe.hp, foe.melee, foe.ranged) = (
                        foe.hp.min(25.0) * foe.hp / foe.max_hp,
                        foe.melee.min(3.0),
                        0.0,
                    );
                    (foe.blow, foe.worst, foe.heals) = (8.0, foe.worst.min(20.0), 0.0)
                }
                Charm::Paralyse
                    if foe.stunned == 0.0 && (foe.arrives == 0.0 || foe.ranged > foe.melee) =>
                {
                    foe.stunned = lasts(HELD + 1.0)
                }
                Charm::Confuse | Charm::Enslave if !monster.is_confused() => {
                    foe.stunned = foe.arrives + lasts(16.0 / hit_dice)
                }
                Charm::Slow if monster.speed() >= monster.species().speed => {
                    foe.melee *= if self.fight.outs.circling.is_some() {
                        0.25
                    } else {
                        0.55
                    }
                }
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
        for (other, (foe, monster)) in fight.foes_mut().iter_mut().zip(self.monsters()).enumerate()
        {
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
            Mind::Fleeing => {
                -(3.0 + (115.0 * worth::share_of_level(seen, monster)).min(15.0))
                    * (strike.mean() * reaches / monster.hp() as f32).min(1.0)
            }
            _ if matches!(power.effect, Effect::Missile { .. })
                && fight.missiles <= 6.0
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
}
