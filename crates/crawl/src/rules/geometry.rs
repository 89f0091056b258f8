//! Places on a level, and the eight directions.

use serde::{Deserialize, Serialize};

/// The columns of a level, of which seven at each edge are solid.
pub const WIDTH: i32 = 80;
/// The rows of a level, of which seven at each edge are solid.
pub const HEIGHT: i32 = 70;
const MARGIN: i32 = 7;

/// A cell.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Pos {
    /// From the west.
    pub x: i32,
    /// From the north.
    pub y: i32,
}

impl Pos {
    /// The north-west corner of what can be open.
    pub const FIRST: Self = Self::new(MARGIN, MARGIN);
    /// The south-east corner of what can be open.
    pub const LAST: Self = Self::new(WIDTH - MARGIN - 1, HEIGHT - MARGIN - 1);

    /// The cell in a column and row.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell so far east and south.
    #[inline]
    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The next cell in a direction.
    #[inline]
    #[must_use]
    pub fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        self.offset(dx, dy)
    }

    /// The steps between two cells, a diagonal counting as one.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square of the straight line between two cells, which tells apart those equally many steps away.
    #[inline]
    pub(crate) fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// The direction of a first step to another cell.
    #[inline]
    pub fn towards(self, other: Self) -> Option<Dir> {
        use Dir::*;
        const BY_SIGN: [Option<Dir>; 9] = [
            Some(NorthWest),
            Some(North),
            Some(NorthEast),
            Some(West),
            None,
            Some(East),
            Some(SouthWest),
            Some(South),
            Some(SouthEast),
        ];
        BY_SIGN[(4 + (other.x - self.x).signum() + 3 * (other.y - self.y).signum()) as usize]
    }

    /// Whether it is within the border, where nothing is ever open.
    #[inline]
    pub fn is_inside(self) -> bool {
        (Self::FIRST.x..=Self::LAST.x).contains(&self.x)
            && (Self::FIRST.y..=Self::LAST.y).contains(&self.y)
    }

    /// Whether a [`Layer`](super::Layer) has such a cell.
    #[inline]
    pub fn is_on_grid(self) -> bool {
        (0..WIDTH).contains(&self.x) && (0..HEIGHT).contains(&self.y)
    }

    /// The eight cells around it, in the order of [`Dir::ALL`].
    #[inline]
    pub fn neighbours(self) -> [Self; 8] {
        let Self { x, y } = self;
        [
            Self::new(x, y - 1),
            Self::new(x + 1, y - 1),
            Self::new(x + 1, y),
            Self::new(x + 1, y + 1),
            Self::new(x, y + 1),
            Self::new(x - 1, y + 1),
            Self::new(x - 1, y),
            Self::new(x - 1, y - 1),
        ]
    }

    /// Every cell from this corner to another, row by row.
    pub fn to(self, corner: Self) -> impl Iterator<Item = Self> {
        (self.y..=corner.y).flat_map(move |y| (self.x..=corner.x).map(move |x| Self::new(x, y)))
    }

    /// Every cell of the grid within a distance, itself included.
    pub fn within(self, distance: i32) -> impl Iterator<Item = Self> {
        let square = self
            .offset(-distance, -distance)
            .to(self.offset(distance, distance));
        square.filter(|pos| pos.is_on_grid())
    }
}

/// A direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Dir {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Dir {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
    /// The four that are not diagonal.
    pub const STRAIGHT: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// How far east and south one step goes.
    #[inline]
    pub fn delta(self) -> (i32, i32) {
        [
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
        ][self as usize]
    }

    /// The direction so many eighths of a turn clockwise.
    #[inline]
    #[must_use]
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// Whether it changes both column and row.
    pub fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }
}
