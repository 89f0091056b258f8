//! Reading single cells: numbers, references, conditions and actions.

use std::str::FromStr;

use super::{Loader, Outcome, cell_fault, rows::Row};
use crate::{
    adventure::{Action, CounterId, DirectionId, FlagId, ObjectId, PhraseId, Place, RoomId, Verb},
    condition::{Condition, Test},
    finding::Finding,
    lexicon::{PHRASE_LIMIT, fold},
};

const ACTIONS: [&str; 20] = [
    "AF", "DR", "EX", "GE", "GO", "HC", "IC", "IN", "IS", "LO", "MO", "PO", "PR", "QU", "RC", "SA",
    "SC", "TO", "ZI", "ZO",
];

fn required<'a>(row: &'a Row<'_>, cell: usize, what: &str) -> Outcome<&'a str> {
    match row.cell(cell) {
        "" => Err(cell_fault(row, cell, format!("the row lacks its {what}"))),
        text => Ok(text),
    }
}

pub(super) fn number<T: FromStr>(row: &Row<'_>, cell: usize, what: &str) -> Outcome<T> {
    let text = required(row, cell, what)?;
    text.parse().map_err(|_| {
        let cause = match text.parse::<i128>() {
            Ok(n) if i32::try_from(n).is_ok() => format!("the {what} cannot be negative"),
            Ok(_) => format!("{text} is too large for a {what}"),
            Err(_) => format!("the {what} should be a whole number, not {text}"),
        };
        cell_fault(row, cell, cause)
    })
}

fn action_name(row: &Row<'_>, cell: usize) -> Outcome<&'static str> {
    let name = required(row, cell, "action")?;
    ACTIONS
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            cell_fault(row, cell, format!("unknown action {name}"))
                .help(format!("the actions are {}", ACTIONS.join(", ")))
        })
}

fn verb(name: &str) -> Option<Verb> {
    Some(match name {
        "GE" => Verb::Get,
        "DR" => Verb::Drop,
        "PO" => Verb::PutOn,
        "TO" => Verb::TakeOff,
        "EX" => Verb::Examine,
        _ => return None,
    })
}

impl Loader {
    pub(super) fn room_at(&self, row: &Row<'_>, cell: usize) -> Outcome<RoomId> {
        let number = number(row, cell, "location number")?;
        self.adventure.room_numbered(number).ok_or_else(|| {
            cell_fault(row, cell, format!("location {number} is not defined")).help(format!(
                "add a block that starts L,{number}, or correct the number"
            ))
        })
    }

    pub(super) fn object_at(&self, row: &Row<'_>, cell: usize) -> Outcome<ObjectId> {
        let number = number(row, cell, "object number")?;
        self.adventure.object_numbered(number).ok_or_else(|| {
            cell_fault(row, cell, format!("object {number} is not defined")).help(format!(
                "add a block that starts O,{number}, or correct the number"
            ))
        })
    }

    pub(super) fn counter_at(&self, row: &Row<'_>, cell: usize) -> Outcome<CounterId> {
        let number = number(row, cell, "counter number")?;
        Ok(self
            .adventure
            .counter_numbered(number)
            .expect("the first reading found every counter"))
    }

    pub(super) fn place_at(&self, row: &Row<'_>, cell: usize) -> Outcome<Place> {
        if row.cell(cell) == "-1" {
            return Ok(Place::Nowhere);
        }
        Ok(match self.room_at(row, cell)? {
            RoomId::EVERYWHERE => Place::Carried,
            room => Place::Room(room),
        })
    }

    pub(super) fn direction_at(&mut self, row: &Row<'_>, cell: usize) -> Outcome<DirectionId> {
        let text = required(row, cell, "direction")?;
        if let Some(&known) = self.directions.get(text) {
            return Ok(known);
        }
        let (name, names) = (text.to_uppercase(), &mut self.adventure.directions);
        let id = *self
            .directions
            .entry(name.as_str().into())
            .or_insert_with(|| {
                names.push(name);
                DirectionId(names.len() as u32 - 1)
            });
        self.directions.insert(text.into(), id);
        Ok(id)
    }

    fn flag(&mut self, number: u32) -> FlagId {
        *self.flags.entry(number).or_insert_with(|| {
            self.adventure.flags.push(number);
            FlagId(self.adventure.flags.len() as u32 - 1)
        })
    }

    /// The verb of an `S` row. Any action may be named there, but only five ever ask.
    pub(super) fn verb_at(&mut self, row: &Row<'_>, cell: usize) -> Outcome<Option<Verb>> {
        let name = action_name(row, cell)?;
        if verb(name).is_none() {
            let message = format!("{name} does not act on an object, so this row has no effect");
            let finding = Finding::warning("ignored", row.line, message);
            self.remarks
                .push(finding.help("S rows are for GE, DR, PO, TO and EX"));
        }
        Ok(verb(name))
    }

