//! The monster table: ten lines of text for each monster.

use std::ops::Range;

use serde::Serialize;

use super::FormatError;

/// One kind of dungeon monster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Monster {
    /// Its name, which also names its picture.
    pub name: String,
    /// An ending if under three letters, otherwise the whole plural.
    pub plural: String,
    /// It has 9 to 11 hit points for each, and each makes it harder to hit.
    pub hit_dice: i32,
    /// The spread of the damage that a blow does.
    pub damage: i32,
    /// Its chance of hitting, before armour.
    pub to_hit: i32,
    /// The name of an attack that does four times `damage`, if it has one.
    pub special_attack: String,
    /// A letter for what it is immune to; `Z` means that it regenerates.
    pub element: String,
    /// The name of its spell, if it has one.
    pub spell: String,
    /// The spread of the spell's damage or, if negative, turns of paralysis.
    pub spell_damage: i32,
    /// How many characters the spell strikes.
    pub spell_targets: i32,
}

impl Monster {
    /// The names of the fields, in the order of the file.
    #[rustfmt::skip]
    pub const FIELDS: [&str; 10] = [
        "hit_dice", "damage", "special_attack", "element", "to_hit",
        "spell_damage", "spell_targets", "spell", "plural", "name",
    ];

    /// The fields as text, in the order of the file.
    pub fn fields(&self) -> [String; 10] {
        [
            self.hit_dice.to_string(),
            self.damage.to_string(),
            self.special_attack.clone(),
            self.element.clone(),
            self.to_hit.to_string(),
            self.spell_damage.to_string(),
            self.spell_targets.to_string(),
            self.spell.clone(),
            self.plural.clone(),
            self.name.clone(),
        ]
    }

    /// A monster from its fields, or the index of the one that is wrong and why.
    pub fn from_fields(fields: [&str; 10]) -> Result<Self, (usize, String)> {
        let number = |i: usize| {
            // Spreadsheets are fond of "12.0".
            let whole = |n: &f64| n.fract() == 0.0 && n.abs() < 1e9;
            let parsed = fields[i].trim().parse().ok().filter(whole);
            let (name, found) = (Self::FIELDS[i], fields[i]);
            let wrong = || (i, format!("{name} must be a whole number, not {found:?}"));
            parsed.map(|n| n as i32).ok_or_else(wrong)
        };
        Ok(Self {
            hit_dice: number(0)?,
            damage: number(1)?,
            special_attack: fields[2].into(),
            element: fields[3].into(),
            to_hit: number(4)?,
            spell_damage: number(5)?,
            spell_targets: number(6)?,
            spell: fields[7].into(),
            plural: fields[8].into(),
            name: fields[9].into(),
        })
    }

    /// The name of its picture's file.
    pub fn picture(&self) -> String {
        self.name.replace(' ', ".")
    }

    /// What its element letter means.
    pub fn element_name(&self) -> &str {
        match self.element.as_str() {
            "F" => "fire",
            "I" => "ice",
            "L" => "lightning",
            "R" => "radiation",
            "U" => "undead",
            "M" => "psychic",
            "P" => "poison",
            "A" => "acid",
            "Z" => "regenerates",
            other => other,
        }
    }
}

/// The monster table, weakest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Monsters(pub Vec<Monster>);

impl Monsters {
    /// The rows from which an encounter on a dungeon level, counted from 1, is drawn.
    pub fn met_on(level: u8) -> Range<usize> {
        let first = 3 * usize::from(level.saturating_sub(1));
        first..first + 4
    }

    /// The dungeon levels on which a row is met.
    pub fn levels(row: usize) -> Vec<u8> {
        let levels = 1..=super::codes::dungeon::LEVELS;
        levels.filter(|&n| Self::met_on(n).contains(&row)).collect()
    }

    /// Reads the table, as the game's sources or either DOS stores it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let bytes = super::text::trimmed(bytes);
        let text = if bytes.iter().all(|&byte| byte >= 0x80) {
            bytes.iter().map(|&byte| char::from(byte & 0x7f)).collect()
        } else {
            cresset_core::text::decode(bytes).into_owned()
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<&str> = text.trim_end_matches('\n').lines().collect();
        let (records, rest) = lines.as_chunks();
        let monster = |(row, &fields)| {
            Monster::from_fields(fields).map_err(|(field, problem)| FormatError::Line {
                line: row * 10 + field + 1,
                problem,
            })
        };
        let monsters = records.iter().enumerate().map(monster);
        let monsters = monsters.collect::<Result<Vec<_>, _>>()?;
        if !rest.is_empty() || monsters.is_empty() {
            return Err(FormatError::Line {
                line: lines.len().max(1),
                problem: format!(
                    "the table is cut off after {} of a monster's 10 lines",
                    rest.len()
                ),
            });
        }
        Ok(Self(monsters))
    }

    /// Writes the table as plain text with line feeds.
    pub fn to_bytes(&self) -> Result<Vec<u8>, FormatError> {
        let mut text = String::new();
        for (row, monster) in self.0.iter().enumerate() {
            if monster.name.is_empty() {
                return Err(FormatError::Nameless(row + 1));
            }
            for (field, name) in monster.fields().iter().zip(Monster::FIELDS) {
                // Applesoft's INPUT stops at a comma or a colon.
                let unreadable = |c: &char| !(' '..='~').contains(c) || matches!(c, ',' | ':');
                if let Some(character) = field.chars().find(unreadable) {
                    let what = format!("the {name} of monster {}", row + 1);
                    return Err(FormatError::Character { what, character });
                }
                text = text + field + "\n";
            }
        }
        Ok(text.into_bytes())
    }
}
