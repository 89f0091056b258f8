//! Finding Realm's files among loose files, folders, projects and disk images.
//!
//! The game's files have no signature. Those that it asks for by a fixed name are known by that
//! name, so that one of the wrong size is an error and not passed over. Any other is a picture if
//! it begins like one, or a map if it has a map's size and was named by the user or lies in a
//! folder of maps.

use std::collections::BTreeMap;

use cresset_apple2::disk;
use cresset_core::Source;

use super::{FRAME, FileError, Filed, MONSTERS, MORDOCK, REALMS, Shelf, World, disks, game_name};
use crate::{
    formats::{Artwork, FormatError, Map, MapKind, Monsters, Sprites},
    project,
};

/// What one path on the command line gave: a file, or all the files in a folder or a zip.
#[derive(Clone, Debug)]
pub struct Input {
    /// The path. The name of each source begins with it.
    pub root: String,
    /// The files.
    pub sources: Vec<Source>,
}

impl Input {
    /// Files by their paths within a folder.
    pub fn folder<B: AsRef<[u8]>>(root: &str, files: &[(impl AsRef<str>, B)]) -> Self {
        let source = |(path, bytes): &(_, B)| {
            Source::new(
                format!("{root}/{}", AsRef::<str>::as_ref(path)),
                bytes.as_ref(),
            )
        };
        Self {
            root: root.to_owned(),
            sources: files.iter().map(source).collect(),
        }
    }
}

/// What [`World::load`] found.
#[derive(Debug, Default)]
pub struct Loaded {
    /// The files that could be read.
    pub world: World,
    /// Those that could not.
    pub errors: Vec<FileError>,
    /// Files left out because one nearer the top of their folder has the same name.
    pub passed_over: Vec<String>,
    /// The disk images that held some of the files.
    pub disks: Vec<Source>,
    /// Whether any of the files was in its editable form.
    pub project: bool,
}

impl Loaded {
    /// Whether there was anything of Realm's, even if only a damaged file with one of its names.
    pub fn is_realm(&self) -> bool {
        let named = |error: &FileError| {
            Kind::named(&game_name(&error.file)).is_some() || project::is_editable(&error.file)
        };
        self.world.file_count() > 0 || self.errors.iter().any(named)
    }

    /// The world, if every file could be read.
    pub fn whole(self) -> Result<World, FileError> {
        self.errors.into_iter().next().map_or(Ok(self.world), Err)
    }
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Map(MapKind),
    Sprites(MapKind),
    Picture,
    Monsters,
}

impl Kind {
    /// What the game keeps under a name.
    pub fn named(name: &str) -> Option<Self> {
        let sited = |kind: &MapKind| {
            let site = kind
                .file_prefix()
                .and_then(|prefix| name.strip_prefix(prefix));
            site.is_some_and(|site| site.parse::<crate::formats::Spot>().is_ok())
        };
        let mut kinds = MapKind::ALL.into_iter();
        match name {
            MONSTERS => Some(Self::Monsters),
            FRAME | MORDOCK => Some(Self::Picture),
            _ if REALMS.iter().any(|realm| realm.name == name) => Some(Self::Map(MapKind::Realm)),
            _ => kinds.clone().find(sited).map(Self::Map).or_else(|| {
                let found = kinds.find(|kind| kind.sprite_file() == name);
                found.map(Self::Sprites)
            }),
        }
    }

    fn of(source: &Source, alone: bool) -> Option<Self> {
        let (bytes, name) = (&source.bytes, game_name(&source.name));
        let folder = source.name.rsplit(['/', '\\']).nth(1).unwrap_or_default();
        let among_pictures = ["artwork", "artwork-squeezed", "monsters"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(folder));
        // No map is strokes from end to end, even where a picture happens to have a map's size.
        let all_strokes = Artwork::begins(bytes)
            && match Artwork::from_bytes(bytes) {
                Ok(picture) => picture.ending.len() <= 2,
                Err(error) => matches!(error, FormatError::CutOff { .. }),
            };
        let sized = MapKind::ALL
            .into_iter()
            .find(|kind| kind.file_size() == bytes.len());
        let sized = sized.filter(|_| alone || Shelf::of_path(&source.name).is_some());
        let begun = match bytes[..] {
            [] | [0..=2, ..] | [0x60] | [0x60, _] if among_pictures => true,
            _ => Artwork::begins(bytes),
        };
        Self::named(&name)
            .or(all_strokes.then_some(Self::Picture))
            .or(sized.map(Self::Map))
            .or(begun.then_some(Self::Picture))
    }

    pub fn read(self, bytes: &[u8]) -> Result<Content, FormatError> {
        Ok(match self {
            Self::Map(kind) => Content::Map(Map::from_bytes(kind, bytes)?),
            Self::Sprites(kind) => Content::Sprites(Sprites::from_bytes(kind, bytes)?),
            Self::Picture => Content::Picture(Artwork::from_bytes(bytes)?),
            Self::Monsters => Content::Monsters(Monsters::from_bytes(bytes)?),
        })
    }
}

/// A file of any kind, read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Map(Map),
    Sprites(Sprites),
    Picture(Artwork),
    Monsters(Monsters),
}

/// The files found so far under each name, with the number of the input that gave each.
type Found = BTreeMap<String, Vec<(Option<usize>, Filed<Content>)>>;

