//! What each release stored still opens. `tests/stored` holds a data folder for each format version.

use std::path::Path;

use cresset_store::{Overwrite, read_sources, write_folder};

use super::{Sandbox, desktop::until, text};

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
    let _game = sandbox.at_terminal(&format!("play {game} --ui plain"), typed);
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

#[test]
fn version_1_listings_and_projects() {
    let sandbox = released(1);
    resume(&sandbox, "tally.bas", "4\n", "TOTAL 7");
    assert!(sandbox.run("realm check realm-project").contains("1 town"));
    assert!(
        sandbox
            .run("realm odds realm-project")
            .contains("WICK GHOST")
    );
}

#[test]
fn every_kind_of_stored_file_has_a_sample() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let samples = read_sources(&[crates.join("cresset/tests/stored")]).unwrap();
    let mut kinds = 0;
    for file in read_sources(&[crates.join("core/src"), crates.join("store/src")]).unwrap() {
        for rest in text(&file.bytes)
            .split("const KIND: &'static str = \"")
            .skip(1)
        {
            let version = rest
                .split_once("VERSION: u32 = ")
                .unwrap()
                .1
                .split(';')
                .next()
                .unwrap();
            let header = format!("CRESSET {} {version}\n", rest.split('"').next().unwrap());
            assert!(
                samples
                    .iter()
                    .any(|sample| sample.bytes.starts_with(header.as_bytes())),
                "{header}"
            );
            kinds += 1;
        }
    }
    assert!(kinds >= 7);
}
