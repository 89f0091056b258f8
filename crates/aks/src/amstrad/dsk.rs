//! The files on an Amstrad CPC disk image.
//!
//! An image is a header and then each track, with its sectors in the order in which they pass the
//! head. In order of id they make 1 KiB blocks, the first two of which are a CP/M directory. Each
//! entry there lists up to 16 blocks of one file.

use std::collections::BTreeMap;

const HEADER: usize = 256;
const BLOCK: usize = 1024;
const RECORD: usize = 128;
/// Users are numbered up to here. A deleted entry has 0xE5.
const LAST_USER: u8 = 15;

pub(super) fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(b"EXTENDED CPC DSK") || bytes.starts_with(b"MV - CPC")
}

fn word(bytes: &[u8], at: usize) -> usize {
    usize::from(bytes[at]) | usize::from(bytes[at + 1]) << 8
}

/// The sectors of the first side, joined up, from the directory on.
fn blocks(image: &[u8]) -> Result<Vec<u8>, String> {
    let header = image.get(..HEADER).ok_or("it is cut off in its header")?;
    let (extended, sides) = (image[0] == b'E', usize::from(header[0x31].max(1)));
    let (mut at, mut joined, mut reserved) = (HEADER, Vec::new(), None);
    for index in 0..usize::from(header[0x30]) * sides {
        let size = if extended {
            header
                .get(0x34 + index)
                .map_or(0, |&pages| usize::from(pages) * 256)
        } else {
            word(header, 0x32)
        };
        // What is missing matters only if a file turns out to be there.
        let Some(track) = image
            .get(at..at + size)
            .filter(|track| track.len() >= HEADER && track.starts_with(b"Track-Info"))
        else {
            break;
        };
        at += size;
        let (mut sectors, mut data) = (BTreeMap::new(), &track[HEADER..]);
        for info in track[0x18..HEADER].chunks_exact(8).take(track[0x15].into()) {
            let length = if extended {
                word(info, 6)
            } else {
                RECORD << track[0x14].min(8)
            };
            let (sector, rest) = data
                .split_at_checked(length)
                .ok_or_else(|| format!("track {} is damaged", index / sides))?;
            sectors.insert(info[2], &sector[..length.min(512)]);
            data = rest;
        }
        // The first sector's id tells the format: a system disk keeps two tracks for itself.
        let reserved = *reserved.get_or_insert(match sectors.keys().next() {
            Some(0x41) => 2,
            Some(0x01) => 1,
            _ => 0,
        });
        if index % sides == 0 && index / sides >= reserved {
            joined.extend(sectors.into_values().flatten());
        }
    }
    Ok(joined)
}

/// A file's name, and its contents unless they lie past the end of the image.
pub(super) type File = (String, Option<Vec<u8>>);

/// The files in order of name.
pub(super) fn files(image: &[u8]) -> Result<Vec<File>, String> {
    let blocks = blocks(image)?;
    let directory = blocks
        .get(..2 * BLOCK)
        .ok_or("it is cut off before its directory")?;
    let mut extents: BTreeMap<(String, u8), BTreeMap<u8, &[u8]>> = BTreeMap::new();
    for entry in directory
        .chunks_exact(32)
        .filter(|entry| entry[0] <= LAST_USER)
    {
        // The top bit of each letter is an attribute.
        let part = |bytes: &[u8]| {
            bytes
                .iter()
                .map(|&b| char::from(b & 0x7F))
                .collect::<String>()
                .trim()
                .to_owned()
        };
        let name = format!("{}.{}", part(&entry[1..9]), part(&entry[9..12]));
        extents
            .entry((name, entry[0]))
            .or_default()
            .insert(entry[12], entry);
    }
    let read = |extents: BTreeMap<u8, &[u8]>| {
        let mut bytes = Vec::new();
        for entry in extents.into_values() {
            let end = bytes.len() + usize::from(entry[15]) * RECORD;
            for &block in entry[16..].iter().filter(|&&block| block != 0) {
                bytes.extend(blocks.get(usize::from(block) * BLOCK..)?.get(..BLOCK)?);
            }
            bytes.truncate(end);
        }
        Some(bytes)
    };
    Ok(extents
        .into_iter()
        .map(|((name, _), extents)| (name, read(extents)))
        .collect())
}
