//! Recognising Realm among some disks. It is known by its programs, never by an image's hash, as
//! players bring any release, in any kind of image, and often already played on.

use std::fmt;

use cresset_apple2::{
    disk::{self, Container, DiskError, FileSystem, Volume},
    dos::{BootError, Mounted},
};
use cresset_core::{Launch, Recognised, Source};

use super::install;

/// The DOS 3.3 disks, by the game's own numbers for them.
pub(crate) const DOS_DISKS: [&str; 4] = ["MASTER", "DUNGEON", "MONSTER", "SETUP"];
pub(crate) const MASTER: usize = 0;
pub(crate) const SETUP: usize = 3;

/// More other disks than this are a collection that Realm happens to be in, not spares for parties.
const MOST_SPARES: usize = 4;

/// Why some disks are not a Realm that can be played.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum EditionError {
    /// None of them is Realm's.
    #[error("Realm is not on these disks")]
    #[diagnostic(help(
        "name its ProDOS disk, its four DOS 3.3 disks or its three installer disks"
    ))]
    NotRealm,
    /// The set is incomplete.
    #[error("Realm's {} missing", in_words(.0))]
    #[diagnostic(help("name all the disks of the set, or the folder or zip that holds them"))]
    Missing(Vec<&'static str>),
    /// There is no telling which of two disks has the player's parties.
    #[error("{} and {} are both Realm's {which} disk", names[0], names[1])]
    #[diagnostic(help("name the disks of one set only"))]
    Twice {
        /// "MASTER".
        which: &'static str,
        /// The two files.
        names: [String; 2],
    },
    /// A disk cannot be read.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Disk(#[from] BootError),
}

fn in_words(disks: &[&str]) -> String {
    let are = if disks.len() == 1 {
        "disk is"
    } else {
        "disks are"
    };
    format!("{} {are}", cresset_core::text::listed(disks))
}

/// A release, as its menu names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub [u8; 3]);

impl Version {
    /// Whether its variables, memory map and formulas are those that the companion reads.
    pub fn has_companion(self) -> bool {
        matches!(self.0, [1, 4 | 5, _])
    }

    fn of_menu(volume: &Volume, path: &str) -> Option<Self> {
        let program = String::from_utf8_lossy(&volume.read(path).ok()?.data).into_owned();
        let mut numbers = program
            .split_once("REALM V")?
            .1
            .split(|c: char| !c.is_ascii_digit());
        let mut number = || numbers.next()?.parse().ok();
        Some(Self([number()?, number()?, number().unwrap_or(0)]))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0[0], self.0[1], self.0[2])
    }
}

/// What one disk is to Realm.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    /// The whole game, in this directory (with its last slash).
    Prodos(String),
    Dos33(usize),
    Installer(usize),
}

fn part(volume: &Volume) -> Option<Part> {
    let files = volume.files().ok()?;
    let has = |path: &str| files.iter().any(|file| file.path == path);
    if volume.system() == FileSystem::Dos33 {
        let telltales = [
            ["DISK0", "OUTSIDE", "AUTOSTART"],
            ["DISK1", "OUTSIDE", "FONKRAKIS"],
            ["DISK2", "COMBAT", "MONSTERS"],
            ["DISK3", "LAUNCH", "PLIST"],
        ];
        return telltales
            .iter()
            .position(|names| names.iter().all(|name| has(name)))
            .map(Part::Dos33);
    }
    let mut homes = files
        .iter()
        .filter_map(|file| file.path.strip_suffix("PROG/LAUNCH"));
    let whole = |home: &&str| {
        ["PROG/OUTSIDE", "PROG/COMBAT", "MAPS/ARRINEA"]
            .iter()
            .all(|path| has(&format!("{home}{path}")))
    };
    let installer = || {
        ["ITEMS/ARRINEA", "ITEMS/WORNOTH", "ITEMS/MORDOCK"]
            .into_iter()
            .position(has)
    };
    homes
        .find(whole)
        .map(|home| Part::Prodos(home.to_owned()))
        .or_else(|| installer().map(Part::Installer))
}

/// Realm's own disks.
#[derive(Clone, Debug)]
pub(crate) enum Edition {
    Prodos {
        disk: Mounted,
        /// The game's directory, with its last slash.
        home: String,
    },
    Dos33(Box<[Option<Mounted>; 4]>),
    /// The installer's disks, with another disk to install on.
    Installer(Vec<Mounted>),
}

impl Edition {
    pub fn version(&self) -> Option<Version> {
        match self {
            Self::Prodos { disk, home } => {
                Version::of_menu(&disk.volume, &format!("{home}PROG/LAUNCH"))
            }
            Self::Dos33(disks) => Version::of_menu(&disks[SETUP].as_ref()?.volume, "LAUNCH"),
            Self::Installer(disks) => Version::of_menu(&disks.last()?.volume, "ITEMS/LAUNCH"),
        }
    }
}

/// The disks that belong together, each with what it is. ProDOS is preferred, as a whole release
/// has every edition; then the newest version, and an image that need not be decoded.
fn choose(mut parts: Vec<(Mounted, Part)>) -> Vec<(Mounted, Part)> {
    let whole = parts.iter().filter_map(|(disk, part)| match part {
        Part::Prodos(home) => Some((
            disk,
            part,
            Version::of_menu(&disk.volume, &format!("{home}PROG/LAUNCH")),
        )),
        _ => None,
    });
    let plain = |disk: &Mounted| disk.volume.container() != Container::Woz;
    if let Some((disk, part, _)) =
        whole.max_by_key(|(disk, _, version)| (*version, plain(disk), disk.id))
    {
        return vec![(disk.clone(), part.clone())];
    }
    if parts.iter().any(|(_, part)| matches!(part, Part::Dos33(_))) {
        parts.retain(|(_, part)| matches!(part, Part::Dos33(_)));
    }
    parts
}

