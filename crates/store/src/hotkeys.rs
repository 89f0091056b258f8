//! The session's own keys. They are function keys and Alt with a letter, which no game is sent.

use std::{fmt, str::FromStr};

use serde::Deserialize;

/// Something that the player does to the session rather than in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "`label` describes each")]
pub enum Action {
    Help,
    Menu,
    Panels,
    Mute,
    QuickSave,
    Slots,
    Rewind,
    Speed,
    QuickLoad,
    Leave,
    Screenshot,
}

impl Action {
    /// A word or two for menus and help.
    pub fn label(self) -> &'static str {
        match self {
            Self::Help => "Help",
            Self::Menu => "Menu",
            Self::Panels => "Panels",
            Self::Mute => "Mute",
            Self::QuickSave => "Quick save",
            Self::Slots => "Saves",
            Self::Rewind => "Rewind",
            Self::Speed => "Speed",
            Self::QuickLoad => "Quick load",
            Self::Leave => "Leave",
            Self::Screenshot => "Screenshot",
        }
    }

    /// F11 is left out because desktops take it for full screen.
    pub(crate) fn usual_key(self) -> Hotkey {
        Hotkey::Function(if self == Self::Screenshot {
            12
        } else {
            self as u8 + 1
        })
    }
}

/// A key that belongs to the session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Hotkey {
    /// F1 to F12.
    Function(u8),
    /// Alt with a lower-case letter or a digit.
    Alt(char),
}

impl fmt::Display for Hotkey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Function(n) => write!(f, "F{n}"),
            Self::Alt(c) => write!(f, "Alt-{}", c.to_ascii_uppercase()),
        }
    }
}

impl TryFrom<String> for Hotkey {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let folded = name.trim().to_ascii_lowercase().replace('+', "-");
        let function = folded
            .strip_prefix('f')
            .and_then(|n| n.parse().ok())
            .filter(|n| (1..=12).contains(n));
        let alt = folded
            .strip_prefix("alt-")
            .and_then(|c| char::from_str(c).ok())
            .filter(char::is_ascii_alphanumeric);
        let wrong = || {
            format!(
                "`{name}` cannot be a session key, as games need the rest: use F1 to F12, or Alt-A to Alt-Z"
            )
        };
        function
            .map(Self::Function)
            .or(alt.map(Self::Alt))
            .ok_or_else(wrong)
    }
}
