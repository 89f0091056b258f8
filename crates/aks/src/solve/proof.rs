//! Playing a search's commands in the game itself, with nothing forgotten and real dice.

use cresset_core::Dice;

use super::goal::{Fate, Target};
use crate::{adventure::Adventure, lexicon::Reading, rules::Facts, state::State};

/// Lists longer than this are not worth the time to tidy.
const TIDY_LIMIT: usize = 300;

/// Where some commands led.
pub(crate) struct Replayed {
    pub fate: Fate,
    /// How many were played before the game ended or the goal was reached.
    pub played: usize,
    pub score: i64,
    pub state: State,
    pub dice: Dice,
}

pub(crate) fn replay<'a>(
    adventure: &Adventure,
    target: &Target,
    (mut state, mut dice): (State, Dice),
    commands: impl IntoIterator<Item = &'a str>,
) -> Replayed {
    let score = |state: &State| state.score(adventure);
    let (mut fate, mut played, mut reading) = (Fate::Playing, 0, Reading::default());
    for command in commands {
        reading.read(adventure, state.room(), command);
        fate = target
            .play(adventure, &reading, &mut state, &mut dice, score)
            .fate;
        played += 1;
        if fate != Fate::Playing {
            break;
        }
    }
    Replayed {
        fate,
        played,
        score: score(&state),
        state,
        dice,
    }
}

/// Removes the commands, and pairs of commands, without which a way is still `good`.
pub(super) fn tidy(commands: &mut Vec<String>, mut good: impl FnMut(&[&str]) -> bool) {
    if commands.len() > TIDY_LIMIT {
        return;
    }
    for length in [2, 1] {
        for at in (0..commands.len()).rev() {
            if at + length < commands.len() {
                let kept = commands[..at].iter().chain(&commands[at + length..]);
                if good(&kept.map(String::as_str).collect::<Vec<_>>()) {
                    commands.drain(at..at + length);
                }
            }
        }
    }
}
