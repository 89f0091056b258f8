//! Warnings about a game that loads.
//!
//! A sound game should get none, so each check speaks only where the rows show that it is right, and
//! keeps quiet where they leave a doubt.

mod conditions;
mod exits;
mod logic;
mod points;
mod reach;

use std::sync::Arc;

use crate::{
    adventure::{Action, Adventure, ObjectId, Place, Verb},
    condition::Condition,
    finding::Finding,
    lexicon::NEIGHBOURS,
};

/// Every warning, in no order.
pub(crate) fn check(adventure: &Arc<Adventure>) -> Vec<Finding> {
    let mut found = Vec::new();
    reach::check(adventure, &mut found);
    conditions::check(adventure, &mut found);
    exits::check(adventure, &mut found);
    points::check(adventure, &mut found);
    counters(adventure, &mut found);
    objects(adventure, &mut found);
    movements(adventure, &mut found);
    found
}

fn counters(adventure: &Adventure, found: &mut Vec<Finding>) {
    let mut started = vec![false; adventure.counters.len()];
    for step in &adventure.steps {
        if let Action::Start(id, _) = step.action {
            let counter = &adventure.counters[id.index()];
            if !std::mem::replace(&mut started[id.index()], true) && counter.steps.is_empty() {
                let number = counter.number;
                let message =
                    format!("counter {number} has no event, so nothing happens when it runs out");
                let help = format!("add a block that starts E,{number}, with A rows below it");
                found
                    .push(Finding::warning("counter-without-event", step.line, message).help(help));
            }
        }
    }
    let events = adventure
        .counter_ids()
        .filter_map(|id| Some((id, adventure.counters[id.index()].line?)));
    let uses = adventure.steps.iter().filter_map(|step| match step.action {
        Action::Halt(id) | Action::Resume(id) => Some((id, step.line)),
        _ => None,
    });
    for (id, line) in events.chain(uses).filter(|(id, _)| !started[id.index()]) {
        let number = adventure.counters[id.index()].number;
        let warning = Finding::warning(
            "counter-never-started",
            line,
            format!("counter {number} is never started"),
        );
        found.push(warning.help(format!(
            "start it with a row such as A,IC,{number},10, or correct the number"
        )));
    }
}

fn objects(adventure: &Adventure, found: &mut Vec<Finding>) {
    let examines = adventure
        .steps
        .iter()
        .any(|step| step.action == Action::Handle(Verb::Examine));
    let mut moves: Vec<bool> = adventure
        .objects
        .iter()
        .map(|object| object.suits(Verb::Get).next().is_some())
        .collect();
    moves[ObjectId::PLAYER.index()] = true;
    for step in &adventure.steps {
        if let Action::Move(id, Place::Carried | Place::Room(_)) | Action::Fetch(id) = step.action {
            moves[id.index()] = true;
        }
    }
    // Every room may have its own door.
    let can_meet = |a: ObjectId, b: ObjectId| {
        let starts = [a, b].map(|id| adventure.object(id).start);
        moves[a.index()]
            || moves[b.index()]
            || starts[0] == starts[1]
            || starts.contains(&Place::Carried)
    };
    for id in adventure.object_ids() {
        let object = adventure.object(id);
        let number = object.number;
        if examines && !object.names.is_empty() && object.suits(Verb::Examine).next().is_none() {
            let message =
                format!("object {number} has a name but no EX text, so it cannot be examined");
            found.push(
                Finding::warning("no-examine", object.line, message)
                    .help("add a row that starts S,EX,*"),
            );
        }
        let shared = object.names.iter().find_map(|name| {
            name.phrases
                .iter()
                .map(|&phrase| adventure.lexicon.phrase(phrase))
                .find_map(|phrase| {
                    let earlier = phrase
                        .objects
                        .iter()
                        .map(|&(other, _)| other)
                        .take(NEIGHBOURS)
                        .find(|&other| other < id && can_meet(other, id))?;
                    Some((name.line, &phrase.text, adventure.object(earlier).number))
                })
        });
        if let Some((line, name, other)) = shared {
            let message = format!("objects {other} and {number} share the name \"{name}\"");
            let help = format!(
                "where both are at hand it means object {other}: give each a name of its own"
            );
            found.push(Finding::warning("shared-name", line, message).help(help));
        }
    }
}

fn movements(adventure: &Adventure, found: &mut Vec<Finding>) {
    for step in &adventure.steps {
        if let Action::Move(id, Place::Carried) = step.action {
            let number = adventure.object(id).number;
            let message = format!("MO,{number},0 makes the player carry object {number}");
            let help = "that is what the Amstrad original does, but the Ruby port's manual says a random room, and \
                        the port goes there: for the same result in both, use ZI and let the player take it";
            found.push(Finding::warning("move-to-zero", step.line, message).help(help));
        }
    }
    for trigger in adventure
        .triggers
        .iter()
        .filter(|trigger| trigger.when == Condition::Always)
    {
        for step in adventure.list(&trigger.steps) {
            if let Action::Fetch(id) = step.action
                && let object = adventure.object(id)
                && object.suits(Verb::Get).next().is_some()
                && object.start != Place::Nowhere
            {
                let message = format!(
                    "the trigger has no condition, so it fetches object {} from anywhere",
                    object.number
                );
                let help = "give it a condition that holds only while the object should be here";
                found.push(
                    Finding::warning("fetches-from-anywhere", trigger.line, message).help(help),
                );
            }
        }
    }
}
