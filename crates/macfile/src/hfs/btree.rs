//! The B*-trees that hold an HFS volume's catalogue and its overflow of extents.
//!
//! A tree is a file of 512-byte nodes. Node 0 is the header, with a bitmap of the nodes in use,
//! which map nodes continue. The leaves hold the records in key order and are chained together, so
//! reading all of them needs no index, and no knowledge of how names are sorted.

use crate::{Blob, Error, Result, bytes::Fields, error::sound};

pub(super) const NODE: usize = 512;
/// How many nodes are read at once.
const BATCH: usize = 128;
/// The largest tree that is read. A catalogue of 65,535 files takes about 16 MiB.
const LARGEST: u64 = 128 << 20;

const NEXT: usize = 0;
const PREVIOUS: usize = 4;
const KIND: usize = 8;
const HEIGHT: usize = 9;
const COUNT: usize = 10;
const RECORDS: usize = 14;
const FIRST_LEAF: usize = RECORDS + 10;

const INDEX: u8 = 0;
const HEADER: u8 = 1;
const MAP: u8 = 2;
const LEAF: u8 = 0xff;

const BITMAP_IN_HEADER: usize = 256;
const BITMAP_IN_MAP: usize = 492;

/// The number of the next leaf, and what was picked from this one.
type Leaf<T> = (u32, Vec<T>);

/// What `pick` makes of each record, in key order. It is given the node's bytes from the record's
/// start to its end, and the record's offset in the tree.
///
/// The chain of leaves jumps about, so nodes are read a batch at a time and only what is picked is
/// kept. A batch has dead nodes too; what is picked from those is never reached.
pub(super) fn scan<T>(
    tree: &Blob,
    name: &str,
    pick: impl Fn(&[u8], u64) -> Option<T>,
) -> Result<Vec<T>> {
    sound!(
        tree.len() <= LARGEST,
        "the HFS {name} claims to be {} bytes long",
        tree.len()
    );
    let nodes = tree.len() as usize / NODE;
    sound!(nodes > 0, "the HFS {name} is missing");
    let header = tree.read(0, NODE)?;
    sound!(header[KIND] == HEADER, "the HFS {name} has no header");

    let mut batches: Vec<Vec<Option<Leaf<T>>>> = Vec::new();
    batches.resize_with(nodes.div_ceil(BATCH), Vec::new);
    let mut picked = Vec::new();
    let mut number = header.u32(FIRST_LEAF) as usize;
    while number != 0 {
        sound!(
            number < nodes,
            "node {number} lies past the end of the HFS {name}"
        );
        let batch = &mut batches[number / BATCH];
        if batch.is_empty() {
            let first = number - number % BATCH;
            let bytes = tree.read((first * NODE) as u64, BATCH.min(nodes - first) * NODE)?;
            let placed = bytes.chunks(NODE).zip((first * NODE..).step_by(NODE));
            batch.extend(placed.map(|(node, at)| leaf(node, at, &pick)));
        }
        // Taking a leaf means that a chain which loops cannot pass it twice.
        let Some((next, records)) = batch[number % BATCH].take() else {
            return Err(Error::Damaged(format!(
                "the HFS {name} is broken at node {number}"
            )));
        };
        picked.extend(records);
        number = next as usize;
    }
    Ok(picked)
}

fn leaf<T>(node: &[u8], at: usize, pick: impl Fn(&[u8], u64) -> Option<T>) -> Option<Leaf<T>> {
    let count = usize::from(node.u16(COUNT));
    if node[KIND] != LEAF || RECORDS + 2 * (count + 1) > NODE {
        return None;
    }
    let offset = |index: usize| usize::from(node.u16(NODE - 2 * (index + 1)));
    let mut picked = Vec::new();
    for index in 0..count {
        let record = node.get(offset(index)..offset(index + 1))?;
        picked.extend(pick(record, (at + offset(index)) as u64));
    }
    Some((node.u32(NEXT), picked))
}

