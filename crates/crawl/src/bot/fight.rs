//! Choosing what to do with enemies in view: of all that could be done, what costs fewest points.

use super::{
    Bot,
    chase::Ground,
    chores,
    flight::Run,
    foe::Foe,
    forecast::MOST_FOES,
    roam::is_passing_through,
    scene::Scene,
    tracks::{Track, Tracks},
    upkeep,
};
use crate::{
    Seen,
    content::*,
    rules::{Command, Hunger, Mind, Pos},
    travel::toll,
};

/// Turns without a hit before the bot gives up on enemies that will not close.
const PATIENCE: i32 = 25;

/// Each way is a list of cells, the last first.
pub enum Plan {
    Do(Command),
    /// Wait for the nearest foe, or go to it.
    Close,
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
    /// The enemies worth attending to, the nearest first.
    fn enemies<'a>(&mut self, seen: Seen, tracks: &'a Tracks) -> Vec<&'a Track> {
        let here = seen.player().pos();
        let hunting = !is_passing_through(seen) && !self.needs_rest(seen);
        let notes = &mut self.notes;
        let truce = seen.turn() < notes.truce;
        let mut enemies: Vec<&Track> = Vec::new();
        for track in &tracks.all {
            let foe = &track.foe;
            let distance = here.distance(foe.pos);
            let ground = Ground::from(notes.map(seen));
            let fixed = foe.speed == 0.0 || (distance > 1 && ground.strands(foe, here));
            if (fixed || truce || track.is_futile()) && foe.ranged > 0.0 && foe.in_view {
                notes.beware(foe.pos);
            }
            if foe.speed == 0.0 && foe.in_view {
                notes.give_berth(foe.pos);
            }
            if foe.target.is_some() && !track.is_futile() && (distance == 1 || !(fixed || truce)) {
                enemies.push(track);
            }
        }
        // What cannot follow is simply walked past.
        let walking = notes.goal.is_some()
            && matches!(notes.last, Some(Command::Move(_)))
            && notes.route.len() > 1;
        if walking
            && enemies
                .iter()
                .all(|track| track.foe.speed == 0.0 && !notes.route.contains(&track.foe.pos))
        {
            enemies.clear();
        }
        // One who cannot be seen may pick a single victim.
        if enemies.is_empty() && hunting && !truce {
            let unaware = tracks
                .all
                .iter()
                .filter(|track| track.foe.target.is_none() && track.foe.speed > 0.0);
            enemies.extend(unaware.min_by_key(|track| here.distance(track.foe.pos)));
        }
        enemies.sort_by_key(|track| here.distance(track.foe.pos));
        enemies.truncate(MOST_FOES);
        if !enemies.is_empty() {
            notes.stalemate += 1;
            if notes.stalemate > PATIENCE {
                notes.truces += 1;
                (notes.stalemate, notes.truce) = (0, seen.turn() + 30 * notes.truces);
            }
        }
        enemies
    }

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
        if enemies.is_empty() {
            return self.between_blows(seen);
        }
        self.notes.goal = None;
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
                .all(|track| track.monster.mind() != Mind::Hunting || self.notes.gap.1 > 4)
        {
            return self.between_blows(seen);
        }
        if let Some(command) = self.mind_acid(seen, &enemies) {
            return Some(command);
        }
        if let Some(step) = self.keep_circling(seen, &enemies) {
            return Some(step);
        }
        let mut scene = Scene::new(seen, self.notes.map(seen).into(), &self.pack, enemies);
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
            self.offer_retreats(&scene, &ways, &mut choice);
        }
        if let (Some(next), Plan::Do(command)) = (sidestep, &choice.plan)
            && !scene.is_opening(matches!(command, Command::Move(_)))
        {
            self.notes.fled += 1;
            return Some(self.step_to(seen, next));
        }
        if matches!(choice.plan, Plan::Flee(_) | Plan::Hide(_) | Plan::Circle(_))
            && scene.fight.rematches() > self.worth_of_level(seen)
        {
            scene
                .monsters()
                .for_each(|monster| self.notes.lurking.fear(monster.id()));
        }
        if matches!(choice.plan, Plan::Flee(_))
            && scene.fight.foes().iter().all(|foe| foe.speed == 0.0)
        {
            self.notes.beware(scene.fight.foes()[0].pos);
            self.notes.fled += 30;
        }
        match choice.plan {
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
            Plan::Stand(way) => Some(self.step_to(seen, *way.last()?)),
            Plan::Flee(way) | Plan::Leave(way) => {
                self.notes.fled += 1;
                self.notes.stalemate = 0;
                Some(self.step_to(seen, *way.last()?))
            }
            Plan::Circle(next) => {
                self.notes.circling = (seen.turn() + 5, scene.fight.foes().len(), me.hp());
                (self.notes.fled, self.notes.stalemate) = (self.notes.fled + 1, 0);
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
            Plan::Close => self.close(&scene),
        }
    }

    /// Goes on round a loop without thinking it all through again, while nothing changes.
    fn keep_circling(&mut self, seen: Seen, enemies: &[&Track]) -> Option<Command> {
        let (until, count, hp) = self.notes.circling;
        if seen.turn() >= until
            || enemies.len() > count
            || seen.player().hp() < hp
            || enemies.iter().any(|track| track.foe.flits)
        {
            return None;
        }
        let foes: Vec<Foe> = enemies.iter().map(|track| track.foe).collect();
        let next = self
            .circuit
            .resume(Run::new(seen, &self.notes, &foes))?
            .next;
        (self.notes.fled, self.notes.stalemate) = (self.notes.fled + 1, 0);
        Some(self.step_to(seen, next))
    }

    /// Waits for a foe that is coming, so as to strike first, and goes to one that is not.
    fn close(&mut self, scene: &Scene) -> Option<Command> {
        let (seen, foe, monster) = (scene.seen, scene.fight.foes()[0], &scene.tracks[0].monster);
        let distance = seen.player().pos().distance(foe.pos);
        let (before, stalled) = self.notes.gap;
        let stalled = if distance < before && self.notes.last == Some(Command::Wait) {
            0
        } else {
            stalled + 1
        };
        self.notes.gap = (distance, stalled);
        let me = seen.player();
        let aware = foe.target.is_some();
        let coming = monster.mind() != Mind::Fleeing
            && aware
            && !monster.is_confused()
            && stalled < 4
            && foe.stunned == 0.0
            && foe.speed > 0.4;
        let weary = foe.ranged == 0.0
            && self.needs_rest(seen)
            && !(monster.mind() == Mind::Fleeing && me.hp() * 2 > me.max_hp());
        if foe.flits && !weary {
            return Some(Command::Wait).filter(|_| stalled < 3);
        }
        if weary && (!coming || foe.flits) {
            return None;
        }
        if !foe.in_view {
            return Some(Command::Wait);
        }
        if me.has(Status::Confusion)
            || weary
            || (coming && (distance == 2 || foe.ranged < 0.3 * foe.melee))
        {
            return Some(Command::Wait);
        }
        let hopeless =
            monster.mind() == Mind::Fleeing && (foe.speed > 1.0 || is_passing_through(seen));
        if hopeless {
            None
        } else {
            self.approach(seen, foe.pos)
        }
    }
}
