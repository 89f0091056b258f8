//! The DOS save: the world in `SAVGAMx.DAT`, and up to three files for each character.
//!
//! A character is `CHRDATxn.SAV` in a party and `NAME.CHA` outside one, with items in `.ITM` and
//! effects in `.SPC`. An empty list has no file. DOS names are blind to case, and so is this.

use cresset_macfile::Files;

use crate::{
    Character, Edition, Effect, Error, Item, Result, Rewrite, Save, World,
    character::{LONGEST_NAME, Origin},
    error::refusal,
    layout::{FILE_STEMS, Game, Sheet, game},
    record::{Layout, Record},
    save::MOST_MEMBERS,
};

const STEM: usize = 41;
/// Far more items or effects than the game makes.
const LONGEST_LIST: u64 = 1000;

/// Whether a file of this length could be a DOS save or character, which needs others beside it.
pub fn is_dos_length(len: u64) -> bool {
    is_game_length(len) || len == Sheet::DOS_LEN as u64
}

pub(crate) fn is_game_length(len: u64) -> bool {
    len == Game::DOS_LEN as u64
}

/// Whether `other` may be a part of the DOS save or character that is `name`, of `len` bytes.
pub fn belongs_with(name: &str, len: u64, other: &str) -> bool {
    let (stem, extension) = split_extension(other);
    let is = |known: &str| extension.eq_ignore_ascii_case(known);
    let is_list = is("ITM") || is("SPC");
    if is_game_length(len) {
        is_list || is("SAV")
    } else {
        is_list && stem.eq_ignore_ascii_case(split_extension(name).0)
    }
}

/// The folder, with its closing slash, and the name.
pub(crate) fn split_folder(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

pub(crate) fn split_extension(path: &str) -> (&str, &str) {
    path.rsplit_once('.')
        .filter(|(_, extension)| !extension.contains('/'))
        .unwrap_or((path, ""))
}

/// The letter of `SAVGAMx.DAT`.
pub(crate) fn slot_letter(path: &str) -> Option<char> {
    let name = split_folder(path).1.to_ascii_uppercase();
    let letter = name
        .strip_prefix("SAVGAM")?
        .strip_suffix(".DAT")?
        .parse()
        .ok()?;
    char::is_ascii_alphabetic(&letter).then_some(letter)
}

/// Some files, looked up as DOS would.
pub(crate) struct Folder<'a> {
    files: &'a Files,
    spellings: std::collections::HashMap<String, &'a String>,
}

