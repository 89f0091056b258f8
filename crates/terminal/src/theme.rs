//! Inks as a terminal's colours.

use cresset_core::{Ink, Palette, Rgb};
use cresset_store::Settings;
use ratatui::style::{Color, Modifier, Style};

/// How inks are shown.
#[derive(Clone, Copy)]
pub enum Theme {
    /// `NO_COLOR` is set: only reverse video.
    Colourless,
    /// The terminal's own sixteen colours and background.
    Native,
    /// Exact colours.
    Exact(Palette),
}

impl Theme {
    pub fn of(settings: &Settings) -> Self {
        use cresset_store::Theme::{Light, System};
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            Self::Colourless
        } else if settings.theme == System && !settings.colour_blind {
            Self::Native
        } else {
            Self::Exact(Palette::new(settings.theme == Light, settings.colour_blind))
        }
    }

    /// The palette for screenshots.
    pub fn palette(self) -> Palette {
        if let Self::Exact(palette) = self {
            palette
        } else {
            Palette::DARK
        }
    }

    /// Text on the background.
    pub fn ink(self, ink: Ink) -> Style {
        self.cell(ink, Ink::Black)
    }

    pub fn plain(self) -> Style {
        self.ink(Ink::default())
    }

    pub fn faint(self) -> Style {
        self.ink(Ink::DarkGrey)
    }

    pub fn heading(self) -> Style {
        self.ink(Ink::Yellow).add_modifier(Modifier::BOLD)
    }

    /// A bar or a selection.
    pub fn reversed(self) -> Style {
        self.plain().add_modifier(Modifier::REVERSED)
    }

    pub fn cell(self, ink: Ink, paper: Ink) -> Style {
        let style = Style::reset();
        match self {
            Self::Exact(palette) => style.fg(rgb(palette.rgb(ink))).bg(rgb(palette.rgb(paper))),
            Self::Colourless if paper == Ink::Black => style,
            Self::Colourless => style.add_modifier(Modifier::REVERSED),
            // The terminal's own text colour is the only one sure to show on its background.
            Self::Native => match (ink, paper) {
                (Ink::LightGrey, Ink::Black) => style,
                (Ink::White, Ink::Black) => style.add_modifier(Modifier::BOLD),
                (Ink::Black, Ink::LightGrey | Ink::White) => style.add_modifier(Modifier::REVERSED),
                (_, Ink::Black) => style.fg(native(ink)),
                _ => style.fg(native(ink)).bg(native(paper)),
            },
        }
    }
}

pub fn rgb([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

/// A PC numbers its colours blue first, and a terminal red first.
fn native(ink: Ink) -> Color {
    let pc = ink as u8;
    Color::Indexed(pc & 0b1010 | (pc & 1) << 2 | (pc & 4) >> 2)
}
