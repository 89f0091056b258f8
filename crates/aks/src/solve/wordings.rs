//! Enough commands to do whatever any line of text could do.
//!
//! The rules see a line only as the set of phrases in it. Whatever trigger a line runs, that
//! trigger's phrase alone runs it too, as further words can only bring in earlier triggers; and
//! whichever object a line picks, the word that picked it does so alone. So it is enough to try each
//! phrase, and each phrase with each name. They must be tried apart, though: `get the mouse` slips
//! past a trigger on `get mouse`. More words can help in just two ways, and lines that could use them
//! are tried with them too: a longer phrase can mask a shorter one, and where names come and go
//! between two verbs of one turn, each verb can pick by another name. Lines that the rules cannot
//! tell apart are tried once.

use std::{collections::BTreeSet, ops::Range};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{goal::Target, scope::Scope};
use crate::{
    adventure::{Action, Adventure, ObjectId, PhraseId, Place, RoomId, Trigger, TriggerId, Verb},
    condition::Condition,
    lexicon::Reading,
    rules::Facts,
};

/// Past this many ways to add phrases to one line, the rest go untried.
const VARIANT_LIMIT: usize = 64;

pub(super) struct Wording {
    pub text: Box<str>,
    pub reading: Reading,
    /// The object, if all that this can do is to drop one.
    pub drops: Option<ObjectId>,
}

/// The commands for each room and object, worked out when a search first gets there.
pub(super) struct Wordings {
    pub all: Vec<Wording>,
    /// False once it is known that some line might do what none of these does.
    pub complete: bool,
    /// Keyed by location 0 for every room that has no triggers of its own.
    lists: FxHashMap<(RoomId, Option<ObjectId>), Vec<u32>>,
    /// The objects that matter and that a verb can change.
    handled: Vec<ObjectId>,
    /// The names that have a condition.
    passing: BTreeSet<PhraseId>,
    /// A word that is in no phrase.
    filler: String,
}

/// The game and what matters in it.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub adventure: &'a Adventure,
    pub target: &'a Target,
    pub scope: &'a Scope,
}

impl Wordings {
    pub fn new(
        Terms {
            adventure, scope, ..
        }: Terms<'_>,
    ) -> Self {
        let names = adventure.objects.iter().flat_map(|object| &object.names);
        let passing = names
            .filter(|name| name.when != Condition::Always)
            .flat_map(|name| &name.phrases);
        let handled = |id: &ObjectId| {
            scope.places[id.index()] && adventure.object(*id).handling().next().is_some()
        };
        Self {
            all: Vec::new(),
            complete: true,
            passing: passing.copied().collect(),
            lists: FxHashMap::default(),
            handled: adventure.object_ids().filter(handled).collect(),
            filler: unknown_word(adventure, &["the", "that", "this"]),
        }
    }

    /// Puts the commands worth trying in a state into `found`. The first wastes a turn.
    pub fn list(&mut self, terms: Terms<'_>, facts: &impl Facts, found: &mut Vec<u32>) {
        let room = facts.room();
        let location = if terms.adventure.room(room).triggers.is_empty() {
            RoomId::EVERYWHERE
        } else {
            room
        };
        found.clear();
        self.add_list(terms, location, None, found);
        let general = found.len() - 1;
        for at in 0..self.handled.len() {
            let place = facts.place(self.handled[at]);
            if place == Place::Carried || place == Place::Room(room) {
                self.add_list(terms, location, Some(self.handled[at]), found);
            }
        }
        // Of commands that do the same, the first is shown to people, and these read best.
        found[1..].rotate_left(general);
    }

    fn add_list(
        &mut self,
        terms: Terms<'_>,
        location: RoomId,
        object: Option<ObjectId>,
        found: &mut Vec<u32>,
    ) {
        if let Some(list) = self.lists.get(&(location, object)) {
            return found.extend(list);
        }
        let (first, mut seen) = (self.all.len() as u32, FxHashSet::default());
        for line in self.lines(terms, location, object) {
            for (text, reading) in self.with_masks(terms, location, line) {
                if seen.insert(meaning(terms, &reading)) {
                    let drops = object.filter(|_| only_drops(terms, &reading));
                    self.all.push(Wording {
                        text: text.into(),
                        reading,
                        drops,
                    });
                }
            }
        }
        let list: Vec<u32> = (first..self.all.len() as u32).collect();
        found.extend(&list);
        self.lists.insert((location, object), list);
    }

