//! Where to go when nothing threatens.
//!
//! Levels are never seen again, so on the way down the bot takes all that each has, and then hunts
//! wanderers until it is strong enough for the next or food runs short. From the gate on there is
//! nothing to gain by staying, and it makes for the first stair that it finds.

use super::{Bot, Style, chores, pack::Pack, shelter::shut_door};
use crate::{
    Seen,
    content::*,
    rules::{Command, Dir, ItemView, Place, Player, Pos, Risk, Slot, Terrain},
    travel::{borders_unknown, toll},
};

/// With this level there is little left to gain above Hell.
const VETERAN: i32 = 25;

/// What a route leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Something wanted, or the unknown.
    Gather,
    /// The unknown, even under fire.
    Search,
    /// Ground that has not been walked for a long time.
    Patrol,
    /// The way on.
    Exit,
    /// Somewhere to rest.
    Shelter,
}

/// The experience level with which to leave a depth.
pub fn wanted_level(seen: Seen) -> i32 {
    (4 + i32::from(seen.place().progress())).min(Player::TOP_LEVEL)
}

/// Whether only the way out matters.
pub fn is_passing_through(seen: Seen) -> bool {
    matches!(seen.place(), Place::Hell(_) | Place::Ascent(_))
}

impl Bot {
    fn supplies(&self, seen: Seen) -> i32 {
        seen.player().food() + self.pack.nutrition
    }

    /// Whether the bot would leave the level by a cell.
    pub(super) fn is_way_on(&self, seen: Seen, pos: Pos) -> bool {
        let ready = seen.player().level() >= VETERAN
            || seen.place() >= Place::Dungeon(23)
            || self.style == Style::Reckless;
        match self.notes.map(seen)[pos].terrain {
            Some(Terrain::Gate) => ready,
            Some(Terrain::Stair) => {
                !(ready && matches!(seen.place(), Place::Dungeon(Place::FIRST_GATE..)))
            }
            _ => false,
        }
    }

    pub(super) fn needs_rest(&self, seen: Seen) -> bool {
        let me = seen.player();
        let descending = self.notes.goal == Some(Goal::Exit)
            && self.notes.route.len() <= 1
            && !matches!(seen.place(), Place::Ascent(_));
        let (health, magic) = if self.notes.resting || descending {
            (0.95, 0.85)
        } else {
            (0.75, 0.55)
        };
        // Rest costs food, and walking heals as well.
        let thrift = if me.level() < 4 {
            1.0
        } else {
            (0.55 + self.supplies(seen) as f32 / 22_000.0).min(1.0)
        };
        let (health, magic) = if me.level() < 3 {
            (1.0, 1.0)
        } else {
            (health * thrift, magic * thrift * thrift)
        };
        let hurt = (me.hp() as f32) < health * me.max_hp() as f32;
        let spent = !me.spells().is_empty()
            && (me.magic() as f32) < magic * me.max_magic() as f32
            && me.class() == Class::Wizard;
        let ill = [Status::Poison, Status::Slow]
            .iter()
            .any(|&status| me.has(status));
        match self.supplies(seen) {
            ..1200 => false,
            1200..3000 => me.hp() * 2 < me.max_hp(),
            _ => hurt || spent || ill,
        }
    }

    pub(super) fn roam(&mut self, seen: Seen) -> Command {
        let (me, here) = (seen.player(), seen.player().pos());
        if me.has(Status::Confusion) {
            return Command::Wait;
        }
        if let Some(index) = seen
            .items_at(here)
            .position(|item| wants(self.style, seen, &self.pack, &item))
        {
            let orb_is_too_heavy = me.load() + ItemClass::Orb.mass > me.capacity()
                || self.pack.items.len() == Slot::COUNT;
            let spare = chores::spares(seen, &self.pack)
                .next()
                .filter(|_| orb_is_too_heavy && seen.place() == Place::ORB);
            return spare.map_or(
                if seen.can_reach_floor() {
                    Command::PickUp(index)
                } else {
                    Command::Wait
                },
                |(slot, ..)| Command::Drop(slot),
            );
        }
        let rest = self.style == Style::Careful && self.needs_rest(seen);
        if rest != self.notes.resting {
            (self.notes.resting, self.notes.goal) = (rest, None);
        }
        if !self.route_holds(seen) {
            self.plan(seen);
        }
        match (self.notes.route.last(), self.notes.goal) {
            (Some(&next), _) => self.step_to(seen, next),
            (None, Some(Goal::Exit)) if seen.can_reach_floor() => Command::Climb,
            (None, Some(Goal::Shelter)) => shut_door(seen, |_| true).unwrap_or(Command::Wait),
            _ => Command::Wait,
        }
    }

    /// A step or a blow towards a cell, unless there is a wall or a danger in the way.
    pub(super) fn step_to(&self, seen: Seen, next: Pos) -> Command {
        let here = seen.player().pos();
        let is_clear = |&dir: &Dir| {
            let wall = seen.map()[here.step(dir)]
                .terrain
                .is_some_and(|terrain| terrain.is_solid() && !terrain.is_walkable());
            !wall
                && !matches!(
                    seen.step_risk(dir),
                    Some(Risk::Cloud(_) | Risk::Deep(_) | Risk::Stumble(_))
                )
        };
        here.towards(next)
            .filter(is_clear)
            .map_or(Command::Wait, Command::Move)
    }

