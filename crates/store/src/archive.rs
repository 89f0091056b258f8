//! All of one game's progress in a single file, to move it between machines or editions.

use std::{collections::BTreeMap, path::Path};

use cresset_core::{ContentId, Disk, session::DiskChange, stored::Stored};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{Entry, GameFolder, Home, SaveFile, StoreError, home};

/// One game's resume point, slots and working copies.
#[derive(Serialize, Deserialize)]
pub struct Archive {
    /// The game that it came from.
    pub entry: Entry,
    resume: Option<SaveFile>,
    slots: Vec<(String, SaveFile)>,
    disks: BTreeMap<ContentId, ByteBuf>,
}

impl Stored for Archive {
    const KIND: &'static str = "progress";
    const VERSION: u32 = 1;
}

impl Archive {
    /// All of a game's progress, or just one slot.
    pub fn of(home: &Home, game: &GameFolder, only: Option<&str>) -> Result<Self, StoreError> {
        // The file may be passed around, so it names no folder of the player's.
        let entry = Entry {
            paths: Vec::new(),
            ..game.entry.clone()
        };
        if let Some(name) = only {
            return Ok(Self {
                entry,
                resume: None,
                slots: vec![(name.to_owned(), game.slot(name)?)],
                disks: BTreeMap::new(),
            });
        }
        let slots = game
            .slots()
            .into_iter()
            .map(|slot| Ok((slot.name, slot.contents?)))
            .collect::<Result<_, StoreError>>()?;
        let images = home.working_copies(entry.sources.clone())?.images()?;
        let disks = images
            .into_iter()
            .map(|(original, image)| (original, image.to_vec().into()))
            .collect();
        Ok(Self {
            entry,
            resume: game.resume_point()?,
            slots,
            disks,
        })
    }

    /// Reads an exported file.
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        home::read(path)
    }

    /// Adds it to a game, replacing nothing: a slot whose name is taken is numbered, and the resume
    /// point and disks that were there are kept. Returns what was done, a line for each thing.
    pub fn add_to(self, home: &Home, game: &GameFolder) -> Result<Vec<String>, StoreError> {
        game.register()?;
        let mut done = Vec::new();
        for (name, file) in &self.slots {
            done.push(format!("added the slot \"{}\"", game.add_slot(name, file)?));
        }
        let ours = self
            .disks
            .into_iter()
            .filter(|(original, _)| game.entry.sources.contains(original));
        let disks: Vec<Disk> = ours
            .map(|(original, image)| Disk {
                original,
                image: image.into_vec(),
            })
            .collect();
        if home
            .working_copies(game.entry.sources.clone())?
            .keep(&disks, DiskChange::Jump("an import"))?
        {
            done.push(
                "replaced the working copies of the disks, keeping their old version".to_owned(),
            );
        }
        if let Some(mut file) = self.resume {
            file.disks
                .take_if(|_| self.entry.sources != game.entry.sources);
            done.extend(
                game.set_aside()?
                    .map(|slot| format!("kept the old resume point as the slot \"{slot}\"")),
            );
            game.keep_resume_point(&file)?;
            done.push("set the resume point".to_owned());
        }
        Ok(done)
    }
}
