//! What each release stored still opens. `tests/stored` holds a data folder for each format version.

use std::{fs::File, io::Write, path::Path};

use cresset_store::{Overwrite, read_sources, write_folder};
use serialport::SerialPort;

use super::{
    Sandbox,
    desktop::{Running, until},
    text,
};

fn released(version: u32) -> Sandbox {
    let (sandbox, folder) = (
        Sandbox::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/{version}")),
    );
    let inside = |name: &str| {
        Path::new(name)
            .strip_prefix(&folder)
            .unwrap()
            .to_string_lossy()
            .into_owned()
    };
    let sources = read_sources(std::slice::from_ref(&folder)).unwrap();
    let files: Vec<_> = sources
        .iter()
        .map(|file| (inside(&file.name), file.bytes.to_vec()))
        .collect();
    write_folder(&sandbox.path(""), &files, Overwrite::Refuse).unwrap();
    sandbox
}

/// Resumes a game by plain lines at a terminal, types something, and waits to see some text.
fn resume(sandbox: &Sandbox, game: &str, typed: &str, wanted: &str) {
    let (mut keyboard, terminal) = serialport::TTYPort::pair().unwrap();
    keyboard.write_all(typed.as_bytes()).unwrap();
    let screen = File::create(sandbox.path("screen")).unwrap();
    let mut command = sandbox.process(&format!("play {game} --ui plain"));
    command.stdin(File::open(terminal.name().unwrap()).unwrap());
    let _game = Running(
        command
            .stdout(screen.try_clone().unwrap())
            .stderr(screen)
            .spawn()
            .unwrap(),
    );
    until(wanted, || {
        text(&std::fs::read(sandbox.path("screen")).unwrap()).contains(wanted)
    });
}

#[test]
fn version_1_resume_points_and_settings() {
    let sandbox = released(1);
    resume(&sandbox, "starter.csv", "undo\n", "Undone");
    resume(&sandbox, "embers.do", "", "SAVED.");
    resume(&sandbox, "crawl", "", "D:1");
}

#[test]
fn version_1_slots_disks_scores_and_exports() {
    let sandbox = released(1);
    sandbox.run("saves restore starter.csv quick");
    resume(&sandbox, "starter.csv", "", "The garden.");
    assert!(sandbox.run("disk list embers.do").contains("KEPT"));
    assert!(sandbox.run("crawl scores").contains("gave up on D:1"));
    std::fs::remove_dir_all(sandbox.path("home")).unwrap();
    sandbox.run("saves import embers.progress");
    assert!(sandbox.run("disk list embers.do").contains("KEPT"));
    resume(&sandbox, "embers.do", "", "SAVED.");
}

#[test]
fn version_1_recordings() {
    let sandbox = released(1);
    sandbox.copy_recording("crawl.replay");
    assert!(
        sandbox
            .run("replay crawl.replay")
            .contains("Gave up on D:1")
    );
    assert!(
        sandbox
            .run("replay home/games/3fde1c0712d9/resume.replay")
            .contains("The back door is locked.")
    );
    assert!(
        sandbox
            .run("replay home/games/417a7692339f/resume.replay")
            .contains("STEPS: 1")
    );
}
