//! A disk's sectors: those of an original that never changes, and over them those written since.
//!
//! Sectors are numbered in ProDOS order on every disk, so that block n is sectors 2n and 2n + 1.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteArray;

use super::{
    container::{Coding, Container, Layout, layout},
    error::{Result, damaged},
    nibbles::Nibbles,
};

pub(super) const SECTOR: usize = 256;
pub(super) const TRACK: usize = 16 * SECTOR;

pub(super) type Sector = [u8; SECTOR];
pub(super) type Block = [u8; 2 * SECTOR];

/// Turns a sector's number in DOS 3.3's order into its number in ProDOS's, or back.
pub(super) fn other_order(sector: usize) -> usize {
    match sector % 16 {
        0 | 15 => sector,
        within => sector - within + 15 - within,
    }
}

/// The sectors in which a disk differs from its original image.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Changes(BTreeMap<u32, Arc<ByteArray<SECTOR>>>);

impl Changes {
    /// How many 256-byte sectors differ.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the disk is as its original.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Debug for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

struct Original {
    bytes: Arc<[u8]>,
    layout: Layout,
    sectors: usize,
    nibbles: Option<Nibbles>,
}

impl Original {
    fn data(&self) -> &[u8] {
        &self.bytes[self.layout.data.clone()]
    }

    fn read(&self, sector: usize) -> Option<Sector> {
        match &self.nibbles {
            _ if sector >= self.sectors => None,
            Some(nibbles) => nibbles.read(self.data(), sector),
            None => self.data()[self.layout.coding.offset(sector)..]
                .first_chunk()
                .copied(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Image {
    original: Arc<Original>,
    changes: Changes,
}

impl Image {
    pub fn open(bytes: Arc<[u8]>) -> Result<Self> {
        Self::laid_out(layout(&bytes)?, bytes)
    }

    /// An image of zeros, in the order that suits a file system.
    pub fn blank(container: Container, coding: Coding, size: usize) -> Result<Self> {
        let layout = Layout {
            container,
            coding,
            data: 0..size,
        };
        Self::laid_out(layout, vec![0; size].into())
    }

    fn laid_out(layout: Layout, bytes: Arc<[u8]>) -> Result<Self> {
        let data = &bytes[layout.data.clone()];
        let (sectors, nibbles) = match layout.coding {
            Coding::DosOrder => (data.len() / TRACK * 16, None),
            Coding::ProdosOrder => (data.len() / SECTOR, None),
            Coding::Nibbles => Nibbles::open(data).map(|n| (n.sectors(), Some(n)))?,
        };
        Ok(Self {
            original: Arc::new(Original {
                bytes,
                layout,
                sectors,
                nibbles,
            }),
            changes: Changes::default(),
        })
    }

    pub fn container(&self) -> Container {
        self.original.layout.container
    }

    pub fn sectors(&self) -> usize {
        self.original.sectors
    }

    pub fn read(&self, sector: usize) -> Option<Sector> {
        match self.changes.0.get(&(sector as u32)) {
            Some(changed) => Some(changed.into_array()),
            None => self.original.read(sector),
        }
    }

    /// Says whether the disk has such a sector.
    #[must_use]
    pub fn write(&mut self, sector: usize, data: &Sector) -> bool {
        // Equal disks must give equal snapshots, so a sector written back as it was is no change.
        match self.original.read(sector) {
            None => return false,
            Some(original) if original == *data => self.changes.0.remove(&(sector as u32)),
            Some(_) => self
                .changes
                .0
                .insert(sector as u32, Arc::new(ByteArray::new(*data))),
        };
        true
    }

    pub fn block(&self, number: u16) -> Result<Block> {
        let mut block = [0; 2 * SECTOR];
        for (half, into) in block.as_chunks_mut().0.iter_mut().enumerate() {
            match self.read(usize::from(number) * 2 + half) {
                Some(sector) => *into = sector,
                None => return self.missing_block(number),
            }
        }
        Ok(block)
    }

    pub fn set_block(&mut self, number: u16, block: &Block) -> Result<()> {
        let mut halves = block.as_chunks().0.iter().enumerate();
        match halves.all(|(half, data)| self.write(usize::from(number) * 2 + half, data)) {
            true => Ok(()),
            false => self.missing_block(number),
        }
    }

    fn missing_block<T>(&self, number: u16) -> Result<T> {
        match usize::from(number) * 2 < self.sectors() {
            true => damaged(format!("block {number} cannot be read")),
            false => damaged(format!(
                "it refers to block {number}, which is past its end"
            )),
        }
    }

    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn set_changes(&mut self, changes: Changes) -> Result<()> {
        match changes.0.last_key_value() {
            Some((&last, _)) if last as usize >= self.sectors() => {
                damaged("its saved changes belong to a larger disk")
            }
            _ => {
                self.changes = changes;
                Ok(())
            }
        }
    }

    /// Takes on the contents of another image of the same size.
    pub fn adopt(&mut self, other: &Self) -> Result<()> {
        if other.sectors() != self.sectors() {
            return damaged("its working copy is not of the same size");
        }
        self.changes = Changes::default();
        for sector in 0..self.sectors() {
            // A sector that is unreadable on either disk was never written.
            if let Some(data) = other.read(sector) {
                let _ = self.write(sector, &data);
            }
        }
        Ok(())
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let Original {
            bytes,
            layout,
            nibbles,
            ..
        } = &*self.original;
        let mut bytes = bytes.to_vec();
        let copy = &mut bytes[layout.data.clone()];
        let changes = self
            .changes
            .0
            .iter()
            .map(|(&n, data)| (n as usize, &***data));
        if let Some(nibbles) = nibbles {
            nibbles.write(self.original.data(), copy, changes)?;
        } else {
            for (sector, data) in changes {
                copy[layout.coding.offset(sector)..][..SECTOR].copy_from_slice(data);
            }
        }
        Ok(bytes)
    }
}
