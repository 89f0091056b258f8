//! Sectors of WOZ and NIB images. This is the only module that calls a2kit.
//!
//! Finding a sector in a stream of bits is slow beside all else, so a track is decoded when it is first
//! wanted. a2kit trusts a WOZ file's own sizes and offsets, so they are checked here first.

use std::{collections::BTreeMap, ops::Range};

use a2kit::{
    bios::{Block, blocks::apple::ts_from_prodos_block},
    img::{DiskImage, Track, names, nib::Nib, woz1::Woz1, woz2::Woz2},
};

use super::{
    DiskError,
    error::{Result, damaged},
    image::{SECTOR, Sector, other_order},
};

pub(super) struct Nibbles {
    tracks: Box<dyn DiskImage + Send>,
    decoded: BTreeMap<usize, Option<Sector>>,
}

impl Nibbles {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        fn parse<T: DiskImage + Send + 'static>(bytes: &[u8]) -> Result<Box<dyn DiskImage + Send>> {
            match T::from_bytes(bytes) {
                Ok(image) => Ok(Box::new(image)),
                Err(_) => damaged("its tracks cannot be made out"),
            }
        }
        let tracks = match bytes.get(..4) {
            Some(b"WOZ1") => {
                check_woz(bytes, check_woz1_tracks).and_then(|()| parse::<Woz1>(bytes))
            }
            Some(b"WOZ2") => {
                check_woz(bytes, check_woz2_tracks).and_then(|()| parse::<Woz2>(bytes))
            }
            _ => parse::<Nib>(bytes),
        }?;
        let nibbles = Self {
            tracks,
            decoded: BTreeMap::new(),
        };
        match nibbles.sectors() {
            0 => Err(DiskError::NeedsEmulator(
                "its tracks are not in the standard 16-sector or 3.5-inch format".into(),
            )),
            _ => Ok(nibbles),
        }
    }

    pub fn sectors(&self) -> usize {
        match self.tracks.kind() {
            names::A2_DOS33_KIND => 560,
            names::A2_400_KIND => 1600,
            names::A2_800_KIND => 3200,
            _ => 0,
        }
    }

    /// The sectors that are stored together with this one, and a2kit's name for them.
    fn unit(&self, sector: usize) -> (Range<usize>, Block) {
        match self.tracks.kind() {
            names::A2_DOS33_KIND => (
                sector..sector + 1,
                Block::DO([sector / 16, other_order(sector % 16)]),
            ),
            _ => (sector & !1..(sector | 1) + 1, Block::PO(sector / 2)),
        }
    }

    /// A sector below [`sectors`](Self::sectors), if it can be read.
    pub fn read(&mut self, sector: usize) -> Option<Sector> {
        if !self.decoded.contains_key(&sector) {
            match self.tracks.kind() {
                // In the order in which they pass the head, a track's sectors take one turn in all.
                names::A2_DOS33_KIND => {
                    (0..16).for_each(|n| self.decode(sector / 16 * 16 + n / 2 + n % 2 * 8))
                }
                _ => self.decode(sector),
            }
        }
        self.decoded[&sector]
    }

    fn decode(&mut self, sector: usize) {
        let (sectors, block) = self.unit(sector);
        let bytes = self.tracks.read_block(block).unwrap_or_default();
        let mut parts = bytes.as_chunks::<SECTOR>().0.iter().copied();
        self.decoded.extend(sectors.map(|n| (n, parts.next())));
    }

    pub fn write(&mut self, sector: usize, data: &Sector) -> Result<()> {
        let (sectors, block) = self.unit(sector);
        let mut bytes = Vec::new();
        for n in sectors {
            bytes.extend(if n == sector {
                *data
            } else {
                self.read(n).unwrap_or([0; SECTOR])
            });
        }
        self.decoded.insert(sector, Some(*data));
        let written = self.tracks.write_block(block, &bytes);
        written.or_else(|_| damaged(format!("block {} cannot be written", sector / 2)))
    }

    /// The sectors on tracks whose bits are not the same in the two images.
    pub fn unlike(&mut self, other: &mut Self) -> Vec<usize> {
        let (kind, sectors) = (self.tracks.kind(), self.sectors());
        let mut same = BTreeMap::new();
        let unlike = |&sector: &usize| {
            let track = ts_from_prodos_block(sector / 2, &kind).map_or(0, |found| found[0][0]);
            let bits = |image: &mut Self| image.tracks.get_track_buf(Track::Num(track)).ok();
            !*same
                .entry(track)
                .or_insert_with(|| bits(self) == bits(other))
        };
        (0..sectors).filter(unlike).collect()
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.tracks.to_bytes()
    }
}

