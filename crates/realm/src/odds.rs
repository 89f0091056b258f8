//! A character's chance to hit, as the game works it out before each blow or spell.
//!
//! The game knows a weapon or a spell by the first two letters of its name and the last, so
//! `LONG SWORD` is `LOD` and `LONG SWORD+` is `LO+`. Only three wands are known by their whole names.
//!
//! ```
//! use cresset_realm::{odds::Attack, party::{Character, Class}};
//!
//! let fighter = Character { class: Class::Fighter, agility: 12, ..Character::default() };
//! let dagger = Attack::weapon("DAGGER").unwrap();
//! assert_eq!(dagger.chance(&fighter, 2).percent(), 57);
//! ```

use cresset_apple2::Real;

use crate::party::{Character, Class, Race};

/// The kinds of weapon in which a class is more or less practised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Skill {
    Dagger,
    Axe,
    Mace,
    Bow,
    Sword,
    TwoHanded,
}

/// In ninths, by class and then by skill.
const PROFICIENCY: [[u8; 6]; 7] = [
    [5, 5, 8, 5, 5, 5],
    [9, 9, 9, 9, 9, 9],
    [8, 7, 7, 8, 7, 5],
    [7, 8, 8, 7, 9, 7],
    [9, 9, 7, 9, 7, 6],
    [9, 7, 7, 9, 7, 5],
    [8, 4, 4, 4, 4, 2],
];

/// Whether magic does damage, or changes or kills its target, which a stronger monster resists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Damage,
    Resisted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Means {
    Hands,
    Weapon(Skill),
    /// A wand, a staff or a rod.
    Device(Effect),
    Spell(Effect),
}

/// A weapon, a magical device or a spell that can be aimed at a monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    means: Means,
    base: i32,
    /// It can be used from the rear rank, if only by throwing it away.
    pub reaches: bool,
}

/// A chance out of 100.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Chance(pub f64);

impl Chance {
    /// As the game shows it at the target prompt. A hopeless one is below zero.
    pub fn percent(self) -> i32 {
        self.0.floor() as i32
    }
}

fn short(name: &str) -> String {
    name.chars().take(2).chain(name.chars().last()).collect()
}

impl Attack {
    /// The attack that a readied item makes, if it makes one.
    pub fn weapon(name: &str) -> Option<Self> {
        use {Effect::*, Means::*, Skill::*};
        let (means, base, reaches) = match (name, short(name).as_str()) {
            ("WAND OF FIRE" | "WAND OF ICE", _) | (_, "WAS" | "STR") => (Device(Damage), 90, true),
            ("WAND OF STONE", _) => (Device(Resisted), 45, true),
            (_, "STG") => (Device(Damage), 90, false),
            (_, "STH") => (Device(Resisted), 50, false),
            (_, "LID" | "FID") => (Device(Damage), 80, true),
            (_, "HAS") => (Hands, 35, false),
            (_, "DAR") => (Weapon(Dagger), 50, true),
            (_, "DA+") => (Weapon(Dagger), 80, true),
            (_, "AXE") => (Weapon(Axe), 60, true),
            (_, "AX+") => (Weapon(Axe), 90, true),
            (_, "BAE") => (Weapon(Axe), 70, false),
            (_, "BA+" | "BEE") => (Weapon(Axe), 80, false),
            (_, "MOR") => (Weapon(Mace), 50, false),
            (_, "MAE") => (Weapon(Mace), 65, false),
            (_, "MO+" | "HAK") => (Weapon(Mace), 70, false),
            (_, "MA+") => (Weapon(Mace), 95, false),
            (_, "BOW") => (Weapon(Bow), 60, true),
            (_, "BO+") => (Weapon(Bow), 90, true),
            (_, "LOD" | "BRD" | "DER") => (Weapon(Sword), 70, false),
            (_, "LO+" | "BR+" | "HOE" | "VOE") => (Weapon(Sword), 80, false),
            (_, "SWT") => (Weapon(Sword), 85, false),
            (_, "2HD") => (Weapon(TwoHanded), 70, false),
            (_, "2H+") => (Weapon(TwoHanded), 80, false),
            _ => return None,
        };
        Some(Self {
            means,
            base,
            reaches,
        })
    }

    /// The attack that a readied spell makes, if it makes one.
    pub fn spell(name: &str) -> Option<Self> {
        use Effect::*;
        let (effect, base, reaches) = match short(name).as_str() {
            "PUE" => (Damage, 80, true),
            "PHW" | "BOT" | "CON" => (Damage, 90, true),
            "FIL" | "LIT" => (Damage, 95, true),
            "ICM" => (Damage, 100, true),
            "RAE" => (Damage, 105, true),
            "SLP" => (Resisted, 50, true),
            "STE" => (Resisted, 60, false),
            "DIE" => (Resisted, 60, true),
            "KIL" => (Resisted, 65, false),
            "PAE" => (Resisted, 90, true),
            "DOW" => (Resisted, 120, true),
            _ => return None,
        };
        Some(Self {
            means: Means::Spell(effect),
            base,
            reaches,
        })
    }

    /// The attack that a readied item makes on Mordock, whom only two swords can hurt, and those
    /// only once the party is blessed. No spell can.
    pub fn on_mordock(name: &str, who: &Character, blessed: bool) -> Option<Self> {
        let short = short(name);
        let bites = short == "SWT" || (short == "HOE" && who.class == Class::Paladin);
        Self::weapon(name).filter(|_| bites && blessed)
    }

    /// The chance that it hits a monster with so many hit dice.
    pub fn chance(self, who: &Character, hit_dice: i32) -> Chance {
        let levels = i32::from(who.level()) - 1;
        let resisted = |effect| {
            f64::from(if effect == Effect::Resisted {
                hit_dice
            } else {
                0
            })
        };
        let blow = |base: i32, skill: Skill| {
            let raw = base - hit_dice + i32::from(who.agility) + 2 * levels;
            let ninths = i32::from(PROFICIENCY[who.class as usize][skill as usize]);
            // In Applesoft's own arithmetic, or a chance of just 50 might show as 49 in the game alone.
            let n = Real::from;
            let practised = (n(raw.saturating_mul(ninths)) / n(9)).stored();
            (n(100) * practised / (n(80) + n(4) / n(10) * practised))
                .stored()
                .to_f64()
        };
        let chance = match self.means {
            Means::Hands if who.class == Class::Monk => blow(50 + 10 * levels, Skill::Dagger),
            Means::Hands => blow(self.base, Skill::Dagger),
            Means::Weapon(skill) => blow(self.base, skill),
            Means::Device(effect) => f64::from(self.base) - resisted(effect),
            Means::Spell(effect) => {
                let gift = if who.race == Race::Elf { 5 } else { 0 };
                f64::from(self.base + gift) + f64::from(who.wisdom) / 4.0 - resisted(effect)
            }
        };
        Chance(chance.min(100.0))
    }
}
