//! What can be played: the systems, the games among the player's files and the games in progress.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use cresset_core::{
    BuiltIn, Launch, Player, Source, System,
    session::{Recording, Replay},
    stored::{Header, Stored},
    text::{is_binary, printable_char},
};
use miette::miette;

use crate::{Entry, GameFolder, Home, SaveFile, home, read_sources};

/// What a player asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A game that comes with Cresset.
    BuiltIn(String),
    /// Files, folders or zips.
    Files(Vec<PathBuf>),
}

impl Entry {
    /// What to ask for to play it again.
    pub fn target(&self) -> Target {
        self.built_in.clone().map_or_else(
            || Target::Files(self.paths.iter().map(PathBuf::from).collect()),
            Target::BuiltIn,
        )
    }
}

/// A game that is ready to start.
#[derive(Clone, Debug)]
pub struct Found {
    /// What it is, and where its progress is kept.
    pub entry: Entry,
    /// What it is, in words.
    pub kind: String,
    /// Its files.
    pub sources: Vec<Source>,
    /// How to start it.
    pub player: Player,
}

/// A game that was left part of the way through.
#[derive(Debug)]
pub struct InProgress {
    /// The game.
    pub entry: Entry,
    /// Where it was left, or failing that its latest slot.
    pub latest: SaveFile,
}

/// The detection table and the data folder: all that a front end is given.
#[derive(Clone, Debug)]
pub struct Library {
    /// The data folder.
    pub home: Home,
    systems: Arc<[System]>,
}

impl Library {
    /// Systems are tried in the order given.
    pub fn new(home: Home, systems: impl IntoIterator<Item = System>) -> Self {
        Self {
            home,
            systems: systems.into_iter().collect(),
        }
    }

    /// Every system.
    pub fn systems(&self) -> &[System] {
        &self.systems
    }

    fn players(&self) -> impl Iterator<Item = (&'static str, Player)> {
        self.systems
            .iter()
            .filter_map(|system| Some((system.id, system.player?)))
    }

    /// The games that come with Cresset.
    pub fn built_in(&self) -> impl Iterator<Item = BuiltIn> {
        self.players().filter_map(|(_, player)| player.built_in)
    }

    /// What some words on a command line name: a built-in game, unless a file has that name.
    pub fn target(&self, words: &[PathBuf]) -> Target {
        let named = |game: &BuiltIn| matches!(words, [word] if word.as_os_str().eq_ignore_ascii_case(game.name) && !word.is_file());
        self.built_in().find(named).map_or_else(
            || Target::Files(words.to_vec()),
            |game| Target::BuiltIn(game.name.to_owned()),
        )
    }

    /// The games in progress, latest first. Those that cannot be read are left to `saves list`.
    pub fn in_progress(&self) -> Vec<InProgress> {
        let progress = |game: GameFolder| {
            let slot = || game.slots().into_iter().find_map(|slot| slot.contents.ok());
            Some(InProgress {
                latest: game.resume_point().ok().flatten().or_else(slot)?,
                entry: game.entry,
            })
        };
        let mut games: Vec<_> = self
            .home
            .games()
            .into_iter()
            .flatten()
            .filter_map(progress)
            .collect();
        games.sort_by_key(|game| std::cmp::Reverse(game.latest.at));
        // Each edition of a file has progress of its own, but its path leads to only one of them.
        let mut seen = std::collections::BTreeSet::new();
        games.retain(|game| game.entry.paths.is_empty() || seen.insert(game.entry.paths.clone()));
        games
    }

    /// The built-in games that are not among these.
    pub fn unstarted(&self, going: &[InProgress]) -> Vec<BuiltIn> {
        let started = |name| {
            going
                .iter()
                .any(|game| game.entry.built_in.as_deref() == Some(name))
        };
        self.built_in().filter(|game| !started(game.name)).collect()
    }

