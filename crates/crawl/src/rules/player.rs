//! The character, and the numbers that follow from class, level and gear.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

use cresset_core::Dice;
use serde::{Deserialize, Serialize};

use super::{
    ItemKind, MonsterId, Name, Pos, Slot, gear::Gear, growth::Gain, item::Item, loot, pack::Pack,
};
use crate::content::*;

/// One of the three stats. At 0 it kills.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "plain words")]
pub enum Stat {
    Strength,
    Intelligence,
    Dexterity,
}

impl Stat {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Strength, Self::Intelligence, Self::Dexterity];
}

/// How well fed the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Hunger {
    /// At 500 food. Death comes at 100.
    Fainting,
    /// At 1000.
    Starving,
    /// At 2600.
    Hungry,
    /// Between.
    Fed,
    /// From 7000.
    Full,
    /// From 11000: no more can be eaten.
    Engorged,
}

/// What the pack's weight costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Burden {
    /// Nothing.
    Light,
    /// 2 more time and food for each action.
    Encumbered,
    /// 5 more, and no climbing.
    Overloaded,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Status, i32>", into = "BTreeMap<Status, i32>")]
pub(super) struct Statuses([i32; Status::ALL.len()]);

impl Index<Status> for Statuses {
    type Output = i32;

    #[inline]
    fn index(&self, status: Status) -> &i32 {
        &self.0[status as usize]
    }
}

impl IndexMut<Status> for Statuses {
    #[inline]
    fn index_mut(&mut self, status: Status) -> &mut i32 {
        &mut self.0[status as usize]
    }
}

impl From<BTreeMap<Status, i32>> for Statuses {
    fn from(map: BTreeMap<Status, i32>) -> Self {
        Self(Status::ALL.map(|status| map.get(&status).copied().unwrap_or(0)))
    }
}

impl From<Statuses> for BTreeMap<Status, i32> {
    fn from(statuses: Statuses) -> Self {
        Status::ALL
            .into_iter()
            .zip(statuses.0)
            .filter(|&(_, left)| left > 0)
            .collect()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Score {
    pub now: i32,
    pub best: i32,
}

/// The character. Its public methods give what the player is shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub(super) class: Class,
    pub(super) pos: Pos,
    pub(super) hp: i32,
    pub(super) max_hp: i32,
    pub(super) magic: i32,
    pub(super) base_magic: i32,
    pub(super) stats: [Score; 3],
    /// What each level after the first gave, so that draining takes back just that.
    pub(super) gains: Vec<Gain>,
    pub(super) best_level: i32,
    pub(super) experience: i32,
    pub(super) spell_levels: i32,
    pub(super) spells: Vec<Spell>,
    pub(super) food: i32,
    pub(super) gold: i32,
    /// Hundredths of the next hit point and magic point.
    pub(super) healing: i32,
    pub(super) recharging: i32,
    pub(super) statuses: Statuses,
    pub(super) pack: Pack,
    /// Whom allies attack.
    pub(super) foe: Option<MonsterId>,
    pub(super) kills: BTreeMap<Species, u32>,
    #[serde(skip)]
    pub(super) gear: Gear,
}

impl Player {
    /// The most spells that can be known.
    pub const MOST_SPELLS: usize = 21;
    pub(super) const MOST_FOOD: i32 = 12_000;

    pub(super) fn new(class: Class, dice: &mut Dice) -> Self {
        let mut stats = [class.strength, class.intelligence, class.dexterity];
        for _ in 0..8 {
            stats[dice.r(3) as usize] += 1;
        }
        let mut kit = vec![(
            Item::new(ItemKind::Weapon(dice.among(class.weapons))),
            Some(Spot::Weapon),
        )];
        kit.extend(
            class
                .armour
                .iter()
                .map(|&armour| (Item::new(ItemKind::Armour(armour)), Some(armour.spot))),
        );
        let extra = match class {
            Class::Fighter => None,
            Class::Wizard => Some(loot::complete(ItemKind::Book(dice.among(&Book::ALL[..4])))),
            Class::Priest => {
                Some(Item::new(ItemKind::Potion(Potion::Healing)).times(dice.between(2, 3)))
            }
            Class::Thief => {
                Some(Item::new(ItemKind::Missile(Missile::Dart)).times(dice.between(5, 10)))
            }
        };
        kit.extend(
            extra
                .into_iter()
                .chain([Item::new(ItemKind::Food(Food::BreadRation))])
                .map(|item| (item, None)),
        );
        let mut pack = Pack::default();
        for (item, spot) in kit {
            let slot = pack.add(item.identified()).expect("the pack is empty");
            pack.set_worn(slot, spot);
        }
        let mut player = Self {
            class,
            pos: Pos::FIRST,
            hp: class.hp,
            max_hp: class.hp,
            magic: class.magic,
            base_magic: class.magic,
            stats: stats.map(|stat| Score {
                now: stat,
                best: stat,
            }),
            gains: Vec::new(),
            best_level: 1,
            experience: 0,
            spell_levels: class.spell_levels,
            spells: if class == Class::Wizard {
                vec![Spell::MagicDart]
            } else {
                Vec::new()
            },
            food: 6000,
            gold: dice.r(10),
            healing: 0,
            recharging: 0,
            statuses: Statuses::default(),
            pack,
            foe: None,
            kills: BTreeMap::new(),
            gear: Gear::default(),
        };
        player.refresh();
        player
    }

