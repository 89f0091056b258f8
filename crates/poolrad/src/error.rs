//! Why a save could not be read, or changed as asked.

/// The result of reading or changing a save.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and how to go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum Error {
    /// The trouble is in a container or the resource map.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Container(#[from] cresset_macfile::Error),
    /// A container inside the one that was opened has the trouble.
    #[error("{path}: {cause}")]
    #[diagnostic(forward(cause))]
    Inside {
        /// Where it is.
        path: String,
        /// What is wrong.
        cause: cresset_macfile::Error,
    },
    /// A length or count in the save is wrong.
    #[error("{0}")]
    #[diagnostic(help("the save is damaged: go back to a backup or an earlier save"))]
    Damaged(String),
    /// Only the data fork is there.
    #[error("the resource fork, which holds the characters, is {0}")]
    #[diagnostic(help(
        "copying a Mac file to another system loses that fork: open the emulator's disk image itself, or pack the save as MacBinary or BinHex on the Mac"
    ))]
    NoResourceFork(&'static str),
    /// It is `PoRCharacters`.
    #[error("this is the character roster (PoRCharacters), not a saved game")]
    #[diagnostic(help("saved games are beside it, in the PoolRadSave folder"))]
    Roster,
    /// An inferred field would change, in a save that does not bear the inference out.
    #[error(
        "{fields} would change, and this save fails the test of where such inferred fields lie: {failure}"
    )]
    #[diagnostic(help(
        "names, hit points, experience and money can still be edited; `cresset poolrad check` shows the whole test"
    ))]
    Unproven {
        /// What would change.
        fields: String,
        /// The first way in which the test fails.
        failure: String,
    },
    /// What was asked for cannot be done.
    #[error("{why}")]
    Refused {
        /// The reason.
        why: String,
        /// How to go on.
        #[help]
        advice: Option<String>,
    },
}

impl Error {
    pub(crate) fn advising(self, advice: impl Into<String>) -> Self {
        match self {
            Self::Refused { why, .. } => Self::Refused {
                why,
                advice: Some(advice.into()),
            },
            other => other,
        }
    }
}

/// An [`Error::Refused`], worded as by `format!`.
macro_rules! refusal {
    ($($words:tt)+) => {
        $crate::Error::Refused { why: format!($($words)+), advice: None }
    };
}

/// Returns a refusal unless the condition holds.
macro_rules! require {
    ($condition:expr, $($words:tt)+) => {
        if !$condition {
            return Err($crate::error::refusal!($($words)+));
        }
    };
}
pub(crate) use {refusal, require};
