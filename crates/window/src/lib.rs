//! Plays any Cresset game in a window, and hosts the editors.
//!
//! [`run`] opens the window. An [`App`] needs none, so tests can draw it anywhere:
//!
//! ```
//! use cresset_store::{Home, Library, Settings};
//! use cresset_window::{App, Start};
//!
//! let library = Library::new(Home::at("no such folder"), [cresset_core::testing::SYSTEM]);
//! let app = App::new(library, Settings::default(), |_| None, Start::Library);
//! let mut window = egui_kittest::Harness::new_ui_state(|ui, app: &mut App| app.show(ui), app);
//! window.run();
//! egui_kittest::kittest::Queryable::get_by_label(&window, "Play Tally");
//! ```

mod app;
mod editor;
mod host;
mod keys;
mod library;
mod open;
mod player;
mod preferences;
mod sound;
mod stage;
mod style;
mod texture;
mod viewer;
mod widgets;

pub use app::{App, FindEditor, Start};
pub use editor::{Editor, Wish};
pub use texture::Texture;
pub use widgets::dialog;

/// Opens the window, and returns when it is closed.
pub fn run(mut app: App) -> miette::Result<()> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Cresset")
        .with_app_id("cresset")
        .with_icon(style::icon())
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([640.0, 440.0]);
    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    let shown = eframe::run_native("Cresset", options, Box::new(|_| Ok(Box::new(&mut app))));
    shown.map_err(|error| {
        miette::miette!(
            help = "games also play in the terminal, with `--ui terminal`",
            "cannot open a window: {error}"
        )
    })
}

impl eframe::App for &mut App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
