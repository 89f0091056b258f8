//! Which objects a player never gains by putting down.
//!
//! Each object that can be dropped multiplies the states of a game by its number of rooms. But
//! suppose that having an object only ever helps: it lets triggers run and never makes one get in
//! the way, and nothing asks whether it is lying about. Then a player who keeps it can copy, turn
//! for turn, any player who drops it, and wait when the other drops it or picks it up. Leaving out
//! such drops loses no win, no point and no turn. (It does lose dead ends.)

use std::ops::Range;

use super::{goal::Target, scope::Scope};
use crate::{
    adventure::{Action, Adventure, RoomId, TriggerId, Verb},
    condition::{Condition, Test},
};

pub(super) struct Burdens {
    /// For each object, whether some condition could make it worth dropping.
    pub objects: Vec<bool>,
    /// Whether the argument above holds for all the others. It fails in a game that drops things
    /// in the course of doing something else.
    pub are_all: bool,
}

/// Whether a player wants a condition to be true, or false, or might want either.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    True,
    False,
    Either,
}

impl Burdens {
    pub fn new(adventure: &Adventure, target: &Target, scope: &Scope) -> Self {
        let mut burdens = Self {
            objects: vec![false; adventure.objects.len()],
            are_all: true,
        };
        // The verbs and directions that are used alongside some other action, or by an event.
        let mut mixed: Vec<&Action> = Vec::new();
        let mut note_mixed = |list: &Range<u32>, is_event: bool| {
            if is_event || target.is_in(list) || scope.actions(adventure, list).nth(1).is_some() {
                let chosen = |action: &&Action| matches!(action, Action::Go(_) | Action::Handle(_));
                for action in scope.actions(adventure, list).filter(chosen) {
                    if !mixed.contains(&action) {
                        mixed.push(action);
                    }
                }
            }
        };
        adventure
            .triggers
            .iter()
            .for_each(|trigger| note_mixed(&trigger.steps, false));
        adventure
            .counters
            .iter()
            .for_each(|event| note_mixed(&event.steps, true));
        let alone = |action| {
            if mixed.contains(&&action) {
                Wish::Either
            } else {
                Wish::True
            }
        };
        burdens.are_all =
            alone(Action::Handle(Verb::Drop)) == Wish::True && !adventure.events_handle();

        for room in &adventure.rooms {
            for exit in &room.exits {
                let sole = room
                    .exits
                    .iter()
                    .filter(|other| other.direction == exit.direction)
                    .count()
                    == 1;
                burdens.wish(
                    &exit.when,
                    if sole {
                        alone(Action::Go(exit.direction))
                    } else {
                        Wish::Either
                    },
                );
            }
        }
        for id in adventure.object_ids() {
            let object = adventure.object(id);
            let shared = adventure.namesakes(id).next().is_some();
            burdens.objects[id.index()] |= shared || (scope.scoring && object.value < 0);
            for (verb, row) in object
                .suits
                .iter()
                .filter(|(verb, _)| *verb != Verb::Examine)
            {
                burdens.wish(
                    &row.when,
                    if shared {
                        Wish::Either
                    } else {
                        alone(Action::Handle(*verb))
                    },
                );
            }
        }
        for name in adventure.objects.iter().flat_map(|object| &object.names) {
            burdens.wish(&name.when, Wish::Either);
        }
        burdens.weigh_triggers(adventure, target, scope);
        burdens
    }

    fn weigh_triggers(&mut self, adventure: &Adventure, target: &Target, scope: &Scope) {
        let lexicon = &adventure.lexicon;
        // For each phrase, the wanted triggers whose words hold it.
        let mut wanted: Vec<Vec<TriggerId>> = vec![Vec::new(); lexicon.len()];
        for (id, trigger) in adventure.trigger_ids().zip(&adventure.triggers) {
            if scope.triggers[id.index()] && !target.only_loses(adventure, &trigger.steps) {
                self.wish(&trigger.when, Wish::True);
                for inner in trigger
                    .phrases
                    .iter()
                    .flat_map(|&phrase| lexicon.within(phrase))
                {
                    wanted[inner.index()].push(id);
                }
            }
        }
        // Names and masking phrases can be typed beside the words of any trigger.
        let names = adventure.objects.iter().flat_map(|object| &object.names);
        let mut extras: Vec<_> = names
            .flat_map(|name| name.phrases.iter().copied())
            .collect();
        for &(masker, phrase) in scope.maskers.values().flatten() {
            self.wish(&adventure.trigger(masker).when, Wish::Either);
            extras.push(phrase);
        }
        let mut extra = vec![false; lexicon.len()];
        extras
            .into_iter()
            .flat_map(|phrase| lexicon.within(phrase))
            .for_each(|inner| extra[inner.index()] = true);

        for (id, trigger) in adventure.trigger_ids().zip(&adventure.triggers) {
            let comes_before = |&other: &TriggerId| match adventure.trigger(other).room {
                room if room == trigger.room => id < other,
                room => room == RoomId::EVERYWHERE,
            };
            let mut phrases = trigger.phrases.iter().map(|phrase| phrase.index());
            if phrases.any(|phrase| extra[phrase] || wanted[phrase].iter().any(comes_before)) {
                self.wish(&trigger.when, Wish::False);
            }
        }
    }

    fn wish(&mut self, condition: &Condition, wish: Wish) {
        condition.each_test(&mut |test, helps| match test {
            Test::Carried(object) | Test::Worn(object) => {
                self.objects[object.index()] |=
                    wish != if helps { Wish::True } else { Wish::False };
            }
            // Lying here is harmless only where it gets in the way, as a carried thing never does.
            Test::Here(object) => {
                self.objects[object.index()] |=
                    wish != if helps { Wish::False } else { Wish::True };
            }
            _ => {}
        });
    }
}
