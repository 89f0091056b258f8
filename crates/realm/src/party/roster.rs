//! The parties on Realm's disks.
//!
//! The ProDOS edition keeps each party in `PARTIES`, with its own copy of the four realms. The DOS 3.3
//! edition lists them in `PLIST` on SETUP, and plays the one that is deployed on MASTER, whose copy
//! there is the newer.

use cresset_apple2::{
    disk::{DiskError, File, Volume, is_prodos_name},
    dos::{BootError, Mounted},
};
use cresset_core::{Disk, Launch};

use super::{Party, PartyError, REALMS};
use crate::play::{
    EditionError,
    edition::{self, Edition, MASTER, SETUP},
};

/// The game's menus make no more than this.
const MOST_PARTIES: usize = 9;
const LIST: &str = "PLIST";
const LIST_LINES: usize = 10;
const FREE: &str = "EMPTY";

/// Why a party could not be read from the disks, or put on them.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum RosterError {
    /// The disks are not Realm's, or cannot be read.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Edition(#[from] EditionError),
    /// A disk cannot be read or written.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Disk(#[from] BootError),
    /// There are no parties.
    #[error("there is no party on these disks")]
    #[diagnostic(help("make one in the game, or use `cresset realm party import`"))]
    NoParty,
    /// No party has the name.
    #[error("there is no party called {name}; the disks have {}", .present.join(", "))]
    Unknown {
        /// What was asked for.
        name: String,
        /// What there is.
        present: Vec<String>,
    },
    /// No name was given, and there are several parties.
    #[error("the disks have several parties: {}", .0.join(", "))]
    #[diagnostic(help("choose one with --name"))]
    Several(Vec<String>),
    /// The name cannot be a party's.
    #[error("{0:?} cannot be a party's name")]
    #[diagnostic(help("give --name with up to 12 letters, digits and full stops"))]
    BadName(String),
    /// There is no room for another.
    #[error("the disks already have {MOST_PARTIES} parties, which is all that the game allows")]
    #[diagnostic(help("replace one with --name, or delete one in the game's menu"))]
    Full,
    /// A saved party is not as the game writes them.
    #[error("the saved party {name} cannot be read: {cause}")]
    Damaged {
        /// The party.
        name: String,
        /// What is wrong with it.
        cause: PartyError,
    },
}

fn listed(volume: &Volume) -> Vec<String> {
    let list = volume
        .read(LIST)
        .map(|file| file.text())
        .unwrap_or_default();
    let names = list
        .lines()
        .take(LIST_LINES)
        .filter(|name| !["", FREE].contains(name));
    names.map(str::to_owned).collect()
}

/// The party on a MASTER disk.
pub(crate) fn deployed(master: &Volume) -> Option<String> {
    listed(master).into_iter().next()
}

/// Saves a party on a DOS 3.3 disk, and adds it to that disk's list.
fn enlist(volume: &mut Volume, name: &str, party: &File) -> Result<(), DiskError> {
    let mut names = listed(volume);
    if !names.iter().any(|listed| listed == name) {
        names.push(name.to_owned());
        names.resize(LIST_LINES, FREE.to_owned());
        volume.write(LIST, &File::from_text(&(names.join("\n") + "\n")))?;
    }
    volume.write(&format!("D:{name}"), party)
}

/// Realm's disks, opened for their parties.
#[derive(Clone, Debug)]
pub struct Roster {
    /// The disk that holds every party, and under DOS 3.3 then MASTER.
    disks: Vec<Mounted>,
    /// The ProDOS edition's directory.
    home: Option<String>,
}

impl Roster {
    /// Opens the sources of a launch as their working copies have left them. Of the DOS 3.3 disks,
    /// only SETUP and MASTER are needed.
    pub fn open(launch: &Launch) -> Result<Self, RosterError> {
        let (disks, home) = match edition::open(launch)?.0 {
            Edition::Prodos { disk, home } => (vec![disk], Some(home)),
            Edition::Dos33(set) => {
                let needed = [SETUP, MASTER];
                (
                    edition::complete(
                        needed.map(|n| set[n].clone()),
                        needed.map(|n| edition::DOS_DISKS[n]),
                    )?,
                    None,
                )
            }
            Edition::Installer(_) => return Err(RosterError::NoParty),
        };
        Ok(Self { disks, home })
    }

