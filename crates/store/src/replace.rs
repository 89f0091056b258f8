//! Sets of files that must change together, files too large for memory, and the backups that come first.
//!
//! A new folder is made out of sight and renamed into place. In a folder that exists, the new files
//! are gathered in a hidden one, whose last rename commits them all: if the process dies while they
//! are being moved out of it, the next read or write finishes the job.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Component, Path, PathBuf},
};

use tempfile::TempDir;

use crate::{Overwrite, ReadError, WriteError, read::FILE_LIMIT, write::TEMPORARY};

/// Holds files that are complete, and are on their way into the folder around it.
const PENDING: &str = ".cresset-pending";
/// In that folder, added to the name of an empty file that stands for one to be removed.
const GONE: &str = ".cresset-gone";
const BACKUP: &str = "bak";

/// Writes files, named by relative paths with `/`, into a folder. Other files in it are left alone.
pub fn write_folder(
    folder: &Path,
    files: &[(String, Vec<u8>)],
    overwrite: Overwrite,
) -> Result<(), WriteError> {
    let mut replacement = Replacement::new(folder)?;
    for (name, bytes) in files {
        overwrite.check(&folder.join(name))?;
        replacement.add(name, bytes.as_slice())?;
    }
    replacement.commit()
}

/// Changes to the files of one folder. They are gathered out of sight, where they can be read back,
/// and are then made all together. Dropping it changes nothing.
pub struct Replacement {
    folder: PathBuf,
    temporary: TempDir,
    names: Vec<String>,
}

impl Replacement {
    /// Begins. A folder that is missing appears, whole, at the commit.
    pub fn new(folder: &Path) -> Result<Self, WriteError> {
        finish_replacement(folder)?;
        let begin = || {
            let folder = std::path::absolute(folder)?;
            let beside = folder
                .parent()
                .filter(|_| !folder.is_dir())
                .unwrap_or(&folder);
            fs::create_dir_all(beside)?;
            let replacement = Self {
                temporary: hidden_folder(beside)?,
                folder,
                names: Vec::new(),
            };
            fs::create_dir(replacement.gathered()).map(|()| replacement)
        };
        begin().map_err(WriteError::io(folder))
    }

    /// Adds a file, by its relative path. Returns where it can be read back until the commit.
    pub fn add(&mut self, name: &str, contents: impl Read) -> Result<PathBuf, WriteError> {
        if name.is_empty()
            || !Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(WriteError::Escapes(name.to_owned()));
        }
        let (path, staged) = (self.folder.join(name), self.gathered().join(name));
        let write = || {
            if path.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            path.parent()
                .map_or(Ok(()), |parent| stays_inside(parent, &self.folder))?;
            let file = copy(contents, &staged)?;
            fs::metadata(&path).map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        };
        write().map_err(WriteError::io(&path))?;
        self.names.push(name.to_owned());
        Ok(staged)
    }

    /// Adds the removal of a file.
    pub fn remove(&mut self, name: &str) -> Result<(), WriteError> {
        self.add(&format!("{name}{GONE}"), io::empty()).map(drop)
    }

    /// Makes the changes. If the process dies part of the way through several, the rest are made by
    /// [`finish_replacement`] before the folder is next read.
    pub fn commit(self) -> Result<(), WriteError> {
        self.sync().map_err(WriteError::io(&self.folder))?;
        let (from, to) = match &self.names[..] {
            _ if !self.folder.is_dir() => (self.gathered(), self.folder.clone()),
            [] => return Ok(()),
            [only] if !only.ends_with(GONE) && !only.contains('/') => {
                (self.gathered().join(only), self.folder.join(only))
            }
            _ => (self.gathered(), self.folder.join(PENDING)),
        };
        fs::rename(from, &to).map_err(WriteError::io(&to))?;
        finish_replacement(&self.folder)
    }

    /// Syncs that wait at the same time share one commit of the file system's journal.
    fn sync(&self) -> io::Result<()> {
        let sync = |names: &[String]| {
            names
                .iter()
                .try_for_each(|name| sync_file(&self.gathered().join(name)))
        };
        std::thread::scope(|scope| {
            let shares = self.names.chunks(self.names.len().div_ceil(16).max(4));
            let threads: Vec<_> = shares
                .map(|names| scope.spawn(move || sync(names)))
                .collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().expect("syncing does not panic"))
        })
    }

    /// The temporary folder is private, so what is kept is made one level down.
    fn gathered(&self) -> PathBuf {
        self.temporary.path().join("new")
    }
}

/// A folder may have come from anyone, with a link in it that leads elsewhere.
fn stays_inside(path: &Path, folder: &Path) -> io::Result<()> {
    let inner = path.ancestors().take_while(|part| *part != folder);
    match inner.filter(|part| part.is_symlink()).last() {
        Some(link) => Err(io::Error::other(format!(
            "{} is a link, which may lead out of the folder",
            link.display()
        ))),
        None => Ok(()),
    }
}

fn hidden_folder(parent: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new()
        .prefix(TEMPORARY)
        .tempdir_in(parent)
}

/// Only Windows needs a file to be writable for this, and one here may have been made read-only.
fn sync_file(path: &Path) -> io::Result<()> {
    File::options()
        .read(true)
        .write(cfg!(windows))
        .open(path)?
        .sync_data()
}

