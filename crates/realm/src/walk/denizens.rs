//! How guards, dragons and monsters move.
//!
//! Only those in view move, one after another from the north-east, each first along its row and then
//! along its column. They are picked before any has moved. In a town they will tread on a corpse,
//! which removes it, and so shifts the monologues of everyone further on: the game does that too.

use serde::{Deserialize, Serialize};

use crate::formats::{
    Map, MapKind, Spot,
    codes::{denizen, dungeon, town},
};

/// What the denizens that can move think of the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    /// They stay put, and guards bar the way.
    Still,
    /// They close in.
    Chase,
    /// They run away.
    Flee,
}

impl Mood {
    /// The step of one who is this far east, or south, of the party.
    fn step(self, distance: i16) -> i16 {
        match self {
            Self::Still => 0,
            Self::Chase => -distance.signum(),
            Self::Flee if distance < 0 => -1,
            Self::Flee => 1,
        }
    }
}

fn can_move(map: &Map, spot: Spot) -> bool {
    match map.kind() {
        MapKind::Realm => false,
        MapKind::Town => matches!(map.denizen(spot), denizen::GUARD | denizen::DRAGON),
        MapKind::Dungeon => map.terrain.get(spot) == Some(dungeon::MONSTER),
    }
}

fn has_room(map: &Map, spot: Spot) -> bool {
    use town::{DOOR, FIRE, SHIP, TABLE, WALL, WATER};
    match (map.kind(), map.terrain.get(spot)) {
        (MapKind::Town, Some(WATER | WALL | TABLE | DOOR | SHIP | FIRE)) => false,
        (MapKind::Town, _) => map.denizen(spot) >= denizen::CORPSE,
        (_, terrain) => terrain == Some(dungeon::FLOOR),
    }
}

/// Gives each denizen within `range` of the party its move.
pub fn move_denizens(map: &mut Map, party: Spot, range: u8, mood: Mood) {
    let range = i16::from(range);
    let view =
        (-range..=range).flat_map(|south| (-range..=range).rev().map(move |east| (east, south)));
    let movers: Vec<_> = view
        .filter_map(|(east, south)| Some((map.terrain.step(party, east, south)?, east, south)))
        .filter(|&(spot, ..)| can_move(map, spot))
        .collect();
    for (mut spot, east, south) in movers {
        for (east, south) in [(mood.step(east), 0), (0, mood.step(south))] {
            let next = map
                .terrain
                .step(spot, east, south)
                .filter(|&next| has_room(map, next));
            if let (Some(next), Some(code)) = (next, map.cast().get(spot)) {
                map.place(spot, map.vacant());
                map.place(next, code);
                spot = next;
            }
        }
    }
}
