//! A grid of characters, with every cell on whole pixels.

use std::collections::HashMap;

use cresset_core::{Grid, Ink, Point};
use egui::{Color32, FontId, Pos2, Rect, Ui, Vec2, emath::GuiRounding, vec2};

use crate::style::Inks;

/// A font, and the size of a cell in it.
pub struct Metrics {
    font: FontId,
    pub cell: Vec2,
}

impl Metrics {
    /// At the size asked for, or smaller if this many columns and rows would not fit the room.
    pub fn fitting(ui: &Ui, size: f32, room: Vec2, [columns, rows]: [u16; 2]) -> Self {
        let pixels = ui.pixels_per_point();
        let natural = ui.fonts_mut(|fonts| {
            vec2(
                fonts.glyph_width(&FontId::monospace(size), 'M'),
                fonts.row_height(&FontId::monospace(size)),
            )
        });
        let scale = (room / vec2(columns.into(), rows.into()) / natural)
            .min_elem()
            .min(1.0);
        let cell = (natural * scale * pixels).floor().max(Vec2::splat(2.0)) / pixels;
        Self {
            font: FontId::monospace(size * cell.x / natural.x),
            cell,
        }
    }

    /// The columns and rows that fit.
    pub fn count(&self, room: Vec2) -> (u16, u16) {
        ((room.x / self.cell.x) as u16, (room.y / self.cell.y) as u16)
    }

    /// The cell at an offset from the grid's corner.
    pub fn cell_at(&self, offset: Vec2) -> Point {
        let (x, y) = self.count(offset);
        Point { x, y }
    }

    /// Paints the cells that can be seen.
    pub fn paint(&self, ui: &Ui, grid: &Grid, corner: Pos2, inks: Inks) {
        let (painter, corner) = (ui.painter(), corner.round_to_pixels(ui.pixels_per_point()));
        let place = |x: u16, y: u16| {
            Rect::from_min_size(corner + vec2(x.into(), y.into()) * self.cell, self.cell)
        };
        let mut papers = egui::Mesh::default();
        let (mut glyphs, mut shapes) = (HashMap::new(), Vec::new());
        for (y, row) in (0..).zip(grid.lines()) {
            for (rect, cell) in (0..)
                .zip(row)
                .map(|(x, cell)| (place(x, y), cell))
                .filter(|(rect, _)| rect.intersects(ui.clip_rect()))
            {
                if cell.paper != Ink::Black {
                    papers.add_colored_rect(rect, inks.colour(cell.paper));
                }
                if cell.glyph != ' ' {
                    let glyph = glyphs.entry(cell.glyph).or_insert_with(|| {
                        painter.layout_no_wrap(
                            cell.glyph.into(),
                            self.font.clone(),
                            Color32::PLACEHOLDER,
                        )
                    });
                    shapes.push(egui::Shape::galley(
                        rect.center() - glyph.size() / 2.0,
                        glyph.clone(),
                        inks.colour(cell.ink),
                    ));
                }
            }
        }
        painter.add(papers);
        painter.extend(shapes);
        if let Some(Point { x, y }) = grid.cursor {
            painter.rect_filled(
                place(x, y).with_min_y(place(x, y).bottom() - 2.0),
                0.0,
                inks.colour(Ink::Yellow),
            );
        }
    }
}
