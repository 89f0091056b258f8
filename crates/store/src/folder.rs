//! One game's folder: what it is played from, its resume point, its history and its slots.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use cresset_core::{ContentId, Frame, Palette, session::Save, stored::Stored};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Home, StoreError, WriteError, disks::Heads, home};

/// What a game is, and where it was last played from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// See [`System::id`](cresset_core::System::id).
    pub system: String,
    /// Its title.
    pub title: String,
    /// Its name, if it comes with Cresset.
    pub built_in: Option<String>,
    /// The files or folders that the player named, in full and in the order given.
    pub paths: Vec<String>,
    /// Its sources, in order of content.
    pub sources: Vec<ContentId>,
}

impl Stored for Entry {
    const KIND: &'static str = "game";
    const VERSION: u32 = 1;
}

impl Entry {
    /// The name of its folder, which depends on content alone.
    pub fn id(&self) -> String {
        let content = self
            .built_in
            .clone()
            .unwrap_or_else(|| self.sources.iter().map(ContentId::to_string).collect());
        ContentId::of(content.as_bytes()).to_string()[..12].to_owned()
    }
}

/// A slot or a resume point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveFile {
    /// The game.
    pub save: Save,
    /// When it was saved.
    pub at: Timestamp,
    /// A PNG of the screen.
    #[serde(with = "serde_bytes")]
    pub thumbnail: Vec<u8>,
    /// The seed that the game began with.
    pub seed: u64,
    /// It may be taken up only once.
    pub one_life: bool,
    /// The working copies that a resume point goes with. A slot has none: it brings its own.
    pub(crate) disks: Option<Heads>,
}

impl Stored for SaveFile {
    const KIND: &'static str = "save";
    const VERSION: u32 = 1;
}

impl SaveFile {
    /// A slot's worth, dated now.
    pub(crate) fn new(save: Save, frame: &Frame, seed: u64) -> Self {
        let thumbnail = frame
            .to_picture(&save.transcript, &Palette::DARK)
            .to_png(None)
            .unwrap_or_default();
        Self {
            save,
            at: Timestamp::now(),
            thumbnail,
            seed,
            one_life: false,
            disks: None,
        }
    }
}

/// A named save.
#[derive(Debug)]
pub struct Slot {
    /// In lower case, as names are the same in any case.
    pub name: String,
    /// What is in it, or why that cannot be read.
    pub contents: Result<SaveFile, StoreError>,
}

/// One game's folder.
#[derive(Clone, Debug)]
pub struct GameFolder {
    /// The game.
    pub entry: Entry,
    path: PathBuf,
}

impl Home {
    /// A game's folder, which need not exist yet.
    pub fn game(&self, entry: Entry) -> GameFolder {
        GameFolder {
            path: self.path().join("games").join(entry.id()),
            entry,
        }
    }

    /// Every game that has stored something, or why it cannot be read.
    pub fn games(&self) -> Vec<Result<GameFolder, StoreError>> {
        let read = |path: PathBuf| {
            Some(
                home::load(&path.join("game"))
                    .transpose()?
                    .map(|entry| GameFolder { entry, path }),
            )
        };
        home::files_in(&self.path().join("games"))
            .into_iter()
            .filter_map(read)
            .collect()
    }
}

