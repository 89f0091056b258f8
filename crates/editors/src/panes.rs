//! The panes that every editor is laid out in, so that all of them look alike.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

/// The room that the other panes leave.
pub fn centre<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    CentralPanel::default().show(ui, contents).inner
}

/// A pane of a fixed size along one edge.
pub fn side<R>(ui: &mut Ui, panel: Panel, size: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(8);
    panel
        .frame(frame)
        .resizable(false)
        .exact_size(size)
        .show(ui, contents)
        .inner
}

/// A line across the top or the bottom.
pub fn bar<R>(ui: &mut Ui, panel: Panel, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, 6));
    panel.frame(frame).show(ui, contents).inner
}

/// A column of tools, and beside it the rest of the room, less `below`. Both work on `state`.
pub fn tools_and_stage<S>(
    ui: &mut Ui,
    below: f32,
    state: &mut S,
    tools: impl FnOnce(&mut Ui, &mut S),
    stage: impl FnOnce(&mut Ui, &mut S),
) {
    const TOOLS: f32 = 190.0;
    let (height, column) = (
        ui.available_height(),
        egui::Layout::top_down(egui::Align::Min),
    );
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(TOOLS, height), column, |ui| {
            ui.set_width(TOOLS);
            tools(ui, state);
        });
        let rest = egui::vec2(ui.available_width(), (height - below).max(0.0));
        ui.allocate_ui_with_layout(rest, column, |ui| stage(ui, state));
    });
}
