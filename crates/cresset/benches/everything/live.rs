//! Programs that wait for a player: in a terminal of 100 x 34, and opening a window. The figures are
//! processor time of all their threads, since their waits would swamp the elapsed time.

use std::{
    fs::{self, File},
    io::{Read, Write},
    process::Child,
    time::{Duration, Instant},
};

use serialport::{SerialPort, TTYPort};

use crate::{
    Figures, figure,
    folder::{Folder, PROGRAM, is_installed},
    megabytes, middle, peak_of, print_side_by_side,
};

/// Each game's name and arguments, the keys that open it, and those of a turn that can be repeated.
const GAMES: [(&str, &str, &str, &[&str]); 3] = [
    ("Adventure", "adventure", "", &["l", "o", "o", "k", "\r"]),
    ("Crawl, practising", "crawl", "mf", &["i", ESCAPE]),
    (
        "Apple II disk",
        "samples/realm/embers.po",
        "N",
        &["\x1b[B", "\x1b[A"],
    ),
];
/// Spelt so that it cannot be taken for the start of another key.
const ESCAPE: &str = "\x1b[27u";
const LEAVE: &str = "\x1b[21~";
const ACTIONS: [(&str, &[&str]); 5] = [
    ("help, opened and closed", &["\x1bOP", ESCAPE]),
    ("quick save", &["\x1b[15~"]),
    ("the saves, opened and closed", &["\x1b[17~", ESCAPE]),
    ("rewind by a step", &["\x1b[18~", "\x1b[D", "\r"]),
    ("quick load", &["\x1b[20~"]),
];
const BETWEEN_KEYS: Duration = Duration::from_millis(30);
const AT_REST: Duration = Duration::from_millis(400);

struct Live {
    child: Child,
    keyboard: TTYPort,
    _terminal: TTYPort,
    /// Processor time in milliseconds, when it was last taken.
    used: f64,
}

impl Live {
    /// A shell sets the terminal up and then waits, so that its own time can be left out.
    fn start(folder: &Folder, program: &str, arguments: &str) -> Self {
        let (keyboard, terminal) = TTYPort::pair().unwrap();
        let end = || {
            File::options()
                .read(true)
                .write(true)
                .open(terminal.name().unwrap())
                .unwrap()
        };
        let mut command = folder.command("setsid");
        command
            .args([
                "--ctty",
                "sh",
                "-c",
                "stty sane rows 34 cols 100; echo; read go; exec \"$@\"",
                "sh",
                program,
            ])
            .args(arguments.split(' '))
            .env("TERM", "xterm-256color")
            .env("LANG", "C.UTF-8")
            .env_remove("TMUX");
        let child = command
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        let mut live = Self {
            child,
            keyboard,
            _terminal: terminal,
            used: 0.0,
        };
        live.until_quiet(BETWEEN_KEYS);
        live.lap();
        live.keyboard.write_all(b"\n").unwrap();
        live
    }

    /// Reads what is drawn, answering as a terminal would, until nothing more has come for a while.
    fn until_quiet(&mut self, quiet: Duration) -> String {
        let (mut drawn, mut buffer) = (String::new(), [0; 4096]);
        self.keyboard.set_timeout(Duration::from_secs(5)).unwrap();
        while let Ok(count @ 1..) = self.keyboard.read(&mut buffer) {
            let more = String::from_utf8_lossy(&buffer[..count]);
            for (question, answer) in [
                ("\x1b[c", "\x1b[?62c"),
                ("\x1b[6n", "\x1b[1;1R"),
                ("\x1b[5n", "\x1b[0n"),
            ] {
                if more.contains(question) {
                    self.keyboard.write_all(answer.as_bytes()).unwrap();
                }
            }
            drawn += &more;
            self.keyboard.set_timeout(quiet).unwrap();
        }
        drawn
    }

    fn until_shown(&mut self, words: &str) {
        let mut drawn = String::new();
        while !drawn.contains(words) {
            let more = self.until_quiet(BETWEEN_KEYS);
            assert!(!more.is_empty(), "no {words:?} in {drawn:?}");
            drawn += &more;
        }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        assert!(
            !self.until_quiet(BETWEEN_KEYS).is_empty(),
            "{keys:?} drew nothing"
        );
    }

