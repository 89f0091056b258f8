//! A picture at a whole-number scale.

use cresset_core::Picture;
use egui::{Color32, Rect, Ui, emath::GuiRounding, vec2};

use crate::Texture;

/// Paints a picture in the middle of the room, with each of its rows a whole number of the screen's
/// pixels high, unless there is no room for even one.
pub fn paint(ui: &Ui, texture: &mut Texture, picture: &Picture, room: Rect, scanlines: bool) {
    let pixels = ui.pixels_per_point();
    let shape = vec2(
        picture.width as f32 / picture.stretch.max(1) as f32,
        picture.height as f32,
    );
    let fit = (room.size() * pixels / shape).min_elem();
    let scale = if fit >= 1.0 { fit.floor() } else { fit };
    let size = shape * scale / pixels;
    let rect = Rect::from_min_size((room.center() - size / 2.0).round_to_pixels(pixels), size);
    texture.paint(ui, picture, None, rect);
    if scanlines && scale >= 2.0 {
        let (row, gap) = (scale / pixels, (scale / 3.0).round() / pixels);
        let mut gaps = egui::Mesh::default();
        for bottom in (1..=picture.height).map(|y| rect.top() + y as f32 * row) {
            gaps.add_colored_rect(
                Rect::from_x_y_ranges(rect.x_range(), bottom - gap..=bottom),
                Color32::from_black_alpha(130),
            );
        }
        ui.painter().add(gaps);
    }
}
