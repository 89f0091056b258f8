//! Any frame as pixels, for screenshots and thumbnails.

use std::convert::Infallible;

use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle, iso_8859_1::FONT_8X13},
    pixelcolor::Gray8,
    prelude::*,
    primitives::Rectangle,
    text::{Baseline, Text},
};
use strum::VariantArray;

use crate::{Frame, Grid, Ink, Palette, Paragraph, Picture, text};

const FONT: MonoFont = FONT_8X13;

impl Frame {
    /// The frame as pixels. A transcript shows its last 24 lines of 80 columns.
    pub fn to_picture(&self, transcript: &[Paragraph], palette: &Palette) -> Picture {
        match self {
            Self::Transcript => draw(&page(transcript), palette),
            Self::Grid(grid) => draw(grid, palette),
            Self::Picture(picture) => picture.clone(),
        }
    }
}

fn page(transcript: &[Paragraph]) -> Grid {
    let mut grid = Grid::new(80, 24);
    let mut lines = text::last_lines(transcript, 78, 24);
    lines.reverse();
    for (y, (role, line)) in (0..).zip(lines) {
        grid.write(1, y, &line, role.ink());
    }
    grid
}

fn draw(grid: &Grid, palette: &Palette) -> Picture {
    let size = FONT.character_size;
    let colours = Ink::VARIANTS.iter().map(|&ink| palette.rgb(ink)).collect();
    let (width, height) = (
        u32::from(grid.columns()) * size.width,
        u32::from(grid.rows()) * size.height,
    );
    let mut canvas = Canvas(Picture::new(width, height, colours));
    for (y, row) in (0..).zip(grid.lines()) {
        for (x, cell) in (0..).zip(row) {
            let corner = Point::new(x * size.width as i32, y * size.height as i32);
            if cell.paper != Ink::Black {
                let Ok(()) =
                    canvas.fill_solid(&Rectangle::new(corner, size), Gray8::new(cell.paper as u8));
            }
            if cell.glyph != ' ' {
                let style = MonoTextStyle::new(&FONT, Gray8::new(cell.ink as u8));
                let glyph = latin_1(cell.glyph).to_string();
                let Ok(_) =
                    Text::with_baseline(&glyph, corner, style, Baseline::Top).draw(&mut canvas);
            }
        }
    }
    canvas.0
}

/// The font stops at Latin-1, and prose is full of these.
fn latin_1(glyph: char) -> char {
    match glyph {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' => '-',
        _ => glyph,
    }
}

/// Draws palette indices, passed as shades of grey.
struct Canvas(Picture);

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.0.width, self.0.height)
    }
}

impl DrawTarget for Canvas {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(at, index) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.0.pixels[at.y as usize * self.0.width as usize + at.x as usize] = index.luma();
        }
        Ok(())
    }
}
