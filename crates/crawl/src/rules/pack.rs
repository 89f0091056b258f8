//! What the player carries, by letter.

use serde::{Deserialize, Serialize};

use super::item::Item;
use crate::content::Spot;

/// One of the pack's 52 letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Slot(u8);

impl Slot {
    /// How many there are.
    pub const COUNT: usize = 52;

    /// The slot with the nth letter, `a` to `z` and then `A` to `Z`.
    pub fn nth(n: usize) -> Option<Self> {
        (n < Self::COUNT).then_some(Self(n as u8))
    }

    /// Its place in that order.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its letter.
    pub fn letter(self) -> char {
        char::from(if self.0 < 26 {
            b'a' + self.0
        } else {
            b'A' + self.0 - 26
        })
    }
}

impl TryFrom<char> for Slot {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        match letter {
            'a'..='z' => Ok(Self(letter as u8 - b'a')),
            'A'..='Z' => Ok(Self(letter as u8 - b'A' + 26)),
            _ => Err("a pack slot must be a letter"),
        }
    }
}

impl From<Slot> for char {
    fn from(slot: Slot) -> Self {
        slot.letter()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Carried {
    pub item: Item,
    pub worn: Option<Spot>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<(Slot, Carried)>", into = "Vec<(Slot, Carried)>")]
pub(super) struct Pack(Box<[Option<Carried>; Slot::COUNT]>);

impl Default for Pack {
    fn default() -> Self {
        Self(Box::new([None; Slot::COUNT]))
    }
}

impl Pack {
    pub fn iter(&self) -> impl Iterator<Item = (Slot, &Carried)> {
        (0..)
            .zip(self.0.iter())
            .filter_map(|(i, carried)| Some((Slot(i), carried.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Carried> {
        self.0.iter_mut().flatten()
    }

    pub fn get(&self, slot: Slot) -> Option<&Carried> {
        self.0[slot.index()].as_ref()
    }

    pub fn item_mut(&mut self, slot: Slot) -> Option<&mut Item> {
        self.0[slot.index()]
            .as_mut()
            .map(|carried| &mut carried.item)
    }

    pub fn set_worn(&mut self, slot: Slot, spot: Option<Spot>) {
        if let Some(carried) = &mut self.0[slot.index()] {
            carried.worn = spot;
        }
    }

    /// Where an item would go: on a stack of its like, or else the first free letter.
    pub fn room_for(&self, item: &Item) -> Option<Slot> {
        let stack = self
            .iter()
            .find(|(_, carried)| carried.item.stacks_with(item))
            .map(|(slot, _)| slot);
        stack.or_else(|| Slot::nth(self.0.iter().position(Option::is_none)?))
    }

    pub fn add(&mut self, item: Item) -> Option<Slot> {
        let item = Item {
            discarded: false,
            ..item
        };
        let slot = self.room_for(&item)?;
        match &mut self.0[slot.index()] {
            Some(stack) => stack.item.absorb(item),
            free => *free = Some(Carried { item, worn: None }),
        }
        Some(slot)
    }

    /// Takes up to `count` off a stack.
    pub fn take(&mut self, slot: Slot, count: i32) -> Option<Item> {
        let taken = self.item_mut(slot)?.split(count);
        self.0[slot.index()].take_if(|carried| carried.item.count == 0);
        Some(taken)
    }

    pub fn swap(&mut self, a: Slot, b: Slot) {
        self.0.swap(a.index(), b.index());
    }
}

impl From<Vec<(Slot, Carried)>> for Pack {
    fn from(list: Vec<(Slot, Carried)>) -> Self {
        let mut pack = Self::default();
        for (slot, carried) in list {
            pack.0[slot.index()] = Some(carried);
        }
        pack
    }
}

impl From<Pack> for Vec<(Slot, Carried)> {
    fn from(pack: Pack) -> Self {
        pack.iter()
            .map(|(slot, &carried)| (slot, carried))
            .collect()
    }
}
