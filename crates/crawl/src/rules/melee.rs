//! Blows, whoever strikes whom.
//!
//! A blow may be blocked, then may miss. If it lands, its damage is rolled less armour; the
//! weapon's brand and the attacker's nature add to that; and after the damage is done come stings,
//! severed heads and acid. `odds` holds the dice.

use super::{
    Change, Event, Mind, MonsterId, Notice, Stat, Who, World,
    command::{Outcome, Took},
    harm::{Blame, Exposure},
    item::Item,
    level::random_pos,
    monster::{ACTION, Quirk},
    odds::{Swing, monster_swing},
};
use crate::content::*;

const MOST_HEADS: u8 = 18;

impl World {
    pub(super) fn player_attacks(&mut self, id: MonsterId) -> Outcome {
        let time = self.player.blow_time();
        if self.player.gear.unique == Some(Unique::WrathOfTrog)
            && !self.player.has(Status::Slow)
            && !self.player.has(Status::Berserk)
        {
            self.dose(Status::Berserk);
        }
        self.feed(-3);
        let swing = self.player_swing(self.guard(Who::Monster(id)));
        let landed = self.strike(Who::Player, Who::Monster(id), swing);
        let launcher = swing
            .weapon
            .filter(|item| item.weapon().is_some_and(|kind| kind.launches.is_some()));
        if let (Some(item), Some(slot)) = (launcher, self.player.slot_on(Spot::Weapon))
            && landed
            && self.dice.one_in(5)
        {
            self.tell(Event::Ruined {
                item: self.lore.view(&item),
                element: Element::Plain,
            });
            self.player.pack.take(slot, 1);
            self.player.refresh();
        }
        Ok(Took { turns: 1, time })
    }

    pub(super) fn monster_attacks(&mut self, id: MonsterId, defender: Who) {
        let (attacker, monster) = (Who::Monster(id), &mut self.level.monsters[id]);
        let species = monster.species;
        if species.has(Special::Explodes) {
            return self.kill(id, self.blame_for_shot(attacker));
        }
        let delay = monster
            .melee_weapon(0)
            .and_then(|item| item.weapon())
            .map_or(ACTION, |kind| kind.delay);
        monster.energy -= delay - ACTION
            + if species.has(Special::SlowAttack) {
                ACTION
            } else {
                0
            };
        let mut landed = false;
        for (blow, attack) in monster.attacks().enumerate() {
            if self.is_alive(attacker) && self.is_alive(defender) {
                let swing =
                    monster_swing(&self.level.monsters[id], blow, attack, self.guard(defender));
                landed |= self.strike(attacker, defender, swing);
            }
        }
        if !self.is_alive(attacker) {
            return;
        }
        if species.has(Special::Flits) {
            let monster = &mut self.level.monsters[id];
            (monster.mind, monster.target) = (Mind::Wandering, random_pos(&mut self.dice));
        }
        if landed && species.has(Special::Blinks) && self.dice.one_in(3) {
            self.blink(attacker);
        }
        if landed && species.has(Special::BurnsOut) {
            self.kill(id, self.blame_for_shot(attacker));
        }
    }

    /// One blow. Returns whether it landed.
    fn strike(&mut self, attacker: Who, defender: Who, swing: Swing) -> bool {
        let (by, on) = (self.actor(attacker), self.actor(defender));
        self.provoke(defender, attacker);
        if swing.guard.blocks(swing.force, &mut self.dice) {
            self.tell(Event::Blocked { attacker: by });
            return false;
        }
        if !swing.lands(&mut self.dice) {
            self.tell(Event::Missed {
                attacker: by,
                defender: on,
            });
            return false;
        }
        let damage = swing.damage(&mut self.dice);
        let reported = self.events.len();
        self.tell(Event::Hit {
            attacker: by,
            defender: on,
            damage,
        });
        let blame = self.blame_for_blow(attacker);
        let total = damage
            + self.nature_damage(attacker, defender)
            + swing.weapon.map_or(0, |weapon| {
                self.brand_damage(attacker, defender, weapon, damage)
            });
        if let Some(Event::Hit { damage, .. }) = self.events.get_mut(reported) {
            *damage = total;
        }
        self.hurt(defender, total, blame);
        if self.is_alive(defender) {
            self.after_blow(attacker, defender, swing.weapon, damage, blame);
        }
        if self.has_special(defender, Special::Corrodes) {
            self.corrode(attacker, Spot::Weapon);
        }
        true
    }

    pub(super) fn has_special(&self, who: Who, special: Special) -> bool {
        matches!(who, Who::Monster(id) if self.level.monsters[id].species.has(special))
    }

    /// The fire or cold that is in the attacker itself.
    fn nature_damage(&mut self, attacker: Who, defender: Who) -> i32 {
        let (element, damage, change) = if self.has_special(attacker, Special::Chills) {
            (Element::Cold, 5 + self.dice.r(10), Change::Chilled)
        } else if self.has_special(attacker, Special::BurnsOut) {
            (Element::Fire, 15 + self.dice.r(15), Change::Burned)
        } else {
            return 0;
        };
        let damage = self.expose(defender, element, Exposure::Blow, damage);
        if damage > 0 {
            self.tell_of(defender, change);
        }
        damage
    }

