//! A transcript, set like a page of a book.

use cresset_core::{Ink, Paragraph, Role};
use egui::{Label, RichText, ScrollArea, Ui, UiBuilder, vec2};

use crate::style::{Inks, serif};

/// The width of the column in ems: about 70 characters.
const MEASURE: f32 = 38.0;
/// How many paragraphs are laid out at a time, so that a long game draws as fast as a short one.
const PAGE: usize = 300;

/// Where the reader is in a transcript.
#[derive(Default)]
pub struct Transcript {
    /// Pages shown before the last.
    earlier: usize,
    length: usize,
    /// Screenfuls to scroll by at the next drawing; up is positive.
    pub scroll: f32,
}

impl Transcript {
    /// Goes to the end at the next drawing.
    pub fn follow(&mut self) {
        self.length = usize::MAX;
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        paragraphs: &[Paragraph],
        size: f32,
        inks: Inks,
        prompt: impl FnOnce(&mut Ui),
    ) {
        let changed = std::mem::replace(&mut self.length, paragraphs.len()) != paragraphs.len();
        if changed {
            self.earlier = 0;
        }
        let first = paragraphs.len().saturating_sub(PAGE * (self.earlier + 1));
        let screenful = ui.available_height() * 0.85;
        let paged_up = self.scroll > 0.0;
        let em = |ems: f32| (size * ems).round();
        ScrollArea::vertical()
            .id_salt("transcript")
            .auto_shrink(false)
            .stick_to_bottom(true)
            .animated(false)
            .show(ui, |ui| {
                ui.scroll_with_delta(vec2(0.0, screenful * std::mem::take(&mut self.scroll)));
                let margin = ((ui.available_width() - em(MEASURE)) / 2.0)
                    .round()
                    .max(20.0);
                ui.scope_builder(
                    UiBuilder::new().max_rect(ui.max_rect().shrink2(vec2(margin, 0.0))),
                    |ui| {
                        ui.spacing_mut().item_spacing.y = em(0.2);
                        ui.add_space(em(1.4));
                        if first > 0
                            && (ui.button("Show earlier").clicked()
                                || paged_up && ui.is_rect_visible(ui.min_rect()))
                        {
                            self.earlier += 1;
                        }
                        for (at, paragraph) in paragraphs.iter().enumerate().skip(first) {
                            if at > 0 && paragraph.role.stands_apart_from(paragraphs[at - 1].role) {
                                ui.add_space(em(if paragraph.role == Role::Command {
                                    0.9
                                } else {
                                    0.45
                                }));
                            }
                            ui.add(Label::new(set(ui, paragraph, size, inks)).wrap());
                        }
                        ui.add_space(em(0.9));
                        prompt(ui);
                        ui.add_space(em(1.4));
                    },
                );
                if changed {
                    ui.scroll_to_cursor(Some(egui::Align::BOTTOM));
                }
            });
    }
}

fn set(ui: &Ui, paragraph: &Paragraph, size: f32, inks: Inks) -> RichText {
    let text = |text: &str| {
        RichText::new(text)
            .font(serif(size))
            .line_height(Some((size * 1.5).round()))
    };
    match paragraph.role {
        Role::Command => text(&format!("› {}", paragraph.text)).color(ui.visuals().hyperlink_color),
        Role::Notice => RichText::new(&paragraph.text)
            .size(size * 0.85)
            .color(inks.colour(Ink::Cyan)),
        role => text(&paragraph.text).color(inks.colour(role.ink())),
    }
}
