//! `cresset aks check`.

use std::{path::PathBuf, process::ExitCode, thread, time::Duration};

use cresset_aks::{Finding, GameFile, Severity, count};
use serde::Serialize;

use crate::output::{self, Format};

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
    /// Fail on warnings too, not only on faults
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    errors: usize,
    warnings: usize,
    notices: usize,
    findings: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    row: String,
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
        let (findings, listing) = (file.check(), file.listing());
        let total = |severity| {
            findings
                .iter()
                .filter(|finding| finding.severity == severity)
                .count()
        };
        let report = Report {
            file: &name,
            errors: total(Severity::Error),
            warnings: total(Severity::Warning),
            notices: total(Severity::Notice),
            findings: findings
                .iter()
                .map(|finding| Entry {
                    finding,
                    row: listing.row(finding.line),
                })
                .collect(),
        };
        self.format
            .report(&report, || report.words(listing.name()))?;
        let failed = report.errors > 0 || (self.strict && report.warnings > 0);
        Ok(if failed {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }
}

impl Report<'_> {
    /// One finding to three lines, the first in the form that editors can jump to.
    fn words(&self, name: &str) -> String {
        let mut words = String::new();
        for Entry { finding, row } in &self.findings {
            let Finding {
                line,
                severity,
                message,
                ..
            } = finding;
            words += &format!("{name}:{line}: {severity}: {message}\n  {line:>5} | {row}\n");
            words.extend(finding.help.iter().map(|help| format!("   help: {help}\n")));
            words.push('\n');
        }
        let totals = [
            (self.errors, "error"),
            (self.warnings, "warning"),
            (self.notices, "notice"),
        ];
        let totals: Vec<_> = totals
            .into_iter()
            .filter(|&(n, _)| n > 0)
            .map(|(n, noun)| count(n, noun))
            .collect();
        words
            + self.file
            + ": "
            + &if totals.is_empty() {
                "no problems found".into()
            } else {
                totals.join(", ")
            }
    }
}
