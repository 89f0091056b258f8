//! Conditions: `*C1.-(F2/L3)`.
//!
//! `-` (not) binds tightest, then `.` (and), then `/` (or). They are evaluated from the left and
//! stop early, which decides when the dice are rolled.

use crate::{
    adventure::{FlagId, ObjectId, Place, RoomId},
    rules::{Chance, Facts},
};

/// How deep brackets may nest.
pub const DEPTH_LIMIT: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Always,
    Test(Test),
    Not(Box<Condition>),
    All(Box<[Condition]>),
    Any(Box<[Condition]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Test {
    Carried(ObjectId),
    Here(ObjectId),
    Worn(ObjectId),
    In(RoomId),
    Visited(RoomId),
    Flag(FlagId),
    /// True this many times in 100.
    Chance(u8),
    /// `L` or `V` of a location that the player can never be in.
    NoSuchRoom(u32),
}

impl Test {
    #[inline]
    fn holds(self, facts: &impl Facts, chance: &mut impl Chance) -> bool {
        match self {
            Self::Carried(object) => facts.place(object) == Place::Carried,
            Self::Here(object) => facts.place(object) == Place::Room(facts.room()),
            Self::Worn(object) => facts.worn(object),
            Self::In(room) => facts.room() == room,
            Self::Visited(room) => facts.visited(room),
            Self::Flag(flag) => facts.flag(flag),
            Self::Chance(0) | Self::NoSuchRoom(_) => false,
            Self::Chance(100..) => true,
            Self::Chance(percent) => chance.roll(percent),
        }
    }
}

impl Condition {
    #[inline]
    pub fn holds(&self, facts: &impl Facts, chance: &mut impl Chance) -> bool {
        match self {
            Self::Always => true,
            Self::Test(test) => test.holds(facts, chance),
            _ => self.compound_holds(facts, chance),
        }
    }

    fn compound_holds(&self, facts: &impl Facts, chance: &mut impl Chance) -> bool {
        match self {
            Self::Not(inner) => !inner.holds(facts, chance),
            Self::All(parts) => parts.iter().all(|part| part.holds(facts, chance)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(facts, chance)),
            Self::Always | Self::Test(_) => self.holds(facts, chance),
        }
    }

    /// Calls `each` with every test, and whether its being true helps the whole to be true.
    pub fn each_test(&self, each: &mut impl FnMut(Test, bool)) {
        self.walk(true, each);
    }

    /// Whether it may use the dice.
    pub fn rolls(&self) -> bool {
        let mut rolls = false;
        self.each_test(&mut |test, _| rolls |= matches!(test, Test::Chance(1..100)));
        rolls
    }

    fn walk(&self, helps: bool, each: &mut impl FnMut(Test, bool)) {
        match self {
            Self::Always => {}
            Self::Test(test) => each(*test, helps),
            Self::Not(inner) => inner.walk(!helps, each),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().for_each(|part| part.walk(helps, each));
            }
        }
    }

    /// Reads a condition. `test` turns an upper-case letter and a number into a test.
    pub fn parse(
        text: &str,
        test: impl FnMut(char, u32) -> Result<Test, String>,
    ) -> Result<Self, String> {
        // The original manual prints its longest example with a full stop for the star.
        let Some(rest) = text.strip_prefix(['*', '.']) else {
            return Err("the condition does not start with *".into());
        };
        let mut parser = Parser { rest, test };
        if parser.peek().is_none() {
            return Ok(Self::Always);
        }
        let condition = parser.any(0)?;
        match parser.peek() {
            None => Ok(condition),
            Some(')') => Err("the condition closes a bracket that was never opened".into()),
            Some(other) => Err(format!("the condition has {other} where . or / should be")),
        }
    }
}

struct Parser<'a, F> {
    rest: &'a str,
    test: F,
}

type Parsed = Result<Condition, String>;

impl<F: FnMut(char, u32) -> Result<Test, String>> Parser<'_, F> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let next = self.peek().filter(|&c| wanted(c))?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, sign: char) -> bool {
        self.take(|c| c == sign).is_some()
    }

    fn any(&mut self, depth: usize) -> Parsed {
        self.joined('/', Condition::Any, |parser| {
            parser.joined('.', Condition::All, |parser| parser.term(depth))
        })
    }

    fn joined(
        &mut self,
        sign: char,
        join: fn(Box<[Condition]>) -> Condition,
        part: impl Fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let first = part(self)?;
        if self.peek() != Some(sign) {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(sign) {
            parts.push(part(self)?);
        }
        Ok(join(parts.into()))
    }

    fn term(&mut self, depth: usize) -> Parsed {
        let mut negated = false;
        while self.eat('-') {
            negated = !negated;
        }
        let term = if self.eat('(') {
            if depth == DEPTH_LIMIT {
                return Err(format!(
                    "the condition nests brackets more than {DEPTH_LIMIT} deep"
                ));
            }
            let inner = self.any(depth + 1)?;
            if !self.eat(')') {
                return Err("the condition has a bracket that is not closed".into());
            }
            inner
        } else {
            Condition::Test(self.test()?)
        };
        Ok(if negated {
            Condition::Not(Box::new(term))
        } else {
            term
        })
    }

    fn test(&mut self) -> Result<Test, String> {
        let Some(letter) = self.take(char::is_alphabetic) else {
            return Err(match self.peek() {
                Some(other) => format!("the condition has {other} where a test should be"),
                None => "the condition ends where a test should be".into(),
            });
        };
        let mut number = None;
        while let Some(digit) = self.take(|c| c.is_ascii_digit()) {
            let shifted = number.unwrap_or(0u32).checked_mul(10);
            let sum = shifted.and_then(|n| n.checked_add(digit as u32 - '0' as u32));
            number = Some(sum.ok_or_else(|| format!("the number after {letter} is too large"))?);
        }
        let number = number.ok_or_else(|| format!("the test {letter} has no number"))?;
        (self.test)(letter.to_ascii_uppercase(), number)
    }
}
