//! Where a session puts what must outlast it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Disk, Frame, Paragraph, Score, Snapshot};

/// The slot for a quick save, and for a game's own `save` when it names none.
pub const DEFAULT_SLOT: &str = "quick";

/// Why something could not be kept or fetched, in words for the player.
pub type KeepError = Box<dyn std::error::Error + Send + Sync>;

/// A game's state, as a slot or the resume point holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// The game.
    pub snapshot: Snapshot,
    /// The end of its transcript.
    pub transcript: Vec<Paragraph>,
}

/// Why disks are to be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskChange<'a> {
    /// The game wrote to them.
    Play,
    /// They were replaced, by "rewinding" say, so the version before must stay.
    Jump(&'a str),
}

/// Storage for one game.
pub trait Keeper: Send {
    /// Fills a slot. The frame is for its thumbnail.
    fn save(&mut self, slot: &str, save: &Save, frame: &Frame) -> Result<(), KeepError>;

    /// Fetches a slot.
    fn load(&mut self, slot: &str) -> Result<Save, KeepError>;

    /// Makes these the working copies.
    fn keep_disks(&mut self, disks: &[Disk], change: DiskChange) -> Result<(), KeepError>;

    /// Adds a finished game to the score list, and returns the list.
    fn keep_score(&mut self, score: Score, account: &str) -> Result<Vec<Score>, KeepError>;
}

/// Keeps slots until it is dropped, and nothing else: for bots, trial runs and tests.
#[derive(Debug, Default)]
pub struct MemoryKeeper(BTreeMap<String, Save>);

impl Keeper for MemoryKeeper {
    fn save(&mut self, slot: &str, save: &Save, _: &Frame) -> Result<(), KeepError> {
        self.0.insert(slot.to_owned(), save.clone());
        Ok(())
    }

    fn load(&mut self, slot: &str) -> Result<Save, KeepError> {
        self.0
            .get(slot)
            .cloned()
            .ok_or_else(|| format!("there is no saved game called {slot}").into())
    }

    fn keep_disks(&mut self, _: &[Disk], _: DiskChange) -> Result<(), KeepError> {
        Ok(())
    }

    fn keep_score(&mut self, score: Score, _: &str) -> Result<Vec<Score>, KeepError> {
        Ok(vec![score])
    }
}
