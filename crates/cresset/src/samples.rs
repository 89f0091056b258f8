//! `cresset samples`.

use std::path::PathBuf;

use cresset_store::{Overwrite, write_folder};

use crate::{output::Format, systems::TABLE};

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset samples samples")]
pub struct Args {
    /// The folder to write them in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Replace what is already there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: Format,
}

impl Args {
    /// Writes the samples, and lists them.
    pub fn run(self) -> miette::Result<()> {
        let files = TABLE
            .iter()
            .map(|row| (row.samples)())
            .collect::<miette::Result<Vec<_>>>()?
            .concat();
        write_folder(&self.folder, &files, Overwrite::forced(self.force))?;
        let paths: Vec<String> = files
            .iter()
            .map(|(name, _)| self.folder.join(name).to_string_lossy().into_owned())
            .collect();
        self.format.report(&paths, || paths.join("\n"))
    }
}
