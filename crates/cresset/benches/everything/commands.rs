//! Every subcommand, as a whole process.

use crate::{
    figure,
    folder::{Folder, PROGRAM},
    inputs, median,
};

/// These take no input that can grow.
const FIXED: &[&str] = &[
    "--version",
    "completions bash",
    "manual",
    "samples samples --force",
    "aks new new.csv --force",
    "poolrad list items",
];

/// Each runs in two folders, whose files have the same names and differ tenfold in size, as does `N`.
/// Later ones use what earlier ones wrote. Two are timed together where the first would not repeat.
const JOBS: &[&str] = &[
    "info game.csv",
    "play game.csv < game.in",
    "play game.csv --record run --force < game.in",
    "replay run --verify",
    "play disk.po --script disk.keys",
    "saves list",
    "saves export saved.csv -o all --force",
    "saves export saved.csv s1 -o one --force",
    "saves restore saved.csv s1",
    "saves delete saved.csv s1; saves import one",
    "aks check game.csv",
    "aks check rivals.csv",
    "aks map game.csv -o map.svg --force",
    "aks solve small.csv",
    "aks import listing.bas -o imported.csv --force",
    "basic run long.bas",
    "disk list files.po",
    "disk export files.po -o exported --force",
    "disk reset files.po",
    "realm party show disks/realm-prodos.po",
    "realm party export disks/realm-prodos.po --name P0",
    "realm party import disks/realm-prodos.po --name P0 --from party.txt",
    "realm atlas world -o atlas.html --force",
    "realm view world --map ARRINEA -o view.png --force",
    "realm sprites world -o sprites.png --force",
    "realm art PICTURE --brushes world/sprites/DNGNSPS -o art.png --force",
    "realm sound blessing --reps N -o sound.wav --force",
    "realm odds world --class fighter --level 5 --weapon longsword",
    "realm walk world --map ARRINEA < walk.in",
    "realm check world",
    "realm unpack world -o project --force",
    "realm pack project -o packed --force",
    "crawl bot --class fighter --seeds 1-N --jobs 1",
    "crawl catalog --seeds 1-N",
    "crawl scores --all",
    "bloodwych render cast --character 1 -o one.png --force",
    "bloodwych sheet cast -o sheet.png --force",
    "bloodwych turn cast --character 1 -o turn.gif --force",
    "bloodwych unpack cast -o mod --force",
    "bloodwych add mod --body 3 -o grown --force",
    "bloodwych pack mod -o extracted --force",
    "bloodwych check mod",
    "bloodwych diff cast grown",
    "poolrad show save.zip",
    "poolrad check save.zip",
    "poolrad edit save.zip --member Tamsin --set gold=500 -o edited.zip --force",
    "poolrad heal save.zip -o healed.zip --force",
    "poolrad diff save.zip edited.zip",
    "poolrad convert samples/poolrad/dos --into save.zip -o joined.zip --force",
    "poolrad rewrap save.zip -o save.hqx --force",
    "poolrad show hard.hfv",
    "poolrad heal hard.hfv -o healed.img --force",
];

pub fn report() {
    let folders = [1, 10].map(inputs::folder);
    check_that_none_is_missing(&folders[0]);
    let cells = |folder: &Folder, job: &str| {
        let job = job
            .replace("-N", &format!("-{}", folder.scale))
            .replace(" N ", &format!(" {} ", folder.scale));
        format!(
            "{} | {}",
            figure(median(|| folder.run(&job))),
            folder.peak(&[PROGRAM], &job)
        )
    };
    let row = |job: &str, usual: String, larger: String| {
        println!("| `{}` | {usual} | {larger} |", job.replace(" --force", ""))
    };
    println!("| Command | Usual, ms | MB | Larger, ms | MB |\n|---|--:|--:|--:|--:|");
    for job in FIXED {
        row(job, cells(&folders[0], job), "|".into());
    }
    for job in JOBS.iter().filter(|job| folders[0].can_run(job)) {
        row(job, cells(&folders[0], job), cells(&folders[1], job));
    }
}

/// `open` never ends by itself, and so is timed with the other interactive programs.
fn check_that_none_is_missing(folder: &Folder) {
    let manual = folder
        .command(PROGRAM)
        .args(["manual", "--markdown"])
        .output()
        .unwrap();
    let jobs = [FIXED, JOBS, &["open"]].concat().join("; ");
    for usage in String::from_utf8_lossy(&manual.stdout)
        .lines()
        .filter_map(|line| line.strip_prefix("Usage: cresset "))
    {
        let name = usage.split(['[', '<', '-']).next().unwrap().trim();
        assert!(
            jobs.split("; ").any(|job| job.starts_with(name)),
            "`{name}` is not timed"
        );
    }
}
