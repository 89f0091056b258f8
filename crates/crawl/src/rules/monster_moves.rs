//! How monsters move. There is no path-finding: a step goes towards the target, or to one side.

use super::{
    Change, Dir, Event, ItemKind, Mind, Monster, MonsterId, Notice, Pos, Terrain, Who, World,
    item::Item, level::random_pos,
};
use crate::content::*;

/// The hit points at which a jelly divides.
const SPLITS_AT: i32 = 50;

impl World {
    /// A step towards its target or away, or a blow at a foe beside it.
    pub(super) fn advance(&mut self, id: MonsterId, foe: Option<Who>) {
        let monster = &self.level.monsters[id];
        let (pos, target, fleeing, species) = (
            monster.pos,
            monster.target,
            monster.mind() == Mind::Fleeing,
            monster.species,
        );
        let victim = foe.filter(|&foe| {
            self.position(foe).distance(pos) <= 1 && monster.attacks().next().is_some()
        });
        let ahead = pos
            .towards(target)
            .map(|dir| if fleeing { dir.turned(4) } else { dir });
        // A monster that cannot see the player may still blunder into them.
        let blunders = !monster.is_friendly()
            && !monster.is_submerged()
            && !fleeing
            && ahead.is_some_and(|dir| pos.step(dir) == self.player.pos);
        if let Some(victim) = victim
            .filter(|_| !fleeing)
            .or(blunders.then_some(Who::Player))
        {
            return self.monster_attacks(id, victim);
        }
        if species.has(Special::Blinks)
            && foe.is_some()
            && self.dice.one_in(30)
            && self.blink(Who::Monster(id))
        {
            return;
        }
        let Some(ahead) = ahead else { return };
        let monster = &self.level.monsters[id];
        if foe.is_none() && monster.is_friendly() && pos.distance(target) <= 1 {
            return;
        }
        let gap = |dir: Dir| {
            let to = pos.step(dir);
            to.distance_squared(target) * if fleeing { -1 } else { 1 }
        };
        let side = if gap(ahead.turned(1)) <= gap(ahead.turned(-1)) {
            1
        } else {
            -1
        };
        let square_only = species.has(Special::Tunnels);
        let mut steps = [0, side, -side, 2 * side, -2 * side]
            .into_iter()
            .take(if fleeing || square_only { 5 } else { 3 })
            .map(|turn| ahead.turned(turn));
        match (
            steps.find(|&dir| {
                !(square_only && dir.is_diagonal()) && self.may_step(monster, pos.step(dir))
            }),
            victim,
        ) {
            (Some(dir), _) => self.step(id, pos.step(dir)),
            (None, Some(victim)) => self.monster_attacks(id, victim),
            (None, None) if monster.mind == Mind::Wandering => {
                self.level.monsters[id].target = random_pos(&mut self.dice);
            }
            (None, None) => {}
        }
    }

    /// A confused monster goes anywhere, and hits whatever is there.
    pub(super) fn stagger(&mut self, id: MonsterId) {
        let monster = &self.level.monsters[id];
        let to = monster.pos.step(self.dice.among(&Dir::ALL));
        match self.exposed_at(to, false) {
            Some(victim) if !monster.is_submerged() => self.monster_attacks(id, victim),
            None if self.may_step(monster, to) => self.step(id, to),
            _ => {}
        }
    }

    fn may_step(&self, monster: &Monster, to: Pos) -> bool {
        let species = monster.species;
        let passable = match self.level.terrain[to] {
            Terrain::Rock => species.has(Special::Tunnels) && to.is_inside(),
            Terrain::ClosedDoor => monster.passes_doors(),
            terrain => species.can_occupy(terrain),
        };
        passable
            && self.occupant(to).is_none()
            && !species.has(Special::Rooted)
            && !(species.has(Special::Shy) && self.sight.contains(to))
    }

    fn step(&mut self, id: MonsterId, to: Pos) {
        let (species, from) = (self.level.monsters[id].species, self.level.monsters[id].pos);
        match self.level.terrain[to] {
            Terrain::ClosedDoor if species.has(Special::Devours) => {
                if self.sight.contains(to) {
                    self.tell(Notice::DoorEaten);
                }
                self.set_terrain(to, Terrain::Floor);
                return self.fatten(id, 5);
            }
            Terrain::ClosedDoor => return self.set_terrain(to, Terrain::OpenDoor),
            Terrain::Rock => self.set_terrain(to, Terrain::Floor),
            _ => {}
        }
        self.level.monsters.relocate(id, to);
        let (mut vacated, mut next) = (from, self.level.monsters[id].tail);
        while let Some(segment) = next.and_then(|id| self.level.monsters.get(id)) {
            let (id, pos) = (segment.id, segment.pos);
            next = segment.tail;
            self.level
                .monsters
                .relocate(id, std::mem::replace(&mut vacated, pos));
        }
        if species.has(Special::TrailsFlame) {
            let turns = self.dice.between(2, 5);
            self.add_cloud(from, Cloud::Flame, turns, false);
        }
        self.spring_trap(Who::Monster(id));
    }

    /// Picks up or eats something underfoot, and says whether it did.
    pub(super) fn scavenge(&mut self, id: MonsterId) -> bool {
        let monster = &self.level.monsters[id];
        let (pos, pile) = (monster.pos, self.level.pile(monster.pos));
        if pile.is_empty() || monster.summon_timer().is_some() {
            return false;
        }
        let devours = monster.species.has(Special::Devours);
        let wants = |item: &Item| match item.kind {
            ItemKind::Orb => false,
            _ if devours => true,
            _ if monster.item_use() < ItemUse::Weapons => false,
            ItemKind::Weapon(kind) => {
                monster.weapon.is_none() && item.unique.is_none() && kind.grip != Grip::TooHeavy
            }
            ItemKind::Missile(kind) => monster.missiles.map_or(
                kind.on_floor
                    && monster.weapon.is_none_or(|held| {
                        held.weapon()
                            .is_some_and(|held| held.launches == Some(kind))
                    }),
                |own| own.stacks_with(item),
            ),
            _ => false,
        };
        let Some(item) = pile
            .iter()
            .position(wants)
            .and_then(|index| self.level.take(pos, index, i32::MAX))
        else {
            return false;
        };
        let (who, view) = (self.actor(Who::Monster(id)), self.lore.view(&item));
        if devours {
            self.tell(Event::Devoured { who, item: view });
            self.fatten(id, 1 + (item.kind.mass() * item.count / 20).min(20));
            return true;
        }
        self.tell(Event::Took { who, item: view });
        let monster = &mut self.level.monsters[id];
        match &mut monster.missiles {
            _ if item.weapon().is_some() => monster.weapon = Some(item),
            Some(own) => own.absorb(item),
            none => *none = Some(item),
        }
        true
    }

    fn fatten(&mut self, id: MonsterId, points: i32) {
        let monster = &mut self.level.monsters[id];
        monster.hp += points;
        monster.max_hp = monster.max_hp.max(monster.hp);
        let parent = monster.clone();
        let room = parent
            .pos
            .neighbours()
            .into_iter()
            .find(|&pos| self.is_free_for(parent.species, pos));
        if let Some(pos) = room.filter(|_| parent.hp >= SPLITS_AT) {
            let half = Monster {
                hp: parent.hp / 2,
                max_hp: parent.max_hp / 2,
                ..parent
            };
            if self
                .level
                .monsters
                .add(Monster {
                    pos,
                    ..half.clone()
                })
                .is_some()
            {
                self.level.monsters[id] = half;
                self.tell_of(Who::Monster(id), Change::Split);
            }
        }
    }
}
