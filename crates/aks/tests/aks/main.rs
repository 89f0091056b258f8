//! The library, used as a front end uses it. The rules themselves are tested by the command line's
//! folder of cases.

mod amstrad;
mod check;
mod cpc;
mod generate;
mod map;
mod play;
mod published;
mod reading;
mod solve;

use std::sync::Arc;

use cresset_aks::{
    Adventure, Playthrough,
    solve::{Options, Solution, Solver},
};
use proptest::test_runner::{Config, RngSeed};

/// Rows written on one line, with `|` between them.
fn rows(text: &str) -> String {
    text.replace('|', "\n")
}

fn load(text: &str) -> Arc<Adventure> {
    Adventure::load("test.csv", rows(text).as_bytes())
        .unwrap()
        .into()
}

/// Plays commands with `|` between them, and gives what the last one printed.
fn play(game: &mut Playthrough, commands: &str) -> String {
    commands
        .split('|')
        .map(|line| game.command(line))
        .collect::<Vec<_>>()
        .pop()
        .unwrap()
}

fn solve(adventure: &Arc<Adventure>, options: Options) -> Solution {
    let mut solver = Solver::new(adventure.clone(), options).unwrap();
    while solver.work(u64::MAX) {}
    solver.solution()
}

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
