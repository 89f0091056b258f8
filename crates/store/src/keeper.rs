//! Where a session's slots, disks and scores go.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cresset_core::{
    Disk, Frame, Score,
    session::{DiskChange, KeepError, Keeper, Save},
};

use crate::{GameFolder, Home, SaveFile, StoreError, WorkingCopies};

/// How many scores a game is shown.
const SCORES_SHOWN: usize = 15;

/// One game's storage. Its clones are shared by the session, [`Play`](crate::Play) and the thread
/// that autosaves.
#[derive(Clone)]
pub(crate) struct Storage {
    pub home: Home,
    pub folder: GameFolder,
    pub seed: u64,
    disks: Arc<Mutex<WorkingCopies>>,
    /// Whether the resume point is this run's to write. It never is in an unattended run, and stops
    /// being when the game is over, so that a late autosave cannot bring a character back to life.
    resumes: Arc<Mutex<bool>>,
}

impl Storage {
    pub fn new(
        home: Home,
        folder: GameFolder,
        disks: WorkingCopies,
        seed: u64,
        resumes: bool,
    ) -> Self {
        Self {
            home,
            folder,
            seed,
            disks: Arc::new(Mutex::new(disks)),
            resumes: Arc::new(Mutex::new(resumes)),
        }
    }

    pub fn disks(&self) -> MutexGuard<'_, WorkingCopies> {
        self.disks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the resume point or its history, if they are still this run's.
    pub fn resume_point(
        &self,
        change: impl FnOnce(&GameFolder) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let resumes = self.resumes.lock().unwrap_or_else(PoisonError::into_inner);
        if *resumes {
            change(&self.folder)
        } else {
            Ok(())
        }
    }

    /// Stops writing the resume point, and says whether it was this run's until now.
    pub fn give_up_resume_point(&self) -> bool {
        std::mem::take(&mut *self.resumes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Removes the resume point for good.
    pub fn finish(&self) -> Result<(), StoreError> {
        if self.give_up_resume_point() {
            self.folder.forget_resume_point()
        } else {
            Ok(())
        }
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
        if self.disks().keep(disks, change)? {
            self.folder.register()?;
        }
        Ok(())
    }

    fn keep_score(&mut self, score: Score, account: &str) -> Result<Vec<Score>, KeepError> {
        let listed = self
            .home
            .add_score(&self.folder.entry.system, score, account);
        self.finish()?;
        Ok(listed?
            .into_iter()
            .take(SCORES_SHOWN)
            .map(|entry| entry.score)
            .collect())
    }
}
