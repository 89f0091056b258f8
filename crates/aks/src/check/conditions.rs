//! Conditions that are never true or say the same as another, and triggers that never get a line.

use super::logic::Premises;
use crate::{
    adventure::{
        Action, Adventure, Description, FlagId, ObjectId, PhraseId, Place, RoomId, Trigger,
        TriggerId, Verb,
    },
    condition::{Condition, Test},
    finding::Finding,
    lexicon::{NEIGHBOURS, Reading},
};

/// A condition, with its line and the room whose row it is.
type Row<'a> = (u32, &'a Condition, RoomId);

pub(super) fn check(adventure: &Adventure, found: &mut Vec<Finding>) {
    let rows = rows(adventure);
    flags(adventure, &rows, found);
    never_true(adventure, &rows, found);
    for (id, room) in adventure.room_ids().zip(&adventure.rooms[1..]) {
        duplicates(&room.descriptions, id, found);
        let exits = room
            .exits
            .iter()
            .map(|exit| (exit.direction, (exit.line, &exit.when, id)));
        never_first(&exits.collect::<Vec<_>>(), "exit", found);
    }
    for object in &adventure.objects {
        duplicates(&object.descriptions, RoomId::EVERYWHERE, found);
        let suits = object
            .suits
            .iter()
            .map(|(verb, row)| (*verb, (row.line, &row.when, RoomId::EVERYWHERE)));
        never_first(&suits.collect::<Vec<_>>(), "row", found);
    }
    let mut reading = Reading::default();
    adventure
        .trigger_ids()
        .for_each(|id| shadows(adventure, id, &mut reading, found));
}

/// Every condition but `*`, in line order.
fn rows(adventure: &Adventure) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = adventure
        .triggers
        .iter()
        .map(|t| (t.line, &t.when, t.room))
        .collect();
    for (id, room) in adventure.room_ids().zip(&adventure.rooms[1..]) {
        rows.extend(
            room.descriptions
                .iter()
                .map(|row| (row.line, &row.when, id)),
        );
        rows.extend(room.exits.iter().map(|row| (row.line, &row.when, id)));
    }
    for object in &adventure.objects {
        let described = object
            .descriptions
            .iter()
            .chain(object.suits.iter().map(|(_, row)| row));
        rows.extend(described.map(|row| (row.line, &row.when, RoomId::EVERYWHERE)));
        rows.extend(
            object
                .names
                .iter()
                .map(|row| (row.line, &row.when, RoomId::EVERYWHERE)),
        );
    }
    rows.retain(|(_, when, _)| **when != Condition::Always);
    rows.sort_by_key(|&(line, ..)| line);
    rows
}

fn flags(adventure: &Adventure, rows: &[Row<'_>], found: &mut Vec<Finding>) {
    let mut is_set = vec![false; adventure.flags.len()];
    for step in &adventure.steps {
        if let Action::SetFlag(flag, true) = step.action {
            is_set[flag.index()] = true;
        }
    }
    let flags_of = |when: &Condition| {
        let mut flags: Vec<FlagId> = Vec::new();
        when.each_test(&mut |test, _| {
            flags.extend(if let Test::Flag(flag) = test {
                Some(flag)
            } else {
                None
            })
        });
        flags.sort_unstable();
        flags.dedup();
        flags
    };
    for (at, &(line, when, _)) in rows.iter().enumerate() {
        let unset = flags_of(when)
            .into_iter()
            .filter(|flag| !is_set[flag.index()]);
        for flag in unset.take(NEIGHBOURS) {
            let number = adventure.flags[flag.index()];
            // A slip of the finger usually stands close to rows that have the right number.
            let near = rows[at.saturating_sub(8)..rows.len().min(at + 8)].iter();
            let others = near.flat_map(|&(other_line, when, _)| {
                flags_of(when)
                    .into_iter()
                    .map(move |flag| (other_line, flag))
            });
            let others = others.filter(|&(other_line, flag)| {
                is_set[flag.index()] && other_line.abs_diff(line) <= 12
            });
            let others = others.map(|(_, flag)| adventure.flags[flag.index()]);
            let meant = others
                .min_by_key(|other| other.abs_diff(number))
                .map(|other| format!("was flag {other} meant? If not, "));
            let help = format!("{}set it with A,AF,{number},T", meant.unwrap_or_default());
            let message = format!("flag {number} is tested but never set");
            found.push(Finding::warning("flag-never-set", line, message).help(help));
        }
    }
}

fn never_true(adventure: &Adventure, rows: &[Row<'_>], found: &mut Vec<Finding>) {
    let mut handed = vec![false; adventure.objects.len()];
    for step in &adventure.steps {
        if let Action::Move(object, Place::Carried) = step.action {
            handed[object.index()] = true;
        }
    }
    let suits = |id: ObjectId, verb| adventure.object(id).suits(verb).next().is_some();
    let portable = |id: ObjectId| {
        handed[id.index()] || adventure.object(id).start == Place::Carried || suits(id, Verb::Get)
    };
    for &(line, when, room) in rows {
        let (mut premises, mut cause, mut missing) = (Premises::in_room(room), None, None);
        when.each_test(&mut |test, _| {
            let (id, lack) = match test {
                Test::Carried(id) if !portable(id) => (id, "carried: it has no S,GE row"),
                Test::Worn(id) if !suits(id, Verb::PutOn) => (id, "worn: it has no S,PO row"),
                Test::NoSuchRoom(number) => return missing = Some(number),
                _ => return,
            };
            premises.set(test, false);
            cause = Some(format!(
                "object {} can never be {lack}",
                adventure.object(id).number
            ));
        });
        if let Some(number) = missing {
            let message =
                format!("the condition tests location {number}, where the player can never be");
            found.push(
                Finding::warning("no-such-room", line, message)
                    .help("correct the number, or add the location"),
            );
        } else if !premises.allow(&[(when, true)]) {
            let help = cause.unwrap_or_else(|| "its tests cannot all hold here: was / (or) meant for . (and), or is a - astray?".into());
            found.push(
                Finding::warning("never-true", line, "the condition is never true").help(help),
            );
        }
    }
}

fn duplicates(rows: &[Description], room: RoomId, found: &mut Vec<Finding>) {
    let mut premises = Premises::in_room(room);
    for (at, row) in rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.when != Condition::Always && !row.when.rolls())
    {
        let first_visit = Condition::Not(Box::new(Condition::Test(Test::Visited(room))));
        let twin = rows[..at].iter().rev().take(NEIGHBOURS).find(|earlier| {
            // An introduction may well run to several rows.
            let introduces = earlier.when == first_visit && row.when == first_visit;
            !introduces
                && [true, false]
                    .iter()
                    .all(|&value| !premises.allow(&[(&earlier.when, value), (&row.when, !value)]))
        });
        if let Some(twin) = twin {
            let message = format!(
                "the condition means the same as the one on line {}",
                twin.line
            );
            let help =
                "the two texts always appear together: correct one condition, or join the rows";
            found.push(Finding::warning("duplicate-condition", row.line, message).help(help));
        }
    }
}

/// Whether a condition can be true, but never while all of some others are false.
fn is_covered<'a>(
    when: &'a Condition,
    room: RoomId,
    others: impl Iterator<Item = &'a Condition>,
) -> bool {
    let claims: Vec<_> = std::iter::once((when, true))
        .chain(others.map(|other| (other, false)))
        .collect();
    let mut premises = Premises::in_room(room);
    claims.len() > 1 && !premises.allow(&claims) && premises.allow(&claims[..1])
}

