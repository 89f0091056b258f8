//! Text from people's files: reading it, and keeping it harmless.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes a text file in whatever encoding it was saved in, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector reads at only some megabytes a second, and agrees about valid UTF-8.
    let encoding = if std::str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    };
    encoding.decode(bytes).0
}

/// A character that a terminal will show and not obey.
pub fn printable_char(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// Text that a terminal will show and not obey. Line feeds are kept.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| c == '\n' || !c.is_control()) {
        return Cow::Borrowed(text);
    }
    let kept = text.chars().filter(|&c| c != '\r');
    kept.map(|c| if c == '\n' { c } else { printable_char(c) })
        .collect()
}
