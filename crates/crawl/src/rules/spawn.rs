//! Bringing monsters onto a level: natives, bands, worms, newcomers and summons.

use cresset_core::Dice;

use super::{
    Change, Dir, Enchantment, Mind, Monster, MonsterId, Place, Pos, SIGHT, Terrain, Who, World,
    level::Level, monster::Quirk,
};
use crate::content::*;

/// No newcomer joins so many monsters.
const CROWDED: usize = 150;

/// A species' weight among the natives of a level index.
pub(super) fn weight(species: Species, level: i32) -> i32 {
    let native = if level >= 60 && species.also_in_hell {
        Some(60)
    } else {
        species.native_level
    };
    native
        .filter(|native| (native - level).abs() < 5)
        .map_or(0, |native| species.rarity + 1 - (native - level).pow(2))
}

/// A random monster for a place. Outside Hell, a quarter come from further up.
pub(super) fn native(dice: &mut Dice, place: Place) -> Species {
    let level = place.level_index();
    let level = if !place.is_hell() && dice.one_in(4) {
        dice.r(level)
    } else {
        level
    };
    dice.weighted(&Species::ALL, |species| weight(species, level))
        .expect("every level has natives")
}

impl Level {
    pub fn is_free_for(&self, species: Species, pos: Pos, player: Pos) -> bool {
        pos != player && species.can_occupy(self.terrain[pos]) && self.monsters.at(pos).is_none()
    }

    /// A free cell near another, the nearest first.
    fn room_near(
        &self,
        species: Species,
        centre: Pos,
        player: Pos,
        dice: &mut Dice,
    ) -> Option<Pos> {
        (1..=2).find_map(|radius| {
            let near = centre.within(radius).filter(|&pos| {
                self.is_free_for(species, pos, player)
                    && super::sight::sees(&self.terrain, centre, pos)
            });
            dice.pick(&near.collect::<Vec<_>>()).copied()
        })
    }

    /// Adds one monster in a free cell, with its kit and its tail.
    pub fn spawn(
        &mut self,
        species: Species,
        pos: Pos,
        player: Pos,
        dice: &mut Dice,
    ) -> Option<MonsterId> {
        let id = self
            .monsters
            .add(Monster::new(species, pos, dice).equipped(dice, self.place.level_index()))?;
        if species.has(Special::Tunnels) {
            self.grow_tail(id, player, dice);
        }
        Some(id)
    }

    /// Adds a monster and its followers, all asleep.
    pub fn spawn_band(&mut self, leader: Species, pos: Pos, player: Pos, dice: &mut Dice) {
        let level = self.place.level_index();
        if self.spawn(leader, pos, player, dice).is_none() {
            return;
        }
        if leader.band.is_empty() || (leader == Species::BigKobold && level <= 3) {
            return;
        }
        for _ in 0..dice.between(leader.band_min, leader.band_max) {
            let uglier = leader == Species::UglyThing && level > 21 && dice.one_in(4);
            let species = if uglier {
                Species::VeryUglyThing
            } else {
                dice.among(leader.band)
            };
            if let Some(pos) = self.room_near(species, pos, player, dice) {
                self.spawn(species, pos, player, dice);
            }
        }
    }

    /// Lays four segments behind a worm's head, in a row as far as there is room.
    pub fn grow_tail(&mut self, head: MonsterId, player: Pos, dice: &mut Dice) {
        let (mut last, mut heading) = (head, dice.among(&Dir::STRAIGHT));
        for _ in 0..4 {
            let from = self.monsters[last].pos;
            let open = [0, 2, -2, 4]
                .map(|turn| heading.turned(turn))
                .into_iter()
                .find(|&dir| self.is_free_for(Species::WormTail, from.step(dir), player));
            let Some(dir) = open else { return };
            let segment = Monster {
                quirk: Quirk::Segment { head },
                ..Monster::new(Species::WormTail, from.step(dir), dice)
            };
            let Some(id) = self.monsters.add(segment) else {
                return;
            };
            self.monsters[last].tail = Some(id);
            (last, heading) = (id, dir);
        }
    }
}

impl World {
    pub(super) fn is_free_for(&self, species: Species, pos: Pos) -> bool {
        self.level.is_free_for(species, pos, self.player.pos)
    }

    /// A newcomer arrives out of sight, asleep. On the way up it is always something from Hell.
    pub(super) fn add_newcomer(&mut self) {
        if self.level.monsters.iter().count() >= CROWDED {
            return;
        }
        let (dice, player) = (&mut self.dice, self.player.pos);
        let species = match self.level.place {
            Place::Ascent(_) if dice.one_in(5) => Species::HellHound,
            Place::Ascent(_) if dice.one_in(5) => Species::RedDevil,
            Place::Ascent(_) => dice
                .weighted(&Species::ALL, |species| {
                    (80..=85).contains(&species.number).into()
                })
                .expect("there are devils"),
            place => native(dice, place),
        };
        if let Some(pos) = self.level.random_cell(dice, |pos, terrain| {
            terrain == Terrain::Floor && pos.distance(player) > SIGHT + 2
        }) {
            self.level.spawn_band(species, pos, player, dice);
        }
    }

    /// Brings so many monsters, each one of some kinds, to a summoner's side.
    pub(super) fn summon(&mut self, kinds: &[Species], count: i32, by: Who, timer: u8) {
        for _ in 0..count {
            let species = self.dice.among(kinds);
            if let Some(pos) =
                self.level
                    .room_near(species, self.position(by), self.player.pos, &mut self.dice)
            {
                self.summon_at(species, pos, by, timer);
            }
        }
    }

    pub(super) fn summon_at(&mut self, species: Species, pos: Pos, by: Who, timer: u8) {
        let (tame, foe, target) = match by {
            Who::Player => (true, None, self.player.pos),
            Who::Monster(id) => {
                let summoner = &self.level.monsters[id];
                (summoner.is_friendly(), summoner.foe, summoner.target)
            }
        };
        let Some(id) = self
            .level
            .spawn(species, pos, self.player.pos, &mut self.dice)
        else {
            return;
        };
        let monster = &mut self.level.monsters[id];
        (monster.tame, monster.foe, monster.target, monster.mind) =
            (tame, foe, target, Mind::Hunting);
        monster.enchant(Enchantment::Summoned { timer });
        self.tell_of(Who::Monster(id), Change::Appeared);
    }
}
