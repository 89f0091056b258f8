//! No row of any table is idle: each can be met in play, and each does something.

use std::collections::BTreeSet;

use cresset_core::Dice;

use super::*;

/// A scene in which any effect has something to work on.
fn busy_hall(seed: u64) -> World {
    let mut w = hall(seed);
    w.don(cursed(armour(Armour::Robe)));
    w.don(armour(Armour::Helmet));
    w.don(weapon(Weapon::Dagger));
    w.give(ring(Ring::Slaying));
    for stat in Stat::ALL {
        w.drain_stat(stat, 1);
    }
    w.add_status(Status::Poison, 3);
    w.dummy(Species::Rat, NEAR);
    let imp = w.dummy(Species::Imp, HERE.offset(0, 3));
    w.m(imp).enchant(Enchantment::Summoned { timer: 1 });
    w.set_terrain(NEAR.offset(1, 0), Terrain::Rock);
    w
}

/// Whether a command ever leads to more than the report of its own use.
fn has_effect(command: impl Fn(&mut World) -> Command) -> bool {
    (0..30).any(|seed| {
        let mut w = busy_hall(seed);
        let command = command(&mut w);
        let idle = |event: &Event| {
            matches!(
                event,
                Event::Cast(_)
                    | Event::Used(_)
                    | Event::Recognised(_)
                    | Event::Flew { .. }
                    | Event::Dodged { .. }
                    | Event::Hunger(_)
                    | Event::Notice(Notice::NothingHappens | Notice::ShoutHeard)
            )
        };
        let mut waited = w.clone();
        waited.run(Command::Wait);
        w.run(command).question.is_some()
            || (waited.events.is_empty() && !w.events.iter().all(idle))
    })
}

#[test]
fn every_row_that_can_be_used_has_an_effect() {
    assert!(
        !has_effect(|_| Command::Cast(Spell::MagicDart, Some(HERE.offset(-3, 0).into()))),
        "a dart at nothing is the control"
    );
    for spell in Spell::ALL {
        let at = if spell == Spell::ConjureFlame {
            BESIDE
        } else {
            NEAR
        };
        assert!(
            has_effect(|w| {
                w.player.spells.push(spell);
                Command::Cast(spell, Some(at.into()))
            }),
            "{spell:?}"
        );
    }
    for potion in Potion::ALL {
        assert!(
            has_effect(|w| Command::Quaff(w.give_one(ItemKind::Potion(potion)))),
            "{potion:?}"
        );
    }
    for scroll in Scroll::ALL {
        assert!(
            has_effect(|w| Command::Read(w.give_one(ItemKind::Scroll(scroll)))),
            "{scroll:?}"
        );
    }
    for wand in Wand::ALL {
        assert!(
            has_effect(|w| Command::Zap(
                w.give(Item {
                    charges: 1,
                    ..Item::new(ItemKind::Wand(wand))
                }),
                NEAR.into()
            )),
            "{wand:?}"
        );
    }
}

#[test]
fn every_monster_does_harm_but_for_those_that_are_meant_not_to() {
    for species in Species::ALL {
        let means = !species.attacks.is_empty()
            || species.breath.is_some()
            || !species.templates.is_empty()
            || [
                Special::Zombie,
                Special::ParalysingGaze,
                Special::DrainingGaze,
            ]
            .iter()
            .any(|&special| species.has(special));
        assert_eq!(
            means || species == Species::Illusion,
            Monster::new(species, NEAR, &mut Dice::new(0, 0)).is_threat(),
            "{species:?}"
        );
    }
}

fn missing<T: Copy + Ord>(all: &[T], found: impl IntoIterator<Item = T>) -> Vec<T> {
    let found: BTreeSet<T> = found.into_iter().collect();
    all.iter()
        .copied()
        .filter(|row| !found.contains(row))
        .collect()
}

