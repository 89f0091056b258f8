//! Opening the window.

use std::path::PathBuf;

use cresset_store::{Play, Watch};
use cresset_window::{App, Editor, Start};
use miette::miette;

use crate::systems;

/// Opens the library.
pub fn library() -> miette::Result<()> {
    open(Start::Library)
}

/// Plays a game.
pub fn play(play: Play) -> miette::Result<()> {
    open(Start::Play(Box::new(play)))
}

/// Shows a recording.
pub fn watch(watch: Watch) -> miette::Result<()> {
    open(Start::Watch(Box::new(watch)))
}

/// Opens files in their editor.
pub fn edit(files: &[PathBuf]) -> miette::Result<()> {
    let Some(editor) = editor(files) else {
        let library = systems::library()?;
        return Err(match library.identify(&library.target(files))? {
            Ok(game) => miette!(
                help = "`cresset play` plays it",
                "there is no editor for {}",
                game.kind
            ),
            Err(appearance) => miette!(
                "there is no editor for {}: it looks like {appearance}",
                files[0].display()
            ),
        });
    };
    open(Start::Edit(editor?))
}

fn editor(files: &[PathBuf]) -> Option<miette::Result<Box<dyn Editor>>> {
    systems::describe(files)
        .and_then(|(row, _)| row.edit)
        .map(|edit| edit(files))
}

fn open(start: Start) -> miette::Result<()> {
    // Elsewhere a window may open even over SSH.
    miette::ensure!(
        crate::front::has_display() || cfg!(any(windows, target_os = "macos")),
        help = match start {
            Start::Edit(_) =>
                "the editors need a desktop; `cresset info` lists the commands that work on these files",
            _ => "use `--ui terminal`",
        },
        "cannot open a window: there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set"
    );
    let library = systems::library()?;
    let settings = library.settings()?;
    cresset_window::run(App::new(library, settings, editor, start))
}
