//! The player's map: the rooms that they have seen, near the one that they are in.

use cresset_core::{Body, Cell, Grid, Ink, Point};

use super::{Atlas, Heading};
use crate::{
    adventure::{Adventure, Exit},
    condition::Condition,
    rules::Facts,
    state::State,
};

/// How many rooms are shown each way from the player.
const SIGHT: (i32, i32) = (4, 3);
/// The characters from one room to the next.
const PITCH: (i32, i32) = (4, 2);

impl Atlas {
    /// `open` are the exits that the player can take now. Elsewhere, an exit with a condition is
    /// shown only once both its ends have been seen, so that the map gives no secret away.
    pub(crate) fn around_player(
        &self,
        adventure: &Adventure,
        state: &State,
        open: &[&Exit],
    ) -> Body {
        let here = self.squares[state.room().index()];
        let squares =
            (-SIGHT.1..=SIGHT.1).flat_map(|dy| (-SIGHT.0..=SIGHT.0).map(move |dx| (dx, dy)));
        let rooms = squares
            .filter_map(|(dx, dy)| Some(((dx, dy), *self.rooms.get(&(here.0 + dx, here.1 + dy))?)));
        let seen: Vec<_> = rooms
            .filter(|&(_, room)| room == state.room() || state.visited(room))
            .collect();
        let (low, high) = super::bounds(seen.iter().map(|&(square, _)| square));
        let place = |(dx, dy): (i32, i32)| ((dx - low.0) * PITCH.0 + 2, (dy - low.1) * PITCH.1 + 1);
        let mut grid = Grid::new(place(high).0 as u16 + 3, place(high).1 as u16 + 2);
        let mut put =
            |x: i32, y: i32, glyph, ink| grid.set(x as u16, y as u16, Cell::new(glyph, ink));
        for &(square, id) in &seen {
            let ((x, y), is_here) = (place(square), id == state.room());
            let known = |exit: &&Exit| {
                let plain = exit.when == Condition::Always;
                plain
                    || state.visited(exit.to)
                    || (is_here && open.iter().any(|other| other.line == exit.line))
            };
            let (mut up, mut down) = (false, false);
            for exit in adventure.room(id).exits.iter().filter(known) {
                match self.headings[exit.direction.index()] {
                    Some(Heading::UP) => up = true,
                    Some(Heading::DOWN) => down = true,
                    Some(heading) if heading.is_level() => {
                        let (dx, dy) = heading.step();
                        let glyph = [['\\', '|', '/'], ['-', ' ', '-'], ['/', '|', '\\']]
                            [(dy + 1) as usize][(dx + 1) as usize];
                        put(
                            x + 2 * dx,
                            y + dy,
                            glyph,
                            if state.visited(exit.to) {
                                Ink::DarkGrey
                            } else {
                                Ink::LightGreen
                            },
                        );
                    }
                    _ => {}
                }
            }
            let stairs = [[' ', 'v'], ['^', '%']][usize::from(up)][usize::from(down)];
            let (middle, ink) = if is_here {
                ('@', Ink::Yellow)
            } else {
                (stairs, Ink::LightGrey)
            };
            (x - 1..)
                .zip(['[', middle, ']'])
                .for_each(|(x, glyph)| put(x, y, glyph, ink));
        }
        let (x, y) = place((0, 0));
        Body::Map {
            grid,
            focus: Point {
                x: x as u16,
                y: y as u16,
            },
            terrain: false,
        }
    }
}
