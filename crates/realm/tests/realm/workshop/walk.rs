//! Walking the sample world.

use std::time::Duration;

use cresset_core::{Game, Input, Key};
use cresset_realm::{
    formats::{Spot, Travel, codes::denizen},
    sample,
    walk::Walk,
    world::Place,
};

use super::{ISLAND, MINE, TOWN};

fn place(map: usize, x: u8, y: u8) -> Place {
    let spot = Spot::new(x, y);
    Place { map, spot }
}

/// Presses keys, with the keypad's digits as directions.
fn press(walk: &mut Walk, keys: &str) {
    keys.chars()
        .for_each(|key| walk.input(&Input::Key(Key::Char(key)), Duration::ZERO));
}

fn walked(from: Place, keys: &str) -> Walk {
    let mut walk = Walk::new(sample::world(), from, Travel::Foot).unwrap();
    press(&mut walk, keys);
    walk
}

#[test]
fn into_the_town_to_talk_and_out_again() {
    let mut walk = walked(place(ISLAND, 45, 18), "99e66t");
    let words = "ODA THE LAMPLIGHTER SAYS- WELCOME TO\nWICKHAVEN! MIND THE MOTHS AFTER DARK.";
    assert_eq!(walk.screen_text().unwrap(), words);
    press(&mut walk, "444");
    assert_eq!(walk.place(), place(ISLAND, 47, 16));
}

#[test]
fn terrain_and_peaceful_guards_bar_the_way() {
    assert_eq!(
        walked(place(ISLAND, 47, 16), "6").place(),
        place(ISLAND, 47, 16)
    );
    assert_eq!(
        walked(place(ISLAND, 47, 16), "f66x").place(),
        place(ISLAND, 49, 16)
    );
    assert_eq!(walked(place(TOWN, 6, 19), "8").place(), place(TOWN, 6, 19));
    assert_eq!(
        walked(place(TOWN, 21, 27), "2").place(),
        place(TOWN, 21, 27)
    );
    assert_eq!(
        walked(place(TOWN, 21, 27), "o22").place(),
        place(TOWN, 21, 28)
    );
}

#[test]
fn a_ship_sails_out_of_town_and_stays_where_it_is_left() {
    let mut walk = walked(place(TOWN, 34, 20), "6b66666x2");
    assert_eq!(walk.place(), place(ISLAND, 49, 17));
    press(&mut walk, "8b66");
    assert_eq!(walk.place(), place(ISLAND, 51, 16));
}

#[test]
fn ladders_and_troves() {
    assert_eq!(
        walked(place(MINE, 17, 17), "k").place(),
        place(MINE, 17, 37)
    );
    assert_eq!(
        walked(place(MINE, 0, 9), "k").place(),
        place(ISLAND, 39, 21)
    );
    let mut walk = walked(place(MINE, 4, 22), "4");
    assert!(walk.screen_text().unwrap().ends_with("WAND OF FIRE"));
    press(&mut walk, "64");
    assert_eq!(walk.screen_text().unwrap(), "");
}

#[test]
fn hostile_guards_close_in() {
    let walk = walked(place(TOWN, 9, 20), "h5");
    assert_eq!(
        [19, 21].map(|y| walk.map().denizen(Spot::new(7, y))),
        [denizen::GUARD; 2]
    );
    assert_eq!(walk.map().denizen(Spot::new(6, 18)), denizen::NOBODY);
}

#[test]
fn a_corpse_keeps_the_others_words_in_order() {
    let mut walk = walked(place(TOWN, 20, 10), "a8");
    assert_eq!(walk.map().denizen(Spot::new(20, 9)), denizen::CORPSE);
    press(
        &mut walk,
        &format!("h3{}{}3t", "2".repeat(10), "6".repeat(6)),
    );
    assert!(walk.screen_text().unwrap().starts_with("ILSE"));
}

#[test]
fn a_snapshot_brings_back_the_map_as_it_was() {
    let mut walk = walked(place(MINE, 5, 9), "89");
    let (snapshot, seen) = (walk.snapshot(), (walk.fingerprint(), walk.picture_bytes()));
    press(&mut walk, "666s");
    assert_ne!(seen.1, walk.picture_bytes());
    walk.restore(&snapshot).unwrap();
    assert_eq!(seen, (walk.fingerprint(), walk.picture_bytes()));
}
