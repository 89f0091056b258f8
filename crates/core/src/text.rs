//! Text from people's files: reading it, wrapping it and keeping it harmless.

use std::borrow::{Borrow, Cow};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Paragraph, Role};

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

/// Whether bytes are something other than text, in any encoding.
pub fn is_binary(bytes: &[u8]) -> bool {
    decode(&bytes[..bytes.len().min(4096)]).contains(|c| c < '\t')
}

/// Text with what editors and web pages put in unseen made plain: line endings become line feeds,
/// and no-break spaces become spaces.
pub fn tidy(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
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

/// Breaks text into lines of at most `width` columns, at spaces only.
pub fn wrap(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(width.max(1))
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options)
}

/// Up to `count` lines from the end of a transcript, last first, as a screen of `width` columns
/// shows them. Only as much as that needs is wrapped, however long the transcript.
pub fn last_lines(transcript: &[Paragraph], width: usize, count: usize) -> Vec<(Role, String)> {
    let lines = (0..transcript.len()).rev().flat_map(|i| {
        let Paragraph { role, text } = &transcript[i];
        let gap = i > 0 && role.stands_apart_from(transcript[i - 1].role);
        let text = if *role == Role::Command {
            Cow::Owned(format!("> {text}"))
        } else {
            text.into()
        };
        let wrapped: Vec<String> = wrap(&text, width)
            .into_iter()
            .map(Cow::into_owned)
            .collect();
        wrapped
            .into_iter()
            .rev()
            .chain(gap.then(String::new))
            .map(|line| (*role, line))
    });
    lines.take(count).collect()
}

/// A noun, in the plural unless there is one: "room", "rooms", "bodies".
pub fn plural(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => noun.to_owned(),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ => format!("{noun}s"),
    }
}

/// A number and its noun: "1 room", "2 rooms".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", plural(count, noun))
}

/// The same words with a capital letter.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Things in a sentence: "a", "a and b", "a, b and c".
pub fn listed<S: Borrow<str>>(things: &[S]) -> String {
    match things {
        [most @ .., last] if !most.is_empty() => {
            format!("{} and {}", most.join(", "), last.borrow())
        }
        _ => things.concat(),
    }
}
