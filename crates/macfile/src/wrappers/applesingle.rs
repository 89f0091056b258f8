//! AppleSingle, a table of numbered entries, and AppleDouble, the same without the data fork.

use std::sync::Arc;

use crate::{
    Blob, Container, Error, Info, MacFile, Result,
    bytes::Fields,
    error::sound,
    file::{Forks, Member},
    roman,
};

pub(crate) const SINGLE: [u8; 4] = [0, 5, 0x16, 0];
pub(crate) const DOUBLE: [u8; 4] = [0, 5, 0x16, 7];

const COUNT: usize = 24;
const TABLE: usize = 26;
const ROW: usize = 12;

const DATA: u32 = 1;
const RESOURCE: u32 = 2;
const NAME: u32 = 3;
const DATES: u32 = 8;
const FINDER: u32 = 9;

/// Dates here count from 2000, not 1904.
const EPOCH: u32 = 3_029_529_600;
const NO_DATE: u32 = 0x8000_0000;

#[derive(Clone, Copy)]
struct Entry {
    row: usize,
    id: u32,
    offset: u64,
    len: u64,
}

pub(crate) fn open(blob: &Blob, container: Container) -> Result<Member> {
    let table_part = |len| {
        let part = blob.slice(0, len as u64);
        part.ok_or_else(|| Error::cut_short(container, "its header"))?
            .to_vec()
    };
    let header = table_part(TABLE + ROW * usize::from(table_part(TABLE)?.u16(COUNT)))?;
    let rows = (TABLE..header.len()).step_by(ROW);
    let mut entries: Vec<Entry> = rows
        .map(|row| Entry {
            row,
            id: header.u32(row),
            offset: header.u32(row + 4).into(),
            len: header.u32(row + 8).into(),
        })
        .collect();
    entries.sort_by_key(|entry| (entry.offset, entry.len));

    let (mut info, mut forks) = (Info::default(), Forks::default());
    let mut end = header.len() as u64;
    for entry in entries.iter().filter(|entry| entry.len > 0) {
        let id = entry.id;
        sound!(
            entry.offset >= end,
            "entry {id} of the {container} file overlaps another"
        );
        end = entry.offset + entry.len;
        let body = blob
            .slice(entry.offset, entry.len)
            .ok_or_else(|| match id {
                DATA => Error::cut_short(container, "the data fork"),
                RESOURCE => Error::cut_short(container, "the resource fork"),
                _ => Error::cut_short(container, &format!("entry {id}")),
            })?;
        match id {
            DATA => forks.data = body,
            RESOURCE => forks.resource = body,
            NAME => info.name = roman::decode(&body.head(255)?),
            FINDER => info.set_finder(&body.head(32)?),
            DATES if entry.len >= 8 => {
                let dates = body.head(8)?;
                [info.created, info.modified] = [0, 4].map(|at| match dates.u32(at) {
                    NO_DATE => 0,
                    date => date.wrapping_add(EPOCH),
                });
            }
            _ => {}
        }
    }
    let blob = blob.clone();
    let put = move |forks: &Forks| {
        let data = (container == Container::AppleSingle).then_some((DATA, &forks.data));
        let new: Vec<_> = data
            .into_iter()
            .chain([(RESOURCE, &forks.resource)])
            .collect();
        Ok(rewrite(&blob, &header, &entries, &new))
    };
    Ok(Member {
        info,
        forks,
        put: Arc::new(put),
    })
}

/// Keeps every other entry, and any padding, in its order. A fork that had no entry gains one.
fn rewrite(blob: &Blob, header: &[u8], entries: &[Entry], new: &[(u32, &Blob)]) -> Blob {
    let mut copied = header.len() as u64;
    let (mut header, mut entries) = (header.to_vec(), entries.to_vec());
    for &(id, fork) in new {
        if !fork.is_empty() && entries.iter().all(|entry| entry.id != id) {
            entries.push(Entry {
                row: header.len(),
                id,
                offset: blob.len(),
                len: 0,
            });
            header.extend([id, 0, 0].map(u32::to_be_bytes).as_flattened());
        }
    }
    header.put_u16(COUNT, entries.len() as u16);
    let mut parts = Vec::new();
    let mut written = header.len() as u64;
    for entry in entries {
        let gap = blob.between(copied, entry.offset);
        let body = match new.iter().find(|(id, _)| *id == entry.id) {
            Some(&(_, fork)) => fork.clone(),
            None => blob.between(entry.offset, entry.offset + entry.len),
        };
        header.put_u32(entry.row + 4, (written + gap.len()) as u32);
        header.put_u32(entry.row + 8, body.len() as u32);
        copied += gap.len() + entry.len;
        written += gap.len() + body.len();
        parts.extend([gap, body]);
    }
    parts.insert(0, header.into());
    parts.push(blob.between(copied, blob.len()));
    Blob::join(parts)
}

fn create(magic: [u8; 4], entries: &[(u32, &[u8])]) -> Blob {
    let mut bytes = vec![0; TABLE + ROW * entries.len()];
    bytes.put(0, &magic);
    bytes.put_u16(4, 2);
    bytes.put_u16(COUNT, entries.len() as u16);
    for (row, &(id, body)) in (TABLE..).step_by(ROW).zip(entries) {
        let fields = [id, bytes.len() as u32, body.len() as u32];
        bytes.put(row, fields.map(u32::to_be_bytes).as_flattened());
        bytes.extend(body);
    }
    bytes.into()
}

pub(crate) fn create_single(file: &MacFile) -> Blob {
    let info = &file.info;
    let dates = [info.created, info.modified, 0, 0]
        .map(|date| {
            if date == 0 {
                NO_DATE
            } else {
                date.wrapping_sub(EPOCH)
            }
        })
        .map(u32::to_be_bytes);
    create(
        SINGLE,
        &[
            (NAME, &roman::file_name(&info.name, 31)),
            (DATES, dates.as_flattened()),
            (FINDER, &info.finder),
            (RESOURCE, &file.resource),
            (DATA, &file.data),
        ],
    )
}

/// macOS takes only these two entries, in this order.
pub(crate) fn create_double(file: &MacFile) -> Blob {
    create(
        DOUBLE,
        &[(FINDER, &file.info.finder), (RESOURCE, &file.resource)],
    )
}
