//! A level as it truly is: terrain, monsters, items, clouds and traps, each a layer of its own.

use std::ops::{Index, IndexMut};

use cresset_core::Dice;
use serde::{Deserialize, Serialize};

use super::{
    Layer, Monster, MonsterId, Place, Pos,
    item::{Item, ItemKind},
    layer::{Packed, Scatter},
};
use crate::content::{Cloud, Rolls, Trap};

const MOST_MONSTERS: usize = 200;
const MOST_PILES: usize = 500;

/// What a cell is made of. The numbers are stored in saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, strum::FromRepr)]
#[repr(u8)]
pub enum Terrain {
    /// A wall that can be dug.
    #[default]
    Rock = 1,
    /// A wall that cannot.
    Stone = 2,
    /// Nor can this.
    Metal = 3,
    /// Walking into it opens it.
    ClosedDoor = 4,
    /// It can be closed again.
    OpenDoor = 5,
    /// Open ground.
    Floor = 6,
    /// Deep enough to drown in.
    Water = 7,
    /// Deadly.
    Lava = 8,
    /// The way on: down before the Orb is taken, up afterwards.
    Stair = 9,
    /// The way to Dis.
    Gate = 10,
}

impl Terrain {
    /// Whether it stops sight and shots.
    #[inline]
    pub fn is_solid(self) -> bool {
        self as u8 <= Self::ClosedDoor as u8
    }

    /// Whether it is water or lava.
    #[inline]
    pub fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Lava)
    }

    /// Whether one can stand on it.
    #[inline]
    pub fn is_ground(self) -> bool {
        !self.is_solid() && !self.is_liquid()
    }

    /// Whether one can walk through it, opening it if need be.
    #[inline]
    pub fn is_walkable(self) -> bool {
        self.is_ground() || self == Self::ClosedDoor
    }

    /// Whether it leads off the level.
    #[inline]
    pub fn is_exit(self) -> bool {
        matches!(self, Self::Stair | Self::Gate)
    }
}

impl Packed for Terrain {
    fn pack(self) -> u8 {
        self as u8
    }

