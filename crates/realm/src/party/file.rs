//! The saved party: 172 lines, one value to a line, the same in both editions.

use std::{ops::RangeInclusive, str::FromStr};

use strum::VariantNames;

use super::{Character, Party, REALMS, travel};

const LINES: usize = 172;
/// The game would read a longer line, but has no room in memory for many.
const LONGEST: usize = 40;

/// Why some text is not a party.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum PartyError {
    /// A line is not what belongs there.
    #[error("line {line} should be {wanted}, but it is {found:?}")]
    #[diagnostic(help(
        "a party has {LINES} lines of one value each, and every empty line stands for a free place; \
         `cresset realm party export` writes one to start from"
    ))]
    Line {
        /// From 1.
        line: usize,
        /// What belongs there.
        wanted: String,
        /// What is there.
        found: String,
    },
    /// It stops too soon.
    #[error("it ends before line {line}, which should be {wanted}")]
    #[diagnostic(help("a party has {LINES} lines; copy the whole file again"))]
    CutOff {
        /// From 1.
        line: usize,
        /// What belongs there.
        wanted: String,
    },
}

struct Reader<'a> {
    lines: std::str::Lines<'a>,
    line: usize,
    /// Whose values are being read: "the second character's".
    whose: String,
    /// What was read, as the game would have written it.
    tidy: String,
}

impl Reader<'_> {
    fn take<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, PartyError> {
        self.line += 1;
        let (line, wanted) = (self.line, || format!("{} {what}", self.whose));
        let found = self.lines.next().ok_or_else(|| PartyError::CutOff {
            line,
            wanted: wanted(),
        })?;
        // A spreadsheet may put a value in quotes, which the game's INPUT would drop too.
        let value = found.trim();
        let value = value
            .strip_prefix('"')
            .and_then(|v| v.strip_suffix('"'))
            .unwrap_or(value);
        let value = value.to_ascii_uppercase();
        let parsed = parse(&value).ok_or_else(|| PartyError::Line {
            line,
            wanted: wanted(),
            found: found.chars().take(LONGEST + 1).collect(),
        })?;
        self.tidy.extend([&value, "\n"]);
        Ok(parsed)
    }

    fn words(&mut self, what: &str, may_be_empty: bool) -> Result<String, PartyError> {
        let what = format!("{what} (up to {LONGEST} plain characters, with no comma)");
        self.take(&what, |text| {
            let plain = text
                .bytes()
                .all(|byte| matches!(byte, b' '..=b'~') && byte != b',');
            (plain && text.len() <= LONGEST && (may_be_empty || !text.is_empty()))
                .then(|| text.to_owned())
        })
    }

    /// An item, a spell or an empty place. A number there means that a line is missing above.
    fn thing(&mut self, what: &str) -> Result<String, PartyError> {
        let thing = self.words(what, true)?;
        match thing.parse::<i32>() {
            Ok(_) => Err(PartyError::Line {
                line: self.line,
                wanted: format!("{} {what}, or empty", self.whose),
                found: thing,
            }),
            Err(_) => Ok(thing),
        }
    }

    fn things(&mut self, what: &str, count: usize) -> Result<Vec<String>, PartyError> {
        let all = (1..=count).map(|n| self.thing(&format!("{what} {n} of {count}")));
        all.filter(|thing| thing != &Ok(String::new())).collect()
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i16>) -> Result<i16, PartyError> {
        let what = format!(
            "{what} (a whole number from {} to {})",
            range.start(),
            range.end()
        );
        self.take(&what, |text| {
            text.parse().ok().filter(|n| range.contains(n))
        })
    }

    fn count(&mut self, what: &str) -> Result<i16, PartyError> {
        self.number(what, 0..=i16::MAX)
    }

    fn choice<T: FromStr + VariantNames>(&mut self, what: &str) -> Result<T, PartyError> {
        self.take(&format!("{what} ({})", T::VARIANTS.join(", ")), |text| {
            text.parse().ok()
        })
    }

    fn character(&mut self, ordinal: &str) -> Result<Character, PartyError> {
        self.whose = format!("the {ordinal} character's");
        Ok(Character {
            name: self.words("name", false)?,
            race: self.choice("race")?,
            class: self.choice("class")?,
            experience: self.count("experience")?,
            hit_points: self.count("hit points")?,
            max_hit_points: self.count("most hit points")?,
            strength: self.count("strength")?,
            intelligence: self.count("intelligence")?,
            wisdom: self.count("wisdom")?,
            agility: self.count("agility")?,
            stamina: self.count("stamina")?,
            charisma: self.count("charisma")?,
            armour: self.thing("readied armour")?,
            weapon: self.thing("readied weapon")?,
            spell: self.thing("readied spell")?,
            // The game counts experience up to this level in 16 bits.
            max_level: self.number("highest level", 1..=33)?,
            items: self.things("item", 8)?,
            spells: self.things("spell", 16)?,
        })
    }

    fn party(&mut self) -> Result<Party, PartyError> {
        let characters =
            ["first", "second", "third", "fourth"].map(|ordinal| self.character(ordinal));
        let characters = characters.into_iter().collect::<Result<_, _>>()?;
        self.whose = "the party's".into();
        let mut party = Party {
            characters,
            x: self.number("x", 0..=79)? as u8,
            y: self.number("y", 0..=79)? as u8,
            gold: self.number("gold", -i16::MAX..=i16::MAX)?,
            food: self.take("food (a number from 0 to 99999)", |text| {
                text.parse()
                    .ok()
                    .filter(|food| (0.0..=99_999.0).contains(food))
            })?,
            travel: self.take("way of travel (0, 16 or 32)", |text| {
                travel(text.parse().ok()?)
            })?,
            realm: self.take(&format!("realm ({})", REALMS.join(", ")), |text| {
                REALMS.contains(&text).then(|| text.to_owned())
            })?,
            flags: [0; 6],
        };
        for (flag, n) in party.flags.iter_mut().zip(1..) {
            *flag = self.number(&format!("story flag {n} of 6"), 0..=32)?;
        }
        Ok(party)
    }
}

impl Party {
    /// Reads a saved party, as the game, an emulator's disk tool or an editor wrote it.
    pub fn parse(bytes: &[u8]) -> Result<Self, PartyError> {
        Ok(Self::parse_and_tidy(bytes)?.0)
    }

    /// Also gives the file as the game would have written it, but with LF endings.
    pub fn parse_and_tidy(bytes: &[u8]) -> Result<(Self, String), PartyError> {
        // A file copied raw from a DOS 3.3 disk has bit 7 set throughout, and zeros after its end.
        let stored = bytes.split(|&byte| byte == 0).next().unwrap_or(bytes);
        let text = match stored.contains(&0x8D) && stored.iter().all(|byte| !byte.is_ascii()) {
            true => stored.iter().map(|byte| char::from(byte & 0x7F)).collect(),
            false => cresset_core::text::decode(bytes),
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let start = text.trim_start();
        let mut reader = Reader {
            lines: start.lines(),
            line: text[..text.len() - start.len()].matches('\n').count(),
            whose: String::new(),
            tidy: String::new(),
        };
        Ok((reader.party()?, reader.tidy))
    }
}
