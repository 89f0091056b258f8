//! The data folder, used as a front end uses it.

mod disks;
mod files;
mod progress;

mod settings;
mod trouble;

use std::path::PathBuf;

use cresset_core::{Input, Key, Role, Speed, testing::SYSTEM};
use cresset_store::{Audience, GameFolder, Home, Library, Options, Play, Target};
use tempfile::TempDir;

/// A player's machine: one game's file, and an empty data folder.
struct Machine {
    folder: TempDir,
    library: Library,
}

impl Machine {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let machine = Self {
            library: Library::new(Home::at(folder.path().join("home")), [SYSTEM]),
            folder,
        };
        std::fs::write(machine.file(), "tally grid").unwrap();
        machine
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("game")
    }

    fn open(&self, options: Options) -> miette::Result<Play> {
        self.library.open(
            self.library.find(&Target::Files(vec![self.file()]))?,
            options,
        )
    }

    fn play(&self, keys: &str) -> Play {
        press(self.open(Options::default()).unwrap(), keys)
    }

    fn pipe(&self, keys: &str) -> Play {
        press(
            self.open(Options {
                audience: Audience::Pipe,
                ..Options::default()
            })
            .unwrap(),
            keys,
        )
    }

    fn game(&self) -> GameFolder {
        self.library.home.game(
            self.library
                .find(&Target::Files(vec![self.file()]))
                .unwrap()
                .entry,
        )
    }
}

fn press(mut play: Play, keys: &str) -> Play {
    play.speed = Speed::Unlimited;
    while play.run().is_some() {}
    for key in keys.chars() {
        play.input(Input::Key(Key::Char(key)));
        while play.run().is_some() {}
    }
    play
}

fn total(play: &Play) -> String {
    play.session.game().recap().remove(0).text
}

fn notices(play: &mut Play) -> String {
    play.session
        .take_text()
        .into_iter()
        .filter(|said| said.role == Role::Notice)
        .map(|said| said.text)
        .collect()
}
