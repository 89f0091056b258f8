//! Keeping a good blade out of a jelly's acid.
//!
//! A jelly hardly hurts, but it eats a plus from most weapons that touch it, and a game meets a dozen.
//! So the bot fights a lone one with missiles and its fists.

use super::{Bot, outfit::is_one_handed, tracks::Track};
use crate::{
    Seen,
    content::*,
    rules::{Command, ItemView, Slot},
};

/// From this plus, acid all but never bites.
const PROOF: f32 = 4.0;

impl Bot {
    /// A change of weapon for some enemies, the nearest first.
    pub(super) fn mind_acid(&mut self, seen: Seen, enemies: &[&Track]) -> Option<Command> {
        let me = seen.player();
        let best = self.pack.outfit.slot(Spot::Weapon)?;
        let corrodes = |track: &Track| track.monster.species().has(Special::Corrodes);
        let near = |track: &&&Track| me.pos().distance(track.foe.pos) <= 3;
        let others = enemies
            .iter()
            .filter(near)
            .any(|track| !corrodes(track) && track.monster.hit_dice() > 2);
        let jelly = corrodes(enemies[0]) && me.pos().distance(enemies[0].foe.pos) <= 2;
        seen.may_vacate(Spot::Weapon).ok()?;
        if me.slot_on(Spot::Weapon) == Some(best) {
            let command = self
                .put_away(seen, best)
                .filter(|_| jelly && !others && me.hp() * 5 > me.max_hp() * 2)?;
            self.notes.disarmed = true;
            Some(command)
        } else {
            (self.notes.disarmed
                && !enemies.iter().filter(near).any(|track| corrodes(track))
                && !corrodes(enemies[0]))
            .then_some(Command::Equip(best))
            .filter(|_| seen.item(best).is_some_and(|item| is_one_handed(&item)))
        }
    }

    fn put_away(&self, seen: Seen, best: Slot) -> Option<Command> {
        let (me, pack) = (seen.player(), &self.pack);
        let fits = |item: &ItemView| item.cursed != Some(true) && is_one_handed(item);
        seen.item(best)
            .filter(|item| fits(item) && pack.likely_plus(item, Some(best)) < PROOF)?;
        (me.fighting() >= 40).then_some(Command::Remove(best))
    }
}
