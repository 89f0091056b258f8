//! What the sixteen codes of each kind of map stand for, and who may go where.

use cresset_core::{Cell, Ink};
use serde::{Deserialize, Serialize};

use super::Spot;

/// Terrain in a realm.
#[allow(missing_docs, reason = "each is named for what it is")]
pub mod outside {
    pub const PYRAMID: u8 = 0;
    pub const FOREST: u8 = 1;
    pub const MOUNTAIN: u8 = 2;
    pub const SWAMP: u8 = 3;
    pub const WATER: u8 = 4;
    pub const ETHER: u8 = 5;
    pub const LAVA: u8 = 6;
    pub const CASTLE: u8 = 7;
    pub const VOLCANO: u8 = 8;
    pub const DORMANT_VOLCANO: u8 = 9;
    pub const SHIP: u8 = 11;
    pub const IRON_TOWER: u8 = 12;
    pub const DUNGEON: u8 = 13;
    pub const TOWN: u8 = 14;
    pub const FIELD: u8 = 15;
}

/// Terrain in a town.
#[allow(missing_docs, reason = "each is named for what it is")]
pub mod town {
    pub const FOOD: u8 = 0;
    pub const PUB: u8 = 2;
    pub const SHIPYARD: u8 = 3;
    pub const WATER: u8 = 4;
    pub const WALL: u8 = 5;
    pub const TABLE: u8 = 6;
    pub const LIBRARY: u8 = 7;
    pub const TEMPLE: u8 = 8;
    pub const WEAPONS: u8 = 9;
    pub const DOOR: u8 = 10;
    pub const SHIP: u8 = 11;
    pub const FIRE: u8 = 12;
    pub const ROAD: u8 = 13;
    pub const ARMOUR: u8 = 14;
    pub const FIELD: u8 = 15;
    /// Where the party can talk to a merchant.
    pub const SHOPS: [u8; 7] = [FOOD, PUB, SHIPYARD, LIBRARY, TEMPLE, WEAPONS, ARMOUR];
}

/// A town's second layer: who stands where.
#[allow(missing_docs, reason = "each is named for what it is")]
pub mod denizen {
    pub const GUARD: u8 = 0;
    pub const MARINE: u8 = 7;
    pub const DRAGON: u8 = 8;
    pub const SPECIAL_HUMAN: u8 = 9;
    pub const CORPSE: u8 = 14;
    pub const NOBODY: u8 = 15;
    /// The name of each code.
    #[rustfmt::skip]
    pub const NAMES: [&str; 16] = [
        "guard", "human", "elf", "dwarf", "hobbit", "adventurer", "wizard", "marine", "dragon",
        "special human", "special elf", "special dwarf", "special hobbit", "special dragon",
        "corpse", "nobody",
    ];
}

/// Terrain in a dungeon.
#[allow(missing_docs, reason = "each is named for what it is")]
pub mod dungeon {
    pub const LADDER_UP: u8 = 0;
    pub const LADDER_DOWN: u8 = 1;
    pub const EARTH: u8 = 2;
    pub const CORPSE: u8 = 3;
    pub const WATER: u8 = 4;
    pub const STALACTITES: u8 = 5;
    pub const TABLE: u8 = 6;
    pub const FLOOR: u8 = 7;
    pub const DOOR: u8 = 8;
    pub const LAVA: u8 = 9;
    pub const CHEST: u8 = 10;
    pub const MORDOCK: u8 = 11;
    pub const TRAP: u8 = 12;
    pub const SPECIAL_MONSTER: u8 = 13;
    pub const HIGH_PRIEST: u8 = 14;
    pub const MONSTER: u8 = 15;
    /// The one cell on which the high priest speaks. Anywhere else he is a statue.
    pub const AUDIENCE: super::Spot = super::Spot::new(10, 150);
    /// A ladder moves the party this many rows.
    pub const LEVEL_ROWS: u8 = 20;
    /// How many levels the one tall map is read as.
    pub const LEVELS: u8 = 8;

    /// The level that a cell is on, from 1.
    pub(crate) fn level_of(spot: super::Spot) -> u8 {
        spot.y / LEVEL_ROWS + 1
    }
}

/// The three kinds of map. Each has a sprite set of its own.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum MapKind {
    /// 80 x 80 cells of open country.
    Realm,
    /// 40 x 40 cells, with denizens. Castles are towns too.
    Town,
    /// 20 x 160 cells, which ladders make into eight levels.
    Dungeon,
}

impl MapKind {
    /// In the order of the game's own numbers for them.
    pub const ALL: [Self; 3] = [Self::Realm, Self::Town, Self::Dungeon];

    /// Columns and rows.
    pub fn size(self) -> (u8, u8) {
        [(80, 80), (40, 40), (20, 160)][self as usize]
    }

    /// The length of its file.
    pub fn file_size(self) -> usize {
        [3200, 2490, 2030][self as usize]
    }

