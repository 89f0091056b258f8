//! Damage and healing, poison and draining, and what the elements do to gear.

use super::{
    Cause, Change, Enchantment, Event, Fate, Grade, ItemKind, Mind, Name, Slot, Who, World,
    item::Item,
};
use crate::content::*;

/// Who gets the credit for harm, and what a gravestone would say.
#[derive(Clone, Copy)]
pub(super) struct Blame {
    pub by: Option<Who>,
    pub cause: Cause,
}

impl Blame {
    pub fn nobody(cause: Cause) -> Self {
        Self { by: None, cause }
    }

    /// For clouds and poison, which remember only whether the player was behind them.
    pub fn lingering(by_player: bool, cause: Cause) -> Self {
        Self {
            by: by_player.then_some(Who::Player),
            cause,
        }
    }

    pub fn is_players(self) -> bool {
        self.by == Some(Who::Player)
    }
}

/// How an element arrives. The number is the chance in 20 that it ruins each fragile item.
#[derive(Clone, Copy)]
pub(super) enum Exposure {
    Blow = 1,
    Missile = 2,
    Beam = 3,
    Blast = 5,
    Cloud = 7,
}

impl World {
    pub(super) fn blame_for_blow(&self, who: Who) -> Blame {
        self.blame(who, Cause::Blow)
    }

    pub(super) fn blame_for_shot(&self, who: Who) -> Blame {
        self.blame(who, Cause::Shot)
    }

    fn blame(&self, who: Who, by_monster: fn(Name) -> Cause) -> Blame {
        let cause = if let Who::Monster(id) = who {
            by_monster(self.level.monsters[id].name())
        } else {
            Cause::Own
        };
        Blame {
            by: Some(who),
            cause,
        }
    }

    pub(super) fn holiness(&self, who: Who) -> Holiness {
        if let Who::Monster(id) = who {
            self.level.monsters[id].species.holiness
        } else {
            Holiness::Living
        }
    }

    pub(super) fn resistance(&self, who: Who, element: Element) -> Resistance {
        let (ring, brand) = wards(element);
        let (natural, geared) = match who {
            Who::Player => (
                Resistance::Normal,
                ring.is_some_and(|ring| self.player.rings(ring) > 0)
                    || brand.is_some_and(|brand| self.player.wears(brand)),
            ),
            Who::Monster(id) => {
                let monster = &self.level.monsters[id];
                let natural = match element {
                    Element::Fire | Element::Hellfire => monster.species.fire,
                    Element::Cold => monster.species.cold,
                    Element::Poison if monster.species.resists_poison => Resistance::Immune,
                    Element::Draining if monster.species.holiness != Holiness::Living => {
                        Resistance::Immune
                    }
                    _ => Resistance::Normal,
                };
                (natural, brand.is_some_and(|brand| monster.wears(brand)))
            }
        };
        if geared {
            natural.max(Resistance::Resistant)
        } else {
            natural
        }
    }

    pub(super) fn resists(&self, who: Who, element: Element) -> bool {
        self.resistance(who, element) >= Resistance::Resistant
    }

    /// Lets an element at someone's pack, and returns how much of its damage gets through to them.
    pub(super) fn expose(
        &mut self,
        who: Who,
        element: Element,
        exposure: Exposure,
        damage: i32,
    ) -> i32 {
        if who == Who::Player {
            self.ruin_pack(
                element,
                if element == Element::Spores {
                    Exposure::Missile
                } else {
                    exposure
                },
            );
        }
        match self.resistance(who, element) {
            Resistance::Vulnerable => damage * 3 / 2,
            Resistance::Normal => damage,
            Resistance::Resistant if element == Element::Hellfire => damage / 2,
            _ => 0,
        }
    }

