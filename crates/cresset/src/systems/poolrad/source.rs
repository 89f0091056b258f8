//! Reading saves from the file or folder that the user named, with whatever belongs beside it.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use cresset_macfile::{Blob, Files, companions, main_files};
use cresset_poolrad::{Finds, Save, Stored, belongs_with, find, is_dos_length};
use cresset_store::{ReadError, SparseFile};
use miette::WrapErr;

use crate::output::note;

/// A pipe cannot be read in parts, so all of it is held in memory.
const PIPE_LIMIT: u64 = 256 << 20;

/// A file or folder that may hold saves.
#[derive(Clone)]
pub struct Source {
    /// As the user gave it.
    pub path: PathBuf,
    /// The folder to which the paths of `files` are relative.
    pub root: PathBuf,
    pub files: Files,
    /// Which of the files was meant, unless it was a folder.
    pub named: Option<String>,
}

/// One save that reads, and where it came from.
#[derive(Clone)]
pub struct Opened {
    pub source: Source,
    pub stored: Stored,
    pub save: Save,
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> ReadError {
    move |cause| ReadError::Io {
        path: path.to_owned(),
        cause,
    }
}

/// A file that is held open, so that it stays the same however long it is read for.
pub fn open_blob(path: &Path) -> Result<Blob, ReadError> {
    File::open(path)
        .and_then(|file| Blob::from_reader(SparseFile(file)))
        .map_err(unreadable(path))
}

/// A folder may have more files than can be open at once.
fn closed_blob(path: PathBuf, len: u64) -> Blob {
    Blob::on_demand(len, move |offset, buffer| {
        let mut file = File::open(&path)?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(file.read_exact(buffer)?)
    })
}

/// Those files under `root` that hold the rest of the Macintosh file `main`.
pub fn other_halves(root: &Path, main: &str) -> Result<Files, ReadError> {
    let is_there = |name: &String| {
        // macOS shows an empty fork for every file.
        fs::metadata(root.join(name)).is_ok_and(|found| {
            found.is_file() && (found.len() > 0 || !name.contains("..namedfork"))
        })
    };
    let names = companions(main).into_iter().filter(is_there);
    names
        .map(|name| open_blob(&root.join(&name)).map(|blob| (name, blob)))
        .collect()
}

/// The folder that a path is in, and its name there.
pub fn split(path: &Path) -> miette::Result<(PathBuf, String)> {
    let name = path.file_name().and_then(|name| name.to_str());
    let name = name.ok_or_else(|| miette::miette!("{} has no name in Unicode", path.display()))?;
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    Ok((folder.unwrap_or(Path::new(".")).to_owned(), name.to_owned()))
}

/// The root and main file for the path of any part of a save.
fn locate(path: &Path) -> miette::Result<(PathBuf, String)> {
    let path = fs::canonicalize(path).map_err(unreadable(path))?;
    let spelt = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    let main = main_files(&spelt)
        .into_iter()
        .map(PathBuf::from)
        .find(|main| main.is_file());
    let (folder, name) = split(&main.unwrap_or(path))?;
    // A zip that was unpacked elsewhere than on a Mac leaves the forks in a tree of their own.
    let unzipped = folder.ancestors().find_map(|root| {
        let inner = folder.strip_prefix(root).ok()?;
        let found = root
            .join("__MACOSX")
            .join(inner)
            .join(format!("._{name}"))
            .is_file();
        found.then(|| {
            (
                root.to_owned(),
                inner
                    .join(&name)
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/"),
            )
        })
    });
    Ok(unzipped.unwrap_or((folder, name)))
}

impl Source {
    pub fn open(path: &Path) -> miette::Result<Self> {
        let source = |root, files, named| Self {
            path: path.to_owned(),
            root,
            files,
            named,
        };
        let kind = fs::metadata(path).map_err(unreadable(path))?;
        if kind.is_dir() {
            let listed = cresset_store::list_files(path)?.into_iter();
            let files = listed.map(|(name, len)| (name.clone(), closed_blob(path.join(name), len)));
            return Ok(source(path.to_owned(), files.collect(), None));
        }
        if !kind.is_file() {
            let (root, name) = split(path)?;
            let files = Files::from([(
                name.clone(),
                cresset_store::read_file(path, PIPE_LIMIT)?.into(),
            )]);
            return Ok(source(root, files, Some(name)));
        }
        let (root, main) = locate(path)?;
        cresset_store::finish_replacement(&root)?;
        let mut files = other_halves(&root, &main)?;
        let blob = open_blob(&root.join(&main))?;
        if is_dos_length(blob.len()) {
            let folder = main.rfind('/').map_or("", |slash| &main[..=slash]);
            for entry in fs::read_dir(root.join(folder))
                .map_err(unreadable(&root))?
                .flatten()
            {
                let name = format!("{folder}{}", entry.file_name().to_string_lossy());
                if belongs_with(&main, blob.len(), &name)
                    && let Ok(found) = fs::metadata(entry.path())
                    && found.is_file()
                {
                    files.insert(name, closed_blob(entry.path(), found.len()));
                }
            }
        }
        files.insert(main.clone(), blob);
        Ok(source(root, files, Some(main)))
    }

    pub fn find(&self) -> Finds {
        find(self.files.clone(), self.named.as_deref())
    }

    /// The save with this name, or the only one.
    pub fn pick(self, finds: Finds, name: Option<&str>) -> miette::Result<Opened> {
        for fault in finds.faults.iter().filter(|_| !finds.saves.is_empty()) {
            note(format_args!(
                "warning: passed over {}: {}",
                fault.path, fault.error
            ));
        }
        let picked = finds
            .pick(name)
            .and_then(|stored| Ok((stored.save.clone()?, stored)));
        let (save, stored) =
            picked.wrap_err_with(|| format!("cannot open {}", self.path.display()))?;
        Ok(Opened {
            source: self,
            stored,
            save,
        })
    }
}

impl Opened {
    pub fn open(path: &Path, name: Option<&str>) -> miette::Result<Self> {
        let source = Source::open(path)?;
        let finds = source.find();
        source.pick(finds, name)
    }
}

/// "a Macintosh saved game (zip, HFS disk)".
pub fn kind(stored: &Stored) -> String {
    let containers: Vec<_> = stored
        .containers()
        .iter()
        .map(ToString::to_string)
        .collect();
    let kind = stored
        .save
        .as_ref()
        .map_or("a damaged saved game".to_owned(), Save::kind);
    if containers.is_empty() {
        kind
    } else {
        format!("{kind} ({})", containers.join(", "))
    }
}
