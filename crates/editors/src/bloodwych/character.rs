//! The tab that picks a character's head, body and inks.

use cresset_bloodwych::{
    Art, CLEAR, Cast, Family, MOST_BODIES, MOST_HEADS, Piece, Shared, Users, View, Window,
};
use egui::{Button, ComboBox, Grid, ScrollArea, TextEdit, Ui, Vec2};

use super::{
    Subject,
    figures::{Figures, figure, part},
    label, shared_notice,
};
use crate::{Texture, swatch};

#[derive(Default)]
pub struct CharacterTab {
    heads: Texture,
    bodies: Texture,
    /// The ink, and the colour of it, that the palette sets.
    slot: (usize, usize),
}

impl CharacterTab {
    /// Returns who else the tab can change.
    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Users {
        let number = subject.view.character;
        let contents = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.heading(format!("Character {number}"));
                let name = TextEdit::singleline(&mut subject.cast.characters[number].name)
                    .hint_text("Name, for your own use");
                ui.add(name.char_limit(60).desired_width(200.0))
                    .accessible_name("Name");
            });
            self.show_heads(ui, subject);
            self.show_bodies(ui, subject);
            self.show_inks(ui, subject.cast, number);
            show_record(ui, subject)
        };
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, contents)
            .inner
    }

    fn show_heads(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) {
        let number = subject.view.character;
        let (head, ink) = (
            subject.cast.characters[number].head,
            subject.cast.characters[number].inks[Piece::Head as usize],
        );
        let room = subject.cast.heads.len() < MOST_HEADS;
        if heading(ui, "Head", Some(("New head", room)))
            && let Some(new) = subject.attempt(|cast| cast.add_head(head))
        {
            subject.cast.characters[number].head = new;
        }
        let cast = &mut *subject.cast;
        let heads: Vec<Window> = (0..cast.heads.len())
            .map(|head| part(cast, Art::Head(head), 0, ink))
            .collect();
        let figures = Figures::new(ui, &mut self.heads, cast, &heads);
        choose(
            ui,
            &figures,
            2.0,
            "Head",
            heads.len(),
            &mut cast.characters[number].head,
        );
    }

    fn show_bodies(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) {
        let number = subject.view.character;
        let body = subject.cast.characters[number].body;
        let room = subject.cast.bodies.len() < MOST_BODIES;
        if heading(ui, "Body", Some(("New body", room)))
            && let Some(new) = subject.attempt(|cast| cast.add_body(body))
        {
            subject.cast.characters[number].body = new;
        }
        let (mut trial, cast) = (subject.cast.clone(), &mut *subject.cast);
        let wearing = |body| {
            trial.characters[number].body = body;
            figure(&trial, &View::of(number))
        };
        let bodies: Vec<Window> = (0..cast.bodies.len()).map(wearing).collect();
        let figures = Figures::new(ui, &mut self.bodies, cast, &bodies);
        choose(
            ui,
            &figures,
            1.0,
            "Body",
            bodies.len(),
            &mut cast.characters[number].body,
        );
    }

    fn show_inks(&mut self, ui: &mut Ui, cast: &mut Cast, number: usize) {
        heading(ui, "Inks", None);
        let colours = cast.colours();
        let shown = |colour: u8| (colour != CLEAR).then(|| colours[usize::from(colour)]);
        let inks = &mut cast.characters[number].inks;
        ui.horizontal_wrapped(|ui| {
            for (piece, ink) in Piece::ALL.into_iter().zip(*inks) {
                ui.allocate_ui_with_layout(
                    egui::vec2(116.0, 46.0),
                    egui::Layout::top_down(egui::Align::Min),
                    |ui| {
                        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
                        ui.set_width(116.0);
                        ui.weak(label(piece));
                        ui.horizontal(|ui| {
                            for (slot, colour) in ink.into_iter().enumerate() {
                                let name = format!("{} ink {}", label(piece), slot + 1);
                                if swatch(
                                    ui,
                                    shown(colour),
                                    &name,
                                    self.slot == (piece as usize, slot),
                                )
                                .clicked()
                                {
                                    self.slot = (piece as usize, slot);
                                }
                            }
                        });
                    },
                );
            }
        });
        let (piece, slot) = self.slot;
        ui.add_space(4.0);
        ui.weak(format!("Colour for {} ink {}", Piece::ALL[piece], slot + 1));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for colour in 0..=CLEAR {
                let name = if colour == CLEAR {
                    "Clear".into()
                } else {
                    format!("Colour {colour}")
                };
                if swatch(ui, shown(colour), &name, inks[piece][slot] == colour).clicked() {
                    inks[piece][slot] = colour;
                }
            }
        });
    }
}

/// A section's title, with a button that adds a copy if there is room. Returns whether that was clicked.
fn heading(ui: &mut Ui, title: &str, add: Option<(&str, bool)>) -> bool {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        ui.strong(title);
        add.is_some_and(|(name, room)| {
            let button = ui.add_enabled(room, Button::new(name).small());
            button
                .on_hover_text("Add a copy of this one, to paint")
                .on_disabled_hover_text("The game can have no more")
                .clicked()
        })
    });
    row.inner
}

fn choose(
    ui: &mut Ui,
    figures: &Figures,
    scale: f32,
    noun: &str,
    count: usize,
    chosen: &mut usize,
) {
    // A size larger, if they would still fit on one line.
    let roomy =
        (figures.size.x * (scale + 1.0) + 12.0) * count as f32 <= ui.available_width() + 4.0;
    let scale = if roomy { scale + 1.0 } else { scale };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        for index in 0..count {
            let (name, caption) = (format!("{noun} {index}"), index.to_string());
            if figures
                .button(
                    ui,
                    index,
                    figures.tile(scale, &name, &caption, index == *chosen),
                )
                .clicked()
            {
                *chosen = index;
            }
        }
    });
}

/// The body's own record, which is folded away because it is shared. Returns who shares it, while it is open.
fn show_record(ui: &mut Ui, subject: &mut Subject<'_>) -> Users {
    let number = subject.view.character;
    let body = subject.cast.characters[number].body;
    ui.add_space(8.0);
    let section = egui::CollapsingHeader::new(format!("What body {body} is made of"))
        .id_salt("record")
        .show_unindented(ui, |ui| {
            let others = subject.cast.users(Shared::Body(body)).without(number);
            shared_notice(ui, &format!("body {body}"), &others, |_| {});
            Grid::new("record").num_columns(4).show(ui, |ui| {
                for (index, piece) in Piece::OF_BODY.into_iter().enumerate() {
                    let Cast { bodies, blocks, .. } = &mut *subject.cast;
                    let (family, chosen) = (bodies[body].family, &mut bodies[body].blocks[index]);
                    let caption = ui.label(format!("{} block", label(piece)));
                    let choice = ComboBox::from_id_salt(index)
                        .selected_text(&blocks[*chosen].name)
                        .show_ui(ui, |ui| {
                            for (at, block) in blocks
                                .iter()
                                .enumerate()
                                .filter(|(_, b)| (b.piece, b.family) == (piece, family))
                            {
                                ui.selectable_value(chosen, at, &block.name);
                            }
                        });
                    choice.response.labelled_by(caption.id);
                    if index % 2 == 1 {
                        ui.end_row();
                    }
                }
            });
            ui.horizontal(|ui| {
                ui.label("Family");
                for family in Family::ALL {
                    if ui
                        .radio(subject.cast.bodies[body].family == family, label(family))
                        .clicked()
                    {
                        subject.attempt(|cast| cast.set_family(body, family));
                    }
                }
            });
            others
        });
    section.body_returned.unwrap_or_default()
}