    /// Finds a game by content. `Ok(Err(..))` says what the files look like when they hold none.
    pub fn identify(&self, target: &Target) -> miette::Result<Result<Found, String>> {
        let paths = match target {
            Target::Files(paths) => paths,
            Target::BuiltIn(name) => {
                return Ok(self
                    .find_built_in(name)
                    .ok_or_else(|| "no built-in game".to_owned()));
            }
        };
        let sources = read_sources(paths)?;
        let recognised = self
            .players()
            .find_map(|(system, player)| Some((system, player, (player.recognise)(&sources)?)));
        let Some((system, player, game)) = recognised else {
            return Ok(Err(appearance(&sources)));
        };
        let full = |path: &PathBuf| {
            path.canonicalize()
                .as_ref()
                .unwrap_or(path)
                .to_string_lossy()
                .into_owned()
        };
        let title = game.title.chars().map(printable_char).collect();
        let mut entry = Entry {
            system: system.to_owned(),
            title,
            built_in: None,
            paths: paths.iter().map(full).collect(),
            sources: Vec::new(),
        };
        entry.sources = game.sources.iter().map(|source| source.id).collect();
        entry.sources.sort();
        entry.sources.dedup();
        Ok(Ok(Found {
            entry,
            kind: game.kind,
            sources: game.sources,
            player,
        }))
    }

    /// Finds a game by content, or says what the files look like instead.
    pub fn find(&self, target: &Target) -> miette::Result<Found> {
        self.identify(target)?.map_err(|appearance| {
            let name = match target {
                Target::BuiltIn(name) => name.clone(),
                Target::Files(paths) => paths
                    .iter()
                    .map(|path| path.to_string_lossy())
                    .collect::<Vec<_>>()
                    .join(", "),
            };
            miette!("there is no game to play in {name}: it looks like {appearance}")
        })
    }

    fn find_built_in(&self, name: &str) -> Option<Found> {
        let (system, player) = self
            .players()
            .find(|(_, player)| player.built_in.is_some_and(|game| game.name == name))?;
        let game = player.built_in?;
        let (system, title) = (system.to_owned(), game.title.to_owned());
        let entry = Entry {
            system,
            title,
            built_in: Some(name.to_owned()),
            paths: Vec::new(),
            sources: Vec::new(),
        };
        Some(Found {
            entry,
            kind: game.summary.to_owned(),
            sources: (game.sources)(),
            player,
        })
    }

    /// Opens a recording, and gives its title.
    pub fn replay(&self, path: &Path) -> miette::Result<(String, Replay)> {
        let recording: Recording = home::read(path)?;
        let origin = recording.origin.clone();
        let player = self.players().find(|(system, _)| *system == origin.system);
        let (_, player) = player.ok_or_else(|| {
            miette!(
                "{} is of a system that this Cresset lacks: {:?}",
                path.display(),
                origin.system
            )
        })?;
        let game = (player.start)(&Launch {
            sources: origin.sources,
            ..Launch::default()
        })?;
        Ok((
            origin.title.chars().map(printable_char).collect(),
            Replay::new(game, recording)?,
        ))
    }
}

/// Whether a file says that it is a stored file of this kind.
pub fn is_stored<T: Stored>(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = path.is_file()
        && File::open(path)
            .and_then(|file| file.take(64).read_to_end(&mut start))
            .is_ok();
    read && Header::of(&start).is_some_and(|header| header.kind == T::KIND)
}

/// Whether a file says that it is a recording.
pub fn is_recording(path: &Path) -> bool {
    is_stored::<Recording>(path)
}

/// What some files that are no game look like.
fn appearance(sources: &[Source]) -> String {
    let bytes = match sources {
        [] => return "an empty folder or archive".to_owned(),
        [source] => &source.bytes,
        many => {
            return format!(
                "{} files, none of them a game that Cresset knows",
                many.len()
            );
        }
    };
    match (Header::of(bytes), infer::get(bytes)) {
        _ if bytes.is_empty() => "an empty file".to_owned(),
        (Some(header), _) => format!("a Cresset {} file", header.kind),
        (_, Some(kind)) => format!(
            "a file of type {} ({})",
            kind.extension().to_uppercase(),
            kind.mime_type()
        ),
        _ if !is_binary(bytes) => {
            "plain text, with neither the rows of an adventure nor the numbered lines of a program"
                .to_owned()
        }
        _ => format!(
            "{} bytes of binary data in no format that Cresset knows",
            bytes.len()
        ),
    }
}
