//! Dice formulas. `R(n)` is a number from 0 to `n - 1`, `3R(n)` is three of them, and `P` is power.

use cresset_core::Dice;

/// A formula from a table, such as `5 + 3R(4+P/23)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll(pub &'static [Term]);

/// One term of a [`Roll`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// How many times it is added.
    pub times: i32,
    /// Whether it is a die, or just its size.
    pub rolled: bool,
    /// Its size at no power.
    pub size: i32,
    /// The power that adds one to the size; 0 if power does nothing.
    pub power_per_step: i32,
    /// Each result is divided by this.
    pub over: i32,
}

impl Term {
    fn size_at(&self, power: i32) -> i32 {
        self.size + power.checked_div(self.power_per_step).unwrap_or(0)
    }
}

impl Roll {
    /// Rolls it at a power.
    pub fn roll(self, dice: &mut Dice, power: i32) -> i32 {
        let mut total = 0;
        for term in self.0 {
            let size = term.size_at(power);
            for _ in 0..term.times {
                total += if term.rolled { dice.r(size) } else { size } / term.over;
            }
        }
        total
    }

    /// The least that it can give.
    pub fn min(self, power: i32) -> i32 {
        let fixed = self.0.iter().filter(|term| !term.rolled);
        fixed
            .map(|term| term.times * (term.size_at(power) / term.over))
            .sum()
    }

    /// The most that it can give.
    pub fn max(self, power: i32) -> i32 {
        let most = |term: &Term| (term.size_at(power) - i32::from(term.rolled)).max(0) / term.over;
        self.0.iter().map(|term| term.times * most(term)).sum()
    }

    /// Halfway between the least and the most, which is the mean but for rounding.
    pub fn mean(self, power: i32) -> f32 {
        (self.min(power) + self.max(power)) as f32 / 2.0
    }
}

/// The rolls that the rules are written in.
pub trait Rolls {
    /// From 0 to `n - 1`; 0 if `n` is not positive.
    fn r(&mut self, n: i32) -> i32;

    /// The sum of several such rolls.
    fn rolls(&mut self, times: i32, n: i32) -> i32 {
        (0..times).map(|_| self.r(n)).sum()
    }

    /// From `low` to `high`, both included.
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.r(high - low + 1)
    }

    /// True in so many cases of a hundred.
    fn percent(&mut self, chance: i32) -> bool {
        self.r(100) < chance
    }

    /// What a plus adds: from 0 to the plus, whichever its sign.
    fn bonus(&mut self, plus: i32) -> i32 {
        plus.signum() * self.r(plus.abs() + 1)
    }

    /// One of some choices, of which there must be at least one.
    fn among<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.r(choices.len() as i32) as usize]
    }

    /// One of some choices, in proportion to its weight; `None` if none has any.
    fn weighted<T: Copy>(&mut self, choices: &[T], weight: impl Fn(T) -> i32) -> Option<T> {
        let mut left = self.r(choices.iter().map(|&choice| weight(choice).max(0)).sum());
        choices.iter().copied().find(|&choice| {
            left -= weight(choice).max(0);
            left < 0
        })
    }
}

impl Rolls for Dice {
    #[inline]
    fn r(&mut self, n: i32) -> i32 {
        self.below(n.max(0) as u32) as i32
    }
}
