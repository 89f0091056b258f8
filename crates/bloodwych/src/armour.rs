//! Worn armour.
//!
//! Armour changes a champion's body record and the inks of everything but the head. Leather steps two
//! records on, chain four and plate six. Its inks come from a table, and are then changed twice: a
//! material replaces the two greys of steel, and a colour with bit 7 set stands for one of the head's tints.

use std::{fmt, str::FromStr};

use strum::{Display, VariantArray};

use crate::{Body, CHAMPIONS, Cast, Family, Ink, Piece, view::choose};

/// Marks a colour of an armour ink as an index into the head's tint.
pub(crate) const TINTED: u8 = 0x80;
/// How many heads have a tint in the game as shipped.
pub(crate) const SHIPPED_TINTS: usize = 17;
const LIGHT_STEEL: u8 = 4;
const DARK_STEEL: u8 = 3;

/// One of the nine objects that show when worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArmourObject(u8);

impl ArmourObject {
    const FIRST: usize = 0x1B;
    /// All nine, in the game's order.
    pub const ALL: [Self; 9] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
        Self(8),
    ];

    /// Its number among the game's objects: 27 to 35.
    pub fn number(self) -> usize {
        Self::FIRST + usize::from(self.0)
    }
}

impl fmt::Display for ArmourObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(metal) = usize::from(self.0).checked_sub(1) else {
            return f.write_str("leather");
        };
        let material = ["", "mithril-", "adamant-", "crystal-"][metal / 2];
        write!(f, "{material}{}", ["chain", "plate"][metal % 2])
    }
}

impl FromStr for ArmourObject {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names = || Self::ALL.map(|object| object.to_string()).join(", ");
        choose(text, &Self::ALL, Self::FIRST)
            .ok_or_else(|| format!("armour is an object from 27 to 35: {}", names()))
    }
}

/// How far armour steps through the body records, and which inks it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum ArmourKind {
    Leather,
    Chain,
    Plate,
}

impl ArmourKind {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Leather, Self::Chain, Self::Plate];
}

/// What one object looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suit {
    /// Its kind.
    pub kind: ArmourKind,
    /// 0 for steel, or an index into [`Armour::materials`].
    pub material: u8,
}

/// How worn armour is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Armour {
    /// By object. `None` does not show.
    pub suits: [Option<Suit>; 9],
    /// The lighter of each material's two colours. The first is unused.
    pub materials: [u8; 4],
    /// A body with this block of legs takes armour inks of its own. In the game it is body 0's.
    pub special_legs: Option<usize>,
    /// Not every folder of extracted files has them.
    pub inks: Option<ArmourInks>,
}

/// Armour's inks. A colour is 0 to 15, or `0x80` plus an index into the head's tint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ArmourInks {
    /// By kind, piece (legs, torso, arms) and body (special, standard, alternate). `None` keeps the character's own.
    pub near: [[[Option<Ink>; 3]; 3]; 3],
    /// By family and kind.
    pub distant: [[Ink; 3]; 2],
}

impl Cast {
    /// What shows when a character wears an object.
    pub(crate) fn suit(&self, character: usize, object: Option<ArmourObject>) -> Option<Suit> {
        self.armour.suits[usize::from(object.filter(|_| character < CHAMPIONS)?.0)]
    }

    /// The record that a body becomes in armour. It may not exist.
    pub fn armoured_body(&self, body: usize, kind: ArmourKind) -> usize {
        if body == 0 {
            return 0;
        }
        let base = self.bodies.get(body).and_then(|record| record.armour_base);
        (base.map_or(body.max(3), usize::from) + 2 * (kind as usize + 1)) % 16
    }

    /// A head's tint. For a head that has none the game reads on into the distant inks.
    pub fn tint(&self, head: usize) -> Ink {
        let own = self.heads.get(head).and_then(|head| head.tint);
        own.or_else(|| self.armour.tint_past_the_table(head))
            .unwrap_or_default()
    }

    /// The ink that a suit gives to a piece of the armoured body, if any.
    pub(crate) fn armour_ink(
        &self,
        suit: Suit,
        body: &Body,
        piece: Piece,
        head: usize,
    ) -> Option<Ink> {
        let inks = self.armour.inks.as_ref()?;
        let column = match body.family {
            Family::Standard if body.block(Piece::Legs) == self.armour.special_legs => 0,
            Family::Standard => 1,
            Family::Alternate => 2,
        };
        let ink = match piece {
            Piece::Head => return None,
            Piece::Distant => inks.distant[body.family as usize][suit.kind as usize],
            _ => inks.near[suit.kind as usize][piece as usize - 1][column]?,
        };
        let light = self.armour.materials[usize::from(suit.material % 4)];
        let ink = ink.map(|colour| match colour {
            LIGHT_STEEL if suit.material != 0 => light,
            DARK_STEEL if suit.material != 0 => light.wrapping_sub(1),
            _ => colour,
        });
        let tint = self.tint(head);
        Some(ink.map(|colour| {
            if colour & TINTED == 0 {
                colour
            } else {
                tint[usize::from(colour & 3)]
            }
        }))
    }
}

impl Armour {
    fn tint_past_the_table(&self, head: usize) -> Option<Ink> {
        let following = self.inks.as_ref()?.distant.as_flattened();
        Some(
            following
                .get(head.checked_sub(SHIPPED_TINTS)?)?
                .map(|colour| colour & 15),
        )
    }
}
