//! How every command reports: results on standard output, messages on standard error.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use cresset_core::text::{counted, printable};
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
        let text = if self.json {
            serde_json::to_string_pretty(value).into_diagnostic()?
        } else {
            printable(&words()).into_owned()
        };
        let end = if text.is_empty() || text.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        match send((text + end).as_bytes()) {
            // The verdict stands, though nobody reads the rest of the report.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.into_diagnostic(),
        }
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
    /// Writes the result as one file, and says so.
    pub fn file(&self, bytes: &[u8]) -> miette::Result<()> {
        write(&[(&self.output, bytes)], self.force)
    }

    /// Writes the result as a folder of files, and says so.
    pub fn folder(&self, files: &[(String, Vec<u8>)]) -> miette::Result<()> {
        cresset_store::write_folder(&self.output, files, Overwrite::forced(self.force))?;
        match files {
            [(name, _)] => wrote(&self.output.join(name)),
            _ => note(format_args!(
                "Wrote {} in {}.",
                counted(files.len(), "file"),
                self.output.display()
            )),
        }
        Ok(())
    }

    /// See [`kind_of`].
    pub fn kind(&self, kinds: &[&'static str]) -> miette::Result<&'static str> {
        kind_of(&self.output, kinds)
    }
}

/// Writes files, all or none, and says so.
pub fn write(files: &[(&Path, &[u8])], force: bool) -> miette::Result<()> {
    cresset_store::write_files(files, Overwrite::forced(force))?;
    files.iter().for_each(|(path, _)| wrote(path));
    Ok(())
}

/// Says that a file has been written.
pub fn wrote(path: &Path) {
    note(format_args!("Wrote {}.", path.display()));
}

/// Which of these extensions an output has, or else the first. One that promises another kind of
/// picture or sound is refused, as nothing would open the file.
pub fn kind_of(path: &Path, kinds: &[&'static str]) -> miette::Result<&'static str> {
    const MEDIA: [&str; 15] = [
        "apng", "bmp", "flac", "gif", "hgr", "jpeg", "jpg", "mp3", "ogg", "pdf", "png", "svg",
        "tiff", "wav", "webp",
    ];
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let found = kinds.iter().find(|&&kind| kind == extension);
    miette::ensure!(
        found.is_some() || !MEDIA.contains(&&*extension),
        help = format!("name the output .{}", kinds.join(" or .")),
        "this cannot be written as .{extension}"
    );
    Ok(found.unwrap_or(&kinds[0]))
}

/// Writes bytes to standard output as they are.
pub fn print(bytes: &[u8]) -> miette::Result<()> {
    written(send(bytes))
}

/// The same, leaving a closed pipe to the caller.
pub fn send(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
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
    let render = |mut theme: GraphicalTheme| {
        let marks = &mut theme.characters;
        (marks.error, marks.warning, marks.advice) =
            ("error:".into(), "warning:".into(), "notice:".into());
        // Unwrapped, so that a path can be copied and a message searched for.
        let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
        let mut text = String::new();
        let _ = handler.render_report(&mut text, report.as_ref());
        text.trim().to_owned()
    };
    let plain = render(GraphicalTheme::unicode_nocolor());
    let colour = io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    // Once it is coloured, our control characters cannot be told from those in a file or its name.
    if colour && printable(&plain) == plain {
        let _ = writeln!(io::stderr(), "{}", render(GraphicalTheme::unicode()));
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
