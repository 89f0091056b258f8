//! `check` and `diff`.

use std::{
    fmt,
    path::{Path, PathBuf},
    process::ExitCode,
};

use cresset_bloodwych::{Cast, Error, Opened, Origin, Problem, Space};
use cresset_core::text::counted;
use serde::Serialize;
use serde_json::json;

use super::{Input, open, open_executable, read};
use crate::{
    check::{Checked, Finding, Judge},
    output::Format,
};

/// How much there is, and how much more there could be.
#[derive(Serialize)]
pub struct Summary {
    characters: usize,
    heads: usize,
    bodies: usize,
    space: Option<Space>,
}

impl Summary {
    pub fn of(cast: &Cast, space: Option<Space>) -> Self {
        Self {
            characters: cast.characters.len(),
            heads: cast.heads.len(),
            bodies: cast.bodies.len(),
            space,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}, {} and {}",
            counted(self.characters, "character"),
            counted(self.heads, "head"),
            counted(self.bodies, "body")
        )?;
        self.space
            .iter()
            .try_for_each(|space| writeln!(f, "{space}"))
    }
}

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Also check that it would fit in this executable or ADF disk image
    #[arg(long, value_name = "EXE")]
    into: Option<PathBuf>,
    #[command(flatten)]
    judge: Judge,
}

/// A problem with the characters at a path.
pub fn finding(path: &Path, problem: Problem) -> Finding {
    Finding {
        severity: problem.severity,
        message: problem.to_string(),
        more: json!(problem.users),
        place: path.display().to_string(),
        detail: String::new(),
    }
}

impl Check {
    pub fn run(self) -> miette::Result<ExitCode> {
        let (problems, summary) = match cresset_bloodwych::open(&read(&[&self.input.source])?) {
            Ok(Opened { cast, origin }) => {
                let game = match (&self.into, origin) {
                    (Some(path), _) => Some(open_executable(path)?),
                    (None, Origin::Executable(game)) => Some(*game),
                    (None, _) => None,
                };
                let (problems, space) = cast.check_packing(game.as_ref());
                (problems, Some(Summary::of(&cast, space)))
            }
            Err(Error::Problems(problems)) => (problems, None),
            Err(error) => return Err(error.into()),
        };
        let source = &self.input.source;
        self.judge.report(&Checked {
            name: source.display().to_string(),
            findings: problems
                .into_iter()
                .map(|problem| finding(source, problem))
                .collect(),
            more: summary.as_ref().map_or(json!({}), |summary| json!(summary)),
            summary: summary.iter().map(Summary::to_string).collect(),
        })
    }
}

#[derive(clap::Args)]
pub struct Diff {
    /// An executable, disk image, folder of extracted files or project
    old: PathBuf,
    /// Another, of any of those kinds
    new: PathBuf,
    #[command(flatten)]
    format: Format,
}

impl Diff {
    pub fn run(self) -> miette::Result<()> {
        let diff = open(&self.old)?.cast.diff(&open(&self.new)?.cast);
        self.format.report(&diff, || {
            if diff.changes.is_empty() {
                return "No differences.".into();
            }
            let lines = diff.changes.iter().map(|change| format!("{change}\n"));
            lines
                .chain([format!(
                    "{}; drawn differently: {}",
                    counted(diff.changes.len(), "change"),
                    diff.look_different
                )])
                .collect()
        })
    }
}
