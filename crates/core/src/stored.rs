//! The envelope of every file that Cresset stores.
//!
//! A line of text, `CRESSET <kind> <version>`, is followed by an LZ4 frame with a checksum, which
//! holds one CBOR value with named fields.

use std::io::{Read, Write};

use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use serde::{Serialize, de::DeserializeOwned};

/// No stored file is larger than this, packed or unpacked.
pub const SIZE_LIMIT: u64 = 192 << 20;

/// A kind of file that Cresset stores.
pub trait Stored: Serialize + DeserializeOwned {
    /// One word for it, in the first line.
    const KIND: &'static str;
    /// Raised, with a migration, when older files would no longer decode.
    const VERSION: u32;

    /// The bytes of the file.
    fn encode(&self) -> Vec<u8> {
        let mut plain = Vec::new();
        ciborium::into_writer(self, &mut plain).expect("what is stored is plain data");
        let header = format!("CRESSET {} {}\n", Self::KIND, Self::VERSION).into_bytes();
        let info = FrameInfo::new()
            .content_checksum(true)
            .block_size(BlockSize::Max64KB);
        let mut frame = FrameEncoder::with_frame_info(info, header);
        frame.write_all(&plain).expect("memory takes any write");
        frame.finish().expect("memory takes any write")
    }

    /// Reads the bytes of a file.
    fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let damaged = DecodeError::Damaged;
        let header = Header::of(bytes).ok_or(DecodeError::Foreign(Self::KIND))?;
        if header.kind != Self::KIND {
            return Err(DecodeError::OtherKind {
                found: header.kind.to_owned(),
                wanted: Self::KIND,
            });
        }
        if header.version != Self::VERSION {
            return Err(DecodeError::Newer {
                found: header.version,
                known: Self::VERSION,
            });
        }
        let mut plain = Vec::new();
        let mut frame = FrameDecoder::new(header.rest).take(SIZE_LIMIT);
        frame
            .read_to_end(&mut plain)
            .map_err(|_| damaged("it is cut off, or fails its checksum".into()))?;
        if frame.limit() == 0 {
            return Err(damaged(format!(
                "it unpacks to more than {} MiB",
                SIZE_LIMIT >> 20
            )));
        }
        ciborium::from_reader(plain.as_slice()).map_err(|error| match error {
            ciborium::de::Error::Semantic(_, cause) => damaged(cause),
            _ => damaged("it is cut off or garbled".into()),
        })
    }
}

/// The first line of a stored file.
pub struct Header<'a> {
    /// See [`Stored::KIND`].
    pub kind: &'a str,
    /// See [`Stored::VERSION`].
    pub version: u32,
    rest: &'a [u8],
}

impl<'a> Header<'a> {
    /// Reads the first line, if these bytes begin a stored file.
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        let bytes = bytes.strip_prefix(b"CRESSET ")?;
        let end = bytes.iter().take(40).position(|&byte| byte == b'\n')?;
        let (kind, version) = str::from_utf8(&bytes[..end]).ok()?.split_once(' ')?;
        let header = Self {
            kind,
            version: version.parse().ok()?,
            rest: &bytes[end + 1..],
        };
        kind.bytes()
            .all(|byte| byte.is_ascii_graphic())
            .then_some(header)
    }
}

/// Why a stored file was refused.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    /// It lacks the first line.
    #[error("it is not a Cresset {0} file")]
    Foreign(&'static str),
    /// It is one of ours, but not what was asked for.
    #[error("it is a Cresset {found} file, not a {wanted} file")]
    OtherKind {
        /// What it is.
        found: String,
        /// What was asked for.
        wanted: &'static str,
    },
    /// It comes from a later release.
    #[error("it was written by a newer Cresset (format version {found}; this one reads {known})")]
    Newer {
        /// Its version.
        found: u32,
        /// Ours.
        known: u32,
    },
    /// It does not decode.
    #[error("it is damaged: {0}")]
    Damaged(String),
}
