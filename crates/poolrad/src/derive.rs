//! The figures that the game works out from others, by the rules of the DOS edition.
//!
//! Each rule gives what a field should hold, in stored units, where a higher AC or THAC0 is better.
//! Real saves hold stale and hand-edited figures that the rules do not give, so an edit does not
//! recompute everything: [`follow`] writes a field only if the rule's answer for it has changed.

use crate::{
    Ability, Calling, Character, Coin, Item, Race,
    character::PENDING,
    layout::{Sheet, gear, sheet},
    record::Field,
    tables::{Dexterity, Kind, Level, SPELLS, Spell, Strength},
};

pub(crate) type Figures = Vec<(Field<Sheet>, i64)>;

/// The name word of a bag of holding.
const HOLDING: u8 = 186;

/// Brings `after` up to date with whatever was changed since `before`. If the layout is not
/// `trusted`, a figure that the rules did not give before may be misread, and is left alone.
pub(crate) fn follow(before: &Character, after: &mut Character, trusted: bool) {
    for rule in [from_levels, from_equipment] {
        let old = rule(before);
        for (field, value) in rule(after) {
            let was = old
                .iter()
                .find(|(other, _)| other.mac == field.mac)
                .map(|&(_, value)| value);
            if was != Some(value) && (trusted || was == Some(before.sheet.get(field))) {
                after.sheet.set(field, value);
            }
        }
    }
    follow_slots(before, after);
}

/// A cleric knows every spell that they can cast, and nobody holds more than they have room for.
fn follow_slots(before: &Character, after: &mut Character) {
    for spell in SPELLS.iter().filter(|spell| spell.class == Calling::Cleric) {
        let [could, can] = [before, after].map(|who| who.slots(spell.class, spell.level) > 0);
        if could != can {
            after
                .sheet
                .set(sheet::SPELL_BOOK.at(usize::from(spell.id) - 1), can);
        }
    }
    for place in sheet::MEMORISED.elements() {
        if let Some(&Spell { class, level, .. }) = Spell::get(after.sheet.byte(place) & !PENDING) {
            let slots = after.slots(class, level);
            if slots < before.slots(class, level) && after.slots_used(class, level) > slots {
                after.sheet.set(place, 0);
            }
        }
    }
}

/// Nothing, for a class or level that the game has no table for.
pub(crate) fn from_levels(who: &Character) -> Figures {
    let rows: Option<Vec<_>> = who
        .levels()
        .into_iter()
        .map(|(class, level)| Level::get(class, level))
        .collect();
    let Some(rows) = rows.filter(|rows| !rows.is_empty()) else {
        return Vec::new();
    };
    let least =
        |of: &dyn Fn(&Level) -> u8| rows.iter().map(|row| i64::from(of(row))).min().unwrap_or(0);
    let fighter = i64::from(who.level(Calling::Fighter));
    let mut figures = vec![
        (sheet::BASE_THAC0, 60 - least(&|row| row.thac0)),
        (
            sheet::HIGHEST_LEVEL,
            rows.iter().map(|row| row.level.into()).max().unwrap_or(0),
        ),
        (sheet::SWEEP_LEVEL, fighter.max(1)),
        (sheet::BASE_ATTACKS.at(0), if fighter > 6 { 3 } else { 2 }),
    ];
    figures.extend((0..5).map(|index| (sheet::SAVES.at(index), least(&|row| row.saves()[index]))));
    for row in rows {
        let slots = row.slots().map(i64::from);
        match row.class {
            Calling::Cleric => {
                let wisdom = who.ability(Ability::Wisdom);
                let bonus = [&[13, 14][..], &[15, 16], &[17]]
                    .map(|steps| steps.iter().filter(|&&step| wisdom >= step).count());
                let with_bonus = slots
                    .into_iter()
                    .zip(bonus)
                    .map(|(slots, bonus)| if slots > 0 { slots + bonus as i64 } else { 0 });
                figures.extend(sheet::CLERIC_SLOTS.elements().zip(with_bonus));
            }
            Calling::MagicUser => figures.extend(sheet::MAGE_SLOTS.elements().zip(slots)),
            Calling::Thief => figures.extend(
                sheet::THIEF_SKILLS
                    .elements()
                    .zip(thief_skills(who, row.level)),
            ),
            _ => {}
        }
    }
    figures
}

