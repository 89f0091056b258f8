//! Directory entries and headers, as ProDOS stores them.

use super::blocks::patch;
use crate::disk::{
    DiskError, Entry, FileType, Handle,
    error::Result,
    image::{Image, Sector},
};

pub const BLOCK: usize = 512;
pub const ENTRY: usize = 39;
pub const PER_BLOCK: u8 = 13;

/// The volume's header, which stands in for the entry that the top directory lacks.
pub const ROOT: Handle = Handle { unit: 2, index: 0 };

// Storage types. The first three are one more than the file's levels of index.
pub const SEEDLING: u8 = 1;
pub const TREE: u8 = 3;
pub const DIRECTORY: u8 = 0x0D;
pub const DIRECTORY_HEADER: u8 = 0x0E;
pub const VOLUME_HEADER: u8 = 0x0F;

// Offsets in a file's entry.
pub const TYPE: usize = 0x10;
pub const KEY: usize = 0x11;
pub const USED: usize = 0x13;
pub const LENGTH: usize = 0x15;
pub const CREATED: usize = 0x18;
pub const ACCESS: usize = 0x1E;
pub const AUXILIARY: usize = 0x1F;
pub const MODIFIED: usize = 0x21;
pub const HEADER: usize = 0x25;
// Offsets in a header.
pub const SHAPE: usize = 0x1F;
pub const FILE_COUNT: usize = 0x21;
pub const FREE_MAP: usize = 0x23;
pub const PARENT: usize = 0x23;
pub const TOTAL: usize = 0x25;

/// The access bits that allow deleting, renaming and writing.
pub const UNLOCKED: u8 = 0xC2;

/// Whether ProDOS allows this as the name of a file: a letter, then up to 14 letters, digits and dots.
pub fn is_prodos_name(name: &str) -> bool {
    name.len() <= 15
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.')
}

/// The count of blocks, if this is the start of a volume directory.
pub fn size_claimed(key: &Sector) -> Option<usize> {
    let header = Raw::at(key, 0);
    let plausible =
        header.storage() == VOLUME_HEADER && header.0[SHAPE..SHAPE + 2] == [ENTRY as u8, PER_BLOCK];
    plausible.then(|| header.word(TOTAL).into())
}

/// An entry or a header as it is stored.
#[derive(Clone, Copy)]
pub struct Raw(pub [u8; ENTRY]);

impl Raw {
    pub fn new(storage: u8, name: &str) -> Result<Self> {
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

    pub fn at(block: &[u8], index: u8) -> Self {
        Self(std::array::from_fn(|i| block[Self::offset(index) + i]))
    }

    pub fn load(image: &Image, handle: Handle) -> Result<Self> {
        Ok(Self::at(&image.block(handle.unit)?, handle.index))
    }

    pub fn store(&self, image: &mut Image, handle: Handle) -> Result<()> {
        patch(image, handle.unit, Self::offset(handle.index), &self.0)
    }

    pub fn storage(&self) -> u8 {
        self.0[0] >> 4
    }

    pub fn set_storage(&mut self, storage: u8) {
        self.0[0] = storage << 4 | self.0[0] & 0x0F;
    }

    pub fn name(&self) -> String {
        let name = &self.0[1..=usize::from(self.0[0] & 0x0F)];
        name.iter().map(|byte| char::from(byte & 0x7F)).collect()
    }

    pub fn set_name(&mut self, name: &str) -> Result<()> {
        if !is_prodos_name(name) {
            return Err(DiskError::BadName(name.to_owned()));
        }
        self.0[0] = self.0[0] & 0xF0 | name.len() as u8;
        self.0[1..16].fill(0);
        self.0[1..=name.len()].copy_from_slice(name.to_ascii_uppercase().as_bytes());
        Ok(())
    }

    pub fn word(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    pub fn set_word(&mut self, at: usize, word: u16) {
        self.0[at..at + 2].copy_from_slice(&word.to_le_bytes());
    }

    pub fn add(&mut self, at: usize, more: i32) {
        self.set_word(
            at,
            (i32::from(self.word(at)) + more).clamp(0, 0xFFFF) as u16,
        );
    }

    pub fn length(&self) -> usize {
        usize::from(self.word(LENGTH)) | usize::from(self.0[LENGTH + 2]) << 16
    }

    pub fn set_length(&mut self, length: usize) {
        self.0[LENGTH..LENGTH + 3].copy_from_slice(&length.to_le_bytes()[..3]);
    }

    /// How many indexes lie between an ordinary file's entry and its data.
    pub fn levels(&self) -> Result<u32> {
        match self.storage() {
            storage @ SEEDLING..=TREE => Ok(u32::from(storage - SEEDLING)),
            _ => Err(DiskError::NotPlain(self.name())),
        }
    }

    pub fn decode(&self, handle: Handle) -> Entry {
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
