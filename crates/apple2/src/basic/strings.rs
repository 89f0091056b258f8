//! Strings, their heap and its collector.
//!
//! A string is the address of a descriptor: a length and the address of the text. A descriptor is a
//! variable's value or one of three temporaries in the zero page. Literals stay in the program's
//! text; everything computed goes on the heap, which grows down from HIMEM. A temporary's text is
//! given back only if it is the lowest on the heap when it is used up, and a result is allocated
//! before its operands are freed. Programs see all of this, through FRE and PEEK.

use std::cmp::{Ordering, Reverse};

use super::{BUFFER, Error, Kind, Name, cost};
use crate::{Machine, memory::Memory, zp};

/// The contents of a descriptor.
#[derive(Clone, Copy)]
pub(crate) struct Text {
    pub length: u8,
    pub address: u16,
}

impl Text {
    #[inline(always)]
    pub fn bytes(self) -> [u8; 3] {
        let [low, high] = self.address.to_le_bytes();
        [self.length, low, high]
    }
}

impl Memory {
    #[inline(always)]
    pub(crate) fn descriptor(&self, string: u16) -> Text {
        let [length, low, high] = self.array(string);
        Text {
            length,
            address: u16::from_le_bytes([low, high]),
        }
    }

    #[inline(always)]
    pub(crate) fn text(&self, text: Text) -> &[u8] {
        self.slice(text.address, text.length)
    }

    /// The descriptor of each string variable, and then of each element of a string array.
    pub(super) fn strings(&self) -> impl Iterator<Item = u16> {
        let is_string = |entry: &(Name, u16)| entry.0.kind() == Kind::String;
        let variables = self.variables().filter(is_string);
        let arrays = self.arrays().filter(is_string);
        variables
            .map(|(_, address)| address.wrapping_add(2))
            .chain(arrays.flat_map(move |(name, header)| self.elements(name, header)))
    }
}

impl Machine {
    /// Makes room on the heap. This may move every other string.
    #[inline(always)]
    pub(crate) fn allocate(&mut self, length: u8) -> Result<Text, Error> {
        let lowered = |memory: &Memory| {
            let address = memory.word(zp::HEAP).checked_sub(length.into());
            address.filter(|&address| address >= memory.word(zp::ARRAYS_END))
        };
        if lowered(&self.memory).is_none() {
            self.collect_garbage();
        }
        let address = lowered(&self.memory).ok_or(Error::OUT_OF_MEMORY)?;
        self.memory.set_word(zp::HEAP, address);
        self.charge(cost::STRING + u32::from(length) * cost::COPY);
        Ok(Text { length, address })
    }

    #[inline(always)]
    pub(crate) fn temporary(&mut self, text: Text) -> Result<u16, Error> {
        let string = self.memory[zp::NEXT_TEMPORARY];
        if u16::from(string) == zp::TEMPORARIES + 9 {
            return Err(Error::FORMULA_TOO_COMPLEX);
        }
        self.poke_array(string.into(), text.bytes());
        self.memory[zp::LAST_TEMPORARY] = string;
        self.memory[zp::NEXT_TEMPORARY] = string.wrapping_add(3);
        Ok(string.into())
    }

    /// Frees a descriptor if it is the latest temporary, and says whether it was.
    #[inline(always)]
    fn drop_temporary(&mut self, string: u16) -> bool {
        let latest = string == u16::from(self.memory[zp::LAST_TEMPORARY]);
        if latest {
            self.memory[zp::NEXT_TEMPORARY] = string as u8;
            self.memory[zp::LAST_TEMPORARY] = (string as u8).wrapping_sub(3);
        }
        latest
    }

    /// Uses a string up. Its text stays readable until the next allocation.
    #[inline(always)]
    pub(crate) fn release(&mut self, string: u16) -> Text {
        let text = self.memory.descriptor(string);
        if self.drop_temporary(string) && text.address == self.memory.word(zp::HEAP) {
            self.memory
                .set_word(zp::HEAP, text.address.wrapping_add(text.length.into()));
        }
        text
    }

    /// A string of text that is already in memory, copied if it is somewhere that will be reused.
    #[inline(always)]
    pub(crate) fn string_at(&mut self, address: u16, length: u8) -> Result<u16, Error> {
        if address >= 0x100 && address & 0xFF00 != BUFFER {
            return self.temporary(Text { length, address });
        }
        let text = self.allocate(length)?;
        self.copy(address, text.address, length.into());
        self.temporary(text)
    }