/// Among rows of which only the first true one of each kind is used.
fn never_first<K: PartialEq>(rows: &[(K, Row<'_>)], noun: &str, found: &mut Vec<Finding>) {
    for (at, &(ref kind, (line, when, room))) in rows.iter().enumerate() {
        let earlier = || {
            rows[..at]
                .iter()
                .rev()
                .take(NEIGHBOURS)
                .filter(|(other, _)| other == kind)
                .map(|(_, row)| row)
        };
        if is_covered(when, room, earlier().map(|row| row.1)) {
            let other = earlier().next().map_or(0, |row| row.0);
            let message = format!(
                "this {noun} is never used: whenever it holds, so does an earlier one (line {other})"
            );
            found.push(
                Finding::warning("duplicate-condition", line, message)
                    .help("put the narrower condition first, or remove one"),
            );
        }
    }
}

/// The earlier triggers of its own location that one of a trigger's phrases is sure to try.
pub(super) fn rivals<'a>(
    adventure: &'a Adventure,
    id: TriggerId,
    phrase: PhraseId,
    reading: &mut Reading,
) -> Vec<&'a Trigger> {
    let room = adventure.trigger(id).room;
    reading.read_rivals(adventure, room, phrase);
    let unmasked = reading
        .before(id)
        .filter(|&hit| reading.maskers(adventure, hit).next().is_none());
    unmasked.map(|hit| adventure.trigger(hit.trigger)).collect()
}

fn shadows(adventure: &Adventure, id: TriggerId, reading: &mut Reading, found: &mut Vec<Finding>) {
    let trigger = adventure.trigger(id);
    let text = |phrase| &adventure.lexicon.phrase(phrase).text;
    let (mut lost, mut rescued) = (Vec::new(), Vec::new());
    for &phrase in &trigger.phrases {
        let rivals = rivals(adventure, id, phrase, reading);
        if is_covered(
            &trigger.when,
            trigger.room,
            rivals.iter().map(|rival| &rival.when),
        ) {
            let alone = rivals.iter().find(|rival| {
                is_covered(&trigger.when, trigger.room, std::iter::once(&rival.when))
            });
            lost.push((phrase, alone.unwrap_or(&rivals[0]).line));
        } else if let Some(hit) = reading.hits.iter().find(|hit| {
            let is_masked = reading.maskers(adventure, **hit).any(|by| by == id);
            is_masked && adventure.trigger(hit.trigger).when == Condition::Always
        }) {
            rescued.push((phrase, adventure.trigger(hit.trigger).line));
        }
    }
    let quoted = |phrases: &[(PhraseId, u32)]| {
        phrases
            .iter()
            .map(|&(phrase, _)| format!("\"{}\"", text(phrase)))
            .collect::<Vec<_>>()
            .join(" and ")
    };
    if let Some(&(_, line)) = lost.first() {
        let message = if lost.len() == trigger.phrases.len() {
            format!("the trigger never runs: it is shadowed by the one on line {line}")
        } else {
            format!(
                "the trigger never gets {}: it is shadowed by the one on line {line}",
                quoted(&lost)
            )
        };
        let help = format!("move it above line {line}, or give that trigger a narrower condition");
        found.push(Finding::warning("shadowed-trigger", trigger.line, message).help(help));
    }
    if let Some(&(_, line)) = rescued.first() {
        let message = format!(
            "the trigger on line {line} shadows {} with a shorter phrase",
            quoted(&rescued)
        );
        let help = format!(
            "Cresset prefers the longer phrase, but other interpreters do not: move this trigger above line {line}"
        );
        found.push(Finding::warning("shadowed-phrase", trigger.line, message).help(help));
    }
}
