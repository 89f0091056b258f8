//! A screenful of rows, some of which have a key. Every menu and page is one of these.

use cresset_core::{Cell, Grid, Ink, Key, Point, View, text::wrap};

use super::menus::Choice;

/// The width that pages are wrapped to. It is fixed, so that scrolling means the same in any view.
pub(super) const MEASURE: usize = 77;
const PAGE: usize = 16;
/// The rows under a menu, for the highlighted row's detail.
const DETAIL_ROWS: u16 = 3;

pub(super) struct Row {
    pub key: Option<char>,
    pub text: String,
    pub ink: Ink,
    pub detail: String,
    pub choice: Option<Choice>,
}

impl Row {
    pub fn text(text: impl Into<String>, ink: Ink) -> Self {
        Self {
            key: None,
            text: text.into(),
            ink,
            detail: String::new(),
            choice: None,
        }
    }

    pub fn blank() -> Self {
        Self::text("", Ink::LightGrey)
    }

    pub fn heading(text: impl Into<String>) -> Self {
        Self::text(text, Ink::LightBlue)
    }

    pub fn paragraph(text: &str, ink: Ink) -> Vec<Self> {
        wrap(text, MEASURE)
            .into_iter()
            .map(|line| Self::text(line, ink))
            .collect()
    }

    pub fn keyed(key: char, text: impl Into<String>, ink: Ink) -> Self {
        Self {
            key: Some(key),
            ..Self::text(text, ink)
        }
    }

    pub fn detailed(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    pub fn choosing(self, choice: Choice) -> Self {
        Self {
            choice: Some(choice),
            ..self
        }
    }
}

/// A `cursor` into a listing counts rows with keys; on a page without any, it counts rows scrolled.
pub(super) struct Listing {
    pub title: String,
    pub rows: Vec<Row>,
    pub footer: String,
    /// What came of the last choice, where the menu stays open.
    pub news: String,
}

impl Listing {
    pub fn new(title: impl Into<String>, rows: Vec<Row>, footer: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            rows,
            footer: footer.into(),
            news: String::new(),
        }
    }

    fn keyed_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&i| self.rows[i].key.is_some())
    }

    pub fn is_page(&self) -> bool {
        self.keyed_rows().next().is_none()
    }

    fn row_at(&self, cursor: usize) -> Option<usize> {
        self.keyed_rows().take(cursor.saturating_add(1)).last()
    }

    pub fn key_at(&self, cursor: usize) -> Option<char> {
        self.rows[self.row_at(cursor)?].key
    }

    pub fn choice_for(&self, key: char) -> Option<Choice> {
        self.rows.iter().find(|row| row.key == Some(key))?.choice
    }

    pub fn moved(&self, cursor: usize, key: Key) -> usize {
        let last = if self.is_page() {
            self.rows.len().saturating_sub(PAGE)
        } else {
            self.keyed_rows().count() - 1
        };
        let cursor = cursor.min(last);
        match key {
            Key::Up | Key::Char('8') => cursor.saturating_sub(1),
            Key::Down | Key::Char('2') => cursor + 1,
            Key::Char('k') if self.is_page() => cursor.saturating_sub(1),
            Key::Char('j') if self.is_page() => cursor + 1,
            Key::PageUp | Key::Left | Key::Char('9') => cursor.saturating_sub(PAGE),
            Key::Char(' ') if cursor == last => 0,
            Key::PageDown | Key::Right | Key::Char(' ' | '3') => cursor + PAGE,
            Key::Home => 0,
            Key::End => last,
            _ => cursor,
        }
        .min(last)
    }

    /// The rows that fit in a view.
    fn window(&self, view: &View, cursor: usize) -> std::ops::Range<usize> {
        let below = if self.is_page() { 2 } else { DETAIL_ROWS + 2 };
        let height = usize::from(view.rows.saturating_sub(2 + below).max(1));
        let first = self
            .row_at(cursor)
            .map_or(cursor, |row| (row + 2).saturating_sub(height).min(row))
            .min(self.rows.len().saturating_sub(height));
        first..self.rows.len().min(first + height)
    }

    pub fn key_under(&self, view: &View, cursor: usize, cell: Point) -> Option<char> {
        self.rows[self
            .window(view, cursor)
            .nth(usize::from(cell.y.checked_sub(2)?))?]
        .key
    }

    pub fn draw(&self, view: &View, cursor: usize) -> Grid {
        let mut grid = Grid::new(view.columns, view.rows);
        let window = self.window(view, cursor);
        let hovered = view
            .hover
            .and_then(|cell| self.key_under(view, cursor, cell));
        let current = self
            .rows
            .iter()
            .position(|row| hovered.is_some() && row.key == hovered)
            .or(self.row_at(cursor));
        grid.write(1, 0, &self.title, Ink::Yellow);
        grid.write(1, 1, &self.news, Ink::LightGreen);
        let mut y = 2;
        for i in window.clone() {
            let row = &self.rows[i];
            if let Some(key) = row.key {
                grid.set(
                    1,
                    y,
                    Cell::new(
                        if self.row_at(cursor) == Some(i) {
                            '>'
                        } else {
                            ' '
                        },
                        Ink::Yellow,
                    ),
                );
                grid.set(3, y, Cell::new(key, Ink::Yellow));
            }
            grid.write(
                if row.key.is_some() { 6 } else { 1 },
                y,
                &row.text,
                if hovered.is_some() && row.key == hovered {
                    Ink::Yellow
                } else {
                    row.ink
                },
            );
            y += 1;
        }
        match (window.start, self.rows.len() - window.end) {
            (0, 0) => 0,
            (_, 0) => grid.write(1, y, "(more above: the arrows scroll)", Ink::DarkGrey),
            (_, below) => grid.write(
                1,
                y,
                &format!("({below} more below: Space or the arrows scroll)"),
                Ink::DarkGrey,
            ),
        };
        let detail = current.map_or("", |i| &self.rows[i].detail);
        for (y, line) in (y + 1..).zip(wrap(detail, MEASURE).iter().take(DETAIL_ROWS.into())) {
            grid.write(1, y, line, Ink::Cyan);
        }
        grid.write(1, view.rows.saturating_sub(1), &self.footer, Ink::DarkGrey);
        grid
    }
}
