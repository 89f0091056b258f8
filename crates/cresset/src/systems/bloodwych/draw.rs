//! `render`, `sheet` and `turn`.

use std::str::FromStr;

use cresset_bloodwych::{
    ArmourObject, Arms, Bounds, CHAMPIONS, CLEAR, Distance, Facing, MOST_CHARACTERS, Offset,
    Selection, View, Window, parse_number,
};
use cresset_core::text::counted;
use miette::IntoDiagnostic;
use serde_json::json;

use super::{Input, open};
use crate::output::{self, Format, Out, note};

/// An object, or none.
#[derive(Clone, Copy, PartialEq)]
struct Worn(Option<ArmourObject>);

impl FromStr for Worn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("none") || text == "0" {
            return Ok(Self(None));
        }
        text.parse().map(|object| Self(Some(object)))
    }
}

/// The flags that choose one view.
#[derive(clap::Args)]
struct Figure {
    /// Its number, such as 20, 0x14 or $14
    #[arg(long, value_name = "N", value_parser = parse_number)]
    character: usize,
    /// From 0, the nearest, to 5
    #[arg(long, value_name = "D", default_value = "0")]
    distance: Distance,
    /// Which way it looks: front, left, back or right (0 to 3)
    #[arg(long, value_name = "F", default_value = "front")]
    facing: Facing,
    /// Which arms are raised: down, right, left or both (0 to 3)
    #[arg(long, value_name = "A", default_value = "down")]
    arms: Arms,
    /// What a champion wears: an object from 27 to 35, or a name such as leather or mithril-chain
    #[arg(long, value_name = "N", default_value = "none")]
    armour: Worn,
    /// Draw each pixel this many times its size
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=32))]
    scale: u8,
}

impl Figure {
    fn view(&self) -> View {
        if self.armour.0.is_some() && self.character >= CHAMPIONS {
            note("Only the champions, characters 0 to 15, show armour.");
        }
        View {
            distance: self.distance,
            facing: self.facing,
            arms: self.arms,
            armour: self.armour.0,
            ..View::of(self.character)
        }
    }
}

fn parse_anchor(text: &str) -> Result<Offset, &'static str> {
    let pair = || {
        text.split_once(',')
            .and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]))
    };
    pair().ok_or("an anchor is two numbers from -128 to 127, such as 56,39")
}

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    figure: Figure,
    /// Where it stands in the 128 x 76 window [default: the middle of a level floor]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_anchor)]
    anchor: Option<Offset>,
    /// The last row that may be drawn, as on stairs
    #[arg(long, value_name = "ROW", default_value = "75", value_parser = clap::value_parser!(u8).range(0..=75))]
    bottom: u8,
    /// Keep the whole window in place of cropping to the figure
    #[arg(long)]
    window: bool,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    format: Format,
}

impl Render {
    pub fn run(self) -> miette::Result<()> {
        self.out.kind(&["png"])?;
        let cast = open(&self.input.source)?.cast;
        let view = View {
            anchor: self.anchor,
            bottom: self.bottom,
            ..self.figure.view()
        };
        let window = cast.draw(&view)?;
        let drawn = window.bounds();
        if drawn.is_none() {
            note("Nothing of the figure is in the window, so the picture is clear.");
        }
        let kept = if self.window {
            Window::WHOLE
        } else {
            drawn.unwrap_or(Bounds::ONE_PIXEL)
        };
        let picture = cast.picture(&window, kept, self.figure.scale.into());
        self.out
            .file(&picture.to_png(Some(CLEAR)).into_diagnostic()?)?;
        self.format.report(
            &json!({ "anchor": cast.anchor(&view), "drawn": drawn }),
            String::new,
        )
    }
}

#[derive(clap::Args)]
pub struct Turn {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    figure: Figure,
    #[command(flatten)]
    out: Out,
}

