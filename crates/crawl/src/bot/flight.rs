//! Running away.
//!
//! Monsters find no paths: each steps straight at the player, or to one side. So the bot can work
//! out a chase in advance. This is a search over its own steps in which each cell carries where the
//! pursuers would be by then and the harm that they would have done, least harm first.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{foe::Foe, forecast::Harm};
use crate::{
    Seen,
    content::{Brand, Spot},
    rules::{Dir, Layer, Pos, Remembered, SIGHT, Terrain},
    travel::borders_unknown,
};

const MOST_CHASERS: usize = 5;
/// A run this long has all but surely found a loop, or shaken the pursuers off.
const ENDLESS: i32 = 70;

/// A cell on some way out.
#[derive(Clone, Copy)]
pub struct Stage {
    pub pos: Pos,
    pub steps: i32,
    pub harm: Harm,
    /// Where each pursuer is, and how much of its next action it has saved up.
    pub chasers: [(Pos, f32); MOST_CHASERS],
    before: usize,
}

#[derive(Default)]
pub struct Flight {
    stages: Vec<Stage>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    /// The search that last reached each cell, and at what cost.
    best: Layer<(u32, u32)>,
    count: u32,
    /// For each cell, the sides from which a pursuer is known to corner the player there.
    cornered: Layer<(u32, u16)>,
}

/// Where a monster would step on its way to the player.
fn pursue(map: &Layer<Remembered>, from: Pos, to: Pos, taken: impl Fn(Pos) -> bool) -> Pos {
    let Some(ahead) = from.towards(to) else {
        return from;
    };
    let gap = |pos: Pos| (pos.x - to.x).pow(2) + (pos.y - to.y).pow(2);
    let [straight, right, left] = [0, 1, -1].map(|turn| from.step(ahead.turned(turn)));
    let steps = if gap(right) <= gap(left) {
        [straight, right, left]
    } else {
        [straight, left, right]
    };
    steps
        .into_iter()
        .find(|&pos| map[pos].terrain.is_none_or(Terrain::is_walkable) && !taken(pos))
        .unwrap_or(from)
}

/// Where a monster will stand to strike the player.
pub fn station(map: &Layer<Remembered>, from: Pos, player: Pos) -> Pos {
    (0..7).fold(from, |pos, _| {
        if pos.distance(player) > 1 {
            pursue(map, pos, player, |_| false)
        } else {
            pos
        }
    })
}

/// How many enemies coming from some cells could stand beside one. They seldom get right round.
pub fn flanks(map: &Layer<Remembered>, at: Pos, enemies: impl Iterator<Item = Pos>) -> usize {
    let around = at.neighbours();
    let open = (0..8)
        .filter(|&i| {
            map[around[i]]
                .terrain
                .is_none_or(|terrain| !terrain.is_solid())
        })
        .fold(0u8, |mask, i| mask | 1 << i);
    let nearest = |enemy: Pos| {
        (0..8)
            .filter(|i| open >> i & 1 == 1)
            .min_by_key(|&i| (around[i].x - enemy.x).pow(2) + (around[i].y - enemy.y).pow(2))
    };
    let mut reached = enemies
        .filter_map(nearest)
        .fold(0u8, |mask, i| mask | 1 << i);
    for _ in 0..2 {
        let straight = reached & 0b0101_0101;
        reached |= open
            & (reached.rotate_left(1)
                | reached.rotate_right(1)
                | straight.rotate_left(2)
                | straight.rotate_right(2));
    }
    reached.count_ones().clamp(1, 4) as usize
}

impl Flight {
    /// Shows `visit` the least harmful way to each cell, by its number, up to a count of cells.
    pub fn explore(
        &mut self,
        seen: Seen,
        map: &Layer<Remembered>,
        foes: &[Foe],
        cells: usize,
        mut visit: impl FnMut(usize, &Stage),
    ) {
        let foes = &foes[..foes.len().min(MOST_CHASERS)];
        let (here, stride) = (seen.player().pos(), stride(seen));
        self.count += 1;
        self.stages.clear();
        self.queue.clear();
        self.stages.push(Stage::first(here, foes));
        self.best[here] = (self.count, 0);
        self.queue.push(Reverse((0, 0)));
        let mut left = cells;
        while left > 0
            && let Some(Reverse((cost, index))) = self.queue.pop()
        {
            let stage = self.stages[index];
            if self.best[stage.pos].1 < cost {
                continue;
            }
            left -= 1;
            visit(index, &stage);
            for pos in Dir::ALL.map(|dir| stage.pos.step(dir)) {
                let known = Some(self.best[pos])
                    .filter(|best| best.0 == self.count)
                    .map_or(u32::MAX, |best| best.1);
                if known <= cost + 10 || !stage.may_enter(seen, map, foes, pos) {
                    continue;
                }
                let next = Stage {
                    before: index,
                    ..stage.step(pos, map, foes, stride)
                };
                // The unknown holds sleepers, whom it is best not to add to the chase.
                let cost = cost
                    + 10
                    + ((next.harm.mean - stage.harm.mean) * 200.0) as u32
                    + if next.steps < 12 && borders_unknown(map, pos) {
                        20
                    } else {
                        0
                    };
                if cost < known {
                    self.best[pos] = (self.count, cost);
                    self.queue.push(Reverse((cost, self.stages.len())));
                    self.stages.push(next);
                }
            }
        }
    }

