//! Drawing, sheets and turn-arounds.

use std::collections::HashMap;

use cresset_bloodwych::{
    ArmourObject, Arms, Art, CLEAR, Distance, Facing, Selection, Sprite, View, Window, sample,
};
use proptest::prelude::*;
use sha2::{Digest, Sha256};

use crate::{assert_refused, extracted, folder, read};

#[test]
#[ignore = "needs CRESSET_SHARED"]
fn every_recorded_view_matches_the_game() {
    let cast = read(&extracted()).unwrap();
    let mut rows = 0;
    for name in ["expected.csv", "armour.csv", "placed.csv"] {
        let path = folder("CRESSET_SHARED")
            .join("bloodwych/expected")
            .join(name);
        for row in csv::Reader::from_path(path).unwrap().deserialize() {
            let row: HashMap<String, String> = row.unwrap();
            let number = |column: &str| row.get(column).map(|text| text.parse::<i32>().unwrap());
            let view = View {
                character: row["character"].parse().unwrap(),
                distance: row["distance"].parse().unwrap(),
                facing: row["facing"].parse().unwrap(),
                arms: row["arms"].parse().unwrap(),
                armour: row.get("armour").map(|object| object.parse().unwrap()),
                anchor: number("anchor_x")
                    .zip(number("anchor_y"))
                    .map(|(x, y)| [x as i8, y as i8]),
                bottom: number("bottom").unwrap_or(75) as u8,
            };
            let window = cast.draw(&view).unwrap();
            let [left, top] = cast.anchor(&view).map(i32::from);
            let found = window.bounds().map_or([0; 4], |b| {
                [
                    b.width as i32,
                    b.height as i32,
                    b.x as i32 - left,
                    b.y as i32 - top,
                ]
            });
            assert_eq!(
                found.map(Some),
                ["width", "height", "x", "y"].map(number),
                "{view:?}"
            );
            let pixels = window.rows(window.bounds().unwrap_or_default()).flatten();
            let pixels: Vec<u8> = pixels
                .map(|&pixel| if pixel == CLEAR { 255 } else { pixel })
                .collect();
            assert_eq!(
                hex::encode(Sha256::digest(pixels)),
                row["sha256"],
                "{view:?}"
            );
            rows += 1;
        }
    }
    assert_eq!(rows, 19_078);
}

#[test]
fn inks_replace_all_at_once_and_can_make_holes() {
    let mut cast = sample();
    let far = View {
        distance: Distance::ALL[4],
        facing: Facing::Left,
        ..View::of(0)
    };
    let placed = cast.place(&far).unwrap().next().unwrap();
    let (art, [x, y]): (Art, _) = (placed.art, placed.at.map(|at| at as usize));
    cast.set_sprite(art, 1, Sprite::new([std::array::from_fn(|x| x as u8)]));
    cast.characters[0].inks[4] = [4, 8, CLEAR, 0];
    let mut inked = [4, 1, 2, 3, 8, 5, 6, 7, CLEAR, 9, 10, 11, 0, 13, 14, CLEAR];
    assert_eq!(cast.draw(&far).unwrap().0[y][x..x + 16], inked);
    inked.reverse();
    assert_eq!(
        cast.draw(&View {
            facing: Facing::Right,
            ..far
        })
        .unwrap()
        .0[y][x..x + 16],
        inked
    );
}

#[test]
fn only_champions_show_armour() {
    let mut cast = sample();
    crate::grow(&mut cast, 17, 7, 11);
    cast.characters[16] = cast.characters[0].clone();
    let in_plate = |character| {
        cast.draw(&View {
            armour: Some(ArmourObject::ALL[2]),
            ..View::of(character)
        })
        .unwrap()
    };
    assert_ne!(in_plate(0), cast.draw(&View::of(0)).unwrap());
    assert_eq!(in_plate(16), cast.draw(&View::of(0)).unwrap());
}

#[test]
fn views_that_hang_the_game_are_refused() {
    let cast = sample();
    assert_refused(
        cast.draw(&View {
            anchor: Some([56, 10]),
            ..View::of(0)
        }),
        "head of character 0 would start at row -9",
    );
    assert_refused(
        cast.draw(&View {
            bottom: 30,
            ..View::of(0)
        }),
        "below the bottom row, 30",
    );
    assert_refused(cast.draw(&View::of(12)), "there is no character 12");
}

#[test]
fn each_cell_of_a_sheet_is_its_view() {
    let cast = sample();
    let selection = Selection {
        characters: vec![3, 1],
        arms: vec![Arms::Both],
        ..Selection::all(&cast)
    };
    let sheet = cast.sheet(&selection, Some(5)).unwrap();
    let views = [3, 1]
        .into_iter()
        .flat_map(|character| View::of(character).all_round());
    let views: Vec<View> = views.filter(|view| view.arms == Arms::Both).collect();
    let cell = cast.common_bounds(&views).unwrap();
    assert_eq!(
        (sheet.views(), sheet.picture.width as usize),
        (48, 5 * cell.width)
    );
    for (index, view) in views.iter().enumerate() {
        let lines = sheet
            .picture
            .pixels
            .chunks(5 * cell.width)
            .skip(index / 5 * cell.height)
            .take(cell.height);
        assert!(
            lines
                .map(|line| &line[index % 5 * cell.width..][..cell.width])
                .eq(cast.draw(view).unwrap().rows(cell))
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_clipped_figure_is_the_whole_one_moved_and_cut(view in 0..12 * 96_usize, x in -40..=110_i8, bottom in 54..76_u8) {
        static CAST: std::sync::LazyLock<cresset_bloodwych::Cast> = std::sync::LazyLock::new(sample);
        let view = crate::every_view(&CAST).nth(view).unwrap();
        let [middle, y] = CAST.anchor(&view);
        let whole = CAST.draw(&view).unwrap();
        let expected = Window(std::array::from_fn(|row| std::array::from_fn(|column| {
            let from = (column + middle as usize).wrapping_add_signed(-isize::from(x));
            whole.0[row].get(from).copied().filter(|_| row <= bottom.into()).unwrap_or(CLEAR)
        })));
        let clipped = View { anchor: Some([x, y]), bottom, ..view };
        prop_assert!(CAST.draw(&clipped).unwrap() == expected);
    }
}
