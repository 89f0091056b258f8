//! Laying rooms out on a grid, and drawing them.
//!
//! Rooms joined by points of the compass form a patch, in which north is up the page. A room whose
//! square is taken waits to be placed by another exit, or starts a patch of its own, and so does one
//! that is reached by stairs or by a trigger. Each new patch is then put as near as it will fit to
//! the room that leads to it, or failing that on shelves below all the rest.

mod drawing;
mod graphviz;
mod panel;
mod svg;
mod ways;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::ways::{Heading, Ways};
use crate::adventure::{Adventure, Place, RoomId};

/// A column and a row.
type Square = (i32, i32);

/// How many squares away from its door a patch may be put.
const REACH: i32 = 6;

/// Where each room of a game is drawn.
///
/// ```
/// use cresset_aks::{Adventure, Atlas, STARTER};
///
/// let adventure = Adventure::load("starter.csv", STARTER.as_bytes())?;
/// assert!(Atlas::new(&adventure).to_svg(&adventure).contains("The shed."));
/// # Ok::<(), cresset_aks::LoadError>(())
/// ```
pub struct Atlas {
    /// By room. Location 0 has a square that means nothing.
    squares: Vec<Square>,
    rooms: FxHashMap<Square, RoomId>,
    /// By direction.
    headings: Vec<Option<Heading>>,
}

/// A way to a neighbour, whichever of the two has the exit.
#[derive(Clone, Copy)]
struct Door {
    to: RoomId,
    heading: Option<Heading>,
}

impl Atlas {
    /// Lays out a game.
    pub fn new(adventure: &Adventure) -> Self {
        let headings = Heading::by_direction(adventure);
        let mut doors = vec![Vec::new(); adventure.rooms.len()];
        let ways = Ways::new(adventure).0;
        let heading =
            |way: &ways::Way<'_>| way.exit.and_then(|exit| headings[exit.direction.index()]);
        ways.iter().for_each(|way| {
            doors[way.from.index()].push(Door {
                to: way.to,
                heading: heading(way),
            })
        });
        for way in &ways {
            doors[way.to.index()].push(Door {
                to: way.from,
                heading: heading(way).map(Heading::opposite),
            });
        }
        let mut atlas = Self {
            squares: vec![(0, 0); doors.len()],
            rooms: FxHashMap::default(),
            headings,
        };
        let mut taken = vec![false; doors.len()];
        let mut shelved = Vec::new();
        let Place::Room(start) = adventure.objects[0].start else {
            return atlas;
        };
        for first in std::iter::once(start).chain(adventure.room_ids()) {
            let mut waiting = VecDeque::from([(
                None,
                Door {
                    to: first,
                    heading: None,
                },
            )]);
            while let Some((from, door)) = waiting.pop_front() {
                if taken[door.to.index()] {
                    continue;
                }
                let patch = grow_patch(door.to, &doors, &mut taken);
                let is_placed = atlas.rooms.is_empty() && atlas.put(&patch, (0, 0))
                    || from.is_some_and(|from| atlas.put_near(&patch, from, door.heading));
                for &(room, _) in &patch {
                    let from = is_placed.then(|| atlas.squares[room.index()]);
                    waiting.extend(
                        doors[room.index()]
                            .iter()
                            .filter(|door| !taken[door.to.index()])
                            .map(|&door| (from, door)),
                    );
                }
                shelved.extend((!is_placed).then_some(patch));
            }
        }
        atlas.shelve(&shelved, (doors.len() as f64).sqrt() as i32 * 2);
        atlas
    }

    /// Puts a patch with its first room on a square, if all of it fits.
    fn put(&mut self, patch: &[(RoomId, Square)], (x, y): Square) -> bool {
        let moved = || {
            patch
                .iter()
                .map(|&(room, (dx, dy))| (room, (x + dx, y + dy)))
        };
        let fits = moved().all(|(_, square)| !self.rooms.contains_key(&square));
        for (room, square) in moved().filter(|_| fits) {
            self.squares[room.index()] = square;
            self.rooms.insert(square, room);
        }
        fits
    }

    fn put_near(
        &mut self,
        patch: &[(RoomId, Square)],
        (x, y): Square,
        heading: Option<Heading>,
    ) -> bool {
        let (dx, dy) = heading.map_or((1, 0), Heading::step);
        (1..=REACH).any(|distance| {
            let side = -distance..=distance;
            let mut ring: Vec<Square> = side
                .flat_map(|n| [(n, -distance), (n, distance), (-distance, n), (distance, n)])
                .collect();
            ring.sort_by_key(|&(rx, ry)| (rx - dx * distance).pow(2) + (ry - dy * distance).pow(2));
            ring.into_iter()
                .any(|(rx, ry)| self.put(patch, (x + rx, y + ry)))
        })
    }

    fn shelve(&mut self, patches: &[Vec<(RoomId, Square)>], least_width: i32) {
        let ((left, _), (right, mut bottom)) = bounds(self.rooms.keys().copied());
        let (mut x, mut y) = (left, bottom + 2);
        for patch in patches {
            let (low, high) = bounds(patch.iter().map(|&(_, square)| square));
            if x > left && x + high.0 - low.0 > right.max(left + least_width) {
                (x, y) = (left, bottom + 2);
            }
            self.put(patch, (x - low.0, y - low.1));
            bottom = bottom.max(y + high.1 - low.1);
            x += high.0 - low.0 + 2;
        }
    }
}

/// The rooms that the compass leads to from one, each with its square relative to that one's.
fn grow_patch(first: RoomId, doors: &[Vec<Door>], taken: &mut [bool]) -> Vec<(RoomId, Square)> {
    let mut patch = vec![(first, (0, 0))];
    let mut filled = FxHashSet::from_iter([(0, 0)]);
    taken[first.index()] = true;
    let mut next = 0;
    while let Some(&(room, (x, y))) = patch.get(next) {
        next += 1;
        for door in &doors[room.index()] {
            if let Some((dx, dy)) = door
                .heading
                .filter(|heading| heading.is_level())
                .map(Heading::step)
                && !taken[door.to.index()]
                && filled.insert((x + dx, y + dy))
            {
                taken[door.to.index()] = true;
                patch.push((door.to, (x + dx, y + dy)));
            }
        }
    }
    patch
}

/// The top left and bottom right of some squares.
fn bounds(squares: impl Iterator<Item = Square>) -> (Square, Square) {
    squares.fold(((0, 0), (0, 0)), |(low, high), (x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}
