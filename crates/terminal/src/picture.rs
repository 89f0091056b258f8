//! Pictures, by the terminal's own graphics or else in block characters.

use cresset_core::{Picture, Rgb};
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect, Size},
    symbols::pixel::QUADRANTS,
    widgets::Widget,
};
use ratatui_image::{
    Image, Resize,
    picker::{Picker, ProtocolType},
    protocol::Protocol,
};

use crate::theme::{Theme, rgb};

/// Draws pictures, and remembers the last so that an unchanged one is not sent again.
#[derive(Default)]
pub struct Pictures {
    /// Asked for when the first picture is drawn. `Some(None)` is a terminal with no graphics.
    picker: Option<Option<Picker>>,
    sent: Option<(Vec<Rgb>, Size, Protocol)>,
}

impl Pictures {
    /// Draws the first `rows` rows of a picture so that they fill an area. Graphics cannot be
    /// drawn over, so when something is `covering` them blocks are used.
    pub fn draw(
        &mut self,
        picture: &Picture,
        rows: u32,
        area: Rect,
        covering: bool,
        theme: Theme,
        buffer: &mut Buffer,
    ) {
        let colours: Vec<Rgb> = picture
            .colours()
            .take((picture.width * rows) as usize)
            .collect();
        if colours.is_empty() || area.is_empty() {
            return;
        }
        match self
            .picker
            .get_or_insert_with(graphics)
            .as_ref()
            .filter(|_| !covering)
        {
            Some(picker) => {
                let area = within_limit(area, picker);
                if !self
                    .sent
                    .as_ref()
                    .is_some_and(|(sent, size, _)| *sent == colours && *size == area.as_size())
                {
                    let image = image::RgbImage::from_raw(
                        picture.width,
                        rows,
                        colours.as_flattened().to_vec(),
                    );
                    let font = picker.font_size();
                    let (width, height) = (
                        u32::from(area.width) * u32::from(font.width),
                        u32::from(area.height) * u32::from(font.height),
                    );
                    let image = image.map(|image| {
                        image::imageops::resize(&image, width, height, image::imageops::Nearest)
                    });
                    let protocol = image.and_then(|image| {
                        picker
                            .new_protocol(image.into(), area.as_size(), Resize::Fit(None))
                            .ok()
                    });
                    self.sent = protocol.map(|protocol| (colours, area.as_size(), protocol));
                }
                self.sent
                    .iter()
                    .for_each(|(.., protocol)| Image::new(protocol).render(area, buffer));
            }
            None => blocks(&colours, picture.width as usize, area, theme, buffer),
        }
    }
}

/// xterm silently drops a sixel picture that is over 1,000 pixels either way.
fn within_limit(area: Rect, picker: &Picker) -> Rect {
    let font = picker.font_size();
    let pixels = |cells: u16, each: u16| u32::from(cells) * u32::from(each);
    let longest = pixels(area.width, font.width).max(pixels(area.height, font.height));
    if picker.protocol_type() != ProtocolType::Sixel || longest <= 1000 {
        return area;
    }
    let shrunk = |cells: u16| Constraint::Length((u32::from(cells) * 1000 / longest) as u16);
    area.centered(shrunk(area.width), shrunk(area.height))
}

/// A terminal that does not know its size in pixels has no graphics, and may not answer a query.
/// Nor may tmux, and keys that are typed while a query waits are lost.
fn graphics() -> Option<Picker> {
    if std::env::var_os("TMUX").is_some() {
        return None;
    }
    crossterm::terminal::window_size()
        .ok()
        .filter(|size| size.width > 0 && !cfg!(test))?;
    Picker::from_query_stdio()
        .ok()
        .filter(|picker| picker.protocol_type() != ProtocolType::Halfblocks)
}

/// Four dots to a cell, which has two colours: the brighter dots share one and the darker the other.
fn blocks(colours: &[Rgb], width: usize, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let height = colours.len() / width;
    let span = |dot: usize, dots: u16, pixels: usize| {
        let start = dot * pixels / (2 * usize::from(dots));
        start..((dot + 1) * pixels / (2 * usize::from(dots))).max(start + 1)
    };
    let light =
        |colour: Rgb| 3 * u32::from(colour[0]) + 6 * u32::from(colour[1]) + u32::from(colour[2]);
    for at in area.positions() {
        let dots: [Rgb; 4] = std::array::from_fn(|dot| {
            let columns = span(usize::from(at.x - area.x) * 2 + dot % 2, area.width, width);
            let rows = span(
                usize::from(at.y - area.y) * 2 + dot / 2,
                area.height,
                height,
            );
            mean(rows.flat_map(|row| &colours[row * width..][columns.clone()]))
        });
        let threshold = match theme {
            Theme::Colourless => 600,
            _ => dots.map(light).iter().sum::<u32>() / 4,
        };
        let lit = (0..4)
            .filter(|&dot| light(dots[dot]) > threshold)
            .map(|dot| 1 << dot)
            .sum::<usize>();
        let cell = buffer[at].set_char(QUADRANTS[lit]);
        if !matches!(theme, Theme::Colourless) {
            let shade = |bright: bool| {
                rgb(mean(
                    dots.iter()
                        .filter(|&&dot| (light(dot) > threshold) == bright),
                ))
            };
            cell.set_fg(shade(true)).set_bg(shade(false));
        }
    }
}

/// The mean of light rather than of its codes, so that thin lines do not fade away.
fn mean<'a>(colours: impl Iterator<Item = &'a Rgb>) -> Rgb {
    let (mut sum, mut count) = ([0u32; 3], 0);
    for colour in colours {
        sum = std::array::from_fn(|i| sum[i].saturating_add(u32::from(colour[i]).pow(2)));
        count += 1;
    }
    sum.map(|sum| (sum / count.max(1)).isqrt() as u8)
}
