//! The panels docked beside a game.

use cresset_core::{Body, Grid, Ink, Line, Panel, Point, session::Folds};
use egui::{
    CollapsingHeader, Label, Rect, RichText, Sense, Stroke, Ui, Vec2, emath::GuiRounding, vec2,
};

use super::grid::Metrics;
use crate::style::Inks;

/// The tallest that a map is drawn, in points.
const MAP_HEIGHT: f32 = 260.0;

/// The dock.
#[derive(Default)]
pub struct Panels {
    pub folds: Folds,
    /// Screenfuls to scroll by at the next drawing; up is positive.
    pub scroll: f32,
}

impl Panels {
    pub(super) fn show(&mut self, ui: &mut Ui, panels: &[Panel], inks: Inks) {
        if panels.is_empty() {
            return;
        }
        let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin {
            left: 10,
            right: 4,
            top: 8,
            bottom: 0,
        });
        let most = ui.available_width() / 2.0;
        egui::Panel::right("panels")
            .frame(frame)
            .default_size(330.0_f32.min(most * 0.7))
            .size_range(160.0_f32.min(most)..=most)
            .show(ui, |ui| {
                let screenful = ui.available_height() * 0.85;
                egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                    ui.scroll_with_delta(vec2(0.0, screenful * std::mem::take(&mut self.scroll)));
                    ui.set_max_width(ui.clip_rect().width() - 16.0);
                    ui.spacing_mut().item_spacing.y = 3.0;
                    ui.spacing_mut().interact_size.y = 16.0;
                    ui.spacing_mut().button_padding = vec2(0.0, 2.0);
                    ui.spacing_mut().indent = 14.0;
                    for panel in panels {
                        let title = RichText::new(&panel.title).color(ui.visuals().hyperlink_color);
                        let header =
                            CollapsingHeader::new(title).open(Some(self.folds.is_open(panel)));
                        if header
                            .show_unindented(ui, |ui| body(ui, panel, inks))
                            .header_response
                            .clicked()
                        {
                            self.folds.toggle(&panel.title);
                        }
                        ui.add_space(8.0);
                    }
                });
            });
    }
}

fn body(ui: &mut Ui, panel: &Panel, inks: Inks) {
    let text = |line: &Line| RichText::new(&line.text).color(inks.colour(line.ink));
    match &panel.body {
        Body::List(lines) => lines
            .iter()
            .for_each(|line| _ = ui.add(Label::new(text(line)).wrap())),
        Body::Table { header, rows } => {
            let columns = rows
                .iter()
                .map(Vec::len)
                .max()
                .unwrap_or(0)
                .max(header.len());
            egui::Grid::new(&panel.title)
                .num_columns(columns)
                .striped(true)
                .min_col_width(8.0)
                .spacing([10.0, 3.0])
                .show(ui, |ui| {
                    if !header.is_empty() {
                        header
                            .iter()
                            .for_each(|name| _ = ui.label(RichText::new(name).small().weak()));
                        ui.end_row();
                    }
                    for row in rows {
                        // Only the last column has the rest of the width to wrap in.
                        for (column, cell) in (1..).zip(row) {
                            ui.add(if column == columns && columns <= 3 {
                                Label::new(text(cell)).wrap()
                            } else {
                                Label::new(text(cell)).extend()
                            });
                        }
                        ui.end_row();
                    }
                });
        }
        Body::Map {
            grid,
            focus,
            terrain,
        } => map(ui, grid, *focus, *terrain, inks),
    }
}

fn map(ui: &mut Ui, grid: &Grid, focus: Point, terrain: bool, inks: Inks) {
    let place = |x: u16, y: u16| vec2(x.into(), y.into());
    let dots: Vec<(Vec2, Ink)> = (0..=u16::MAX)
        .zip(grid.lines())
        .flat_map(|(y, row)| {
            (0..=u16::MAX).zip(row).map(move |(x, land)| {
                (
                    place(x, y),
                    if land.glyph == ' ' {
                        land.paper
                    } else {
                        land.ink
                    },
                )
            })
        })
        .filter(|(_, ink)| *ink != Ink::Black)
        .collect();
    // Only what is known takes up room, so the first steps in a wide land are drawn large.
    let here = place(focus.x, focus.y);
    let (first, last) = dots.iter().fold((here, here), |(first, last), (at, _)| {
        (first.min(*at), last.max(*at))
    });
    let (room, cells) = (
        vec2(ui.available_width(), MAP_HEIGHT),
        last - first + Vec2::splat(1.0),
    );
    let metrics = Metrics::fitting(ui, 13.0, Vec2::INFINITY, [1, 1]);
    let dot = ((room / cells).min_elem().clamp(3.0, 12.0) * ui.pixels_per_point()).floor()
        / ui.pixels_per_point();
    let cell = if terrain {
        Vec2::splat(dot)
    } else {
        metrics.cell
    };
    let (whole, centre) = (cells * cell, (here - first + Vec2::splat(0.5)) * cell);
    let (frame, _) =
        ui.allocate_exact_size(vec2(room.x, whole.y.min(room.y) + 8.0), Sense::hover());
    let inside = Rect::from_center_size(frame.center(), whole.min(frame.size()));
    let scrolled =
        (centre - inside.size() / 2.0).clamp(Vec2::ZERO, (whole - inside.size()).max(Vec2::ZERO));
    let corner = (inside.min - scrolled - first * cell).round_to_pixels(ui.pixels_per_point());

    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(frame));
    ui.shrink_clip_rect(frame);
    ui.painter()
        .rect_filled(frame, 4.0, inks.colour(Ink::Black));
    if !terrain {
        return metrics.paint(&ui, grid, corner, inks);
    }
    let mut mesh = egui::Mesh::default();
    for (at, ink) in dots {
        mesh.add_colored_rect(
            Rect::from_min_size(corner + at * cell, cell),
            inks.colour(ink),
        );
    }
    ui.painter().add(mesh);
    ui.painter().circle_stroke(
        corner + first * cell + centre,
        dot / 2.0 + 4.0,
        Stroke::new(1.5, inks.colour(Ink::White)),
    );
}