    #[inline]
    pub(super) fn rings(&self, ring: Ring) -> i32 {
        self.gear.rings[ring as usize].into()
    }

    #[inline]
    pub(super) fn wears(&self, brand: Brand) -> bool {
        self.gear.brands[brand as usize]
    }

    pub(super) fn item_on(&self, spot: Spot) -> Option<Item> {
        Some(self.pack.get(self.slot_on(spot)?)?.item)
    }

    #[inline]
    pub(super) fn sees_invisible(&self) -> bool {
        self.rings(Ring::SeeInvisible) > 0 || self.wears(Brand::SeeInvisible)
    }

    /// Its class.
    pub fn class(&self) -> Class {
        self.class
    }

    /// Where the player is.
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// Hit points.
    pub fn hp(&self) -> i32 {
        self.hp
    }

    /// Hit points when unhurt.
    pub fn max_hp(&self) -> i32 {
        self.max_hp
    }

    /// Magic points.
    pub fn magic(&self) -> i32 {
        self.magic
    }

    /// Magic points when rested.
    pub fn max_magic(&self) -> i32 {
        (self.base_magic
            + 9 * self.rings(Ring::MagicalPower)
            + 13 * i32::from(self.gear.staff == Some(Staff::MagicalPower)))
        .max(0)
    }

    /// Experience level, from 1 to 27.
    pub fn level(&self) -> i32 {
        1 + self.gains.len() as i32
    }

    /// Experience points.
    pub fn experience(&self) -> i32 {
        self.experience
    }

    /// Gold.
    pub fn gold(&self) -> i32 {
        self.gold
    }

    /// Food in the stomach. An ordinary turn uses 4.
    pub fn food(&self) -> i32 {
        self.food
    }

    /// The spells that are known, in the order of their letters.
    pub fn spells(&self) -> &[Spell] {
        &self.spells
    }

    /// Room to learn more.
    pub fn spell_levels(&self) -> i32 {
        self.spell_levels.max(0)
    }

    /// A stat, with gear and might.
    pub fn stat(&self, stat: Stat) -> i32 {
        let might = stat == Stat::Strength && self.is_mighty();
        self.stats[stat as usize].now + self.gear.stats[stat as usize] + 5 * i32::from(might)
    }

    /// The points of a stat that have been drained and could be restored.
    pub fn stat_lost(&self, stat: Stat) -> i32 {
        self.stats[stat as usize].best - self.stats[stat as usize].now
    }

    /// Armour class.
    pub fn ac(&self) -> i32 {
        self.gear.ac.max(0)
    }

    /// Evasion.
    pub fn evasion(&self) -> i32 {
        10 + self.gear.evasion
            + if self.class == Class::Thief {
                self.level() / 3
            } else {
                0
            }
    }

    /// How well the shield blocks.
    pub fn shield(&self) -> i32 {
        self.gear.shield.max(0)
    }

    fn trained(&self, start: i32, gain: i32) -> i32 {
        start + gain * (self.level() - 1)
    }

    /// Skill hand to hand.
    pub fn fighting(&self) -> i32 {
        self.trained(self.class.fighting, self.class.fighting_gain) + 30 * self.rings(Ring::Slaying)
    }

    /// Skill with missiles.
    pub fn throwing(&self) -> i32 {
        self.trained(self.class.throwing, self.class.throwing_gain)
    }

    pub(super) fn magic_resistance(&self) -> i32 {
        self.trained(
            self.class.magic_resistance,
            self.class.magic_resistance_gain,
        ) + 30 * self.rings(Ring::ProtectionFromMagic)
            + 20 * i32::from(self.wears(Brand::MagicResistance))
    }