/// These are the tables of the tabletop game, which give the figures of the real DOS thieves.
fn thief_skills(who: &Character, level: u8) -> [i64; 8] {
    const BY_LEVEL: [[i64; 8]; 9] = [
        [30, 25, 20, 15, 10, 10, 85, 0],
        [35, 29, 25, 21, 15, 10, 86, 0],
        [40, 33, 30, 27, 20, 15, 87, 0],
        [45, 37, 35, 33, 25, 15, 88, 20],
        [50, 42, 40, 40, 31, 20, 90, 25],
        [55, 47, 45, 47, 37, 20, 92, 30],
        [60, 52, 50, 55, 43, 25, 94, 35],
        [65, 57, 55, 62, 49, 25, 96, 40],
        [70, 62, 60, 70, 56, 30, 98, 45],
    ];
    let by_race = match who.race() {
        Some(Race::Dwarf) => [0, 10, 15, 0, 0, 0, -10, -5],
        Some(Race::Elf) => [5, -5, 0, 5, 10, 5, 0, 0],
        Some(Race::Gnome) => [0, 5, 10, 5, 5, 10, -15, 0],
        Some(Race::HalfElf) => [10, 0, 0, 0, 5, 0, 0, 0],
        Some(Race::Halfling) => [5, 5, 5, 10, 15, 5, -15, -5],
        Some(Race::HalfOrc) => [-5, 5, 5, 0, 0, 5, 5, -10],
        _ => [0; 8],
    };
    let by_dexterity = match who.ability(Ability::Dexterity) {
        ..=9 => [-15, -10, -10, -20, -10],
        10 => [-10, -5, -10, -15, -5],
        11 => [-5, 0, -5, -10, 0],
        12 => [0, 0, 0, -5, 0],
        13..=15 => [0; 5],
        16 => [0, 5, 0, 0, 0],
        17 => [5, 10, 0, 5, 5],
        18 => [10, 15, 5, 10, 10],
        19.. => [15, 20, 10, 12, 12],
    };
    let base = BY_LEVEL[usize::from(level) - 1];
    std::array::from_fn(|skill| {
        (base[skill] + by_race[skill] + by_dexterity.get(skill).unwrap_or(&0)).max(0)
    })
}

pub(crate) fn from_equipment(who: &Character) -> Figures {
    let readied: Vec<_> = who
        .items
        .iter()
        .filter(|item| item.is_readied())
        .filter_map(|item| Some((item, item.kind()?)))
        .collect();
    let strength = Strength::get(who.ability(Ability::Strength), who.percentile());
    let dexterity = Dexterity::get(who.ability(Ability::Dexterity));
    let load = encumbrance(who, &readied);
    let mut figures = vec![
        (sheet::ENCUMBRANCE, load.min(u16::MAX.into())),
        (
            sheet::MOVEMENT,
            movement(who, &readied, load - strength.allowance),
        ),
        (
            sheet::HANDS,
            readied.iter().map(|(_, kind)| i64::from(kind.hands)).sum(),
        ),
        (sheet::ITEM_COUNT, who.items.len() as i64),
    ];
    figures.extend(defence(who, &readied, dexterity));
    figures.extend(attack(who, &readied, strength, dexterity));
    figures
}

type Readied<'a> = [(&'a Item, Kind)];

fn encumbrance(who: &Character, readied: &Readied) -> i64 {
    let coins: i64 = Coin::ALL
        .iter()
        .map(|&coin| i64::from(who.money(coin)))
        .sum();
    let load = coins + who.items.iter().map(Item::load).sum::<i64>();
    if readied
        .iter()
        .any(|(item, _)| item.0.byte(gear::WORDS) == HOLDING)
    {
        return (load - 5000).max(readied.iter().map(|(item, _)| item.load()).sum());
    }
    load
}

