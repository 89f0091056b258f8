//! The small sets of things that a save names by number. Each is in the order in which it is stored.

use strum::{Display, FromRepr, VariantArray, VariantNames};

macro_rules! codes {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Display, FromRepr, VariantArray, VariantNames)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = $label] #[strum(to_string = $label)] $variant,)+
        }

        impl $name {
            /// Every one, in order.
            pub const ALL: &'static [Self] = <Self as VariantArray>::VARIANTS;
        }
    };
}

codes! {
    /// One of the six scores.
    Ability {
        Strength "STR", Intelligence "INT", Wisdom "WIS", Dexterity "DEX", Constitution "CON", Charisma "CHA",
    }
}

codes! {
    /// A kind of money.
    Coin {
        Copper "copper", Silver "silver", Electrum "electrum", Gold "gold", Platinum "platinum", Gems "gems",
        Jewelry "jewelry",
    }
}

codes! {
    /// A character's race.
    Race {
        Monster "Monster", Dwarf "Dwarf", Elf "Elf", Gnome "Gnome", HalfElf "Half-Elf", Halfling "Halfling",
        HalfOrc "Half-Orc", Human "Human",
    }
}

codes! {
    /// A character's sex.
    Sex { Male "Male", Female "Female", }
}

codes! {
    /// A character's alignment.
    Alignment {
        LawfulGood "Lawful Good", LawfulNeutral "Lawful Neutral", LawfulEvil "Lawful Evil",
        NeutralGood "Neutral Good", TrueNeutral "True Neutral", NeutralEvil "Neutral Evil",
        ChaoticGood "Chaotic Good", ChaoticNeutral "Chaotic Neutral", ChaoticEvil "Chaotic Evil",
    }
}

codes! {
    /// How a character is. Hit points alone do not tell these apart.
    Condition {
        Okay "Okay", Animated "Animated", TempGone "tempgone", Running "Running", Unconscious "Unconscious",
        Dying "Dying", Dead "Dead", Stoned "Stoned", Gone "Gone",
    }
}

codes! {
    /// A single class, in which a character has a level.
    Calling {
        Cleric "Cleric", Druid "Druid", Fighter "Fighter", Paladin "Paladin", Ranger "Ranger",
        MagicUser "Magic-User", Thief "Thief", Monk "Monk",
    }
}

/// What the class byte stands for.
pub(crate) const CLASSES: [&str; 18] = [
    "Cleric",
    "Druid",
    "Fighter",
    "Paladin",
    "Ranger",
    "Magic-User",
    "Thief",
    "Monk",
    "Cleric/Fighter",
    "Cleric/Fighter/Magic-User",
    "Cleric/Ranger",
    "Cleric/Magic-User",
    "Cleric/Thief",
    "Fighter/Magic-User",
    "Fighter/Thief",
    "Fighter/Magic-User/Thief",
    "Magic-User/Thief",
    "Monster",
];

impl Calling {
    /// The highest level that the game allows, or `None` for a class that it has no tables for.
    pub fn cap(self) -> Option<u8> {
        match self {
            Self::Cleric | Self::MagicUser => Some(6),
            Self::Fighter => Some(8),
            Self::Thief => Some(9),
            _ => None,
        }
    }

    /// Its bit among those that say who may use an item.
    pub(crate) fn bit(self) -> u8 {
        match self {
            Self::MagicUser => 1,
            Self::Cleric | Self::Druid => 2,
            Self::Thief | Self::Monk => 4,
            Self::Fighter | Self::Paladin | Self::Ranger => 8,
        }
    }
}

impl Race {
    /// The effects that are its inborn abilities.
    pub(crate) fn inborn(self) -> &'static [u8] {
        match self {
            Self::Dwarf => &[90, 97, 26, 47],
            Self::Elf => &[107],
            Self::Gnome => &[97, 18, 47, 48],
            Self::HalfElf => &[124],
            Self::Halfling => &[90, 97],
            _ => &[],
        }
    }
}

impl Condition {
    /// Whether a character in it has no hit points.
    pub(crate) fn is_down(self) -> bool {
        matches!(self, Self::Unconscious | Self::Dying | Self::Dead)
    }

    pub(crate) fn can_act(self) -> bool {
        matches!(self, Self::Okay | Self::Animated)
    }
}

/// How far one of the council's quests has got. Any other value is a stage of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress(pub u16);

impl Progress {
    /// Not begun.
    pub const OPEN: Self = Self(0);
    /// Finished, with the reward still to collect.
    pub const DONE: Self = Self(254);
    /// Finished and rewarded.
    pub const PAID: Self = Self(255);
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::OPEN => f.write_str("open"),
            Self::DONE => f.write_str("done"),
            Self::PAID => f.write_str("paid"),
            Self(stage) => write!(f, "under way ({stage})"),
        }
    }
}
