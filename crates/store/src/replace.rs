//! Replacing the user's own files: ones too large for memory, sets that must change together, and
//! the backups that come first.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Component, Path, PathBuf},
};

use tempfile::TempDir;

use crate::{
    ReadError, WriteError,
    read::FILE_LIMIT,
    write::{GONE, PENDING, finish_folder},
};

const TEMPORARY: &str = ".cresset-";
const BACKUP: &str = "bak";

/// Changes to the files of one folder. They are gathered out of sight, where they can be read back,
/// and are then made all together. Dropping it changes nothing.
pub struct Replacement {
    folder: PathBuf,
    temporary: TempDir,
    names: Vec<String>,
}

impl Replacement {
    /// Begins, making the folder if it is missing.
    pub fn new(folder: &Path) -> Result<Self, WriteError> {
        finish_folder(folder)?;
        let temporary = fs::create_dir_all(folder).and_then(|()| hidden_folder(folder));
        Ok(Self {
            folder: folder.to_owned(),
            temporary: temporary.map_err(WriteError::io(folder))?,
            names: Vec::new(),
        })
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
        let (from, to) = match &self.names[..] {
            [] => return Ok(()),
            [only] if !only.ends_with(GONE) && !only.contains('/') => {
                (self.gathered().join(only), self.folder.join(only))
            }
            _ => (self.gathered(), self.folder.join(PENDING)),
        };
        fs::rename(from, &to).map_err(WriteError::io(&to))?;
        finish_folder(&self.folder)
    }

    /// The temporary folder is private, so what is kept is made one level down.
    fn gathered(&self) -> PathBuf {
        self.temporary.path().join("new")
    }
}

fn hidden_folder(parent: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new()
        .prefix(TEMPORARY)
        .tempdir_in(parent)
}

/// Writes and syncs a new file. Most of a large disk image is zeros, which are left as holes.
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
    file.sync_data()?;
    Ok(file)
}

/// Completes a [`Replacement`] in this folder that was cut short, if there was one.
pub fn finish_replacement(folder: &Path) -> Result<(), WriteError> {
    finish_folder(folder)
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
            copy(File::open(folder.join(name))?, &gathered.join(name))?;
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
    finish_folder(folder)?;
    for entry in walkdir::WalkDir::new(folder)
        .into_iter()
        .filter_entry(wanted)
    {
        let entry = entry.map_err(|cause| ReadError::Io {
            path: folder.to_owned(),
            cause: cause.into(),
        })?;
        if entry.file_type().is_dir()
            && entry
                .path()
                .join(PENDING)
                .symlink_metadata()
                .is_ok_and(|found| found.is_dir())
        {
            finish_folder(entry.path())?;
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
