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
            Err(appearance) => miette!("there is no editor for this: it looks like {appearance}"),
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
    let library = systems::library()?;
    let settings = library.settings()?;
    cresset_window::run(App::new(library, settings, editor, start))
}
