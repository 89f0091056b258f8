//! Trying the sound generator. The game keeps its sounds in its programs, so nothing here is saved.

use cresset_realm::sound::{NAMED, Shape, Sound, SoundError, Toggles};
use cresset_window::Wish;
use egui::{Button, Sense, Slider, Ui, vec2};

use super::{centre, chooser};

pub struct Sounds {
    sound: Sound,
    toggles: Result<Toggles, SoundError>,
}

impl Default for Sounds {
    fn default() -> Self {
        let (_, sound) = NAMED[0];
        let toggles = sound.toggles();
        Self { sound, toggles }
    }
}

impl Sounds {
    pub fn show(&mut self, ui: &mut Ui) -> Option<Wish> {
        let (mut sound, mut play) = (self.sound, false);
        chooser(ui, "sounds", |ui| {
            for (name, named) in NAMED {
                play |= ui.selectable_value(&mut sound, named, name).clicked();
            }
        });
        centre(ui, |ui| {
            play |= controls(ui, &mut sound);
            if sound != self.sound {
                (self.sound, self.toggles) = (sound, sound.aligned().toggles());
            }
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                play |= ui
                    .add_enabled(self.toggles.is_ok(), Button::new("Play"))
                    .clicked();
                match &self.toggles {
                    Ok(toggles) => ui.weak(format!("{:.2} s", toggles.duration().as_secs_f64())),
                    Err(error) => {
                        let words = crate::explain(&error.clone().into()).replace('\n', "; ");
                        ui.colored_label(ui.visuals().error_fg_color, words)
                    }
                };
                if sound.aligned() != sound {
                    let lotone = sound.aligned().lotone;
                    ui.weak(format!(
                        "Lotone is taken as {lotone}, since the steps must land on it exactly."
                    ));
                }
            });
            pitch(ui, self.toggles.as_ref().unwrap_or(&Toggles::default()));
            recipes(ui, &sound.aligned());
        });
        let toggles = self.toggles.as_ref().ok().filter(|_| play)?;
        Some(Wish::Sound(toggles.samples()))
    }
}

/// Returns whether a change has been finished, and so should be heard.
fn controls(ui: &mut Ui, sound: &mut Sound) -> bool {
    let mut finished = false;
    ui.horizontal(|ui| {
        for shape in Shape::ALL {
            finished |= ui
                .selectable_value(&mut sound.shape, shape, shape.to_string())
                .changed();
        }
    });
    ui.spacing_mut().slider_width = 420.0;

    for (value, least, name) in [
        (
            &mut sound.lotone,
            1,
            "Lotone: the period of the lowest tone",
        ),
        (
            &mut sound.hitone,
            0,
            "Hitone: the period of the highest tone",
        ),
        (&mut sound.cycles, 1, "Cycles: toggles in each tone"),
        (&mut sound.reps, 1, "Reps: how many times it is played"),
        (&mut sound.rate, 1, "Rate: the step from tone to tone"),
    ] {
        let slider = ui.add(Slider::new(value, least..=255).text(name));
        finished |= slider.drag_stopped() || (slider.changed() && !slider.dragged());
    }

    finished
}

/// Pitch against time, with an octave to each step up.
fn pitch(ui: &mut Ui, toggles: &Toggles) {
    let size = vec2(
        ui.available_width().min(760.0),
        (ui.available_height() - 130.0).clamp(40.0, 220.0),
    );
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter()
        .rect_filled(rect, 4.0, ui.visuals().extreme_bg_color);
    let height =
        |hertz: f32| rect.bottom() - rect.height() * ((hertz / 20.0).log2() / 10.0).clamp(0.0, 1.0);
    for (hertz, label) in [(100.0, "100 Hz"), (1000.0, "1 kHz"), (10000.0, "10 kHz")] {
        let (y, faint) = (height(hertz), ui.visuals().weak_text_color());
        ui.painter()
            .hline(rect.x_range(), y, (1.0, faint.gamma_multiply(0.25)));
        let (at, font) = (
            egui::pos2(rect.left() + 4.0, y),
            egui::FontId::proportional(11.0),
        );
        ui.painter()
            .text(at, egui::Align2::LEFT_BOTTOM, label, font, faint);
    }
    let columns = (0..rect.width() as u32).filter_map(|x| {
        let hertz = toggles.pitch(x as f32 / rect.width())?;
        Some(egui::pos2(rect.left() + x as f32, height(hertz)))
    });
    ui.painter()
        .line(columns.collect(), (1.5, ui.visuals().hyperlink_color));
}

fn recipes(ui: &mut Ui, sound: &Sound) {
    let Sound {
        shape,
        lotone,
        hitone,
        cycles,
        reps,
        rate,
    } = sound;
    let command = format!(
        "cresset realm sound --shape {shape} --lotone {lotone} --hitone {hitone} --cycles {cycles} --reps {reps} --rate {rate} -o sound.wav"
    );
    for (name, line) in [
        ("Copy the BASIC", sound.basic()),
        ("Copy the command", command),
    ] {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if ui.button(name).clicked() {
                ui.ctx().copy_text(line.clone());
            }
            ui.add(egui::Label::new(egui::RichText::new(line).monospace()).truncate());
        });
    }
}
