//! Sprites and colours as buttons.

use cresset_realm::{
    draw,
    formats::{Colour, Sprite, Sprites},
};
use egui::{Color32, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::{Texture, swatch};

/// The size of a sprite, in dots.
pub const TILE: Vec2 = vec2(Sprite::WIDTH as f32, Sprite::HEIGHT as f32);

/// A button for each of these sprites and names. Returns the number of one that was clicked.
pub fn buttons(
    ui: &mut Ui,
    texture: &mut Texture,
    set: &Sprites,
    entries: impl Iterator<Item = (u8, &'static str)>,
    chosen: Option<u8>,
) -> Option<u8> {
    // Numbers past the set come out blank, which suits a corpse and an empty cell.
    const SLOTS: u8 = 33;
    let strip = draw::mosaic(set, SLOTS.into(), &Vec::from_iter(0..SLOTS));
    let (id, mut clicked) = (texture.id(ui, &strip, None), None);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(6.0);
        for (number, name) in entries {
            let (rect, response) = ui.allocate_exact_size(TILE * 3.0, Sense::click());
            let selected = chosen == Some(number);
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, name));
            let edge = |number: u8| f32::from(number) / f32::from(SLOTS);
            let part = Rect::from_min_max(pos2(edge(number), 0.0), pos2(edge(number + 1), 1.0));
            ui.painter().image(id, rect, part, Color32::WHITE);
            if usize::from(number) >= set.sprites.len() {
                let font = egui::FontId::proportional(11.0);
                ui.painter().text(
                    rect.center(),
                    egui::Align2::CENTER_CENTER,
                    name,
                    font,
                    Color32::LIGHT_GRAY,
                );
            }
            if set.disguises(number) {
                letter(ui, rect, name);
            }
            let outline = match (selected, response.hovered() || response.has_focus()) {
                (true, _) => (3.0, ui.visuals().hyperlink_color),
                (_, true) => (2.0, ui.visuals().strong_text_color()),
                _ => (1.0, ui.visuals().weak_text_color().gamma_multiply(0.4)),
            };
            ui.painter()
                .rect_stroke(rect, 0.0, outline, StrokeKind::Outside);
            clicked = response
                .on_hover_text(name)
                .clicked()
                .then_some(number)
                .or(clicked);
        }
    });
    clicked
}

/// A swatch for each of the eight colours.
pub fn colours(ui: &mut Ui, chosen: &mut Colour) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for colour in (0..8).filter_map(Colour::from_repr) {
            let rgb = Some(draw::PALETTE[colour as usize]);
            if swatch(ui, rgb, &colour.to_string(), colour == *chosen).clicked() {
                *chosen = colour;
            }
        }
    });
}

/// The initial of its name, over a sprite that says nothing by itself.
pub fn letter(ui: &Ui, rect: Rect, name: &str) {
    let glyph = name.chars().next().unwrap_or(' ').to_ascii_uppercase();
    let font = egui::FontId::proportional(rect.height() * 0.75);
    ui.painter().text(
        rect.center(),
        egui::Align2::CENTER_CENTER,
        glyph,
        font,
        Color32::from_rgb(255, 226, 160),
    );
}
