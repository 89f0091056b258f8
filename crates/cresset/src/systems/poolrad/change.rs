//! The commands that write: `edit`, `heal`, `convert` and `rewrap`.

use std::path::PathBuf;

use cresset_poolrad::{Edit, Report, Room, Save};
use cresset_store::Overwrite;
use serde::Serialize;

use super::{
    Format,
    source::Opened,
    write::{Destination, Written},
};
use crate::output::{self, note};

/// Where a changed save goes.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("where").required(true).multiple(true))]
pub struct Output {
    /// Where to write the result: a file, or a folder for DOS
    #[arg(short, long, value_name = "OUT", group = "where")]
    output: Option<PathBuf>,
    /// Write over the input, keeping a backup beside it
    #[arg(long, group = "where", conflicts_with_all = ["output", "to"])]
    in_place: bool,
    /// Say what would change, and write nothing
    #[arg(long, group = "where")]
    dry_run: bool,
    /// Write the save alone in a new container of this kind
    #[arg(
        long,
        value_name = "CONTAINER",
        alias = "container",
        ignore_case = true
    )]
    to: Option<Format>,
    /// Replace what is already there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: output::Format,
}

impl Output {
    /// Writes the save, then says all that was done.
    fn finish(&self, opened: &Opened, save: &Save, report: &Report) -> miette::Result<()> {
        #[derive(Serialize)]
        struct Done<'a> {
            #[serde(flatten)]
            report: &'a Report,
            #[serde(flatten)]
            written: &'a Written,
        }
        let to = Destination {
            path: self.output.as_ref().unwrap_or(&opened.source.path),
            overwrite: Overwrite::forced(self.force || self.in_place),
            container: self.to.map(Format::container),
        };
        let written = if self.dry_run || (self.in_place && *save == opened.save) {
            Written::default()
        } else {
            opened.write(save, &to)?
        };
        self.format.report(
            &Done {
                report,
                written: &written,
            },
            || words(report),
        )?;
        if report.changes.is_empty() && to.container.is_none() {
            note("Nothing changed.");
        }
        if let (None, Some(kept), Some(named)) = (
            self.to,
            opened.stored.containers().first(),
            Format::for_path(to.path),
        ) && self.output.is_some()
            && !Format::of(*kept).suits(to.path)
        {
            note(format_args!(
                "The container is still {kept}, whatever the name; --to would make it {}.",
                named.container()
            ));
        }
        if let Some(backup) = &written.backup {
            note(format_args!(
                "The original is kept as {}.",
                backup.display()
            ));
        }
        match &written.written[..] {
            [] => note("Nothing was written."),
            [only] => output::wrote(only),
            several => note(format_args!(
                "Wrote {} files for {}.",
                several.len(),
                to.path.display()
            )),
        }
        Ok(())
    }
}

fn words(report: &Report) -> String {
    let mut lines: Vec<_> = report
        .changes
        .iter()
        .map(|change| format!("{change}{}", if change.inferred { " *" } else { "" }))
        .collect();
    if report.changes.iter().any(|change| change.inferred) {
        lines
            .push("* The place of this field in a Macintosh save is inferred from DOS.".to_owned());
    }
    lines.extend(report.notes.iter().map(|text| format!("note: {text}")));
    lines.join("\n")
}

/// The indices of the members who are named. `all` names everyone, unless someone is called that.
fn members(save: &Save, names: &[String]) -> miette::Result<Vec<usize>> {
    let mut indices = Vec::new();
    for name in names {
        let is_everyone = name.eq_ignore_ascii_case("all")
            && !save
                .party()
                .iter()
                .any(|who| who.name().eq_ignore_ascii_case(name));
        for index in if is_everyone {
            everyone(save)
        } else {
            vec![save.member(name)?]
        } {
            if !indices.contains(&index) {
                indices.push(index);
            }
        }
    }
    Ok(indices)
}

fn everyone(save: &Save) -> Vec<usize> {
    (0..save.party().len()).collect()
}

/// The members who are named, or everyone if nobody is.
fn members_or_all(save: &Save, names: &[String]) -> miette::Result<Vec<usize>> {
    if names.is_empty() {
        Ok(everyone(save))
    } else {
        members(save, names)
    }
}

pub fn edit(
    opened: &Opened,
    names: &[String],
    settings: &[String],
    out: &Output,
) -> miette::Result<()> {
    let edits = settings
        .iter()
        .map(|text| text.parse())
        .collect::<Result<Vec<Edit>, _>>()?;
    let mut save = opened.save.clone();
    miette::ensure!(
        !names.is_empty() || save.party().len() == 1 || !edits.iter().any(Edit::needs_member),
        help = format!(
            "pass --member with `all` or one of: {}",
            save.party()
                .iter()
                .map(|who| who.name())
                .collect::<Vec<_>>()
                .join(", ")
        ),
        "say which member to edit"
    );
    let report = save.edit(&members_or_all(&opened.save, names)?, &edits)?;
    out.finish(opened, &save, &report)
}

pub fn heal(opened: &Opened, names: &[String], rest: bool, out: &Output) -> miette::Result<()> {
    let mut save = opened.save.clone();
    let edits = if rest {
        &[Edit::Heal, Edit::Rest][..]
    } else {
        &[Edit::Heal]
    };
    let report = save.edit(&members_or_all(&opened.save, names)?, edits)?;
    out.finish(opened, &save, &report)
}

/// Who moves in a conversion, and who makes way.
#[derive(clap::Args)]
pub struct Movers {
    /// Bring only this character; repeat it for more
    #[arg(long, value_name = "NAME")]
    member: Vec<String>,
    /// Drop this member of the target to make room; repeat it for more
    #[arg(long, value_name = "NAME")]
    replace: Vec<String>,
    /// Drop the target's whole party
    #[arg(long, conflicts_with = "replace")]
    replace_party: bool,
}

pub fn convert(
    source: &Save,
    target: &Opened,
    movers: &Movers,
    out: &Output,
) -> miette::Result<()> {
    let mut save = target.save.clone();
    let room = if movers.replace_party {
        Room::ReplaceAll
    } else {
        Room::Replace(members(&save, &movers.replace)?)
    };
    let report = save.import(source, &members_or_all(source, &movers.member)?, &room)?;
    out.finish(target, &save, &report)
}

pub fn rewrap(
    opened: &Opened,
    to: Option<Format>,
    out: output::Out,
    format: output::Format,
) -> miette::Result<()> {
    let to = to
        .or_else(|| Format::for_path(&out.output))
        .ok_or_else(|| {
            miette::miette!(
                help = "pass --to; `cresset poolrad rewrap --help` lists the containers",
                "the name {} suggests no container",
                out.output.display()
            )
        })?;
    let out = Output {
        output: Some(out.output),
        in_place: false,
        dry_run: false,
        to: Some(to),
        force: out.force,
        format,
    };
    out.finish(opened, &opened.save, &Report::default())
}
