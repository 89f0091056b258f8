//! Putting monsters, traps and items on a level.

use cresset_core::Dice;

use super::{Plan, Room, SpecialRoom};
use crate::{
    content::*,
    rules::{
        ItemKind, Place, Pos, SIGHT, Terrain,
        item::Item,
        level::{Level, SetTrap},
        loot, spawn,
    },
};

struct Stocker<'a> {
    level: Level,
    dice: &'a mut Dice,
    index: i32,
    arrival: Pos,
}

pub(super) fn stock(plan: Plan, seed: u64, place: Place, dice: &mut Dice) -> Level {
    let mut stocker = Stocker {
        level: Level::new(place, plan.terrain),
        dice,
        index: place.level_index(),
        arrival: plan.arrival,
    };
    if let Some((kind, room)) = plan.special {
        stocker.special_room(kind, room);
    }
    match plan.goal {
        Some(exit) if place.is_labyrinth() => stocker.labyrinth(exit),
        Some(shrine) => {
            stocker.level.put(shrine, Item::new(ItemKind::Orb));
            stocker.spawn(Species::Fiend, shrine);
        }
        None => {}
    }
    if !place.is_labyrinth() {
        stocker.monsters();
        stocker.swimmers(Terrain::Lava, Habitat::Lava, 10);
        stocker.swimmers(Terrain::Water, Habitat::Water, 7);
        stocker.traps();
    }
    if !place.is_labyrinth() && !place.is_hell() {
        stocker.items();
    }
    if let Some((item, pos)) = loot::unique_at(seed, place).zip(stocker.floor_cell()) {
        stocker.level.put(pos, item);
    }
    stocker.level
}

impl Stocker<'_> {
    fn floor_cell(&mut self) -> Option<Pos> {
        self.level.random_cell(self.dice, |pos, terrain| {
            terrain == Terrain::Floor && pos != self.arrival && self.level.traps.get(pos).is_none()
        })
    }

    fn spawn(&mut self, species: Species, pos: Pos) {
        if self.level.is_free_for(species, pos, self.arrival) {
            self.level.spawn(species, pos, self.arrival, self.dice);
        }
    }

    fn monsters(&mut self) {
        for _ in 0..(self.dice.r(25) + self.dice.rolls(2, 15) + self.dice.r(self.index)).min(120) {
            let species = spawn::native(self.dice, self.level.place);
            // A new character gets to look round before the first fight.
            let clear = if self.level.place == Place::START {
                SIGHT + 2
            } else {
                0
            };
            if let Some(pos) = self
                .floor_cell()
                .filter(|pos| pos.distance(self.arrival) > clear)
            {
                self.level.spawn_band(species, pos, self.arrival, self.dice);
            }
        }
    }

    fn swimmers(&mut self, liquid: Terrain, habitat: Habitat, cells_each: i32) {
        let cells = self
            .level
            .terrain
            .cells()
            .iter()
            .filter(|&&terrain| terrain == liquid)
            .count() as i32;
        if cells < 50 {
            return;
        }
        let kinds = [(); 4].map(|()| {
            self.dice
                .weighted(&Species::ALL, |species| (species.habitat == habitat).into())
                .expect("each liquid has its natives")
        });
        for _ in 0..(self.dice.rolls(2, 5) + self.dice.r(cells) / cells_each).min(25) {
            let species = self.dice.among(&kinds);
            if let Some(pos) = self
                .level
                .random_cell(self.dice, |_, terrain| terrain == liquid)
            {
                self.spawn(species, pos);
            }
        }
    }

    fn traps(&mut self) {
        for _ in 0..self.dice.r(12) + self.dice.r(2) {
            let mut trap = Trap::Dart;
            for (above, worse) in [(1, Trap::Arrow), (3, Trap::Spear), (5, Trap::Axe)] {
                if self.dice.r(self.index) > above {
                    trap = worse;
                }
            }
            for (one_in, magical) in [(20, Trap::Teleport), (40, Trap::Amnesia)] {
                if self.dice.one_in(one_in) {
                    trap = magical;
                }
            }
            self.set_trap(trap);
        }
    }

    fn set_trap(&mut self, trap: Trap) {
        let fits = |this: &Self, pos: Pos| {
            this.level.pile(pos).is_empty()
                && (trap.damage.is_some() || this.can_be_walked_round(pos))
        };
        for _ in 0..20 {
            if let Some(pos) = self.floor_cell().filter(|&pos| fits(self, pos)) {
                return self.level.traps.insert(pos, SetTrap { trap, found: false });
            }
        }
    }

    /// Whether the open cells around one form a single unbroken arc, with no trap among them.
    fn can_be_walked_round(&self, pos: Pos) -> bool {
        let open = pos
            .neighbours()
            .map(|near| self.level.terrain[near].is_walkable());
        let arcs = (0..8).filter(|&i| open[i] && !open[(i + 1) % 8]).count();
        arcs <= 1
            && pos
                .neighbours()
                .iter()
                .all(|&near| self.level.traps.get(near).is_none())
    }

    fn items(&mut self) {
        let hoard = if self.dice.r(500 - self.index) <= 3 {
            self.dice.r(100)
        } else {
            0
        };
        for _ in 0..self.dice.r(15) + self.dice.r(10) + self.dice.r(self.index) + hoard {
            let item = loot::any(self.dice, self.index);
            if let Some(pos) = self.floor_cell() {
                self.level.put(pos, item);
            }
        }
    }

    fn special_room(&mut self, kind: SpecialRoom, room: Room) {
        use Species::*;
        let (chief, crowd): (_, &[Species]) = match kind {
            SpecialRoom::KoboldLair => (BigKobold, &[Kobold]),
            SpecialRoom::OrcLair => (
                if self.index > 18 {
                    OrcKnight
                } else {
                    OrcWarrior
                },
                &[Orc, Orc, Orc, Orc, Orc, OrcWarrior, OrcWizard, Ogre],
            ),
            SpecialRoom::Beehive => (QueenBee, &[KillerBee, KillerBee, KillerBeeLarva]),
            SpecialRoom::Treasury => (Naga, &[]),
            SpecialRoom::Morgue => (
                Vampire,
                &[
                    SmallZombie,
                    SmallZombie,
                    SmallZombie,
                    LargeZombie,
                    Wight,
                    Necrophage,
                    Wraith,
                ],
            ),
        };
        self.spawn(chief, room.centre());
        for pos in room.cells() {
            if let Some(&species) = self.dice.pick(crowd).filter(|_| self.dice.one_in(2)) {
                self.spawn(species, pos);
            }
            match kind {
                SpecialRoom::Treasury => self.level.put(pos, loot::any(self.dice, 2 * self.index)),
                SpecialRoom::Beehive if self.dice.one_in(2) => {
                    self.level.put(
                        pos,
                        Item::new(ItemKind::Food(if self.dice.one_in(25) {
                            Food::RoyalJelly
                        } else {
                            Food::Honeycomb
                        })),
                    );
                }
                _ => {}
            }
        }
    }

    fn labyrinth(&mut self, exit: Pos) {
        self.spawn(Species::Minotaur, exit);
        for _ in 0..16 + self.dice.rolls(2, 5) {
            self.level.put(exit, loot::any(self.dice, 3 * self.index));
        }
        for _ in 0..self.dice.between(4, 8) {
            self.set_trap(Trap::Teleport);
        }
    }
}
