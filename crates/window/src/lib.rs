//! Plays any Cresset game in a window, and hosts the editors.

mod editor;

pub use editor::{Editor, Wish};
