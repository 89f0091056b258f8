//! Realm's files on its disks, in either edition.
//!
//! Some files lie on several disks, and every party has a copy of each realm with its own ships in
//! it. So a changed file is written wherever it lies, and a changed realm is applied to each copy
//! cell by cell. A new file goes beside the others of its kind, with their load address.

use cresset_apple2::disk::{DiskError, Entry, File, FileSystem, FileType, Volume};
use cresset_core::Source;

use super::{
    ARRINEA, FileError, Filed, Input, Loaded, REALMS, Shelf, World,
    load::{Content, Kind},
};
use crate::formats::{Artwork, Layer, MapKind};

/// A file's holes take no room, so a disk's files can claim to be far longer than the largest disk.
const MOST_BYTES: usize = 32 << 20;

struct Disk<'a> {
    source: &'a Source,
    volume: Volume,
    files: Vec<Stored>,
    /// The DOS 3.3 edition's setup disk, whose realms nobody has played on.
    setup: bool,
    /// One of the three that install the ProDOS edition, by a fixed list of files.
    installer: bool,
}

/// One of the game's files on a disk.
struct Stored {
    entry: Entry,
    /// For a party's copy of a realm, the realm's name.
    name: String,
    kind: Kind,
    shelf: Shelf,
    party_copy: bool,
    file: File,
}

impl<'a> Disk<'a> {
    fn open(source: &'a Source) -> Result<Self, DiskError> {
        let volume = Volume::open(source.bytes.clone())?;
        let entries = volume.files()?;
        let has = |wanted: &dyn Fn(&str) -> bool| entries.iter().any(|entry| wanted(entry.name()));
        let far_disk = has(&|name| name == "DISK1" || name.starts_with("DNGPIC."));
        let disk_shelf = if far_disk { Shelf::Far } else { Shelf::Home };
        let monster_disk = has(&|name| [super::FRAME, super::MONSTERS].contains(&name));
        let setup = has(&|name| name == "DISK3");
        let installer = entries.iter().any(|entry| entry.path == "ITEMS");
        let (mut files, mut claimed) = (Vec::new(), 0);
        for entry in entries.iter().filter(|entry| !entry.is_directory()) {
            let (name, folder) = (entry.name(), entry.path.rsplit('/').nth(1));
            let copied = REALMS.iter().find(|realm| {
                folder == Some("PARTIES") && name.starts_with(&format!("{}.", &realm.name[..2]))
            });
            let name = copied.map_or(name, |realm| realm.name);
            let among_pictures = match volume.system() {
                FileSystem::Prodos if !installer => folder == Some("MONSTERS"),
                _ => monster_disk,
            };
            let named = Kind::named(name);
            if named.is_none() && !(among_pictures && entry.kind == FileType::BINARY) {
                continue;
            }
            claimed += volume.length(entry.handle)?;
            if claimed > MOST_BYTES {
                return Err(DiskError::Damaged(
                    "its files claim more than 32 MiB".into(),
                ));
            }
            let file = volume.read_entry(entry)?;
            // The monster disk also holds programs, which load at an address ending in 01.
            let picture = file.address & 0xff != 1
                && (Artwork::begins(&file.data) || matches!(file.data[..], [0x60, _]));
            let Some(kind) = named.or(picture.then_some(Kind::Picture)) else {
                continue;
            };
            let shelf = match kind {
                Kind::Map(MapKind::Town) => Shelf::of_path(&entry.path).unwrap_or(disk_shelf),
                _ if name == ARRINEA.name => Shelf::Home,
                _ => Shelf::Far,
            };
            files.push(Stored {
                entry: entry.clone(),
                name: name.to_owned(),
                kind,
                shelf,
                party_copy: copied.is_some(),
                file,
            });
        }
        Ok(Self {
            source,
            volume,
            files,
            setup,
            installer,
        })
    }

