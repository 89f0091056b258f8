//! A sprite set as a PNG file, a pixel to a dot, with a TOML file for the brushes and spare bytes.
//!
//! The picture must show both whether each dot is on and which pair of colours its run of seven
//! has, even where the run is all black or all white. Like Applesoft, it therefore has a second
//! black and a second white. Any colour but the blacks turns a dot on.

use cresset_core::{Picture, Source};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    draw,
    formats::{Brush, Brushes, Colour, MapKind, Sprite, Sprites},
    world::{FileError, Slip},
};

/// Sprites to a row.
pub const COLUMNS: usize = 8;
/// A brush table must be addressable by 16-bit offsets.
const LARGEST_TABLE: usize = 0xffff;

/// The width and height of a set's picture.
pub fn size(kind: MapKind) -> [usize; 2] {
    let rows = Sprites::count(kind).div_ceil(COLUMNS);
    [COLUMNS * Sprite::WIDTH, rows * Sprite::HEIGHT]
}

fn corner(number: usize) -> (usize, usize) {
    (
        number % COLUMNS * Sprite::WIDTH,
        number / COLUMNS * Sprite::HEIGHT,
    )
}

/// The picture of a whole set.
pub fn picture(set: &Sprites) -> Picture {
    let [width, height] = size(set.kind);
    let mut picture = Picture::new(width as u32, height as u32, draw::PALETTE.to_vec());
    for (number, sprite) in set.sprites.iter().enumerate() {
        let (left, top) = corner(number);
        for (y, row) in draw::dots(sprite).iter().enumerate() {
            picture.pixels[(top + y) * width + left..][..Sprite::WIDTH].copy_from_slice(row);
        }
    }
    picture
}

pub(super) fn read(kind: MapKind, source: &Source) -> Result<Sprites, FileError> {
    let [width, height] = size(kind);
    let wanted = [width as u32, height as u32];
    let picture = Picture::from_png(&source.bytes, &draw::PALETTE, Some(0), wanted)
        .map_err(FileError::at(&source.name))?;
    if [picture.width, picture.height] != wanted {
        let found = format!("{} x {}", picture.width, picture.height);
        let problem = format!("it is {found} pixels, but this sprite set is {width} x {height}");
        return Err(FileError::new(&source.name, problem));
    }
    let mut sprites = vec![Sprite::default(); Sprites::count(kind)];
    for (number, sprite) in sprites.iter_mut().enumerate() {
        let (left, top) = corner(number);
        for (x, y) in (0..Sprite::HEIGHT).flat_map(|y| [(0, y), (7, y)]) {
            let run = &picture.pixels[(top + y) * width + left + x..][..7];
            let run = run
                .iter()
                .map(|&index| Colour::VARIANTS[usize::from(index)]);
            let shifted = run_is_shifted(run.clone()).ok_or_else(|| {
                let problem = format!(
                    "the seven pixels from {},{} mix green or violet with orange or blue",
                    left + x,
                    top + y
                );
                let help = "each half of a sprite's row can have only one of those pairs";
                FileError::new(&source.name, problem).with_help(help)
            })?;
            sprite.set_shifted(x, y, shifted);
            for (dot, colour) in run.enumerate() {
                sprite.set_lit(x + dot, y, colour.lit());
            }
        }
    }
    Ok(Sprites {
        kind,
        sprites,
        spare: Vec::new(),
        brushes: None,
    })
}

/// Real colours decide, and must agree. Without any, most of the blacks and whites do.
fn run_is_shifted(run: impl Iterator<Item = Colour> + Clone) -> Option<bool> {
    let mut hues = run
        .clone()
        .filter(|colour| colour.is_hue())
        .map(Colour::shifted);
    match hues.next() {
        Some(first) => hues.all(|other| other == first).then_some(first),
        None => Some(run.filter(|colour| colour.shifted()).count() > 3),
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Extras {
    #[serde(with = "hex")]
    spare: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<Index>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    brush: Vec<Shape>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Index {
    spare: u8,
    #[serde(with = "hex")]
    gap: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shape {
    moves: toml::Spanned<String>,
    #[serde(default, with = "hex", skip_serializing_if = "Vec::is_empty")]
    gap: Vec<u8>,
}

/// All that a set holds besides its sprites, if anything.
pub(super) fn extras(set: &Sprites) -> Option<String> {
    let mut text = "# `spare` and `gap` are bytes that the game never reads.\n".to_owned();
    let mut extras = Extras {
        spare: set.spare.clone(),
        ..Extras::default()
    };
    if let Some(Brushes { spare, gap, shapes }) = set.brushes.clone() {
        text += "# Brushes are numbered from 1. u r d l move; U R D L plot a dot and then move.\n";
        let shape = |brush: Brush| Shape {
            moves: toml::Spanned::new(0..0, brush.letters()),
            gap: brush.gap,
        };
        extras.index = Some(Index { spare, gap });
        extras.brush = shapes.into_iter().map(shape).collect();
    } else if set.spare.is_empty() {
        return None;
    }
    Some(text + &toml::to_string(&extras).expect("it is only strings and numbers"))
}

pub(super) fn read_extras(text: &str, set: &mut Sprites) -> Result<(), Slip> {
    let line = |at: usize| 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
    let extras: Extras = toml::from_str(text).map_err(|error| {
        Slip::new(
            line(error.span().unwrap_or_default().start),
            error.message(),
        )
    })?;
    let room = Sprites::spare_room(set.kind);
    if extras.spare.len() > room {
        return Err(Slip::new(
            1,
            format!("this set has room for {room} spare bytes"),
        ));
    }
    set.spare = extras.spare;
    if set.kind != MapKind::Dungeon {
        return Ok(());
    }
    let shape = |Shape { moves, gap }| match Brush::from_letters(moves.get_ref()) {
        Ok(brush) => Ok(Brush { gap, ..brush }),
        Err(problem) => Err(Slip::new(line(moves.span().start), problem)),
    };
    let Index { spare, gap } = extras.index.unwrap_or_default();
    let shapes = extras
        .brush
        .into_iter()
        .map(shape)
        .collect::<Result<_, _>>()?;
    let brushes = Brushes { spare, gap, shapes };
    if brushes.shapes.len() > 255 || brushes.to_bytes().len() > LARGEST_TABLE {
        return Err(Slip::new(
            1,
            "a brush table holds at most 255 brushes in 64 KiB",
        ));
    }
    set.brushes = Some(brushes);
    Ok(())
}
