//! The indexed-colour pixel canvas, with its tools and swatches.

use cresset_core::{Picture, Rgb};
use egui::{
    Color32, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::Texture;

/// Grid lines would swamp cells smaller than this, in points.
const SMALLEST_RULED: f32 = 8.0;

/// What a press on the canvas does. The right button always picks a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Paints the pixels that the pointer passes over.
    #[default]
    Pencil,
    /// Paints a connected area of one colour.
    Fill,
    /// Takes a pixel's colour.
    Pick,
}

/// How a picture is shown on the canvas.
#[derive(Clone, Copy, Default)]
pub struct Look<'a> {
    /// The size of one pixel, in points. Without it the picture fills the room that is left.
    pub cell: Option<Vec2>,
    /// The index that is shown as a chequerboard.
    pub transparent: Option<u8>,
    /// Stretched over the canvas in place of the pixels: their true colours, say, or a map's tiles.
    pub shown: Option<&'a Picture>,
}

/// What happened on the canvas in one frame.
pub struct Painted {
    /// The canvas as a widget. It is `changed()` if the picture has.
    pub response: Response,
    /// The pixel under the pointer.
    pub hovered: Option<[u32; 2]>,
}

/// The tool and colour in hand, and the stroke in progress.
#[derive(Default)]
pub struct Canvas {
    /// The tool in hand.
    pub tool: Tool,
    /// The palette index that it paints.
    pub colour: u8,
    /// Where the stroke was in the last frame, in pixels.
    last: Option<Pos2>,
    texture: Texture,
}

impl Canvas {
    /// A button for each tool, in the current layout.
    pub fn tools(&mut self, ui: &mut Ui) {
        for (tool, name, hint) in [
            (Tool::Pencil, "Pencil", "Paint pixels"),
            (Tool::Fill, "Fill", "Paint a connected area"),
            (
                Tool::Pick,
                "Pick",
                "Take a colour, as the right button does",
            ),
        ] {
            ui.selectable_value(&mut self.tool, tool, name)
                .on_hover_text(hint);
        }
    }

    /// A swatch for each of these palette indexes, with its colour (`None` is clear) and its name.
    pub fn swatches(
        &mut self,
        ui: &mut Ui,
        swatches: impl IntoIterator<Item = (u8, Option<Rgb>, String)>,
    ) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for (index, colour, name) in swatches {
                if swatch(ui, colour, &name, index == self.colour).clicked() {
                    self.colour = index;
                    if self.tool == Tool::Pick {
                        self.tool = Tool::Pencil;
                    }
                }
            }
        });
    }

    /// Shows `picture` and lets the user paint on it. Screen readers and tests know it by `name`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        picture: &mut Picture,
        look: Look<'_>,
    ) -> Painted {
        let size = vec2(picture.width as f32, picture.height as f32);
        let fitted = (ui.available_size() / size)
            .min_elem()
            .floor()
            .clamp(1.0, 32.0);
        let cell = look.cell.unwrap_or(Vec2::splat(fitted));
        let (rect, mut response) = ui.allocate_exact_size(size * cell, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, ui.is_enabled(), name));
        let in_pixels = |at: Pos2| ((at - rect.min) / cell).to_pos2();

        // A quick click is pressed and released within one frame.
        let held = response.is_pointer_button_down_on();
        let acting =
            held || response.clicked() || response.secondary_clicked() || response.drag_stopped();
        if let Some(at) = response.interact_pointer_pos().filter(|_| acting) {
            let (primary, secondary, origin) = ui.input(|input| {
                let pointer = &input.pointer;
                let used = |button| pointer.button_down(button) || pointer.button_released(button);
                let [left, right] =
                    [egui::PointerButton::Primary, egui::PointerButton::Secondary].map(used);
                (left, right, pointer.press_origin())
            });
            let tool = secondary
                .then_some(Tool::Pick)
                .or(primary.then_some(self.tool));
            let from = origin.map(in_pixels);
            if tool.is_some_and(|tool| self.apply(tool, picture, from, in_pixels(at))) {
                response.mark_changed();
            }
        }
        if !held {
            self.last = None;
        }

        if look.transparent.is_some() {
            // Finer than the pixels, so that it is not taken for some.
            chequer(ui, rect, (cell / 2.0).max(Vec2::splat(6.0)));
        }
        self.texture
            .paint(ui, look.shown.unwrap_or(picture), look.transparent, rect);
        rule(ui, rect, cell);
        let hovered = response
            .hover_pos()
            .and_then(|at| pixel_at(picture, in_pixels(at)));
        if let Some([x, y]) = hovered {
            let under = Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * cell, cell);
            outline(ui, under);
            ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
        }
        Painted { response, hovered }
    }

    /// Returns whether the picture changed.
    fn apply(&mut self, tool: Tool, picture: &mut Picture, origin: Option<Pos2>, at: Pos2) -> bool {
        let last = self.last.replace(at);
        let width = picture.width;
        let index = |[x, y]: [u32; 2]| (y * width + x) as usize;
        match (tool, pixel_at(picture, at)) {
            (Tool::Pencil, _) => {
                // The pointer can cross many pixels between frames.
                let (from, to) = (last.or(origin).unwrap_or(at).floor(), at.floor());
                let steps = (to - from).abs().max_elem().max(1.0);
                let mut changed = false;
                for step in 0..=steps as u32 {
                    let point = from.lerp(to, step as f32 / steps).round();
                    if let Some(pixel) = pixel_at(picture, point) {
                        let pixel = &mut picture.pixels[index(pixel)];
                        changed |= std::mem::replace(pixel, self.colour) != self.colour;
                    }
                }
                changed
            }
            (Tool::Fill, Some(pixel)) if last.is_none() => fill(picture, index(pixel), self.colour),
            (Tool::Pick, Some(pixel)) => {
                self.colour = picture.pixels[index(pixel)];
                false
            }
            _ => false,
        }
    }
}

