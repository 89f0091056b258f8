//! The workshop's subcommands.

use std::{path::PathBuf, process::ExitCode};

use super::{files, odds, see, source};
use crate::systems::Description;

/// Each takes loose files, a folder, an unpacked project or the disk images.
#[derive(clap::Subcommand)]
pub enum Workshop {
    /// Write one web page with every map, monologue, trove and monster
    Atlas(see::Atlas),
    /// Draw a whole map, or the game's view from one cell
    View(see::View),
    /// Draw the sprites
    Sprites(see::Sprites),
    /// Paint squeezed artwork, as a picture, a hi-res page or an animation
    Art(see::Art),
    /// Write one of the game's sounds, or one of your own, as WAV
    Sound(see::Sound),
    /// Walk, sail or fly any map
    Walk(see::Walk),
    /// Tabulate a character's chance to hit each monster
    Odds(odds::Odds),
    /// Find what would go wrong in the game
    Check(files::Check),
    /// Turn the game's files into Tiled maps, PNG, text and CSV
    Unpack(files::Unpack),
    /// Turn an unpacked project into the game's files, or into new disk images
    Pack(files::Pack),
}

impl Workshop {
    /// Does what the command line asks.
    pub fn run(self) -> miette::Result<ExitCode> {
        match self {
            Self::Atlas(command) => command.run(),
            Self::View(command) => command.run(),
            Self::Sprites(command) => command.run(),
            Self::Art(command) => command.run(),
            Self::Sound(command) => command.run(),
            Self::Walk(command) => command.run(),
            Self::Odds(command) => command.run(),
            Self::Check(command) => return command.run(),
            Self::Unpack(command) => command.run(),
            Self::Pack(command) => command.run(),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

/// What the workshop finds in some files.
pub fn describe(paths: &[PathBuf]) -> Option<Description> {
    let loaded = source::load(paths)
        .ok()
        .filter(|loaded| loaded.is_realm())?;
    let world = &loaded.world;
    let what = if loaded.project {
        "an unpacked Realm project"
    } else {
        "Realm's data"
    };
    let kind = match loaded.errors.first() {
        Some(error) => format!("{what}, damaged ({error})"),
        None => format!("{what} ({})", world.summary()),
    };
    let offers = [
        (world.file_count() > 1, "realm atlas -o atlas.html"),
        (!world.maps.is_empty(), "realm view -o map.png"),
        (!world.maps.is_empty(), "realm walk"),
        (!world.sprites.is_empty(), "realm sprites -o sprites.png"),
        (world.pictures.len() == 1, "realm art -o art.png"),
        (world.monsters.is_some(), "realm odds"),
        (true, "realm check"),
        (
            true,
            if loaded.project {
                "realm pack -o packed"
            } else {
                "realm unpack -o mod"
            },
        ),
    ];
    let commands = offers
        .into_iter()
        .filter_map(|(fits, command)| fits.then_some(command));
    let commands = commands.collect();
    Some(Description { kind, commands })
}

/// The sample world, as the game's files.
pub fn samples() -> miette::Result<Vec<(String, Vec<u8>)>> {
    let files = cresset_realm::sample::world().pack()?.into_iter();
    Ok(files
        .map(|(path, bytes)| (format!("realm/world/{path}"), bytes))
        .collect())
}

/// Opens the editor.
#[cfg(feature = "window")]
pub fn edit(paths: &[PathBuf]) -> miette::Result<Box<dyn cresset_window::Editor>> {
    let first = paths.first().cloned().unwrap_or_default();
    let editor = cresset_editors::realm::RealmEditor::new(source::load(paths)?, &first)?;
    Ok(Box::new(editor))
}
