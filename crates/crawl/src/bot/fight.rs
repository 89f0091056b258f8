//! Choosing what to do with enemies in view: of all that could be done, what costs fewest points.

use super::{
    Bot,
    forecast::MOST_FOES,
    notes::stays_put,
    powers::{self, Effect},
    roam::is_passing_through,
    scene::Scene,
    upkeep,
};
use crate::{
    Seen,
    content::*,
    rules::{Command, Hunger, Mind, Monster, Pos, Terrain},
    travel::toll,
};

/// Turns without a hit before the bot gives up on enemies that will not close.
const PATIENCE: i32 = 25;

pub enum Plan {
    Do(Command),
    /// Wait for the nearest foe, or go to it.
    Close,
    /// Follow some cells, the last first, and then wait so many turns. With none, leave the level.
    Run {
        way: Vec<Pos>,
        linger: i32,
    },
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
    fn enemies<'a>(&mut self, seen: Seen<'a>) -> Vec<&'a Monster> {
        let (me, notes) = (seen.player(), &mut self.notes);
        let truce = seen.turn() < notes.truce;
        let mut enemies: Vec<&Monster> = Vec::new();
        for monster in seen.monsters().filter(|monster| monster.is_threat()) {
            let (species, distance) = (monster.species(), me.pos().distance(monster.pos()));
            if stays_put(species) {
                notes.beware(monster);
            }
            let unaware = me.is_invisible() && !species.sees_invisible && is_passing_through(seen);
            let aloof = stays_put(species)
                || unaware
                || (truce && distance > 2)
                || (truce && monster.mind() == Mind::Fleeing);
            if distance == 1 && !(unaware && monster.mind() == Mind::Asleep) || !aloof {
                enemies.push(monster);
            }
        }
        // Bats only nibble, and would muddle the reckoning of anything else.
        if enemies
            .iter()
            .any(|monster| !monster.species().has(Special::Flits))
        {
            enemies.retain(|monster| !monster.species().has(Special::Flits));
        }
        enemies.sort_by_key(|monster| me.pos().distance(monster.pos()));
        enemies.truncate(MOST_FOES);
        if !enemies.is_empty() {
            notes.stalemate += 1;
            if notes.stalemate > PATIENCE && notes.retreat.is_empty() {
                (notes.stalemate, notes.truce) = (0, seen.turn() + 40);
            }
        }
        enemies
    }

    /// The reckless way to fight.
    pub(super) fn charge(&mut self, seen: Seen) -> Option<Command> {
        let nearest = self.enemies(seen).first()?.pos();
        self.approach(seen, nearest)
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

    pub(super) fn fight(&mut self, seen: Seen) -> Option<Command> {
        let monsters = self.enemies(seen);
        if monsters.is_empty() {
            return self.between_blows(seen);
        }
        self.notes.goal = None;
        let me = seen.player();
        if me.hunger() <= Hunger::Starving
            && let Some(meal) = upkeep::eat(seen, &self.pack)
        {
            return Some(meal);
        }
        if me.pos().distance(monsters[0].pos()) > 1
            && self.notes.haunting(seen).is_some()
            && monsters
                .iter()
                .all(|monster| monster.mind() != Mind::Hunting || self.notes.gap.1 > 4)
        {
            return self.between_blows(seen);
        }
        if let Some(command) = self.mind_acid(seen, &monsters) {
            return Some(command);
        }
        let scene = Scene::new(seen, self.notes.map(seen), &self.pack, monsters);
        let mut choice = Choice {
            plan: Plan::Close,
            cost: f32::INFINITY,
        };
        if scene.fight.foes()[0].arrives > 0.0 || me.has(Status::Confusion) {
            choice.offer(Plan::Close, scene.fight.cost(1.0));
        }
        scene.offer_attacks(&mut choice);
        if choice.cost > 3.0 {
            scene.offer_aids(&mut choice);
            self.offer_retreats(&scene, &mut choice);
        }
        self.notes.retreat.clear();
        if let Some(step) = self.keep_tempo(&scene, &choice) {
            return Some(step);
        }
        self.notes.dancing = matches!(choice.plan, Plan::Run { linger: 0, .. });
        match choice.plan {
            Plan::Run { way, .. }
                if way.is_empty() && seen.map()[me.pos()].terrain.is_some_and(Terrain::is_exit) =>
            {
                Some(Command::Climb)
            }
            Plan::Run { way, .. } if way.is_empty() => seen
                .items_at(me.pos())
                .position(|item| item.class == ItemClass::Orb)
                .map(Command::PickUp),
            Plan::Run { way, linger } => {
                (self.notes.retreat, self.notes.linger) = (way, linger);
                self.notes.fled += i32::from(me.hp() == me.max_hp() && linger == 0);
                let next = self.notes.retreat.pop()?;
                // Out of sight, a few more steps are enough.
                self.notes
                    .retreat
                    .drain(..self.notes.retreat.len().saturating_sub(12));
                Some(self.step_to(seen, next))
            }
            _ if me.hp() <= 4
                && me.has(Status::Poison)
                && let Some(cure) = upkeep::cure(seen, &self.pack) =>
            {
                Some(cure)
            }
            Plan::Do(command) => Some(command),
            Plan::Blink(command, to) => {
                self.notes.blink_to = Some(to);
                Some(command)
            }
            Plan::Close => self.close(&scene),
        }
    }

    /// A step back from a slow foe, unless it could not answer the attack that is planned.
    fn keep_tempo(&mut self, scene: &Scene, choice: &Choice) -> Option<Command> {
        let (seen, foes, monster) = (scene.seen, scene.fight.foes(), scene.monsters[0]);
        let (foe, species) = (foes[0], monster.species());
        self.notes.tempo.watch(seen, monster, self.notes.last);
        let Plan::Do(command) = choice.plan else {
            return None;
        };
        let blow = matches!(command, Command::Move(_));
        let slow = foes.iter().all(|foe| (0.1..0.85).contains(&foe.speed))
            && foes.get(1).is_none_or(|next| next.arrives > 0.0);
        let worth_it = (species.has(Special::Corrodes) && !self.notes.disarmed)
            || (foe.melee > 1.0 && !(blow && species.has(Special::Regenerates)));
        if !slow
            || !worth_it
            || foe.arrives > 0.0
            || foe.stunned > 0.0
            || foe.burn > 0.0
            || monster.mind() != Mind::Hunting
            || seen.player().has(Status::Confusion)
            || self.notes.tempo.is_opening(seen, monster, blow)
        {
            return None;
        }
        let next = self
            .flight
            .outrun(seen, self.notes.map(seen), foes, |pos| {
                self.notes.trodden[pos]
            })?
            .pop()?;
        Some(self.step_to(seen, next))
    }

    /// With nothing in view: strikes at the unseen, or finishes a retreat.
    fn between_blows(&mut self, seen: Seen) -> Option<Command> {
        let (me, notes) = (seen.player(), &mut self.notes);
        let here = me.pos();
        notes.gap = (i32::MAX, 0);
        if notes.haunting(seen).is_some() || notes.ghost.is_some() {
            if me.hp() * 4 < me.max_hp() {
                let (powers, _) = powers::at_hand(seen, &self.pack);
                let relief = powers
                    .iter()
                    .filter(|power| matches!(power.effect, Effect::Teleport | Effect::Heal(_)))
                    .min_by(|a, b| a.price.total_cmp(&b.price));
                if let Some(power) = relief {
                    return Some(power.command(here.into()));
                }
            }
            let around = here.neighbours();
            let guess = (0..8)
                .map(|i| around[(i + 3 * seen.turn() as usize) % 8])
                .find(|&pos| toll(seen, seen.map(), pos) == Some(1));
            let at = notes.ghost.or(guess)?;
            return Some(self.step_to(seen, at));
        }
        if let Some(next) = notes.retreat.pop().filter(|next| next.distance(here) == 1) {
            return Some(self.step_to(seen, next));
        }
        notes.retreat.clear();
        notes.linger = (notes.linger - 1).max(0);
        (notes.linger > 0).then_some(Command::Wait)
    }

    /// Waits for a foe that is coming, so as to strike first, and goes to one that is not.
    fn close(&mut self, scene: &Scene) -> Option<Command> {
        let (seen, foe, monster) = (scene.seen, scene.fight.foes()[0], scene.monsters[0]);
        let distance = seen.player().pos().distance(foe.pos);
        let (before, stalled) = self.notes.gap;
        let stalled = if distance < before && self.notes.last == Some(Command::Wait) {
            0
        } else {
            stalled + 1
        };
        self.notes.gap = (distance, stalled);
        let me = seen.player();
        let aware = !me.is_invisible() || monster.species().sees_invisible;
        let coming = monster.mind() != Mind::Fleeing
            && aware
            && !monster.is_confused()
            && stalled < 4
            && foe.stunned == 0.0
            && foe.speed > 0.4;
        let weary = foe.ranged == 0.0
            && self.needs_rest(seen)
            && !(monster.mind() == Mind::Fleeing && me.hp() * 2 > me.max_hp());
        if monster.species().has(Special::Flits) || (weary && !coming) {
            return None;
        }
        if me.has(Status::Confusion)
            || weary
            || (coming && (distance == 2 || foe.ranged < 0.3 * foe.melee))
        {
            self.notes.linger = 3;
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