#[test]
fn every_item_brand_and_spell_can_be_found() {
    let dice = &mut Dice::new(0, 0);
    let mut items: Vec<Item> = (0..100_000).map(|i| loot::any(dice, i % 40)).collect();
    let mut monsters = Vec::new();
    for species in Species::ALL.repeat(300) {
        let monster = Monster::new(species, NEAR, dice).equipped(dice, 20);
        items.extend([monster.weapon, monster.missiles].into_iter().flatten());
        monsters.push(monster);
    }
    assert!(
        monsters
            .iter()
            .any(|monster| monster.wears(Brand::FireResistance)),
        "monsters come with branded armour"
    );
    let kinds: Vec<ItemKind> = lore::disguised_kinds()
        .chain(Weapon::ALL.map(ItemKind::Weapon))
        .chain(Missile::ALL.map(ItemKind::Missile))
        .chain(Armour::ALL.map(ItemKind::Armour))
        .chain(Food::ALL.map(ItemKind::Food))
        .chain(Book::ALL.map(ItemKind::Book))
        .chain(Staff::ALL.map(ItemKind::Staff))
        .collect();
    assert_eq!(missing(&kinds, items.iter().map(|item| item.kind)), []);
    assert_eq!(
        missing(&Brand::ALL, items.iter().filter_map(|item| item.brand)),
        []
    );
    assert_eq!(
        missing(
            &Spell::ALL,
            items.iter().flat_map(|item| lore::full_view(item).spells())
        ),
        [Spell::HealOther],
        "which priests are granted"
    );
    let uniques = (0..20).flat_map(|seed| {
        Place::route(seed).filter_map(move |place| loot::unique_at(seed, place)?.unique)
    });
    assert_eq!(missing(&Unique::ALL, uniques), []);
}

#[test]
fn every_monster_kit_template_bolt_and_habit_is_in_use() {
    use Species::*;
    let natives = Species::ALL.into_iter().filter(|&species| {
        species.habitat != Habitat::Land
            || (0..29)
                .chain(60..66)
                .any(|level| spawn::weight(species, level) > 0)
    });
    let placed_or_summoned = [
        SmallAbomination,
        Fiend,
        LargeAbomination,
        WormTail,
        Minotaur,
        Illusion,
        IceDevil,
        BlueDevil,
    ];
    assert_eq!(missing(&Species::ALL, natives), placed_or_summoned);
    assert_eq!(
        missing(
            &Kit::ALL,
            Species::ALL.into_iter().filter_map(|species| species.kit)
        ),
        []
    );
    assert_eq!(
        missing(
            &Template::ALL,
            Species::ALL
                .into_iter()
                .flat_map(|species| species.row().templates.iter().copied())
        ),
        []
    );
    let cast = Template::ALL
        .into_iter()
        .flat_map(|t| [t.bolt, t.enchantment, t.own, t.misc, t.spare, t.emergency])
        .flatten();
    assert_eq!(
        missing(&MonsterSpell::ALL, cast),
        [MonsterSpell::Dig, MonsterSpell::Hellfire],
        "no 1997 template digs, and hellfire is the Fiend's own"
    );
    let bolts = (Spell::ALL.map(|spell| spell.bolt).into_iter())
        .chain(MonsterSpell::ALL.map(|spell| spell.bolt))
        .chain(Species::ALL.map(|species| species.breath));
    assert_eq!(missing(&Bolt::ALL, bolts.flatten()), []);
    for &special in <Special as strum::VariantArray>::VARIANTS {
        assert!(
            Species::ALL.iter().any(|species| species.has(special)),
            "{special:?}"
        );
    }
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn monsters_match_the_1997_table_and_appear_at_its_depths() {
    #[allow(clippy::disallowed_methods, reason = "a test reads the reference")]
    let table = std::fs::read_to_string(
        std::env::var("CRESSET_SHARED").expect("CRESSET_SHARED is not set") + "/crawl/monsters.csv",
    )
    .unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect();
    assert_eq!(rows.len(), Species::ALL.len());
    for (row, species) in rows.iter().zip(Species::ALL) {
        let number = |column: usize| row[column].parse().unwrap_or(0);
        assert_eq!(
            [0, 4, 5, 6, 7, 8, 9].map(number),
            [
                species.number,
                species.hit_dice,
                species.hp_min,
                species.hp_max,
                species.ac,
                species.evasion,
                species.speed
            ]
        );
        for (column, first) in [(25, 0), (27, 60)] {
            let depths: Vec<i32> = (1..=if first == 0 { 32 } else { 6 })
                .filter(|depth| spawn::weight(species, first + depth - 1) > 0)
                .collect();
            assert_eq!(
                [depths.first(), depths.last()].map(|depth| depth.copied().unwrap_or(0)),
                [number(column), number(column + 1)],
                "{species:?}"
            );
        }
        if !species.has(Special::Zombie) {
            let typical = Monster {
                max_hp: (species.hp_min + species.hp_max) / 2,
                ..Monster::new(species, NEAR, &mut Dice::new(0, 0))
            };
            assert_eq!(typical.experience(), number(30), "{species:?}");
        }
    }
}
