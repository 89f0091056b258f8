//! The game's tables, from the files in `data/`. They are those of DOS.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de::DeserializeOwned};

use crate::Calling;

macro_rules! table {
    ($file:literal) => {
        LazyLock::new(|| rows(include_str!(concat!("../data/", $file))))
    };
}

fn rows<T: DeserializeOwned>(text: &str) -> Vec<T> {
    let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize();
    rows.collect::<Result<_, _>>()
        .expect("the built-in tables are well formed")
}

fn calling<'de, D: Deserializer<'de>>(input: D) -> Result<Calling, D::Error> {
    let name = String::deserialize(input)?;
    let found = Calling::ALL
        .iter()
        .find(|calling| calling.to_string() == name);
    found.copied().ok_or_else(|| serde::de::Error::custom(name))
}

/// The effects, by id.
pub static EFFECTS: LazyLock<Vec<Named>> = table!("effects.csv");
/// The council's quests, by index.
pub static QUESTS: LazyLock<Vec<Named>> = table!("quests.csv");
/// The spells, by id from 1.
pub static SPELLS: LazyLock<Vec<Spell>> = table!("spells.csv");
/// One of each of the game's stock items.
pub static TEMPLATES: LazyLock<Vec<Template>> = table!("templates.csv");
pub(crate) static AREAS: LazyLock<Vec<Named>> = table!("areas.csv");
pub(crate) static WORDS: LazyLock<Vec<Named>> = table!("words.csv");
static KINDS: LazyLock<Vec<Kind>> = table!("kinds.csv");
static LEVELS: LazyLock<Vec<Level>> = table!("levels.csv");
static STRENGTH: LazyLock<Vec<Strength>> = table!("strength.csv");
static DEXTERITY: LazyLock<Vec<Dexterity>> = table!("dexterity.csv");

/// Something that is stored as a number.
#[derive(Debug, Deserialize)]
pub struct Named {
    /// The number.
    pub id: u8,
    /// What it stands for.
    pub name: String,
}

/// The name in a table for an id, or else the `noun` and the id.
pub(crate) fn name_of(table: &[Named], noun: &str, id: impl Into<i64>) -> String {
    let id = id.into();
    let row = table.iter().find(|row| i64::from(row.id) == id);
    row.map_or_else(|| format!("{noun} {id}"), |row| row.name.clone())
}

/// A spell.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Spell {
    /// Its number.
    pub id: u8,
    /// Its name, which a spell of the other class may share.
    pub name: String,
    /// Who casts it.
    #[serde(deserialize_with = "calling")]
    pub class: Calling,
    /// From 1 to 3, or 0 for one that is found only on scrolls.
    pub level: u8,
}

impl Spell {
    /// The spell with this id.
    pub fn get(id: u8) -> Option<&'static Self> {
        SPELLS.get(usize::from(id).checked_sub(1)?)
    }

    pub(crate) fn name_of(id: u8) -> String {
        Self::get(id).map_or_else(|| format!("Spell {id}"), |spell| spell.name.clone())
    }
}

/// A stock item, from which a new one can be made.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Template {
    /// Its name, and for a scroll its spells.
    pub name: String,
    /// In gold.
    pub value: u16,
    pub(crate) kind: u8,
    pub(crate) word1: u8,
    pub(crate) word2: u8,
    pub(crate) word3: u8,
    pub(crate) plus: i8,
    pub(crate) save_plus: i8,
    pub(crate) cursed: u8,
    pub(crate) weight: u16,
    pub(crate) count: u8,
    pub(crate) charges: u8,
    pub(crate) effect: u8,
    pub(crate) power: u8,
}

/// What all items of one type have in common.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Kind {
    pub id: u8,
    pub slot: u8,
    pub hands: u8,
    /// With bit 7 set, the rest is the protection that it gives.
    pub protection: u8,
    pub dice: u8,
    pub sides: u8,
    pub bonus: i8,
    pub classes: u8,
    pub flags: u8,
}

impl Kind {
    pub const WEAPON_SLOT: u8 = 0;
    pub const SHIELD_SLOT: u8 = 1;
    pub const ARMOUR_SLOT: u8 = 2;
    pub const RING_SLOT: u8 = 9;

    pub const FIRES_ARROWS: u8 = 1;
    pub const AIMED: u8 = 2;
    pub const SWUNG: u8 = 4;
    pub const FIRES_QUARRELS: u8 = 128;

    pub const QUARREL: u8 = 28;
    pub const ARROW: u8 = 73;
    pub const SCROLLS: [u8; 2] = [61, 62];
    /// Long and short swords, and bows.
    pub const ELVISH: [u8; 6] = [36, 37, 41, 42, 43, 44];

    pub fn get(id: u8) -> Option<Self> {
        KINDS.iter().find(|kind| kind.id == id).copied()
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Level {
    #[serde(deserialize_with = "calling")]
    pub class: Calling,
    pub level: u8,
    pub xp: u32,
    pub thac0: u8,
    poison: u8,
    petrify: u8,
    wand: u8,
    breath: u8,
    spell: u8,
    slots1: u8,
    slots2: u8,
    slots3: u8,
}

impl Level {
    pub fn get(class: Calling, level: u8) -> Option<&'static Self> {
        LEVELS
            .iter()
            .find(|row| (row.class, row.level) == (class, level))
    }

    pub fn saves(&self) -> [u8; 5] {
        [
            self.poison,
            self.petrify,
            self.wand,
            self.breath,
            self.spell,
        ]
    }

    pub fn slots(&self) -> [u8; 3] {
        [self.slots1, self.slots2, self.slots3]
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Strength {
    score: u8,
    percentile: u8,
    pub to_hit: i64,
    pub damage: i64,
    /// Coins carried without slowing.
    pub allowance: i64,
}

impl Strength {
    pub fn get(score: u8, percentile: u8) -> Self {
        let reached = STRENGTH
            .iter()
            .rfind(|row| (row.score, row.percentile) <= (score, percentile));
        *reached.unwrap_or(&STRENGTH[0])
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Dexterity {
    score: u8,
    pub to_hit: i64,
    pub ac: i64,
}

impl Dexterity {
    pub fn get(score: u8) -> Self {
        *DEXTERITY
            .iter()
            .rfind(|row| row.score <= score)
            .unwrap_or(&DEXTERITY[0])
    }
}
