//! Over ten thousand levels, the way on can be walked.

use std::collections::BTreeSet;

use cresset_crawl::{content::*, rules::*};

/// The cells that can be reached on foot without setting off a teleport trap.
fn reach(level: &Survey) -> Layer<bool> {
    let mut barred = Layer::filled(false);
    level
        .traps
        .iter()
        .for_each(|&(pos, trap)| barred[pos] = trap == Trap::Teleport);
    let (mut reached, mut open) = (Layer::filled(false), vec![level.arrival]);
    reached[level.arrival] = true;
    while let Some(pos) = open.pop() {
        for next in pos.neighbours() {
            if !reached[next] && level.terrain[next].is_walkable() {
                reached[next] = true;
                open.extend((!barred[next]).then_some(next));
            }
        }
    }
    reached
}

#[test]
fn every_open_cell_of_ten_thousand_levels_can_be_reached() {
    let (mut levels, mut layouts, mut rooms, mut traps, mut habitats) = (
        0,
        BTreeSet::new(),
        BTreeSet::new(),
        BTreeSet::new(),
        BTreeSet::new(),
    );
    for seed in 0..170 {
        let mut uniques = BTreeSet::new();
        let labyrinth = Place::Labyrinth(14 + (seed % 13) as u8);
        for place in Place::route(seed)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .chain([labyrinth])
            .collect::<BTreeSet<_>>()
        {
            let level = survey(seed, place);
            let reached = reach(&level);
            let mut open = Pos::FIRST
                .to(Pos::LAST)
                .filter(|&pos| level.terrain[pos].is_walkable());
            assert_eq!(
                open.find(|&pos| !reached[pos]),
                None,
                "seed {seed}, {place}"
            );
            let has = |terrain| {
                Pos::FIRST
                    .to(Pos::LAST)
                    .any(|pos| level.terrain[pos] == terrain)
            };
            let orb = level
                .items
                .iter()
                .any(|&(pos, item)| item.kind == Some(ItemKind::Orb) && reached[pos]);
            let expected = (
                !matches!(place, Place::ORB | Place::Dungeon(27)),
                matches!(place, Place::Dungeon(21..)),
                place == Place::ORB,
            );
            assert_eq!(
                (has(Terrain::Stair), has(Terrain::Gate), orb),
                expected,
                "seed {seed}, {place}"
            );
            assert!(
                !place.is_hell() || level.items.len() == usize::from(orb),
                "Hell has no floor items"
            );
            assert!(
                level
                    .items
                    .iter()
                    .filter_map(|(_, item)| item.unique)
                    .all(|unique| uniques.insert(unique)),
                "a unique came twice"
            );
            levels += 1;
            layouts.insert(level.layout);
            rooms.extend(level.special_room);
            traps.extend(level.traps.iter().map(|&(_, trap)| trap));
            habitats.extend(
                level
                    .monsters
                    .iter()
                    .map(|monster| monster.species().habitat as u8),
            );
        }
    }
    assert!(levels > 10_000);
    assert_eq!(
        (layouts.len(), rooms.len(), traps.len(), habitats.len()),
        (4, 5, Trap::ALL.len(), 3)
    );
}

#[test]
fn the_tables_have_the_1997_counts() {
    let counts = [
        Class::ALL.len(),
        Species::ALL.len(),
        MonsterSpell::ALL.len(),
        Template::ALL.len(),
        Kit::ALL.len(),
        Spell::ALL.len(),
        Book::ALL.len(),
        Staff::ALL.len(),
    ];
    assert_eq!(counts, [4, 102, 29, 17, 14, 58, 22, 14]);
    let counts = [
        Weapon::ALL.len(),
        Unique::ALL.len(),
        Missile::ALL.len(),
        Armour::ALL.len(),
        Brand::ALL.len(),
        Food::ALL.len(),
        Trap::ALL.len(),
        Cloud::ALL.len(),
    ];
    assert_eq!(counts, [22, 5, 5, 15, 20, 21, 6, 8]);
    assert_eq!(
        [
            Potion::ALL.len(),
            Scroll::ALL.len(),
            Wand::ALL.len(),
            Ring::ALL.len()
        ],
        [21, 18, 17, 21]
    );
    let defences = Class::ALL
        .map(|class| World::new(Setup::new(0, class)))
        .map(|world| {
            (
                world.player().ac(),
                world.player().evasion(),
                world.player().shield(),
            )
        });
    assert_eq!(defences, [(3, 9, 5), (1, 10, 0), (1, 10, 0), (2, 9, 0)]);
}
