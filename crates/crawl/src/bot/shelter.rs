//! When and where to rest.
//!
//! Few monsters roam, so almost anywhere will do that nothing is known to be watching.

use super::{
    Bot,
    chase::Ground,
    goals::{Goal, is_passing_through},
    notes::Notes,
    temper::Temper,
    upkeep,
};
use crate::{
    Seen,
    content::{Class, Special, Status},
    rules::{Command, Dir, Pos, Terrain},
    travel::{Search, toll},
};

/// Whether a cell is an open door with nothing in it.
pub fn may_shut(seen: Seen, pos: Pos) -> bool {
    seen.map()[pos].terrain == Some(Terrain::OpenDoor)
        && seen.items_at(pos).next().is_none()
        && seen.monster_at(pos).is_none()
}

/// Closes a door beside the player.
pub fn shut_door(seen: Seen) -> Option<Command> {
    let here = seen.player().pos();
    Dir::ALL
        .into_iter()
        .find(|&dir| may_shut(seen, here.step(dir)))
        .map(Command::Close)
}

/// Whether something in view spoils a rest without a fight: it drains magic, or invisibility must be kept up.
pub fn is_in_company(seen: Seen) -> bool {
    let unseen = seen.player().is_invisible();
    (seen.monsters()).any(|monster| {
        monster.is_threat() && (unseen || monster.species().has(Special::DrainingGaze))
    })
}

impl Bot {
    /// The shares of its health and magic without which the bot would not go on.
    fn readiness(&self, seen: Seen) -> (f32, f32) {
        let (me, notes, food) = (seen.player(), &self.notes, self.supplies(seen));
        let temper = Temper::of(me);
        let descending = (notes.goal == Some(Goal::Exit) && notes.route.len() <= 1)
            || (notes.resting && notes.exits.iter().any(|exit| exit.distance(me.pos()) <= 1));
        let (health, magic) = if notes.resting || descending {
            (0.95, 0.8)
        } else {
            (0.75, temper.least_magic)
        };
        // Rest costs food, and walking heals as well.
        let plenty = if is_passing_through(seen) {
            35_000.0
        } else {
            temper.plenty
        };
        let thrift = (0.5 + food as f32 / plenty).min(1.0);
        let (health, magic) = match me.level() {
            1 => (temper.first_health, 1.0),
            2 | 3 => (health + 0.06, magic),
            _ => (health * thrift, magic * thrift * thrift),
        };
        // The newcomers that a rest on the stair brings are left behind.
        let can_linger = descending && food > if seen.place().is_hell() { 15_000 } else { 6000 };
        (
            health.min(1.0),
            if can_linger { magic.max(0.9) } else { magic },
        )
    }

    pub(super) fn needs_rest(&self, seen: Seen) -> bool {
        let (me, (health, magic)) = (seen.player(), self.readiness(seen));
        let hurt = (me.hp() as f32) < health * me.max_hp() as f32;
        let spent = !me.spells().is_empty()
            && (me.magic() as f32) < magic * me.max_magic() as f32
            && (me.class() == Class::Wizard
                || (me.class() == Class::Priest
                    && self.supplies(seen) > 14_000
                    && upkeep::cures(seen).next().is_some()));
        let ill = [Status::Poison, Status::Slow]
            .iter()
            .any(|&status| me.has(status));
        match self.supplies(seen) {
            ..1600 => false,
            _ if self.notes.is_fed_up() && seen.monsters().any(|monster| monster.is_threat()) => {
                false
            }
            _ if seen.turn() < self.notes.restless => me.hp() * 3 < me.max_hp(),
            _ => hurt || spent || ill,
        }
    }

    /// Searches for the nearest quiet cell.
    pub(super) fn find_shelter(&self, seen: Seen, search: &mut Search) -> Option<Pos> {
        let (notes, map) = (&self.notes, self.notes.map(seen));
        let in_company = is_in_company(seen);
        let near: Vec<Pos> = seen
            .monsters()
            .filter(|monster| monster.is_threat())
            .map(|monster| monster.pos())
            .collect();
        // Even those that cannot see the bot blunder into it, and an eye follows for some way.
        let berth = if seen.player().is_invisible() { 4 } else { 10 };
        let gap = |pos: Pos| {
            near.iter()
                .map(|monster| monster.distance(pos))
                .min()
                .unwrap_or(i32::MAX)
        };
        // A bat that has flitted off soon comes back, and a frail character cannot afford it.
        let bat =
            (notes.bat).filter(|&(_, turn)| seen.player().level() < 3 && seen.turn() < turn + 15);
        let unease = |pos| {
            notes.dread(pos)
                + 20 * u16::from(notes.lurking.is_watched(pos))
                + u16::from(bat.is_some_and(|(at, _)| at.distance(pos) < 10))
                + u16::from(in_company && (seen.sees(pos) || gap(pos) < berth))
        };
        let cost = |pos| {
            let crowding = match gap(pos) {
                0 => return None,
                1 => 10,
                _ => 0,
            };
            Some(
                toll(seen, map, pos)?
                    + unease(pos)
                    + crowding
                    + (100.0 * notes.lurking.wakes(pos).min(0.1)) as u16,
            )
        };
        let is_covered = |pos: Pos| {
            let sight = Ground::from(map).sight(pos);
            !sight.cells().any(|cell| {
                map[cell].terrain.is_some_and(Terrain::is_liquid) || notes.turrets.contains(&cell)
            })
        };
        let is_quiet = |pos| {
            let fire = if notes.under_fire[pos] && is_covered(pos) {
                Notes::UNDER_FIRE
            } else {
                0
            };
            toll(seen, map, pos) == Some(1) && unease(pos) == fire
        };
        let here = seen.player().pos();
        // Hemmed in and unseen, the bot waits where it is.
        (search.nearest(here, cost, |pos, _| is_quiet(pos))).or_else(|| {
            search
                .nearest(here, cost, |_, _| true)
                .filter(|_| in_company && seen.player().is_invisible())
        })
    }
}