fn number(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .rev()
        .fold(0, |n, &byte| n << 8 | usize::from(byte))
}

/// Where the format puts the data of the INFO, TMAP and TRKS chunks.
const INFO: usize = 20;
const TMAP: Range<usize> = 88..248;
const TRKS: usize = 256;

/// `tracks` checks the TRKS chunk, and says whether each of its tracks has bits.
fn check_woz(bytes: &[u8], tracks: fn(&[u8]) -> Option<Vec<bool>>) -> Result<()> {
    let size = bytes.get(TRKS - 4..TRKS).map_or(0, number);
    if bytes.len() < TRKS.saturating_add(size) {
        return Err(DiskError::CutOff {
            found: bytes.len(),
            expected: TRKS.saturating_add(size),
        });
    }
    let in_place = bytes[INFO - 8..INFO] == *b"INFO\x3C\0\0\0"
        && bytes[TMAP.start - 8..TMAP.start] == *b"TMAP\xA0\0\0\0"
        && bytes[TRKS - 8..TRKS - 4] == *b"TRKS";
    let sound_kind = match (
        bytes[3],
        bytes[INFO + 1],
        bytes[INFO + 37],
        bytes[INFO + 38],
    ) {
        (b'1', disk, ..) => disk == 1,
        (_, 1, sides, boot) => sides == 1 && boot <= 3,
        (_, disk, sides, _) => disk == 2 && matches!(sides, 1 | 2),
    };
    if !in_place || !sound_kind {
        return damaged("its WOZ header is not as the format requires");
    }
    let mut rest = &bytes[TRKS + size..];
    while let Some((head, after)) = rest.split_first_chunk::<8>() {
        match &head[..4] {
            b"FLUX" => return Err(DiskError::NeedsEmulator("it has flux tracks".into())),
            b"INFO" | b"TMAP" | b"TRKS" => return damaged("it has a WOZ chunk twice"),
            _ => rest = after.get(number(&head[4..])..).unwrap_or_default(),
        }
    }
    let Some(has_bits) = tracks(&bytes[TRKS..TRKS + size]) else {
        return damaged("a track lies outside the file");
    };
    let mapped = |&index: &u8| index == 0xFF || has_bits.get(usize::from(index)) == Some(&true);
    match bytes[TMAP].iter().all(mapped) {
        true => Ok(()),
        false => damaged("its map of tracks names one that is not there"),
    }
}

/// Fewer bits than one sector has cannot be a track.
const FEWEST_BITS: usize = 4096;

fn check_woz1_tracks(chunk: &[u8]) -> Option<Vec<bool>> {
    let (tracks, []) = chunk.as_chunks::<6656>() else {
        return None;
    };
    let check = |track: &[u8; 6656]| {
        let (used, bits) = (number(&track[6646..6648]), number(&track[6648..6650]));
        (used <= 6646 && bits <= used * 8).then_some(bits >= FEWEST_BITS)
    };
    tracks.iter().map(check).collect()
}

fn check_woz2_tracks(chunk: &[u8]) -> Option<Vec<bool>> {
    let (table, data) = chunk.split_at_checked(1280)?;
    let check = |track: &[u8; 8]| {
        let [first, blocks, bits] = [&track[..2], &track[2..4], &track[4..]].map(number);
        let inside = first >= 3 && (first - 3 + blocks) * 512 <= data.len();
        ((inside || first + blocks == 0) && blocks <= 64 && bits <= blocks * 4096)
            .then_some(bits >= FEWEST_BITS)
    };
    table.as_chunks().0.iter().map(check).collect()
}
