use std::{
    fs,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use super::{FORMS, samples, show, tree};
use crate::Sandbox;

/// It changes both forks, and makes the resource fork outgrow its blocks.
const EDIT: &str = "--member Pip --set name=Pippin add_item=dagger add_item=dagger add_item=dagger add_item=dagger add_item=dagger";

#[test]
fn an_edit_stays_in_its_container_and_spares_the_original() {
    let sandbox = samples();
    let before = tree(sandbox.path("mac"));
    for (index, form) in FORMS.into_iter().enumerate() {
        let out = format!("out/{index}");
        assert!(
            sandbox
                .run(&format!("poolrad edit mac/{form} {EDIT} -o {out}"))
                .contains("Pippin: encumbrance 0 -> 50")
        );
        let (old, new) = (show(&sandbox, &format!("mac/{form}")), show(&sandbox, &out));
        assert_eq!(
            (&new["containers"], &new["party"][4], &new["world"]),
            (&old["containers"], &old["party"][4], &old["world"]),
            "{form}"
        );
        assert_eq!(new["party"][5]["name"], "Pippin");
        assert!(
            sandbox
                .fail(&format!("poolrad heal mac/{form} -o {out}"))
                .contains("already exists")
        );
        assert!(
            sandbox
                .fail(&format!("poolrad heal mac/{form} -o mac/{form}"))
                .contains("already exists")
        );
    }
    assert!(tree(sandbox.path("mac")) == before);
}

#[test]
fn writing_over_the_input_keeps_every_backup() {
    let sandbox = samples();
    for form in FORMS {
        let original = show(&sandbox, &format!("mac/{form}"));
        sandbox.run(&format!("poolrad edit mac/{form} {EDIT} --in-place"));
        let edited = show(&sandbox, &format!("mac/{form}"));
        sandbox.run(&format!("poolrad heal mac/{form} -o mac/{form} --force"));
        assert_eq!(show(&sandbox, &format!("mac/{form}.bak")), original);
        assert_eq!(show(&sandbox, &format!("mac/{form}.2.bak")), edited);
        assert_eq!(show(&sandbox, &format!("mac/{form}"))["party"][3]["hp"], 31);
    }
    assert_eq!(
        show(&sandbox, "mac/basilisk")["party"][5]["name"],
        "Pippin",
        "a backup is not taken for a second save"
    );
}

#[test]
fn rewrapping_through_every_container_keeps_the_forks() {
    let sandbox = samples();
    let mut from = "mac/raw/Lantern.data".to_owned();
    for to in "macbinary macbinary1 macbinary3 binhex applesingle appledouble zip basilisk hfs diskcopy partitioned prsv pair".split(' ') {
        sandbox.run(&format!("poolrad rewrap {from} --to {to} -o {to}/Lantern"));
        from = format!("{to}/Lantern");
    }
    for (new, old) in [
        ("Lantern", "Lantern.data"),
        ("Lantern.rsrc", "Lantern.rsrc"),
    ] {
        assert!(
            fs::read(sandbox.path("pair").join(new)).unwrap()
                == fs::read(sandbox.path("mac/raw").join(old)).unwrap()
        );
    }
    assert_eq!(
        fs::read(sandbox.path("macbinary/Lantern")).unwrap()[65..73],
        *b"prdtprad"
    );
    sandbox.run("poolrad rewrap mac/Lantern.dsk -o new.HQX");
    assert_eq!(show(&sandbox, "new.HQX")["containers"][0], "BinHex");
}

#[test]
fn characters_move_both_ways() {
    let sandbox = samples();
    sandbox.run("samples .");
    assert!(
        sandbox
            .fail("poolrad convert mac/Lantern.zip --into poolrad/dos -o dos")
            .contains("--replace-party")
    );
    assert!(
        sandbox
            .run("poolrad convert mac/Lantern.zip --into poolrad/dos --replace-party -o dos")
            .contains("name Pip -> PIP")
    );
    let twin = tree(sandbox.path("mac/dos-twin"));
    assert_eq!(tree(sandbox.path("dos")).len(), twin.len() + 1);
    for (path, bytes) in twin {
        assert_eq!(
            fs::read(sandbox.path("dos").join(path.file_name().unwrap())).unwrap(),
            bytes,
            "{path:?}"
        );
    }
    sandbox.run(
        "poolrad convert dos/SAVGAMA.DAT --into poolrad/Beacon.dsk --replace-party --in-place",
    );
    assert_eq!(
        show(&sandbox, "poolrad/Beacon.dsk")["party"],
        show(&sandbox, "mac/dos-twin")["party"]
    );
}

#[test]
fn a_dos_save_keeps_no_stale_lists() {
    let sandbox = samples();
    sandbox.run("samples .");
    sandbox.run("poolrad convert mac/dos-twin --member pip --into poolrad/dos -o dos");
    for path in tree(sandbox.path("dos")).into_keys() {
        fs::rename(
            &path,
            path.with_file_name(path.file_name().unwrap().to_ascii_lowercase()),
        )
        .unwrap();
    }
    sandbox.run("poolrad edit dos/savgama.dat --set order=pip -o dos/savgamb.dat");
    sandbox.run("poolrad edit dos --save A --set order=pip --in-place");
    for slot in ["a", "b"] {
        let party = &show(&sandbox, &format!("dos --save {slot}"))["party"];
        assert_eq!(
            (
                &party[0]["name"],
                &party[0]["items"],
                &party[1]["items"][2]["name"]
            ),
            (&"PIP".into(), &serde_json::json!([]), &"Sling".into())
        );
    }
    assert_eq!(
        show(&sandbox, "dos/savgama.dat.bak")["party"][0]["name"],
        "WREN"
    );
}

#[test]
fn a_disk_that_is_in_use_or_locked_is_not_written() {
    let sandbox = samples();
    let (disk, before) = (sandbox.path("mac/Lantern.dsk"), tree(sandbox.path("mac")));
    let emulator = fs::File::open(&disk).unwrap();
    emulator.lock().unwrap();
    assert!(
        sandbox
            .fail("poolrad heal mac/Lantern.dsk --in-place")
            .contains("open in another program")
    );
    emulator.unlock().unwrap();
    let mut permissions = emulator.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&disk, permissions).unwrap();
    assert!(
        sandbox
            .fail("poolrad heal mac/Lantern.dsk --in-place")
            .contains("read-only")
    );
    assert!(tree(sandbox.path("mac")) == before);
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[test]
#[cfg(unix)]
fn a_full_disk_loses_nothing() {
    let sandbox = samples();
    let before = tree(sandbox.path("mac"));
    for form in ["Lantern.fragmented.dsk", "basilisk/Lantern"] {
        let script = format!(
            "trap '' XFSZ; ulimit -f 10; exec \"$0\" poolrad edit mac/{form} {EDIT} --in-place"
        );
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_cresset")])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(1) && crate::complaint(&output).contains("cannot write")
        );
    }
    assert!(tree(sandbox.path("mac")) == before);
}

