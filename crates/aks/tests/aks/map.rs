use std::collections::BTreeSet;

use cresset_aks::{Atlas, BUILT_IN};
use proptest::prelude::*;

use crate::{load, seeded};

/// Where each room is pinned in the Graphviz form.
fn positions(text: &str) -> Vec<(i32, i32)> {
    let adventure = load(text);
    let dot = Atlas::new(&adventure).to_graphviz(&adventure);
    let pairs = dot
        .split("pos=\"")
        .skip(1)
        .map(|rest| rest.split_once('!').unwrap().0.split_once(',').unwrap());
    pairs
        .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
        .collect()
}

#[test]
fn rooms_lie_where_the_compass_says() {
    let found = positions("L,1|C,north,*,2|C,SE,*,3|L,2|L,3|L,4|C,E,*,1|O,0|P,1");
    assert_eq!(found, [(0, 0), (0, 2), (3, -2), (-3, 0)]);
}

#[test]
fn locked_and_one_way_exits_and_objects_are_marked() {
    let adventure = load("L,1|C,N,*F1,2|C,E,*,3|L,2|C,S,*,1|L,3|O,0|P,1|O,1|N,anvil,*|P,3");
    let svg = Atlas::new(&adventure).to_svg(&adventure);
    let drawing = svg.split_once("</g>").unwrap().1;
    assert_eq!(
        [" locked\"", " one-way\"", ">anvil<"].map(|mark| drawing.matches(mark).count()),
        [1, 1, 1]
    );
}

#[test]
fn a_games_text_stays_text() {
    let adventure =
        load("L,1|D,*,<script>&\"\u{1b}\u{ffff}\\N|C,<b>,*,1|O,0|P,1|O,1|D,*,</text><a>|P,1");
    let atlas = Atlas::new(&adventure);
    for drawing in [atlas.to_svg(&adventure), atlas.to_graphviz(&adventure)] {
        assert!(
            drawing.contains("&lt;script&gt;&amp;&quot;") && drawing.contains("&lt;B&gt;"),
            "{drawing}"
        );
        assert!(
            !["<script", "<B>", "<a>", "\u{1b}", "\u{ffff}"]
                .iter()
                .any(|raw| drawing.contains(raw))
        );
    }
}

#[test]
fn the_built_in_adventure_has_a_square_for_each_room() {
    assert_eq!(
        BTreeSet::from_iter(positions(BUILT_IN)).len(),
        load(BUILT_IN).room_count()
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_two_rooms_share_a_square(exits in prop::collection::vec(prop::collection::vec(("N|S|E|W|NE|U|D|IN|HOP", 1..=40u32), 0..4), 40)) {
        let room = |(number, exits): (usize, &Vec<(String, u32)>)| {
            format!("L,{}|", number + 1) + &exits.iter().map(|(way, to)| format!("C,{way},*,{to}|")).collect::<String>()
        };
        let text = exits.iter().enumerate().map(room).collect::<String>() + "O,0|P,1";
        prop_assert_eq!(BTreeSet::from_iter(positions(&text)).len(), 40);
    }
}
