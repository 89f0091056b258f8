//! Where to rest.
//!
//! Most deaths come from being found while hurt. Beasts cannot open doors, so the best place is a
//! room that can be shut; next, a stair to leave by; and failing those, a corridor.

use super::{Bot, roam::is_passing_through};
use crate::{
    Seen,
    rules::{Command, Dir, Layer, Pos, Remembered, Terrain},
    travel::{Search, borders_unknown, toll},
};

/// The most cells in what counts as a room.
const ROOM: usize = 100;

fn is_door(map: &Layer<Remembered>, pos: Pos) -> bool {
    matches!(
        map[pos].terrain,
        Some(Terrain::OpenDoor | Terrain::ClosedDoor)
    )
}

/// Whether a cell is beside a door, and would be shut in if that were closed.
fn can_be_shut(seen: Seen, map: &Layer<Remembered>, at: Pos) -> bool {
    let Some(door) = Dir::STRAIGHT
        .map(|dir| at.step(dir))
        .into_iter()
        .find(|&pos| is_door(map, pos) && !is_door(map, at) && seen.items_at(pos).next().is_none())
    else {
        return false;
    };
    let (mut room, mut next) = (vec![at], 0);
    while let Some(&cell) = room.get(next).filter(|_| room.len() <= ROOM) {
        for pos in cell.neighbours() {
            match map[pos].terrain {
                None => return false,
                Some(terrain) if terrain.is_solid() || pos == door || room.contains(&pos) => {}
                Some(_) => room.push(pos),
            }
        }
        next += 1;
    }
    room.len() <= ROOM
}

/// Closes a door beside the player.
pub fn shut_door(seen: Seen, suits: impl Fn(Pos) -> bool) -> Option<Command> {
    let can_close = |pos: Pos| {
        seen.map()[pos].terrain == Some(Terrain::OpenDoor)
            && seen.items_at(pos).next().is_none()
            && seen.monster_at(pos).is_none()
    };
    let here = seen.player().pos();
    Dir::ALL
        .into_iter()
        .find(|&dir| can_close(here.step(dir)) && suits(here.step(dir)))
        .map(Command::Close)
}

impl Bot {
    /// Searches for the best place to rest, reckoning each drawback as so many steps.
    pub(super) fn find_shelter(&self, seen: Seen, search: &mut Search) -> Option<Pos> {
        let (notes, here, hurried) = (&self.notes, seen.player().pos(), is_passing_through(seen));
        let map = notes.map(seen);
        // The worse the wounds, the longer the rest, and the further it is worth walking.
        let reach =
            10 + 60 * (seen.player().max_hp() - seen.player().hp()) / seen.player().max_hp();
        let mut best = (here, i32::MAX);
        search.nearest(
            here,
            |pos| toll(seen, map, pos),
            |pos, far| {
                let around = pos.neighbours().map(|near| map[near].terrain);
                let openness = around
                    .iter()
                    .filter(|terrain| terrain.is_none_or(|terrain| !terrain.is_solid()))
                    .count() as i32;
                let exposed = around.iter().flatten().any(|terrain| terrain.is_liquid())
                    || borders_unknown(map, pos)
                    || toll(seen, map, pos) != Some(1);
                let comfort = if self.is_way_on(seen, pos) {
                    if hurried { 100 } else { 12 }
                } else if can_be_shut(seen, map, pos) {
                    reach + 3 * openness
                } else {
                    0
                };
                let score = far
                    + 3 * (openness - 2).abs()
                    + 40 * i32::from(exposed)
                    + 300 * i32::from(notes.under_fire[pos])
                    - comfort;
                best = if score < best.1 { (pos, score) } else { best };
                far > if best.1 >= 100 {
                    99
                } else if hurried {
                    40
                } else {
                    reach
                }
            },
        );
        Some(best.0).filter(|&pos| !notes.under_fire[pos])
    }
}
