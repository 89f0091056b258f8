//! A folder of inputs, and running programs in it.
//!
//! A job is a command line. `a < b` reads a file, and `a; b` runs the two one after the other.

use std::{
    cell::Cell,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_cresset");
const GNU_TIME: &str = "/usr/bin/time";

pub fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

pub struct Folder {
    root: TempDir,
    pub scale: u32,
    /// Which data folder is in use.
    home: Cell<u32>,
}

impl Folder {
    /// `shared` and `disks` in it lead to other people's files, if their variables are set.
    pub fn new(scale: u32) -> Self {
        let folder = Self {
            root: TempDir::new().unwrap(),
            scale,
            home: Cell::new(0),
        };
        #[cfg(unix)]
        for (variable, name) in [
            ("CRESSET_SHARED", "shared"),
            ("CRESSET_REALM_DISKS", "disks"),
        ] {
            if let Some(path) = std::env::var_os(variable) {
                // Cargo starts a benchmark in its own crate's folder.
                let path = Path::new(env!("CARGO_MANIFEST_DIR"))
                    .join("../..")
                    .join(path);
                std::os::unix::fs::symlink(path, folder.path(name)).unwrap();
            }
        }
        folder.run("samples samples");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Goes on with an empty data folder.
    pub fn move_home(&self) {
        self.home.set(self.home.get() + 1);
    }

    /// Whether the inputs of a job that not everyone has are here.
    pub fn can_run(&self, job: &str) -> bool {
        let is_optional = |word: &&str| {
            word.starts_with("shared/") || word.starts_with("disks/") || word.ends_with(".hfv")
        };
        job.split([' ', ';'])
            .filter(is_optional)
            .all(|name| self.path(name).exists())
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.root.path())
            .env("HOME", self.root.path())
            .env(
                "CRESSET_HOME",
                self.path(&format!("home{}", self.home.get())),
            );
        command
    }

    /// Runs a job of Cresset's.
    pub fn run(&self, job: &str) {
        self.run_after(&[PROGRAM], job);
    }

    /// Runs a job with some words before each of its commands.
    pub fn run_after(&self, before: &[&str], job: &str) {
        for part in job.split("; ") {
            let (line, input) = part.split_once(" < ").unzip();
            let mut words = before
                .iter()
                .copied()
                .chain(line.unwrap_or(part).split(' '));
            let mut command = self.command(words.next().unwrap());
            command.stdin(input.map_or_else(Stdio::null, |input| {
                File::open(self.path(input)).unwrap().into()
            }));
            let output = command.args(words).stdout(Stdio::null()).output().unwrap();
            // The towns that were added to the world have no entrances.
            assert!(
                output.status.success() || part.starts_with("realm check"),
                "{part}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
        }
    }

    /// The peak resident memory of a job in megabytes, if GNU time is here.
    pub fn peak(&self, before: &[&str], job: &str) -> String {
        if !cfg!(target_os = "linux") || !Path::new(GNU_TIME).exists() {
            return String::new();
        }
        self.write("peak", "");
        self.run_after(
            &[&[GNU_TIME, "-qaf", "%M", "-o", "peak"], before].concat(),
            job,
        );
        let peaks = fs::read_to_string(self.path("peak")).unwrap();
        let kibibytes = peaks
            .lines()
            .map(|line| line.parse::<u32>().unwrap())
            .max()
            .unwrap();
        format!("{:.0}", f64::from(kibibytes) * 0.001_024)
    }
}
