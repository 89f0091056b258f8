//! MacBinary: a 128-byte header, then each fork padded to a multiple of 128 bytes.

use std::sync::Arc;

use crate::{
    Blob, Container, Error, Info, MacFile, Result,
    bytes::{Fields, crc16},
    error::sound,
    file::{Forks, Member},
    roman,
};

const BLOCK: u64 = 128;
const NAME: usize = 1;
const FINDER: usize = 65;
const DATA_LEN: usize = 83;
const RESOURCE_LEN: usize = 87;
const CREATED: usize = 91;
const MODIFIED: usize = 95;
const LOW_FLAGS: usize = 101;
const SIGNATURE: usize = 102;
const SCRIPT: usize = 106;
const SECOND_HEADER_LEN: usize = 120;
const VERSION: usize = 122;
const CRC: usize = 124;

fn has_the_shape(head: &[u8]) -> bool {
    head.len() >= 128 && [head[0], head[74], head[82]] == [0; 3] && (1..=63).contains(&head[NAME])
}

pub(crate) fn is_certain(head: &[u8]) -> bool {
    has_the_shape(head) && head.u16(CRC) == crc16(&head[..CRC])
}

/// MacBinary I has no mark of its own, and a later version may have a wrong checksum.
pub(crate) fn is_plausible(head: &[u8]) -> bool {
    has_the_shape(head)
        && !head.pascal(NAME, 63).contains(&0)
        && (version(head) != Container::MacBinary1 || head[SIGNATURE..126].iter().all(|&b| b == 0))
}

pub(crate) fn version(head: &[u8]) -> Container {
    match (&head[SIGNATURE..SIGNATURE + 4], head[VERSION]) {
        (b"mBIN", _) => Container::MacBinary3,
        (_, 129 | 130) => Container::MacBinary2,
        _ if is_certain(head) => Container::MacBinary2,
        _ => Container::MacBinary1,
    }
}

pub(crate) fn open(blob: &Blob) -> Result<Member> {
    let header = blob.read(0, BLOCK as usize)?;
    let version = version(&header);
    let (stored, actual) = (header.u16(CRC), crc16(&header[..CRC]));
    sound!(
        version == Container::MacBinary1 || stored == actual,
        "the MacBinary header CRC does not match: it is {stored:04x} and should be {actual:04x}"
    );
    let start = BLOCK + u64::from(header.u16(SECOND_HEADER_LEN)).next_multiple_of(BLOCK);
    let mut end = start;
    let mut fork = |len_at, name| {
        let (at, len) = (end, u64::from(header.u32(len_at)));
        end += len.next_multiple_of(BLOCK);
        // Some programs leave the last fork unpadded.
        blob.slice(at.min(blob.len()), len)
            .ok_or_else(|| Error::cut_short(version, name))
    };
    let forks = Forks {
        data: fork(DATA_LEN, "the data fork")?,
        resource: fork(RESOURCE_LEN, "the resource fork")?,
    };
    let mut info = Info::named(&roman::decode(header.pascal(NAME, 63)));
    info.set_finder(&header[FINDER..FINDER + 16]);
    info.finder[9] = header[LOW_FLAGS];
    info.finder.put(24, &header[SCRIPT..SCRIPT + 2]);
    (info.created, info.modified) = (header.u32(CREATED), header.u32(MODIFIED));
    let (second_header, comment) = (blob.between(BLOCK, start), blob.between(end, blob.len()));
    let put = move |forks: &Forks| {
        let [header, data, resource] = lay_out(header.clone(), version, forks);
        Ok(Blob::join([
            header,
            second_header.clone(),
            data,
            resource,
            comment.clone(),
        ]))
    };
    Ok(Member {
        info,
        forks,
        put: Arc::new(put),
    })
}

fn lay_out(mut header: Vec<u8>, version: Container, forks: &Forks) -> [Blob; 3] {
    header.put_u32(DATA_LEN, forks.data.len() as u32);
    header.put_u32(RESOURCE_LEN, forks.resource.len() as u32);
    if version != Container::MacBinary1 {
        let crc = crc16(&header[..CRC]);
        header.put_u16(CRC, crc);
    }
    let padded = |fork: &Blob| {
        let padding = fork.len().next_multiple_of(BLOCK) - fork.len();
        Blob::join([fork.clone(), vec![0; padding as usize].into()])
    };
    [header.into(), padded(&forks.data), padded(&forks.resource)]
}

pub(crate) fn create(file: &MacFile, version: Container) -> Blob {
    let mut header = vec![0; BLOCK as usize];
    let info = &file.info;
    header.put_pascal(NAME, &roman::file_name(&info.name, 31));
    header.put(FINDER, &info.finder[..16]);
    header[FINDER + 9] = 0;
    header.put_u32(CREATED, info.created);
    header.put_u32(MODIFIED, info.modified);
    if version != Container::MacBinary1 {
        header[LOW_FLAGS] = info.finder[9];
        header.put(VERSION, &[129, 129]);
    }
    if version == Container::MacBinary3 {
        header.put(SIGNATURE, b"mBIN");
        header.put(SCRIPT, &info.finder[24..26]);
        header[VERSION] = 130;
    }
    Blob::join(lay_out(header, version, &file.forks()))
}
