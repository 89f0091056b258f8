//! Lifting a program's variables out of memory and putting them back, for CHAIN, STORE and RESTORE.

use super::{Failure, Result};
use crate::{
    Machine,
    disk::{File, FileType},
    zp::{ARRAYS, ARRAYS_END, HEAP, HIMEM, VARIABLES},
};

/// Variables that need nothing else in memory: even strings that lay in the program are copied.
pub(super) struct Variables {
    /// The simple variables and then the arrays, as Applesoft keeps them.
    table: Vec<u8>,
    simple: usize,
    /// The text of the strings. The table points at it as if it ended at `top`.
    heap: Vec<u8>,
    top: u16,
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Where in a table each string's length and address are.
fn descriptors(table: &[u8], simple: usize) -> Vec<usize> {
    let is_string = |at: usize| matches!(table.get(at..at + 2), Some([0..=0x7F, 0x80..=0xFF]));
    let simple_ones = (0..simple).step_by(7).filter(|&at| is_string(at));
    let mut found: Vec<usize> = simple_ones.map(|at| at + 2).collect();
    let mut array = simple;
    while let (Some(size @ 5..), Some(&rank)) = (word(table, array + 2), table.get(array + 4)) {
        let end = array + usize::from(size);
        if is_string(array) {
            found.extend((array + 5 + 2 * usize::from(rank)..end).step_by(3));
        }
        array = end;
    }
    found.retain(|&at| at + 3 <= table.len());
    found
}

impl Variables {
    pub fn take(m: &Machine) -> Self {
        let [start, arrays, end] =
            [VARIABLES, ARRAYS, ARRAYS_END].map(|at| usize::from(m.peek_word(at)));
        let mut table = m.memory().get(start..end).unwrap_or_default().to_vec();
        let simple = arrays.saturating_sub(start).min(table.len());
        let (top, mut texts, mut size) = (m.peek_word(HIMEM) & 0xFF00, Vec::new(), 0u16);
        for at in descriptors(&table, simple) {
            let address = usize::from(word(&table, at + 1).unwrap_or(0));
            texts.push(
                m.memory()
                    .get(address..address + usize::from(table[at]))
                    .unwrap_or_default(),
            );
            size = size.wrapping_add(table[at].into());
            table[at + 1..at + 3].copy_from_slice(&top.wrapping_sub(size).to_le_bytes());
        }
        texts.reverse();
        Self {
            table,
            simple,
            heap: texts.concat(),
            top,
        }
    }

    /// Puts them in place of the present variables.
    pub fn put(mut self, m: &mut Machine) -> Result<()> {
        let (start, top) = (m.peek_word(VARIABLES), m.peek_word(HIMEM));
        if usize::from(start) + self.table.len() + self.heap.len() > usize::from(top) {
            return Err(Failure::TooLarge);
        }
        for at in descriptors(&self.table, self.simple) {
            let moved = word(&self.table, at + 1)
                .unwrap_or(0)
                .wrapping_add(top.wrapping_sub(self.top));
            self.table[at + 1..at + 3].copy_from_slice(&moved.to_le_bytes());
        }
        let heap = top - self.heap.len() as u16;
        m.poke_bytes(start, &self.table);
        m.poke_bytes(heap, &self.heap);
        m.poke_word(ARRAYS, start + self.simple as u16);
        m.poke_word(ARRAYS_END, start + self.table.len() as u16);
        m.poke_word(HEAP, heap);
        Ok(())
    }

    /// BASIC.SYSTEM's own form: the two lengths, the page of HIMEM, the table and the strings.
    pub fn to_file(&self) -> File {
        let lengths = [self.table.len(), self.simple].map(|length| (length as u16).to_le_bytes());
        let size = (self.table.len() + self.heap.len()) as u16;
        File {
            kind: FileType::VARIABLES,
            address: self.top.wrapping_sub(size),
            data: [
                lengths.as_flattened(),
                &[(self.top >> 8) as u8],
                &self.table,
                &self.heap,
            ]
            .concat(),
        }
    }

    pub fn from_file(file: &File) -> Option<Self> {
        let (header, rest) = file.data.split_first_chunk::<5>()?;
        let (table, heap) = rest.split_at_checked(word(header, 0)?.into())?;
        let simple = usize::from(word(header, 2)?);
        (file.kind == FileType::VARIABLES && simple <= table.len()).then(|| Self {
            table: table.to_vec(),
            simple,
            heap: heap.to_vec(),
            top: u16::from(header[4]) << 8,
        })
    }
}
