//! Exits that do not pair up, or that nothing uses.

use rustc_hash::FxHashSet;

use crate::{
    adventure::{Action, Adventure, DirectionId, Exit, RoomId},
    finding::Finding,
    map::{Heading, Ways},
};

pub(super) fn check(adventure: &Adventure, found: &mut Vec<Finding>) {
    let ways = Ways::new(adventure);
    let name = |direction: DirectionId| &adventure.directions[direction.index()];
    let headings = Heading::by_direction(adventure);
    let mut used = FxHashSet::default();
    let events = adventure
        .counters
        .iter()
        .map(|event| (RoomId::EVERYWHERE, &event.steps));
    for (mut room, list) in adventure
        .triggers
        .iter()
        .map(|trigger| (trigger.room, &trigger.steps))
        .chain(events)
    {
        for step in adventure.list(list) {
            if let Action::Go(direction) = step.action {
                used.insert((room, direction));
            }
            if step.action.moves_player() {
                room = RoomId::EVERYWHERE;
            }
        }
    }
    for exit in &adventure.room(RoomId::EVERYWHERE).exits {
        let warning = Finding::warning(
            "ignored",
            exit.line,
            "location 0 is not a room, so this exit is never used",
        );
        found.push(
            warning.help("move it to a room, or use a trigger with A,MO,0 and the room's number"),
        );
    }
    for from in adventure.room_ids() {
        for exit in &adventure.room(from).exits {
            let (here, there, way) = (
                adventure.room(from).number,
                adventure.room(exit.to).number,
                name(exit.direction),
            );
            let opposite = headings[exit.direction.index()].map(Heading::opposite);
            let mut warn = |kind, message: String, help: String| {
                found.push(Finding::warning(kind, exit.line, message).help(help))
            };
            if ![from, RoomId::EVERYWHERE]
                .iter()
                .any(|&room| used.contains(&(room, exit.direction)))
            {
                let help = format!("add a trigger to location 0 with the action A,GO,{way}");
                warn(
                    "unused-exit",
                    format!("no trigger goes {way} from location {here}"),
                    help,
                );
            }
            let mut back = ways
                .between(exit.to, from)
                .iter()
                .map(|way| way.exit)
                .peekable();
            if exit.to == from {
                let message = format!("the exit {way} leads from location {here} back to itself");
                warn(
                    "looping-exit",
                    message,
                    "unless this is a maze, correct the location".into(),
                );
            } else if back.peek().is_none() {
                let message = format!(
                    "the exit {way} is one-way: nothing leads from location {there} back to {here}"
                );
                let row = opposite.map_or_else(
                    || "an exit".into(),
                    |heading| format!("C,{},*,{here}", heading.name()),
                );
                warn(
                    "one-way-exit",
                    message,
                    format!("unless that is meant, add {row} to location {there}"),
                );
            } else if let Some(opposite) = opposite.filter(|heading| heading.is_level()) {
                let heading = |exit: &Exit| headings[exit.direction.index()];
                let is_bent =
                    |exit| heading(exit).is_some_and(|back| back.is_level() && back != opposite);
                if let Some(Some(first)) = back.peek().copied()
                    && back.all(|exit| exit.is_some_and(is_bent))
                {
                    let message = format!(
                        "the exit {way} to location {there} is answered by {}, on line {}",
                        name(first.direction),
                        first.line
                    );
                    warn(
                        "bent-exit",
                        message,
                        format!(
                            "unless this is a maze, the way back should be {}",
                            opposite.name()
                        ),
                    );
                }
            }
        }
    }
}
