//! Each fault is found, in a world that has no other.

use cresset_realm::{
    check::{Rule, Severity, check},
    formats::{
        Brush, Colour, Dot, Note, Spot, Stroke,
        codes::{denizen, dungeon, outside, town},
    },
    sample,
    world::World,
};

use super::{ISLAND, MINE, ODA, TOWN};

#[track_caller]
fn finds(severity: Severity, rule: Rule, words: &str, spoil: impl FnOnce(&mut World)) {
    let mut world = sample::world();
    spoil(&mut world);
    let findings = check(&world);
    let fits = matches!(&findings[..], [only] if (only.severity, only.rule) == (severity, rule) && only.message.contains(words));
    assert!(fits, "{findings:#?}");
}

#[track_caller]
fn error(rule: Rule, words: &str, spoil: impl FnOnce(&mut World)) {
    finds(Severity::Error, rule, words, spoil);
}

fn surround(world: &mut World, map: usize, spot: Spot, code: u8) {
    for n in (0..9).filter(|&n| n != 4) {
        world.maps[map]
            .edit()
            .paint(Spot::new(spot.x + n % 3 - 1, spot.y + n / 3 - 1), code);
    }
}

#[test]
fn the_sample_is_sound() {
    assert_eq!(check(&sample::world()), []);
}

#[test]
fn too_many() {
    error(Rule::TooMany, "8 special denizens", |world| {
        (8..13).for_each(|x| {
            world.maps[TOWN]
                .edit()
                .place(Spot::new(x, 20), denizen::CORPSE)
        });
    });
    error(Rule::TooMany, "9 troves", |world| {
        (1..7).for_each(|x| {
            world.maps[MINE]
                .edit()
                .paint(Spot::new(x, 9), dungeon::CORPSE)
        });
    });
}

#[test]
fn too_long() {
    error(Rule::TooLong, "119 characters", |world| {
        world.maps[TOWN]
            .edit()
            .notes
            .insert(ODA, Note::new(format!("A\nB\n{}", "C".repeat(39))));
    });
    error(Rule::TooLong, "trove at 8,2", |world| {
        world.maps[MINE]
            .edit()
            .notes
            .insert(Spot::new(8, 2), Note::new("A".repeat(50)));
    });
    error(Rule::TooLong, "the name", |world| {
        world.maps[MINE].edit().name = "A".repeat(30)
    });
}

#[test]
fn an_entrance_and_its_file_need_each_other() {
    error(Rule::MissingFile, "DNGPIC.39.21 is missing", |world| {
        drop(world.maps.pop())
    });
    error(Rule::MissingFile, "TOWNPIC.45.17 is missing", |world| {
        world.maps[ISLAND]
            .edit()
            .paint(Spot::new(45, 17), outside::CASTLE);
    });
    error(Rule::Unreachable, "no realm has an entrance", |world| {
        world.maps[ISLAND]
            .edit()
            .paint(Spot::new(39, 21), outside::FIELD);
    });
}

#[test]
fn bad_ladders() {
    error(
        Rule::BadLadder,
        "ladder down at 2,9 leads into solid rock at 2,29",
        |world| {
            world.maps[MINE]
                .edit()
                .paint(Spot::new(2, 9), dungeon::LADDER_DOWN);
        },
    );
}

#[test]
fn places_out_of_reach() {
    let (mouth, trove) = (Spot::new(39, 21), Spot::new(4, 37));
    error(Rule::Unreachable, "special monster at 4,37", |world| {
        surround(world, MINE, trove, dungeon::WATER);
    });
    error(Rule::Unreachable, "dungeon at 39,21", |world| {
        surround(world, ISLAND, mouth, outside::ETHER)
    });
    finds(
        Severity::Warning,
        Rule::Unreachable,
        "without flight",
        |world| {
            surround(world, ISLAND, mouth, outside::MOUNTAIN);
        },
    );
    error(Rule::Unreachable, "speaker at 4,20", |world| {
        surround(world, TOWN, ODA, town::TABLE)
    });
    finds(
        Severity::Warning,
        Rule::Unreachable,
        "without PASSWALL",
        |world| {
            surround(world, TOWN, ODA, town::WALL);
        },
    );
}

#[test]
fn an_island_is_in_reach_only_if_a_town_has_a_ship() {
    let move_out = |world: &mut World| {
        world.maps[ISLAND]
            .edit()
            .shift(Spot::new(39, 21), Spot::new(5, 5));
        world.maps[MINE].name = "DNGPIC.5.5".into();
    };
    let mut world = sample::world();
    move_out(&mut world);
    assert_eq!(check(&world), []);
    finds(
        Severity::Warning,
        Rule::Unreachable,
        "dungeon at 5,5",
        |world| {
            move_out(world);
            world.maps[TOWN]
                .edit()
                .paint(Spot::new(35, 20), town::WATER);
        },
    );
}

#[test]
fn missing_pictures() {
    error(Rule::MissingPicture, "CAVE.MOTH", |world| {
        drop(world.pictures.remove(0))
    });
    error(Rule::MissingPicture, "FRAMEM", |world| {
        drop(world.pictures.remove(1))
    });
    error(Rule::MissingPicture, "MORDOCK", |world| {
        world.maps[MINE]
            .edit()
            .paint(Spot::new(2, 9), dungeon::MORDOCK);
    });
}

#[test]
fn overruns() {
    let dab = Stroke::Brush {
        colour: Colour::White,
        brush: 1,
        at: Dot::default(),
    };
    let mut largest = sample::world();
    largest.pictures[0].edit().strokes = vec![dab; 603];
    assert_eq!(check(&largest), []);
    error(Rule::Overrun, "the DOS 3.3 memory map", |world| {
        world.pictures[0].edit().strokes = vec![dab; 604]
    });
    error(Rule::Overrun, "both memory maps", |world| {
        world.pictures[0].edit().strokes = vec![dab; 640]
    });
    error(Rule::Overrun, "room for 2048", |world| {
        let brush = Brush::from_letters(&"RR".repeat(1500)).unwrap();
        world.sprites[2]
            .edit()
            .brushes
            .as_mut()
            .unwrap()
            .shapes
            .push(brush);
    });
}