    fn brand_damage(&mut self, attacker: Who, defender: Who, weapon: Item, damage: i32) -> i32 {
        let Some(brand) = weapon.brand else { return 0 };
        let species = if let Who::Monster(id) = defender {
            Some(self.level.monsters[id].species)
        } else {
            None
        };
        let roll = self.dice.r(damage);
        let extra = match brand {
            Brand::Flaming | Brand::Freezing => {
                let element = if brand == Brand::Flaming {
                    Element::Fire
                } else {
                    Element::Cold
                };
                self.expose(defender, element, Exposure::Blow, 0);
                match self.resistance(defender, element) {
                    Resistance::Vulnerable => 1 + roll,
                    Resistance::Normal => 1 + roll / 2,
                    _ => 0,
                }
            }
            Brand::HolyWrath => match self.holiness(defender) {
                Holiness::Living => 0,
                Holiness::Undead => 1 + roll,
                Holiness::Demon => 1 + roll * 3 / 2,
            },
            Brand::OrcSlaying
                if matches!(
                    species,
                    Some(
                        Species::Orc
                            | Species::OrcWarrior
                            | Species::OrcWizard
                            | Species::OrcKnight
                    )
                ) =>
            {
                1 + roll
            }
            Brand::Electrocution => {
                let floats = species.map_or(self.player.is_levitating(), |species| {
                    species.movement == Movement::Levitates
                });
                if weapon.plus <= 0 || floats || !self.dice.one_in(3) {
                    return 0;
                }
                if let Some(weapon) = self.gear_mut(attacker, Spot::Weapon) {
                    weapon.plus -= 1;
                }
                10 + self.dice.r(15)
            }
            _ => 0,
        };
        if extra > 0 {
            self.tell_of(defender, Change::Branded(brand));
        }
        extra
    }

    fn after_blow(
        &mut self,
        attacker: Who,
        defender: Who,
        weapon: Option<Item>,
        damage: i32,
        blame: Blame,
    ) {
        let on_player = defender == Who::Player;
        match weapon.and_then(|item| item.brand) {
            Some(Brand::Venom) if self.dice.one_in(3) => {
                self.poison(defender, if on_player { 2 } else { 1 }, blame)
            }
            Some(Brand::Draining) if on_player || self.dice.one_in(4) => {
                self.drain(defender, blame)
            }
            _ => {}
        }
        if let Who::Monster(id) = attacker
            && self.is_alive(defender)
        {
            self.sting(self.level.monsters[id].species, defender, damage, blame);
        }
        if self.has_special(attacker, Special::Corrodes) {
            self.splash_acid(defender);
        }
        if let (Who::Monster(id), Some(blade)) = (defender, weapon)
            && damage >= 4
            && self.is_alive(defender)
            && blade.weapon().is_some_and(|kind| kind.cuts)
        {
            self.cut_head(id, blade, blame);
        }
    }

    fn sting(&mut self, species: Species, victim: Who, damage: i32, blame: Blame) {
        let Some(sting) = species.sting else { return };
        let first = damage >= species.sting_damage && self.dice.one_in(species.sting_one_in as u32);
        if !(first
            || (damage > 0
                && species.sting_else_one_in > 0
                && self.dice.one_in(species.sting_else_one_in as u32)))
        {
            return;
        }
        let (on_player, proof) = (victim == Who::Player, self.resists(victim, Element::Poison));
        match sting {
            Sting::Poison => self.poison(victim, 1, blame),
            Sting::StrongPoison => self.poison(victim, 2, blame),
            Sting::NumbingPoison => {
                self.poison(victim, 1, blame);
                self.drain_stat(Stat::Strength, i32::from(on_player && !proof));
            }
            Sting::Paralysis if !proof => {
                let turns = self.dice.between(1, 3);
                self.paralyse(victim, turns, blame);
            }
            Sting::Rot if on_player => {
                let degree = self.dice.between(1, 3);
                self.add_status(Status::Rot, degree);
            }
            Sting::Rot | Sting::Vitality if self.holiness(victim) == Holiness::Living => {
                let loss = self.dice.between(1, 2);
                self.waste(victim, loss, blame);
            }
            Sting::Drain => self.drain(victim, blame),
            Sting::Weakness => self.drain_stat(Stat::Strength, on_player.into()),
            Sting::Hunger if on_player => {
                self.tell(Notice::FoodStolen);
                self.feed(-400);
            }
            _ => {}
        }
    }

    /// Cutting a hydra may take a head. Two grow back unless the blade seals the stump.
    fn cut_head(&mut self, id: MonsterId, blade: Item, blame: Blame) {
        let Quirk::Heads(heads) = self.level.monsters[id].quirk else {
            return;
        };
        if !self.dice.one_in(2) {
            return;
        }
        self.tell_of(Who::Monster(id), Change::HeadLost);
        if heads <= 1 {
            return self.kill(id, blame);
        }
        let regrown = blade.brand != Some(Brand::Flaming) && heads < MOST_HEADS;
        self.level.monsters[id].quirk = Quirk::Heads(if regrown { heads + 1 } else { heads - 1 });
        if regrown {
            self.tell_of(Who::Monster(id), Change::HeadsRegrown);
        }
    }
}