    fn ruin_pack(&mut self, element: Element, exposure: Exposure) {
        let fragile = match element {
            Element::Fire | Element::Hellfire => ItemClass::Scroll,
            Element::Cold => ItemClass::Potion,
            Element::Spores => ItemClass::Food,
            _ => return,
        };
        for slot in self.slots_where(|item, _| item.kind.class() == fragile) {
            let count = self
                .player
                .pack
                .get(slot)
                .map_or(0, |carried| carried.item.count);
            let lost = (0..count)
                .filter(|_| self.dice.r(20) < exposure as i32)
                .count() as i32;
            if lost > 0
                && let Some(item) = self.player.pack.take(slot, lost)
            {
                self.tell(Event::Ruined {
                    item: self.lore.view(&item),
                    element,
                });
            }
        }
        self.player.refresh();
    }

    pub(super) fn slots_where(&self, test: impl Fn(&Item, Option<Spot>) -> bool) -> Vec<Slot> {
        self.player
            .pack
            .iter()
            .filter(|(_, carried)| test(&carried.item, carried.worn))
            .map(|(slot, _)| slot)
            .collect()
    }

    pub(super) fn hurt(&mut self, who: Who, damage: i32, blame: Blame) {
        if damage <= 0 || !self.is_alive(who) {
            return;
        }
        match who {
            Who::Player if self.player.has(Status::DeathsDoor) => {}
            Who::Player => {
                self.player.hp -= damage;
                if self.player.hp <= 0 {
                    self.end(Fate::Died(blame.cause));
                }
            }
            Who::Monster(id) => {
                let monster = &mut self.level.monsters[id];
                monster.hp -= damage;
                if monster.mind == Mind::Asleep {
                    monster.mind = Mind::Wandering;
                }
                if monster.hp <= 0 {
                    self.kill(id, blame);
                }
            }
        }
    }

    pub(super) fn heal(&mut self, who: Who, points: i32) -> bool {
        let seen = self.tell_of(who, Change::Healed);
        if who == Who::Player && self.end_status(Status::DeathsDoor) {
            let (paralysis, confusion) = (5 + self.dice.r(5), 10 + self.dice.r(10));
            self.add_status(Status::Paralysis, paralysis);
            self.add_status(Status::Confusion, confusion);
            self.player.max_hp = (self.player.max_hp - 1).max(1);
        }
        let (hp, max_hp) = self.health_mut(who);
        *hp = (*hp + points).min(*max_hp);
        seen
    }

    pub(super) fn health_mut(&mut self, who: Who) -> (&mut i32, &mut i32) {
        match who {
            Who::Player => (&mut self.player.hp, &mut self.player.max_hp),
            Who::Monster(id) => {
                let monster = &mut self.level.monsters[id];
                (&mut monster.hp, &mut monster.max_hp)
            }
        }
    }

    /// Takes hit points for good.
    pub(super) fn waste(&mut self, who: Who, points: i32, blame: Blame) {
        self.tell_of(who, Change::Wasted);
        self.shrink(who, points, blame);
    }

    fn shrink(&mut self, who: Who, points: i32, blame: Blame) {
        self.hurt(who, points, blame);
        let (hp, max_hp) = self.health_mut(who);
        *max_hp = (*max_hp - points).max(1);
        *hp = (*hp).min(*max_hp);
    }

    pub(super) fn poison(&mut self, who: Who, doses: i32, blame: Blame) {
        if self.resists(who, Element::Poison) || !self.is_alive(who) {
            return;
        }
        let Who::Monster(id) = who else {
            return self.add_status(Status::Poison, doses);
        };
        let monster = &mut self.level.monsters[id];
        let old = monster
            .enchantments
            .iter_mut()
            .find_map(|slot| slot.take_if(|held| matches!(held, Enchantment::Poison { .. })));
        let degree = if let Some(Enchantment::Poison { degree, .. }) = old {
            degree
        } else {
            0
        };
        let poison = Enchantment::Poison {
            degree: (degree + doses as u8).min(4),
            by_player: blame.is_players(),
        };
        if monster.enchant(poison) && old.is_none() {
            self.tell_of(who, Change::Enchanted(poison));
        }
    }

    pub(super) fn drain(&mut self, who: Who, blame: Blame) {
        if self.resists(who, Element::Draining) || !self.is_alive(who) {
            return;
        }
        self.tell_of(who, Change::Drained);
        let Who::Monster(id) = who else {
            return self.lose_level(blame.cause);
        };
        if self.level.monsters[id].hit_dice <= 1 {
            return self.kill(id, blame);
        }
        self.level.monsters[id].hit_dice -= 1;
        let loss = 3 + self.dice.r(6);
        self.shrink(who, loss, blame);
    }

