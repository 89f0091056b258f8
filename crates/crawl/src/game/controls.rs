//! What each key stands for. The first key of each is the 1997 game's, where it had one.

use cresset_core::{
    Control,
    Key::{self, *},
};

use crate::rules::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Step(Dir),
    Run(Dir),
    Explore,
    Fight,
    Again,
    Rest,
    Wait,
    Stairs,
    PickUp,
    Floor,
    Open,
    Close,
    Pack,
    Drop,
    Wield,
    Wear,
    TakeOff,
    PutOn,
    RemoveRing,
    Eat,
    Quaff,
    Read,
    Zap,
    Throw,
    Fire,
    Invoke,
    Memorise,
    Cast,
    Reletter,
    Look,
    Map,
    Discoveries,
    Character,
    History,
    AutoPickup,
    Undo,
    Help,
    Version,
    Save,
    Quit,
}

pub(super) struct Binding {
    pub act: Act,
    pub name: &'static str,
    pub keys: &'static [Key],
    pub help: &'static str,
}

const fn bind(act: Act, name: &'static str, keys: &'static [Key], help: &'static str) -> Binding {
    Binding {
        act,
        name,
        keys,
        help,
    }
}

#[rustfmt::skip]
pub(super) const BINDINGS: [Binding; 54] = [
    bind(Act::Explore, "explore", &[Char('o')], "explore until something happens"),
    bind(Act::Fight, "fight", &[Tab, Char('a')], "attack or approach the nearest enemy"),
    bind(Act::Again, "shoot", &[BackTab, Char('`')], "repeat your last shot, at the nearest"),
    bind(Act::Rest, "rest", &[Char('5')], "rest until healed"),
    bind(Act::Wait, "wait", &[Char('.'), Char('s'), Delete], "wait a turn"),
    bind(Act::Stairs, "stairs", &[Char('>'), Char('<')], "go to the stairs, or take them"),
    bind(Act::PickUp, "pick-up", &[Char(','), Char('g')], "pick up"),
    bind(Act::Floor, "floor", &[Char(';')], "list what is underfoot"),
    bind(Act::Open, "open", &[Char('O')], "open a door"),
    bind(Act::Close, "close", &[Char('c')], "close a door"),
    bind(Act::Look, "look", &[Char('x')], "look, with the odds of a fight"),
    bind(Act::Map, "map", &[Char('X')], "the whole map, and travel"),
    bind(Act::Pack, "pack", &[Char('i'), Char('V'), Char('*')], "your pack"),
    bind(Act::Drop, "drop", &[Char('d')], "drop"),
    bind(Act::Wield, "wield", &[Char('w')], "wield"),
    bind(Act::Wear, "wear", &[Char('W')], "wear armour"),
    bind(Act::TakeOff, "take-off", &[Char('T')], "take off armour"),
    bind(Act::PutOn, "put-on", &[Char('P')], "put on a ring"),
    bind(Act::RemoveRing, "remove", &[Char('R')], "remove a ring"),
    bind(Act::Eat, "eat", &[Char('e')], "eat"),
    bind(Act::Quaff, "quaff", &[Char('q')], "drink a potion"),
    bind(Act::Read, "read", &[Char('r')], "read a scroll or book"),
    bind(Act::Zap, "zap", &[Char('z')], "zap a wand"),
    bind(Act::Throw, "throw", &[Char('t')], "throw anything"),
    bind(Act::Fire, "fire", &[Char('f')], "fire your best missile"),
    bind(Act::Cast, "cast", &[Char('Z')], "cast a spell"),
    bind(Act::Memorise, "memorise", &[Char('M')], "learn a spell from a book"),
    bind(Act::Invoke, "invoke", &[Char('I')], "invoke a wielded staff"),
    bind(Act::Reletter, "reletter", &[Char('=')], "change an item's letter"),
    bind(Act::AutoPickup, "auto-pickup", &[Char('A'), Ctrl('a')], "auto-pickup on or off"),
    bind(Act::Character, "character", &[Char('@')], "your character"),
    bind(Act::Discoveries, "discoveries", &[Char('\\')], "the items that you know"),
    bind(Act::History, "messages", &[Ctrl('p'), Char('m')], "old messages"),
    bind(Act::Undo, "undo", &[Backspace, Char('-')], "take back a turn, in practice"),
    bind(Act::Help, "help", &[Char('?')], "help"),
    bind(Act::Version, "version", &[Char('v')], "version and seed"),
    bind(Act::Save, "save", &[Char('S')], "save and leave"),
    bind(Act::Quit, "quit", &[Char('Q')], "give up this character"),
    bind(Act::Step(Dir::North), "north", &[Char('k'), Up, Char('8')], "north"),
    bind(Act::Step(Dir::South), "south", &[Char('j'), Down, Char('2')], "south"),
    bind(Act::Step(Dir::West), "west", &[Char('h'), Left, Char('4')], "west"),
    bind(Act::Step(Dir::East), "east", &[Char('l'), Right, Char('6')], "east"),
    bind(Act::Step(Dir::NorthWest), "north-west", &[Char('y'), Home, Char('7')], "north-west"),
    bind(Act::Step(Dir::NorthEast), "north-east", &[Char('u'), PageUp, Char('9')], "north-east"),
    bind(Act::Step(Dir::SouthWest), "south-west", &[Char('b'), End, Char('1')], "south-west"),
    bind(Act::Step(Dir::SouthEast), "south-east", &[Char('n'), PageDown, Char('3')], "south-east"),
    bind(Act::Run(Dir::North), "run-north", &[Char('K')], "run north"),
    bind(Act::Run(Dir::South), "run-south", &[Char('J')], "run south"),
    bind(Act::Run(Dir::West), "run-west", &[Char('H')], "run west"),
    bind(Act::Run(Dir::East), "run-east", &[Char('L')], "run east"),
    bind(Act::Run(Dir::NorthWest), "run-north-west", &[Char('Y')], "run north-west"),
    bind(Act::Run(Dir::NorthEast), "run-north-east", &[Char('U')], "run north-east"),
    bind(Act::Run(Dir::SouthWest), "run-south-west", &[Char('B')], "run south-west"),
    bind(Act::Run(Dir::SouthEast), "run-south-east", &[Char('N')], "run south-east"),
];

impl Act {
    pub fn of(key: Key) -> Option<Self> {
        BINDINGS
            .iter()
            .find(|binding| binding.keys.contains(&key))
            .map(|binding| binding.act)
    }

    pub fn key(self) -> Key {
        BINDINGS
            .iter()
            .find(|binding| binding.act == self)
            .expect("every act has a key")
            .keys[0]
    }

    pub fn is_movement(self) -> bool {
        matches!(self, Self::Step(_) | Self::Run(_))
    }
}

pub(super) fn controls(wanted: impl Fn(Act) -> bool) -> Vec<Control> {
    let bindings = BINDINGS.iter().filter(|binding| wanted(binding.act));
    bindings
        .map(|binding| Control {
            name: binding.name,
            keys: binding.keys.to_vec(),
            help: binding.help,
        })
        .collect()
}

/// The name of every command whose keys the settings can change.
pub fn control_names() -> Vec<&'static str> {
    BINDINGS.iter().map(|binding| binding.name).collect()
}
