//! Gaining and losing experience levels and stats.

use serde::{Deserialize, Serialize};

use super::{Cause, Event, Fate, Player, Stat, World};
use crate::content::*;

/// What one level gave.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Gain {
    hp: i32,
    magic: i32,
    spell_levels: i32,
}

/// What priests are granted, every third level. Smiting only stands in for one already known.
const GRANTS: [Spell; 7] = [
    Spell::LesserHealing,
    Spell::RepelUndead,
    Spell::HealOther,
    Spell::Purification,
    Spell::GreaterHealing,
    Spell::Smiting,
    Spell::HolyWord,
];

impl Player {
    /// The highest experience level.
    pub const TOP_LEVEL: i32 = 27;

    /// The experience that must be passed to reach a level.
    pub fn threshold(level: i32) -> i32 {
        match level {
            ..=1 => 0,
            2..=11 => 10 << (level - 1),
            _ => 10_240 * (level - 10),
        }
    }
}

impl World {
    pub(super) fn gain_experience(&mut self, points: i32) {
        self.player.experience = self.player.experience.saturating_add(points);
        while self.player.level() < Player::TOP_LEVEL
            && self.player.experience > Player::threshold(self.player.level() + 1)
        {
            self.gain_level();
        }
    }

    fn gain_level(&mut self) {
        let player = &mut self.player;
        let class = player.class;
        let magic = class.magic_gain.roll(&mut self.dice, 0);
        let gain = Gain {
            hp: class.hp_gain.roll(&mut self.dice, 0),
            magic,
            spell_levels: class.spell_levels_gain.unwrap_or(5 - magic),
        };
        player.gains.push(gain);
        player.max_hp += gain.hp;
        if !player.has(Status::DeathsDoor) {
            player.hp += gain.hp;
        }
        player.base_magic += gain.magic;
        player.magic += gain.magic;
        player.spell_levels += gain.spell_levels;
        let level = player.level();
        let first_time = level > player.best_level;
        player.best_level = player.best_level.max(level);
        self.tell(Event::LevelGained(level));
        if first_time && class == Class::Priest && level % 3 == 0 {
            self.grant_spell(level);
        }
    }

    fn grant_spell(&mut self, level: i32) {
        let first = if level < 18 { level / 3 - 1 } else { level / 3 };
        let spells = &mut self.player.spells;
        let granted = GRANTS
            .into_iter()
            .skip(first as usize)
            .find(|spell| !spells.contains(spell));
        match granted.filter(|_| spells.len() < Player::MOST_SPELLS) {
            Some(spell) => {
                spells.push(spell);
                self.tell(Event::SpellGranted(spell));
            }
            None => self.player.spell_levels += self.dice.between(1, 4),
        }
    }

    /// Takes a level, leaving the player just short of it.
    pub(super) fn lose_level(&mut self, cause: Cause) {
        let player = &mut self.player;
        let Some(gain) = player.gains.pop() else {
            return self.end(Fate::Died(cause));
        };
        player.experience = Player::threshold(player.level() + 1);
        player.max_hp = (player.max_hp - gain.hp).max(1);
        player.hp = player.hp.min(player.max_hp);
        player.base_magic -= gain.magic;
        player.magic = player.magic.min(player.max_magic());
        player.spell_levels -= gain.spell_levels;
        self.tell(Event::LevelLost(self.player.level()));
    }

    pub(super) fn raise_stat(&mut self, stat: Stat, points: i32) {
        let score = &mut self.player.stats[stat as usize];
        score.now += points;
        score.best += points;
        self.tell(Event::StatChanged { stat, by: points });
    }

    pub(super) fn drain_stat(&mut self, stat: Stat, points: i32) {
        if self.player.rings(Ring::SustainAbilities) == 0 && points > 0 {
            self.player.stats[stat as usize].now -= points;
            self.tell(Event::StatChanged { stat, by: -points });
            self.check_stats();
        }
    }

    /// Returns whether there was anything to restore.
    pub(super) fn restore_stat(&mut self, stat: Stat) -> bool {
        let lost = self.player.stat_lost(stat);
        self.player.stats[stat as usize].now += lost;
        lost > 0 && self.tell(Event::StatChanged { stat, by: lost })
    }

    pub(super) fn check_stats(&mut self) {
        if let Some(stat) = Stat::ALL
            .into_iter()
            .find(|&stat| self.player.stat(stat) <= 0)
        {
            self.end(Fate::Died(Cause::StatGone(stat)));
        }
    }
}
