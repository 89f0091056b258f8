//! What each spell, wand, potion and scroll at hand would do in a fight.

use super::{pack::Pack, temper::Temper, worth};
use crate::{
    Seen,
    content::*,
    rules::{Aim, Command, ItemKind, ItemView, Monster, SIGHT, Slot, Stat, WAND_POWER},
};

/// The points for drinking something unknown in a fight.
const GAMBLE: f32 = 150.0;
/// The points for a noise that wakes much of the level.
const DIN: f32 = 60.0;

/// An effect, as far as the forecast cares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A bolt or enchantment, at a power.
    Bolt(Bolt, i32),
    /// So much harm that cannot miss.
    Smite(f32),
    /// A thrown thing, with its accuracy, its damage die and its range.
    Missile {
        to_hit: i32,
        die: i32,
        range: i32,
    },
    /// A cloud over one cell, or over nine.
    Cloud {
        cloud: Cloud,
        wide: bool,
    },
    Heal(f32),
    Haste,
    Might,
    Vanish,
    /// Fear, on everything or only on the unholy.
    Scare {
        all: bool,
    },
    Summon,
    /// Something untried, with the chance that it ends the fight.
    Gamble(f32),
    Teleport,
    /// A short jump, to a chosen cell or any.
    Blink {
        chosen: bool,
    },
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Cast(Spell),
    Zap(Slot),
    Quaff(Slot),
    Read(Slot),
    Throw(Slot),
    Wear(Slot),
    /// Frees a finger.
    Remove(Slot),
}

/// Something that can be done now.
#[derive(Clone, Copy, Debug)]
pub struct Power {
    source: Source,
    pub effect: Effect,
    pub magic: f32,
    /// The points for what it uses up.
    pub price: f32,
    /// How many times it could be done, as far as is known.
    pub uses: f32,
    /// The further points if what is thrown cannot be fetched.
    pub loss: f32,
}

impl Power {
    pub fn command(&self, aim: Aim) -> Command {
        match self.source {
            Source::Cast(spell) => Command::Cast(spell, spell.aiming.map(|_| aim)),
            Source::Zap(slot) => Command::Zap(slot, aim),
            Source::Quaff(slot) => Command::Quaff(slot),
            Source::Read(slot) => Command::Read(slot),
            Source::Wear(slot) => Command::Equip(slot),
            Source::Remove(slot) => Command::Remove(slot),
            Source::Throw(slot) => Command::Throw(slot, aim),
        }
    }
}

