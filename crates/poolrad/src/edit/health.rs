//! Hit points, condition and healing.

use super::Note;
use crate::{Character, Condition, Result, error::require, layout::sheet, tables::Level};

/// Curses, charms, poisons, diseases, blindness, and whatever holds, weakens or slows.
const AILMENTS: [u8; 25] = [
    2, 11, 13, 15, 21, 22, 29, 30, 31, 32, 33, 34, 36, 42, 43, 44, 50, 51, 52, 53, 54, 55, 57, 58,
    75,
];

impl Character {
    pub(super) fn set_max_hp(&mut self, most: u8) -> Result<()> {
        require!(most > 0, "maximum hit points run from 1 to 255, not 0");
        self.sheet.set(sheet::MAX_HP, most);
        self.sheet.set(sheet::HP, self.hp().min(most));
        Ok(())
    }

    pub(super) fn set_condition(&mut self, condition: Condition) {
        self.sheet.set(sheet::CONDITION, condition as u8);
        self.sheet.set(sheet::ACTIVE, condition.can_act());
        if condition.is_down() {
            self.sheet.set(sheet::HP, 0);
        } else if condition.can_act() {
            self.sheet.set(sheet::HP, self.hp().max(1));
        }
    }

    pub(super) fn set_hp(&mut self, hp: u8) -> Result<()> {
        let most = self.max_hp();
        require!(
            hp <= most,
            "{hp} hit points is over the maximum of {most}; raise max_hp too"
        );
        match (self.condition(), hp) {
            (Some(Condition::Okay), 0) => self.set_condition(Condition::Unconscious),
            (Some(Condition::Unconscious | Condition::Dying), 1..) => {
                self.set_condition(Condition::Okay)
            }
            (condition, _) => require!(
                hp == 0 || condition != Some(Condition::Dead),
                "the dead have no hit points; set the condition to Okay too"
            ),
        }
        self.sheet.set(sheet::HP, hp);
        Ok(())
    }

    pub(super) fn heal(&mut self) -> Note {
        self.restore_levels();
        self.sheet.set(sheet::MAX_HP, self.max_hp().max(1));
        self.set_condition(Condition::Okay);
        self.sheet.set(sheet::HP, self.max_hp());
        self.sheet.set(sheet::SIDE, 0);
        self.remove_effects(&AILMENTS)
    }

    /// As the Restoration spell does: each level goes to the class whose next one comes cheapest,
    /// and experience rises to what that level needs.
    fn restore_levels(&mut self) {
        for _ in 0..self.levels_drained() {
            let next = self
                .levels()
                .into_iter()
                .filter_map(|(calling, level)| Level::get(calling, level.checked_add(1)?));
            let Some(row) = next.min_by_key(|row| row.xp) else {
                break;
            };
            self.sheet
                .set(sheet::LEVELS.at(row.class as usize), row.level);
            self.sheet.set(sheet::XP, self.experience().max(row.xp));
        }
        let drained = self.sheet.get(sheet::HP_DRAINED);
        for field in [sheet::MAX_HP, sheet::HP_ROLLED] {
            self.sheet.set(field, self.sheet.get(field) + drained);
        }
        self.sheet.set(sheet::LEVELS_DRAINED, 0);
        self.sheet.set(sheet::HP_DRAINED, 0);
    }
}
