//! The commands that check, unpack and pack.

use std::{path::PathBuf, process::ExitCode};

use cresset_realm::{
    check::{self, Severity},
    world::{self, World},
};
use miette::ensure;
use serde_json::json;

use super::source::{self, Sources};
use crate::{
    check::{Checked, Finding, Judge},
    output::{self, Format, Out},
};

/// How many errors `pack` warns of.
const ERRORS_SHOWN: usize = 5;

fn finding(found: check::Finding) -> Finding {
    Finding {
        severity: found.severity,
        message: found.message,
        more: json!({"rule": found.rule, "file": found.file, "at": found.at}),
        place: found.file,
        detail: String::new(),
    }
}

/// Reports what has been packed or unpacked.
fn summarise(world: &World, format: Format) -> miette::Result<()> {
    let counts = json!({
        "maps": world.maps.len(),
        "sprite_sets": world.sprites.len(),
        "pictures": world.pictures.len(),
        "monsters": world.monsters.as_ref().map(|table| table.0.len()),
    });
    format.report(&counts, || world.summary())
}

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset realm check my-mod")]
pub struct Check {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    judge: Judge,
}

impl Check {
    pub(super) fn run(self) -> miette::Result<ExitCode> {
        let paths = &self.sources.paths;
        let loaded = source::load_aloud(paths)?;
        let unreadable = loaded.errors.iter().map(check::Finding::from);
        let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        self.judge.report(&Checked {
            name: names.join(", "),
            findings: unreadable
                .chain(check::check(&loaded.world))
                .map(finding)
                .collect(),
            more: json!({"files": loaded.world.file_count() + loaded.errors.len()}),
            summary: if loaded.world.file_count() > 0 {
                loaded.world.summary() + "\n"
            } else {
                String::new()
            },
        })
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
    #[command(flatten)]
    format: Format,
}

impl Unpack {
    pub(super) fn run(self) -> miette::Result<()> {
        let world = self.sources.world()?;
        self.out.folder(&world.unpack())?;
        summarise(&world, self.format)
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
    #[command(flatten)]
    format: Format,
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
        summarise(&world, self.format)?;
        // A few files alone would be blamed for all that they lack, which the disks have.
        let whole = if self.into.is_empty() {
            world
        } else {
            source::load(&[self.into, self.sources.paths].concat())?.world
        };
        let mut errors = check::check(&whole)
            .into_iter()
            .filter(|found| found.severity == Severity::Error);
        for error in errors.by_ref().take(ERRORS_SHOWN) {
            output::note(Finding {
                severity: Severity::Warning,
                ..finding(error)
            });
        }
        if errors.next().is_some() {
            output::note("`cresset realm check` lists more.");
        }
        Ok(())
    }
}
