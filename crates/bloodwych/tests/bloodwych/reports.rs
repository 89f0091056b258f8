//! Checking, comparing, and finding who an edit reaches.

use cresset_bloodwych::{Arms, Art, Distance, Part, Piece, Shared, View, sample};

use crate::{assert_refused, scribble};

fn words<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}

#[test]
fn check_finds_hangs_on_the_level_and_on_stairs() {
    let mut cast = sample();
    assert_eq!(cast.check(), []);
    cast.layouts[1].near[0][0][Part::Head as usize][1] = -41;
    cast.layouts[1].near[1][2][Part::Legs as usize][1] = 17;
    cast.layouts[1].lifts[2] = 60;
    let problems = words(&cast.check());
    let start = "the alternate layout would hang the game: at distance";
    assert_eq!(
        problems[0],
        format!(
            "{start} 0, facing front, the head would start at row -1, above the window (characters 3, 7, 10)"
        )
    );
    assert!(problems[1].contains(
        "facing back on stairs, the legs would start at row 63, below the bottom row, 62"
    ));
    assert!(problems[2].contains("the raised right arm would start"));
    assert_refused(cast.to_extracted(), "would hang the game");
    assert!(cast.to_project().is_ok());
}

#[test]
fn check_follows_a_champion_into_armour() {
    let mut cast = sample();
    cast.characters[2].body = 5;
    assert_eq!(
        words(&cast.check()),
        [
            "character 2 is a champion with body 5, which plate armour turns into body 11, which does not exist"
        ]
    );
}

#[test]
fn diff_names_each_change_and_who_it_shows_on() {
    let old = sample();
    let mut new = old.clone();
    assert_eq!(old.diff(&new), Default::default());
    new.characters[4].head = 0;
    new.add_character(1).unwrap();
    scribble(
        &mut new,
        Art::Block(old.bodies[10].blocks[0]),
        Piece::Legs,
        1,
    );
    let diff = old.diff(&new);
    let changes = words(&diff.changes);
    assert_eq!(
        changes[..2],
        ["character 4: head 3 -> 0", "character 12: added"]
    );
    assert!(
        changes[2].ends_with("pixels changed in 12 pictures (characters 3, 7, 10 in armour)"),
        "{changes:?}"
    );
    assert_eq!(
        diff.look_different.to_string(),
        "character 4, and characters 3, 7, 10 in armour"
    );
}

#[test]
fn users_are_those_whose_look_changes() {
    let old = sample();
    for (index, block) in old.blocks.iter().enumerate() {
        let mut new = old.clone();
        scribble(&mut new, Art::Block(index), block.piece, 3);
        assert_eq!(
            old.diff(&new).look_different,
            old.users(Shared::Art(Art::Block(index))),
            "{}",
            block.name
        );
    }
}

#[test]
fn a_part_moves_where_it_is_put_unless_the_game_would_hang() {
    let mut cast = sample();
    let raised = View {
        arms: Arms::Both,
        ..View::of(0)
    };
    let far = View {
        distance: Distance::ALL[5],
        ..View::of(0)
    };
    for (view, part) in [
        (View::of(0), Part::Head),
        (raised, Part::LeftArm),
        (far, Part::Figure),
    ] {
        cast.move_part(&view, part, [70, 20]).unwrap();
        assert_eq!(
            cast.place(&view)
                .unwrap()
                .find(|placed| placed.part == part)
                .unwrap()
                .at,
            [70, 20]
        );
    }
    let before = cast.clone();
    assert_refused(
        cast.move_part(&View::of(0), Part::Head, [70, -1]),
        "the game would hang",
    );
    assert_eq!(cast, before);
}
