//! What is shown beside the story.

use cresset_core::{Body, Dice, Ink, Line, Panel, text::counted};

use super::narrator;
use crate::{adventure::Adventure, map::Atlas, state::State};

pub(super) fn panels(
    adventure: &Adventure,
    atlas: &Atlas,
    state: &State,
    mut dice: Dice,
    turns: u64,
) -> Vec<Panel> {
    let exits = narrator::open_exits(adventure, state, &mut dice);
    let map = Panel::new("Map", atlas.around_player(adventure, state, &exits));
    let exits: Vec<&str> = exits
        .iter()
        .map(|exit| &*adventure.directions[exit.direction.index()])
        .collect();
    let exits = (!exits.is_empty()).then(|| exits.join("  "));
    let score = format!(
        "{} after {}",
        state.score(adventure),
        counted(turns as usize, "turn")
    );
    vec![
        list("Score", [score], ""),
        list("Exits", exits, "none"),
        list(
            "Inventory",
            narrator::carried(adventure, state, &mut dice, narrator::WORN),
            "nothing",
        ),
        map,
    ]
}

fn list(title: &str, entries: impl IntoIterator<Item = String>, when_empty: &str) -> Panel {
    let mut lines: Vec<Line> = entries.into_iter().map(Line::from).collect();
    if lines.is_empty() {
        lines.push(Line::new(when_empty, Ink::DarkGrey));
    }
    Panel::new(title, Body::List(lines))
}
