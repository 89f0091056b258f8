//! What things are worth to the bot, in points. One scale serves for picking up, dropping, buying
//! and using up, so those choices cannot undo each other.

use super::{
    pack::{Pack, nutrition},
    temper::Temper,
};
use crate::{
    Seen,
    content::*,
    rules::{ItemKind, ItemView, Monster, Place, Player, Slot, Stat},
};

const PRICELESS: f32 = 1e6;
/// The points in one of merit.
const MERIT: f32 = 25.0;
/// From this depth, gold is no longer short enough to carry things for sale.
const RICH: u8 = 19;

/// As much of a stack as changes hands at once in a shop.
pub fn lot(item: &ItemView) -> ItemView {
    let count = if item.class == ItemClass::Missile {
        item.count
    } else {
        1
    };
    ItemView { count, ..*item }
}

/// The worth of a stack, given all else that is carried. `slot` is where it is, if in the pack.
pub fn of_stack(seen: Seen, pack: &Pack, item: &ItemView, slot: Option<Slot>) -> f32 {
    let lots = item.count / lot(item).count;
    let resale =
        if seen.place().progress() < RICH && item.class != ItemClass::Food && item.resale() >= 7 {
            (item.resale() * lots) as f32 * Temper::of(seen.player()).resale
        } else {
            0.0
        };
    in_use(seen, pack, item, slot).max(resale)
}

/// The same, leaving aside what a shop would pay.
pub fn in_use(seen: Seen, pack: &Pack, item: &ItemView, slot: Option<Slot>) -> f32 {
    if slot.is_some_and(|slot| pack.outfit.includes(slot)) {
        return PRICELESS;
    }
    let own = if slot.is_some() { item.count } else { 0 };
    // Each is worth a share of the one before.
    let dwindling = |first: f32, share: f32, others: i32| {
        first * share.powi(others.max(0)) * (1.0 - share.powi(item.count)) / (1.0 - share)
    };
    let alike = || {
        pack.count(|other| {
            other.class == item.class
                && other.kind == item.kind
                && (item.kind.is_some() || other.look == item.look)
        }) - own
    };
    let upgrade = || {
        if slot.is_none() {
            MERIT * pack.outfit.gain(seen, pack, item).max(0.0)
        } else {
            0.0
        }
    };
    match (item.class, item.kind) {
        (ItemClass::Gold | ItemClass::Orb, _) => PRICELESS,
        _ if nutrition(item) > 0 => {
            let others = pack.nutrition - own * nutrition(item);
            let meal = |n: i32| {
                let stock =
                    (others + n * nutrition(item)) as f32 / Temper::of(seen.player()).larder;
                if stock < 1.0 {
                    nutrition(item) as f32 * 0.065 * (0.1 + (1.0 - stock).powi(2))
                } else {
                    0.0
                }
            };
            (0..item.count).map(meal).sum()
        }
        (_, Some(ItemKind::Potion(potion))) => dwindling(of_potion(seen, potion), 0.85, alike()),
        (_, Some(ItemKind::Scroll(Scroll::RemoveCurse))) => dwindling(
            if pack.count(|item| item.cursed == Some(true)) > 0 {
                50.0
            } else {
                20.0
            },
            0.4,
            alike(),
        ),
        (_, Some(ItemKind::Scroll(Scroll::Identify))) => dwindling(14.0, 0.5, alike()),
        (_, Some(ItemKind::Scroll(scroll))) => dwindling(of_scroll(scroll), 0.85, alike()),
        (_, Some(ItemKind::Wand(wand))) => {
            of_charge(seen, wand)
                * item
                    .charges
                    .unwrap_or(if wand.charges.max(0) > 15 { 10 } else { 4 })
                    as f32
        }
        (_, Some(ItemKind::Book(_))) => {
            let elsewhere = |spell| {
                pack.items.iter().any(|(other, book)| {
                    slot.is_none_or(|slot| *other < slot)
                        && book.class == ItemClass::Book
                        && book.spells().any(|held| held == spell)
                })
            };
            item.spells()
                .filter(|&spell| !elsewhere(spell))
                .map(|spell| of_spell(seen, spell))
                .sum()
        }
        (ItemClass::Potion, None) if pack.has_failed(item) => 0.0,
        (ItemClass::Potion, None) => 9.0 * item.count as f32,
        (ItemClass::Scroll, None) if item.tried => {
            dwindling(if pack.has_failed(item) { 4.0 } else { 12.0 }, 0.6, alike())
        }
        (ItemClass::Scroll, None) => 8.0 * item.count as f32,
        (ItemClass::Wand, None) => {
            if pack.has_failed(item) {
                12.0
            } else {
                25.0
            }
        }
        (ItemClass::Ring, None) => 25.0,
        (ItemClass::Book, None) => 60.0,
        // These are kept for when they are needed.
        (
            _,
            Some(ItemKind::Ring(
                Ring::ProtectionFromFire
                | Ring::Regeneration
                | Ring::Invisibility
                | Ring::PoisonResistance,
            )),
        ) if alike() == 0 => upgrade().max(
            if matches!(
                item.kind,
                Some(ItemKind::Ring(Ring::Regeneration | Ring::Invisibility))
            ) {
                1500.0
            } else {
                60.0
            },
        ),
        (ItemClass::Ring, _) if pack.resting && slot.is_some() => PRICELESS,
        (_, Some(ItemKind::Missile(missile))) if missile.on_floor => {
            let (first, share) = Temper::of(seen.player()).missiles;
            let sharp = if missile == Missile::Dart { 1.5 } else { 0.6 };
            let others = pack.count(|other| other.class == item.class) - own;
            dwindling(sharp * first, share, others)
        }
        (_, Some(ItemKind::Weapon(weapon))) if weapon.throws_well => {
            let (first, share) = of_throwing(seen, pack, weapon, item.plus.unwrap_or(0), slot);
            upgrade().max(dwindling(first, share, 0))
        }
        _ => upgrade(),
    }
}

