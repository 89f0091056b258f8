//! Reading a PNG file against a palette.
//!
//! Paint programs reorder palettes, drop unused entries, and save as RGB or grey. So a pixel is known
//! by its colour, which must be in the palette exactly. Its index counts only where two entries
//! share a colour, and then only if the file has kept the palette's order.

use std::io::Cursor;

use crate::{Picture, Rgb};

/// Why a PNG file could not be read. Pixels are counted from 0 at the top left.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[allow(missing_docs)] // The messages say what each field is.
pub enum PngError {
    #[error("it is not a whole PNG file ({0})")]
    #[diagnostic(help("save it again as PNG"))]
    Damaged(String),
    #[error("it is {width} x {height} pixels, and the most is {} x {}", largest[0], largest[1])]
    TooLarge {
        width: u32,
        height: u32,
        largest: [u32; 2],
    },
    #[error(
        "the pixel at {x},{y} is #{}, which is not in the palette",
        hex::encode(colour)
    )]
    #[diagnostic(help(
        "the nearest is #{}; paint with the palette's colours only, and without smoothing",
        hex::encode(nearest)
    ))]
    Foreign {
        x: u32,
        y: u32,
        colour: Rgb,
        nearest: Rgb,
    },
    #[error(
        "the pixel at {x},{y} is #{}, which more than one palette entry has",
        hex::encode(colour)
    )]
    #[diagnostic(help("save it as an indexed PNG with the palette in its first order"))]
    Ambiguous { x: u32, y: u32, colour: Rgb },
    #[error("the pixel at {x},{y} is partly transparent (alpha {alpha} of 255)")]
    #[diagnostic(help("paint with a hard pencil at full opacity"))]
    Translucent { x: u32, y: u32, alpha: u8 },
    #[error("the pixel at {x},{y} is transparent, and this picture has no such colour")]
    #[diagnostic(help("fill the background with a colour of the palette"))]
    Transparent { x: u32, y: u32 },
}

impl From<png::DecodingError> for PngError {
    fn from(error: png::DecodingError) -> Self {
        Self::Damaged(error.to_string().trim_end_matches('.').to_owned())
    }
}

impl Picture {
    /// Reads a PNG file of any colour type, at most `largest` (width, height) in size, as indexes
    /// into `palette`. Wholly transparent pixels become `transparent`.
    pub fn from_png(
        file: &[u8],
        palette: &[Rgb],
        transparent: Option<u8>,
        largest: [u32; 2],
    ) -> Result<Self, PngError> {
        let to_rgba = png::Transformations::ALPHA | png::Transformations::STRIP_16;
        let (frame, samples) = decode(file, to_rgba, largest)?;
        let in_order = Self::png_palette(file)
            .is_some_and(|own| own.iter().zip(palette).all(|(theirs, ours)| theirs == ours));
        let shares_colours = (1..palette.len()).any(|i| palette[..i].contains(&palette[i]));
        let indexes = (in_order && shares_colours)
            .then(|| decode(file, png::Transformations::IDENTITY, largest))
            .transpose()?;

        let mut picture = Self::new(frame.width, frame.height, palette.to_vec());
        let samples = samples.chunks_exact(frame.color_type.samples());
        for ((at, pixel), samples) in (0..).zip(&mut picture.pixels).zip(samples) {
            let (x, y) = (at % frame.width, at / frame.width);
            *pixel = match *samples {
                [.., 0] => transparent.ok_or(PngError::Transparent { x, y })?,
                [.., alpha @ 1..=254] => return Err(PngError::Translucent { x, y, alpha }),
                _ => {
                    let colour = samples.first_chunk().map_or([samples[0]; 3], |&rgb| rgb);
                    let own = indexes.as_ref().map(|(f, rows)| index_at(f, rows, x, y));
                    match own.filter(|&own| usize::from(own) < palette.len()) {
                        Some(own) => own,
                        None => find(palette, colour, x, y)?,
                    }
                }
            };
        }
        Ok(picture)
    }

    /// The palette of an indexed PNG file.
    pub fn png_palette(file: &[u8]) -> Option<Vec<Rgb>> {
        let reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
        let info = reader.info();
        let palette = info.palette.as_deref()?.as_chunks().0;
        (info.color_type == png::ColorType::Indexed).then(|| palette.to_vec())
    }
}

