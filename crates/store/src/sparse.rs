//! Reading a large disk image, most of which may be holes.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
};

/// A file whose holes are not read, since the system would fill its cache with their zeros.
pub struct SparseFile(pub File);

impl SparseFile {
    /// Moves over this many bytes if they lie in a hole, and says whether they did.
    #[cfg(target_os = "linux")]
    fn skip_hole(&mut self, length: u64) -> io::Result<bool> {
        let start = self.0.stream_position()?;
        let data = match rustix::fs::seek(&self.0, rustix::fs::SeekFrom::Data(start)) {
            Err(rustix::io::Errno::NXIO) => self.0.metadata()?.len(),
            found => found.unwrap_or(start),
        };
        let is_hole = data >= start + length;
        self.0.seek(SeekFrom::Start(if is_hole {
            start + length
        } else {
            start
        }))?;
        Ok(is_hole)
    }

    #[cfg(not(target_os = "linux"))]
    fn skip_hole(&mut self, _: u64) -> io::Result<bool> {
        Ok(false)
    }
}

impl Read for SparseFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const WORTH_ASKING: usize = 128 << 10;
        if buffer.len() >= WORTH_ASKING && self.skip_hole(buffer.len() as u64)? {
            buffer.fill(0);
            return Ok(buffer.len());
        }
        self.0.read(buffer)
    }
}

impl Seek for SparseFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
