//! Many views at once: sprite sheets with an index in Aseprite's layout, and turn-arounds.

use cresset_core::{Animation, Picture};
use serde::Serialize;

use crate::{
    ArmourObject, Arms, Bounds, CHAMPIONS, CLEAR, Cast, Distance, Error, Facing, View, Window,
};

/// How long each facing of a turn-around is shown, in milliseconds.
const TURN_STEP: u16 = 400;

/// The views that go on a sheet: every combination of these.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Selection {
    pub characters: Vec<usize>,
    /// Those who are not champions appear once, without armour.
    pub armours: Vec<Option<ArmourObject>>,
    pub distances: Vec<Distance>,
    pub arms: Vec<Arms>,
    pub facings: Vec<Facing>,
}

impl Selection {
    /// Every view of every character, without armour.
    pub fn all(cast: &Cast) -> Self {
        Self {
            characters: (0..cast.characters.len()).collect(),
            armours: vec![None],
            distances: Distance::ALL.into(),
            arms: Arms::ALL.into(),
            facings: Facing::ALL.into(),
        }
    }

    fn views(&self) -> Vec<View> {
        let mut views = Vec::new();
        for &character in &self.characters {
            for &armour in if character < CHAMPIONS {
                &self.armours[..]
            } else {
                &[None]
            } {
                for (&distance, &arms) in self
                    .distances
                    .iter()
                    .flat_map(|d| self.arms.iter().map(move |a| (d, a)))
                {
                    let view = View {
                        armour,
                        distance,
                        arms,
                        ..View::of(character)
                    };
                    views.extend(self.facings.iter().map(|&facing| View { facing, ..view }));
                }
            }
        }
        views
    }
}

/// Views in a grid. Each cell shows the same rectangle of the game's window.
pub struct Sheet {
    /// The grid. Index 15 is clear.
    pub picture: Picture,
    views: Vec<View>,
    cell: Bounds,
    columns: usize,
    facings: usize,
    anchors: [Point; 6],
}

impl Cast {
    /// Draws a sheet, in this many columns or else roughly square.
    pub fn sheet(&self, selection: &Selection, columns: Option<usize>) -> Result<Sheet, Error> {
        let views = selection.views();
        if views.is_empty() {
            return Err(Error::new("nothing is selected"));
        }
        let cell = self.common_bounds(&views)?;
        let columns = columns.unwrap_or_else(|| {
            // A row holds whole figures or, when there is only one, whole distances.
            let distance = selection.facings.len() * selection.arms.len();
            let figure = distance * selection.distances.len();
            let unit = if views.len() > figure {
                figure
            } else {
                distance
            };
            let square = (views.len() * cell.height / cell.width).isqrt();
            ((square + unit / 2) / unit).max(1) * unit
        });
        let columns = columns.clamp(1, views.len());
        let (width, height) = (
            columns * cell.width,
            views.len().div_ceil(columns) * cell.height,
        );
        let mut picture = Picture::new(width as u32, height as u32, self.colours().into());
        for (band, views) in picture
            .pixels
            .chunks_mut(width * cell.height)
            .zip(views.chunks(columns))
        {
            band.fill(CLEAR);
            for (column, view) in views.iter().enumerate() {
                let mut window = Window::default();
                self.draw_over(view, &mut window)?;
                for (line, row) in band.chunks_mut(width).zip(window.rows(cell)) {
                    line[column * cell.width..][..cell.width].copy_from_slice(row);
                }
            }
        }
        let anchors = Distance::ALL.map(|distance| {
            let [x, y] = self.anchor(&View {
                distance,
                ..View::of(0)
            });
            Point {
                x: i32::from(x) - cell.x as i32,
                y: i32::from(y) - cell.y as i32,
            }
        });
        Ok(Sheet {
            picture,
            views,
            cell,
            columns,
            facings: selection.facings.len(),
            anchors,
        })
    }

