use std::fs;

use cresset_core::stored::Stored;
use cresset_store::{Archive, Options, Restart};

use super::{Machine, notices, press, total};

#[test]
fn play_resumes_and_can_still_be_undone() {
    let machine = Machine::new();
    drop(machine.play("12"));
    assert_eq!(total(&machine.play("")), "Total 3.");
    assert_eq!(total(&machine.play("u")), "Total 1.");
}

#[test]
fn a_game_is_found_again_after_it_moves() {
    let machine = Machine::new();
    drop(machine.play("7"));
    let moved = machine.folder.path().join("elsewhere");
    fs::rename(machine.file(), &moved).unwrap();
    let found = machine
        .library
        .find(&cresset_store::Target::Files(vec![moved]))
        .unwrap();
    assert_eq!(
        total(&machine.library.open(found, Options::default()).unwrap()),
        "Total 7."
    );
}

#[test]
fn a_new_game_keeps_the_old_one_as_a_slot() {
    let machine = Machine::new();
    drop(machine.play("9"));
    let mut play = machine
        .open(Options {
            new: true,
            ..Options::default()
        })
        .unwrap();
    assert_eq!(total(&play), "Total 0.");
    let slot = play.slots().remove(0).name;
    assert!(notices(&mut play).contains(&slot));
    play.load(Some(&slot));
    assert_eq!(total(&play), "Total 9.");
}

#[test]
fn a_pipe_starts_afresh_and_leaves_the_resume_point_but_keeps_its_slots() {
    let machine = Machine::new();
    drop(machine.play("9"));
    assert_eq!(total(&machine.pipe("2s3q")), "Total 5.");
    assert_eq!(total(&machine.play("")), "Total 9.");
    assert_eq!(total(&machine.play("l")), "Total 2.");
}

#[test]
fn a_changed_file_offers_to_carry_progress_over() {
    let machine = Machine::new();
    drop(machine.play("4s4"));
    fs::write(machine.file(), "tally grid, with a typo fixed").unwrap();
    let mut play = machine.play("");
    assert!(play.can_carry_over());
    play.restart(Restart::CarryOver);
    assert_eq!((total(&play).as_str(), play.slots().len()), ("Total 8.", 1));
    drop(play);
    fs::write(machine.file(), "tally grid").unwrap();
    assert_eq!(total(&machine.play("")), "Total 8.");
}

#[test]
fn two_players_of_one_game_do_not_overwrite_each_other() {
    let machine = Machine::new();
    let first = machine.play("1");
    assert!(
        machine
            .open(Options::default())
            .err()
            .unwrap()
            .to_string()
            .contains("another Cresset")
    );
    drop(first);
    assert_eq!(total(&machine.play("")), "Total 1.");
}

#[test]
fn death_is_final_and_is_scored_and_recorded() {
    let machine = Machine::new();
    drop(machine.play("x5"));
    // Not closed, as if the process were killed at the score list.
    let dead = machine.play("k");
    assert!(machine.game().resume_point().unwrap().is_none());
    drop(dead);
    let home = &machine.library.home;
    assert_eq!(
        (
            home.scores("tally").unwrap()[0].score.points,
            machine.game().slots().len()
        ),
        (5, 0)
    );
    let (_, mut replay) = machine.library.replay(&home.recordings()[0]).unwrap();
    replay.verify().unwrap();
    assert_eq!(replay.scene().game().recap()[0].text, "Total 5.");
}

#[test]
fn a_game_with_one_life_is_set_aside_and_taken_up_but_never_copied() {
    let machine = Machine::new();
    let mut play = machine.play("x5");
    play.restart(Restart::New);
    let mut play = press(play, "x1");
    let first = play.slots().remove(0).name;
    play.load(Some(&first));
    assert_eq!(total(&play), "Total 5.");
    assert!(matches!(play.slots().as_slice(), [other] if other.name != first));
}

#[test]
fn an_ending_keeps_the_turn_before_it() {
    let machine = Machine::new();
    drop(machine.play("12q"));
    let mut play = machine.play("");
    assert_eq!(total(&play), "Total 0.");
    play.load(Some("before the end"));
    assert_eq!(total(&play), "Total 1.");
}

#[test]
fn a_damaged_resume_point_is_refused_by_name_and_left_in_place() {
    let machine = Machine::new();
    drop(machine.play("1"));
    let path = machine.game().path().join("resume.save");
    let damaged = fs::read(&path).unwrap()[..60].to_vec();
    fs::write(&path, &damaged).unwrap();
    let error = machine.open(Options::default()).err().unwrap().to_string();
    assert!(
        error.contains("resume.save") && error.contains("damaged"),
        "{error}"
    );
    assert_eq!(fs::read(&path).unwrap(), damaged);
}

#[test]
fn a_data_folder_that_cannot_be_written_says_so_and_plays_on() {
    let machine = Machine::new();
    fs::write(machine.library.home.path(), "a file in the way").unwrap();
    let mut play = machine.play("12");
    assert!(notices(&mut play).contains("not being kept"));
    play.save(None);
    assert!(notices(&mut play).contains("Cannot write"));
    assert_eq!(total(&play), "Total 3.");
    assert!(play.close().is_err());
}

#[test]
fn a_slot_name_cannot_leave_the_folder() {
    let mut play = Machine::new().play("");
    play.save(Some("../../escape"));
    assert!(notices(&mut play).contains("letters, digits"));
}

#[test]
fn progress_moves_to_another_machine_and_replaces_nothing_there() {
    let (here, there) = (Machine::new(), Machine::new());
    drop(here.play("3sd4"));
    drop(there.play("1s1"));
    let file = Archive::of(&here.library.home, &here.game(), None)
        .unwrap()
        .encode();
    Archive::decode(&file)
        .unwrap()
        .add_to(&there.library.home, &there.game())
        .unwrap();
    let play = there.play("");
    assert_eq!((total(&play).as_str(), play.slots().len()), ("Total 7.", 3));
    assert_eq!(play.session.game().disks()[0].image, b"Total 3.");
}

#[test]
fn a_file_that_has_changed_is_in_the_library_once() {
    let machine = Machine::new();
    drop(machine.play("1"));
    std::fs::write(machine.file(), "tally grid, revised").unwrap();
    drop(machine.play("2"));
    let going = machine.library.in_progress();
    assert_eq!(going.len(), 1);
    assert_eq!(going[0].entry, machine.game().entry);
}

#[test]
fn closing_in_the_middle_of_a_rewind_drops_nothing() {
    let machine = Machine::new();
    let mut play = machine.play("123");
    play.rewind(cresset_core::Key::Left);
    assert_eq!(total(&play), "Total 3.");
    play.close().unwrap();
    drop(play);
    assert_eq!(total(&machine.play("")), "Total 6.");
}