    /// The party that the DOS 3.3 edition plays when it starts.
    pub fn deployed(&self) -> Option<String> {
        deployed(&self.disks.get(1)?.volume)
    }

    /// Every party's name.
    pub fn names(&self) -> Vec<String> {
        let volume = &self.disks[0].volume;
        let Some(home) = &self.home else {
            let mut names = listed(volume);
            names.extend(self.deployed().filter(|name| !names.contains(name)));
            return names;
        };
        let start = format!("{home}PARTIES/D.");
        let files = volume.files().unwrap_or_default();
        files
            .iter()
            .filter_map(|file| file.path.strip_prefix(&start))
            .map(str::to_owned)
            .collect()
    }

    /// The party with this name in either case; with no name, the only one or the deployed one.
    pub fn choose(&self, name: Option<&str>) -> Result<String, RosterError> {
        let present = self.names();
        match (name, present.as_slice()) {
            (_, []) => Err(RosterError::NoParty),
            (None, [only]) => Ok(only.clone()),
            (None, _) => self.deployed().ok_or(RosterError::Several(present)),
            (Some(name), _) => match present
                .iter()
                .find(|known| known.eq_ignore_ascii_case(name))
            {
                Some(found) => Ok(found.clone()),
                None => Err(RosterError::Unknown {
                    name: name.to_owned(),
                    present,
                }),
            },
        }
    }

    /// A party, and its file with LF endings.
    pub fn read(&self, name: &str) -> Result<(Party, String), RosterError> {
        let (disk, path) = match &self.home {
            Some(home) => (&self.disks[0], format!("{home}PARTIES/D.{name}")),
            None => (
                &self.disks[usize::from(self.deployed().as_deref() == Some(name))],
                format!("D:{name}"),
            ),
        };
        let text = disk
            .volume
            .read(&path)
            .map_err(BootError::on(&disk.name))?
            .text();
        Party::parse_and_tidy(text.as_bytes()).map_err(|cause| RosterError::Damaged {
            name: name.to_owned(),
            cause,
        })
    }

    /// Saves the [tidied](Party::parse_and_tidy) file of a party, in place of any with that name,
    /// and returns the disks that hold it. Under DOS 3.3 it is deployed, unless another party is.
    pub fn write(mut self, name: &str, text: &str) -> Result<Vec<Disk>, RosterError> {
        let present = self.names();
        if !present.iter().any(|known| known == name) {
            if name.is_empty() || name == FREE || !is_prodos_name(&format!("AR.{name}")) {
                return Err(RosterError::BadName(name.to_owned()));
            }
            if present.len() >= MOST_PARTIES {
                return Err(RosterError::Full);
            }
        }
        if self.deployed().is_some_and(|other| other != name) {
            self.disks.truncate(1);
        }
        let (party, home) = (File::from_text(text), self.home);
        let save = |volume: &mut Volume| match &home {
            None => enlist(volume, name, &party),
            Some(home) => {
                for realm in REALMS {
                    let own = format!("{home}PARTIES/{}.{name}", &realm[..2]);
                    if volume.find(&own).is_err() {
                        let directory = if realm == REALMS[0] { "MAPS" } else { "XMAPS" };
                        volume.write(&own, &volume.read(&format!("{home}{directory}/{realm}"))?)?;
                    }
                }
                volume.write(&format!("{home}PARTIES/D.{name}"), &party)
            }
        };
        let written = self.disks.into_iter().map(|mut disk| {
            let image = save(&mut disk.volume).and_then(|()| disk.volume.to_bytes());
            Ok(Disk {
                original: disk.id,
                image: image.map_err(BootError::on(&disk.name))?,
            })
        });
        written.collect()
    }
}
