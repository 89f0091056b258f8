//! A list to choose from, and the box that it and other overlays stand in.

use cresset_core::{Key, text::wrap};
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    text::{Line, Span, Text},
    widgets::{Block, BorderType, Clear, List, ListState, Padding},
};
use unicode_width::UnicodeWidthStr;

use crate::{keys, theme::Theme};

/// One line of a menu.
pub struct Item<T> {
    pub label: String,
    /// Shown faintly at the right.
    pub detail: String,
    pub choice: T,
}

impl<T> Item<T> {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, choice: T) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            choice,
        }
    }
}

/// A list to choose from.
pub struct Menu<T> {
    pub title: String,
    /// Stands above the items.
    pub text: String,
    pub hints: &'static str,
    items: Vec<Item<T>>,
    selected: usize,
}

impl<T: Clone> Menu<T> {
    pub fn new(title: impl Into<String>, text: impl Into<String>, items: Vec<Item<T>>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            hints: "Return chooses, Esc closes",
            items,
            selected: 0,
        }
    }

    pub fn selected(&self) -> Option<&T> {
        self.items.get(self.selected).map(|item| &item.choice)
    }

    /// Handles a key, and returns the choice if one was made.
    pub fn press(&mut self, key: Key) -> Option<T> {
        self.selected = keys::moved(key, self.selected, self.items.len().saturating_sub(1))
            .unwrap_or(self.selected);
        self.selected().filter(|_| key == Key::Return).cloned()
    }

    /// Draws it in a box in the middle of the screen.
    pub fn draw(&self, screen: &mut Frame, theme: Theme) {
        let widest = self
            .items
            .iter()
            .map(|item| item.label.width() + item.detail.width() + 4)
            .max()
            .unwrap_or(0);
        let width = widest
            .max(self.text.width().min(60))
            .clamp(self.hints.len() + 2, 72)
            .min(usize::from(screen.area().width.saturating_sub(4)));
        let mut text: Text = wrap(&self.text, width)
            .into_iter()
            .filter(|_| !self.text.is_empty())
            .map(Line::from)
            .collect();
        if text.height() > 0 {
            text.push_line("");
        }
        let inner = frame_box(
            screen,
            theme,
            &self.title,
            self.hints,
            width,
            text.height() + self.items.len(),
        );
        let [above, below] = Layout::vertical([
            Constraint::Length(text.height() as u16),
            Constraint::Fill(1),
        ])
        .areas(inner);
        screen.render_widget(text, above);
        self.draw_items(screen, below, theme);
    }

    pub fn draw_items(&self, screen: &mut Frame, area: Rect, theme: Theme) {
        let lines = self.items.iter().map(|item| {
            let gap = usize::from(area.width)
                .saturating_sub(item.label.width() + item.detail.width() + 2)
                .max(1);
            Line::from_iter([
                Span::raw(format!(" {}{}", item.label, " ".repeat(gap))),
                Span::styled(&item.detail, theme.faint()),
            ])
        });
        let mut state = ListState::default().with_selected(Some(self.selected));
        screen.render_stateful_widget(
            List::new(lines).highlight_style(theme.reversed()),
            area,
            &mut state,
        );
    }
}

/// Draws an empty box in the middle of the screen, and returns the room inside it.
pub fn frame_box(
    screen: &mut Frame,
    theme: Theme,
    title: &str,
    hints: &str,
    width: usize,
    height: usize,
) -> Rect {
    let length =
        |inside: usize, edges: usize| Constraint::Length((inside + edges).min(1000) as u16);
    let area = screen.area().centered(length(width, 4), length(height, 2));
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .style(theme.plain())
        .padding(Padding::horizontal(1))
        .title(Line::styled(format!(" {title} "), theme.heading()))
        .title_bottom(Line::styled(format!(" {hints} "), theme.faint()).right_aligned());
    let inner = block.inner(area);
    screen.render_widget(Clear, area);
    screen.render_widget(block, area);
    inner
}
