//! A game's state as self-describing bytes.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A game's whole state: compressed CBOR, and the version of the game's own layout within it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    version: u32,
    state: Arc<serde_bytes::ByteBuf>,
}

/// Why a snapshot could not be restored.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum RestoreError {
    /// It has a layout that this release does not know.
    #[error("it was saved by a newer Cresset (state version {0})")]
    Newer(u32),
    /// It does not decode, or breaks the game's own rules.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// It is sound, but belongs to other files.
    #[error("it does not fit this game: {0}")]
    Mismatch(String),
}

impl Snapshot {
    /// No state is anywhere near this large, so a snapshot that claims to be is damaged.
    const LIMIT: usize = 128 << 20;

    /// Encodes a state. Mark large byte arrays with `serde_bytes`, and use ordered maps.
    pub fn of<T: Serialize>(version: u32, state: &T) -> Self {
        let mut plain = Vec::new();
        ciborium::into_writer(state, &mut plain).expect("a game's state is plain data");
        Self {
            version,
            state: Arc::new(lz4_flex::block::compress_prepend_size(&plain).into()),
        }
    }

    /// Decodes a state that was encoded with this version.
    pub fn read<T: DeserializeOwned>(&self, version: u32) -> Result<T, RestoreError> {
        let damaged = |cause: &dyn fmt::Display| RestoreError::Damaged(cause.to_string());
        if self.version != version {
            return Err(RestoreError::Newer(self.version));
        }
        let (size, packed) =
            lz4_flex::block::uncompressed_size(&self.state).map_err(|e| damaged(&e))?;
        if size > Self::LIMIT {
            return Err(damaged(&"the state is impossibly large"));
        }
        let plain = lz4_flex::block::decompress(packed, size).map_err(|e| damaged(&e))?;
        ciborium::from_reader(plain.as_slice()).map_err(|e| damaged(&e))
    }

    /// The bytes that it takes up.
    pub fn size(&self) -> usize {
        self.state.len()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Snapshot({} bytes, {:016x})",
            self.size(),
            fingerprint(&[], &self.state)
        )
    }
}

/// A digest of some numbers and bytes that is the same on every machine, for
/// [`Game::fingerprint`](crate::Game::fingerprint).
pub fn fingerprint(numbers: &[u64], bytes: &[u8]) -> u64 {
    let mix = |seed, bytes: &[u8]| twox_hash::XxHash3_64::oneshot_with_seed(seed, bytes);
    mix(
        numbers
            .iter()
            .fold(0, |seed, n| mix(seed, &n.to_le_bytes())),
        bytes,
    )
}
