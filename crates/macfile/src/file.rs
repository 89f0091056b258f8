//! A Macintosh file, apart from whatever holds it.

use std::sync::Arc;

use crate::{Blob, Result, bytes::Fields};

/// A file with both forks in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MacFile {
    /// Its name, kind and dates.
    pub info: Info,
    /// The data fork.
    pub data: Vec<u8>,
    /// The resource fork.
    pub resource: Vec<u8>,
}

/// What the Finder knows about a file. Whatever a container has no room for is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// Its name on the Mac.
    pub name: String,
    /// Type, creator, flags and icon position, then the extended Finder information.
    pub finder: [u8; 32],
    /// Seconds since 1904.
    pub created: u32,
    /// Seconds since 1904.
    pub modified: u32,
}

impl Info {
    /// An undated file of this type and creator.
    pub fn new(name: &str, file_type: [u8; 4], creator: [u8; 4]) -> Self {
        let mut info = Self::named(name);
        info.finder.put(0, &file_type);
        info.finder.put(4, &creator);
        info
    }

    pub(crate) fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// Takes as much Finder information as there is.
    pub(crate) fn set_finder(&mut self, bytes: &[u8]) {
        self.finder.put(0, &bytes[..bytes.len().min(32)]);
    }

    /// Its four-letter type.
    pub fn file_type(&self) -> [u8; 4] {
        self.finder.array(0)
    }
}

/// What can be told about a file without reading it.
#[derive(Clone, Copy, Debug)]
pub struct Glance {
    /// Its four-letter type, or zeros.
    pub file_type: [u8; 4],
    /// Its four-letter creator, or zeros.
    pub creator: [u8; 4],
    /// The length of its data fork.
    pub data_len: u64,
    /// The length of its resource fork.
    pub resource_len: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Forks {
    pub data: Blob,
    pub resource: Blob,
}

/// Gives the bytes of a container with new forks in place of one member's, and all else the same.
pub(crate) type Put = Arc<dyn Fn(&Forks) -> Result<Blob> + Send + Sync>;

/// A file inside a container.
pub(crate) struct Member {
    pub info: Info,
    pub forks: Forks,
    pub put: Put,
}

impl MacFile {
    pub(crate) fn forks(&self) -> Forks {
        Forks {
            data: self.data.clone().into(),
            resource: self.resource.clone().into(),
        }
    }
}
