//! Choosing what to do with enemies in view: of all that could be done, what costs fewest points.

use super::{
    Bot, chores, enemies::turrets, flames::Sequel, goals::is_passing_through, scene::Scene,
    tracks::Tracks, upkeep,
};
use crate::{
    Seen,
    content::*,
    rules::{Command, Hunger, Mind, Pos},
    travel::toll,
};

/// Each way is a list of cells, the last first.
pub enum Plan {
    Do(Command),
    /// Wait for the nearest foe, or go to it.
    Close,
    /// Wait for it, throwing what is free, until it is time for a cloud.
    Bide,
    /// Go somewhere better to fight.
    Stand(Vec<Pos>),
    Flee(Vec<Pos>),
    /// Take a step round a loop.
    Circle(Pos),
    /// Shut a door on the foes, or keep still until they give up.
    Hide(Command),
    /// Go to a way off the level, and take it.
    Leave(Vec<Pos>),
    Blink(Command, Pos),
    /// Light a flame, as the first part of something.
    Kindle(Command, Sequel),
}

/// The best plan so far.
pub struct Choice {
    plan: Plan,
    pub cost: f32,
}

impl Choice {
    pub fn offer(&mut self, plan: Plan, cost: f32) {
        if cost < self.cost {
            *self = Self { plan, cost };
        }
    }
}

impl Bot {
    /// The reckless way to fight.
    pub(super) fn charge(&mut self, seen: Seen, tracks: &Tracks) -> Option<Command> {
        let nearest = self
            .enemies(seen, tracks)
            .into_iter()
            .find(|track| track.foe.in_view)?;
        self.approach(seen, nearest.foe.pos)
    }

    fn approach(&mut self, seen: Seen, target: Pos) -> Option<Command> {
        let (here, map) = (seen.player().pos(), self.notes.map(seen));
        let cost = |pos| {
            if pos == target {
                Some(1)
            } else {
                toll(seen, map, pos)
            }
        };
        self.search
            .nearest(here, cost, |pos, far| pos == target || far > 14)
            .filter(|&end| end == target)?;
        Some(self.step_to(seen, self.search.way_back(target).last()?))
    }

    pub(super) fn fight(&mut self, seen: Seen, tracks: &Tracks) -> Option<Command> {
        let enemies = self.enemies(seen, tracks);
        if let Some(command) = self.tend_flame(seen, &enemies) {
            return Some(command);
        }
        if enemies.is_empty() {
            return self.between_blows(seen);
        }
        self.notes.goal = self.notes.goal.filter(|_| self.notes.is_fed_up());
        let me = seen.player();
        if me.hunger() <= Hunger::Starving
            && let Some(meal) = upkeep::eat(seen, &self.pack)
        {
            return Some(meal);
        }
        if me.pos().distance(enemies[0].foe.pos) > 1
            && self.notes.haunting(seen).is_some()
            && enemies
                .iter()
                .all(|track| track.monster.mind() != Mind::Hunting || track.still_for(seen) > 4)
        {
            return self.between_blows(seen);
        }
        if let Some(change) =
            (self.pack.outfit.rearm(seen)).or_else(|| self.mind_acid(seen, &enemies))
        {
            return Some(change);
        }
        if let Some(step) = self.keep_running(seen, &enemies) {
            return Some(step);
        }
        let is_yielding = enemies.iter().any(|track| track.is_yielding(seen));
        self.notes.grind = if is_yielding {
            self.notes.grind / 2
        } else {
            self.notes.grind + 1
        };
        let turrets = turrets(tracks, &enemies);
        let mut scene = Scene::new(
            seen,
            self.notes.map(seen).into(),
            &self.pack,
            enemies,
            turrets,
        );
        // What has led nowhere for so long is better walked away from, if it can be.
        if self.notes.is_fed_up() && scene.fight.harm_of_walking() < 0.02 * scene.fight.hp {
            return None;
        }
        let ways = self.survey(&mut scene);
        let sidestep = ways
            .sidestep
            .filter(|_| scene.can_keep_tempo() && self.notes.fled < 150);
        if sidestep.is_some() {
            scene.count_on_tempo();
        }
        let mut choice = Choice {
            plan: Plan::Close,
            cost: f32::INFINITY,
        };
        if scene.fight.foes().iter().all(|foe| foe.arrives > 0.0) || me.has(Status::Confusion) {
            choice.offer(Plan::Close, scene.fight.cost(1.0));
        }
        scene.offer_attacks(&mut choice);
        if choice.cost > scene.fight.peril() + 1.0 {
            scene.offer_aids(&mut choice);
            scene.offer_drawing(&mut choice);
            self.offer_retreats(&scene, &ways, &mut choice);
        }
        if let (Some(next), Plan::Do(command)) = (sidestep, &choice.plan)
            && !scene.is_opening(matches!(command, Command::Move(_)))
        {
            self.notes.fled += 1;
            return Some(self.step_to(seen, next));
        }
        self.note(&scene, &choice.plan);
        self.carry_out(&scene, choice.plan)
    }

