//! Dead ends that lie too deep for an exact search, found by straying from a known win.
//!
//! At each step of the win, each other command is tried, and then waiting until the counters run
//! out. A state from which even the hopeful [`Outlook`](crate::outlook) sees no goal is certainly a
//! dead end, though there may be a shorter way to it.

use super::{
    Commands,
    goal::Fate,
    proof::{replay, tidy},
    space::Space,
};
use crate::{
    adventure::CounterId,
    lexicon::Reading,
    rules::{Facts, World, game_dice},
    state::State,
};

/// The work that probing may take.
const EFFORT: u64 = 100_000_000;
/// The most turns that are waited.
const WAIT_LIMIT: usize = 1000;

pub(super) fn add_dead_ends(
    space: &mut Space,
    start: &State,
    win: &[String],
    seed: u64,
    found: &mut Vec<Commands>,
) {
    let until = space.work + EFFORT;
    let (mut words, mut penalty, mut dice) = (space.start.clone(), 0, game_dice(seed));
    let mut options = Vec::new();
    for (done, next) in win.iter().enumerate() {
        space.commands(&words, false, &mut options);
        for &option in &options {
            let (mut words, mut penalty, mut dice) = (words.clone(), penalty, dice.clone());
            let mut played = space.play(option, &mut words, &mut penalty, &mut dice);
            let mut waits = 0;
            let mut line = played.trigger.map(|id| space.adventure.trigger(id).line);
            let is_new = |line| found.iter().all(|known| known.line != line);
            let mut hopeless = played.fate == Fate::Playing
                && is_new(line)
                && space.prospect(&words, penalty).is_none();
            if !hopeless && is_new(None) {
                while played.fate == Fate::Playing
                    && waits < WAIT_LIMIT
                    && space
                        .layout
                        .open(&mut words, 0)
                        .next_running(CounterId(0))
                        .is_some()
                {
                    played = space.play(options[0], &mut words, &mut penalty, &mut dice);
                    waits += 1;
                }
                line = None;
                hopeless = waits > 0
                    && played.fate == Fate::Playing
                    && space.prospect(&words, penalty).is_none();
            }
            if hopeless {
                let mut commands = [
                    &win[..done],
                    &[space.text(option)],
                    &vec![space.text(options[0]); waits],
                ]
                .concat();
                let mut is_dead_end = |commands: &[&str]| {
                    let end = replay(
                        &space.adventure,
                        &space.target,
                        (start.clone(), game_dice(seed)),
                        commands.iter().copied(),
                    );
                    let words = space.layout.pack(&space.adventure, &end.state);
                    end.fate == Fate::Playing && space.prospect(&words, penalty).is_none()
                };
                if is_dead_end(&commands.iter().map(String::as_str).collect::<Vec<_>>()) {
                    tidy(&mut commands, is_dead_end);
                    found.push(Commands {
                        commands,
                        seed,
                        line,
                    });
                }
            }
        }
        let mut world = space.layout.open(&mut words, penalty);
        let reading = Reading::of(&space.adventure, world.room(), next);
        space
            .target
            .play(&space.adventure, &reading, &mut world, &mut dice, |world| {
                world.score()
            });
        penalty = world.penalty;
        if space.work > until {
            return;
        }
    }
}
