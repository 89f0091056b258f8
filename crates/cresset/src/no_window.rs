//! What a build with no window says when it is asked for one.

use std::path::PathBuf;

use cresset_store::{Play, Watch};

/// Refuses.
pub fn library() -> miette::Result<()> {
    Err(miette::miette!(
        help = "build it with its default features",
        "this Cresset was built without the window"
    ))
}

/// Refuses.
pub fn play(_: Play) -> miette::Result<()> {
    library()
}

/// Refuses.
pub fn watch(_: Watch) -> miette::Result<()> {
    library()
}

/// Refuses.
pub fn edit(_: &[PathBuf]) -> miette::Result<()> {
    library()
}
