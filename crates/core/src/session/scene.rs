//! What a front end draws, for a game in play and for a replay alike.

use std::collections::BTreeSet;

use crate::{Body, Frame, Game, Palette, Panel, Paragraph, Picture, View, text::printable_char};

/// A game and its transcript at one moment.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    game: &'a dyn Game,
    transcript: &'a [Paragraph],
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        game: &'a dyn Game,
        transcript: &'a [Paragraph],
        printed: Option<usize>,
    ) -> Self {
        Self {
            game,
            transcript: printed
                .and_then(|end| transcript.get(..end))
                .unwrap_or(transcript),
        }
    }

    /// The game.
    pub fn game(&self) -> &'a dyn Game {
        self.game
    }

    /// All that has been printed, for [`Frame::Transcript`].
    pub fn transcript(&self) -> &'a [Paragraph] {
        self.transcript
    }

    /// The game's panels, with control characters made harmless.
    pub fn panels(&self) -> Vec<Panel> {
        let clean = |text: &mut String| {
            if text.contains(char::is_control) {
                *text = text.chars().map(printable_char).collect();
            }
        };
        let mut panels = self.game.panels();
        for panel in &mut panels {
            clean(&mut panel.title);
            match &mut panel.body {
                Body::List(lines) => lines.iter_mut().for_each(|line| clean(&mut line.text)),
                Body::Table { header, rows } => {
                    header.iter_mut().for_each(clean);
                    rows.iter_mut()
                        .flatten()
                        .for_each(|line| clean(&mut line.text));
                }
                Body::Map { .. } => {}
            }
        }
        panels
    }

    /// The frame as pixels.
    pub fn screenshot(&self, view: &View, palette: &Palette) -> Picture {
        self.game.frame(view).to_picture(self.transcript, palette)
    }

    /// The characters on the screen, unless it is a transcript.
    pub fn screen_text(&self) -> Option<String> {
        self.game
            .screen_text()
            .or_else(|| match self.game.frame(&View::default()) {
                Frame::Transcript => None,
                Frame::Grid(grid) => Some(grid.text()),
                Frame::Picture(picture) => Some(
                    picture
                        .text
                        .map(|rows| rows.grid.text())
                        .unwrap_or_default(),
                ),
            })
    }
}

/// Which panels the player has opened or folded, against their usual state.
#[derive(Debug, Default)]
pub struct Folds(BTreeSet<String>);

impl Folds {
    /// Whether a panel's body is shown.
    pub fn is_open(&self, panel: &Panel) -> bool {
        panel.folded == self.0.contains(&panel.title)
    }

    /// Opens the panel with this title, or folds it.
    pub fn toggle(&mut self, title: &str) {
        if !self.0.remove(title) {
            self.0.insert(title.to_owned());
        }
    }
}
