//! `cresset bloodwych`.

mod change;
mod draw;
mod report;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use cresset_bloodwych::{Executable, Files, Opened, PROJECT_FILE};
use cresset_core::Source;

use super::Description;

/// The subcommands.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Draw one character as the game does
    #[command(
        after_help = "Example:\n  cresset bloodwych render Bloodwych --character 5 --facing left --armour plate -o five.png"
    )]
    Render(draw::Render),
    /// Draw many views on one PNG, with a JSON index in Aseprite's layout
    #[command(
        after_help = "Example:\n  cresset bloodwych sheet Bloodwych --character 0-15 --distance 0 -o champions.png"
    )]
    Sheet(draw::Sheet),
    /// Draw a character turning round, as a GIF or an animated PNG
    #[command(
        after_help = "Example:\n  cresset bloodwych turn Bloodwych --character 5 --scale 4 -o five.gif"
    )]
    Turn(draw::Turn),
    /// Write the characters as a project of PNG and TOML files
    #[command(after_help = "Example:\n  cresset bloodwych unpack Bloodwych -o mod")]
    Unpack(change::Unpack),
    /// Write a project that has more characters, heads or bodies, each a copy to start from
    #[command(
        after_help = "Example:\n  cresset bloodwych add mod --character 20 --head 4 --body 3 -o mod --force"
    )]
    Add(change::Add),
    /// Turn a project into a patched copy of the game, or into its extracted files
    #[command(
        after_help = "Example:\n  cresset bloodwych pack mod --into Bloodwych -o Bloodwych-mod"
    )]
    Pack(change::Pack),
    /// Say what would hang or spoil the game, and how much room is left
    #[command(after_help = "Example:\n  cresset bloodwych check mod --into Bloodwych")]
    Check(report::Check),
    /// Say what has changed, and which characters it shows on
    #[command(after_help = "Example:\n  cresset bloodwych diff Bloodwych mod")]
    Diff(report::Diff),
}

impl Command {
    /// Does what the command line asks.
    pub fn run(self) -> miette::Result<ExitCode> {
        match self {
            Self::Check(command) => return command.run(),
            Self::Render(command) => command.run(),
            Self::Sheet(command) => command.run(),
            Self::Turn(command) => command.run(),
            Self::Unpack(command) => command.run(),
            Self::Add(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Diff(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The argument that names the characters.
#[derive(clap::Args)]
struct Input {
    /// The game's executable or ADF disk image, a folder of its extracted files, or a project
    source: PathBuf,
}

/// A project's main file stands for its folder.
fn folder_or_file(path: &Path) -> PathBuf {
    match path.parent() {
        Some(folder) if path.ends_with(PROJECT_FILE) && folder.as_os_str().is_empty() => ".".into(),
        Some(folder) if path.ends_with(PROJECT_FILE) => folder.into(),
        _ => path.into(),
    }
}

fn read(paths: &[impl AsRef<Path>]) -> miette::Result<Vec<Source>> {
    let paths: Vec<PathBuf> = paths
        .iter()
        .map(|path| folder_or_file(path.as_ref()))
        .collect();
    Ok(cresset_store::read_sources(&paths)?)
}

fn open(path: &Path) -> miette::Result<Opened> {
    Ok(cresset_bloodwych::open(&read(&[path])?)?)
}

fn open_executable(path: &Path) -> miette::Result<Executable> {
    Ok(Executable::find(&read(&[path])?)?)
}

fn describe(paths: &[PathBuf]) -> Option<Description> {
    Some(Description {
        kind: cresset_bloodwych::recognise(&read(paths).ok()?)?,
        commands: vec![
            "bloodwych sheet -o sheet.png",
            "bloodwych unpack -o mod",
            "bloodwych check",
        ],
    })
}

#[cfg(feature = "window")]
fn edit(paths: &[PathBuf]) -> miette::Result<Box<dyn cresset_window::Editor>> {
    let original = paths
        .first()
        .map(|path| folder_or_file(path))
        .unwrap_or_default();
    Ok(Box::new(cresset_editors::bloodwych::Workshop::open(
        &original,
        &read(paths)?,
    )?))
}

fn samples() -> miette::Result<Files> {
    let cast = cresset_bloodwych::sample();
    let within = |folder: &'static str, files: Files| {
        files
            .into_iter()
            .map(move |(name, bytes)| (format!("bloodwych/{folder}/{name}"), bytes))
    };
    Ok(within("project", cast.to_project()?)
        .chain(within("extracted", cast.to_extracted()?))
        .collect())
}

/// This system's row of the detection table.
pub const ROW: super::Row = super::Row {
    system: cresset_core::System {
        id: "bloodwych",
        name: "Bloodwych",
        summary: "Draw its characters exactly as the game does, change them and add more.",
        needs: "the Amiga game's executable, or an ADF image of its disk",
        offered_at: None,
        player: None,
    },
    describe,
    samples,
    #[cfg(feature = "window")]
    edit: Some(edit),
};
