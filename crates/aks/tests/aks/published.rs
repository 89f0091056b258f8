//! Haunted House (Brian Chiha, after Jenny Tyler and Les Howarth) and Witch Hunt (Mike Lewis and
//! Simon Price), which are not ours to include.

use std::sync::Arc;

use cresset_aks::{Adventure, GameFile, Playthrough, solve::Options};
use cresset_core::Ending;

use crate::{play, solve};

const GAMES: [&str; 2] = ["haunted_house_aks", "witch_hunt_aks"];

fn read(name: &str) -> Vec<u8> {
    let folder = std::env::var("CRESSET_SHARED")
        .expect("CRESSET_SHARED names the folder of other people's files");
    std::fs::read(format!("{folder}/aks/games/{name}")).unwrap()
}

fn game(name: &str) -> Arc<Adventure> {
    Adventure::load(name, &read(name)).unwrap().into()
}

fn walkthrough(name: &str) -> Vec<String> {
    String::from_utf8(read(&format!("{name}.walkthrough")))
        .unwrap()
        .lines()
        .map(String::from)
        .collect()
}

fn assert_wins(adventure: &Arc<Adventure>, seed: u64, commands: &[String]) {
    let mut game = Playthrough::new(adventure.clone(), seed);
    play(&mut game, &commands.join("|"));
    assert_eq!(game.ending(), Some(Ending::Won), "seed {seed}");
    assert_eq!(game.score(), 100, "seed {seed}");
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn the_walkthroughs_win_under_any_seed() {
    for name in GAMES {
        let (adventure, commands) = (game(&format!("{name}.csv")), walkthrough(name));
        (0..500).for_each(|seed| assert_wins(&adventure, seed, &commands));
    }
    assert_wins(
        &game("witch_hunt_amstrad_data.bas"),
        0,
        &walkthrough(GAMES[1]),
    );
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn the_solver_proves_a_hundred_points() {
    for name in GAMES {
        let adventure = game(&format!("{name}.csv"));
        let solution = solve(&adventure, Options::default());
        assert!(solution.best_is_proven && !solution.dead_ends.is_empty());
        assert_wins(&adventure, solution.seed, &solution.commands);
    }
}

/// Each question goes to a game that has not been asked before, and so has no plan to go by.
#[test]
#[ignore = "needs CRESSET_SHARED"]
fn one_can_still_win_at_every_step_of_the_walkthroughs() {
    for name in GAMES {
        let (adventure, commands) = (game(&format!("{name}.csv")), walkthrough(name));
        for step in 0..commands.len() {
            let mut game = Playthrough::new(adventure.clone(), step as u64);
            commands[..step]
                .iter()
                .for_each(|line| drop(game.command(line)));
            let answer = game.command("can I still win?");
            assert!(
                answer.ends_with("Yes, you can still win.\n"),
                "{name}, step {step}: {answer}"
            );
        }
    }
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn the_checker_finds_their_known_faults() {
    let lines = |name: &str| -> Vec<u32> {
        GameFile::open(name, &read(name))
            .unwrap()
            .check()
            .iter()
            .map(|found| found.line)
            .collect()
    };
    assert_eq!(
        lines("haunted_house_aks.csv"),
        [16, 267, 384, 415, 421, 484, 524, 634, 635, 635]
    );
    let found = lines("witch_hunt_aks.csv");
    for line in [
        36, 58, 112, 117, 132, 139, 204, 317, 347, 350, 357, 358, 366, 367, 376, 416, 422, 427, 442,
    ] {
        assert!(found.contains(&line), "{line}");
    }
}
