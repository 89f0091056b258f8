//! A save on a thread of its own, as rewriting a hard disk's image takes seconds.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

/// A save in progress. Dropping it waits for the end, so closing the window never cuts one short.
pub struct Saving(Receiver<miette::Result<()>>);

impl Saving {
    pub fn start(write: impl FnOnce() -> miette::Result<()> + Send + 'static) -> Self {
        let (report, outcome) = mpsc::channel();
        thread::spawn(move || drop(report.send(write())));
        Self(outcome)
    }

    /// How it went, if it ends within this time.
    pub fn outcome(&self, patience: Duration) -> Option<miette::Result<()>> {
        match self.0.recv_timeout(patience) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(miette::miette!("saving stopped before it was done")))
            }
        }
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        drop(self.0.recv());
    }
}
