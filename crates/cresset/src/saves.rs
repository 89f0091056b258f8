//! `cresset saves`.

use std::path::PathBuf;

use cresset_core::stored::Stored;
use cresset_store::{Archive, GameFolder, Library, SaveFile, StoreError, WorkingCopies, ago};
use miette::miette;
use serde::Serialize;

use crate::{
    output::{self, Format, Out},
    systems,
};

/// The subcommands.
#[derive(clap::Subcommand)]
pub enum Command {
    /// List each game's resume point, slots and versions of its disks
    #[command(after_help = "Example:\n  cresset saves list")]
    List {
        /// Only this game: its title, its id, or its file or folder
        game: Option<PathBuf>,
        #[command(flatten)]
        format: Format,
    },
    /// Make a slot the place to resume, or an old version of the disks the working copy
    #[command(
        after_help = "Examples:\n  cresset saves restore manor.csv quick\n  cresset saves restore realm --disks 3"
    )]
    #[command(group = clap::ArgGroup::new("what").args(["slot", "disks"]).required(true))]
    Restore {
        #[command(flatten)]
        game: Game,
        /// The slot; the present resume point is kept as another
        slot: Option<String>,
        /// The version, as `saves list` numbers it; the present one is kept
        #[arg(long, value_name = "VERSION")]
        disks: Option<u32>,
    },
    /// Write a game's resume point, slots and disks to one file
    #[command(after_help = "Example:\n  cresset saves export manor.csv -o manor.progress")]
    Export {
        #[command(flatten)]
        game: Game,
        /// Only this slot
        slot: Option<String>,
        #[command(flatten)]
        out: Out,
    },
    /// Add what `saves export` wrote, keeping all that is already here
    #[command(after_help = "Example:\n  cresset saves import manor.progress")]
    Import {
        /// The exported file
        file: PathBuf,
        /// Add it to this game, such as a later edition, not the one that it came from
        #[arg(long, value_name = "GAME")]
        into: Option<PathBuf>,
    },
    /// Delete a slot, an old version of the disks, or a game's resume point and all its slots
    #[command(after_help = "Example:\n  cresset saves delete manor.csv quick")]
    #[command(group = clap::ArgGroup::new("what").args(["slot", "disks", "all"]).required(true))]
    Delete {
        #[command(flatten)]
        game: Game,
        /// The slot
        slot: Option<String>,
        /// The version, as `saves list` numbers it
        #[arg(long, value_name = "VERSION")]
        disks: Option<u32>,
        /// The resume point and every slot; the disks stay
        #[arg(long)]
        all: bool,
    },
}

/// The game that a subcommand is about.
#[derive(clap::Args)]
pub struct Game {
    /// The game: its title, its id from `saves list`, or its file or folder
    game: PathBuf,
}

impl Command {
    /// Does what the command line asks.
    pub fn run(self) -> miette::Result<()> {
        let library = systems::library()?;
        let copies = |game: &GameFolder| library.home.working_copies(game.entry.sources.clone());
        match self {
            Self::List { game, format } => {
                let games = match game {
                    Some(game) => vec![Game { game }.find(&library)?],
                    None => library
                        .home
                        .games()
                        .into_iter()
                        .filter_map(|game| {
                            game.map_err(|error| output::diagnose(&error.into())).ok()
                        })
                        .collect(),
                };
                let listed = games
                    .iter()
                    .map(|game| Listed::of(game, &copies(game)?))
                    .collect::<Result<Vec<_>, _>>()?;
                format.report(&listed, || {
                    if listed.is_empty() {
                        "Nothing is saved yet.".into()
                    } else {
                        listed.iter().map(Listed::words).collect()
                    }
                })?;
            }
            Self::Restore { game, slot, disks } => {
                let game = game.find(&library)?;
                let _claim = game.claim()?;
                if let Some(slot) = slot {
                    let kept = game
                        .restore_slot(&slot)?
                        .map(|kept| format!(" The game that you left is kept as \"{kept}\"."));
                    output::note(format_args!(
                        "{} will resume from \"{slot}\".{}",
                        game.entry.title,
                        kept.unwrap_or_default()
                    ));
                } else if let Some(version) = disks {
                    copies(&game)?.restore(version)?;
                    output::note(format_args!(
                        "{} will play from version {version} of its disks.",
                        game.entry.title
                    ));
                }
            }
            Self::Export { game, slot, out } => {
                let game = game.find(&library)?;
                if !game.has_progress() && copies(&game)?.versions()?.is_empty() {
                    return Err(nothing_saved(&game));
                }
                out.file(&Archive::of(&library.home, &game, slot.as_deref())?.encode())?;
            }
            Self::Import { file, into } => {
                let archive = Archive::read(&file)?;
                let known = library
                    .home
                    .games()
                    .into_iter()
                    .flatten()
                    .find(|game| game.entry.id() == archive.entry.id());
                let game = match into {
                    Some(game) => Game { game }.find(&library)?,
                    None => known.unwrap_or_else(|| library.home.game(archive.entry.clone())),
                };
                if game.entry.system != archive.entry.system {
                    return Err(miette!(
                        "{} holds progress in {}, which is another kind of game",
                        file.display(),
                        archive.entry.title
                    ));
                }
                let _claim = game.claim()?;
                archive
                    .add_to(&library.home, &game)?
                    .iter()
                    .for_each(|done| output::note(format_args!("{}: {done}", game.entry.title)));
            }
            Self::Delete {
                game, slot, disks, ..
            } => {
                let game = game.find(&library)?;
                let deleted = match (slot, disks) {
                    (Some(slot), _) => game
                        .delete_slot(&slot)
                        .map(|()| format!("the slot \"{slot}\""))?,
                    (_, Some(version)) => copies(&game)?
                        .delete(version)
                        .map(|()| format!("version {version} of the disks"))?,
                    _ if !game.path().exists() => return Err(nothing_saved(&game)),
                    _ => {
                        let _claim = game.claim()?;
                        game.delete()
                            .map(|()| "the resume point and every slot".to_owned())?
                    }
                };
                output::note(format_args!("Deleted {deleted} of {}.", game.entry.title));
            }
        }
        Ok(())
    }
}

