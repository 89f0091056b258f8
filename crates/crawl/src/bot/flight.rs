//! Running away: searches over the bot's own steps, in which each cell carries where the pursuers would
//! be by then and the harm that they would have done.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    chase::{Chaser, Ground},
    foe::Foe,
    harm::Harm,
    lurking::Lurking,
    notes::Notes,
};
use crate::{
    Seen,
    content::{Brand, Spot},
    rules::{Layer, Pos, SIGHT, Terrain},
};

const MOST_CHASERS: usize = 5;

/// A cell on some way out.
#[derive(Clone, Copy)]
pub struct Stage {
    pub pos: Pos,
    pub steps: i32,
    pub harm: Harm,
    /// How many more monsters it can be expected to have brought.
    pub wakes: f32,
    chasers: [Chaser; MOST_CHASERS],
    /// The last door that was opened on the way.
    opened: Option<Pos>,
    before: usize,
}

impl Stage {
    /// How bad the way to it is, in tenths of a step.
    pub fn cost(&self) -> u32 {
        10 * self.steps as u32 + (130.0 * self.harm.mean + 400.0 * self.wakes) as u32
    }
}

/// Who is running from whom, and over what.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    seen: Seen<'a>,
    pub ground: Ground<'a>,
    lurking: &'a Lurking,
    foes: &'a [Foe],
    /// The share of a turn that a step takes.
    stride: f32,
}

/// The least harmful way to each cell around.
#[derive(Default)]
pub struct Flight {
    stages: Vec<Stage>,
    /// The best stage for each cell, the least harmful first.
    settled: Vec<usize>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    /// The search that last reached each cell, with which stage, and at what cost.
    best: Layer<(u32, u32, u32)>,
    count: u32,
    /// The turn of the last search, and how many were chasing.
    searched: (u64, usize),
}

impl Flight {
    /// Searches until it has a count of cells.
    pub fn explore(&mut self, run: Run, cells: usize) {
        let (start, now) = (run.start(), run.seen.turn());
        // While both sides stand and fight, the last search still holds.
        let holds = self.searched.0 + 1 >= now
            && self.searched.1 == run.foes.len()
            && self
                .stages
                .first()
                .is_some_and(|last| last.pos == start.pos && last.chasers == start.chasers);
        self.searched = (now, run.foes.len());
        if !holds {
            self.count += 1;
            self.stages.clear();
            self.settled.clear();
            self.queue.clear();
            self.stages.push(start);
            self.weigh_last();
        }
        while self.settled.len() < cells
            && let Some(Reverse((cost, index))) = self.queue.pop()
        {
            let here = self.stages[index].pos;
            if self.found_at(here) != Some(index) {
                continue;
            }
            self.settled.push(index);
            for pos in here.neighbours() {
                if self.cost_to(pos) > cost + 10 && run.may_enter(&self.stages[index], pos) {
                    self.stages.extend_from_within(index..=index);
                    let last = self.stages.len() - 1;
                    self.stages[last].before = index;
                    run.step(&mut self.stages[last], pos);
                    self.weigh_last();
                }
            }
        }
    }

    /// Keeps the newest stage only if it is the best way to its cell.
    fn weigh_last(&mut self) {
        let index = self.stages.len() - 1;
        let (pos, cost) = (self.stages[index].pos, self.stages[index].cost());
        if cost < self.cost_to(pos) {
            self.best[pos] = (self.count, index as u32, cost);
            self.queue.push(Reverse((cost, index)));
        } else {
            self.stages.truncate(index);
        }
    }

    fn cost_to(&self, pos: Pos) -> u32 {
        let (count, _, cost) = self.best[pos];
        if count == self.count { cost } else { u32::MAX }
    }

    /// The number of the best stage at a cell.
    pub fn found_at(&self, pos: Pos) -> Option<usize> {
        let (count, index, _) = self.best[pos];
        (count == self.count).then_some(index as usize)
    }

    pub fn stage(&self, index: usize) -> &Stage {
        &self.stages[index]
    }

    /// What the last search found, each with its number.
    pub fn stages(&self) -> impl Iterator<Item = (usize, &Stage)> {
        self.settled
            .iter()
            .map(|&index| (index, &self.stages[index]))
    }

    /// The numbers of a stage and those before it, back to the start.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| {
            (index != 0).then(|| self.stages[index].before)
        })
    }

    /// The cells to a stage, the last first.
    pub fn way_to(&self, index: usize) -> impl Iterator<Item = Pos> {
        self.lineage(index)
            .filter(|&index| index != 0)
            .map(|index| self.stages[index].pos)
    }
}

impl<'a> Run<'a> {
    pub fn new(seen: Seen<'a>, notes: &'a Notes, foes: &'a [Foe]) -> Self {
        let boots = seen.item_on(Spot::Feet).and_then(|boots| boots.brand);
        Self {
            seen,
            ground: notes.map(seen).into(),
            lurking: &notes.lurking,
            foes: &foes[..foes.len().min(MOST_CHASERS)],
            stride: if boots == Some(Brand::Running) {
                0.6
            } else {
                1.0
            },
        }
    }

    /// Whether any of the foes would gain on the bot.
    pub fn is_outpaced(&self) -> bool {
        self.foes
            .iter()
            .any(|foe| foe.speed * self.stride > 1.0 && !foe.blind)
    }

