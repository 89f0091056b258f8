//! Getting about: steps, doors, stairs, traps, deep places and teleports.

use super::{
    Burden, Cause, Change, Dir, Event, Fate, ItemKind, MonsterId, Notice, Place, Pos, Refusal,
    Terrain, Who, World, build,
    command::{Outcome, Took, require},
    harm::Blame,
    item::Item,
    shop::Landing,
};
use crate::content::*;

/// Why a step deserves a second thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    /// Water or lava, with nothing to hold the player up.
    Deep(Terrain),
    /// Confusion may send the step into water or lava.
    Stumble(Terrain),
    /// A known trap.
    Trap(Trap),
    /// A harmful cloud.
    Cloud(Cloud),
}

impl World {
    /// The danger that the player can see in a step.
    pub fn step_risk(&self, dir: Dir) -> Option<Risk> {
        let (player, to) = (&self.player, self.player.pos.step(dir));
        let deep = |pos: Pos| {
            Some(self.level.terrain[pos])
                .filter(|terrain| terrain.is_liquid() && !player.is_levitating())
        };
        if player.has(Status::Confusion)
            && let Some(terrain) = player.pos.neighbours().into_iter().find_map(deep)
        {
            return Some(Risk::Stumble(terrain));
        }
        if self
            .monster_at(to)
            .is_some_and(|monster| !monster.is_friendly())
        {
            return None;
        }
        let trap = self.known_trap(to).filter(|_| !player.is_levitating());
        let cloud = self.cloud_at(to).filter(|&cloud| {
            self.cloud_threatens(cloud) && self.cloud_at(player.pos) != Some(cloud)
        });
        deep(to)
            .map(Risk::Deep)
            .or(trap.map(Risk::Trap))
            .or(cloud.map(Risk::Cloud))
    }

    pub(super) fn walk(&mut self, dir: Dir) -> Outcome {
        let confused = self.player.has(Status::Confusion);
        let dir = if confused && !self.dice.one_in(3) {
            self.dice.among(&Dir::ALL)
        } else {
            dir
        };
        let (from, to) = (self.player.pos, self.player.pos.step(dir));
        let terrain = self.level.terrain[to];
        if let Some(monster) = self.level.monsters.at(to) {
            let id = monster.id;
            if !monster.is_friendly() && !monster.is_submerged() {
                return self.player_attacks(id);
            }
            // A worm cannot be moved a piece at a time.
            let is_long = monster.tail.is_some() || monster.species == Species::WormTail;
            if is_long
                || monster.is_submerged()
                || !monster.species.can_occupy(self.level.terrain[from])
            {
                self.tell(Notice::HiddenThing);
                return self.turns(1);
            }
            self.tell(Event::Swapped(self.actor(Who::Monster(id))));
            self.level.monsters.relocate(id, from);
        } else if terrain == Terrain::ClosedDoor {
            return self.open_door(dir);
        } else if terrain.is_solid() {
            require(confused, Refusal::Solid)?;
            self.tell(Notice::Bumped);
            return self.turns(1);
        }
        self.put_player(to);
        self.settle_player(Some(from));
        self.spring_trap(Who::Player);
        let time = self.player.action_time();
        Ok(Took {
            turns: 1,
            time: if self.player.wears(Brand::Running) {
                time * 6 / 10
            } else {
                time
            },
        })
    }

    pub(super) fn put_player(&mut self, pos: Pos) {
        self.player.pos = pos;
        self.look();
    }

    pub(super) fn open_door(&mut self, dir: Dir) -> Outcome {
        let door = self.player.pos.step(dir);
        require(
            self.level.terrain[door] == Terrain::ClosedDoor,
            Refusal::NoDoor,
        )?;
        self.set_terrain(door, Terrain::OpenDoor);
        self.tell(Notice::DoorOpened);
        self.turns(1)
    }