/// All that can be done now, and how many missiles there are.
pub fn at_hand(seen: Seen, pack: &Pack) -> (Vec<Power>, i32) {
    let me = seen.player();
    let clear_headed = !me.has(Status::Confusion);
    let mut powers = Vec::with_capacity(24);
    let mut add = |source, effect, magic: f32, price| {
        let uses = match source {
            Source::Cast(_) => (me.magic() as f32 / magic).floor(),
            Source::Wear(_) | Source::Remove(_) => 1.0,
            Source::Zap(slot) | Source::Quaff(slot) | Source::Read(slot) | Source::Throw(slot) => {
                seen.item(slot)
                    .filter(|item| item.kind.is_some())
                    .map_or(0, |item| item.charges.unwrap_or(item.count)) as f32
            }
        };
        let din = if matches!(effect, Effect::Bolt(Bolt::Lightning, _)) {
            DIN
        } else {
            0.0
        };
        let power = Power {
            source,
            effect,
            magic,
            price: price + din,
            uses,
            loss: match source {
                Source::Throw(slot)
                    if seen
                        .item(slot)
                        .is_some_and(|item| item.class == ItemClass::Weapon) =>
                {
                    4.0
                }
                _ => 0.0,
            },
        };
        powers.push(power);
        // This wand is as good on oneself.
        if matches!(
            (source, effect),
            (Source::Zap(_), Effect::Bolt(Bolt::Teleport, _))
        ) {
            powers.push(Power {
                effect: Effect::Teleport,
                ..power
            });
        }
    };
    for &spell in me.spells() {
        if clear_headed
            && seen.may_cast(spell).is_ok()
            && let Some(effect) = of_spell(spell, me.power(spell))
        {
            add(
                Source::Cast(spell),
                effect,
                spell.level as f32,
                me.food_cost(spell) as f32 * Temper::of(me).famine
                    / (me.food() + pack.nutrition) as f32,
            );
        }
    }
    // What is hoarded is lost at death, and on the last levels there is less to hoard it for.
    let thrift = (2.0 + 4.0 / me.level() as f32)
        * if seen.place().progress() >= 33 {
            0.35
        } else {
            1.0
        };
    // The best weapon to throw, and the best ammunition.
    let (mut missiles, mut best_missiles) = (0, [None::<(i32, Slot, Effect)>; 2]);
    for &(slot, item) in &pack.items {
        match item.kind {
            Some(ItemKind::Potion(potion)) => {
                let effect = match potion {
                    Potion::Healing | Potion::HealWounds => Effect::Heal(potion.amount.mean(0)),
                    Potion::Speed => Effect::Haste,
                    Potion::Might => Effect::Might,
                    Potion::Invisibility => Effect::Vanish,
                    _ => continue,
                };
                add(
                    Source::Quaff(slot),
                    effect,
                    0.0,
                    thrift * worth::of_potion(seen, potion),
                );
            }
            None if item.class == ItemClass::Potion
                && !seen.knows(ItemKind::Potion(Potion::HealWounds)) =>
            {
                add(
                    Source::Quaff(slot),
                    Effect::Heal(5.5),
                    0.0,
                    GAMBLE - item.count as f32,
                )
            }
            Some(ItemKind::Ring(Ring::Invisibility)) if !me.is_invisible() => {
                let mut hands = [Spot::RightRing, Spot::LeftRing]
                    .into_iter()
                    .filter(|&hand| seen.may_vacate(hand).is_ok());
                if hands.clone().any(|hand| me.slot_on(hand).is_none()) {
                    add(Source::Wear(slot), Effect::Vanish, 0.0, 3.0);
                } else if let Some(other) = hands.find_map(|hand| me.slot_on(hand)) {
                    add(Source::Remove(other), Effect::Vanish, 0.0, 15.0);
                }
            }
            _ if !clear_headed => {}
            None if item.class == ItemClass::Scroll && !item.tried => {
                add(Source::Read(slot), Effect::Gamble(0.13), 0.0, 8.0)
            }
            None if item.class == ItemClass::Wand
                && !pack.has_failed(&item)
                && item.charges != Some(0) =>
            {
                add(Source::Zap(slot), Effect::Gamble(0.4), 0.0, 40.0)
            }
            Some(ItemKind::Scroll(scroll)) => {
                let effect = match scroll {
                    Scroll::Teleportation => Effect::Teleport,
                    Scroll::Blinking => Effect::Blink { chosen: true },
                    Scroll::Fear => Effect::Scare { all: true },
                    Scroll::Summoning => Effect::Summon,
                    _ => continue,
                };
                add(
                    Source::Read(slot),
                    effect,
                    0.0,
                    thrift * worth::of_scroll(scroll),
                );
            }
            Some(ItemKind::Wand(wand)) if item.charges != Some(0) => add(
                Source::Zap(slot),
                of_bolt(wand.bolt, WAND_POWER),
                0.0,
                thrift * worth::of_charge(seen, wand) + 1.0,
            ),
            _ if worth::is_for_throwing(&item)
                && me.spot_of(slot).is_none()
                && !pack.outfit.includes(slot) =>
            {
                let (rating, effect) = of_missile(seen, &item);
                missiles += rating * item.count;
                let best = &mut best_missiles[usize::from(item.class == ItemClass::Missile)];
                *best = best
                    .filter(|best| best.0 >= rating)
                    .or(Some((rating, slot, effect)));
            }
            _ => {}
        }
    }
    // The poorer ones count for less.
    missiles /= best_missiles
        .iter()
        .flatten()
        .fold(1, |most, best| best.0.max(most));
    for (_, slot, effect) in best_missiles.into_iter().flatten() {
        let is_lost = seen
            .item(slot)
            .is_some_and(|item| item.class == ItemClass::Missile);
        let dear = if is_lost && me.class() == Class::Thief {
            (if missiles > 12 { 1.0 } else { 2.5 }) / me.level().pow(2) as f32
        } else {
            0.0
        };
        add(Source::Throw(slot), effect, 0.0, 0.3 + dear);
    }
    (powers, missiles)
}

/// What the weapon in hand shoots, and its plus.
pub fn launcher(seen: Seen) -> Option<(Missile, i32)> {
    let held = seen.item_on(Spot::Weapon)?;
    let Some(ItemKind::Weapon(weapon)) = held.kind else {
        return None;
    };
    Some((weapon.launches?, held.plus.unwrap_or(0)))
}

fn of_missile(seen: Seen, item: &ItemView) -> (i32, Effect) {
    let me = seen.player();
    let (damage, accuracy, range) = match item.kind {
        Some(ItemKind::Missile(missile)) => {
            let accuracy = 3 * i32::from(missile == Missile::Dart);
            match launcher(seen).filter(|&(launches, _)| launches == missile) {
                Some((_, plus)) => (missile.launched_damage + plus, accuracy + 3 + plus, SIGHT),
                None => (missile.thrown_damage, accuracy, 5),
            }
        }
        Some(ItemKind::Weapon(weapon)) => (weapon.damage + 1, 0, 4),
        _ => (0, 0, 0),
    };
    let (to_hit, die) = (
        me.throwing() * me.stat(Stat::Dexterity) / 50 + accuracy,
        damage + item.plus.unwrap_or(0) + me.throwing() / 10,
    );
    (
        (to_hit + 1).min(12) * (die - 1),
        Effect::Missile { to_hit, die, range },
    )
}

