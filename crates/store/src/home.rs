//! The data folder, and reading and writing the files in it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use cresset_core::{
    Picture,
    stored::{SIZE_LIMIT, Stored},
};
use miette::IntoDiagnostic;

use crate::{
    Overwrite, ReadError, StoreError, WriteError, read_file, sentence, write::TEMPORARY, write_file,
};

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

    /// Keeps a picture among the screenshots, and returns a notice that says where, or why not.
    pub fn keep_screenshot(&self, title: &str, picture: &Picture) -> String {
        let path = self.dated("screenshots", title, "png");
        let kept = picture
            .to_png(None)
            .into_diagnostic()
            .and_then(|png| Ok(write_file(&path, &png, Overwrite::Refuse)?));
        kept.map_or_else(
            |error| sentence(&error),
            |()| format!("The screenshot is {}", path.display()),
        )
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

/// When a file, or anything in a folder, was last changed. Hidden files do not count.
pub fn last_changed(path: &Path) -> Option<SystemTime> {
    let walk = walkdir::WalkDir::new(path)
        .into_iter()
        .filter_entry(|entry| !crate::read::is_hidden(entry));
    let found = walk
        .take(crate::read::FILE_LIMIT)
        .filter_map(|entry| entry.ok()?.path().metadata().ok());
    found
        .filter(|found| found.is_file())
        .filter_map(|file| file.modified().ok())
        .max()
}

/// Removes the half-written files that a killed process left in a folder.
pub(crate) fn sweep(folder: &Path) {
    // A newer one may belong to a pipe or a script that is writing it now.
    const ABANDONED: Duration = Duration::from_secs(3600);
    for path in files_in(folder) {
        let temporary = path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(TEMPORARY));
        if temporary
            && last_changed(&path).is_some_and(|at| at.elapsed().is_ok_and(|age| age > ABANDONED))
        {
            drop(fs::remove_file(path));
        }
    }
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
