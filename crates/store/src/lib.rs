//! Cresset's data folder, settings and the one way to write a file.

mod read;
mod write;

pub use read::{ReadError, read_file, read_sources};
pub use write::{Overwrite, WriteError, write_file, write_files, write_folder};