    /// The name of the file with its sprites.
    pub fn sprite_file(self) -> &'static str {
        ["OUTSPS", "TWNSPS", "DNGNSPS"][self as usize]
    }

    /// How the names of its files begin; the entrance's place follows.
    pub fn file_prefix(self) -> Option<&'static str> {
        [None, Some("TOWNPIC."), Some("DNGPIC.")][self as usize]
    }

    /// Where the party arrives in a town or a dungeon.
    pub fn entry(self) -> Option<Spot> {
        [None, Some(Spot::new(2, 20)), Some(Spot::new(0, 9))][self as usize]
    }

    /// How many cells the party sees in each direction, without a potion.
    pub fn range(self) -> u8 {
        [5, 4, 2][self as usize]
    }

    /// How many monologues or troves its file holds.
    pub fn note_slots(self) -> usize {
        [0, 7, 8][self as usize]
    }

    /// What is entered from a cell of a realm with this terrain.
    pub fn entered_from(terrain: u8) -> Option<Self> {
        match terrain {
            outside::CASTLE | outside::IRON_TOWER | outside::TOWN => Some(Self::Town),
            outside::DORMANT_VOLCANO | outside::DUNGEON => Some(Self::Dungeon),
            _ => None,
        }
    }

    /// The name of each terrain code.
    #[rustfmt::skip]
    pub fn terrain_names(self) -> &'static [&'static str; 16] {
        match self {
            Self::Realm => &[
                "pyramid", "forest", "mountain", "swamp", "water", "ether", "lava", "castle",
                "volcano", "dormant volcano", "door", "ship", "iron tower", "dungeon", "town", "field",
            ],
            Self::Town => &[
                "food shop", "tree", "pub", "shipyard", "water", "wall", "table", "library",
                "temple", "weapon shop", "door", "ship", "fire", "road", "armour shop", "field",
            ],
            Self::Dungeon => &[
                "ladder up", "ladder down", "earth", "corpse", "water", "stalactites", "table", "floor",
                "door", "lava", "chest", "Mordock", "trap", "special monster", "high priest", "monster",
            ],
        }
    }

    /// The name of a terrain code.
    pub fn terrain_name(self, code: u8) -> &'static str {
        self.terrain_names()[usize::from(code & 15)]
    }

    /// A character for each terrain code, for maps made of text.
    pub fn glyphs(self) -> &'static [u8; 16] {
        [
            b"AT^%~:!CVv+SIO#.",
            b"FTPY~#=LMW+S!,A.",
            b"<>#%~^=.+!$M_XHm",
        ][self as usize]
    }

    /// How a terrain code is shown in a map panel.
    pub fn look(self, code: u8) -> Cell {
        use Ink::*;
        #[rustfmt::skip]
        let inks = match self {
            Self::Realm => [
                LightMagenta, Green, Brown, Cyan, Blue, DarkGrey, Red, White,
                LightRed, Yellow, Brown, LightCyan, White, Yellow, White, LightGreen,
            ],
            Self::Town => [
                Yellow, Green, Yellow, Yellow, Blue, White, Brown, Yellow,
                Yellow, Yellow, Brown, LightCyan, Red, DarkGrey, Yellow, LightGreen,
            ],
            Self::Dungeon => [
                LightCyan, LightCyan, Brown, DarkGrey, Blue, White, Brown, DarkGrey,
                Magenta, Red, Yellow, LightMagenta, LightRed, LightGreen, White, LightRed,
            ],
        };
        let code = usize::from(code & 15);
        Cell::new(self.glyphs()[code].into(), inks[code])
    }

    /// Whether terrain stops a party, leaving aside the two realms with rules of their own.
    pub fn blocks(self, terrain: u8, travel: Travel) -> bool {
        use {dungeon as d, outside as o, town as t};
        match (self, travel) {
            (Self::Realm, Travel::Foot) => matches!(
                terrain,
                o::MOUNTAIN | o::WATER | o::ETHER | o::LAVA | o::VOLCANO | o::DORMANT_VOLCANO
            ),
            (Self::Realm, Travel::Ship) => !matches!(terrain, o::WATER | o::CASTLE | o::TOWN),
            (Self::Realm, Travel::Air) => terrain == o::ETHER,
            (Self::Town, Travel::Foot) => {
                matches!(terrain, t::WATER | t::WALL | t::TABLE | t::DOOR)
            }
            (Self::Dungeon, Travel::Foot) => matches!(
                terrain,
                d::EARTH | d::WATER | d::STALACTITES | d::TABLE | d::DOOR
            ),
            (_, Travel::Ship) => terrain != t::WATER,
            (_, Travel::Air) => false,
        }
    }
}

/// How the party gets about.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Travel {
    /// Walking.
    #[default]
    Foot,
    /// Sailing.
    Ship,
    /// Flying.
    Air,
}

/// The byte before a monologue, which can hand the talk over to a piece of the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role(pub u8);

impl Role {
    /// The speaker only talks.
    pub const PLAIN: Self = Self(b' ');
    /// A right answer moves the party six cells east.
    pub const PRODIGY: Self = Self(8);
    /// A right answer brings a ship to the cell south of him.
    pub const GUARDIAN: Self = Self(9);
    /// A right answer opens the dungeon that has his town's coordinates.
    pub const GATEMASTER: Self = Self(10);

    /// Every role that the game knows.
    pub const KNOWN: [(Self, &str); 11] = [
        (Self::PLAIN, "plain"),
        (Self(1), "sage"),
        (Self(2), "archwizard"),
        (Self(3), "alchemist"),
        (Self(4), "baron"),
        (Self(5), "bakro"),
        (Self(6), "red prism"),
        (Self(7), "clear prism"),
        (Self::PRODIGY, "prodigy"),
        (Self::GUARDIAN, "guardian"),
        (Self::GATEMASTER, "gatemaster"),
    ];

    /// The role with this name or number.
    pub fn named(name: &str) -> Option<Self> {
        let known = Self::KNOWN
            .iter()
            .find(|(_, known)| known.eq_ignore_ascii_case(name));
        known
            .map(|&(role, _)| role)
            .or_else(|| name.parse().ok().map(Self))
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match Self::KNOWN.iter().find(|(role, _)| role == self) {
            Some((_, name)) => f.write_str(name),
            None => write!(f, "{}", self.0),
        }
    }
}
