//! The 64K image, and the map of the bytes in it that a cache depends on.
//!
//! Memory is the only truth: compiled statements and the addresses of variables are caches, which
//! may be dropped between any two statements. Each cache *watches* the bytes that it was made from.
//! A store to an unwatched byte costs one extra test; one that changes a watched byte drops the
//! cache concerned. Devices and ROM are watched for good, so that one test covers them too.

use std::ops::{Index, IndexMut, Range};

use crate::{Machine, basic::BUFFER, float::Float, zp};

/// The end of RAM, and the start of the soft switches.
pub(crate) const RAM: usize = 0xC000;
/// Room for a string or a number that starts at the very top, so that slices need not wrap.
const SIZE: usize = 0x1_0000 + 0x100;

/// A cache that watches memory.
#[derive(Clone, Copy)]
pub(crate) enum Watcher {
    Code,
    Variables,
    Arrays,
}

impl Watcher {
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The zero-page bytes that it always depends on.
    fn pointers(self) -> &'static [u16] {
        match self {
            Self::Code => &[zp::PROGRAM, zp::PROGRAM + 1, zp::TRACE],
            Self::Variables => &[zp::VARIABLES, zp::VARIABLES + 1, zp::ARRAYS, zp::ARRAYS + 1],
            Self::Arrays => &[
                zp::ARRAYS,
                zp::ARRAYS + 1,
                zp::ARRAYS_END,
                zp::ARRAYS_END + 1,
            ],
        }
    }
}

const NOT_RAM: u8 = 0x80;

/// Indexing and the `set_` methods go round the watch map, and are for the zero page and stack.
pub(crate) struct Memory {
    bytes: Box<[u8; SIZE]>,
    watched: Box<[u8; SIZE]>,
    /// For each watcher, a range that holds all its marks but those in the zero page.
    extents: [Range<usize>; 3],
}

/// A large array of zeros, whose pages the system supplies only as they are touched.
pub(crate) fn zeros<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N]
        .try_into()
        .unwrap_or_else(|_| unreachable!("the length is N"))
}

impl Memory {
    pub fn new() -> Self {
        let mut memory = Self {
            bytes: zeros(),
            watched: zeros(),
            extents: [0..0, 0..0, 0..0],
        };
        memory.watched[RAM..].fill(NOT_RAM);
        for watcher in [Watcher::Code, Watcher::Variables, Watcher::Arrays] {
            memory.release(watcher);
        }
        memory
    }

    pub fn all(&self) -> &[u8; 0x1_0000] {
        self.bytes.first_chunk().expect("memory is larger than 64K")
    }

    pub fn all_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..0x1_0000]
    }

    #[inline(always)]
    pub fn slice(&self, address: u16, length: u8) -> &[u8] {
        &self.bytes[usize::from(address)..][..length.into()]
    }

    #[inline(always)]
    pub fn array<const N: usize>(&self, address: u16) -> [u8; N] {
        *self.bytes[usize::from(address)..]
            .first_chunk()
            .expect("there is room past the top")
    }

    #[inline(always)]
    pub fn set_array<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        self.bytes[usize::from(address)..][..N].copy_from_slice(&bytes);
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.array(address))
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, word: u16) {
        self.set_array(address, word.to_le_bytes());
    }

    /// A big-endian word, as integers and the extents of arrays are kept.
    #[inline(always)]
    pub fn big_word(&self, address: u16) -> u16 {
        u16::from_be_bytes(self.array(address))
    }

    #[inline(always)]
    pub fn float(&self, address: u16) -> Float {
        Float::stored(self.stored(address))
    }

    /// A number's five bytes.
    #[inline(always)]
    pub fn stored(&self, address: u16) -> u64 {
        let [exponent, mantissa @ ..] = self.array::<5>(address);
        u64::from(exponent) << 32 | u64::from(u32::from_be_bytes(mantissa))
    }

    /// Stores a number's five bytes.
    #[inline(always)]
    pub fn set_float(&mut self, address: u16, stored: u64) {
        let bytes = &mut self.bytes[usize::from(address)..][..5];
        bytes[0] = (stored >> 32) as u8;
        bytes[1..].copy_from_slice(&(stored as u32).to_be_bytes());
    }

    /// Whether any of up to eight bytes is watched.
    #[inline(always)]
    fn is_watched(&self, address: u16, length: usize) -> bool {
        let marks = self.watched[usize::from(address)..]
            .first_chunk()
            .expect("there is room past the top");
        u64::from_le_bytes(*marks) << (64 - 8 * length) != 0
    }

    #[inline]
    fn is_plain(&self, address: u16, length: usize) -> bool {
        // The heap lies above all that is watched, and most copying is there.
        let range = usize::from(address)..usize::from(address) + length;
        let above_all = self.extents.iter().all(|extent| extent.end <= range.start);
        if above_all && range.start >= 0x100 && range.end <= RAM {
            return true;
        }
        let marks = self.watched.get(range);
        marks.is_some_and(|marks| marks.iter().fold(0, |all, mark| all | mark) == 0)
    }

    fn watch(&mut self, watcher: Watcher, address: u16, length: usize) {
        let range = usize::from(address)..(usize::from(address) + length).min(SIZE);
        self.watched[range.clone()]
            .iter_mut()
            .for_each(|mark| *mark |= watcher.bit());
        let extent = &mut self.extents[watcher as usize];
        let start = if extent.end == 0 {
            range.start
        } else {
            extent.start.min(range.start)
        };
        *extent = start..extent.end.max(range.end);
    }

    pub fn release(&mut self, watcher: Watcher) {
        let extent = std::mem::take(&mut self.extents[watcher as usize]);
        self.watched[extent]
            .iter_mut()
            .for_each(|mark| *mark &= !watcher.bit());
        for &pointer in watcher.pointers() {
            self.watched[usize::from(pointer)] |= watcher.bit();
        }
    }
}

