//! What a user does in any editor.

use std::path::Path;

use egui::{Key, Modifiers, Pos2};
use egui_kittest::{Harness, kittest::Queryable};

pub trait User {
    /// Clicks the one widget with this label.
    fn press(&mut self, label: &str);
    /// Presses at the first point, moves through the others and lets go.
    fn drag(&mut self, points: &[Pos2]);
    /// Types a path into the open save dialog and presses its button.
    fn save_to(&mut self, path: &Path);
}

impl<State> User for Harness<'_, State> {
    fn press(&mut self, label: &str) {
        self.get_by_label(label).click();
        self.run_steps(3);
    }

    fn drag(&mut self, points: &[Pos2]) {
        self.hover_at(points[0]);
        self.drag_at(points[0]);
        points.iter().for_each(|&point| self.hover_at(point));
        self.drop_at(points[points.len() - 1]);
        self.run_steps(3);
    }

    fn save_to(&mut self, path: &Path) {
        self.get_by_label("Path").focus();
        self.run_steps(2);
        self.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.get_by_label("Path").type_text(path.to_str().unwrap());
        self.run_steps(2);
        self.press("Save here");
    }
}
