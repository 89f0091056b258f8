//! Project folders and extracted files.

use cresset_bloodwych::{Cast, Family, Files, Piece, View, sample};
use cresset_core::{Picture, Source};
use proptest::prelude::*;

use crate::{assert_refused, every_view, extracted, file, grow, read, retype, sorted};

/// Opens a PNG file as a paint program would, and saves it again.
fn repaint(files: &mut Files, name: &str, paint: impl FnOnce(&mut Picture)) {
    let bytes = file(files, name);
    let mut picture = Picture::from_png(
        bytes,
        &Picture::png_palette(bytes).unwrap(),
        Some(15),
        [999; 2],
    )
    .unwrap();
    paint(&mut picture);
    *bytes = picture.to_png(None).unwrap();
}

fn rgb_png(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&picture.colours().flatten().collect::<Vec<_>>())
        .unwrap();
    bytes
}

#[test]
fn the_sample_survives_both_kinds_of_folder() {
    let mut cast = sample();
    grow(&mut cast, 100, 30, 16);
    cast.characters[0].name = "a \"quoted\" name # [x]".into();
    assert_eq!(read(&cast.to_project().unwrap()).unwrap(), cast);
    cast.characters
        .iter_mut()
        .for_each(|character| character.name.clear());
    assert_eq!(read(&cast.to_extracted().unwrap()).unwrap(), cast);
}

#[test]
fn a_project_of_version_1_still_opens() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/project-1");
    let entries = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file());
    let source = |entry: walkdir::DirEntry| {
        Source::new(
            entry.path().to_str().unwrap(),
            std::fs::read(entry.path()).unwrap(),
        )
    };
    let cast = Cast::from_project(&entries.map(source).collect::<Vec<_>>()).unwrap();
    assert_eq!(cast.characters[0].name, "Sorceress");
    let bounds = cast.draw(&View::of(0)).unwrap().bounds().unwrap();
    assert_eq!((bounds.width, bounds.height), (22, 44));
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn each_edit_of_the_games_project_changes_exactly_its_bytes() {
    let original = extracted();
    let project = read(&original).unwrap().to_project().unwrap();
    let changed = |project: &Files| -> Vec<(String, usize, u8)> {
        let packed = sorted(read(project).unwrap().to_extracted().unwrap());
        assert!(
            packed
                .iter()
                .map(|(name, bytes)| (name, bytes.len()))
                .eq(original.iter().map(|(name, bytes)| (name, bytes.len())))
        );
        let files = packed.iter().zip(&original);
        let differing = files.flat_map(|((name, new), (_, old))| {
            let name = name.rsplit('/').next().unwrap();
            (0..new.len())
                .filter(|&at| new[at] != old[at])
                .map(move |at| (name.to_owned(), at, new[at]))
        });
        differing.collect()
    };
    assert_eq!(changed(&project), []);

    /// The file, the text before and after, the table, and the bytes of it that change.
    type Edit<'a> = (&'a str, &'a str, &'a str, &'a str, &'a [(usize, u8)]);
    #[rustfmt::skip]
    let edits: [Edit; 17] = [
        ("characters.toml", "head = 16", "head = 2", "characters.heads", &[(1, 2)]),
        ("characters.toml", "body = 3", "body = 2", "characters.bodies", &[(1, 2)]),
        ("characters.toml", "inks.legs = [14, 4", "inks.legs = [14, 5", "characters.colours", &[(5, 5)]),
        ("heads.toml", "tint = [11, 10, 7", "tint = [11, 9, 7", "characters-armour.colours", &[(0x6D, 9)]),
        ("bodies.toml", "legs = \"legs-2\"", "legs = \"legs-0\"", "characters-body-definitions.layout", &[(12, 0x15), (13, 0x18)]),
        ("layouts.toml", "legs = [[0, 0], [5, 0]", "legs = [[0, 0], [5, -1]", "characters-standard-render.layout", &[(11, 0xFF)]),
        ("layouts.toml", "figure = [[0, 2]", "figure = [[1, 2]", "characters-alternate-distant-4.positions", &[(0, 1)]),
        ("layouts.toml", "lift = 8", "lift = 7", "characters-arm-animation.positions", &[(0, 7)]),
        ("layouts.toml", "left_shift = [4", "left_shift = [5", "characters-arm-animation.positions", &[(8, 5)]),
        ("layouts.toml", "\"hidden\"", "\"side mirrored\"", "characters-part-variants.lookup", &[(13, 0x81)]),
        ("armour.toml", "[0, 8, 6, 11]", "[0, 8, 6, 13]", "characters-armour-material.palette", &[(3, 13)]),
        ("armour.toml", "material = 0", "material = 2", "Character_WornArmour_RenderOverrides.lookup", &[(0, 0x81)]),
        ("armour.toml", "legs = [11, 10", "legs = [\"tint 1\", 10", "characters-armour.colours", &[(0, 0x81)]),
        ("armour.toml", "distant = [\"tint 1\", 10", "distant = [\"tint 1\", 2", "characters-armour.colours", &[(0xB1, 2)]),
        ("bloodwych.toml", "\"#444\"", "\"#445\"", "GamePalette.palette", &[(3, 0x45)]),
        ("bloodwych.toml", "[39, 37", "[40, 37", "Monster_GfxSlot_Y.positions", &[(0, 40)]),
        ("bloodwych.toml", "0, 0, 3, 2", "0, 1, 3, 2", "Monster_RenderFlags.lookup", &[(1, 1)]),
    ];
    for (name, old, new, table, bytes) in edits {
        let mut edited = project.clone();
        retype(&mut edited, name, old, new);
        let expected: Vec<_> = bytes
            .iter()
            .map(|&(at, byte)| (table.to_owned(), at, byte))
            .collect();
        assert_eq!(changed(&edited), expected, "{new}");
    }
    // The first pixel of each second picture, with bit 0 of its colour flipped.
    for (name, table, at) in [
        ("heads/02.png", "HeadParts.gfx", 2 * 0x378 + 0x60),
        ("torso-1.png", "BodyParts.gfx", 0x438 + 0x70),
        ("legs-0.png", "BodyParts.gfx", 0x1518 + 0xD0),
        ("arms-2.png", "BodyParts.gfx", 0x6C60 + 0x80),
        ("distant-0.png", "BodyParts.gfx", 0x3CD8 + 0xB0),
    ] {
        let mut edited = project.clone();
        repaint(&mut edited, name, |picture| picture.pixels[16] ^= 1);
        assert_eq!(
            changed(&edited),
            [(
                table.to_owned(),
                at,
                file(&mut original.clone(), table)[at] ^ 0x80
            )]
        );
    }
}

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn the_games_characters_have_no_problems() {
    assert_eq!(read(&extracted()).unwrap().check(), []);
}

