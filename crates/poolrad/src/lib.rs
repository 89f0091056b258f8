//! Pool of Radiance saved games for the Macintosh and DOS.
//!
//! [`find`] finds saves in any container, and a [`Save`] can then be shown, checked, compared,
//! edited and given characters from the other edition. It keeps the bytes that it was read from
//! and changes only those that an edit must, because part of the Macintosh layout is inferred from
//! DOS and part is not known at all.
//!
//! ```
//! use cresset_poolrad::{find, sample};
//!
//! let stored = find(sample::in_macbinary()?, None).pick(None)?;
//! let mut save = stored.save.clone()?;
//! let tamsin = save.member("Tamsin")?;
//!
//! let report = save.edit(&[tamsin], &["dex=18".parse()?])?;
//! let lines: Vec<String> = report.changes.iter().map(ToString::to_string).collect();
//! assert_eq!(lines[..2], ["Tamsin: DEX 15 -> 18", "Tamsin: AC 2 -> -1"]);
//!
//! let written = stored.rewrite(&save, None)?.files;
//! assert_eq!(find(written, None).pick(None)?.save?.party()[tamsin].ac(), -1);
//! # Ok::<(), cresset_poolrad::Error>(())
//! ```

#![cfg_attr(
    not(test),
    deny(
        clippy::disallowed_macros,
        clippy::disallowed_methods,
        clippy::disallowed_types
    )
)]

mod character;
mod check;
mod convert;
mod derive;
mod diff;
mod dos;
mod edit;
mod error;
mod find;
mod item;
mod layout;
mod mac;
mod record;
pub mod sample;
mod save;
pub mod tables;
mod values;
mod view;
mod world;

pub use character::{Character, MOST_ITEMS, Memorised};
pub use check::{Check, Finding, Severity};
pub use convert::Room;
pub use diff::{Change, diff};
pub use dos::{belongs_with, is_dos_length};
pub use edit::{Edit, ItemEdit, Pick, Report};
pub use error::{Error, Result};
pub use find::{Finds, Rewrite, Stored, find};
pub use item::{Effect, Item};
pub use record::Edition;
pub use save::Save;
pub use values::{Ability, Alignment, Calling, Coin, Condition, Progress, Race, Sex};
pub use view::View;
pub use world::World;
