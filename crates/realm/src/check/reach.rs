//! Which cells of a map a party can get to, from where it arrives.
//!
//! The party moves in eight directions. Doors count as open, since KNOCK is common, and guards as
//! out of the way, since they can be provoked. A ship is found in a town, and can be left on any
//! water, from where the party steps ashore.

use crate::{
    formats::{
        Layer, MapKind, Role, Spot, Travel,
        codes::{dungeon, outside, town},
    },
    world::{Place, World},
};

/// What the party may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Means {
    /// Feet, ships, ladders and KNOCK.
    Plain,
    /// Flight, the ether and PASSWALL too.
    Magic,
}

/// For each cell, a bit for each way of travelling by which it is reached.
pub(super) struct Reached(Layer);

impl Reached {
    pub fn has(&self, spot: Spot) -> bool {
        self.0.get(spot).is_some_and(|ways| ways != 0)
    }
}

pub(super) fn reached(world: &World, index: usize, means: Means) -> Reached {
    let map = &world.maps[index];
    let (kind, magic) = (map.kind(), means == Means::Magic);
    let passes = |terrain, travel| match (kind, terrain, travel) {
        (MapKind::Town, town::DOOR, Travel::Foot) | (MapKind::Dungeon, dungeon::DOOR, _) => true,
        (MapKind::Town, town::WALL, Travel::Foot) => magic,
        _ => !map.blocks(terrain, travel, magic),
    };
    let has_ship = |spot| {
        let inside = world.behind(Place { map: index, spot });
        inside.is_none_or(|inside| world.maps[inside.map].terrain.cells().contains(&town::SHIP))
    };
    let mut seen = Layer::filled(kind, 0);
    let mut pending = vec![(map.start(), Travel::Foot)];
    while let Some((spot, travel)) = pending.pop() {
        let (Some(ways), Some(terrain)) = (seen.get(spot), map.terrain.get(spot)) else {
            continue;
        };
        if ways & 1 << travel as u8 != 0 {
            continue;
        }
        seen.set(spot, ways | 1 << travel as u8);
        if kind == MapKind::Town && crate::walk::beyond_town(spot) {
            continue;
        }
        let role = map.notes.get(&spot).map(|note| note.role);
        let change = match (kind, terrain, travel) {
            (MapKind::Dungeon, ..) => map.ladder_end(spot).map(|end| (end, travel)),
            (_, outside::WATER, Travel::Ship) => Some((spot, Travel::Foot)),
            (_, outside::SHIP, Travel::Foot) => Some((spot, Travel::Ship)),
            (MapKind::Realm, outside::CASTLE | outside::TOWN, _) if has_ship(spot) => {
                Some((spot, Travel::Ship))
            }
            _ if role == Some(Role::PRODIGY) => map.terrain.step(spot, 6, 0).map(|to| (to, travel)),
            _ if role == Some(Role::GUARDIAN) => {
                map.terrain.step(spot, 0, 1).map(|to| (to, Travel::Ship))
            }
            _ => None,
        };
        pending.extend(change);
        if magic && kind == MapKind::Realm && travel == Travel::Foot {
            pending.push((spot, Travel::Air));
        }
        for (east, south) in (0..9).map(|n| (n % 3 - 1, n / 3 - 1)) {
            let next = map.terrain.step(spot, east, south);
            let open =
                next.filter(|&next| map.terrain.get(next).is_some_and(|t| passes(t, travel)));
            pending.extend(open.map(|next| (next, travel)));
        }
    }
    Reached(seen)
}
