//! Adventures: the rules as a folder of cases, the author's commands, and the serial terminal.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::Stdio,
};

use serde_json::Value;

use crate::{Sandbox, text};

const STARTER_WIN: &str = "e\npot\nget key\nget gloves\nwear gloves\nw\nunlock\nn\ntea\n";

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/aks")
        .join(name)
}

fn with_starter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("aks new game.csv");
    sandbox
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// `NAME.csv` is played with `NAME.in`. In `NAME.expect`, each `+` text must follow the one before,
/// and no `-` text may appear at all.
#[test]
fn the_rules_pass_their_cases() {
    let files = fs::read_dir(folder("cases"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let games: Vec<_> = files
        .filter(|path| path.extension().unwrap() == "csv")
        .collect();
    assert!(games.len() >= 40);
    for game in games {
        let beside = |extension| fs::read_to_string(game.with_extension(extension)).unwrap();
        let sandbox = Sandbox::new();
        sandbox.write("game.csv", fs::read(&game).unwrap());
        let printed = sandbox.pipe("play game.csv --seed 1", &beside("in"));
        let printed = printed.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut rest = printed.as_str();
        for expectation in beside("expect").lines() {
            let context = format!("{}: {expectation}\n{printed}", game.display());
            match expectation.split_at(2) {
                ("+ ", wanted) => rest = rest.split_once(wanted).expect(&context).1,
                (_, unwanted) => assert!(!printed.contains(unwanted), "{context}"),
            }
        }
    }
}

#[test]
fn broken_games_are_refused_at_the_right_line() {
    let index = fs::read_to_string(folder("broken/index.csv")).unwrap();
    for entry in index.lines().skip(1) {
        let [name, line, ..] = entry.split(',').collect::<Vec<_>>()[..] else {
            panic!("{entry}")
        };
        let sandbox = Sandbox::new();
        sandbox.write(name, fs::read(folder("broken").join(name)).unwrap());
        let complaint = sandbox.fail(&format!("play {name}"));
        assert!(
            complaint.contains("has 1 fault") && complaint.contains(&format!("{name}:{line}:")),
            "{complaint}"
        );
        let checked = sandbox
            .cresset(&format!("aks check {name} --json"))
            .assert()
            .code(1);
        assert_eq!(
            json(&text(&checked.get_output().stdout))["findings"][0]["line"].to_string(),
            line
        );
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "sound.csv",
        "Ti\x1b[2Jtle\nL,1\nD,*F1/-F1,\x1b[2J\u{9b}x, y\nT,w\x1bin,*\nA,IS,1\nA,QU\nO,0\nP,1",
    );
    sandbox.write("broken.csv", "L,1\nD,*,x\nA\x1b[2J,\x07\nO,0\nP,1");
    for file in ["sound.csv", "broken.csv"] {
        for command in ["play", "info", "aks check", "aks solve"] {
            let output = sandbox
                .cresset(&format!("{command} {file}"))
                .write_stdin("hint\n")
                .output()
                .unwrap();
            let printed = text(&[output.stdout, output.stderr].concat());
            assert!(
                printed.contains('\n') && !printed.contains(['\x1b', '\x07', '\u{9b}']),
                "{command}: {printed:?}"
            );
        }
    }
}

#[test]
fn slots_outlive_the_process_and_undo_has_no_limit() {
    let sandbox = with_starter();
    sandbox.pipe("play game.csv", "e\nget gloves\nsave by the pots\n");
    let printed = sandbox.pipe(
        "play game.csv",
        "load by the pots\nscore\nundo\nundo\nscore\n",
    );
    assert!(
        printed
            .split_once("Your score is 5.")
            .unwrap()
            .1
            .contains("Your score is 0.")
    );
    let commands = format!(
        "e\nget gloves\n{}{}score\nundo\nundo\nscore\n",
        "w\ne\n".repeat(1500),
        "undo\n".repeat(3000)
    );
    let printed = sandbox.pipe("play game.csv", &commands);
    assert!(
        printed
            .split_once("Your score is 5.")
            .unwrap()
            .1
            .contains("Your score is 0.")
    );
}

#[test]
fn a_game_with_hints_saves_and_undoing_replays() {
    let sandbox = with_starter();
    let commands = format!("what next?\ne\nsave\nw\nload\nundo\ncan I still win?\n{STARTER_WIN}");
    assert!(
        sandbox
            .pipe("play game.csv --record run", &commands)
            .contains("Your score is 35.")
    );
    sandbox.run("replay run --verify");
}

#[test]
fn a_solution_pipes_into_play() {
    let sandbox = with_starter();
    assert!(
        sandbox
            .pipe("play game.csv --seed 0", &sandbox.run("aks solve game.csv"))
            .contains("Your score is 35.")
    );
    let report = json(&sandbox.run("aks solve game.csv --json --goal room:3 --seed 4"));
    let facts = [
        "winnable",
        "best_score",
        "best_is_proven",
        "shortest_win",
        "seed",
    ]
    .map(|key| report[key].to_string());
    assert_eq!(facts, ["\"yes\"", "15", "true", "6", "4"]);
    let report = json(&sandbox.run("aks solve adventure --json --thorough --time-limit 0"));
    assert_eq!(
        (&report["out_of_time"], &report["shortest_win"]),
        (&Value::Bool(true), &Value::Null)
    );
}

#[test]
fn an_author_can_start_import_check_and_map() {
    let sandbox = with_starter();
    assert!(sandbox.fail("aks new game.csv").contains("--force"));
    sandbox.write("old.bas", "10 DATA L,1\n20 DATA D,+,A shed.\n30 DATA O,0\n40 DATA P,1\n50 DATA O,1\n60 DATA N,a,*\n70 DATA P,-1\n80 DATA F\n");
    assert!(
        sandbox
            .run("aks import old.bas -o old.csv")
            .contains("BASIC line 20")
    );
    assert_eq!(sandbox.run("play old.bas"), sandbox.run("play old.csv"));
    assert!(
        sandbox
            .run("aks check old.csv")
            .contains("old.csv:5: warning: object 1 is out of reach")
    );
    sandbox
        .cresset("aks check old.csv --strict")
        .assert()
        .code(1);
    for (name, start) in [("map.svg", "<svg"), ("map.gv", "digraph")] {
        sandbox.run(&format!("aks map game.csv -o {name}"));
        assert!(
            fs::read_to_string(sandbox.path(name))
                .unwrap()
                .starts_with(start)
        );
    }
}

#[test]
fn watching_checks_again_on_each_save() {
    let sandbox = with_starter();
    let mut watcher = sandbox
        .process("aks check game.csv --watch")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let first = lines.next();
    sandbox.write("saved.tmp", "L,1\nO,0\nP,2\n");
    fs::rename(sandbox.path("saved.tmp"), sandbox.path("game.csv")).unwrap();
    let second = lines.next();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(first.unwrap().contains("no problems"));
    assert!(
        second
            .unwrap()
            .contains("game.csv:3: error: location 2 is not defined")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_serial_terminal_plays_and_unplugging_it_loses_nothing() {
    use std::{
        io::{Read, Write},
        time::Duration,
    };

    use serialport::{SerialPort, TTYPort};

    let sandbox = with_starter();
    // Types each line, unplugs the device, and gives the frames and how the program ended.
    let sit_down = |lines: &[&[u8]]| {
        let (inheritable, port) = TTYPort::pair().unwrap();
        // Only a copy is closed on exec. If the program held this end too, it could not be unplugged.
        let mut device = inheritable.try_clone_native().unwrap();
        drop(inheritable);
        device.set_timeout(Duration::from_secs(60)).unwrap();
        let mut command = sandbox.process(&format!(
            "play game.csv --baud 9600 --serial {}",
            port.name().unwrap()
        ));
        let player = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut frames = Vec::new();
        for line in [&b""[..]].iter().chain(lines) {
            device.write_all(line).unwrap();
            let (mut frame, mut byte) = (Vec::new(), [0]);
            while device
                .read_exact(&mut byte)
                .map(|()| byte != [0xFF])
                .unwrap()
            {
                frame.extend(byte);
            }
            frames.push(text(&frame));
        }
        drop((device, port));
        (frames, player.wait_with_output().unwrap())
    };
    let (frames, output) = sit_down(&[b"w\x08E\r\n", b"get glovez\x7Fs\r"]);
    assert_eq!(
        frames[0],
        " Exits: E  \n--------------------\n\nScore:0\nInventory:\nNothing!"
    );
    assert_eq!(
        frames[2],
        " Exits: W  \n--------------------\n\nScore:5\nInventory:\na pair of gardening\ngloves"
    );
    assert!(
        text(&output.stdout).contains("Taken.") && text(&output.stderr).contains("has been kept")
    );
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(sit_down(&[]).0, frames[2..]);
}