#[test]
fn painting_lower_makes_room_and_cropping_gives_it_back() {
    let cast = sample();
    for (name, piece) in [
        ("heads/01.png", Piece::Head),
        ("legs-0.png", Piece::Legs),
        ("distant-0.png", Piece::Distant),
    ] {
        let mut project = cast.to_project().unwrap();
        repaint(&mut project, name, |picture| {
            picture.height += 2;
            picture
                .pixels
                .resize((picture.width * picture.height) as usize, 15);
            picture.pixels[(picture.width * (picture.height - 1)) as usize + 8] = 6;
        });
        let taller = read(&read(&project).unwrap().to_extracted().unwrap()).unwrap();
        let rows = |cast: &Cast| cast.layout(Family::Standard).rows_of(piece)[0];
        assert_eq!(rows(&taller), rows(&cast) + 2);
        let others = every_view(&cast).filter(|view| view.character != 1 && view.character < 5);
        assert!(
            others
                .into_iter()
                .all(|view| cast.draw(&view).unwrap() == taller.draw(&view).unwrap())
        );
        assert_eq!(cast.diff(&taller).look_different.characters[0], 1);

        let mut project = taller.to_project().unwrap();
        for (_, bytes) in project
            .iter_mut()
            .filter(|(path, _)| path.contains(&piece.to_string()) && path.ends_with("png"))
        {
            let mut one = vec![(String::new(), bytes.clone())];
            repaint(&mut one, "", |picture| {
                picture.height = 5;
                picture.pixels.truncate(5 * picture.width as usize);
            });
            *bytes = one.remove(0).1;
        }
        assert_eq!(rows(&read(&project).unwrap()), 5);
    }
}