fn decode(
    file: &[u8],
    transformations: png::Transformations,
    largest: [u32; 2],
) -> Result<(png::OutputInfo, Vec<u8>), PngError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(transformations);
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    if width > largest[0] || height > largest[1] {
        return Err(PngError::TooLarge {
            width,
            height,
            largest,
        });
    }
    // The decoder assumes whole entries when it expands a palette.
    if let Some(palette) = &reader.info().palette
        && (palette.len() % 3 != 0 || palette.len() > 3 * 256)
    {
        return Err(PngError::Damaged("its palette is malformed".into()));
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    Ok((reader.next_frame(&mut samples)?, samples))
}

fn index_at(frame: &png::OutputInfo, rows: &[u8], x: u32, y: u32) -> u8 {
    let depth = frame.bit_depth as usize;
    let bit = x as usize * depth;
    (rows[y as usize * frame.line_size + bit / 8] << (bit % 8)) >> (8 - depth)
}

fn find(palette: &[Rgb], colour: Rgb, x: u32, y: u32) -> Result<u8, PngError> {
    let mut matches = (0..=u8::MAX).zip(palette).filter(|(_, c)| **c == colour);
    match (matches.next(), matches.next()) {
        (Some((index, _)), None) => Ok(index),
        (Some(_), Some(_)) => Err(PngError::Ambiguous { x, y, colour }),
        (None, _) => {
            let distance = |entry: &Rgb| -> u32 {
                let gaps = entry.iter().zip(colour).map(|(a, b)| a.abs_diff(b));
                gaps.map(|gap| u32::from(gap).pow(2)).sum()
            };
            let nearest = palette.iter().copied().min_by_key(distance);
            Err(PngError::Foreign {
                x,
                y,
                colour,
                nearest: nearest.unwrap_or_default(),
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;

    const PALETTE: [Rgb; 3] = [[0, 0, 0], [200, 0, 0], [9, 9, 9]];

    fn row(kind: ColorType, depth: BitDepth, palette: &[Rgb], width: u32, data: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, 1);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        if !palette.is_empty() {
            encoder.set_palette(palette.as_flattened());
        }
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(data).unwrap();
        writer.finish().unwrap();
        file
    }

    fn read(file: &[u8], palette: &[Rgb]) -> Result<Vec<u8>, String> {
        let picture = Picture::from_png(file, palette, Some(2), [4, 4]);
        picture.map(|p| p.pixels).map_err(|e| e.to_string())
    }

    #[test]
    fn pixels_are_known_by_colour_in_every_form() {
        let reordered = [PALETTE[1], PALETTE[0]];
        let eight = |kind, data: &[u8]| row(kind, BitDepth::Eight, &[], 2, data);
        let deep = [200, 200, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        for (file, pixels) in [
            (
                row(ColorType::Indexed, BitDepth::One, &reordered, 2, &[0x40]),
                [1, 0],
            ),
            (
                row(ColorType::Rgb, BitDepth::Sixteen, &[], 2, &deep),
                [1, 0],
            ),
            (eight(ColorType::Rgb, &[200, 0, 0, 0, 0, 0]), [1, 0]),
            (
                eight(ColorType::Rgba, &[200, 0, 0, 255, 1, 2, 3, 0]),
                [1, 2],
            ),
            (eight(ColorType::Grayscale, &[9, 0]), [2, 0]),
        ] {
            assert_eq!(read(&file, &PALETTE).unwrap(), pixels);
        }
    }

    #[test]
    fn a_shared_colour_needs_the_first_order() {
        let twins = [[0; 3], [0; 3], [9; 3]];
        let indexed = |own: &[Rgb]| row(ColorType::Indexed, BitDepth::Two, own, 3, &[0b0100_1000]);
        assert_eq!(read(&indexed(&twins), &twins).unwrap(), [1, 0, 2]);
        let error = read(&indexed(&[[9; 3], [0; 3], [0; 3]]), &twins).unwrap_err();
        assert!(error.contains("0,0 is #000000, which more than"), "{error}");
    }

    #[test]
    fn refusals_name_the_pixel_and_the_reason() {
        let rgba = |last| {
            row(
                ColorType::Rgba,
                BitDepth::Eight,
                &[],
                2,
                &[[0; 4], last].concat(),
            )
        };
        let wide = row(ColorType::Grayscale, BitDepth::Eight, &[], 5, &[0; 5]);
        for (file, words) in [
            (rgba([201, 0, 0, 255]), "1,0 is #c90000"),
            (rgba([200, 0, 0, 128]), "1,0 is partly transparent"),
            (rgba([0; 4])[..45].to_vec(), "not a whole PNG"),
            (wide, "5 x 1 pixels"),
        ] {
            let error = read(&file, &PALETTE).unwrap_err();
            assert!(error.contains(words), "{error}");
        }
    }
}