    /// The lines about an object at hand, or with `None` all the others.
    fn lines(
        &mut self,
        terms: Terms<'_>,
        location: RoomId,
        object: Option<ObjectId>,
    ) -> Vec<String> {
        let Terms {
            adventure, scope, ..
        } = terms;
        let verbs = |list: &Range<u32>| {
            scope
                .actions(adventure, list)
                .filter(|action| action.handles())
                .count()
        };
        let in_events: usize = adventure
            .counters
            .iter()
            .map(|event| verbs(&event.steps))
            .sum();
        let mut lines = Vec::new();
        if object.is_none() {
            lines = self.with_any_names(
                adventure,
                location,
                &unknown_word(adventure, &["wait", "z"]),
                in_events,
            );
        }
        for id in adventure
            .triggers_tried_in(location)
            .filter(|id| scope.triggers[id.index()])
        {
            let trigger = adventure.trigger(id);
            let verbs = verbs(&trigger.steps) + in_events;
            for phrase in trigger
                .phrases
                .iter()
                .map(|&phrase| &*adventure.lexicon.phrase(phrase).text)
            {
                let any_name = in_events > 0
                    || (verbs > 1 && !self.passing.is_empty())
                    || reaches_far(terms, trigger, phrase);
                match object {
                    Some(object) if !any_name && suits(terms, trigger, object) => {
                        lines.extend(
                            names_of(adventure, object)
                                .map(|name| self.join(adventure, location, phrase, name)),
                        );
                    }
                    Some(_) => {}
                    None => lines.extend(self.with_any_names(
                        adventure,
                        location,
                        phrase,
                        if any_name { verbs } else { 0 },
                    )),
                }
            }
        }
        lines
    }

    /// A phrase alone, and with each choice of names that some verbs could tell apart. Of two names
    /// without conditions one always wins, so all but one of a choice must have them.
    fn with_any_names(
        &mut self,
        adventure: &Adventure,
        location: RoomId,
        phrase: &str,
        verbs: usize,
    ) -> Vec<String> {
        let mut stems = vec![(phrase.to_owned(), 1)];
        for &name in &self.passing {
            let open = stems.iter().filter(|(_, names)| *names < verbs);
            let name = &adventure.lexicon.phrase(name).text;
            let longer: Vec<_> = open
                .map(|(stem, names)| (self.join(adventure, location, stem, name), names + 1))
                .collect();
            stems.extend(longer);
            self.complete &= stems.len() <= VARIANT_LIMIT;
            stems.truncate(VARIANT_LIMIT);
        }
        let objects = || {
            adventure
                .object_ids()
                .chain([ObjectId::PLAYER])
                .take_while(|_| verbs > 0)
        };
        let mut lines = vec![phrase.to_owned()];
        for (stem, _) in &stems {
            lines.extend(
                objects()
                    .flat_map(|id| names_of(adventure, id))
                    .map(|name| self.join(adventure, location, stem, name)),
            );
        }
        lines
    }

    /// Two phrases as a person would type them, unless side by side they make a third.
    fn join(&self, adventure: &Adventure, location: RoomId, first: &str, second: &str) -> String {
        let (near, apart) = (
            format!("{first} {second}"),
            format!("{first} {} {second}", self.filler),
        );
        let same = Reading::of(adventure, location, &near)
            .is_like(&Reading::of(adventure, location, &apart));
        if same { near } else { apart }
    }

