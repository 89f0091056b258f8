//! Showing a [`Picture`] with hard-edged pixels.

use cresset_core::Picture;
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureId, TextureOptions, Ui, pos2};

/// One picture's place on the graphics card. It is sent again only when it has changed.
#[derive(Default)]
pub struct Texture(Option<(Picture, Option<u8>, TextureHandle)>);

impl Texture {
    /// The texture of `picture`, with one index left clear, for drawing parts of it.
    pub fn id(&mut self, ui: &Ui, picture: &Picture, transparent: Option<u8>) -> TextureId {
        if let Some((held, clear, handle)) = &self.0
            && (held, *clear) == (picture, transparent)
        {
            return handle.id();
        }
        let colours = picture.pixels.iter().zip(picture.colours());
        let colours = colours.map(|(&index, [r, g, b])| match transparent {
            Some(clear) if clear == index => Color32::TRANSPARENT,
            _ => Color32::from_rgb(r, g, b),
        });
        let size = [picture.width as usize, picture.height as usize];
        let image = ColorImage::new(size, colours.collect());
        let handle = ui
            .ctx()
            .load_texture("picture", image, TextureOptions::NEAREST);
        self.0.insert((picture.clone(), transparent, handle)).2.id()
    }

    /// Paints the whole of `picture` over `rect`.
    pub fn paint(&mut self, ui: &Ui, picture: &Picture, transparent: Option<u8>, rect: Rect) {
        if ui.is_rect_visible(rect) && !picture.pixels.is_empty() {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let id = self.id(ui, picture, transparent);
            ui.painter().image(id, rect, whole, Color32::WHITE);
        }
    }
}
