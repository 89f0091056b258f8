//! Drawing a character as the game does.
//!
//! Near by, a figure is five parts drawn one over another: legs, torso, head, right arm, left arm. Far
//! off it is one picture. The facing picks one of a part's three pictures, and may mirror it or hide
//! it; a raised arm takes the third and moves. Colours 0, 4, 8 and 12 are replaced by the part's ink,
//! and only then is 15 left clear, so an ink can make holes.
//!
//! The game clips at the sides and the bottom. A part that starts above the window or below the bottom
//! row makes it loop for ever, so here that is an error.

use std::array;

use cresset_core::Picture;
use serde::Serialize;

use crate::{
    Art, Body, CLEAR, Cast, Error, Facing, Family, Ink, Layout, Offset, Part, Pose, Row, View,
};

/// The anchor's column for a figure in the middle of the window.
const MIDDLE: i8 = 56;
const RAISED: u8 = 2;

/// One part of a figure, ready to draw.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// What it is.
    pub part: Part,
    /// The layout that placed it.
    pub family: Family,
    /// The pictures that it is one of.
    pub art: Art,
    /// Which one.
    pub picture: usize,
    /// Its top left corner in the window.
    pub at: Offset,
    /// Whether its columns are reversed.
    pub mirrored: bool,
    /// Its pixels.
    pub rows: &'a [Row],
    /// Its ink.
    pub ink: Ink,
}

impl Placed<'_> {
    /// Its rows as they are shown: mirrored and inked.
    pub fn shown(&self) -> impl Iterator<Item = Row> {
        // Written as whole-row arithmetic with no branch on a pixel, which compiles to vector code.
        let [a, b, c, d] = array::from_fn(|slot| self.ink[slot] & 15 ^ (4 * slot as u8));
        self.rows.iter().map(move |&row| {
            let mut row = if self.mirrored {
                u128::from_le_bytes(row).to_be_bytes()
            } else {
                row
            };
            for colour in &mut row {
                let when = |slot: u8, change: u8| u8::from(*colour == slot).wrapping_neg() & change;
                *colour ^= when(0, a) | when(4, b) | when(8, c) | when(12, d);
            }
            row
        })
    }
}

/// A rectangle of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Bounds {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Bounds {
    /// What is kept of a window with nothing in it, since a picture cannot be empty.
    pub const ONE_PIXEL: Self = Self {
        x: 0,
        y: 0,
        width: 1,
        height: 1,
    };
}

/// The game's view of the dungeon, holding only what has been drawn in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window(pub [[u8; Window::WIDTH]; Window::HEIGHT]);

impl Default for Window {
    fn default() -> Self {
        Self([[CLEAR; Self::WIDTH]; Self::HEIGHT])
    }
}

impl Window {
    /// In pixels.
    pub const WIDTH: usize = 128;
    /// In pixels.
    pub const HEIGHT: usize = 76;
    /// All of it.
    pub const WHOLE: Bounds = Bounds {
        x: 0,
        y: 0,
        width: Self::WIDTH,
        height: Self::HEIGHT,
    };

    /// Draws one part, down to the `bottom` row. One that starts above the window is left out.
    pub fn paint(&mut self, placed: &Placed<'_>, bottom: u8) {
        let [x, y] = placed.at.map(isize::from);
        let lines = self
            .0
            .iter_mut()
            .take(usize::from(bottom) + 1)
            .skip(y as usize);
        let over = |line: &mut [u8], row: &[u8]| {
            for (old, &new) in line.iter_mut().zip(row) {
                *old = if new == CLEAR { *old } else { new };
            }
        };
        let (left, cut) = (x.max(0) as usize, (-x).clamp(0, 16) as usize);
        for (line, row) in lines.zip(placed.shown()) {
            match line[left..].first_chunk_mut::<16>() {
                Some(whole) if cut == 0 => {
                    let mut merged = *whole;
                    over(&mut merged, &row);
                    *whole = merged;
                }
                _ => over(&mut line[left..], &row[cut..]),
            }
        }
    }

    /// The smallest rectangle that holds every drawn pixel, if there is one.
    pub fn bounds(&self) -> Option<Bounds> {
        let drawn = |line: &[u8; Self::WIDTH]| *line != [CLEAR; Self::WIDTH];
        let (top, last) = (
            self.0.iter().position(drawn)?,
            self.0.iter().rposition(drawn)?,
        );
        let mut columns = [CLEAR; Self::WIDTH];
        for line in &self.0[top..=last] {
            columns
                .iter_mut()
                .zip(line)
                .for_each(|(all, pixel)| *all &= pixel);
        }
        let left = columns.iter().position(|&all| all != CLEAR)?;
        let right = columns.iter().rposition(|&all| all != CLEAR)?;
        Some(Bounds {
            x: left,
            y: top,
            width: right + 1 - left,
            height: last + 1 - top,
        })
    }

    /// The rows of a rectangle.
    ///
    /// # Panics
    /// If it reaches outside the window.
    pub fn rows(&self, of: Bounds) -> impl Iterator<Item = &[u8]> {
        self.0[of.y..][..of.height]
            .iter()
            .map(move |line| &line[of.x..][..of.width])
    }
}