impl Turn {
    pub fn run(self) -> miette::Result<()> {
        let animation = open(&self.input.source)?
            .cast
            .turn_around(&self.figure.view(), self.figure.scale.into())?;
        self.out
            .file(&match self.out.kind(&["gif", "png", "apng"])? {
                "gif" => animation.to_gif(),
                _ => animation.to_png(),
            }?)
    }
}

/// Values and ranges with commas between, each kept once.
#[derive(Clone)]
struct List<T>(Vec<T>);

fn list<T: PartialEq>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<List<T>, String> {
    let mut values = Vec::new();
    for item in text.split(',') {
        let range = item
            .split_once('-')
            .and_then(|(first, last)| Some(parse_number(first).ok()?..=parse_number(last).ok()?));
        let items = match range {
            Some(range) if range.is_empty() => {
                return Err(format!("the range {item} runs backwards"));
            }
            Some(range) => range
                .take(MOST_CHARACTERS + 1)
                .map(|number| number.to_string())
                .collect(),
            None => vec![item.to_owned()],
        };
        for item in items {
            let value = parse(&item)?;
            if !values.contains(&value) {
                values.push(value);
            }
        }
    }
    Ok(List(values))
}

fn list_of<T: FromStr<Err = String> + PartialEq>(text: &str) -> Result<List<T>, String> {
    list(text, str::parse)
}

fn armours(text: &str) -> Result<List<Worn>, String> {
    list_of(if text.eq_ignore_ascii_case("all") {
        "none,27-35"
    } else {
        text
    })
}

#[derive(clap::Args)]
pub struct Sheet {
    #[command(flatten)]
    input: Input,
    /// Which characters, such as 0-15,20 [default: all]
    #[arg(long, alias = "characters", value_name = "LIST", value_parser = |text: &str| list(text, parse_number))]
    character: Option<List<usize>>,
    /// Which distances
    #[arg(long, alias = "distances", value_name = "LIST", default_value = "0-5", value_parser = list_of::<Distance>)]
    distance: List<Distance>,
    /// Which facings: front, left, back, right
    #[arg(long, alias = "facings", value_name = "LIST", default_value = "0-3", value_parser = list_of::<Facing>)]
    facing: List<Facing>,
    /// Which states of the arms: down, right, left, both
    #[arg(long, value_name = "LIST", default_value = "0-3", value_parser = list_of::<Arms>)]
    arms: List<Arms>,
    /// What the champions wear: none, objects from 27 to 35 or their names, or all
    #[arg(long, value_name = "LIST", default_value = "none", value_parser = armours)]
    armour: List<Worn>,
    /// How many views go across [default: about as many as make a square]
    #[arg(long, value_name = "N")]
    columns: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    format: Format,
}

impl Sheet {
    pub fn run(self) -> miette::Result<()> {
        self.out.kind(&["png"])?;
        let (image, index) = (&self.out.output, self.out.output.with_extension("json"));
        miette::ensure!(
            *image != index,
            help = "name the PNG file; the index is written beside it",
            "{} is the index's name",
            index.display()
        );
        let cast = open(&self.input.source)?.cast;
        let selection = Selection {
            characters: self
                .character
                .map_or_else(|| Selection::all(&cast).characters, |list| list.0),
            armours: self.armour.0.iter().map(|worn| worn.0).collect(),
            distances: self.distance.0,
            arms: self.arms.0,
            facings: self.facing.0,
        };
        let sheet = cast.sheet(&selection, self.columns.map(Into::into))?;
        let png = sheet.picture.to_png(Some(CLEAR)).into_diagnostic()?;
        let json = serde_json::to_vec(
            &sheet.index(&image.file_name().unwrap_or_default().to_string_lossy()),
        )
        .into_diagnostic()?;
        output::write(&[(image, &png), (&index, &json)], self.out.force)?;
        let (width, height) = (sheet.picture.width, sheet.picture.height);
        let report = json!({ "views": sheet.views(), "width": width, "height": height, "index": index.to_string_lossy() });
        self.format.report(&report, || {
            format!(
                "{} on {width} x {height} pixels, indexed in {}",
                counted(sheet.views(), "view"),
                index.display()
            )
        })
    }
}