#[test]
fn pictures_are_read_however_they_were_saved() {
    let cast = sample();
    let saved = |change: &dyn Fn(&mut Picture), rgb: bool| {
        let mut project = cast.to_project().unwrap();
        let mut painted = None;
        repaint(&mut project, "torso-0.png", |picture| {
            change(picture);
            painted = Some(picture.clone());
        });
        if rgb {
            *file(&mut project, "torso-0.png") = rgb_png(&painted.unwrap());
        }
        read(&project)
    };
    let reverse = |picture: &mut Picture| {
        picture.palette.reverse();
        picture
            .pixels
            .iter_mut()
            .for_each(|pixel| *pixel = 15 - *pixel);
    };
    let game_colours = |picture: &mut Picture| picture.palette = cast.colours().into();
    assert_eq!(saved(&|_| {}, true).unwrap(), cast);
    assert_eq!(saved(&reverse, false).unwrap(), cast);
    assert_eq!(saved(&game_colours, false).unwrap(), cast);
    assert_refused(
        saved(&|picture| picture.palette[15] = [0; 3], true),
        "torso-0.png: the pixel at 0,0 is #000000",
    );
    assert_refused(
        saved(
            &|picture| (picture.width, picture.height) = (96, picture.height * 2),
            false,
        ),
        "96 pixels wide, and should be 192",
    );
}

#[test]
fn text_is_read_however_it_was_saved() {
    let cast = sample();
    let mut project = cast.to_project().unwrap();
    for (name, bytes) in &mut project {
        if name.ends_with("toml") {
            let text = format!(
                "\u{FEFF}{}",
                String::from_utf8_lossy(bytes).replace('\n', "\r\n")
            );
            *bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        *name = name.to_uppercase();
    }
    assert_eq!(read(&project).unwrap(), cast);
}

#[test]
fn mistakes_in_a_project_are_named() {
    let project = sample().to_project().unwrap();
    for (name, old, new, words) in [
        (
            "bloodwych.toml",
            "version = 1",
            "version = 2\nnews = 1",
            "version 2",
        ),
        (
            "bloodwych.toml",
            "\"#223\"",
            "\"#202030\"",
            "the nearest colour is \"#223\"",
        ),
        (
            "characters.toml",
            "[9, 10, 11, 10]",
            "[9, 10, 11, 16]",
            "characters.toml:10: 16 is not from 0 to 15",
        ),
        (
            "characters.toml",
            "[9, 10, 11, 10]",
            "[9, 10, 11, 10, 1]",
            "needs 4 values, and has 5",
        ),
        (
            "characters.toml",
            "head = 0",
            "haed = 0",
            "unknown field `haed`",
        ),
        (
            "characters.toml",
            "head = 0",
            "head = 6",
            "character 0 has head 6, but the last head is 5",
        ),
        (
            "characters.toml",
            "number = 1\n",
            "number = 0\n",
            "character 0 is given twice",
        ),
        (
            "characters.toml",
            "number = 11",
            "number = 12",
            "no character 11",
        ),
        (
            "bodies.toml",
            "legs = \"legs-0\"",
            "legs = \"legs-99\"",
            "\"legs-99\" is not among the blocks",
        ),
        (
            "bodies.toml",
            "legs = \"legs-0\"",
            "legs = \"torso-0\"",
            "body 0 needs standard legs, but torso-0 is standard torso",
        ),
        (
            "bodies.toml",
            "name = \"legs-0\"",
            "name = \"../x\"",
            "only letters",
        ),
        (
            "heads.toml",
            "[[head]]",
            "[[head]]\nnumber = 6\n[[head]]",
            "heads/06.png: the project needs this file",
        ),
    ] {
        let mut edited = project.clone();
        retype(&mut edited, name, old, new);
        assert_refused(read(&edited), words);
    }
}

#[test]
fn damaged_extracted_files_are_refused() {
    let files = sample().to_extracted().unwrap();
    for (name, _) in &files {
        let mut cut = files.clone();
        file(&mut cut, name).pop();
        assert!(read(&cut).is_err(), "{name}");
    }
    let mut stray = files.clone();
    file(&mut stray, "definitions.layout")[12] = 0xF0;
    assert_refused(read(&stray), "the legs of body 1 would end at $F");
    assert_refused(read(&files[1..].to_vec()), "characters.heads is missing");
}

#[test]
fn a_block_that_no_body_uses_is_kept() {
    let mut cast = sample();
    cast.bodies[0].blocks = cast.bodies[3].blocks;
    let files = cast.to_extracted().unwrap();
    let reopened = read(&files).unwrap();
    assert_eq!(reopened.blocks.len(), cast.blocks.len());
    assert_eq!(reopened.to_extracted().unwrap(), files);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: prop::test_runner::RngSeed::Fixed(2), ..ProptestConfig::default() })]

    #[test]
    fn whatever_damaged_tables_mean_survives_a_project(damage in prop::collection::vec(any::<(usize, usize, u8)>(), 1..4)) {
        static FILES: std::sync::LazyLock<Files> = std::sync::LazyLock::new(|| sample().to_extracted().unwrap());
        let mut files = FILES.clone();
        for (which, at, byte) in damage {
            let bytes = &mut files[which % FILES.len()].1;
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        if let Ok(cast) = read(&files) {
            let again = read(&cast.to_project().unwrap()).unwrap();
            prop_assert_eq!(&again, &cast);
            if let Ok(packed) = again.to_extracted() {
                let packed = read(&packed).unwrap();
                prop_assert!(every_view(&cast).step_by(7).all(|view| cast.draw(&view).ok() == packed.draw(&view).ok()));
            }
        }
    }
}

