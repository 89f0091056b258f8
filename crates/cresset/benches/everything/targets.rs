//! The jobs that have a target or a peer. A peer is whichever program of its name is on the path.

use std::fs;

use crate::{
    figure,
    folder::{Folder, PROGRAM, is_installed},
    inputs, medians,
};

/// What is done, our job, the peer's job, and the target.
type Row = [&'static str; 4];

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ["Start", "--version", "", "3 ms"],
    ["Haunted House, played through", "play shared/aks/games/haunted_house_aks.csv < shared/aks/games/haunted_house_aks.walkthrough",
     "aks-ruby shared/aks/games/haunted_house_aks.csv < shared/aks/games/haunted_house_aks.walkthrough", "15x"],
    ["2,000 rooms, 10,000 commands", "play game.csv < game.in", "aks-ruby game.csv < game.in", "50x, less memory"],
    ["Haunted House, solved", "aks solve shared/aks/games/haunted_house_aks.csv", "", "2,500 ms"],
    ["Witch Hunt, solved", "aks solve shared/aks/games/witch_hunt_aks.csv", "", "2,500 ms"],
    ["Realm to its menu, ProDOS", "play disks/realm-prodos.po --script menu.keys", "", "100 ms"],
    ["Realm to its first prompt, four WOZ disks", "play disks/151/dos33 --script start.keys", "", "100 ms"],
    ["Realm, a new party to its first shop", "play disks/realm-prodos.po --script shared/realm/expected/play/prodos-first-town.keys", "", "45 ms"],
    ["Realm, a party imported and 2,000 steps outdoors",
     "realm party import disks/realm-prodos.po --name P --from party.txt; play disks/realm-prodos.po --script steps.keys", "", "4,000 ms"],
    ["A realm as PNG", "realm view shared/realm/data --map ARRINEA -o view.png --force", "realm-plotter", "20 ms"],
    ["The same from four WOZ disks", "realm view disks/151/dos33 --map ARRINEA -o view.png --force", "", "20 ms"],
    ["Realm's whole atlas, against one map", "realm atlas shared/realm/data -o atlas.html --force", "realm-plotter", "1x"],
    ["2,700 levels of Crawl, listed", "crawl catalog --seeds 1-100 --levels 27", "", "810 ms"],
    ["Bloodwych's 8,256 views as PNG", "bloodwych sheet shared/bloodwych/data -o sheet.png --force", "bloodwych-viewer", "200 ms"],
    ["A save in MacBinary, shown", "poolrad show samples/poolrad/Beacon.bin", "unar -f samples/poolrad/Beacon.bin", "5 ms"],
    ["A save on an 800K disk, shown", "poolrad show floppy.dsk", "hmount floppy.dsk; hcopy -m :Beacon out.bin; humount", "5 ms"],
    ["A save among 50,000 files on 2 GB, shown", "poolrad show hard.hfv", "hmount hard.hfv; hls -R; hcopy -m :Beacon out.bin; humount", "20 ms, 20 MB"],
];

/// Loops of one line, beside the longer programs of the Apple II's own benchmark.
const LOOPS: [(&str, &str); 3] = [
    ("empty_loop", "10 FOR I = 1 TO 1000000: NEXT\n"),
    (
        "append",
        "10 FOR R = 1 TO 500: A$ = \"\": FOR I = 1 TO 200: A$ = A$ + \"X\": NEXT I,R\n",
    ),
    (
        "val_str",
        "10 FOR I = 1 TO 30000: S = S + VAL(STR$(I * 3)): NEXT: PRINT S\n",
    ),
];
const PROGRAMS: [&str; 7] = [
    "float_loop",
    "sieve",
    "strings",
    "variables",
    "lines",
    "gosub",
    "sort",
];

pub fn report() {
    let folder = Folder::new(1);
    inputs::adventure(&folder, 1);
    inputs::hard_disk(&folder, 10);
    fs::copy(
        folder.path("samples/poolrad/Beacon.dsk"),
        folder.path("floppy.dsk"),
    )
    .unwrap();
    folder.write("party.txt", inputs::PARTY);
    folder.write("start.keys", "key Return\n");
    folder.write("menu.keys", "key Return\nexpect GENERATE PARTY\n");
    folder.write(
        "steps.keys",
        "key Return\ntype 31\n".to_owned() + &"type 8M\n".repeat(1000),
    );

    println!(
        "| Job | ms | MB | Peer | ms | MB | Ratio | Target |\n|---|--:|--:|---|--:|--:|--:|---|"
    );
    ROWS.iter().for_each(|&row| compare(&folder, row));
    let read = |name| {
        fs::read_to_string(format!(
            "{}/../apple2/benches/programs/{name}.bas",
            env!("CARGO_MANIFEST_DIR")
        ))
    };
    let programs = PROGRAMS.map(|name| (name, read(name).unwrap()));
    for (name, listing) in programs
        .into_iter()
        .chain(LOOPS.map(|(name, line)| (name, line.into())))
    {
        folder.write("program.bas", listing);
        compare(
            &folder,
            [
                &format!("Applesoft, `{name}`"),
                "basic run program.bas",
                "cbmbasic program.bas",
                "10x",
            ],
        );
    }
}

fn compare(folder: &Folder, [what, ours, theirs, target]: [&str; 4]) {
    if !folder.can_run(ours) {
        return;
    }
    let peer = theirs.split(' ').next().filter(|peer| is_installed(peer));
    // What a game writes to its disks is kept, so each run has a data folder of its own.
    let run_ours = &mut || {
        folder.move_home();
        folder.run(ours);
    };
    let [our_time, their_time] = medians([run_ours, &mut || {
        peer.iter().for_each(|_| folder.run_after(&[], theirs))
    }]);
    folder.move_home();
    let peer = peer.map_or("| | |".into(), |peer| {
        format!(
            "{peer} | {} | {} | {}",
            figure(their_time),
            folder.peak(&[], theirs),
            figure(their_time / our_time)
        )
    });
    println!(
        "| {what} | {} | {} | {peer} | {target} |",
        figure(our_time),
        folder.peak(&[PROGRAM], ours)
    );
}
