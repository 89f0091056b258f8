//! History and completion for a line being typed.

use std::collections::BTreeSet;

use super::Scene;
use crate::{Key, Role};

/// What Up, Down and Tab are stepping through.
#[derive(Debug, Default)]
pub struct Suggestions {
    /// The line as it was typed, then each suggestion.
    lines: Vec<String>,
    at: usize,
    completing: bool,
}

impl Suggestions {
    /// The keys of a line editor, for a help screen.
    pub const HELP: [(&str, &str); 3] = [
        ("Up Down", "Earlier commands"),
        ("Tab", "Complete a word that you have seen"),
        ("PageUp PageDown", "Scroll the story"),
    ];

    /// The line that a key turns `line` into, if it is one of these keys.
    pub fn press(&mut self, key: Key, line: &str, scene: Scene) -> Option<String> {
        let completing = matches!(key, Key::Tab | Key::BackTab);
        if !completing && !matches!(key, Key::Up | Key::Down) {
            self.lines.clear();
            return None;
        }
        if self.completing != completing
            || self.lines.get(self.at).is_none_or(|shown| shown != line)
        {
            let found = if completing {
                completions(scene, line)
            } else {
                commands(scene)
            };
            *self = Self {
                lines: std::iter::once(line.to_owned()).chain(found).collect(),
                at: 0,
                completing,
            };
        }
        let count = self.lines.len();
        self.at = match key {
            Key::Up => (self.at + 1).min(count - 1),
            Key::Down => self.at.saturating_sub(1),
            Key::Tab => (self.at + 1) % count,
            _ => (self.at + count - 1) % count,
        };
        Some(self.lines[self.at].clone())
    }
}

/// The lines that the player has typed, latest first, each once.
fn commands(scene: Scene) -> Vec<String> {
    let typed = scene
        .transcript()
        .iter()
        .rev()
        .filter(|paragraph| paragraph.role == Role::Command);
    let mut seen = BTreeSet::new();
    typed
        .map(|command| &command.text)
        .filter(|line| !line.trim().is_empty() && seen.insert(*line))
        .cloned()
        .collect()
}

/// The ways to finish the last word of a line, most recently seen first. Only words that the player
/// has read or typed are offered, so nothing is given away.
fn completions(scene: Scene, line: &str) -> Vec<String> {
    let stem = line.trim_end_matches(char::is_alphanumeric);
    let start = line[stem.len()..].to_lowercase();
    let read = scene
        .transcript()
        .iter()
        .rev()
        .filter(|paragraph| paragraph.role != Role::Notice);
    let mut seen = BTreeSet::new();
    read.flat_map(|paragraph| paragraph.text.split(|c: char| !c.is_alphanumeric()))
        .map(str::to_lowercase)
        .filter(|word| {
            !start.is_empty()
                && word.len() > start.len()
                && word.starts_with(&start)
                && seen.insert(word.clone())
        })
        .map(|word| format!("{stem}{word}"))
        .collect()
}
