//! What a player does, in process: after a usual stretch of play and after ten times as much.

use std::{
    process::{Command, Stdio},
    time::Duration,
};

use cresset_apple2::{Machine, Program, disk::FileSystem, dos};
use cresset_core::{Game, Key, Launch, Source, Speed, View, session::STEP_BUDGET};
use cresset_store::{Home, Library, Play, Settings};
use cresset_window::{App, Start};
use egui::{Context, Event, RawInput};

use crate::{Figures, editors, median, peak_of, print_side_by_side};

/// Starts a game, and gives the keys that open it and those of a turn which can be repeated for ever.
type Opening = fn() -> (Box<dyn Game>, &'static str, &'static str);

const GAMES: [Opening; 3] = [
    || {
        (
            cresset_aks::start(&launch(cresset_aks::BUILT_IN.as_bytes())).unwrap(),
            "",
            "look\n",
        )
    },
    || {
        (
            Box::new(cresset_crawl::Crawl::new(&Launch::default())),
            "mf",
            "i\x1b",
        )
    },
    || {
        let disk = cresset_realm::play::sample::disk(FileSystem::Prodos).unwrap();
        (Box::new(dos::start(&launch(&disk)).unwrap()), "N", "\n\x0b")
    },
];

/// Each runs in a process of its own, so that its peak memory is its own.
type Scene = (&'static str, fn(u32) -> Figures);

const SCENES: [Scene; 7] = [
    ("Adventure", |scale| time_actions(GAMES[0], scale)),
    ("Crawl, practising", |scale| time_actions(GAMES[1], scale)),
    ("Apple II disk", |scale| time_actions(GAMES[2], scale)),
    ("Apple II drawing random lines", long_history),
    ("Realm editor", editors::realm),
    ("Bloodwych editor", editors::bloodwych),
    ("Pool of Radiance editor", editors::poolrad),
];
/// Tells such a process its scene and its scale.
const CHILD: &str = "CRESSET_BENCH_SCENE";

pub fn report() {
    println!("| In the window | Action | Usual, ms | Larger, ms |\n|---|---|--:|--:|");
    for (scene, (name, _)) in SCENES.iter().enumerate() {
        let run = |scale| {
            let mut child = Command::new(std::env::current_exe().unwrap());
            let output = child
                .env(CHILD, format!("[{scene},{scale}]"))
                .stderr(Stdio::inherit())
                .output();
            serde_json::from_slice(&output.unwrap().stdout).unwrap()
        };
        print_side_by_side(name, [1, 10].map(run));
    }
}

/// Says whether this process was started for one scene, which it has then run.
pub fn run_as_child() -> bool {
    let Ok(asked) = std::env::var(CHILD) else {
        return false;
    };
    let (scene, scale): (usize, u32) = serde_json::from_str(&asked).unwrap();
    let mut figures = SCENES[scene].1(scale);
    figures.extend(peak_of(std::process::id()));
    println!("{}", serde_json::json!(figures));
    true
}

fn launch(bytes: &[u8]) -> Launch {
    Launch {
        sources: vec![Source::new("game", bytes)],
        ..Launch::default()
    }
}

fn press(play: &mut Play, keys: &str) {
    assert!(play.session.settle(STEP_BUDGET));
    for key in keys.chars() {
        play.session.press(Key::from(key));
        assert!(play.session.settle(STEP_BUDGET));
    }
    play.session.take_text();
}

fn time_actions(opening: Opening, scale: u32) -> Figures {
    let (game, first, turn) = opening();
    let mut play = Play::trial("bench".into(), game);
    press(
        &mut play,
        &(first.to_owned() + &turn.repeat(1_000 * scale as usize)),
    );
    assert!(!play.session.has_ended());
    let mut times = vec![(
        "autosave, on the player's thread".into(),
        median(|| {
            drop((
                play.session.to_save(),
                play.session.game().frame(&View::default()),
            ))
        }),
    )];
    if play.has_second_chances() {
        let mut step = 0;
        times.push((
            "rewind to any moment".into(),
            median(|| {
                step = (step + 7_919) % play.session.timeline().end();
                play.session.rewind_to(step).unwrap();
            }),
        ));
        play.session.rewind_to(usize::MAX).unwrap();
        times.push((
            "save and load".into(),
            median(|| {
                play.session
                    .save("bench")
                    .and_then(|()| play.session.load("bench"))
                    .unwrap()
            }),
        ));
    }
    times.push(("key to finished frame".into(), key_to_frame(play, turn)));
    times
}

/// All of our own work for a frame at 1280 x 720: the game, the layout and the triangles.
fn key_to_frame(play: Play, turn: &str) -> f64 {
    let mut settings = Settings::default();
    (settings.speed, settings.mute) = (Speed::Unlimited, true);
    let mut app = App::new(
        Library::new(Home::at("unused"), []),
        settings,
        |_| None,
        Start::Play(Box::new(play)),
    );
    let ctx = Context::default();
    let mut frame = |events| {
        let screen_rect = Some(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(1280.0, 720.0),
        ));
        let mut output = ctx.run_ui(
            RawInput {
                screen_rect,
                events,
                ..RawInput::default()
            },
            |ui| app.show(ui),
        );
        output.textures_delta.clear();
        std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    };
    (0..3).for_each(|_| frame(Vec::new()));
    let named = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    let mut keys = turn.chars().cycle().map(|key| match key {
        '\n' => named(egui::Key::Enter),
        '\x1b' => named(egui::Key::Escape),
        '\x0b' => named(egui::Key::ArrowUp),
        key => Event::Text(key.into()),
    });
    median(|| frame(keys.next().into_iter().collect()))
}

/// The worst case for history: a program that never waits, and keeps changing the whole screen.
fn long_history(scale: u32) -> Figures {
    let seconds = 3600 * u64::from(scale);
    let program = Program::parse(b"10 HGR2\n20 HCOLOR= RND(1) * 8: HPLOT RND(1) * 280, RND(1) * 192 TO RND(1) * 280, RND(1) * 192: GOTO 20").unwrap();
    let mut play = Play::trial(
        "bench".into(),
        Box::new(Machine::with_program(&program, &Launch::default())),
    );
    let session = &mut play.session;
    let mut ten_minutes_ago = 0;
    while session
        .timeline()
        .played(session.timeline().end())
        .as_secs()
        < seconds
    {
        session.advance(Speed::Original, Duration::from_secs(1));
        session.take_sound();
        session.mark();
        if session
            .timeline()
            .played(session.timeline().end())
            .as_secs()
            <= seconds - 600
        {
            ten_minutes_ago = session.timeline().end();
        }
    }
    let mut steps = (ten_minutes_ago..ten_minutes_ago + 7).cycle();
    let rewind = median(|| session.rewind_to(steps.next().unwrap()).unwrap());
    let megabytes = session.timeline().size() as f64 / 1e6;
    vec![
        ("rewind ten minutes".into(), rewind),
        ("history, MB".into(), megabytes),
    ]
}
