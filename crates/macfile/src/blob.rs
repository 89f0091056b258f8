//! Bytes that are fetched only when they are looked at.

use std::{
    collections::BTreeMap,
    fmt,
    io::{self, Read, Seek, SeekFrom},
    sync::{Arc, Mutex, PoisonError},
};

use crate::{Result, error::sound};

/// Files by relative path, with `/` between folders.
pub type Files = BTreeMap<String, Blob>;

/// A run of bytes of known length: in memory, behind a reader, or joined from parts of other blobs.
/// Cloning, slicing and patching copy nothing.
#[derive(Clone)]
pub struct Blob {
    fetch: Arc<Fetch>,
    start: u64,
    len: u64,
}

/// Fills a buffer from an offset.
type Fetch = dyn Fn(u64, &mut [u8]) -> Result<()> + Send + Sync;

impl Blob {
    /// `len` bytes, which `fetch` copies from an offset into a buffer whenever some are needed.
    pub fn on_demand(
        len: u64,
        fetch: impl Fn(u64, &mut [u8]) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            fetch: Arc::new(fetch),
            start: 0,
            len,
        }
    }

    /// All that a reader holds.
    pub fn from_reader(mut reader: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        let len = reader.seek(SeekFrom::End(0))?;
        let reader = Mutex::new(reader);
        Ok(Self::on_demand(len, move |offset, buffer| {
            let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
            reader.seek(SeekFrom::Start(offset))?;
            Ok(reader.read_exact(buffer)?)
        }))
    }

    /// Its length in bytes.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether it has no bytes.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether this is a clone of `other`. A file that a change leaves alone comes back as a clone.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.fetch, &other.fetch) && (self.start, self.len) == (other.start, other.len)
    }

    /// All of it, in memory. Check [`len`](Self::len) first.
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        self.read(0, self.len as usize)
    }

    /// A reader that starts at its beginning.
    pub fn reader(&self) -> impl Read + Seek + Clone + Send + Sync + use<> {
        self.cursor()
    }

    pub(crate) fn cursor(&self) -> Cursor {
        Cursor {
            blob: self.clone(),
            position: 0,
        }
    }

    pub(crate) fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        let part = self.slice(offset, len as u64);
        sound!(
            part.is_some(),
            "the file is cut short: it ends at byte {}",
            self.len
        );
        let mut bytes = vec![0; len];
        self.fill(offset, &mut bytes)?;
        Ok(bytes)
    }

    /// Up to `len` bytes from the start.
    pub(crate) fn head(&self, len: usize) -> Result<Vec<u8>> {
        self.read(0, self.len.min(len as u64) as usize)
    }

    fn fill(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        if buffer.is_empty() {
            return Ok(());
        }
        (self.fetch)(self.start + offset, buffer)
    }

    /// A part of it, if it is all there.
    pub(crate) fn slice(&self, offset: u64, len: u64) -> Option<Self> {
        (offset.checked_add(len)? <= self.len).then(|| self.between(offset, offset + len))
    }

    /// As much as there is between two offsets.
    pub(crate) fn between(&self, from: u64, to: u64) -> Self {
        let from = from.min(self.len);
        Self {
            fetch: self.fetch.clone(),
            start: self.start + from,
            len: to.clamp(from, self.len) - from,
        }
    }

    pub(crate) fn join(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut len = 0;
        let mut placed = Vec::new();
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            len += part.len;
            placed.push((len - part.len, part));
        }
        Self::on_demand(len, move |mut offset, mut buffer| {
            let first = placed.partition_point(|(start, part)| start + part.len <= offset);
            for (start, part) in &placed[first..] {
                if buffer.is_empty() {
                    break;
                }
                let count = (start + part.len - offset).min(buffer.len() as u64);
                let (now, later) = buffer.split_at_mut(count as usize);
                part.fill(offset - start, now)?;
                (offset, buffer) = (offset + count, later);
            }
            Ok(())
        })
    }

    /// The same bytes, but for `patch` at `offset`.
    pub(crate) fn patched(&self, offset: u64, patch: Self) -> Self {
        let after = self.between(offset + patch.len, self.len);
        Self::join([self.between(0, offset), patch, after])
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::on_demand(bytes.len() as u64, move |offset, buffer| {
            buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]);
            Ok(())
        })
    }
}

impl Default for Blob {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Blob({} bytes)", self.len)
    }
}

#[derive(Clone)]
pub(crate) struct Cursor {
    blob: Blob,
    position: u64,
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self
            .blob
            .len
            .saturating_sub(self.position)
            .min(buffer.len() as u64);
        let buffer = &mut buffer[..count as usize];
        self.blob
            .fill(self.position, buffer)
            .map_err(io::Error::other)?;
        self.position += count;
        Ok(buffer.len())
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(step) => self.blob.len.checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
