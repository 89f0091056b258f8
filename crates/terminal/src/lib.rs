//! Plays any Cresset game in a terminal, or as plain lines.
//!
//! ```
//! use cresset_core::testing::Tally;
//! use cresset_store::Play;
//!
//! let mut play = Play::trial("Tally".into(), Box::new(Tally::new("lines", 0)));
//! let mut printed = Vec::new();
//! cresset_terminal::plain::run_piped(&mut play, "4\n3\n".as_bytes(), &mut printed)?;
//! assert!(printed.ends_with(b"Total 7.\n"));
//! # Ok::<(), miette::Report>(())
//! ```

mod console;
mod keys;
mod menu;
mod overlay;
mod panels;
mod picture;
pub mod plain;
mod player;
mod prompt;
mod shelf;
mod stage;
#[cfg(test)]
mod tests;
mod theme;
mod viewer;

use cresset_store::{Home, Library, Play, Settings, Watch};

use crate::console::Console;
pub use crate::{
    console::{Wake, forward_signals},
    shelf::Advise,
};

/// Plays a game on the full screen until the player leaves. The caller closes it.
pub fn play(play: &mut Play, home: &Home, settings: &Settings) -> miette::Result<()> {
    Console::open()?.run(&mut player::Player::new(play, home, settings))
}

/// Shows a recording on the full screen.
pub fn watch(watch: Watch, settings: &Settings) -> miette::Result<()> {
    Console::open()?.run(&mut viewer::Viewer::new(watch, settings))
}

/// Shows the library on the full screen, and plays what is chosen from it.
pub fn library(library: &Library, settings: &Settings, advise: Advise) -> miette::Result<()> {
    shelf::browse(&mut Console::open()?, library, settings, advise)
}

/// What the library holds, as text for when there is no screen.
pub fn listing(library: &Library) -> String {
    shelf::listing(library)
}
