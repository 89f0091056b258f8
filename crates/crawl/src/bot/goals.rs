//! What to look for on a level, and when to leave it.
//!
//! Levels are never seen again, so on the way down the bot takes all that each has, and then hunts
//! newcomers until it is strong enough for the next or food runs short. From the gate on there is
//! nothing to gain by staying, and it makes for the first stair that it finds.

use super::{Bot, Style, temper::Temper};
use crate::{
    Seen,
    rules::{Place, Player, Pos, Terrain},
};

/// With this level there is little left to gain above Hell.
const VETERAN: i32 = 25;
/// The most turns that are spent looking for a gate once a stair is known.
const GATE_SEARCH: u64 = 900;
/// The food that Hell and the climb take, counting what gold will buy.
const HELL_RATIONS: i32 = 28_000;
/// The food that a turn takes, rings and spells included.
const APPETITE: f32 = 5.0;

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
    /// A trap to draw missiles from, or ground that may hide one.
    Trap,
    /// Somewhere to rest.
    Shelter,
}

/// The experience level with which to leave a depth.
pub fn wanted_level(seen: Seen) -> i32 {
    let depth = i32::from(seen.place().progress());
    let lead = match depth {
        ..5 => 4,
        5 => 5,
        _ => Temper::of(seen.player()).lead,
    };
    (depth + lead).min(Player::TOP_LEVEL)
}

/// Whether only the way out matters.
pub fn is_passing_through(seen: Seen) -> bool {
    matches!(seen.place(), Place::Hell(_) | Place::Ascent(_))
}

impl Bot {
    pub(super) fn supplies(&self, seen: Seen) -> i32 {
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

    /// What to look for, in order.
    pub(super) fn goals(&self, seen: Seen) -> &'static [Goal] {
        let (me, food, stay) = (seen.player(), self.supplies(seen), self.notes.stay(seen));
        // Newcomers keep coming, so a level grows worse the longer the bot stays.
        let depth = seen.place().progress();
        let (unseen, temper) = (me.is_invisible(), Temper::of(me));
        let longest = if depth <= 7 || unseen { 5000 } else { 4000 };
        let done = (depth > 5 && !unseen && stay as f32 * APPETITE > temper.stay * food as f32)
            || stay > longest
            || (me.level() >= VETERAN && food + (30 * me.gold()).min(14_000) > HELL_RATIONS);
        let leaves = seen.place().is_hell()
            || self.notes.is_fed_up()
            || (food > temper.least_food && done)
            || (is_passing_through(seen) && food > 5000)
            || stay > 6000;
        // Levels are cheapest early, and from D:6 there are wasps.
        let stretch = [2, 5, 8].iter().filter(|&&last| depth > last).count();
        let hunts = self.style == Style::Careful
            && !seen.place().is_labyrinth()
            && me.level() < wanted_level(seen)
            && food > temper.spare_food[stretch];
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
}
