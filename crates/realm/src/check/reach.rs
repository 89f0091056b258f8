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
    // The editor checks after every edit, so each cell's open ways are worked out only once.
    let ways = |terrain| {
        [Travel::Foot, Travel::Ship, Travel::Air]
            .map(|travel| u8::from(passes(terrain, travel)) << travel as u8)
    };
    let by_terrain: [u8; 16] = std::array::from_fn(|terrain| ways(terrain as u8).iter().sum());
    let mut untried: Vec<u8> = map
        .terrain
        .cells()
        .iter()
        .map(|&terrain| by_terrain[usize::from(terrain)])
        .collect();
    let (width, height) = kind.size();
    let mut seen = Layer::filled(kind, 0);
    let mut pending = vec![(map.start(), Travel::Foot)];
    while let Some((spot, travel)) = pending.pop() {
        let (Some(ways), Some(terrain)) = (seen.get(spot), map.terrain.get(spot)) else {
            continue;
        };
        let way = 1 << travel as u8;
        if ways & way != 0 {
            continue;
        }
        seen.set(spot, ways | way);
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
        for y in spot.y.saturating_sub(1)..height.min(spot.y + 2) {
            for x in spot.x.saturating_sub(1)..width.min(spot.x + 2) {
                let ways = &mut untried[usize::from(y) * usize::from(width) + usize::from(x)];
                if *ways & way != 0 {
                    *ways &= !way;
                    pending.push((Spot::new(x, y), travel));
                }
            }
        }
    }
    Reached(seen)
}
