//! What can go wrong.

use cresset_core::PngError;
use miette::{NamedSource, SourceSpan};

use crate::Problem;

/// Why characters could not be read, drawn or written.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[allow(missing_docs)] // The messages say what each field is.
pub enum Error {
    /// Something is wrong with a file or a request.
    #[error("{message}")]
    Refused {
        message: String,
        #[help]
        help: Option<String>,
    },
    /// The characters could not be used as they are.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Problems(Vec<Problem>),
    /// A project's text is wrong at some place.
    #[error("{}:{line}: {message}", text.name())]
    Toml {
        message: String,
        line: usize,
        #[source_code]
        text: std::sync::Arc<NamedSource<String>>,
        #[label]
        span: SourceSpan,
    },
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::Refused {
            message: message.into(),
            help: None,
        }
    }

    pub(crate) fn with_help(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Refused {
            message: message.into(),
            help: Some(help.into()),
        }
    }

    /// Says which file the error is in.
    pub(crate) fn within(mut self, file: &str) -> Self {
        if let Self::Refused { message, .. } = &mut self {
            *message = format!("{}: {message}", cresset_core::text::printable(file));
        }
        self
    }
}

impl From<PngError> for Error {
    fn from(error: PngError) -> Self {
        Self::Refused {
            message: error.to_string(),
            help: miette::Diagnostic::help(&error).map(|help| help.to_string()),
        }
    }
}
