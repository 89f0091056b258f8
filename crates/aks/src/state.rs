//! Everything that changes during play, kept so that a turn costs the same in a game of any size.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    adventure::{Adventure, CounterId, FlagId, ObjectId, Place, RoomId},
    rules::{Facts, Timer, World},
};

#[derive(Clone, Debug)]
pub(crate) struct State {
    room: RoomId,
    places: Vec<Place>,
    /// Every object but the player, by place.
    contents: BTreeSet<(Place, ObjectId)>,
    worn: Vec<bool>,
    flags: Vec<bool>,
    visited: Vec<bool>,
    timers: Vec<Timer>,
    running: BTreeSet<CounterId>,
    /// The sum of the `IS` rows so far.
    points: i64,
    /// The steps that have awarded points, if each is to do so only once.
    claimed: Option<BTreeSet<u32>>,
    /// A digest of the differences from the start, brought up to date at each change.
    digest: u64,
}

/// The kinds of value that make up the digest.
enum Part {
    Place,
    Worn,
    Flag,
    Visited,
    Timer,
}

impl State {
    /// The state before the first description.
    pub fn new(adventure: &Adventure) -> Self {
        let places: Vec<Place> = adventure
            .objects
            .iter()
            .map(|object| object.start)
            .collect();
        let Place::Room(room) = places[0] else {
            unreachable!("a game without a start room is not loaded")
        };
        Self {
            room,
            contents: adventure
                .object_ids()
                .map(|id| (places[id.index()], id))
                .collect(),
            worn: vec![false; places.len()],
            places,
            flags: vec![false; adventure.flags.len()],
            visited: vec![false; adventure.rooms.len()],
            timers: vec![Timer::default(); adventure.counters.len()],
            running: BTreeSet::new(),
            points: 0,
            claimed: None,
            digest: 0,
        }
    }

    /// The state in which the first command is typed.
    pub fn described(adventure: &Adventure) -> Self {
        let mut state = Self::new(adventure);
        state.visit(state.room);
        state
    }

    /// The objects in a place, in number order.
    pub fn objects_in(&self, place: Place) -> impl Iterator<Item = ObjectId> {
        let range = (place, ObjectId(0))..=(place, ObjectId(u32::MAX));
        self.contents.range(range).map(|&(_, object)| object)
    }

    pub fn score(&self, adventure: &Adventure) -> i64 {
        let values = self
            .objects_in(Place::Carried)
            .map(|id| adventure.object(id).value);
        values.fold(self.points, i64::saturating_add)
    }

    /// From now on, scores as the solver does.
    pub fn count_awards_once(&mut self) {
        self.claimed = Some(BTreeSet::new());
    }

    pub fn digest(&self) -> u64 {
        self.digest ^ self.points as u64
    }

    fn changed(&mut self, part: Part, id: u32, old: u64, new: u64) {
        if old != new {
            let key = (part as u64) << 32 | u64::from(id);
            let mix = |value: u64| cresset_core::fingerprint(&[key], &value.to_le_bytes());
            self.digest ^= mix(old) ^ mix(new);
        }
    }

    pub fn to_saved(&self, adventure: &Adventure) -> Saved {
        let room_number = |room| adventure.room(room).number;
        let place_number = |place| match place {
            Place::Nowhere => -1,
            Place::Carried => 0,
            Place::Room(room) => i64::from(room_number(room)),
        };
        let objects = adventure.objects.iter().zip(&self.places).skip(1);
        let moved = objects.filter(|(object, place)| object.start != **place);
        let timers = adventure.counters.iter().zip(&self.timers);
        Saved {
            room: room_number(self.room),
            moved: moved
                .map(|(object, &place)| (object.number, place_number(place)))
                .collect(),
            worn: numbers(&self.worn, |at| adventure.objects[at].number),
            flags: numbers(&self.flags, |at| adventure.flags[at]),
            visited: numbers(&self.visited, |at| adventure.rooms[at].number),
            counters: timers
                .filter(|(_, timer)| **timer != Timer::default())
                .map(|(counter, &timer)| (counter.number, timer))
                .collect(),
            points: self.points,
        }
    }