fn movement(who: &Character, readied: &Readied, overload: i64) -> i64 {
    let armour = readied
        .iter()
        .rfind(|(_, kind)| kind.slot == Kind::ARMOUR_SLOT)
        .map(|(item, _)| item);
    let lightened = if armour.is_some_and(|armour| armour.plus() != 0) {
        3
    } else {
        0
    };
    let in_armour = match armour.map_or(0, |armour| armour.weight()) {
        ..=150 => who.sheet.get(sheet::BASE_MOVEMENT),
        151..=399 => 9 + lightened,
        _ => 6 + lightened,
    };
    match overload {
        ..=512 => in_armour,
        513..=768 => in_armour.min(9),
        769..=1024 => in_armour.min(6),
        _ => in_armour.min(3),
    }
}

fn defence(who: &Character, readied: &Readied, dexterity: Dexterity) -> Figures {
    let mut armour = who.sheet.get(sheet::BASE_AC);
    let (mut shield, mut ring, mut other, mut saves, mut magic_armour) = (0, 0, 0, 0, false);
    for (item, kind) in readied.iter().filter(|(_, kind)| kind.protection >= 0x80) {
        match (kind.slot, i64::from(kind.protection - 0x80)) {
            (Kind::SHIELD_SLOT, protection) => shield = protection + item.plus(),
            (slot, 0) => {
                if slot == Kind::RING_SLOT {
                    ring = ring.max(item.plus())
                } else {
                    other += item.plus()
                }
                saves += item.0.get(gear::SAVE_PLUS);
            }
            (slot, protection) => {
                armour = armour.max(protection + item.plus());
                magic_armour |= slot == Kind::ARMOUR_SLOT && item.plus() > 0;
            }
        }
    }
    let all_round = armour + other + if magic_armour { 0 } else { ring };
    vec![
        (sheet::AC, all_round + shield + dexterity.ac),
        (sheet::REAR_AC, all_round - 2),
        (sheet::SAVE_BONUS, saves),
    ]
}

fn attack(who: &Character, readied: &Readied, strength: Strength, dexterity: Dexterity) -> Figures {
    let [mut dice, mut sides, mut bonus] = [sheet::BASE_DICE, sheet::BASE_SIDES, sheet::BASE_BONUS]
        .map(|field| who.sheet.get(field.at(0)));
    let (mut to_hit, mut swung) = (who.sheet.get(sheet::BASE_THAC0), true);
    if let Some((weapon, kind)) = readied
        .iter()
        .rfind(|(_, kind)| kind.slot == Kind::WEAPON_SLOT)
    {
        let ammunition = |flag, id| {
            readied
                .iter()
                .rfind(|(_, other)| kind.flags & flag != 0 && other.id == id)
                .map_or(0, |(item, _)| item.plus())
        };
        let plus = weapon.plus()
            + ammunition(Kind::FIRES_ARROWS, Kind::ARROW)
            + ammunition(Kind::FIRES_QUARRELS, Kind::QUARREL);
        let aim = if kind.flags & Kind::AIMED != 0 {
            dexterity.to_hit
        } else {
            0
        };
        let elvish = who.race() == Some(Race::Elf) && Kind::ELVISH.contains(&kind.id);
        to_hit += plus + aim + i64::from(elvish);
        (dice, sides, bonus) = (
            kind.dice.into(),
            kind.sides.into(),
            i64::from(kind.bonus) + plus,
        );
        swung = kind.flags & Kind::SWUNG != 0;
    }
    if swung && who.sheet.get(sheet::USES_STRENGTH) != 0 {
        to_hit += strength.to_hit;
        bonus += strength.damage;
    }
    vec![
        (sheet::THAC0, to_hit),
        (sheet::DICE.at(0), dice),
        (sheet::SIDES.at(0), sides),
        (sheet::BONUS.at(0), bonus),
    ]
}