    /// A line, and the lines made by adding phrases that mask those in the way of a later trigger.
    fn with_masks(
        &mut self,
        terms: Terms<'_>,
        location: RoomId,
        line: String,
    ) -> Vec<(String, Reading)> {
        let adventure = terms.adventure;
        let reading = Reading::of(adventure, location, &line);
        let mut lines = vec![(line, reading)];
        let mut next = 0;
        while let Some((line, reading)) = lines.get(next).cloned() {
            next += 1;
            for (at, &hit) in reading.hits.iter().enumerate() {
                let in_the_way = reading.hits[at..]
                    .iter()
                    .any(|later| later.trigger > hit.trigger && later.phrase != hit.phrase);
                let always = |id| adventure.trigger(id).when == Condition::Always;
                if !in_the_way || reading.maskers(adventure, hit).any(always) {
                    continue;
                }
                let maskers = terms
                    .scope
                    .maskers
                    .get(&(adventure.trigger(hit.trigger).room, hit.phrase));
                for &(_, phrase) in maskers.into_iter().flatten() {
                    let longer = format!(
                        "{line} {} {}",
                        self.filler,
                        adventure.lexicon.phrase(phrase).text
                    );
                    let reading = Reading::of(adventure, location, &longer);
                    if lines.len() == VARIANT_LIMIT {
                        self.complete = false;
                    } else if lines.iter().all(|(_, known)| !known.is_like(&reading)) {
                        lines.push((longer, reading));
                    }
                }
            }
        }
        lines
    }
}

fn unknown_word(adventure: &Adventure, preferred: &[&str]) -> String {
    let words = preferred
        .iter()
        .map(|&word| word.to_owned())
        .chain((2..).map(|length| "z".repeat(length)));
    words
        .into_iter()
        .find(|word| !adventure.lexicon.knows(word))
        .expect("the words never run out")
}

fn names_of(adventure: &Adventure, object: ObjectId) -> impl Iterator<Item = &str> {
    let phrases = adventure
        .object(object)
        .names
        .iter()
        .flat_map(|name| &name.phrases);
    phrases.map(|&phrase| &*adventure.lexicon.phrase(phrase).text)
}

/// Whether naming something that is not at hand could change what a trigger's phrase does.
fn reaches_far(
    Terms {
        adventure, scope, ..
    }: Terms<'_>,
    trigger: &Trigger,
    phrase: &str,
) -> bool {
    let actions: Vec<&Action> = scope.actions(adventure, &trigger.steps).collect();
    // What is at hand may change before the verb; and if the phrase itself names something, naming
    // another is a way to run the rest of the list without it.
    actions
        .iter()
        .rposition(|action| action.handles())
        .is_some_and(|last_verb| {
            actions[..last_verb].iter().any(|action| action.moves())
                || !Reading::of(adventure, RoomId::EVERYWHERE, phrase)
                    .names
                    .is_empty()
        })
}

fn suits(Terms { adventure, .. }: Terms<'_>, trigger: &Trigger, object: ObjectId) -> bool {
    adventure.list(&trigger.steps).iter().any(|step| {
        matches!(step.action, Action::Handle(verb) if adventure.object(object).suits(verb).next().is_some())
    })
}

fn only_drops(
    Terms {
        adventure,
        target,
        scope,
    }: Terms<'_>,
    reading: &Reading,
) -> bool {
    reading.hits.iter().all(|hit| {
        let list = &adventure.trigger(hit.trigger).steps;
        !target.is_in(list)
            && scope
                .actions(adventure, list)
                .all(|action| *action == Action::Handle(Verb::Drop))
    })
}

/// The triggers that a line may try, each with its maskers, and its names, each with the first name
/// that is the same word. Lines with the same meaning do the same.
type Meaning = (
    Vec<(TriggerId, Vec<TriggerId>)>,
    Vec<(ObjectId, u32, usize)>,
);

fn meaning(
    Terms {
        adventure, scope, ..
    }: Terms<'_>,
    reading: &Reading,
) -> Meaning {
    let mut triggers = Vec::new();
    for &hit in &reading.hits {
        let maskers: Vec<_> = reading.maskers(adventure, hit).collect();
        let always = |&id: &TriggerId| adventure.trigger(id).when == Condition::Always;
        let last = maskers.is_empty() && always(&hit.trigger);
        if !maskers.iter().any(always) {
            triggers.push((hit.trigger, maskers));
        }
        if last {
            break;
        }
    }
    triggers.dedup();
    let handles = |(id, _): &(TriggerId, _)| {
        scope
            .actions(adventure, &adventure.trigger(*id).steps)
            .any(Action::handles)
    };
    let named = triggers.iter().any(handles) || adventure.events_handle();
    let names = reading.names.iter().filter(|_| named).map(|name| {
        let word = reading
            .names
            .iter()
            .position(|other| other.phrase == name.phrase);
        (name.object, name.row, word.unwrap_or_default())
    });
    let names = names.collect();
    (triggers, names)
}
