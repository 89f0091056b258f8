//! The inputs, each at its usual size or some times that.

use std::{fs, io::Write};

use cresset_apple2::disk::{self, Volume};
use cresset_bloodwych::Cast;
use cresset_realm::{
    formats::MapKind,
    world::{Filed, World},
};
use cresset_store::{Overwrite, write_folder};

use crate::{
    folder::{Folder, is_installed},
    generate, stand_ins,
};

pub const PARTY: &str = include_str!("../../../realm/tests/realm/play/champions.txt");

/// Our sample with as many towns, dungeons and pictures as the real game, for each `scale`.
pub fn world(scale: u32) -> World {
    let mut world = cresset_realm::sample::world();
    for (kind, count, path) in [
        (MapKind::Town, 25, "maps/TOWNPIC"),
        (MapKind::Dungeon, 15, "xmaps/DNGPIC"),
    ] {
        let model = world
            .maps
            .iter()
            .position(|map| map.kind() == kind)
            .unwrap();
        for n in 1..count * scale {
            let mut map = (*world.maps[model]).clone();
            map.name = format!("ZONE {n}");
            world.maps.insert(
                model + 1,
                Filed::new(format!("{path}.{}.{}", n % 30, n / 30), map),
            );
        }
    }
    let model = (*world.pictures[0]).clone();
    let copies = (3..35 * scale).map(|n| Filed::new(format!("artwork/MOTH.{n}"), model.clone()));
    world.pictures.extend(copies);
    world
}

/// Ten characters for each `scale`. The game has room for 100.
pub fn cast(scale: u32) -> Cast {
    let mut cast = cresset_bloodwych::sample();
    match scale {
        1 => cast.characters.truncate(10),
        _ => stand_ins::grow(&mut cast, 10 * scale as usize, 35, 15),
    }
    cast
}

/// A hard disk of 200 MB and 5,000 files for each `scale`, with a save among them, if hfsutils is here.
pub fn hard_disk(folder: &Folder, scale: u32) {
    if !is_installed("hformat") {
        return;
    }
    let image = fs::File::create(folder.path("hard.hfv")).unwrap();
    image.set_len(u64::from(scale) * (204 << 20)).unwrap();
    let names: Vec<_> = (0..100).map(|n| format!("f{n}")).collect();
    names.iter().for_each(|name| folder.write(name, name));
    folder.run_after(&[], "hformat -l Hard hard.hfv");
    for n in 0..50 * scale {
        folder.run_after(
            &[],
            &format!("hmkdir :d{n}; hcopy -r {} :d{n}", names.join(" ")),
        );
    }
    folder.run_after(&[], "hcopy -m samples/poolrad/Beacon.bin :Beacon; humount");
}

pub fn folder(scale: u32) -> Folder {
    let folder = Folder::new(scale);
    adventures(&folder);
    apple(&folder);
    for (name, files) in [
        ("world", world(scale).pack().unwrap()),
        ("cast", cast(scale).to_extracted().unwrap()),
    ] {
        write_folder(&folder.path(name), &files, Overwrite::Refuse).unwrap();
    }
    let strokes = fs::read(folder.path("samples/realm/world/artwork/CAVE.MOTH")).unwrap();
    let mut picture = cresset_realm::formats::Artwork::from_bytes(&strokes).unwrap();
    picture.strokes = picture.strokes.repeat(scale as usize);
    folder.write("PICTURE", picture.to_bytes());

    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path("save.zip")).unwrap());
    let save = fs::read(folder.path("samples/poolrad/Beacon.bin")).unwrap();
    let others = (1..100 * scale).map(|n| (format!("Read me {n}"), &strokes));
    for (name, bytes) in others.chain([("Beacon.bin".into(), &save)]) {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    hard_disk(&folder, scale);

    folder.write("quit.keys", "type aQY\n");
    (0..10 * scale)
        .for_each(|seed| folder.run(&format!("play crawl --seed {seed} --script quit.keys")));
    folder
}

pub fn adventure(folder: &Folder, scale: u32) {
    folder.write("game.csv", generate::game(2_000 * scale));
    folder.write(
        "game.in",
        generate::commands(2_000 * scale, 10_000 * scale as usize),
    );
}

fn adventures(folder: &Folder) {
    adventure(folder, folder.scale);
    let rows = generate::game(200 * folder.scale);
    let listing = rows
        .lines()
        .zip(1..)
        .map(|(row, line)| format!("{line} DATA {row}\n"));
    folder.write("listing.bas", listing.collect::<String>());
    folder.write("small.csv", rows);
    let room = "O,0\nP,1\nL,1\nD,*,A room.\n";
    folder.write("saved.csv", room);
    folder.write(
        "rivals.csv",
        room.to_owned() + &"T,pull,*-F1\nA,AF,1,T\n".repeat(500 * folder.scale as usize),
    );
    let saves = (0..10 * folder.scale).map(|slot| format!("save s{slot}\n"));
    folder.write("saves.in", saves.collect::<String>());
    folder.run("play saved.csv < saves.in");
}

fn apple(folder: &Folder) {
    let size = folder.scale as usize;
    folder.write(
        "long.bas",
        format!(
            "10 FOR I = 1 TO {}: S = S + SQR(I): A$ = STR$(S): NEXT\n",
            10_000 * size
        ),
    );
    folder.write(
        "disk.keys",
        format!("type N\n{}type S\n", "key Down\nkey Up\n".repeat(50 * size)),
    );
    folder.write("walk.in", "ad\n".repeat(50 * size));
    let mut volume = Volume::new_prodos("FILES", 280 * size as u16).unwrap();
    let text = disk::File::from_text(&"TEXT\n".repeat(3_000));
    (0..5 * size).for_each(|file| volume.write(&format!("F{file}"), &text).unwrap());
    folder.write("files.po", volume.to_bytes().unwrap());
    fs::copy(
        folder.path("samples/realm/embers.po"),
        folder.path("disk.po"),
    )
    .unwrap();

    folder.write("party.txt", PARTY);
    // A disk has room for nine parties.
    for party in 0..size.min(9) {
        let import =
            format!("realm party import disks/realm-prodos.po --name P{party} --from party.txt");
        if folder.can_run(&import) {
            folder.run(&import);
        }
    }
}
