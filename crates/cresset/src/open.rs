//! `cresset open`.

use std::path::PathBuf;

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset open SavGamA.bin")]
pub struct Args {
    /// A Realm world, a Bloodwych executable or project, or a Pool of Radiance save
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Args {
    /// Opens the editor.
    pub fn run(self) -> miette::Result<()> {
        crate::window::edit(&self.files)
    }
}
