//! Where the tracks of a WOZ file are.
//!
//! After a header with a checksum come named chunks. INFO gives the kind of disk, TMAP says which
//! track lies under each position of the head, and TRKS has the tracks.

use std::{collections::BTreeMap, ops::Range};

use super::{Format, Ring};
use crate::disk::{
    DiskError,
    error::{Result, damaged},
};

const CHECKSUM: Range<usize> = 8..12;
const NO_TRACK: u8 = 0xFF;
/// In version 1, each track has this much room, which ends in its lengths.
const ROOM: usize = 6656;
/// Several times what any disk holds on a track.
const MOST_BITS: usize = 1 << 18;

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rfold(0, |n, &byte| n << 8 | usize::from(byte))
}

/// Where each chunk's data is. The last may run past the end of the file.
fn chunks(image: &[u8]) -> BTreeMap<&[u8], Range<usize>> {
    let (mut chunks, mut at) = (BTreeMap::new(), CHECKSUM.end);
    while let Some(head) = image.get(at..).and_then(<[u8]>::first_chunk::<8>)
        && head[..4].iter().all(u8::is_ascii_uppercase)
    {
        let data = at + 8..(at + 8).saturating_add(number(&head[4..]));
        at = data.end;
        chunks.entry(&head[..4]).or_insert(data);
    }
    chunks
}

/// The kind of disk, and its tracks in the order of their sectors.
pub(super) fn rings(image: &[u8]) -> Result<(Format, Vec<Ring>)> {
    let chunks = chunks(image);
    let [info, map, tracks, flux] =
        [b"INFO", b"TMAP", b"TRKS", b"FLUX"].map(|name| chunks.get(&name[..]).cloned());
    // No file's tracks begin before its 256th byte.
    let (found, expected) = (
        image.len(),
        tracks.as_ref().map_or(256, |tracks| tracks.end),
    );
    if found < expected {
        return Err(DiskError::CutOff { found, expected });
    }
    if flux.is_some() {
        return Err(DiskError::NeedsEmulator("it has flux tracks".into()));
    }
    let whole =
        |chunk: Option<Range<usize>>, length| image.get(chunk?).filter(|data| data.len() == length);
    let first_version = image[3] == b'1';
    let format = whole(info, 60).and_then(|info| match (info[1], info[37]) {
        (1, _) => Some(Format::Floppy),
        (2, sides @ (1 | 2)) if !first_version => Some(Format::Rigid {
            sides: sides.into(),
        }),
        _ => None,
    });
    let (Some(format), Some(map), Some(tracks)) = (format, whole(map, 160), tracks) else {
        return damaged("its WOZ header is not as the format requires");
    };
    let ring = |index: usize| {
        let (start, bits) = if first_version {
            let room = image[tracks.clone()].chunks_exact(ROOM).nth(index)?;
            (tracks.start + index * ROOM, number(&room[6648..6650]))
        } else {
            let entry = image[tracks.clone()].chunks_exact(8).take(160).nth(index)?;
            (512 * number(&entry[..2]), number(&entry[4..]))
        };
        let inside = start >= tracks.start && start + bits.div_ceil(8) <= tracks.end;
        (bits == 0 || (inside && bits <= MOST_BITS)).then_some(Ring { start, bits })
    };
    // A 5.25-inch disk is mapped in quarter tracks, and a 3.5-inch one as if it had two sides.
    let (step, count) = match format {
        Format::Floppy => (4, 35),
        Format::Rigid { sides } => (2 / sides, 80 * sides),
    };
    let under_head = |&index: &u8| match index {
        NO_TRACK => Some(Ring::default()),
        _ => ring(index.into()),
    };
    match map
        .iter()
        .step_by(step)
        .take(count)
        .map(under_head)
        .collect()
    {
        Some(rings) => Ok((format, rings)),
        None => damaged("a track lies outside the file"),
    }
}

/// Sets the checksum of a file that has been changed.
pub(super) fn seal(image: &mut [u8]) {
    let sum = crc32fast::hash(&image[CHECKSUM.end..]);
    image[CHECKSUM].copy_from_slice(&sum.to_le_bytes());
}
