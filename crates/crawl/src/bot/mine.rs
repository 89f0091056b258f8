//! Drawing missiles from traps.
//!
//! A trap leaves what it shoots for about every third step on it. A new thief cannot win a fight with
//! a dagger alone, and a dart trap's scratches heal sooner than a kobold's. Later, a few spears and axes
//! are worth as much to a wizard as all the magic that there is time to rest for.

use super::{Bot, chase::Ground, worth};
use crate::{
    Seen,
    content::*,
    rules::{Command, ItemKind, Place, Pos, Terrain},
    travel::{Search, borders_unknown, toll},
};

/// The darts that a new thief lays in at a trap, and how few send it back for more.
const STORE: i32 = 45;
const LOW: i32 = 18;
/// With less food than this there is no time for traps.
const LEAST_FOOD: i32 = 5000;

/// The traps that are worth a walk.
#[derive(Clone, Copy, Default)]
struct Wanted([Option<Trap>; 3]);

impl Wanted {
    /// Whether there is one in a cell. One that has something lying on it leaves no more.
    fn is_at(self, seen: Seen, pos: Pos) -> bool {
        seen.known_trap(pos)
            .is_some_and(|trap| self.0.contains(&Some(trap)))
            && seen.items_at(pos).next().is_none()
    }
}

impl Bot {
    /// Whether a thief is too weak to do without more darts.
    pub(super) fn needs_darts(&self, seen: Seen) -> bool {
        let me = seen.player();
        if me.class() != Class::Thief || me.level() > 3 {
            return false;
        }
        let at_work = me
            .pos()
            .within(1)
            .any(|pos| seen.known_trap(pos) == Some(Trap::Dart));
        let darts = self
            .pack
            .count(|item| item.kind == Some(ItemKind::Missile(Missile::Dart)));
        darts < if at_work { STORE } else { LOW }
    }

    fn wanted_traps(&self, seen: Seen) -> Wanted {
        let me = seen.player();
        if self.supplies(seen) < LEAST_FOOD
            || seen.place().progress() > Place::BOTTOM
            || me.is_levitating()
        {
            return Wanted::default();
        }
        let pays = |trap: Trap, weapon: Weapon| {
            let safe = trap
                .damage
                .is_some_and(|damage| me.hp() > 20 + damage.max(0));
            (safe
                && worth::of_throwing(seen, &self.pack, weapon, 0, None).0
                    > 1.1 * weapon.mass as f32)
                .then_some(trap)
        };
        Wanted([
            self.needs_darts(seen).then_some(Trap::Dart),
            pays(Trap::Spear, Weapon::Spear),
            pays(Trap::Axe, Weapon::HandAxe),
        ])
    }

    /// Searches for what has just been thrown or drawn, then a trap, then ground that may hide one.
    pub(super) fn find_trap(&self, seen: Seen, search: &mut Search) -> Option<Pos> {
        let (here, traps) = (seen.player().pos(), &self.notes.traps);
        let wanted = if traps.is_empty() {
            Wanted::default()
        } else {
            self.wanted_traps(seen)
        };
        let is_mine = |pos| wanted.is_at(seen, pos) && self.is_inland(pos);
        let known = traps.iter().copied().any(is_mine);
        let needy = self.needs_darts(seen) && self.supplies(seen) > LEAST_FOOD;
        let mut within = |looks: bool, range: i32, test: &dyn Fn(Pos, i32) -> bool| {
            let cost = |pos| self.cost_of_safe_step(seen, pos);
            looks
                .then(|| search.nearest(here, cost, |pos, far| far > range || test(pos, far)))?
                .filter(|&pos| pos != here && test(pos, 0))
        };
        within(known || needy, 8, &|pos, far| {
            pos != here && self.is_worth_fetching(seen, pos, far)
        })
        .or_else(|| {
            within(known, 40, &|pos, _| {
                pos.neighbours().into_iter().any(is_mine)
            })
        })
        .or_else(|| within(needy, 8, &|pos, _| self.is_untried(seen, pos)))
    }

    /// A step onto a trap that is wanted, or off it for the next.
    pub(super) fn work_trap(&self, seen: Seen) -> Option<Command> {
        let here = seen.player().pos();
        here.within(1)
            .find(|&pos| seen.known_trap(pos).is_some() && self.is_inland(pos))?;
        let wanted = self.wanted_traps(seen);
        let mut around = here.neighbours().into_iter();
        let next = if wanted.is_at(seen, here) {
            around
                .filter(|&pos| toll(seen, seen.map(), pos) == Some(1))
                .min_by_key(|&pos| (1e4 * self.notes.lurking.wakes(pos)) as u32)
        } else {
            around.find(|&pos| wanted.is_at(seen, pos))
        };
        next.map(|next| self.step_to(seen, next))
    }

    /// Whether a cell can be walked round for long, with nothing rising from the water.
    fn is_inland(&self, pos: Pos) -> bool {
        pos.within(1).all(|near| !self.notes.shore[near])
    }

    /// Whether a cell may hide a trap, and shows no new ground on which something could wake.
    fn is_untried(&self, seen: Seen, pos: Pos) -> bool {
        let map = seen.map();
        map[pos].terrain == Some(Terrain::Floor)
            && !self.notes.lurking.is_trodden(pos)
            && !borders_unknown(map, pos)
            && !self.notes.is_dreaded(pos)
            && (Ground::from(map).sight(pos).cells()).all(|cell| map[cell].terrain.is_some())
    }
}
