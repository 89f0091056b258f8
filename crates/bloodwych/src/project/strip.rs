//! A head or a block as one PNG file: its pictures side by side, 16 pixels each, hanging from the top.

use std::array;

use cresset_core::{Picture, Rgb};

use crate::{CLEAR, Cast, Error, MOST_ROWS, Piece, Sprite};

/// What the four colours of an ink are painted in, and what is left clear. The game has no such colours,
/// so a picture pasted from the screen, or flattened on black, is refused and not misread.
const INK_MARKERS: [Rgb; 4] = [
    [0x46, 0x1E, 0x78],
    [0x82, 0x46, 0xC8],
    [0xBE, 0x96, 0xF0],
    [0xFA, 0x6E, 0xC8],
];
const CLEAR_MARKER: Rgb = [0x1E, 0xC8, 0xC8];
/// Larger files are not even decoded. Past the window's height only clear rows are allowed.
const LARGEST: [u32; 2] = [1024, 256];

/// Sixteen different colours to paint with.
pub(super) fn paint_colours(cast: &Cast) -> [Rgb; 16] {
    let game = cast.colours();
    array::from_fn(|index| match game[index] {
        _ if index % 4 == 0 => INK_MARKERS[index / 4],
        _ if index == usize::from(CLEAR) => CLEAR_MARKER,
        [r, g, b] if (0..index).any(|i| i % 4 != 0 && game[i] == game[index]) => {
            [r, g, b ^ index as u8]
        }
        colour => colour,
    })
}

pub(super) fn write(
    sprites: &[Sprite; 12],
    rows: &[u8],
    colours: [Rgb; 16],
) -> Result<Vec<u8>, Error> {
    let sprites = &sprites[..rows.len()];
    let height = rows
        .iter()
        .copied()
        .chain(sprites.iter().map(Sprite::height))
        .fold(1, u8::max);
    let mut picture = Picture::new(16 * rows.len() as u32, height.into(), colours.into());
    let cells = picture.pixels.as_chunks_mut::<16>().0;
    for (column, sprite) in sprites.iter().enumerate() {
        for (y, row) in sprite.padded(height).enumerate() {
            cells[y * rows.len() + column] = row;
        }
    }
    picture
        .to_png(Some(CLEAR))
        .map_err(|error| Error::new(error.to_string()))
}

/// The pictures in a file, and its height.
pub(super) fn read(
    file: &[u8],
    piece: Piece,
    paint: &[Rgb; 16],
    game: &[Rgb; 16],
) -> Result<([Sprite; 12], u8), Error> {
    // Other tools export the same indexes under the game's own palette.
    let as_in_game = Picture::png_palette(file).is_some_and(|own| own.starts_with(&game[..15]));
    let picture = Picture::from_png(
        file,
        if as_in_game { game } else { paint },
        Some(CLEAR),
        LARGEST,
    )?;
    let count = piece.pictures();
    if picture.width as usize != 16 * count {
        return Err(Error::with_help(
            format!(
                "it is {} pixels wide, and should be {}",
                picture.width,
                16 * count
            ),
            format!(
                "it holds {count} pictures side by side, and the game draws each 16 wide; only the height can change"
            ),
        ));
    }
    let visible = usize::from(MOST_ROWS) * 16 * count;
    if let Some(at) = (visible..picture.pixels.len()).find(|&at| picture.pixels[at] != CLEAR) {
        let (x, y) = (at % (16 * count), at / (16 * count));
        return Err(Error::new(format!(
            "the pixel at {x},{y} lies below the {MOST_ROWS} rows of the game's window"
        )));
    }
    let cells = picture.pixels.as_chunks::<16>().0;
    let sprite = |column: usize| Sprite::new(cells.iter().skip(column).step_by(count).copied());
    let sprites = array::from_fn(|column| {
        if column < count {
            sprite(column)
        } else {
            Sprite::default()
        }
    });
    Ok((sprites, picture.height.min(MOST_ROWS.into()) as u8))
}
