//! Painting sprites, beside the colours that a monitor makes of them.

use cresset_realm::{
    draw,
    formats::{self, Colour, Sprite},
    world::World,
};
use egui::{Color32, Panel, ScrollArea, Sense, Ui, vec2};

use super::{
    centre, side,
    tiles::{self, TILE},
};
use crate::{Canvas, Look, Texture};

pub struct Sprites {
    set: usize,
    number: u8,
    canvas: Canvas,
    copied: Option<Sprite>,
    palette: Texture,
    monitors: [Texture; 2],
}

impl Default for Sprites {
    fn default() -> Self {
        let mut canvas = Canvas::default();
        canvas.colour = Colour::White as u8;
        Self {
            set: 0,
            number: 0,
            canvas,
            copied: None,
            palette: Texture::default(),
            monitors: Default::default(),
        }
    }
}

impl Sprites {
    pub fn show(&mut self, ui: &mut Ui, world: &mut World) {
        side(ui, Panel::left("sprites"), 256.0, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.choose(ui, world));
        });
        let set = &mut world.sprites[self.set];
        let mut sprite = set.get(self.number);
        side(ui, Panel::right("monitor"), 352.0, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.monitor(ui, &sprite));
        });
        centre(ui, |ui| {
            ui.heading(format!(
                "Sprite {}: {}",
                self.number,
                formats::Sprites::name(set.kind, self.number)
            ));
            ui.horizontal_wrapped(|ui| self.tools(ui, &mut sprite));
            ui.add_space(4.0);
            self.paint(ui, &mut sprite);
        });
        if sprite != set.get(self.number) {
            set.edit().sprites[usize::from(self.number)] = sprite;
        }
    }

    fn choose(&mut self, ui: &mut Ui, world: &World) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (index, set) in world.sprites.iter().enumerate() {
                let name = ["Realms", "Towns", "Dungeons"][set.kind as usize];
                if ui
                    .selectable_value(&mut self.set, index, name)
                    .on_hover_text(&set.path)
                    .changed()
                {
                    self.number = 0;
                }
            }
        });
        ui.add_space(4.0);
        let set = &world.sprites[self.set];
        let entries = (0..set.sprites.len() as u8)
            .map(|number| (number, formats::Sprites::name(set.kind, number)));
        let clicked = tiles::buttons(ui, &mut self.palette, set, entries, Some(self.number));
        self.number = clicked.unwrap_or(self.number);
    }

    fn tools(&mut self, ui: &mut Ui, sprite: &mut Sprite) {
        self.canvas.tools(ui);
        ui.separator();
        // The second black and white would paint just as the first do.
        let colours = (0..8)
            .filter_map(Colour::from_repr)
            .filter(|colour| !colour.shifted() || colour.is_hue());
        let swatches = colours.map(|colour| {
            (
                colour as u8,
                Some(draw::PALETTE[colour as usize]),
                colour.to_string(),
            )
        });
        self.canvas.swatches(ui, swatches);
        ui.separator();
        if ui.button("Copy").clicked() {
            self.copied = Some(*sprite);
        }
        if ui
            .add_enabled(self.copied.is_some(), egui::Button::new("Paste"))
            .clicked()
        {
            *sprite = self.copied.unwrap_or(*sprite);
        }
    }

    fn paint(&mut self, ui: &mut Ui, sprite: &mut Sprite) {
        let mut picture =
            cresset_core::Picture::new(TILE.x as u32, TILE.y as u32, draw::PALETTE.to_vec());
        let seen = draw::tile(sprite).concat().into_iter();
        picture.pixels = seen
            .map(|colour| {
                if colour == Colour::White2 as u8 {
                    Colour::White as u8
                } else {
                    colour
                }
            })
            .collect();
        let before = picture.pixels.clone();
        let rect = self
            .canvas
            .show(ui, "Sprite", &mut picture, Look::default())
            .response
            .rect;
        let cell = rect.size() / TILE;
        for (at, (was, now)) in before.into_iter().zip(picture.pixels).enumerate() {
            let (x, y) = (at % Sprite::WIDTH, at / Sprite::WIDTH);
            if let Some(colour) = Colour::from_repr(now).filter(|_| was != now) {
                sprite.paint(x, y, colour);
            }
            if sprite.lit(x, y) {
                let middle = rect.min + vec2(x as f32 + 0.5, y as f32 + 0.5) * cell;
                ui.painter()
                    .circle_filled(middle, cell.x / 10.0, Color32::from_black_alpha(140));
            }
        }
        ui.painter()
            .vline(rect.center().x, rect.y_range(), (1.0, Color32::GRAY));
    }

    fn monitor(&mut self, ui: &mut Ui, sprite: &Sprite) {
        for (texture, (heading, copies, scale)) in self
            .monitors
            .iter_mut()
            .zip([("On a colour monitor", 1, 12.0), ("Side by side", 4, 4.0)])
        {
            let picture = draw::on_monitor(sprite, copies);
            let size = vec2(picture.width as f32 / 2.0, picture.height as f32) * scale;
            ui.strong(heading);
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            texture.paint(ui, &picture, None, rect);
            ui.add_space(6.0);
        }
        ui.weak(
            "A marked dot is on. Alone it is violet or blue in an even column, and green or orange in an \
             odd one; two together are white. Each half of a row has either violet and green, or blue and orange.",
        );
    }
}
