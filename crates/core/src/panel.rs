//! Side panels, as data that each front end sets in its own way.

use crate::{Grid, Ink, Point};

/// Something shown beside the frame. A terminal gives it 30 to 40 columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    /// Its heading, which also identifies it from one frame to the next.
    pub title: String,
    /// Its contents.
    pub body: Body,
    /// Stays folded until the player opens it: for spoilers and reference.
    pub folded: bool,
}

impl Panel {
    /// A panel that starts open.
    pub fn new(title: impl Into<String>, body: Body) -> Self {
        Self {
            title: title.into(),
            body,
            folded: false,
        }
    }
}

/// The contents of a [`Panel`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    /// Lines, wrapped to fit.
    List(Vec<Line>),
    /// Columns.
    Table {
        /// May be empty.
        header: Vec<String>,
        /// The cells of each row.
        rows: Vec<Vec<Line>>,
    },
    /// A map, cropped around `focus` when there is no room for all of it.
    Map {
        /// The whole map.
        grid: Grid,
        /// Where the player is.
        focus: Point,
        /// Each cell is a square of land, which a window may draw as a dot of its ink. Otherwise
        /// the grid is a diagram whose characters must be read.
        terrain: bool,
    },
}

/// Text in one colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The session removes control characters.
    pub text: String,
    /// Its colour.
    pub ink: Ink,
}

impl Line {
    /// Text in a colour.
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self {
            text: text.into(),
            ink,
        }
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Self {
        Self::new(text, Ink::default())
    }
}
