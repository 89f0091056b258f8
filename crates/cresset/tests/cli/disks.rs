//! Playing from disks, `cresset disk` and `cresset realm party`.

use std::fs;

use cresset_apple2::disk::{File, Volume};
use serde_json::Value;

use crate::Sandbox;

const PARTY: &str = include_str!("champions.txt");

fn names(sandbox: &Sandbox, disk: &str) -> Vec<String> {
    let listing: Value =
        serde_json::from_str(&sandbox.run(&format!("disk list {disk} --json"))).unwrap();
    let files = listing["files"].as_array().unwrap().iter();
    files
        .map(|file| file["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn play_writes_a_working_copy_that_is_listed_exported_and_reset() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .");
    sandbox.write("save.keys", "type N\nkey Down\ntype S\nexpect SAVED.\n");
    sandbox.write(
        "continue.keys",
        "expect C) CONTINUE\ntype C\nexpect STEPS: 1\n",
    );
    for name in ["embers.do", "embers.po"] {
        let disk = format!("realm/{name}");
        let (original, before) = (
            fs::read(sandbox.path(&disk)).unwrap(),
            names(&sandbox, &disk),
        );
        sandbox.run(&format!("play {disk} --script save.keys"));
        sandbox.run(&format!("play {disk} --script continue.keys"));
        assert_eq!(fs::read(sandbox.path(&disk)).unwrap(), original);
        assert_eq!(
            names(&sandbox, &disk),
            [before.clone(), vec!["KEPT".into()]].concat()
        );

        sandbox.run(&format!("disk export {disk} -o out"));
        let exported =
            Volume::open(fs::read(sandbox.path(&format!("out/{name}"))).unwrap()).unwrap();
        assert!(exported.read("KEPT").unwrap().text().ends_with("1,2,0,1\n"));
        assert!(
            sandbox
                .fail(&format!("disk export {disk} -o realm"))
                .contains("already exists")
        );

        sandbox.run(&format!("disk reset {disk}"));
        assert_eq!(names(&sandbox, &disk), before);
        assert!(sandbox.run("saves list").contains("from playing"));
    }
}

#[test]
fn a_bad_image_gets_a_clear_error_from_every_command() {
    let sandbox = Sandbox::new();
    let mut looping = Volume::new_dos33().unwrap();
    let mut last = looping.sector(17, 1).unwrap();
    last[1..3].copy_from_slice(&[17, 15]);
    looping.set_sector(17, 1, &last).unwrap();
    sandbox.write("loop.dsk", looping.to_bytes().unwrap());
    sandbox.write(
        "short.po",
        &Volume::new_prodos("A", 1600).unwrap().to_bytes().unwrap()[..5000],
    );
    sandbox.write("arcade.dsk", vec![1; 143_360]);
    for (disk, cause) in [
        ("loop.dsk", "loops back"),
        ("short.po", "cut off"),
        ("arcade.dsk", "needs a full emulator"),
    ] {
        for command in [
            "play",
            "disk list",
            "disk export -o out",
            "realm party show",
        ] {
            let complaint = sandbox.fail(&format!("{command} {disk}"));
            assert!(
                complaint.contains(disk) && complaint.contains(cause),
                "{command}: {complaint}"
            );
        }
    }
}

#[test]
fn a_party_is_checked_imported_shown_and_exported_and_the_old_one_is_kept() {
    let sandbox = Sandbox::new();
    // A disk of our own with only the names of Realm's files.
    let mut disk = Volume::new_prodos("STAND.IN", 280).unwrap();
    for path in [
        "PROG/LAUNCH",
        "PROG/OUTSIDE",
        "PROG/COMBAT",
        "MAPS/ARRINEA",
        "XMAPS/ABYSS",
        "XMAPS/FONKRAKIS",
        "XMAPS/WORNOTH",
    ] {
        disk.write(&format!("REALM/{path}"), &File::binary(0, [0]))
            .unwrap();
    }
    sandbox.write("realm.po", disk.to_bytes().unwrap());
    sandbox.write("heroes.txt", PARTY.replace('\n', "\r\n"));
    sandbox.write("other.txt", PARTY.replace("HILDE", "UNA"));
    sandbox.write("bad.txt", PARTY.replace("DWARF", "GNOME"));

    assert!(
        sandbox
            .fail("realm party export realm.po")
            .contains("no party")
    );
    sandbox.run("realm party import realm.po --from heroes.txt");
    assert!(
        sandbox
            .fail("realm party import realm.po --from bad.txt")
            .contains("line 2 should be")
    );
    assert_eq!(
        sandbox.run("realm party export realm.po --name heroes"),
        PARTY
    );

    sandbox.run("realm party import realm.po --from other.txt");
    let shown: Value =
        serde_json::from_str(&sandbox.run("realm party show realm.po --json")).unwrap();
    assert_eq!(
        (
            &shown["parties"][0]["name"],
            &shown["parties"][0]["characters"][0]["name"]
        ),
        (&"HEROES".into(), &"UNA".into())
    );
    sandbox.run("saves restore realm.po --disks 1");
    assert!(
        sandbox
            .run("realm party show realm.po")
            .contains("HILDE, dwarf fighter, level 10")
    );
}
