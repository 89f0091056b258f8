//! The files that a game is played from, known by their content.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Names some bytes: the first half of their SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ContentId(#[serde(with = "serde_bytes")] [u8; 16]);

impl ContentId {
    /// The name of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        let mut id = [0; 16];
        id.copy_from_slice(&Sha256::digest(bytes)[..16]);
        Self(id)
    }
}

impl fmt::Display for ContentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// One of the player's files, read into memory.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredSource", into = "StoredSource")]
pub struct Source {
    /// The path as the player gave it, for messages.
    pub name: String,
    /// Its contents.
    pub bytes: Arc<[u8]>,
    /// The name of its contents.
    pub id: ContentId,
}

impl Source {
    /// A file with this name and these contents.
    pub fn new(name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self {
            name: name.into(),
            id: ContentId::of(&bytes),
            bytes,
        }
    }

    /// The name without its folders.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or(&self.name)
    }

    /// The name without its folders or its extension.
    pub fn stem(&self) -> &str {
        let name = self.file_name();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({}, {} bytes)", self.name, self.bytes.len())
    }
}

/// A recording is made to be shared, so it names no folder of the player's.
#[derive(Serialize, Deserialize)]
struct StoredSource {
    name: String,
    bytes: serde_bytes::ByteBuf,
}

impl From<Source> for StoredSource {
    fn from(source: Source) -> Self {
        Self {
            name: source.file_name().to_owned(),
            bytes: source.bytes.to_vec().into(),
        }
    }
}

impl From<StoredSource> for Source {
    fn from(stored: StoredSource) -> Self {
        Self::new(stored.name, stored.bytes.into_vec())
    }
}
