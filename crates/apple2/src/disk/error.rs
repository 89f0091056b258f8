//! What can go wrong with a disk.

/// Why a disk or a file on it could not be used. The caller adds which disk it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum DiskError {
    /// The bytes are no kind of image that we know.
    #[error("it is not an Apple II disk image")]
    #[diagnostic(help("Cresset reads .dsk, .do, .po, .2mg, .nib and .woz images"))]
    NotAnImage,
    /// The end of the image is missing.
    #[error("the image is cut off: it has {found} bytes, and should have {expected}")]
    #[diagnostic(help("copy or download it again"))]
    CutOff {
        /// Its size.
        found: usize,
        /// The least that it could be.
        expected: usize,
    },
    /// The image or its catalogue contradicts itself.
    #[error("the disk is damaged: {0}")]
    #[diagnostic(help("try another copy of the disk"))]
    Damaged(String),
    /// The disk may be sound, but only the real hardware's own code can use it.
    #[error("this disk needs a full emulator: {0}")]
    #[diagnostic(help(
        "Cresset plays Applesoft programs from ordinary DOS 3.3 and ProDOS disks; \
         for this one, use an emulator such as AppleWin, Virtual ][ or MAME"
    ))]
    NeedsEmulator(String),
    /// There is no such file.
    #[error("there is no file {0:?} on the disk")]
    NotFound(String),
    /// A directory on the way to a file is missing.
    #[error("there is no directory {0:?} on the disk")]
    NoDirectory(String),
    /// The name is taken.
    #[error("the disk already has a file {0:?}")]
    Exists(String),
    /// The name breaks the file system's rules.
    #[error("{0:?} cannot be a file's name on this disk")]
    BadName(String),
    /// The file is a directory, or is stored in a way that the operation does not fit.
    #[error("{0:?} is not an ordinary file")]
    NotPlain(String),
    /// A directory cannot be deleted while it holds files.
    #[error("the directory {0:?} is not empty")]
    NotEmpty(String),
    /// No sector is free, or the file would pass the largest size.
    #[error("the disk is full")]
    Full,
    /// No catalogue entry is free.
    #[error("the disk's catalogue is full")]
    CatalogueFull,
}

pub(super) type Result<T> = std::result::Result<T, DiskError>;

pub(super) fn damaged<T>(how: impl Into<String>) -> Result<T> {
    Err(DiskError::Damaged(how.into()))
}
