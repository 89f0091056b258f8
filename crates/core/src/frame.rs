//! What a player sees: a transcript, a grid of cells or a picture.

use serde::{Deserialize, Serialize};

use crate::{Picture, Point, text};

/// The main part of the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    /// All that the game has printed, which the session keeps.
    Transcript,
    /// Characters in rows and columns.
    Grid(Grid),
    /// Pixels.
    Picture(Picture),
}

/// How a frame will be shown. It never affects what happens in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The columns that a grid may fill: at least 80 where the screen has them.
    pub columns: u16,
    /// The rows that a grid may fill: at least 24 where the screen has them.
    pub rows: u16,
    /// The cell under the mouse.
    pub hover: Option<Point>,
    /// Pictures as on a monochrome monitor.
    pub monochrome: bool,
    /// Which half of the cycle flashing text is in.
    pub flash: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            columns: 80,
            rows: 24,
            hover: None,
            monochrome: false,
            flash: false,
        }
    }
}

/// A piece of what a game prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paragraph {
    /// Decides how it is set.
    pub role: Role,
    /// Unwrapped text. It may hold line feeds; the session removes other control characters.
    pub text: String,
}

impl Paragraph {
    /// A paragraph in the given role.
    pub fn new(role: Role, text: impl Into<String>) -> Self {
        Self {
            role,
            text: text.into(),
        }
    }
}

/// What a [`Paragraph`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// What came of a command.
    Story,
    /// The description of a place and what is in it.
    Scene,
    /// The player's command, which the session adds.
    Command,
    /// A word from Cresset, not from the game.
    Notice,
    /// Part of a teletype stream: no line break is added after it and it is not wrapped.
    Stream,
}

impl Role {
    /// The colour of text in this role.
    pub fn ink(self) -> Ink {
        match self {
            Self::Story => Ink::White,
            Self::Scene | Self::Stream => Ink::LightGrey,
            Self::Command => Ink::Yellow,
            Self::Notice => Ink::Cyan,
        }
    }

    /// Whether a blank line belongs between this and a paragraph before it.
    pub fn stands_apart_from(self, before: Self) -> bool {
        self == Self::Command || (self != before && before != Self::Command)
    }
}

/// A colour by name. The theme decides what it looks like.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "the sixteen colours of a PC's text screen")]
pub enum Ink {
    /// The background.
    Black,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Brown,
    /// Ordinary text.
    #[default]
    LightGrey,
    DarkGrey,
    LightBlue,
    LightGreen,
    LightCyan,
    LightRed,
    LightMagenta,
    Yellow,
    White,
}

/// One character of a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// One column wide. Latin-1 is drawn everywhere, screenshots included.
    pub glyph: char,
    /// Its colour.
    pub ink: Ink,
    /// The colour behind it.
    pub paper: Ink,
}

impl Cell {
    /// Nothing.
    pub const BLANK: Self = Self::new(' ', Ink::LightGrey);

    /// A character on the background.
    pub const fn new(glyph: char, ink: Ink) -> Self {
        Self {
            glyph,
            ink,
            paper: Ink::Black,
        }
    }
}

/// Characters in rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    columns: u16,
    rows: u16,
    cells: Vec<Cell>,
    /// Where typing will appear.
    pub cursor: Option<Point>,
}

impl Grid {
    /// A blank grid.
    pub fn new(columns: u16, rows: u16) -> Self {
        let cells = vec![Cell::BLANK; usize::from(columns) * usize::from(rows)];
        Self {
            columns,
            rows,
            cells,
            cursor: None,
        }
    }

    /// Its width.
    pub fn columns(&self) -> u16 {
        self.columns
    }

    /// Its height.
    pub fn rows(&self) -> u16 {
        self.rows
    }

    fn index(&self, x: u16, y: u16) -> Option<usize> {
        (x < self.columns && y < self.rows)
            .then(|| usize::from(y) * usize::from(self.columns) + usize::from(x))
    }

    /// The cell at a place, if that is on the grid.
    pub fn get(&self, x: u16, y: u16) -> Option<Cell> {
        self.index(x, y).map(|i| self.cells[i])
    }

    /// Sets a cell. A place off the grid is ignored, and a control character becomes harmless.
    pub fn set(&mut self, x: u16, y: u16, cell: Cell) {
        if let Some(i) = self.index(x, y) {
            self.cells[i] = Cell {
                glyph: text::printable_char(cell.glyph),
                ..cell
            };
        }
    }

    /// Writes along a row, clipped at the edge, and returns the column after the text.
    pub fn write(&mut self, x: u16, y: u16, text: &str, ink: Ink) -> u16 {
        text.chars().fold(x, |x, glyph| {
            self.set(x, y, Cell::new(glyph, ink));
            x.saturating_add(1)
        })
    }

    /// The rows, from the top.
    pub fn lines(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(usize::from(self.columns.max(1)))
    }

    /// The characters alone, a line to a row, without trailing spaces.
    pub fn text(&self) -> String {
        let row_text = |row: &[Cell]| row.iter().map(|cell| cell.glyph).collect::<String>();
        self.lines()
            .map(|row| row_text(row).trim_end().to_owned() + "\n")
            .collect()
    }
}
