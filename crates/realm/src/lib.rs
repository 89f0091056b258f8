//! Realm for the Apple II: its companion and its file formats.

pub mod formats;
