//! An Apple II that runs Applesoft programs and their disks with no ROM.

pub mod disk;
pub mod hires;
pub mod speaker;
pub mod video;

/// The processor's cycles in one second.
pub const CYCLES_PER_SECOND: u64 = 1_020_484;
