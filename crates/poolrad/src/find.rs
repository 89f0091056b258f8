//! Finding the saves among some files, and putting a changed one back where it was.

use std::{
    collections::{BTreeMap, HashSet},
    ptr,
};

use cresset_macfile::{
    Container, Fault, Files, Found, Glance, MacFile, ResourceFork, Search, Shelf, main_files,
    search, search_quickly, wrap,
};

use crate::{
    Error, Result, Save,
    dos::{Folder, is_dos_length, is_game_length, slot_letter, split_extension, split_folder},
    error::refusal,
    mac,
};

/// No save comes near this, in either fork.
const LARGEST: u64 = 1 << 20;

/// What [`find`] came upon.
pub struct Finds {
    /// The saves, whole or damaged.
    pub saves: Vec<Stored>,
    /// The containers that could not be opened.
    pub faults: Vec<Fault>,
    /// Whether there is a character roster.
    pub roster: bool,
    opened: Vec<Container>,
    named: Option<(String, u64)>,
}

/// A save, and the place where it is kept.
#[derive(Clone)]
pub struct Stored {
    /// Its name on the Macintosh, or its DOS file's without the extension.
    pub name: String,
    /// Where it is, through any containers.
    pub path: String,
    /// The save, or what is wrong with it.
    pub save: Result<Save>,
    /// For DOS, its main file.
    file: Found,
    is_dos: bool,
}

/// Files to write, by their paths among those given to [`find`].
#[derive(Default)]
pub struct Rewrite {
    /// What each should hold. One that needs no change is a clone of the blob that was given.
    pub files: Files,
    /// Files that would be taken for part of the save, and so must not be there.
    pub absent: Vec<String>,
}

fn is_wanted(file: &Glance) -> bool {
    let of_the_game =
        file.file_type == mac::TYPE || (file.creator == mac::CREATOR && file.file_type != *b"APPL");
    let untyped_fork = file.file_type == [0; 4] && file.resource_len > 0;
    let right_length = mac::is_data_length(file.data_len) || is_dos_length(file.data_len);
    (of_the_game || untyped_fork || right_length) && file.data_len.max(file.resource_len) <= LARGEST
}

/// Finds every save among `files`, by content. If the user `named` one of those, and the rest were
/// only brought along, just the saves that it is a part of are kept.
pub fn find(files: Files, named: Option<&str>) -> Finds {
    let named = named.and_then(|name| Some((name.to_owned(), files.get(name)?.len())));
    let finds = gather(search_quickly(files.clone(), &is_wanted), named.clone());
    // The archives and images on a disk are opened only if there is no save to be had without that.
    if finds.saves.is_empty() && finds.opened.contains(&Container::Hfs) {
        return gather(search(files, &is_wanted), named);
    }
    finds
}

/// A shelf, and the files on it that may be DOS saves or characters.
type Beside<'a> = (&'a Shelf, Vec<&'a Found>);

fn gather(found: Search, named: Option<(String, u64)>) -> Finds {
    let mut finds = Finds {
        saves: Vec::new(),
        faults: found.faults,
        roster: false,
        opened: found.opened,
        named,
    };
    // Two zips can have one path, as on two partitions of a disk.
    let mut shelves: BTreeMap<_, Vec<Beside<'_>>> = BTreeMap::new();
    for file in &found.found {
        match file.shelf() {
            Some((shelf, _))
                if is_dos_length(file.glance().data_len)
                    && file.glance().file_type != mac::TYPE =>
            {
                let namesakes = shelves.entry(shelf.zip().map(Found::path)).or_default();
                let own = namesakes
                    .iter()
                    .position(|(other, _)| ptr::eq(other.files(), shelf.files()));
                match own {
                    Some(at) => namesakes[at].1.push(file),
                    None => namesakes.push((shelf, vec![file])),
                }
            }
            _ => finds.add_mac(file),
        }
    }
    for (shelf, files) in shelves.into_values().flatten() {
        finds.add_dos(shelf, &files);
    }
    if let Some((name, _)) = &finds.named {
        finds.saves.retain(|stored| stored.holders().contains(name));
        finds.faults.retain(|fault| fault.path.starts_with(name));
    }
    finds
}

impl Finds {
    fn add_mac(&mut self, file: &Found) {
        let MacFile {
            info,
            data,
            resource,
        } = match file.read() {
            Ok(read) => read,
            Err(error) => {
                return self.faults.push(Fault {
                    path: file.path().to_owned(),
                    error,
                });
            }
        };
        let save = match Save::from_forks(&data, &resource) {
            Err(Error::Roster) => return self.roster = true,
            Err(Error::NoResourceFork(_))
                if file.shelf().is_some() && file.holders().len() == 1 =>
            {
                Err(Error::NoResourceFork("missing"))
            }
            save => save,
        };
        // A file that does not read is a damaged save only if it is plainly meant to be one.
        let has_members = || {
            ResourceFork::parse(&resource)
                .is_ok_and(|fork| fork.resources().iter().any(|r| r.kind == mac::MEMBER))
        };
        let untyped = info.file_type() == [0; 4];
        if mac::read_world(&data).is_ok()
            || info.file_type() == mac::TYPE
            || (untyped && has_members())
        {
            self.saves.push(Stored {
                name: info.name,
                path: file.path().to_owned(),
                save,
                file: file.clone(),
                is_dos: false,
            });
        }
    }

