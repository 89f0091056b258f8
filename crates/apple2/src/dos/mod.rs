//! DOS 3.3, and ProDOS with BASIC.SYSTEM, served natively.
//!
//! Neither system's code is ever run. Like the real ones, ours sits in the character hooks: a printed
//! line that starts with Ctrl-D is a command, and while a file is being read or written the
//! characters come from it or go to it. The memory where the real one lives is filled with traps,
//! but for the entries and variables that programs are known to use, so that a call into anything
//! else stops by name. Every write goes straight to the disk's sectors; there are no buffers to lose.
//!
//! The two systems share one set of commands, which differ only in details, and one table of open
//! files, which the ProDOS machine-language interface uses too.

mod boot;
mod catalogue;
mod commands;
mod drives;
mod entries;
mod failure;
mod hooks;
mod manager;
mod mli;
mod parameters;
mod programs;
mod syntax;
mod text;
mod variables;

use std::collections::BTreeMap;

pub use boot::{BootError, recognise, start};
use cresset_core::{ContentId, Disk, RestoreError, Snapshot};
use drives::Drive;
pub use drives::Mounted;
use failure::Failure;
use serde::{Deserialize, Serialize};
use text::OpenFile;

use crate::{
    Dos, Machine, Next,
    disk::{Changes, FileSystem},
};

const STATE_VERSION: u32 = 1;

/// A disk operating system with its disks.
pub struct DiskSystem {
    disks: BTreeMap<ContentId, Mounted>,
    /// The disks in the order in which they were given.
    order: Vec<ContentId>,
    /// See [`follow_marker`](Self::follow_marker).
    markers: BTreeMap<String, ContentId>,
    /// See [`start_in`](Self::start_in).
    start: Option<(String, String)>,
    log: Option<Vec<String>>,
    state: State,
}

/// All that changes in play, but for the disks themselves.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    system: FileSystem,
    /// Which disk is in each drive.
    drives: Vec<(Drive, ContentId)>,
    /// Where a command looks unless it names a slot or a drive.
    drive: Drive,
    /// The ProDOS prefix, without its last slash; it may be empty.
    prefix: String,
    /// By reference number.
    files: BTreeMap<u8, OpenFile>,
    stream: hooks::Stream,
    /// The disks have been written since they were last kept.
    unkept: bool,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    state: State,
    changes: BTreeMap<ContentId, Changes>,
}

impl DiskSystem {
    fn is_prodos(&self) -> bool {
        self.state.system == FileSystem::Prodos
    }

    /// Starts to note each command that a program prints, for [`take_log`](Self::take_log).
    pub fn keep_log(&mut self) {
        self.log.get_or_insert_default();
    }

    /// The commands printed since the last call, failed ones included. They are no part of a snapshot.
    pub fn take_log(&mut self) -> Vec<String> {
        self.log.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Asks for the disks to be kept, unless a file is only half written.
    fn settle(&mut self, m: &mut Machine) {
        if self.state.unkept && !self.state.files.values().any(|file| file.written) {
            self.state.unkept = false;
            m.keep_disks();
        }
    }
}

impl Dos for DiskSystem {
    fn boot(&mut self, m: &mut Machine) -> Next {
        self.start_up(m)
    }

    fn enter(&mut self, m: &mut Machine, address: u16) -> Next {
        self.entry(m, address)
    }

    fn command(&mut self, m: &mut Machine, line: &[u8]) -> Option<Next> {
        self.typed(m, line)
    }

    fn prompt(&mut self, m: &mut Machine) {
        self.state.stream.end_transfer();
        self.connect(m);
        // The program has stopped, so no file of its own will be finished now.
        self.state
            .files
            .values_mut()
            .for_each(|file| file.written = false);
        self.settle(m);
    }

    fn can_swap(&self) -> bool {
        self.order.len() > 1
    }

    fn swap(&mut self) -> Option<String> {
        self.can_swap().then(|| self.insert_next())?
    }

    fn disks(&self) -> Vec<Disk> {
        self.disks.values().filter_map(Mounted::image).collect()
    }

    fn snapshot(&self) -> Snapshot {
        let changes = self
            .disks
            .iter()
            .map(|(id, disk)| (*id, disk.volume.changes().clone()));
        let saved = Saved {
            state: self.state.clone(),
            changes: changes.collect(),
        };
        Snapshot::of(STATE_VERSION, &saved)
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        let Saved { state, changes } = snapshot.read(STATE_VERSION)?;
        let mut disks = self.disks.clone();
        for (id, changes) in changes {
            match disks.get_mut(&id) {
                Some(disk) => disk
                    .volume
                    .set_changes(changes)
                    .map_err(|e| RestoreError::Damaged(e.to_string()))?,
                None if changes.is_empty() => {}
                None => {
                    return Err(RestoreError::Mismatch(
                        "it was saved with another disk".into(),
                    ));
                }
            }
        }
        if !state.drives.iter().all(|(_, id)| disks.contains_key(id)) {
            return Err(RestoreError::Mismatch(
                "it was saved with other disks in the drives".into(),
            ));
        }
        (self.disks, self.state) = (disks, state);
        Ok(())
    }
}

type Result<T, E = Failure> = std::result::Result<T, E>;
