//! Where a session's slots, disks and scores go.
//!
//! A game never waits for a full or read-only disk. What it could not write is owed, and
//! [`Storage::catch_up`] tries again at each autosave and when the game is closed.

use std::{
    fs::File,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use cresset_core::{
    Disk, Frame, Score,
    session::{DiskChange, KeepError, Keeper, Save},
};

use crate::{GameFolder, Home, SaveFile, StoreError, WorkingCopies, last_changed};

/// How many scores a game is shown.
const SCORES_SHOWN: usize = 15;

/// A run's right to the resume point.
#[derive(Clone)]
pub(crate) enum Claim {
    /// It holds the game's lock.
    Held(#[expect(dead_code, reason = "the lock lasts as long as the file")] Arc<File>),
    /// The lock could not be made. The resume point was last changed then, if there was one.
    Wanted(Option<SystemTime>),
    /// It has none, as it is unattended.
    None,
}

/// What the game asked to have kept, and has not been.
#[derive(Default)]
struct Owed {
    disks: Option<Vec<Disk>>,
    score: Option<(Score, String)>,
}

/// One game's storage. Its clones are shared by the session, [`Play`](crate::Play) and the thread
/// that autosaves.
#[derive(Clone)]
pub(crate) struct Storage {
    pub home: Home,
    pub folder: GameFolder,
    pub seed: u64,
    disks: Arc<Mutex<WorkingCopies>>,
    owed: Arc<Mutex<Owed>>,
    claim: Arc<Mutex<Claim>>,
    resumes: Arc<Mutex<Resumes>>,
}

/// What this run may do to the resume point.
#[derive(Clone, Copy, PartialEq)]
enum Resumes {
    /// It holds an earlier game, which must become a slot before anything else.
    SetAside,
    Write,
    /// The game is over. A late autosave must not bring a character back to life.
    Remove,
    Nothing,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Storage {
    pub fn new(
        home: Home,
        folder: GameFolder,
        disks: WorkingCopies,
        seed: u64,
        claim: Claim,
    ) -> Self {
        Self {
            home,
            folder,
            seed,
            disks: Arc::new(Mutex::new(disks)),
            owed: Arc::default(),
            resumes: Arc::new(Mutex::new(if matches!(claim, Claim::None) {
                Resumes::Nothing
            } else {
                Resumes::Write
            })),
            claim: Arc::new(Mutex::new(claim)),
        }
    }

    pub fn disks(&self) -> MutexGuard<'_, WorkingCopies> {
        lock(&self.disks)
    }

    /// The claim, for the next game of the same run.
    pub fn claim(&self) -> Claim {
        lock(&self.claim).clone()
    }

    /// Changes the resume point or its history, if they are still this run's.
    pub fn resume_point(
        &self,
        change: impl FnOnce(&GameFolder) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let resumes = self.resumes()?;
        if *resumes == Resumes::Write {
            change(self.claimed()?)
        } else {
            Ok(())
        }
    }

    /// Has the resume point made a slot before it is next changed.
    pub fn set_aside_later(&self) {
        *lock(&self.resumes) = Resumes::SetAside;
    }

    fn resumes(&self) -> Result<MutexGuard<'_, Resumes>, StoreError> {
        let mut resumes = lock(&self.resumes);
        if *resumes == Resumes::SetAside {
            self.claimed()?.set_aside()?;
            *resumes = Resumes::Write;
        }
        Ok(resumes)
    }

    /// Removes the resume point for good.
    pub fn finish(&self) -> Result<(), StoreError> {
        let mut resumes = self.resumes()?;
        if *resumes != Resumes::Nothing {
            *resumes = Resumes::Remove;
            self.claimed()?.forget_resume_point()?;
            *resumes = Resumes::Nothing;
        }
        Ok(())
    }

    /// The game's folder, once its lock is held.
    fn claimed(&self) -> Result<&GameFolder, StoreError> {
        let mut claim = lock(&self.claim);
        if let Claim::Wanted(seen) = *claim {
            let held = self.folder.claim()?;
            // Another Cresset has played while this one could not keep it out.
            if last_changed(&self.folder.resume_path()) != seen {
                self.folder.set_aside()?;
            }
            *claim = Claim::Held(Arc::new(held));
        }
        Ok(&self.folder)
    }

    /// Writes what is owed.
    pub fn catch_up(&self) -> Result<(), StoreError> {
        let Owed { disks, score } = std::mem::take(&mut *lock(&self.owed));
        let listed = score.map(|(score, account)| self.add_score(score, &account));
        let kept = disks.map(|disks| self.write_disks(&disks, DiskChange::Jump("playing")));
        kept.transpose().and(listed.transpose()).map(drop)
    }

    fn write_disks(&self, disks: &[Disk], change: DiskChange) -> Result<(), StoreError> {
        let changed = self.disks().keep(disks, change);
        let kept = changed.and_then(|changed| {
            if changed {
                self.folder.register()
            } else {
                Ok(())
            }
        });
        lock(&self.owed).disks = matches!(kept, Err(StoreError::Write(_))).then(|| disks.to_vec());
        kept
    }

    fn add_score(&self, score: Score, account: &str) -> Result<Vec<Score>, StoreError> {
        let listed = self
            .home
            .add_score(&self.folder.entry.system, score.clone(), account);
        lock(&self.owed).score =
            matches!(listed, Err(StoreError::Write(_))).then(|| (score, account.to_owned()));
        Ok(listed?
            .into_iter()
            .take(SCORES_SHOWN)
            .map(|entry| entry.score)
            .collect())
    }
}

impl Keeper for Storage {
    fn save(&mut self, slot: &str, save: &Save, frame: &Frame) -> Result<(), KeepError> {
        Ok(self
            .folder
            .keep_slot(slot, &SaveFile::new(save.clone(), frame, self.seed))?)
    }

    fn load(&mut self, slot: &str) -> Result<Save, KeepError> {
        match self.folder.slot(slot)? {
            SaveFile { one_life: true, .. } => {
                Err("that game has one life, so it can be resumed but not loaded".into())
            }
            SaveFile { save, .. } => Ok(save),
        }
    }

    fn keep_disks(&mut self, disks: &[Disk], change: DiskChange) -> Result<(), KeepError> {
        Ok(self.write_disks(disks, change)?)
    }

    fn keep_score(&mut self, score: Score, account: &str) -> Result<Vec<Score>, KeepError> {
        let listed = self.add_score(score, account);
        self.finish()?;
        Ok(listed?)
    }
}