    fn add_dos(&mut self, shelf: &Shelf, files: &[&Found]) {
        let folder = Folder::new(shelf.files());
        let mut add = |file: &Found, name: &str, path: &str, save| {
            self.saves.push(Stored {
                name: name.to_owned(),
                path: path.to_owned(),
                save,
                file: file.clone(),
                is_dos: true,
            });
        };
        let (games, characters): (Vec<&Found>, Vec<_>) = files
            .iter()
            .partition(|file| is_game_length(file.glance().data_len));
        let mut claimed = HashSet::new();
        for file in games {
            let save = folder.read_game(main_path(file));
            claimed.extend(
                save.iter()
                    .flat_map(|save| folder.paths(main_path(file), save)),
            );
            add(
                file,
                split_extension(&file.info().name).0,
                file.path(),
                save,
            );
        }
        let mut loose: BTreeMap<_, Vec<&Found>> = BTreeMap::new();
        for file in characters.into_iter().filter(|file| {
            !claimed.contains(main_path(file)) && folder.is_character(main_path(file))
        }) {
            loose
                .entry(split_folder(main_path(file)).0)
                .or_default()
                .push(file);
        }
        for (dir, files) in loose {
            let save = folder
                .read_characters(&files.iter().map(|file| main_path(file)).collect::<Vec<_>>());
            match files[..] {
                [file] => add(
                    file,
                    split_extension(&file.info().name).0,
                    file.path(),
                    save,
                ),
                _ => {
                    let zip = shelf
                        .zip()
                        .map_or(String::new(), |zip| format!("{}:", zip.path()));
                    add(
                        files[0],
                        "characters",
                        &format!("{zip}{dir}characters"),
                        save,
                    );
                }
            }
        }
    }

    /// The save with this name, number or end of its path, or the only one.
    pub fn pick(mut self, name: Option<&str>) -> Result<Stored> {
        if self.saves.is_empty() {
            return Err(self.why_none());
        }
        let typed = name.unwrap_or_default().trim();
        let wanted = typed.to_lowercase().replace('/', ":");
        type Test<'a> = &'a dyn Fn(usize, &Stored) -> bool;
        let tests: [Test; 4] = [
            &|_, stored| name.is_none() || stored.name == typed,
            &|_, stored| {
                format!(":{}", stored.path)
                    .to_lowercase()
                    .replace('/', ":")
                    .ends_with(&format!(":{wanted}"))
                    || stored.name.to_lowercase() == wanted
            },
            &|_, stored| {
                slot_letter(&stored.path)
                    .is_some_and(|letter| letter.to_string().eq_ignore_ascii_case(typed))
            },
            &|index, _| typed.parse() == Ok(index + 1),
        ];
        let mut hits = tests.iter().map(|test| {
            (0..self.saves.len())
                .filter(|&at| test(at, &self.saves[at]))
                .collect::<Vec<_>>()
        });
        let refusal = match hits.find(|hits| !hits.is_empty()).as_deref() {
            Some(&[only]) => return Ok(self.saves.swap_remove(only)),
            Some(hits) if name.is_none() => {
                refusal!("there are {} saves here:\n{}", hits.len(), self.list())
            }
            Some(hits) => refusal!(
                "{} saves are called {typed:?}:\n{}",
                hits.len(),
                self.list()
            ),
            None => refusal!(
                "there is no save called {typed:?} here, only:\n{}",
                self.list()
            ),
        };
        Err(refusal.advising("choose one with --save, by its name or number"))
    }

