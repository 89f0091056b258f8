//! Artwork as text, a stroke to a line.

use std::{fmt, str::FromStr};

use crate::{
    formats::{Artwork, Colour, Dot, Stroke},
    world::Slip,
};

const HEADING: &str = "\
# Strokes are painted in order, on a screen of 280 x 192. The colours are
# black green violet white, and black2 orange blue white2.
";
const FORMS: &str = "a line is `brush 5 white at 10,20`, `line white 10,20 to 30,40`, \
                     `block white 10,20 to 30 rows 4` or `end`";

impl fmt::Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Brush { colour, brush, at } => write!(f, "brush {brush} {colour} at {at}"),
            Self::Line { colour, from, to } => write!(f, "line {colour} {from} to {to}"),
            Self::Block {
                colour,
                from,
                to_x,
                rows,
            } => write!(f, "block {colour} {from} to {to_x} rows {rows}"),
        }
    }
}

pub(super) fn write(picture: &Artwork) -> String {
    let strokes: String = picture
        .strokes
        .iter()
        .map(|stroke| format!("{stroke}\n"))
        .collect();
    format!("{HEADING}{strokes}end {}\n", hex::encode(&picture.ending))
}

pub(crate) fn read(text: &str) -> Result<Artwork, Slip> {
    let (mut picture, mut ended, mut last) = (Artwork::default(), false, 1);
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default().to_lowercase();
        let words = line.split(|c: char| c.is_whitespace() || c == ',');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let slip = |problem| Slip::new(number, problem);
        match words[..] {
            [] => continue,
            _ if ended => return Err(slip("nothing after `end` is painted: move this up".into())),
            ["end"] => ended = true,
            ["end", ref bytes @ ..] => {
                let ending = hex::decode(bytes.concat())
                    .ok()
                    .filter(|bytes| bytes[0] > 2);
                let wrong = || slip("`end` takes bytes in hexadecimal, the first above 02".into());
                (picture.ending, ended) = (ending.ok_or_else(wrong)?, true);
            }
            _ => picture.strokes.push(stroke(&words).map_err(slip)?),
        }
        last = number;
    }
    if !ended {
        return Err(Slip::new(
            last,
            "the picture is cut off: its last line must be `end`",
        ));
    }
    Ok(picture)
}

fn stroke(words: &[&str]) -> Result<Stroke, String> {
    fn number<T: FromStr>(word: &str) -> Result<T, String> {
        let wrong = |_| format!("`{word}` is not a whole number that fits there");
        word.parse().map_err(wrong)
    }
    let colour = |word: &str| {
        let numbered = word.parse().ok().and_then(Colour::from_repr);
        let colours = "black, green, violet, white, black2, orange, blue or white2";
        let wrong = || format!("`{word}` is not a colour: use {colours}");
        numbered.or_else(|| word.parse().ok()).ok_or_else(wrong)
    };
    let dot = |x, y| -> Result<Dot, String> {
        let (x, y) = (number(x)?, number(y)?);
        Ok(Dot { x, y })
    };
    Ok(match *words {
        ["brush", brush, hue, "at", x, y] => Stroke::Brush {
            colour: colour(hue)?,
            brush: number(brush)?,
            at: dot(x, y)?,
        },
        ["line", hue, x, y, "to", to_x, to_y] => Stroke::Line {
            colour: colour(hue)?,
            from: dot(x, y)?,
            to: dot(to_x, to_y)?,
        },
        ["block", hue, x, y, "to", to_x, "rows", rows] => Stroke::Block {
            colour: colour(hue)?,
            from: dot(x, y)?,
            to_x: number(to_x)?,
            rows: number(rows)?,
        },
        _ => return Err(FORMS.into()),
    })
}
