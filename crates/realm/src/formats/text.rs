//! The game's fixed-width text fields, as strings that a person can edit.
//!
//! A byte that is not printable ASCII is written `\xNN`, so any field survives the trip. The game
//! never wraps a monologue: its author pads each line with spaces to the 40th column. Here a line
//! break stands for that padding, so rewording one line leaves the others where they were.

use std::fmt::Write;

/// The width of the Apple II's text screen.
pub const COLUMNS: usize = 40;

/// A field without the zeros that pad it.
pub fn trimmed(field: &[u8]) -> &[u8] {
    &field[..field.iter().rposition(|&b| b != 0).map_or(0, |i| i + 1)]
}

/// Some bytes as editable text.
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for (i, &byte) in bytes.iter().enumerate() {
        let looks_escaped = byte == b'\\' && bytes.get(i + 1) == Some(&b'x');
        if (b' '..=b'~').contains(&byte) && !looks_escaped {
            text.push(char::from(byte));
        } else {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

/// The bytes that editable text stands for, or the first character that stands for none.
pub fn unescape(mut text: &str) -> Result<Vec<u8>, char> {
    let mut bytes = Vec::new();
    while let Some(c) = text.chars().next() {
        let digits = text.strip_prefix("\\x").and_then(|rest| rest.get(..2));
        let (byte, length) = match digits.and_then(|digits| hex::decode(digits).ok()) {
            Some(byte) => (byte[0], 4),
            None if (' '..='~').contains(&c) => (c as u8, 1),
            None => return Err(c),
        };
        bytes.push(byte);
        text = &text[length..];
    }
    Ok(bytes)
}

/// A monologue's bytes as lines of editable text.
pub fn to_lines(bytes: &[u8]) -> String {
    let mut lines: Vec<String> = bytes.chunks(COLUMNS).map(escape).collect();
    let last = lines.len().saturating_sub(1);
    for line in &mut lines[..last] {
        line.truncate(line.trim_end().len());
    }
    lines.join("\n")
}

/// The bytes of a monologue, with each line but the last padded to the edge of the screen.
pub fn from_lines(text: &str) -> Result<Vec<u8>, char> {
    let (mut bytes, mut next_row) = (Vec::new(), 0);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        // Unseen spaces after a full row would otherwise take up a row of their own.
        let line = lines
            .peek()
            .map_or(line, |_| line.trim_end_matches([' ', '\t']));
        bytes.resize(next_row, b' ');
        bytes.extend(unescape(line)?);
        next_row = bytes.len().max(next_row + 1).next_multiple_of(COLUMNS);
    }
    Ok(bytes)
}

/// What the game shows of a field: the part before any zero, with other controls as spaces.
pub fn shown(bytes: &[u8]) -> String {
    let before_zero = bytes.iter().take_while(|&&byte| byte != 0);
    before_zero
        .map(|&byte| char::from((byte & 0x7f).clamp(b' ', b'~')))
        .collect()
}

/// A monologue broken into lines so that no word is split.
pub fn rewrapped(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    cresset_core::text::wrap(&words.join(" "), COLUMNS).join("\n")
}
