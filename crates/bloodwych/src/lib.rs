//! Bloodwych's characters: drawn as the game draws them, and read and written in each form that they take.
//!
//! A [`Cast`] is all that the game knows about how its characters look. [`open`] reads one from an
//! [`Executable`] (alone or on a disk image), from extracted files or from a project folder, and it
//! can be written as any of the three.
//!
//! ```
//! use cresset_bloodwych::{Facing, View, sample};
//!
//! let mut cast = sample();
//! let twin = cast.add_character(3)?;
//! let figure = |character| cast.draw(&View { facing: Facing::Left, ..View::of(character) });
//! assert_eq!(figure(twin)?, figure(3)?);
//! assert!(cast.to_project()?.iter().any(|(name, _)| name == "characters.toml"));
//! # Ok::<(), cresset_bloodwych::Error>(())
//! ```

#![cfg_attr(
    not(test),
    deny(
        clippy::disallowed_macros,
        clippy::disallowed_methods,
        clippy::disallowed_types
    )
)]

mod adf;
mod armour;
mod cast;
mod check;
mod diff;
mod draw;
mod edit;
mod error;
mod executable;
mod layout;
mod open;
mod project;
mod sample;
mod sheet;
mod sprite;
mod tables;
mod view;

pub use armour::{Armour, ArmourInks, ArmourKind, ArmourObject, Suit};
pub use cast::{
    Block, Body, CHAMPIONS, Cast, Character, Head, Ink, MOST_BODIES, MOST_CHARACTERS, MOST_HEADS,
};
pub use check::{Problem, Severity};
pub use diff::{Change, Diff};
pub use draw::{Bounds, Placed, Window};
pub use edit::{Art, Shared, Users};
pub use error::Error;
pub use executable::{Executable, Packed, STACK_MARGIN, Space};
pub use layout::{Family, Layout, Offset, Part, Piece, Pose};
pub use open::{Opened, Origin, open, recognise};
pub use project::PROJECT_FILE;
pub use sample::sample;
pub use sheet::{Selection, Sheet, SheetIndex};
pub use sprite::{CLEAR, MOST_ROWS, Row, Sprite};
pub use view::{Arms, Distance, Facing, View, number_list, parse_number};

/// The files of a folder, each with its path inside it.
pub type Files = Vec<(String, Vec<u8>)>;
