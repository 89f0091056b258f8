//! Reading the files that a command is given.

use std::path::PathBuf;

use cresset_core::text::counted;
use cresset_realm::world::{Input, Loaded, World};
use miette::miette;

use crate::output;

/// The files of a command that reads Realm's data.
#[derive(clap::Args)]
pub struct Sources {
    /// The game's files, a folder or zip of them, an unpacked project, or disk images
    #[arg(required = true, value_name = "SOURCE")]
    pub paths: Vec<PathBuf>,
}

/// All of Realm's files at these paths, with an error for each that cannot be read.
pub fn load(paths: &[PathBuf]) -> miette::Result<Loaded> {
    let input = |path: &PathBuf| {
        let sources = cresset_store::read_sources(std::slice::from_ref(path))?;
        let root = path.to_string_lossy().into_owned();
        Ok(Input { root, sources })
    };
    let inputs: miette::Result<Vec<Input>> = paths.iter().map(input).collect();
    Ok(World::load(&inputs?))
}

/// As [`load`], saying which files were left out.
pub fn load_aloud(paths: &[PathBuf]) -> miette::Result<Loaded> {
    let loaded = load(paths)?;
    if let Some(first) = loaded.passed_over.first() {
        let files = counted(loaded.passed_over.len(), "file");
        output::note(format_args!(
            "Left out {files} with the same name as one in a folder above, such as {first}."
        ));
    }
    Ok(loaded)
}

impl Sources {
    /// The world that they make up.
    pub fn world(&self) -> miette::Result<World> {
        Ok(load_aloud(&self.paths)?.whole()?)
    }
}

/// The `--map` flag.
#[derive(clap::Args)]
pub struct MapChoice {
    /// The map, by its file's name or any part of its title [default: Arrinea, or the only one]
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
}

impl MapChoice {
    /// The index of the map that is meant. It says so if stand-in sprites will be drawn.
    pub fn find(&self, world: &World) -> miette::Result<usize> {
        let all = || (0..world.maps.len()).collect();
        let fitting: Vec<usize> = match &self.map {
            Some(name) => world.maps_called(name),
            None => world
                .realm(cresset_realm::world::ARRINEA)
                .map_or_else(all, |home| vec![home]),
        };
        let offer = |maps: Vec<usize>| {
            let label = |index: usize| match &world.maps[index] {
                map if map.title() == map.name => map.path.clone(),
                map => format!("{} ({})", map.path, map.title()),
            };
            let labels: Vec<String> = maps.into_iter().map(label).collect();
            format!("choose one with --map: {}", labels.join(", "))
        };
        match (&fitting[..], &self.map) {
            (&[index], _) => {
                let kind = world.maps[index].kind();
                if world.own_sprites(kind).is_none() {
                    let file = kind.sprite_file();
                    output::note(format_args!(
                        "{file} was not given, so Cresset's own sprites stand in."
                    ));
                }
                Ok(index)
            }
            _ if world.maps.is_empty() => {
                Err(miette!("there is no map here, only {}", world.summary()))
            }
            ([], Some(name)) => Err(miette!(help = offer(all()), "no map is called {name:?}")),
            _ => Err(miette!(help = offer(fitting), "more than one map fits")),
        }
    }
}