    /// The power with which a spell would be cast.
    pub fn power(&self, spell: Spell) -> i32 {
        let ability = self.trained(self.class.magic_ability, self.class.magic_ability_gain)
            + 20 * self.rings(Ring::Wizardry)
            + 30 * i32::from(self.gear.staff == Some(Staff::Wizardry));
        let power = ability * self.stat(Stat::Intelligence).max(0) / 10;
        match (
            self.gear.staff.and_then(|staff| staff.boosts),
            spell.booster,
        ) {
            (Some(staff), Some(spell)) if staff == spell => power * 2,
            (Some(Element::Fire), Some(Element::Cold))
            | (Some(Element::Cold), Some(Element::Fire)) => power / 2,
            _ => power,
        }
    }

    /// The food that a spell would cost.
    pub fn food_cost(&self, spell: Spell) -> i32 {
        match (self.gear.staff, spell) {
            (Some(Staff::Energy), _) | (Some(Staff::Smiting), Spell::Smiting) => 0,
            _ => (spell.food - self.power(spell)).max(10),
        }
    }

    /// The turns left of a lasting effect, or the degree of poison or rot.
    #[inline]
    pub fn status(&self, status: Status) -> i32 {
        self.statuses[status]
    }

    /// Whether a lasting effect is running.
    #[inline]
    pub fn has(&self, status: Status) -> bool {
        self.statuses[status] > 0
    }

    pub(super) fn is_mighty(&self) -> bool {
        self.has(Status::Might) || self.has(Status::Berserk)
    }

    /// Whether the player is off the ground, by magic or by gear.
    pub fn is_levitating(&self) -> bool {
        self.has(Status::Levitation)
            || self.rings(Ring::Levitation) > 0
            || self.wears(Brand::Levitation)
    }

    /// Whether the player is invisible, by magic or by gear.
    #[inline]
    pub fn is_invisible(&self) -> bool {
        self.has(Status::Invisible)
            || self.rings(Ring::Invisibility) > 0
            || self.wears(Brand::Invisibility)
    }

    /// The letter of what is worn or held somewhere.
    pub fn slot_on(&self, spot: Spot) -> Option<Slot> {
        self.gear.worn[spot as usize]
    }

    /// Where an item is worn or held.
    pub fn spot_of(&self, slot: Slot) -> Option<Spot> {
        self.pack.get(slot)?.worn
    }

    /// Whether the Orb of Zot is in the pack.
    pub fn has_orb(&self) -> bool {
        self.gear.orb
    }

    /// The weight of the pack.
    pub fn load(&self) -> i32 {
        self.gear.load
    }

    /// The most that can be carried. Burden begins 1000 below it.
    pub fn capacity(&self) -> i32 {
        1000 + 200 * self.stat(Stat::Strength)
    }

    /// What the load costs.
    pub fn burden(&self) -> Burden {
        match self.capacity() - self.load() {
            ..=500 => Burden::Overloaded,
            501..=1000 => Burden::Encumbered,
            _ => Burden::Light,
        }
    }

    /// How well fed the player is.
    pub fn hunger(&self) -> Hunger {
        match self.food {
            ..=500 => Hunger::Fainting,
            501..=1000 => Hunger::Starving,
            1001..=2600 => Hunger::Hungry,
            2601..7000 => Hunger::Fed,
            7000..11_000 => Hunger::Full,
            _ => Hunger::Engorged,
        }
    }

    pub(super) fn burden_cost(&self) -> i32 {
        [0, 2, 5][self.burden() as usize]
    }

    /// The time of an ordinary action: 10, and more under a load.
    pub fn action_time(&self) -> i32 {
        10 + self.burden_cost() + 2 * i32::from(self.wears(Brand::Ponderousness))
    }

    /// The time of a melee blow with what is in hand.
    pub fn blow_time(&self) -> i32 {
        let delay = match self.item_on(Spot::Weapon).map(|item| item.kind) {
            Some(ItemKind::Weapon(weapon)) => weapon.delay,
            Some(ItemKind::Staff(_)) => 12,
            _ => 10,
        };
        self.action_time() * delay / 10
    }

    /// Hundredths of a hit point regained each turn, leaving rings aside.
    pub fn natural_healing(&self) -> i32 {
        let level = self.level();
        6 + 2 * [2, 3, 4, 6, 8, 10]
            .iter()
            .filter(|&&step| level >= step)
            .count() as i32
            + (level - 10).max(0) / 2
    }

    /// How many of each kind the player has killed.
    pub fn kills(&self) -> impl Iterator<Item = (Name, u32)> {
        self.kills.iter().map(|(&species, &count)| {
            (
                Name {
                    species,
                    base: None,
                },
                count,
            )
        })
    }
}
