//! A new 800K floppy with one file on it, which any emulator can mount.

use super::{Extent, ROOT_ID, SECTOR, Volume, btree, mdb, record, write};
use crate::{Blob, MacFile, Result, bytes::Fields, roman};

const SECTORS: usize = 1600;
const BITMAP_SECTOR: u16 = 3;
const FIRST_SECTOR: u16 = 4;
const BLOCKS: u16 = SECTORS as u16 - FIRST_SECTOR - 2;
const TREE_BLOCKS: u16 = 12;
const FILE_ID: u32 = 16;

fn keyed(parent: u32, name: &[u8], body: &[u8]) -> Vec<u8> {
    let mut key = vec![0; (7 + name.len()).next_multiple_of(2)];
    key[0] = 6 + name.len() as u8;
    key.put_u32(2, parent);
    key.put_pascal(6, name);
    [&key, body].concat()
}

pub(crate) fn create(file: &MacFile) -> Result<Blob> {
    let info = &file.info;
    let disk_name = roman::file_name(&info.name, 27);
    let dates = [info.created, info.modified].map(u32::to_be_bytes);

    let mut root = [0; 70];
    root[0] = record::FOLDER;
    root.put_u16(4, 1);
    root.put_u32(6, ROOT_ID);
    root.put(10, dates.as_flattened());
    // A thread leads from a folder's id back to its name.
    let mut thread = [0; 46];
    thread[0] = 3;
    thread.put_u32(10, 1);
    thread.put_pascal(14, &disk_name);
    let mut entry = vec![0; record::LEN];
    entry[0] = record::FILE;
    entry.put(record::FINDER, &info.finder[..16]);
    entry.put(record::MORE_FINDER, &info.finder[16..]);
    entry.put_u32(record::ID, FILE_ID);
    entry.put(record::CREATED, dates.as_flattened());
    let records = vec![
        keyed(1, &disk_name, &root),
        keyed(ROOT_ID, &[], &thread),
        keyed(ROOT_ID, &roman::file_name(&info.name, 31), &entry),
    ];
    let entry_at = btree::NODE + 14 + records.concat().len() - record::LEN;

    let mut image = vec![0; SECTORS * SECTOR as usize];
    let mut master = [0; mdb::LEN];
    let tree_len = u32::from(TREE_BLOCKS) * SECTOR as u32;
    master.put(0, b"BD");
    master.put(2, dates.as_flattened());
    master.put_u16(mdb::ATTRIBUTES, mdb::UNMOUNTED);
    master.put_u16(12, 1); // files in the root
    master.put_u16(mdb::BITMAP_SECTOR, BITMAP_SECTOR);
    master.put_u16(mdb::BLOCKS, BLOCKS);
    master.put_u32(mdb::BLOCK_SIZE, SECTOR as u32);
    master.put_u32(24, 4 * SECTOR as u32); // how much a file grows at a time
    master.put_u16(mdb::FIRST_SECTOR, FIRST_SECTOR);
    master.put_u32(30, FILE_ID + 1); // the next id
    master.put_pascal(36, &disk_name);
    master.put_u32(74, tree_len); // how much each tree grows at a time
    master.put_u32(78, tree_len);
    master.put_u32(84, 1); // files in all
    for (at, start, key_len, records) in [
        (mdb::OVERFLOW, 0, 7, Vec::new()),
        (mdb::CATALOGUE, TREE_BLOCKS, 37, records),
    ] {
        master.put_u32(at, tree_len);
        master.put(
            at + 4,
            &Extent::write(&[Extent {
                start,
                count: TREE_BLOCKS,
            }]),
        );
        let nodes = btree::build(records, key_len, TREE_BLOCKS.into());
        image.put(usize::from(FIRST_SECTOR + start) * SECTOR as usize, &nodes);
    }
    image.put(
        usize::from(BITMAP_SECTOR) * SECTOR as usize,
        &[0xff; 2 * TREE_BLOCKS as usize / 8],
    );
    image.put(mdb::AT as usize, &master);
    image.put((SECTORS - 2) * SECTOR as usize, &master);

    let volume = Volume::open(&image.into())?;
    write::replace(&volume, entry, entry_at as u64, &file.forks())
}