    /// Whatever an edited game no longer has is passed over, but for the room that the player is in.
    pub fn from_saved(adventure: &Adventure, saved: &Saved) -> Result<Self, String> {
        let room = |number| adventure.room_numbered(number).filter(|_| number != 0);
        let object = |number| adventure.object_numbered(number).filter(|_| number != 0);
        let mut state = Self::new(adventure);
        let here = room(saved.room)
            .ok_or_else(|| format!("the player was in location {}, which is gone", saved.room))?;
        state.set_place(ObjectId::PLAYER, Place::Room(here));
        for (&number, &place) in &saved.moved {
            let place = match place {
                ..0 => Some(Place::Nowhere),
                0 => Some(Place::Carried),
                _ => u32::try_from(place).ok().and_then(room).map(Place::Room),
            };
            if let (Some(object), Some(place)) = (object(number), place) {
                state.set_place(object, place);
            }
        }
        for object in saved.worn.iter().filter_map(|&number| object(number)) {
            state.set_worn(object, state.place(object) == Place::Carried);
        }
        let set: BTreeSet<u32> = saved.flags.iter().copied().collect();
        for (at, number) in adventure.flags.iter().enumerate() {
            state.set_flag(FlagId(at as u32), set.contains(number));
        }
        saved
            .visited
            .iter()
            .filter_map(|&number| room(number))
            .for_each(|room| state.visit(room));
        for (&number, &timer) in &saved.counters {
            if let Some(counter) = adventure.counter_numbered(number) {
                state.set_timer(counter, timer);
            }
        }
        state.points = saved.points;
        Ok(state)
    }
}

fn numbers(set: &[bool], number: impl Fn(usize) -> u32) -> Vec<u32> {
    (0..set.len()).filter(|&at| set[at]).map(number).collect()
}

/// A state as it is stored: by the author's own numbers, so that it fits an edited game too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Saved {
    room: u32,
    /// The objects that are not where they started, with places as a `P` row gives them.
    moved: BTreeMap<u32, i64>,
    worn: Vec<u32>,
    flags: Vec<u32>,
    visited: Vec<u32>,
    counters: BTreeMap<u32, Timer>,
    points: i64,
}

impl Facts for State {
    fn room(&self) -> RoomId {
        self.room
    }

    fn place(&self, object: ObjectId) -> Place {
        self.places[object.index()]
    }

    fn worn(&self, object: ObjectId) -> bool {
        self.worn[object.index()]
    }

    fn flag(&self, flag: FlagId) -> bool {
        self.flags[flag.index()]
    }

    fn visited(&self, room: RoomId) -> bool {
        self.visited[room.index()]
    }

    fn timer(&self, counter: CounterId) -> Timer {
        self.timers[counter.index()]
    }
}

impl World for State {
    fn set_place(&mut self, object: ObjectId, place: Place) {
        let was = std::mem::replace(&mut self.places[object.index()], place);
        self.changed(
            Part::Place,
            object.0,
            was.code().into(),
            place.code().into(),
        );
        if let (ObjectId::PLAYER, Place::Room(room)) = (object, place) {
            self.room = room;
        } else {
            self.contents.remove(&(was, object));
            self.contents.insert((place, object));
        }
    }

    fn set_worn(&mut self, object: ObjectId, worn: bool) {
        let was = std::mem::replace(&mut self.worn[object.index()], worn);
        self.changed(Part::Worn, object.0, was.into(), worn.into());
    }

    fn set_flag(&mut self, flag: FlagId, value: bool) {
        let was = std::mem::replace(&mut self.flags[flag.index()], value);
        self.changed(Part::Flag, flag.0, was.into(), value.into());
    }

    fn set_timer(&mut self, counter: CounterId, timer: Timer) {
        let was = std::mem::replace(&mut self.timers[counter.index()], timer);
        let code = |timer: Timer| u64::from(timer.left) << 1 | u64::from(timer.running);
        self.changed(Part::Timer, counter.0, code(was), code(timer));
        if timer.running {
            self.running.insert(counter);
        } else {
            self.running.remove(&counter);
        }
    }

    fn visit(&mut self, room: RoomId) {
        let was = std::mem::replace(&mut self.visited[room.index()], true);
        self.changed(Part::Visited, room.0, was.into(), 1);
    }

    fn next_running(&self, from: CounterId) -> Option<CounterId> {
        self.running.range(from..).next().copied()
    }

    fn award(&mut self, step: u32, points: i32) {
        if points < 0
            || self
                .claimed
                .as_mut()
                .is_none_or(|claimed| claimed.insert(step))
        {
            self.points = self.points.saturating_add(points.into());
        }
    }
}
