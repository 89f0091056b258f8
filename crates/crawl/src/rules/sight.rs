//! What can be seen from where, and the lines that shots follow.
//!
//! Between two cells `n` steps apart there are `n` digital lines: step `i` is `i` cells along the
//! longer axis and `(i * shorter + phase) / n` along the other, for each phase below `n`. One cell
//! *sees* another within [`SIGHT`] if some such line has nothing opaque between its ends. Read
//! backwards, the line of phase `p` is the line of phase `n - 1 - p`, so sight is symmetric. A shot
//! takes one of the same lines, so whatever can be seen can be hit.
//!
//! For speed each line is a bit mask over a 7x7 quadrant, and a test is one AND.

use super::{Layer, Pos, Terrain};

/// How far anything sees, along each axis.
pub const SIGHT: i32 = 6;
const SIDE: usize = SIGHT as usize + 1;

/// A digital line from one cell through another.
#[derive(Clone, Copy)]
pub(super) struct Line {
    dx: i32,
    dy: i32,
    phase: i32,
}

impl Line {
    /// Every line between two different cells, the straightest first.
    pub fn all(from: Pos, to: Pos) -> impl Iterator<Item = Self> {
        let n = from.distance(to);
        (0..n).map(move |k| Self {
            dx: to.x - from.x,
            dy: to.y - from.y,
            phase: n / 2 + if k % 2 == 0 { k / 2 } else { -(k + 1) / 2 },
        })
    }

    const fn length(self) -> i32 {
        if self.dx.abs() > self.dy.abs() {
            self.dx.abs()
        } else {
            self.dy.abs()
        }
    }

    /// Where step `i` is, from the start. It may lie beyond the second cell.
    pub const fn at(self, i: i32) -> (i32, i32) {
        let n = self.length();
        (
            self.dx.signum() * ((i * self.dx.abs() + self.phase) / n),
            self.dy.signum() * ((i * self.dy.abs() + self.phase) / n),
        )
    }

    /// The cells between its ends.
    pub fn between(self, from: Pos) -> impl Iterator<Item = Pos> {
        (1..self.length())
            .map(move |i| self.at(i))
            .map(move |(dx, dy)| from.offset(dx, dy))
    }
}

/// For each cell of a quadrant, the cells that each line to it crosses.
static CROSSED: [[u64; SIGHT as usize]; SIDE * SIDE] = {
    let mut masks = [[0; SIGHT as usize]; SIDE * SIDE];
    let mut cell = 1;
    while cell < SIDE * SIDE {
        let mut k = 0;
        while k < SIGHT {
            let mut line = Line {
                dx: (cell % SIDE) as i32,
                dy: (cell / SIDE) as i32,
                phase: 0,
            };
            line.phase = k % line.length();
            let mut i = 1;
            while i < line.length() {
                let (x, y) = line.at(i);
                masks[cell][k as usize] |= 1 << (y * SIDE as i32 + x);
                i += 1;
            }
            k += 1;
        }
        cell += 1;
    }
    masks
};

/// The cells that one cell sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    corner: Pos,
    rows: [u16; 2 * SIDE - 1],
}

impl Sight {
    pub(super) fn from(origin: Pos, terrain: &Layer<Terrain>) -> Self {
        Self::across(origin, |pos| terrain[pos].is_solid())
    }

    /// What would be seen from a cell, on any map.
    #[inline]
    pub fn across(origin: Pos, is_opaque: impl Fn(Pos) -> bool) -> Self {
        let mut rows = [0; 2 * SIDE - 1];
        for (sx, sy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            // A line crosses only cells that come earlier in this order, so one pass is enough.
            let mut opaque = 0u64;
            for y in 0..=SIGHT {
                let mut row = 0;
                for x in 0..=SIGHT {
                    let cell = y as usize * SIDE + x as usize;
                    let clear = CROSSED[cell]
                        .iter()
                        .fold(false, |clear, line| clear | (line & opaque == 0));
                    row |= u16::from(clear) << (SIGHT + sx * x);
                    opaque |= u64::from(is_opaque(origin.offset(sx * x, sy * y))) << cell;
                }
                rows[(SIGHT + sy * y) as usize] |= row;
                if row == 0 {
                    break;
                }
            }
        }
        Self {
            corner: origin.offset(-SIGHT, -SIGHT),
            rows,
        }
    }

    /// Whether a cell is among them.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        let (x, y) = (
            pos.x.wrapping_sub(self.corner.x) as usize,
            pos.y.wrapping_sub(self.corner.y) as usize,
        );
        x < self.rows.len() && y < self.rows.len() && self.rows[y] >> x & 1 == 1
    }

    /// All of them, row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..).zip(self.rows).flat_map(move |(y, mut row)| {
            std::iter::from_fn(move || {
                let x = (row != 0).then(|| row.trailing_zeros() as i32)?;
                row &= row - 1;
                Some(self.corner.offset(x, y))
            })
        })
    }
}

/// Whether one cell sees another.
pub(super) fn sees(terrain: &Layer<Terrain>, from: Pos, to: Pos) -> bool {
    sees_across(from, to, |pos| terrain[pos].is_solid())
}

/// Whether one cell would see another, on any map.
#[inline]
pub fn sees_across(from: Pos, to: Pos, is_opaque: impl Fn(Pos) -> bool) -> bool {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    if from.distance(to) > SIGHT {
        return false;
    }
    let lines = &CROSSED[dy.unsigned_abs() as usize * SIDE + dx.unsigned_abs() as usize];
    let is_clear = |&(mut line): &u64| {
        while line != 0 {
            let cell = line.trailing_zeros() as i32;
            let (x, y) = (cell % SIDE as i32, cell / SIDE as i32);
            if is_opaque(from.offset(dx.signum() * x, dy.signum() * y)) {
                return false;
            }
            line &= line - 1;
        }
        true
    };
    lines[..from.distance(to).max(1) as usize]
        .iter()
        .any(is_clear)
}
