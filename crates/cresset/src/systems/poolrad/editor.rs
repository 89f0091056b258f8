//! Opening saves in the editor, and writing them for it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use cresset_editors::{
    SaveFormat,
    poolrad::{Entry, Keeper, PoolradEditor},
};
use cresset_macfile::Container;
use cresset_poolrad::{Edition, Save};
use cresset_store::Overwrite;

use super::{
    Format,
    source::{Opened, Source},
    write::{Destination, is_same_file},
};

/// Offered after a copy and the original.
const CONTAINERS: [Container; 3] = [Container::MacBinary2, Container::BinHex, Container::Hfs];

pub fn open(paths: &[PathBuf]) -> miette::Result<Box<dyn cresset_window::Editor>> {
    let (source, finds) = super::first_with_saves(paths)
        .ok_or_else(|| miette::miette!("there is no Pool of Radiance save here"))?;
    let title = source
        .path
        .file_name()
        .unwrap_or(source.path.as_os_str())
        .display()
        .to_string();
    let stored = match finds.saves.len() {
        // With no choice to make, whatever is wrong is said at once.
        0 | 1 => vec![source.clone().pick(finds, None)?.stored],
        _ => finds.saves,
    };
    let entries = stored.into_iter().map(|stored| {
        let (name, summary) = (stored.name.clone(), stored.summary());
        let opened = stored.save.clone().ok().map(|save| Opened {
            source: source.clone(),
            stored,
            save,
        });
        Entry {
            name,
            summary,
            formats: opened.as_ref().map(formats).unwrap_or_default(),
            save: opened.map(|opened| {
                (
                    opened.save.clone(),
                    Arc::new(Original(Mutex::new(opened))) as Arc<dyn Keeper>,
                )
            }),
        }
    });
    Ok(Box::new(PoolradEditor::new(title, entries.collect())))
}

fn formats(opened: &Opened) -> Vec<SaveFormat> {
    let Source { path, named, .. } = &opened.source;
    let copy = if named.is_none() || opened.stored.is_loose_dos() {
        SaveFormat::folder("A copy", path)
    } else {
        SaveFormat::file("A copy", path)
    };
    let suggested = std::path::absolute(path).unwrap_or_else(|_| path.clone());
    let mut formats = vec![
        copy,
        SaveFormat {
            name: "The original, with a backup".to_owned(),
            folder: named.is_none(),
            suggested,
        },
    ];
    if opened.save.edition() == Edition::Mac {
        let beside =
            |container| path.with_file_name(Format::of(container).file_name(&opened.stored.name));
        formats.extend(
            CONTAINERS.map(|container| SaveFormat::file(container.to_string(), &beside(container))),
        );
    }
    formats
}

/// The save as it was last seen in its own file.
struct Original(Mutex<Opened>);

impl Original {
    fn seen(&self) -> MutexGuard<'_, Opened> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The game may have run since the editor opened, so the rest of a disk is taken as it is now.
    fn reopen(&self) -> miette::Result<Opened> {
        let old = self.seen();
        let source = Source::open(&old.source.path)?;
        let stored = source
            .find()
            .saves
            .into_iter()
            .find(|stored| stored.path == old.stored.path);
        let stored = stored.ok_or_else(|| {
            miette::miette!(
                "{} is no longer in {}",
                old.stored.name,
                source.path.display()
            )
        })?;
        Ok(Opened {
            source,
            save: stored.save.clone()?,
            stored,
        })
    }
}

impl Keeper for Original {
    fn write(
        &self,
        save: &Save,
        format: usize,
        path: &Path,
        overwrite: Overwrite,
    ) -> miette::Result<()> {
        let container = format.checked_sub(2).map(|index| CONTAINERS[index]);
        let old = self.seen().clone();
        let in_place = is_same_file(path, &old.source.path);
        let now = if in_place {
            self.reopen()?
        } else {
            self.reopen().unwrap_or_else(|_| old.clone())
        };
        miette::ensure!(
            !in_place || now.save.same_as(&old.save),
            help = "save a copy instead",
            "{} has been changed by another program since it was opened",
            old.stored.name
        );
        if now
            .write(
                save,
                &Destination {
                    path,
                    overwrite,
                    container,
                },
            )?
            .backup
            .is_some()
        {
            let saved = self.reopen()?;
            *self.seen() = saved;
        }
        Ok(())
    }
}