    /// A character turning on the spot, from the view's own facing.
    pub fn turn_around(&self, view: &View, scale: usize) -> Result<Animation, Error> {
        let facing = |step| Facing::ALL[(view.facing as usize + step) % 4];
        let views = [0, 1, 2, 3].map(|step| View {
            facing: facing(step),
            ..*view
        });
        let cell = self.common_bounds(&views)?;
        let frame = |view| Ok((self.picture(&self.draw(view)?, cell, scale), TURN_STEP / 10));
        Ok(Animation {
            frames: views.iter().map(frame).collect::<Result<_, Error>>()?,
            transparent: Some(CLEAR),
        })
    }

    /// The smallest rectangle that holds all of these views, and is not empty.
    pub fn common_bounds(&self, views: &[View]) -> Result<Bounds, Error> {
        let mut all = Window::default();
        views
            .iter()
            .try_for_each(|view| self.draw_over(view, &mut all))?;
        Ok(all.bounds().unwrap_or(Bounds::ONE_PIXEL))
    }
}

impl Sheet {
    /// How many views it holds.
    pub fn views(&self) -> usize {
        self.views.len()
    }

    /// Its index, for a picture saved under this file name.
    pub fn index(&self, image: &str) -> SheetIndex {
        let size = Size {
            w: self.cell.width,
            h: self.cell.height,
        };
        let tag = |view: &View| {
            let armour = view
                .armour
                .map(|object| format!("-{object}"))
                .unwrap_or_default();
            format!(
                "c{}{armour}-d{}-a{}",
                view.character, view.distance, view.arms as u8
            )
        };
        let frames = self.views.iter().enumerate().map(|(index, view)| Frame {
            filename: format!("{}-f{}", tag(view), view.facing as u8),
            frame: Rect {
                x: index % self.columns * size.w,
                y: index / self.columns * size.h,
                w: size.w,
                h: size.h,
            },
            rotated: false,
            trimmed: false,
            sprite_source_size: Rect {
                x: 0,
                y: 0,
                w: size.w,
                h: size.h,
            },
            source_size: size,
            duration: TURN_STEP,
            character: view.character,
            armour: view.armour.map(ArmourObject::number),
            distance: view.distance.index(),
            facing: view.facing as u8,
            arms: view.arms as u8,
            anchor: self.anchors[view.distance.index()],
        });
        let tags = (0..self.views.len()).step_by(self.facings).map(|from| Tag {
            name: tag(&self.views[from]),
            from,
            to: from + self.facings - 1,
            direction: "forward",
        });
        SheetIndex {
            frames: frames.collect(),
            meta: Meta {
                app: "cresset",
                version: env!("CARGO_PKG_VERSION"),
                image: image.into(),
                format: "I8",
                size: Size {
                    w: self.picture.width as usize,
                    h: self.picture.height as usize,
                },
                scale: "1",
                frame_tags: tags.collect(),
                layers: [],
                slices: [],
            },
        }
    }
}

/// A sheet's index, which serialises as Aseprite's JSON array with a few more fields for each frame.
#[derive(Serialize)]
pub struct SheetIndex {
    frames: Vec<Frame>,
    meta: Meta,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: String,
    frame: Rect,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Rect,
    source_size: Size,
    duration: u16,
    character: usize,
    armour: Option<usize>,
    distance: usize,
    facing: u8,
    arms: u8,
    anchor: Point,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    app: &'static str,
    version: &'static str,
    image: String,
    format: &'static str,
    size: Size,
    scale: &'static str,
    frame_tags: Vec<Tag>,
    layers: [(); 0],
    slices: [(); 0],
}

#[derive(Serialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    direction: &'static str,
}

#[derive(Serialize)]
struct Rect {
    x: usize,
    y: usize,
    w: usize,
    h: usize,
}

#[derive(Clone, Copy, Serialize)]
struct Size {
    w: usize,
    h: usize,
}

#[derive(Clone, Copy, Serialize)]
struct Point {
    x: i32,
    y: i32,
}
