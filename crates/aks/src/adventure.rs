//! A loaded game: the tables that never change during play.
//!
//! Authors number rooms, objects and counters as they please. Here each is known by its position in
//! number order, and keeps the author's number for messages and saved games.

use std::ops::Range;

use crate::{condition::Condition, lexicon::Lexicon};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(
    RoomId,
    ObjectId,
    FlagId,
    CounterId,
    DirectionId,
    TriggerId,
    PhraseId
);

impl RoomId {
    /// Location 0, whose triggers apply in every room.
    pub const EVERYWHERE: Self = Self(0);
}

impl ObjectId {
    /// Object 0.
    pub const PLAYER: Self = Self(0);
}

/// Where an object is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Place {
    #[default]
    Nowhere,
    Carried,
    Room(RoomId),
}

impl Place {
    /// A small number that stands for this place alone.
    #[inline]
    pub fn code(self) -> u32 {
        match self {
            Self::Nowhere => 0,
            Self::Carried => 1,
            Self::Room(room) => room.0 + 1,
        }
    }

    #[inline]
    pub fn from_code(code: u32) -> Self {
        match code {
            0 => Self::Nowhere,
            1 => Self::Carried,
            _ => Self::Room(RoomId(code - 1)),
        }
    }
}

/// A game that has been loaded and found to be well formed.
#[derive(Debug, Default)]
pub struct Adventure {
    /// Location 0 comes first, whether or not the file has it.
    pub(crate) rooms: Vec<Room>,
    /// The player comes first.
    pub(crate) objects: Vec<Object>,
    pub(crate) counters: Vec<Counter>,
    /// The author's number for each flag.
    pub(crate) flags: Vec<u32>,
    /// In upper case.
    pub(crate) directions: Vec<String>,
    /// In file order, so each room's are together.
    pub(crate) triggers: Vec<Trigger>,
    /// Every `A` row, in file order.
    pub(crate) steps: Vec<Step>,
    pub(crate) lexicon: Lexicon,
}

#[derive(Debug, Default)]
pub(crate) struct Room {
    pub number: u32,
    pub line: u32,
    pub descriptions: Vec<Description>,
    pub exits: Vec<Exit>,
    pub triggers: Range<u32>,
}

#[derive(Debug)]
pub(crate) struct Description {
    pub line: u32,
    pub when: Condition,
    pub text: Box<str>,
}

#[derive(Debug)]
pub(crate) struct Exit {
    pub line: u32,
    pub direction: DirectionId,
    pub when: Condition,
    pub to: RoomId,
}

#[derive(Debug)]
pub(crate) struct Trigger {
    pub line: u32,
    pub room: RoomId,
    pub phrases: Vec<PhraseId>,
    pub when: Condition,
    pub steps: Range<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Object {
    pub number: u32,
    pub line: u32,
    pub start: Place,
    pub value: i64,
    pub descriptions: Vec<Description>,
    pub names: Vec<Name>,
    pub suits: Vec<(Verb, Description)>,
}

/// An `N` row.
#[derive(Debug)]
pub(crate) struct Name {
    pub line: u32,
    pub phrases: Vec<PhraseId>,
    pub when: Condition,
}

#[derive(Debug, Default)]
pub(crate) struct Counter {
    pub number: u32,
    /// The line of its `E` row, if it has one.
    pub line: Option<u32>,
    pub steps: Range<u32>,
}

/// An `A` row.
#[derive(Debug)]
pub(crate) struct Step {
    pub line: u32,
    pub action: Action,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Action {
    SetFlag(FlagId, bool),
    Go(DirectionId),
    /// `MO` and `ZO`.
    Move(ObjectId, Place),
    /// `MO,0,0`.
    Teleport,
    /// `ZI`.
    Fetch(ObjectId),
    Handle(Verb),
    Start(CounterId, u32),
    Halt(CounterId),
    Resume(CounterId),
    Award(i32),
    Print(Box<str>),
    Inventory,
    Score,
    Save,
    Load,
    Quit,
}

/// An action on whichever object the player named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Verb {
    Get,
    Drop,
    PutOn,
    TakeOff,
    Examine,
}

impl Action {
    /// Whether it leaves the world as it was.
    pub fn only_tells(&self) -> bool {
        matches!(
            self,
            Self::Print(_)
                | Self::Inventory
                | Self::Score
                | Self::Save
                | Self::Handle(Verb::Examine)
        )
    }

    /// Whether it may change the object that the player named.
    pub fn handles(&self) -> bool {
        matches!(self, Self::Handle(verb) if *verb != Verb::Examine)
    }

    /// Whether it may take the player to another room.
    pub fn moves_player(&self) -> bool {
        matches!(
            self,
            Self::Go(_) | Self::Teleport | Self::Move(ObjectId::PLAYER, _)
        )
    }

