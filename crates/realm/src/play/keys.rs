//! The game's commands, for the key reference and for rebinding.

use cresset_core::{Control, Key};

use crate::companion::Scene::{self, Dungeon, Fight, Mordock, Outside, Town};

const ROAMING: &[Scene] = &[Outside, Town, Dungeon];
const FIGHTING: &[Scene] = &[Fight, Mordock];

/// The diagonals of a keypad without Num Lock, and the keys that the game knows them by.
pub(super) const DIAGONALS: [(Key, char); 4] = [
    (Key::Home, '7'),
    (Key::PageUp, '9'),
    (Key::End, 'n'),
    (Key::PageDown, ','),
];

#[rustfmt::skip]
const COMMANDS: [(&str, &[Key], &str, &[Scene]); 33] = {
    use Key::{Char, Ctrl};
    [
        ("north",      &[Key::Up],                  "go north",                  ROAMING),
        ("south",      &[Key::Down],                "go south",                  ROAMING),
        ("west",       &[Key::Left],                "go west",                   ROAMING),
        ("east",       &[Key::Right],               "go east",                   ROAMING),
        ("north-west", &[Char('7'), Key::Home],     "go north-west",             ROAMING),
        ("north-east", &[Char('9'), Key::PageUp],   "go north-east",             ROAMING),
        ("south-west", &[Char('n'), Key::End],      "go south-west",             ROAMING),
        ("south-east", &[Char(','), Key::PageDown], "go south-east",             ROAMING),
        ("enter",      &[Char('e')],                "enter this place",          &[Outside]),
        ("talk",       &[Char('t')],                "talk or trade on this spot", &[Town]),
        ("attack",     &[Char('a')],                "attack",                    &[Town, Fight, Mordock]),
        ("scuttle",    &[Char('a')],                "scuttle ships alongside",   &[Outside]),
        ("steal",      &[Char('s')],                "steal from this shop",      &[Town]),
        ("climb",      &[Char('k')],                "climb the ladder",          &[Dungeon]),
        ("get",        &[Char('g')],                "open the chest",            &[Dungeon]),
        ("surface",    &[Char('s')],                "go back to the surface",    &[Dungeon]),
        ("board",      &[Char('b')],                "board a ship",              &[Outside, Town]),
        ("exit",       &[Char('x')],                "leave the ship, or land",   &[Outside, Town]),
        ("cast",       &[Char('c')],                "cast the readied spell",    &[Outside, Town, Dungeon, Fight, Mordock]),
        ("use",        &[Char('u')],                "use the readied item",      ROAMING),
        ("ready",      &[Char('r')],                "ready an item or a spell",  &[Outside, Town, Dungeon, Fight, Mordock]),
        ("swap",       &[Char('i')],                "swap items",                ROAMING),
        ("status",     &[Char('z')],                "show the status pages",     ROAMING),
        ("status-line", &[Char('f')],               "change the status line",    ROAMING),
        ("save",       &[Char('q')],                "save the party, or quit",   &[Outside]),
        ("reorder",    &[Ctrl('r')],                "reorder the party",         &[Outside]),
        ("pray",       &[Ctrl('p')],                "pray, to change your luck", ROAMING),
        ("sound",      &[Ctrl('s')],                "turn the sound off or on",  ROAMING),
        ("wait",       &[Char(' ')],                "let a turn pass",           &[Town, Dungeon, Fight, Mordock]),
        ("withdraw",   &[Char('w')],                "withdraw or advance",       FIGHTING),
        ("auto",       &[Ctrl('a')],                "fight to the death",        &[Fight]),
        ("choose",     &[Key::Return],              "choose the marked line",    &[Scene::Menu]),
        ("back",       &[Key::Esc],                 "go back",                   &[Scene::Menu]),
    ]
};

/// What can be done in a scene.
pub(crate) fn controls(scene: Scene) -> Vec<Control> {
    let here = COMMANDS.iter().filter(|command| command.3.contains(&scene));
    here.map(|&(name, keys, help, _)| Control {
        name,
        keys: keys.to_vec(),
        help,
    })
    .collect()
}

/// The name of every command, for checking the settings.
pub fn control_names() -> Vec<&'static str> {
    COMMANDS.iter().map(|command| command.0).collect()
}
