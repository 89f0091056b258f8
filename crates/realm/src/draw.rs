//! Drawing maps, sprites and artwork.
//!
//! What the game itself puts on the screen is drawn on a hi-res page, byte for byte as it does. A
//! whole map is far wider than any screen, so it is drawn a pixel to a dot, in the six plain colours.

use std::ops::Range;

use cresset_apple2::{
    hires::{self, PAGE_SIZE, Page, Pen, ShapeStyle},
    video,
};
use cresset_core::{Animation, Picture, Rgb, View};

use crate::{
    formats::{Brushes, Colour, Map, MapKind, Spot, Sprite, Sprites, Stroke, Travel, text},
    world::{FRAME, World},
};

/// The colour of each [`Colour`]. The second black and white are tinted just enough to tell apart.
pub const PALETTE: [Rgb; 8] = [
    video::PALETTE[0],
    video::PALETTE[12],
    video::PALETTE[3],
    video::PALETTE[15],
    [0x08, 0x08, 0x18],
    video::PALETTE[9],
    video::PALETTE[6],
    [0xf0, 0xf0, 0xff],
];

/// The first row of the screen that the game covers with text.
pub const TEXT_TOP: u32 = 160;

/// A sprite's pixels, as indexes into [`PALETTE`].
pub type Tile = [[u8; Sprite::WIDTH]; Sprite::HEIGHT];

/// A picture as a PNG file.
pub fn png(picture: &Picture) -> Vec<u8> {
    picture.to_png(None).expect("our pictures are never empty")
}

/// A sprite dot by dot: each that is on has the colour that it shows, and the rest are black.
pub fn dots(sprite: &Sprite) -> Tile {
    std::array::from_fn(|y| {
        let lit = |x: usize| x < Sprite::WIDTH && sprite.lit(x, y);
        std::array::from_fn(|x| {
            let colour = match (lit(x), lit(x.wrapping_sub(1)) || lit(x + 1)) {
                (false, _) => Colour::Black,
                (true, true) => Colour::White,
                (true, false) if x % 2 == 0 => Colour::Violet,
                (true, false) => Colour::Green,
            };
            colour as u8 + 4 * u8::from(sprite.shifted(x, y))
        })
    })
}

/// A sprite as the eye sees it: colour runs across the gap between two dots. A row that is one
/// colour right across also runs on to the edge, so that a sea of such tiles has no seams.
pub fn tile(sprite: &Sprite) -> Tile {
    dots(sprite).map(|row| {
        let is_hue = |x: usize| Colour::from_repr(row[x]).is_some_and(Colour::is_hue);
        std::array::from_fn(|x| {
            let (left, right) = (
                (x + Sprite::WIDTH - 1) % Sprite::WIDTH,
                (x + 1) % Sprite::WIDTH,
            );
            match row[x] % 4 {
                0 if is_hue(left) && is_hue(right) => row[left],
                0 => Colour::Black as u8,
                _ => row[x],
            }
        })
    })
}

/// Tiles in rows of `columns`, as one picture.
pub fn mosaic(sprites: &Sprites, columns: usize, numbers: &[u8]) -> Picture {
    let tiles: Vec<Tile> = sprites.sprites.iter().map(tile).collect();
    let (width, rows) = (columns * Sprite::WIDTH, numbers.len().div_ceil(columns));
    let mut picture = Picture::new(
        width as u32,
        (rows * Sprite::HEIGHT) as u32,
        PALETTE.to_vec(),
    );
    for (y, line) in picture.pixels.chunks_mut(width).enumerate() {
        let row = numbers[y / Sprite::HEIGHT * columns..].iter();
        for (pixels, &number) in line.as_chunks_mut().0.iter_mut().zip(row) {
            if let Some(tile) = tiles.get(usize::from(number)) {
                *pixels = tile[y % Sprite::HEIGHT];
            }
        }
    }
    picture
}

