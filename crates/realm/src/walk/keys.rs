//! The keys of a walk: the game's own where it has them, and the keypad.

use cresset_core::{Control, Key};
use serde::{Deserialize, Serialize};

/// A command that needs a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Aim {
    Attack,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// So far east and south.
    Step(i16, i16),
    Aim(Aim),
    Wait,
    Enter,
    Talk,
    Climb,
    Board,
    Exit,
    Fly,
    Get,
    Surface,
    Mood,
    Vision,
    Ether,
    Quit,
}

/// A command's name, its named key, its characters and its help.
type Binding = (
    Command,
    &'static str,
    Option<Key>,
    &'static str,
    &'static str,
);

#[rustfmt::skip]
const BINDINGS: [Binding; 23] = [
    (Command::Step(0, -1), "north", Some(Key::Up), "8-/", "go north"),
    (Command::Step(0, 1), "south", Some(Key::Down), "2;m.", "go south"),
    (Command::Step(-1, 0), "west", Some(Key::Left), "4p", "go west"),
    (Command::Step(1, 0), "east", Some(Key::Right), "6[", "go east"),
    (Command::Step(-1, -1), "north-west", Some(Key::Home), "70", "go north-west"),
    (Command::Step(1, -1), "north-east", Some(Key::PageUp), "9=", "go north-east"),
    (Command::Step(-1, 1), "south-west", Some(Key::End), "1ln", "go south-west"),
    (Command::Step(1, 1), "south-east", Some(Key::PageDown), "3',", "go south-east"),
    (Command::Wait, "wait", None, " 5", "let a turn pass"),
    (Command::Enter, "enter", None, "e", "enter, or answer rightly"),
    (Command::Talk, "talk", None, "t", "talk to who is here"),
    (Command::Climb, "climb", None, "k", "climb a ladder"),
    (Command::Board, "board", None, "b", "board a ship"),
    (Command::Exit, "exit", None, "x", "leave a ship, or land"),
    (Command::Fly, "fly", None, "f", "fly"),
    (Command::Aim(Aim::Open), "open", None, "o", "open a door or a wall"),
    (Command::Aim(Aim::Attack), "attack", None, "a", "attack a denizen"),
    (Command::Get, "get", None, "g", "empty a chest"),
    (Command::Surface, "surface", None, "s", "go back outside"),
    (Command::Mood, "mood", None, "h", "denizens chase, or not"),
    (Command::Vision, "vision", None, "v", "see further"),
    (Command::Ether, "ether", None, "w", "cross Wornoth's ether"),
    (Command::Quit, "quit", None, "q", "end the walk"),
];

/// As in the game, a key with no meaning passes a turn.
pub(super) fn command(key: Key) -> Command {
    let bound = BINDINGS
        .iter()
        .find(|(_, _, named, characters, _)| match key {
            Key::Char(c) => characters.contains(c.to_ascii_lowercase()),
            _ => *named == Some(key),
        });
    bound.map_or(Command::Wait, |binding| binding.0)
}

pub(super) fn controls() -> Vec<Control> {
    let control = |&(_, name, named, characters, help): &Binding| {
        let keys = named
            .into_iter()
            .chain(characters.chars().map(Key::Char))
            .collect();
        Control { name, keys, help }
    };
    BINDINGS.iter().map(control).collect()
}

/// The key and help of each command but the steps.
pub(super) fn reference() -> impl Iterator<Item = (String, &'static str)> {
    let lettered = BINDINGS.iter().filter(|binding| binding.3.len() == 1);
    lettered.map(|binding| (binding.3.to_uppercase(), binding.4))
}
