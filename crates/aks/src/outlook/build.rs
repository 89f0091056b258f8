//! Turning a game's rows into the graph of an [`Outlook`].
//!
//! Wherever the graph cannot be sure, it must hope: it may allow what the game does not, but never
//! the other way about.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{ALWAYS, Fact, NEVER, Node, Outlook, Vertex};
use crate::{
    adventure::{Action, Adventure, DirectionId, ObjectId, Place, RoomId, TriggerId, Verb},
    condition::{Condition, Test},
    lexicon::Reading,
    solve::Maskers,
};

/// The player's room, where that is known.
type Where = Option<RoomId>;

struct Builder<'a> {
    adventure: &'a Adventure,
    maskers: &'a Maskers,
    outlook: Outlook,
    joins: FxHashMap<(bool, Vec<Node>), Node>,
    /// Reached when any trigger or event uses the verb.
    verbs: FxHashMap<Verb, Node>,
    /// Reached when the player can go this way from a room that is not known.
    ways: Vec<Node>,
    /// The triggers of location 0 that begin their movement by going this way.
    goers: Vec<Vec<TriggerId>>,
    teleports: Node,
    reading: Reading,
}

impl Outlook {
    /// The graph of a game, leaving out the triggers that are not `wanted`.
    pub fn new(
        adventure: &Adventure,
        maskers: &Maskers,
        wanted: impl Fn(TriggerId) -> bool,
    ) -> Self {
        let mut builder = Builder {
            adventure,
            maskers,
            outlook: Self {
                vertices: vec![Vertex::default(); 2],
                ..Self::default()
            },
            joins: FxHashMap::default(),
            verbs: FxHashMap::default(),
            ways: Vec::new(),
            goers: vec![Vec::new(); adventure.directions.len()],
            teleports: NEVER,
            reading: Reading::default(),
        };
        builder.ways = adventure
            .directions
            .iter()
            .map(|_| builder.vertex(&[], 0))
            .collect();
        if adventure
            .steps
            .iter()
            .any(|step| step.action == Action::Teleport)
        {
            builder.teleports = builder.vertex(&[], 0);
        }
        let fired: Vec<Node> = adventure
            .trigger_ids()
            .map(|id| {
                if wanted(id) {
                    builder.trigger(id)
                } else {
                    NEVER
                }
            })
            .collect();
        for counter in adventure.counter_ids() {
            let (running, expires) = (builder.vertex(&[], 0), builder.fact(Fact::Expires(counter)));
            builder.link(running, expires);
            builder.outlook.counters.push((counter, running));
            builder.list(
                &adventure.counters[counter.index()].steps,
                expires,
                None,
                None,
            );
        }
        builder.outlook.rooms.push(NEVER);
        adventure
            .room_ids()
            .for_each(|room| builder.room(room, &fired));
        adventure
            .object_ids()
            .for_each(|object| builder.object(object));
        builder.finish()
    }
}

