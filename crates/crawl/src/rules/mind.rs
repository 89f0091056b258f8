//! What monsters notice and decide.
//!
//! Each has a foe: nobody, the player or another monster. While it perceives its foe it heads
//! there; when it loses sight it goes to where the foe last was. There it picks up the player's trail
//! again, so only a wall in its way or invisibility ends a hunt. An action is the first of these that
//! applies: staggering, diving, a special power, a spell, a shot, picking something up, and last a
//! step or a blow.

use super::{
    Change, Enchantment, Mind, Monster, MonsterId, Notice, Pos, Who, World,
    harm::Blame,
    level::random_pos,
    monster::{ACTION, Quirk, READY},
    sight::sees,
};
use crate::content::*;

const SHOUT: i32 = 5;

impl World {
    pub(super) fn run_monsters(&mut self, time: i32) {
        for slot in 0..self.level.monsters.slots().len() {
            let monster = &self.level.monsters.slots()[slot];
            let id = monster.id;
            if monster.gone {
                continue;
            }
            if monster.mind == Mind::Asleep {
                if self.sees_player(monster) {
                    self.wake(id);
                } else if monster.enchantments == [None; 3] {
                    continue;
                }
            }
            let monster = &mut self.level.monsters[id];
            monster.energy += monster.speed() * time / 10;
            while self.fate.is_none()
                && self
                    .level
                    .monsters
                    .get(id)
                    .is_some_and(|monster| monster.energy >= READY)
            {
                self.level.monsters[id].energy -= ACTION;
                self.monster_acts(id);
            }
        }
    }

    #[inline]
    fn sees_player(&self, monster: &Monster) -> bool {
        self.sight.contains(monster.pos)
            && (!self.player.is_invisible() || monster.species.sees_invisible)
    }

    fn perceives(&self, monster: &Monster, who: Who) -> bool {
        let Who::Monster(id) = who else {
            return self.sees_player(monster);
        };
        self.level.monsters.get(id).is_some_and(|other| {
            let hidden = other.is_submerged()
                || (other.is_invisible()
                    && !monster.species.sees_invisible
                    && monster.pos.distance(other.pos) > 1);
            !hidden && sees(&self.level.terrain, monster.pos, other.pos)
        })
    }

    fn wake(&mut self, id: MonsterId) {
        let monster = &mut self.level.monsters[id];
        (monster.mind, monster.foe, monster.target) =
            (Mind::Hunting, Some(Who::Player), self.player.pos);
        if monster.species.shouts {
            let pos = monster.pos;
            if !self.tell_of(Who::Monster(id), Change::Shouted) {
                self.tell(Notice::ShoutHeard);
            }
            self.noise(pos, SHOUT);
        }
    }

    /// Wakes the monsters within a distance, and draws them to the spot.
    pub(super) fn noise(&mut self, source: Pos, radius: i32) {
        for monster in self.level.monsters.iter_mut() {
            if monster.pos.distance(source) <= radius
                && matches!(monster.mind, Mind::Asleep | Mind::Wandering)
            {
                (monster.mind, monster.target) = (Mind::Hunting, source);
            }
        }
    }

    /// Someone has been attacked, whether or not it hurt.
    pub(super) fn provoke(&mut self, victim: Who, attacker: Who) {
        let from = self.position(attacker);
        match (victim, attacker) {
            (Who::Player, Who::Player) => {}
            (Who::Player, Who::Monster(id)) => self.player.foe = Some(id),
            (Who::Monster(id), _) => {
                let (accident, ally) = match attacker {
                    Who::Monster(other) => (
                        other == id || self.level.monsters[other].is_confused(),
                        self.level.monsters[other].is_friendly(),
                    ),
                    Who::Player => (false, true),
                };
                let beside_player = self.level.monsters[id].pos.distance(self.player.pos) <= 1;
                let monster = &mut self.level.monsters[id];
                if monster.mind != Mind::Fleeing {
                    monster.mind = Mind::Hunting;
                }
                let turns = if monster.is_friendly() {
                    !ally
                } else {
                    attacker == Who::Player || !beside_player
                };
                if turns && !accident {
                    (monster.foe, monster.target) = (Some(attacker), from);
                }
                if attacker == Who::Player && !monster.is_friendly() {
                    self.player.foe = Some(id);
                }
            }
        }
    }

    /// An ally that the player harms is an ally no longer.
    pub(super) fn alienate(&mut self, victim: Who, blame: Blame) {
        if let Who::Monster(id) = victim
            && blame.is_players()
            && self.level.monsters[id].is_friendly()
        {
            let monster = &mut self.level.monsters[id];
            monster.dispel(Enchantment::Charmed);
            (monster.tame, monster.foe) = (false, Some(Who::Player));
            self.tell_of(victim, Change::TurnedHostile);
        }
    }

