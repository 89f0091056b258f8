//! The ProDOS file system.
//!
//! A directory is a chain of blocks with 13 entries each, the very first being its header. The
//! volume's own starts at block 2, and says where the map of free blocks is. A file is one block of
//! data, an index of up to 256 such blocks, or an index of indexes; block 0 in an index is a hole.

use std::collections::BTreeSet;

use super::{
    DiskError, Entry, FileType, Handle, Space,
    error::{Result, damaged},
    image::{Block, Image, Sector},
    volume::{Rules, pieces},
};

const BLOCK: usize = 512;
const ENTRY: usize = 39;
const PER_BLOCK: u8 = 13;
const LONGEST: usize = 0xFF_FFFF;

/// The volume's header, which stands in for the entry that the top directory lacks.
pub(super) const ROOT: Handle = Handle { unit: 2, index: 0 };

// Storage types. The first three are one more than the file's levels of index.
const SEEDLING: u8 = 1;
const TREE: u8 = 3;
const DIRECTORY: u8 = 0x0D;
const DIRECTORY_HEADER: u8 = 0x0E;
const VOLUME_HEADER: u8 = 0x0F;

// Offsets in a file's entry.
const TYPE: usize = 0x10;
const KEY: usize = 0x11;
const USED: usize = 0x13;
const LENGTH: usize = 0x15;
const CREATED: usize = 0x18;
const ACCESS: usize = 0x1E;
const AUXILIARY: usize = 0x1F;
const MODIFIED: usize = 0x21;
const HEADER: usize = 0x25;
// Offsets in a header.
const SHAPE: usize = 0x1F;
const FILE_COUNT: usize = 0x21;
const FREE_MAP: usize = 0x23;
const PARENT: usize = 0x23;
const TOTAL: usize = 0x25;

/// The access bits that allow deleting, renaming and writing.
const UNLOCKED: u8 = 0xC2;

/// Whether ProDOS allows this as the name of a file: a letter, then up to 14 letters, digits and dots.
pub fn is_prodos_name(name: &str) -> bool {
    name.len() <= 15
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.')
}

/// The count of blocks, if this is the start of a volume directory.
pub(super) fn size_claimed(key: &Sector) -> Option<usize> {
    let header = Raw::at(key, 0);
    let plausible =
        header.storage() == VOLUME_HEADER && header.0[SHAPE..SHAPE + 2] == [ENTRY as u8, PER_BLOCK];
    plausible.then(|| header.word(TOTAL).into())
}

/// An entry or a header as it is stored.
#[derive(Clone, Copy)]
struct Raw([u8; ENTRY]);

impl Raw {
    fn new(storage: u8, name: &str) -> Result<Self> {
        let mut raw = Self([0; ENTRY]);
        raw.set_storage(storage);
        raw.set_name(name)?;
        raw.0[ACCESS] = UNLOCKED | 1;
        if storage >= DIRECTORY_HEADER {
            raw.0[SHAPE..SHAPE + 2].copy_from_slice(&[ENTRY as u8, PER_BLOCK]);
        }
        Ok(raw)
    }

    fn offset(index: u8) -> usize {
        4 + usize::from(index.min(PER_BLOCK - 1)) * ENTRY
    }

    fn at(block: &[u8], index: u8) -> Self {
        Self(std::array::from_fn(|i| block[Self::offset(index) + i]))
    }

    fn load(image: &Image, handle: Handle) -> Result<Self> {
        Ok(Self::at(&image.block(handle.unit)?, handle.index))
    }

    fn store(&self, image: &mut Image, handle: Handle) -> Result<()> {
        patch(image, handle.unit, Self::offset(handle.index), &self.0)
    }

    fn storage(&self) -> u8 {
        self.0[0] >> 4
    }

    fn set_storage(&mut self, storage: u8) {
        self.0[0] = storage << 4 | self.0[0] & 0x0F;
    }

    fn name(&self) -> String {
        let name = &self.0[1..=usize::from(self.0[0] & 0x0F)];
        name.iter().map(|byte| char::from(byte & 0x7F)).collect()
    }

    fn set_name(&mut self, name: &str) -> Result<()> {
        if !is_prodos_name(name) {
            return Err(DiskError::BadName(name.to_owned()));
        }
        self.0[0] = self.0[0] & 0xF0 | name.len() as u8;
        self.0[1..16].fill(0);
        self.0[1..=name.len()].copy_from_slice(name.to_ascii_uppercase().as_bytes());
        Ok(())
    }

