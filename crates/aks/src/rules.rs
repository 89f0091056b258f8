//! The rules of a turn, written once for the player and the solver alike.
//!
//! A line picks at most one trigger ([`choose`]). Its actions run to the end of the list, whatever
//! is refused on the way, and then each running counter ticks in number order ([`Turn`]). The rules
//! work on any [`World`] with any [`Chance`], and say what happened without wording it.

use std::ops::Range;

use cresset_core::Dice;
use serde::{Deserialize, Serialize};

use crate::{
    adventure::{
        Action, Adventure, CounterId, Description, FlagId, ObjectId, Place, RoomId, TriggerId, Verb,
    },
    lexicon::{Naming, Reading},
};

/// What conditions can ask about.
pub(crate) trait Facts {
    fn room(&self) -> RoomId;
    fn place(&self, object: ObjectId) -> Place;
    fn worn(&self, object: ObjectId) -> bool;
    fn flag(&self, flag: FlagId) -> bool;
    fn visited(&self, room: RoomId) -> bool;
    fn timer(&self, counter: CounterId) -> Timer;
}

/// What actions can change.
pub(crate) trait World: Facts {
    /// Moves an object, or the player, and nothing more.
    fn set_place(&mut self, object: ObjectId, place: Place);
    fn set_worn(&mut self, object: ObjectId, worn: bool);
    fn set_flag(&mut self, flag: FlagId, value: bool);
    fn set_timer(&mut self, counter: CounterId, timer: Timer);
    /// The room has been described.
    fn visit(&mut self, room: RoomId);
    /// The first running counter from this one on.
    fn next_running(&self, from: CounterId) -> Option<CounterId>;
    /// The `IS` row that is this step of the game gives points.
    fn award(&mut self, step: u32, points: i32);
}

/// Hears of what a player would be told, at the moment when it happens.
pub(crate) trait Listener<W> {
    fn hear(&mut self, _world: &W, _news: News<'_>) {}
    /// This step of the game is about to run.
    fn step(&mut self, _step: u32) {}
}

/// Where luck comes from.
pub(crate) trait Chance {
    /// True `percent` times in 100, where that is neither never nor always.
    fn roll(&mut self, percent: u8) -> bool;
    /// A number below `count`.
    fn one_of(&mut self, count: u32) -> u32;
}

impl Chance for Dice {
    fn roll(&mut self, percent: u8) -> bool {
        self.below(100) < u32::from(percent)
    }

    fn one_of(&mut self, count: u32) -> u32 {
        self.below(count)
    }
}

/// The dice that decide a game with this seed.
pub(crate) fn game_dice(seed: u64) -> Dice {
    Dice::new(seed, 0)
}

/// The state of a counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub left: u32,
    pub running: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum News<'a> {
    Text(&'a str),
    NoWay,
    Handled(Verb),
    Refused(Verb, Refusal),
    /// Looking changes nothing, so it is left to whoever listens, with dice of their own.
    Examine(&'a Reading),
    Inventory,
    Score,
}

/// Why a verb did nothing. A later one is more to the point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Refusal {
    NothingNamed,
    NotHere,
    NotCarried,
    NotWorn,
    Already,
    Unsuitable,
}

/// The trigger that takes a line, if any does. No condition is tried twice.
pub(crate) fn choose(
    adventure: &Adventure,
    reading: &Reading,
    facts: &impl Facts,
    chance: &mut impl Chance,
) -> Option<TriggerId> {
    // Only a masking trigger can come up again after another, so only then is there a list to keep.
    let mut tried: Vec<(TriggerId, bool)> = Vec::new();
    let mut holds = |id: TriggerId| {
        let known = tried.iter().find(|(trigger, _)| *trigger == id);
        known.map(|&(_, result)| result).unwrap_or_else(|| {
            let result = adventure.trigger(id).when.holds(facts, chance);
            if !reading.masks.is_empty() {
                tried.push((id, result));
            }
            result
        })
    };
    reading
        .hits
        .chunk_by(|a, b| a.trigger == b.trigger)
        .find_map(|hits| {
            let counts = hits
                .iter()
                .any(|&hit| !reading.maskers(adventure, hit).any(&mut holds));
            (counts && holds(hits[0].trigger)).then_some(hits[0].trigger)
        })
}

/// The object that a verb works on, and the `S` row that lets it.
pub(crate) fn object_for<'a>(
    adventure: &'a Adventure,
    verb: Verb,
    reading: &Reading,
    facts: &impl Facts,
    chance: &mut impl Chance,
) -> Result<(ObjectId, &'a Description), Refusal> {
    let (mut word, mut refusal) = (None, Refusal::NothingNamed);
    for &Naming {
        object,
        row,
        phrase,
    } in &reading.names
    {
        // The first name that applies fixes the word; other objects count only by that word.
        let name = &adventure.object(object).names[row as usize];
        if word.is_some_and(|word| word != phrase) || !name.when.holds(facts, chance) {
            continue;
        }
        word = Some(phrase);
        let row = within_reach(verb, object, facts).and_then(|()| {
            let mut rows = adventure.object(object).suits(verb);
            rows.find(|row| row.when.holds(facts, chance))
                .ok_or(Refusal::Unsuitable)
        });
        match row {
            Ok(row) => return Ok((object, row)),
            Err(why) => refusal = refusal.max(why),
        }
    }
    Err(refusal)
}