fn sources(files: &Files) -> Vec<Source> {
    let source =
        |(name, bytes): &(String, Vec<u8>)| Source::new(format!("mod/{name}"), bytes.clone());
    files.iter().map(source).collect()
}

/// The sample as a modder has left it: a remark on every line, Windows line ends and a picture saved as RGB.
fn annotated() -> Files {
    let mut project = sample().to_project().unwrap();
    for (name, bytes) in &mut project {
        if name.ends_with(".toml") {
            let text = String::from_utf8(bytes.clone()).unwrap();
            let lines = text
                .lines()
                .enumerate()
                .map(|(n, line)| format!("{line} # mine {n}\r\n"));
            *bytes = lines
                .collect::<String>()
                .replace("head = 1 ", "head = 0x1 ")
                .into_bytes();
        } else if name == "heads/01.png" {
            let palette = Picture::png_palette(bytes).unwrap();
            *bytes = rgb_png(&Picture::from_png(bytes, &palette, Some(15), [1024, 256]).unwrap());
            *name = "heads/01.PNG".into();
        }
    }
    project
}

#[test]
fn saving_an_unchanged_project_changes_no_byte() {
    let project = annotated();
    assert!(sample().to_project_from(&sources(&project)).unwrap() == project);
}

#[test]
fn saving_a_changed_project_keeps_every_comment_and_unchanged_picture() {
    let (project, mut cast) = (annotated(), sample());
    grow(&mut cast, 20, 9, 13);
    cast.characters[0].name.clear();
    cast.characters[1].inks[2][1] ^= 1;
    cast.characters[19].name = "a # b".into();
    cast.palette[5] ^= 0x111;
    cast.armour.suits[2] = None;
    cast.layouts[1].lifts[2] += 1;
    let saved = cast.to_project_from(&sources(&project)).unwrap();
    assert_eq!(read(&saved).unwrap(), cast);
    for (name, before) in &project {
        let (_, after) = saved.iter().find(|(other, _)| other == name).unwrap();
        let Ok(before) = str::from_utf8(before) else {
            assert!(before == after, "{name}");
            continue;
        };
        let after = str::from_utf8(after).unwrap();
        let in_place = before
            .lines()
            .filter(|line| after.lines().any(|kept| kept == *line));
        assert!(in_place.count() + 2 >= before.lines().count(), "{after}");
        for n in 0..before.lines().count() {
            assert!(after.contains(&format!("# mine {n}\r\n")), "{n} of {after}");
        }
    }
    // And back again, as after an undo.
    assert_eq!(
        read(&sample().to_project_from(&sources(&saved)).unwrap()).unwrap(),
        sample()
    );
}
