//! A line being typed, with history and completion.

use cresset_core::{Key, session::Scene, text::printable_char};
use crossterm::event::Event;
use ratatui::{Frame, layout::Rect, style::Style, text::Line, widgets::Paragraph};
use tui_input::{Input, InputRequest, backend::crossterm::EventHandler};

use crate::keys;

/// A line being typed.
#[derive(Default)]
pub struct Prompt {
    input: Input,
    suggestions: cresset_core::session::Suggestions,
}

impl Prompt {
    /// Handles an event, and returns the line if it was entered. History and completion come from the scene.
    pub fn handle(&mut self, event: &Event, scene: Option<Scene>) -> Option<String> {
        let key = keys::key(event);
        if let Some(line) = key
            .zip(scene)
            .and_then(|(key, scene)| self.suggestions.press(key, self.input.value(), scene))
        {
            self.input = Input::new(line);
            return None;
        }
        match event {
            _ if matches!(key, Some(Key::Return | Key::Ctrl('j' | 'm'))) => {
                return Some(self.input.value_and_reset());
            }
            Event::Paste(text) => {
                for c in text.trim_end().chars() {
                    self.input
                        .handle(InputRequest::InsertChar(printable_char(c)));
                }
            }
            _ => _ = self.input.handle_event(event),
        }
        None
    }

    /// Draws it after a `> `, with the cursor if it has the keyboard.
    pub fn draw(&self, screen: &mut Frame, area: Rect, style: Style, focused: bool) {
        let room = Rect {
            x: area.x + 2,
            ..area
        }
        .intersection(area);
        let scroll = self
            .input
            .visual_scroll(usize::from(room.width.saturating_sub(1)));
        screen.render_widget(Line::styled(">", style), area);
        screen.render_widget(
            Paragraph::new(self.input.value())
                .style(style)
                .scroll((0, scroll as u16)),
            room,
        );
        if focused && !room.is_empty() {
            screen.set_cursor_position((
                room.x + self.input.visual_cursor().saturating_sub(scroll) as u16,
                room.y,
            ));
        }
    }
}
