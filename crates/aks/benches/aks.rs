//! Loading, playing, checking, mapping and solving, in process.

#[path = "../tests/aks/generate.rs"]
mod generate;

use std::sync::Arc;

use cresset_aks::{
    Adventure, Atlas, BUILT_IN, GameFile, Playthrough,
    solve::{Options, Solver},
};
use divan::Bencher;

const SIZES: [u32; 2] = [2_000, 20_000];

fn main() {
    divan::main();
}

fn loaded(text: &str) -> Arc<Adventure> {
    Adventure::load("bench.csv", text.as_bytes())
        .unwrap()
        .into()
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn load(bencher: Bencher, rooms: u32) {
    let text = generate::game(rooms);
    bencher.bench(|| loaded(&text));
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn play_10_000_commands(bencher: Bencher, rooms: u32) {
    let (adventure, commands) = (
        loaded(&generate::game(rooms)),
        generate::commands(rooms, 10_000),
    );
    bencher.bench(|| {
        let mut game = Playthrough::new(adventure.clone(), 0);
        commands
            .lines()
            .map(|line| game.command(line).len())
            .sum::<usize>()
    });
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn check(bencher: Bencher, rooms: u32) {
    let text = generate::game(rooms);
    bencher.bench(|| {
        GameFile::open("bench.csv", text.as_bytes())
            .unwrap()
            .check()
    });
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn map(bencher: Bencher, rooms: u32) {
    let adventure = loaded(&generate::game(rooms));
    bencher.bench(|| Atlas::new(&adventure).to_svg(&adventure));
}

#[divan::bench(sample_count = 3)]
fn solve_the_built_in_adventure() -> Option<i64> {
    let mut solver = Solver::new(loaded(BUILT_IN), Options::default()).unwrap();
    while solver.work(u64::MAX) {}
    solver.solution().best_score
}

#[divan::bench(sample_count = 10)]
fn first_hint_in_the_built_in_adventure(bencher: Bencher) {
    let adventure = loaded(BUILT_IN);
    bencher.bench(|| Playthrough::new(adventure.clone(), 0).command("what next?"));
}
