//! An editor in the window, and the question before it closes.

use cresset_store::{Action, Play, Settings};
use egui::Ui;

use crate::{
    Editor, Wish,
    app::{Outcome, Shared},
    keys,
    player::Player,
    widgets::{self, ask},
};

/// How far closing has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Closing {
    No,
    Asking,
    Saving,
    Discarding,
}

/// An editor in the window.
pub struct Host {
    pub editor: Box<dyn Editor>,
    /// A game that it has asked to try, which covers it.
    trial: Option<Player>,
    closing: Closing,
    helping: bool,
}

impl Host {
    pub fn new(editor: Box<dyn Editor>) -> Self {
        Self {
            editor,
            trial: None,
            closing: Closing::No,
            helping: false,
        }
    }

    /// Says whether it can close now. If not, it asks the user, and later gives [`Outcome::Proceed`]
    /// or [`Outcome::Stay`].
    pub fn may_close(&mut self) -> bool {
        let may = self.closing == Closing::Discarding || !self.editor.has_unsaved_changes();
        (self.trial, self.closing) = (None, if may { Closing::No } else { Closing::Asking });
        may
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, covered: bool) -> Option<Outcome> {
        if let Some(trial) = &mut self.trial {
            let outcome = trial.show(ui, shared, covered);
            self.trial.take_if(|_| outcome == Some(Outcome::Leave));
            return outcome.filter(|outcome| *outcome != Outcome::Leave);
        }
        let actions = keys::take_actions(ui, &shared.settings);
        self.helping ^= actions.contains(&Action::Help);
        let unsaved = if self.editor.has_unsaved_changes() {
            " (unsaved)"
        } else {
            ""
        };
        let leave = widgets::top_bar(ui, "Library", &(self.editor.title() + unsaved), |ui| {
            let help = ui.add(widgets::flat(Action::Help.label()));
            self.helping |= help
                .on_hover_text(shared.settings.hotkey(Action::Help).to_string())
                .clicked();
        });
        match egui::CentralPanel::no_frame()
            .frame(egui::Frame::NONE.fill(ui.visuals().panel_fill))
            .show(ui, |ui| self.editor.show(ui))
            .inner
        {
            Some(Wish::Play(title, game)) => {
                self.trial = Some(Player::new(Play::trial(title, game), "Editor", shared))
            }
            Some(Wish::Sound(samples)) => {
                shared.speaker.hush();
                shared.speaker.play(&samples, &shared.settings);
            }
            None => {}
        }
        self.helping = self.helping && self.show_help(ui, &shared.settings);
        self.go_on_closing(ui)
            .or((leave || actions.contains(&Action::Leave)).then_some(Outcome::Leave))
    }

    /// Returns whether it is still open.
    fn show_help(&self, ui: &Ui, settings: &Settings) -> bool {
        let session = [Action::Help, Action::Leave]
            .map(|action| (settings.hotkey(action).to_string(), action.label()));
        let ((), dismissed) = widgets::dialog(ui, "Help", 520.0, |ui| {
            widgets::key_table(ui, "In the editor", self.editor.help());
            widgets::key_table(ui, "Cresset", session.into());
        });
        !dismissed
    }

    fn go_on_closing(&mut self, ui: &Ui) -> Option<Outcome> {
        if self.closing == Closing::Asking {
            let answers = [
                ("Save", Closing::Saving),
                ("Discard changes", Closing::Discarding),
                ("Keep editing", Closing::No),
            ];
            self.closing = ask(
                ui,
                "Unsaved changes",
                &format!("{} has changes that are not saved.", self.editor.title()),
                &answers,
                Closing::No,
            )?;
            if self.closing == Closing::Saving {
                self.editor.save();
            }
            ui.request_repaint();
            return (self.closing == Closing::No).then_some(Outcome::Stay);
        }
        match self.closing {
            Closing::Discarding => Some(Outcome::Proceed),
            Closing::Saving if !self.editor.has_unsaved_changes() => Some(Outcome::Proceed),
            // The editor's save dialog has been dismissed.
            Closing::Saving if ui.memory(|memory| memory.top_modal_layer().is_none()) => {
                self.closing = Closing::No;
                Some(Outcome::Stay)
            }
            _ => None,
        }
    }
}
