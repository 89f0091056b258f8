//! Enchantments, on player and monster alike, and how a monster's wear off.

use super::{
    Cause, Change, Enchantment, Monster, MonsterId, Who, World,
    harm::Blame,
    monster::{ACTION, READY},
};
use crate::content::*;

impl World {
    /// An enchantment arrives from someone. Returns whether the player saw it work.
    pub(super) fn enchant(&mut self, who: Who, charm: Charm, power: i32, blame: Blame) -> bool {
        if let Some(source) = blame.by.filter(|_| !charm.is_kind()) {
            self.provoke(who, source);
        }
        if self.is_worm(who) || (charm.is_resisted() && !self.beats_resistance(who, power)) {
            self.tell_of(who, Change::Resisted);
            return false;
        }
        self.apply_charm(who, charm, blame)
    }

    fn beats_resistance(&mut self, who: Who, power: i32) -> bool {
        let resistance = match who {
            Who::Player => Some(self.player.magic_resistance()),
            Who::Monster(id) => self.level.monsters[id].magic_resistance(),
        };
        resistance.is_some_and(|resistance| {
            (0..3).map(|_| self.dice.r(power) / 3).sum::<i32>() >= resistance
        })
    }

    pub(super) fn is_worm(&self, who: Who) -> bool {
        self.has_special(who, Special::Tunnels) || self.has_special(who, Special::Segment)
    }

    /// An enchantment takes hold.
    pub(super) fn apply_charm(&mut self, who: Who, charm: Charm, blame: Blame) -> bool {
        match (charm, who) {
            (Charm::Slow, _) => {
                self.cancel(who, Status::Haste, Enchantment::Haste)
                    || self.lay(who, Status::Slow, Enchantment::Slow)
            }
            (Charm::Haste, _) => {
                self.cancel(who, Status::Slow, Enchantment::Slow)
                    || self.lay(who, Status::Haste, Enchantment::Haste)
            }
            (Charm::Confuse, _) => self.lay(who, Status::Confusion, Enchantment::Confusion),
            (Charm::Invisibility, _) => self.lay(who, Status::Invisible, Enchantment::Invisible),
            (Charm::Teleport, _) => self.teleport(who),
            (Charm::Heal, _) => {
                let points = if who == Who::Player {
                    Potion::HealWounds.amount.roll(&mut self.dice, 0)
                } else {
                    5 + self.dice.r(15)
                };
                self.heal(who, points)
            }
            (Charm::Paralyse, _) => {
                let turns = if who == Who::Player {
                    Status::Paralysis.dose.roll(&mut self.dice, 0)
                } else {
                    READY / ACTION
                };
                self.paralyse(who, turns, blame)
            }
            (Charm::Polymorph, Who::Monster(id)) => self.polymorph(id, blame),
            (Charm::Enslave, Who::Monster(id)) => {
                self.level.monsters[id].foe = None;
                self.enchant_monster(id, Enchantment::Charmed)
            }
            (Charm::Polymorph | Charm::Enslave | Charm::Dig, _) => {
                self.tell_of(who, Change::Unaffected);
                false
            }
        }
    }

    /// Gives the player one dose of a lasting effect.
    pub(super) fn dose(&mut self, status: Status) {
        let turns = status.dose.roll(&mut self.dice, 0);
        self.add_status(status, turns);
    }

    fn lay(&mut self, who: Who, status: Status, enchantment: Enchantment) -> bool {
        match who {
            Who::Player => self.dose(status),
            Who::Monster(id) => return self.enchant_monster(id, enchantment),
        }
        true
    }

    /// Ends an effect, and says whether there was one.
    fn cancel(&mut self, who: Who, status: Status, enchantment: Enchantment) -> bool {
        let Who::Monster(id) = who else {
            return self.end_status(status);
        };
        let ended = self.level.monsters[id].dispel(enchantment);
        if ended {
            self.tell_of(who, Change::Disenchanted(enchantment));
        }
        ended
    }

    pub(super) fn enchant_monster(&mut self, id: MonsterId, enchantment: Enchantment) -> bool {
        let who = self.actor(Who::Monster(id));
        let took = self.is_alive(Who::Monster(id))
            && !self.is_worm(Who::Monster(id))
            && self.level.monsters[id].enchant(enchantment);
        took && self.tell(super::Event::Changed {
            who,
            change: Change::Enchanted(enchantment),
        })
    }

