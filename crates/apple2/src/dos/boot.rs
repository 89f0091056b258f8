//! Recognising disks, choosing the one to boot, and finding the program that it starts.

use cresset_core::{ContentId, Launch, Recognised, Source};

use super::{
    DiskSystem, State,
    drives::{Drive, Mounted, ram_disk},
    syntax::{Command, Verb},
};
use crate::{
    Machine, Next,
    disk::{self, DiskError, FileSystem, FileType, Volume},
};

/// Why a disk cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {name}: {cause}")]
pub struct BootError {
    /// The disk.
    pub name: String,
    /// What is wrong with it.
    pub cause: DiskError,
}

impl miette::Diagnostic for BootError {
    fn help<'a>(&'a self) -> Option<Box<dyn std::fmt::Display + 'a>> {
        self.cause.help()
    }
}

impl BootError {
    /// For `map_err`.
    pub fn on(name: &str) -> impl Fn(DiskError) -> Self {
        move |cause| Self {
            name: name.to_owned(),
            cause,
        }
    }
}

impl Mounted {
    /// Opens one of a launch's sources as its working copy has left it, and checks its catalogue.
    pub fn open(source: &Source, launch: &Launch) -> Result<Self, BootError> {
        let opened = Volume::open_copy(source.bytes.clone(), launch.working_copies.get(&source.id));
        let checked = opened.and_then(|volume| volume.files().map(|_| volume));
        Ok(Self {
            name: source.file_name().to_owned(),
            id: source.id,
            volume: checked.map_err(BootError::on(&source.name))?,
        })
    }
}

/// The command with which a disk starts, or `None` if it starts at BASIC's prompt.
fn first_command(volume: &Volume) -> Result<Option<Command>, DiskError> {
    let needs = |what: String| Err(DiskError::NeedsEmulator(what));
    if volume.system() == FileSystem::Dos33 {
        let Some(greeting) = volume.greeting()? else {
            return Ok(None);
        };
        let verb = match greeting.kind {
            FileType::APPLESOFT => Verb::Run,
            FileType::BINARY => Verb::Brun,
            FileType::TEXT => Verb::Exec,
            _ => {
                return needs(format!(
                    "its greeting program, {}, is not in Applesoft",
                    greeting.path
                ));
            }
        };
        return Ok(Some(Command::plain(verb, &greeting.path)));
    }
    let files = volume.list(None)?;
    let named = |name: &str| files.iter().find(|file| file.path == name);
    let foreign = files.iter().find(|file| {
        let launcher = ["QUIT.SYSTEM", "BITSY.BOOT"].contains(&file.path.as_str());
        file.kind == FileType::SYSTEM && file.path.ends_with(".SYSTEM") && !launcher
    });
    match (named("BASIC.SYSTEM"), foreign) {
        (None, Some(file)) => needs(format!("it starts the system program {}", file.path)),
        _ => Ok(named("STARTUP").map(|file| Command::plain(Verb::Dash, &file.path))),
    }
}

/// Whether these files hold Apple II disks. A damaged disk counts, so that [`start`] can say why.
pub fn recognise(sources: &[Source]) -> Option<Recognised> {
    let sources: Vec<Source> = sources
        .iter()
        .filter(|source| disk::recognises(source))
        .cloned()
        .collect();
    let kind = match (sources.len(), Volume::open(sources.first()?.bytes.clone())) {
        (1, Ok(volume)) => format!("an Apple II disk with {}", volume.system()),
        (1, Err(error)) => format!("an Apple II disk, but {error}"),
        (count, _) => format!("{count} Apple II disks"),
    };
    Some(Recognised {
        title: sources[0].stem().to_owned(),
        kind,
        sources,
    })
}

