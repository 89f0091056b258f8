//! Making items, better the deeper the level index.

use cresset_core::Dice;

use super::{ItemKind, Pages, Place, Stream, item::Item};
use crate::content::*;

/// Anything that might lie on the floor.
pub(super) fn any(dice: &mut Dice, level: i32) -> Item {
    let class = dice
        .weighted(&ItemClass::ALL, |class| class.share)
        .expect("classes have shares");
    of_class(dice, class, level)
}

pub(super) fn of_class(dice: &mut Dice, class: ItemClass, level: i32) -> Item {
    const SHARED: &str = "the table has shares";
    match class {
        ItemClass::Weapon => {
            let light = dice.r(20) >= level && dice.one_in(2);
            let kind = dice.weighted(&Weapon::ALL, |kind| {
                i32::from(kind.on_floor && (!light || kind.delay <= 13))
            });
            weapon(dice, kind.expect(SHARED), level)
        }
        ItemClass::Missile => {
            let kind = dice.weighted(&Missile::ALL, |kind| kind.on_floor.into());
            missiles(dice, kind.expect(SHARED))
        }
        ItemClass::Armour => {
            let (suits, extras) = Armour::ALL.split_at(8);
            let range = if dice.r(60) <= 10 + level {
                8
            } else if dice.r(35) <= 10 + level {
                5
            } else {
                3
            };
            let choices = if dice.one_in(5) {
                extras
            } else {
                &suits[..range]
            };
            let kind = dice.among(choices);
            armour(dice, kind, level)
        }
        ItemClass::Wand => {
            let wand = dice.among(&Wand::ALL);
            Item {
                charges: wand.charges.roll(dice, 0) as u8,
                ..Item::new(ItemKind::Wand(wand))
            }
        }
        ItemClass::Food => {
            let food = dice.weighted(&Food::ALL, |food| food.share).expect(SHARED);
            let count = if food.in_bunches {
                dice.between(3, 17)
            } else {
                few(dice, 4)
            };
            Item::new(ItemKind::Food(food)).times(count)
        }
        ItemClass::Potion => {
            let potion = match dice
                .weighted(&Potion::ALL, |potion| potion.share)
                .expect(SHARED)
            {
                Potion::Poison if level < 2 => Potion::Slowing,
                Potion::Poison if level > 10 && dice.one_in(4) => Potion::StrongPoison,
                potion => potion,
            };
            Item::new(ItemKind::Potion(potion))
                .times(1 + i32::from(dice.one_in(18)) + i32::from(dice.one_in(25)))
        }
        ItemClass::Scroll => {
            let scroll = dice
                .weighted(&Scroll::ALL, |scroll| scroll.share)
                .expect(SHARED);
            Item::new(ItemKind::Scroll(scroll)).times(few(dice, 16))
        }
        ItemClass::Ring => ring(dice),
        ItemClass::Book => book(dice, level),
        ItemClass::Staff => complete(ItemKind::Staff(
            dice.weighted(&Staff::ALL, |staff| staff.share)
                .expect(SHARED),
        )),
        ItemClass::Gold => {
            Item::new(ItemKind::Gold).times((1 + dice.r(10) + dice.r(3)) * (level + 1))
        }
        ItemClass::Orb => Item::new(ItemKind::Orb),
    }
}

/// A book or staff with every spell of its template.
pub(super) fn complete(kind: ItemKind) -> Item {
    Item {
        pages: Pages::COMPLETE,
        ..Item::new(kind)
    }
}

fn few(dice: &mut Dice, one_in: u32) -> i32 {
    if dice.one_in(one_in) {
        dice.between(1, 3)
    } else {
        1
    }
}

pub(super) fn missiles(dice: &mut Dice, kind: Missile) -> Item {
    Item::new(ItemKind::Missile(kind)).times(1 + dice.r(7) + dice.r(6))
}

