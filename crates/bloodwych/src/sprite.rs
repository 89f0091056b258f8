//! One picture of one part, and the bit planes that the game stores it in.

use std::{array, sync::Arc};

/// The colour that is not drawn.
pub const CLEAR: u8 = 15;
/// The tallest picture: the height of the game's window.
pub const MOST_ROWS: u8 = 76;
/// The size of a stored row: a word for each of four planes.
pub(crate) const ROW_BYTES: usize = 8;

/// Sixteen pixels, each a colour from 0 to 15. Colours 0, 4, 8 and 12 stand for those of an ink.
pub type Row = [u8; 16];

/// A picture 16 pixels wide. It ends at its last painted row; how many are stored is the layout's business.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite(Arc<[Row]>);

impl Sprite {
    /// A picture of these rows, up to [`MOST_ROWS`] of them.
    pub fn new(rows: impl IntoIterator<Item = Row>) -> Self {
        let rows = rows.into_iter().take(MOST_ROWS.into());
        let mut rows: Vec<Row> = rows.map(|row| row.map(|colour| colour & 15)).collect();
        while rows.pop_if(|row| *row == [CLEAR; 16]).is_some() {}
        Self(rows.into())
    }

    /// Its rows, from the top.
    pub fn rows(&self) -> &[Row] {
        &self.0
    }

    /// How many rows it takes to hold it.
    pub fn height(&self) -> u8 {
        self.0.len() as u8
    }

    /// Exactly this many rows, made up with clear ones.
    pub fn padded(&self, rows: u8) -> impl Iterator<Item = Row> {
        let clear = std::iter::repeat([CLEAR; 16]);
        self.0.iter().copied().chain(clear).take(rows.into())
    }

    pub(crate) fn from_planes(bytes: &[u8]) -> Self {
        Self::new(bytes.as_chunks::<ROW_BYTES>().0.iter().map(|stored| {
            let bit = |plane: usize, x: usize| (stored[plane * 2 + x / 8] >> (7 - x % 8)) & 1;
            array::from_fn(|x| (0..4).map(|plane| bit(plane, x) << plane).sum())
        }))
    }

    pub(crate) fn to_planes(&self, rows: u8) -> impl Iterator<Item = u8> {
        self.padded(rows).flat_map(|row| {
            (0..4).flat_map(move |plane| {
                let add = |word: u16, colour: &u8| (word << 1) | u16::from((colour >> plane) & 1);
                row.iter().fold(0, add).to_be_bytes()
            })
        })
    }
}
