//! A recorded game, which holds all that is needed to watch it.

use serde::{Deserialize, Serialize};

use super::Timeline;
use crate::{Paragraph, Source, stored::Stored};

/// What a game was started from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// See [`System::id`](crate::System::id).
    pub system: String,
    /// The game's title.
    pub title: String,
    /// Its files.
    pub sources: Vec<Source>,
}

/// A recorded game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    /// What it was started from.
    pub origin: Origin,
    /// See [`About::rules`](crate::About::rules).
    pub rules: u32,
    /// What happened.
    pub timeline: Timeline,
    /// What was printed, if the game shows a transcript.
    pub(super) transcript: Vec<Paragraph>,
}

impl Stored for Recording {
    const KIND: &'static str = "recording";
    const VERSION: u32 = 1;
}
