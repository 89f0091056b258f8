//! The terminal's keys as Cresset's.

use cresset_core::Key;
use cresset_store::Hotkey;
use crossterm::event::{Event, KeyCode, KeyModifiers};

/// The session's key that this event presses.
pub fn hotkey(event: &Event) -> Option<Hotkey> {
    let press = event.as_key_press_event()?;
    match press.code {
        KeyCode::F(n) => Some(Hotkey::Function(n)),
        KeyCode::Char(c) if press.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT => {
            Some(Hotkey::Alt(c.to_ascii_lowercase()))
        }
        _ => None,
    }
}

/// The game's key that this event presses.
pub fn key(event: &Event) -> Option<Key> {
    let press = event.as_key_press_event()?;
    // Ctrl with Alt is how some keyboards send AltGr, which types a character.
    let control = press.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(match press.code {
        KeyCode::Char(c) if control => {
            return c
                .is_ascii_alphabetic()
                .then(|| Key::Ctrl(c.to_ascii_lowercase()));
        }
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::KeypadBegin => Key::Char('5'),
        KeyCode::Enter => Key::Return,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

/// Where a key moves a position on a line from 0 to `end`: the arrows by one, the page keys by a
/// twentieth or more.
pub fn moved(key: Key, at: usize, end: usize) -> Option<usize> {
    let page = (end / 20).max(10);
    let to = match key {
        Key::Up | Key::Left => at.saturating_sub(1),
        Key::Down | Key::Right => at + 1,
        Key::PageUp => at.saturating_sub(page),
        Key::PageDown => at + page,
        Key::Home => 0,
        Key::End => end,
        _ => return None,
    };
    Some(to.min(end))
}