/// A machine about to boot the chosen disk, or else the first that has a program to start.
pub fn start(launch: &Launch) -> miette::Result<Machine> {
    let disks = launch
        .sources
        .iter()
        .map(|source| Mounted::open(source, launch));
    let disks = disks.collect::<Result<Vec<_>, _>>()?;
    let starts = |disk: &&Mounted| matches!(first_command(&disk.volume), Ok(Some(_)));
    let first = disks
        .iter()
        .find(starts)
        .or(disks.first())
        .map(|disk| disk.id);
    let boot = launch
        .boot
        .or(first)
        .ok_or_else(|| miette::miette!("there is no disk to boot"))?;
    for disk in disks.iter().filter(|disk| disk.id == boot) {
        first_command(&disk.volume).map_err(BootError::on(&disk.name))?;
    }
    let mut dos = DiskSystem::new(disks, boot)?;
    dos.add_ram_disk();
    Ok(Machine::with_dos(Box::new(dos), launch))
}

impl DiskSystem {
    /// Puts the disk to boot in slot 6, drive 1, and the others in drive 2 and then in slots 5, 4,
    /// 7 and 2. The system that runs is that of the disk which boots.
    pub fn new(disks: Vec<Mounted>, boot: ContentId) -> Result<Self, BootError> {
        let booting = disks.iter().find(|disk| disk.id == boot);
        let booting = booting
            .ok_or_else(|| BootError::on("the file chosen to boot")(DiskError::NotAnImage))?;
        let mut order = vec![boot];
        for disk in &disks {
            if !order.contains(&disk.id) {
                order.push(disk.id);
            }
        }
        Ok(Self {
            state: State::new(
                booting.volume.system(),
                Drive::all().zip(order.iter().copied()).collect(),
            ),
            disks: disks.into_iter().map(|disk| (disk.id, disk)).collect(),
            order,
            markers: Default::default(),
            start: None,
            log: None,
        })
    }

    /// Under ProDOS, adds the 64K volume `/RAM`. It is in snapshots, but has no working copy.
    pub fn add_ram_disk(&mut self) {
        if let (true, Ok(volume)) = (self.is_prodos(), Volume::new_prodos("RAM", 127)) {
            let (name, id) = ("/RAM".to_owned(), ram_disk());
            self.disks.insert(id, Mounted { name, id, volume });
            self.state.drives.push((Drive::RAM, id));
        }
    }

    /// Has ProDOS boot into a program in this directory of the disk, and not into `STARTUP`.
    pub fn start_in(&mut self, directory: &str, program: &str) {
        self.start = Some((directory.to_owned(), program.to_owned()));
    }

    pub(super) fn start_up(&mut self, m: &mut Machine) -> Next {
        let booting = self
            .disk_in(Drive::BOOT)
            .ok()
            .and_then(|disk| self.volume_of(disk));
        let system = booting.map_or(self.state.system, Volume::system);
        let first = booting.map_or(Ok(None), first_command);
        self.state = State {
            unkept: self.state.unkept,
            ..State::new(system, std::mem::take(&mut self.state.drives))
        };
        self.move_in(m);
        if let Some((directory, program)) = self.start.clone() {
            let entered = self
                .resolve(&directory)
                .and_then(|place| self.set_prefix(place));
            let outcome = entered.and_then(|()| self.obey(m, &Command::plain(Verb::Run, &program)));
            return self.conclude(m, outcome);
        }
        let listing = Command::plain(
            if self.is_prodos() {
                Verb::Cat
            } else {
                Verb::Catalog
            },
            "",
        );
        let outcome = first.map_err(Into::into).and_then(|first| match first {
            Some(command) => self.obey(m, &command),
            // With nothing to run, the player's first question is what the disk holds.
            None => self.obey(m, &listing),
        });
        self.conclude(m, outcome)
    }
}

impl State {
    fn new(system: FileSystem, drives: Vec<(Drive, ContentId)>) -> Self {
        Self {
            system,
            drives,
            drive: Drive::BOOT,
            prefix: String::new(),
            files: Default::default(),
            stream: Default::default(),
            unkept: false,
        }
    }
}
