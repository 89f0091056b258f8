//! How sectors are spelt in nibbles, on 5.25-inch and 3.5-inch disks.
//!
//! Only 64 nibbles may stand in a data field, so each carries six bits. The two sizes of disk differ
//! in how they gather the other two bits of each byte, and in their checksums.

use crate::disk::image::SECTOR;

const ADDRESS_MARK: [u8; 3] = [0xD5, 0xAA, 0x96];
const DATA_MARK: [u8; 3] = [0xD5, 0xAA, 0xAD];
/// A data field begins within this many nibbles of its address.
const LONGEST_GAP: usize = 64;

/// The nibble for each six bits.
const NIBBLES: &[u8; 64] = b"\x96\x97\x9A\x9B\x9D\x9E\x9F\xA6\xA7\xAB\xAC\xAD\xAE\xAF\xB2\xB3\
    \xB4\xB5\xB6\xB7\xB9\xBA\xBB\xBC\xBD\xBE\xBF\xCB\xCD\xCE\xCF\xD3\
    \xD6\xD7\xD9\xDA\xDB\xDC\xDD\xDE\xDF\xE5\xE6\xE7\xE9\xEA\xEB\xEC\
    \xED\xEE\xEF\xF2\xF3\xF4\xF5\xF6\xF7\xF9\xFA\xFB\xFC\xFD\xFE\xFF";
/// The six bits of each nibble, or more than six if it has none.
const SIXES: [u8; 256] = {
    let (mut sixes, mut six) = ([0xFF; 256], 0);
    while six < NIBBLES.len() {
        sixes[NIBBLES[six] as usize] = six as u8;
        six += 1;
    }
    sixes
};

/// A 5.25-inch sector starts with the low bits of all its bytes, in this many nibbles.
const LOW_BITS: usize = SECTOR.div_ceil(3);
/// A 3.5-inch block has this many bytes before its data, which ProDOS does not use.
const TAGS: usize = 12;
const TAGGED_BLOCK: usize = TAGS + 2 * SECTOR;

/// A kind of disk.
#[derive(Clone, Copy)]
pub(super) enum Format {
    /// 5.25 inches: 35 tracks of 16 sectors.
    Floppy,
    /// 3.5 inches: 80 tracks a side, of 12 blocks at the rim down to 8 at the hub.
    Rigid { sides: usize },
}

/// A data field whose checksum is right.
#[derive(Clone)]
pub(super) struct Field {
    /// Its place among the nibbles of its track.
    pub start: usize,
    pub bytes: Vec<u8>,
}

impl Format {
    pub fn sectors(self) -> usize {
        match self {
            Self::Floppy => 35 * 16,
            Self::Rigid { sides } => 1600 * sides,
        }
    }

    /// The track that has a sector, the number of its field there, and its place in that field.
    pub fn locate(self, sector: usize) -> Option<(usize, usize, usize)> {
        let Self::Rigid { sides } = self else {
            // ProDOS takes every other sector, and so a track in two turns.
            let slot = sector % 8 * 2 + sector % 16 / 8;
            return (sector < self.sectors()).then_some((sector / 16, slot, 0));
        };
        let (mut block, zone_tracks) = (sector / 2, 16 * sides);
        for (zone, blocks) in (8..=12).rev().enumerate() {
            if block < zone_tracks * blocks {
                return Some((
                    zone * zone_tracks + block / blocks,
                    block % blocks,
                    TAGS + sector % 2 * SECTOR,
                ));
            }
            block -= zone_tracks * blocks;
        }
        None
    }

    /// The data fields of a track, by number.
    pub fn fields(self, nibbles: &[u8]) -> Vec<Option<Field>> {
        let mut fields = vec![None; 16];
        let after = |mark: [u8; 3], from: usize, most: usize| {
            let mut threes = nibbles.get(from..)?.windows(3).take(most);
            Some(from + threes.position(|three| three == mark)? + 3)
        };
        let mut at = 0;
        while let Some(address) = after(ADDRESS_MARK, at, usize::MAX) {
            at = address;
            if let Some(slot) = self.number(&nibbles[address..])
                && let Some(field @ None) = fields.get_mut(slot)
                && let Some(data) = after(DATA_MARK, address, LONGEST_GAP)
                // A 3.5-inch field says its number again.
                && let start = data + usize::from(matches!(self, Self::Rigid { .. }))
                && let Some(bytes) = nibbles.get(start..).and_then(|rest| self.decode(rest))
            {
                at = start + bytes.len() * 4 / 3;
                *field = Some(Field { start, bytes });
            }
        }
        fields
    }

