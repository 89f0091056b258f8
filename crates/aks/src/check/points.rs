//! Points that can be scored again and again.
//!
//! Usually the trigger settles it: either it sets a flag for good that stops it, or nothing that it
//! does could stop it. Between those, only play can tell, so the solver is given a moment to score the
//! points twice, and there is a warning if it does.

use std::sync::Arc;

use cresset_core::text::counted;

use super::{conditions::rivals, logic::Premises};

use crate::{
    adventure::{Action, Adventure, ObjectId, Place, TriggerId},
    condition::Test,
    finding::Finding,
    lexicon::Reading,
    rules::game_dice,
    solve::{Solver, Target, replay},
    state::State,
};

/// The solver's work for the whole game, and for one search.
const EFFORT: u64 = 30_000_000;
const EFFORT_A_SEARCH: u64 = 5_000_000;
/// Roughly what it costs to prepare a search, for each room and action.
const PREPARATION: u64 = 3000;

pub(super) fn check(adventure: &Arc<Adventure>, found: &mut Vec<Finding>) {
    let mut flag_values = vec![[false; 2]; adventure.flags.len()];
    for step in &adventure.steps {
        if let Action::SetFlag(flag, value) = step.action {
            flag_values[flag.index()][usize::from(value)] = true;
        }
    }
    let triggers = adventure.trigger_ids().map(|id| {
        (
            Some(id),
            adventure.trigger(id).line,
            &adventure.trigger(id).steps,
        )
    });
    let events = adventure
        .counters
        .iter()
        .map(|event| (None, event.line.unwrap_or(0), &event.steps));
    let mut effort = EFFORT;
    for (trigger, line, list) in triggers.chain(events) {
        let award = list
            .clone()
            .find_map(|step| match adventure.steps[step as usize].action {
                Action::Award(points @ 1..) => Some((step, points)),
                _ => None,
            });
        let Some((step, points)) = award.filter(|_| !adventure.is_win(list)) else {
            continue;
        };
        let settled = trigger.and_then(|id| repeats(adventure, id, &flag_values));
        if settled.unwrap_or_else(|| scores_twice(adventure, step, &mut effort)) {
            let at = adventure.steps[step as usize].line;
            let message = format!(
                "the {} on line {at} can be scored again and again",
                counted(points as usize, "point")
            );
            let help =
                "set a new flag beside the points, and let the trigger run only while it is clear";
            found.push(Finding::warning("repeatable-points", line, message).help(help));
        }
    }
}

/// Whether a trigger can run twice, if its own rows show that.
fn repeats(adventure: &Adventure, id: TriggerId, flag_values: &[[bool; 2]]) -> Option<bool> {
    let trigger = adventure.trigger(id);
    let (mut for_good, mut just_after) = (
        Premises::in_room(trigger.room),
        Premises::in_room(trigger.room),
    );
    // Whether anything is done whose outcome depends on more than the list.
    let mut unsure = false;
    for step in adventure.list(&trigger.steps) {
        let mut put = |object, carried, here| {
            just_after.set(Test::Carried(object), carried);
            just_after.set(Test::Worn(object), false);
            just_after.set(Test::Here(object), here);
        };
        match step.action {
            Action::SetFlag(flag, value) => {
                just_after.set(Test::Flag(flag), value);
                if !flag_values[flag.index()][usize::from(!value)] {
                    for_good.set(Test::Flag(flag), value);
                }
            }
            Action::Go(_) | Action::Teleport | Action::Move(ObjectId::PLAYER, _) | Action::Load => {
                unsure = true
            }
            Action::Start(_, ..2) => unsure = true,
            Action::Move(object, place) => put(
                object,
                place == Place::Carried,
                place == Place::Room(trigger.room),
            ),
            Action::Fetch(object) => put(object, false, true),
            ref action => unsure |= action.handles(),
        }
    }
    let mut reading = Reading::default();
    let mut can_run = |premises: &mut Premises| {
        trigger.phrases.iter().any(|&phrase| {
            let rivals = rivals(adventure, id, phrase, &mut reading)
                .into_iter()
                .map(|rival| (&rival.when, false));
            premises.allow(&rivals.chain([(&trigger.when, true)]).collect::<Vec<_>>())
        })
    };
    if !can_run(&mut for_good) {
        return Some(false);
    }
    (!unsure && can_run(&mut just_after)).then_some(true)
}

fn scores_twice(adventure: &Arc<Adventure>, step: u32, effort: &mut u64) -> bool {
    let preparation = PREPARATION * (adventure.rooms.len() + adventure.steps.len()) as u64;
    let mut run_from = |position: (State, _)| {
        *effort = effort.checked_sub(preparation)?;
        let target = Target::step(adventure, step);
        let mut solver = Solver::any_way(adventure.clone(), target.clone(), position.clone());
        solver.work(EFFORT_A_SEARCH.min(*effort));
        *effort = effort.saturating_sub(solver.work_done());
        let end = replay(
            adventure,
            &target,
            position,
            solver.commands()?.iter().map(String::as_str),
        );
        Some((end.state, end.dice))
    };
    run_from((State::described(adventure), game_dice(0)))
        .and_then(run_from)
        .is_some()
}
