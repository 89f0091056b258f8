//! Forks kept as separate files. The main file is the data fork, and its name gives the others'.

use strum::VariantArray;

use crate::{
    Container, Files, Info, MacFile, Result,
    file::{Forks, Put},
    wrappers::applesingle,
};

/// Where the resource fork of `dir/x` is. macOS strews `._x` beside any file, so that comes last.
#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Style {
    /// `dir/x/..namedfork/rsrc`, which is how macOS shows a real fork.
    Native,
    /// `dir/.rsrc/x`, with Finder information in `dir/.finf/x`.
    Shared,
    /// `dir/x.rsrc`, for `dir/x.data` too.
    Suffix,
    /// `dir/.AppleDouble/x`.
    Netatalk,
    /// `__MACOSX/dir/._x`.
    Zipped,
    /// `dir/._x`.
    Hidden,
}

/// The folder, with its closing slash, and the name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

impl Style {
    fn resource(self, main: &str) -> String {
        let (dir, name) = split(main);
        match self {
            Self::Native => format!("{main}/..namedfork/rsrc"),
            Self::Shared => format!("{dir}.rsrc/{name}"),
            Self::Suffix => format!("{}.rsrc", main.strip_suffix(".data").unwrap_or(main)),
            Self::Netatalk => format!("{dir}.AppleDouble/{name}"),
            Self::Zipped => format!("__MACOSX/{dir}._{name}"),
            Self::Hidden => format!("{dir}._{name}"),
        }
    }
}

fn finder(main: &str) -> String {
    let (dir, name) = split(main);
    format!("{dir}.finf/{name}")
}

/// Every path at which the rest of the file at `main` might be.
pub fn companions(main: &str) -> Vec<String> {
    let forks = Style::VARIANTS.iter().map(|style| style.resource(main));
    forks.chain([finder(main)]).collect()
}

/// If `path` is named like the lesser half of a pair, where its main file might be.
pub fn main_files(path: &str) -> Vec<String> {
    let (dir, name) = split(path);
    let (above, folder) = split(dir.trim_end_matches('/'));
    if let Some(name) = name.strip_prefix("._") {
        vec![format!("{}{name}", dir.replacen("__MACOSX/", "", 1))]
    } else if matches!(folder, ".rsrc" | ".finf" | ".AppleDouble") {
        vec![format!("{above}{name}")]
    } else if let Some(stem) = path.strip_suffix(".rsrc") {
        vec![stem.to_owned(), format!("{stem}.data")]
    } else {
        path.strip_suffix("/..namedfork/rsrc")
            .map(str::to_owned)
            .into_iter()
            .collect()
    }
}

/// A main file, and its resource fork if it has one.
#[derive(Clone)]
pub(crate) struct Pair {
    pub main: String,
    style: Option<Style>,
    /// Rewrites the other half, if that is AppleDouble and not a bare fork.
    double: Option<Put>,
}

impl Pair {
    /// A file taken by itself.
    pub(crate) fn alone(files: &Files, main: &str) -> (Self, Info, Forks) {
        let pair = Self {
            main: main.to_owned(),
            style: None,
            double: None,
        };
        let forks = Forks {
            data: files[main].clone(),
            ..Forks::default()
        };
        (pair, Info::named(split(main).1), forks)
    }

    pub(crate) fn open(files: &Files, main: &str) -> Result<(Self, Info, Forks)> {
        let (mut pair, mut info, mut forks) = Self::alone(files, main);
        let other_half = |&style: &Style| Some((style, files.get(&style.resource(main))?));
        let Some((style, half)) = Style::VARIANTS.iter().find_map(other_half) else {
            return Ok((pair, info, forks));
        };
        pair.style = Some(style);
        forks.resource = half.clone();
        if half.head(4)? == applesingle::DOUBLE {
            let double = applesingle::open(half, Container::AppleDouble)?;
            info = Info {
                name: info.name,
                ..double.info
            };
            (forks.resource, pair.double) = (double.forks.resource, Some(double.put));
        } else if let Some(finder) = files.get(&finder(main)) {
            info.set_finder(&finder.head(32)?);
        }
        if let (Style::Suffix, Some(stem)) = (style, info.name.strip_suffix(".data")) {
            info.name = stem.to_owned();
        }
        Ok((pair, info, forks))
    }

    pub(crate) fn container(&self) -> Option<Container> {
        Some(match self.style? {
            _ if self.double.is_some() => Container::AppleDouble,
            Style::Shared => Container::SharedFolder,
            _ => Container::ForkPair,
        })
    }

    /// The files that it is made of, as they would be named if its main file were `main`.
    pub(crate) fn paths(&self, files: &Files, main: &str) -> Vec<String> {
        let shared = self.style == Some(Style::Shared) && files.contains_key(&finder(&self.main));
        let others = [
            self.style.map(|style| style.resource(main)),
            shared.then(|| finder(main)),
        ];
        [main.to_owned()]
            .into_iter()
            .chain(others.into_iter().flatten())
            .collect()
    }

    /// Those files, with `new` forks in place of the `old`.
    pub(crate) fn put(&self, files: &Files, old: &Forks, new: &Forks, main: &str) -> Result<Files> {
        if self.style == Some(Style::Native) {
            return Err(crate::Error::Unwritable {
                why: "a file with a real macOS resource fork is read, but not written",
                advice: "write it in a container such as MacBinary",
            });
        }
        let paths = self.paths(files, &self.main);
        let mut blobs: Vec<_> = paths.iter().map(|path| files[path].clone()).collect();
        blobs[0] = new.data.clone();
        if !new.resource.is(&old.resource) {
            let Some(half) = blobs.get_mut(1) else {
                return Err(crate::Error::Unwritable {
                    why: "a plain file has no room for a resource fork",
                    advice: "write it in a container",
                });
            };
            *half = match &self.double {
                Some(put) => put(new)?,
                None => new.resource.clone(),
            };
        }
        Ok(self.paths(files, main).into_iter().zip(blobs).collect())
    }
}

pub(crate) fn create(file: &MacFile, container: Container, main: &str) -> Files {
    let Forks { data, resource } = file.forks();
    let mut files = Files::from([(main.to_owned(), data)]);
    files.extend(match container {
        Container::AppleDouble => vec![(
            Style::Hidden.resource(main),
            applesingle::create_double(file),
        )],
        Container::SharedFolder => {
            vec![
                (Style::Shared.resource(main), resource),
                (finder(main), file.info.finder.to_vec().into()),
            ]
        }
        _ => vec![(Style::Suffix.resource(main), resource)],
    });
    files
}

/// The two files of a zip as macOS makes it, in the order in which unpackers expect them.
pub(crate) fn create_zipped(file: &MacFile) -> [(String, crate::Blob); 2] {
    // A Mac name may be anything, but must not lead an unpacker out of its folder.
    let name = file.info.name.replace(['/', '\\', ':'], "-");
    let name = match name.trim_start_matches('.') {
        "" => "Untitled",
        name => name,
    };
    [
        (name.to_owned(), file.data.clone().into()),
        (
            Style::Zipped.resource(name),
            applesingle::create_double(file),
        ),
    ]
}