#[test]
fn a_kill_leaves_a_save_wholly_old_or_wholly_new() {
    let sandbox = samples();
    for form in ["basilisk/Lantern", "Lantern.fragmented.dsk"] {
        let edit = |round: u32| {
            sandbox.process(&format!(
                "poolrad edit mac/{form} --member 6 --set name=Pip{round} xp={round} --in-place"
            ))
        };
        let start = Instant::now();
        assert!(edit(0).output().unwrap().status.success());
        let whole = start.elapsed().min(Duration::from_millis(50));
        for round in 1..=50 {
            let mut child = edit(round)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            thread::sleep(whole * round / 40);
            child.kill().unwrap();
            child.wait().unwrap();
            // The name is in both forks, and a save whose forks disagree on it does not open.
            let pip = &show(&sandbox, &format!("mac/{form}"))["party"][5];
            assert_eq!(pip["name"], format!("Pip{}", pip["xp"]));
        }
    }
}

#[test]
fn a_pair_caught_between_its_two_renames_is_finished() {
    let sandbox = samples();
    sandbox.run(&format!(
        "poolrad edit mac/raw/Lantern.data {EDIT} -o mac/raw/.cresset-pending/Lantern.data"
    ));
    fs::rename(
        sandbox.path("mac/raw/.cresset-pending/Lantern.data"),
        sandbox.path("mac/raw/Lantern.data"),
    )
    .unwrap();
    assert_eq!(
        show(&sandbox, "mac/raw/Lantern.data")["party"][5]["name"],
        "Pippin"
    );
}