    pub(super) fn condition_at(&mut self, row: &Row<'_>, cell: usize) -> Outcome<Condition> {
        let text = required(row, cell, "condition")?;
        Condition::parse(text, |letter, number| self.test(letter, number)).map_err(|cause| {
            cell_fault(row, cell, cause).help(
                "a condition is * alone, or * and tests (C, F, L, O, R, V or W and a number) \
                 joined by . (and), / (or), - (not) and brackets",
            )
        })
    }

    fn test(&mut self, letter: char, number: u32) -> Result<Test, String> {
        let object = || {
            let found = self.adventure.object_numbered(number);
            found.ok_or_else(|| format!("object {number} is not defined"))
        };
        let room = |test: fn(RoomId) -> Test| {
            let found = self.adventure.room_numbered(number).filter(|_| number != 0);
            found.map_or(Test::NoSuchRoom(number), test)
        };
        Ok(match letter {
            'C' => Test::Carried(object()?),
            'O' => Test::Here(object()?),
            'W' => Test::Worn(object()?),
            'L' => room(Test::In),
            'V' => room(Test::Visited),
            'F' => Test::Flag(self.flag(number)),
            'R' if number <= 100 => Test::Chance(number as u8),
            'R' => return Err(format!("R{number} is a chance of more than 100 in 100")),
            _ => return Err(format!("unknown test {letter}{number}")),
        })
    }

    /// The phrases and the condition of a `T` or `N` row.
    pub(super) fn phrases(
        &mut self,
        row: &Row<'_>,
        what: &str,
    ) -> Outcome<(Vec<PhraseId>, Condition)> {
        let last = (row.cells.len() - 1).max(1);
        let when = self.condition_at(row, last)?;
        let mut phrases = Vec::with_capacity(last - 1);
        for cell in (1..last).filter(|&cell| !row.cell(cell).is_empty()) {
            let phrase = fold(row.cell(cell));
            if phrase.split(' ').nth(PHRASE_LIMIT).is_some() {
                return Err(cell_fault(
                    row,
                    cell,
                    format!("the phrase has over {PHRASE_LIMIT} words"),
                ));
            }
            phrases.push(self.adventure.lexicon.add(&phrase));
        }
        if phrases.is_empty() {
            let fault = cell_fault(row, last, format!("the {what} has no words"));
            return Err(fault.help("put what the player types before the condition"));
        }
        Ok((phrases, when))
    }

    pub(super) fn action(&mut self, row: &Row<'_>) -> Outcome<Action> {
        let name = action_name(row, 1)?;
        let (action, cells) = match name {
            "PR" => return Ok(Action::Print(self.text(row, 2))),
            "AF" => {
                let flag = self.flag(number(row, 2, "flag number")?);
                (Action::SetFlag(flag, flag_value(row, 3)?), 4)
            }
            "GO" => (Action::Go(self.direction_at(row, 2)?), 3),
            "MO" => (
                movement(row, self.object_at(row, 2)?, self.place_at(row, 3)?)?,
                4,
            ),
            "ZO" => (movement(row, self.object_at(row, 2)?, Place::Nowhere)?, 3),
            "ZI" => (Action::Fetch(self.object_at(row, 2)?), 3),
            "IC" => (
                Action::Start(self.counter_at(row, 2)?, number(row, 3, "number of turns")?),
                4,
            ),
            "HC" => (Action::Halt(self.counter_at(row, 2)?), 3),
            "RC" => (Action::Resume(self.counter_at(row, 2)?), 3),
            "IS" => (Action::Award(number(row, 2, "score")?), 3),
            "IN" => (Action::Inventory, 2),
            "SC" => (Action::Score, 2),
            "SA" => (Action::Save, 2),
            "LO" => (Action::Load, 2),
            "QU" => (Action::Quit, 2),
            _ => (
                Action::Handle(verb(name).expect("the other actions are verbs")),
                2,
            ),
        };
        self.no_more(row, cells);
        Ok(action)
    }
}

fn flag_value(row: &Row<'_>, cell: usize) -> Outcome<bool> {
    match required(row, cell, "flag value (T or F)")? {
        "T" | "t" => Ok(true),
        "F" | "f" => Ok(false),
        other => Err(cell_fault(
            row,
            cell,
            format!("the flag value should be T or F, not {other}"),
        )),
    }
}

fn movement(row: &Row<'_>, object: ObjectId, place: Place) -> Outcome<Action> {
    match (object, place) {
        (ObjectId::PLAYER, Place::Carried) => Ok(Action::Teleport),
        (ObjectId::PLAYER, Place::Nowhere) => {
            let fault = cell_fault(row, 2, "object 0 is the player, who cannot be removed");
            Err(fault.help("QU ends the game"))
        }
        _ => Ok(Action::Move(object, place)),
    }
}
