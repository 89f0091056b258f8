use std::path::PathBuf;

use cresset_core::testing::Tally;
use cresset_window::{Editor, Wish};

use super::Window;

struct Notes {
    unsaved: bool,
}

impl Editor for Notes {
    fn title(&self) -> String {
        "Notes".into()
    }

    fn show(&mut self, ui: &mut egui::Ui) -> Option<Wish> {
        self.unsaved |= ui.button("Scribble").clicked();
        ui.button("Try it")
            .clicked()
            .then(|| Wish::Play("Trial".into(), Box::new(Tally::new("grid", 0))))
    }

    fn has_unsaved_changes(&self) -> bool {
        self.unsaved
    }

    fn save(&mut self) {
        self.unsaved = false;
    }
}

pub fn find(paths: &[PathBuf]) -> Option<miette::Result<Box<dyn Editor>>> {
    paths[0]
        .ends_with("notes")
        .then(|| Ok(Box::new(Notes { unsaved: false }) as _))
}

#[test]
fn unsaved_changes_are_asked_about_however_the_editor_is_left() {
    let mut window = Window::new();
    window.drop_file("notes");
    window.click("Scribble");
    window.request_close();
    assert!(window.refused_to_close());
    window.settle();
    window.click("Keep editing");
    window.drop_file("grid");
    assert!(window.shows("Scribble"));
    window.click("Save");
    assert!(window.shows("Total 0."));
}

#[test]
fn a_trial_game_comes_back_to_the_editor_and_keeps_nothing() {
    let mut window = Window::new();
    window.drop_file("notes");
    window.click("Try it");
    window.type_text("4");
    assert!(window.shows("Total 4."));
    window.click("‹ Editor");
    window.click("Scribble");
    window.click("‹ Library");
    window.click("Discard changes");
    assert!(window.shows("Play Tally") && !window.library.home.path().exists());
}