pub(super) fn weapon(dice: &mut Dice, kind: Weapon, level: i32) -> Item {
    let mut item = Item::new(ItemKind::Weapon(kind));
    let crude = matches!(
        kind,
        Weapon::Club | Weapon::GiantClub | Weapon::GiantSpikedClub | Weapon::Scythe
    );
    if dice.r(100) <= 10 + level && !crude {
        item.plus = dice.between(1, 3);
        if dice.r(100) <= 20 + level {
            item.plus += dice.r(3);
        }
        if dice.r(100) <= 10 + level && kind.launches.is_none() && !dice.one_in(9) {
            item.brand = dice.weighted(&Brand::ALL, |brand| brand.fits.is_empty().into());
        }
    } else if dice.one_in(8) {
        (item.cursed, item.plus) = (true, -dice.between(1, 3));
    }
    ornamented(dice, item)
}

pub(super) fn armour(dice: &mut Dice, kind: Armour, level: i32) -> Item {
    let mut item = Item::new(ItemKind::Armour(kind));
    if dice.r(70) <= 10 + level {
        item.plus = dice.r(3);
        if dice.r(40) <= 10 + level {
            item.plus += dice.r(3);
        }
        if dice.r(200) <= 10 + level {
            let weight = |brand: Brand| if brand == Brand::Ponderousness { 1 } else { 7 };
            item.brand = dice.weighted(&Brand::ALL, |brand| {
                weight(brand) * i32::from(brand.fits.contains(&kind))
            });
        }
        if item.brand == Some(Brand::Ponderousness) {
            item.plus += dice.between(1, 4);
        }
    } else if dice.one_in(5) {
        (item.cursed, item.plus) = (true, -dice.between(1, 4));
    }
    ornamented(dice, item)
}

pub(super) fn ornamented(dice: &mut Dice, item: Item) -> Item {
    let shows = item.brand.is_some() || item.unique.is_some() || (item.plus != 0 && dice.one_in(3));
    Item {
        ornament: shows.then(|| dice.r(4) as u8),
        ..item
    }
}

fn ring(dice: &mut Dice) -> Item {
    let ring = dice.among(&Ring::ALL);
    let mut item = Item {
        cursed: ring.always_cursed,
        ..Item::new(ItemKind::Ring(ring))
    };
    if ring.has_plus && dice.one_in(5) {
        (item.cursed, item.plus) = (true, -dice.between(1, 5));
    } else if ring.has_plus {
        item.plus = dice.between(1, 3) + if dice.one_in(3) { dice.r(4) } else { 0 };
    }
    item
}

fn book(dice: &mut Dice, level: i32) -> Item {
    let book = dice
        .weighted(&Book::ALL, |book| (book.keep_percent + level).min(100))
        .expect("most books are kept");
    let mut item = complete(ItemKind::Book(book));
    for _ in 0..4 {
        if dice.one_in(3) {
            item.pages = item.pages.without(dice.r(6));
        }
    }
    item
}

/// The unique weapon that lies on a level, if any.
///
/// A floor weapon is a unique when `R(4000) <= 100 + L`, but each appears only once. Settling that
/// as levels are visited would make one level depend on the way taken to it, so the seed deals all
/// five out along the whole route, by the number of weapons that each level can expect.
pub(super) fn unique_at(seed: u64, place: Place) -> Option<Item> {
    let dice = &mut Stream::Uniques.dice(seed);
    let mut left = Unique::ALL;
    dice.shuffle(&mut left);
    let mut left = left.into_iter();
    for here in Place::route(seed).filter(|here| !here.is_hell()) {
        let level = here.level_index();
        let weapons_in_hundredths = ItemClass::Weapon.share * (22 + level) / 200;
        let unique = (dice.r(4000 * 100) < weapons_in_hundredths * (101 + level))
            .then(|| left.next())
            .flatten();
        if here == place {
            return unique.map(|unique| unique_weapon(dice, unique));
        }
    }
    None
}

pub(super) fn unique_weapon(dice: &mut Dice, unique: Unique) -> Item {
    let item = Item {
        unique: Some(unique),
        plus: unique.plus.roll(dice, 0),
        ..Item::new(ItemKind::Weapon(unique.base))
    };
    ornamented(dice, item)
}
