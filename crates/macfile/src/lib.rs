//! Macintosh files with both forks, in wrappers and on HFS disks.
//!
//! A classic Mac file has a data fork, a resource fork and some Finder information. Other systems
//! have room for only one of the three, so such files travel in containers, often several deep.
//! [`search`] opens every [`Container`] that it knows by content, [`Found::replace`] puts new forks
//! back through the same layers, and [`wrap`] packs a file afresh.
//!
//! Nothing here touches a file. Bytes come and go as [`Blob`]s, which are read on demand, so a
//! changed disk image is the old image plus a few patches, however large it is.
//!
//! ```
//! use cresset_macfile::{Container, Info, MacFile, search, wrap};
//!
//! let letter = MacFile {
//!     info: Info::new("Letter", *b"TEXT", *b"ttxt"),
//!     data: b"Dear Sasha".to_vec(),
//!     resource: Vec::new(),
//! };
//! let disk = wrap(&letter, Container::DiskCopy, "post.dc42")?;
//!
//! let is_text = |file: &cresset_macfile::Glance| file.file_type == *b"TEXT";
//! let found = search(disk, &is_text).found.remove(0);
//! assert_eq!(found.containers(), [Container::DiskCopy, Container::Hfs]);
//!
//! let disk = found.replace(b"Dear Cadorna", &[], None)?;
//! assert_eq!(search(disk, &is_text).found[0].read()?.data, b"Dear Cadorna");
//! # Ok::<(), cresset_macfile::Error>(())
//! ```

#![cfg_attr(
    not(test),
    deny(
        clippy::disallowed_macros,
        clippy::disallowed_methods,
        clippy::disallowed_types
    )
)]

mod archive;
mod blob;
mod bytes;
mod container;
mod error;
mod file;
mod hfs;
mod images;
mod pair;
mod resource;
pub mod roman;
mod search;
mod wrappers;

pub use blob::{Blob, Files};
pub use container::{Container, wrap};
pub use error::{Error, Result};
pub use file::{Glance, Info, MacFile};
pub use pair::{companions, main_files};
pub use resource::{Resource, ResourceFork};
pub use search::{Fault, Found, Search, Shelf, search, search_quickly};