fn within_reach(verb: Verb, object: ObjectId, facts: &impl Facts) -> Result<(), Refusal> {
    let place = facts.place(object);
    let (carried, here) = (place == Place::Carried, place == Place::Room(facts.room()));
    match verb {
        Verb::Get if object == ObjectId::PLAYER => Err(Refusal::Unsuitable),
        Verb::Get if carried => Err(Refusal::Already),
        Verb::Get | Verb::Examine if !here && !carried => Err(Refusal::NotHere),
        Verb::Drop | Verb::PutOn if !carried => Err(Refusal::NotCarried),
        Verb::TakeOff if !facts.worn(object) => Err(Refusal::NotWorn),
        _ => Ok(()),
    }
}

/// A turn in progress. It can be put down at a save or a load, and taken up again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// The steps of the list that is running.
    list: Range<u32>,
    next_step: u32,
    next_counter: u32,
    quitting: bool,
}

/// Why a turn stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Finished,
    Save,
    Load,
    /// The game ended with this list.
    Ended(Range<u32>),
}

impl Turn {
    pub fn new(adventure: &Adventure, trigger: Option<TriggerId>) -> Self {
        let list = trigger.map_or(0..0, |id| adventure.trigger(id).steps.clone());
        Self {
            next_step: list.start,
            list,
            ..Self::default()
        }
    }

    /// Whether a turn from a saved game can be taken up in this adventure.
    pub fn fits(&self, adventure: &Adventure) -> bool {
        self.list.start <= self.next_step
            && self.next_step <= self.list.end
            && self.list.end as usize <= adventure.steps.len()
    }

    /// A failed load ends its list.
    pub fn abandon_list(&mut self) {
        self.next_step = self.list.end;
    }

    pub fn run<W: World>(
        &mut self,
        adventure: &Adventure,
        reading: &Reading,
        world: &mut W,
        chance: &mut impl Chance,
        listener: &mut impl Listener<W>,
    ) -> Stop {
        loop {
            while self.next_step < self.list.end {
                let step = self.next_step;
                self.next_step += 1;
                listener.step(step);
                match adventure.steps[step as usize].action {
                    Action::Save => return Stop::Save,
                    Action::Load => return Stop::Load,
                    Action::Quit => self.quitting = true,
                    _ => {
                        if let Some(news) = act(adventure, step, reading, world, chance) {
                            listener.hear(world, news);
                        }
                    }
                }
            }
            if self.quitting {
                return Stop::Ended(self.list.clone());
            }
            let Some(counter) = world.next_running(CounterId(self.next_counter)) else {
                return Stop::Finished;
            };
            self.next_counter = counter.0 + 1;
            let left = world.timer(counter).left.saturating_sub(1);
            world.set_timer(
                counter,
                Timer {
                    left,
                    running: left > 0,
                },
            );
            if left == 0 {
                self.list = adventure.counters[counter.index()].steps.clone();
                self.next_step = self.list.start;
            }
        }
    }
}

fn act<'a>(
    adventure: &'a Adventure,
    step: u32,
    reading: &'a Reading,
    world: &mut impl World,
    chance: &mut impl Chance,
) -> Option<News<'a>> {
    match adventure.steps[step as usize].action {
        Action::SetFlag(flag, value) => world.set_flag(flag, value),
        Action::Go(way) => {
            let mut exits = adventure.room(world.room()).exits.iter();
            match exits.find(|exit| exit.direction == way && exit.when.holds(world, chance)) {
                Some(exit) => world.set_place(ObjectId::PLAYER, Place::Room(exit.to)),
                None => return Some(News::NoWay),
            }
        }
        Action::Move(object, place) => put(world, object, place),
        Action::Teleport => {
            let room = RoomId(1 + chance.one_of(adventure.room_count() as u32));
            world.set_place(ObjectId::PLAYER, Place::Room(room));
        }
        Action::Fetch(object) => put(world, object, Place::Room(world.room())),
        Action::Handle(Verb::Examine) => return Some(News::Examine(reading)),
        Action::Handle(verb) => {
            return Some(match object_for(adventure, verb, reading, world, chance) {
                Ok((object, _)) => handle(world, verb, object),
                Err(refusal) => News::Refused(verb, refusal),
            });
        }
        Action::Start(counter, left) => world.set_timer(
            counter,
            Timer {
                left,
                running: true,
            },
        ),
        Action::Halt(counter) => {
            world.set_timer(
                counter,
                Timer {
                    running: false,
                    ..world.timer(counter)
                },
            );
        }
        Action::Resume(counter) => {
            let Timer { left, running } = world.timer(counter);
            world.set_timer(
                counter,
                Timer {
                    left,
                    running: running || left > 0,
                },
            );
        }
        Action::Award(points) => world.award(step, points),
        Action::Print(ref text) => return Some(News::Text(text)),
        Action::Inventory => return Some(News::Inventory),
        Action::Score => return Some(News::Score),
        Action::Save | Action::Load | Action::Quit => {}
    }
    None
}

fn put(world: &mut impl World, object: ObjectId, place: Place) {
    world.set_worn(object, false);
    world.set_place(object, place);
}

fn handle(world: &mut impl World, verb: Verb, object: ObjectId) -> News<'static> {
    match verb {
        Verb::Get => put(world, object, Place::Carried),
        Verb::Drop => put(world, object, Place::Room(world.room())),
        Verb::PutOn => world.set_worn(object, true),
        Verb::TakeOff => world.set_worn(object, false),
        Verb::Examine => {}
    }
    News::Handled(verb)
}
