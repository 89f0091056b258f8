//! The commands that check, unpack and pack.

use std::{path::PathBuf, process::ExitCode};

use cresset_realm::{
    check::{self, Finding, Severity},
    world::{self, counted},
};
use miette::ensure;
use serde::Serialize;

use super::source::{self, Sources};
use crate::output::{self, Format, Out};

fn errors(findings: &[Finding]) -> usize {
    findings
        .iter()
        .filter(|finding| finding.severity == Severity::Error)
        .count()
}

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "It exits with 1 if there is any error.\n\nExample:\n  cresset realm check my-mod"
)]
pub struct Check {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Checked {
    files: usize,
    errors: usize,
    warnings: usize,
    findings: Vec<Finding>,
}

impl Check {
    pub(super) fn run(self) -> miette::Result<ExitCode> {
        let loaded = source::load_aloud(&self.sources.paths)?;
        let mut findings: Vec<Finding> = loaded.errors.iter().map(Finding::from).collect();
        findings.extend(check::check(&loaded.world));
        let checked = Checked {
            files: loaded.world.file_count() + loaded.errors.len(),
            errors: errors(&findings),
            warnings: findings.len() - errors(&findings),
            findings,
        };
        self.format.report(&checked, || {
            let lines: String = checked
                .findings
                .iter()
                .map(|finding| format!("{finding}\n"))
                .collect();
            let (errors, warnings) = (
                counted(checked.errors, "error"),
                counted(checked.warnings, "warning"),
            );
            format!(
                "{lines}{errors} and {warnings} in {}",
                counted(checked.files, "file")
            )
        })?;
        Ok(ExitCode::from(u8::from(checked.errors > 0)))
    }
}

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset realm unpack realm-prodos.po -o my-mod")]
pub struct Unpack {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    out: Out,
}

impl Unpack {
    pub(super) fn run(self) -> miette::Result<()> {
        let world = self.sources.world()?;
        self.out.folder(&world.unpack())?;
        output::note(format_args!(
            "Unpacked {} into {}.",
            world.summary(),
            self.out.output.display()
        ));
        Ok(())
    }
}

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cresset realm pack my-mod -o files\n  \
                        cresset realm pack my-mod --into realm-prodos.po -o disks")]
pub struct Pack {
    #[command(flatten)]
    sources: Sources,
    /// Write copies of these disk images with the files put on them
    #[arg(long, num_args = 1.., value_name = "DISK")]
    into: Vec<PathBuf>,
    #[command(flatten)]
    out: Out,
}

impl Pack {
    pub(super) fn run(self) -> miette::Result<()> {
        let world = self.sources.world()?;
        let files = if self.into.is_empty() {
            world.pack()?
        } else {
            let mut images = cresset_store::read_sources(&self.into)?;
            images.retain(cresset_apple2::disk::recognises);
            ensure!(!images.is_empty(), "--into names no disk image");
            world::pack_into(&world, &images)?
        };
        self.out.folder(&files)?;
        output::note(format_args!(
            "Packed {} into {}.",
            world.summary(),
            self.out.output.display()
        ));
        // A few files alone would be blamed for all that they lack, which the disks have.
        let whole = if self.into.is_empty() {
            world
        } else {
            source::load(&[self.into, self.sources.paths].concat())?.world
        };
        let findings = check::check(&whole);
        for finding in findings.iter().take(errors(&findings).min(5)) {
            output::note(format_args!(
                "Warning: {}: {}",
                finding.file, finding.message
            ));
        }
        if errors(&findings) > 5 {
            output::note("`cresset realm check` lists more.");
        }
        Ok(())
    }
}
