//! The player's map: what was last seen in each cell.

use cresset_core::Ink;
use serde::{Deserialize, Serialize};

use super::{
    Layer, Notice, Pos, Terrain, World,
    item::Item,
    layer::{Packed, Scatter},
    sight::Sight,
};
use crate::content::Trap;

/// What the player knows of a cell's terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Remembered {
    /// `None` where nothing is known.
    pub terrain: Option<Terrain>,
    /// Seen with the eyes, and not only by magic mapping.
    pub seen: bool,
}

impl Packed for Remembered {
    fn pack(self) -> u8 {
        self.terrain.map_or(0, Terrain::pack) | u8::from(self.seen) << 7
    }

    fn unpack(byte: u8) -> Option<Self> {
        Some(Self {
            terrain: Terrain::unpack(byte & 0x7f),
            seen: byte >> 7 == 1,
        })
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Memory {
    pub cells: Layer<Remembered>,
    pub items: Scatter<Vec<Item>>,
    pub traps: Scatter<Trap>,
    pub monsters: Scatter<(char, Ink)>,
    pub revision: u64,
    /// What was in view when the terrain was last copied; `None` if it has changed since.
    #[serde(skip)]
    copied: Option<Sight>,
}

impl Memory {
    pub fn wipe(&mut self) {
        self.cells.fill(Remembered::default());
        self.items.retain(|_, _| false);
        self.traps.retain(|_, _| false);
        self.monsters.retain(|_, _| false);
        self.revision += 1;
        self.copied = None;
    }

    pub fn note_trap(&mut self, pos: Pos, trap: Trap) {
        if self.traps.get(pos).is_none() {
            self.traps.insert(pos, trap);
            self.revision += 1;
        }
    }
}

impl World {
    /// Works out what the player sees, after a move or a change of terrain.
    pub(super) fn look(&mut self) {
        self.sight = Sight::from(self.player.pos, &self.level.terrain);
    }

    pub(super) fn set_terrain(&mut self, pos: Pos, terrain: Terrain) {
        self.level.terrain[pos] = terrain;
        // A cell out of view can still lie on the line to one that is in it.
        if pos.distance(self.player.pos) <= super::SIGHT {
            self.memory.copied = None;
            self.look();
        }
    }

    /// Copies what is in view to the map.
    pub(super) fn remember(&mut self) {
        let sight = self.sight;
        let (memory, level) = (&mut self.memory, &self.level);
        if memory.copied != Some(sight) {
            if level.place.is_labyrinth()
                && Pos::FIRST
                    .offset(-1, -1)
                    .to(Pos::LAST.offset(1, 1))
                    .any(|pos| memory.cells[pos].seen && !sight.contains(pos))
            {
                memory.wipe();
            }
            sight.cells().for_each(|pos| {
                let now = Remembered {
                    terrain: Some(level.terrain[pos]),
                    seen: true,
                };
                memory.revision += u64::from(std::mem::replace(&mut memory.cells[pos], now) != now);
            });
            for &(pos, set) in level.traps.all() {
                if set.found && sight.contains(pos) {
                    memory.note_trap(pos, set.trap);
                }
            }
            memory.copied = Some(sight);
        }
        let piles = memory.items.all().len();
        memory
            .items
            .retain(|pos, _| !sight.contains(pos) || level.items.get(pos).is_some());
        memory.revision += (piles - memory.items.all().len()) as u64;
        for (pos, pile) in level.items.all() {
            if sight.contains(*pos) && memory.items.get(*pos) != Some(pile) {
                memory.items.insert(*pos, pile.clone());
                memory.revision += 1;
            }
        }
        memory.monsters.retain(|pos, _| !sight.contains(pos));
        for monster in self.level.monsters.iter() {
            if self.can_see(monster) {
                self.memory
                    .monsters
                    .insert(monster.pos, (monster.species.glyph, monster.ink()));
            }
        }
    }

    /// Adds the terrain around the player to the map, leaving out the inside of solid rock.
    pub(super) fn magic_map(&mut self, radius: i32) {
        if self.level.place.is_labyrinth() {
            self.tell(Notice::MappingFails);
            return;
        }
        let terrain = &self.level.terrain;
        for pos in self.player.pos.within(radius) {
            if pos.within(1).any(|near| !terrain[near].is_solid()) {
                self.memory.cells[pos].terrain = Some(terrain[pos]);
            }
        }
        self.memory.revision += 1;
        self.tell(Notice::Mapped);
    }

    pub(super) fn forget_map(&mut self) {
        self.memory.wipe();
        self.tell(Notice::MapForgotten);
    }
}
