//! Every subcommand, as a whole process.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use cresset_apple2::disk::{self, Volume};
use tempfile::TempDir;

use crate::{generate, median};

const PROGRAM: &str = env!("CARGO_BIN_EXE_cresset");

/// Each runs in two folders, whose files have the same names and differ tenfold in size. Later ones
/// use what earlier ones wrote. `a; b` times the two together, so that each run starts the same.
const JOBS: &[&str] = &[
    "--version",
    "completions bash",
    "manual",
    "samples samples --force",
    "info game.csv",
    "play game.csv < game.in",
    "play game.csv --record run --force < game.in",
    "replay run --verify",
    "play disk.po --script disk.keys",
    "saves list",
    "saves export saved.csv s1 -o progress --force",
    "saves restore saved.csv s1",
    "saves delete saved.csv s1; saves import progress",
    "aks check game.csv",
    "aks map game.csv -o map.svg --force",
    "aks solve starter.csv",
    "aks import listing.bas -o imported.csv --force",
    "aks new new.csv --force",
    "basic run long.bas",
    "disk list files.po",
    "disk export files.po -o exported --force",
    "disk reset disk.po",
    "realm atlas world -o atlas.html --force",
    "realm view world --map ARRINEA -o view.png --force",
    "realm sprites world -o sprites.png --force",
    "realm art world --picture FRAMEM -o art.png --force",
    "realm sound blessing -o sound.wav --force",
    "realm odds world --class fighter --level 5 --weapon longsword",
    "realm walk world --map ARRINEA < walk.in",
    "realm check world",
    "realm unpack world -o project --force",
    "realm pack project -o packed --force",
    "crawl bot --class fighter --seeds 1-SCALE",
    "crawl catalog --seed 1 --levels SCALE",
    "crawl scores",
    "bloodwych render cast --character 1 -o one.png --force",
    "bloodwych sheet cast -o sheet.png --force",
    "bloodwych turn cast --character 1 -o turn.gif --force",
    "bloodwych unpack cast -o mod --force",
    "bloodwych add mod --character 1 -o grown --force",
    "bloodwych pack mod -o extracted --force",
    "bloodwych check mod",
    "bloodwych diff cast grown",
    "poolrad show save",
    "poolrad check save",
    "poolrad edit save --member Tamsin --set gold=500 -o edited --force",
    "poolrad heal save -o healed --force",
    "poolrad diff save edited",
    "poolrad convert samples/poolrad/dos --into save -o joined --force",
    "poolrad rewrap save -o save.hqx --force",
    "poolrad list items",
];

pub fn report() {
    let folders = [1, 10].map(Folder::new);
    println!("| Command | Usual, ms | MB | Larger, ms | MB |\n|---|--:|--:|--:|--:|");
    for job in JOBS {
        let cells = folders.each_ref().map(|folder| {
            format!(
                "{:.1} | {}",
                median(|| folder.run(job, &[PROGRAM])),
                folder.peak(job)
            )
        });
        println!(
            "| `{}` | {} |",
            job.replace(" --force", "").replace("SCALE", "N"),
            cells.join(" | ")
        );
    }
}

struct Folder {
    root: TempDir,
    scale: u32,
}

