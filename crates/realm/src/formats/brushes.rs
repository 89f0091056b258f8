//! The brushes of the artwork: an Applesoft shape table.
//!
//! A shape is a run of bytes, each up to three moves, of which the first two may plot before they
//! move. In text, `u r d l` only move, `U R D L` plot and then move, and a space starts a new byte.

use super::FormatError;

/// A shape table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Brushes {
    /// The byte after the count, which nothing reads.
    pub spare: u8,
    /// Unused bytes between the index and the first shape.
    pub gap: Vec<u8>,
    /// The shapes, which artwork numbers from 1. There are at most 255.
    pub shapes: Vec<Brush>,
}

/// One shape.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Brush {
    /// Its moves, packed, without the zero that ends them.
    pub moves: Vec<u8>,
    /// Unused bytes between that zero and whatever comes next.
    pub gap: Vec<u8>,
}

const LETTERS: &str = "urdlURDL";

impl Brush {
    /// The moves as letters, a word to a byte.
    pub fn letters(&self) -> String {
        let word = |&byte: &u8| {
            let rests = [byte, byte >> 3, byte >> 6].into_iter();
            let moves = rests.take_while(|&rest| rest != 0);
            moves
                .map(|rest| char::from(LETTERS.as_bytes()[usize::from(rest & 7)]))
                .collect::<String>()
        };
        self.moves.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    /// Packs moves that are given as letters. A word takes as many bytes as it needs.
    pub fn from_letters(letters: &str) -> Result<Self, String> {
        let mut moves = Vec::new();
        for word in letters.split_whitespace() {
            let code = |c| LETTERS.find(c).map(|code| code as u8);
            let codes: Option<Vec<u8>> = word.chars().map(code).collect();
            let codes = codes.ok_or("a brush is made of the letters u r d l U R D L")?;
            let mut rest = codes.as_slice();
            while !rest.is_empty() {
                let (byte, used) = match *rest {
                    [a, b, c @ 1..4, ..] => (a | b << 3 | c << 6, 3),
                    [a, b @ 1..8, ..] => (a | b << 3, 2),
                    [a @ 1..8, ..] => (a, 1),
                    _ => return Err("a shape table cannot store `u` there: try `rul`".into()),
                };
                moves.push(byte);
                rest = &rest[used..];
            }
        }
        Ok(Self {
            moves,
            gap: Vec::new(),
        })
    }
}

impl Brushes {
    /// Reads the table that runs from `start` to the end of a file.
    pub fn from_bytes(file: &[u8], start: usize) -> Result<Self, FormatError> {
        let cut_off = |at| FormatError::CutOff {
            what: "the brush table",
            at: file.len().min(start + at),
        };
        let Some(table @ [count, spare, ..]) = file.get(start..) else {
            return Err(cut_off(0));
        };
        let index_end = 2 + 2 * usize::from(*count);
        let index = table.get(2..index_end).ok_or(cut_off(2))?;
        let words = index.as_chunks().0.iter();
        let mut starts: Vec<usize> = words.map(|&word| u16::from_le_bytes(word).into()).collect();
        starts.push(table.len());
        let between = |from: usize, to: usize| table.get(from..to).unwrap_or_default().to_vec();
        let shape = |pair: &[usize]| {
            let rest = table.get(pair[0]..).unwrap_or_default();
            let length = rest.iter().position(|&byte| byte == 0);
            let length = length.ok_or(cut_off(pair[0]))?;
            Ok(Brush {
                moves: rest[..length].to_vec(),
                gap: between(pair[0] + length + 1, pair[1]),
            })
        };
        Ok(Self {
            spare: *spare,
            gap: between(index_end, starts[0]),
            shapes: starts.windows(2).map(shape).collect::<Result<_, _>>()?,
        })
    }

    /// Writes the table.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut index = vec![self.shapes.len() as u8, self.spare];
        let mut body = self.gap.clone();
        for shape in &self.shapes {
            let offset = 2 + 2 * self.shapes.len() + body.len();
            index.extend((offset as u16).to_le_bytes());
            body.extend([&shape.moves[..], &[0], &shape.gap].concat());
        }
        [index, body].concat()
    }

    /// The shape that artwork calls by this number.
    pub fn get(&self, number: u8) -> Option<&Brush> {
        self.shapes.get(usize::from(number).checked_sub(1)?)
    }
}
