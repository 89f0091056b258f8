//! Pictures with an indexed palette, and PNG files of them.

use std::{borrow::Cow, io::Write};

use crate::Grid;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// Pixels that index a palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Row by row from the top left.
    pub pixels: Vec<u8>,
    /// At most 256 colours.
    pub palette: Vec<Rgb>,
    /// How many times taller than wide a pixel is shown: 2 for the Apple II's 560 x 192.
    pub stretch: u32,
    /// The part that is text, also given as characters so that a terminal can show it as such.
    pub text: Option<TextRows>,
}

/// The text that fills a [`Picture`] from some row to the bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextRows {
    /// The first row of pixels that is text; 0 when all of them are.
    pub top: u32,
    /// The characters.
    pub grid: Grid,
    /// Whether any of it changes with [`View::flash`](crate::View::flash).
    pub flashes: bool,
}

impl Picture {
    /// A picture of square pixels, all in the palette's first colour.
    pub fn new(width: u32, height: u32, palette: Vec<Rgb>) -> Self {
        let pixels = vec![0; width as usize * height as usize];
        Self {
            width,
            height,
            pixels,
            palette,
            stretch: 1,
            text: None,
        }
    }

    /// The colour of each pixel in turn. An index past the palette is black.
    pub fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.pixels.iter().map(|&i| {
            self.palette
                .get(usize::from(i))
                .copied()
                .unwrap_or_default()
        })
    }

    /// An indexed PNG file, with rows repeated to give the right shape.
    pub fn to_png(&self, transparent: Option<u8>) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut writer = self.png_encoder(&mut file, transparent).write_header()?;
        writer.write_image_data(&self.stretched())?;
        writer.finish()?;
        Ok(file)
    }

    pub(crate) fn png_encoder<W: Write>(
        &self,
        file: W,
        transparent: Option<u8>,
    ) -> png::Encoder<'_, W> {
        let mut encoder = png::Encoder::new(file, self.width, self.height * self.stretch);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.as_flattened());
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::NoFilter);
        if let Some(clear) = transparent {
            let alpha = (0..=clear).map(|i| if i == clear { 0 } else { 255 });
            encoder.set_trns(alpha.collect::<Vec<u8>>());
        }
        encoder
    }

    /// The pixels, with each row repeated to give the right shape.
    pub(crate) fn stretched(&self) -> Cow<'_, [u8]> {
        if self.stretch == 1 {
            return Cow::Borrowed(&self.pixels);
        }
        let rows = self.pixels.chunks(self.width.max(1) as usize);
        let rows = rows.flat_map(|row| std::iter::repeat_n(row, self.stretch as usize));
        Cow::Owned(rows.collect::<Vec<_>>().concat())
    }
}