impl Cast {
    /// Draws one figure in an empty window.
    pub fn draw(&self, view: &View) -> Result<Window, Error> {
        let mut window = Window::default();
        self.draw_over(view, &mut window)?;
        Ok(window)
    }

    /// Draws one figure over whatever is in the window.
    pub fn draw_over(&self, view: &View, window: &mut Window) -> Result<(), Error> {
        for placed in self.place(view)? {
            if let Some(fault) = hang(placed.at[1], view.bottom) {
                return Err(Error::with_help(
                    format!(
                        "the {} of character {} would start {fault}",
                        placed.part, view.character
                    ),
                    "the game hangs when asked to draw that; move the anchor or the part",
                ));
            }
            window.paint(&placed, view.bottom);
        }
        Ok(())
    }

    /// A rectangle of a window as a picture in the game's colours, each pixel `scale` times its size.
    pub fn picture(&self, window: &Window, of: Bounds, scale: usize) -> Picture {
        let mut picture = Picture::new(
            (of.width * scale) as u32,
            (of.height * scale) as u32,
            self.colours().into(),
        );
        picture.pixels.clear();
        for row in window
            .rows(of)
            .flat_map(|row| std::iter::repeat_n(row, scale))
        {
            picture.pixels.extend(
                row.iter()
                    .flat_map(|&pixel| std::iter::repeat_n(pixel, scale)),
            );
        }
        picture
    }

    /// Where a view's anchor is in the window.
    pub fn anchor(&self, view: &View) -> Offset {
        view.anchor
            .unwrap_or([MIDDLE, self.anchors[view.distance.index()]])
    }

    /// The body record that a view shows.
    pub fn body_shown(&self, view: &View) -> Result<&Body, Error> {
        let own = self.character(view.character)?.body;
        let suit = self.suit(view.character, view.armour);
        let number = suit.map_or(own, |suit| self.armoured_body(own, suit.kind));
        self.bodies.get(number).ok_or_else(|| {
            let wearing = suit
                .map(|suit| format!(" in {} armour", suit.kind))
                .unwrap_or_default();
            Error::new(format!(
                "character {}{wearing} has body {number}, which does not exist",
                view.character
            ))
        })
    }

    /// The parts of a figure, in drawing order.
    pub fn place(&self, view: &View) -> Result<impl Iterator<Item = Placed<'_>> + use<'_>, Error> {
        let view = *view;
        let character = self.character(view.character)?;
        let body = self.body_shown(&view)?;
        let suit = self.suit(view.character, view.armour);
        if suit.is_some() && self.armour.inks.is_none() {
            return Err(Error::with_help(
                "armour cannot be drawn without its inks, which these files lack",
                "read the game's executable instead",
            ));
        }
        let layout = self.layout(body.family);
        let parts = Part::at(view.distance);
        Ok(parts.iter().filter_map(move |&part| {
            let piece = part.piece();
            let (pose, at) = self.arrange(layout, &view, part)?;
            let art = body
                .block(piece)
                .map_or(Art::Head(character.head), Art::Block);
            let picture = view.distance.index() % 4 * 3 + usize::from(pose.variant);
            let rows = self.sprites(art)?.get(picture)?.rows();
            let worn = suit.and_then(|suit| self.armour_ink(suit, body, piece, character.head));
            Some(Placed {
                part,
                family: body.family,
                art,
                picture,
                at,
                mirrored: pose.mirrored,
                rows: &rows[..rows.len().min(layout.rows[piece as usize][picture].into())],
                ink: worn.unwrap_or(character.inks[piece as usize]),
            })
        }))
    }

    /// Which picture shows a part, and where in the window. The game adds in bytes, which wrap.
    pub(crate) fn arrange(
        &self,
        layout: &Layout,
        view: &View,
        part: Part,
    ) -> Option<(Pose, Offset)> {
        let (distance, facing) = (view.distance.index(), view.facing as usize);
        let (mut pose, [mut x, mut y]) = if part == Part::Figure {
            let pose = Pose {
                variant: [0, 1, 2, 1][facing],
                mirrored: view.facing == Facing::Right,
            };
            (pose, layout.distant[distance - 4][facing])
        } else {
            (
                self.poses[part as usize][facing]?,
                layout.near[distance][facing][part as usize],
            )
        };
        if let Some(arm) = view.arms.raising(part) {
            pose.variant = RAISED;
            pose.mirrored ^= matches!(view.facing, Facing::Left | Facing::Right);
            x = x.wrapping_add(layout.shifts[distance][arm][facing]);
            y = y.wrapping_sub(layout.lifts[distance]);
        }
        let [left, top] = self.anchor(view);
        Some((pose, [left.wrapping_add(x), top.wrapping_add(y)]))
    }
}

/// Where a part starts, in words, if the game would never finish drawing it.
pub(crate) fn hang(top: i8, bottom: u8) -> Option<String> {
    match u8::try_from(top) {
        Err(_) => Some(format!("at row {top}, above the window")),
        Ok(top) => (top > bottom).then(|| format!("at row {top}, below the bottom row, {bottom}")),
    }
}