    /// Writes over every copy of a file, if this disk has any.
    fn replace(&mut self, change: &Change<'_>) -> Result<bool, DiskError> {
        let mut copies = self
            .files
            .iter()
            .filter(|stored| change.is(stored))
            .peekable();
        let found = copies.peek().is_some();
        for stored in copies {
            let mut file = change.file(stored.file.address);
            if let Some(shipped) = &change.shipped {
                file.data = keeping_ships(shipped, &change.data, &stored.file.data);
            }
            if file != stored.file {
                self.volume.write(&stored.entry.path, &file)?;
            }
        }
        Ok(found)
    }

    /// Writes a new file beside one of its kind, if this disk has one.
    fn add(&mut self, change: &Change<'_>) -> Result<bool, DiskError> {
        let Some(sibling) = self.files.iter().find(|stored| {
            let alike = stored.kind == change.kind && !stored.party_copy && !self.installer;
            alike && change.shelf.is_none_or(|shelf| shelf == stored.shelf)
        }) else {
            return Ok(false);
        };
        let folder = sibling.entry.path.strip_suffix(sibling.entry.name());
        let path = format!("{}{}", folder.unwrap_or_default(), change.name);
        self.volume
            .write(&path, &change.file(sibling.file.address))?;
        Ok(true)
    }
}

/// A played copy of a realm with the cells that a modder changed.
fn keeping_ships(shipped: &Layer, edited: &[u8], played: &[u8]) -> Vec<u8> {
    let mut played = Layer::unpack(MapKind::Realm, played);
    for (spot, code) in Layer::unpack(MapKind::Realm, edited).iter() {
        if shipped.get(spot) != Some(code) {
            played.set(spot, code);
        }
    }
    played.pack()
}

/// A file to put on the disks.
struct Change<'a> {
    name: &'a str,
    origin: &'a str,
    kind: Kind,
    /// Only towns can be on either.
    shelf: Option<Shelf>,
    data: Vec<u8>,
    /// For a realm, its terrain before any party sailed on it.
    shipped: Option<Layer>,
}

impl<'a> Change<'a> {
    fn new<T>(file: &'a Filed<T>, kind: Kind, data: Vec<u8>) -> Self {
        Self {
            name: &file.name,
            origin: &file.origin,
            kind,
            shelf: None,
            data,
            shipped: None,
        }
    }

    fn is(&self, stored: &Stored) -> bool {
        stored.name == self.name && self.shelf.is_none_or(|shelf| shelf == stored.shelf)
    }

    fn file(&self, address: u16) -> File {
        match self.kind {
            Kind::Monsters => File::from_text(&String::from_utf8_lossy(&self.data)),
            _ => File::binary(address, self.data.clone()),
        }
    }
}

/// The game's files on some disks. Where there are several copies, the best comes first.
pub(super) fn read<'a>(
    images: impl Iterator<Item = &'a Source>,
    loaded: &mut Loaded,
) -> Vec<Filed<Content>> {
    let mut disks = Vec::new();
    for source in images {
        match Disk::open(source) {
            Ok(disk) => disks.push(disk),
            Err(error) => loaded.errors.push(FileError::at(&source.name)(error)),
        }
    }
    let ours = disks.iter().filter(|disk| !disk.files.is_empty());
    loaded.disks.extend(ours.map(|disk| disk.source.clone()));
    disks.sort_by_key(|disk| !disk.setup);
    let mut files = Vec::new();
    for disk in &disks {
        for stored in disk.files.iter().filter(|stored| !stored.party_copy) {
            let origin = format!("{}/{}", disk.source.name, stored.entry.path);
            let name = stored.name.replace(['/', '\\'], "_");
            let path = match stored.kind {
                Kind::Map(_) => format!("{}/{name}", stored.shelf.folder()),
                Kind::Sprites(_) => format!("sprites/{name}"),
                Kind::Picture => format!("artwork/{name}"),
                Kind::Monsters => format!("{name}.TXT"),
            };
            match stored.kind.read(&stored.file.data) {
                Ok(content) => files.push(Filed {
                    origin,
                    ..Filed::new(path, content)
                }),
                Err(error) => loaded.errors.push(FileError::at(&origin)(error)),
            }
        }
    }
    files
}

