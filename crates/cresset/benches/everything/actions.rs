//! What a player does, in process: after a usual stretch of play and after ten times as much.

use std::time::Duration;

use cresset_apple2::{Machine, Program, disk::FileSystem, dos};
use cresset_core::{Game, Key, Launch, Source, Speed, View, session::STEP_BUDGET};
use cresset_store::{Home, Library, Play, Settings};
use cresset_window::{App, Start};
use egui::{Context, Event, RawInput};

use crate::median;

/// Starts a game, and gives the keys that open it and those of a turn which can be repeated for ever.
type Opening = fn() -> (Box<dyn Game>, &'static str, &'static str);

const GAMES: [(&str, Opening); 3] = [
    ("adventure", || {
        (
            cresset_aks::start(&launch(cresset_aks::BUILT_IN.as_bytes())).unwrap(),
            "",
            "look\n",
        )
    }),
    ("Crawl, practising", || {
        (
            Box::new(cresset_crawl::Crawl::new(&Launch::default())),
            "mf",
            "i\x1b",
        )
    }),
    ("Apple II disk", || {
        (
            Box::new(
                dos::start(&launch(
                    &cresset_realm::play::sample::disk(FileSystem::Prodos).unwrap(),
                ))
                .unwrap(),
            ),
            "N",
            "\n\x0b",
        )
    }),
];

pub fn report() {
    println!("\n| Game | Action | After 1,000 turns, ms | After 10,000, ms |\n|---|---|--:|--:|");
    for (name, opening) in GAMES {
        let [usual, larger] = [1_000, 10_000].map(|turns| time_actions(opening, turns));
        for ((action, usual), (_, larger)) in usual.into_iter().zip(larger) {
            println!("| {name} | {action} | {usual:.2} | {larger:.2} |");
        }
    }
    an_hour_of_history();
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

fn time_actions(opening: Opening, turns: usize) -> Vec<(&'static str, f64)> {
    let (game, first, turn) = opening();
    let mut play = Play::trial("bench".into(), game);
    press(&mut play, &(first.to_owned() + &turn.repeat(turns)));
    assert!(!play.session.has_ended());
    let mut times = vec![(
        "autosave, on the player's thread",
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
            "rewind to any moment",
            median(|| {
                step = (step + 7_919) % play.session.timeline().end();
                play.session.rewind_to(step).unwrap();
            }),
        ));
        play.session.rewind_to(usize::MAX).unwrap();
        times.push((
            "save and load",
            median(|| {
                play.session
                    .save("bench")
                    .and_then(|()| play.session.load("bench"))
                    .unwrap()
            }),
        ));
    }
    times.push((
        "key to finished frame in the window",
        key_to_frame(play, turn),
    ));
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
fn an_hour_of_history() {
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
        < 3600
    {
        session.advance(Speed::Original, Duration::from_secs(1));
        session.take_sound();
        session.mark();
        if session
            .timeline()
            .played(session.timeline().end())
            .as_secs()
            <= 3000
        {
            ten_minutes_ago = session.timeline().end();
        }
    }
    let mut steps = (ten_minutes_ago..ten_minutes_ago + 7).cycle();
    let rewind = median(|| session.rewind_to(steps.next().unwrap()).unwrap());
    let megabytes = session.timeline().size() as f64 / 1e6;
    println!(
        "\nAn hour of an Apple II drawing random lines is {megabytes:.1} MB of history. Rewinding ten minutes takes {rewind:.2} ms."
    );
}
