//! What can go wrong with the data folder.

use std::path::PathBuf;

use cresset_core::stored::DecodeError;

use crate::{ReadError, WriteError};

/// Why something could not be stored or fetched. Nothing that was stored has been lost.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum StoreError {
    /// A file could not be read.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Read(#[from] ReadError),
    /// A file could not be written.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Write(#[from] WriteError),
    /// A stored file is damaged or too new.
    #[error("cannot use {}: {cause}", path.display())]
    #[diagnostic(help("the file has been left as it is"))]
    Refused {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: DecodeError,
    },
    /// The platform names no data folder.
    #[error("there is no home folder to keep games in")]
    #[diagnostic(help("set CRESSET_HOME to a folder of your choice"))]
    NoHome,
    /// Another process holds the game's lock.
    #[error("another Cresset is playing {0}")]
    #[diagnostic(help("leave that one first, so that neither overwrites the other's progress"))]
    Busy(String),
    /// The slot is empty.
    #[error("there is no saved game called {0}")]
    #[diagnostic(help("`cresset saves list` shows the slots"))]
    NoSlot(String),
    /// The name would not make a safe file name.
    #[error("a saved game's name is 1 to 60 letters, digits, spaces, dots, apostrophes and dashes")]
    BadSlotName,
    /// There is no such version.
    #[error("these disks have no version {0}")]
    #[diagnostic(help("`cresset saves list` shows the versions"))]
    NoDiskVersion(u32),
    /// The version is a working copy.
    #[error("version {0} is in use as a working copy")]
    #[diagnostic(help("restore another version first, or use `cresset disk reset`"))]
    DiskVersionInUse(u32),
    /// Two processes wrote to the same disk.
    #[error(
        "another Cresset has changed them, so this game's are kept apart as version {0}, which `cresset saves restore` can bring back"
    )]
    DisksChanged(u32),
}
