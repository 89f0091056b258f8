//! The route: down the dungeon, through Hell, and up again.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Stream;

/// A level. Places are ordered by kind; use [`Place::progress`] to compare how far along they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// On the way down, from 1 to 27.
    Dungeon(u8),
    /// Between this depth and the next.
    Labyrinth(u8),
    /// From Dis, 1, to the Orb's level, 6.
    Hell(u8),
    /// On the way up, from 29 to 1.
    Ascent(u8),
}

impl Place {
    /// Where a game begins.
    pub const START: Self = Self::Dungeon(1);
    /// Where every gate leads.
    pub const DIS: Self = Self::Hell(1);
    /// Where the Orb is.
    pub const ORB: Self = Self::Hell(6);
    /// The first depth with a gate.
    pub const FIRST_GATE: u8 = 21;
    /// The depth at which every way on is a gate.
    pub const BOTTOM: u8 = 27;
    const CLIMB: u8 = 29;

    /// Every place that a seed can lead to, in order.
    pub fn route(seed: u64) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::START), move |place| place.after_stair(seed))
    }

    /// Where its stairs lead. `None` is the open air.
    pub(super) fn after_stair(self, seed: u64) -> Option<Self> {
        Some(match self {
            Self::Dungeon(Self::BOTTOM) => Self::DIS,
            Self::Dungeon(depth @ 14..) if Stream::Labyrinth(self).dice(seed).one_in(20) => {
                Self::Labyrinth(depth)
            }
            Self::Dungeon(depth) | Self::Labyrinth(depth) => Self::Dungeon(depth + 1),
            Self::ORB => Self::Ascent(Self::CLIMB),
            Self::Hell(circle) => Self::Hell(circle + 1),
            Self::Ascent(1) => return None,
            Self::Ascent(depth) => Self::Ascent(depth - 1),
        })
    }

    /// The number that the tables call `L`: one less than the depth, and from 60 in Hell.
    pub fn level_index(self) -> i32 {
        match self {
            Self::Dungeon(depth) | Self::Labyrinth(depth) | Self::Ascent(depth) => {
                i32::from(depth) - 1
            }
            Self::Hell(circle) => 59 + i32::from(circle),
        }
    }

    /// How far along the whole route it is, from 1 to 62.
    pub fn progress(self) -> u8 {
        match self {
            Self::Dungeon(depth) | Self::Labyrinth(depth) => depth,
            Self::Hell(circle) => Self::BOTTOM + circle,
            Self::Ascent(depth) => Self::ORB.progress() + 1 + Self::CLIMB - depth,
        }
    }

    /// Whether it is Dis or below.
    pub fn is_hell(self) -> bool {
        matches!(self, Self::Hell(_))
    }

    /// Whether it cannot be remembered.
    pub fn is_labyrinth(self) -> bool {
        matches!(self, Self::Labyrinth(_))
    }

    /// Whether its stairs lead up.
    pub fn leads_up(self) -> bool {
        matches!(self, Self::ORB | Self::Ascent(_))
    }

    pub(crate) fn exists(self) -> bool {
        matches!(
            self,
            Self::Dungeon(1..=Self::BOTTOM)
                | Self::Labyrinth(14..Self::BOTTOM)
                | Self::Hell(1..=6)
                | Self::Ascent(1..=Self::CLIMB)
        )
    }

    pub(super) fn number(self) -> u64 {
        u64::from(self.progress()) + if self.is_labyrinth() { 100 } else { 0 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Dungeon(depth) => format!("D:{depth}"),
            Self::Labyrinth(_) => "Labyrinth".into(),
            Self::DIS => "Dis".into(),
            Self::Hell(circle) => format!("Hell:{}", circle - 1),
            Self::Ascent(depth) => format!("D:{depth} up"),
        })
    }
}