    /// The number that an address field gives, if its checksum is right.
    fn number(self, address: &[u8]) -> Option<usize> {
        let (number, parts) = match self {
            Self::Floppy => {
                let pairs = address.get(..8)?.as_chunks().0.iter();
                (2, pairs.map(|&[odd, even]| (odd << 1 | 1) & even).collect())
            }
            Self::Rigid { .. } => (1, sixes(address, 5)?),
        };
        (parts.iter().fold(0, |sum, part| sum ^ part) == 0).then(|| parts[number].into())
    }

    fn decode(self, nibbles: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Floppy => decode_sector(sixes(nibbles, LOW_BITS + SECTOR + 1)?),
            Self::Rigid { .. } => {
                decode_block(&sixes(nibbles, (4 * TAGGED_BLOCK).div_ceil(3) + 4)?)
            }
        }
    }

    /// The nibbles of a field's bytes and their checksum.
    pub fn encode(self, bytes: &[u8]) -> impl Iterator<Item = u8> {
        let sixes = match self {
            Self::Floppy => encode_sector(bytes),
            Self::Rigid { .. } => encode_block(bytes),
        };
        sixes.into_iter().map(|six| NIBBLES[usize::from(six)])
    }
}

fn sixes(nibbles: &[u8], count: usize) -> Option<Vec<u8>> {
    let sixes: Vec<u8> = nibbles
        .get(..count)?
        .iter()
        .map(|&nibble| SIXES[usize::from(nibble)])
        .collect();
    (sixes.iter().fold(0, |all, six| all | six) < 64).then_some(sixes)
}

/// The two low bits change places.
fn swapped(bits: u8) -> u8 {
    (bits & 1) << 1 | bits >> 1 & 1
}

/// Each six is stored as its difference from the one before, and the last as it is.
fn decode_sector(mut sixes: Vec<u8>) -> Option<Vec<u8>> {
    let mut last = 0;
    for six in &mut sixes {
        last ^= *six;
        *six = last;
    }
    let (low, high) = sixes.split_at(LOW_BITS);
    let byte = |at: usize| high[at] << 2 | swapped(low[at % LOW_BITS] >> (at / LOW_BITS * 2));
    (last == 0).then(|| (0..SECTOR).map(byte).collect())
}

fn encode_sector(bytes: &[u8]) -> Vec<u8> {
    let mut low = [0; LOW_BITS];
    for (at, &byte) in bytes.iter().enumerate() {
        low[at % LOW_BITS] |= swapped(byte) << (at / LOW_BITS * 2);
    }
    let sixes = low.into_iter().chain(bytes.iter().map(|byte| byte >> 2));
    let mut last = 0;
    sixes
        .chain([0])
        .map(|six| six ^ std::mem::replace(&mut last, six))
        .collect()
}

/// Scrambles or unscrambles a block's bytes, each by the sum that the one before went into, and
/// gives the three sums.
fn scramble(bytes: &mut [u8], undo: bool) -> [u8; 3] {
    let (mut sums, mut carry) = ([0_u8; 3], false);
    for (at, byte) in bytes.iter_mut().enumerate() {
        if at % 3 == 0 {
            (sums[2], carry) = (sums[2].rotate_left(1), sums[2] >= 0x80);
        }
        let other = *byte ^ sums[(at + 2) % 3];
        (sums[at % 3], carry) = sums[at % 3].carrying_add(if undo { other } else { *byte }, carry);
        *byte = other;
    }
    sums
}

/// Each three bytes are a six with all their top bits, and then the rest of each.
fn decode_block(sixes: &[u8]) -> Option<Vec<u8>> {
    let join = |sixes: &[u8]| -> Vec<u8> {
        let groups = sixes.chunks(4);
        groups
            .flat_map(|four| (1..four.len()).map(move |n| four[0] << (2 * n) & 0xC0 | four[n]))
            .collect()
    };
    let (body, sums) = sixes.split_last_chunk::<4>()?;
    let mut bytes = join(body);
    (join(sums) == scramble(&mut bytes, true)).then_some(bytes)
}

fn encode_block(bytes: &[u8]) -> Vec<u8> {
    let (mut bytes, mut sixes) = (bytes.to_vec(), Vec::new());
    let sums = scramble(&mut bytes, false);
    for three in bytes.chunks(3).chain([&sums[..]]) {
        sixes.push(
            (1..)
                .zip(three)
                .fold(0, |tops, (n, byte)| tops | (byte & 0xC0) >> (2 * n)),
        );
        sixes.extend(three.iter().map(|byte| byte & 0x3F));
    }
    sixes
}
