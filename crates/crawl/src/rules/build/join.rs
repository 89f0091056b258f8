//! Making every walkable cell reachable on foot.

use std::collections::VecDeque;

use crate::rules::{Dir, Layer, Pos, Terrain};

/// Connects each stray pocket to the part that holds `start`, by the shortest cut through rock,
/// water or lava.
pub(super) fn join(terrain: &mut Layer<Terrain>, start: Pos) {
    let mut reached = Layer::filled(false);
    flood(terrain, &mut reached, start);
    for y in Pos::FIRST.y..=Pos::LAST.y {
        for pos in (Pos::FIRST.x..=Pos::LAST.x).map(|x| Pos::new(x, y)) {
            if terrain[pos].is_walkable() && !reached[pos] {
                cut_through(terrain, &reached, pos);
                flood(terrain, &mut reached, pos);
            }
        }
    }
}

fn flood(terrain: &Layer<Terrain>, reached: &mut Layer<bool>, start: Pos) {
    let mut open = vec![start];
    reached[start] = true;
    while let Some(pos) = open.pop() {
        for next in Dir::STRAIGHT.map(|dir| pos.step(dir)) {
            if terrain[next].is_walkable() && !std::mem::replace(&mut reached[next], true) {
                open.push(next);
            }
        }
    }
}

/// A breadth-first search in which walking is free and cutting costs one.
fn cut_through(terrain: &mut Layer<Terrain>, reached: &Layer<bool>, start: Pos) {
    let mut came_by: Layer<Option<Dir>> = Layer::default();
    let mut open = VecDeque::from([start]);
    while let Some(mut pos) = open.pop_front() {
        if reached[pos] {
            while let Some(dir) = came_by[pos] {
                if !terrain[pos].is_walkable() {
                    terrain[pos] = Terrain::Floor;
                }
                pos = pos.step(dir.turned(4));
            }
            return;
        }
        for dir in Dir::STRAIGHT {
            let next = pos.step(dir);
            if next.is_inside()
                && next != start
                && came_by[next].is_none()
                && !matches!(terrain[next], Terrain::Stone | Terrain::Metal)
            {
                came_by[next] = Some(dir);
                if terrain[next].is_walkable() {
                    open.push_front(next)
                } else {
                    open.push_back(next)
                }
            }
        }
    }
}
