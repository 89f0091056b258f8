//! The Open dialog. Its path can be typed, since not every desktop has a file chooser.

use std::path::PathBuf;

use cresset_store::{Target, typed_paths};
use egui::{Button, Context, TextEdit};

use crate::{
    app::Errand,
    widgets::{dialog, first},
};

/// The dialog.
#[derive(Default)]
pub struct Open {
    typed: String,
}

impl Open {
    /// Returns what was chosen, and whether it was dismissed.
    pub fn show(&mut self, ctx: &Context) -> (Option<Errand>, bool) {
        let ((errand, cancelled), dismissed) = dialog(ctx, "Open", 580.0, |ui| {
            ui.label("A game, a recording or something to edit: one file, several disks, a folder or a zip.");
            let field = TextEdit::singleline(&mut self.typed)
                .hint_text("Type a path, or browse")
                .margin(4.0)
                .desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Path");
            let entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            first(field);
            let buttons = ui.horizontal(|ui| {
                let named = !self.typed.trim().is_empty();
                let open =
                    ui.add_enabled(named, Button::new("Open")).clicked() || (entered && named);
                let edit = ui
                    .add_enabled(named, Button::new("Open in the editor"))
                    .clicked();
                let cancelled = ui.button("Cancel").clicked();
                ui.add_space(24.0);
                if ui.button("Browse for files…").clicked() {
                    self.take(rfd::FileDialog::new().pick_files());
                }
                if ui.button("For a folder…").clicked() {
                    self.take(rfd::FileDialog::new().pick_folders());
                }
                let errand = open.then(|| Errand::Open(Target::Files(typed_paths(&self.typed))));
                (
                    errand.or_else(|| edit.then(|| Errand::Edit(typed_paths(&self.typed)))),
                    cancelled,
                )
            });
            buttons.inner
        });
        (errand, cancelled || dismissed)
    }

    fn take(&mut self, chosen: Option<Vec<PathBuf>>) {
        let names: Vec<String> = chosen
            .into_iter()
            .flatten()
            .map(|path| path.to_string_lossy().into_owned())
            .collect();
        match names.as_slice() {
            [] => {}
            [name] => self.typed.clone_from(name),
            _ => self.typed = shlex::try_join(names.iter().map(String::as_str)).unwrap_or_default(),
        }
    }
}
