//! What every Cresset game shares: the [`Game`] trait, frames, panels and the session.
//!
//! Nothing here touches a file, a clock, a terminal or a window. A [`Session`](session::Session)
//! gives any game undo, slots, scripts and recording:
//!
//! ```
//! use cresset_core::{
//!     session::{Keyframes, MemoryKeeper, Script, Session},
//!     testing::Tally,
//! };
//!
//! let game = Box::new(Tally::new("grid", 0));
//! let mut session = Session::new(game, Box::<MemoryKeeper>::default(), Keyframes::Close);
//! Script::parse("type 43\nexpect Total 7.")?.run(&mut session, |_| {})?;
//! session.undo(1)?;
//! assert!(session.scene().screen_text().unwrap().starts_with("Total 4."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(
    not(test),
    deny(
        clippy::disallowed_macros,
        clippy::disallowed_methods,
        clippy::disallowed_types
    )
)]

mod animation;
mod dice;
mod frame;
mod from_png;
mod game;
mod input;
mod palette;
mod panel;
mod picture;
mod raster;
pub mod session;
mod severity;
mod snapshot;
mod source;
pub mod stored;
mod system;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod text;

pub use animation::{Animation, AnimationError};
pub use dice::Dice;
pub use frame::{Cell, Frame, Grid, Ink, Paragraph, Role, View};
pub use from_png::PngError;
pub use game::{
    About, Allows, Budget, Control, Disk, Ending, Game, GameTime, Progress, Reply, Request,
    SAMPLE_RATE, Score, Speed, Status, Typing,
};
pub use input::{Button, Input, Key, Point, UnknownKey};
pub use palette::Palette;
pub use panel::{Body, Line, Panel};
pub use picture::{Picture, Rgb, TextRows};
pub use severity::Severity;
pub use snapshot::{RestoreError, Snapshot, fingerprint};
pub use source::{ContentId, Source};
pub use system::{BuiltIn, Launch, Player, Recognised, System};
