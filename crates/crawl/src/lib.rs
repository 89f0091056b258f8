//! Linley Henzell's 1997 Dungeon Crawl, written afresh.
//!
//! [`content`] holds the tables and [`rules`] plays by them, with no screen and no wording.
//!
//! ```
//! use cresset_crawl::{content::Class, rules::{Command, Setup, World}};
//!
//! let mut world = World::new(Setup::new(7, Class::Fighter));
//! world.act(Command::Wait).unwrap();
//! assert_eq!(world.turn(), 1);
//! ```

pub mod content;
pub mod rules;
mod seen;
pub mod travel;

pub use seen::Seen;
