//! The real program in a real terminal and a real window.

use std::{
    process::{Child, Command},
    time::{Duration, Instant},
};

use super::{Sandbox, progress::cellar, text};

const PROGRAM: &str = env!("CARGO_BIN_EXE_cresset");

/// A process that is ended with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The limit is only there so that a failure is reported; it is no measure of speed.
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(90),
            "gave up waiting for {what}"
        );
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// A shell in an 80 x 24 terminal.
pub struct Tmux<'a>(&'a Sandbox);

impl<'a> Tmux<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Self {
        let tmux = Self(sandbox);
        tmux.run(&["-f", "/dev/null", "new", "-d", "-x", "80", "-y", "24", "sh"]);
        tmux
    }

    pub fn run(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command
            .arg("-S")
            .arg(self.0.path("tmux"))
            .args(arguments)
            .current_dir(self.0.path(""));
        text(
            &command
                .env("CRESSET_HOME", self.0.path("home"))
                .output()
                .unwrap()
                .stdout,
        )
    }

    pub fn send(&self, keys: &[&str]) {
        self.run(&[&["send-keys"], keys].concat());
    }

    pub fn play(&self, game: &str) {
        self.send(&[
            &format!("clear; {PROGRAM} play {game} --ui terminal; echo left with $?"),
            "Enter",
        ]);
    }

    pub fn shows(&self, wanted: &str) {
        until(wanted, || {
            self.run(&["capture-pane", "-p"]).contains(wanted)
        });
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_survives_resizing_and_is_restored_on_ctrl_c() {
    let sandbox = cellar();
    let tmux = Tmux::new(&sandbox);
    tmux.play("cellar.csv");
    tmux.shows("A damp cellar.");
    for (columns, rows) in [("10", "3"), ("200", "60"), ("80", "24")] {
        tmux.run(&["resize-window", "-x", columns, "-y", rows]);
    }
    tmux.send(&["n", "Enter", "get co", "Tab", "Enter"]);
    tmux.shows("> get coin");
    tmux.send(&["C-c"]);
    tmux.shows("left with 0");
    assert_eq!(
        tmux.run(&["display", "-p", "#{alternate_on} #{cursor_flag}"])
            .trim(),
        "0 1"
    );

    tmux.play("cellar.csv");
    tmux.shows("> get coin");
    tmux.send(&["leave", "Enter"]);
    tmux.shows("You have won.");
}

#[test]
#[cfg(feature = "window")]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_game_is_played_in_a_real_window() {
    use std::{
        io::{BufRead, BufReader},
        process::Stdio,
    };

    let sandbox = cellar();
    let mut server = Running(
        Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
    );
    let x = |program: &str, arguments: &[&str]| {
        text(
            &Command::new(program)
                .args(arguments)
                .env("DISPLAY", &display)
                .output()
                .unwrap()
                .stdout,
        )
    };

    let _game = Running(
        sandbox
            .process("play cellar.csv --ui window")
            .env("DISPLAY", &display)
            .stdin(Stdio::null())
            .spawn()
            .unwrap(),
    );
    until("the window", || {
        !x(
            "xdotool",
            &[
                "search",
                "--onlyvisible",
                "--name",
                "cellar",
                "windowfocus",
                "--sync",
                "getwindowfocus",
                "-f",
            ],
        )
        .is_empty()
    });
    let colours = || {
        x("import", &["-window", "root", "-format", "%k", "info:"])
            .trim()
            .parse()
            .unwrap_or(0)
    };
    until("text to be drawn", || colours() > 50);
    x("xdotool", &["type", "n\rget coin\rleave\r"]);
    until("the game to be kept", || {
        x("xdotool", &["sleep", "1", "key", "F10"]);
        sandbox
            .path("home/recordings")
            .read_dir()
            .is_ok_and(|mut files| files.any(|file| file.unwrap().path().extension().is_some()))
    });
    sandbox.copy_recording("won");
    assert!(
        sandbox
            .run("replay won --verify")
            .contains("the game is won")
    );
}
