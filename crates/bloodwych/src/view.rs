//! What to draw, and how people write its numbers.

use std::{fmt, str::FromStr};

use cresset_core::text::plural;
use strum::Display;

use crate::{ArmourObject, Offset, Window};

/// One character as seen from one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// Its number.
    pub character: usize,
    /// How far away it is.
    pub distance: Distance,
    /// Which way it looks.
    pub facing: Facing,
    /// Which arms are raised. Distances 4 and 5 do not show it.
    pub arms: Arms,
    /// What it wears. Only the champions show it.
    pub armour: Option<ArmourObject>,
    /// Where it stands in the window, if not in the middle of a level floor.
    pub anchor: Option<Offset>,
    /// The last row that may be drawn.
    pub bottom: u8,
}

impl View {
    /// A character at its nearest, facing the viewer.
    pub fn of(character: usize) -> Self {
        Self {
            character,
            distance: Distance(0),
            facing: Facing::Front,
            arms: Arms::Down,
            armour: None,
            anchor: None,
            bottom: Window::HEIGHT as u8 - 1,
        }
    }

    /// This view at every distance and facing and with the arms in every state.
    pub fn all_round(self) -> impl Iterator<Item = Self> {
        let far = Distance::ALL
            .into_iter()
            .map(move |distance| Self { distance, ..self });
        let raised = far.flat_map(|view| Arms::ALL.map(|arms| Self { arms, ..view }));
        raised.flat_map(|view| Facing::ALL.map(|facing| Self { facing, ..view }))
    }
}

/// From 0, the nearest, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(u8);

impl Distance {
    /// All six, nearest first.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// Its number.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether a figure here is put together from parts.
    pub fn is_near(self) -> bool {
        self.0 < 4
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Which way a character looks, on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Facing {
    Front,
    Left,
    Back,
    Right,
}

impl Facing {
    /// All four, in the game's order.
    pub const ALL: [Self; 4] = [Self::Front, Self::Left, Self::Back, Self::Right];
}

/// Which of a character's own arms are raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Arms {
    Down,
    Right,
    Left,
    Both,
}

impl Arms {
    /// All four, in the game's order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Right, Self::Left, Self::Both];
}

impl FromStr for Distance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, &Self::ALL, 0).ok_or_else(|| "a distance is 0 (nearest) to 5".into())
    }
}

impl FromStr for Facing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, &Self::ALL, 0)
            .ok_or_else(|| "a facing is front, left, back or right (0 to 3)".into())
    }
}

impl FromStr for Arms {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, &Self::ALL, 0)
            .ok_or_else(|| "arms are down, right, left or both (0 to 3)".into())
    }
}

/// The choice with this name, or with this number when they are counted from `first`.
pub(crate) fn choose<T: Copy + fmt::Display>(text: &str, choices: &[T], first: usize) -> Option<T> {
    let name = text.trim().replace(['_', ' '], "-");
    match parse_number(text) {
        Ok(number) => choices.get(number.checked_sub(first)?).copied(),
        Err(_) => choices
            .iter()
            .copied()
            .find(|c| c.to_string().eq_ignore_ascii_case(&name)),
    }
}

/// Reads `27`, `0x1B` or `$1B`.
pub fn parse_number(text: &str) -> Result<usize, String> {
    let text = text.trim();
    let hex = ["$", "0x", "0X"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix));
    let number = usize::from_str_radix(hex.unwrap_or(text), if hex.is_some() { 16 } else { 10 });
    number.map_err(|_| "expected a number such as 27, 0x1B or $1B".into())
}

/// "character 7", or "characters 0-3, 7", from rising numbers.
pub fn number_list(noun: &str, numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, second] => format!("{first}, {second}"),
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    format!(
        "{} {}",
        plural(numbers.len(), noun),
        runs.collect::<Vec<_>>().join(", ")
    )
}