    /// Whether it may change which objects are at hand.
    pub fn moves(&self) -> bool {
        matches!(
            self,
            Self::Go(_) | Self::Teleport | Self::Move(..) | Self::Fetch(_)
        )
    }
}

impl Object {
    /// The conditions of its `S` rows for the verbs that change it.
    pub fn handling(&self) -> impl Iterator<Item = &Condition> {
        self.suits
            .iter()
            .filter(|(verb, _)| *verb != Verb::Examine)
            .map(|(_, row)| &row.when)
    }

    /// Its `S` rows for a verb.
    pub fn suits(&self, verb: Verb) -> impl Iterator<Item = &Description> {
        let rows = self.suits.iter();
        rows.filter(move |(suited, _)| *suited == verb)
            .map(|(_, row)| row)
    }
}

impl Adventure {
    /// How many rooms it has, not counting location 0.
    pub fn room_count(&self) -> usize {
        self.rooms.len() - 1
    }

    /// Whether any of its endings counts as a win, by awarding points.
    pub fn has_win(&self) -> bool {
        self.lists().any(|list| self.is_win(list))
    }

    #[inline]
    pub(crate) fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()]
    }

    #[inline]
    pub(crate) fn object(&self, id: ObjectId) -> &Object {
        &self.objects[id.index()]
    }

    #[inline]
    pub(crate) fn trigger(&self, id: TriggerId) -> &Trigger {
        &self.triggers[id.index()]
    }

    #[inline]
    pub(crate) fn list(&self, steps: &Range<u32>) -> &[Step] {
        &self.steps[steps.start as usize..steps.end as usize]
    }

    /// Every room in which the player can stand.
    pub(crate) fn room_ids(&self) -> impl Iterator<Item = RoomId> + use<> {
        (1..self.rooms.len() as u32).map(RoomId)
    }

    /// Every object but the player.
    pub(crate) fn object_ids(&self) -> impl Iterator<Item = ObjectId> + use<> {
        (1..self.objects.len() as u32).map(ObjectId)
    }

    pub(crate) fn counter_ids(&self) -> impl Iterator<Item = CounterId> + use<> {
        (0..self.counters.len() as u32).map(CounterId)
    }

    pub(crate) fn flag_ids(&self) -> impl Iterator<Item = FlagId> + use<> {
        (0..self.flags.len() as u32).map(FlagId)
    }

    pub(crate) fn trigger_ids(&self) -> impl Iterator<Item = TriggerId> + use<> {
        (0..self.triggers.len() as u32).map(TriggerId)
    }

    /// A room's triggers and then location 0's.
    pub(crate) fn triggers_tried_in(
        &self,
        room: RoomId,
    ) -> impl Iterator<Item = TriggerId> + use<> {
        let own = self
            .room(room)
            .triggers
            .clone()
            .filter(move |_| room != RoomId::EVERYWHERE);
        own.chain(self.room(RoomId::EVERYWHERE).triggers.clone())
            .map(TriggerId)
    }

    /// The action list of every trigger and event.
    pub(crate) fn lists(&self) -> impl Iterator<Item = &Range<u32>> {
        let events = self.counters.iter().map(|event| &event.steps);
        self.triggers
            .iter()
            .map(|trigger| &trigger.steps)
            .chain(events)
    }

    /// Whether an event acts on whatever the player happened to name that turn.
    pub(crate) fn events_handle(&self) -> bool {
        self.counters
            .iter()
            .flat_map(|event| self.list(&event.steps))
            .any(|step| step.action.handles())
    }

    pub(crate) fn has_penalties(&self) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step.action, Action::Award(..0)))
    }

    /// The other objects that have one of this object's names.
    pub(crate) fn namesakes(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        let names = self.object(id).names.iter().flat_map(|name| &name.phrases);
        let named = names.flat_map(|&phrase| &self.lexicon.phrase(phrase).objects);
        named
            .map(|&(other, _)| other)
            .filter(move |&other| other != id)
    }

    pub(crate) fn room_numbered(&self, number: u32) -> Option<RoomId> {
        position(&self.rooms, number, |room| room.number).map(RoomId)
    }

    pub(crate) fn object_numbered(&self, number: u32) -> Option<ObjectId> {
        position(&self.objects, number, |object| object.number).map(ObjectId)
    }

    pub(crate) fn counter_numbered(&self, number: u32) -> Option<CounterId> {
        position(&self.counters, number, |counter| counter.number).map(CounterId)
    }

    /// AKS has no mark for a win, so it is a list that both ends the game and awards points.
    pub(crate) fn is_win(&self, steps: &Range<u32>) -> bool {
        let list = self.list(steps);
        list.iter().any(|step| step.action == Action::Quit)
            && list
                .iter()
                .any(|step| matches!(step.action, Action::Award(1..)))
    }
}

/// Finds a number in a table that is in number order. Most games number without gaps.
fn position<T>(table: &[T], number: u32, key: impl Fn(&T) -> u32) -> Option<u32> {
    if table
        .get(number as usize)
        .is_some_and(|entry| key(entry) == number)
    {
        return Some(number);
    }
    table
        .binary_search_by_key(&number, key)
        .ok()
        .map(|at| at as u32)
}
