//! A document being edited: its history, its toolbar and where it is saved.

use std::time::{Duration, SystemTime};

use cresset_store::{Overwrite, WriteError, last_changed};
use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use crate::{
    Document, History, Output, SaveFormat, explain, panes,
    save::{Answer, Dialog, Obstacle, Target},
    saving::Saving,
};

/// A save that takes longer than this goes on behind a dialog.
const UNNOTICED: Duration = Duration::from_millis(100);

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut = KeyboardShortcut::new(SHIFTED, Key::Z);
const REDO_TOO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);
const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const SAVE_AS: KeyboardShortcut = KeyboardShortcut::new(SHIFTED, Key::S);

/// The keys that every editor has, and then its own, as lines of help.
pub(crate) fn help(own: &[(&str, &'static str)]) -> Vec<(String, &'static str)> {
    let control = if cfg!(target_os = "macos") {
        "Cmd"
    } else {
        "Ctrl"
    };
    let shared = [
        (format!("{control}-S"), "Save"),
        (
            format!("{control}-Shift-S"),
            "Save under another name, or in another form",
        ),
        (format!("{control}-Z"), "Undo"),
        (format!("{control}-Shift-Z {control}-Y"), "Redo"),
    ];
    shared
        .into_iter()
        .chain(own.iter().map(|&(keys, help)| (keys.to_owned(), help)))
        .collect()
}

/// A document with undo, redo, Save and Save As.
///
/// The first Save asks where, and nothing that exists is replaced until the user says so. Later ones
/// go to the same place, unless another program has changed what is there.
pub struct Desk<D> {
    /// The document and its past.
    pub history: History<D>,
    formats: Vec<SaveFormat>,
    saved_to: Option<Target>,
    /// When what is there was last changed, by that save.
    saved_at: Option<SystemTime>,
    dialog: Option<Dialog>,
    saving: Option<(Target, Saving)>,
}

impl<D: Document> Desk<D> {
    /// Puts a document on the desk.
    ///
    /// # Panics
    /// If there is no format to save it in.
    pub fn new(document: D, formats: Vec<SaveFormat>) -> Self {
        assert!(!formats.is_empty(), "a document needs a format");
        Self {
            history: History::new(document),
            formats,
            saved_to: None,
            saved_at: None,
            dialog: None,
            saving: None,
        }
    }

    /// Draws the toolbar across the top, with the editor's own `controls` (its tabs, say) after the
    /// buttons. Call it first in each frame, and [`Desk::finish`] last.
    pub fn toolbar(&mut self, ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
        let listening = ui.memory(|memory| memory.top_modal_layer().is_none());
        let pressed = |keys| listening && ui.input_mut(|input| input.consume_shortcut(&keys));
        // A shortcut matches with Shift held too, so the shifted ones go first.
        let (save_as, redo) = (pressed(SAVE_AS), pressed(REDO) || pressed(REDO_TOO));
        let (save, undo) = (pressed(SAVE), pressed(UNDO));

        panes::bar(ui, egui::Panel::top("toolbar"), |ui| {
            ui.horizontal(|ui| {
                if button(ui, "Save", true, SAVE) || save {
                    self.save();
                }
                if button(ui, "Save As…", true, SAVE_AS) || save_as {
                    self.save_as();
                }
                ui.separator();
                if button(ui, "Undo", self.history.can_undo(), UNDO) || undo {
                    self.history.undo();
                }
                if button(ui, "Redo", self.history.can_redo(), REDO) || redo {
                    self.history.redo();
                }
                ui.separator();
                controls(ui);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    let status = egui::RichText::new(self.status()).weak();
                    ui.add(egui::Label::new(status).truncate());
                });
            });
        });
    }

    /// Records this frame's changes for undo, and shows the save dialog if it is open.
    pub fn finish(&mut self, ui: &Ui) {
        self.history.settle(ui.ctx());
        self.await_saving(Duration::ZERO);
        if self.saving.is_some() {
            cresset_window::dialog(ui.ctx(), "Saving…", 240.0, |ui| ui.spinner());
            return;
        }
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        match dialog.show(ui.ctx(), &self.formats) {
            Some(Answer::Save(target, overwrite)) => self.write(target, overwrite),
            Some(Answer::Cancel) => self.dialog = None,
            None => return,
        }
        ui.ctx().request_repaint();
    }

    /// Does what the Save button does.
    pub fn save(&mut self) {
        match self.saved_to.clone() {
            Some(target) if self.review().is_empty() => self.write(target, Overwrite::Refuse),
            _ => self.save_as(),
        }
    }

    /// Opens the save dialog.
    pub fn save_as(&mut self) {
        let target = self.saved_to.clone().unwrap_or_else(|| Target {
            format: 0,
            path: self.formats[0].suggested.clone(),
        });
        self.dialog = Some(Dialog::new(&target, self.review()));
    }

    fn review(&self) -> Vec<String> {
        self.history.get().review(self.history.saved())
    }

    fn status(&self) -> String {
        match &self.saved_to {
            _ if self.history.has_unsaved_changes() => "Unsaved changes".into(),
            Some(Target { path, .. }) => {
                format!(
                    "Saved to {}",
                    path.file_name().unwrap_or(path.as_os_str()).display()
                )
            }
            None => String::new(),
        }
    }

    /// With [`Overwrite::Refuse`], only our own last save is replaced.
    fn write(&mut self, target: Target, mut overwrite: Overwrite) {
        if self.saving.is_some() {
            return;
        }
        if overwrite == Overwrite::Refuse && self.saved_to.as_ref() == Some(&target) {
            if last_changed(&target.path).is_some_and(|at| Some(at) != self.saved_at) {
                return self.obstruct(&target, Obstacle::Changed(target.path.clone()));
            }
            overwrite = Overwrite::Replace;
        }
        let path = target.path.clone();
        match self.history.get().output(target.format, &path) {
            Ok(output @ Output::Own(_)) => {
                self.saving = Some((
                    target,
                    Saving::start(move || output.write(&path, overwrite)),
                ));
                self.await_saving(UNNOTICED);
            }
            output => self.written(
                target,
                output.and_then(|output| output.write(&path, overwrite)),
            ),
        }
    }

    fn await_saving(&mut self, patience: Duration) {
        let outcome = self
            .saving
            .as_ref()
            .and_then(|(_, saving)| saving.outcome(patience));
        if let Some(outcome) = outcome
            && let Some((target, _)) = self.saving.take()
        {
            self.written(target, outcome);
        }
    }

    fn written(&mut self, target: Target, outcome: miette::Result<()>) {
        let Err(report) = outcome else {
            self.history.mark_saved();
            self.saved_at = last_changed(&target.path);
            (self.saved_to, self.dialog) = (Some(target), None);
            return;
        };
        self.obstruct(
            &target,
            match report.downcast_ref() {
                Some(WriteError::Exists(path)) => Obstacle::Exists(path.clone()),
                _ => Obstacle::Failed(explain(&report)),
            },
        );
    }

    fn obstruct(&mut self, target: &Target, obstacle: Obstacle) {
        let dialog = self
            .dialog
            .get_or_insert_with(|| Dialog::new(target, Vec::new()));
        dialog.obstacle = Some(obstacle);
    }
}

fn button(ui: &mut Ui, label: &str, enabled: bool, keys: KeyboardShortcut) -> bool {
    let response = ui.add_enabled(enabled, Button::new(label));
    response
        .on_hover_text(ui.ctx().format_shortcut(&keys))
        .clicked()
}
