//! Just enough of AmigaDOS, old and fast, to find a program on a disk image and to replace it.
//!
//! A disk is blocks of 512 bytes with the root directory in the middle. A directory is a table of
//! 72 chains of header blocks. A file's header lists up to 72 data blocks, last first, and leads on
//! to more such lists. On the old file system each data block starts with 24 bytes of its own.

use std::{collections::BTreeSet, iter::zip, sync::Arc};

use crate::Error;

const BLOCK: usize = 512;
type Block = [u8; BLOCK];
const BOOT_BLOCKS: usize = 2;
/// A double-density disk and a high-density one.
const BLOCK_COUNTS: [usize; 2] = [1760, 3520];

// Fields of a header block, counted in longs.
const TYPE: usize = 0;
const OWN_NUMBER: usize = 1;
const LISTED: usize = 2;
const CHECKSUM: usize = 5;
const TABLE: std::ops::Range<usize> = 6..78;
const BITMAP_VALID: usize = 78;
const BITMAP: usize = 79;
const SIZE: usize = 81;
const NAME: usize = 108;
const NEXT_IN_CHAIN: usize = 124;
const PARENT: usize = 125;
const NEXT_LIST: usize = 126;
const KIND: usize = 127;

// Types of block, and then kinds of header.
const HEADER: usize = 2;
const DATA: usize = 8;
const LIST: usize = 16;
const ROOT: usize = 1;
const DIRECTORY: usize = 2;
const FILE: usize = -3_i32 as u32 as usize;

// The byte after "DOS".
const FAST: u8 = 1;
const CACHED: u8 = 4;

pub(crate) fn is_disk(bytes: &[u8]) -> bool {
    bytes.starts_with(b"DOS") && bytes.get(3).is_some_and(|&flags| flags < 8)
}

fn field(block: &Block, index: usize) -> usize {
    u32::from_be_bytes(block.as_chunks().0[index]) as usize
}

fn set(block: &mut Block, index: usize, value: usize) {
    block.as_chunks_mut().0[index] = (value as u32).to_be_bytes();
}

/// Sets the field that makes all of a block's longs add up to nothing.
fn seal(block: &mut Block, checksum: usize) {
    set(block, checksum, 0);
    let sum = block.as_chunks().0.iter().fold(0_u32, |sum, long| {
        sum.wrapping_add(u32::from_be_bytes(*long))
    });
    set(block, checksum, sum.wrapping_neg() as usize);
}

/// Where a file is on its disk.
#[derive(Clone)]
struct Extent {
    header: usize,
    /// The lists that follow the header's own.
    lists: Vec<usize>,
    data: Vec<usize>,
}

/// A disk image whose directories have been read.
#[derive(Clone)]
pub(crate) struct Disk {
    bytes: Arc<[u8]>,
    /// How many blocks the file system has.
    count: usize,
    /// A block has one owner, so taking each only once ends every loop and bounds the work.
    taken: BTreeSet<usize>,
    /// Each file's path, and its blocks or the first that cannot be its own.
    files: Vec<(String, Result<Extent, usize>)>,
}

impl Disk {
    pub fn parse(bytes: Arc<[u8]>) -> Result<Self, Error> {
        // Some images have a few more cylinders than the file system uses.
        let Some(count) = BLOCK_COUNTS
            .into_iter()
            .rfind(|&count| bytes.len() >= count * BLOCK)
        else {
            let message = format!(
                "the disk image is cut off: it has {} bytes of {}",
                bytes.len(),
                BLOCK_COUNTS[0] * BLOCK
            );
            return Err(Error::with_help(message, "copy it again"));
        };
        let mut disk = Self {
            bytes,
            count,
            taken: BTreeSet::new(),
            files: Vec::new(),
        };
        let Some(root) = disk
            .take(count / 2)
            .filter(|root| (field(root, TYPE), field(root, KIND)) == (HEADER, ROOT))
        else {
            return Err(Error::with_help(
                "the disk has no AmigaDOS file system",
                "a disk with a loader of its own cannot be read; bring the executable from an installed copy",
            ));
        };
        let mut directories = vec![(String::new(), root)];
        while let Some((path, directory)) = directories.pop() {
            for mut next in TABLE.map(|slot| field(&directory, slot)) {
                while let Some(header) = disk
                    .take(next)
                    .filter(|header| field(header, TYPE) == HEADER)
                {
                    let name = &header[4 * NAME + 1..][..usize::from(header[4 * NAME]).min(30)];
                    let path =
                        path.clone() + &name.iter().copied().map(char::from).collect::<String>();
                    match field(&header, KIND) {
                        DIRECTORY => directories.push((path + "/", header)),
                        FILE => {
                            let extent = disk.extent(next);
                            disk.files.push((path, extent));
                        }
                        _ => {}
                    }
                    next = field(&header, NEXT_IN_CHAIN);
                }
            }
        }
        Ok(disk)
    }

    fn block(&self, number: usize) -> &Block {
        &self.bytes.as_chunks().0[number]
    }

    fn take(&mut self, number: usize) -> Option<Block> {
        ((BOOT_BLOCKS..self.count).contains(&number) && self.taken.insert(number))
            .then(|| *self.block(number))
    }

    /// How many of a data block's bytes are the file's.
    fn payload(&self) -> usize {
        if self.bytes[3] & FAST == 0 {
            BLOCK - 24
        } else {
            BLOCK
        }
    }

