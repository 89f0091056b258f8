//! What a volume's image may be wrapped in: a DiskCopy 4.2 header, or an Apple partition map.

use std::sync::Arc;

use crate::{
    Blob, Container, Error, Info, Result,
    bytes::Fields,
    error::sound,
    file::{Forks, Member},
    roman,
};

const SECTOR: u64 = 512;

const DISKCOPY_HEADER: u64 = 84;
const DATA_LEN: usize = 64;
const CHECKSUM: usize = 72;
const FORMAT: usize = 80;
const MAGIC: usize = 82;

pub(crate) fn is_diskcopy(head: &[u8]) -> bool {
    head.len() >= DISKCOPY_HEADER as usize
        && head[0] < 64
        && head.u16(MAGIC) == 0x100
        && head.u32(DATA_LEN) >= 400 << 10
        && head.u32(DATA_LEN) < 1 << 31
        && u64::from(head.u32(DATA_LEN)).is_multiple_of(SECTOR)
}

fn checksum(volume: &Blob) -> Result<u32> {
    const STEP: u64 = 64 << 10;
    let mut sum = 0u32;
    for at in (0..volume.len()).step_by(STEP as usize) {
        for word in volume.between(at, at + STEP).to_vec()?.as_chunks().0 {
            sum = sum
                .wrapping_add(u16::from_be_bytes(*word).into())
                .rotate_right(1);
        }
    }
    Ok(sum)
}

/// A volume has no name or resource fork of its own.
fn volume(data: Blob, put: impl Fn(&Blob) -> Result<Blob> + Send + Sync + 'static) -> Member {
    Member {
        info: Info::default(),
        forks: Forks {
            data,
            resource: Blob::default(),
        },
        put: Arc::new(move |forks| put(&forks.data)),
    }
}

pub(crate) fn open_diskcopy(blob: &Blob) -> Result<Member> {
    let header = blob.read(0, DISKCOPY_HEADER as usize)?;
    let data = blob.slice(DISKCOPY_HEADER, header.u32(DATA_LEN).into());
    let data = data.ok_or_else(|| Error::cut_short(Container::DiskCopy, "the disk"))?;
    let (stored, actual) = (header.u32(CHECKSUM), checksum(&data)?);
    sound!(
        stored == actual,
        "the DiskCopy data checksum does not match: it is {stored:08x} and should be {actual:08x}"
    );
    let blob = blob.clone();
    Ok(volume(data, move |data| {
        let sum = checksum(data)?.to_be_bytes().to_vec();
        Ok(blob
            .patched(DISKCOPY_HEADER, data.clone())
            .patched(CHECKSUM as u64, sum.into()))
    }))
}

pub(crate) fn create_diskcopy(name: &str, volume: Blob) -> Result<Blob> {
    let mut header = vec![0; DISKCOPY_HEADER as usize];
    header.put_pascal(0, &roman::file_name(name, 27));
    header.put_u32(DATA_LEN, volume.len() as u32);
    header.put_u32(CHECKSUM, checksum(&volume)?);
    // A double-sided 800K floppy.
    header.put(FORMAT, &[1, 0x22]);
    header.put_u16(MAGIC, 0x100);
    Ok(Blob::join([header.into(), volume]))
}

const MAP_LEN: usize = 4;
const START: usize = 8;
const BLOCKS: usize = 12;
const TYPE: usize = 48;
const MOST_PARTITIONS: u32 = 256;

/// The size of the map's blocks. A CD may declare 2048 and still count in sectors.
fn map_block(head: &[u8]) -> Option<u64> {
    let has_map = |at: &usize| head.get(*at..at + 2) == Some(b"PM");
    [512, 1024, 2048]
        .into_iter()
        .find(has_map)
        .map(|size| size as u64)
}

pub(crate) fn is_partitioned(head: &[u8]) -> bool {
    head.starts_with(b"ER") && map_block(head).is_some()
}

pub(crate) fn open_partitions(blob: &Blob) -> Result<Vec<Member>> {
    let block = map_block(&blob.head(2560)?).unwrap_or(SECTOR);
    let count = blob.read(block, 8)?.u32(MAP_LEN);
    sound!(
        count <= MOST_PARTITIONS,
        "the partition map claims {count} partitions"
    );
    let mut volumes = Vec::new();
    let mut room = blob.len();
    for index in 1..=u64::from(count) {
        let entry = blob.read(index * block, TYPE + 32)?;
        if entry.starts_with(b"PM") && entry[TYPE..].starts_with(b"Apple_HFS\0") {
            let [start, len] = [START, BLOCKS].map(|at| u64::from(entry.u32(at)) * block);
            let data = blob.between(start, start + len);
            sound!(
                !data.is_empty(),
                "partition {index} lies past the end of the disk"
            );
            sound!(data.len() <= room, "partition {index} overlaps another");
            room -= data.len();
            let blob = blob.clone();
            volumes.push(volume(data, move |data| {
                Ok(blob.patched(start, data.clone()))
            }));
        }
    }
    Ok(volumes)
}

pub(crate) fn create_partitioned(volume: Blob) -> Blob {
    const FIRST: u32 = 64;
    let blocks = (volume.len() / SECTOR) as u32;
    let mut map = vec![0; FIRST as usize * SECTOR as usize];
    map.put(0, b"ER");
    map.put_u16(2, SECTOR as u16);
    map.put_u32(4, FIRST + blocks);
    let partitions = [
        ("Apple", "Apple_partition_map", 1, FIRST - 1),
        ("MacOS", "Apple_HFS", FIRST, blocks),
    ];
    for (entry, (name, kind, start, len)) in map.chunks_mut(SECTOR as usize).skip(1).zip(partitions)
    {
        entry.put(0, b"PM");
        entry.put_u32(MAP_LEN, partitions.len() as u32);
        entry.put_u32(START, start);
        entry.put_u32(BLOCKS, len);
        entry.put(16, name.as_bytes());
        entry.put(TYPE, kind.as_bytes());
        entry.put_u32(84, len);
        // Valid, allocated, in use, readable and writable.
        entry.put_u32(88, 0x37);
    }
    Blob::join([map.into(), volume])
}
