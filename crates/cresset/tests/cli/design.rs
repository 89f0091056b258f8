//! The shape of the workspace and of the command line.

use std::path::{Path, PathBuf};

use super::Sandbox;

/// Every crate, and the crates of ours that it may use.
const ARROWS: [(&str, &[&str]); 12] = [
    ("aks", &["core"]),
    ("apple2", &["core"]),
    ("bloodwych", &["core"]),
    ("core", &[]),
    ("crawl", &["core"]),
    (
        "editors",
        &[
            "window",
            "store",
            "core",
            "realm",
            "apple2",
            "bloodwych",
            "poolrad",
            "macfile",
        ],
    ),
    ("macfile", &[]),
    ("poolrad", &["macfile"]),
    ("realm", &["apple2", "core"]),
    ("store", &["core"]),
    ("terminal", &["store", "core"]),
    ("window", &["store", "core"]),
];

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn each_crate_uses_only_what_its_arrows_point_at() {
    assert_eq!(
        std::fs::read_dir(repository().join("crates"))
            .unwrap()
            .count(),
        ARROWS.len() + 1,
        "a new crate needs its arrows"
    );
    for (name, allowed) in ARROWS {
        let manifest: toml::Table =
            std::fs::read_to_string(repository().join(format!("crates/{name}/Cargo.toml")))
                .unwrap()
                .parse()
                .unwrap();
        for used in manifest["dependencies"]
            .as_table()
            .unwrap()
            .keys()
            .filter_map(|used| used.strip_prefix("cresset-"))
        {
            assert!(allowed.contains(&used), "{name} may not use {used}");
        }
    }
}

#[test]
fn every_library_has_an_example_that_runs() {
    for (name, _) in ARROWS {
        let root = std::fs::read_to_string(repository().join(format!("crates/{name}/src/lib.rs")))
            .unwrap();
        assert!(
            root.lines().filter(|line| *line == "//! ```").count() >= 2,
            "{name}"
        );
    }
}

#[test]
#[ignore = "for CI, as the help of a build with no window may differ"]
fn the_command_reference_is_current() {
    let committed = std::fs::read_to_string(repository().join("docs/commands.md"))
        .unwrap()
        .replace("\r\n", "\n");
    assert!(
        Sandbox::new().run("manual --markdown") == committed,
        "run `cargo run -- manual --markdown > docs/commands.md`"
    );
}
