//! Cheapest routes over a level.
//!
//! A step costs whatever its cell does, from whichever side it is entered. So the first way found
//! into a cell is the best, and Dijkstra's search needs no heap: a dear cell just goes round the
//! queue once for each unit of its cost.

use std::collections::VecDeque;

use crate::rules::{Dir, Layer, Pos};

/// Straight steps come first, so that of two equal routes the straighter is taken.
const ORDER: [Dir; 8] = [
    Dir::North,
    Dir::East,
    Dir::South,
    Dir::West,
    Dir::NorthEast,
    Dir::SouthEast,
    Dir::SouthWest,
    Dir::NorthWest,
];

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The search that last looked at this cell, which saves clearing the marks.
    search: u32,
    cost: u16,
    /// `None` at the start, and in a cell that cannot be entered.
    entered_by: Option<Dir>,
}

/// A search's working space, which is worth keeping for the next.
#[derive(Clone, Default)]
pub struct Search {
    marks: Layer<Mark>,
    queue: VecDeque<(Pos, u16)>,
    count: u32,
}

impl Search {
    /// Visits cells from the cheapest outwards, the start first, until `is_goal` accepts one. It is
    /// given the cost of getting there. `toll` is what a cell costs to enter, at least 1, or `None`
    /// if it cannot be.
    pub fn nearest(
        &mut self,
        start: Pos,
        toll: impl Fn(Pos) -> Option<u16>,
        mut is_goal: impl FnMut(Pos, i32) -> bool,
    ) -> Option<Pos> {
        self.count = self.count.wrapping_add(1);
        let search = self.count;
        self.marks[start] = Mark {
            search,
            cost: 0,
            entered_by: None,
        };
        self.queue.clear();
        self.queue.push_back((start, 1));
        while let Some((pos, laps)) = self.queue.pop_front() {
            if laps > 1 {
                self.queue.push_back((pos, laps - 1));
                continue;
            }
            let cost = self.marks[pos].cost;
            if is_goal(pos, cost.into()) {
                return Some(pos);
            }
            for dir in ORDER {
                let next = pos.step(dir);
                if self.marks[next].search != search {
                    let toll = next.is_inside().then(|| toll(next)).flatten();
                    self.marks[next] = Mark {
                        search,
                        cost: cost.saturating_add(toll.unwrap_or(0)),
                        entered_by: toll.map(|_| dir),
                    };
                    self.queue.extend(toll.map(|toll| (next, toll)));
                }
            }
        }
        None
    }

    /// The cells from one that the last search visited back to its start, which is left out.
    pub fn way_back(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let mut pos = from;
        std::iter::from_fn(move || {
            let before = pos.step(self.marks[pos].entered_by?.turned(4));
            Some(std::mem::replace(&mut pos, before))
        })
    }
}
