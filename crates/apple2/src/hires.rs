//! Drawing on a hi-res page, dot for dot as Applesoft does.
//!
//! A byte holds seven dots, bit 0 leftmost, and bit 7 picks their pair of colours. A colour is a
//! pattern of dots, so to plot is to copy one dot *and bit 7* from the pattern: that can clear the
//! dot, or recolour its neighbours. Lines never step diagonally, and everything wraps at the edges.
//!
//! ```
//! use cresset_apple2::hires::{PAGE_SIZE, Pen};
//!
//! let mut page = [0; PAGE_SIZE];
//! let mut pen = Pen::new(3);
//! pen.move_to(0, 0);
//! pen.line_to(&mut page, 6, 0);
//! assert_eq!(page[0], 0x7F);
//! ```

/// Bytes in a page, unused gaps included.
pub const PAGE_SIZE: usize = 8192;
/// Dots across.
pub const WIDTH: u16 = 280;
/// Rows.
pub const HEIGHT: u8 = 192;
/// The patterns of `HCOLOR=` 0 to 7, as they stand in even byte columns.
pub const COLOURS: [u8; 8] = [0x00, 0x2A, 0x55, 0x7F, 0x80, 0xAA, 0xD5, 0xFF];

/// The bytes of one hi-res screen.
pub type Page = [u8; PAGE_SIZE];

/// Where row `y` starts within a page.
pub const fn row_offset(y: u8) -> u16 {
    let y = y as u16;
    1024 * (y % 8) + 128 * (y / 8 % 8) + 40 * (y / 64)
}

/// The row that starts at this offset or address.
pub(crate) const fn row_at(address: u16) -> u8 {
    ((address >> 10 & 7) + 8 * (address >> 7 & 7) + 64 * ((address & 0x7F) / 40)) as u8
}

/// The vectors of shape `number`, counted from 1, and whatever follows them in the table.
pub fn find_shape(table: &[u8], number: u8) -> Option<&[u8]> {
    if number > *table.first()? {
        return None;
    }
    let offset = table.get(2 * usize::from(number)..)?.first_chunk()?;
    table.get(usize::from(u16::from_le_bytes(*offset))..)
}

/// Something to draw on.
pub trait Canvas {
    /// Replaces the byte at an address with a function of it.
    fn change(&mut self, address: u16, change: impl FnOnce(u8) -> u8);
}

impl Canvas for Page {
    fn change(&mut self, address: u16, change: impl FnOnce(u8) -> u8) {
        let byte = &mut self[usize::from(address) % PAGE_SIZE];
        *byte = change(*byte);
    }
}

/// How a shape is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapeStyle {
    /// `SCALE=`; 0 means 256.
    pub scale: u8,
    /// `ROT=`, in sixty-fourths of a turn clockwise.
    pub rotation: u8,
    /// Flip dots, as `XDRAW` does, in place of colouring them.
    pub flip: bool,
}

impl ShapeStyle {
    /// Upright, at its own size, in the pen's colour.
    pub const PLAIN: Self = Self {
        scale: 1,
        rotation: 0,
        flip: false,
    };
}

/// The drawing cursor and its colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pen {
    /// The pattern that the next `move_to` takes up.
    pub(crate) colour: u8,
    /// The pattern in use, shifted to suit the column.
    pub(crate) bits: u8,
    /// The last point named, from which a line is measured. Shapes move only the cursor.
    pub(crate) point: (u16, u8),
    pub(crate) page: u16,
    pub(crate) row: u8,
    pub(crate) column: u8,
    /// The cursor's dot, with bit 7 set.
    pub(crate) mask: u8,
}

impl Pen {
    /// A pen at the top left, in one of the colours 0 to 7.
    pub fn new(colour: u8) -> Self {
        let colour = COLOURS[usize::from(colour % 8)];
        Self {
            colour,
            bits: colour,
            point: (0, 0),
            page: 0,
            row: 0,
            column: 0,
            mask: 0x81,
        }
    }

    /// Moves without drawing.
    pub fn move_to(&mut self, x: u16, y: u8) {
        self.point = (x, y);
        self.row = y;
        self.column = (x / 7) as u8;
        self.mask = 0x80 | 1 << (x % 7);
        self.bits = self.colour;
        if self.column % 2 == 1 {
            self.bits = shifted(self.bits);
        }
    }

    /// Draws one dot.
    pub fn plot(&mut self, canvas: &mut impl Canvas, x: u16, y: u8) {
        self.move_to(x, y);
        self.dot(canvas);
    }

