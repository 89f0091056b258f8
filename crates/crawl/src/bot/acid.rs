//! Keeping gear out of a jelly's acid.
//!
//! A jelly hardly hurts, but it eats a plus from most things that touch it, and a game meets a dozen.
//! So the bot undresses for a lone one, and fights it with a spare blade or its fists.

use super::{Bot, outfit::is_one_handed};
use crate::{
    Seen,
    content::*,
    rules::{Command, ItemKind, ItemView, Monster},
};

/// From this plus, acid all but never bites.
const PROOF: f32 = 4.0;

impl Bot {
    /// A change of gear for the enemies in view, the nearest first.
    pub(super) fn mind_acid(&mut self, seen: Seen, monsters: &[&Monster]) -> Option<Command> {
        let me = seen.player();
        let corrodes = |monster: &&Monster| monster.species().has(Special::Corrodes);
        let Some(jelly) = monsters
            .iter()
            .copied()
            .find(corrodes)
            .filter(|jelly| me.pos().distance(jelly.pos()) <= 4)
        else {
            return if self.notes.disarmed && !monsters.iter().any(corrodes) {
                self.arm(seen, monsters[0])
            } else {
                None
            };
        };
        if monsters
            .iter()
            .any(|monster| !corrodes(monster) && monster.hit_dice() > 2)
            || me.hp() * 5 < me.max_hp() * 2
        {
            return if self.notes.disarmed && !corrodes(&monsters[0]) {
                self.arm(seen, monsters[0])
            } else {
                None
            };
        }
        let at_risk = |&spot: &Spot| {
            seen.may_vacate(spot).is_ok()
                && seen
                    .item_on(spot)
                    .is_some_and(|item| (item.plus.unwrap_or(0) as f32) < PROOF)
        };
        let undress = || {
            [
                Spot::Shield,
                Spot::Cloak,
                Spot::Head,
                Spot::Hands,
                Spot::Feet,
                Spot::Body,
            ]
            .into_iter()
            .find(at_risk)
            .and_then(|spot| me.slot_on(spot))
            .map(Command::Remove)
        };
        let command = undress().filter(|_| me.level() >= 6).or_else(|| {
            self.put_weapon_away(seen)
                .filter(|_| me.pos().distance(jelly.pos()) <= 2)
        })?;
        (self.notes.disarmed, self.notes.linger) = (true, 6);
        Some(command)
    }

    fn put_weapon_away(&self, seen: Seen) -> Option<Command> {
        let (me, pack) = (seen.player(), &self.pack);
        let best = pack
            .outfit
            .slot(Spot::Weapon)
            .filter(|&best| me.slot_on(Spot::Weapon) == Some(best))?;
        let fits = |item: &ItemView| item.cursed != Some(true) && is_one_handed(item);
        seen.item(best)
            .filter(|item| fits(item) && pack.likely_plus(item, Some(best)) < PROOF)?;
        let can_uncurse = pack.find(ItemKind::Scroll(Scroll::RemoveCurse)).is_some();
        let fists_will_do = me.class().fighting_gain * me.level() >= 48;
        let spare = pack.items.iter().find(|(slot, item)| {
            *slot != best
                && fits(item)
                && (item.cursed.is_some() || (can_uncurse && !fists_will_do))
                && pack.likely_plus(item, Some(*slot)) > -PROOF
        });
        spare
            .map(|&(slot, _)| Command::Equip(slot))
            .or(fists_will_do.then_some(Command::Remove(best)))
    }

    /// Takes up again what there is time for.
    fn arm(&self, seen: Seen, nearest: &Monster) -> Option<Command> {
        let me = seen.player();
        let time = me.pos().distance(nearest.pos()) > 2;
        let one_handed = |slot| seen.item(slot).is_some_and(|item| is_one_handed(&item));
        let fits = |spot| match spot {
            Spot::Weapon => self.pack.outfit.slot(spot).is_some_and(one_handed),
            Spot::Shield => me.slot_on(Spot::Weapon).is_none_or(one_handed),
            _ => time,
        };
        let missing = [Spot::Weapon, Spot::Shield, Spot::Body]
            .into_iter()
            .filter(|&spot| fits(spot) && seen.may_vacate(spot).is_ok());
        missing
            .filter_map(|spot| self.pack.outfit.slot(spot))
            .find(|&slot| me.spot_of(slot).is_none())
            .map(Command::Equip)
    }
}
