//! A project: a cast as TOML and indexed PNG files, for a text editor, a paint program and git.
//!
//! A project holds no offsets, and nothing that packing can work out. Its text is written by hand
//! rather than by a serialiser, so that it has comments and one fact to a line.

mod merge;
mod read;
mod schema;
mod strip;
mod values;
mod write;

use cresset_core::Source;

pub(crate) use values::pose_name;

/// The file that makes a folder a project.
pub const PROJECT_FILE: &str = "bloodwych.toml";
/// The version of the format.
const VERSION: u32 = 1;

pub(crate) fn is_project_file(source: &Source) -> bool {
    source.file_name().eq_ignore_ascii_case(PROJECT_FILE)
}

fn head_file(number: usize) -> String {
    format!("heads/{number:02}.png")
}

fn block_file(name: &str) -> String {
    format!("parts/{name}.png")
}
