//! Where to go when nothing threatens.
//!
//! Levels are never seen again, so on the way down the bot takes all that each has, and then hunts
//! newcomers until it is strong enough for the next or food runs short. From the gate on there is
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
/// The most turns that are spent looking for a gate once a stair is known.
const GATE_SEARCH: u64 = 900;
/// The food that Hell and the climb take, counting what gold will buy.
const HELL_RATIONS: i32 = 28_000;
/// With less food than this, only food is worth a walk.
const SHORT: i32 = 7000;
/// The turns after which newcomers may have settled on ground that was walked.
const STALE: u32 = 500;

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
    let depth = i32::from(seen.place().progress());
    (depth + if depth == 5 { 5 } else { 4 }).min(Player::TOP_LEVEL)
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
                // A gate saves some levels, but is not worth a long search.
                !(ready
                    && matches!(seen.place(), Place::Dungeon(Place::FIRST_GATE..))
                    && self.notes.stay(seen) < GATE_SEARCH)
            }
            _ => false,
        }
    }

    pub(super) fn needs_rest(&self, seen: Seen) -> bool {
        let me = seen.player();
        let descending = self.notes.goal == Some(Goal::Exit) && self.notes.route.len() <= 1;
        let (health, magic) = if self.notes.resting || descending {
            (0.95, 0.85)
        } else {
            (0.8, 0.6)
        };
        // Rest costs food, and walking heals as well.
        let thrift = (0.5 + self.supplies(seen) as f32 / 30_000.0).min(1.0);
        let (health, magic) = if me.level() < 4 {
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
            (None, Some(Goal::Exit)) if seen.can_reach_floor() => chores::climb(seen),
            (None, Some(Goal::Shelter)) => shut_door(seen).unwrap_or(Command::Wait),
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
        // Newcomers keep coming, so a level grows worse the longer the bot stays.
        let appetite = 5 + 7 * i32::from(me.is_invisible());
        let depth = seen.place().progress();
        let longest = if depth <= 7 { 5000 } else { 2500 };
        let done = (depth > 5 && stay as f32 * appetite as f32 > 0.6 * food as f32)
            || stay > longest
            || (me.level() >= VETERAN && food + (30 * me.gold()).min(14_000) > HELL_RATIONS);
        let leaves = seen.place().is_hell()
            || (food > 7000 && (done || is_passing_through(seen)))
            || stay > 6000;
        // Levels are cheapest early, and from D:6 there are wasps.
        let reserve = if me.class() == Class::Wizard { 9000 } else { 0 };
        let food_to_spare = food - reserve
            > match depth {
                ..=2 => 11_000,
                3..=5 => 14_000,
                6..=8 => 45_000,
                _ => 48_000,
            };
        let hunts = self.style == Style::Careful
            && !seen.place().is_labyrinth()
            && me.level() < wanted_level(seen)
            && food_to_spare;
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
        let cost = |pos| Some(toll(seen, map, pos)? + notes.dread(pos));
        let hurried = is_passing_through(seen);
        let hungry = self.supplies(seen) < SHORT;
        // A new level shows more for each step than the last corners of an old one.
        let farthest = match () {
            () if !notes.exits.iter().any(|&exit| self.is_way_on(seen, exit))
                || notes.stay(seen) < 300 =>
            {
                i32::MAX
            }
            () if hungry && seen.player().level() > 2 => 25,
            () if seen.player().level() > 4 && self.supplies(seen) < 25_000 => 50,
            () => i32::MAX,
        };
        let is_wanted = |pos, far: i32| {
            let walk = |item: &ItemView| match item.class {
                ItemClass::Food => 999,
                ItemClass::Missile if hungry => 2,
                ItemClass::Missile => 3 + item.count,
                _ if hurried || hungry => 8,
                ItemClass::Weapon => 20,
                _ => 999,
            };
            seen.items_at(pos).any(|item| {
                item.class == ItemClass::Orb
                    || (far < walk(&item)
                        && !notes.is_dreaded(pos)
                        && wants(self.style, seen, &self.pack, &item))
            })
        };
        // What lies beyond a feared monster is given up.
        let clear =
            |pos| cost(pos).filter(|_| !notes.lurking.is_guarded(pos) || pos.distance(here) == 1);
        let end = match goal {
            Goal::Gather => {
                // A frail character keeps to a small patch, whose loops it can run round.
                let homing = if seen.player().level() < 4 { 1.5 } else { 0.0 };
                let from_home = |pos: Pos| {
                    homing
                        * (pos.distance(notes.arrival) - here.distance(notes.arrival)).max(-8)
                            as f32
                };
                let mut best = None::<(Pos, f32)>;
                search.nearest(here, clear, |pos, far| {
                    let cost = match () {
                        () if is_wanted(pos, far) => far as f32 - 8.0 * homing,
                        () if far < farthest
                            && borders_unknown(map, pos)
                            && !notes.is_dreaded(pos) =>
                        {
                            far as f32 + from_home(pos)
                        }
                        () => f32::INFINITY,
                    };
                    let least = best.map_or(f32::INFINITY, |best| best.1);
                    best = if cost < least {
                        Some((pos, cost))
                    } else {
                        best
                    };
                    far as f32 - 8.0 * homing >= least.min(cost)
                });
                best.map(|best| best.0)
            }
            Goal::Search => search.nearest(here, cost, |pos, _| borders_unknown(map, pos)),
            Goal::Patrol => search.nearest(here, clear, |pos, far| {
                far > 12
                    && notes.lurking.age(pos).is_some_and(|age| age > STALE)
                    && !notes.is_dreaded(pos)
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
