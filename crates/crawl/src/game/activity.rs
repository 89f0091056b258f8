//! Things that go on for many turns from one key, and stop at the first sign of danger.

use cresset_core::{Ink, text::listed};
use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::{
    content::*,
    rules::{
        Actor, Change, Command, Dir, Event, Hunger, ItemKind, ItemView, Monster, Notice, Pos, Risk,
        Slot, World,
    },
    travel::Errand,
    words,
};

/// No rest goes on longer than this without another key.
const LONGEST_REST: u32 = 3000;
/// Nor any walk. It is several times the longest that a level needs.
const LONGEST_WALK: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Activity {
    Explore,
    Travel(Pos),
    Run(Dir),
    Rest { turns: u32 },
    Gather,
}

/// The enemies in view that could do harm, the nearest first. A fish cannot, away from its bank.
pub(super) fn dangers(world: &World) -> Vec<&Monster> {
    let here = world.player().pos();
    let in_reach = |monster: &Monster| {
        monster.species().habitat == Habitat::Land
            || monster.species().breath.is_some()
            || monster.pos().distance(here) <= 1
    };
    let mut dangers: Vec<&Monster> = world
        .monsters()
        .filter(|monster| monster.is_threat() && in_reach(monster))
        .collect();
    dangers.sort_by_key(|monster| (monster.pos().distance(here), monster.hp()));
    dangers
}

/// Daggers do not stack, so auto-pickup leaves letters for other things.
const MOST_DAGGERS: usize = 12;

/// The daggers that are carried for throwing.
pub(super) fn spare_daggers(world: &World) -> impl Iterator<Item = Slot> {
    world.pack().filter_map(|(slot, item)| {
        (item.kind == Some(ItemKind::Weapon(Weapon::Dagger))
            && world.player().spot_of(slot).is_none())
        .then_some(slot)
    })
}

/// Whether auto-pickup takes something: what is light, not known to be useless, and no burden.
fn wants(world: &World, item: &ItemView) -> bool {
    let player = world.player();
    let has_its_like = world.pack().any(|(_, own)| {
        (own.class, own.kind, own.look, own.plus) == (item.class, item.kind, item.look, item.plus)
    });
    let useful = match item.kind {
        _ if item.discarded || !world.can_reach_floor() => return false,
        Some(ItemKind::Gold) => return true,
        Some(ItemKind::Weapon(Weapon::Dagger)) => {
            let spares = spare_daggers(world).count();
            spares < MOST_DAGGERS && (spares > 0 || player.class() == Class::Thief)
        }
        Some(ItemKind::Weapon(_) | ItemKind::Armour(_) | ItemKind::Orb) => false,
        Some(ItemKind::Missile(missile)) => has_its_like || (missile == Missile::Dart && player.class() == Class::Thief) || world.pack().any(|(_, own)| matches!(own.kind, Some(ItemKind::Weapon(weapon)) if weapon.launches == Some(missile))),
        Some(ItemKind::Potion(potion)) => potion.price > 0,
        Some(ItemKind::Scroll(scroll)) => scroll.price > 0,
        Some(ItemKind::Ring(ring)) => ring.price > 0,
        _ => true,
    };
    let stacks = has_its_like
        && matches!(
            item.class,
            ItemClass::Missile | ItemClass::Food | ItemClass::Potion | ItemClass::Scroll
        );
    useful
        && (stacks || world.pack().count() < Slot::COUNT)
        && player.load() + item.mass * item.count < player.capacity() - 1000
}

/// Whether something is plainly no better than what the player has, and so not worth stopping for.
fn is_junk(world: &World, item: &ItemView) -> bool {
    let own = |spot| {
        world
            .item_on(spot)
            .and_then(|own| own.kind)
            .filter(|_| item.ornament.is_none())
    };
    match item.kind {
        Some(ItemKind::Weapon(found)) => {
            matches!(own(Spot::Weapon), Some(ItemKind::Weapon(held)) if found.launches.is_none() && found.damage <= held.damage)
        }
        Some(ItemKind::Armour(found)) => {
            matches!(own(found.spot), Some(ItemKind::Armour(worn)) if found.ac + found.shield <= worn.ac + worn.shield)
        }
        _ => item.class == ItemClass::Missile || item.discarded,
    }
}