    /// Draws a line from the cursor, both ends included, and returns its number of dots.
    pub fn line_to(&mut self, canvas: &mut impl Canvas, x: u16, y: u8) -> u32 {
        let (from_x, from_y) = std::mem::replace(&mut self.point, (x, y));
        let (dx, dy) = (i32::from(x.abs_diff(from_x)), i32::from(y.abs_diff(from_y)));
        let across = if x < from_x { LEFT } else { RIGHT };
        let along = if y < from_y { UP } else { DOWN };
        let mut error = dx - dy;
        self.dot(canvas);
        for _ in 0..dx + dy {
            if error >= 0 {
                self.step(across);
                error -= dy;
            } else {
                self.step(along);
                error += dx;
            }
            self.dot(canvas);
        }
        (dx + dy + 1) as u32
    }

    /// Draws a shape from the cursor, up to its zero byte.
    pub fn shape(&mut self, canvas: &mut impl Canvas, vectors: &[u8], style: ShapeStyle) -> Drawn {
        // 256 times the cosine, less one, for each sixteenth of a right angle.
        const COSINE: [u8; 17] = [
            255, 254, 250, 244, 236, 225, 212, 197, 180, 161, 141, 120, 97, 73, 49, 24, 255,
        ];
        let (quadrant, fraction) = (style.rotation / 16, usize::from(style.rotation % 16));
        let rates = [
            u16::from(COSINE[fraction]) + 1,
            u16::from(COSINE[16 - fraction].wrapping_add(1)),
        ];
        let mut drawn = Drawn::default();
        // Only after the first byte does a zero end the shape.
        let bytes = vectors
            .iter()
            .enumerate()
            .take_while(|&(i, &byte)| i == 0 || byte != 0);
        for (_, &byte) in bytes {
            let rests =
                std::iter::successors(Some(byte), |rest| Some(rest >> 3).filter(|&r| r != 0));
            for vector in rests {
                let mut sums = [128; 2];
                for _ in 0..=style.scale.wrapping_sub(1) {
                    for turn in 0..2 {
                        sums[turn] = sums[turn] % 256 + rates[turn];
                        if sums[turn] < 256 {
                            continue;
                        }
                        if vector & 4 != 0 && self.shape_dot(canvas, style.flip) {
                            drawn.collisions = drawn.collisions.wrapping_add(1);
                        }
                        self.step(vector % 4 + quadrant + turn as u8);
                        drawn.steps += 1;
                    }
                }
            }
        }
        drawn
    }

    /// Where the cursor is, which after a shape is not the last point named.
    pub fn position(&self) -> (u16, u8) {
        let dot = (self.mask & 0x7F).checked_ilog2().unwrap_or(0) as u16;
        (u16::from(self.column) * 7 + dot, self.row)
    }

    pub(crate) fn row_address(&self) -> u16 {
        self.page | row_offset(self.row)
    }

    fn address(&self) -> u16 {
        self.row_address().wrapping_add(self.column.into())
    }

    fn dot(&self, canvas: &mut impl Canvas) {
        canvas.change(self.address(), |byte| {
            byte ^ ((byte ^ self.bits) & self.mask)
        });
    }

    /// Says whether the dot counts as a collision.
    fn shape_dot(&self, canvas: &mut impl Canvas, flip: bool) -> bool {
        let mut collided = false;
        canvas.change(self.address(), |byte| {
            let change = if flip {
                self.mask & 0x7F
            } else {
                (byte ^ self.bits) & self.mask
            };
            collided = if flip {
                byte & change == 0
            } else {
                change == 0
            };
            byte ^ change
        });
        collided
    }

    #[inline]
    fn step(&mut self, direction: u8) {
        match direction % 4 {
            UP => self.row = self.row.checked_sub(1).unwrap_or(HEIGHT - 1),
            DOWN => {
                self.row = if self.row >= HEIGHT - 1 {
                    0
                } else {
                    self.row + 1
                }
            }
            RIGHT if self.mask & 0x40 == 0 => self.mask = self.mask << 1 | 0x80,
            RIGHT => self.enter_column(
                if self.column >= 39 {
                    0
                } else {
                    self.column + 1
                },
                0x81,
            ),
            _ if self.mask & 1 == 0 => self.mask = self.mask >> 1 ^ 0xC0,
            _ => self.enter_column(self.column.checked_sub(1).unwrap_or(39), 0xC0),
        }
    }

    fn enter_column(&mut self, column: u8, mask: u8) {
        (self.column, self.mask, self.bits) = (column, mask, shifted(self.bits));
    }
}

/// What came of drawing a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drawn {
    /// Dots that already had the colour or, when flipping, that were turned on.
    pub collisions: u8,
    /// Moves of the cursor.
    pub steps: u32,
}

const UP: u8 = 0;
const RIGHT: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 3;

/// A pattern as it stands in the next byte column. Seven dots to a byte put the four colours out
/// of step; black and white stay as they are.
pub(crate) const fn shifted(bits: u8) -> u8 {
    if matches!(bits & 0x60, 0x20 | 0x40) {
        bits ^ 0x7F
    } else {
        bits
    }
}
