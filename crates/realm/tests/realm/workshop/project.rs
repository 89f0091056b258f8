//! Editing a project by hand changes just the bytes that it should.

use cresset_core::Picture;
use cresset_realm::{
    draw,
    formats::{Colour, Spot},
    sample,
    world::{Input, World},
};

use super::{Files, ODA, TOWN, load, packed, unpacked};

const TOWN_MAP: &str = "maps/TOWNPIC.47.16.tmx";
const MINE_MAP: &str = "xmaps/DNGPIC.39.21.tmx";
const FRAME: &str = "artwork/FRAMEM.art.txt";

/// The sample's project, with the first `old` in one file replaced.
fn edited(file: &str, old: &str, new: &str) -> Files {
    let mut files = unpacked(&sample::world());
    let text = String::from_utf8(files[file].clone()).unwrap();
    assert!(text.contains(old), "{old} is not in {file}");
    files.insert(file.into(), text.replacen(old, new, 1).into_bytes());
    files
}

/// Each byte that differs from the sample's: its file, its place and its new value.
fn differences(project: &Files) -> Vec<(String, usize, u8)> {
    let (before, after) = (packed(&sample::world()), packed(&load(project).unwrap()));
    assert!(before.keys().eq(after.keys()));
    let mut found = Vec::new();
    for ((name, old), new) in before.iter().zip(after.values()) {
        assert_eq!(old.len(), new.len(), "{name}");
        found.extend(
            (0..old.len())
                .filter(|&at| old[at] != new[at])
                .map(|at| (name.clone(), at, new[at])),
        );
    }
    found
}

fn complaint(project: &Files) -> String {
    load(project)
        .and_then(|world| world.pack())
        .unwrap_err()
        .to_string()
}

#[test]
fn one_field_changes_one_byte() {
    for (file, old, new, packed, at, byte) in [
        (
            "maps/ARRINEA.tmx",
            "\n5,5,5,5,",
            "\n5,5,5,16,",
            "maps/ARRINEA",
            1,
            0xf4,
        ),
        (
            TOWN_MAP,
            "\n16,16,",
            "\n2,16,",
            "maps/TOWNPIC.47.16",
            0,
            0xf1,
        ),
        (
            TOWN_MAP,
            "\n0,0,",
            "\n0,20,",
            "maps/TOWNPIC.47.16",
            850,
            0x2f,
        ),
        (
            TOWN_MAP,
            "\"WICKHAVEN",
            "\"WACKHAVEN",
            "maps/TOWNPIC.47.16",
            801,
            b'A',
        ),
        (
            TOWN_MAP,
            "ODA THE",
            "IDA THE",
            "maps/TOWNPIC.47.16",
            1771,
            b'I',
        ),
        (
            TOWN_MAP,
            "WICKHAVEN! MIND",
            "HICKHAVEN! MIND",
            "maps/TOWNPIC.47.16",
            1811,
            b'H',
        ),
        (
            TOWN_MAP,
            "\"plain\"",
            "\"Sage\"",
            "maps/TOWNPIC.47.16",
            1650,
            1,
        ),
        (MINE_MAP, "\n3,3,", "\n3,8,", "xmaps/DNGPIC.39.21", 0, 0x72),
        (
            MINE_MAP,
            "WAND OF",
            "BAND OF",
            "xmaps/DNGPIC.39.21",
            1650,
            b'B',
        ),
        (
            MINE_MAP,
            "THE OLD",
            "THE ODD",
            "xmaps/DNGPIC.39.21",
            2005,
            b'D',
        ),
        (FRAME, "to 235,4", "to 235,5", "artwork/FRAMEM", 6, 5),
        (FRAME, "line orange", "LINE  Blue", "artwork/FRAMEM", 7, 6),
        (
            "MONSTERS.csv",
            "S,2,8,55",
            "S,2,9,55",
            "MONSTERS.TXT",
            2,
            b'9',
        ),
        (
            "sprites/DNGNSPS.toml",
            "moves = \"D\"",
            "moves = \"U\"",
            "sprites/DNGNSPS",
            526,
            4,
        ),
    ] {
        assert_eq!(
            differences(&edited(file, old, new)),
            [(packed.to_owned(), at, byte)],
            "{new}"
        );
    }
}