/// Whether an event is no reason to stop.
fn is_routine(event: &Event) -> bool {
    matches!(
        event,
        Event::Got { .. }
            | Event::Swapped(_)
            | Event::Hunger(Hunger::Fed | Hunger::Full)
            | Event::Notice(Notice::DoorOpened | Notice::SwordSings)
            | Event::Changed {
                change: Change::Submerged | Change::Surfaced | Change::Vanished,
                ..
            }
            | Event::Changed {
                who: Actor::You,
                change: Change::Ended(
                    Status::Poison | Status::Rot | Status::Confusion | Status::Slow
                )
            }
    )
}

impl Run {
    /// Why it is not safe to go on without looking.
    fn peril(&self) -> Option<String> {
        let world = &self.world;
        let cloud = world
            .cloud_at(world.player().pos())
            .filter(|&cloud| world.cloud_threatens(cloud));
        let monster = dangers(world).first().map(|monster| {
            format!(
                "Not with {} in view.",
                words::a(&words::monster(monster.name()))
            )
        });
        monster
            .or(cloud.map(|cloud| format!("Not while you stand in {}.", cloud.name)))
            .or_else(|| {
                world
                    .player()
                    .has(Status::DeathsDoor)
                    .then(|| "Not at death's door.".into())
            })
    }

    pub fn begin(&mut self, activity: Activity) {
        let (world, player) = (&self.world, self.world.player());
        let resting = matches!(activity, Activity::Rest { .. });
        let objection = self.peril().or_else(|| {
            let objection = match activity {
                _ if !resting && player.has(Status::Confusion) => {
                    "You are too confused to find your way. Rest with 5."
                }
                Activity::Explore
                    if player.hunger() <= Hunger::Starving
                        && world.pack().any(|(_, item)| item.class == ItemClass::Food) =>
                {
                    "You are starving. Eat first, with e."
                }
                Activity::Explore if world.place().is_labyrinth() => {
                    "You cannot keep a map of this place. Follow it inwards."
                }
                Activity::Rest { .. } if player.hunger() <= Hunger::Starving => {
                    "You are too hungry to rest."
                }
                Activity::Rest { .. } if self.is_rested() => {
                    "You are rested already. Press . to wait a turn."
                }
                _ => return None,
            };
            Some(objection.into())
        });
        match objection {
            Some(objection) => self.say(objection),
            None => self.activity = Some(activity),
        }
    }

    fn is_rested(&self) -> bool {
        let player = self.world.player();
        let waiting_out = Status::ALL.into_iter().any(|status| {
            player.has(status)
                && (status.harmful || matches!(status, Status::Levitation | Status::Berserk))
        });
        player.hp() >= player.max_hp() && player.magic() >= player.max_magic() && !waiting_out
    }

    /// The first thing underfoot for auto-pickup, if it is safe to stoop.
    pub fn worth_taking(&self) -> Option<usize> {
        let world = &self.world;
        world
            .items_at(world.player().pos())
            .position(|item| wants(world, &item))
            .filter(|_| {
                self.auto_pickup
                    && world.fate().is_none()
                    && world.question().is_none()
                    && self.peril().is_none()
            })
    }

    /// Takes one more step, and returns what is left to do.
    pub fn carry_on(&mut self, activity: Activity) -> Option<Activity> {
        let (here, hp) = (self.world.player().pos(), self.world.player().hp());
        let piles: Vec<Pos> = if activity == Activity::Explore {
            self.world.piles().collect()
        } else {
            Vec::new()
        };
        let Some(command) = self
            .next_command(activity)
            .filter(|_| self.trail.len() < LONGEST_WALK)
        else {
            self.mention_floor();
            return None;
        };
        if let Command::Move(dir) = command
            && let Some(risk) = self.world.step_risk(dir)
        {
            // Where the only way on is over a trap, the player decides.
            if matches!(risk, Risk::Trap(_)) && !matches!(activity, Activity::Run(_)) {
                self.attempt(command);
            } else {
                self.say("It is not safe to go on.");
            }
            return None;
        }
        if !self.perform(command) {
            return None;
        }
        let player = self.world.player();
        if player.pos() != here {
            self.trail.push(here);
        }
        let bearable = player.has(Status::Poison) && player.hp() * 2 > player.max_hp();
        let hurt = player.hp() < hp && !bearable;
        if hurt && self.world.events().is_empty() {
            self.log.say("You are losing hit points.", Ink::LightRed);
        }
        let clearing = |event: &Event| {
            matches!(
                event,
                Event::Hit {
                    attacker: Actor::You,
                    ..
                } | Event::Missed {
                    attacker: Actor::You,
                    ..
                } | Event::Killed(_)
            )
        };
        if hurt
            || self.peril().is_some()
            || !self
                .world
                .events()
                .iter()
                .all(|event| is_routine(event) || clearing(event))
        {
            return None;
        }
        match activity {
            Activity::Explore if self.found_gear(&piles) => None,
            Activity::Rest { turns } => Some(Activity::Rest { turns: turns + 1 }),
            Activity::Run(dir) if self.run_ends(here, dir) => Some(Activity::Gather),
            _ => Some(activity),
        }
    }

