//! What is sent to the 20-column display of a serial terminal.

use cresset_core::{Dice, text};

use super::narrator;
use crate::{adventure::Adventure, rules::Facts, state::State};

const COLUMNS: usize = 20;
/// Closes a frame. Nothing else that is sent is outside ASCII.
const END: u8 = 0xFF;

/// The exits, the score and the inventory. The device pages through it four lines at a time.
pub(super) fn frame(adventure: &Adventure, state: &State, mut dice: Dice) -> Vec<u8> {
    let exits = adventure
        .room(state.room())
        .exits
        .iter()
        .filter(|exit| exit.when.holds(state, &mut dice));
    let exits: Vec<&str> = exits
        .map(|exit| &*adventure.directions[exit.direction.index()])
        .collect();
    let carried = ascii(&narrator::carried(adventure, state, &mut dice, None).join(", "));
    let carried = text::wrap(
        if carried.is_empty() {
            "Nothing!"
        } else {
            &carried
        },
        COLUMNS,
    )
    .join("\n");
    let (exits, rule, score) = (
        ascii(&exits.join(", ")),
        "-".repeat(COLUMNS),
        state.score(adventure),
    );
    let mut frame =
        format!(" Exits: {exits}  \n{rule}\n\nScore:{score}\nInventory:\n{carried}").into_bytes();
    frame.push(END);
    frame
}

fn ascii(text: &str) -> String {
    text.chars()
        .map(text::printable_char)
        .map(|c| if c.is_ascii() { c } else { '?' })
        .collect()
}
