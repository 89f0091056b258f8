//! How every command reports: results on standard output, messages on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use cresset_core::text::printable;
use cresset_store::Overwrite;
use miette::{GraphicalReportHandler, GraphicalTheme, IntoDiagnostic};
use serde::Serialize;

/// The `--json` flag of a command that reports.
#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Report as JSON
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints a result: `value` as JSON if that was asked for, otherwise the words.
    pub fn report(
        self,
        value: &impl Serialize,
        words: impl FnOnce() -> String,
    ) -> miette::Result<()> {
        if self.json {
            print(
                serde_json::to_string_pretty(value)
                    .into_diagnostic()?
                    .as_bytes(),
            )?;
            return print(b"\n");
        }
        let words = words();
        let end = if words.is_empty() || words.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        print(printable(&(words + end)).as_bytes())
    }
}

/// The `-o` and `--force` flags of a command that writes.
#[derive(clap::Args, Clone)]
pub struct Out {
    /// Where to write the result
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Replace what is already there
    #[arg(long)]
    pub force: bool,
}

impl Out {
    /// Writes the result as one file.
    pub fn file(&self, bytes: &[u8]) -> miette::Result<()> {
        Ok(cresset_store::write_file(
            &self.output,
            bytes,
            Overwrite::forced(self.force),
        )?)
    }

    /// Writes the result as a folder of files.
    pub fn folder(&self, files: &[(String, Vec<u8>)]) -> miette::Result<()> {
        Ok(cresset_store::write_folder(
            &self.output,
            files,
            Overwrite::forced(self.force),
        )?)
    }
}

/// Writes bytes to standard output as they are.
pub fn print(bytes: &[u8]) -> miette::Result<()> {
    let mut out = io::stdout().lock();
    written(out.write_all(bytes).and_then(|()| out.flush()))
}

/// The outcome of writing to standard output. A closed pipe ends the program quietly.
pub fn written(result: io::Result<()>) -> miette::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        result => result.into_diagnostic(),
    }
}

/// Says something on standard error.
pub fn note(message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Shows an error or a warning on standard error, with its source and help.
pub fn diagnose(report: &miette::Report) {
    let mut plain = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
    let _ = handler.render_report(&mut plain, report.as_ref());
    // Once it is coloured, our control characters cannot be told from those in a file or its name.
    if printable(&plain) == plain {
        let _ = writeln!(io::stderr(), "{report:?}");
    } else {
        note(plain);
    }
}

/// The exit code for how a command went, after showing its error.
pub fn finish(result: miette::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|report| {
        diagnose(&report);
        ExitCode::FAILURE
    })
}