    /// Keeps in mind what a retreat says about the foes.
    fn note(&mut self, scene: &Scene, plan: &Plan) {
        let (seen, me) = (scene.seen, scene.seen.player());
        if matches!(plan, Plan::Flee(_) | Plan::Hide(_) | Plan::Circle(_))
            && (scene.fight.rematches() > self.worth_of_level(seen)
                || (me.is_invisible() && !self.needs_rest(seen)))
        {
            scene
                .monsters()
                .for_each(|monster| self.notes.lurking.fear(monster.id()));
        }
        if matches!(plan, Plan::Flee(_)) && scene.fight.foes().iter().all(|foe| foe.speed == 0.0) {
            self.notes.beware(scene.fight.foes()[0].pos);
            self.notes.fled += 30;
        }
        if matches!(plan, Plan::Flee(_) | Plan::Leave(_) | Plan::Circle(_)) {
            self.notes.stalemate = 0;
        }
    }

    fn carry_out(&mut self, scene: &Scene, plan: Plan) -> Option<Command> {
        let (seen, me) = (scene.seen, scene.seen.player());
        match plan {
            Plan::Leave(way) if way.is_empty() => Some(
                (seen.items_at(me.pos()))
                    .position(|item| item.class == ItemClass::Orb)
                    .map_or(chores::climb(seen), Command::PickUp),
            ),
            _ if me.hp() <= 3 * me.status(Status::Poison)
                && me.has(Status::Poison)
                && let Some(cure) = upkeep::cure(seen, &self.pack) =>
            {
                Some(cure)
            }
            Plan::Stand(way) | Plan::Flee(way) | Plan::Leave(way) => {
                let next = *way.last()?;
                self.resolve(scene, Some(way));
                Some(self.step_to(seen, next))
            }
            Plan::Circle(next) => {
                self.resolve(scene, None);
                Some(self.step_to(seen, next))
            }
            Plan::Hide(command) => {
                (self.notes.fled, self.notes.stalemate) = (self.notes.fled + 1, 0);
                Some(command)
            }
            Plan::Do(command) => Some(command),
            Plan::Blink(command, to) => {
                self.notes.blink_to = Some(to);
                Some(command)
            }
            Plan::Kindle(command, sequel) => {
                self.notes.sequel = Some(sequel);
                Some(command)
            }
            Plan::Bide => Some(scene.free_throw().unwrap_or(Command::Wait)),
            Plan::Close => self.close(scene),
        }
    }

    /// Waits for a foe that is coming, so as to strike first, and goes to one that is not.
    fn close(&mut self, scene: &Scene) -> Option<Command> {
        let (seen, foe, monster) = (scene.seen, scene.fight.foes()[0], &scene.tracks[0].monster);
        let distance = seen.player().pos().distance(foe.pos);
        let me = seen.player();
        let aware = foe.target.is_some();
        let coming = monster.mind() != Mind::Fleeing
            && aware
            && !monster.is_confused()
            && !scene.tracks[0].is_stalled(seen)
            && foe.stunned == 0.0;
        let weary = (foe.ranged == 0.0 || monster.mind() == Mind::Fleeing)
            && self.needs_rest(seen)
            && !(monster.mind() == Mind::Fleeing && me.hp() * 2 > me.max_hp());
        if foe.flits && !weary {
            return Some(Command::Wait).filter(|_| monster.mind() == Mind::Hunting);
        }
        if weary && (!coming || foe.flits) {
            return None;
        }
        if !foe.in_view {
            return Some(Command::Wait);
        }
        if me.has(Status::Confusion)
            || weary
            || (coming && (distance == 2 || foe.ranged < 0.3 * foe.melee || foe.burn > 0.0))
        {
            return Some(Command::Wait);
        }
        let hopeless = monster.mind() == Mind::Fleeing
            && (foe.speed > 1.0 || is_passing_through(seen) || self.supplies(seen) < 2000);
        if hopeless {
            None
        } else {
            self.approach(seen, foe.pos)
        }
    }
}
