//! The settings dialog.

use cresset_core::Speed;
use cresset_store::Theme;
use egui::{Context, Response, Slider, Ui};
use strum::VariantArray;

use crate::{
    app::Shared,
    widgets::{dialog, first},
};

/// Returns whether it is still open. Changes take effect at once.
pub fn show(ctx: &Context, shared: &mut Shared) -> bool {
    let settings = &mut shared.settings;
    let (done, dismissed) = dialog(ctx, "Settings", 480.0, |ui| {
        ui.spacing_mut().slider_width = 180.0;
        egui::Grid::new("settings")
            .num_columns(2)
            .spacing([24.0, 10.0])
            .show(ui, |ui| {
                row(ui, "Theme", |ui| {
                    one_of(ui, &mut settings.theme, Theme::VARIANTS)
                        .into_iter()
                        .take(1)
                        .for_each(|button| drop(first(button)))
                });
                row(ui, "", |ui| {
                    ui.checkbox(&mut settings.colour_blind, "Colour-blind-safe colours")
                });
                row(ui, "Text size", |ui| {
                    ui.add(Slider::new(&mut settings.text_size, 8..=48))
                        .accessible_name("Text size")
                });
                row(ui, "Starting speed", |ui| {
                    one_of(ui, &mut settings.speed, Speed::VARIANTS)
                });
                row(ui, "Volume", |ui| {
                    (
                        ui.add(Slider::new(&mut settings.volume, 0..=100))
                            .accessible_name("Volume"),
                        ui.checkbox(&mut settings.mute, "Mute"),
                    )
                });
                row(ui, "Pictures", |ui| {
                    (
                        ui.checkbox(&mut settings.scanlines, "Scanlines"),
                        ui.checkbox(&mut settings.monochrome, "Monochrome"),
                    )
                });
                row(ui, "Panels", |ui| {
                    ui.checkbox(&mut settings.panels, "Show beside a game")
                });
            });
        ui.separator();
        ui.weak(format!(
            "Keys are rebound in {}",
            shared.library.home.settings_path().display()
        ));
        ui.button("Done").clicked()
    });
    !(done || dismissed)
}

fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) {
    ui.label(label);
    ui.horizontal(controls);
    ui.end_row();
}

fn one_of<T: Copy + PartialEq + ToString>(
    ui: &mut Ui,
    value: &mut T,
    choices: &[T],
) -> Vec<Response> {
    choices
        .iter()
        .map(|&choice| ui.radio_value(value, choice, choice.to_string()))
        .collect()
}
