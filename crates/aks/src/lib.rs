//! The Adventure Kernel System: text adventures written as rows of a spreadsheet.
//!
//! ```
//! use cresset_aks::{Adventure, Playthrough};
//!
//! let rows = "L,1\nD,*,A shed.\nT,sing,*\nA,PR,The roof falls in.\nA,IS,5\nA,QU\nO,0\nP,1";
//! let adventure = Adventure::load("shed.csv", rows.as_bytes())?;
//! let mut game = Playthrough::new(adventure.into(), 1);
//! assert_eq!(game.command("sing loudly"), "A shed.\nThe roof falls in.\n");
//! assert_eq!(game.score(), 5);
//! # Ok::<(), cresset_aks::LoadError>(())
//! ```

#![cfg_attr(
    not(test),
    deny(
        clippy::disallowed_macros,
        clippy::disallowed_methods,
        clippy::disallowed_types
    )
)]

mod adventure;
mod amstrad;
mod check;
mod condition;
mod file;
mod finding;
mod lexicon;
mod load;
mod map;
mod outlook;
mod play;
mod rules;
pub mod solve;
mod state;

pub use adventure::Adventure;
pub use amstrad::is_amstrad;
pub use condition::DEPTH_LIMIT;
pub use file::{GameFile, SIZE_LIMIT, recognise, start};
pub use finding::{Finding, Listing, LoadError, Severity, Shown};
pub use lexicon::PHRASE_LIMIT;
pub use load::FAULT_LIMIT;
pub use map::Atlas;
pub use play::Playthrough;

/// The adventure that comes with Cresset.
pub const BUILT_IN: &str = include_str!("../adventures/low-water.csv");

/// A small game for a new author to start from.
pub const STARTER: &str = include_str!("../adventures/starter.csv");
