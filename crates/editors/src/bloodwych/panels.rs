//! The gallery, the preview and the status line.

use cresset_bloodwych::{
    ArmourObject, Arms, CHAMPIONS, Distance, Facing, MOST_CHARACTERS, Problem, Severity, Space,
    Users, View, Window,
};
use cresset_core::text::counted;
use cresset_store::sentence;
use egui::{Button, ComboBox, Label, RichText, ScrollArea, Ui, Vec2, vec2};

use super::{
    Subject,
    figures::{Figures, Tile, common_bounds, figure},
    label,
};
use crate::Texture;

const GAP: f32 = 4.0;

/// Every character, from the front.
#[derive(Default)]
pub struct Gallery {
    texture: Texture,
    /// The character that was last scrolled to.
    shown: usize,
}

impl Gallery {
    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject<'_>, affected: &Users) {
        let like = subject.view.character;
        ui.horizontal(|ui| {
            ui.strong(counted(subject.cast.characters.len(), "character"));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let add = ui.add_enabled(
                    subject.cast.characters.len() < MOST_CHARACTERS,
                    Button::new("New character"),
                );
                let add = add
                    .on_hover_text("Add a copy of this one")
                    .on_disabled_hover_text("The game can have only 100");
                if add.clicked()
                    && let Some(new) = subject.attempt(|cast| cast.add_character(like))
                {
                    subject.view.character = new;
                }
            });
        });
        ui.add_space(GAP);
        let (cast, view) = (&*subject.cast, &mut *subject.view);
        let fronts: Vec<Window> = (0..cast.characters.len())
            .map(|character| figure(cast, &View::of(character)))
            .collect();
        let figures = Figures::new(ui, &mut self.texture, cast, &fronts);
        let scale = if fronts.len() > CHAMPIONS { 1.0 } else { 2.0 };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            // Tiles stretch to fill each line.
            let line = ui.available_width() + GAP;
            let across = (line / (figures.size.x * scale + 8.0 + GAP)).floor();
            let width = (line / across.max(1.0)).floor() - GAP;
            ui.horizontal_wrapped(|ui| {
                for (index, character) in cast.characters.iter().enumerate() {
                    let name = format!("Character {index} {}", character.name);
                    let caption = index.to_string();
                    let mut tile =
                        figures.tile(scale, name.trim_end(), &caption, index == view.character);
                    tile.size.x = width;
                    let tile = figures.button(ui, index, tile);
                    if affected.characters.contains(&index) || affected.in_armour.contains(&index) {
                        ui.painter().circle_filled(
                            tile.rect.right_top() + vec2(-6.0, 6.0),
                            3.0,
                            egui::Color32::ORANGE,
                        );
                    }
                    if tile.clicked() {
                        view.character = index;
                    }
                    if index == view.character && std::mem::replace(&mut self.shown, index) != index
                    {
                        tile.scroll_to_me(None);
                    }
                }
            });
        });
    }
}

/// The character at every distance and facing.
#[derive(Default)]
pub struct Preview([Texture; 6]);

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) {
        let (cast, view) = (&*subject.cast, &mut *subject.view);
        egui::Grid::new("pose").num_columns(2).show(ui, |ui| {
            ui.label("Raised");
            ui.horizontal(|ui| {
                for arms in Arms::ALL {
                    ui.selectable_value(
                        &mut view.arms,
                        arms,
                        if arms == Arms::Down {
                            "None".into()
                        } else {
                            label(arms)
                        },
                    );
                }
            });
            ui.end_row();
            let wears = view.character < CHAMPIONS && cast.armour.inks.is_some();
            view.armour = view.armour.filter(|_| wears);
            let name = |armour: Option<ArmourObject>| armour.map_or("No armour".into(), label);
            let caption = ui.label("Wearing");
            ui.add_enabled_ui(wears, |ui| {
                let choice = ComboBox::from_id_salt("armour")
                    .width(160.0)
                    .height(400.0)
                    .selected_text(name(view.armour))
                    .show_ui(ui, |ui| {
                        for armour in [None].into_iter().chain(ArmourObject::ALL.map(Some)) {
                            ui.selectable_value(&mut view.armour, armour, name(armour));
                        }
                    });
                choice
                    .response
                    .labelled_by(caption.id)
                    .on_disabled_hover_text("Only the champions, 0 to 15, show armour");
            });
            ui.end_row();
        });
        ui.add_space(GAP);
        if let Err(error) = cast.body_shown(view) {
            ui.colored_label(ui.visuals().error_fg_color, sentence(&error));
            return;
        }

        let rows = Distance::ALL.map(|distance| {
            Facing::ALL.map(|facing| {
                figure(
                    cast,
                    &View {
                        distance,
                        facing,
                        ..*view
                    },
                )
            })
        });
        let bounds = rows.each_ref().map(|row| common_bounds(row));
        let pixels = vec2(
            bounds.iter().map(|b| b.width).fold(1, usize::max) as f32,
            bounds.iter().map(|b| b.height).sum::<usize>() as f32,
        );
        let room = vec2(
            ((ui.available_width() - 3.0 * GAP) / 4.0).floor(),
            ui.available_height() - 5.0 * GAP,
        );
        let scale = ((room - vec2(2.0, 24.0)) / pixels)
            .min_elem()
            .floor()
            .max(1.0);
        let padding = ((room.y - scale * pixels.y) / 6.0).floor().clamp(0.0, 28.0);
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for ((distance, row), texture) in Distance::ALL.into_iter().zip(&rows).zip(&mut self.0) {
            let figures = Figures::new(ui, texture, cast, row);
            ui.horizontal(|ui| {
                for facing in Facing::ALL {
                    let name = format!("Distance {distance}, facing {facing}");
                    let selected = (view.distance, view.facing) == (distance, facing);
                    let tile = Tile {
                        size: vec2(room.x, figures.size.y * scale + padding),
                        scale,
                        name: &name,
                        caption: "",
                        selected,
                    };
                    if figures.button(ui, facing as usize, tile).clicked() {
                        (view.distance, view.facing) = (distance, facing);
                    }
                }
            });
        }
    }
}

/// What is wrong, and how much room is left in the game.
pub fn status(ui: &mut Ui, refusal: Option<&str>, problems: &[Problem], space: Option<Space>) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if let Some(space) = space {
            let room = format!(
                "{} bytes free, and {} for bodies",
                space.bytes_free, space.body_bytes_free
            );
            ui.weak(room).on_hover_text(space.to_string());
        }
        let visuals = ui.visuals();
        let (colour, words) = match (refusal, problems) {
            (Some(refusal), _) => (visuals.error_fg_color, refusal.into()),
            (None, []) => (visuals.weak_text_color(), "No problems found.".into()),
            (None, [first, rest @ ..]) => {
                let more = if rest.is_empty() {
                    String::new()
                } else {
                    format!("{}. ", counted(problems.len(), "problem"))
                };
                let colour = if first.severity == Severity::Error {
                    visuals.error_fg_color
                } else {
                    visuals.warn_fg_color
                };
                (colour, more + &sentence(&first))
            }
        };
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let line = ui.add(Label::new(RichText::new(words).color(colour)).truncate());
            if problems.len() > 1 {
                line.on_hover_text(
                    problems
                        .iter()
                        .map(|problem| sentence(&problem))
                        .collect::<Vec<_>>()
                        .join("\n"),
                );
            }
        });
    });
}