/// New disk images, by file name: the given ones with a world's files put on them. Whatever else
/// is on the disks, saved parties included, stays.
pub fn pack_into(world: &World, images: &[Source]) -> Result<Vec<(String, Vec<u8>)>, FileError> {
    let input = Input {
        root: "the disks".into(),
        sources: images.to_vec(),
    };
    let before = World::load(&[input]).world;
    let open = |source| Disk::open(source).map_err(FileError::at(&source.name));
    let mut disks = images.iter().map(open).collect::<Result<Vec<_>, _>>()?;
    let any_dos = disks
        .iter()
        .any(|disk| disk.volume.system() == FileSystem::Dos33);
    for change in changes(world, &before)? {
        let size = change.data.len();
        let spared = !any_dos && change.kind == Kind::Picture && size <= Artwork::PRODOS_ROOM;
        if let Some(problem) = crate::check::overrun(change.kind, size).filter(|_| !spared) {
            return Err(FileError::new(change.origin, problem));
        }
        let mut placed = false;
        // Each edition is a game of its own, and needs the file.
        for system in [FileSystem::Dos33, FileSystem::Prodos] {
            for put in [Disk::replace, Disk::add] {
                let mut done = false;
                for disk in disks
                    .iter_mut()
                    .filter(|disk| disk.volume.system() == system)
                {
                    done |= put(disk, &change).map_err(|error| {
                        let problem = format!("cannot write {}: {error}", change.name);
                        FileError::new(&disk.source.name, problem)
                    })?;
                }
                placed |= done;
                if done {
                    break;
                }
            }
        }
        if !placed {
            let error = FileError::new(change.origin, "none of the disks has a place for it");
            return Err(error.with_help(
                "give the ProDOS disk or all four DOS 3.3 disks; the installer takes no new files",
            ));
        }
    }
    let mut written: Vec<(String, Vec<u8>)> = Vec::new();
    for Disk { source, volume, .. } in disks {
        if written.iter().any(|(name, _)| name == source.file_name()) {
            return Err(FileError::new(
                &source.name,
                "another of the disks has the same file name",
            ));
        }
        let image = volume.to_bytes().map_err(FileError::at(&source.name))?;
        written.push((source.file_name().to_owned(), image));
    }
    Ok(written)
}

fn changes<'a>(world: &'a World, before: &World) -> Result<Vec<Change<'a>>, FileError> {
    let mut changes = Vec::new();
    for map in &world.maps {
        let kind = Kind::Map(map.kind());
        if Kind::named(&map.name) != Some(kind) {
            let error = FileError::new(&map.origin, "the game never asks for a map of this name");
            return Err(
                error.with_help("name a town or dungeon for its entrance, as in TOWNPIC.45.15")
            );
        }
        let data = map.to_bytes().map_err(FileError::at(&map.origin))?;
        let old = before.maps.iter().find(|old| old.name == map.name);
        let mut change = Change::new(map, kind, data);
        match map.kind() {
            MapKind::Realm => change.shipped = old.map(|old| old.terrain.clone()),
            MapKind::Town => {
                let shelf = world
                    .shelf(map)
                    .or_else(|| before.shelf(old.unwrap_or(map)));
                let unknown = || {
                    FileError::new(&map.origin, "no realm has an entrance to this town").with_help(
                        "put it in a folder named maps for Arrinea, or xmaps for another realm",
                    )
                };
                change.shelf = Some(shelf.ok_or_else(unknown)?);
            }
            MapKind::Dungeon => {}
        }
        changes.push(change);
    }
    for set in &world.sprites {
        changes.push(Change::new(set, Kind::Sprites(set.kind), set.to_bytes()));
    }
    for picture in &world.pictures {
        changes.push(Change::new(picture, Kind::Picture, picture.to_bytes()));
    }
    if let Some(table) = &world.monsters {
        let data = table.to_bytes().map_err(FileError::at(&table.origin))?;
        changes.push(Change::new(table, Kind::Monsters, data));
    }
    Ok(changes)
}
