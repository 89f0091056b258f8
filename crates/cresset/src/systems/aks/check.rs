//! `cresset aks check`.

use std::{path::PathBuf, process::ExitCode, thread, time::Duration};

use cresset_aks::GameFile;
use serde_json::json;

use crate::{
    check::{Checked, Finding, Judge},
    output,
};

/// How often `--watch` looks at the file.
const GLANCE: Duration = Duration::from_millis(100);

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cresset aks check manor.csv\n  cresset aks check manor.csv --watch"
)]
pub struct Args {
    /// The game
    file: PathBuf,
    /// Check again each time that the file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    judge: Judge,
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        if self.watch {
            return self.watch();
        }
        self.check(&super::read(&self.file)?)
    }

    /// Spreadsheets and editors save by replacing the file, so it is watched by name. A change is
    /// checked once it has stood for a glance, so that half a save is not.
    fn watch(&self) -> miette::Result<ExitCode> {
        let stamp = || {
            self.file
                .metadata()
                .ok()
                .map(|file| (file.len(), file.modified().ok()))
        };
        let mut checked = stamp();
        let mut bytes = Ok(super::read(&self.file)?);
        loop {
            if let Err(error) = bytes.and_then(|bytes| self.check(&bytes)) {
                output::diagnose(&error);
            }
            output::note("Watching for the next save. Ctrl-C stops.\n");
            let mut seen = checked;
            loop {
                thread::sleep(GLANCE);
                let before = std::mem::replace(&mut seen, stamp());
                if seen.is_some() && seen == before && seen != checked {
                    break;
                }
            }
            (checked, bytes) = (seen, super::read(&self.file));
        }
    }

    fn check(&self, bytes: &[u8]) -> miette::Result<ExitCode> {
        let name = self.file.to_string_lossy();
        let file = GameFile::open(&name, bytes)?;
        let listing = file.listing();
        let finding = |found: cresset_aks::Finding| {
            let (line, row) = (found.line, listing.row(found.line));
            let help = found.help.as_ref().map(|help| format!("   help: {help}\n"));
            Finding {
                severity: found.severity,
                message: found.message,
                more: json!({"kind": found.kind, "line": line, "help": found.help, "row": row}),
                place: format!("{}:{line}", listing.name()),
                detail: format!("\n  {line:>5} | {row}\n{}", help.unwrap_or_default()),
            }
        };
        self.judge.report(&Checked {
            name: name.to_string(),
            findings: file.check().into_iter().map(finding).collect(),
            more: json!({"file": name}),
            summary: String::new(),
        })
    }
}