impl World {
    /// Reads every file of Realm's in the inputs, in the game's form or the editable one. Loose
    /// files take the place of those on disks, and later inputs that of earlier ones.
    pub fn load(inputs: &[Input]) -> Loaded {
        let (mut loaded, mut found) = (Loaded::default(), Found::new());
        let is_disk = |source: &&Source| disk::recognises(source);
        let images = inputs
            .iter()
            .flat_map(|input| &input.sources)
            .filter(is_disk);
        for file in disks::read(images, &mut loaded) {
            loaded.add(&mut found, None, file);
        }
        for (number, input) in inputs.iter().enumerate() {
            let mut sources: Vec<&Source> = input.sources.iter().filter(|s| !is_disk(s)).collect();
            // A zip made on a Mac has a hidden twin of every file.
            sources.retain(|source| !source.file_name().starts_with('.'));
            sources.sort_by_key(|source| source.name.matches(['/', '\\']).count());
            for source in sources {
                match loaded.read(source, input, inputs) {
                    Ok(Some(file)) => loaded.add(&mut found, Some(number), file),
                    Ok(None) => {}
                    Err(error) => loaded.errors.push(error),
                }
            }
        }
        for (_, file) in found.into_values().flatten() {
            loaded.world.file(file);
        }
        let rank = |map: &Filed<Map>| REALMS.iter().position(|realm| realm.name == map.name);
        let maps = &mut loaded.world.maps;
        maps.sort_by_cached_key(|map| (map.kind(), rank(map).unwrap_or(REALMS.len()), map.title()));
        loaded.world.sprites.sort_by_key(|set| set.kind);
        if loaded.errors.is_empty() && loaded.world.file_count() == 0 {
            let roots: Vec<&str> = inputs.iter().map(|input| input.root.as_str()).collect();
            let error = FileError::new(&roots.join(", "), "none of Realm's files is here");
            let help = "give the game's disk images, a folder of its files, or an unpacked project";
            loaded.errors.push(error.with_help(help));
        }
        loaded
    }

    fn file(&mut self, file: Filed<Content>) {
        fn like<T: Clone>(file: &Filed<Content>, content: &T) -> Filed<T> {
            let origin = file.origin.clone();
            Filed {
                origin,
                ..Filed::new(&file.path, content.clone())
            }
        }
        match &*file {
            Content::Map(map) => self.maps.push(like(&file, map)),
            Content::Sprites(set) => self.sprites.push(like(&file, set)),
            Content::Picture(picture) => self.pictures.push(like(&file, picture)),
            Content::Monsters(table) => self.monsters = Some(like(&file, table)),
        }
    }
}

impl Loaded {
    fn read(
        &mut self,
        source: &Source,
        input: &Input,
        inputs: &[Input],
    ) -> Result<Option<Filed<Content>>, FileError> {
        let within = source.name.strip_prefix(&input.root).unwrap_or_default();
        let alone = within.is_empty();
        let path = if alone { source.file_name() } else { within };
        let path = path.replace('\\', "/").trim_start_matches('/').to_owned();
        let beside = |name: &str| {
            let mut sources = inputs.iter().flat_map(|input| &input.sources);
            sources.find(|other| other.name.eq_ignore_ascii_case(name))
        };
        let (path, content) = if let Some(read) = project::read(&path, source, beside)? {
            self.project = true;
            read
        } else if let Some(kind) = Kind::of(source, alone) {
            let content = kind.read(&source.bytes);
            (path, content.map_err(FileError::at(&source.name))?)
        } else if alone && !project::is_companion(&path) {
            let size = source.bytes.len();
            let problem = format!("at {size} bytes it is not a whole map or picture of Realm's");
            return Err(FileError::new(&source.name, problem).with_help(
                "a realm has 3200 bytes, a town 2490 and a dungeon 2030; \
                 sprites must be named OUTSPS, TWNSPS or DNGNSPS",
            ));
        } else {
            return Ok(None);
        };
        let origin = source.name.clone();
        Ok(Some(Filed {
            origin,
            ..Filed::new(path, content)
        }))
    }

    fn add(&mut self, found: &mut Found, input: Option<usize>, mut file: Filed<Content>) {
        let town = matches!(&*file, Content::Map(map) if map.kind() == MapKind::Town);
        let shelf = file.labelled_shelf().filter(|_| town);
        let namesakes = found.entry(file.name.clone()).or_default();
        let same = namesakes.iter_mut().find(|(_, other)| {
            let shelves = shelf.zip(other.labelled_shelf());
            shelves.is_none_or(|(ours, theirs)| ours == theirs)
        });
        match same {
            Some((from, other)) if *from != input => {
                file.path = std::mem::take(&mut other.path);
                (*from, *other) = (input, file);
            }
            // The game keeps copies of some files on several disks.
            Some((_, other)) if input.is_none() || **other == *file => {}
            Some((_, other)) if depth(&other.path) == depth(&file.path) => {
                let problem = format!("{} is the same file, with other content", other.origin);
                let error = FileError::new(&file.origin, problem);
                self.errors.push(error.with_help("move one of them away"));
            }
            Some(_) => self.passed_over.push(file.origin),
            None => {
                if let Some(shelf) =
                    shelf.filter(|_| !namesakes.is_empty() && depth(&file.path) == 0)
                {
                    file.path = format!("{}/{}", shelf.folder(), file.path);
                }
                namesakes.push((input, file));
            }
        }
    }
}

fn depth(path: &str) -> usize {
    path.matches('/').count()
}
