//! The spell book, and the spells in mind.

use super::Pick;
use crate::{
    Character, Result,
    character::PENDING,
    error::{refusal, require},
    layout::sheet,
    tables::{SPELLS, Spell},
};

impl Character {
    /// Some spells share a name with one of the other class, so the first that `suits` is meant.
    fn pick_spells(
        &self,
        pick: &Pick,
        suits: impl Fn(&Spell) -> bool,
    ) -> Result<Vec<&'static Spell>> {
        let mut spells: Vec<_> = SPELLS
            .iter()
            .filter(|spell| *pick != Pick::All || suits(spell))
            .collect();
        spells.sort_by_key(|spell| (!suits(spell), self.level(spell.class) == 0));
        pick.among(
            "spell",
            spells
                .into_iter()
                .map(|spell| (spell.id.into(), spell.name.clone(), spell)),
        )
    }

    fn set_known(&mut self, spell: &Spell, known: bool) {
        if self.knows(spell) != known {
            self.sheet
                .set(sheet::SPELL_BOOK.at(usize::from(spell.id) - 1), known);
        }
    }

    pub(super) fn learn(&mut self, pick: &Pick) -> Result<()> {
        for spell in self.pick_spells(pick, |spell| {
            self.slots(spell.class, spell.level) > 0 && !self.knows(spell)
        })? {
            require!(
                self.level(spell.class) > 0,
                "{} is a {} spell, which a {} cannot learn",
                spell.name,
                spell.class,
                self.class()
            );
            require!(spell.level > 0, "{} is found only on scrolls", spell.name);
            self.set_known(spell, true);
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, pick: &Pick) -> Result<()> {
        for spell in self.pick_spells(pick, |spell| self.knows(spell))? {
            self.set_known(spell, false);
            while self.clear_one(spell) {}
        }
        Ok(())
    }

    pub(super) fn memorise(&mut self, pick: &Pick) -> Result<()> {
        require!(*pick != Pick::All, "name each spell to memorise");
        let has_room = |who: &Self, spell: &Spell| {
            who.slots_used(spell.class, spell.level) < who.slots(spell.class, spell.level)
        };
        for spell in self.pick_spells(pick, |spell| self.knows(spell) && has_room(self, spell))? {
            let Spell {
                name, class, level, ..
            } = spell;
            require!(
                self.knows(spell),
                "{name} is not in the spell book; learn it first"
            );
            let slots = self.slots(*class, *level);
            require!(
                has_room(self, spell),
                "there is no room for {name}: the limit is {slots} level {level} {class} spells"
            );
            // The game fills the list from its end.
            let free = self
                .sheet
                .raw_mut(sheet::MEMORISED)
                .iter_mut()
                .rfind(|byte| **byte == 0);
            *free.ok_or_else(|| refusal!("the list of memorised spells is full"))? = spell.id;
        }
        Ok(())
    }

    pub(super) fn unmemorise(&mut self, pick: &Pick) -> Result<()> {
        if *pick == Pick::All {
            self.sheet.raw_mut(sheet::MEMORISED).fill(0);
            return Ok(());
        }
        let held = self.memorised();
        for spell in self.pick_spells(pick, |spell| held.iter().any(|held| held.id == spell.id))? {
            require!(self.clear_one(spell), "{} is not memorised", spell.name);
        }
        Ok(())
    }

    fn clear_one(&mut self, spell: &Spell) -> bool {
        let copies = self
            .sheet
            .raw_mut(sheet::MEMORISED)
            .iter_mut()
            .filter(|byte| **byte & !PENDING == spell.id);
        // One that is still waiting for rest is the least loss.
        copies
            .max_by_key(|byte| **byte)
            .map(|byte| *byte = 0)
            .is_some()
    }

    pub(super) fn rest(&mut self) {
        self.sheet
            .raw_mut(sheet::MEMORISED)
            .iter_mut()
            .for_each(|byte| *byte &= !PENDING);
        self.sheet.set(sheet::REST_HOURS, 0);
    }
}
