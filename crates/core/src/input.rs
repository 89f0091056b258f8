//! What a player can do, in terms that belong to no front end.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// One thing that the player did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// A whole line, for a game that takes [`Lines`](crate::Typing::Lines).
    Line(String),
    /// One key.
    Key(Key),
    /// A place in the game's own coordinates, as [`Game::click`](crate::Game::click) gave it.
    Point(Point, Button),
}

/// A column and a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// From the left.
    pub x: u16,
    /// From the top.
    pub y: u16,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    /// Usually the left.
    Primary,
    /// Usually the right.
    Secondary,
}

/// A key. The keypad arrives as digits or, without Num Lock, as the arrows and their neighbours.
/// Function keys belong to the session, so no game is sent one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names are those on the keys")]
pub enum Key {
    /// A printable character, with Shift applied; the space bar is `' '`.
    Char(char),
    /// A lower-case letter with Ctrl held.
    Ctrl(char),
    Return,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
}

const NAMES: [(&str, Key); 15] = [
    ("Space", Key::Char(' ')),
    ("Return", Key::Return),
    ("Esc", Key::Esc),
    ("Tab", Key::Tab),
    ("Shift-Tab", Key::BackTab),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
];

impl From<char> for Key {
    /// The key that sends this character, control characters included.
    fn from(c: char) -> Self {
        match c {
            '\n' | '\r' => Self::Return,
            '\t' => Self::Tab,
            '\x1b' => Self::Esc,
            '\x7f' => Self::Backspace,
            '\x01'..='\x1a' => Self::Ctrl(char::from(c as u8 + b'a' - 1)),
            _ => Self::Char(c),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Ctrl(c)) => write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            (None, Self::Char(c)) => write!(f, "{c}"),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}

/// A name that is no key's.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a key: use one character, Ctrl-A to Ctrl-Z, or one of {names}", names = NAMES.map(|(name, _)| name).join(", "))]
pub struct UnknownKey(String);

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        if let Ok(c) = name.parse::<char>() {
            return Ok(Self::from(c));
        }
        let folded = name.to_ascii_lowercase().replace('+', "-");
        let held = folded
            .strip_prefix("ctrl-")
            .and_then(|rest| rest.parse::<char>().ok());
        let named = NAMES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&folded));
        match (held, named) {
            (Some(c @ 'a'..='z'), _) => Ok(Self::Ctrl(c)),
            (_, Some(&(_, key))) => Ok(key),
            _ if folded == "enter" => Ok(Self::Return),
            _ => Err(UnknownKey(name.to_owned())),
        }
    }
}