    fn extent(&mut self, header: usize) -> Result<Extent, usize> {
        let mut list = *self.block(header);
        let needed = field(&list, SIZE).div_ceil(self.payload());
        let mut extent = Extent {
            header,
            lists: Vec::new(),
            data: Vec::new(),
        };
        loop {
            for number in TABLE
                .rev()
                .take(field(&list, LISTED))
                .map(|slot| field(&list, slot))
            {
                self.take(number).ok_or(number)?;
                extent.data.push(number);
            }
            if extent.data.len() >= needed {
                return Ok(extent);
            }
            let next = field(&list, NEXT_LIST);
            list = self.take(next).ok_or(next)?;
            extent.lists.push(next);
        }
    }

    /// The path of each file. Its place in this list is its number.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(path, _)| path.as_str())
    }

    fn extent_of(&self, file: usize) -> Result<&Extent, Error> {
        let damaged = |number| {
            Error::new(format!(
                "the disk is damaged: this file leads to block {number}, which cannot be its own"
            ))
        };
        self.files[file].1.as_ref().map_err(damaged)
    }

    pub fn read(&self, file: usize) -> Result<Vec<u8>, Error> {
        let extent = self.extent_of(file)?;
        let data: Vec<&[u8]> = extent
            .data
            .iter()
            .map(|&number| &self.block(number)[BLOCK - self.payload()..])
            .collect();
        let mut contents = data.concat();
        contents.truncate(field(self.block(extent.header), SIZE));
        Ok(contents)
    }

    /// A copy of the image in which one file has other contents. It keeps the blocks that it has.
    pub fn with_file(&self, file: usize, contents: &[u8]) -> Result<Vec<u8>, Error> {
        let mut image = self.bytes.to_vec();
        let blocks = image.as_chunks_mut().0;
        let Extent {
            header,
            lists,
            data,
        } = self.resize(self.extent_of(file)?.clone(), contents.len(), blocks)?;
        for (index, (&number, piece)) in zip(&data, contents.chunks(self.payload())).enumerate() {
            let block = &mut blocks[number];
            block[BLOCK - self.payload()..][..piece.len()].copy_from_slice(piece);
            if self.payload() < BLOCK {
                let next = data.get(index + 1).copied().unwrap_or(0);
                zip(0.., [DATA, header, index + 1, piece.len(), next])
                    .for_each(|(at, value)| set(block, at, value));
                seal(block, CHECKSUM);
            }
        }
        set(&mut blocks[header], SIZE, contents.len());
        for (index, (&number, listed)) in
            zip([header].iter().chain(&lists), data.chunks(TABLE.len())).enumerate()
        {
            let block = &mut blocks[number];
            if number != header {
                [
                    (TYPE, LIST),
                    (OWN_NUMBER, number),
                    (PARENT, header),
                    (KIND, FILE),
                ]
                .into_iter()
                .for_each(|(at, value)| set(block, at, value));
            }
            set(block, LISTED, listed.len());
            TABLE
                .rev()
                .enumerate()
                .for_each(|(i, slot)| set(block, slot, listed.get(i).copied().unwrap_or(0)));
            set(block, NEXT_LIST, lists.get(index).copied().unwrap_or(0));
            seal(block, CHECKSUM);
        }
        Ok(image)
    }

    /// Takes blocks from the bitmap, or gives them back, until a file has just enough.
    fn resize(
        &self,
        mut extent: Extent,
        size: usize,
        blocks: &mut [Block],
    ) -> Result<Extent, Error> {
        if size == field(self.block(extent.header), SIZE) {
            return Ok(extent);
        }
        let refusal = |reason: &str| {
            Error::with_help(
                reason,
                "copy the executable off the disk, and pack into that",
            )
        };
        let root = self.block(self.count / 2);
        let bitmap = field(root, BITMAP);
        let sound = field(root, BITMAP_VALID) != 0
            && (BOOT_BLOCKS..self.count).contains(&bitmap)
            && !self.taken.contains(&bitmap);
        if !sound || self.bytes[3] >= CACHED {
            return Err(refusal(
                "the game cannot change size on this disk, which has a directory cache or no valid map of free blocks",
            ));
        }
        let mut map = blocks[bitmap];
        // A set bit is a free block.
        let bit = |number: usize| {
            (
                1 + (number - BOOT_BLOCKS) / 32,
                1 << ((number - BOOT_BLOCKS) % 32),
            )
        };
        let is_free =
            |&number: &usize| field(self.block(bitmap), bit(number).0) & bit(number).1 != 0;
        let mut free = (BOOT_BLOCKS..self.count)
            .filter(is_free)
            .filter(|n| *n != bitmap && !self.taken.contains(n));
        let data = size.div_ceil(self.payload());
        for (owned, needed) in [
            (&mut extent.data, data),
            (&mut extent.lists, data.saturating_sub(1) / TABLE.len()),
        ] {
            let mut changed = owned.split_off(needed.min(owned.len()));
            while owned.len() < needed {
                let number = free
                    .next()
                    .ok_or_else(|| refusal("the disk has no room for the larger game"))?;
                blocks[number] = [0; BLOCK];
                owned.push(number);
                changed.push(number);
            }
            for number in changed {
                let (at, mask) = bit(number);
                let others = field(&map, at) & !mask;
                set(
                    &mut map,
                    at,
                    if owned.contains(&number) {
                        others
                    } else {
                        others | mask
                    },
                );
            }
        }
        seal(&mut map, 0);
        blocks[bitmap] = map;
        Ok(extent)
    }
}
