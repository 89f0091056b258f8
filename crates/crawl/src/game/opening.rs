//! The opening screen: class, name, seed and mode.

use cresset_core::{Grid, Ink, Key, Launch, Point, View, fingerprint, text::capitalised};
use serde::{Deserialize, Serialize};

use super::{
    listing::{Listing, Row},
    run::Run,
};
use crate::{content::Class, rules::Setup};

const LONGEST_NAME: usize = 20;
const LONGEST_SEED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Field {
    Name,
    Seed,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Opening {
    name: String,
    pub seed: u64,
    /// What the seed goes back to when the daily one is turned off.
    own_seed: u64,
    today: u32,
    practice: bool,
    hints: bool,
    cursor: usize,
    typing: Option<(Field, String)>,
}

pub(super) fn key_for(class: Class) -> char {
    char::from(b'a' + class as u8)
}

impl Opening {
    pub fn new(launch: &Launch) -> Self {
        let seed = launch.seed;
        Self {
            name: "Adventurer".into(),
            seed,
            own_seed: seed,
            today: launch.today,
            practice: false,
            hints: launch.first_game,
            cursor: 0,
            typing: None,
        }
    }

    /// Whether something has been typed that a Return would accept.
    pub fn has_typed(&self) -> bool {
        self.typing
            .as_ref()
            .is_some_and(|(_, typed)| !typed.is_empty())
    }

    /// Returns the game once a class has been chosen.
    pub fn press(&mut self, key: Key) -> Option<Run> {
        if self.typing.is_some() {
            self.type_key(key);
            return None;
        }
        let listing = self.listing();
        let letter = match key {
            Key::Char(letter) => letter.to_ascii_lowercase(),
            Key::Return => listing.key_at(self.cursor)?,
            _ => {
                self.cursor = listing.moved(self.cursor, key);
                return None;
            }
        };
        match letter {
            'n' => self.typing = Some((Field::Name, String::new())),
            's' => self.typing = Some((Field::Seed, String::new())),
            'y' => {
                self.seed = if self.is_daily() {
                    self.own_seed
                } else {
                    self.today.into()
                }
            }
            'm' => self.practice ^= true,
            'h' => self.hints ^= true,
            _ => {}
        }
        let class = Class::ALL
            .into_iter()
            .find(|&class| letter == key_for(class) || class.name.starts_with(letter))?;
        Some(Run::new(
            Setup::new(self.seed, class),
            self.name.clone(),
            self.practice,
            self.hints,
        ))
    }

    fn is_daily(&self) -> bool {
        self.seed == u64::from(self.today) && self.today != 0
    }

    fn type_key(&mut self, key: Key) {
        let Some((field, typed)) = &mut self.typing else {
            return;
        };
        let longest = if *field == Field::Name {
            LONGEST_NAME
        } else {
            LONGEST_SEED
        };
        match key {
            // The grid has one column for each character, which Latin-1 is sure to keep to.
            Key::Char(letter @ (' '..='~' | '¡'..='¬' | '®'..='ÿ'))
                if typed.chars().count() < longest =>
            {
                typed.push(letter)
            }
            Key::Backspace => _ = typed.pop(),
            Key::Esc => self.typing = None,
            Key::Return => {
                match (*field, typed.trim()) {
                    (_, "") => {}
                    (Field::Name, name) => self.name = name.into(),
                    (Field::Seed, seed) => {
                        self.seed = seed.parse().unwrap_or_else(|_| {
                            fingerprint(&[], seed.to_lowercase().as_bytes()) % 1_000_000_000
                        });
                        self.own_seed = self.seed;
                    }
                }
                self.typing = None;
            }
            _ => {}
        }
    }

    pub fn listing(&self) -> Listing {
        let shown = |field, value: String| match &self.typing {
            Some((typing, typed)) if *typing == field => format!("{typed}_"),
            _ => value,
        };
        let switch = |on| if on { "on" } else { "off" };
        let mut rows = vec![
            Row::text(
                "Fetch the Orb of Zot from the bottom of Hell, and carry it back to daylight.",
                Ink::LightGrey,
            ),
            Row::text(
                "After Linley Henzell's Dungeon Crawl of 1997.",
                Ink::DarkGrey,
            ),
            Row::blank(),
            Row::heading("Choose a class to begin"),
        ];
        rows.extend(Class::ALL.map(|class| {
            Row::keyed(
                key_for(class),
                format!("{:<9}{}", capitalised(class.name), class.about),
                Ink::White,
            )
        }));
        rows.extend([
            Row::blank(),
            Row::heading("Or first change"),
            Row::keyed(
                'n',
                format!("Name        {}", shown(Field::Name, self.name.clone())),
                Ink::LightGrey,
            ),
            Row::keyed(
                's',
                format!("Seed        {}", shown(Field::Seed, self.seed.to_string())),
                Ink::LightGrey,
            )
            .detailed(
                "The same seed gives the same dungeon and shops. It can be a number or a word.",
            ),
            Row::keyed(
                'y',
                format!("Daily seed  {}", switch(self.is_daily())),
                Ink::LightGrey,
            )
            .detailed("Everyone who plays today, by UTC, gets the same dungeon."),
            Row::keyed(
                'm',
                format!(
                    "Mode        {}",
                    if self.practice {
                        "practice: rewind and undo, no score"
                    } else {
                        "one life"
                    }
                ),
                Ink::LightGrey,
            )
            .detailed(
                "In practice you can take turns back, even death, but you stay off the score list.",
            ),
            Row::keyed(
                'h',
                format!("Hints       {}", switch(self.hints)),
                Ink::LightGrey,
            )
            .detailed("Advice as each thing first comes up."),
        ]);
        let footer = if self.typing.is_some() {
            "Type, then Return. Esc cancels."
        } else {
            "Press a letter, or use the arrows and Return."
        };
        Listing::new("C R A W L", rows, footer)
    }

    pub fn draw(&self, view: &View) -> Grid {
        self.listing().draw(view, self.cursor)
    }

    pub fn click(&self, view: &View, cell: Point) -> Option<Key> {
        self.listing()
            .key_under(view, self.cursor, cell)
            .filter(|_| self.typing.is_none())
            .map(Key::Char)
    }
}
