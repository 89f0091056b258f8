//! Keeping a game: autosaving as it goes, and closing it.

use std::time::{Duration, Instant};

use cresset_core::{
    Status, View,
    session::{Origin, Recording, Scene},
};

use super::{
    MARK, Play,
    autosave::{Autosave, Checkpoint},
};
use crate::{Found, SaveFile, StoreError, home, keeper::Storage};

/// The least time between autosaves, and so about the most that a crash loses.
const AUTOSAVE: Duration = Duration::from_millis(200);
/// The least time between writes of the whole history.
const HISTORY: Duration = Duration::from_secs(30);
/// The time between tries while the data folder cannot be written.
const RETRY: Duration = Duration::from_secs(2);

impl Play {
    /// Autosaves if that is due: call it once the frame is on the screen. Returns how long until it
    /// should be called again.
    pub fn upkeep(&mut self) -> Option<Duration> {
        if let Some(outcome) = self.autosave.as_mut().and_then(Autosave::outcome) {
            let news = self.failing != outcome.is_err();
            self.unsaved |= outcome.is_err();
            self.report(outcome);
            if news {
                // The notice has yet to be drawn.
                return Some(Duration::ZERO);
            }
        }
        if self.autosave.as_ref().is_some_and(Autosave::is_busy) {
            return Some(AUTOSAVE);
        }
        if !self.unsaved || self.session.has_ended() || self.session.rewound().is_some() {
            return None;
        }
        let interval = match self.session.status() {
            _ if self.failing => RETRY,
            Status::Running => MARK,
            _ => AUTOSAVE,
        };
        if let Some(wait) = interval.checked_sub(self.autosaved.elapsed()) {
            return Some(wait);
        }
        // The first history goes with the first save, so that a recording always has its start.
        let with_history = self.autosave.is_none() || self.history_saved.elapsed() >= HISTORY;
        let checkpoint = self.checkpoint(with_history)?;
        let storage = &self.kept.as_ref()?.storage;
        self.autosave
            .get_or_insert_with(|| Autosave::start(storage.clone()))
            .write(checkpoint);
        Some(AUTOSAVE)
    }

    fn checkpoint(&mut self, with_history: bool) -> Option<Checkpoint> {
        let history = if with_history { self.recording() } else { None };
        let kept = self.kept.as_ref()?;
        (self.unsaved, self.autosaved) = (false, Instant::now());
        Some(Checkpoint {
            // First, as it may change the working copies that the resume point goes with.
            owed: kept.storage.catch_up(),
            save: self.session.to_save(),
            frame: self.session.game().frame(&View::default()),
            one_life: !self.has_second_chances(),
            disks: kept.storage.disks().heads().clone(),
            history,
            record: kept.options.record.clone(),
        })
    }

    fn recording(&mut self) -> Option<Recording> {
        let Found { entry, sources, .. } = &self.kept.as_ref()?.found;
        self.history_saved = Instant::now();
        Some(self.session.recording(Origin {
            system: entry.system.clone(),
            title: entry.title.clone(),
            sources: sources.clone(),
        }))
    }

    /// Tells the player when autosaving starts to fail, and when it works again.
    pub(crate) fn report(&mut self, outcome: Result<(), StoreError>) {
        match (
            std::mem::replace(&mut self.failing, outcome.is_err()),
            outcome,
        ) {
            (false, Err(error)) => self.session.notice(format!(
                "You can play on, but your progress is not being kept: {error}"
            )),
            (true, Ok(())) => self.session.notice("Your progress is being kept again."),
            _ => {}
        }
    }

    /// Has something done with the last scene when the game is closed.
    pub fn on_close(&mut self, action: impl FnOnce(Scene) -> miette::Result<()> + Send + 'static) {
        self.on_close = Some(Box::new(action));
    }

    /// Keeps the game: where it stands if it is unfinished, and otherwise as a recording.
    pub fn close(&mut self) -> miette::Result<()> {
        let done = self
            .on_close
            .take()
            .map_or(Ok(()), |action| action(self.session.scene()));
        self.keep()?;
        done
    }

    /// Keeps the game as [`close`](Self::close) does. If that fails, play can go on and it can be
    /// tried again.
    pub fn keep(&mut self) -> Result<(), StoreError> {
        self.autosave.take().into_iter().for_each(Autosave::finish);
        // Only Return gives up what came after a rewind.
        self.rewind(cresset_core::Key::Esc);
        let Some(kept) = &self.kept else {
            return Ok(());
        };
        let (storage, attended) = (kept.storage.clone(), !kept.options.audience.is_unattended());
        let over = self.session.is_scored() || (attended && self.session.has_ended());
        let kept = if !self.touched && (attended || !over) {
            storage.catch_up()
        } else if attended && !over {
            self.checkpoint(true)
                .map_or(Ok(()), |checkpoint| checkpoint.write(&storage))
        } else {
            self.wind_up(&storage, over, attended)
        };
        self.touched &= kept.is_err();
        self.session.stay();
        kept
    }

    /// Keeps what is left of a game that will not be resumed.
    fn wind_up(&mut self, storage: &Storage, over: bool, attended: bool) -> Result<(), StoreError> {
        let caught_up = storage.catch_up();
        let asked = self
            .kept
            .as_ref()
            .and_then(|kept| kept.options.record.clone());
        if let Some(recording) = self.recording() {
            asked
                .iter()
                .try_for_each(|path| home::keep(path, &recording))?;
            caught_up?;
            if over {
                home::keep(
                    &storage.home.dated("recordings", &self.title, "replay"),
                    &recording,
                )?;
            }
        }
        self.kept.take_if(|_| !attended);
        // In an adventure a mistyped `quit` is an ending too, so the turn before is worth keeping.
        if attended && !self.session.is_scored() && self.session.undo(1).is_ok() {
            let frame = self.session.game().frame(&View::default());
            let file = SaveFile::new(self.session.to_save(), &frame, storage.seed);
            storage.folder.keep_slot("before the end", &file)?;
        }
        storage.finish()
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        // After a panic the game may be half way through a turn. The last autosave is the sounder.
        if !std::thread::panicking() {
            drop(self.close());
        }
    }
}
