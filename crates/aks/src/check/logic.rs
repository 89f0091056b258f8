//! Whether some conditions can hold together.

use crate::{
    adventure::RoomId,
    condition::{Condition, Test},
};

/// After looking at this many tests, a question is given the benefit of the doubt.
const EFFORT: u32 = 50_000;

/// Some things that are known, against which conditions are tried.
#[derive(Clone, Default)]
pub(super) struct Premises(Vec<(Test, bool)>);

impl Premises {
    /// What is known in a location's rows.
    pub fn in_room(room: RoomId) -> Self {
        Self(Vec::from_iter(
            (room != RoomId::EVERYWHERE).then_some((Test::In(room), true)),
        ))
    }

    /// Replaces whatever was known about a test.
    pub fn set(&mut self, test: Test, value: bool) {
        self.0.retain(|&(known, _)| known != test);
        self.0.push((test, value));
    }

    fn value(&self, test: Test) -> Option<bool> {
        self.0
            .iter()
            .find_map(|&(known, value)| match (known, value, test) {
                _ if known == test => Some(value),
                (Test::In(_), true, Test::In(_)) => Some(false),
                (Test::Worn(a), true, Test::Carried(b)) if a == b => Some(true),
                (Test::Carried(a) | Test::Worn(a), true, Test::Here(b))
                | (Test::Here(a), true, Test::Carried(b) | Test::Worn(b))
                | (Test::Carried(a), false, Test::Worn(b))
                    if a == b =>
                {
                    Some(false)
                }
                _ => None,
            })
    }

    /// Whether each condition can have its value, all at once.
    pub fn allow(&mut self, claims: &[(&Condition, bool)]) -> bool {
        let mut effort = EFFORT;
        self.search(claims, &mut effort)
    }

    fn search(&mut self, claims: &[(&Condition, bool)], effort: &mut u32) -> bool {
        let open = match all(claims
            .iter()
            .map(|&(claim, value)| self.can_be(claim, value, effort)))
        {
            Ok(verdict) => return verdict,
            Err(_) if *effort == 0 => return true,
            Err(open) => open,
        };
        [true, false].into_iter().any(|value| {
            self.0.push((open, value));
            let allowed = self.search(claims, effort);
            self.0.pop();
            allowed
        })
    }

    /// Whether a condition can have a value, or else a test on which that depends.
    fn can_be(&self, condition: &Condition, value: bool, effort: &mut u32) -> Result<bool, Test> {
        *effort = effort.saturating_sub(1);
        match condition {
            Condition::Always | Condition::Test(Test::Chance(100..)) => Ok(value),
            Condition::Test(Test::Chance(0) | Test::NoSuchRoom(_)) => Ok(!value),
            Condition::Test(Test::Chance(_)) => Ok(true),
            Condition::Test(test) => self.value(*test).map(|known| known == value).ok_or(*test),
            Condition::Not(inner) => self.can_be(inner, !value, effort),
            Condition::All(parts) | Condition::Any(parts) => {
                let parts = parts.iter().map(|part| self.can_be(part, value, effort));
                if matches!(condition, Condition::All(_)) == value {
                    all(parts)
                } else {
                    all(parts.map(|part| part.map(|can| !can))).map(|none| !none)
                }
            }
        }
    }
}

fn all(parts: impl Iterator<Item = Result<bool, Test>>) -> Result<bool, Test> {
    let mut verdict = Ok(true);
    for part in parts {
        match part {
            Ok(false) => return part,
            Err(_) if verdict.is_ok() => verdict = part,
            _ => {}
        }
    }
    verdict
}