    fn word(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    fn set_word(&mut self, at: usize, word: u16) {
        self.0[at..at + 2].copy_from_slice(&word.to_le_bytes());
    }

    fn add(&mut self, at: usize, more: i32) {
        self.set_word(
            at,
            (i32::from(self.word(at)) + more).clamp(0, 0xFFFF) as u16,
        );
    }

    fn length(&self) -> usize {
        usize::from(self.word(LENGTH)) | usize::from(self.0[LENGTH + 2]) << 16
    }

    fn set_length(&mut self, length: usize) {
        self.0[LENGTH..LENGTH + 3].copy_from_slice(&length.to_le_bytes()[..3]);
    }

    /// How many indexes lie between an ordinary file's entry and its data.
    fn levels(&self) -> Result<u32> {
        match self.storage() {
            storage @ SEEDLING..=TREE => Ok(u32::from(storage - SEEDLING)),
            _ => Err(DiskError::NotPlain(self.name())),
        }
    }

    fn decode(&self, handle: Handle) -> Entry {
        let stamp = |at: usize| std::array::from_fn(|i| self.0[at + i]);
        let entry = Entry {
            path: self.name(),
            kind: FileType(self.0[TYPE]),
            locked: self.0[ACCESS] & UNLOCKED != UNLOCKED,
            units: self.word(USED),
            length: Some(self.length() as u32),
            auxiliary: self.word(AUXILIARY),
            access: self.0[ACCESS],
            storage: self.storage(),
            created: stamp(CREATED),
            modified: stamp(MODIFIED),
            handle,
        };
        match handle {
            ROOT => Entry {
                kind: FileType::DIRECTORY,
                units: 4,
                length: Some(4 * BLOCK as u32),
                auxiliary: self.word(TOTAL),
                modified: [0; 4],
                ..entry
            },
            _ => entry,
        }
    }
}

fn patch(image: &mut Image, number: u16, at: usize, bytes: &[u8]) -> Result<()> {
    let mut block = image.block(number)?;
    block[at..at + bytes.len()].copy_from_slice(bytes);
    image.set_block(number, &block)
}

fn header_of(key: u16) -> Handle {
    Handle {
        unit: key,
        index: 0,
    }
}

/// The blocks of a directory, in order.
fn directory_blocks(image: &Image, directory: Handle) -> Result<Vec<(u16, Block)>> {
    let raw = Raw::load(image, directory)?;
    let mut next = match raw.storage() {
        VOLUME_HEADER if directory == ROOT => ROOT.unit,
        DIRECTORY => raw.word(KEY),
        _ => return Err(DiskError::NoDirectory(raw.name())),
    };
    let header = Raw::load(image, header_of(next))?;
    if directory != ROOT && header.storage() != DIRECTORY_HEADER {
        return damaged(format!("the directory {} has no header", raw.name()));
    }
    let (mut blocks, mut seen) = (Vec::new(), BTreeSet::new());
    while next != 0 {
        if !seen.insert(next) {
            return damaged(format!(
                "the directory {} loops back to block {next}",
                raw.name()
            ));
        }
        let block = image.block(next)?;
        blocks.push((next, block));
        next = u16::from_le_bytes([block[2], block[3]]);
    }
    match blocks.is_empty() {
        true => damaged(format!("the directory {} has no blocks", raw.name())),
        false => Ok(blocks),
    }
}

/// Every entry of a directory, used or not.
fn slots(blocks: &[(u16, Block)]) -> impl Iterator<Item = (Handle, Raw)> {
    let all = blocks.iter().flat_map(|(unit, block)| {
        (0..PER_BLOCK).map(|index| (Handle { unit: *unit, index }, Raw::at(block, index)))
    });
    all.skip(1)
}

fn count_files(image: &mut Image, key: u16, more: i32) -> Result<()> {
    let mut header = Raw::load(image, header_of(key))?;
    header.add(FILE_COUNT, more);
    header.store(image, header_of(key))
}

/// The map of free blocks, in which a set bit is a free block.
struct FreeMap {
    first: u16,
    total: usize,
}

impl FreeMap {
    const PER_BLOCK: usize = BLOCK * 8;