    fn route_holds(&mut self, seen: Seen) -> bool {
        let (here, notes) = (seen.player().pos(), &mut self.notes);
        notes.route.pop_if(|next| *next == here);
        let (Some(&end), Some(&next)) = (notes.route.first(), notes.route.last()) else {
            return notes.goal == Some(Goal::Shelter)
                && notes.last == Some(Command::Wait)
                && seen.events().is_empty()
                && !notes.under_fire[here];
        };
        let map = notes.map(seen);
        let open = here.distance(next) == 1 && toll(seen, map, next).is_some_and(|toll| toll <= 2);
        let unchanged = notes.piles == seen.piles().count();
        open && match notes.goal {
            Some(Goal::Gather | Goal::Search) => {
                unchanged && (borders_unknown(map, end) || seen.items_at(end).next().is_some())
            }
            Some(Goal::Patrol | Goal::Exit) => unchanged,
            Some(Goal::Shelter) => true,
            None => false,
        }
    }

    /// What to look for, in order.
    fn goals(&self, seen: Seen) -> &'static [Goal] {
        let (me, food, stay) = (
            seen.player(),
            self.supplies(seen),
            seen.turn() - self.notes.arrived,
        );
        // Wanderers keep coming, so a level grows worse the longer the bot stays.
        let done = self.notes.fled > 250 || stay > 2500 || (me.level() >= VETERAN && food > 15_000);
        let leaves = seen.place().is_hell()
            || (food > 7000 && (done || is_passing_through(seen)))
            || stay > 6000;
        let food_to_spare = food
            > if me.level() < 5 {
                14_000
            } else if me.class() == Class::Fighter {
                44_000
            } else {
                28_000
            };
        let hunts = self.style == Style::Careful
            && !seen.place().is_labyrinth()
            && me.level() < wanted_level(seen)
            && food_to_spare
            && stay < 2400;
        if self.notes.resting {
            &[Goal::Shelter, Goal::Exit, Goal::Search]
        } else if leaves {
            &[Goal::Exit, Goal::Gather, Goal::Search]
        } else if hunts {
            &[Goal::Gather, Goal::Patrol, Goal::Exit, Goal::Search]
        } else {
            &[Goal::Gather, Goal::Exit, Goal::Search]
        }
    }

    fn plan(&mut self, seen: Seen) {
        let goals = self.goals(seen);
        self.notes.piles = seen.piles().count();
        self.notes.route.clear();
        self.notes.goal = goals.iter().copied().find(|&goal| self.find(seen, goal));
        if self.notes.goal.is_none() {
            // The only ways on are of a kind that the bot would rather not take.
            let map = self.notes.map(seen);
            let exit = self.search.nearest(
                seen.player().pos(),
                |pos| toll(seen, map, pos),
                |pos, _| map[pos].terrain.is_some_and(Terrain::is_exit),
            );
            self.notes
                .route
                .extend(exit.iter().flat_map(|&exit| self.search.way_back(exit)));
            self.notes.goal = exit.map(|_| Goal::Exit);
        }
    }

    /// Makes a route to the nearest goal of a kind, and says whether there is one.
    fn find(&mut self, seen: Seen, goal: Goal) -> bool {
        let mut search = std::mem::take(&mut self.search);
        let (notes, here) = (&self.notes, seen.player().pos());
        let map = notes.map(seen);
        let cost = |pos| Some(toll(seen, map, pos)? + 8 * u16::from(notes.under_fire[pos]));
        let hurried = is_passing_through(seen);
        let is_wanted = |pos, far: i32| {
            let walk = |item: &ItemView| match item.class {
                ItemClass::Food => 999,
                ItemClass::Missile => 3 + 2 * item.count,
                _ if hurried => 8,
                ItemClass::Weapon => 30,
                _ => 999,
            };
            seen.items_at(pos).any(|item| {
                item.class == ItemClass::Orb
                    || (far < walk(&item)
                        && !notes.under_fire[pos]
                        && wants(self.style, seen, &self.pack, &item))
            })
        };
        let end = match goal {
            Goal::Gather => search.nearest(here, cost, |pos, far| {
                (borders_unknown(map, pos) && !notes.under_fire[pos]) || is_wanted(pos, far)
            }),
            Goal::Search => search.nearest(here, cost, |pos, _| borders_unknown(map, pos)),
            Goal::Patrol => search.nearest(here, cost, |pos, far| {
                far > 12
                    && notes.visited[pos.x as usize / 8][pos.y as usize / 8] + 300 < seen.turn()
                    && !notes.under_fire[pos]
            }),
            Goal::Exit if notes.exits.is_empty() => None,
            Goal::Exit => search.nearest(here, cost, |pos, far| {
                self.is_way_on(seen, pos)
                    || seen.items_at(pos).any(|item| item.class == ItemClass::Orb)
                    || (far < 6 && is_wanted(pos, far))
            }),
            Goal::Shelter => self.find_shelter(seen, &mut search),
        };
        self.notes
            .route
            .extend(end.iter().flat_map(|&end| search.way_back(end)));
        self.search = search;
        end.is_some()
    }
}

fn wants(style: Style, seen: Seen, pack: &Pack, item: &ItemView) -> bool {
    (style == Style::Careful || matches!(item.class, ItemClass::Food | ItemClass::Orb))
        && chores::wants(seen, pack, item)
}
