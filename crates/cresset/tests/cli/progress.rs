//! Recordings, scripts and saves, through the command line.

use super::{Sandbox, complaint, text};

/// Two rooms, a coin that is worth points, and a door that opens by chance.
pub const CELLAR: &str = "L,0\nT,n,*\nA,GO,N\nT,s,*\nA,GO,S\nT,get,*\nA,GE\nT,pray,*R50\nA,IS,1\nT,score,*\nA,SC\nT,leave,*C1\nA,IS,5\nA,QU\n\
L,1\nD,*,A damp cellar.\nC,N,*,2\nL,2\nD,*,A steep stair.\nC,S,*,1\nO,0\nP,1\nO,1\nD,*,a coin\nN,coin,*\nP,2\nS,GE,*\n";

pub fn cellar() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cellar.csv", CELLAR);
    sandbox
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_recording_stands_alone_and_replay_writes_nothing() {
    let sandbox = cellar();
    sandbox.pipe("play cellar.csv", "n\nget coin\nsave\n");
    sandbox.pipe(
        "play cellar.csv --record run",
        "pray\nload\npray\npray\nundo\npray\nleave\n",
    );
    std::fs::remove_file(sandbox.path("cellar.csv")).unwrap();
    std::fs::remove_dir_all(sandbox.path("home")).unwrap();
    assert_eq!(
        json(&sandbox.run("replay run --verify --json"))["outcome"],
        "won"
    );
    assert!(sandbox.run("replay run").contains("> leave"));
    assert!(sandbox.run("info run").contains("a recording of cellar"));
    assert!(!sandbox.path("home").exists());
}

#[test]
fn an_output_is_not_replaced_without_force() {
    let sandbox = cellar();
    sandbox.write("shot.png", "mine");
    assert!(
        sandbox
            .fail("play cellar.csv --screenshot shot.png")
            .contains("already exists")
    );
    assert_eq!(std::fs::read(sandbox.path("shot.png")).unwrap(), b"mine");
    sandbox.run("play cellar.csv --screenshot shot.png --force");
    assert!(
        std::fs::read(sandbox.path("shot.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn a_script_that_fails_names_its_line_and_shows_the_screen() {
    let sandbox = cellar();
    sandbox.write(
        "walk.keys",
        "expect damp cellar\ntype n\nkey Return\n# still there?\nexpect damp cellar\n",
    );
    let said = sandbox.fail("play cellar.csv --script walk.keys");
    assert!(
        said.contains("walk.keys:5") && said.contains("A steep stair."),
        "{said}"
    );
}

#[test]
fn saves_are_listed_exported_deleted_and_imported() {
    let sandbox = cellar();
    sandbox.pipe("play cellar.csv", "n\nsave stair\n");
    assert_eq!(
        json(&sandbox.run("saves list --json"))[0]["slots"][0]["name"],
        "stair"
    );
    sandbox.run("saves export cellar -o kept");
    sandbox.run("saves delete cellar.csv stair");
    assert!(
        !sandbox
            .pipe("play cellar.csv", "load stair\n")
            .contains("steep")
    );
    sandbox.run("saves import kept");
    assert!(
        sandbox
            .pipe("play cellar.csv", "load stair\n")
            .contains("steep")
    );
    sandbox.run("saves restore cellar stair");
    assert!(sandbox.run("saves list").contains("left off"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = cellar();
    sandbox.write("long", "n\ns\n".repeat(50_000));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox
        .process("play cellar.csv")
        .stdin(std::fs::File::open(sandbox.path("long")).unwrap())
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), complaint(&output).as_str()),
        (Some(0), "")
    );
}

#[test]
fn control_characters_in_a_game_or_its_name_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let name = if cfg!(windows) { "odd" } else { "\x1b[2Jodd" };
    sandbox.write(name, CELLAR.replace("damp", "\x1b]0;damp\x07 \u{9b}2J"));
    sandbox.write(
        &format!("{name}-broken"),
        CELLAR.replace("T,score", "\x1b[2J,score"),
    );
    for arguments in [
        format!("play {name}"),
        format!("info {name}"),
        format!("play {name}-broken"),
        format!("play {name}-missing"),
    ] {
        let output = sandbox
            .cresset(&arguments)
            .write_stdin("n\ns\n")
            .output()
            .unwrap();
        let all = text(&output.stdout) + &text(&output.stderr);
        assert!(
            !all.is_empty() && !all.contains(|c: char| c.is_control() && c != '\n'),
            "{all:?}"
        );
    }
}

#[test]
fn a_pipe_fails_if_its_last_save_did() {
    let sandbox = Sandbox::new();
    let long = "x".repeat(70);
    let failed = (sandbox.cresset("play adventure"))
        .write_stdin(format!("save {long}\n"))
        .assert()
        .code(1);
    assert!(complaint(failed.get_output()).contains("the game was not saved"));
    sandbox.pipe("play adventure", &format!("save {long}\nsave short\n"));
}