impl Folder {
    fn new(scale: u32) -> Self {
        let folder = Self {
            root: TempDir::new().unwrap(),
            scale,
        };
        let write = |name: &str, bytes: &[u8]| fs::write(folder.path(name), bytes).unwrap();
        let size = scale as usize;
        folder.run("samples samples", &[PROGRAM]);

        let game = generate::game(2_000 * scale);
        write("game.csv", game.as_bytes());
        write(
            "game.in",
            generate::commands(2_000 * scale, 10_000 * size).as_bytes(),
        );
        write(
            "starter.csv",
            if scale == 1 {
                cresset_aks::STARTER
            } else {
                cresset_aks::BUILT_IN
            }
            .as_bytes(),
        );
        let rows = generate::game(200 * scale);
        write(
            "listing.bas",
            rows.lines()
                .zip(1..)
                .map(|(row, line)| format!("{line} DATA {row}\n"))
                .collect::<String>()
                .as_bytes(),
        );
        write("saved.csv", b"L,1\nD,*,A room.\nO,0\nP,1\n");
        write(
            "saves.in",
            (0..10 * size)
                .map(|slot| format!("save s{slot}\n"))
                .collect::<String>()
                .as_bytes(),
        );
        folder.run("play saved.csv < saves.in", &[PROGRAM]);

        write(
            "long.bas",
            format!(
                "10 FOR I = 1 TO {}: S = S + SQR(I): A$ = STR$(S): NEXT\n",
                10_000 * size
            )
            .as_bytes(),
        );
        write(
            "disk.keys",
            format!("type N\n{}type S\n", "key Down\nkey Up\n".repeat(50 * size)).as_bytes(),
        );
        write("walk.in", "ad\n".repeat(50 * size).as_bytes());
        let mut volume = Volume::new_prodos("FILES", 280 * scale as u16).unwrap();
        (0..5 * size).for_each(|file| {
            volume
                .write(
                    &format!("F{file}"),
                    &disk::File::from_text(&"TEXT\n".repeat(3_000)),
                )
                .unwrap()
        });
        write("files.po", &volume.to_bytes().unwrap());

        let real = std::env::var_os("CRESSET_SHARED")
            .map(PathBuf::from)
            .filter(|_| scale > 1);
        let real_or = |theirs: &str, ours: &str| {
            real.as_ref()
                .map_or_else(|| folder.path(ours), |shared| shared.join(theirs))
        };
        folder.copy(&real_or("realm/data", "samples/realm/world"), "world");
        folder.copy(
            &real_or("bloodwych/data", "samples/bloodwych/extracted"),
            "cast",
        );
        fs::copy(
            folder.path("samples/realm/embers.po"),
            folder.path("disk.po"),
        )
        .unwrap();
        fs::copy(
            folder.path(if scale == 1 {
                "samples/poolrad/Beacon.bin"
            } else {
                "samples/poolrad/Beacon.dsk"
            }),
            folder.path("save"),
        )
        .unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn copy(&self, from: &Path, to: &str) {
        let inside = |name: &str| {
            Path::new(name)
                .strip_prefix(from)
                .unwrap()
                .to_string_lossy()
                .into_owned()
        };
        let files: Vec<_> = cresset_store::read_sources(&[from.to_owned()])
            .unwrap()
            .iter()
            .map(|file| (inside(&file.name), file.bytes.to_vec()))
            .collect();
        cresset_store::write_folder(&self.path(to), &files, cresset_store::Overwrite::Refuse)
            .unwrap();
    }

    /// Runs a job with the program, or with a wrapper around it.
    fn run(&self, job: &str, program: &[&str]) {
        for part in job.replace("SCALE", &self.scale.to_string()).split("; ") {
            let (arguments, input) = part
                .split_once(" < ")
                .map_or((part, None), |(arguments, input)| (arguments, Some(input)));
            let mut command = Command::new(program[0]);
            command
                .args(&program[1..])
                .args(arguments.split(' '))
                .current_dir(self.root.path())
                .env("CRESSET_HOME", self.path("home"));
            command.stdin(input.map_or_else(Stdio::null, |input| {
                File::open(self.path(input)).unwrap().into()
            }));
            let output = command.stdout(Stdio::null()).output().unwrap();
            // The real Realm has a fault for `check` to find.
            assert!(
                output.status.success() || part == "realm check world",
                "{part}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
        }
    }

    /// In megabytes, if GNU time is here.
    fn peak(&self, job: &str) -> String {
        if !cfg!(target_os = "linux") || !Path::new("/usr/bin/time").exists() {
            return String::new();
        }
        self.run(
            job,
            &["/usr/bin/time", "-q", "-f", "%M", "-o", "peak", PROGRAM],
        );
        format!(
            "{:.0}",
            fs::read_to_string(self.path("peak"))
                .unwrap()
                .trim()
                .parse::<f64>()
                .unwrap()
                / 1024.0
        )
    }
}
