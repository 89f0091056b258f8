//! The contract between the window and an editor that it hosts.

use cresset_core::Game;

/// An editor. The window gives it all the room below its own top bar, sets the theme, and asks
/// before closing it with unsaved changes.
pub trait Editor {
    /// The name of what is being edited.
    fn title(&self) -> String;

    /// Draws the editor and handles its input, for one frame.
    fn show(&mut self, ui: &mut egui::Ui) -> Option<Wish>;

    /// Its keys and gestures, and what each does, for the help.
    fn help(&self) -> Vec<(String, &'static str)> {
        Vec::new()
    }

    /// Whether closing now would lose anything.
    fn has_unsaved_changes(&self) -> bool;

    /// Begins saving, as its own Save button would. The player chose that in the closing prompt, and
    /// the window closes the editor once it has no unsaved changes.
    fn save(&mut self);
}

/// Something that an editor asks of the window.
pub enum Wish {
    /// Play this game, under this title, keeping nothing; then come back to the editor.
    Play(String, Box<dyn Game>),
    /// Play these samples, at [`SAMPLE_RATE`](cresset_core::SAMPLE_RATE), in place of any that are sounding.
    Sound(Vec<i16>),
}