    /// Two variables never share text on the heap, since the collector would part them anyway.
    pub(crate) fn store_string(&mut self, target: u16, string: u16) -> Result<(), Error> {
        let mut text = self.memory.descriptor(string);
        if text.address >= self.memory.word(zp::HEAP) && string >= self.memory.word(zp::VARIABLES) {
            text = self.allocate(text.length)?;
            self.copy(
                self.memory.descriptor(string).address,
                text.address,
                text.length.into(),
            );
        } else {
            self.drop_temporary(string);
        }
        self.poke_array(target, text.bytes());
        Ok(())
    }

    pub(super) fn concatenate(&mut self, left: u16, right: u16) -> Result<u16, Error> {
        let length = self.memory[left].checked_add(self.memory[right]);
        let text = self.allocate(length.ok_or(Error::STRING_TOO_LONG)?)?;
        let (second, first) = (self.release(right), self.release(left));
        self.copy(first.address, text.address, first.length.into());
        self.copy(
            second.address,
            text.address.wrapping_add(first.length.into()),
            second.length.into(),
        );
        self.temporary(text)
    }

    pub(super) fn compare_strings(&mut self, left: u16, right: u16) -> Ordering {
        let (second, first) = (self.release(right), self.release(left));
        self.memory.text(first).cmp(self.memory.text(second))
    }

    #[inline(always)]
    fn substring(&mut self, string: u16, skipped: u8, most: u8) -> Result<u16, Error> {
        let text = self.allocate(self.memory[string].saturating_sub(skipped).min(most))?;
        let whole = self.release(string);
        self.copy(
            whole.address.wrapping_add(skipped.into()),
            text.address,
            text.length.into(),
        );
        self.temporary(text)
    }

    pub(super) fn left(&mut self, count: u8) -> Result<u16, Error> {
        let string = self.basic.pop_word();
        self.substring(string, 0, positive(count)?)
    }

    pub(super) fn right(&mut self, count: u8) -> Result<u16, Error> {
        let string = self.basic.pop_word();
        self.substring(
            string,
            self.memory[string].saturating_sub(positive(count)?),
            count,
        )
    }

    pub(super) fn mid(&mut self, count: u8) -> Result<u16, Error> {
        let (start, string) = (self.basic.pop_word() as u8, self.basic.pop_word());
        self.substring(string, positive(start)? - 1, count)
    }

    pub(super) fn character(&mut self, code: u8) -> Result<u16, Error> {
        let text = self.allocate(1)?;
        self.poke(text.address, code);
        self.temporary(text)
    }

    pub(super) fn first_character(&mut self, string: u16) -> Result<u8, Error> {
        let text = self.release(string);
        self.memory
            .text(text)
            .first()
            .copied()
            .ok_or(Error::ILLEGAL_QUANTITY)
    }

    /// Packs the strings that are still in use against HIMEM, in the order in which they lie.
    #[cold]
    pub fn collect_garbage(&mut self) {
        let memory = &self.memory;
        let temporaries = (zp::TEMPORARIES..memory[zp::NEXT_TEMPORARY].into()).step_by(3);
        let mut strings: Vec<(u16, u16)> = temporaries
            .chain(memory.strings())
            .map(|string| (memory.descriptor(string).address, string))
            .collect();
        let examined = strings.len() as u64;
        strings.retain(|&(address, string)| {
            memory[string] > 0 && address >= memory.word(zp::ARRAYS_END)
        });
        strings.sort_unstable_by_key(|&(address, string)| {
            Reverse(u32::from(address) << 16 | u32::from(string))
        });

        // The ROM looks at every descriptor again for each string that it moves.
        self.spend((strings.len() as u64 + 1) * (examined + 2) * u64::from(cost::DESCRIPTOR));
        let mut heap = self.memory.word(zp::HIMEM);
        for (address, string) in strings {
            if address < heap {
                let length = self.memory[string];
                heap = heap.saturating_sub(length.into());
                self.copy(address, heap, length.into());
                self.poke_word(string.wrapping_add(1), heap);
            }
        }
        self.memory.set_word(zp::HEAP, heap);
    }
}

fn positive(count: u8) -> Result<u8, Error> {
    if count == 0 {
        Err(Error::ILLEGAL_QUANTITY)
    } else {
        Ok(count)
    }
}
