//! Errors that name a file and, in a text, show the line.

use std::fmt::Display;

use cresset_core::text::printable;
use miette::{Diagnostic, NamedSource, SourceSpan};

/// A longer line is not worth showing.
const LONGEST_SHOWN: usize = 240;

/// What is wrong with one file.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{}: {problem}", printable(file))]
pub struct FileError {
    /// The file, as the user named it.
    pub file: String,
    /// What is wrong, and where in the file.
    pub problem: String,
    #[help]
    help: Option<String>,
    #[source_code]
    text: Option<std::sync::Arc<NamedSource<String>>>,
    #[label]
    line: Option<SourceSpan>,
}

/// What a reader of some text found wrong with it.
#[derive(Debug)]
pub(crate) struct Slip {
    /// Counted from 1.
    pub line: usize,
    pub problem: String,
}

impl Slip {
    pub fn new(line: usize, problem: impl Display) -> Self {
        let problem = problem.to_string();
        Self { line, problem }
    }
}

impl FileError {
    pub(crate) fn new(file: &str, problem: impl Display) -> Self {
        Self {
            file: file.to_owned(),
            problem: printable(&problem.to_string()).into_owned(),
            help: None,
            text: None,
            line: None,
        }
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Turns another error into one about this file.
    pub(crate) fn at<E: Diagnostic>(file: &str) -> impl Fn(E) -> Self {
        move |error| Self {
            help: error.help().map(|help| help.to_string()),
            ..Self::new(file, &error)
        }
    }

    /// Turns a slip in a file's text into an error that shows the line.
    pub(crate) fn in_text(file: &str, text: &str) -> impl Fn(Slip) -> Self {
        move |Slip { line, problem }| {
            let mut error = Self::new(file, format!("line {line}: {problem}"));
            let before = line.saturating_sub(1);
            let found = text.lines().nth(before).map(printable);
            if let Some(found) = found.filter(|found| (1..LONGEST_SHOWN).contains(&found.len())) {
                // Empty lines before it keep its number right without showing its neighbours.
                let shown = "\n".repeat(before) + &found;
                error.text = Some(NamedSource::new(printable(file), shown).into());
                error.line = Some((before, found.len()).into());
            }
            error
        }
    }
}
