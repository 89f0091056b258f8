//! Squeezed artwork: the list of strokes that paints a monster.

use super::FormatError;

/// One of the eight colours of Applesoft's `HCOLOR=`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::FromRepr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[repr(u8)]
#[allow(missing_docs, reason = "the names are the colours")]
pub enum Colour {
    Black,
    Green,
    Violet,
    White,
    Black2,
    Orange,
    Blue,
    White2,
}

impl Colour {
    /// Whether it is not one of the blacks.
    pub fn lit(self) -> bool {
        !matches!(self, Self::Black | Self::Black2)
    }

    /// Whether it is neither black nor white.
    pub fn is_hue(self) -> bool {
        matches!(self, Self::Green | Self::Violet | Self::Orange | Self::Blue)
    }

    /// Whether it is one of the four that set bit 7 of their byte.
    pub fn shifted(self) -> bool {
        self as u8 >= 4
    }
}

/// A place on the hi-res screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dot {
    /// From the left: 0 to 279.
    pub x: u16,
    /// From the top: 0 to 191.
    pub y: u8,
}

/// One step in painting a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are described with their stroke")]
pub enum Stroke {
    /// A dab of the brush with this number, counted from 1.
    Brush { colour: Colour, brush: u8, at: Dot },
    /// A line.
    Line { colour: Colour, from: Dot, to: Dot },
    /// So many level lines, one below another, each from `from.x` to `to_x`.
    Block {
        colour: Colour,
        from: Dot,
        to_x: u16,
        rows: u8,
    },
}

impl Stroke {
    /// Its colour.
    pub fn colour(&self) -> Colour {
        let (Self::Brush { colour, .. } | Self::Line { colour, .. } | Self::Block { colour, .. }) =
            self;
        *colour
    }

    /// Where it begins and ends.
    pub fn ends(&self) -> [Dot; 2] {
        match *self {
            Self::Brush { at, .. } => [at, at],
            Self::Line { from, to, .. } => [from, to],
            Self::Block {
                from, to_x, rows, ..
            } => {
                let y = from.y.saturating_add(rows.saturating_sub(1));
                [from, Dot { x: to_x, y }]
            }
        }
    }

    /// Whether it begins and ends on the screen. The game's painter does not check.
    pub fn on_screen(&self) -> bool {
        self.ends().iter().all(|dot| dot.x < 280 && dot.y < 192)
    }

    /// Reads the stroke at `at` and says how long it is; `None` at the end of the picture.
    fn read(bytes: &[u8], at: usize) -> Result<Option<(Self, usize)>, FormatError> {
        let colour = |colour| Colour::from_repr(colour).ok_or(FormatError::Colour { at, colour });
        let dot = |low, high, y| Dot {
            x: u16::from_le_bytes([low, high]),
            y,
        };
        Ok(Some(match bytes[at..] {
            [3..=255, ..] => return Ok(None),
            [0, c, brush, low, high, y, ..] => {
                let (colour, at) = (colour(c)?, dot(low, high, y));
                (Self::Brush { colour, brush, at }, 6)
            }
            [1, low, high, to_low, to_high, y, to_y, c, ..] => {
                let (colour, from, to) =
                    (colour(c)?, dot(low, high, y), dot(to_low, to_high, to_y));
                (Self::Line { colour, from, to }, 8)
            }
            [2, low, high, to_low, to_high, y, count, c, ..] => {
                let block = Self::Block {
                    colour: colour(c)?,
                    from: dot(low, high, y),
                    to_x: u16::from_le_bytes([to_low, to_high]),
                    // The painter counts down before it draws.
                    rows: count.wrapping_sub(1),
                };
                (block, 8)
            }
            _ => {
                let what = "the picture";
                return Err(FormatError::CutOff { what, at });
            }
        }))
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let colour = self.colour() as u8;
        let (kind, from, to_x, last) = match *self {
            Self::Brush { brush, at, .. } => {
                let [low, high] = at.x.to_le_bytes();
                return bytes.extend([0, colour, brush, low, high, at.y]);
            }
            Self::Line { from, to, .. } => (1, from, to.x, to.y),
            Self::Block {
                from, to_x, rows, ..
            } => (2, from, to_x, rows.wrapping_add(1)),
        };
        let ([low, high], [to_low, to_high]) = (from.x.to_le_bytes(), to_x.to_le_bytes());
        bytes.extend([kind, low, high, to_low, to_high, from.y, last, colour]);
    }
}

/// A picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Artwork {
    /// In the order in which they are painted.
    pub strokes: Vec<Stroke>,
    /// The byte above 2 that ends the picture, and any that follow it.
    pub ending: Vec<u8>,
}

impl Default for Artwork {
    fn default() -> Self {
        Self {
            strokes: Vec::new(),
            ending: vec![0x60, 0],
        }
    }
}

impl Artwork {
    /// The longest picture that fits under DOS 3.3, from $8C80 up to DOS at $9AA5.
    pub const DOS_ROOM: usize = 0x9aa5 - 0x8c80;
    /// The longest picture that fits under ProDOS, from $6D00 up to the variables at $7C00.
    pub const PRODOS_ROOM: usize = 0x7c00 - 0x6d00;
    /// No Apple II could load more than this.
    pub const LIMIT: usize = 0x10000;

    /// Whether some bytes begin as a picture does, whatever may be wrong further on.
    pub fn begins(bytes: &[u8]) -> bool {
        let mut at = 0;
        for _ in 0..3 {
            match Stroke::read(bytes, at) {
                Ok(Some((Stroke::Brush { brush: 0, .. }, _))) => return false,
                Ok(Some((stroke, size))) if stroke.on_screen() => at += size,
                Ok(None) => return at > 0 && matches!(bytes[at..], [0x60] | [0x60, _]),
                Err(FormatError::CutOff { .. }) => return at > 0,
                _ => return false,
            }
        }
        true
    }

    /// Reads a picture's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() > Self::LIMIT {
            return Err(FormatError::Size {
                kind: "a picture",
                found: bytes.len(),
                wanted: format!("at most {}", Self::LIMIT),
            });
        }
        let (mut strokes, mut at) = (Vec::new(), 0);
        while let Some((stroke, size)) = Stroke::read(bytes, at)? {
            strokes.push(stroke);
            at += size;
        }
        let ending = bytes[at..].to_vec();
        Ok(Self { strokes, ending })
    }

    /// Writes the picture's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for stroke in &self.strokes {
            stroke.write(&mut bytes);
        }
        bytes.extend(&self.ending);
        bytes
    }
}
