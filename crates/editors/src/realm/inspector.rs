//! The selected cell: its monologue, its trove, or where it leads.

use cresset_realm::{
    draw,
    formats::{Map, MapKind, Note, Role, Spot, codes::denizen, text},
    world::{self, Place, World},
};
use egui::{ComboBox, ScrollArea, TextEdit, Ui, vec2};

use super::capitals;
use crate::Texture;

/// A cell in a few words.
pub fn describe(map: &Map, spot: Spot) -> String {
    let ground = map
        .kind()
        .terrain_name(map.terrain.get(spot).unwrap_or_default());
    match map.denizen(spot) {
        denizen::NOBODY => format!("{spot}: {ground}"),
        code => format!("{spot}: {} on {ground}", denizen::NAMES[usize::from(code)]),
    }
}

#[derive(Default)]
pub struct Inspector {
    screen: Texture,
}

impl Inspector {
    /// Returns a place that the user has asked to go to.
    pub fn show(&mut self, ui: &mut Ui, world: &mut World, place: Option<Place>) -> Option<Place> {
        let Some(place @ Place { map: index, spot }) = place else {
            ui.weak(
                "Click a cell to select it, or choose something on the right and paint with it.",
            );
            ui.weak("A numbered cell has a monologue or a trove: click to edit it, and drag to move it.");
            return None;
        };
        let map = &world.maps[index];
        if !map.holds(spot) {
            ui.strong(describe(map, spot));
            return way_on(ui, world, place);
        }
        let mut note = map.note(spot);
        ui.horizontal(|ui| heading(ui, map, spot, &mut note));
        ui.horizontal_top(|ui| self.words(ui, map.kind(), place, &mut note));
        if note != map.note(spot) {
            world.maps[index].edit().notes.insert(spot, note);
        }
        None
    }

    fn words(&mut self, ui: &mut Ui, kind: MapKind, place: Place, note: &mut Note) {
        let name = if kind == MapKind::Town {
            "Monologue"
        } else {
            "Trove"
        };
        let font = egui::TextStyle::Monospace.resolve(ui.style());
        let columns = if kind == MapKind::Town {
            text::COLUMNS
        } else {
            Note::room(kind)
        };
        let width =
            ui.fonts_mut(|fonts| fonts.glyph_width(&font, 'M')) * (columns as f32 + 0.5) + 20.0;
        ui.allocate_ui(vec2(width, 72.0), |ui| {
            ScrollArea::vertical()
                .id_salt((place.map, place.spot))
                .show(ui, |ui| {
                    capitals(ui, name, &mut note.text, |text| {
                        TextEdit::multiline(text)
                            .font(font)
                            .desired_rows(4)
                            .desired_width(width)
                    });
                });
        });
        let shown = note.shown(kind);
        if kind == MapKind::Dungeon {
            ui.vertical(|ui| {
                ui.weak("Put / or a new line between items.");
                let found = if shown.is_empty() {
                    "nothing".into()
                } else {
                    shown.join(", ")
                };
                ui.add(egui::Label::new(format!("The party finds {found}.")).truncate());
            });
            return;
        }
        let screen = draw::caption(&shown);
        let scale = if ui.available_width() >= 560.0 {
            1.0
        } else {
            0.5
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(560.0, 64.0) * scale, egui::Sense::hover());
        self.screen.paint(ui, &screen, None, rect);
        response.accessible_name(format!("On the screen: {}", shown.join("|")));
    }
}

fn heading(ui: &mut Ui, map: &Map, spot: Spot, note: &mut Note) {
    ui.strong(describe(map, spot));
    if map.kind() == MapKind::Town {
        let roles = ComboBox::from_id_salt("role").selected_text(note.role.to_string());
        let roles = roles.show_ui(ui, |ui| {
            for (role, name) in Role::KNOWN {
                ui.selectable_value(&mut note.role, role, name);
            }
        });
        roles
            .response
            .on_hover_text("The speaker's part in the story");
        let wrap = ui
            .button("Wrap words")
            .on_hover_text("Break the lines so that no word is split");
        if wrap.clicked() {
            note.text = text::rewrapped(&note.text);
        }
    }
    let (room, slots) = (Note::room(map.kind()), map.kind().note_slots());
    let alarm = ui.visuals().error_fg_color;
    match note.bytes(map.kind()).map(|bytes| bytes.len()) {
        Ok(used) if used <= room => ui.weak(format!("{used} of {room} characters")),
        Ok(used) => ui.colored_label(
            alarm,
            format!("{used} characters, and there is room for {room}"),
        ),
        Err(character) => ui.colored_label(alarm, format!("The game has no {character}")),
    };
    let found = map.holders().count();
    if found > slots {
        ui.colored_label(
            alarm,
            format!("The map has {found} of these, and room for {slots}"),
        );
    }
}

fn way_on(ui: &mut Ui, world: &mut World, place: Place) -> Option<Place> {
    let map = &world.maps[place.map];

    if let Some(there) = world.behind(place) {
        let go = ui.button(format!("Go to {}", world.maps[there.map].title()));
        go.clicked().then_some(there)
    } else if let Some(kind) = world::leads(map, place.spot) {
        ui.label(format!(
            "This entrance has no file: the game would look for {}.",
            world::file_name(kind, place.spot)?
        ));
        let map = ui
            .button(format!("Make the {kind}"))
            .clicked()
            .then(|| world.add_inside(place))??;
        let spot = world.maps[map].start();
        Some(Place { map, spot })
    } else {
        let spot = map.ladder_end(place.spot)?;
        ui.button("Follow the ladder")
            .clicked()
            .then_some(Place { spot, ..place })
    }
}