impl Builder<'_> {
    fn vertex(&mut self, needs: &[Node], cost: u32) -> Node {
        let node = self.outlook.vertices.len() as Node;
        self.outlook.vertices.push(Vertex {
            needs: needs.into(),
            leads_to: Vec::new(),
            cost,
        });
        needs.iter().for_each(|&need| self.link(need, node));
        node
    }

    fn link(&mut self, from: Node, to: Node) {
        if from != NEVER {
            self.outlook.vertices[from as usize].leads_to.push(to);
        }
    }

    fn fact(&mut self, fact: Fact) -> Node {
        if let Some(&node) = self.outlook.facts.get(&fact) {
            return node;
        }
        let node = self.vertex(&[], 0);
        self.outlook.facts.insert(fact, node);
        match fact {
            Fact::Lies(object, _, true) => self.follows(Fact::Loose(object), node),
            Fact::Lies(object, _, false) => self.follows(Fact::Moved(object), node),
            Fact::Visited(room, true) => self.follows(Fact::In(room), node),
            _ => {}
        }
        if matches!(
            fact,
            Fact::Visited(..)
                | Fact::Flag(..)
                | Fact::Carried(..)
                | Fact::Worn(..)
                | Fact::Lies(..)
        ) {
            self.outlook.given.push((fact, node));
        }
        node
    }

    fn follows(&mut self, fact: Fact, to: Node) {
        let from = self.fact(fact);
        self.link(from, to);
    }

    fn gives(&mut self, from: Node, facts: &[Fact]) {
        for &fact in facts {
            let to = self.fact(fact);
            self.link(from, to);
        }
    }

    /// A node for all of these, or for any of them.
    fn join(&mut self, all: bool, mut parts: Vec<Node>) -> Node {
        let (neutral, decisive) = if all {
            (ALWAYS, NEVER)
        } else {
            (NEVER, ALWAYS)
        };
        parts.retain(|&part| part != neutral);
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [] => neutral,
            [first, ..] if first == decisive || parts.len() == 1 => first,
            _ => self
                .joins
                .get(&(all, parts.clone()))
                .copied()
                .unwrap_or_else(|| {
                    let node = self.vertex(if all { &parts } else { &[] }, 0);
                    parts
                        .iter()
                        .filter(|_| !all)
                        .for_each(|&part| self.link(part, node));
                    self.joins.insert((all, parts), node);
                    node
                }),
        }
    }

    /// A node for doing something that needs all of these.
    fn deed(&mut self, needs: &[Node], cost: u32) -> Node {
        let mut needs: Vec<Node> = needs
            .iter()
            .copied()
            .filter(|&need| need != ALWAYS)
            .collect();
        match needs[..] {
            _ if needs.contains(&NEVER) => return NEVER,
            [] => needs.push(ALWAYS),
            _ => {}
        }
        self.vertex(&needs, cost)
    }

    fn condition(&mut self, condition: &Condition, value: bool, here: Where) -> Node {
        let known = |truth: bool| if truth == value { ALWAYS } else { NEVER };
        let fact = match *condition {
            Condition::Always => return known(true),
            Condition::Not(ref inner) => return self.condition(inner, !value, here),
            Condition::All(ref parts) | Condition::Any(ref parts) => {
                let parts = parts
                    .iter()
                    .map(|part| self.condition(part, value, here))
                    .collect();
                return self.join(matches!(condition, Condition::All(_)) == value, parts);
            }
            Condition::Test(test) => match (test, here) {
                (Test::Chance(0) | Test::NoSuchRoom(_), _) => return known(false),
                (Test::Chance(100..) | Test::Here(ObjectId::PLAYER), _) => return known(true),
                (Test::In(room), Some(here)) => return known(room == here),
                (Test::In(room), None) if value => Fact::In(room),
                (Test::Here(object), Some(here)) => Fact::Lies(object, here, value),
                (Test::Here(object), None) if value => Fact::Near(object),
                (Test::Chance(_) | Test::In(_) | Test::Here(_), _) => return ALWAYS,
                (Test::Carried(object), _) => Fact::Carried(object, value),
                (Test::Worn(object), _) => Fact::Worn(object, value),
                (Test::Visited(room), _) => Fact::Visited(room, value),
                (Test::Flag(flag), _) => Fact::Flag(flag, value),
            },
        };
        self.fact(fact)
    }

    /// A node for a trigger's condition holding while no earlier trigger takes its words.
    fn takes_line(&mut self, id: TriggerId, here: Where) -> Node {
        let (adventure, mut reading) = (self.adventure, std::mem::take(&mut self.reading));
        let trigger = adventure.trigger(id);
        let mut ways = Vec::new();
        for &phrase in &trigger.phrases {
            reading.read_rivals(adventure, here.unwrap_or(RoomId::EVERYWHERE), phrase);
            let mut clear = Vec::new();
            for hit in reading.before(id) {
                let earlier = adventure.trigger(hit.trigger);
                if hit.phrase == phrase || !self.maskers.contains_key(&(earlier.room, hit.phrase)) {
                    clear.push(self.condition(&earlier.when, false, here));
                }
            }
            ways.push(self.join(true, clear));
        }
        self.reading = reading;
        let parts = vec![
            self.join(false, ways),
            self.condition(&trigger.when, true, here),
        ];
        self.join(true, parts)
    }

    fn trigger(&mut self, id: TriggerId) -> Node {
        let trigger = self.adventure.trigger(id);
        let here = Some(trigger.room).filter(|&room| room != RoomId::EVERYWHERE);
        let needs = [
            self.takes_line(id, here),
            here.map_or(ALWAYS, |room| self.fact(Fact::In(room))),
        ];
        // Going and handling are paid for exit by exit and object by object.
        let mut actions = self
            .adventure
            .list(&trigger.steps)
            .iter()
            .map(|step| &step.action);
        let paid = actions.any(|action| matches!(action, Action::Go(_)) || action.handles());
        let fires = self.deed(&needs, u32::from(!paid));
        if fires != NEVER {
            self.list(
                &trigger.steps,
                fires,
                here,
                Some(id).filter(|_| here.is_none()),
            );
        }
        fires
    }

    /// `global` is the trigger, if it is location 0's and the player has not yet moved.
    fn list(
        &mut self,
        list: &Range<u32>,
        runs: Node,
        mut here: Where,
        mut global: Option<TriggerId>,
    ) {
        for step in list.clone() {
            self.outlook.facts.insert(Fact::Runs(step), runs);
            let action = &self.adventure.steps[step as usize].action;
            match *action {
                Action::SetFlag(flag, value) => self.gives(runs, &[Fact::Flag(flag, value)]),
                Action::Go(way) => match (here, global) {
                    (Some(room), _) => self.leave(room, way, runs),
                    (None, Some(id)) => self.goers[way.index()].push(id),
                    (None, None) => self.link(runs, self.ways[way.index()]),
                },
                Action::Teleport => self.link(runs, self.teleports),
                Action::Move(ObjectId::PLAYER, Place::Room(room)) => {
                    self.gives(runs, &[Fact::In(room)])
                }
                Action::Fetch(ObjectId::PLAYER) => {}
                Action::Move(object, place) => self.put(runs, object, Some(place)),
                Action::Fetch(object) => self.put(runs, object, here.map(Place::Room)),
                Action::Handle(verb) => {
                    let used = self.verb(verb);
                    self.link(runs, used);
                }
                Action::Start(counter, turns) => {
                    let waited = self.deed(&[runs], turns.saturating_sub(1));
                    self.gives(waited, &[Fact::Expires(counter)]);
                }
                Action::Resume(counter) => self.gives(runs, &[Fact::Expires(counter)]),
                _ => {}
            }
            if action.moves_player() {
                (here, global) = (None, None);
            }
        }
    }

    fn verb(&mut self, verb: Verb) -> Node {
        self.verbs.get(&verb).copied().unwrap_or_else(|| {
            let node = self.vertex(&[], 0);
            self.verbs.insert(verb, node);
            node
        })
    }

    /// Moves an object, to some room or other if `place` is `None`.
    fn put(&mut self, when: Node, object: ObjectId, place: Option<Place>) {
        let carried = place == Some(Place::Carried);
        self.gives(
            when,
            &[
                Fact::Moved(object),
                Fact::Worn(object, false),
                Fact::Carried(object, carried),
            ],
        );
        match place {
            Some(Place::Room(room)) => {
                let needs = [when, self.fact(Fact::In(room))];
                let found = self.deed(&needs, 0);
                self.gives(found, &[Fact::Near(object), Fact::Lies(object, room, true)]);
            }
            None => self.gives(when, &[Fact::Loose(object), Fact::Near(object)]),
            Some(Place::Carried | Place::Nowhere) => {}
        }
    }

    fn leave(&mut self, room: RoomId, way: DirectionId, goes: Node) {
        // The last of these is that each earlier row for this way is shut.
        let mut needs = [goes, self.fact(Fact::In(room)), ALWAYS];
        for exit in self
            .adventure
            .room(room)
            .exits
            .iter()
            .filter(|exit| exit.direction == way)
        {
            let open = self.condition(&exit.when, true, Some(room));
            let taken = self.deed(&[&needs[..], &[open]].concat(), 1);
            self.gives(taken, &[Fact::In(exit.to)]);
            let shut = self.condition(&exit.when, false, Some(room));
            needs[2] = self.join(true, vec![needs[2], shut]);
        }
    }

    fn room(&mut self, id: RoomId, fired: &[Node]) {
        let (room, node) = (self.adventure.room(id), self.fact(Fact::In(id)));
        self.outlook.rooms.push(node);
        if self.teleports != NEVER {
            // Landing in a chosen room takes about as many tries as there are rooms.
            let landed = self.deed(&[self.teleports], self.adventure.room_count() as u32);
            self.link(landed, node);
        }
        let mut ways: Vec<DirectionId> = room.exits.iter().map(|exit| exit.direction).collect();
        ways.sort_unstable();
        ways.dedup();
        for way in ways {
            let mut goes = vec![self.ways[way.index()]];
            for trigger in self.goers[way.index()].clone() {
                let unhindered = if room.triggers.is_empty() {
                    ALWAYS
                } else {
                    self.takes_line(trigger, Some(id))
                };
                goes.push(self.join(true, vec![fired[trigger.index()], unhindered]));
            }
            let goes = self.join(false, goes);
            self.leave(id, way, goes);
        }
    }

    fn object(&mut self, id: ObjectId) {
        let object = self.adventure.object(id);
        let lying = self.vertex(&[], 0);
        self.gives(lying, &[Fact::Near(id)]);
        self.outlook.objects.push((id, lying));
        let names = object
            .names
            .iter()
            .map(|name| self.condition(&name.when, true, None))
            .collect();
        let named = self.join(false, names);
        for (verb, row) in &object.suits {
            let needed = match verb {
                Verb::Get => Fact::Near(id),
                Verb::Drop | Verb::PutOn => Fact::Carried(id, true),
                Verb::TakeOff => Fact::Worn(id, true),
                Verb::Examine => continue,
            };
            let needs = [
                self.verb(*verb),
                named,
                self.fact(needed),
                self.condition(&row.when, true, None),
            ];
            let done = self.deed(&needs, 1);
            match verb {
                Verb::Get => self.put(done, id, Some(Place::Carried)),
                Verb::Drop => self.put(done, id, None),
                _ => self.gives(done, &[Fact::Worn(id, *verb == Verb::PutOn)]),
            }
        }
        self.fact(Fact::Carried(id, true));
    }

    fn finish(self) -> Outlook {
        let mut outlook = self.outlook;
        let size = outlook.vertices.len();
        outlook.at_first = outlook
            .vertices
            .iter()
            .map(|vertex| vertex.needs.len().max(1) as u32)
            .collect();
        (outlook.cause, outlook.lying, outlook.counted) =
            (vec![ALWAYS; size], vec![NEVER; size], vec![false; size]);
        outlook
    }
}
