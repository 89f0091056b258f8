//! Directions as points of the compass, and all the ways from room to room.

use crate::adventure::{Action, Adventure, Exit, ObjectId, Place, RoomId};

/// Short name, long name and step, each next to its opposite. South is down the page.
const HEADINGS: [(&str, &str, (i32, i32)); 12] = [
    ("N", "NORTH", (0, -1)),
    ("S", "SOUTH", (0, 1)),
    ("E", "EAST", (1, 0)),
    ("W", "WEST", (-1, 0)),
    ("NE", "NORTHEAST", (1, -1)),
    ("SW", "SOUTHWEST", (-1, 1)),
    ("NW", "NORTHWEST", (-1, -1)),
    ("SE", "SOUTHEAST", (1, 1)),
    ("U", "UP", (0, -1)),
    ("D", "DOWN", (0, 1)),
    ("IN", "INSIDE", (1, 0)),
    ("OUT", "OUTSIDE", (-1, 0)),
];

/// A direction whose meaning is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading(usize);

impl Heading {
    pub const UP: Self = Self(8);
    pub const DOWN: Self = Self(9);

    /// The heading of each of a game's directions, if it has one.
    pub fn by_direction(adventure: &Adventure) -> Vec<Option<Self>> {
        let names = adventure.directions.iter();
        names.map(|name| Self::named(name)).collect()
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = name.replace([' ', '-'], "");
        HEADINGS
            .iter()
            .position(|&(short, long, _)| name == short || name == long)
            .map(Self)
    }

    pub fn name(self) -> &'static str {
        HEADINGS[self.0].0
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Whether it is a point of the compass.
    pub fn is_level(self) -> bool {
        self.0 < Self::UP.0
    }

    /// Where it leads on a map, or for the others where it had best lead.
    pub fn step(self) -> (i32, i32) {
        HEADINGS[self.0].2
    }
}

/// An exit, or a room's trigger that moves the player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way<'a> {
    pub from: RoomId,
    pub to: RoomId,
    pub exit: Option<&'a Exit>,
}

/// Every way, in order of the rooms at its ends.
pub(crate) struct Ways<'a>(pub Vec<Way<'a>>);

impl<'a> Ways<'a> {
    pub fn new(adventure: &'a Adventure) -> Self {
        let mut ways = Vec::new();
        for from in adventure.room_ids() {
            ways.extend(adventure.room(from).exits.iter().map(|exit| Way {
                from,
                to: exit.to,
                exit: Some(exit),
            }));
        }
        for trigger in adventure
            .triggers
            .iter()
            .filter(|trigger| trigger.room != RoomId::EVERYWHERE)
        {
            for step in adventure.list(&trigger.steps) {
                if let Action::Move(ObjectId::PLAYER, Place::Room(to)) = step.action {
                    ways.push(Way {
                        from: trigger.room,
                        to,
                        exit: None,
                    });
                }
            }
        }
        ways.sort_by_key(|way| (way.from, way.to));
        Self(ways)
    }

    pub fn between(&self, from: RoomId, to: RoomId) -> &[Way<'a>] {
        let start = self
            .0
            .partition_point(|way| (way.from, way.to) < (from, to));
        let length = self.0[start..].partition_point(|way| (way.from, way.to) == (from, to));
        &self.0[start..start + length]
    }
}
