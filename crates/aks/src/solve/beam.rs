//! A quick search for a good way to the goal, which proves nothing when it fails.
//!
//! It goes forward a command at a time with the real dice, and keeps only the most promising states
//! of each depth. Two things keep it from filling up with variations on one idea. A state waits
//! behind better ones in the same room. And the beam is shared out equally by how long counters have
//! run: the guess at distance knows nothing of clocks, and so always favours lighting the lamp now,
//! when it may be better to fetch everything else first.

use std::hash::Hash;

use cresset_core::Dice;
use rustc_hash::FxHashMap;

use super::{
    goal::Fate,
    luck::Counted,
    space::{Prospect, Space, masked_hash},
};
use crate::{
    adventure::CounterId,
    rules::{Facts, World},
};

/// How many commands further from the goal a state seems for each better one in its room.
const CROWDING: u64 = 2;
/// The most layers that are spent on trying one's luck again.
const RETRIES: usize = 200;
/// How many shares of the beam there are for states in which a counter has run.
const BANDS: u32 = 8;

struct Candidate {
    words: Box<[u64]>,
    penalty: i64,
    dice: Counted,
    /// Its last entry in the trail.
    step: u32,
    prospect: Prospect,
    /// The turns on the way here that ended with a counter running.
    timed: u32,
    /// Drops on the way here, which are usually pointless.
    drops: u32,
}

pub(super) struct Beam {
    width: usize,
    layer: Vec<Candidate>,
    next: Vec<Candidate>,
    /// Each command played, and the entry of the one before it.
    trail: Vec<(u32, u32)>,
    /// For each state but for its clocks, the most time and points that it has been reached with.
    seen: FxHashMap<u64, (u64, i64)>,
    timeless: Vec<u64>,
    /// The least distance at each ceiling, and how many layers have passed since one fell.
    nearest: FxHashMap<i64, u64>,
    stale: usize,
    commands: Vec<u32>,
    /// Only a higher score is of interest.
    to_beat: Option<i64>,
    /// The best way found, until it is taken.
    pub found: Option<Vec<String>>,
}

const NO_STEP: u32 = u32::MAX;

impl Beam {
    pub fn new(space: &mut Space, dice: Dice, width: usize, to_beat: Option<i64>) -> Self {
        let words: Box<[u64]> = space.start.as_slice().into();
        let first = space.prospect(&words, 0).map(|prospect| Candidate {
            words,
            penalty: 0,
            dice: Counted { dice, draws: 0 },
            step: NO_STEP,
            prospect,
            timed: 0,
            drops: 0,
        });
        Self {
            width,
            layer: Vec::from_iter(first),
            next: Vec::new(),
            trail: Vec::new(),
            seen: FxHashMap::default(),
            timeless: space.layout.without(&space.layout.counters),
            nearest: FxHashMap::default(),
            stale: 0,
            commands: Vec::new(),
            to_beat,
            found: None,
        }
    }

    pub fn memory(&self, space: &Space) -> usize {
        let candidate = size_of::<Candidate>() + 8 * space.layout.words + 16;
        (self.layer.capacity() + self.next.capacity()) * candidate
            + self.trail.capacity() * 8
            + self.seen.capacity() * 25
    }

    /// Expands one state, or says that there are none left.
    pub fn step(&mut self, space: &mut Space) -> bool {
        if self.layer.is_empty() {
            self.choose_layer(space);
        }
        let Some(parent) = self.layer.pop() else {
            return false;
        };
        let mut commands = std::mem::take(&mut self.commands);
        space.commands(&parent.words, true, &mut commands);
        let mut words = parent.words.clone();
        for (at, &command) in commands.iter().enumerate() {
            words.copy_from_slice(&parent.words);
            let (mut penalty, mut dice) = (parent.penalty, parent.dice.clone());
            match space
                .play(command, &mut words, &mut penalty, &mut dice)
                .fate
            {
                Fate::Lost => {}
                Fate::Reached => self.finish(
                    space,
                    &parent,
                    command,
                    space.layout.open(&words, penalty).score(),
                ),
                Fate::Playing => {
                    if !self.is_new(space, &words, penalty, dice.draws, at == 0) {
                        continue;
                    }
                    let prospect = space.prospect(&words, penalty);
                    if let Some(prospect) =
                        prospect.filter(|prospect| Some(prospect.ceiling) > self.to_beat)
                    {
                        let drops = parent.drops
                            + u32::from(space.wordings.all[command as usize].drops.is_some());
                        let running = space.layout.open(&mut words, 0).next_running(CounterId(0));
                        let timed = parent.timed + u32::from(running.is_some());
                        let step = self.trail.len() as u32;
                        self.trail.push((command, parent.step));
                        self.next.push(Candidate {
                            words: words.clone(),
                            penalty,
                            dice,
                            step,
                            prospect,
                            timed,
                            drops,
                        });
                    }
                }
            }
        }
        self.commands = commands;
        true
    }

