//! The list of parameters with which machine code calls either system.

use super::{Failure, Result};
use crate::Machine;

pub(super) struct Parameters<'a> {
    pub m: &'a mut Machine,
    pub at: u16,
}

impl Parameters<'_> {
    pub(super) fn bytes<const N: usize>(&self, offset: u16) -> [u8; N] {
        std::array::from_fn(|i| self.m.peek(self.at.wrapping_add(offset + i as u16)))
    }

    pub(super) fn byte(&self, offset: u16) -> u8 {
        self.bytes::<1>(offset)[0]
    }

    pub(super) fn word(&self, offset: u16) -> u16 {
        u16::from_le_bytes(self.bytes(offset))
    }

    pub(super) fn long(&self, offset: u16) -> usize {
        usize::from(self.word(offset)) | usize::from(self.byte(offset + 2)) << 16
    }

    pub(super) fn set(&mut self, offset: u16, bytes: &[u8]) {
        for (byte, i) in bytes.iter().zip(offset..) {
            self.m.poke(self.at.wrapping_add(i), *byte);
        }
    }

    pub(super) fn set_long(&mut self, offset: u16, value: usize) {
        self.set(offset, &value.to_le_bytes()[..3]);
    }

    /// The memory that a parameter points at.
    pub(super) fn buffer(&self, offset: u16, length: usize) -> Result<&[u8]> {
        let start = usize::from(self.word(offset));
        self.m
            .memory()
            .get(start..start + length)
            .ok_or(Failure::TooLarge)
    }

    pub(super) fn fill(&mut self, offset: u16, bytes: &[u8]) -> Result<()> {
        self.buffer(offset, bytes.len())?;
        self.m.poke_bytes(self.word(offset), bytes);
        Ok(())
    }
}
