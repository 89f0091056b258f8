//! What each cure, escape and other aid would make of a fight.

use super::{
    chase::Ground,
    fight::{Choice, Plan},
    forecast::Fight,
    powers::Effect,
    scene::{Scene, burn},
    stakes::DEATH,
};
use crate::{
    content::*,
    rules::{Mind, Pos, Terrain},
    travel::toll,
};

impl Scene<'_> {
    /// Whatever is not aimed at one foe.
    pub fn offer_aids(&self, choice: &mut Choice) {
        let (seen, me) = (self.seen, self.seen.player());
        let (here, wounds) = (me.pos(), (me.max_hp() - me.hp()) as f32);
        let sudden = |fight: &Fight| DEATH * fight.burst(1.0).reaches(fight.hp);
        let urgent = self.fight.hp <= 1.2 * self.fight.burst(1.0).brink();
        for power in &self.powers {
            let (mut fight, price) = self.paying(power);
            if price >= choice.cost {
                continue;
            }
            let mut aim = here;
            match power.effect {
                Effect::Heal(amount) if wounds >= 0.5 * amount => {
                    fight.hp += amount.min(wounds);
                    fight.outs.cures.0 -= amount;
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
                    let parting = sudden(&fight) + 0.3 * fight.rematches().min(100.0);
                    for (foe, monster) in fight.foes_mut().iter_mut().zip(self.monsters()) {
                        foe.hp *= f32::from(monster.species().sees_invisible);
                    }
                    choice.offer(
                        Plan::Do(power.command(here.into())),
                        price + parting + fight.cost(1.0),
                    );
                    continue;
                }
                Effect::Scare { all } => {
                    for (foe, monster) in fight.foes_mut().iter_mut().zip(self.monsters()) {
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
                    let front = Ground::from(seen.map()).station(&fight.foes()[0], here);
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
                        || self.tracks[0].monster.mind() == Mind::Fleeing
                        || fight.foes()[0].flits
                    {
                        continue;
                    }
                    let covered = if wide || fight.flanks == 1 { 4 } else { 1 };
                    fight
                        .foes_mut()
                        .iter_mut()
                        .zip(self.monsters())
                        .take(covered)
                        .for_each(|(foe, monster)| foe.burn = burn(cloud, monster));
                    fight.spare_magic();
                }
                Effect::Teleport => {
                    let cost = self.cost_of_teleport(power, fight.hp);
                    choice.offer(Plan::Do(power.command(here.into())), cost);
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
