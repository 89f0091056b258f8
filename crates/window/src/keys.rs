//! The window's keys as Cresset's.

use cresset_core::Key;
use cresset_store::{Action, Hotkey, Settings};
use egui::{Context, Event};

/// Takes this frame's presses of the session's keys, so that nothing else sees them.
pub fn take_actions(ctx: &Context, settings: &Settings) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut typed_too = false;
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            // Alt with a letter also arrives as that letter.
            if std::mem::take(&mut typed_too) && matches!(event, Event::Text(_)) {
                return false;
            }
            let key = hotkey(event);
            let Some(action) = key.and_then(|key| settings.action(key)) else {
                return true;
            };
            typed_too = matches!(key, Some(Hotkey::Alt(_)));
            actions.push(action);
            false
        });
    });
    actions
}

fn hotkey(event: &Event) -> Option<Hotkey> {
    let Event::Key {
        key,
        pressed: true,
        modifiers,
        ..
    } = event
    else {
        return None;
    };
    let function = key
        .name()
        .strip_prefix('F')
        .and_then(|number| number.parse().ok());
    match (function, letter(*key)) {
        (Some(number), _) if !modifiers.alt => Some(Hotkey::Function(number)),
        (_, Some(c)) if modifiers.alt && !modifiers.ctrl => Some(Hotkey::Alt(c)),
        _ => None,
    }
}

fn letter(key: egui::Key) -> Option<char> {
    key.name()
        .parse::<char>()
        .ok()
        .map(|c| c.to_ascii_lowercase())
}

/// Takes all of this frame's typing, and stops it from moving the focus among the widgets.
pub fn take_typing(ctx: &Context) -> Vec<Event> {
    ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    let typing = |event: &mut Event| {
        matches!(
            event,
            Event::Key { .. }
                | Event::Text(_)
                | Event::Paste(_)
                | Event::Copy
                | Event::Cut
                | Event::Ime(_)
        )
    };
    ctx.input_mut(|input| input.events.extract_if(.., typing).collect())
}

/// The game's keys that an event presses.
pub fn pressed(event: &Event) -> Vec<Key> {
    match event {
        Event::Text(text) => text.chars().map(Key::Char).collect(),
        _ => special(event).into_iter().collect(),
    }
}

/// The key that an event presses, unless it types a character.
pub fn special(event: &Event) -> Option<Key> {
    use egui::Key as Named;
    let (key, modifiers) = match event {
        // The window system turns these into the clipboard's commands before we see them.
        Event::Copy => return Some(Key::Ctrl('c')),
        Event::Cut => return Some(Key::Ctrl('x')),
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } => (*key, modifiers),
        _ => return None,
    };
    Some(match key {
        Named::Enter => Key::Return,
        Named::Escape => Key::Esc,
        Named::Tab if modifiers.shift => Key::BackTab,
        Named::Tab => Key::Tab,
        Named::Backspace => Key::Backspace,
        Named::Delete => Key::Delete,
        Named::ArrowLeft => Key::Left,
        Named::ArrowRight => Key::Right,
        Named::ArrowUp => Key::Up,
        Named::ArrowDown => Key::Down,
        Named::Home => Key::Home,
        Named::End => Key::End,
        Named::PageUp => Key::PageUp,
        Named::PageDown => Key::PageDown,
        _ => {
            return letter(key)
                .filter(|c| modifiers.ctrl && !modifiers.alt && c.is_ascii_lowercase())
                .map(Key::Ctrl);
        }
    })
}