    pub(super) fn close_door(&mut self, dir: Dir) -> Outcome {
        let door = self.player.pos.step(dir);
        require(
            self.level.terrain[door] == Terrain::OpenDoor,
            Refusal::NoDoor,
        )?;
        require(
            self.occupant(door).is_none() && self.level.pile(door).is_empty(),
            Refusal::DoorBlocked,
        )?;
        self.level.clouds.remove(door);
        self.set_terrain(door, Terrain::ClosedDoor);
        self.tell(Notice::DoorClosed);
        self.turns(1)
    }

    /// Whether the player can pick things up and go down stairs. One who is held aloft by gear that
    /// a curse has fixed in place can, or the game could never go on.
    pub fn can_reach_floor(&self) -> bool {
        let lifts = |item: Item| {
            item.kind == ItemKind::Ring(Ring::Levitation) || item.brand == Some(Brand::Levitation)
        };
        let stuck =
            |spot| self.player.item_on(spot).is_some_and(lifts) && self.may_vacate(spot).is_err();
        !self.player.is_levitating()
            || [Spot::Feet, Spot::LeftRing, Spot::RightRing]
                .into_iter()
                .any(stuck)
    }

    pub(super) fn climb(&mut self) -> Outcome {
        let (place, terrain) = (self.level.place, self.level.terrain[self.player.pos]);
        require(terrain.is_exit(), Refusal::NoStairs)?;
        if place.leads_up() {
            require(
                self.player.burden() != Burden::Overloaded,
                Refusal::Overloaded,
            )?;
        } else {
            require(self.can_reach_floor(), Refusal::Floating)?;
        }
        self.turn += 1;
        match if terrain == Terrain::Gate {
            Some(Place::DIS)
        } else {
            place.after_stair(self.setup.seed)
        } {
            None => self.end(if self.player.has_orb() {
                Fate::Won
            } else {
                Fate::Escaped
            }),
            Some(next) => {
                self.landing = Landing::before(self.setup, next);
                if self.landing.is_some() {
                    self.tell(Event::Landing);
                } else {
                    self.arrive(next);
                }
            }
        }
        Ok(Took::NO_TIME)
    }

    pub(super) fn arrive(&mut self, place: Place) {
        let (level, arrival) = build::level(self.setup.seed, place);
        self.level = level;
        self.player.foe = None;
        self.memory.wipe();
        self.put_player(arrival);
        if !place.leads_up() || place == Place::ORB {
            self.deepest = place;
        }
        self.tell(Event::Arrived(place));
    }

    /// Deals with a player who is in water or lava with nothing to hold them up.
    pub(super) fn settle_player(&mut self, came_from: Option<Pos>) {
        let terrain = self.level.terrain[self.player.pos];
        if !terrain.is_liquid() || self.player.is_levitating() || self.fate.is_some() {
            return;
        }
        self.tell_of(Who::Player, Change::Fell(terrain));
        let burns = terrain == Terrain::Lava && !self.resists(Who::Player, Element::Fire);
        let half = self.player.capacity() / 2;
        let bank = came_from
            .into_iter()
            .chain(self.player.pos.neighbours())
            .find(|&pos| self.level.terrain[pos].is_ground() && self.occupant(pos).is_none());
        match bank {
            Some(bank) if !burns && half + self.dice.r(half) > self.player.load() => {
                self.tell(Notice::ScrambledOut);
                self.put_player(bank);
            }
            _ => self.end(Fate::Died(if terrain == Terrain::Lava {
                Cause::Lava
            } else {
                Cause::Drowning
            })),
        }
    }

    /// A monster that can no longer stay where it is sinks, with all that it carries.
    pub(super) fn sink(&mut self, id: MonsterId, blame: Blame) {
        let terrain = self.level.terrain[self.level.monsters[id].pos];
        self.tell_of(Who::Monster(id), Change::Fell(terrain));
        self.kill(id, blame);
    }

    pub(super) fn is_aloft(&self, who: Who) -> bool {
        match who {
            Who::Player => self.player.is_levitating(),
            Who::Monster(id) => self.level.monsters[id].species.movement != Movement::Walks,
        }
    }

