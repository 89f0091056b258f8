//! Cresset's editors for Realm, Bloodwych and Pool of Radiance, and the parts that they share.
//!
//! An editor keeps its [`Document`] on a [`Desk`], which gives it undo, redo and saving, and paints
//! pictures on a [`Canvas`]. The edits themselves are functions of the system's own crate.
//!
//! ```
//! use cresset_editors::History;
//!
//! let mut name = History::new(String::from("Ash"));
//! name.edit().push_str("ford");
//! name.undo();
//! assert_eq!(name.get(), "Ash");
//! ```

pub mod bloodwych;
mod canvas;
mod desk;
mod history;
mod panes;
pub mod poolrad;
pub mod realm;
mod save;
mod saving;

pub use canvas::{Canvas, Look, Painted, Tool, swatch};
pub use cresset_store::explain;
pub use cresset_window::Texture;
pub use desk::Desk;
pub use history::History;
pub use save::{Document, Output, SaveFormat};
