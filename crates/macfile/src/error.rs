//! What can go wrong with a container.

use crate::Container;

/// The result of reading or writing a container.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a container could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum Error {
    /// Its structure or a checksum is wrong. The text says which.
    #[error("{0}")]
    #[diagnostic(help("the file is damaged: copy or download it again, or go back to a backup"))]
    Damaged(String),
    /// It is a format that is known but not read.
    #[error("this is {what}, which Cresset does not read")]
    Unsupported {
        /// The format.
        what: &'static str,
        /// How to get at the file.
        #[help]
        advice: &'static str,
    },
    /// It is past a limit.
    #[error("{0}")]
    #[diagnostic(help("take the file that you want out of it first"))]
    TooLarge(String),
    /// It can be read, but must not be written.
    #[error("{why}")]
    Unwritable {
        /// The reason.
        why: &'static str,
        /// How to go on.
        #[help]
        advice: &'static str,
    },
    /// The new forks do not fit.
    #[error("the HFS disk is full: the file needs {needed} more bytes and {free} are free")]
    #[diagnostic(help("make room on the disk, or write the file in another container"))]
    DiskFull {
        /// In bytes.
        needed: u64,
        /// In bytes.
        free: u64,
    },
    /// The reader behind a [`Blob`](crate::Blob) failed.
    #[error("{0}")]
    Io(String),
}

impl Error {
    /// A disk in a file system other than HFS.
    pub(crate) fn other_disk(what: &'static str) -> Self {
        Self::Unsupported {
            what,
            advice: "copy the file to an HFS disk in the emulator",
        }
    }

    pub(crate) fn cut_short(container: Container, place: &str) -> Self {
        Self::Damaged(format!("the {container} file is cut short inside {place}"))
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.to_string())
    }
}

/// Returns [`Error::Damaged`], worded as by `format!`, unless the condition holds.
macro_rules! sound {
    ($condition:expr, $($words:tt)+) => {
        if !$condition {
            return Err($crate::Error::Damaged(format!($($words)+)));
        }
    };
}
pub(crate) use sound;