fn pixel_at(picture: &Picture, at: Pos2) -> Option<[u32; 2]> {
    let within =
        |value: f32, size: u32| (0.0..size as f32).contains(&value).then_some(value as u32);
    Some([within(at.x, picture.width)?, within(at.y, picture.height)?])
}

fn fill(picture: &mut Picture, start: usize, colour: u8) -> bool {
    let (width, old) = (picture.width as usize, picture.pixels[start]);
    if old == colour {
        return false;
    }
    let mut open = vec![start];
    while let Some(at) = open.pop() {
        if picture.pixels.get(at) == Some(&old) {
            picture.pixels[at] = colour;
            open.extend((at % width > 0).then(|| at - 1));
            open.extend((at % width + 1 < width).then_some(at + 1));
            open.extend(at.checked_sub(width));
            open.push(at + width);
        }
    }
    true
}

/// A square of colour to click. `None` is clear.
pub fn swatch(ui: &mut Ui, colour: Option<Rgb>, name: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
    match colour {
        Some([r, g, b]) => drop(
            ui.painter()
                .rect_filled(rect, 0.0, Color32::from_rgb(r, g, b)),
        ),
        None => chequer(ui, rect, rect.size() / 4.0),
    }
    let edge = if selected || response.hovered() || response.has_focus() {
        Stroke::new(2.0, ui.visuals().strong_text_color())
    } else {
        Stroke::new(1.0, ui.visuals().weak_text_color().gamma_multiply(0.5))
    };
    ui.painter()
        .rect_stroke(rect, 0.0, edge, StrokeKind::Outside);
    if selected {
        ui.painter().rect_stroke(
            rect,
            0.0,
            (2.0, ui.visuals().panel_fill),
            StrokeKind::Inside,
        );
    }
    response.on_hover_text(name)
}

/// Bluish, so that it is not taken for a picture's greys.
fn chequer(ui: &Ui, rect: Rect, square: Vec2) {
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, Color32::from_rgb(52, 60, 76));
    let count = (rect.size() / square).ceil();
    for y in 0..count.y as u32 {
        for x in (y % 2..count.x as u32).step_by(2) {
            let corner = rect.min + vec2(x as f32, y as f32) * square;
            painter.rect_filled(
                Rect::from_min_size(corner, square),
                0.0,
                Color32::from_rgb(62, 71, 89),
            );
        }
    }
}

fn rule(ui: &Ui, rect: Rect, cell: Vec2) {
    if cell.min_elem() < SMALLEST_RULED {
        return;
    }
    let line = Stroke::new(1.0, Color32::from_rgba_unmultiplied(128, 128, 128, 48));
    let count = (rect.size() / cell).round();
    for x in 0..=count.x as u32 {
        ui.painter()
            .vline(rect.left() + x as f32 * cell.x, rect.y_range(), line);
    }
    for y in 0..=count.y as u32 {
        ui.painter()
            .hline(rect.x_range(), rect.top() + y as f32 * cell.y, line);
    }
}

/// White within black shows on any colour.
fn outline(ui: &Ui, rect: Rect) {
    ui.painter()
        .rect_stroke(rect, 0.0, (1.0, Color32::WHITE), StrokeKind::Inside);
    ui.painter()
        .rect_stroke(rect, 0.0, (1.0, Color32::BLACK), StrokeKind::Outside);
}