    /// A line for each save.
    pub fn list(&self) -> String {
        let lines = self.saves.iter().enumerate().map(|(index, stored)| {
            format!(
                "{}. {}: {} ({})",
                index + 1,
                stored.name,
                stored.summary(),
                stored.path
            )
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn why_none(self) -> Error {
        let Self {
            faults,
            roster,
            opened,
            named,
            ..
        } = self;
        match (faults.into_iter().next(), opened.last(), named) {
            (Some(fault), _, Some((name, _))) if fault.path == name => fault.error.into(),
            (Some(Fault { path, error }), ..) => Error::Inside { path, cause: error },
            _ if roster => Error::Roster,
            (None, None, Some((_, 0))) => refusal!("the file is empty"),
            (None, None, Some((name, _))) if !main_files(&name).is_empty() => {
                refusal!("this is named as a resource fork, and its data fork is missing")
                    .advising("a Macintosh save needs both: copy the other file of the pair too")
            }
            (None, None, Some((_, len))) => refusal!("this is not a Pool of Radiance save, nor a container that could hold one")
                .advising(format!("it has {len} bytes; a Macintosh data fork has 12,826 to 12,938, SAVGAMx.DAT 13,137 and a DOS character 285")),
            (None, Some(container), Some(_)) => refusal!("there is no Pool of Radiance save in this {container} container"),
            _ => refusal!("there is no Pool of Radiance save here"),
        }
    }
}

fn main_path(file: &Found) -> &str {
    file.shelf().map_or("", |(_, path)| path)
}

impl Stored {
    /// What it is in, outermost first.
    pub fn containers(&self) -> Vec<Container> {
        self.file.containers()
    }

    /// Where and when it is, or who, or what is wrong, in a line.
    pub fn summary(&self) -> String {
        match &self.save {
            Ok(save) => {
                let names = save
                    .party()
                    .iter()
                    .map(|member| member.name())
                    .collect::<Vec<_>>()
                    .join(", ");
                save.world().map_or(names.clone(), |world| {
                    format!("{}; {names}", world.describe())
                })
            }
            Err(error) => format!("damaged: {error}"),
        }
    }

    /// The DOS files that it lies among, and its main one.
    fn dos_folder(&self) -> Option<(&Shelf, &str)> {
        self.file.shelf().filter(|_| self.is_dos)
    }

    /// Whether it is DOS files that are not in a zip.
    pub fn is_loose_dos(&self) -> bool {
        self.dos_folder()
            .is_some_and(|(shelf, _)| shelf.zip().is_none())
    }

    /// The paths of the files given to [`find`] that hold it, the main one first.
    pub fn holders(&self) -> Vec<String> {
        match (self.dos_folder(), &self.save) {
            (Some((shelf, main)), Ok(save)) if self.is_loose_dos() => {
                Folder::new(shelf.files()).paths(main, save)
            }
            _ => self.file.holders(),
        }
    }

    /// Whether its main file can take this name. DOS files can only be another slot, or another
    /// character's file.
    pub fn can_be_named(&self, name: &str) -> bool {
        match &self.save {
            Ok(save) if self.is_loose_dos() && save.world().is_some() => {
                slot_letter(name).is_some()
            }
            Ok(save) if self.is_loose_dos() => {
                save.party().len() == 1
                    && ["CHA", "SAV"]
                        .iter()
                        .any(|known| split_extension(name).1.eq_ignore_ascii_case(known))
            }
            _ => true,
        }
    }

    /// Its [`holders`](Self::holders) as they would be with `save` in its place, and all else the
    /// same. `rename` is a new path for the main one, which the others then follow.
    pub fn rewrite(&self, save: &Save, rename: Option<&str>) -> Result<Rewrite> {
        let old = self.save.as_ref().map_err(Error::clone)?;
        let Some((shelf, main)) = self.dos_folder() else {
            let (data, resource) = save.to_forks()?;
            return Ok(Rewrite {
                files: self.file.replace(&data, &resource, rename)?,
                absent: Vec::new(),
            });
        };
        let new_main = rename.filter(|_| self.is_loose_dos()).unwrap_or(main);
        if new_main != main && save.world().is_none() && save.party().len() > 1 {
            return Err(refusal!(
                "{} characters cannot share the file {new_main}",
                save.party().len()
            )
            .advising("name a folder instead"));
        }
        let folder = Folder::new(shelf.files());
        let mut rewrite = folder.write(save, main, new_main);
        if new_main == main {
            rewrite.absent.extend(
                folder
                    .paths(main, old)
                    .into_iter()
                    .filter(|path| !rewrite.files.contains_key(path)),
            );
            rewrite.absent.sort();
            rewrite.absent.dedup();
        }
        if shelf.zip().is_some() {
            rewrite = Rewrite {
                files: shelf.replace(&rewrite.absent, rewrite.files, rename)?,
                absent: Vec::new(),
            };
        }
        Ok(rewrite)
    }

    /// `save` alone in a new container called `name`, with this one's name, Finder information and dates.
    pub fn rewrap(&self, save: &Save, container: Container, name: &str) -> Result<Rewrite> {
        let (data, resource) = save.to_forks()?;
        let mut info = self.file.info().clone();
        // A bare pair has no type, and the game offers only files that have its own.
        if info.file_type() == [0; 4] {
            info.finder[..8].copy_from_slice([mac::TYPE, mac::CREATOR].as_flattened());
        }
        Ok(Rewrite {
            files: wrap(
                &MacFile {
                    info,
                    data,
                    resource,
                },
                container,
                name,
            )?,
            absent: Vec::new(),
        })
    }
}