    fn monster_acts(&mut self, id: MonsterId) {
        if self.level.monsters[id].enchantments != [None; 3] {
            self.wear_off(id);
        }
        let Some(monster) = self.level.monsters.get(id) else {
            return;
        };
        let species = monster.species;
        if monster.hp < monster.max_hp
            && (species.has(Special::Regenerates) || self.dice.one_in(17))
        {
            self.level.monsters[id].hp += 1;
        }
        if self.level.monsters[id].mind == Mind::Asleep || species.has(Special::Segment) {
            return;
        }

        let foe = self.choose_foe(id);
        if self.level.monsters[id].is_confused() {
            return self.stagger(id);
        }
        if species.habitat != Habitat::Land && self.dive(id) {
            return self.advance(id, None);
        }
        if let Some(foe) = foe
            && (self.use_power(id, foe) || self.cast_at(id, foe) || self.shoot_at(id, foe))
        {
            return;
        }
        if !self.scavenge(id) {
            self.advance(id, foe);
        }
    }

    /// Settles its foe, its state of mind and where it is going. Returns the foe if it perceives one.
    fn choose_foe(&mut self, id: MonsterId) -> Option<Who> {
        let monster = &self.level.monsters[id];
        let friendly = monster.is_friendly();
        let is_enemy = |who: &Who| match *who {
            Who::Player => !friendly,
            Who::Monster(other) => {
                other != id
                    && self
                        .level
                        .monsters
                        .get(other)
                        .is_some_and(|other| !(friendly && other.is_friendly()))
            }
        };
        let quarry = if friendly {
            self.player.foe.map(Who::Monster)
        } else {
            Some(Who::Player)
        };
        let prefers_quarry = friendly || monster.pos.distance(self.player.pos) <= 1;
        let choices = if prefers_quarry {
            [quarry, monster.foe]
        } else {
            [monster.foe, quarry]
        };
        let mut foe = choices
            .into_iter()
            .flatten()
            .filter(is_enemy)
            .find(|&who| self.perceives(monster, who));
        if monster.mind == Mind::Wandering
            && monster.species.has(Special::Flits)
            && foe.is_some()
            && !self.dice.one_in(3)
        {
            foe = None;
        }
        let goal = foe
            .map(|foe| self.position(foe))
            .or(friendly.then_some(self.player.pos));
        if foe == Some(Who::Player)
            && monster.is_threat()
            && self.player.foe.is_none_or(|old| {
                self.level
                    .monsters
                    .get(old)
                    .is_none_or(|old| !self.sight.contains(old.pos))
            })
        {
            self.player.foe = Some(id);
        }
        let on_trail = monster.mind != Mind::Wandering
            && !matches!(monster.foe, Some(Who::Monster(_)))
            && (!self.player.is_invisible() || monster.species.sees_invisible);
        let monster = &mut self.level.monsters[id];
        let was = monster.mind;
        let afraid = monster.species.intelligence >= 2
            && if was == Mind::Fleeing {
                monster.hp <= monster.max_hp / 2
            } else {
                monster.hp < monster.max_hp / 4
            };
        monster.mind = match goal {
            _ if afraid => Mind::Fleeing,
            Some(_) => Mind::Hunting,
            None if on_trail => Mind::Hunting,
            None if was == Mind::Fleeing || monster.pos == monster.target => Mind::Wandering,
            None => was,
        };
        if let Some(goal) = goal {
            (monster.foe, monster.target) = (foe, goal);
        } else if monster.pos == monster.target && on_trail {
            monster.target = self.player.pos;
        } else if monster.pos == monster.target {
            (monster.foe, monster.target) = (None, random_pos(&mut self.dice));
        }
        if afraid && was != Mind::Fleeing {
            self.tell_of(Who::Monster(id), Change::Fled);
        }
        foe
    }

    /// A swimmer in view may go under or come up. Returns whether it is under.
    fn dive(&mut self, id: MonsterId) -> bool {
        let (who, under) = (Who::Monster(id), self.level.monsters[id].is_submerged());
        if !self.sight.contains(self.level.monsters[id].pos)
            || !self.dice.one_in(if under { 10 } else { 5 })
        {
            return under;
        }
        self.tell_of(who, Change::Submerged);
        self.level.monsters[id].quirk = if under {
            Quirk::Plain
        } else {
            Quirk::Submerged
        };
        self.tell_of(who, Change::Surfaced);
        !under
    }
}
