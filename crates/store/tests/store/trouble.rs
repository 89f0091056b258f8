//! A data folder that cannot be written for a while, as when the disk is full.

use std::{fs, path::PathBuf, time::Duration};

use super::{Machine, notices, press, total};

/// Puts a file where one of the data folder's own folders should be, until it is dropped.
struct Blocked(PathBuf);

impl Blocked {
    fn new(machine: &Machine, folder: &str) -> Self {
        let home = machine.library.home.path();
        fs::create_dir_all(home).unwrap();
        fs::write(home.join(folder), "").unwrap();
        Self(home.join(folder))
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        fs::remove_file(&self.0).unwrap();
    }
}

#[test]
fn disks_that_could_not_be_kept_fail_the_close_and_are_kept_later() {
    for run in [Machine::play, Machine::pipe] {
        let machine = Machine::new();
        let blocked = Blocked::new(&machine, "disks");
        let mut play = run(&machine, "4d");
        assert!(notices(&mut play).contains("The disks were not kept"));
        assert!(play.close().is_err() && play.close().is_err());
        drop(blocked);
        play.close().unwrap();
        let copies = machine
            .library
            .home
            .working_copies(machine.game().entry.sources);
        let images = copies.unwrap().images().unwrap();
        assert_eq!(**images.values().next().unwrap(), *b"Total 4.");
    }
}

#[test]
fn a_score_and_a_recording_that_could_not_be_kept_are_kept_later() {
    for folder in ["scores", "recordings"] {
        let machine = Machine::new();
        let blocked = Blocked::new(&machine, folder);
        let mut play = machine.play("x4k");
        assert!(play.close().is_err() && play.close().is_err());
        drop(blocked);
        play.close().unwrap();
        drop(play);
        let home = &machine.library.home;
        assert_eq!(
            (home.scores("tally").unwrap().len(), home.recordings().len()),
            (1, 1)
        );
        assert!(machine.game().resume_point().unwrap().is_none());
    }
}

#[test]
fn autosaving_tries_again_with_no_key_pressed() {
    let machine = Machine::new();
    let blocked = Blocked::new(&machine, "games");
    let mut play = machine.play("4");
    assert!(notices(&mut play).contains("not being kept"));
    // Until one autosave has been tried, and the next is some way off.
    let mut tried = false;
    while let Some(wait) = play.upkeep()
        && !(tried && wait > Duration::from_secs(1))
    {
        tried |= wait == Duration::from_millis(200);
        std::thread::sleep(wait);
    }
    drop(blocked);
    while let Some(wait) = play.upkeep() {
        std::thread::sleep(wait);
    }
    assert!(notices(&mut play).contains("being kept again"));
    assert!(machine.game().resume_point().unwrap().is_some());
}

#[test]
fn a_game_begun_with_no_lock_overwrites_nobody() {
    let machine = Machine::new();
    let blocked = Blocked::new(&machine, "games");
    let mut first = machine.play("1");
    drop(blocked);
    let second = machine.play("2");
    assert!(
        first
            .close()
            .unwrap_err()
            .to_string()
            .contains("another Cresset")
    );
    drop(second);
    first.close().unwrap();
    drop(first);
    let mut resumed = machine.play("");
    assert_eq!(total(&resumed), "Total 1.");
    resumed.load(Some(&machine.game().slots()[0].name));
    assert_eq!(total(&press(resumed, "")), "Total 2.");
}
