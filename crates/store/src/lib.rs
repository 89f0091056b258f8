//! Cresset's data folder, settings and the one way to write a file.
//!
//! This is the only crate that writes. It also joins a session to the data folder and the clock, as
//! [`Play`], so that both front ends share all but their drawing.
//!
//! ```
//! use cresset_store::{Overwrite, write_file};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("map.svg");
//! write_file(&path, b"first", Overwrite::Refuse)?;
//! assert!(write_file(&path, b"second", Overwrite::Refuse).is_err());
//! assert_eq!(std::fs::read(path)?, b"first");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod disks;
mod error;
mod folder;
mod home;
mod hotkeys;
mod keeper;
mod library;
mod open;
mod pace;
mod play;
mod read;
mod replace;
mod scores;
mod settings;
mod sparse;
mod watch;
mod words;
mod write;

pub use archive::Archive;
pub use disks::{DiskVersion, WorkingCopies};
pub use error::StoreError;
pub use folder::{Entry, GameFolder, SaveFile, Slot};
pub use home::{Home, last_changed};
pub use hotkeys::{Action, Hotkey};
pub use library::{Found, InProgress, Library, Target, is_recording, is_stored};
pub use open::{Audience, Options};
pub use play::{Answer, Choice, Play, Question, Restart};
pub use read::{ReadError, read_file, read_sources};
pub use replace::{Replacement, back_up, finish_replacement, is_in_use, list_files, write_folder};
pub use scores::ScoreEntry;
pub use settings::{Settings, Theme};
pub use sparse::SparseFile;
pub use watch::Watch;
pub use words::{ago, clock, explain, reading_time, sentence, typed_paths};
pub use write::{Overwrite, WriteError, write_file, write_files};
