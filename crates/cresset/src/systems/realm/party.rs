//! `cresset realm party`: the saved parties on the working copies of Realm's disks.

use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

use cresset_core::{Launch, session::DiskChange};
use cresset_realm::{
    party::{Party, Roster, RosterError},
    play::{self, EditionError},
};
use cresset_store::{Home, WorkingCopies, read_file, read_sources};
use miette::miette;
use serde::Serialize;

use crate::{
    output::{Format, note, print, write},
    systems::disk::register,
};

/// A party's file is under 2 KiB.
const LARGEST_FILE: u64 = 1 << 20;

/// The subcommands.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the saved parties
    #[command(after_help = "Example:\n  cresset realm party show realm-prodos.po --name HEROES")]
    Show {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        format: Format,
    },
    /// Write a saved party as a text file
    #[command(
        after_help = "Example:\n  cresset realm party export realm-prodos.po --name HEROES -o heroes.txt"
    )]
    Export {
        #[command(flatten)]
        which: Which,
        /// Where to write it [default: standard output]
        #[arg(short, long, value_name = "FILE.txt")]
        output: Option<PathBuf>,
        /// Replace what is already there
        #[arg(long)]
        force: bool,
    },
    /// Check a party's text file and put it on the working copy, keeping any party that it replaces
    #[command(
        after_help = "Example:\n  cresset realm party import realm-dos33 --name HEROES --from heroes.txt"
    )]
    Import {
        #[command(flatten)]
        which: Which,
        /// The party's file
        #[arg(long, value_name = "FILE.txt")]
        from: PathBuf,
    },
}

/// Some disks, and one of the parties on them.
#[derive(clap::Args)]
pub struct Which {
    /// Realm's disks, or the folder or zip that holds them
    #[arg(required = true, value_name = "DISK")]
    disks: Vec<PathBuf>,
    /// The party; not needed if there is only one
    #[arg(long, value_name = "PARTY")]
    name: Option<String>,
}

impl Which {
    fn open(&self) -> miette::Result<(Roster, WorkingCopies)> {
        let sources = read_sources(&self.disks)?;
        // If none is Realm's, opening them all tells whether that is because one is damaged.
        let sources = play::recognise(&sources).map_or(sources, |realm| realm.sources);
        let sources: Vec<_> = sources
            .into_iter()
            .filter(cresset_apple2::disk::recognises)
            .collect();
        if sources.is_empty() {
            return Err(EditionError::NotRealm.into());
        }
        let mut copies = Home::find()?.working_copies(sources.iter().map(|source| source.id))?;
        let launch = Launch {
            sources,
            working_copies: copies.images()?,
            ..Launch::default()
        };
        Ok((Roster::open(&launch)?, copies))
    }
}

#[derive(Serialize)]
struct Shown {
    name: String,
    /// The DOS 3.3 edition starts with it.
    deployed: bool,
    #[serde(flatten)]
    party: Party,
    achievements: Vec<&'static str>,
}

#[derive(Serialize)]
struct Report {
    parties: Vec<Shown>,
}

impl Command {
    /// Does what the command line asks.
    pub fn run(self) -> miette::Result<()> {
        match self {
            Self::Show { which, format } => show(&which, format),
            Self::Export {
                which,
                output,
                force,
            } => {
                let (roster, _) = which.open()?;
                let (_, text) = roster.read(&roster.choose(which.name.as_deref())?)?;
                match output {
                    Some(path) => write(&[(&path, text.as_bytes())], force),
                    None => print(text.as_bytes()),
                }
            }
            Self::Import { which, from } => import(&which, &from),
        }
    }
}

