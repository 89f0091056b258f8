use cresset_store::{Options, WorkingCopies};

use super::{Machine, notices, press, total};

fn copies(machine: &Machine) -> WorkingCopies {
    machine
        .library
        .home
        .working_copies(machine.game().entry.sources)
        .unwrap()
}

fn working_copy(machine: &Machine) -> String {
    copies(machine)
        .images()
        .unwrap()
        .into_values()
        .map(|image| String::from_utf8(image.to_vec()).unwrap())
        .collect()
}

#[test]
fn a_run_of_play_makes_one_version_and_leaves_the_original_alone() {
    let machine = Machine::new();
    drop(machine.pipe("1d1d1d"));
    assert_eq!(
        (
            working_copy(&machine).as_str(),
            copies(&machine).versions().unwrap().len()
        ),
        ("Total 3.", 1)
    );
    assert_eq!(std::fs::read(machine.file()).unwrap(), b"tally grid");
    assert_eq!(
        std::fs::read_dir(machine.library.home.path().join("disks"))
            .unwrap()
            .count(),
        3,
        "an image, the index and the lock"
    );
}

#[test]
fn loading_a_slot_and_resetting_each_keep_the_version_before() {
    let machine = Machine::new();
    let mut play = machine.play("1ds5d");
    play.load(None);
    assert_eq!(working_copy(&machine), "Total 1.");
    drop(play);
    assert!(copies(&machine).reset().unwrap());
    assert_eq!(working_copy(&machine), "");
    copies(&machine).restore(1).unwrap();
    assert_eq!(working_copy(&machine), "Total 6.");
    assert!(copies(&machine).delete(4).is_err());
}

#[test]
fn disks_that_changed_since_the_resume_point_are_booted_from() {
    let machine = Machine::new();
    drop(machine.play("9d"));
    drop(machine.pipe("2d"));
    let mut play = machine.open(Options::default()).unwrap();
    assert!(notices(&mut play).contains("The disks have changed"));
    assert_eq!((total(&play).as_str(), play.slots().len()), ("Total 0.", 1));
    assert_eq!(play.session.game().disks()[0].image, b"Total 2.");
}

#[test]
fn the_loser_of_a_race_for_a_disk_is_kept_apart() {
    let machine = Machine::new();
    let slow = machine.pipe("1");
    drop(machine.pipe("2d"));
    assert!(notices(&mut press(slow, "d")).contains("version 2"));
    assert_eq!(working_copy(&machine), "Total 2.");
    copies(&machine).restore(2).unwrap();
    assert_eq!(working_copy(&machine), "Total 1.");
}
