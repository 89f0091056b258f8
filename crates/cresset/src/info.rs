//! `cresset info`.

use std::{path::PathBuf, process::ExitCode};

use cresset_core::Launch;
use cresset_store::{Archive, Library, Target, is_recording, is_stored};
use serde::{Serialize, Serializer};

use crate::{
    output::{self, Format},
    systems,
};

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset info mystery.dsk")]
pub struct Args {
    /// Files, folders or zips
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(serialize_with = "names")]
    files: Vec<PathBuf>,
    /// `None` if Cresset can do nothing with them.
    system: Option<String>,
    kind: String,
    /// As in a [`Description`](systems::Description).
    #[serde(serialize_with = "without_flags")]
    commands: Vec<&'static str>,
    /// Why it cannot be used as it is.
    fault: Option<String>,
}

fn names<S: Serializer>(files: &[PathBuf], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(files.iter().map(|path| path.to_string_lossy()))
}

fn without_flags<S: Serializer>(commands: &[&str], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(
        commands
            .iter()
            .map(|command| systems::command_name(command)),
    )
}

impl Args {
    /// Describes the files: together if they make one game, otherwise each by itself.
    pub fn run(self) -> miette::Result<ExitCode> {
        let library = systems::library()?;
        let together = library
            .identify(&Target::Files(self.files.clone()))
            .ok()
            .filter(|_| self.files.len() > 1);
        let one_game = together
            .and_then(Result::ok)
            .is_some_and(|found| found.sources.len() >= self.files.len());
        let groups = self
            .files
            .chunks(if one_game { self.files.len() } else { 1 });
        let reports: Vec<Report> = groups.map(|files| describe(&library, files)).collect();
        self.format
            .report(&reports, || reports.iter().map(Report::words).collect())?;
        let all_usable = reports
            .iter()
            .all(|report| report.system.is_some() && report.fault.is_none());
        Ok(if all_usable {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

fn describe(library: &Library, files: &[PathBuf]) -> Report {
    let mut report = Report {
        files: files.to_vec(),
        system: None,
        kind: "unreadable".into(),
        commands: Vec::new(),
        fault: None,
    };
    let mut fault = None;
    if let [path] = files
        && is_recording(path)
    {
        match library.replay(path) {
            Ok((title, replay)) => {
                report.kind = format!(
                    "a recording of {title}, {} steps long",
                    replay.timeline().length()
                )
            }
            Err(error) => fault = Some(error),
        }
        (report.system, report.commands) = (Some("cresset".into()), vec!["replay"]);
    } else if let [path] = files
        && is_stored::<Archive>(path)
    {
        match Archive::read(path) {
            Ok(archive) => report.kind = format!("exported progress in {}", archive.entry.title),
            Err(error) => fault = Some(error.into()),
        }
        (report.system, report.commands) = (Some("cresset".into()), vec!["saves import"]);
    } else {
        let workshop = systems::describe(files);
        match library.identify(&library.target(files)) {
            Ok(Ok(found)) => {
                fault = (found.player.start)(&Launch {
                    sources: found.sources,
                    ..Launch::default()
                })
                .err();
                (report.system, report.kind) = (Some(found.entry.system), found.kind);
                report.commands.extend(fault.is_none().then_some("play"));
            }
            Ok(Err(appearance)) => report.kind = appearance,
            Err(error) => fault = workshop.is_none().then_some(error),
        }
        if let Some((row, description)) = workshop {
            if report.system.is_none() {
                (report.system, report.kind) = (Some(row.system.id.into()), description.kind);
            }
            report.commands.extend(description.commands);
        }
    }
    report.fault = fault
        .inspect(output::diagnose)
        .map(|error| error.to_string());
    report
}

impl Report {
    fn words(&self) -> String {
        let lines = self
            .commands
            .iter()
            .map(|command| systems::command_line(command, &self.files));
        let commands: String = lines.map(|line| format!("  {line}\n")).collect();
        let names: Vec<_> = self
            .files
            .iter()
            .map(|path| path.to_string_lossy())
            .collect();
        let unknown = if self.system.is_none() && self.fault.is_none() {
            "not something that Cresset opens; it looks like "
        } else {
            ""
        };
        format!("{}: {unknown}{}\n{commands}", names.join(", "), self.kind)
    }
}
