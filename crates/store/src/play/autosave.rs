//! Writing the resume point on a thread of its own, so that no key waits for the disk.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

use cresset_core::{
    Frame,
    session::{Recording, Save},
};

use crate::{SaveFile, StoreError, disks::Heads, home, keeper::Storage};

/// The game at one moment.
pub(crate) struct Checkpoint {
    /// How writing what was owed went, which is reported with the rest.
    pub owed: Result<(), StoreError>,
    pub save: Save,
    pub frame: Frame,
    pub one_life: bool,
    pub disks: Heads,
    /// Far larger than the rest, so it is written less often.
    pub history: Option<Recording>,
    /// Where the player asked for the history to be recorded as well.
    pub record: Option<PathBuf>,
}

impl Checkpoint {
    pub fn write(self, storage: &Storage) -> Result<(), StoreError> {
        let file = SaveFile::new(self.save, &self.frame, storage.seed);
        let file = SaveFile {
            one_life: self.one_life,
            disks: Some(self.disks),
            ..file
        };
        let kept = storage.resume_point(|folder| {
            folder.keep_resume_point(&file)?;
            self.history
                .iter()
                .try_for_each(|history| home::keep(&folder.history_path(), history))
        });
        let recorded = self
            .record
            .zip(self.history)
            .map_or(Ok(()), |(path, history)| home::keep(&path, &history));
        kept.and(recorded).and(self.owed)
    }
}

/// The thread, and the way to it.
pub(crate) struct Autosave {
    checkpoints: Sender<Checkpoint>,
    outcomes: mpsc::Receiver<Result<(), StoreError>>,
    thread: JoinHandle<()>,
    busy: bool,
}

impl Autosave {
    pub fn start(storage: Storage) -> Self {
        let (checkpoints, queue) = mpsc::channel::<Checkpoint>();
        let (report, outcomes) = mpsc::channel();
        let thread = thread::spawn(move || {
            queue
                .into_iter()
                .for_each(|checkpoint| drop(report.send(checkpoint.write(&storage))))
        });
        Self {
            checkpoints,
            outcomes,
            thread,
            busy: false,
        }
    }

    /// Whether the last checkpoint has yet to be heard of.
    pub fn is_busy(&self) -> bool {
        self.busy
    }

    pub fn write(&mut self, checkpoint: Checkpoint) {
        self.busy = self.checkpoints.send(checkpoint).is_ok();
    }

    /// How the last write went, once, when it is over.
    pub fn outcome(&mut self) -> Option<Result<(), StoreError>> {
        self.outcomes.try_recv().ok().inspect(|_| self.busy = false)
    }

    /// Waits for the last write. The caller writes a later state next, and reports any failure then.
    pub fn finish(self) {
        drop(self.checkpoints);
        drop(self.thread.join());
    }
}
