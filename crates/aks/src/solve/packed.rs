//! States packed into a few words, with only what [`Scope`] says can matter.

use super::{goal::Target, scope::Scope};
use crate::{
    adventure::{Action, Adventure, CounterId, FlagId, ObjectId, Place, RoomId},
    rules::{Facts, Timer, World},
    state::State,
};

/// Some bits of one word. A field with no bits reads as 0 and ignores what is written.
#[derive(Clone, Copy, Debug, Default)]
struct Field {
    word: u32,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline]
    fn get(self, words: &[u64]) -> u32 {
        (words[self.word as usize] >> self.shift & self.mask) as u32
    }

    #[inline]
    fn set(self, words: &mut [u64], value: u32) {
        let word = &mut words[self.word as usize];
        *word = *word & !(self.mask << self.shift) | (u64::from(value) & self.mask) << self.shift;
    }
}

#[derive(Clone, Copy, Debug)]
struct Clock {
    left: Field,
    running: Field,
    /// Without an `RC`, the time left on a halted counter will never be used.
    resumable: bool,
}

pub(crate) struct Layout {
    pub words: usize,
    scoring: bool,
    places: Vec<Field>,
    worn: Vec<Field>,
    flags: Vec<Field>,
    visited: Vec<Field>,
    clocks: Vec<Clock>,
    /// For each step that awards points, whether it has.
    claimed: Vec<Field>,
    /// The counters that matter.
    pub counters: Vec<CounterId>,
    /// Those that can only lose the game, so that more time on them is never worse.
    pub deadlines: Vec<CounterId>,
    /// The steps that award points, and the objects that are worth some.
    pub awards: Vec<(u32, i64)>,
    pub treasures: Vec<(ObjectId, i64)>,
}

impl Layout {
    pub fn new(adventure: &Adventure, target: &Target, scope: &Scope, start: &State) -> Self {
        let mut used = 0;
        let mut field = |matters: bool, largest: u32| {
            let bits = if matters {
                u32::BITS - largest.leading_zeros()
            } else {
                0
            };
            if bits == 0 {
                return Field::default();
            }
            if used % 64 + bits > 64 {
                used = used.next_multiple_of(64);
            }
            used += bits;
            Field {
                word: (used - bits) / 64,
                shift: (used - bits) % 64,
                mask: (1 << bits) - 1,
            }
        };
        let mut longest: Vec<u32> = adventure
            .counter_ids()
            .map(|id| start.timer(id).left)
            .collect();
        let mut resumable = vec![false; longest.len()];
        let mut awards = Vec::new();
        let mut claimed = vec![Field::default(); adventure.steps.len()];
        for (at, step) in adventure.steps.iter().enumerate() {
            match step.action {
                Action::Start(counter, turns) => {
                    longest[counter.index()] = longest[counter.index()].max(turns)
                }
                Action::Resume(counter) => resumable[counter.index()] = true,
                Action::Award(points @ 1..) if scope.scoring => {
                    awards.push((at as u32, points.into()));
                    claimed[at] = field(true, 1);
                }
                _ => {}
            }
        }
        let mut fields =
            |matters: &[bool], largest| matters.iter().map(|&m| field(m, largest)).collect();
        let (places, worn) = (
            fields(&scope.places, adventure.rooms.len() as u32),
            fields(&scope.worn, 1),
        );
        let (flags, visited) = (fields(&scope.flags, 1), fields(&scope.visited, 1));
        let clock = |at: usize| Clock {
            left: field(scope.counters[at], longest[at]),
            running: field(scope.counters[at], 1),
            resumable: resumable[at],
        };
        let clocks = (0..longest.len()).map(clock).collect();
        let counters: Vec<_> = adventure
            .counter_ids()
            .filter(|id| scope.counters[id.index()])
            .collect();
        let is_deadline = |id: &CounterId| {
            !resumable[id.index()]
                && target.only_loses(adventure, &adventure.counters[id.index()].steps)
        };
        let values = adventure
            .object_ids()
            .map(|id| (id, adventure.object(id).value));
        Self {
            words: used.div_ceil(64) as usize,
            scoring: scope.scoring,
            places,
            worn,
            flags,
            visited,
            clocks,
            claimed,
            deadlines: counters.iter().copied().filter(is_deadline).collect(),
            counters,
            awards,
            treasures: values
                .filter(|&(_, value)| scope.scoring && value != 0)
                .collect(),
        }
    }

