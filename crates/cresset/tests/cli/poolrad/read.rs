use std::{fs, path::Path};

use serde_json::Value;

use super::{FORMS, samples, show, tree};
use crate::Sandbox;

fn assert_holds(shown: &Value, expected: &Value, at: &str) {
    match expected {
        Value::Object(fields) => {
            for (key, value) in fields
                .iter()
                .filter(|(key, _)| !matches!(key.as_str(), "synthetic" | "file"))
            {
                assert_holds(&shown[key], value, &format!("{at}.{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(shown.as_array().map(Vec::len), Some(items.len()), "{at}");
            items.iter().enumerate().for_each(|(index, item)| {
                assert_holds(&shown[index], item, &format!("{at}[{index}]"))
            });
        }
        _ => assert_eq!(shown, expected, "{at}"),
    }
}

fn expected(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap()
}

#[test]
fn every_form_gives_the_same_party() {
    let sandbox = samples();
    let others = [
        "raw",
        "raw/Lantern.rsrc",
        "basilisk",
        "basilisk/.rsrc/Lantern",
        "appledouble/._Lantern",
        "later/two-saves.dsk --save lantern",
    ];
    for form in FORMS.into_iter().chain(others) {
        assert_holds(
            &show(&sandbox, &format!("mac/{form}")),
            &expected(&sandbox.path("mac")),
            form,
        );
    }
    assert_holds(
        &show(&sandbox, "mac/later/two-saves.dsk --save Later"),
        &expected(&sandbox.path("mac/later")),
        "Later",
    );
    zip::ZipArchive::new(fs::File::open(sandbox.path("mac/Lantern.zip")).unwrap())
        .unwrap()
        .extract(sandbox.path("unzipped"))
        .unwrap();
    assert_holds(
        &show(&sandbox, "unzipped/PoolRadSave/Lantern"),
        &expected(&sandbox.path("mac")),
        "unzipped",
    );
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn the_real_dos_parties_are_read() {
    let real =
        Path::new(&std::env::var("CRESSET_SHARED").unwrap()).join("poolrad/samples/real-dos");
    let sandbox = Sandbox::new();
    for (party, file) in [
        ("default-party", ""),
        ("default-party", "SAVGAMA.DAT"),
        ("late-party", ""),
    ] {
        assert_holds(
            &show(&sandbox, real.join(party).join(file).to_str().unwrap()),
            &expected(&real.join(party)),
            party,
        );
    }
    let one = show(
        &sandbox,
        real.join("late-party/CHRDATA5.CHA").to_str().unwrap(),
    );
    assert_holds(
        &one["party"],
        &Value::Array(vec![expected(&real.join("late-party"))["party"][4].clone()]),
        "ANDY",
    );
}

#[test]
fn a_broken_file_is_explained_and_left_alone() {
    let sandbox = samples();
    let before = tree(sandbox.path("broken"));
    for (file, words) in [
        ("truncated.bin", "cut short inside the resource fork"),
        (
            "data-fork-only",
            "the resource fork, which holds the characters, is missing",
        ),
        (
            "empty-resource-fork.bin",
            "the resource fork, which holds the characters, is empty",
        ),
        (
            "bad-header-crc.bin",
            "the MacBinary header CRC does not match",
        ),
        (
            "bad-crc.hqx",
            "the BinHex CRC of the resource fork does not match",
        ),
        (
            "bad-checksum.dc42",
            "the DiskCopy data checksum does not match",
        ),
        (
            "item-count-past-end.bin",
            "Ysolde Vane: the item count (260)",
        ),
        ("effect-count-past-end.bin", "Pip: the effect count (9)"),
        ("map-past-end.bin", "lies past the end of the fork"),
        (
            "short-data-fork.bin",
            "the data fork is 12874 bytes; a party of 6 needs 12906",
        ),
        (
            "member-missing.bin",
            "Quill is in the party list but has no PoRc resource",
        ),
        ("roster-not-a-save.bin", "the character roster"),
    ] {
        for command in ["show", "heal --in-place"] {
            let message = sandbox.fail(&format!("poolrad {command} broken/{file}"));
            assert!(message.contains(words), "{message}");
        }
    }
    assert!(tree(sandbox.path("broken")) == before);
}

#[test]
fn saves_are_shown_listed_compared_and_checked_in_words() {
    let sandbox = samples();
    let shown = sandbox.run("poolrad show mac/Lantern.dsk");
    for words in [
        "Slums of Phlan at 14,4 facing W, day 12, 09:35",
        "STR 18/63",
        "HP 0/31 Unconscious",
        "Sleep x2",
        "Clear the slums: done",
        "IS SYNTHETIC",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
    let listed = sandbox.run("poolrad show mac/later/two-saves.dsk");
    assert_eq!(
        listed
            .lines()
            .map(|line| line.split(':').next().unwrap())
            .collect::<Vec<_>>(),
        ["1. Lantern", "2. Later"]
    );
    assert!(
        sandbox
            .fail("poolrad heal mac/later/two-saves.dsk -o out")
            .contains("--save")
    );

    let changes = sandbox.run("poolrad diff mac/Lantern.hqx mac/later/two-saves.dsk --save Later");
    for words in [
        "position 14,4 -> 11,4",
        "Brannoc: lost Potion of Healing",
        "Durgan: condition Unconscious -> Okay",
    ] {
        assert!(changes.contains(words), "{changes}");
    }
    assert_eq!(
        sandbox.run("poolrad diff mac/Lantern.zip mac/raw"),
        "No differences.\n"
    );
    assert!(
        sandbox
            .run("poolrad check mac/Lantern.as")
            .contains("passes the test")
    );

    let mut fork = fs::read(sandbox.path("mac/raw/Lantern.rsrc")).unwrap();
    fork[0x104 + 0x73] = 7;
    sandbox.write("mac/raw/Lantern.rsrc", fork);
    let checked = sandbox.cresset("poolrad check mac/raw").assert().code(1);
    assert!(crate::text(&checked.get_output().stdout).contains("Brannoc: base movement is 7"));
    assert!(
        sandbox
            .fail("poolrad edit mac/raw --member Pip --set age=30 -o out")
            .contains("fails the test")
    );
}

#[test]
fn our_own_samples_are_sound() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .");
    for file in ["Beacon.bin", "Beacon.dsk", "dos"] {
        assert!(
            sandbox
                .run(&format!("poolrad check poolrad/{file}"))
                .ends_with("no problems found\n")
        );
        assert!(
            sandbox
                .run(&format!("info poolrad/{file}"))
                .contains("Pool of Radiance")
        );
    }
}
