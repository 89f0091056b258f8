//! Cutting a file into rows and cells.
//!
//! AKS files are half typed and half saved from spreadsheets, so they are not quite CSV: a cell is
//! quoted only if it is wholly inside quotes, any other quote is an ordinary character, and the
//! text at the end of a row may hold bare separators.

use std::{borrow::Cow, ops::Range};

/// More than a spreadsheet has columns. The last cell of a longer row takes the rest of the line.
const MOST_CELLS: usize = 20_000;

/// One cell, without the spaces around it.
#[derive(Clone, Debug)]
pub(crate) struct Cell<'a> {
    /// As it stands in the file, with its quotes.
    pub span: Range<usize>,
    /// Without quotes, but with any spaces that were inside them.
    content: Cow<'a, str>,
}

impl Cell<'_> {
    pub fn text(&self) -> &str {
        self.content.trim()
    }
}

/// A row that is not blank, without its trailing empty cells.
#[derive(Debug, Default)]
pub(crate) struct Row<'a> {
    pub line: u32,
    pub cells: Vec<Cell<'a>>,
    file: &'a str,
}

impl Row<'_> {
    /// The text of a cell, which is empty if there is no such cell.
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", Cell::text)
    }

    /// The first cell, in upper case, if it is one letter.
    pub fn key(&self) -> Option<u8> {
        match self.cell(0).as_bytes() {
            [letter] => Some(letter.to_ascii_uppercase()),
            _ => None,
        }
    }

    /// Everything from a cell to the end of the row.
    pub fn rest(&self, from: usize) -> Box<str> {
        let cells = self.cells.get(from..).unwrap_or_default();
        if cells.len() <= 1 {
            return self.cell(from).into();
        }
        let mut text = cells[0].content.to_string();
        for pair in cells.windows(2) {
            // A tab here is a comma that a spreadsheet took for the end of a cell.
            text += &self.file[pair[0].span.end..pair[1].span.start].replace('\t', ",");
            text += &pair[1].content;
        }
        text.trim().into()
    }
}

/// The key, the separator and the rest of a line that starts as a row does.
pub(crate) fn row_start(line: &str) -> Option<(u8, u8, &str)> {
    let line = line.trim_start().trim_start_matches(['"', ' ']);
    let key = line.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let rest = line[1..].trim_start_matches(['"', ' ', '\u{a0}']);
    let separator = rest.bytes().next().filter(|b| b",;\t".contains(b))?;
    Some((key.to_ascii_uppercase(), separator, &rest[1..]))
}

pub(crate) fn starts_block(key: u8) -> bool {
    matches!(key, b'L' | b'O' | b'E')
}

/// Reads rows one after another.
#[derive(Clone)]
pub(crate) struct Rows<'a> {
    file: &'a str,
    separator: u8,
    at: usize,
    line: u32,
}

impl<'a> Rows<'a> {
    /// The separator is the one after the first block's key.
    pub fn new(file: &'a str) -> Self {
        let mut starts = file.split(['\n', '\r']).filter_map(row_start);
        let first_block = starts.find(|&(key, ..)| starts_block(key));
        Self::separated_by(
            first_block.map_or(b',', |(_, separator, _)| separator),
            file,
        )
    }

    pub fn separated_by(separator: u8, file: &'a str) -> Self {
        let file = file.trim_end_matches(|c: char| c == '\x1a' || c.is_whitespace());
        Self {
            file,
            separator,
            at: 0,
            line: 1,
        }
    }

    /// Fills `row` with the next row that is not blank, if there is one.
    pub fn read(&mut self, row: &mut Row<'a>) -> bool {
        let bytes = self.file.as_bytes();
        row.file = self.file;
        row.cells.clear();
        while row.cells.is_empty() && self.at < bytes.len() {
            row.line = self.line;
            loop {
                let is_last = row.cells.len() == MOST_CELLS;
                row.cells
                    .push(self.cell(if is_last { b'\n' } else { self.separator }));
                self.at += 1;
                if bytes.get(self.at - 1) != Some(&self.separator) {
                    break;
                }
            }
            if bytes[self.at - 1..].starts_with(b"\r\n") {
                self.at += 1;
            }
            self.line += 1;
            while row.cells.pop_if(|cell| cell.text().is_empty()).is_some() {}
        }
        !row.cells.is_empty()
    }

    fn end_of_cell(&self, from: usize, separator: u8) -> usize {
        let rest = &self.file.as_bytes()[from..];
        let ends = |&b: &u8| b == separator || b == b'\n' || b == b'\r';
        from + rest.iter().position(ends).unwrap_or(rest.len())
    }

    /// Reads a cell, and stops at whatever ends it.
    fn cell(&mut self, separator: u8) -> Cell<'a> {
        let end = self.end_of_cell(self.at, separator);
        let text = self.file[self.at..end].trim_start();
        let start = end - text.len();
        if text.starts_with('"')
            && let Some(cell) = self.quoted(start, separator)
        {
            return cell;
        }
        self.at = end;
        let text = text.trim_end();
        Cell {
            span: start..start + text.len(),
            content: text.into(),
        }
    }

    fn quoted(&mut self, start: usize, separator: u8) -> Option<Cell<'a>> {
        let mut close = start + 1;
        loop {
            close += self.file[close..].find('"')?;
            if !self.file[close + 1..].starts_with('"') {
                break;
            }
            close += 2;
        }
        let end = self.end_of_cell(close, separator);
        if !self.file[close + 1..end].trim().is_empty() {
            return None;
        }
        self.at = end;
        let mut content = Cow::Borrowed(&self.file[start + 1..close]);
        if content.contains(['"', '\r', '\n']) {
            content = content
                .replace("\"\"", "\"")
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .into();
            self.line += content.matches('\n').count() as u32;
        }
        Some(Cell {
            span: start..close + 1,
            content,
        })
    }
}