impl<'a> Folder<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self {
            files,
            spellings: files
                .keys()
                .map(|path| (path.to_ascii_uppercase(), path))
                .collect(),
        }
    }

    fn find(&self, path: &str) -> Option<&'a String> {
        let exact = self.files.get_key_value(path).map(|(path, _)| path);
        exact.or_else(|| self.spellings.get(&path.to_ascii_uppercase()).copied())
    }

    /// The path of the file with this stem and extension, spelt as it is or else in `model`'s case.
    fn spell(&self, stem: &str, extension: &str, model: &str) -> String {
        let path = format!("{stem}.{extension}");
        let (folder, name) = split_folder(&path);
        let small = !split_folder(model).1.contains(char::is_uppercase);
        let fresh = if small {
            format!("{folder}{}", name.to_ascii_lowercase())
        } else {
            path.clone()
        };
        self.find(&path).cloned().unwrap_or(fresh)
    }

    fn list_paths(&self, sheet: &str) -> [String; 2] {
        ["ITM", "SPC"].map(|extension| self.spell(split_extension(sheet).0, extension, sheet))
    }

    /// Every file that a save was read from, beginning with `main` if it has a world.
    pub fn paths(&self, main: &str, save: &Save) -> Vec<String> {
        let mut paths: Vec<_> = save.world.iter().map(|_| main.to_owned()).collect();
        for member in &save.party {
            if let Origin::File(path) = &member.origin {
                paths.push(path.clone());
                paths.extend(
                    self.list_paths(path)
                        .into_iter()
                        .filter(|path| self.files.contains_key(path)),
                );
            }
        }
        paths
    }

    /// Whether a file of the right length begins with a name.
    pub fn is_character(&self, path: &str) -> bool {
        self.files[path].to_vec().is_ok_and(|bytes| {
            let len = usize::from(bytes[0]);
            (1..=LONGEST_NAME).contains(&len) && !bytes[1..=len].iter().any(u8::is_ascii_control)
        })
    }

    pub fn read_game(&self, path: &str) -> Result<Save> {
        let world = World(Record::read(Edition::Dos, &self.files[path].to_vec()?));
        let (folder, name) = split_folder(path);
        let members = usize::from(world.0.byte(game::MEMBERS));
        if !(1..=MOST_MEMBERS).contains(&members) {
            return Err(Error::Damaged(format!(
                "{name} gives a party of {members} at offset 0x3208; a party has 1 to {MOST_MEMBERS}"
            )));
        }
        let mut paths = Vec::new();
        for stem in stems(&world).take(members) {
            let Some(path) = self.find(&format!("{folder}{stem}.SAV")) else {
                let refusal =
                    refusal!("{name} lists {stem}.SAV in its party, but that file is missing");
                return Err(refusal
                    .advising("keep the CHRDAT files of a DOS save in the same folder as it"));
            };
            if paths.contains(&path.as_str()) {
                return Err(Error::Damaged(format!("{name} lists {stem}.SAV twice")));
            }
            paths.push(path.as_str());
        }
        Ok(Save {
            world: Some(world),
            ..self.read_characters(&paths)?
        })
    }

    pub fn read_characters(&self, paths: &[&str]) -> Result<Save> {
        let party = paths
            .iter()
            .map(|path| self.read_character(path))
            .collect::<Result<_>>()?;
        Ok(Save {
            edition: Edition::Dos,
            world: None,
            party,
            fork: Default::default(),
            departed: Vec::new(),
        })
    }

    fn read_character(&self, path: &str) -> Result<Character> {
        let file = &self.files[path];
        if file.len() != Sheet::DOS_LEN as u64 {
            return Err(Error::Damaged(format!(
                "{path} is {} bytes; a DOS character is {}",
                file.len(),
                Sheet::DOS_LEN
            )));
        }
        let [items, effects] = self.list_paths(path);
        Ok(Character {
            sheet: Record::read(Edition::Dos, &file.to_vec()?),
            items: self
                .read_list(&items, "items")?
                .into_iter()
                .map(Item)
                .collect(),
            effects: self
                .read_list(&effects, "effects")?
                .into_iter()
                .map(Effect)
                .collect(),
            origin: Origin::File(path.to_owned()),
        })
    }

    fn read_list<K: Layout>(&self, path: &str, noun: &str) -> Result<Vec<Record<K>>> {
        let Some(file) = self.files.get(path) else {
            return Ok(Vec::new());
        };
        let (len, each) = (file.len(), K::DOS_LEN as u64);
        if !len.is_multiple_of(each) || len / each > LONGEST_LIST {
            return Err(Error::Damaged(format!(
                "{path} is {len} bytes, which is not a list of up to {LONGEST_LIST} {noun} of {each} bytes"
            )));
        }
        Ok(file
            .to_vec()?
            .chunks(K::DOS_LEN)
            .map(|bytes| Record::read(Edition::Dos, bytes))
            .collect())
    }

    /// The files of a save that was read from `old`, when its main file is to be `main`.
    pub fn write(&self, save: &Save, old: &str, main: &str) -> Rewrite {
        let mut rewrite = Rewrite::default();
        let mut add = |path: String, bytes: Vec<u8>| {
            if bytes.is_empty() {
                return rewrite.absent.push(path);
            }
            // A file that is the same is given back as it came, so that it need not be written.
            let same = self.files.get(&path).filter(|file| {
                file.len() == bytes.len() as u64 && file.to_vec().as_ref() == Ok(&bytes)
            });
            let file = same.cloned().unwrap_or_else(|| bytes.into());
            rewrite.files.insert(path, file);
        };
        let folder = split_folder(main).0;
        let sheets = match save.world.clone() {
            Some(mut world) => {
                let stems = assign_stems(&mut world, slot_letter(main).filter(|_| main != old));
                add(main.to_owned(), world.0.bytes().to_vec());
                stems
                    .iter()
                    .map(|stem| self.spell(&format!("{folder}{stem}"), "SAV", main))
                    .collect()
            }
            None if main != old => vec![main.to_owned()],
            None => self.loose_paths(save, main),
        };
        for (member, path) in save.party.iter().zip(sheets) {
            let [items, effects] = self.list_paths(&path);
            add(
                items,
                member
                    .items
                    .iter()
                    .flat_map(|item| item.0.bytes())
                    .copied()
                    .collect(),
            );
            add(
                effects,
                member
                    .effects
                    .iter()
                    .flat_map(|effect| effect.0.bytes())
                    .copied()
                    .collect(),
            );
            add(path, member.sheet.bytes().to_vec());
        }
        rewrite
    }

    /// Characters outside a party keep their files. A new one's is named after them.
    fn loose_paths(&self, save: &Save, main: &str) -> Vec<String> {
        let mut paths: Vec<String> = Vec::new();
        for member in &save.party {
            if let Origin::File(path) = &member.origin {
                paths.push(path.clone());
                continue;
            }
            let name: String = member
                .name()
                .chars()
                .filter(char::is_ascii_alphanumeric)
                .take(8)
                .collect();
            let numbered = (2..).map(|n: u32| format!("{name:.5}{n}"));
            let mut stems = [name.clone()]
                .into_iter()
                .filter(|name| !name.is_empty())
                .chain(numbered);
            let path = stems.find_map(|stem| {
                let stem = format!("{}{stem}", split_folder(main).0);
                let taken = ["CHA", "ITM", "SPC"]
                    .iter()
                    .any(|extension| self.find(&format!("{stem}.{extension}")).is_some());
                Some(self.spell(&stem, "CHA", main)).filter(|path| !taken && !paths.contains(path))
            });
            paths.extend(path);
        }
        paths
    }
}

/// Anything that could not be in a DOS name is replaced, so a stem never leads to another folder.
fn stems(world: &World) -> impl Iterator<Item = String> {
    world.0.raw(FILE_STEMS).chunks(STEM).map(|entry| {
        let stem = &entry[1..=usize::from(entry[0]).min(STEM - 1)];
        stem.iter()
            .map(|&byte| {
                if byte.is_ascii_alphanumeric() {
                    char::from(byte)
                } else {
                    '_'
                }
            })
            .collect()
    })
}

/// The game numbers a party's files in marching order, after the letter of its slot.
fn assign_stems(world: &mut World, new_slot: Option<char>) -> Vec<String> {
    let first = stems(world)
        .next()
        .filter(|stem| !stem.is_empty() && new_slot.is_none());
    let prefix = first.map_or_else(
        || format!("CHRDAT{}", new_slot.unwrap_or('A')),
        |stem| stem[..stem.len() - 1].to_owned(),
    );
    let members = usize::from(world.0.byte(game::MEMBERS));
    let stems: Vec<_> = (1..=members)
        .map(|number| format!("{prefix}{number}"))
        .collect();
    for (entry, stem) in world.0.raw_mut(FILE_STEMS).chunks_mut(STEM).zip(&stems) {
        entry[0] = stem.len() as u8;
        entry[1..=stem.len()].copy_from_slice(stem.as_bytes());
    }
    stems
}
