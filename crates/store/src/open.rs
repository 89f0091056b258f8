//! Starting a game: afresh, or where the player left off.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    sync::Arc,
};

use cresset_core::{
    ContentId, Launch, Source,
    session::{DiskChange, Keyframes, Recording, Session},
};
use miette::miette;

use crate::{
    Found, GameFolder, Library, Play, SaveFile, StoreError, home,
    keeper::{Claim, Storage},
    last_changed,
    play::Kept,
};

/// Who is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// A person, in the window or a full-screen terminal.
    #[default]
    Screen,
    /// A person, a line at a time.
    Lines,
    /// A pipe or a file of lines.
    Pipe,
    /// A script.
    Script,
}

impl Audience {
    /// Unattended runs start from the beginning and leave the resume point alone.
    pub fn is_unattended(self) -> bool {
        matches!(self, Self::Pipe | Self::Script)
    }
}

/// How to start a game.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Who is playing.
    pub audience: Audience,
    /// The seed. A game in progress with another seed is set aside.
    pub seed: Option<u64>,
    /// Start afresh, keeping the game in progress as a slot.
    pub new: bool,
    /// The disk to boot, which also starts afresh.
    pub boot: Option<ContentId>,
    /// A file to record the game in. It is replaced.
    pub record: Option<PathBuf>,
}

impl Library {
    /// Starts a game.
    pub fn open(&self, found: Found, options: Options) -> miette::Result<Play> {
        if options.audience.is_unattended() {
            return self.open_claimed(found, options, Claim::None);
        }
        let folder = self.home.game(found.entry.clone());
        match folder.claim() {
            Ok(lock) => self.open_claimed(found, options, Claim::Held(Arc::new(lock))),
            Err(busy @ StoreError::Busy(_)) => Err(busy.into()),
            Err(error) => {
                let claim = Claim::Wanted(last_changed(&folder.resume_path()));
                let mut play = self.open_claimed(found, options, claim)?;
                play.report(Err(error));
                Ok(play)
            }
        }
    }

    pub(crate) fn open_claimed(
        &self,
        found: Found,
        options: Options,
        claim: Claim,
    ) -> miette::Result<Play> {
        let folder = self.home.game(found.entry.clone());
        let attended = !options.audience.is_unattended();
        let mut disks = self.home.working_copies(found.entry.sources.clone())?;
        let launch = Launch {
            working_copies: disks.images()?,
            first_game: attended && !self.home.scores_path(&found.entry.system).exists(),
            ..launch(&found, &options)
        };
        let game = (found.player.start)(&launch)?;

        let afresh = options.new || options.boot.is_some();
        let mut left = if attended && !afresh {
            folder.resume_point().map_err(unusable)?
        } else {
            None
        };
        let other_seed = left
            .take_if(|file| options.seed.is_some_and(|seed| seed != file.seed))
            .is_some();
        let other_disks = left
            .take_if(|file| {
                file.disks
                    .as_ref()
                    .is_some_and(|then| then != disks.heads())
            })
            .is_some();

        let seed = left.as_ref().map_or(launch.seed, |file| file.seed);
        let storage = Storage::new(self.home.clone(), folder.clone(), disks, seed, claim);
        let keyframes = if attended {
            Keyframes::Close
        } else {
            Keyframes::Sparse
        };
        let mut session = Session::new(game, Box::new(storage.clone()), keyframes);
        if !attended && options.record.is_none() {
            session.forget_transcript();
        }
        let mut earlier = None;
        if let Some(file) = left {
            self.resume(&mut session, &found, &file)?;
        } else if attended {
            earlier = self.earlier_edition(&folder).filter(|earlier| {
                let fits = carry_over_trial(earlier, &found).inspect_err(|cause| session.notice(format!(
                    "This game's files have changed, and your progress cannot be carried over ({cause}). It is kept for the files as they were."
                )));
                fits.is_ok()
            });
            let why = match (other_disks, other_seed) {
                (true, _) => {
                    "The disks have changed since you left off, so the game starts from them. "
                }
                (_, true) => "That is another seed, so this is a new game. ",
                _ => "",
            };
            match folder.set_aside() {
                Ok(None) => {}
                Ok(Some(slot)) => session.notice(format!(
                    "{why}The game that you left is kept as \"{slot}\"."
                )),
                // The first autosave tries again, and says so if that fails too.
                Err(_) => storage.set_aside_later(),
            }
        }
        let kept = Kept {
            library: self.clone(),
            found,
            options,
            storage,
            earlier,
        };
        Ok(Play::new(
            session,
            kept.found.entry.title.clone(),
            Some(kept),
        ))
    }

