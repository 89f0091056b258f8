//! The two shapes of a level's layers: a value in every cell, or things in a few.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{HEIGHT, Pos, WIDTH};

const CELLS: usize = (WIDTH * HEIGHT) as usize;

/// A value for every cell of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer<T>(Box<[T]>);

impl<T: Clone> Layer<T> {
    /// The same value everywhere.
    pub fn filled(value: T) -> Self {
        Self(vec![value; CELLS].into())
    }

    /// Sets every cell.
    pub fn fill(&mut self, value: T) {
        self.0.fill(value);
    }

    pub(super) fn cells(&self) -> &[T] {
        &self.0
    }
}

impl<T: Clone + Default> Default for Layer<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T> Index<Pos> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        &self.0[(pos.y * WIDTH + pos.x) as usize]
    }
}

impl<T> IndexMut<Pos> for Layer<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.0[(pos.y * WIDTH + pos.x) as usize]
    }
}

/// A cell that is stored as one byte.
pub trait Packed: Copy {
    fn pack(self) -> u8;
    fn unpack(byte: u8) -> Option<Self>;
}

impl<T: Packed> Serialize for Layer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0.iter().map(|cell| cell.pack()).collect::<Vec<_>>())
    }
}

impl<'de, T: Packed> Deserialize<'de> for Layer<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = serde_bytes::ByteBuf::deserialize(deserializer)?;
        let cells: Option<Box<[T]>> = bytes.iter().map(|&byte| T::unpack(byte)).collect();
        cells
            .filter(|cells| cells.len() == CELLS)
            .map(Self)
            .ok_or_else(|| D::Error::custom("a map is malformed"))
    }
}

/// Things in a few cells, at most one to a cell, found at once by position and quick to go through.
#[derive(Clone, Debug)]
pub(super) struct Scatter<T> {
    things: Vec<(Pos, T)>,
    index: Layer<Option<u16>>,
}

impl<T> Default for Scatter<T> {
    fn default() -> Self {
        Self {
            things: Vec::new(),
            index: Layer::default(),
        }
    }
}

impl<T> Scatter<T> {
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.index[pos].map(|i| &self.things[usize::from(i)].1)
    }

    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.index[pos].map(|i| &mut self.things[usize::from(i)].1)
    }

    pub fn insert(&mut self, pos: Pos, thing: T) {
        if let Some(old) = self.get_mut(pos) {
            *old = thing;
        } else {
            self.index[pos] = Some(self.things.len() as u16);
            self.things.push((pos, thing));
        }
    }

    pub fn remove(&mut self, pos: Pos) -> Option<T> {
        let i = self.index[pos].take()?;
        let (_, thing) = self.things.swap_remove(usize::from(i));
        if let Some(&(moved, _)) = self.things.get(usize::from(i)) {
            self.index[moved] = Some(i);
        }
        Some(thing)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Pos, &mut T) -> bool) {
        for i in (0..self.things.len()).rev() {
            let (pos, thing) = &mut self.things[i];
            let pos = *pos;
            if !keep(pos, thing) {
                self.remove(pos);
            }
        }
    }

    #[inline]
    pub fn all(&self) -> &[(Pos, T)] {
        &self.things
    }

    /// Whether the index and the list say the same.
    pub fn is_consistent(&self) -> bool {
        self.things
            .iter()
            .enumerate()
            .all(|(i, &(pos, _))| self.index[pos] == Some(i as u16))
            && self
                .index
                .cells()
                .iter()
                .filter(|cell| cell.is_some())
                .count()
                == self.things.len()
    }
}

impl<T: Serialize> Serialize for Scatter<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.things.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Scatter<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut scatter = Self::default();
        for (pos, thing) in Vec::<(Pos, T)>::deserialize(deserializer)? {
            if !pos.is_inside() {
                return Err(D::Error::custom("something lies outside the level"));
            }
            scatter.insert(pos, thing);
        }
        Ok(scatter)
    }
}
