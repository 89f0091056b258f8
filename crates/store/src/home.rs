//! The data folder, and reading and writing the files in it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use cresset_core::stored::{SIZE_LIMIT, Stored};

use crate::{Overwrite, ReadError, StoreError, WriteError, read_file, write_file};

/// The data folder. Nothing is made in it until there is something to keep.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// The folder that `CRESSET_HOME` names, or else the platform's.
    pub fn find() -> Result<Self, StoreError> {
        let chosen = std::env::var_os("CRESSET_HOME")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from);
        let platform = || {
            directories::ProjectDirs::from("", "", "Cresset").map(|dirs| dirs.data_dir().to_owned())
        };
        chosen.or_else(platform).map(Self).ok_or(StoreError::NoHome)
    }

    /// A data folder at this path.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The recordings of finished games, latest first.
    pub fn recordings(&self) -> Vec<PathBuf> {
        let mut recordings = files_in(&self.0.join("recordings"));
        recordings.retain(|path| {
            path.extension()
                .is_some_and(|extension| extension == "replay")
        });
        recordings.reverse();
        recordings
    }

    /// A name that is not yet taken, from the time and a title, in one of the folders here.
    pub(crate) fn dated(&self, folder: &str, title: &str, extension: &str) -> PathBuf {
        let title: String = title
            .chars()
            .filter(|&c| c.is_alphanumeric() || c == ' ')
            .take(40)
            .collect();
        let stem = format!("{} {}", stamp(), title.trim());
        unused(&stem, |stem| {
            self.0.join(folder).join(format!("{stem}.{extension}"))
        })
        .1
    }
}

/// The local time, as part of a file's name.
pub(crate) fn stamp() -> String {
    jiff::ZonedDateTime::now()
        .strftime("%Y-%m-%d %H.%M.%S")
        .to_string()
}

/// `name`, numbered if need be so that nothing is at its path, and that path.
pub(crate) fn unused(name: &str, path_of: impl Fn(&str) -> PathBuf) -> (String, PathBuf) {
    let names = std::iter::once(name.to_owned()).chain((2..).map(|n| format!("{name} {n}")));
    let mut named = names.map(|name| (path_of(&name), name));
    let (path, name) = named
        .find(|(path, _)| !path.exists())
        .expect("there is no end of names");
    (name, path)
}

/// What is in a folder, by name. A missing folder is empty.
pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// Reads a stored file that must be there.
pub(crate) fn read<T: Stored>(path: &Path) -> Result<T, StoreError> {
    T::decode(&read_file(path, SIZE_LIMIT)?).map_err(|cause| StoreError::Refused {
        path: path.to_owned(),
        cause,
    })
}

/// Reads a stored file, if there is one.
pub(crate) fn load<T: Stored>(path: &Path) -> Result<Option<T>, StoreError> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match read(path) {
        Err(StoreError::Read(ReadError::Io { cause, .. }))
            if matches!(cause.kind(), NotFound | NotADirectory) =>
        {
            Ok(None)
        }
        other => other.map(Some),
    }
}

pub(crate) fn keep(path: &Path, value: &impl Stored) -> Result<(), StoreError> {
    Ok(write_file(path, &value.encode(), Overwrite::Replace)?)
}

/// Removes a file, if it is there.
pub(crate) fn remove(path: &Path) -> Result<(), StoreError> {
    match fs::remove_file(path) {
        Err(cause) if path.exists() => Err(WriteError::io(path)(cause).into()),
        _ => Ok(()),
    }
}

/// Moves a file, if it is there.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), StoreError> {
    if from.exists() {
        let moved =
            fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::rename(from, to));
        moved.map_err(WriteError::io(to))?;
    }
    Ok(())
}

/// Opens the file that stands for a folder's lock. The system frees a lock when its process dies.
pub(crate) fn lock_file(folder: &Path) -> Result<File, WriteError> {
    let open = || {
        File::options()
            .create(true)
            .append(true)
            .open(folder.join("lock"))
    };
    fs::create_dir_all(folder)
        .and_then(|()| open())
        .map_err(WriteError::io(folder))
}

/// Waits for a folder's lock, which is only ever held for a moment.
pub(crate) fn lock(folder: &Path) -> Result<File, WriteError> {
    let file = lock_file(folder)?;
    file.lock().map_err(WriteError::io(folder))?;
    Ok(file)
}
