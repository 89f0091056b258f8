//! Finding the characters among some files.

use std::sync::Arc;

use cresset_core::Source;

use crate::{
    Cast, Error, Executable,
    adf::{Disk, is_disk},
    project,
    tables::is_extracted,
};

/// Characters, and where they were found.
pub struct Opened {
    /// The characters.
    pub cast: Cast,
    /// What they were read from.
    pub origin: Origin,
}

/// What characters can be read from.
pub enum Origin {
    /// A project folder.
    Project,
    /// Extracted files.
    Extracted,
    /// The game, alone or on a disk image.
    Executable(Box<Executable>),
}

/// An Amiga program, and the disk and the number of the file if it is on one.
struct Program {
    source: Source,
    on_disk: Option<(Arc<Disk>, usize)>,
}

/// The program that a file is, or the games that it holds and whatever on it could not be read.
fn programs(source: &Source) -> Vec<Result<Program, Error>> {
    if Executable::is_amiga_program(&source.bytes) {
        return vec![Ok(Program {
            source: source.clone(),
            on_disk: None,
        })];
    }
    if !is_disk(&source.bytes) {
        return Vec::new();
    }
    let disk = match Disk::parse(source.bytes.clone()) {
        Ok(disk) => Arc::new(disk),
        Err(error) => return vec![Err(error.within(&source.name))],
    };
    let program = |(file, path)| {
        let name = format!("{}:{path}", source.name);
        match disk.read(file) {
            Ok(bytes) => Executable::identify(&bytes).map(|_| {
                Ok(Program {
                    source: Source::new(name, bytes),
                    on_disk: Some((disk.clone(), file)),
                })
            }),
            Err(error) => Some(Err(error.within(&name))),
        }
    };
    disk.paths().enumerate().filter_map(program).collect()
}

/// Says what these files are, if they are Bloodwych's. They may still be damaged.
pub fn recognise(sources: &[Source]) -> Option<String> {
    if sources.iter().any(project::is_project_file) {
        return Some("a project of Bloodwych characters".into());
    }
    if is_extracted(sources) {
        return Some("Bloodwych's extracted character files".into());
    }
    sources.iter().find_map(|source| {
        let release = programs(source)
            .into_iter()
            .find_map(|program| Executable::identify(&program.ok()?.source.bytes))?;
        let form = if is_disk(&source.bytes) {
            "disk"
        } else {
            "executable"
        };
        Some(format!("a Bloodwych {form} ({release})"))
    })
}

/// Reads the characters from a project, or else from extracted files, or else from an executable.
pub fn open(sources: &[Source]) -> Result<Opened, Error> {
    let (cast, origin) = if sources.iter().any(project::is_project_file) {
        (Cast::from_project(sources)?, Origin::Project)
    } else if is_extracted(sources) {
        (Cast::from_extracted(sources)?, Origin::Extracted)
    } else {
        let executable = Executable::find(sources)?;
        (
            executable.cast().clone(),
            Origin::Executable(Box::new(executable)),
        )
    };
    Ok(Opened { cast, origin })
}

impl Executable {
    /// Reads the one executable among these files and on their disk images.
    pub fn find(sources: &[Source]) -> Result<Self, Error> {
        let is_game = |program: &Result<Program, Error>| {
            program
                .as_ref()
                .is_ok_and(|p| Self::identify(&p.source.bytes).is_some())
        };
        let (games, others): (Vec<_>, Vec<_>) =
            sources.iter().flat_map(programs).partition(is_game);
        let games: Vec<Program> = games.into_iter().flatten().collect();
        if let Some(other) = games
            .iter()
            .find(|other| other.source.id != games[0].source.id)
        {
            let message = format!(
                "there is more than one Bloodwych here: {:?} and {:?}",
                games[0].source.name, other.source.name
            );
            return Err(Error::with_help(message, "name the one that you mean"));
        }
        // With no game to read, the first thing that might have been one gives the best reason.
        let Some(Program { source, on_disk }) =
            games.into_iter().map(Ok).chain(others).next().transpose()?
        else {
            let error = Error::with_help(
                "found no Bloodwych executable, extracted files or project",
                "the executable is the file in the c folder of the Amiga disk; an ADF image of that disk will do too",
            );
            return Err(if let [only] = sources {
                error.within(&only.name)
            } else {
                error
            });
        };
        let mut executable =
            Self::parse(source.bytes).map_err(|error| error.within(&source.name))?;
        executable.on_disk = on_disk;
        Ok(executable)
    }
}
