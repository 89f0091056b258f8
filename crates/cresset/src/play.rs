//! `cresset play`.

use std::{
    io,
    path::{Path, PathBuf},
};

use cresset_core::{
    ContentId, Palette, View,
    session::{Script, ScriptError},
    text,
};
use cresset_store::{Audience, Found, Library, Options, Overwrite, Play, read_file, write_file};
use cresset_terminal::plain::Printer;
use miette::{IntoDiagnostic, miette};

use crate::{front::Ui, output, systems};

/// A million steps would be a third of this.
const SCRIPT_LIMIT: u64 = 32 << 20;

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cresset play crawl\n  cresset play manor.csv < walkthrough.txt\n  cresset play realm-prodos.po --ui terminal"
)]
pub struct Args {
    /// `crawl`, `adventure`, or a game's files, folder or zip
    #[arg(required = true, value_name = "GAME")]
    game: Vec<PathBuf>,
    /// Where to play [default: plain for a pipe, else the window if there is a display, else the terminal]
    #[arg(long, conflicts_with = "script")]
    ui: Option<Ui>,
    /// The seed for the game's dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start afresh, keeping the disks, and the game in progress as a slot
    #[arg(long)]
    new: bool,
    /// Record the game, for `cresset replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a script of keys and expectations, with no screen and no pauses
    #[arg(long, value_name = "FILE.keys")]
    script: Option<PathBuf>,
    /// Write the last frame as a picture
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Boot this one of the game's disks
    #[arg(long, value_name = "DISK")]
    boot: Option<PathBuf>,
    /// Replace what is already there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    serial: systems::aks::serial::Settings,
}

impl Args {
    /// Plays the game.
    pub fn run(self) -> miette::Result<()> {
        let overwrite = Overwrite::forced(self.force);
        // Found out now, not after an evening's play.
        [&self.record, &self.screenshot]
            .into_iter()
            .flatten()
            .try_for_each(|path| overwrite.check(path))?;
        if let Some(path) = &self.screenshot {
            output::kind_of(path, &["png"])?;
        }
        let script = self.script.as_deref().map(read_script).transpose()?;
        let ui = Ui::choose(self.ui);
        let library = systems::library()?;
        let found = library
            .find(&library.target(&self.game))
            .map_err(|error| advise(error, &library, &self.game))?;
        let serial = self.serial.open(&found.entry.system)?;
        let options = Options {
            audience: if script.is_some() {
                Audience::Script
            } else if serial.is_some() {
                Audience::Lines
            } else {
                ui.audience()
            },
            seed: self.seed,
            new: self.new,
            boot: self
                .boot
                .as_deref()
                .map(|disk| boot_disk(&found, disk))
                .transpose()?,
            record: self.record,
        };
        let mut play = library.open(found, options)?;
        if let Some(path) = self.screenshot {
            play.on_close(move |scene| {
                let picture = scene.screenshot(&View::default(), &Palette::DARK);
                Ok(write_file(
                    &path,
                    &picture.to_png(None).into_diagnostic()?,
                    overwrite,
                )?)
            });
        }
        match script.zip(self.script) {
            Some((script, path)) => {
                let played =
                    run_script(&script, &mut play).map_err(|error| script_error(&path, error));
                play.close()?;
                played
            }
            None => match serial {
                Some(terminal) => terminal.play(play),
                None => ui.play(play),
            },
        }
    }
}

/// A word that names no file may be a try at a built-in game's name.
fn advise(error: miette::Report, library: &Library, game: &[PathBuf]) -> miette::Report {
    match game {
        [word]
            if !word.exists() && word.extension().is_none() && word.components().count() == 1 =>
        {
            let names: Vec<_> = library
                .built_in()
                .map(|game| format!("`{}`", game.name))
                .collect();
            miette!(
                help = format!("the built-in games are {}", text::listed(&names)),
                "{error}"
            )
        }
        _ => systems::with_advice(error, game),
    }
}

fn read_script(path: &Path) -> miette::Result<Script> {
    Script::parse(&text::decode(&read_file(path, SCRIPT_LIMIT)?))
        .map_err(|error| script_error(path, error))
}

/// A script is a check, so it runs to its end even when nobody is reading what it prints.
fn run_script(script: &Script, play: &mut Play) -> Result<(), ScriptError> {
    let mut printer = Printer::new(io::stdout());
    script.run(&mut play.session, |paragraph| {
        drop(printer.print(paragraph))
    })
}

fn script_error(path: &Path, error: ScriptError) -> miette::Report {
    if let Some(screen) = &error.screen {
        output::note(format_args!(
            "\nThe screen:\n{}",
            screen
                .trim_end()
                .lines()
                .map(|row| format!("| {row}\n"))
                .collect::<String>()
        ));
    }
    match error.line {
        0 => miette!("{}, before its first line: {error}", path.display()),
        line => miette!("{}:{line}: line {line} failed: {error}", path.display()),
    }
}

/// A disk is named by its path, or by its name within the folder or zip, or by any part of that
/// name which fits no other.
fn boot_disk(found: &Found, disk: &Path) -> miette::Result<ContentId> {
    let by_content = read_file(disk, 64 << 20)
        .ok()
        .map(|bytes| ContentId::of(&bytes));
    let wanted = disk.to_string_lossy().to_lowercase();
    let by_name: Vec<_> = found
        .sources
        .iter()
        .filter(|source| source.file_name().to_lowercase().contains(&wanted))
        .collect();
    match (
        by_content.filter(|id| found.entry.sources.contains(id)),
        by_name.as_slice(),
    ) {
        (Some(id), _) => Ok(id),
        (None, [only]) => Ok(only.id),
        _ => {
            let names: Vec<_> = found
                .sources
                .iter()
                .map(|source| source.file_name())
                .collect();
            Err(miette!(
                help = format!("choose one of: {}", names.join(", ")),
                "{} does not name one of this game's disks",
                disk.display()
            ))
        }
    }
}
