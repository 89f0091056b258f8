//! Walking to the next goal, when nothing threatens.

use super::{
    Bot, Style, chores,
    goals::{Goal, is_passing_through},
    pack::Pack,
    shelter::{is_in_company, shut_door},
    temper::Temper,
    worth,
};
use crate::{
    Seen,
    content::*,
    rules::{Command, Dir, ItemView, Place, Pos, Risk, Slot, Terrain},
    travel::{Search, borders_unknown, toll},
};

/// With less food than this, only food is worth a walk.
const SHORT: i32 = 4000;
/// The turns after which newcomers may have settled on ground that was walked.
const STALE: u32 = 500;

/// Whether a cell is plain, safe ground with nobody on it.
pub fn is_free(seen: Seen, pos: Pos) -> bool {
    seen.monster_at(pos).is_none() && toll(seen, seen.map(), pos) == Some(1)
}

impl Bot {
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
        // A rest that is spoiled for long is put off.
        self.notes.spoiled = if rest {
            self.notes.spoiled + u32::from(is_in_company(seen))
        } else {
            0
        };
        if self.notes.spoiled > 30 {
            self.notes.restless = seen.turn() + 60;
        }
        if rest != self.notes.resting {
            (self.notes.resting, self.notes.goal) = (rest, None);
        }
        if (!rest || (me.max_hp() - me.hp() <= 4 && self.needs_darts(seen)))
            && self.style == Style::Careful
            && let Some(step) = self.work_trap(seen)
        {
            return step;
        }
        if !self.route_holds(seen) {
            self.plan(seen);
        }
        // A feared monster in the way is given time to wander off.
        let is_barred = |pos| {
            seen.monster_at(pos)
                .is_some_and(|monster| self.notes.lurking.is_feared(monster.id()))
                && !seen.turn().is_multiple_of(20)
        };
        match (self.notes.route.last(), self.notes.goal) {
            (Some(&next), _) if is_barred(next) => Command::Wait,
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
            let to = here.step(dir);
            let wall = seen.map()[to]
                .terrain
                .is_some_and(|terrain| terrain.is_solid() && !terrain.is_walkable());
            // A step has one risk at most, and a trap's would hide a cloud's.
            let cloud = seen.monster_at(to).is_none()
                && (seen.cloud_at(to)).is_some_and(|cloud| seen.cloud_threatens(cloud));
            !(wall
                || cloud
                || matches!(seen.step_risk(dir), Some(Risk::Deep(_) | Risk::Stumble(_))))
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
                && !is_in_company(seen);
        };
        let map = notes.map(seen);
        let open = here.distance(next) == 1
            && toll(seen, map, next).is_some_and(|toll| toll <= 2)
            && seen.monster_at(next).is_none();
        let unchanged = notes.piles == seen.piles().count();
        open && match notes.goal {
            Some(Goal::Gather | Goal::Search) => {
                unchanged && (borders_unknown(map, end) || seen.items_at(end).next().is_some())
            }
            Some(Goal::Patrol | Goal::Exit | Goal::Trap) => unchanged,
            Some(Goal::Shelter) => true,
            None => false,
        }
    }

    fn plan(&mut self, seen: Seen) {
        let goals = self.goals(seen);
        self.notes.piles = seen.piles().count();
        self.notes.route.clear();
        let trap = (self.style == Style::Careful && !self.notes.resting).then_some(Goal::Trap);
        self.notes.goal = trap
            .into_iter()
            .chain(goals.iter().copied())
            .find(|&goal| self.find(seen, goal));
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
        let cost = |pos| self.cost_of_step(seen, pos);
        let end = match goal {
            Goal::Gather => self.find_pickings(seen, &mut search),
            Goal::Trap => self.find_trap(seen, &mut search),
            Goal::Search => {
                search.nearest(here, cost, |pos, _| borders_unknown(notes.map(seen), pos))
            }
            Goal::Patrol => search.nearest(
                here,
                |pos| self.cost_of_safe_step(seen, pos),
                |pos, far| {
                    far > 12
                        && notes.lurking.age(pos).is_some_and(|age| age > STALE)
                        && !notes.is_dreaded(pos)
                },
            ),
            Goal::Exit if notes.exits.is_empty() => None,
            Goal::Exit => search.nearest(here, cost, |pos, far| {
                self.is_way_on(seen, pos)
                    || seen.items_at(pos).any(|item| item.class == ItemClass::Orb)
                    || (far < 6 && self.is_worth_fetching(seen, pos, far))
            }),
            Goal::Shelter => self.find_shelter(seen, &mut search),
        };
        self.notes
            .route
            .extend(end.iter().flat_map(|&end| search.way_back(end)));
        self.search = search;
        end.is_some()
    }

    fn cost_of_step(&self, seen: Seen, pos: Pos) -> Option<u16> {
        let is_slept_in = seen.player().is_invisible() && seen.remembered_monster(pos).is_some();
        Some(
            toll(seen, self.notes.map(seen), pos)?
                + self.notes.dread(pos)
                + 60 * u16::from(is_slept_in),
        )
    }

    /// The same, giving up what lies beyond a feared monster.
    pub(super) fn cost_of_safe_step(&self, seen: Seen, pos: Pos) -> Option<u16> {
        self.cost_of_step(seen, pos).filter(|_| {
            !self.notes.lurking.is_guarded(pos) || pos.distance(seen.player().pos()) == 1
        })
    }

    /// Whether something in a cell is worth so many steps.
    pub(super) fn is_worth_fetching(&self, seen: Seen, pos: Pos, far: i32) -> bool {
        let (pack, hungry) = (&self.pack, self.supplies(seen) < SHORT);
        let is_for_sale = |item: &ItemView| worth::in_use(seen, pack, item, None) == 0.0;
        let walk = |item: &ItemView| match item.class {
            ItemClass::Food => 999,
            ItemClass::Missile if hungry => 2,
            ItemClass::Missile => 3 + item.count,
            _ if hungry || is_passing_through(seen) => 8,
            _ if is_for_sale(item) => 1 + item.resale() / 6,
            ItemClass::Weapon => 15,
            _ => 999,
        };
        seen.items_at(pos).any(|item| {
            item.class == ItemClass::Orb
                || (far < walk(&item)
                    && !self.notes.is_dreaded(pos)
                    && wants(self.style, seen, pack, &item))
        })
    }

    /// Searches for the best of what is wanted and what is unknown.
    fn find_pickings(&self, seen: Seen, search: &mut Search) -> Option<Pos> {
        let (notes, me, food) = (&self.notes, seen.player(), self.supplies(seen));
        let (here, map) = (me.pos(), notes.map(seen));
        let may_leave = notes.exits.iter().any(|&exit| self.is_way_on(seen, exit));
        // A new level shows more for each step than the last corners of an old one.
        let farthest = match () {
            () if !may_leave || notes.stay(seen) < 300 => i32::MAX,
            () if food < SHORT && me.level() > 1 => Temper::of(me).last_steps,
            () if food < 25_000 && me.level() > 4 => 85,
            () => i32::MAX,
        };
        // A frail character keeps to a small patch, whose loops it can run round.
        let homing = if me.level() < 3 { 3.0 } else { 0.0 };
        let from_home = |pos: Pos| {
            homing * (pos.distance(notes.arrival) - here.distance(notes.arrival)).max(-8) as f32
        };
        let from_lair = |pos: Pos| {
            let nearest = notes.lairs.iter().map(|lair| lair.distance(pos)).min();
            3.5 * nearest.unwrap_or(0) as f32
        };
        let (mut best, mut least) = (None, f32::INFINITY);
        search.nearest(
            here,
            |pos| self.cost_of_safe_step(seen, pos),
            |pos, far| {
                let at_best = far as f32 - 8.0 * homing;
                let cost = match () {
                    () if self.is_worth_fetching(seen, pos, far) => at_best,
                    () if far < farthest && borders_unknown(map, pos) && !notes.is_dreaded(pos) => {
                        far as f32 + from_home(pos) + from_lair(pos)
                    }
                    () => f32::INFINITY,
                };
                if cost < least {
                    (best, least) = (Some(pos), cost);
                }
                at_best >= least
            },
        );
        best
    }
}

fn wants(style: Style, seen: Seen, pack: &Pack, item: &ItemView) -> bool {
    (style == Style::Careful || matches!(item.class, ItemClass::Food | ItemClass::Orb))
        && chores::wants(seen, pack, item)
}