    fn of(image: &Image) -> Result<Self> {
        let header = Raw::load(image, ROOT)?;
        Ok(Self {
            first: header.word(FREE_MAP),
            total: header.word(TOTAL).into(),
        })
    }

    /// The first block that a file may have.
    fn lowest(&self) -> usize {
        usize::from(self.first) + self.total.div_ceil(Self::PER_BLOCK)
    }

    fn part(&self, number: usize) -> u16 {
        self.first.saturating_add((number / Self::PER_BLOCK) as u16)
    }

    /// Visits the free blocks in order, for as long as `visit` returns true.
    fn each_free(&self, image: &Image, mut visit: impl FnMut(u16) -> bool) -> Result<()> {
        for start in (0..self.total).step_by(Self::PER_BLOCK) {
            let map = image.block(self.part(start))?;
            for (at, byte) in map.iter().enumerate().filter(|(_, byte)| **byte != 0) {
                let set = (0..8).filter(|bit| byte & 0x80 >> bit != 0);
                let mut free = set.map(|bit| start + at * 8 + bit);
                let usable = self.lowest()..self.total;
                if !free.all(|number| !usable.contains(&number) || visit(number as u16)) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn set_free(&self, image: &mut Image, number: u16, free: bool) -> Result<()> {
        let number = usize::from(number);
        if number >= self.total {
            return damaged(format!(
                "it refers to block {number}, which is past its end"
            ));
        }
        let mut map = image.block(self.part(number))?;
        let (byte, bit) = (&mut map[number / 8 % BLOCK], 0x80 >> (number % 8));
        *byte = if free { *byte | bit } else { *byte & !bit };
        image.set_block(self.part(number), &map)
    }
}

/// Takes a free block and clears it.
fn allocate(image: &mut Image) -> Result<u16> {
    let (map, mut found) = (FreeMap::of(image)?, None);
    map.each_free(image, |number| {
        found = Some(number);
        false
    })?;
    let number = found.ok_or(DiskError::Full)?;
    map.set_free(image, number, false)?;
    image.set_block(number, &[0; BLOCK])?;
    Ok(number)
}

fn release(image: &mut Image, number: u16) -> Result<()> {
    FreeMap::of(image)?.set_free(image, number, true)
}

fn indexed(index: &Block, slot: usize) -> u16 {
    u16::from_le_bytes([index[slot], index[256 + slot]])
}

fn set_indexed(image: &mut Image, index: u16, slot: usize, number: u16) -> Result<()> {
    let mut block = image.block(index)?;
    [block[slot], block[256 + slot]] = number.to_le_bytes();
    image.set_block(index, &block)
}

/// The slot to follow in each index on the way to a file's nth block.
fn route(levels: u32, nth: usize) -> impl Iterator<Item = usize> {
    (0..levels)
        .rev()
        .map(move |level| nth >> (8 * level) & 0xFF)
}

/// The file's nth block, unless that is a hole.
fn locate(image: &Image, raw: &Raw, nth: usize) -> Result<Option<u16>> {
    let levels = raw.levels()?;
    let mut number = if nth >> (8 * levels) == 0 {
        raw.word(KEY)
    } else {
        0
    };
    for slot in route(levels, nth) {
        if number != 0 {
            number = indexed(&image.block(number)?, slot);
        }
    }
    Ok((number != 0).then_some(number))
}

/// The file's nth block, taken from the free ones if it has none yet.
fn claim(image: &mut Image, raw: &mut Raw, nth: usize) -> Result<u16> {
    if raw.word(KEY) == 0 {
        return damaged(format!("{} has no first block", raw.name()));
    }
    while nth >> (8 * raw.levels()?) != 0 {
        let index = allocate(image)?;
        set_indexed(image, index, 0, raw.word(KEY))?;
        raw.set_word(KEY, index);
        raw.set_storage(raw.storage() + 1);
        raw.add(USED, 1);
    }
    route(raw.levels()?, nth).try_fold(raw.word(KEY), |index, slot| {
        match indexed(&image.block(index)?, slot) {
            0 => {
                let number = allocate(image)?;
                raw.add(USED, 1);
                set_indexed(image, index, slot, number).map(|()| number)
            }
            number => Ok(number),
        }
    })
}

/// Frees all that lies under a block after its first `kept` blocks of data, and the block too if
/// nothing is kept. Returns how many were freed.
fn prune(image: &mut Image, number: u16, levels: u32, kept: usize) -> Result<i32> {
    let mut freed = 0;
    if levels > 0 {
        let (index, span) = (image.block(number)?, 1 << (8 * (levels - 1)));
        for slot in (kept / span..256).filter(|&slot| indexed(&index, slot) != 0) {
            let kept_below = kept.saturating_sub(slot * span);
            freed += prune(image, indexed(&index, slot), levels - 1, kept_below)?;
            if kept_below == 0 {
                set_indexed(image, number, slot, 0)?;
            }
        }
    }
    if kept == 0 {
        release(image, number)?;
        freed += 1;
    }
    Ok(freed)
}

/// Adds a block to a directory that is full. The volume's own cannot grow.
fn extend(image: &mut Image, directory: Handle, last: u16) -> Result<Handle> {
    if directory == ROOT {
        return Err(DiskError::CatalogueFull);
    }
    let unit = allocate(image)?;
    patch(image, unit, 0, &last.to_le_bytes())?;
    patch(image, last, 2, &unit.to_le_bytes())?;
    let mut raw = Raw::load(image, directory)?;
    raw.add(USED, 1);
    raw.set_length(raw.length() + BLOCK);
    raw.store(image, directory)?;
    Ok(Handle { unit, index: 0 })
}

/// Lays down an empty volume that fills the image.
pub(super) fn format(image: &mut Image, name: &str) -> Result<()> {
    let map = FreeMap {
        first: 6,
        total: image.sectors() / 2,
    };
    for number in 2..6u16 {
        let links = [if number > 2 { number - 1 } else { 0 }, (number + 1) % 6];
        patch(image, number, 0, links.map(u16::to_le_bytes).as_flattened())?;
    }
    let mut header = Raw::new(VOLUME_HEADER, name)?;
    header.set_word(FREE_MAP, map.first);
    header.set_word(TOTAL, map.total as u16);
    header.store(image, ROOT)?;
    (map.lowest()..map.total).try_for_each(|number| map.set_free(image, number as u16, true))
}

pub(super) struct Prodos;

impl Rules for Prodos {
    fn list(&self, image: &Image, directory: Option<Handle>) -> Result<Vec<Entry>> {
        let blocks = directory_blocks(image, directory.unwrap_or(ROOT))?;
        let used = slots(&blocks).filter(|(_, raw)| raw.storage() != 0);
        Ok(used.map(|(handle, raw)| raw.decode(handle)).collect())
    }

    fn entry(&self, image: &Image, handle: Handle) -> Result<Entry> {
        Ok(Raw::load(image, handle)?.decode(handle))
    }

    fn create(
        &self,
        image: &mut Image,
        directory: Option<Handle>,
        name: &str,
        kind: FileType,
    ) -> Result<Handle> {
        let is_directory = kind == FileType::DIRECTORY;
        let mut raw = Raw::new(if is_directory { DIRECTORY } else { SEEDLING }, name)?;
        let directory = directory.unwrap_or(ROOT);
        let blocks = directory_blocks(image, directory)?;
        let handle = match slots(&blocks).find(|(_, raw)| raw.storage() == 0) {
            Some((handle, _)) => handle,
            None => extend(image, directory, blocks[blocks.len() - 1].0)?,
        };
        let key = allocate(image)?;
        if is_directory {
            let mut header = Raw::new(DIRECTORY_HEADER, name)?;
            // ProDOS checks this byte of a directory's header before it opens it.
            header.0[TYPE] = 0x75;
            header.set_word(PARENT, handle.unit);
            header.0[PARENT + 2..].copy_from_slice(&[handle.index + 1, ENTRY as u8]);
            header.store(image, header_of(key))?;
            raw.set_length(BLOCK);
        }
        raw.0[TYPE] = kind.0;
        raw.0[ACCESS] |= 0x20;
        raw.set_word(KEY, key);
        raw.set_word(USED, 1);
        raw.set_word(HEADER, blocks[0].0);
        raw.store(image, handle)?;
        count_files(image, blocks[0].0, 1)?;
        Ok(handle)
    }

    fn length(&self, image: &Image, handle: Handle) -> Result<usize> {
        Ok(self.entry(image, handle)?.length.unwrap_or(0) as usize)
    }

    fn read_at(&self, image: &Image, handle: Handle, at: usize, into: &mut [u8]) -> Result<()> {
        let raw = Raw::load(image, handle)?;
        let directory = match raw.storage() {
            DIRECTORY.. => Some(directory_blocks(image, handle)?),
            _ => None,
        };
        for (nth, within, part) in pieces(at, into.len(), BLOCK) {
            let number = match &directory {
                Some(blocks) => blocks.get(nth).map(|(number, _)| *number),
                None => locate(image, &raw, nth)?,
            };
            if let Some(number) = number {
                into[part].copy_from_slice(&image.block(number)?[within]);
            }
        }
        Ok(())
    }

    fn write_at(&self, image: &mut Image, handle: Handle, at: usize, bytes: &[u8]) -> Result<()> {
        if at + bytes.len() > LONGEST {
            return Err(DiskError::Full);
        }
        let mut raw = Raw::load(image, handle)?;
        let written = pieces(at, bytes.len(), BLOCK).try_for_each(|(nth, within, part)| {
            let number = claim(image, &mut raw, nth)?;
            raw.set_length(raw.length().max(at + part.end));
            patch(image, number, within.start, &bytes[part])
        });
        // The entry must own the blocks that were taken before the disk filled up.
        raw.store(image, handle).and(written)
    }

    fn set_length(&self, image: &mut Image, handle: Handle, length: usize) -> Result<()> {
        if length > LONGEST {
            return Err(DiskError::Full);
        }
        let mut raw = Raw::load(image, handle)?;
        let kept = length.div_ceil(BLOCK).max(1);
        let freed = prune(image, raw.word(KEY), raw.levels()?, kept)?;
        raw.add(USED, -freed);
        while raw.levels()? > 0
            && kept <= 1 << (8 * (raw.levels()? - 1))
            && let first @ 1.. = indexed(&image.block(raw.word(KEY))?, 0)
        {
            release(image, raw.word(KEY))?;
            raw.set_word(KEY, first);
            raw.set_storage(raw.storage() - 1);
            raw.add(USED, -1);
        }
        if let Some(last) = locate(image, &raw, length / BLOCK)? {
            patch(image, last, length % BLOCK, &[0; BLOCK][length % BLOCK..])?;
        }
        raw.set_length(length);
        raw.store(image, handle)
    }

    fn delete(&self, image: &mut Image, handle: Handle) -> Result<()> {
        let mut raw = Raw::load(image, handle)?;
        if raw.storage() == DIRECTORY {
            let blocks = directory_blocks(image, handle)?;
            if slots(&blocks).any(|(_, raw)| raw.storage() != 0) {
                return Err(DiskError::NotEmpty(raw.name()));
            }
            blocks
                .iter()
                .try_for_each(|(number, _)| release(image, *number))?;
        } else {
            prune(image, raw.word(KEY), raw.levels()?, 0)?;
        }
        raw.0[0] = 0;
        raw.store(image, handle)?;
        count_files(image, raw.word(HEADER), -1)
    }

    fn update(&self, image: &mut Image, entry: &Entry) -> Result<()> {
        let mut raw = Raw::load(image, entry.handle)?;
        let before = raw.decode(entry.handle);
        if before.path != entry.path {
            raw.set_name(&entry.path)?;
            if raw.storage() == DIRECTORY {
                let mut header = Raw::load(image, header_of(raw.word(KEY)))?;
                header.set_name(&entry.path)?;
                header.store(image, header_of(raw.word(KEY)))?;
            }
        }
        raw.0[ACCESS] = match (before.locked, entry.locked) {
            (false, true) => entry.access & !UNLOCKED,
            (true, false) => entry.access | UNLOCKED,
            _ => entry.access,
        };
        if entry.handle != ROOT {
            raw.0[TYPE] = entry.kind.0;
            raw.set_word(AUXILIARY, entry.auxiliary);
            raw.0[MODIFIED..MODIFIED + 4].copy_from_slice(&entry.modified);
        }
        raw.0[CREATED..CREATED + 4].copy_from_slice(&entry.created);
        raw.store(image, entry.handle)
    }

    fn space(&self, image: &Image) -> Result<Space> {
        let (map, mut free) = (FreeMap::of(image)?, 0);
        map.each_free(image, |_| {
            free += 1;
            true
        })?;
        Ok(Space {
            free,
            total: map.total,
        })
    }
}
