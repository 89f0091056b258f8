//! Realm for the Apple II: its companion and its file formats.
//!
//! The workshop starts from a [`World`](world::World), which is read from the game's files, its
//! disks or an unpacked project, and can be drawn, checked, walked and written again.
//!
//! ```
//! use cresset_realm::{formats::Spot, sample, world::{Input, World}};
//!
//! let mut world = sample::world();
//! let town = world.maps_called("wickhaven")[0];
//! world.maps[town].edit().shift(Spot::new(4, 20), Spot::new(8, 3));
//!
//! let again = World::load(&[Input::folder("packed", &world.pack()?)]).whole()?;
//! assert!(again.maps[town].note(Spot::new(8, 3)).text.starts_with("ODA"));
//! # Ok::<(), cresset_realm::world::FileError>(())
//! ```

#![cfg_attr(
    not(test),
    deny(
        clippy::disallowed_macros,
        clippy::disallowed_methods,
        clippy::disallowed_types
    )
)]

pub mod atlas;
pub mod check;
pub mod companion;
pub mod draw;
pub mod formats;
pub mod odds;
pub mod party;
pub mod play;
pub mod project;
pub mod sample;
pub mod sound;
pub mod walk;
pub mod world;
