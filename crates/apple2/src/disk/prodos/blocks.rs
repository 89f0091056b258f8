//! Taking and freeing blocks, and finding a file's own through its indexes.

use super::entry::{BLOCK, FREE_MAP, KEY, ROOT, Raw, TOTAL, USED};
use crate::disk::{
    DiskError,
    error::{Result, damaged},
    image::{Block, Image},
};

pub fn patch(image: &mut Image, number: u16, at: usize, bytes: &[u8]) -> Result<()> {
    let mut block = image.block(number)?;
    block[at..at + bytes.len()].copy_from_slice(bytes);
    image.set_block(number, &block)
}

/// The map of free blocks, in which a set bit is a free block.
pub struct FreeMap {
    pub first: u16,
    pub total: usize,
}

impl FreeMap {
    const PER_BLOCK: usize = BLOCK * 8;

    pub fn of(image: &Image) -> Result<Self> {
        let header = Raw::load(image, ROOT)?;
        Ok(Self {
            first: header.word(FREE_MAP),
            total: header.word(TOTAL).into(),
        })
    }

    /// The first block that a file may have.
    pub fn lowest(&self) -> usize {
        usize::from(self.first) + self.total.div_ceil(Self::PER_BLOCK)
    }

    fn part(&self, number: usize) -> u16 {
        self.first.saturating_add((number / Self::PER_BLOCK) as u16)
    }

    /// Visits the free blocks in order, for as long as `visit` returns true.
    pub fn each_free(&self, image: &Image, mut visit: impl FnMut(u16) -> bool) -> Result<()> {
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

    pub fn set_free(&self, image: &mut Image, number: u16, free: bool) -> Result<()> {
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
pub fn allocate(image: &mut Image) -> Result<u16> {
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

pub fn release(image: &mut Image, number: u16) -> Result<()> {
    FreeMap::of(image)?.set_free(image, number, true)
}

pub fn indexed(index: &Block, slot: usize) -> u16 {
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
pub fn locate(image: &Image, raw: &Raw, nth: usize) -> Result<Option<u16>> {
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
pub fn claim(image: &mut Image, raw: &mut Raw, nth: usize) -> Result<u16> {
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
pub fn prune(image: &mut Image, number: u16, levels: u32, kept: usize) -> Result<i32> {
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
