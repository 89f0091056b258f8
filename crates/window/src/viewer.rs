//! Watching a recording in the window.

use cresset_core::Key;
use cresset_store::{Action, Watch};
use egui::{Align, Button, Layout, Ui, vec2};

use crate::{
    app::{Outcome, Shared},
    keys,
    stage::Stage,
    widgets::{self, flat},
};

/// A recording in the window.
pub struct Viewer {
    pub watch: Watch,
    stage: Stage,
}

impl Viewer {
    pub fn new(watch: Watch) -> Self {
        Self {
            watch,
            stage: Stage::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, covered: bool) -> Option<Outcome> {
        let (mut actions, mut pressed) = (Vec::new(), Vec::new());
        if !covered {
            actions = keys::take_actions(ui, &shared.settings);
            pressed = keys::take_typing(ui)
                .iter()
                .flat_map(keys::pressed)
                .collect();
        }
        let leave = widgets::top_bar(
            ui,
            "Library",
            &format!("{} (recording)", self.watch.title),
            |ui| {
                actions.extend(
                    ui.add(flat(if shared.settings.panels {
                        "Hide panels"
                    } else {
                        "Show panels"
                    }))
                    .clicked()
                    .then_some(Action::Panels),
                );
            },
        );
        egui::Panel::bottom("transport")
            .frame(widgets::bar_frame(ui))
            .show(ui, |ui| pressed.extend(self.transport(ui)));
        pressed.iter().for_each(|&key| self.watch.press(key));
        shared.settings.panels ^= actions.contains(&Action::Panels);
        shared.settings.mute ^= actions.contains(&Action::Mute);

        widgets::wake(ui, self.watch.run());
        let sound = self.watch.replay.take_sound();
        shared.speaker.play(
            if self.watch.rate() == 1 { &sound } else { &[] },
            &shared.settings,
        );
        self.stage
            .show(ui, self.watch.replay.scene(), &shared.settings, |_| {});
        (leave || pressed.contains(&Key::Esc) || actions.contains(&Action::Leave))
            .then_some(Outcome::Leave)
    }

    /// The buttons and the timeline. Returns the key that a clicked button stands for.
    fn transport(&mut self, ui: &mut Ui) -> Option<Key> {
        if let Some(warning) = self.watch.warning() {
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        }
        let rate = format!("{}×", self.watch.rate());
        let buttons = [
            (
                if self.watch.is_paused() {
                    "Play"
                } else {
                    "Pause"
                },
                Key::Char(' '),
            ),
            ("Back", Key::Left),
            ("Step", Key::Right),
            (&rate, Key::Char('+')),
        ];
        let row = ui.horizontal(|ui| {
            let clicked = buttons
                .into_iter()
                .filter(|(label, key)| {
                    ui.add(Button::new(*label).min_size(vec2(58.0, 0.0)))
                        .on_hover_text(key.to_string())
                        .clicked()
                })
                .last();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(step) =
                    widgets::timeline(ui, self.watch.replay.timeline(), self.watch.replay.step())
                {
                    self.watch.seek(step);
                }
            });
            clicked.map(|(_, key)| key)
        });
        row.inner
    }
}
