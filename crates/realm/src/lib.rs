//! Realm for the Apple II: its companion and its file formats.

pub mod formats;
pub mod odds;
pub mod party;
