//! The commands that only read: `show`, `diff`, `check` and `list`.

use std::{path::Path, process::ExitCode};

use cresset_core::Severity;
use cresset_poolrad::{
    Edition, Finds, View,
    tables::{EFFECTS, Named, QUESTS, SPELLS, TEMPLATES},
};
use serde::Serialize;
use serde_json::json;

use super::{
    Input,
    source::{Opened, Source, kind},
};
use crate::{
    check::{Checked, Finding, Judge},
    output::{Format, note},
};

pub fn show(input: &Input, format: Format) -> miette::Result<()> {
    #[derive(Serialize)]
    struct Shown<'a> {
        name: &'a str,
        containers: Vec<String>,
        #[serde(flatten)]
        save: View<'a>,
    }
    let source = Source::open(&input.file)?;
    let finds = source.find();
    if finds.saves.len() > 1 && input.save.is_none() {
        return list_saves(&finds, format);
    }
    let Opened { stored, save, .. } = source.pick(finds, input.save.as_deref())?;
    let containers = stored
        .containers()
        .iter()
        .map(ToString::to_string)
        .collect();
    let shown = Shown {
        name: &stored.name,
        containers,
        save: View(&save),
    };
    format.report(&shown, || {
        format!("{}: {}\n{}", stored.name, kind(&stored), shown.save)
    })
}

fn list_saves(finds: &Finds, format: Format) -> miette::Result<()> {
    let saves = finds.saves.iter().map(
        |stored| json!({"name": stored.name, "path": stored.path, "summary": stored.summary()}),
    );
    format.report(&json!({"saves": saves.collect::<Vec<_>>()}), || {
        finds.list()
    })?;
    note(format_args!(
        "There are {} saves. Choose one with --save, by its name or number.",
        finds.saves.len()
    ));
    Ok(())
}

pub fn diff(paths: [&Path; 2], names: &[String], format: Format) -> miette::Result<()> {
    miette::ensure!(
        names.len() <= 2,
        "--save is given {} times, for two saves",
        names.len()
    );
    let open = |path, name: Option<&String>| {
        let source = Source::open(path)?;
        let finds = source.find();
        // One name is for whichever side has a choice to make.
        let name = name.filter(|_| names.len() == 2 || finds.saves.len() > 1);
        source.pick(finds, name.map(String::as_str))
    };
    let (old, new) = (
        open(paths[0], names.first())?,
        open(paths[1], names.last())?,
    );
    let changes = cresset_poolrad::diff(&old.save, &new.save);
    format.report(&json!({"changes": changes}), || match &changes[..] {
        [] => "No differences.".to_owned(),
        changes => changes.iter().map(|change| format!("{change}\n")).collect(),
    })
}

pub fn check(input: &Input, judge: &Judge) -> miette::Result<ExitCode> {
    let (save, name) = (input.open()?.save, input.file.display().to_string());
    let check = save.check();
    let finding = |severity, message, member: Option<&String>| Finding {
        severity,
        message,
        more: json!({"member": member}),
        place: name.clone(),
        detail: String::new(),
    };
    let disagreements = check.findings.iter().map(|found| {
        let severity = match found.severity {
            cresset_poolrad::Severity::Error => Severity::Error,
            cresset_poolrad::Severity::Warning => Severity::Warning,
        };
        finding(severity, found.to_string(), found.member.as_ref())
    });
    let failures = check
        .layout_failures
        .iter()
        .map(|failure| finding(Severity::Error, failure.clone(), None));
    let summary = match (save.edition(), check.layout_failures.is_empty()) {
        (_, false) => {
            "The save fails the test of the inferred layout, so its inferred fields cannot be edited.\n"
        }
        (Edition::Mac, _) => {
            "The save passes the test of the inferred layout (base movement, base AC, item count, saving throws).\n"
        }
        _ => "",
    };
    judge.report(&Checked {
        findings: failures.chain(disagreements).collect(),
        name,
        more: json!({"layout_failures": check.layout_failures}),
        summary: summary.to_owned(),
    })
}

/// A table of names that `edit` takes.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Table {
    Items,
    Spells,
    Effects,
    Quests,
}

pub fn list(table: Table, format: Format) -> miette::Result<()> {
    #[derive(Serialize)]
    struct Row {
        id: usize,
        name: &'static str,
        about: String,
    }
    let plain = |row: &'static Named| Row {
        id: row.id.into(),
        name: &row.name,
        about: String::new(),
    };
    let rows: Vec<_> = match table {
        Table::Items => (1..)
            .zip(&*TEMPLATES)
            .map(|(id, item)| Row {
                id,
                name: &item.name,
                about: format!("{} gold", item.value),
            })
            .collect(),
        Table::Spells => SPELLS
            .iter()
            .map(|spell| Row {
                id: spell.id.into(),
                name: &spell.name,
                about: format!("{} {}", spell.class, spell.level),
            })
            .collect(),
        Table::Effects => EFFECTS.iter().map(plain).collect(),
        Table::Quests => QUESTS.iter().map(plain).collect(),
    };
    let line = |Row { id, name, about }: &Row| {
        format!("{id:3}  {name:34} {about}").trim_end().to_owned() + "\n"
    };
    format.report(&rows, || rows.iter().map(line).collect())
}
