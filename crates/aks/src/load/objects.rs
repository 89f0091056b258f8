//! Reading the rows of an object.

use super::{Loader, Outcome, cell_fault, cells, push, rows::Row};
use crate::{
    adventure::{Name, ObjectId, Place},
    finding::Finding,
};

impl Loader {
    pub(super) fn property(&mut self, row: &Row<'_>, key: u8, id: ObjectId) -> Outcome {
        let at = id.index();
        match key {
            b'D' => {
                let description = self.description(row, 1)?;
                push(&mut self.adventure.objects[at].descriptions, description);
            }
            b'N' => {
                let (phrases, when) = self.phrases(row, "name")?;
                let names = &mut self.adventure.objects[at].names;
                for &phrase in &phrases {
                    self.adventure
                        .lexicon
                        .phrase_mut(phrase)
                        .objects
                        .push((id, names.len() as u32));
                }
                push(
                    names,
                    Name {
                        line: row.line,
                        phrases,
                        when,
                    },
                );
            }
            b'P' => self.start_place(row, id)?,
            b'V' => {
                self.adventure.objects[at].value +=
                    i64::from(cells::number::<i32>(row, 1, "value")?);
                self.no_more(row, 2);
            }
            _ => {
                let (verb, description) = (self.verb_at(row, 1)?, self.description(row, 2)?);
                self.adventure.objects[at]
                    .suits
                    .extend(verb.map(|verb| (verb, description)));
            }
        }
        Ok(())
    }

    fn start_place(&mut self, row: &Row<'_>, id: ObjectId) -> Outcome {
        self.player_placed |= id == ObjectId::PLAYER;
        let place = self.place_at(row, 1)?;
        if id == ObjectId::PLAYER && !matches!(place, Place::Room(_)) {
            return Err(cell_fault(
                row,
                1,
                "the player (object 0) must start in a room",
            ));
        }
        if let Some(earlier) = self.placed.replace(row.line) {
            let message = format!("this place replaces the one on line {earlier}");
            self.remarks
                .push(Finding::warning("ignored", row.line, message).help("remove one of them"));
        }
        self.no_more(row, 2);
        self.adventure.objects[id.index()].start = place;
        Ok(())
    }
}