    fn resume(&self, session: &mut Session, found: &Found, file: &SaveFile) -> miette::Result<()> {
        let folder = self.home.game(found.entry.clone());
        let path = folder.history_path();
        // A built-in game keeps its folder when a release rewrites it.
        let same_game = |history: &Recording| {
            let known = |source: &Source| found.sources.iter().any(|ours| ours.id == source.id);
            history.rules == session.game().about().rules
                && history.origin.sources.iter().all(known)
        };
        let (history, trouble) = match home::load::<Recording>(&path) {
            Ok(Some(history)) if !same_game(&history) => {
                (None, Some("the rules have changed".to_owned()))
            }
            Ok(history) => (history, None),
            Err(error) => (None, Some(error.to_string())),
        };
        let refused = |cause| {
            unusable(format!(
                "cannot resume from {}: {cause}",
                folder.resume_path().display()
            ))
        };
        session.resume(&file.save, history).map_err(refused)?;
        if let Some(trouble) = trouble {
            let kept = self.home.dated("recordings", &folder.entry.title, "replay");
            home::rename(&path, &kept)?;
            session.notice(format!(
                "The history starts again here ({trouble}). The old one is kept as {}.",
                kept.display()
            ));
        }
        if file.disks.is_none() {
            session.keep_disks(DiskChange::Jump("restoring a slot"));
        }
        Ok(())
    }

    /// The game last played from the same paths, if their contents have changed since.
    fn earlier_edition(&self, folder: &GameFolder) -> Option<GameFolder> {
        if folder.entry.paths.is_empty() || folder.has_progress() {
            return None;
        }
        let paths = |game: &GameFolder| {
            game.entry
                .paths
                .iter()
                .cloned()
                .collect::<std::collections::BTreeSet<_>>()
        };
        let games = self.home.games().into_iter().flatten();
        let earlier = games.filter(|game| {
            paths(game) == paths(folder)
                && game.entry.system == folder.entry.system
                && game.has_progress()
        });
        earlier.max_by_key(|game| {
            game.path()
                .metadata()
                .and_then(|found| found.modified())
                .ok()
        })
    }
}

/// Tries an earlier edition's resume point on a game of its own, so that a misfit changes nothing.
fn carry_over_trial(earlier: &GameFolder, found: &Found) -> miette::Result<()> {
    if let Some(file) = earlier.resume_point()? {
        (found.player.start)(&launch(found, &Options::default()))?.restore(&file.save.snapshot)?;
    }
    Ok(())
}

fn launch(found: &Found, options: &Options) -> Launch {
    let today = jiff::Timestamp::now()
        .to_zoned_datetime(jiff::tz::TimeZone::UTC)
        .date();
    // A script must play the same way each time. Other seeds are kept short enough to share.
    let any_seed = || {
        if options.audience == Audience::Script {
            0
        } else {
            RandomState::new().hash_one(()) % 1_000_000_000
        }
    };
    Launch {
        sources: found.sources.clone(),
        seed: options.seed.unwrap_or_else(any_seed),
        seed_chosen: options.seed.is_some(),
        boot: options.boot,
        today: today.year() as u32 * 10_000 + today.month() as u32 * 100 + today.day() as u32,
        unattended: options.audience.is_unattended(),
        plain: matches!(options.audience, Audience::Lines | Audience::Pipe),
        ..Launch::default()
    }
}

fn unusable(cause: impl std::fmt::Display) -> miette::Report {
    miette!(
        help = "the file has been left as it is; `cresset play --new` starts afresh and keeps it as a slot",
        "{cause}"
    )
}
