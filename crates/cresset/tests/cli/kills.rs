//! Killing the program at random moments leaves everything wholly old or wholly new.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use cresset_core::Dice;

use super::{
    Sandbox,
    desktop::{Running, until},
    progress::cellar,
};

const KILLS: u64 = 50;

/// Runs a command once to its end, then kills it at moments spread over that time, checking after each.
fn kill_often(mut command: impl FnMut() -> Command, mut check: impl FnMut()) {
    let mut start = || {
        Running(
            command()
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    let (mut whole, started) = (start(), Instant::now());
    assert!(whole.0.wait().unwrap().success());
    let micros = started.elapsed().as_micros() as u32;
    for kill in 0..KILLS {
        let running = start();
        std::thread::sleep(Duration::from_micros(
            Dice::new(kill, 0).below(micros).into(),
        ));
        drop(running);
        check();
    }
}

#[test]
fn a_slot() {
    let sandbox = cellar();
    sandbox.write("saving", "n\nsave\ns\nsave\n".repeat(5));
    let save = || {
        let mut command = sandbox.process("play cellar.csv");
        command.stdin(File::open(sandbox.path("saving")).unwrap());
        command
    };
    kill_often(save, || {
        let load = sandbox
            .cresset("play cellar.csv")
            .write_stdin("load\n")
            .output()
            .unwrap();
        let said = super::complaint(&load);
        assert!(
            load.status.success() && !said.contains("cannot") && !said.contains("no saved game"),
            "{said}"
        );
    });
}

#[test]
fn the_autosave() {
    let sandbox = cellar();
    let play = |keys| sandbox.at_terminal("play cellar.csv --ui plain", keys);
    let resumes = || {
        let listed: serde_json::Value =
            serde_json::from_str(&sandbox.run("saves list --json")).unwrap();
        listed[0]["resume"]["at"].is_string()
    };
    let first = play("n\n");
    until("the first autosave", resumes);
    drop(first);
    for kill in 0..KILLS {
        let running = play("s\npray\nn\n");
        // An autosave comes a fifth of a second after the start.
        std::thread::sleep(Duration::from_micros(
            195_000 + u64::from(Dice::new(kill, 1).below(40_000)),
        ));
        drop(running);
        assert!(resumes(), "after kill {kill}");
    }
    let (mut last, _terminal) = play("s\nn\nget coin\nleave\n");
    assert!(last.0.wait().unwrap().success());
}

#[test]
fn a_disk() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .");
    sandbox.write(
        "save.keys",
        "type N\n".to_owned() + &"key Down\ntype S\nkey Up\ntype S\n".repeat(3),
    );
    sandbox.write(
        "continue.keys",
        "expect C) CONTINUE\ntype C\nexpect STEPS:\n",
    );
    kill_often(
        || sandbox.process("play realm/embers.po --script save.keys"),
        || drop(sandbox.run("play realm/embers.po --script continue.keys")),
    );
}

#[test]
fn a_packed_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .");
    sandbox.run("realm unpack realm/world -o project");
    sandbox.run("realm pack project -o packed");
    let read = || cresset_store::read_sources(&[sandbox.path("packed")]).unwrap();
    let new = read();
    let pack = || {
        new.iter()
            .for_each(|file| fs::write(&file.name, "old").unwrap());
        sandbox.process("realm pack project -o packed --force")
    };
    kill_often(pack, || {
        let found = read();
        assert!(
            found == new
                || found.len() == new.len() && found.iter().all(|file| *file.bytes == *b"old"),
            "{found:?}"
        );
    });
}

/// The edit changes both forks of a Macintosh save, in each container that keeps them as two files.
#[test]
fn a_fork_pair() {
    for container in ["pair", "appledouble", "basilisk"] {
        let sandbox = Sandbox::new();
        sandbox.run("samples .");
        sandbox.run(&format!(
            "poolrad rewrap poolrad/Beacon.bin --to {container} -o mac/Save"
        ));
        let folder = sandbox.path("mac");
        let forks = || -> Vec<_> {
            let mut names = cresset_store::list_files(&folder).unwrap();
            names.sort();
            names
                .into_iter()
                .map(|(name, _)| (fs::read(folder.join(&name)).unwrap(), name))
                .collect()
        };
        let edit = "poolrad edit mac/Save --member 1 --set name=Zed quest.slums=paid --in-place";
        let old = forks();
        sandbox.run(edit);
        let new = forks();
        assert!(old.iter().zip(&new).filter(|(old, new)| old != new).count() >= 2);
        let again = || {
            for (bytes, name) in &old {
                fs::write(folder.join(name), bytes).unwrap();
            }
            sandbox.process(edit)
        };
        kill_often(again, || {
            // The program itself must be what finishes a move that was cut short.
            let shown = sandbox.run("poolrad show mac/Save");
            assert!(!folder.join(".cresset-pending").exists());
            assert!(forks() == *if shown.contains("Zed") { &new } else { &old });
        });
    }
}

#[test]
fn a_project() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .");
    let project = sandbox.path("bloodwych/project");
    let read = || cresset_store::read_sources(std::slice::from_ref(&project)).unwrap();
    let add = "bloodwych add bloodwych/project --character 1 --head 1 --body 1 -o bloodwych/project --force";
    let old = read();
    sandbox.run(add);
    let new = read();
    let again = || {
        fs::remove_dir_all(&project).unwrap();
        for file in &old {
            fs::create_dir_all(std::path::Path::new(&file.name).parent().unwrap()).unwrap();
            fs::write(&file.name, &file.bytes).unwrap();
        }
        sandbox.process(add)
    };
    kill_often(again, || {
        let found = read();
        assert!(found == old || found == new, "{found:?}");
    });
}