    fn unpack(byte: u8) -> Option<Self> {
        Self::from_repr(byte)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Puff {
    pub cloud: Cloud,
    /// In tenths of a turn.
    pub time: i32,
    pub by_player: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SetTrap {
    pub trap: Trap,
    pub found: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Level {
    pub place: Place,
    pub terrain: Layer<Terrain>,
    pub monsters: Monsters,
    pub items: Scatter<Vec<Item>>,
    pub clouds: Scatter<Puff>,
    pub traps: Scatter<SetTrap>,
}

impl Level {
    pub fn new(place: Place, terrain: Layer<Terrain>) -> Self {
        Self {
            place,
            terrain,
            monsters: Monsters::default(),
            items: Scatter::default(),
            clouds: Scatter::default(),
            traps: Scatter::default(),
        }
    }

    /// Lets an item fall. Water and lava swallow it, but for the Orb, which floats.
    pub fn put(&mut self, pos: Pos, item: Item) {
        let lost = self.terrain[pos].is_liquid()
            || (item.missile().is_some() && self.items.all().len() >= MOST_PILES);
        if self.terrain[pos].is_solid() || (lost && item.kind != ItemKind::Orb) {
            return;
        }
        match self.items.get_mut(pos) {
            None => self.items.insert(pos, vec![item]),
            Some(pile) => match pile.iter_mut().find(|other| other.stacks_with(&item)) {
                Some(stack) => stack.absorb(item),
                None => pile.push(item),
            },
        }
    }

    /// Takes up to `count` from one stack of a pile.
    pub fn take(&mut self, pos: Pos, index: usize, count: i32) -> Option<Item> {
        let pile = self.items.get_mut(pos)?;
        let taken = pile.get_mut(index)?.split(count);
        pile.retain(|item| item.count > 0);
        if pile.is_empty() {
            self.items.remove(pos);
        }
        Some(taken)
    }

    pub fn pile(&self, pos: Pos) -> &[Item] {
        self.items.get(pos).map_or(&[], Vec::as_slice)
    }

    /// A random cell without a monster that passes a test, unless such cells are very scarce.
    pub fn random_cell(&self, dice: &mut Dice, fits: impl Fn(Pos, Terrain) -> bool) -> Option<Pos> {
        (0..2000)
            .map(|_| random_pos(dice))
            .find(|&pos| fits(pos, self.terrain[pos]) && self.monsters.id_at(pos).is_none())
    }
}

pub(super) fn random_pos(dice: &mut Dice) -> Pos {
    Pos::new(
        dice.between(Pos::FIRST.x, Pos::LAST.x),
        dice.between(Pos::FIRST.y, Pos::LAST.y),
    )
}

/// The monsters of a level. A dead one keeps its slot until the turn is over, so that the rule
/// which killed it can still read it; after that its id matches nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Monsters {
    slots: Vec<Monster>,
    free: Vec<u8>,
    #[serde(skip)]
    newly_dead: Vec<u8>,
    #[serde(skip)]
    at: Layer<Option<u8>>,
}

impl Monsters {
    pub fn add(&mut self, mut monster: Monster) -> Option<MonsterId> {
        let (slot, generation) = match self.free.pop() {
            Some(slot) => (
                slot,
                self.slots[usize::from(slot)].id.generation.wrapping_add(1),
            ),
            None if self.slots.len() < MOST_MONSTERS => (self.slots.len() as u8, 0),
            None => return None,
        };
        let id = MonsterId { slot, generation };
        monster.id = id;
        self.at[monster.pos] = Some(slot);
        match self.slots.get_mut(usize::from(slot)) {
            Some(old) => *old = monster,
            None => self.slots.push(monster),
        }
        Some(id)
    }

    pub fn remove(&mut self, id: MonsterId) {
        if let Some(pos) = self.get(id).map(|monster| monster.pos) {
            self[id].gone = true;
            self.at[pos] = None;
            self.newly_dead.push(id.slot);
        }
    }

    /// Frees the slots of those that died this turn.
    pub fn bury(&mut self) {
        self.free.append(&mut self.newly_dead);
    }

    pub fn relocate(&mut self, id: MonsterId, to: Pos) {
        let from = std::mem::replace(&mut self[id].pos, to);
        self.at[from] = None;
        self.at[to] = Some(id.slot);
    }

    #[inline]
    pub fn get(&self, id: MonsterId) -> Option<&Monster> {
        self.slots
            .get(usize::from(id.slot))
            .filter(|monster| monster.id == id && !monster.gone)
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> Option<&Monster> {
        self.at[pos].map(|slot| &self.slots[usize::from(slot)])
    }

    #[inline]
    pub fn id_at(&self, pos: Pos) -> Option<MonsterId> {
        self.at(pos).map(|monster| monster.id)
    }

    /// Every slot, the dead included.
    #[inline]
    pub fn slots(&self) -> &[Monster] {
        &self.slots
    }

    pub fn iter(&self) -> impl Iterator<Item = &Monster> {
        self.slots.iter().filter(|monster| !monster.gone)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Monster> {
        self.slots.iter_mut().filter(|monster| !monster.gone)
    }

    /// Rebuilds the lookup by position, after loading.
    pub fn reindex(&mut self) {
        for monster in self
            .slots
            .iter()
            .filter(|monster| !monster.gone && monster.pos.is_inside())
        {
            self.at[monster.pos] = Some(monster.id.slot);
        }
    }

    /// Whether the lookup, the list and the free slots say the same.
    pub fn is_consistent(&self) -> bool {
        let living = self.iter().count();
        self.slots.len() <= MOST_MONSTERS
            && self.slots.iter().enumerate().all(|(i, monster)| {
                usize::from(monster.id.slot) == i
                    && monster.pos.is_inside()
                    && if monster.gone {
                        self.free.contains(&monster.id.slot)
                    } else {
                        self.at[monster.pos] == Some(monster.id.slot)
                    }
            })
            && living + self.free.len() == self.slots.len()
            && self.at.cells().iter().filter(|cell| cell.is_some()).count() == living
    }
}

impl Index<MonsterId> for Monsters {
    type Output = Monster;

    #[inline]
    fn index(&self, id: MonsterId) -> &Monster {
        &self.slots[usize::from(id.slot)]
    }
}

impl IndexMut<MonsterId> for Monsters {
    #[inline]
    fn index_mut(&mut self, id: MonsterId) -> &mut Monster {
        &mut self.slots[usize::from(id.slot)]
    }
}
