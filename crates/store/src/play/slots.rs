//! Saving to slots, loading from them, and beginning again.

use cresset_core::session::DEFAULT_SLOT;

use super::{Kept, Play};
use crate::{Archive, Options, Slot, sentence};

/// How to begin again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Restart {
    /// From the beginning, keeping this game as a slot.
    New,
    /// From a slot, keeping this game as another: the way to change games that have one life.
    Slot(String),
    /// From the progress made before the game's files changed.
    CarryOver,
}

impl Restart {
    /// Why [`CarryOver`](Self::CarryOver) is being offered.
    pub const OFFER: &str = "This game's files have changed since you last played. Your old progress is kept either way.";
}

impl Play {
    /// Saves to a slot, or the quick one, and says so.
    pub fn save(&mut self, slot: Option<&str>) {
        let slot = slot.unwrap_or(DEFAULT_SLOT);
        self.act(|session| {
            session
                .save(slot)
                .map(|()| session.notice(format!("Saved as {slot}.")))
        });
    }

    /// Loads a slot, or the quick one. Where either game has one life, they change places instead.
    pub fn load(&mut self, slot: Option<&str>) {
        let stored = slot.and_then(|slot| self.kept.as_ref()?.storage.folder.slot(slot).ok());
        match slot {
            Some(slot)
                if stored.is_some_and(|file| file.one_life || !self.has_second_chances()) =>
            {
                self.restart(Restart::Slot(slot.to_owned()))
            }
            _ => self.act(|session| session.load(slot.unwrap_or(DEFAULT_SLOT))),
        }
    }

    /// The slots, latest first.
    pub fn slots(&self) -> Vec<Slot> {
        self.kept
            .as_ref()
            .map(|kept| kept.storage.folder.slots())
            .unwrap_or_default()
    }

    /// Empties a slot.
    pub fn delete_slot(&mut self, slot: &str) {
        if let Some(Err(error)) = self
            .kept
            .as_ref()
            .map(|kept| kept.storage.folder.delete_slot(slot))
        {
            self.session.notice(sentence(&error));
        }
    }

    /// Whether to offer [`Restart::CarryOver`]: the files have changed, and play has not begun.
    pub fn can_carry_over(&self) -> bool {
        !self.touched_by_player()
            && self
                .kept
                .as_ref()
                .is_some_and(|kept| kept.earlier.is_some())
    }

    fn touched_by_player(&self) -> bool {
        self.session.timeline().has_input()
    }

    /// Closes this game and begins again. If that fails, this game goes on and says why.
    pub fn restart(&mut self, how: Restart) {
        match self.reopened(how) {
            Ok(Some(play)) => {
                let (speed, on_close) = (self.speed, self.on_close.take());
                *self = play;
                (self.speed, self.on_close) = (speed, on_close);
            }
            Ok(None) => {}
            Err(error) => {
                // The resume point may have been set aside already, so it is written again.
                self.touched |= self.touched_by_player();
                self.session.notice(sentence(&error));
            }
        }
    }

    fn reopened(&mut self, how: Restart) -> miette::Result<Option<Self>> {
        self.keep()?;
        let Some(Kept {
            library,
            found,
            options,
            storage,
            earlier,
        }) = &self.kept
        else {
            return Ok(None);
        };
        let mut said = None;
        match (&how, earlier) {
            (Restart::Slot(slot), _) => {
                said = storage
                    .folder
                    .restore_slot(slot)?
                    .map(|kept| format!("The game that you left is kept as \"{kept}\"."))
            }
            (Restart::CarryOver, Some(earlier)) => {
                Archive::of(&library.home, earlier, None)?
                    .add_to(&library.home, &storage.folder)?;
                said = Some("Your progress has been carried over.".to_owned());
            }
            _ => {}
        }
        // A recording is of one game, so it goes on only if this one had not begun.
        let record = options.record.clone().filter(|_| !self.touched_by_player());
        let options = Options {
            audience: options.audience,
            new: how == Restart::New,
            record,
            ..Options::default()
        };
        let mut play = library.open_claimed(found.clone(), options, storage.claim())?;
        said.into_iter().for_each(|said| play.session.notice(said));
        Ok(Some(play))
    }
}