    pub fn pack(&self, adventure: &Adventure, state: &State) -> Vec<u64> {
        let mut words = vec![0; self.words];
        let mut packed = self.open(&mut words, 0);
        for object in adventure.object_ids().chain([ObjectId::PLAYER]) {
            packed.set_place(object, state.place(object));
            packed.set_worn(object, state.worn(object));
        }
        adventure
            .flag_ids()
            .for_each(|flag| packed.set_flag(flag, state.flag(flag)));
        adventure
            .room_ids()
            .filter(|&room| state.visited(room))
            .for_each(|room| packed.visit(room));
        self.counters
            .iter()
            .for_each(|&counter| packed.set_timer(counter, state.timer(counter)));
        words
    }

    /// Some words as a world.
    pub fn open<W: AsRef<[u64]>>(&self, words: W, penalty: i64) -> Packed<'_, W> {
        Packed {
            layout: self,
            words,
            penalty,
        }
    }

    /// A mask that clears the time left on some counters.
    pub fn without(&self, counters: &[CounterId]) -> Vec<u64> {
        let mut mask = vec![u64::MAX; self.words];
        counters
            .iter()
            .for_each(|counter| self.clocks[counter.index()].left.set(&mut mask, 0));
        mask
    }
}

pub(crate) struct Packed<'a, W> {
    layout: &'a Layout,
    pub words: W,
    /// The points lost so far. They are kept apart because they have no limit.
    pub penalty: i64,
}

impl<W: AsRef<[u64]>> Packed<'_, W> {
    #[inline]
    fn get(&self, field: Field) -> u32 {
        field.get(self.words.as_ref())
    }

    pub fn claimed(&self, step: u32) -> bool {
        self.get(self.layout.claimed[step as usize]) != 0
    }

    /// The score, with each award counted once.
    pub fn score(&self) -> i64 {
        let awards = self
            .layout
            .awards
            .iter()
            .filter(|&&(step, _)| self.claimed(step));
        let held = self
            .layout
            .treasures
            .iter()
            .filter(|&&(id, _)| self.place(id) == Place::Carried);
        awards
            .map(|award| award.1)
            .chain(held.map(|treasure| treasure.1))
            .sum::<i64>()
            - self.penalty
    }
}

impl<W: AsRef<[u64]>> Facts for Packed<'_, W> {
    #[inline]
    fn room(&self) -> RoomId {
        RoomId(self.get(self.layout.places[0]) - 1)
    }

    #[inline]
    fn place(&self, object: ObjectId) -> Place {
        Place::from_code(self.get(self.layout.places[object.index()]))
    }

    #[inline]
    fn worn(&self, object: ObjectId) -> bool {
        self.get(self.layout.worn[object.index()]) != 0
    }

    #[inline]
    fn flag(&self, flag: FlagId) -> bool {
        self.get(self.layout.flags[flag.index()]) != 0
    }

    #[inline]
    fn visited(&self, room: RoomId) -> bool {
        self.get(self.layout.visited[room.index()]) != 0
    }

    #[inline]
    fn timer(&self, counter: CounterId) -> Timer {
        let clock = self.layout.clocks[counter.index()];
        Timer {
            left: self.get(clock.left),
            running: self.get(clock.running) != 0,
        }
    }
}

impl<W: AsRef<[u64]> + AsMut<[u64]>> World for Packed<'_, W> {
    fn set_place(&mut self, object: ObjectId, place: Place) {
        self.layout.places[object.index()].set(self.words.as_mut(), place.code());
    }

    fn set_worn(&mut self, object: ObjectId, worn: bool) {
        self.layout.worn[object.index()].set(self.words.as_mut(), worn.into());
    }

    fn set_flag(&mut self, flag: FlagId, value: bool) {
        self.layout.flags[flag.index()].set(self.words.as_mut(), value.into());
    }

    fn set_timer(&mut self, counter: CounterId, timer: Timer) {
        let clock = self.layout.clocks[counter.index()];
        clock.left.set(
            self.words.as_mut(),
            if timer.running || clock.resumable {
                timer.left
            } else {
                0
            },
        );
        clock.running.set(self.words.as_mut(), timer.running.into());
    }

    fn visit(&mut self, room: RoomId) {
        self.layout.visited[room.index()].set(self.words.as_mut(), 1);
    }

    fn next_running(&self, from: CounterId) -> Option<CounterId> {
        let counters = &self.layout.counters;
        let later = &counters[counters.partition_point(|&counter| counter < from)..];
        later
            .iter()
            .copied()
            .find(|&counter| self.timer(counter).running)
    }

    fn award(&mut self, step: u32, points: i32) {
        self.layout.claimed[step as usize].set(self.words.as_mut(), 1);
        if self.layout.scoring {
            self.penalty -= i64::from(points.min(0));
        }
    }
}