fn of_bolt(bolt: Bolt, power: i32) -> Effect {
    match bolt.charm {
        Some(Charm::Haste) => Effect::Haste,
        Some(Charm::Invisibility) => Effect::Vanish,
        Some(Charm::Heal) => Effect::Heal(Potion::HealWounds.amount.mean(0)),
        _ => Effect::Bolt(bolt, power),
    }
}

pub fn of_spell(spell: Spell, power: i32) -> Option<Effect> {
    Some(match spell {
        Spell::LesserHealing | Spell::GreaterHealing => Effect::Heal(spell.amount.mean(power)),
        Spell::Smiting => Effect::Smite(spell.amount.mean(power)),
        Spell::CauseFear => Effect::Scare { all: true },
        Spell::RepelUndead => Effect::Scare { all: false },
        Spell::TeleportSelf => Effect::Teleport,
        Spell::Blink | Spell::ControlledBlink => Effect::Blink {
            chosen: spell == Spell::ControlledBlink,
        },
        Spell::ConjureFlame => Effect::Cloud {
            cloud: Cloud::Flame,
            wide: false,
        },
        Spell::FreezingCloud => Effect::Cloud {
            cloud: Cloud::FreezingVapour,
            wide: true,
        },
        Spell::MephiticCloud => return None,
        _ => of_bolt(spell.bolt?, power),
    })
}

/// What comes of one attack: the chance that it hits, and the range of its damage if so.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strike {
    pub hits: f32,
    pub least: f32,
    pub most: f32,
}

impl Strike {
    pub fn mean(self) -> f32 {
        self.hits * (self.least + self.most) / 2.0
    }

    pub fn variance(self) -> f32 {
        let (middle, width) = ((self.least + self.most) / 2.0, self.most - self.least + 1.0);
        self.hits * (middle * middle + (width * width - 1.0) / 12.0) - self.mean() * self.mean()
            + 0.01
    }

    /// A strike with a mean, made of several dice.
    fn about(hits: f32, mean: f32) -> Self {
        Self {
            hits,
            least: 0.35 * mean,
            most: 1.65 * mean,
        }
    }
}

/// The share of an element's harm that a kind of monster takes.
pub fn felt_by(species: Species, element: Element) -> f32 {
    let resistance = match element {
        Element::Fire => species.fire,
        Element::Cold => species.cold,
        Element::Poison if species.resists_poison => Resistance::Immune,
        Element::Draining if species.holiness != Holiness::Living => Resistance::Immune,
        _ => Resistance::Normal,
    };
    match resistance {
        Resistance::Vulnerable => 1.5,
        Resistance::Normal => 1.0,
        _ => 0.0,
    }
}

impl Effect {
    /// What it does to a monster in its way, if it does damage.
    pub fn strike(self, monster: &Monster) -> Option<Strike> {
        let hits = |to_hit: f32| ((to_hit + 1.0) / monster.evasion().max(1) as f32).min(1.0);
        Some(match self {
            Self::Smite(mean) => Strike::about(1.0, mean),
            Self::Missile { to_hit, die, .. } => Strike {
                hits: hits(to_hit as f32),
                least: 0.0,
                most: (die - 1).max(0) as f32,
            },
            Self::Bolt(bolt, power) if bolt.charm.is_none() => {
                let mean = bolt.damage.mean(power) + bolt.blast.map_or(0.0, |blast| blast.mean(0));
                Strike::about(
                    hits(bolt.to_hit.mean(power)),
                    mean * felt_by(monster.species(), bolt.element),
                )
            }
            _ => return None,
        })
    }

    /// The chance that it carries so many cells.
    pub fn carries(self, cells: i32) -> f32 {
        let (least, most) = match self {
            Self::Bolt(bolt, power) => (bolt.range.min(power), bolt.range.max(power)),
            Self::Missile { range, .. } => (range, range),
            _ => return 1.0,
        };
        ((most - cells + 1) as f32 / (most - least + 1) as f32).clamp(0.0, 1.0)
    }
}

/// The chance that an enchantment of some power takes hold: three dice, as a straight slope.
pub fn takes_hold(monster: &Monster, power: i32) -> f32 {
    monster.magic_resistance().map_or(0.0, |resistance| {
        (0.5 + (power as f32 / 2.0 - 1.0 - resistance as f32) / (0.55 * power.max(1) as f32))
            .clamp(0.0, 1.0)
    })
}