    pub(super) fn paralyse(&mut self, who: Who, turns: i32, blame: Blame) -> bool {
        let Who::Monster(id) = who else {
            self.add_status(Status::Paralysis, turns);
            return true;
        };
        let seen = self.tell_of(who, Change::Paralysed);
        let monster = &mut self.level.monsters[id];
        monster.energy = monster.energy.min(READY - turns * ACTION);
        if monster.species.movement == Movement::Flies
            && self.level.terrain[monster.pos].is_liquid()
        {
            self.sink(id, blame);
        }
        seen
    }

    fn polymorph(&mut self, id: MonsterId, blame: Blame) -> bool {
        let old = self.level.monsters[id].clone();
        let allowed = |species: Species| {
            species.number <= 51 && species != Species::Fiend && species != old.species
        };
        let species = self
            .dice
            .weighted(&Species::ALL, |species| allowed(species).into())
            .expect("there are others");
        let new = Monster::new(species, old.pos, &mut self.dice);
        let seen = self.tell_of(Who::Monster(id), Change::Became(new.name()));
        let hp = (new.max_hp * old.hp / old.max_hp).max(1);
        self.level.monsters[id] = Monster {
            species,
            hit_dice: new.hit_dice,
            hp,
            max_hp: new.max_hp,
            quirk: new.quirk,
            ..old
        };
        if species.item_use < ItemUse::Weapons && old.summon_timer().is_none() {
            let monster = &mut self.level.monsters[id];
            for item in [
                monster.weapon.take(),
                monster.second_weapon.take(),
                monster.missiles.take(),
                monster.armour.take(),
            ]
            .into_iter()
            .flatten()
            {
                self.level.put(old.pos, item);
            }
        }
        if !species.can_occupy(self.level.terrain[old.pos]) {
            self.sink(id, blame);
        } else if species.has(Special::Tunnels) {
            self.level.grow_tail(id, self.player.pos, &mut self.dice);
        }
        seen
    }

    /// Once for each of a monster's actions. It may not survive.
    pub(super) fn wear_off(&mut self, id: MonsterId) {
        let who = Who::Monster(id);
        for slot in 0..3 {
            let Some(monster) = self.level.monsters.get(id) else {
                return;
            };
            let (Some(enchantment), hit_dice, dice) =
                (monster.enchantments[slot], monster.hit_dice, &mut self.dice)
            else {
                continue;
            };
            let ends = match enchantment {
                Enchantment::Slow => dice.r(60) < hit_dice,
                Enchantment::Haste => dice.one_in(60),
                Enchantment::Fear | Enchantment::Charmed => dice.r(150) <= hit_dice + 10,
                Enchantment::Confusion => dice.r(40) < hit_dice,
                Enchantment::Invisible => dice.one_in(40),
                Enchantment::Summoned { .. } => {
                    let lapse = dice.one_in(10);
                    self.shorten_stay(id, lapse.into());
                    false
                }
                Enchantment::Poison { degree, by_player } => {
                    let damage = if dice.one_in(2) {
                        1 + dice.r(i32::from(degree) + 1)
                    } else {
                        0
                    };
                    let eases = dice.one_in(4);
                    if eases && degree > 1 {
                        self.level.monsters[id].enchantments[slot] = Some(Enchantment::Poison {
                            degree: degree - 1,
                            by_player,
                        });
                    }
                    self.hurt(who, damage, Blame::lingering(by_player, Cause::Poison));
                    eases && degree <= 1 && self.is_alive(who)
                }
            };
            if ends {
                self.level.monsters[id].enchantments[slot] = None;
                self.tell_of(who, Change::Disenchanted(enchantment));
            }
        }
    }

    pub(super) fn shorten_stay(&mut self, id: MonsterId, by: u8) {
        match self.level.monsters[id].summon_timer() {
            Some(timer) if timer <= by => self.dismiss(id),
            Some(timer) => {
                self.level.monsters[id].enchantments[1] =
                    Some(Enchantment::Summoned { timer: timer - by })
            }
            None => {}
        }
    }
}

impl Monster {
    /// What three rolls of `R(power)/3` must reach to slow, paralyse, confuse or enslave it. `None`
    /// if nothing can.
    pub fn magic_resistance(&self) -> Option<i32> {
        Some(self.species.magic_resistance? + 20 * i32::from(self.wears(Brand::MagicResistance)))
    }
}