fn nothing_saved(game: &GameFolder) -> miette::Report {
    miette!(
        help = "`cresset saves list` shows what is",
        "nothing is saved for {}",
        game.entry.title
    )
}

impl Game {
    fn find(self, library: &Library) -> miette::Result<GameFolder> {
        let (name, target) = (
            self.game.to_string_lossy().to_lowercase(),
            library.target(std::slice::from_ref(&self.game)),
        );
        let mut named: Vec<GameFolder> = library.home.games().into_iter().flatten().collect();
        named.retain(|game| {
            game.entry.title.to_lowercase() == name
                || (name.len() >= 4 && game.entry.id().starts_with(&name))
        });
        if self.game.exists() || matches!(target, cresset_store::Target::BuiltIn(_)) {
            match library.find(&target) {
                Ok(found) => return Ok(library.home.game(found.entry)),
                Err(error) if named.is_empty() => return Err(error),
                Err(_) => {}
            }
        }
        let help = "`cresset saves list` shows each game's title and id";
        match <[GameFolder; 1]>::try_from(named) {
            Ok([game]) => Ok(game),
            Err(named) if named.is_empty() => Err(miette!(
                help = help,
                "no saved game is called {}",
                self.game.display()
            )),
            Err(named) => Err(miette!(
                help = help,
                "{} saved games are called {}: name one by its id",
                named.len(),
                self.game.display()
            )),
        }
    }
}

#[derive(Serialize)]
struct Listed {
    id: String,
    system: String,
    title: String,
    files: Vec<String>,
    resume: Option<Saved>,
    slots: Vec<Saved>,
    disks: Vec<Version>,
}

#[derive(Serialize)]
struct Saved {
    name: String,
    at: Option<jiff::Timestamp>,
    /// Why it cannot be read.
    fault: Option<String>,
}

#[derive(Serialize)]
struct Version {
    version: u32,
    at: jiff::Timestamp,
    cause: String,
    current: bool,
}

impl Saved {
    fn of(name: String, contents: Result<SaveFile, StoreError>) -> Self {
        Self {
            name,
            at: contents.as_ref().ok().map(|file| file.at),
            fault: contents.err().map(|error| error.to_string()),
        }
    }

    fn when(&self) -> String {
        self.at.map(ago).or(self.fault.clone()).unwrap_or_default()
    }
}

impl Listed {
    fn of(game: &GameFolder, copies: &WorkingCopies) -> Result<Self, StoreError> {
        let versions = copies.versions()?.into_iter();
        Ok(Self {
            id: game.entry.id(),
            system: game.entry.system.clone(),
            title: game.entry.title.clone(),
            files: game.entry.paths.clone(),
            resume: game
                .resume_point()
                .transpose()
                .map(|contents| Saved::of("resume".into(), contents)),
            slots: game
                .slots()
                .into_iter()
                .map(|slot| Saved::of(slot.name, slot.contents))
                .collect(),
            disks: versions
                .map(|(version, current)| Version {
                    version: version.number,
                    at: version.at,
                    cause: version.cause,
                    current,
                })
                .collect(),
        })
    }

    fn words(&self) -> String {
        let files = self.files.iter().map(|file| format!("  from {file}\n"));
        let resume = self
            .resume
            .iter()
            .map(|resume| format!("  left off {}\n", resume.when()));
        let slots = self
            .slots
            .iter()
            .map(|slot| format!("  slot \"{}\", {}\n", slot.name, slot.when()));
        let disks = self.disks.iter().map(|disk| {
            format!(
                "  disks version {}, from {}, {}{}\n",
                disk.version,
                disk.cause,
                ago(disk.at),
                if disk.current { " (in use)" } else { "" }
            )
        });
        format!(
            "{} (id {})\n{}",
            self.title,
            self.id,
            files
                .chain(resume)
                .chain(slots)
                .chain(disks)
                .collect::<String>()
        )
    }
}
