//! What the machine prints, as a stream.

use cresset_core::{Paragraph, Role};

/// A column and a row of the screen.
type Place = (u8, u8);

#[derive(Default)]
pub(crate) struct Transcript {
    bytes: Vec<u8>,
    notices: Vec<String>,
    /// Where the last character left the cursor.
    cursor: Place,
    mid_line: bool,
}

impl Transcript {
    /// Nobody reads back further than this.
    const MOST: usize = 8 << 20;

    /// Adds a byte as it is, but for Return becoming a line feed.
    #[inline]
    pub fn push(&mut self, byte: u8) {
        match byte & 0x7F {
            0 => {}
            b'\r' => self.bytes.push(b'\n'),
            ascii => self.bytes.push(ascii),
        }
    }

    /// Adds a byte that took the cursor from one place to another. Spaces and line feeds stand in
    /// for any other moves since the last, so that the words do not run together.
    pub fn lay_out(&mut self, byte: u8, from: Place, to: Place) {
        if self.bytes.len() > Self::MOST {
            self.bytes.drain(..Self::MOST / 2);
        }
        match byte & 0x7F {
            b'\r' | b'\n' => {
                self.bytes.push(b'\n');
                self.mid_line = false;
            }
            0x08 => drop(self.bytes.pop_if(|last| *last != b'\n')),
            ascii @ b' '..0x7F => {
                if self.mid_line && (from.1 != self.cursor.1 || from.0 < self.cursor.0) {
                    self.bytes.push(b'\n');
                    self.mid_line = false;
                }
                let column = if self.mid_line { self.cursor.0 } else { 0 };
                self.bytes
                    .extend((column..from.0).map(|_| b' ').chain([ascii]));
                self.mid_line = true;
            }
            _ => return,
        }
        self.cursor = to;
    }

    pub fn notice(&mut self, text: String) {
        self.notices.push(text);
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    pub fn take_paragraphs(&mut self) -> Vec<Paragraph> {
        let text: String = self.bytes.drain(..).map(char::from).collect();
        let stream = (!text.is_empty()).then(|| Paragraph::new(Role::Stream, text));
        stream
            .into_iter()
            .chain(
                self.notices
                    .drain(..)
                    .map(|text| Paragraph::new(Role::Notice, text)),
            )
            .collect()
    }
}