    pub fn chasers<'s>(&self, stage: &'s Stage) -> &'s [Chaser] {
        &stage.chasers[..self.foes.len()]
    }

    /// Whether every pursuer has given up, or was never able to follow.
    pub fn has_escaped(&self, stage: &Stage) -> bool {
        self.chasers(stage)
            .iter()
            .zip(self.foes)
            .all(|(chaser, foe)| {
                (chaser.target.is_none() || foe.speed == 0.0) && self.is_hidden(stage, chaser, foe)
            })
    }

    fn is_hidden(&self, stage: &Stage, chaser: &Chaser, foe: &Foe) -> bool {
        foe.blind || !self.ground.sees(chaser.pos, stage.pos)
    }

    /// Whether standing still at a stage would be rid of them all, unharmed.
    pub fn shakes_off(&self, stage: &Stage) -> bool {
        // One that can see the bot will come, so there is no need to play it through.
        let is_hidden = |(chaser, foe)| self.is_hidden(stage, chaser, foe);
        self.chasers(stage).iter().zip(self.foes).all(is_hidden) && {
            let after = self.linger(*stage);
            after.harm.mean == stage.harm.mean && self.has_escaped(&after)
        }
    }

    /// The stage after shutting a door and standing still for a while.
    pub fn behind(self, door: Pos, stage: Stage) -> (Self, Stage) {
        let run = Self {
            ground: Ground {
                shut: Some(door),
                ..self.ground
            },
            ..self
        };
        (run, run.linger(stage))
    }

    /// The stage after a turn spent on something else.
    pub fn idle(&self, mut stage: Stage) -> Stage {
        self.chase(&mut stage, 1.0);
        stage
    }

    /// The stage after standing still until the pursuers have come or given up.
    pub fn linger(&self, mut stage: Stage) -> Stage {
        let harm = stage.harm.mean;
        for _ in 0..16 {
            self.chase(&mut stage, 1.0);
            if stage.harm.mean > harm
                || self
                    .chasers(&stage)
                    .iter()
                    .all(|chaser| chaser.target.is_none())
            {
                break;
            }
        }
        stage
    }

    /// Runs on through some cells, and says whether the way is open.
    pub fn runs(&self, stage: &mut Stage, way: impl IntoIterator<Item = Pos>) -> bool {
        way.into_iter().all(|pos| {
            let is_open = stage.pos.distance(pos) == 1 && self.may_enter(stage, pos);
            if is_open {
                self.step(stage, pos);
            }
            is_open
        })
    }

    /// The same, and whether it could be done untouched.
    pub fn passes(&self, stage: &mut Stage, way: impl IntoIterator<Item = Pos>) -> bool {
        let harm = stage.harm.mean;
        way.into_iter()
            .all(|pos| self.runs(stage, [pos]) && stage.harm.mean == harm)
    }

    /// The next cell of a way, which is given last first, if the start of it is still safe.
    pub fn next_on(&self, way: &[Pos]) -> Option<Pos> {
        let is_safe = self.passes(&mut self.start(), way.iter().rev().take(6).copied());
        way.last().copied().filter(|_| is_safe)
    }

    pub fn wakes(&self, pos: Pos) -> f32 {
        self.lurking.wakes(pos)
    }

    pub fn start(&self) -> Stage {
        Stage {
            pos: self.seen.player().pos(),
            steps: 0,
            harm: Harm::default(),
            wakes: 0.0,
            chasers: std::array::from_fn(|i| self.foes.get(i).map(Foe::chaser).unwrap_or_default()),
            opened: None,
            before: 0,
        }
    }

    fn may_enter(&self, stage: &Stage, pos: Pos) -> bool {
        let seen = self.seen;
        let is_barred_now = || {
            seen.monster_at(pos)
                .is_some_and(|monster| !monster.is_friendly())
                || seen
                    .cloud_at(pos)
                    .is_some_and(|cloud| seen.cloud_threatens(cloud))
        };
        self.ground.map[pos]
            .terrain
            .is_some_and(Terrain::is_walkable)
            && self.chasers(stage).iter().all(|chaser| chaser.pos != pos)
            && seen
                .known_trap(pos)
                .is_none_or(|trap| trap.damage.is_some())
            && !(stage.steps < 7 && is_barred_now())
    }

    /// A stage is too large to pass about, so this and `chase` change one in place.
    fn step(&self, stage: &mut Stage, pos: Pos) {
        if self.ground.map[pos].terrain == Some(Terrain::ClosedDoor) {
            stage.opened = Some(pos);
            self.chase(stage, 1.0);
        }
        if let Some(damage) = self.seen.known_trap(pos).and_then(|trap| trap.damage) {
            // Some miss, and armour turns part of the rest.
            let (mean, armour) = (damage.mean(0), self.seen.player().ac() as f32);
            stage
                .harm
                .add(0.6 * mean / (1.0 + armour / damage.max(0) as f32), mean);
        }
        stage.pos = pos;
        stage.steps += 1;
        stage.wakes += self.lurking.wakes(pos);
        self.chase(stage, self.stride);
    }

    /// Lets the pursuers have their turn.
    fn chase(&self, stage: &mut Stage, turns: f32) {
        let ground = Ground {
            opened: stage.opened,
            ..self.ground
        };
        for (i, foe) in self.foes.iter().enumerate() {
            if foe.stunned > 0.0 && stage.steps as f32 <= foe.stunned {
                continue;
            }
            let mut chaser = stage.chasers[i];
            if chaser.target.is_none() && chaser.pos.distance(stage.pos) > SIGHT {
                continue;
            }
            let taken = |cell| self.chasers(stage).iter().any(|other| other.pos == cell);
            let harm = chaser.advance(foe, turns, stage.pos, ground, taken);
            stage.harm.add(harm, foe.blow);
            stage.chasers[i] = chaser;
        }
    }
}
