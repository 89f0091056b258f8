//! Getting a foe to stand in a conjured flame.
//!
//! One flame can do several times the harm of a bolt for its magic, but it cannot be put where
//! somebody stands. Against a foe that is already beside the bot, it is lit to one side or behind, and
//! the foe is *drawn* in. Best of all is an *oven*: a flame before a door, which is then kept shut.

use super::{
    Bot,
    chase::Ground,
    fight::{Choice, Plan},
    flight::{Run, Stage},
    foe::Foe,
    retreat::toll,
    roam::is_free,
    scene::{Scene, burn},
    shelter::may_shut,
    tracks::Track,
};
use crate::{
    Seen,
    content::*,
    rules::{Command, Dir, Mind, Pos},
};

/// The turns that a flame lasts, and those of them that an oven usually puts to use.
const LASTS: u64 = 15;
const BAKING: f32 = 13.0;
/// The points for the scrolls that a step through a flame may burn.
const SINGED: f32 = 12.0;
/// The most points for the foes that an oven leaves behind its door.
const LEFT_BEHIND: f32 = 150.0;

/// What is to be done once a flame is lit.
pub enum Sequel {
    /// Take these steps, the last first.
    Draw(Vec<Pos>),
    /// Keep the door on one side shut, until a turn.
    Bake(Dir, u64),
}

impl Scene<'_> {
    /// A flame for a foe that is beside the bot, and the steps that draw it in.
    pub fn offer_drawing(&self, choice: &mut Choice) -> Option<()> {
        let (seen, here, power) = (self.seen, self.seen.player().pos(), self.flame()?);
        let (ground, foes) = (Ground::from(seen.map()), self.fight.foes());
        let lead = foes[0];
        let is_alone = foes[1..].iter().all(|foe| foe.pos.distance(here) > 1);
        let is_keen = self.tracks[0].monster.mind() == Mind::Hunting
            && !self.tracks[0].monster.is_confused()
            && lead.stunned == 0.0
            && lead.speed > 0.0
            && !(lead.flits || lead.blind);
        (lead.pos.distance(here) == 1 && lead.burn == 0.0 && is_alone && is_keen).then_some(())?;
        let is_free = |pos: &Pos| is_free(seen, *pos);
        let mut offer = |flame: Pos, way: Vec<Pos>, toll: f32, wounds: f32| {
            let (mut fight, price) = self.paying(power);
            let crowd = foes[1..].iter().map(|foe| foe.pos);
            fight.flanks = ground.flanks(way[0], crowd.chain([flame]));
            let gained = (1.0 - 1.0 / lead.speed).max(0.0) * way.len() as f32;
            fight.hp -= wounds + gained * lead.melee;
            self.kindle(&mut fight, Cloud::Flame, false);
            // It strikes once before it burns.
            fight.hp -= lead.melee;
            if fight.hp > fight.brink() && seen.may_aim(Spell::ConjureFlame, flame) {
                let plan = Plan::Kindle(power.command(flame.into()), Sequel::Draw(way));
                choice.offer(plan, price + toll + 1.0 + fight.cost(0.0) * 1.1);
            }
        };
        let steps = here.neighbours().into_iter().filter(is_free);
        for step in steps.filter(|step| step.distance(lead.pos) > 1) {
            let follows = ground.station(&lead, step);
            if follows != here && follows.distance(step) == 1 && is_free(&follows) {
                offer(follows, vec![step], 0.0, 0.0);
            } else if follows == here && lead.speed <= 1.0 {
                let behind = Foe { pos: here, ..lead };
                let beyond = step
                    .neighbours()
                    .into_iter()
                    .filter(is_free)
                    .find(|&beyond| {
                        beyond.distance(here) > 1 && ground.station(&behind, beyond) == step
                    });
                let wounds = if seen.protections().fire { 0.0 } else { 10.0 };
                if let Some(beyond) = beyond {
                    offer(step, vec![beyond, step], SINGED, wounds);
                }
            }
        }
        Some(())
    }

    /// An oven at a door beside a stage: what it would cost, and what to do if the bot is there now.
    pub fn oven(&self, run: Run, stage: &Stage) -> Option<(f32, Plan)> {
        let (seen, fight, power) = (self.seen, &self.fight, self.flame()?);
        let gap = |pos: Pos| {
            run.chasers(stage)
                .iter()
                .map(|chaser| chaser.pos.distance(pos))
                .min()
        };
        let side = Dir::STRAIGHT.into_iter().find(|&dir| {
            let door = stage.pos.step(dir);
            may_shut(seen, door) && gap(door) < gap(stage.pos)
        })?;
        let (door, front) = (stage.pos.step(side), stage.pos.step(side).step(side));
        let lit = run.idle(*stage);
        let is_late = run
            .chasers(&lit)
            .iter()
            .any(|chaser| chaser.pos.distance(stage.pos) < 2);
        if gap(front)? == 0 || is_late {
            return None;
        }
        let (_, shut) = run.behind(door, lit);
        let callers =
            || (run.chasers(&shut).iter()).filter(|chaser| chaser.pos.distance(door) == 1);
        let is_held = fight.foes().iter().all(|foe| !foe.passes_doors)
            || (callers().count() == 1
                && fight
                    .foes()
                    .iter()
                    .all(|foe| foe.speed <= 1.0 && !foe.eats_doors));
        if !is_held
            || shut.harm.mean > lit.harm.mean
            || callers().all(|chaser| chaser.pos != front)
            || fight.foes().iter().any(|foe| foe.flits || foe.blind)
        {
            return None;
        }
        let (mut turns, mut left) = (BAKING, 0.0);
        for (foe, monster) in fight.foes().iter().zip(self.monsters()) {
            let burn = (burn(Cloud::Flame, monster) - foe.heals).max(0.01);
            // One that has the wit to run is seldom finished.
            let runs = if monster.species().intelligence >= 2 {
                0.2
            } else {
                0.0
            };
            left += foe.rematch * (1.0 - turns * burn / foe.hp).max(runs);
            turns = (turns - foe.hp / burn - 0.5).max(0.0);
        }
        let peril = fight
            .stakes
            .peril(fight.hp - lit.harm.mean, fight.magic - power.magic);
        let cost = toll(fight, &lit, fight.hp) + peril + power.price + left.min(LEFT_BEHIND) + 2.0;
        let notice = fight.foes()[0].speed.ceil() as i32 + 3;
        let plan = if gap(stage.pos)? > notice || !seen.may_aim(Spell::ConjureFlame, front) {
            Plan::Close
        } else {
            Plan::Kindle(
                power.command(front.into()),
                Sequel::Bake(side, seen.turn() + LASTS),
            )
        };
        Some((cost, plan))
    }
}

