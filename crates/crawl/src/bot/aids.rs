//! What each cure, escape and other aid would make of a fight.

use super::{
    chase::Ground,
    fight::{Choice, Plan},
    forecast::Fight,
    powers::{Effect, Power},
    roam::is_free,
    scene::{Scene, burn},
    stakes::DEATH,
};
use crate::{
    content::*,
    rules::{Mind, Pos, Terrain},
};

/// How many foes one cloud usually lasts for.
const FOES_A_CLOUD: usize = 5;

impl Scene<'_> {
    /// Puts a fight's foes in a cloud, as far as they would stand in it.
    pub fn kindle(&self, fight: &mut Fight, cloud: Cloud, wide: bool) {
        let covered = if wide || fight.flanks == 1 {
            FOES_A_CLOUD
        } else {
            1
        };
        for (foe, monster) in fight
            .foes_mut()
            .iter_mut()
            .zip(self.monsters())
            .take(covered)
        {
            foe.burn = burn(cloud, monster);
        }
        fight.spare_magic();
    }

    /// The means of conjuring a flame.
    pub fn flame(&self) -> Option<&Power> {
        let flame = Effect::Cloud {
            cloud: Cloud::Flame,
            wide: false,
        };
        self.powers.iter().find(|power| power.effect == flame)
    }

    /// A fight somewhere else, once a flame has been lit there, and the points paid for that.
    pub fn with_flame(&self, mut fight: Fight) -> Option<(Fight, f32)> {
        let power = self.flame()?;
        fight
            .foes()
            .first()
            .filter(|lead| lead.arrives > 0.0 && !lead.flits)?;
        fight.magic -= power.magic;
        self.kindle(&mut fight, Cloud::Flame, false);
        Some((fight, power.price))
    }

    /// A cloud where the first foe will stand, or behind one that is there already.
    fn offer_cloud(&self, power: &Power, cloud: Cloud, wide: bool, choice: &mut Choice) {
        let (seen, here) = (self.seen, self.seen.player().pos());
        let (mut fight, price) = self.paying(power);
        let (ground, lead) = (Ground::from(seen.map()), fight.foes()[0]);
        let front = ground.station(&lead, here);
        if front.distance(here) != 1
            || self.tracks[0].monster.mind() == Mind::Fleeing
            || lead.flits
            || self.tracks[0].is_stalled(seen)
        {
            return;
        }
        let aim = if seen.cloud_at(front) != Some(cloud) {
            self.kindle(&mut fight, cloud, wide);
            if wide {
                front.offset(front.x - here.x, front.y - here.y)
            } else {
                front
            }
        } else if !wide && fight.flanks == 1 {
            // The second in line burns for as long as the first lasts.
            for (rank, (foe, monster)) in fight
                .foes_mut()
                .iter_mut()
                .zip(self.monsters())
                .take(FOES_A_CLOUD)
                .enumerate()
            {
                let turns = if rank == 0 { 1.0 } else { 2.0 } / foe.speed.clamp(0.5, 1.0);
                foe.hp = (foe.hp - turns * burn(cloud, monster)).max(1.0);
            }
            fight.spare_magic();
            ground.approach(&lead, here, 2)
        } else {
            return;
        };
        let spell = if wide {
            Spell::FreezingCloud
        } else {
            Spell::ConjureFlame
        };
        if seen.cloud_at(aim) == Some(cloud) || !seen.may_aim(spell, aim) {
            return;
        }
        // Much can change while a foe comes, so the cloud is left to the last moment.
        let is_queue = fight.flanks == 1 && fight.foes().len() > 2 && lead.in_view;
        let notice = lead.speed.ceil() as i32 + 1 + i32::from(wide) + 2 * i32::from(is_queue);
        let plan = if here.distance(lead.pos) > notice {
            Plan::Bide
        } else {
            Plan::Do(power.command(aim.into()))
        };
        choice.offer(plan, price + fight.cost(1.0));
    }

    /// Whatever is not aimed at one foe.
    pub fn offer_aids(&self, choice: &mut Choice) {
        let (seen, me) = (self.seen, self.seen.player());
        let (here, wounds) = (me.pos(), (me.max_hp() - me.hp()) as f32);
        let sudden = |fight: &Fight| DEATH * fight.sudden(1.0, fight.hp);
        let urgent =
            self.fight.hp <= 1.2 * self.fight.brink() && self.fight.foes()[0].arrives < 1.0;
        for power in &self.powers {
            let (mut fight, price) = self.paying(power);
            if price >= choice.cost {
                continue;
            }
            match power.effect {
                Effect::Heal(amount) if wounds >= amount * if urgent { 0.5 } else { 0.85 } => {
                    fight.hp += amount.min(wounds);
                    fight.outs.cures.carried -= if power.magic == 0.0 { amount } else { 0.0 };
                }
                Effect::Haste if !me.has(Status::Haste) => {
                    for foe in fight.foes_mut() {
                        // There is time to step back between blows.
                        let spared = if foe.speed <= 1.0 { 0.35 } else { 0.5 };
                        (foe.melee, foe.ranged) = (foe.melee * spared, foe.ranged / 2.0);
                        foe.arrives *= 2.0;
                    }
                    let escape =
                        120.0 + 0.6 * fight.stakes.exposure(fight.hp_at_brink(), fight.magic);
                    fight.outs.escape =
                        Some(fight.outs.escape.map_or(escape, |other| other.min(escape)));
                }
                Effect::Might if !me.has(Status::Might) => fight
                    .foes_mut()
                    .iter_mut()
                    .for_each(|foe| foe.attacks[2].damage += 4.0),
                Effect::Vanish if !me.is_invisible() => {
                    let parting = sudden(&fight) + 0.6 * fight.rematches().min(100.0);
                    for (foe, monster) in fight.foes_mut().iter_mut().zip(self.monsters()) {
                        foe.hp *= f32::from(monster.species().sees_invisible);
                    }
                    choice.offer(
                        Plan::Do(power.command(here.into())),
                        price + parting + fight.cost(1.0),
                    );
                    continue;
                }
                // Those that run come back, so fear is only worth the start that it gives.
                Effect::Scare { all } if choice.cost > self.fight.peril() + 100.0 => {
                    let mut is_felt = false;
                    for (foe, monster) in fight.foes_mut().iter_mut().zip(self.monsters()) {
                        if (all || monster.species().holiness != Holiness::Living)
                            && monster.mind() != Mind::Fleeing
                            && foe.in_view
                            && foe.arrives < 2.0
                        {
                            foe.melee *= 0.65;
                            foe.stunned = foe.stunned.max(1.0);
                            is_felt = true;
                        }
                    }
                    if !is_felt {
                        continue;
                    }
                }
                Effect::Summon => fight.foes_mut().iter_mut().for_each(|foe| foe.melee *= 0.7),
                Effect::Cloud { cloud, wide } => {
                    self.offer_cloud(power, cloud, wide, choice);
                    continue;
                }
                Effect::Gamble(chance) if fight.foes()[0].in_view => {
                    let saved = self.cost_of_teleport(power, fight.hp);
                    let cost = price + chance * saved + (1.0 - chance) * fight.cost(1.0);
                    choice.offer(Plan::Do(power.command(fight.foes()[0].pos.into())), cost);
                    continue;
                }
                Effect::Teleport => {
                    let cost = self.cost_of_teleport(power, fight.hp);
                    choice.offer(Plan::Do(power.command(here.into())), cost);
                    continue;
                }
                Effect::Blink { chosen }
                    if urgent
                        && choice.cost > self.fight.peril() + 350.0
                        && (chosen || fight.foes().iter().all(|foe| foe.speed <= 1.0)) =>
                {
                    let gap = |pos: Pos| {
                        fight
                            .foes()
                            .iter()
                            .map(|foe| foe.pos.distance(pos))
                            .min()
                            .unwrap_or(0)
                    };
                    let landings = seen.cells_in_view().filter(|&pos| is_free(seen, pos));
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
            choice.offer(
                Plan::Do(power.command(here.into())),
                price + fight.cost(1.0),
            );
        }
    }
}
