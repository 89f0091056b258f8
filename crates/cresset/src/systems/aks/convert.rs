//! The commands that write a file: `cresset aks map`, `import` and `new`.

use std::{path::PathBuf, process::ExitCode};

use cresset_aks::{Adventure, Atlas, GameFile, STARTER};
use cresset_core::text::counted;
use serde_json::json;

use crate::output::{self, Format, Out};

/// The arguments of `map`.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cresset aks map manor.csv -o manor.svg\n  cresset aks map manor.csv -o manor.dot"
)]
pub struct Map {
    /// The game
    file: PathBuf,
    #[command(flatten)]
    out: Out,
    /// What to write [default: dot if OUT ends in .dot or .gv, else svg]
    #[arg(long)]
    format: Option<Drawing>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Drawing {
    /// A picture that a browser shows
    Svg,
    /// Graphviz's language
    #[value(alias = "graphviz")]
    Dot,
}

impl Map {
    pub fn run(self) -> miette::Result<ExitCode> {
        let drawing = match self.format {
            Some(drawing) => drawing,
            None if self.out.kind(&["svg", "dot", "gv"])? == "svg" => Drawing::Svg,
            None => Drawing::Dot,
        };
        let adventure = super::load(&self.file)?;
        let atlas = Atlas::new(&adventure);
        let text = match drawing {
            Drawing::Svg => atlas.to_svg(&adventure),
            Drawing::Dot => atlas.to_graphviz(&adventure),
        };
        self.out.file(text.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The arguments of `import`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset aks import adventures.dsk -o witch-hunt.csv")]
pub struct Import {
    /// A listing, a tokenised BASIC file or a .dsk image
    #[arg(value_name = "FILE")]
    original: PathBuf,
    #[command(flatten)]
    out: Out,
    /// The file to take from a disk that holds several games [default: the first]
    #[arg(long, value_name = "NAME")]
    file: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Import {
    pub fn run(self) -> miette::Result<ExitCode> {
        let bytes = super::read(&self.original)?;
        let file = GameFile::import(
            &self.original.to_string_lossy(),
            &bytes,
            self.file.as_deref(),
        )?;
        self.out.file(&for_spreadsheets(file.text()))?;
        let (name, rows) = (
            self.out.output.to_string_lossy(),
            file.text().lines().count(),
        );
        let repairs = file.repairs().iter();
        let listed = repairs.clone().map(
            |r| json!({"line": r.line, "basic_line": file.origin(r.line), "message": r.message}),
        );
        self.format.report(
            &json!({"output": name, "rows": rows, "repairs": listed.collect::<Vec<_>>()}),
            || {
                let listed: String = repairs
                    .map(|repair| format!("{name}:{}: {}\n", repair.line, repair.message))
                    .collect();
                format!(
                    "{listed}{}, with {}",
                    counted(rows, "row"),
                    counted(file.repairs().len(), "repair")
                )
            },
        )?;
        // Whatever could not be repaired is easier to put right in the CSV, so that is kept.
        Adventure::load(&name, file.text().as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Excel takes a file for UTF-8 only if it starts with a byte-order mark.
fn for_spreadsheets(csv: &str) -> Vec<u8> {
    [if csv.is_ascii() { "" } else { "\u{feff}" }, csv]
        .concat()
        .into_bytes()
}

/// The arguments of `new`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset aks new manor.csv")]
pub struct New {
    /// Where to write it
    file: PathBuf,
    /// Replace what is already there
    #[arg(long)]
    force: bool,
}

impl New {
    pub fn run(self) -> miette::Result<ExitCode> {
        output::write(&[(&self.file, STARTER.as_bytes())], self.force)?;
        let name = self.file.display();
        output::note(format_args!(
            "Edit it in a spreadsheet or a text editor, and try:\n  cresset play {name}\n  cresset aks check {name} --watch"
        ));
        Ok(ExitCode::SUCCESS)
    }
}
