//! The line being typed under a transcript.

use cresset_core::{
    Key,
    session::{Scene, Suggestions},
};
use egui::{
    Context, Event, EventFilter, Id, RichText, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use crate::{keys, style::serif};

/// A line being typed, with history and completion.
#[derive(Default)]
pub struct Prompt {
    line: String,
    suggestions: Suggestions,
    /// Typing that came in the same frame as a key which had to be dealt with first.
    later: Vec<Event>,
}

/// What the player did at the prompt.
pub enum Typed {
    Line(String),
    /// Several lines at once.
    Pasted(String),
    /// A key that the prompt has no use for.
    Key(Key),
}

impl Prompt {
    fn id() -> Id {
        Id::unique("prompt")
    }

    /// Deals with this frame's typing, up to one key of its own, and leaves plain editing for
    /// [`show`](Self::show). Also says whether there was any.
    pub fn handle(&mut self, ctx: &Context, scene: Scene) -> (Option<Typed>, bool) {
        let mut events = std::mem::take(&mut self.later);
        events.extend(keys::take_typing(ctx));
        let is_ours = |event: &Event| match event {
            Event::Paste(text) => text.trim_end().contains('\n'),
            _ => matches!(
                keys::special(event),
                Some(
                    Key::Return
                        | Key::Esc
                        | Key::Up
                        | Key::Down
                        | Key::Tab
                        | Key::BackTab
                        | Key::PageUp
                        | Key::PageDown
                )
            ),
        };
        let ours = events.iter().position(is_ours);
        self.later = events.split_off(ours.map_or(events.len(), |at| at.max(1)));
        if !self.later.is_empty() {
            ctx.request_repaint();
        }
        if ours != Some(0) {
            let typed = events.iter().any(|event| matches!(event, Event::Text(_)));
            ctx.input_mut(|input| input.events.extend(events));
            return (None, typed);
        }
        let Some(key) = keys::special(&events[0]) else {
            return (
                events.pop().and_then(|event| {
                    if let Event::Paste(text) = event {
                        Some(Typed::Pasted(text))
                    } else {
                        None
                    }
                }),
                true,
            );
        };
        let Some(line) = self.suggestions.press(key, &self.line, scene) else {
            return (
                Some(if key == Key::Return {
                    Typed::Line(std::mem::take(&mut self.line))
                } else {
                    Typed::Key(key)
                }),
                false,
            );
        };
        let mut state = TextEdit::load_state(ctx, Self::id()).unwrap_or_default();
        state
            .cursor
            .set_char_range(Some(CCursorRange::one(CCursor::new(line.chars().count()))));
        state.store(ctx, Self::id());
        self.line = line;
        (None, true)
    }

    pub fn show(&mut self, ui: &mut Ui, size: f32, has_keyboard: bool) {
        if has_keyboard && !ui.memory(|memory| memory.has_focus(Self::id())) {
            ui.memory_mut(|memory| memory.request_focus(Self::id()));
        }
        let colour = ui.visuals().hyperlink_color;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.label(RichText::new("› ").font(serif(size)).color(colour));
            let all = EventFilter {
                tab: true,
                horizontal_arrows: true,
                vertical_arrows: true,
                escape: true,
            };
            let field = TextEdit::singleline(&mut self.line)
                .id(Self::id())
                .font(serif(size))
                .text_color(colour)
                .char_limit(2000);
            ui.add(
                field
                    .frame(egui::Frame::NONE)
                    .event_filter(all)
                    .desired_width(f32::INFINITY),
            )
            .accessible_name("Command");
        });
    }
}
