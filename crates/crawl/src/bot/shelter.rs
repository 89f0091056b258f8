//! Where to rest.
//!
//! Few monsters roam, so almost anywhere will do that nothing is known to be watching.

use super::Bot;
use crate::{
    Seen,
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

impl Bot {
    /// Searches for the nearest quiet cell.
    pub(super) fn find_shelter(&self, seen: Seen, search: &mut Search) -> Option<Pos> {
        let (notes, map) = (&self.notes, self.notes.map(seen));
        let cost = |pos| {
            Some(
                toll(seen, map, pos)?
                    + notes.dread(pos)
                    + 20 * u16::from(notes.lurking.is_watched(pos)),
            )
        };
        search.nearest(seen.player().pos(), cost, |pos, _| cost(pos) == Some(1))
    }
}