/// The worth of a weapon for throwing, and the share of that which one more like it would have. The
/// best are thrown first, and few fights last long enough for the rest.
pub fn of_throwing(
    seen: Seen,
    pack: &Pack,
    weapon: Weapon,
    plus: i32,
    slot: Option<Slot>,
) -> (f32, f32) {
    let me = seen.player();
    let (scale, share) = Temper::of(me).throwing;
    // The flying skulls of Hell are too nimble for a wizard's blade.
    let is_nearly_there =
        me.class() == Class::Wizard && seen.place().progress() >= Place::FIRST_GATE;
    let scale = scale + if is_nearly_there { 30.0 } else { 0.0 };
    let die = |weapon: Weapon, plus: i32| weapon.damage + plus + me.throwing() / 10;
    let better = pack.items.iter().filter(|(other, item)| match item.kind {
        Some(ItemKind::Weapon(kind)) if kind.throws_well && !pack.outfit.includes(*other) => {
            // Of two alike, the earlier letter is thrown first.
            let is_earlier = slot.is_none_or(|slot| *other < slot);
            (die(kind, item.plus.unwrap_or(0)), is_earlier) > (die(weapon, plus), false)
        }
        _ => false,
    });
    let rank: i32 = better.map(|(_, item)| item.count).sum();
    let keenness = die(weapon, plus).max(0) as f32 / die(Weapon::Dagger, 0) as f32;
    (scale * keenness * keenness * share.powi(rank), share)
}

/// How much of an experience level a kill would give.
pub fn share_of_level(seen: Seen, monster: &Monster) -> f32 {
    let level = seen.player().level();
    let step = Player::threshold(level + 1) - Player::threshold(level);
    if level < Player::TOP_LEVEL {
        monster.experience() as f32 / step as f32
    } else {
        0.0
    }
}

pub fn is_for_throwing(item: &ItemView) -> bool {
    match item.kind {
        Some(ItemKind::Weapon(weapon)) => weapon.throws_well,
        Some(ItemKind::Missile(missile)) => missile.on_floor,
        _ => false,
    }
}

pub fn of_potion(seen: Seen, potion: Potion) -> f32 {
    let me = seen.player();
    match potion {
        Potion::Healing => 9.0,
        Potion::HealWounds | Potion::Speed => 20.0,
        Potion::Might | Potion::Invisibility => 12.0,
        Potion::GainStrength => 20.0,
        Potion::GainDexterity => 10.0,
        Potion::GainIntelligence => {
            if me.class() == Class::Wizard {
                25.0
            } else {
                10.0
            }
        }
        Potion::Experience => 60.0,
        Potion::Magic => 10.0,
        Potion::RestoreAbilities => 12.0,
        _ => 0.0,
    }
}

pub fn of_scroll(scroll: Scroll) -> f32 {
    match scroll {
        Scroll::Teleportation => 22.0,
        Scroll::EnchantArmour => 55.0,
        Scroll::EnchantWeapon => 40.0,
        Scroll::Blinking | Scroll::Fear => 12.0,
        Scroll::Summoning | Scroll::MagicMapping => 8.0,
        _ => 0.0,
    }
}

pub fn of_charge(seen: Seen, wand: Wand) -> f32 {
    let early = seen.player().level() < 12;
    match wand {
        Wand::Healing | Wand::Hasting | Wand::Teleportation => 20.0,
        Wand::Cold | Wand::Lightning => 10.0,
        Wand::Invisibility | Wand::Polymorph => 9.0,
        Wand::Fire | Wand::Fireball | Wand::Paralysis => 6.0,
        Wand::Flame | Wand::Frost | Wand::Confusion | Wand::Slowing | Wand::Enslavement => {
            if early { 3.0 } else { 1.2 }
        }
        Wand::MagicDarts => {
            if early {
                0.7
            } else {
                0.0
            }
        }
        Wand::Digging => 0.0,
    }
}

/// The worth of learning a spell. Only a wizard has room for the lesser ones.
pub fn of_spell(seen: Seen, spell: Spell) -> f32 {
    use Spell::*;
    let me = seen.player();
    let knows = |spells: &[Spell]| spells.iter().any(|spell| me.spells().contains(spell));
    let (wizard, priest) = (me.class() == Class::Wizard, me.class() == Class::Priest);
    match spell {
        _ if knows(&[spell]) => 0.0,
        RestoreStrength if me.stat_lost(Stat::Strength) > 1 => 150.0,
        Haste => 250.0,
        Invisibility | TeleportSelf => 100.0,
        LesserHealing | GreaterHealing => {
            if priest {
                0.0
            } else {
                80.0
            }
        }
        Smiting | IskenderunsMysticBlast => 70.0,
        ConjureFlame => 300.0,
        ThrowFrost => 100.0,
        ThrowFlame | BoltOfCold => 60.0,
        CauseFear | TeleportOther | ControlledBlink | Paralyze => 45.0,
        MagicDart if me.level() < 8 => 25.0,
        _ if !wizard => 0.0,
        ThrowSplinters | Thunderbolt | FreezingCloud | BoltOfFire => 55.0,
        BoltOfDraining | VenomBolt | Fireball | RepelUndead => 25.0,
        Blink | Confuse | Slow | MagicMapping | Identify | CurePoison => 5.0,
        _ => 0.0,
    }
}
