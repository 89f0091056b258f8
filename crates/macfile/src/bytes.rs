//! Big-endian numbers at fixed places in a slice whose length has been checked.

pub(crate) trait Fields {
    fn array<const N: usize>(&self, at: usize) -> [u8; N];
    fn put(&mut self, at: usize, bytes: &[u8]);
    /// The string after a length byte, cut to `longest`.
    fn pascal(&self, at: usize, longest: usize) -> &[u8];

    fn u16(&self, at: usize) -> u16 {
        u16::from_be_bytes(self.array(at))
    }

    fn u32(&self, at: usize) -> u32 {
        u32::from_be_bytes(self.array(at))
    }

    fn put_u16(&mut self, at: usize, value: u16) {
        self.put(at, &value.to_be_bytes());
    }

    fn put_u32(&mut self, at: usize, value: u32) {
        self.put(at, &value.to_be_bytes());
    }

    fn put_pascal(&mut self, at: usize, text: &[u8]) {
        self.put(at, &[text.len() as u8]);
        self.put(at + 1, text);
    }
}

impl Fields for [u8] {
    fn array<const N: usize>(&self, at: usize) -> [u8; N] {
        std::array::from_fn(|i| self[at + i])
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self[at..at + bytes.len()].copy_from_slice(bytes);
    }

    fn pascal(&self, at: usize, longest: usize) -> &[u8] {
        let text = &self[at + 1..];
        &text[..usize::from(self[at]).min(longest).min(text.len())]
    }
}

/// The checksum of MacBinary and BinHex.
pub(crate) fn crc16(bytes: &[u8]) -> u16 {
    static XMODEM: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_XMODEM);
    XMODEM.checksum(bytes)
}