impl Bot {
    /// A step out of a cloud that does harm, as far from the monsters as may be.
    pub(super) fn leave_cloud(&mut self, seen: Seen) -> Option<Command> {
        let here = seen.player().pos();
        seen.cloud_at(here).filter(|&cloud| {
            seen.cloud_threatens(cloud) && cloud.damage.is_some_and(|damage| damage.mean(0) > 3.0)
        })?;
        let drawn = match &self.notes.sequel {
            Some(Sequel::Draw(way)) => way.last().copied(),
            _ => None,
        };
        self.notes.sequel = None;
        let crowd = |pos: Pos| {
            seen.monsters()
                .filter(|monster| monster.pos().distance(pos) == 1)
                .count()
        };
        let next = (here.neighbours().into_iter())
            .filter(|&pos| is_free(seen, pos))
            .min_by_key(|&pos| (Some(pos) != drawn, crowd(pos)))?;
        Some(self.step_to(seen, next))
    }

    /// Goes on with what a flame was lit for, while that holds.
    pub(super) fn tend_flame(&mut self, seen: Seen, enemies: &[&Track]) -> Option<Command> {
        let (here, mut sequel) = (seen.player().pos(), self.notes.sequel.take()?);
        let command = match &mut sequel {
            Sequel::Draw(way) => {
                let next = way
                    .pop()
                    .filter(|&next| next.distance(here) == 1 && seen.monster_at(next).is_none())?;
                Command::Move(here.towards(next)?)
            }
            &mut Sequel::Bake(side, until) => {
                let (door, front) = (here.step(side), here.step(side).step(side));
                let mut in_view = enemies.iter().filter(|track| track.foe.in_view);
                let is_sound = seen.turn() < until
                    && in_view
                        .all(|track| track.foe.pos.distance(door) < track.foe.pos.distance(here));
                let is_wanted = || {
                    seen.cloud_at(front) == Some(Cloud::Flame)
                        && enemies
                            .iter()
                            .any(|track| track.monster.mind() == Mind::Hunting)
                };
                match () {
                    () if !is_sound => return None,
                    () if !seen.sees(front) => Command::Wait,
                    () if may_shut(seen, door) && is_wanted() => Command::Close(side),
                    () => return None,
                }
            }
        };
        self.notes.sequel = Some(sequel);
        Some(command)
    }
}
