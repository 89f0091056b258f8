//! Linley Henzell's 1997 Dungeon Crawl, written afresh.
//!
//! [`content`] holds the tables and [`rules`] plays by them, with no screen and no wording.
//! [`words`] says what happened, and [`Crawl`] puts both on a screen as a Cresset game.
//! [`bot`] plays it unaided.
//!
//! ```
//! use cresset_crawl::{content::Class, rules::{Command, Setup, World}};
//!
//! let mut world = World::new(Setup::new(7, Class::Fighter));
//! world.act(Command::Wait).unwrap();
//! assert_eq!(world.turn(), 1);
//! ```

#![cfg_attr(
    not(test),
    deny(
        clippy::disallowed_macros,
        clippy::disallowed_methods,
        clippy::disallowed_types
    )
)]

pub mod bot;
pub mod content;
mod game;
pub mod rules;
mod seen;
pub mod travel;
pub mod words;

pub use game::{Crawl, control_names};
pub use seen::Seen;
