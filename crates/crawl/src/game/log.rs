//! The messages so far.

use std::collections::VecDeque;

use cresset_core::{Ink, Line};
use serde::{Deserialize, Serialize};

const KEPT: usize = 250;

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    text: String,
    ink: Ink,
    times: u32,
    /// Messages of one batch, which is what came of one key, run on in one paragraph.
    batch: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Log {
    entries: VecDeque<Entry>,
    batch: u64,
    /// Said, and not yet handed to the session.
    #[serde(skip)]
    pub unprinted: Vec<String>,
}

/// One row of the screen, in pieces of one colour.
pub(super) type Spans = Vec<Line>;

impl Log {
    /// What is said from now on is new, and what came before is old.
    pub fn begin_batch(&mut self) {
        self.batch += 1;
    }

    pub fn say(&mut self, text: impl Into<String>, ink: Ink) {
        let text = text.into();
        self.unprinted.push(text.clone());
        match self.entries.back_mut() {
            Some(last) if last.text == text => {
                (last.times, last.batch) = (last.times.saturating_add(1), self.batch)
            }
            _ => self.entries.push_back(Entry {
                text,
                ink,
                times: 1,
                batch: self.batch,
            }),
        }
        if self.entries.len() > KEPT {
            self.entries.pop_front();
        }
    }

    /// Up to `count` of the last rows, at a width. Old ones are dimmed if `dim`.
    pub fn rows(&self, width: usize, count: usize, dim: bool) -> Vec<Spans> {
        // No message is shorter than ten columns, so nothing earlier can show.
        let first = self
            .entries
            .len()
            .saturating_sub(count.saturating_mul(width / 10 + 1));
        let (mut rows, mut used, mut batch) = (Vec::<Spans>::new(), 0, None);
        for entry in self.entries.range(first..) {
            let text = if entry.times > 1 {
                format!("{} (x{})", entry.text, entry.times)
            } else {
                entry.text.clone()
            };
            let ink = if dim && entry.batch != self.batch {
                Ink::DarkGrey
            } else {
                entry.ink
            };
            let length = text.chars().count();
            match rows.last_mut() {
                Some(row) if batch == Some(entry.batch) && used + 1 + length <= width => {
                    row.push(Line::new(format!(" {text}"), ink));
                    used += 1 + length;
                }
                _ if length <= width => {
                    rows.push(vec![Line::new(text, ink)]);
                    used = length;
                }
                _ => {
                    rows.extend(
                        cresset_core::text::wrap(&text, width)
                            .into_iter()
                            .map(|piece| vec![Line::new(piece, ink)]),
                    );
                    used = width;
                }
            }
            batch = Some(entry.batch);
        }
        rows.split_off(rows.len().saturating_sub(count))
    }

    /// What came of the last key.
    pub fn latest(&self) -> String {
        let latest = self
            .entries
            .iter()
            .filter(|entry| entry.batch == self.batch);
        latest
            .map(|entry| entry.text.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

pub(super) fn text_of(row: &Spans) -> String {
    row.iter().map(|span| span.text.as_str()).collect()
}