    /// Halves the hit points of the player and of every living monster in view. It cannot kill.
    pub(super) fn torment(&mut self, blame: Blame) {
        for who in self.monsters_in_view().into_iter().chain([Who::Player]) {
            if self.holiness(who) == Holiness::Living {
                self.tell_of(who, Change::Tormented);
                let loss = *self.health_mut(who).0 / 2 - 1;
                self.hurt(who, loss, blame);
            }
        }
    }

    /// The monsters in cells that the player sees, invisible or not, but for the submerged.
    pub(super) fn monsters_in_view(&self) -> Vec<Who> {
        let exposed = self
            .level
            .monsters
            .iter()
            .filter(|monster| self.sight.contains(monster.pos) && !monster.is_submerged());
        exposed.map(|monster| Who::Monster(monster.id)).collect()
    }

    pub(super) fn gear_mut(&mut self, who: Who, spot: Spot) -> Option<&mut Item> {
        match (who, spot) {
            (Who::Player, _) => self.player.pack.item_mut(self.player.slot_on(spot)?),
            (Who::Monster(id), Spot::Weapon) => self.level.monsters[id].weapon.as_mut(),
            (Who::Monster(id), Spot::Body) => self.level.monsters[id].armour.as_mut(),
            _ => None,
        }
    }

    pub(super) fn splash_acid(&mut self, who: Who) {
        let spot = self.dice.among(&Spot::ARMOUR);
        self.corrode(who, spot);
    }

    /// Acid takes 1 from a plus. The further that is from 0, the likelier it is to be spared.
    pub(super) fn corrode(&mut self, who: Who, spot: Spot) {
        let roll = self.dice.r(100);
        let Some(item) = self.gear_mut(who, spot).filter(|item| item.can_be_cursed()) else {
            return;
        };
        if roll >= [10, 25, 40, 70, 95, 100][item.plus.abs().min(5) as usize] {
            item.plus -= 1;
            let item = *item;
            if who == Who::Player {
                self.player.refresh();
                self.tell(Event::Altered {
                    item: self.lore.view(&item),
                    by: -1,
                });
            }
        }
    }

    pub(super) fn curse(&mut self, slot: Slot) {
        if let Some(item) = self.player.pack.item_mut(slot) {
            item.cursed = true;
            item.reveal(Grade::Curse);
            let item = *item;
            self.tell(Event::Cursed(self.lore.view(&item)));
        }
    }

    /// Curses something carried. A mummy's curse may instead rot a stack of potions.
    pub(super) fn curse_something(&mut self, potions_too: bool) {
        let slots = self.slots_where(|item, _| {
            (item.can_be_cursed() && !item.cursed)
                || (potions_too && item.kind.class() == ItemClass::Potion)
        });
        let Some(&slot) = self.dice.pick(&slots) else {
            return;
        };
        match self.carried(slot) {
            Ok(item) if !item.can_be_cursed() => {
                self.tell(Event::Ruined {
                    item: self.lore.view(&item),
                    element: Element::Draining,
                });
                self.player.pack.take(slot, item.count);
                self.player.pack.add(Item {
                    kind: ItemKind::Potion(Potion::Decay),
                    ..item
                });
            }
            _ => self.curse(slot),
        }
    }
}

/// The ring and the armour brand that keep an element off.
pub(super) fn wards(element: Element) -> (Option<Ring>, Option<Brand>) {
    match element {
        Element::Fire | Element::Hellfire => {
            (Some(Ring::ProtectionFromFire), Some(Brand::FireResistance))
        }
        Element::Cold => (Some(Ring::ProtectionFromCold), Some(Brand::ColdResistance)),
        Element::Poison => (Some(Ring::PoisonResistance), Some(Brand::PoisonResistance)),
        Element::Draining => (Some(Ring::LifeProtection), None),
        _ => (None, None),
    }
}
