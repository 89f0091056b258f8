//! How monsters follow.
//!
//! They find no paths. Each steps straight at where it last saw the player, or to one side, and on
//! getting there sets off for where the player is by then. One that meets a wall stays there until it
//! sees the player again. So a chase can be worked out in advance.

use super::foe::Foe;
use crate::rules::{Layer, Pos, Remembered, Sight, Terrain, sees_across};

/// The map, with the doors that a plan would shut or open.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub map: &'a Layer<Remembered>,
    pub shut: Option<Pos>,
    pub opened: Option<Pos>,
}

impl<'a> From<&'a Layer<Remembered>> for Ground<'a> {
    fn from(map: &'a Layer<Remembered>) -> Self {
        Self {
            map,
            shut: None,
            opened: None,
        }
    }
}

impl Ground<'_> {
    #[inline]
    pub fn is_solid(self, pos: Pos) -> bool {
        match self.map[pos].terrain {
            Some(Terrain::OpenDoor) => self.shut == Some(pos),
            Some(Terrain::ClosedDoor) => self.opened != Some(pos),
            terrain => terrain.is_some_and(Terrain::is_solid),
        }
    }

    pub fn sees(self, from: Pos, to: Pos) -> bool {
        from.distance(to) <= 1 || sees_across(from, to, |pos| self.is_solid(pos))
    }

    /// All that can be seen from a cell.
    pub fn sight(self, from: Pos) -> Sight {
        Sight::across(from, |pos| self.is_solid(pos))
    }

    #[inline]
    fn admits(self, foe: &Foe, pos: Pos) -> bool {
        match self.map[pos].terrain {
            Some(Terrain::OpenDoor) => self.shut != Some(pos),
            Some(Terrain::ClosedDoor) => foe.passes_doors || self.opened == Some(pos),
            Some(Terrain::Water | Terrain::Lava) => foe.flies,
            Some(terrain) => terrain.is_walkable(),
            None => pos.is_inside(),
        }
    }

    /// Where a monster would step on its way to a cell.
    #[inline]
    fn pursue(self, foe: &Foe, from: Pos, to: Pos, taken: impl Fn(Pos) -> bool) -> Option<Pos> {
        let ahead = from.towards(to)?;
        let gap = |pos: Pos| pos.distance_squared(to);
        let is_free = |pos: &Pos| self.admits(foe, *pos) && !taken(*pos);
        Some(from.step(ahead)).filter(is_free).or_else(|| {
            let (right, left) = (from.step(ahead.turned(1)), from.step(ahead.turned(-1)));
            let sides = if gap(right) <= gap(left) {
                [right, left]
            } else {
                [left, right]
            };
            sides.into_iter().find(is_free)
        })
    }

    /// Where a foe will stand to strike the player.
    pub fn station(self, foe: &Foe, player: Pos) -> Pos {
        self.approach(foe, player, 1)
    }

    /// Where a foe will be when it has come within a distance of the player.
    pub fn approach(self, foe: &Foe, player: Pos, distance: i32) -> Pos {
        (0..7).fold(foe.pos, |pos, _| {
            if pos.distance(player) > distance {
                self.pursue(foe, pos, player, |_| false).unwrap_or(pos)
            } else {
                pos
            }
        })
    }

    /// Whether a foe will come to a stop at water or lava on its way to the player.
    pub fn strands(self, foe: &Foe, player: Pos) -> bool {
        let end = self.station(foe, player);
        let is_liquid = |dir| {
            self.map[end.step(dir)]
                .terrain
                .is_some_and(Terrain::is_liquid)
        };
        end.distance(player) > 1 && end.towards(player).is_some_and(is_liquid)
    }

    /// How many enemies coming from some cells could stand beside one. They seldom get right round.
    pub fn flanks(self, at: Pos, enemies: impl Iterator<Item = Pos>) -> usize {
        let around = at.neighbours();
        let open = (0..8)
            .filter(|&i| !self.is_solid(around[i]))
            .fold(0u8, |mask, i| mask | 1 << i);
        let nearest = |enemy: Pos| {
            (0..8)
                .filter(|i| open >> i & 1 == 1)
                .min_by_key(|&i| around[i].distance_squared(enemy))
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
}

/// A monster in the course of a chase.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chaser {
    pub pos: Pos,
    /// Where it last saw the player. With none, it is stuck or has given up.
    pub target: Option<Pos>,
    /// The share of its next action that it has saved up.
    pub energy: f32,
}

impl Chaser {
    /// Lets it have so much of a turn, and returns the mean harm that it does.
    #[inline]
    pub fn advance(
        &mut self,
        foe: &Foe,
        turns: f32,
        player: Pos,
        ground: Ground,
        taken: impl Fn(Pos) -> bool,
    ) -> f32 {
        let sees = |from| !foe.blind && ground.sees(from, player);
        if foe.speed == 0.0 {
            return turns
                * match self.pos.distance(player) {
                    1 => foe.melee,
                    _ if foe.ranged > 0.0 && sees(self.pos) => foe.ranged,
                    _ => 0.0,
                };
        }
        let mut harm = 0.0;
        self.energy += foe.speed * turns;
        while self.energy >= 0.999 {
            self.energy -= 1.0;
            let in_sight = sees(self.pos);
            let on_trail = in_sight || (!foe.blind && self.target == Some(self.pos));
            let Some(target) = on_trail.then_some(player).or(self.target) else {
                continue;
            };
            self.target = Some(target);
            if target == player && self.pos.distance(player) == 1 {
                // A bat's time goes on flitting about, whether the player moves or not.
                harm += foe.melee / if foe.flits { 1.5 } else { foe.speed };
                continue;
            }
            if in_sight {
                harm += 0.8 * foe.ranged / foe.speed;
            }
            match ground.pursue(foe, self.pos, target, |pos| pos == player || taken(pos)) {
                Some(pos) => self.pos = pos,
                None if !in_sight && ground.pursue(foe, self.pos, target, |_| false).is_none() => {
                    self.target = None
                }
                None => {}
            }
        }
        harm
    }
}