    fn next_command(&mut self, activity: Activity) -> Option<Command> {
        let here = self.world.player().pos();
        if let Some(index) = self
            .worth_taking()
            .filter(|_| !matches!(activity, Activity::Rest { .. }))
        {
            return Some(Command::PickUp(index));
        }
        let (world, greedy) = (&self.world, self.auto_pickup);
        let (step, otherwise) = match activity {
            Activity::Gather => return None,
            Activity::Travel(goal) if goal == here => return None,
            Activity::Run(dir) => {
                return world.map()[here.step(dir)]
                    .terrain
                    .is_some_and(|terrain| {
                        terrain.is_ground() && world.monster_at(here.step(dir)).is_none()
                    })
                    .then_some(Command::Move(dir));
            }
            Activity::Rest { turns } if turns < LONGEST_REST && !self.is_rested() => {
                return Some(Command::Wait);
            }
            Activity::Rest { .. } => (None, "You finish resting."),
            Activity::Travel(goal) => (
                self.pathfinder.step(world.into(), Errand::Cell(goal)).ok(),
                "You know of no safe way there.",
            ),
            Activity::Explore => (
                self.pathfinder
                    .step(
                        world.into(),
                        Errand::Gather(&|item| greedy && wants(world, item)),
                    )
                    .ok(),
                "There is nothing left to explore. Press > to go to the stairs.",
            ),
        };
        if step.is_none() {
            self.say(otherwise);
        }
        step
    }

    /// Mentions what has come into view that auto-pickup would pass by, and says whether anything has.
    fn found_gear(&mut self, old_piles: &[Pos]) -> bool {
        let world = &self.world;
        let new = world
            .piles()
            .filter(|pos| !old_piles.contains(pos))
            .flat_map(|pos| world.items_at(pos));
        let names: Vec<String> = new
            .filter(|item| !(is_junk(world, item) || (self.auto_pickup && wants(world, item))))
            .take(4)
            .map(|item| words::item(&item))
            .collect();
        if !names.is_empty() {
            self.log
                .say(format!("You see {}.", listed(&names)), Ink::White);
        }
        !names.is_empty()
    }

    /// A run stops on anything, and where a way opens to one side.
    fn run_ends(&self, from: Pos, dir: Dir) -> bool {
        let (world, here) = (&self.world, self.world.player().pos());
        let open = |pos: Pos| {
            world.map()[pos]
                .terrain
                .is_some_and(|terrain| terrain.is_walkable())
        };
        let opening = !dir.is_diagonal()
            && [2, -2].into_iter().any(|turn| {
                open(here.step(dir.turned(turn))) && !open(from.step(dir.turned(turn)))
            });
        opening
            || world.items_at(here).next().is_some()
            || world.map()[here].terrain != Some(crate::rules::Terrain::Floor)
    }

    /// One blow at the nearest enemy, or one step towards it.
    pub fn fight(&mut self) {
        let here = self.world.player().pos();
        let Some(enemy) = dangers(&self.world).first().map(|monster| monster.pos()) else {
            return self.say("There is no enemy in view.");
        };
        if self.is_near_death() {
            return self.log.say(
                "You are too hurt to fight without thinking. Walk into it if you must.",
                Ink::LightRed,
            );
        }
        let blow = here
            .towards(enemy)
            .filter(|_| enemy.distance(here) == 1)
            .map(Command::Move);
        match blow.or_else(|| {
            self.pathfinder
                .step((&self.world).into(), Errand::Fight)
                .ok()
        }) {
            Some(step) => self.attempt(step),
            None => self.say("You know of no safe way to reach it."),
        }
    }

    /// Travels to a cell, or with an enemy about takes only the first step.
    pub fn go_to(&mut self, goal: Pos) {
        if self.peril().is_none() {
            return self.begin(Activity::Travel(goal));
        }
        match self
            .pathfinder
            .step((&self.world).into(), Errand::Cell(goal))
        {
            Ok(step) => self.attempt(step),
            Err(_) => self.say("You know of no safe way there."),
        }
    }
}
