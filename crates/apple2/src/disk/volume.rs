//! A disk with a file system: files by path, whole or in pieces.

use std::{collections::BTreeSet, fmt, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Changes, Container, DiskError, Entry, File, FileType, Handle,
    container::{Coding, FLOPPY},
    dos33::{self, Dos33},
    error::{Result, damaged},
    image::{Block, Image, Sector},
    prodos::{self, Prodos},
};

/// No path of 128 characters, the most that ProDOS takes, can go deeper.
const DEEPEST: usize = 64;

/// One of the two file systems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileSystem {
    /// DOS 3.3.
    Dos33,
    /// ProDOS.
    Prodos,
}

impl fmt::Display for FileSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dos33 => "DOS 3.3",
            Self::Prodos => "ProDOS",
        })
    }
}

/// The room on a disk, in sectors for DOS 3.3 and blocks for ProDOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    /// What files can still take.
    pub free: usize,
    /// The whole disk.
    pub total: usize,
}

/// What each file system does in its own way. A directory of `None` is the top one.
pub(super) trait Rules {
    fn list(&self, image: &Image, directory: Option<Handle>) -> Result<Vec<Entry>>;
    fn entry(&self, image: &Image, handle: Handle) -> Result<Entry>;
    fn create(
        &self,
        image: &mut Image,
        directory: Option<Handle>,
        name: &str,
        kind: FileType,
    ) -> Result<Handle>;
    fn length(&self, image: &Image, handle: Handle) -> Result<usize>;
    /// Leaves alone the parts of `into` that fall on holes.
    fn read_at(&self, image: &Image, handle: Handle, at: usize, into: &mut [u8]) -> Result<()>;
    fn write_at(&self, image: &mut Image, handle: Handle, at: usize, bytes: &[u8]) -> Result<()>;
    fn set_length(&self, image: &mut Image, handle: Handle, length: usize) -> Result<()>;
    fn delete(&self, image: &mut Image, handle: Handle) -> Result<()>;
    fn update(&self, image: &mut Image, entry: &Entry) -> Result<()>;
    fn space(&self, image: &Image) -> Result<Space>;
}

/// Cuts a run of a file's bytes where its sectors or blocks meet. Each piece comes with the
/// number of its unit in the file, its place in that unit, and its place in the run.
pub(super) fn pieces(
    at: usize,
    length: usize,
    unit: usize,
) -> impl Iterator<Item = (usize, Range<usize>, Range<usize>)> {
    let units = if length == 0 {
        0..0
    } else {
        at / unit..(at + length).div_ceil(unit)
    };
    units.map(move |nth| {
        let (start, end) = (at.max(nth * unit), (at + length).min((nth + 1) * unit));
        (
            nth,
            start - nth * unit..end - nth * unit,
            start - at..end - at,
        )
    })
}

/// A DOS 3.3 or ProDOS disk. A clone shares the original image, and so costs little.
///
/// A DOS 3.3 path is just a name. A ProDOS path is in either case and starts from the top of the
/// disk, with or without `/VOLUME/`. Locks are the caller's business.
#[derive(Clone)]
pub struct Volume {
    image: Image,
    system: FileSystem,
}

impl fmt::Debug for Volume {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Volume({}, {:?})", self.system, self.changes())
    }
}

impl Volume {
    /// Opens an image of any kind, known by its content.
    pub fn open(bytes: impl Into<Arc<[u8]>>) -> Result<Self> {
        let image = Image::open(bytes.into())?;
        let blocks = image.read(4).and_then(|key| prodos::size_claimed(&key));
        let system = match blocks {
            Some(blocks) if blocks * 2 > image.sectors() => {
                return Err(DiskError::CutOff {
                    found: image.sectors() * 256,
                    expected: blocks * 512,
                });
            }
            Some(_) => FileSystem::Prodos,
            None if dos33::catalogue_run(|n| image.read(n)).is_some() => FileSystem::Dos33,
            None => {
                return Err(DiskError::NeedsEmulator(
                    "it has no DOS 3.3 or ProDOS catalogue, so it starts from code of its own, \
                     or is blank or damaged"
                        .into(),
                ));
            }
        };
        Ok(Self { image, system })
    }