    /// A way to keep ahead for good without being touched, the last cell first. Of several, it takes
    /// the one over the most `familiar` ground, where no sleepers are left to wake.
    pub fn outrun(
        &mut self,
        seen: Seen,
        map: &Layer<Remembered>,
        foes: &[Foe],
        familiar: impl Fn(Pos) -> u64,
    ) -> Option<Vec<Pos>> {
        // A short loop meets the fewest others.
        [5, 10, 100]
            .into_iter()
            .find_map(|radius| self.outrun_within(radius, seen, map, foes, &familiar))
    }

    fn outrun_within(
        &mut self,
        radius: i32,
        seen: Seen,
        map: &Layer<Remembered>,
        foes: &[Foe],
        familiar: impl Fn(Pos) -> u64,
    ) -> Option<Vec<Pos>> {
        let foes = &foes[..foes.len().min(MOST_CHASERS)];
        let stride = stride(seen);
        self.count += 1;
        let choices = |stage: &Stage| {
            let mut cells = stage.pos.neighbours();
            cells.sort_by_key(|&pos| (pos.distance(stage.chasers[0].0).min(3), familiar(pos)));
            cells.into_iter().rev()
        };
        let first = Stage::first(seen.player().pos(), foes);
        let mut trail = vec![(first, choices(&first))];
        while let Some((stage, cells)) = trail.last_mut() {
            let side = |stage: &Stage| {
                1 << stage
                    .pos
                    .towards(stage.chasers[0].0)
                    .map_or(8, |dir| dir as u16)
            };
            let Some(pos) = cells.next() else {
                let dead_end = &mut self.cornered[stage.pos];
                *dead_end = (
                    self.count,
                    side(stage)
                        | if dead_end.0 == self.count {
                            dead_end.1
                        } else {
                            0
                        },
                );
                trail.pop();
                continue;
            };
            if pos.distance(first.pos) > radius || !stage.may_enter(seen, map, foes, pos) {
                continue;
            }
            let next = stage.step(pos, map, foes, stride);
            if next.steps == ENDLESS {
                return Some(
                    trail
                        .iter()
                        .skip(1)
                        .rev()
                        .map(|(stage, _)| stage.pos)
                        .collect(),
                );
            }
            let (count, sides) = self.cornered[pos];
            if next.harm.mean == 0.0 && (count != self.count || sides & side(&next) == 0) {
                trail.push((next, choices(&next)));
            }
        }
        None
    }

    /// The cells to a stage of the last search, the last first.
    pub fn way_to(&self, index: usize) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(index), |&index| Some(self.stages[index].before))
            .take_while(|&index| index != 0)
            .map(|index| self.stages[index].pos)
    }
}

/// The share of a turn that a step takes.
fn stride(seen: Seen) -> f32 {
    if seen
        .item_on(Spot::Feet)
        .is_some_and(|boots| boots.brand == Some(Brand::Running))
    {
        0.6
    } else {
        1.0
    }
}

impl Stage {
    fn first(pos: Pos, foes: &[Foe]) -> Self {
        Self {
            pos,
            steps: 0,
            harm: Harm::default(),
            chasers: std::array::from_fn(|i| (foes.get(i).map_or(pos, |foe| foe.pos), 0.9)),
            before: 0,
        }
    }

    fn may_enter(&self, seen: Seen, map: &Layer<Remembered>, foes: &[Foe], pos: Pos) -> bool {
        let is_barred_now = || {
            seen.monster_at(pos).is_some()
                || seen
                    .cloud_at(pos)
                    .is_some_and(|cloud| seen.cloud_threatens(cloud))
        };
        map[pos].terrain.is_some_and(Terrain::is_walkable)
            && self.chasers[..foes.len()]
                .iter()
                .all(|chaser| chaser.0 != pos)
            && seen.known_trap(pos).is_none()
            && !(self.steps < 3 && is_barred_now())
    }

    fn step(self, pos: Pos, map: &Layer<Remembered>, foes: &[Foe], stride: f32) -> Self {
        let ready = if map[pos].terrain == Some(Terrain::ClosedDoor) {
            self.chased(map, foes, 1.0)
        } else {
            self
        };
        Self {
            pos,
            steps: self.steps + 1,
            ..ready
        }
        .chased(map, foes, stride)
    }

    /// Lets the pursuers have their turn.
    fn chased(mut self, map: &Layer<Remembered>, foes: &[Foe], stride: f32) -> Self {
        for (i, foe) in foes.iter().enumerate() {
            let (mut pos, mut energy) = self.chasers[i];
            let distance = pos.distance(self.pos);
            if distance > SIGHT + 1 || (self.steps as f32) <= foe.stunned {
                continue;
            }
            if foe.speed == 0.0 {
                self.harm.add(
                    stride * if distance == 1 { foe.melee } else { foe.ranged },
                    foe.blow,
                );
            }
            energy += foe.speed * stride;
            while energy >= 1.0 {
                energy -= 1.0;
                if pos.distance(self.pos) <= 1 {
                    self.harm.add(foe.melee / foe.speed, foe.blow);
                } else {
                    self.harm.add(0.8 * foe.ranged / foe.speed, foe.blow);
                    pos = pursue(map, pos, self.pos, |cell| {
                        self.chasers[..foes.len()]
                            .iter()
                            .any(|other| other.0 == cell)
                    });
                }
            }
            self.chasers[i] = (pos, energy);
        }
        self
    }
}