    pub(super) fn spring_trap(&mut self, who: Who) {
        let pos = self.position(who);
        let Some(&set) = self.level.traps.get(pos) else {
            return;
        };
        let (trap, actor) = (set.trap, self.actor(who));
        let ignored = match trap {
            Trap::Amnesia => who != Who::Player,
            Trap::Teleport => self.is_worm(who),
            _ => false,
        };
        if ignored || self.is_aloft(who) || !self.is_alive(who) {
            return;
        }
        let guard = self.guard(who);
        let hit = trap.damage.is_none()
            || !self.dice.one_in(5)
                && self.dice.r(50) >= guard.shield
                && self.dice.r(200) / 5 >= guard.evasion + guard.footwork(&mut self.dice);
        if self.tell(Event::Trapped {
            who: actor,
            trap,
            hit,
        }) {
            self.level
                .traps
                .insert(pos, super::level::SetTrap { found: true, ..set });
            self.memory.note_trap(pos, trap);
        }
        let left = match trap {
            Trap::Teleport => {
                self.teleport(who);
                return;
            }
            Trap::Amnesia => return self.forget_map(),
            Trap::Dart => ItemKind::Missile(Missile::Dart),
            Trap::Arrow => ItemKind::Missile(Missile::Arrow),
            Trap::Spear => ItemKind::Weapon(Weapon::Spear),
            Trap::Axe => ItemKind::Weapon(Weapon::HandAxe),
        };
        // A trap that already has something on it leaves no more, or it would be a mine of axes.
        if self.level.pile(pos).is_empty() && self.dice.one_in(3) {
            self.level.put(pos, Item::new(left));
        }
        if let Some(damage) = trap.damage.filter(|_| hit) {
            let damage = damage.roll(&mut self.dice, 0) - self.dice.r(guard.ac + 1);
            self.hurt(who, damage, Blame::nobody(Cause::Trap(trap)));
        }
    }

    /// Whether someone could be put down in a cell.
    fn can_land(&self, who: Who, pos: Pos) -> bool {
        let terrain = self.level.terrain[pos];
        let fits = match who {
            Who::Player => terrain.is_ground(),
            Who::Monster(id) => self.level.monsters[id].species.can_occupy(terrain),
        };
        fits && self.occupant(pos).is_none() && self.level.traps.get(pos).is_none()
    }

    /// Moves someone by magic to one of some cells, and says whether the player saw it.
    fn translocate(&mut self, who: Who, cells: impl Iterator<Item = Pos>, change: Change) -> bool {
        let cells: Vec<Pos> = cells.filter(|&pos| self.can_land(who, pos)).collect();
        let Some(&to) = self.dice.pick(&cells).filter(|_| !self.is_worm(who)) else {
            return false;
        };
        let seen = self.tell_of(who, change);
        match who {
            Who::Player => self.put_player(to),
            Who::Monster(id) => self.level.monsters.relocate(id, to),
        }
        seen
    }

    pub(super) fn teleport(&mut self, who: Who) -> bool {
        self.translocate(who, Pos::FIRST.to(Pos::LAST), Change::Teleported)
    }

    /// Moves someone to a random cell that the player can see.
    pub(super) fn blink(&mut self, who: Who) -> bool {
        self.sight.contains(self.position(who))
            && self.translocate(who, self.sight.cells(), Change::Blinked)
    }

    pub(super) fn blink_to(&mut self, to: Pos) {
        if self.level.terrain[to].is_solid() || self.level.monsters.at(to).is_some() {
            self.tell(Notice::BlinkBlocked);
            self.hurt(Who::Player, self.player.hp / 2, Blame::nobody(Cause::Own));
            self.teleport(Who::Player);
        } else {
            self.tell_of(Who::Player, Change::Blinked);
            self.put_player(to);
            self.settle_player(None);
            self.spring_trap(Who::Player);
        }
    }
}
