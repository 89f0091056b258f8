//! A run of seeds, as the command line gives it.

use std::{ops::RangeInclusive, str::FromStr};

/// One seed, or all from a first to a last.
#[derive(Clone)]
pub struct Seeds(pub RangeInclusive<u64>);

/// More than anyone waits for, and few enough that a result for each fits in memory.
const MOST: u64 = 1_000_000;

impl Seeds {
    pub fn count(&self) -> u64 {
        self.0.end() - self.0.start() + 1
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let (Ok(first), Ok(last)) = (first.trim().parse::<u64>(), last.trim().parse::<u64>())
        else {
            return Err("give one seed, or the first and last, as in 1-200".into());
        };
        match last.checked_sub(first) {
            None => Err(format!(
                "the first seed comes after the last; try {last}-{first}"
            )),
            Some(MOST..) => Err(format!("at most {MOST} seeds can be taken at once")),
            Some(_) => Ok(Self(first..=last)),
        }
    }
}
