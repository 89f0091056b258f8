//! MacRoman, the encoding of names on a classic Mac.

use encoding_rs::MACINTOSH;
use unicode_normalization::UnicodeNormalization;

/// Decodes text. Every byte has a meaning.
pub fn decode(bytes: &[u8]) -> String {
    MACINTOSH.decode_without_bom_handling(bytes).0.into_owned()
}

/// Encodes text, unless it has a character that MacRoman lacks.
pub fn encode(text: &str) -> Option<Vec<u8>> {
    // macOS spells an accented letter as two characters.
    let composed: String = text.nfc().collect();
    let (bytes, _, lossy) = MACINTOSH.encode(&composed);
    (!lossy).then(|| bytes.into_owned())
}

/// The nearest legal name for a file or disk, of at most `longest` bytes.
pub(crate) fn file_name(name: &str, longest: usize) -> Vec<u8> {
    let legal = |c: char| encode(c.encode_utf8(&mut [0; 4])).filter(|_| c != ':');
    let letters = name.nfc().map(|c| legal(c).map_or(b'-', |bytes| bytes[0]));
    let name: Vec<u8> = letters.take(longest).collect();
    if name.is_empty() {
        b"Untitled".to_vec()
    } else {
        name
    }
}
