//! Trying every way that the dice could fall, and finding a seed under which they fall one way.

use cresset_core::Dice;

use crate::rules::{Chance, game_dice};

/// One use of the dice, and how it came out.
#[derive(Clone, Copy, Debug)]
pub(super) enum Draw {
    Roll { percent: u8, result: bool },
    Pick { count: u32, result: u32 },
}

impl Draw {
    fn odds(self) -> f64 {
        match self {
            Self::Roll { percent, result } => {
                f64::from(if result { percent } else { 100 - percent }) / 100.0
            }
            Self::Pick { count, .. } => 1.0 / f64::from(count),
        }
    }

    fn comes_from(self, dice: &mut Dice) -> bool {
        match self {
            Self::Roll { percent, result } => dice.roll(percent) == result,
            Self::Pick { count, result } => dice.one_of(count) == result,
        }
    }
}

pub(super) fn odds(draws: &[Draw]) -> f64 {
    draws.iter().map(|draw| draw.odds()).product()
}

pub(super) fn seed_gives(seed: u64, draws: &[Draw]) -> bool {
    let mut dice = game_dice(seed);
    draws.iter().all(|draw| draw.comes_from(&mut dice))
}

/// Counts through the outcomes of a turn as an odometer does: play the turn, call `next`, and play
/// it again from the same state.
#[derive(Default)]
pub(super) struct EveryOutcome {
    pub draws: Vec<Draw>,
    used: usize,
}

impl EveryOutcome {
    fn draw(&mut self, first: Draw) -> Draw {
        if self.used == self.draws.len() {
            self.draws.push(first);
        }
        self.used += 1;
        self.draws[self.used - 1]
    }

    /// Moves on to another outcome, or says that there is none and is ready for another turn.
    pub fn next(&mut self) -> bool {
        self.used = 0;
        while let Some(last) = self.draws.last_mut() {
            match last {
                Draw::Roll { result, .. } if !*result => *result = true,
                Draw::Pick { count, result } if *result + 1 < *count => *result += 1,
                _ => {
                    self.draws.pop();
                    continue;
                }
            }
            return true;
        }
        false
    }
}

impl Chance for EveryOutcome {
    fn roll(&mut self, percent: u8) -> bool {
        matches!(
            self.draw(Draw::Roll {
                percent,
                result: false
            }),
            Draw::Roll { result: true, .. }
        )
    }

    fn one_of(&mut self, count: u32) -> u32 {
        match self.draw(Draw::Pick { count, result: 0 }) {
            Draw::Pick { result, .. } => result,
            Draw::Roll { .. } => unreachable!("a turn played again makes the same draws"),
        }
    }
}

/// Real dice that count their use.
#[derive(Clone)]
pub(super) struct Counted {
    pub dice: Dice,
    pub draws: u32,
}

impl Chance for Counted {
    fn roll(&mut self, percent: u8) -> bool {
        self.draws += 1;
        self.dice.roll(percent)
    }

    fn one_of(&mut self, count: u32) -> u32 {
        self.draws += 1;
        self.dice.one_of(count)
    }
}