fn shell(sandbox: &Sandbox, script: &str) {
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-ec", script])
        .current_dir(sandbox.path(""))
        .env("HOME", sandbox.path(""))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{script}: {}",
        crate::complaint(&output)
    );
}

#[test]
#[ignore = "needs hfsutils"]
fn a_save_is_edited_inside_an_archive_on_a_disk() {
    let sandbox = samples();
    shell(
        &sandbox,
        "head -c 819200 /dev/zero > disk; hformat disk; hcopy -m broken/roster-not-a-save.bin :; hcopy -r mac/Lantern.zip :; humount",
    );
    sandbox.run(&format!("poolrad edit disk {EDIT} --in-place"));
    shell(
        &sandbox,
        "hmount disk; hcopy -r :Lantern.zip out.zip; humount",
    );
    assert_eq!(show(&sandbox, "out.zip")["party"][5]["name"], "Pippin");
}

#[test]
#[ignore = "needs hfsutils and unar"]
fn other_programs_read_a_save_that_grew_on_a_fragmented_disk() {
    let sandbox = samples();
    let more = "add_item=dagger ".repeat(10);
    for (from, to) in [
        ("mac/Lantern.fragmented.dsk", "grown.dsk"),
        ("mac/raw/Lantern.data", "grown/Lantern.data"),
    ] {
        sandbox.run(&format!(
            "poolrad edit {from} --member all --set {more} -o {to}"
        ));
    }
    for (disk, folder) in [("mac/Lantern.fragmented.dsk", "old"), ("grown.dsk", "new")] {
        shell(
            &sandbox,
            &format!(
                "mkdir {folder}; hmount {disk}; hcopy -m :big ':f*' ':Pool Of Radiance:PoolRadSave:*' {folder}; humount"
            ),
        );
    }
    shell(
        &sandbox,
        "unar -q -D -k visible -o unpacked new/Lantern.bin; rm old/Lantern.bin new/Lantern.bin; diff -r old new",
    );
    assert_eq!(tree(sandbox.path("new")).len(), 22);
    let resource = fs::read(sandbox.path("grown/Lantern.rsrc")).unwrap();
    assert_eq!(resource.len(), 3806 + 60 * 66);
    assert!(
        fs::read(sandbox.path("unpacked/Lantern.rsrc"))
            .unwrap()
            .ends_with(&resource)
    );
    assert!(
        fs::read(sandbox.path("unpacked/Lantern")).unwrap()
            == fs::read(sandbox.path("grown/Lantern.data")).unwrap()
    );
}

#[test]
fn a_position_goes_to_the_member_named_even_after_a_new_order() {
    let sandbox = samples();
    sandbox.run("samples .");
    sandbox.run("poolrad edit poolrad/Beacon.bin --member Tamsin --set order=Corwen position=3 -o moved.bin");
    let party = &show(&sandbox, "moved.bin")["party"];
    let name = |place: usize| party[place]["name"].as_str().unwrap().to_lowercase();
    assert!(
        name(0).contains("corwen") && name(2).contains("tamsin"),
        "{party}"
    );
}
