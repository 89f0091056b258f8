//! What a player waits for: a new game, a new level, a turn, a screen and a save.

use std::{hint::black_box, time::Duration};

use cresset_core::{Budget, Game, GameTime, Input, Key, Launch, View};
use cresset_crawl::{Crawl, content::Class, rules::*};
use divan::Bencher;

fn main() {
    divan::main();
}

fn press(game: &mut Crawl, key: char) {
    game.input(&Input::Key(Key::Char(key)), Duration::ZERO);
    game.advance(Budget::flat_out(GameTime(u64::MAX)));
    game.take_text();
}

/// A fighter who has explored as far as the first enemy.
fn under_way(seed: u64) -> Crawl {
    let mut game = Crawl::new(&Launch {
        seed,
        ..Launch::default()
    });
    "aooooo".chars().for_each(|key| press(&mut game, key));
    game
}

fn seeds() -> impl FnMut() -> u64 {
    let mut seeds = 0..;
    move || seeds.next().unwrap_or(0)
}

#[divan::bench(sample_count = 500)]
fn new_game(bencher: Bencher) {
    bencher
        .with_inputs(seeds())
        .bench_local_values(|seed| World::new(Setup::new(seed, Class::Wizard)));
}

#[divan::bench(sample_count = 500, args = [Place::Dungeon(2), Place::Dungeon(15), Place::Dungeon(27), Place::Labyrinth(20), Place::DIS, Place::Hell(4)])]
fn new_level(bencher: Bencher, place: Place) {
    bencher
        .with_inputs(seeds())
        .bench_local_values(|seed| survey(seed, place));
}

#[divan::bench(sample_count = 200)]
fn a_hundred_turns(bencher: Bencher) {
    let mut seed = seeds();
    bencher
        .with_inputs(|| World::new(Setup::new(seed(), Class::Fighter)))
        .bench_local_refs(|world| {
            for turn in 0..100 {
                if world.act(Command::Move(Dir::ALL[turn * 3 % 8])).is_err() {
                    _ = black_box(world.act(Command::Wait));
                }
            }
        });
}

#[divan::bench(sample_count = 200, args = [(80, 24), (200, 70)])]
fn key_and_frame(bencher: Bencher, (columns, rows): (u16, u16)) {
    let (mut seed, view) = (
        seeds(),
        View {
            columns,
            rows,
            ..View::default()
        },
    );
    bencher
        .with_inputs(|| under_way(seed()))
        .bench_local_refs(|game| {
            press(game, '.');
            (game.frame(&view), game.panels())
        });
}

#[divan::bench]
fn snapshot(bencher: Bencher) {
    let game = under_way(1);
    bencher.bench_local(|| game.snapshot());
}

#[divan::bench]
fn restore(bencher: Bencher) {
    let mut game = under_way(1);
    let snapshot = game.snapshot();
    bencher.bench_local(|| game.restore(&snapshot));
}