impl GameFolder {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Claims the game for this process until the file is dropped.
    pub fn claim(&self) -> Result<File, StoreError> {
        let file = home::lock_file(&self.path)?;
        home::sweep(&self.path);
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(StoreError::Busy(self.entry.title.clone())),
            Err(TryLockError::Error(cause)) => Err(WriteError::io(&self.path)(cause).into()),
        }
    }

    /// Where the player left off.
    pub fn resume_point(&self) -> Result<Option<SaveFile>, StoreError> {
        home::load(&self.resume_path())
    }

    /// The slots, latest first.
    pub fn slots(&self) -> Vec<Slot> {
        let read = |name: String| Slot {
            contents: self.slot(&name),
            name,
        };
        let mut slots: Vec<Slot> = self.slot_names().into_iter().map(read).collect();
        slots
            .sort_by_key(|slot| std::cmp::Reverse(slot.contents.as_ref().ok().map(|file| file.at)));
        slots
    }

    /// One slot.
    pub fn slot(&self, name: &str) -> Result<SaveFile, StoreError> {
        home::load(&self.checked_slot_path(name)?)?
            .ok_or_else(|| StoreError::NoSlot(name.to_owned()))
    }

    /// Empties a slot.
    pub fn delete_slot(&self, name: &str) -> Result<(), StoreError> {
        let path = self.checked_slot_path(name)?;
        if !path.exists() {
            return Err(StoreError::NoSlot(name.to_owned()));
        }
        home::remove(&path)?;
        home::remove(&history_of(&path))
    }

    /// Deletes the resume point and every slot. The disks are not the folder's, and stay.
    pub fn delete(&self) -> Result<(), StoreError> {
        Ok(fs::remove_dir_all(&self.path).map_err(WriteError::io(&self.path))?)
    }

    /// Makes a slot the resume point. Returns the slot that the old resume point became.
    pub fn restore_slot(&self, name: &str) -> Result<Option<String>, StoreError> {
        let (file, path) = (self.slot(name)?, self.checked_slot_path(name)?);
        let kept = self.set_aside()?;
        home::rename(&history_of(&path), &self.history_path())?;
        self.keep_resume_point(&SaveFile {
            disks: None,
            ..file
        })?;
        if file.one_life {
            home::remove(&path)?;
        }
        Ok(kept)
    }

    /// Turns the resume point, if there is one, into a slot, and returns the slot's name.
    pub(crate) fn set_aside(&self) -> Result<Option<String>, StoreError> {
        if !self.resume_path().exists() {
            return home::remove(&self.history_path()).map(|()| None);
        }
        let (name, path) = self.unused_slot(&format!("left {}", home::stamp()));
        home::rename(&self.history_path(), &history_of(&path))?;
        home::rename(&self.resume_path(), &path)?;
        Ok(Some(name))
    }

    /// Whether it has a resume point or a slot.
    pub fn has_progress(&self) -> bool {
        self.resume_path().exists() || !self.slot_names().is_empty()
    }

    pub(crate) fn keep_resume_point(&self, file: &SaveFile) -> Result<(), StoreError> {
        self.register()?;
        home::keep(&self.resume_path(), file)
    }

    pub(crate) fn forget_resume_point(&self) -> Result<(), StoreError> {
        home::remove(&self.resume_path())?;
        home::remove(&self.history_path())
    }

    pub(crate) fn keep_slot(&self, name: &str, file: &SaveFile) -> Result<(), StoreError> {
        let path = self.checked_slot_path(name)?;
        // What cannot be read here may be a newer Cresset's, and is not ours to replace.
        home::load::<SaveFile>(&path)?;
        self.register()?;
        home::remove(&history_of(&path))?;
        home::keep(&path, file)
    }

    /// Keeps a save under this name, or a numbered one if that is taken. Returns the name.
    pub(crate) fn add_slot(&self, name: &str, file: &SaveFile) -> Result<String, StoreError> {
        let taken = self.checked_slot_path(name)?.exists();
        // A name that is taken must leave room for its number.
        let stem: String = name
            .trim()
            .chars()
            .take(if taken { 55 } else { 60 })
            .collect();
        let (name, _) = self.unused_slot(&stem);
        self.keep_slot(&name, file).map(|()| name)
    }

    /// Writes the entry, if it is new or the game has moved.
    pub fn register(&self) -> Result<(), StoreError> {
        let path = self.path.join("game");
        if home::load(&path)?.as_ref() == Some(&self.entry) {
            Ok(())
        } else {
            home::keep(&path, &self.entry)
        }
    }

    pub(crate) fn resume_path(&self) -> PathBuf {
        self.path.join("resume.save")
    }

    pub(crate) fn history_path(&self) -> PathBuf {
        history_of(&self.resume_path())
    }

    fn slot_names(&self) -> Vec<String> {
        let name = |path: &PathBuf| {
            Some(
                path.file_name()?
                    .to_str()?
                    .strip_prefix("slot-")?
                    .strip_suffix(".save")?
                    .to_owned(),
            )
        };
        home::files_in(&self.path).iter().filter_map(name).collect()
    }

    fn unused_slot(&self, name: &str) -> (String, PathBuf) {
        home::unused(name, |name| self.slot_path(name))
    }

    fn slot_path(&self, name: &str) -> PathBuf {
        self.path
            .join(format!("slot-{}.save", name.trim().to_lowercase()))
    }

    fn checked_slot_path(&self, name: &str) -> Result<PathBuf, StoreError> {
        let safe = name
            .chars()
            .all(|c| c.is_alphanumeric() || " ._'-".contains(c));
        let fits = (1..=60).contains(&name.trim().chars().count());
        (safe && fits)
            .then(|| self.slot_path(name))
            .ok_or(StoreError::BadSlotName)
    }
}

fn history_of(save: &Path) -> PathBuf {
    save.with_extension("replay")
}