    /// Opens a player's image as its working copy has left it. [`changes`](Self::changes) still
    /// counts from the original.
    pub fn open_copy(original: Arc<[u8]>, working_copy: Option<&Arc<[u8]>>) -> Result<Self> {
        let mut volume = Self::open(original)?;
        if let Some(copy) = working_copy {
            volume.image.adopt(&Image::open(copy.clone())?)?;
        }
        Ok(volume)
    }

    /// An empty 140K DOS 3.3 disk. It has no DOS on it, so a real machine cannot boot it.
    pub fn new_dos33() -> Result<Self> {
        let mut image = Image::blank(Container::DosOrder, Coding::DosOrder, FLOPPY)?;
        dos33::format(&mut image, 254)?;
        Self::open(image.to_bytes()?)
    }

    /// An empty ProDOS volume: 280 blocks for a floppy, 1600 for a 3.5-inch disk.
    pub fn new_prodos(name: &str, blocks: u16) -> Result<Self> {
        let size = usize::from(blocks) * 512;
        let mut image = Image::blank(Container::ProdosOrder, Coding::ProdosOrder, size)?;
        prodos::format(&mut image, name)?;
        Self::open(image.to_bytes()?)
    }

    fn rules(&self) -> &'static dyn Rules {
        match self.system {
            FileSystem::Dos33 => &Dos33,
            FileSystem::Prodos => &Prodos,
        }
    }

    /// Its file system.
    pub fn system(&self) -> FileSystem {
        self.system
    }

    /// The kind of image that it came from.
    pub fn container(&self) -> Container {
        self.image.container()
    }

    /// The ProDOS volume's name without slashes, or the DOS 3.3 volume's number.
    pub fn label(&self) -> Result<String> {
        match self.system {
            FileSystem::Dos33 => Ok(dos33::volume_number(&self.image)?.to_string()),
            FileSystem::Prodos => Ok(self.entry(prodos::ROOT)?.path),
        }
    }

    /// How much room it has.
    pub fn space(&self) -> Result<Space> {
        self.rules().space(&self.image)
    }

    /// All that has been written to it.
    pub fn changes(&self) -> &Changes {
        self.image.changes()
    }

    /// Goes back, or forward, to other changes of the same original.
    pub fn set_changes(&mut self, changes: Changes) -> Result<()> {
        self.image.set_changes(changes)
    }

    /// The whole disk as it is now, as the same kind of image that it came from.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.image.to_bytes()
    }

    /// The entries of a directory, or with `None` of the top of the disk.
    pub fn list(&self, directory: Option<Handle>) -> Result<Vec<Entry>> {
        self.rules().list(&self.image, directory)
    }

    /// Every entry on the disk with its whole path, each directory just before what it holds.
    pub fn files(&self) -> Result<Vec<Entry>> {
        let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
        let mut waiting: Vec<_> = self.list(None)?.into_iter().rev().map(|e| (e, 0)).collect();
        while let Some((entry, depth)) = waiting.pop() {
            if !seen.insert((entry.handle.unit, entry.handle.index)) {
                return damaged(format!("its directories loop back to {}", entry.name()));
            }
            if entry.is_directory() {
                if depth == DEEPEST {
                    return damaged(format!("its directories are more than {DEEPEST} deep"));
                }
                for mut inner in self.list(Some(entry.handle))?.into_iter().rev() {
                    inner.path = format!("{}/{}", entry.path, inner.path);
                    waiting.push((inner, depth + 1));
                }
            }
            found.push(entry);
        }
        Ok(found)
    }

    /// The entry for a path. For ProDOS the empty path is the volume itself.
    pub fn find(&self, path: &str) -> Result<Entry> {
        let (directory, name) = self.parent(path)?;
        if name.is_empty() && self.system == FileSystem::Prodos {
            return self.entry(prodos::ROOT);
        }
        self.find_in(directory, name)?
            .ok_or_else(|| DiskError::NotFound(path.to_owned()))
    }

    fn find_in(&self, directory: Option<Handle>, name: &str) -> Result<Option<Entry>> {
        let named = |entry: &Entry| match self.system {
            FileSystem::Dos33 => entry.path == name,
            FileSystem::Prodos => entry.path.eq_ignore_ascii_case(name),
        };
        Ok(self.list(directory)?.into_iter().find(named))
    }

    /// The directory that a path leads to, and the last name in it.
    fn parent<'a>(&self, path: &'a str) -> Result<(Option<Handle>, &'a str)> {
        if self.system == FileSystem::Dos33 {
            return Ok((None, path));
        }
        let mut names = path.split('/').filter(|name| !name.is_empty());
        if path.starts_with('/')
            && let Some(volume) = names.next()
            && !volume.eq_ignore_ascii_case(&self.label()?)
        {
            return Err(DiskError::NoDirectory(format!("/{volume}")));
        }
        let (mut directory, last) = (None, names.next_back().unwrap_or(""));
        for name in names {
            let found = self.find_in(directory, name)?.filter(Entry::is_directory);
            directory = Some(
                found
                    .ok_or_else(|| DiskError::NoDirectory(name.to_owned()))?
                    .handle,
            );
        }
        Ok((directory, last))
    }

    /// The entry as it is now.
    pub fn entry(&self, handle: Handle) -> Result<Entry> {
        self.rules().entry(&self.image, handle)
    }

    /// Stores an entry's name, type, lock, auxiliary type, access bits and dates.
    pub fn update(&mut self, entry: &Entry) -> Result<()> {
        self.rules().update(&mut self.image, entry)
    }

    /// Makes an empty file or directory.
    pub fn create(&mut self, path: &str, kind: FileType) -> Result<Entry> {
        let (directory, name) = self.parent(path)?;
        if self.find_in(directory, name)?.is_some() {
            return Err(DiskError::Exists(path.to_owned()));
        }
        let handle = self
            .rules()
            .create(&mut self.image, directory, name, kind)?;
        self.entry(handle)
    }

    /// Deletes a file or an empty directory.
    pub fn delete(&mut self, path: &str) -> Result<()> {
        let handle = self.find(path)?.handle;
        self.rules().delete(&mut self.image, handle)
    }

    /// The bytes that a file has as stored: for DOS 3.3, to the end of its last sector.
    pub fn length(&self, handle: Handle) -> Result<usize> {
        self.rules().length(&self.image, handle)
    }

    /// Cuts a file short. ProDOS can also lengthen one.
    pub fn set_length(&mut self, handle: Handle, length: usize) -> Result<()> {
        self.rules().set_length(&mut self.image, handle, length)
    }

    /// Up to `most` of a file's bytes as stored, with zeros for holes.
    pub fn read_at(&self, handle: Handle, at: usize, most: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; most.min(self.length(handle)?.saturating_sub(at))];
        self.rules().read_at(&self.image, handle, at, &mut bytes)?;
        Ok(bytes)
    }

    /// Stores bytes as they are, anywhere in a file or past its end.
    pub fn write_at(&mut self, handle: Handle, at: usize, bytes: &[u8]) -> Result<()> {
        self.rules().write_at(&mut self.image, handle, at, bytes)
    }

    /// Reads a whole file.
    pub fn read(&self, path: &str) -> Result<File> {
        self.read_entry(&self.find(path)?)
    }

    /// Reads the whole of a file that was found or listed.
    pub fn read_entry(&self, entry: &Entry) -> Result<File> {
        let (kind, mut address) = (entry.kind, entry.auxiliary);
        let words = self.header_words(kind);
        let header = self.read_at(entry.handle, 0, 2 * words)?;
        let word = |n: usize| {
            header
                .as_chunks()
                .0
                .get(n)
                .map(|&word| u16::from_le_bytes(word))
        };
        let length = match words {
            0 => usize::MAX,
            _ => word(words - 1).unwrap_or(0).into(),
        };
        let mut data = self.read_at(entry.handle, 2 * words, length)?;
        match (self.system, kind) {
            (FileSystem::Dos33, FileType::BINARY) => address = word(0).unwrap_or(0),
            (FileSystem::Dos33, FileType::APPLESOFT) => address = 0x801,
            (FileSystem::Dos33, FileType::TEXT) => {
                data.truncate(
                    data.iter()
                        .rposition(|&byte| byte != 0)
                        .map_or(0, |last| last + 1),
                );
            }
            _ => {}
        }
        if kind == FileType::TEXT {
            data.iter_mut().for_each(|byte| *byte &= 0x7F);
        }
        if words > 0 && data.len() < length {
            return damaged(format!("{:?} is shorter than its header says", entry.path));
        }
        Ok(File {
            kind,
            address,
            data,
        })
    }

    /// DOS 3.3 starts a program with its length, and a binary file with its address and length.
    fn header_words(&self, kind: FileType) -> usize {
        match (self.system, kind) {
            (FileSystem::Dos33, FileType::BINARY) => 2,
            (FileSystem::Dos33, FileType::APPLESOFT | FileType::INTEGER) => 1,
            _ => 0,
        }
    }

    /// Makes or replaces a whole file, and any directories on the way to it. On failure the disk
    /// is as it was.
    pub fn write(&mut self, path: &str, file: &File) -> Result<()> {
        let before = self.changes().clone();
        let written = self.write_over(path, file);
        if written.is_err() {
            self.set_changes(before)?;
        }
        written
    }

    fn write_over(&mut self, path: &str, file: &File) -> Result<()> {
        if self.system == FileSystem::Prodos {
            for (end, _) in path.match_indices('/').filter(|(end, _)| *end > 0) {
                if let Err(DiskError::NotFound(_)) = self.find(&path[..end]) {
                    self.create(&path[..end], FileType::DIRECTORY)?;
                }
            }
        }
        let entry = match self.find(path) {
            Err(DiskError::NotFound(_)) => self.create(path, file.kind)?,
            found => found?,
        };
        let words = self.header_words(file.kind);
        if words > 0 && file.data.len() > 0xFFFF {
            return Err(DiskError::Full);
        }
        let header = [file.address, file.data.len() as u16].map(u16::to_le_bytes);
        let mut bytes = [header[2 - words..].as_flattened(), &file.data].concat();
        if (self.system, file.kind) == (FileSystem::Dos33, FileType::TEXT) {
            bytes
                .iter_mut()
                .filter(|byte| **byte != 0)
                .for_each(|byte| *byte |= 0x80);
        }
        self.write_at(entry.handle, 0, &bytes)?;
        self.set_length(entry.handle, bytes.len())?;
        self.update(&Entry {
            kind: file.kind,
            auxiliary: file.address,
            ..entry
        })
    }

    /// The program that DOS 3.3 runs when it boots from this disk, if there is one.
    pub fn greeting(&self) -> Result<Option<Entry>> {
        let files = self.list(None)?;
        let named = |name: &String| files.iter().find(|entry| entry.path == *name);
        Ok(dos33::greetings(&self.image)
            .iter()
            .find_map(named)
            .cloned())
    }

    /// Names the program that DOS 3.3 runs when it boots from this disk.
    pub fn set_greeting(&mut self, name: &str) -> Result<()> {
        dos33::set_greeting(&mut self.image, name)
    }

    /// Empties a DOS 3.3 disk and gives it a volume number, as `INIT` does.
    pub fn erase_dos33(&mut self, volume: u8) -> Result<()> {
        dos33::format(&mut self.image, volume)
    }

    /// A ProDOS block.
    pub fn block(&self, number: u16) -> Result<Block> {
        self.image.block(number)
    }

    /// Writes a ProDOS block, whatever it belongs to.
    pub fn set_block(&mut self, number: u16, block: &Block) -> Result<()> {
        self.image.set_block(number, block)
    }

    /// A sector, by DOS 3.3's numbers.
    pub fn sector(&self, track: u8, sector: u8) -> Result<Sector> {
        dos33::read(&self.image, sector_number(track, sector)?)
    }

    /// Writes a sector, by DOS 3.3's numbers, whatever it belongs to.
    pub fn set_sector(&mut self, track: u8, sector: u8, data: &Sector) -> Result<()> {
        dos33::write(&mut self.image, sector_number(track, sector)?, data)
    }
}

fn sector_number(track: u8, sector: u8) -> Result<u16> {
    match sector {
        0..16 => Ok(u16::from(track) * 16 + u16::from(sector)),
        _ => Err(DiskError::Damaged(format!(
            "a track has no sector {sector}"
        ))),
    }
}