fn node(kind: u8, height: u8, records: &[Vec<u8>]) -> Vec<u8> {
    let mut node = vec![0; NODE];
    (node[KIND], node[HEIGHT]) = (kind, height);
    node.put_u16(COUNT, records.len() as u16);
    let mut at = RECORDS;
    for (index, record) in records.iter().enumerate() {
        node.put_u16(NODE - 2 * (index + 1), at as u16);
        node.put(at, record);
        at += record.len();
    }
    node.put_u16(NODE - 2 * (records.len() + 1), at as u16);
    node
}

/// The nodes in use, from the start, of a tree with room for `capacity` nodes. There may be more of
/// them than that. The records are in key order, and no key is longer than `key_len`.
pub(super) fn build(records: Vec<Vec<u8>>, key_len: u8, capacity: usize) -> Vec<u8> {
    let maps = capacity
        .div_ceil(8)
        .saturating_sub(BITMAP_IN_HEADER)
        .div_ceil(BITMAP_IN_MAP);
    let mut nodes = vec![Vec::new(); 1 + maps];
    let mut summary = vec![0; 106];
    summary.put_u32(6, records.len() as u32);

    let (mut level, mut height) = (records, 0);
    while !level.is_empty() {
        height += 1;
        let first = nodes.len();
        let pointers = add_level(&mut nodes, &level, height, key_len);
        let last = nodes.len() as u32 - 1;
        if height == 1 {
            summary.put_u32(10, first as u32);
            summary.put_u32(14, last);
        }
        summary.put_u16(0, height.into());
        summary.put_u32(2, last);
        level = if pointers.len() > 1 {
            pointers
        } else {
            Vec::new()
        };
    }
    summary.put_u16(18, NODE as u16);
    summary.put_u16(20, key_len.into());
    summary.put_u32(22, capacity as u32);
    summary.put_u32(26, capacity.saturating_sub(nodes.len()) as u32);

    let mut bitmap = vec![0; BITMAP_IN_HEADER + maps * BITMAP_IN_MAP];
    for used in 0..nodes.len().min(capacity) {
        bitmap[used / 8] |= 0x80 >> (used % 8);
    }
    let (own, rest) = bitmap.split_at(BITMAP_IN_HEADER);
    nodes[0] = node(HEADER, 0, &[summary, vec![0; 128], own.to_vec()]);
    for (number, part) in (1..).zip(rest.chunks(BITMAP_IN_MAP)) {
        nodes[number] = node(MAP, 0, &[part.to_vec()]);
        nodes[number - 1].put_u32(NEXT, number as u32);
    }
    nodes.concat()
}

/// Packs records into a chain of nodes, and returns the index records that point to those.
fn add_level(
    nodes: &mut Vec<Vec<u8>>,
    mut records: &[Vec<u8>],
    height: u8,
    key_len: u8,
) -> Vec<Vec<u8>> {
    let mut pointers: Vec<Vec<u8>> = Vec::new();
    while !records.is_empty() {
        let mut used = RECORDS + 2;
        let fits = |record: &&Vec<u8>| {
            used += record.len() + 2;
            used <= NODE
        };
        let (taken, rest) = records.split_at(records.iter().take_while(fits).count());
        let number = nodes.len();
        nodes.push(node(if height == 1 { LEAF } else { INDEX }, height, taken));
        if !pointers.is_empty() {
            nodes[number].put_u32(PREVIOUS, number as u32 - 1);
            nodes[number - 1].put_u32(NEXT, number as u32);
        }
        let mut pointer = vec![0; 1 + usize::from(key_len)];
        pointer.put(1, taken[0].pascal(0, key_len.into()));
        pointer[0] = key_len;
        pointer.extend((number as u32).to_be_bytes());
        pointers.push(pointer);
        records = rest;
    }
    pointers
}
