//! Launching and walking. With `CRESSET_REALM_DISKS` set (see the tests) the real game is timed
//! as well as our own.

use std::{env, fs, path::Path, time::Duration};

use cresset_apple2::{disk::FileSystem, dos};
use cresset_core::{Budget, Game, GameTime, Input, Key, Launch, Reply, Source, Status, View};
use cresset_realm::{party::Roster, play};
use divan::Bencher;

fn main() {
    divan::main();
}

fn games() -> Vec<&'static str> {
    let real = env::var_os("CRESSET_REALM_DISKS").map(|_| ["prodos", "dos33", "install"]);
    ["embers"]
        .into_iter()
        .chain(real.into_iter().flatten())
        .collect()
}

fn sources(game: &str) -> Vec<Source> {
    let Some(folder) = env::var_os("CRESSET_REALM_DISKS").filter(|_| game != "embers") else {
        return vec![Source::new(
            game,
            play::sample::disk(FileSystem::Dos33).unwrap(),
        )];
    };
    let paths = fs::read_dir(Path::new(&folder).join("151").join(game)).unwrap();
    paths
        .map(|entry| Source::new(game, fs::read(entry.unwrap().path()).unwrap()))
        .collect()
}

fn settle(game: &mut dyn Game) {
    while let Status::Asking(_) = game.advance(Budget::flat_out(GameTime(u64::MAX))).status {
        game.reply(Reply::Done);
    }
    game.take_text();
}

fn press(game: &mut dyn Game, key: Key) {
    game.input(&Input::Key(key), Duration::ZERO);
    settle(game);
}

fn start(sources: &[Source], with_party: bool) -> Box<dyn Game> {
    let realm = play::recognise(sources);
    let mut launch = Launch {
        sources: realm
            .as_ref()
            .map_or(sources, |realm| &realm.sources)
            .to_vec(),
        ..Launch::default()
    };
    if realm.is_some() && with_party {
        let disks = Roster::open(&launch)
            .unwrap()
            .write("TEST", include_str!("../tests/realm/play/champions.txt"));
        launch.working_copies.extend(
            disks
                .unwrap()
                .into_iter()
                .map(|disk| (disk.original, disk.image.into())),
        );
    }
    let mut game = match realm {
        Some(_) => play::start(&launch).unwrap(),
        None => Box::new(dos::start(&launch).unwrap()),
    };
    settle(game.as_mut());
    game
}

/// A game in which a step north and a step south can be taken.
fn outdoors(game: &str) -> Box<dyn Game> {
    let mut started = start(&sources(game), true);
    let keys = match game {
        "embers" => "N\n",
        "dos33" => "",
        _ => "\n31",
    };
    keys.chars()
        .for_each(|key| press(started.as_mut(), key.into()));
    press(
        started.as_mut(),
        if game == "embers" {
            Key::Down
        } else {
            Key::Tab
        },
    );
    started
}

#[divan::bench(args = games(), sample_count = 20)]
fn launch_to_the_menu(bencher: Bencher, game: &str) {
    let sources = sources(game);
    bencher.bench_local(|| press(start(&sources, false).as_mut(), Key::Return));
}

#[divan::bench(args = games(), sample_count = 200, sample_size = 1)]
fn step(bencher: Bencher, game: &str) {
    let (mut game, mut ways) = (outdoors(game), [Key::Up, Key::Down].into_iter().cycle());
    bencher.bench_local(|| press(game.as_mut(), ways.next().unwrap()));
}

#[divan::bench(args = games())]
fn frame_and_panels(bencher: Bencher, game: &str) {
    let game = outdoors(game);
    bencher.bench_local(|| (game.frame(&View::default()), game.panels()));
}

#[divan::bench(args = games())]
fn snapshot(bencher: Bencher, game: &str) {
    let game = outdoors(game);
    bencher.bench_local(|| game.snapshot());
}

#[divan::bench(args = games(), sample_count = 20)]
fn disk_images(bencher: Bencher, game: &str) {
    let game = outdoors(game);
    bencher.bench_local(|| game.disks());
}
