//! Why a command or a call failed, and what each system calls it.

use crate::disk::{DiskError, FileSystem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    NoLanguage,
    Range,
    NoDevice,
    EndOfData,
    NotFound,
    NoDirectory,
    NoVolume,
    WrongVolume,
    Io,
    DiskFull,
    CatalogueFull,
    Locked,
    Syntax,
    BadName,
    BadParameter,
    NoBuffers,
    WrongType,
    TooLarge,
    NotDirect,
    NotOpen,
    Duplicate,
    Busy,
    /// Nothing that a program could put right: the game stops with this reason.
    Stop(String),
}

impl Failure {
    /// The code that `ONERR` finds at 222, and the message for when there is no handler.
    pub fn in_basic(&self, system: FileSystem) -> (u8, &'static str) {
        use {Failure::*, FileSystem::*};
        match (self, system) {
            (NoLanguage, Dos33) => (1, "LANGUAGE NOT AVAILABLE"),
            (Range, _) => (2, "RANGE ERROR"),
            (NoDevice, Prodos) => (3, "NO DEVICE CONNECTED"),
            (EndOfData, _) => (5, "END OF DATA"),
            (NotFound | NoDirectory | NoVolume | NotOpen, Dos33) => (6, "FILE NOT FOUND"),
            (NotFound | NoDirectory | NoVolume, Prodos) => (6, "PATH NOT FOUND"),
            (WrongVolume, _) => (7, "VOLUME MISMATCH"),
            (NoDevice | Io | Stop(_), _) => (8, "I/O ERROR"),
            (DiskFull, _) | (CatalogueFull, Dos33) => (9, "DISK FULL"),
            (Locked, _) => (10, "FILE LOCKED"),
            (Syntax | BadName | BadParameter, Dos33) => (11, "SYNTAX ERROR"),
            (BadParameter, Prodos) => (11, "INVALID PARAMETER"),
            (NoBuffers, _) => (12, "NO BUFFERS AVAILABLE"),
            (WrongType | NoLanguage, _) => (13, "FILE TYPE MISMATCH"),
            (TooLarge, _) => (14, "PROGRAM TOO LARGE"),
            (NotDirect, _) => (15, "NOT DIRECT COMMAND"),
            (Syntax | BadName, Prodos) => (16, "SYNTAX ERROR"),
            (CatalogueFull, Prodos) => (17, "DIRECTORY FULL"),
            (NotOpen, Prodos) => (18, "FILE NOT OPEN"),
            (Duplicate, _) => (19, "DUPLICATE FILE NAME"),
            (Busy, _) => (20, "FILE BUSY"),
        }
    }

    /// The code that the machine-language interface leaves in A.
    pub fn in_mli(&self) -> u8 {
        use Failure::*;
        match self {
            Syntax => 0x01,
            NoDevice => 0x28,
            BadName => 0x40,
            NoBuffers => 0x42,
            NotOpen => 0x43,
            NoDirectory => 0x44,
            NoVolume => 0x45,
            NotFound => 0x46,
            Duplicate => 0x47,
            DiskFull => 0x48,
            CatalogueFull => 0x49,
            WrongType => 0x4B,
            EndOfData => 0x4C,
            Range => 0x4D,
            Locked => 0x4E,
            Busy => 0x50,
            BadParameter => 0x53,
            TooLarge => 0x56,
            Io | WrongVolume | NoLanguage | NotDirect | Stop(_) => 0x27,
        }
    }
}

impl From<DiskError> for Failure {
    fn from(error: DiskError) -> Self {
        match error {
            DiskError::NotFound(_) => Self::NotFound,
            DiskError::NoDirectory(_) => Self::NoDirectory,
            DiskError::Exists(_) => Self::Duplicate,
            DiskError::BadName(_) => Self::BadName,
            DiskError::NotPlain(_) => Self::WrongType,
            DiskError::NotEmpty(_) => Self::Locked,
            DiskError::Full => Self::DiskFull,
            DiskError::CatalogueFull => Self::CatalogueFull,
            // A handler would take I/O ERROR for an empty drive, and ask for the disk for ever.
            other => Self::Stop(other.to_string()),
        }
    }
}
