//! The real game's files, against what its own code made of them.

use std::{fs, path::PathBuf};

use cresset_realm::{
    check::{Rule, Severity, check},
    draw::{self, Outlook},
    formats::{Spot, Travel},
    sound::{NAMED, Sound},
    world::World,
};

use super::{Files, load, packed, unpacked};

fn shared(path: &str) -> PathBuf {
    let folder = std::env::var_os("CRESSET_SHARED").expect("CRESSET_SHARED names the folder");
    PathBuf::from(folder).join("realm").join(path)
}

fn files_in(folder: &str) -> Files {
    let entries = fs::read_dir(shared(folder)).unwrap().map(Result::unwrap);
    let read = |entry: fs::DirEntry| {
        (
            entry.file_name().into_string().unwrap(),
            fs::read(entry.path()).unwrap(),
        )
    };
    entries.map(read).collect()
}

fn data() -> Files {
    let mut files = Files::from([(
        "MONSTERS.TXT".into(),
        fs::read(shared("data/MONSTERS.TXT")).unwrap(),
    )]);
    for folder in ["maps", "xmaps", "sprites", "artwork"] {
        let found = files_in(&format!("data/{folder}")).into_iter();
        files.extend(found.map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
    }
    files
}

fn game() -> World {
    load(&data()).unwrap()
}

fn rows(index: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(shared(index)).unwrap();
    text.lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn all_pictures_match() {
    let (world, expected) = (game(), files_in("expected/artwork"));
    assert_eq!(expected.len(), 21);
    for (file, wanted) in expected {
        let mut page = [0; 8192];
        for name in ["FRAMEM", file.trim_end_matches(".hgr")] {
            draw::strokes(
                &mut page,
                &world.picture(name).unwrap().strokes,
                world.brushes().unwrap(),
            );
        }
        assert!(page[..] == wanted, "{file}");
    }
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn all_views_match() {
    let (world, rows) = (game(), rows("expected/views/index.tsv"));
    assert_eq!(rows.len(), 9);
    for row in rows {
        let number = |column: usize| row[column].parse::<u8>().unwrap();
        let map = &world.maps[world.maps_called(&row[1])[0]];
        let outlook = Outlook {
            at: Spot::new(number(4), number(5)),
            range: number(6),
            travel: [Travel::Foot, Travel::Ship, Travel::Air][usize::from(number(8) / 16)],
        };
        let wanted = fs::read(shared(&format!("expected/views/{}.hgr", row[0]))).unwrap();
        assert!(
            outlook.paint(map, world.sprites(map.kind()))[..] == wanted,
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn all_sounds_match() {
    let rows = rows("expected/sound/index.tsv");
    assert_eq!(rows.len(), 14);
    for row in rows {
        let (name, sound) = NAMED.into_iter().find(|(name, _)| *name == row[0]).unwrap();
        assert_eq!(sound.shape.entry().to_string(), row[1]);
        assert_eq!(
            sound,
            Sound::new(
                sound.shape,
                [2, 3, 4, 5, 6].map(|i| row[i].parse().unwrap())
            )
        );
        let toggles = sound.toggles().unwrap();
        let wanted = fs::read_to_string(shared(&format!("expected/sound/{name}.txt"))).unwrap();
        assert_eq!(toggles.runs(), wanted, "{name}");
        assert_eq!(toggles.cycles.to_string(), row[8], "{name}");
    }
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn every_file_survives_unpacking() {
    let data = data();
    assert_eq!(data.len(), 81);
    assert!(packed(&load(&unpacked(&game())).unwrap()) == data);
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn the_only_errors_are_at_the_abyss_entrance() {
    let errors = check(&game())
        .into_iter()
        .filter(|finding| finding.severity == Severity::Error);
    let found: Vec<_> = errors
        .map(|finding| (finding.file, finding.at, finding.rule))
        .collect();
    let entrance = |rule| ("mod/xmaps/ABYSS".to_owned(), Some(Spot::new(44, 17)), rule);
    assert_eq!(found, [Rule::Unreachable, Rule::MissingFile].map(entrance));
}
