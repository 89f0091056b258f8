//! A grid of four-bit codes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::MapKind;

/// A cell of a map. Spots sort in row order, which is how the game numbers monologues and troves.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Spot {
    /// From the north.
    pub y: u8,
    /// From the west.
    pub x: u8,
}

impl Spot {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { y, x }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Spot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok();
        text.split_once([',', '.'])
            .and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?)))
            .ok_or("give a column and a row, such as 45,18")
    }
}

/// The terrain of a map, or the denizens of a town.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    kind: MapKind,
    cells: Vec<u8>,
}

impl Layer {
    /// A layer with one code everywhere.
    pub fn filled(kind: MapKind, code: u8) -> Self {
        let (width, height) = kind.size();
        let cells = vec![code & 15; usize::from(width) * usize::from(height)];
        Self { kind, cells }
    }

    /// Reads a layer from the start of some bytes: two cells to a byte, the western one in the low
    /// half. Cells past the end of the bytes are 0.
    pub fn unpack(kind: MapKind, bytes: &[u8]) -> Self {
        let mut layer = Self::filled(kind, 0);
        for (pair, byte) in layer.cells.chunks_mut(2).zip(bytes) {
            pair.copy_from_slice(&[byte & 15, byte >> 4]);
        }
        layer
    }

    /// The layer as the game stores it.
    pub fn pack(&self) -> Vec<u8> {
        let pairs = self.cells.chunks(2);
        pairs.map(|pair| pair[0] | pair[1] << 4).collect()
    }

    /// The codes, in row order.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    fn index(&self, spot: Spot) -> Option<usize> {
        let (width, height) = self.kind.size();
        (spot.x < width && spot.y < height)
            .then(|| usize::from(spot.y) * usize::from(width) + usize::from(spot.x))
    }

    /// The code of a cell, if it is on the map.
    pub fn get(&self, spot: Spot) -> Option<u8> {
        self.index(spot).map(|i| self.cells[i])
    }

    /// Sets a cell. One that is off the map is ignored.
    pub fn set(&mut self, spot: Spot, code: u8) {
        if let Some(i) = self.index(spot) {
            self.cells[i] = code & 15;
        }
    }

    /// The cell so far east and south of another, if it is on the map.
    pub fn step(&self, from: Spot, east: i16, south: i16) -> Option<Spot> {
        let along = |start: u8, by: i16| u8::try_from(i32::from(start) + i32::from(by)).ok();
        let spot = Spot::new(along(from.x, east)?, along(from.y, south)?);
        self.index(spot).map(|_| spot)
    }

    /// Every cell and its code, in row order.
    pub fn iter(&self) -> impl Iterator<Item = (Spot, u8)> {
        let (width, height) = self.kind.size();
        let spots = (0..height).flat_map(move |y| (0..width).map(move |x| Spot::new(x, y)));
        spots.zip(self.cells.iter().copied())
    }
}
