//! Where the party is, when, and what it has done.

use crate::{
    Progress,
    layout::{Game, game},
    record::Record,
    tables::{AREAS, QUESTS, name_of},
};

/// Where in the scratch variables the scripts build their messages.
const MESSAGE: usize = 300;

/// All of a save but the characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World(pub(crate) Record<Game>);

impl World {
    /// Whether the party is on the overland map.
    pub fn is_wilderness(&self) -> bool {
        matches!(self.0.get(game::VIEW), 2..=4)
    }

    /// The number of the map, which is stale in the wilderness.
    pub fn map_id(&self) -> i64 {
        self.0.get(game::MAP)
    }

    /// "Slums of Phlan".
    pub fn area(&self) -> String {
        if self.is_wilderness() {
            "Wilderness".to_owned()
        } else {
            name_of(&AREAS, "Map", self.map_id())
        }
    }

    /// The party's square.
    pub fn position(&self) -> (i64, i64) {
        if !self.is_wilderness() {
            return (self.0.get(game::X), self.0.get(game::Y));
        }
        // The wilderness is three maps side by side, each with its own script.
        let third = (self.0.get(game::SCRIPT_ID) - 25).clamp(0, 2);
        (
            self.0.get(game::WILD_X) + 13 * third,
            self.0.get(game::WILD_Y),
        )
    }

    /// "W".
    pub fn facing(&self) -> String {
        self.0.word(game::FACING)
    }

    /// The day, from 1, then the hour and the minute.
    pub fn clock(&self) -> (i64, i64, i64) {
        let [_, minutes, tens, hour, day, month, year] =
            std::array::from_fn(|i| self.0.get(game::CLOCK.at(i)));
        (1 + day + 30 * month + 360 * year, hour, 10 * tens + minutes)
    }

    /// "day 12, 09:35".
    pub fn date(&self) -> String {
        let (day, hour, minute) = self.clock();
        format!("day {day}, {hour:02}:{minute:02}")
    }

    /// Where and when, in a line.
    pub fn describe(&self) -> String {
        let (x, y) = self.position();
        format!(
            "{} at {x},{y} facing {}, {}",
            self.area(),
            self.facing(),
            self.date()
        )
    }

    /// The index, name and progress of each of the council's quests.
    pub fn quests(&self) -> impl Iterator<Item = (u8, String, Progress)> {
        let stored = (0..).zip(game::QUESTS.elements());
        stored.map(|(id, field)| {
            (
                id,
                name_of(&QUESTS, "Quest", id),
                Progress(self.0.get(field) as u16),
            )
        })
    }

    /// The text that a script last built. Scripts keep it a character to a word, mostly in one place.
    pub fn message(&self) -> Option<String> {
        let letter = |field| {
            u8::try_from(self.0.get(field))
                .ok()
                .filter(|byte| (b' '..=b'~').contains(byte))
        };
        let scratch: String = game::SCRATCH
            .elements()
            .map(|field| letter(field).map_or('\0', char::from))
            .collect();
        let is_text = |run: &&str| run.bytes().filter(u8::is_ascii_alphabetic).count() >= 3;
        let usual = scratch[MESSAGE..].split('\0').next().filter(is_text);
        let longest = || {
            scratch
                .split('\0')
                .filter(is_text)
                .max_by_key(|run| run.len())
        };
        usual.or_else(longest).map(|text| text.trim().to_owned())
    }

    pub(crate) fn set_message(&mut self, text: &str) {
        for (index, byte) in (MESSAGE..).zip(text.bytes()) {
            self.0.set(game::SCRATCH.at(index), byte);
        }
    }

    pub(crate) fn set_party_size(&mut self, members: usize) {
        if self.0.get(game::MEMBERS) != members as i64 {
            self.0.set(game::MEMBERS, members as i64);
            self.0.set(game::PARTY_SIZE, members as i64);
        }
    }
}
