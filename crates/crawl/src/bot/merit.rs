//! Rating gear by *merit*: roughly the percentage by which it lengthens a fight that the bot could
//! survive. A point of armour is worth about 10, and a point of evasion 6.

use super::{
    goals::is_passing_through,
    pack::{Pack, Plenty},
    temper::Temper,
};
use crate::{
    Seen,
    content::*,
    rules::{Grade, ItemKind, ItemView, Player, Slot, Stat},
};

/// The merit of something that should come off.
const OFF: f32 = -2.0;

/// The merit of an item. One that has not been tried gets the benefit of the doubt, if it is
/// decorated or a curse could be lifted.
pub fn merit(seen: Seen, pack: &Pack, item: &ItemView, slot: Option<Slot>) -> f32 {
    let me = seen.player();
    let untried = item.grade < Grade::Brand;
    let plus = pack.likely_plus(item, slot);
    let can_uncurse = || {
        pack.find(ItemKind::Scroll(Scroll::RemoveCurse)).is_some()
            || me.spells().contains(&Spell::RemoveCurse)
    };
    let hope = match (item.ornament, item.kind) {
        _ if !untried => 0.0,
        (Some(_), _) if can_uncurse() => 12.0,
        (Some(_), _) if me.level() < 3 => -55.0,
        (Some(_), _) => -35.0,
        _ if can_uncurse() => 0.0,
        // A club is never enchanted, and as often cursed as any.
        (_, Some(ItemKind::Weapon(Weapon::Club))) => -24.0,
        _ => -4.0,
    };
    let weight = item.mass as f32 * 16.0 / me.capacity() as f32
        * if item.mass * 3 > me.capacity() {
            12.0
        } else {
            3.4
        };
    let brand = item
        .brand
        .map_or(0.0, |brand| brand_merit(seen, pack, brand));
    match item.kind {
        Some(ItemKind::Weapon(_))
            if matches!(
                item.unique,
                Some(Unique::WrathOfTrog | Unique::ScytheOfCurses | Unique::SingingSword)
            ) =>
        {
            0.0
        }
        Some(ItemKind::Weapon(weapon)) if let Some(missile) = weapon.launches => {
            launcher_merit(me, pack, missile, plus) + hope - weight
        }
        Some(ItemKind::Weapon(weapon)) => blade_merit(me, weapon, plus) + brand + hope - weight,
        Some(ItemKind::Armour(armour)) if armour.spot == Spot::Shield => {
            Temper::of(me).shield * (armour.shield as f32 + 1.0 + plus) + brand + hope
                - weight
                - if me.class().martial { 0.0 } else { 2.0 }
        }
        Some(ItemKind::Armour(armour)) => {
            let evasion = armour.evasion / if me.class().martial { 2 } else { 1 };
            armour_point(me) * (armour.ac as f32 + plus)
                + evasion_point(me) * evasion as f32
                + brand
                + hope
                - weight
        }
        Some(ItemKind::Ring(ring)) => ring_for_now(seen, pack, ring, slot.is_some())
            .unwrap_or_else(|| {
                let plus = item.plus.unwrap_or(2);
                let is_worn = slot.and_then(|slot| me.spot_of(slot)).is_some();
                // Drained strength makes the rest precious, and none at all is death.
                let own = me.stat(Stat::Strength) - if is_worn { plus } else { 0 };
                let need = if ring == Ring::Strength {
                    (10.0 / own.max(1) as f32).powi(2)
                } else {
                    1.0
                };
                need.max(1.0) * ring_merit(seen, ring, plus as f32) - 0.6 * upkeep(pack, ring)
            }),
        _ => 0.0,
    }
}

/// The merit of a ring that goes on and off as it is needed. Rings eat too, and almost nothing
/// disturbs a rest.
fn ring_for_now(seen: Seen, pack: &Pack, ring: Ring, is_carried: bool) -> Option<f32> {
    let me = seen.player();
    Some(match ring {
        Ring::Invisibility if pack.hiding => 140.0,
        Ring::Invisibility if is_carried && pack.resting => OFF,
        Ring::Invisibility
            if is_carried && pack.nutrition < 25_000 && !is_passing_through(seen) =>
        {
            OFF
        }
        Ring::Invisibility => 130.0,
        Ring::Regeneration if pack.wounded || (pack.resting && me.hp() < me.max_hp()) => 100.0,
        Ring::Regeneration => OFF,
        Ring::Sustenance if pack.resting => 50.0,
        Ring::MagicalPower | Ring::Strength => return None,
        _ if is_carried && pack.resting && !is_passing_through(seen) => OFF,
        _ => return None,
    })
}

fn armour_point(me: &Player) -> f32 {
    let liking = if me.level() < 8 {
        1.35
    } else {
        Temper::of(me).armour
    };
    liking * (11.0 - 0.4 * me.level() as f32).max(7.0)
}

fn evasion_point(me: &Player) -> f32 {
    if me.class() == Class::Thief {
        5.5 + 0.12 * me.level() as f32
    } else {
        5.2
    }
}

/// How much of the bot's fighting is done hand to hand.
fn melee_share(me: &Player) -> f32 {
    if me.class() == Class::Thief && me.level() > 8 {
        0.5
    } else {
        1.0
    }
}

