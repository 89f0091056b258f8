//! Things to tell an author about a file, and showing them with their rows.

use std::{fmt, ops::Range, sync::Arc};

pub use cresset_core::Severity;
use cresset_core::text::{counted, printable_char};
use miette::{
    Diagnostic, LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use serde::Serialize;

/// Something about one row of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// A fixed name for this kind of finding: "one-way-exit".
    pub kind: &'static str,
    /// Counted from 1, as an editor does.
    pub line: u32,
    /// What is the matter.
    pub message: String,
    /// A likely fix.
    pub help: Option<String>,
    /// The cell at fault, as bytes of the whole text.
    #[serde(skip)]
    pub(crate) span: Option<Range<usize>>,
}

impl Finding {
    pub(crate) fn new(
        severity: Severity,
        kind: &'static str,
        line: u32,
        message: impl Into<String>,
    ) -> Self {
        Self {
            severity,
            kind,
            line,
            message: harmless(&message.into()),
            help: None,
            span: None,
        }
    }

    pub(crate) fn warning(kind: &'static str, line: u32, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, kind, line, message)
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(harmless(&help.into())),
            ..self
        }
    }
}

/// The most characters of a row, or of a message that quotes one, that are shown.
const SHOWN: usize = 400;

fn harmless(text: &str) -> String {
    text.chars().take(SHOWN).map(printable_char).collect()
}

/// A file's text, ready to show findings in.
pub struct Listing<'a> {
    name: Arc<str>,
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Listing<'a> {
    /// The text of the file with this name.
    pub fn new(name: &str, text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let starts = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        Self {
            name: harmless(name).into(),
            text,
            line_starts: std::iter::once(0).chain(starts).collect(),
        }
    }

    /// The name that findings are shown under.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn range(&self, line: u32) -> Range<usize> {
        let start_of = |line: usize| self.line_starts.get(line).map_or(self.text.len(), |&at| at);
        let start = start_of((line as usize).saturating_sub(1));
        start..start + self.text[start..start_of(line as usize)].trim_end().len()
    }

    /// One line, cut short if it is very long, with nothing in it that a terminal would obey.
    pub fn row(&self, line: u32) -> String {
        harmless(&self.text[self.range(line)])
    }

    /// A finding with its row, for miette to draw.
    pub fn show(&self, finding: &Finding) -> Shown {
        let (range, row) = (self.range(finding.line), self.row(finding.line));
        let within = |at: usize| {
            let before = &self.text[range.start..at.clamp(range.start, range.end)];
            harmless(before).len()
        };
        let span = finding
            .span
            .as_ref()
            .map_or(0..row.len(), |span| within(span.start)..within(span.end));
        Shown {
            finding: finding.clone(),
            name: self.name.clone(),
            row,
            span,
        }
    }
}

/// A finding and its row. It carries that row alone, so showing it costs the same in any file.
#[derive(Debug, thiserror::Error)]
#[error("{}", finding.message)]
pub struct Shown {
    /// What was found.
    pub finding: Finding,
    name: Arc<str>,
    row: String,
    span: Range<usize>,
}

impl Diagnostic for Shown {
    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.finding.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Notice => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.finding.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(
            self.span.clone(),
        ))))
    }
}

impl SourceCode for Shown {
    fn read_span<'a>(
        &'a self,
        _span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.to_string(),
            self.row.as_bytes(),
            (0..self.row.len()).into(),
            (self.finding.line as usize).saturating_sub(1),
            self.row[..self.span.start].chars().count(),
            1,
        )))
    }
}

/// Why a game could not be loaded.
#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum LoadError {
    /// It has faults, each of which names its line.
    #[error("{name} has {}", counted(faults.len(), "fault"))]
    Faults {
        /// The file.
        name: String,
        /// In line order.
        #[related]
        faults: Vec<Shown>,
    },
    /// It cannot be read as rows at all.
    #[error("cannot read {name}: {cause}")]
    Unreadable {
        /// The file.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl LoadError {
    pub(crate) fn unreadable(name: &str, cause: String) -> Self {
        Self::Unreadable {
            name: harmless(name),
            cause: harmless(&cause),
        }
    }
}