fn painted(pixels: &[(usize, usize, Colour)]) -> Files {
    let mut files = unpacked(&sample::world());
    let file = files.get_mut("sprites/OUTSPS.png").unwrap();
    let mut sheet = Picture::from_png(file, &draw::PALETTE, None, [112, 36]).unwrap();
    pixels
        .iter()
        .for_each(|&(x, y, colour)| sheet.pixels[y * 112 + x] = colour as u8);
    *file = draw::png(&sheet);
    files
}

#[test]
fn one_pixel_changes_one_byte() {
    let changed = |at, byte| [("sprites/OUTSPS".to_owned(), at, byte)];
    assert_eq!(
        differences(&painted(&[(2, 0, Colour::White)])),
        changed(0, 0x04)
    );
    assert_eq!(
        differences(&painted(&[(22, 11, Colour::Blue)])),
        changed(47, 0x82)
    );
    let mixed = painted(&[(0, 0, Colour::Violet), (3, 0, Colour::Orange)]);
    assert!(complaint(&mixed).contains("from 0,0 mix green or violet with orange or blue"));
}

#[test]
fn a_speaker_takes_his_words_along() {
    // From between the other two to before both, dropped a little off the grid.
    let moved = edited(TOWN_MAP, r#"x="56" y="252""#, r#"x="115.5" y="45""#);
    let town = &packed(&load(&moved).unwrap())["maps/TOWNPIC.47.16"];
    assert_eq!(
        [&town[1651..1654], &town[1771..1774], &town[1891..1894]],
        [b"ODA", b"BRA", b"ILS"]
    );
    assert_eq!(town[850 + 3 * 20 + 4], 0xf9);
    assert_eq!(town[850 + 20 * 20 + 2], 0xff);
}

#[test]
fn a_moved_trove_leaves_floor() {
    let moved = edited(MINE_MAP, r#"x="112" y="36""#, r#"x="42" y="408""#);
    let mine = &packed(&load(&moved).unwrap())["xmaps/DNGPIC.39.21"];
    assert_eq!([&mine[1600..1604], &mine[1650..1654]], [b"WAND", b"DAGG"]);
    assert_eq!(mine[2 * 10 + 4], 0x77);
}

#[test]
fn layers_may_be_compressed() {
    use base64::Engine;
    use std::io::Read;

    let tiles = [[16, 0, 0, 0]].repeat(1600).concat();
    let level = flate2::Compression::default();
    let streams: [(&str, Box<dyn Read>); 3] = [
        ("", Box::new(&tiles[..])),
        (
            "zlib",
            Box::new(flate2::read::ZlibEncoder::new(&tiles[..], level)),
        ),
        (
            "gzip",
            Box::new(flate2::read::GzEncoder::new(&tiles[..], level)),
        ),
    ];
    for (name, mut stream) in streams {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let encoded = base64::prelude::BASE64_STANDARD.encode(bytes);
        // Only a layer's first data is read.
        let data =
            format!("<data encoding=\"base64\" compression=\"{name}\">\n {encoded}\n</data><data ");
        let world = load(&edited(TOWN_MAP, "<data ", &data)).unwrap();
        assert_eq!(world.maps[TOWN].terrain.cells(), [15; 1600]);
    }
}

#[test]
fn what_would_be_lost_or_garbled_is_refused() {
    let long = "X".repeat(119);
    for (file, old, new, words) in [
        (TOWN_MAP, "ODA THE", "ODA’S", "holds '’'"),
        (TOWN_MAP, "ODA THE", &long, "monologue at 4,20 is too long"),
        (TOWN_MAP, "\n16,16,", "\n0,16,", "tile at 0,0 is empty"),
        (
            TOWN_MAP,
            "\n16,16,",
            "\n16,2147483664,",
            "tile at 1,0 is flipped",
        ),
        (
            TOWN_MAP,
            "\n16,16,",
            "\n16,20,",
            "tile at 1,0 is not terrain",
        ),
        (
            TOWN_MAP,
            "name=\"denizens\"",
            "name=\"extra\"",
            "would be lost",
        ),
        (
            TOWN_MAP,
            "town.tsx",
            "realm.tsx",
            "not from the town tileset",
        ),
        (
            TOWN_MAP,
            "width=\"40\"",
            "width=\"41\"",
            "40 x 40 for a town",
        ),
        (
            TOWN_MAP,
            r#"x="56" y="252""#,
            r#"x="280" y="120""#,
            "two objects at 20,9",
        ),
        (
            TOWN_MAP,
            r#"x="56" y="252""#,
            r#"x="-30" y="252""#,
            "off the map",
        ),
        (
            TOWN_MAP,
            r#"gid="27""#,
            r#"gid="19""#,
            "human at 4,20 cannot have a text",
        ),
        (TOWN_MAP, "\"plain\"", "\"king\"", "is not a role"),
        (
            FRAME,
            "line orange",
            "line pink",
            "line 3: `pink` is not a colour",
        ),
        (FRAME, "end 6000", "", "cut off"),
        (
            FRAME,
            "line orange 45,148",
            "end\nline orange 45,148",
            "nothing after `end`",
        ),
        (
            "MONSTERS.csv",
            "S,2,8",
            "S,two,8",
            "line 2: hit_dice must be a whole number",
        ),
        ("MONSTERS.csv", "WING DUST", "\"WING, DUST\"", "holds ','"),
        (
            "sprites/DNGNSPS.toml",
            "moves = \"D\"",
            "moves = \"X\"",
            "letters u r d l",
        ),
    ] {
        let said = complaint(&edited(file, old, new));
        assert!(said.contains(file) && said.contains(words), "{said}");
    }
}

#[test]
fn a_spreadsheet_may_save_the_table_its_own_way() {
    let mut files = unpacked(&sample::world());
    let table = String::from_utf8(files["MONSTERS.csv"].clone()).unwrap();
    let table = table
        .replace("hit_dice", "Hit Dice")
        .replace(',', ";")
        .replace('\n', ";\r\n;;\r\n");
    files.insert(
        "MONSTERS.csv".into(),
        format!("\u{feff}My monsters\r\n{table}").into_bytes(),
    );
    assert_eq!(differences(&files), []);
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let mut world = sample::world();
    world.monsters.as_mut().unwrap().edit().0[0].spell = "=1+1".into();
    let files = unpacked(&world);
    assert!(String::from_utf8_lossy(&files["MONSTERS.csv"]).contains(",'=1+1,"));
    assert_eq!(packed(&load(&files).unwrap()), packed(&world));
}

#[test]
fn a_file_cut_short_is_named_with_the_cause() {
    for (name, bytes) in packed(&sample::world()) {
        let mut files = packed(&sample::world());
        files.insert(name.clone(), bytes[..bytes.len() - 13].to_vec());
        let said = complaint(&files);
        assert!(
            said.contains(&name) && (said.contains("cut off") || said.contains("bytes, but")),
            "{said}"
        );
    }
}

#[test]
fn towns_of_one_name_on_two_shelves_stay_apart() {
    let mut world = sample::world();
    let mut files = packed(&world);
    world.maps[TOWN].edit().shift(ODA, Spot::new(3, 3));
    files.insert(
        "xmaps/TOWNPIC.47.16".into(),
        world.maps[TOWN].to_bytes().unwrap(),
    );
    assert_eq!(
        packed(&load(&unpacked(&load(&files).unwrap())).unwrap()),
        files
    );
}

#[test]
fn a_later_input_replaces_a_file_and_keeps_its_place() {
    let mut world = sample::world();
    let whole = Input::folder("game", &world.pack().unwrap());
    world.maps[TOWN].edit().name = "ELSEWHERE".into();
    let patch = Input::folder(
        "patch",
        &[("townpic.47.16#068000", world.maps[TOWN].to_bytes().unwrap())],
    );
    assert_eq!(
        packed(&World::load(&[whole, patch]).whole().unwrap()),
        packed(&world)
    );
}
