//! Where the monsters that are not in view may be.
//!
//! Nearly all of them keep still, asleep or stuck behind a wall, until they see the player. So ground
//! that has just been walked is safe, ground that never has been is not, and newcomers slowly turn
//! the one into the other. A run is only as good as the number that it wakes.

use super::chase::Ground;
use crate::{
    Seen,
    rules::{Layer, MonsterId, Pos, Sight},
};

/// The sleepers that a step onto new ground wakes.
const FRESH: f32 = 0.065;
/// How much of that comes back in a turn.
const SETTLING: f32 = 3e-5;
/// The same, for a step beside ground that has just been walked.
const EDGE: f32 = 0.012;

/// A monster that was shaken off.
struct Lurker {
    id: MonsterId,
    pos: Pos,
    sight: Sight,
}

#[derive(Default)]
pub struct Lurking {
    /// The turn after each cell was last stood in, and last stood beside.
    trodden: Layer<(u32, u32)>,
    now: u32,
    /// Whether the bot is invisible, and can walk past them.
    unseen: bool,
    lurkers: Vec<Lurker>,
    /// How many of them would see each cell.
    watchers: Layer<u16>,
    /// Those that are not worth going back for.
    feared: Vec<MonsterId>,
}

impl Lurking {
    pub fn update(&mut self, seen: Seen) {
        let here = seen.player().pos();
        self.now = seen.turn() as u32 + 1;
        self.unseen = seen.player().is_invisible();
        self.trodden[here].0 = self.now;
        for pos in here.neighbours() {
            self.trodden[pos].1 = self.now;
        }
        self.lurkers.retain(|lurker| {
            let stays =
                !seen.sees(lurker.pos) && seen.monsters().all(|monster| monster.id() != lurker.id);
            if !stays {
                lurker.sight.cells().for_each(|pos| self.watchers[pos] -= 1);
            }
            stays
        });
    }

    pub fn leave(&mut self, id: MonsterId, pos: Pos, ground: Ground) {
        let sight = ground.sight(pos);
        sight.cells().for_each(|pos| self.watchers[pos] += 1);
        self.lurkers.push(Lurker { id, pos, sight });
    }

    pub fn fear(&mut self, id: MonsterId) {
        if !self.is_feared(id) {
            self.feared.push(id);
        }
    }

    pub fn is_feared(&self, id: MonsterId) -> bool {
        self.feared.contains(&id)
    }

    /// Whether a monster that was left behind would see a cell.
    pub fn is_watched(&self, pos: Pos) -> bool {
        self.watchers[pos] > 0
    }

    /// Whether one that is feared would see a cell.
    pub fn is_guarded(&self, pos: Pos) -> bool {
        !self.unseen
            && self.is_watched(pos)
            && (self.lurkers.iter())
                .any(|lurker| lurker.sight.contains(pos) && self.is_feared(lurker.id))
    }

    pub fn is_trodden(&self, pos: Pos) -> bool {
        self.trodden[pos].0 > 0
    }

    /// The turns since the bot was in or beside a cell, if it ever was.
    pub fn age(&self, pos: Pos) -> Option<u32> {
        let (on, beside) = self.trodden[pos];
        Some(on.max(beside))
            .filter(|&turn| turn > 0)
            .map(|turn| self.now - turn)
    }

    /// How many monsters a step onto a cell can be expected to bring.
    pub fn wakes(&self, pos: Pos) -> f32 {
        let since = |turn: u32| {
            if turn == 0 {
                FRESH
            } else {
                SETTLING * (self.now - turn) as f32
            }
        };
        let (on, beside) = self.trodden[pos];
        since(on)
            .min(EDGE + since(beside))
            .min(if beside > 0 { 0.04 } else { FRESH })
            + if self.is_watched(pos) { 0.5 } else { 0.0 }
    }
}