/// Sprite sets one below another, sixteen to a row with a line between, enlarged.
pub fn gallery(sets: &[&Sprites], scale: usize) -> Picture {
    const GREY: u8 = PALETTE.len() as u8;
    let rows: Vec<Vec<Tile>> = sets
        .iter()
        .flat_map(|set| set.sprites.chunks(16))
        .map(|row| row.iter().map(tile).collect())
        .collect();
    let (across, down) = (Sprite::WIDTH + 1, Sprite::HEIGHT + 1);
    let (width, height) = ((16 * across + 1) * scale, (rows.len() * down + 1) * scale);
    let mut picture = Picture::new(
        width as u32,
        height as u32,
        [&PALETTE[..], &[[0x50; 3]]].concat(),
    );
    let dot = |x: usize, y: usize| {
        let tile = rows.get(y / down)?.get(x / across)?;
        Some(tile[(y % down).checked_sub(1)?][(x % across).checked_sub(1)?])
    };
    for (i, pixel) in picture.pixels.iter_mut().enumerate() {
        *pixel = dot(i % width / scale, i / width / scale).unwrap_or(GREY);
    }
    picture
}

/// Some whole rows of a map, with its denizens.
pub fn map_rows(map: &Map, sprites: &Sprites, rows: Range<u8>) -> Picture {
    let width = map.kind().size().0;
    let spots = rows.flat_map(|y| (0..width).map(move |x| Spot::new(x, y)));
    let numbers: Vec<u8> = spots.map(|spot| map.sprite(Some(spot))).collect();
    mosaic(sprites, width.into(), &numbers)
}

/// A whole map, with its denizens.
pub fn whole_map(map: &Map, sprites: &Sprites) -> Picture {
    map_rows(map, sprites, 0..map.kind().size().1)
}

/// Puts a sprite on a page, at an even byte column so that its colours are right.
fn stamp(page: &mut Page, sprite: &Sprite, column: usize, top: usize) {
    for y in (top..top + Sprite::HEIGHT).filter(|&y| y < hires::HEIGHT.into() && column < 39) {
        let at = usize::from(hires::row_offset(y as u8)) + column;
        page[at..at + 2].copy_from_slice(&sprite.row(y - top));
    }
}

/// The game's view of a map: a square of cells with the party in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// Where the party is.
    pub at: Spot,
    /// How many cells it sees in each direction. The game never goes above [`Self::WIDEST`].
    pub range: u8,
    /// Decides the party's sprite.
    pub travel: Travel,
}

impl Outlook {
    /// The greatest range that fits above the four rows of text.
    pub const WIDEST: u8 = 6;

    /// Paints the view on a cleared page.
    pub fn paint(&self, map: &Map, sprites: &Sprites) -> Page {
        let mut page = [0; PAGE_SIZE];
        let range = i16::from(self.range.min(Self::WIDEST));
        for south in -range..=range {
            for east in -range..=range {
                let number = match (east, south) {
                    (0, 0) => Sprites::party(map.kind(), self.travel),
                    _ => map.sprite(map.terrain.step(self.at, east, south)),
                };
                // Whatever the range, the party is in byte column 18 and tile row 6.
                let (column, top) = (18 + 2 * east, 12 * (6 + south));
                stamp(
                    &mut page,
                    &sprites.get(number),
                    column as usize,
                    top as usize,
                );
            }
        }
        page
    }
}

/// The screen with a page above and four rows of text below, which run on at the 40th column.
pub fn captioned(page: &Page, lines: &[String], view: &View) -> Picture {
    let mut memory = [[b' ' | 0x80; PAGE_SIZE], *page].concat();
    // An empty line still takes a row.
    let rows = lines.iter().flat_map(|line| {
        let rows = line.as_bytes().chunks(text::COLUMNS);
        rows.chain(line.is_empty().then_some(&[][..]))
    });
    for (row, bytes) in (20..24).zip(rows) {
        let cells = &mut memory[video::text_row(row).into()..];
        cells
            .iter_mut()
            .zip(bytes)
            .for_each(|(cell, byte)| *cell = byte | 0x80);
    }
    let mode = video::Mode {
        graphics: true,
        mixed: true,
        page_2: false,
        hires: true,
    };
    video::screen(&memory, mode, view)
}

