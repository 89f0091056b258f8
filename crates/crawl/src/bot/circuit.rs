//! Loops to run round.
//!
//! A pursuer that is no faster than the player never gets a blow in while the player keeps moving,
//! so a loop is somewhere to heal. Wherever two branches of the flight's search meet, they may have
//! gone round something, and running up one and back down the other is tried.

use std::collections::VecDeque;

use super::{
    flight::{Flight, Run, Stage},
    harm::Harm,
};
use crate::rules::Pos;

/// How far ahead a known circuit is checked.
const LOOKAHEAD: usize = 12;
/// The most that are compared.
const CANDIDATES: usize = 6;

/// A way to a loop and round it.
#[derive(Default)]
pub struct Circuit {
    way: VecDeque<Pos>,
    /// How many of the cells, at the end, are the loop.
    lap: usize,
    /// How many, at the start, were known to cost a blow.
    gauntlet: usize,
}

/// The next step on a circuit, and what is to be feared on it.
#[derive(Clone, Copy)]
pub struct Round {
    pub next: Pos,
    /// The harm of setting out.
    pub harm: Harm,
    pub wakes: f32,
}

impl Circuit {
    fn cells(&self) -> impl Iterator<Item = Pos> {
        let lap = self.way.range(self.way.len() - self.lap..);
        self.way.iter().chain(lap.cycle()).copied()
    }

    fn round(&self, run: Run, harm: Harm) -> Option<Round> {
        Some(Round {
            next: *self.way.front()?,
            harm,
            wakes: self.way.iter().map(|&pos| run.wakes(pos)).sum(),
        })
    }

    /// Goes on, if nothing has spoiled it.
    pub fn resume(&mut self, run: Run) -> Option<Round> {
        let mut start = run.start();
        if self.way.front() == Some(&start.pos) {
            self.gauntlet = self.gauntlet.saturating_sub(1);
            self.way.rotate_left(1);
            self.way.truncate((self.way.len() - 1).max(self.lap));
        }
        let is_clear = run.runs(&mut start, self.cells().take(self.gauntlet))
            && run.passes(&mut start, self.cells().skip(self.gauntlet).take(LOOKAHEAD));
        self.round(run, start.harm).filter(|_| is_clear)
    }

    /// Takes the safest that a search has found.
    pub fn choose(&mut self, run: Run, flight: &Flight, present: Option<Round>) -> Option<Round> {
        let meetings = flight.stages().flat_map(|(index, stage)| {
            let others = stage
                .pos
                .neighbours()
                .into_iter()
                .filter_map(|pos| flight.found_at(pos));
            others.map(move |other| (index, other))
        });
        let (circuit, end) = meetings
            .filter_map(|(one, other)| Self::joining(run, flight, one, other))
            .take(CANDIDATES)
            .min_by_key(|(circuit, end)| end.cost() + 20 * circuit.lap as u32)
            .filter(|(_, end)| {
                present
                    .is_none_or(|round| end.harm.mean <= round.harm.mean && end.wakes < round.wakes)
            })?;
        *self = circuit;
        self.round(run, end.harm)
    }

    /// The circuit out to one stage and back from another, with the stage after its first lap.
    fn joining(run: Run, flight: &Flight, out: usize, back: usize) -> Option<(Self, Stage)> {
        if run.chasers(flight.stage(out)).iter().any(|chaser| {
            chaser.pos.distance(flight.stage(back).pos) <= 1 && chaser.target.is_some()
        }) {
            return None;
        }
        let (mut outward, mut homeward) = (flight.lineage(out).peekable(), Vec::new());
        let (mut end, mut lap) = (*flight.stage(out), 0);
        for index in flight.lineage(back) {
            let stage = flight.stage(index);
            if !run.passes(&mut end, [stage.pos]) {
                return None;
            }
            homeward.push(stage.pos);
            while outward
                .next_if(|&other| flight.stage(other).steps > stage.steps)
                .is_some()
            {
                lap += 1;
            }
            if outward.peek() == Some(&index) {
                break;
            }
        }
        let mut way: VecDeque<Pos> = flight.way_to(out).collect();
        way.make_contiguous().reverse();
        lap += homeward.len();
        way.extend(homeward);
        let harm = flight.stage(out).harm.mean;
        let gauntlet = (flight.lineage(out).map(|index| flight.stage(index)))
            .take_while(|stage| stage.harm.mean == harm)
            .last()
            .map_or(0, |stage| stage.steps as usize);
        let circuit = Self { way, lap, gauntlet };
        let again = circuit
            .cells()
            .skip(circuit.way.len())
            .take(lap.max(LOOKAHEAD));
        (run.passes(&mut { end }, again) && lap >= 4).then_some((circuit, end))
    }
}