    /// The processor time since the last call.
    fn lap(&mut self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let nanoseconds = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat"))
                .ok()?
                .split(' ')
                .next()?
                .parse::<f64>()
                .ok()
        };
        let used = threads.flatten().filter_map(nanoseconds).sum::<f64>() / 1e6;
        used - std::mem::replace(&mut self.used, used)
    }

    /// The median cost of doing something some times, given which time it is.
    fn time(&mut self, count: usize, mut act: impl FnMut(&mut Self, usize)) -> f64 {
        self.lap();
        let once = |n| {
            act(self, n);
            self.lap()
        };
        middle((0..count).map(once).collect())
    }

    /// The processor time until it comes to rest.
    fn settle(&mut self) -> f64 {
        let (mut total, started) = (0.0, Instant::now());
        loop {
            std::thread::sleep(AT_REST);
            let lap = self.lap();
            total += lap;
            if lap < 1.0 {
                return total;
            }
            assert!(
                started.elapsed() < Duration::from_secs(60),
                "it never rests"
            );
        }
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn report() {
    let folder = Folder::new(1);
    println!(
        "| Crawl | Launch to the first move, ms | A key and its redraw, ms | MB | Of which not mapped from files |\n|---|--:|--:|--:|--:|"
    );
    dungeon("Cresset", |seed| {
        folder.move_home();
        let mut live = Live::start(
            &folder,
            PROGRAM,
            &format!("play crawl --ui terminal --seed {seed}"),
        );
        live.until_shown("Fighter");
        live.keyboard.write_all(b"a").unwrap();
        live
    });
    if is_installed("crawl") {
        let options = "-species Human -background Fighter -extra-opt-first weapon=flail";
        // Its first run builds a database.
        Live::start(&folder, "crawl", "-builddb")
            .child
            .wait()
            .unwrap();
        dungeon("Stone Soup", |seed| {
            Live::start(
                &folder,
                "crawl",
                &format!("-name p{seed} -seed {seed} {options}"),
            )
        });
    }

    println!("\n| Game | Action | After 1,000 turns, ms | After 10,000, ms |\n|---|---|--:|--:|");
    for (name, game, first, turn) in GAMES {
        print_side_by_side(
            name,
            [1_000, 10_000].map(|turns| play(&folder, game, first, turn, turns)),
        );
    }
}

fn dungeon(name: &str, start: impl Fn(u32) -> Live) {
    let run = |seed| {
        let mut live = start(seed);
        live.until_shown("Health");
        let launch = live.lap();
        live.settle();
        let key = live.time(15, |live, _| live.press("."));
        let [peak, own] =
            ["VmHWM", "RssAnon"].map(|measure| megabytes(live.child.id(), measure).unwrap());
        [launch, key, peak, own]
    };
    let runs: Vec<_> = (1..=5).map(run).collect();
    let cells =
        [0, 1, 2, 3].map(|column| figure(middle(runs.iter().map(|run| run[column]).collect())));
    println!("| {name} | {} |", cells.join(" | "));
}

fn play(folder: &Folder, game: &str, first: &str, turn: &[&str], turns: usize) -> Figures {
    folder.move_home();
    let arguments = format!("play {game} --ui terminal");
    let mut live = Live::start(folder, PROGRAM, &arguments);
    live.until_quiet(AT_REST);
    first.chars().for_each(|key| live.press(&key.to_string()));
    (0..turns / 100).for_each(|_| live.press(&turn.concat().repeat(100)));
    live.settle();
    let key = live.time(6 * turn.len(), |live, n| live.press(turn[n % turn.len()]));
    let mut figures = vec![("a key and its redraw".into(), key)];
    for (action, keys) in ACTIONS {
        figures.push((
            action.into(),
            live.time(5, |live, _| keys.iter().for_each(|key| live.press(key))),
        ));
    }
    live.settle();
    figures.push((
        "a second of waiting".into(),
        live.time(1, |_, _| std::thread::sleep(Duration::from_secs(1))),
    ));
    let peak = peak_of(live.child.id());
    live.press(LEAVE);
    assert!(live.child.wait().unwrap().success());

    let mut live = Live::start(folder, PROGRAM, &arguments);
    live.until_quiet(AT_REST);
    figures.push(("launch and resume".into(), live.lap()));
    figures.into_iter().chain(peak).collect()
}

#[cfg(feature = "window")]
pub fn report_opening() {
    if ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .all(|name| std::env::var_os(name).is_none())
    {
        return println!("There is no display.");
    }
    println!(
        "| Until the window is at rest | Usual, ms | MB | Larger, ms | MB |\n|---|--:|--:|--:|--:|"
    );
    let folders = [1, 10].map(crate::inputs::folder);
    for job in [
        "play game.csv --ui window",
        "open world",
        "open cast",
        "open save.zip",
        "open hard.hfv",
    ] {
        let cells = |folder: &Folder| {
            let mut live = Live::start(folder, PROGRAM, job);
            let time = live.settle();
            assert!(
                live.child.try_wait().unwrap().is_none(),
                "{job}: {}",
                live.until_quiet(AT_REST)
            );
            format!(
                "{} | {:.0}",
                figure(time),
                peak_of(live.child.id()).unwrap().1
            )
        };
        if folders[0].can_run(job) {
            println!(
                "| `{job}` | {} |",
                folders.each_ref().map(cells).join(" | ")
            );
        }
    }
}
