//! Small pictures of figures and parts, to look at and to click.

use cresset_bloodwych::{Art, Bounds, CLEAR, Cast, Family, Ink, Part, Placed, View, Window};
use cresset_core::Picture;
use egui::{
    Color32, Rect, Response, Role, Sense, StrokeKind, TextureId, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::Texture;

/// What figures stand against, in either theme. It is not one of the game's colours.
pub const BACKDROP: Color32 = Color32::from_rgb(52, 60, 76);
/// Pictures to a row of the texture.
const ACROSS: usize = 16;

/// As much of a view as can be drawn, even where the game would hang.
pub fn figure(cast: &Cast, view: &View) -> Window {
    let mut window = Window::default();
    for placed in cast.place(view).into_iter().flatten() {
        window.paint(&placed, view.bottom);
    }
    window
}

/// One picture of a part, alone.
pub fn part(cast: &Cast, art: Art, picture: usize, ink: Ink) -> Window {
    let mut window = Window::default();
    let rows = cast
        .sprites(art)
        .map_or(&[][..], |sprites| sprites[picture].rows());
    let alone = Placed {
        part: Part::Figure,
        family: Family::Standard,
        art,
        picture,
        at: [0, 0],
        mirrored: false,
        rows,
        ink,
    };
    window.paint(&alone, u8::MAX);
    window
}

/// The smallest rectangle that holds what is in all of these.
pub fn common_bounds(windows: &[Window]) -> Bounds {
    let mut all = Window::default();
    for window in windows {
        let pixels = all
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(window.0.as_flattened());
        pixels.for_each(|(all, pixel)| *all &= pixel);
    }
    all.bounds().unwrap_or(Bounds::ONE_PIXEL)
}

/// Pictures of one size, on one texture.
pub struct Figures {
    texture: TextureId,
    /// The size of each, in pixels.
    pub size: Vec2,
    rows: usize,
}

impl Figures {
    pub fn new(ui: &Ui, texture: &mut Texture, cast: &Cast, windows: &[Window]) -> Self {
        let cell = common_bounds(windows);
        let (width, rows) = (ACROSS * cell.width, windows.len().div_ceil(ACROSS).max(1));
        let mut picture = Picture::new(
            width as u32,
            (rows * cell.height) as u32,
            cast.colours().into(),
        );
        picture.pixels.fill(CLEAR);
        for (index, window) in windows.iter().enumerate() {
            let lines = picture
                .pixels
                .chunks_mut(width)
                .skip(index / ACROSS * cell.height);
            for (line, row) in lines.zip(window.rows(cell)) {
                line[index % ACROSS * cell.width..][..cell.width].copy_from_slice(row);
            }
        }
        let size = vec2(cell.width as f32, cell.height as f32);
        Self {
            texture: texture.id(ui, &picture, Some(CLEAR)),
            size,
            rows,
        }
    }

    /// One of them as a button.
    pub fn button(&self, ui: &mut Ui, index: usize, tile: Tile<'_>) -> Response {
        let caption = if tile.caption.is_empty() { 0.0 } else { 14.0 };
        let (whole, response) =
            ui.allocate_exact_size(tile.size + vec2(0.0, caption), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, ui.is_enabled(), tile.selected, tile.name)
        });
        if ui.is_rect_visible(whole) {
            let (rect, painter) = (Rect::from_min_size(whole.min, tile.size), ui.painter());
            painter.rect_filled(rect, 4.0, BACKDROP);
            let size = self.size * tile.scale;
            let step = vec2(1.0 / ACROSS as f32, 1.0 / self.rows as f32);
            let source = Rect::from_min_size(
                pos2(
                    (index % ACROSS) as f32 * step.x,
                    (index / ACROSS) as f32 * step.y,
                ),
                step,
            );
            let place = Rect::from_min_size((rect.center() - size / 2.0).round(), size);
            painter
                .with_clip_rect(rect)
                .image(self.texture, place, source, Color32::WHITE);
            if tile.selected {
                painter.rect_stroke(
                    rect,
                    4.0,
                    (2.0, ui.visuals().hyperlink_color),
                    StrokeKind::Inside,
                );
            } else if response.hovered() || response.has_focus() {
                painter.rect_stroke(
                    rect,
                    4.0,
                    (1.0, ui.visuals().hyperlink_color),
                    StrokeKind::Inside,
                );
            }
            let colour = if tile.selected {
                ui.visuals().strong_text_color()
            } else {
                ui.visuals().weak_text_color()
            };
            painter.text(
                whole.center_bottom(),
                egui::Align2::CENTER_BOTTOM,
                tile.caption,
                egui::FontId::proportional(11.0),
                colour,
            );
        }
        response.on_hover_text(tile.name)
    }

    /// A tile that just holds one of them at this scale.
    pub fn tile<'a>(
        &self,
        scale: f32,
        name: &'a str,
        caption: &'a str,
        selected: bool,
    ) -> Tile<'a> {
        Tile {
            size: self.size * scale + Vec2::splat(8.0),
            scale,
            name,
            caption,
            selected,
        }
    }
}

/// How one picture is shown as a button.
pub struct Tile<'a> {
    pub size: Vec2,
    pub scale: f32,
    /// For the tooltip and screen readers.
    pub name: &'a str,
    /// Shown beneath.
    pub caption: &'a str,
    pub selected: bool,
}
