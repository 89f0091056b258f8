//! Embers, which works as Realm does: chaining, machine code, text files, hi-res and sound.

use std::time::Duration;

use cresset_apple2::{Machine, disk::FileSystem, dos};
use cresset_core::{Budget, Game, Input, Key, Launch, Source, Speed};
use cresset_realm::play::sample;

use super::{expect, keys, settle};

const TO_FIRST_EMBER: &str = "vvvv>>>>>>vvv<<^<<";
const TO_THE_END: &str = ">>v>>^^^^^>><<vvvv>>^^>>^^>>^^>>>>><<<<<vv>>>>>vvvv<<^^";

fn boot(launch: &Launch) -> Machine {
    let mut machine = dos::start(launch).unwrap();
    settle(&mut machine);
    machine
}

fn launch(system: FileSystem) -> Launch {
    Launch {
        sources: vec![Source::new("embers", sample::disk(system).unwrap())],
        ..Launch::default()
    }
}

#[test]
fn it_is_saved_on_the_working_copy_continued_and_won_alike_under_both_systems() {
    let pictures = [FileSystem::Dos33, FileSystem::Prodos].map(|system| {
        let mut launch = launch(system);
        let mut game = boot(&launch);
        keys(&mut game, &format!("N{TO_FIRST_EMBER}"));
        expect(&game, "EMBERS: 1 OF 3");
        game.input(&Input::Key('s'.into()), Duration::ZERO);
        assert_eq!(
            settle(&mut game).1,
            1,
            "a save is kept once, when it is whole"
        );

        launch.working_copies.extend(
            game.disks()
                .into_iter()
                .map(|disk| (disk.original, disk.image.into())),
        );
        let mut game = boot(&launch);
        keys(&mut game, &format!("C{TO_THE_END}"));
        expect(&game, "YOU WIN");
        game.picture_bytes().unwrap()
    });
    assert_eq!(pictures[0], pictures[1]);
    // The top row is rock, drawn by the machine code: six blue dots.
    assert_eq!(pictures[0][2..4], [0xD5, 0x8A]);
}

#[test]
fn walking_into_rock_is_heard_at_brisk_speed() {
    let mut game = boot(&launch(FileSystem::Dos33));
    keys(&mut game, "N");
    game.input(&Input::Key(Key::Up), Duration::ZERO);
    let progress = game.advance(Budget {
        speed: Speed::Brisk,
        ..Budget::flat_out(game.now().after(10_000_000))
    });
    assert!(progress.paced >= Duration::from_millis(14), "{progress:?}");
    assert!(game.take_sound().iter().any(|&sample| sample != 0));
}
