//! What can matter to a goal, so that a search may forget the rest and stay exact.
//!
//! A list matters if it can end the game or change something that matters. Something matters if it
//! is tested on the way to such a list: by its trigger, by any trigger that the same words reach, by
//! an exit or by an object's rows. The two grow together until neither changes. A flag that only
//! picks a description, or a trinket that only amuses, is then no part of a state.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::goal::Target;
use crate::{
    adventure::{Action, Adventure, ObjectId, PhraseId, RoomId, TriggerId},
    condition::{Condition, Test},
};

/// For a phrase in a location, the longer phrases that can keep it from counting there.
pub(crate) type Maskers = FxHashMap<(RoomId, PhraseId), Vec<(TriggerId, PhraseId)>>;

pub(crate) fn maskers(adventure: &Adventure) -> Maskers {
    let mut found = Maskers::default();
    // The phrases so far of triggers with no condition, which alone can be masked.
    let mut sure = FxHashSet::default();
    for (id, trigger) in adventure.trigger_ids().zip(&adventure.triggers) {
        for &long in trigger
            .phrases
            .iter()
            .filter(|&&long| adventure.lexicon.phrase(long).text.contains(' '))
        {
            for short in adventure.lexicon.within(long) {
                if short != long && sure.contains(&(trigger.room, short)) {
                    found
                        .entry((trigger.room, short))
                        .or_default()
                        .push((id, long));
                }
            }
        }
        if trigger.when == Condition::Always {
            sure.extend(trigger.phrases.iter().map(|&phrase| (trigger.room, phrase)));
        }
    }
    found
}

pub(crate) struct Scope {
    /// Whether points matter.
    pub scoring: bool,
    pub triggers: Vec<bool>,
    pub places: Vec<bool>,
    pub worn: Vec<bool>,
    pub flags: Vec<bool>,
    pub visited: Vec<bool>,
    pub counters: Vec<bool>,
    pub maskers: Maskers,
    /// Phrases that a search may type, and triggers whose conditions it may therefore try.
    typed: Vec<bool>,
    tried: Vec<bool>,
    grew: bool,
}

impl Scope {
    pub fn new(adventure: &Adventure, target: &Target, scoring: bool) -> Self {
        let objects = adventure.objects.len();
        let mut scope = Self {
            scoring: scoring || target.score.is_some(),
            triggers: vec![false; adventure.triggers.len()],
            places: vec![false; objects],
            worn: vec![false; objects],
            flags: vec![false; adventure.flags.len()],
            visited: vec![false; adventure.rooms.len()],
            counters: vec![false; adventure.counters.len()],
            maskers: maskers(adventure),
            typed: vec![false; adventure.lexicon.len()],
            tried: vec![false; adventure.triggers.len()],
            grew: true,
        };
        scope.places[ObjectId::PLAYER.index()] = true;
        for exit in adventure.rooms.iter().flat_map(|room| &room.exits) {
            scope.need(&exit.when);
        }
        for (at, object) in adventure.objects.iter().enumerate() {
            scope.places[at] |= scope.scoring && object.value != 0;
            scope.places[at] |= object.handling().any(Condition::rolls);
            for name in &object.names {
                scope.need(&name.when);
                name.phrases
                    .iter()
                    .for_each(|&phrase| scope.may_type(adventure, phrase));
            }
        }
        for (_, phrase) in scope
            .maskers
            .values()
            .flatten()
            .copied()
            .collect::<Vec<_>>()
        {
            scope.may_type(adventure, phrase);
        }
        // Chains of cause run both up and down a file, so the passes do too.
        let mut order: Vec<TriggerId> = adventure.trigger_ids().collect();
        while std::mem::take(&mut scope.grew) {
            order.reverse();
            scope.grow(adventure, target, &order);
        }
        scope
    }

    fn grow(&mut self, adventure: &Adventure, target: &Target, order: &[TriggerId]) {
        for &id in order {
            let trigger = adventure.trigger(id);
            if !self.triggers[id.index()] && self.list_matters(adventure, target, &trigger.steps) {
                self.triggers[id.index()] = true;
                trigger
                    .phrases
                    .iter()
                    .for_each(|&phrase| self.may_type(adventure, phrase));
            }
        }
        for (at, counter) in adventure.counters.iter().enumerate() {
            if !self.counters[at] && self.list_matters(adventure, target, &counter.steps) {
                self.grew |= mark(&mut self.counters[at]);
            }
        }
        for (at, object) in adventure.objects.iter().enumerate() {
            if self.places[at] {
                object.handling().for_each(|when| self.need(when));
                // Whether a namesake can be taken decides whether this one is.
                for other in adventure.namesakes(ObjectId(at as u32)) {
                    self.grew |=
                        mark(&mut self.places[other.index()]) | mark(&mut self.worn[other.index()]);
                }
            }
        }
    }

    fn may_type(&mut self, adventure: &Adventure, phrase: PhraseId) {
        if !mark(&mut self.typed[phrase.index()]) {
            return;
        }
        for &id in &adventure.lexicon.phrase(phrase).triggers {
            if mark(&mut self.tried[id.index()]) {
                self.need(&adventure.trigger(id).when);
            }
        }
        for inner in adventure.lexicon.within(phrase) {
            self.may_type(adventure, inner);
        }
    }

    fn need(&mut self, condition: &Condition) {
        condition.each_test(&mut |test, _| {
            self.grew |= match test {
                Test::Carried(object) | Test::Here(object) => {
                    mark(&mut self.places[object.index()])
                }
                Test::Worn(object) => {
                    mark(&mut self.places[object.index()]) | mark(&mut self.worn[object.index()])
                }
                Test::Visited(room) => mark(&mut self.visited[room.index()]),
                Test::Flag(flag) => mark(&mut self.flags[flag.index()]),
                Test::In(_) | Test::Chance(_) | Test::NoSuchRoom(_) => false,
            }
        });
    }

    fn list_matters(&self, adventure: &Adventure, target: &Target, list: &Range<u32>) -> bool {
        target.is_in(list) || self.actions(adventure, list).next().is_some()
    }

    /// The actions of a list that matter.
    pub fn actions<'a>(
        &self,
        adventure: &'a Adventure,
        list: &Range<u32>,
    ) -> impl Iterator<Item = &'a Action> {
        let actions = adventure.list(list).iter().map(|step| &step.action);
        actions.filter(|action| match **action {
            Action::SetFlag(flag, _) => self.flags[flag.index()],
            Action::Move(object, _) | Action::Fetch(object) => self.places[object.index()],
            Action::Start(counter, _) | Action::Halt(counter) | Action::Resume(counter) => {
                self.counters[counter.index()]
            }
            Action::Award(points) => self.scoring && points != 0,
            _ => !action.only_tells(),
        })
    }
}

/// Sets a mark, and says whether it is new.
fn mark(mark: &mut bool) -> bool {
    !std::mem::replace(mark, true)
}