/// Whether these files hold Realm, or a part of it.
pub fn recognise(sources: &[Source]) -> Option<Recognised> {
    let (mut parts, mut spares, mut unreadable) = (Vec::new(), Vec::new(), Vec::new());
    for source in sources.iter().filter(|source| disk::recognises(source)) {
        match Mounted::open(source, &Launch::default()).map(|disk| (part(&disk.volume), disk)) {
            Ok((Some(part), disk)) => parts.push((disk, part)),
            Ok((None, disk)) => spares.push(disk),
            Err(_) => unreadable.push(source.id),
        }
    }
    let parts = choose(parts);
    let (first, kind) = parts.first()?;
    let (edition, menu, whole_set) = match kind {
        Part::Prodos(home) => ("ProDOS", format!("{home}PROG/LAUNCH"), 1),
        Part::Dos33(_) => ("DOS 3.3", "LAUNCH".to_owned(), 4),
        Part::Installer(_) => ("ProDOS installer", "ITEMS/LAUNCH".to_owned(), 3),
    };
    let mut ids: Vec<_> = parts.iter().map(|(disk, _)| disk.id).collect();
    spares.retain(|spare| spare.volume.system() == first.volume.system());
    if spares.len() <= MOST_SPARES {
        ids.extend(spares.iter().map(|spare| spare.id));
    }
    // A disk that is missing from the set may be the one that cannot be read.
    if parts.len() < whole_set {
        ids.extend(unreadable);
    }
    let version = parts
        .iter()
        .find_map(|(disk, _)| Version::of_menu(&disk.volume, &menu));
    let title = version.map_or("Realm".to_owned(), |version| format!("Realm {version}"));
    Some(Recognised {
        kind: format!("{title} for the Apple II, the {edition} edition"),
        title: format!("{title} ({edition})"),
        sources: sources
            .iter()
            .filter(|source| ids.contains(&source.id))
            .cloned()
            .collect(),
    })
}

/// Puts each disk of a set in its place.
fn arrange<const N: usize>(
    parts: Vec<(Mounted, Part)>,
    names: [&'static str; N],
) -> Result<[Option<Mounted>; N], EditionError> {
    let mut set = [const { None::<Mounted> }; N];
    for (disk, part) in parts {
        let (Part::Dos33(n) | Part::Installer(n)) = part else {
            continue;
        };
        match &set[n] {
            Some(other) if other.id != disk.id => {
                return Err(EditionError::Twice {
                    which: names[n],
                    names: [other.name.clone(), disk.name],
                });
            }
            _ => set[n] = Some(disk),
        }
    }
    Ok(set)
}

/// The disks of a set, if none is missing.
pub(crate) fn complete<const N: usize>(
    set: [Option<Mounted>; N],
    names: [&'static str; N],
) -> Result<Vec<Mounted>, EditionError> {
    let missing = names
        .into_iter()
        .zip(&set)
        .filter(|(_, disk)| disk.is_none());
    match missing.map(|(name, _)| name).collect::<Vec<_>>() {
        missing if missing.is_empty() => Ok(set.into_iter().flatten().collect()),
        missing => Err(EditionError::Missing(missing)),
    }
}

/// Opens what [`recognise`] found, as the working copies have left it: Realm's disks, and any others.
pub(crate) fn open(launch: &Launch) -> Result<(Edition, Vec<Mounted>), EditionError> {
    let (mut parts, mut spares) = (Vec::new(), Vec::new());
    for source in &launch.sources {
        // The first installer disk's working copy is not like it: see `install`.
        let disk = Mounted::open(source, launch).or_else(|error| {
            let original = Mounted::open(source, &Launch::default()).ok();
            original
                .filter(|disk| part(&disk.volume) == Some(Part::Installer(0)))
                .ok_or(error)
        })?;
        match part(&disk.volume) {
            Some(part) => parts.push((disk, part)),
            None => spares.push(disk),
        }
    }
    let parts = choose(parts);
    let edition = match parts.first().cloned().ok_or(EditionError::NotRealm)? {
        (disk, Part::Prodos(home)) => Edition::Prodos { disk, home },
        (_, Part::Dos33(_)) => Edition::Dos33(Box::new(arrange(parts, DOS_DISKS)?)),
        (_, Part::Installer(_)) => {
            let names = ["first installer", "second installer", "third installer"];
            let disks = complete(arrange(parts, names)?, names)?;
            let copy = launch.working_copies.get(&disks[0].id);
            if copy.is_none() && !spares.is_empty() {
                return Ok((Edition::Installer(disks), spares));
            }
            let installed = || -> Result<Volume, DiskError> {
                Volume::open_copy(install::install(&disks)?.into(), copy)
            };
            Edition::Prodos {
                disk: Mounted {
                    volume: installed().map_err(BootError::on(&disks[0].name))?,
                    ..disks[0].clone()
                },
                home: install::HOME.to_owned(),
            }
        }
    };
    Ok((edition, spares))
}