    /// Whether no state as good has been seen. Waiting always makes a new state while a clock runs,
    /// and so does rolling the dice, or nothing could be waited for or tried again.
    fn is_new(
        &mut self,
        space: &Space,
        words: &[u64],
        penalty: i64,
        draws: u32,
        waited: bool,
    ) -> bool {
        let world = space.layout.open(words, penalty);
        let time: u64 = space
            .layout
            .counters
            .iter()
            .map(|&counter| u64::from(world.timer(counter).left))
            .sum();
        let key = masked_hash(words, &self.timeless)
            ^ u64::from(draws)
            ^ if waited { time << 32 } else { 0 };
        let is_new = self
            .seen
            .get(&key)
            .is_none_or(|&(most, least)| time > most || penalty < least);
        if is_new {
            self.seen.insert(key, (time, penalty));
        }
        is_new
    }

    fn finish(&mut self, space: &Space, parent: &Candidate, last: u32, score: i64) {
        if Some(score) > self.to_beat {
            self.to_beat = Some(score);
            let earlier = |&(_, step): &(u32, u32)| self.trail.get(step as usize).copied();
            let steps = std::iter::successors(Some((last, parent.step)), earlier);
            let mut commands: Vec<String> = steps.map(|(command, _)| space.text(command)).collect();
            commands.reverse();
            self.found = Some(commands);
        }
    }

    fn choose_layer(&mut self, space: &mut Space) {
        let mut layer = std::mem::take(&mut self.next);
        space.work += 300 * layer.len() as u64;
        layer.retain(|candidate| Some(candidate.prospect.ceiling) > self.to_beat);
        let promise = |c: &Candidate| {
            (
                std::cmp::Reverse(c.prospect.ceiling),
                c.prospect.distance + u64::from(c.drops),
            )
        };
        layer.sort_by_key(promise);
        self.stale += 1;
        if let Some(Prospect { ceiling, distance }) = layer.first().map(|best| best.prospect)
            && self
                .nearest
                .get(&ceiling)
                .is_none_or(|&nearest| distance < nearest)
        {
            self.nearest.insert(ceiling, distance);
            self.stale = 0;
        }
        // Walking back across the whole map may bring the goal no nearer, but no longer walk should.
        if self.stale > space.adventure.room_count() + self.width.min(RETRIES) {
            return;
        }
        let span = layer
            .iter()
            .map(|candidate| candidate.timed)
            .max()
            .unwrap_or(0)
            / BANDS
            + 1;
        let band = |candidate: &Candidate| candidate.timed.div_ceil(span);
        let room = |candidate: &Candidate| space.layout.open(&candidate.words, 0).room();
        let layer = rank(
            layer,
            |c| (band(c), room(c)),
            |c, ahead| (promise(c).0, promise(c).1 + CROWDING * ahead),
        );
        self.layer = rank(layer, band, |_, ahead| ahead);
        self.layer.truncate(self.width);
        self.layer.reverse();
    }
}

/// Sorts by a key that is told how many of its own group were ahead of each candidate.
fn rank<G: Hash + Eq, K: Ord + Copy>(
    layer: Vec<Candidate>,
    group: impl Fn(&Candidate) -> G,
    key: impl Fn(&Candidate, u64) -> K,
) -> Vec<Candidate> {
    let mut counts: FxHashMap<G, u64> = FxHashMap::default();
    let keyed = layer.into_iter().map(|candidate| {
        let count = counts.entry(group(&candidate)).or_default();
        *count += 1;
        (key(&candidate, *count - 1), candidate)
    });
    let mut keyed: Vec<_> = keyed.collect();
    keyed.sort_by_key(|(key, _)| *key);
    keyed.into_iter().map(|(_, candidate)| candidate).collect()
}