/// The merit of a weapon, by its damage a turn against a usual monster.
fn blade_merit(me: &Player, weapon: Weapon, plus: f32) -> f32 {
    let (damage, accuracy, delay) = (weapon.damage, weapon.accuracy, weapon.delay);
    let (class, level) = (me.class(), me.level());
    let fighting = (class.fighting + class.fighting_gain * (level - 1)) as f32;
    let clumsy = if class.martial { 0 } else { accuracy.min(0) };
    let to_hit = (me.stat(Stat::Strength) + me.stat(Stat::Dexterity) / 2 + 2 * accuracy + clumsy)
        as f32
        + fighting / 5.0
        + plus / 2.0;
    // The monsters of the first level are nimble.
    let evasion = if level < 3 { 15.0 } else { 11.0 };
    let hits = (1.0 - evasion / to_hit.max(1.0)).max(0.0) * 14.0 / 15.0 + 1.0 / 15.0;
    let (die, armour) = (damage as f32 + fighting / 10.0, 1.5 + level as f32 / 3.0);
    let blow = (die - 1.0 + plus - armour).max(0.0) / 2.0 + armour * armour / 6.0 / die.max(armour);
    (100.0 * melee_share(me) * (hits * blow * 200.0 / delay as f32).ln()).max(0.1)
}

/// The merit of a launcher, on the same scale. Only a young thief gains by one, and a crossbow is slow.
fn launcher_merit(me: &Player, pack: &Pack, missile: Missile, plus: f32) -> f32 {
    let is_apt = me.class() == Class::Thief && me.level() <= 5 && missile != Missile::Bolt;
    if !is_apt || pack.find(ItemKind::Missile(missile)).is_none() {
        return 0.0;
    }
    let die = (missile.launched_damage + me.throwing() / 10) as f32 + plus;
    100.0 * (7.7 * (die - 1.0).max(0.1)).ln()
}

/// The merit of the food that a ring uses.
fn upkeep(pack: &Pack, ring: Ring) -> f32 {
    ring.food_per_turn as f32 * [24.0, 14.0, 6.0][pack.plenty as usize]
}

fn brand_merit(seen: Seen, pack: &Pack, brand: Brand) -> f32 {
    let me = seen.player();
    let deep = seen.place().progress() > 16;
    let blade = melee_share(me);
    match brand {
        Brand::Flaming => blade * if deep { 12.0 } else { 28.0 },
        Brand::Freezing => blade * 30.0,
        Brand::HolyWrath => blade * if deep { 45.0 } else { 12.0 },
        Brand::Venom | Brand::Draining => blade * if deep { 6.0 } else { 18.0 },
        Brand::Electrocution | Brand::OrcSlaying => 1.0,
        Brand::Protection => 3.0 * armour_point(me),
        Brand::Running => 50.0,
        Brand::Ponderousness => -40.0,
        Brand::Levitation => -100.0,
        Brand::FireResistance => ring_merit(seen, Ring::ProtectionFromFire, 0.0),
        Brand::ColdResistance => ring_merit(seen, Ring::ProtectionFromCold, 0.0),
        Brand::PoisonResistance => ring_merit(seen, Ring::PoisonResistance, 0.0),
        Brand::SeeInvisible => ring_merit(seen, Ring::SeeInvisible, 0.0),
        Brand::Invisibility if pack.plenty != Plenty::Ample => -30.0,
        Brand::Invisibility => {
            ring_merit(seen, Ring::Invisibility, 0.0) - upkeep(pack, Ring::Invisibility)
        }
        Brand::Strength => ring_merit(seen, Ring::Strength, 3.0),
        Brand::Dexterity => ring_merit(seen, Ring::Dexterity, 3.0),
        Brand::Intelligence => ring_merit(seen, Ring::Intelligence, 3.0),
        Brand::MagicResistance => 1.0,
    }
}

fn ring_merit(seen: Seen, ring: Ring, plus: f32) -> f32 {
    let me = seen.player();
    let deep = seen.place().progress() > 16;
    let magic = match me.class() {
        Class::Wizard => 1.0,
        Class::Priest => 0.4,
        _ => 0.1,
    };
    match ring {
        Ring::Regeneration => 70.0,
        Ring::Invisibility => 140.0,
        Ring::ProtectionFromFire => {
            if deep {
                45.0
            } else {
                12.0
            }
        }
        Ring::ProtectionFromCold => 12.0,
        Ring::PoisonResistance => {
            if deep {
                4.0
            } else {
                28.0
            }
        }
        Ring::Protection => plus * armour_point(me),
        Ring::Evasion => plus * evasion_point(me),
        Ring::Slaying => melee_share(me) * if deep { 20.0 } else { 35.0 },
        Ring::Strength => 3.0 * plus,
        Ring::Dexterity => 2.0 * plus,
        Ring::Intelligence => (0.5 + 4.0 * magic) * plus,
        Ring::Wizardry => 15.0 * magic,
        Ring::MagicalPower => 40.0 * magic,
        Ring::SeeInvisible => 7.0,
        Ring::LifeProtection => 9.0,
        Ring::SustainAbilities => 16.0,
        Ring::Sustenance => 2.0,
        Ring::ProtectionFromMagic => 1.0,
        Ring::Hunger | Ring::Teleportation | Ring::Levitation => -50.0,
    }
}
