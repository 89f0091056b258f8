//! Sectors of WOZ and NIB images.
//!
//! A track is a ring of bits. The drive makes a *nibble* of each eight that begin with a one, and
//! passes over the zeros between. Among the nibbles, each sector is an address field and then a data
//! field. A track is decoded when it is first wanted, and a sector is written by putting each new
//! nibble in the place of an old one, so the rest of the image stays the same to the bit.

mod fields;
mod woz;

use std::{collections::BTreeMap, sync::OnceLock};

use fields::{Field, Format};

use super::{
    DiskError,
    container::NIB_SIZES,
    error::{Result, damaged},
    image::{SECTOR, Sector},
};

/// Reading goes this many bits past the end of the ring, which is enough for any sector that spans it.
const OVERLAP: usize = 8192;

/// Where a track's bits are in its image.
#[derive(Clone, Copy, Default)]
struct Ring {
    start: usize,
    bits: usize,
}

pub(super) struct Nibbles {
    format: Format,
    is_woz: bool,
    /// In the order of their sectors, each with its data fields once they have been looked for.
    tracks: Vec<(Ring, OnceLock<Vec<Option<Field>>>)>,
}

impl Nibbles {
    pub fn open(image: &[u8]) -> Result<Self> {
        let is_woz = image.starts_with(b"WOZ");
        let (format, rings) = if is_woz {
            woz::rings(image)?
        } else if NIB_SIZES.contains(&image.len()) {
            let length = image.len() / 35;
            let ring = |track| Ring {
                start: track * length,
                bits: 8 * length,
            };
            (Format::Floppy, (0..35).map(ring).collect())
        } else {
            return damaged("its tracks cannot be made out");
        };
        let tracks = rings
            .into_iter()
            .map(|ring| (ring, OnceLock::new()))
            .collect();
        let nibbles = Self {
            format,
            is_woz,
            tracks,
        };
        if (0..nibbles.sectors()).all(|sector| nibbles.read(image, sector).is_none()) {
            return Err(DiskError::NeedsEmulator(
                "its tracks are not in the standard 16-sector or 3.5-inch format".into(),
            ));
        }
        Ok(nibbles)
    }

    pub fn sectors(&self) -> usize {
        self.format.sectors()
    }

    /// A sector of the image that was opened, if it can be read.
    pub fn read(&self, image: &[u8], sector: usize) -> Option<Sector> {
        let (track, slot, offset) = self.format.locate(sector)?;
        self.field(image, track, slot)?.bytes[offset..]
            .first_chunk()
            .copied()
    }

    fn field(&self, image: &[u8], track: usize, slot: usize) -> Option<&Field> {
        let (ring, fields) = &self.tracks[track];
        let find = || {
            let mut nibbles = Vec::with_capacity((ring.bits + OVERLAP) / 8 + 1);
            self.turn(image, *ring, |nibble, _| nibbles.push(nibble));
            self.format.fields(&nibbles)
        };
        fields.get_or_init(find)[slot].as_ref()
    }

    /// Gives each nibble of a track, with the number of its first bit.
    fn turn(&self, image: &[u8], ring: Ring, mut each: impl FnMut(u8, usize)) {
        if ring.bits < OVERLAP {
            return;
        }
        let bytes = &image[ring.start..][..ring.bits.div_ceil(8)];
        let bit = |at: usize| bytes[at / 8] >> (7 - at % 8) & 1;
        let mut passed = 0;
        while passed < ring.bits + OVERLAP {
            let at = passed.checked_sub(ring.bits).unwrap_or(passed);
            let nibble = match bytes[at / 8..].first_chunk() {
                Some(&pair) if at + 8 <= ring.bits => {
                    (u16::from_be_bytes(pair) >> (8 - at % 8)) as u8
                }
                _ => (at..at + 8).fold(0, |nibble, at| nibble << 1 | bit(at % ring.bits)),
            };
            // A NIB image has no bits between its nibbles.
            if nibble < 0x80 && self.is_woz {
                passed += nibble.leading_zeros() as usize;
            } else {
                each(nibble, at);
                passed += 8;
            }
        }
    }

    /// Changes sectors in a copy of the image that was opened.
    pub fn write<'a>(
        &self,
        original: &[u8],
        copy: &mut [u8],
        sectors: impl Iterator<Item = (usize, &'a Sector)>,
    ) -> Result<()> {
        let mut changed: BTreeMap<usize, BTreeMap<usize, Field>> = BTreeMap::new();
        for (sector, data) in sectors {
            let found = self
                .format
                .locate(sector)
                .and_then(|place @ (track, slot, _)| {
                    Some((place, self.field(original, track, slot)?))
                });
            let Some(((track, slot, offset), field)) = found else {
                return damaged(format!("block {} cannot be written", sector / 2));
            };
            let field = changed
                .entry(track)
                .or_default()
                .entry(slot)
                .or_insert_with(|| field.clone());
            field.bytes[offset..][..SECTOR].copy_from_slice(data);
        }
        for (&track, fields) in &changed {
            let (ring, mut places) = (self.tracks[track].0, Vec::new());
            self.turn(original, ring, |_, at| places.push(at));
            for field in fields.values() {
                for (nibble, &first) in self.format.encode(&field.bytes).zip(&places[field.start..])
                {
                    for n in 0..8 {
                        let at = (first + n) % ring.bits;
                        let byte = &mut copy[ring.start + at / 8];
                        *byte = *byte & !(0x80 >> (at % 8)) | (nibble << n & 0x80) >> (at % 8);
                    }
                }
            }
        }
        if self.is_woz && !changed.is_empty() {
            woz::seal(copy);
        }
        Ok(())
    }
}
