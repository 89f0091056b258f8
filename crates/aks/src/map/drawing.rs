//! What an author's map shows, whatever it is drawn in.

use cresset_core::text;

use super::{Atlas, Heading, Square, Ways, ways::Way};
use crate::{
    adventure::{Adventure, Place, RoomId},
    condition::Condition,
};

/// The characters on a line of a room's box.
const WIDTH: usize = 22;

pub(super) struct Plot {
    pub number: u32,
    pub square: Square,
    pub is_start: bool,
    /// Up to three lines, the first of which has the number.
    pub name: Vec<String>,
    /// The objects that start there, on up to two lines.
    pub objects: Vec<String>,
}

/// A way between two rooms, or a way and the way back.
pub(super) struct Link {
    pub ends: [End; 2],
    pub is_one_way: bool,
    pub is_locked: bool,
    pub is_by_trigger: bool,
}

#[derive(Default)]
pub(super) struct End {
    /// An index into the plots.
    pub plot: usize,
    /// The direction in which it leaves the room. It is empty if it does not.
    pub label: String,
    pub heading: Option<Heading>,
}

impl Atlas {
    pub(super) fn plots(&self, adventure: &Adventure) -> Vec<Plot> {
        let mut contents = vec![Vec::new(); adventure.rooms.len()];
        for object in &adventure.objects[1..] {
            // What is never described and can only be examined is part of the room.
            let is_scenery = object.descriptions.is_empty()
                && !object.suits.is_empty()
                && object.handling().next().is_none();
            if let Place::Room(room) = object.start
                && !is_scenery
            {
                let name = object
                    .names
                    .first()
                    .map(|name| &adventure.lexicon.phrase(name.phrases[0]).text);
                let name = name.or(object.descriptions.first().map(|row| &row.text));
                contents[room.index()].push(name.map_or_else(
                    || format!("object {}", object.number),
                    |name| name.to_string(),
                ));
            }
        }
        let plot = |id: RoomId| {
            let room = adventure.room(id);
            let plain = room
                .descriptions
                .iter()
                .find(|row| row.when == Condition::Always);
            let description = plain
                .or(room.descriptions.first())
                .map_or("", |row| &row.text);
            let sentence = description.split_inclusive(". ").next().unwrap_or_default();
            Plot {
                number: room.number,
                square: self.squares[id.index()],
                is_start: adventure.objects[0].start == Place::Room(id),
                name: fit(&format!("{} {sentence}", room.number), 3),
                objects: fit(&contents[id.index()].join(", "), 2),
            }
        };
        adventure.room_ids().map(plot).collect()
    }

    pub(super) fn links(&self, adventure: &Adventure) -> Vec<Link> {
        let ways = Ways::new(adventure);
        let end = |room: RoomId, way: Option<&Way<'_>>| {
            let direction = way
                .and_then(|way| way.exit)
                .map(|exit| exit.direction.index());
            End {
                plot: room.index() - 1,
                label: direction
                    .map(|at| fit(&adventure.directions[at], 1).concat())
                    .unwrap_or_default(),
                heading: direction.and_then(|at| self.headings[at]),
            }
        };
        let mut links = Vec::new();
        for out in ways.0.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
            let (from, to) = (out[0].from, out[0].to);
            let back = if from == to {
                &[]
            } else {
                ways.between(to, from)
            };
            for (at, way) in out.iter().enumerate() {
                // Ways are paired off in order, exit with exit and trigger with trigger.
                let answer = back
                    .get(at)
                    .filter(|answer| answer.exit.is_some() == way.exit.is_some());
                if answer.is_none() || from < to {
                    let exits = [Some(way), answer].into_iter().filter_map(|way| way?.exit);
                    links.push(Link {
                        ends: [end(from, Some(way)), end(to, answer)],
                        is_one_way: answer.is_none(),
                        is_locked: exits.into_iter().any(|exit| exit.when != Condition::Always),
                        is_by_trigger: way.exit.is_none(),
                    });
                }
            }
        }
        links
    }
}

/// Wraps text into a box, with nothing in it that XML forbids.
fn fit(text: &str, lines: usize) -> Vec<String> {
    let allowed = |c| {
        if matches!(c, '\u{fffe}' | '\u{ffff}') {
            char::REPLACEMENT_CHARACTER
        } else {
            text::printable_char(c)
        }
    };
    let start: String = text
        .chars()
        .take(WIDTH * (lines + 1))
        .map(allowed)
        .collect();
    let mut wrapped: Vec<String> = text::wrap(&start, WIDTH)
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect();
    if wrapped.len() > lines {
        wrapped.truncate(lines);
        wrapped[lines - 1].push('…');
    }
    wrapped
}
