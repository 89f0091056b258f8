//! The workshop's jobs, on a world the size of the game's and on one ten times that.

use cresset_core::{Game, Input, Key, View};
use cresset_realm::{
    atlas, check, draw,
    formats::{MapKind, Spot, Travel},
    sample,
    walk::Walk,
    world::{self, Filed, Place, World},
};
use divan::Bencher;

fn main() {
    divan::main();
}

/// The sample with about as many towns, dungeons and pictures as so many copies of the game.
fn world(games: u8) -> World {
    let mut world = sample::world();
    let [realm, town, dungeon] = [0, 1, 2].map(|index| (*world.maps[index]).clone());
    world.maps.truncate(1);
    for (map, terrain, count) in [(town, 14, 31), (dungeon, 13, 15)] {
        for spot in (0..count * usize::from(games))
            .map(|n| Spot::new((n % 80) as u8, (n / 80) as u8 + (terrain - 13) * 72))
        {
            world.maps[0].edit().paint(spot, terrain);
            let name = world::file_name(map.kind(), spot).expect("it is not a realm");
            world.maps.push(Filed::new(name, map.clone()));
        }
    }
    world.maps.splice(
        1..1,
        world::REALMS[1..]
            .iter()
            .map(|other| Filed::new(other.name, realm.clone())),
    );
    let moth = (*world.pictures[0]).clone();
    world
        .pictures
        .extend((0..24 * u32::from(games)).map(|n| Filed::new(format!("MOTH{n}"), moth.clone())));
    world
}

#[divan::bench(args = [1, 10], sample_count = 10)]
fn atlas(bencher: Bencher, games: u8) {
    let world = world(games);
    bencher.bench(|| atlas::atlas(&world));
}

#[divan::bench(args = [1, 10], sample_count = 10)]
fn check(bencher: Bencher, games: u8) {
    let world = world(games);
    bencher.bench(|| check::check(&world));
}

#[divan::bench(args = [1, 10], sample_count = 10)]
fn unpack(bencher: Bencher, games: u8) {
    let world = world(games);
    bencher.bench(|| world.unpack());
}

#[divan::bench(args = [1, 10], sample_count = 10)]
fn pack(bencher: Bencher, games: u8) {
    let project = [world::Input::folder("project", &world(games).unpack())];
    bencher.bench(|| World::load(&project).world.pack());
}

#[divan::bench]
fn realm_to_png(bencher: Bencher) {
    let world = sample::world();
    bencher.bench(|| {
        draw::png(&draw::whole_map(
            &world.maps[0],
            world.sprites(MapKind::Realm),
        ))
    });
}

#[divan::bench]
fn walk_step(bencher: Bencher) {
    let start = Place {
        map: 2,
        spot: Spot::new(4, 8),
    };
    let mut walk = Walk::new(sample::world(), start, Travel::Foot).expect("it is on the map");
    bencher.bench_local(|| {
        walk.input(&Input::Key(Key::Char(' ')), Default::default());
        (
            walk.take_text(),
            walk.frame(&View::default()),
            walk.panels(),
        )
    });
}