/// Writes a new file. Most of a large disk image is zeros, which are left as holes.
fn copy(mut contents: impl Read, path: &Path) -> io::Result<File> {
    const STEP: usize = 256 << 10;
    static ZEROS: [u8; STEP] = [0; STEP];
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::create_new(path)?;
    let mut buffer = vec![0; STEP];
    loop {
        match contents.read(&mut buffer)? {
            0 => break,
            STEP if buffer == ZEROS => file.seek_relative(STEP as i64)?,
            count => file.write_all(&buffer[..count])?,
        }
    }
    let len = file.stream_position()?;
    file.set_len(len)?;
    Ok(file)
}

fn is_pending(folder: &Path) -> bool {
    folder
        .join(PENDING)
        .symlink_metadata()
        .is_ok_and(|found| found.is_dir())
}

/// Completes a [`Replacement`] in this folder that was cut short, if there was one.
pub fn finish_replacement(folder: &Path) -> Result<(), WriteError> {
    let pending = folder.join(PENDING);
    if !is_pending(folder) {
        return Ok(());
    }
    // The process that began it may be alive and moving the same files.
    let _turn = File::open(folder).inspect(|folder| drop(folder.lock()));
    if !is_pending(folder) {
        return Ok(());
    }
    let finish = || {
        for entry in walkdir::WalkDir::new(&pending)
            .min_depth(1)
            .sort_by_file_name()
        {
            let entry = entry?;
            let path = folder.join(
                entry
                    .path()
                    .strip_prefix(&pending)
                    .map_err(io::Error::other)?,
            );
            if entry.file_type().is_dir() {
                stays_inside(&path, folder)?;
                fs::create_dir_all(&path)?;
            } else if let Some(gone) = path.to_str().and_then(|path| path.strip_suffix(GONE)) {
                if fs::exists(gone)? {
                    fs::remove_file(gone)?;
                }
            } else {
                fs::rename(entry.path(), path)?;
            }
        }
        fs::remove_dir_all(&pending)
    };
    finish().map_err(WriteError::io(folder))
}

/// Keeps files that are about to be replaced, under the first one's name with `.bak` added: one file
/// as a file, and several in a folder. An earlier backup is never touched.
pub fn back_up(folder: &Path, names: &[String]) -> Result<PathBuf, WriteError> {
    let main = folder.join(names.first().map_or("", String::as_str));
    let mut backup = main.with_added_extension(BACKUP);
    for number in 2.. {
        if backup.symlink_metadata().is_err() {
            break;
        }
        backup = main.with_added_extension(format!("{number}.{BACKUP}"));
    }
    let keep = || {
        // A file is replaced and never written into, so a second name for it is as good as a copy.
        if names.len() == 1 && fs::hard_link(&main, &backup).is_ok() {
            return Ok(());
        }
        let temporary = hidden_folder(folder)?;
        let gathered = temporary.path().join("old");
        for name in names {
            copy(File::open(folder.join(name))?, &gathered.join(name))?.sync_data()?;
        }
        fs::rename(
            if names.len() == 1 {
                gathered.join(&names[0])
            } else {
                gathered
            },
            &backup,
        )
    };
    keep().map_err(WriteError::io(&backup))?;
    Ok(backup)
}

/// Whether another program holds a lock on a file, as emulators do on the disks that they mount.
pub fn is_in_use(path: &Path) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    // Unix has two kinds of lock, and neither sees the other.
    #[cfg(unix)]
    if let Err(rustix::io::Errno::AGAIN | rustix::io::Errno::ACCESS) =
        rustix::fs::fcntl_lock(&file, rustix::fs::FlockOperation::NonBlockingLockShared)
    {
        return true;
    }
    matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
}

/// The relative path, with `/`, and the length of each file under a folder. Hidden files are listed,
/// since resource forks are kept in them, but backups are not.
pub fn list_files(folder: &Path) -> miette::Result<Vec<(String, u64)>> {
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_backup = entry
            .path()
            .extension()
            .is_some_and(|extension| extension == BACKUP);
        entry.depth() == 0 || !(name.starts_with(TEMPORARY) || name == ".git" || is_backup)
    };
    let mut files = Vec::new();
    finish_replacement(folder)?;
    for entry in walkdir::WalkDir::new(folder)
        .into_iter()
        .filter_entry(wanted)
    {
        let entry = entry.map_err(|cause| ReadError::Io {
            path: folder.to_owned(),
            cause: cause.into(),
        })?;
        if entry.file_type().is_dir() && is_pending(entry.path()) {
            finish_replacement(entry.path())?;
            return list_files(folder);
        }
        let name = entry
            .path()
            .strip_prefix(folder)
            .ok()
            .and_then(Path::to_str);
        if let (Some(name), Ok(found)) = (name, fs::metadata(entry.path()))
            && found.is_file()
        {
            files.push((name.replace(std::path::MAIN_SEPARATOR, "/"), found.len()));
        }
        if files.len() > FILE_LIMIT {
            return Err(ReadError::TooMany(folder.to_owned()).into());
        }
    }
    Ok(files)
}
