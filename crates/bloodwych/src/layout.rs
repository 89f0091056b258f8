//! The parts of a figure, and where each family of bodies puts them.

use strum::{Display, VariantArray};

use crate::{Arms, Distance, Facing, sprite::ROW_BYTES};

/// Right and down from the anchor, in pixels.
pub type Offset = [i8; 2];

/// Which of the game's two layouts a body uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Family {
    /// The first.
    Standard,
    /// The second.
    Alternate,
}

impl Family {
    /// Both, in the order of [`Cast::layouts`](crate::Cast::layouts).
    pub const ALL: [Self; 2] = [Self::Standard, Self::Alternate];
}

/// A kind of picture. Each has its own ink, and they are in the order of a character's inks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Piece {
    Head,
    Legs,
    Torso,
    Arms,
    /// The whole figure in one picture, at distances 4 and 5.
    Distant,
}

impl Piece {
    /// All five.
    pub const ALL: [Self; 5] = [
        Self::Head,
        Self::Legs,
        Self::Torso,
        Self::Arms,
        Self::Distant,
    ];
    /// Those that a body names.
    pub const OF_BODY: [Self; 4] = [Self::Legs, Self::Torso, Self::Arms, Self::Distant];

    /// How many pictures there are of it: three at each of its distances.
    pub fn pictures(self) -> usize {
        if self == Self::Distant { 6 } else { 12 }
    }

    /// What its three pictures at one distance show.
    pub fn variants(self) -> [&'static str; 3] {
        match self {
            Self::Arms => ["hanging", "side", "raised"],
            _ => ["front", "side", "back"],
        }
    }

    /// The distance at which one of its pictures is seen.
    pub fn distance(self, picture: usize) -> Distance {
        let first = if self == Self::Distant { 4 } else { 0 };
        Distance::ALL[first + picture % self.pictures() / 3]
    }

    /// "side at distance 2".
    pub fn picture_name(self, picture: usize) -> String {
        format!(
            "{} at distance {}",
            self.variants()[picture % 3],
            self.distance(picture)
        )
    }
}

/// One thing that is placed and drawn. The near ones are in drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Part {
    Legs,
    Torso,
    Head,
    #[strum(to_string = "right arm")]
    RightArm,
    #[strum(to_string = "left arm")]
    LeftArm,
    /// All of it, at distances 4 and 5.
    Figure,
}

impl Part {
    /// The parts of a figure at distances 0 to 3.
    pub const NEAR: [Self; 5] = [
        Self::Legs,
        Self::Torso,
        Self::Head,
        Self::RightArm,
        Self::LeftArm,
    ];

    /// The parts of a figure at a distance.
    pub fn at(distance: Distance) -> &'static [Self] {
        if distance.is_near() {
            &Self::NEAR
        } else {
            &[Self::Figure]
        }
    }

    /// The kind of picture that shows it.
    pub fn piece(self) -> Piece {
        match self {
            Self::Legs => Piece::Legs,
            Self::Torso => Piece::Torso,
            Self::Head => Piece::Head,
            Self::RightArm | Self::LeftArm => Piece::Arms,
            Self::Figure => Piece::Distant,
        }
    }

    /// 0 for the right arm and 1 for the left.
    pub(crate) fn arm(self) -> Option<usize> {
        (self.piece() == Piece::Arms).then(|| self as usize - Self::RightArm as usize)
    }
}

impl Arms {
    /// The arm that a part is, if it is one and is raised.
    pub(crate) fn raising(self, part: Part) -> Option<usize> {
        part.arm().filter(|arm| (self as usize >> arm) & 1 == 1)
    }
}

/// Which picture shows a part at some facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// An index into [`Piece::variants`].
    pub variant: u8,
    /// Whether its 16 columns are reversed.
    pub mirrored: bool,
}

/// All that the bodies of one family share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// By near distance, facing and part.
    pub near: [[[Offset; 5]; 4]; 4],
    /// By distance (4, then 5) and facing.
    pub distant: [[Offset; 4]; 2],
    /// How far a raised arm moves up, by near distance.
    pub lifts: [i8; 4],
    /// How far a raised arm moves right, by near distance, arm (right first) and facing.
    pub shifts: [[[i8; 4]; 2]; 4],
    /// How many rows are stored, by piece and picture. The three distant pictures of a distance agree.
    pub rows: [[u8; 12]; 5],
}

impl Layout {
    /// How many rows each picture of a piece has.
    pub fn rows_of(&self, piece: Piece) -> &[u8] {
        &self.rows[piece as usize][..piece.pictures()]
    }

    /// The bytes that all the pictures of a piece take.
    pub fn size_of(&self, piece: Piece) -> usize {
        self.rows_of(piece)
            .iter()
            .map(|&rows| usize::from(rows) * ROW_BYTES)
            .sum()
    }

    /// Where a part goes when it is not raised. Beyond distance 3 every part is the whole figure.
    pub fn position(&mut self, distance: Distance, facing: Facing, part: Part) -> &mut Offset {
        match self.near.get_mut(distance.index()) {
            Some(facings) => &mut facings[facing as usize][part as usize % Part::NEAR.len()],
            None => &mut self.distant[distance.index() - 4][facing as usize],
        }
    }
}
