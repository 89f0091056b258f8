//! Fighting what cannot be seen.

use super::{
    Bot, chores,
    goals::is_passing_through,
    powers::{self, Effect},
};
use crate::{
    Seen,
    content::*,
    rules::{Actor, Command, Event, Pos, Terrain},
    travel::toll,
};

impl Bot {
    /// With nothing in view: strikes at the unseen.
    pub(super) fn between_blows(&mut self, seen: Seen) -> Option<Command> {
        let (me, notes) = (seen.player(), &mut self.notes);
        let here = me.pos();
        let is_shot = |event: &Event| {
            matches!(
                event,
                Event::Struck {
                    who: Actor::You,
                    ..
                }
            )
        };
        let shot = seen.events().iter().any(is_shot);
        if shot && notes.resting {
            notes.beware(here);
        }
        let haunted = notes.haunting(seen).is_some() || notes.ghost.is_some();
        if (shot || haunted) && me.hp() * 4 < me.max_hp() {
            let (powers, _) = powers::at_hand(seen, &self.pack);
            let relief = powers
                .iter()
                .filter(|power| matches!(power.effect, Effect::Teleport | Effect::Heal(_)))
                .min_by(|a, b| a.price.total_cmp(&b.price));
            if let Some(power) = relief {
                return Some(power.command(here.into()));
            }
        }
        if shot {
            // Whatever it was will shoot again at one who stands still.
            notes.restless = seen.turn() + 25;
        }
        if haunted || shot {
            let map = seen.map();
            if (me.hp() * 5 < me.max_hp() * 2
                || (is_passing_through(seen) && me.hp() * 5 < me.max_hp() * 4))
                && seen.can_reach_floor()
                && let Some(exit) = self.search.nearest(
                    here,
                    |pos| toll(seen, map, pos),
                    |pos, far| far > 25 || map[pos].terrain.is_some_and(Terrain::is_exit),
                )
                && map[exit].terrain.is_some_and(Terrain::is_exit)
            {
                return Some(
                    self.search
                        .way_back(exit)
                        .last()
                        .map_or(chores::climb(seen), |next| self.step_to(seen, next)),
                );
            }
        }
        if haunted {
            let around = here.neighbours();
            let is_open = |pos: &Pos| toll(seen, seen.map(), *pos) == Some(1);
            let ways = around.iter().filter(|pos| is_open(pos)).count();
            // In a corridor there are only two places where it can be.
            if ways > 2
                && notes.ghost.is_none()
                && let Some(narrow) = self.search.nearest(
                    here,
                    |pos| toll(seen, seen.map(), pos),
                    |pos, far| {
                        far > 12 || pos.neighbours().iter().filter(|pos| is_open(pos)).count() <= 2
                    },
                )
                && let Some(next) = self.search.way_back(narrow).last()
            {
                return Some(self.step_to(seen, next));
            }
            let guess = around
                .into_iter()
                .filter(is_open)
                .cycle()
                .nth(seen.turn() as usize % ways.max(1));
            let at = notes.ghost.or(guess)?;
            let (powers, _) = powers::at_hand(seen, &self.pack);
            let bolt = powers.iter().find(|power| {
                matches!(power.effect, Effect::Bolt(Bolt::Flame | Bolt::Frost, _))
                    && me.hp() * 10 < me.max_hp() * 7
            });
            if let Some(bolt) = bolt.filter(|_| ways <= 2) {
                return Some(bolt.command(at.into()));
            }
            return Some(self.step_to(seen, at));
        }
        None
    }
}
