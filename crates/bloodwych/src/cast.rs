//! All that the game knows about how its characters look.

use std::array;

use cresset_core::Rgb;

use crate::{Armour, Arms, Family, Layout, Piece, Pose, Sprite};

/// The characters below this number are the champions, who show the armour that they wear.
pub const CHAMPIONS: usize = 16;
/// Higher numbers are monsters, which have routines of their own.
pub const MOST_CHARACTERS: usize = 100;
/// The game finds a head by a signed word, which reaches this many of the usual size.
pub const MOST_HEADS: usize = 36;
/// The game looks at four bits of a body's number.
pub const MOST_BODIES: usize = 16;

/// The colours, each 0 to 15, that replace a picture's colours 0, 4, 8 and 12.
pub type Ink = [u8; 4];

/// Every character, and all that they are drawn from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cast {
    /// By number.
    pub characters: Vec<Character>,
    /// By number.
    pub heads: Vec<Head>,
    /// By number.
    pub bodies: Vec<Body>,
    /// The pictures that bodies name, in the order in which they are stored.
    pub blocks: Vec<Block>,
    /// By family.
    pub layouts: [Layout; 2],
    /// By near part and facing. `None` hides the part.
    pub poses: [[Option<Pose>; 4]; 5],
    /// How worn armour is shown.
    pub armour: Armour,
    /// The game's colours as `$0RGB`. Characters use the first 16.
    pub palette: [u16; 32],
    /// The row of the anchor on a level floor, by distance.
    pub anchors: [i8; 6],
    /// The arms that each state of a creature's animation raises.
    pub arm_states: [Arms; 32],
}

/// One character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    /// A name for the modder's own use, or nothing. Only a project keeps it.
    pub name: String,
    /// The number of its head.
    pub head: usize,
    /// The number of its body.
    pub body: usize,
    /// By piece.
    pub inks: [Ink; 5],
    /// The ink of its portrait, in the Extended Levels.
    pub portrait_ink: Option<Ink>,
}

/// One head.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Head {
    /// Three at each near distance.
    pub sprites: [Sprite; 12],
    /// The colours that armour may borrow, such as the skin's. The game as shipped has none past head 16.
    pub tint: Option<Ink>,
    /// The portrait that goes with it, in the Extended Levels.
    pub portrait: Option<u8>,
}

/// A body record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    /// Its layout.
    pub family: Family,
    /// Indexes into [`Cast::blocks`], in the order of [`Piece::OF_BODY`].
    pub blocks: [usize; 4],
    /// The body that armour counts on from, in the Extended Levels. Elsewhere it is this one, or 3 if that is more.
    pub armour_base: Option<u8>,
}

impl Body {
    /// The block that shows a piece. A head is not the body's.
    pub fn block(&self, piece: Piece) -> Option<usize> {
        Some(self.blocks[(piece as usize).checked_sub(1)?])
    }
}

/// All the pictures of one pair of legs, torso, arm or distant figure. Bodies share them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its name in a project.
    pub name: String,
    /// What it shows: never a head.
    pub piece: Piece,
    /// The layout that gives its pictures their heights.
    pub family: Family,
    /// Three at each distance. A distant block uses the first six.
    pub sprites: [Sprite; 12],
}

impl Cast {
    /// The 16 colours that characters are drawn in.
    pub fn colours(&self) -> [Rgb; 16] {
        array::from_fn(|index| {
            [8, 4, 0].map(|shift| (self.palette[index] >> shift & 15) as u8 * 17)
        })
    }

    /// A family's layout.
    pub fn layout(&self, family: Family) -> &Layout {
        &self.layouts[family as usize]
    }

    /// How many rows are stored of each picture of a head. Both families draw from the same heads.
    pub(crate) fn head_rows(&self) -> [u8; 12] {
        let [standard, alternate] = self.layouts.each_ref().map(|l| l.rows_of(Piece::Head));
        array::from_fn(|picture| standard[picture].max(alternate[picture]))
    }
}

/// The first name of the form "legs-3" that no block has.
pub(crate) fn unused_name(blocks: &[Block], piece: Piece) -> String {
    let first = blocks.iter().filter(|block| block.piece == piece).count();
    let mut names = (first..).map(|number| format!("{piece}-{number}"));
    let free = |name: &String| {
        !blocks
            .iter()
            .any(|block| block.name.eq_ignore_ascii_case(name))
    };
    names.find(free).unwrap_or_default()
}
