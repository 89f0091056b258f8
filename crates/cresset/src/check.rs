//! What every system's `check` has in common: its flags, its report and its exit code.

use std::process::ExitCode;

use cresset_core::{Severity, text::counted};
use serde::Serialize;
use serde_json::Value;

use crate::output::Format;

/// The flags of a `check`.
#[derive(clap::Args)]
pub struct Judge {
    /// Fail on warnings too, not only on errors
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    format: Format,
}

/// One thing that a check found.
#[derive(Serialize)]
pub struct Finding {
    pub severity: Severity,
    pub message: String,
    /// The system's own keys, as an object.
    #[serde(flatten)]
    pub more: Value,
    /// The file, and the line if it has lines.
    #[serde(skip)]
    pub place: String,
    /// Follows the message, for a person.
    #[serde(skip)]
    pub detail: String,
}

impl std::fmt::Display for Finding {
    /// In the form that text editors can jump to.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}: {}: {}{}",
            self.place, self.severity, self.message, self.detail
        )
    }
}

/// All that a check found.
pub struct Checked {
    /// What was checked, as the user named it.
    pub name: String,
    pub findings: Vec<Finding>,
    /// The system's own keys, as an object.
    pub more: Value,
    /// The same for a person, in whole lines.
    pub summary: String,
}

#[derive(Serialize)]
struct Verdict<'a> {
    ok: bool,
    errors: usize,
    warnings: usize,
    notices: usize,
    findings: &'a [Finding],
    #[serde(flatten)]
    more: &'a Value,
}

impl Judge {
    /// Prints the report, and gives the exit code.
    pub fn report(&self, checked: &Checked) -> miette::Result<ExitCode> {
        let findings = &checked.findings;
        let totals = [Severity::Error, Severity::Warning, Severity::Notice].map(|severity| {
            (
                findings
                    .iter()
                    .filter(|finding| finding.severity == severity)
                    .count(),
                severity,
            )
        });
        let [errors, warnings, notices] = totals.map(|(count, _)| count);
        let ok = errors == 0 && !(self.strict && warnings > 0);
        let verdict = Verdict {
            ok,
            errors,
            warnings,
            notices,
            findings,
            more: &checked.more,
        };
        self.format.report(&verdict, || {
            let lines: String = findings
                .iter()
                .map(|finding| format!("{finding}\n"))
                .collect();
            let totals = totals.iter().filter(|(count, _)| *count > 0);
            let totals: Vec<_> = totals
                .map(|(count, severity)| counted(*count, &severity.to_string()))
                .collect();
            let totals = if totals.is_empty() {
                "no problems found".to_owned()
            } else {
                totals.join(", ")
            };
            format!("{}{lines}{}: {totals}", checked.summary, checked.name)
        })?;
        Ok(ExitCode::from(u8::from(!ok)))
    }
}