impl Index<u16> for Memory {
    type Output = u8;

    #[inline(always)]
    fn index(&self, address: u16) -> &u8 {
        &self.bytes[usize::from(address)]
    }
}

impl IndexMut<u16> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.bytes[usize::from(address)]
    }
}

impl Machine {
    /// The whole address space. Soft switches read as zero.
    pub fn memory(&self) -> &[u8; 0x1_0000] {
        self.memory.all()
    }

    /// A byte of memory. Reading it disturbs nothing.
    pub fn peek(&self, address: u16) -> u8 {
        self.memory[address]
    }

    /// A little-endian word.
    pub fn peek_word(&self, address: u16) -> u16 {
        self.memory.word(address)
    }

    /// Stores a byte as a program would.
    #[inline(always)]
    pub fn poke(&mut self, address: u16, value: u8) {
        if !self.poke_unwatched(address, value) {
            self.poke_watched(address, value);
        }
    }

    #[inline(always)]
    pub(crate) fn poke_unwatched(&mut self, address: u16, value: u8) -> bool {
        let plain = self.memory.watched[usize::from(address)] == 0;
        if plain {
            self.memory[address] = value;
        }
        plain
    }

    #[cold]
    pub(crate) fn poke_watched(&mut self, address: u16, value: u8) {
        let marks = self.memory.watched[usize::from(address)];
        if marks & NOT_RAM != 0 {
            self.write_switch(address);
        } else if std::mem::replace(&mut self.memory[address], value) != value {
            self.drop_caches(marks);
        }
    }

    /// Watches some bytes, and says whether a cache made from them can be kept. It cannot if they
    /// are in the zero page or the stack, which change without a word to the watch map.
    #[must_use]
    pub(crate) fn watch(&mut self, watcher: Watcher, address: u16, length: usize) -> bool {
        self.memory.watch(watcher, address, length);
        address >= BUFFER - 1 && usize::from(address) + length <= 0x1_0000
    }

    pub(crate) fn watch_code(&mut self, address: u16, length: usize) {
        if !self.watch(Watcher::Code, address, length) {
            self.drop_caches(Watcher::Code.bit());
        }
    }

    /// Stores a little-endian word.
    pub fn poke_word(&mut self, address: u16, word: u16) {
        self.poke_array(address, word.to_le_bytes());
    }

    /// Stores bytes as a program would.
    pub fn poke_bytes(&mut self, address: u16, bytes: &[u8]) {
        if self.memory.is_plain(address, bytes.len()) {
            self.memory.bytes[address.into()..][..bytes.len()].copy_from_slice(bytes);
            return;
        }
        for (offset, &byte) in bytes.iter().enumerate() {
            self.poke(address.wrapping_add(offset as u16), byte);
        }
    }

    #[inline(always)]
    pub(crate) fn poke_array<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        if self.memory.is_watched(address, N) {
            self.poke_bytes(address, &bytes);
        } else {
            self.memory.set_array(address, bytes);
        }
    }

    /// Stores a rounded number.
    #[inline(always)]
    pub(crate) fn poke_float(&mut self, address: u16, value: Float) {
        self.poke_stored(address, value.to_stored());
    }

    #[inline(always)]
    pub(crate) fn poke_stored(&mut self, address: u16, stored: u64) {
        if self.memory.is_watched(address, 5) {
            self.poke_bytes(address, &stored.to_be_bytes()[3..]);
        } else {
            self.memory.set_float(address, stored);
        }
    }

    #[inline]
    pub(crate) fn copy(&mut self, from: u16, to: u16, length: usize) {
        let source = usize::from(from)..(usize::from(from) + length).min(SIZE);
        if self.memory.is_plain(to, length) {
            self.memory.bytes.copy_within(source, to.into());
        } else {
            let bytes = self.memory.bytes[source].to_vec();
            self.poke_bytes(to, &bytes);
        }
    }

    pub(crate) fn fill(&mut self, address: u16, length: usize, value: u8) {
        if self.memory.is_plain(address, length) {
            self.memory.bytes[address.into()..][..length].fill(value);
        } else {
            self.poke_bytes(address, &vec![value; length]);
        }
    }

    /// Pushes a word on the 6502's stack.
    pub fn push_word(&mut self, word: u16) {
        for byte in word.to_be_bytes() {
            self.poke(0x100 | u16::from(self.cpu.s), byte);
            self.cpu.s = self.cpu.s.wrapping_sub(1);
        }
    }

    /// Pulls a word off the 6502's stack.
    pub fn pull_word(&mut self) -> u16 {
        let word = self.stacked_word(1);
        self.cpu.s = self.cpu.s.wrapping_add(2);
        word
    }

    pub(crate) fn stacked_word(&self, depth: u8) -> u16 {
        let byte = |depth| self.memory[0x100 | u16::from(self.cpu.s.wrapping_add(depth))];
        u16::from_le_bytes([byte(depth), byte(depth + 1)])
    }
}