/// Those four rows of text alone.
pub fn caption(lines: &[String]) -> Picture {
    let screen = captioned(&[0; PAGE_SIZE], lines, &View::default());
    cropped(&screen, 0..screen.width, TEXT_TOP..screen.height)
}

/// A part of a picture.
pub fn cropped(picture: &Picture, across: Range<u32>, down: Range<u32>) -> Picture {
    let row =
        |y: u32| &picture.pixels[(y * picture.width + across.start) as usize..][..across.len()];
    Picture {
        width: across.len() as u32,
        height: down.len() as u32,
        pixels: down.map(row).collect::<Vec<_>>().concat(),
        palette: picture.palette.clone(),
        stretch: picture.stretch,
        text: None,
    }
}

/// A square of copies of a sprite, up to 16 each way, as a colour monitor shows them.
pub fn on_monitor(sprite: &Sprite, copies: usize) -> Picture {
    let (mut page, copies) = ([0; PAGE_SIZE], copies.min(16));
    for n in 0..copies * copies {
        stamp(
            &mut page,
            sprite,
            2 * (n % copies),
            Sprite::HEIGHT * (n / copies),
        );
    }
    let [width, height] = [2 * Sprite::WIDTH, Sprite::HEIGHT].map(|size| (size * copies) as u32);
    cropped(&video::hires_picture(&page, false), 0..width, 0..height)
}

/// The screen with some strokes painted in a world's brushes, over its frame if `framed`.
pub fn portrait(world: &World, painted: &[Stroke], framed: bool) -> Picture {
    let mut page = [0; PAGE_SIZE];
    let frame = world.picture(FRAME).filter(|_| framed);
    let frame = frame.iter().flat_map(|frame| &frame.strokes);
    if let Some(brushes) = &world.sprites(MapKind::Dungeon).brushes {
        strokes(&mut page, frame.chain(painted), brushes);
    }
    video::hires_picture(&page, false)
}

/// Paints strokes on a page. One that leaves the screen or lacks its brush is left out.
pub fn strokes<'a>(
    page: &mut Page,
    strokes: impl IntoIterator<Item = &'a Stroke>,
    brushes: &Brushes,
) {
    for stroke in strokes.into_iter().filter(|stroke| stroke.on_screen()) {
        let mut pen = Pen::new(stroke.colour() as u8);
        match *stroke {
            Stroke::Brush { brush, at, .. } => {
                if let Some(brush) = brushes.get(brush) {
                    pen.move_to(at.x, at.y);
                    pen.shape(page, &brush.moves, ShapeStyle::PLAIN);
                }
            }
            Stroke::Line { from, to, .. } => {
                pen.move_to(from.x, from.y);
                pen.line_to(page, to.x, to.y);
            }
            Stroke::Block {
                from, to_x, rows, ..
            } => {
                for y in (0..rows).map(|row| from.y + row) {
                    pen.move_to(from.x, y);
                    pen.line_to(page, to_x, y);
                }
            }
        }
    }
}

/// Strokes being painted, in about five seconds, and then a rest on the finished picture.
pub fn animation(all: &[Stroke], brushes: &Brushes) -> Animation {
    const FRAMES: usize = 50;
    let mut page = [0; PAGE_SIZE];
    let mut frames = Vec::new();
    for some in all.chunks(all.len().div_ceil(FRAMES).max(1)) {
        frames.push((video::hires_picture(&page, false), 10));
        strokes(&mut page, some, brushes);
    }
    frames.push((video::hires_picture(&page, false), 300));
    Animation {
        frames,
        transparent: None,
    }
}