fn show(which: &Which, format: Format) -> miette::Result<()> {
    let (roster, _) = which.open()?;
    let names = match &which.name {
        Some(name) => vec![roster.choose(Some(name))?],
        None => roster.names(),
    };
    let shown = |name: String| {
        let (party, _) = roster.read(&name)?;
        Ok(Shown {
            deployed: roster.deployed().as_ref() == Some(&name),
            name,
            achievements: party.achievements(),
            party,
        })
    };
    let report = Report {
        parties: names
            .into_iter()
            .map(shown)
            .collect::<Result<_, RosterError>>()?,
    };
    format.report(&report, || match report.parties.is_empty() {
        true => "There is no party on these disks.".to_owned(),
        false => report
            .parties
            .iter()
            .map(Shown::words)
            .collect::<Vec<_>>()
            .join("\n"),
    })
}

impl Shown {
    fn words(&self) -> String {
        let Party {
            realm,
            x,
            y,
            gold,
            food,
            travel,
            ..
        } = &self.party;
        let deployed = if self.deployed { " (deployed)" } else { "" };
        let mut words = format!(
            "{}{deployed}: in {realm} at {x},{y}, by {travel}, with {gold} gold and {food} food\n",
            self.name
        );
        if !self.achievements.is_empty() {
            let _ = writeln!(words, "  achieved: {}", self.achievements.join(", "));
        }
        for who in &self.party.characters {
            let ready = [&who.weapon, &who.armour, &who.spell]
                .map(String::clone)
                .to_vec();
            let _ = writeln!(
                words,
                "  {}, {} {}, level {} ({} experience), {}/{} hit points\n    \
                 strength {}, intelligence {}, wisdom {}, agility {}, stamina {}, charisma {}",
                who.name,
                who.race,
                who.class,
                who.level(),
                who.experience,
                who.hit_points,
                who.max_hit_points,
                who.strength,
                who.intelligence,
                who.wisdom,
                who.agility,
                who.stamina,
                who.charisma,
            );
            for (label, things) in [
                ("ready", &ready),
                ("items", &who.items),
                ("spells", &who.spells),
            ] {
                let things: Vec<&str> = things
                    .iter()
                    .map(String::as_str)
                    .filter(|thing| !thing.is_empty())
                    .collect();
                if !things.is_empty() {
                    let _ = writeln!(words, "    {label}: {}", things.join(", "));
                }
            }
        }
        words
    }
}

fn import(which: &Which, from: &Path) -> miette::Result<()> {
    let (_, text) = Party::parse_and_tidy(&read_file(from, LARGEST_FILE)?).map_err(|cause| {
        let help = miette::Diagnostic::help(&cause)
            .map(|help| help.to_string())
            .unwrap_or_default();
        miette!(
            help = help,
            "{} is not a Realm party: {cause}",
            from.display()
        )
    })?;
    let (roster, mut copies) = which.open()?;
    let (name, replaces) = match (roster.choose(which.name.as_deref()), &which.name) {
        (Ok(name), _) => (name, true),
        (Err(_), Some(name)) => (name.to_ascii_uppercase(), false),
        (Err(RosterError::NoParty), None) => (
            from.file_prefix()
                .unwrap_or_default()
                .to_string_lossy()
                .to_ascii_uppercase(),
            false,
        ),
        (Err(several), None) => return Err(several.into()),
    };
    let other = roster.deployed().filter(|deployed| *deployed != name);
    let disks = roster.write(&name, &text)?;
    let before = copies.versions()?.into_iter().rfind(|(_, in_use)| *in_use);
    register(&which.disks)?;
    copies.keep(&disks, DiskChange::Jump("a party import"))?;
    note(format!("Imported {name}."));
    match (replaces, before) {
        (true, Some((version, _))) => note(format!(
            "The party that it replaces is kept in version {} of the disks: see `cresset saves restore --help`.",
            version.number
        )),
        (true, None) => note(
            "The party that it replaces is still on your own image: see `cresset disk reset --help`.",
        ),
        (false, _) => {}
    }
    if let Some(other) = other {
        note(format!(
            "{other} is deployed. To play {name}, use DEPLOY/RECALL in the game's menu."
        ));
    }
    Ok(())
}
