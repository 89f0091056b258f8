//! The keys that a player would press for a command, so that a bot's game is an ordinary recording.

use cresset_core::{Button, Input, Key, Point};

use super::{
    Crawl,
    aiming::Aimed,
    controls::Act,
    menus::{Choice, Menu},
    opening::key_for,
    run::{Mode, Run},
};
use crate::{
    content::*,
    rules::{Aim, Answer, Command},
};

impl Crawl {
    /// The inputs that start a game as a class, with auto-pickup off.
    pub fn opening_inputs(&self, class: Class) -> Vec<Input> {
        vec![
            Input::Key(Key::Char(key_for(class))),
            Input::Key(Act::AutoPickup.key()),
        ]
    }

    /// The inputs that carry out a command from the present screen. The command must be one that
    /// the world will accept; for any other, there may be none.
    pub fn inputs_for(&self, command: Command) -> Vec<Input> {
        self.run
            .as_ref()
            .and_then(|run| run.inputs_for(command))
            .unwrap_or_default()
    }
}

fn click(aim: Aim) -> Input {
    Input::Point(
        Point {
            x: aim.at.x as u16,
            y: aim.at.y as u16,
        },
        if aim.stop {
            Button::Secondary
        } else {
            Button::Primary
        },
    )
}

impl Run {
    fn inputs_for(&self, command: Command) -> Option<Vec<Input>> {
        let mut keys = match (&self.mode, self.resting_mode()) {
            (Mode::Menu { menu, .. }, Mode::Menu { menu: resting, .. }) if *menu == resting => {
                Vec::new()
            }
            (
                Mode::Menu {
                    menu: Menu::Item(_),
                    ..
                },
                _,
            ) => vec![Key::Esc; 2],
            (mode, resting) if *mode == resting => Vec::new(),
            _ => vec![Key::Esc],
        };
        keys.extend(self.keys_for(command)?);
        let aim = match command {
            Command::Zap(_, aim) | Command::Throw(_, aim) => Some(aim),
            Command::Cast(spell, aim) | Command::Invoke(spell, aim) => {
                aim.filter(|_| spell.aiming.is_some())
            }
            Command::Answer(Answer::Cell(pos)) => Some(pos.into()),
            _ => None,
        };
        let yes = self.doubt(command).map(|_| Input::Key(Key::Char('Y')));
        Some(
            keys.into_iter()
                .map(Input::Key)
                .chain(aim.map(click))
                .chain(yes)
                .collect(),
        )
    }

    fn keys_for(&self, command: Command) -> Option<Vec<Key>> {
        let by_class = |slot, weapon, armour, ring| {
            Some(match self.world.item(slot)?.class {
                ItemClass::Armour => armour,
                ItemClass::Ring => ring,
                _ => weapon,
            })
        };
        let letter = |slot: crate::rules::Slot| Key::Char(slot.letter());
        let nth = |index| crate::rules::Slot::nth(index).map(letter);
        let spell_key = |act: Act, spell: Spell| {
            let offers = |choice| matches!(choice, Choice::Aim(Aimed::Cast(s) | Aimed::Invoke(s)) | Choice::Do(Command::Cast(s, _) | Command::Invoke(s, _) | Command::Memorise(_, s)) if s == spell);
            let row = self
                .listing(Menu::opened_by(act)?)
                .rows
                .into_iter()
                .find(|row| row.choice.is_some_and(offers))?;
            Some(vec![act.key(), Key::Char(row.key?)])
        };
        let door = |act: Act, dir| {
            [act.key()]
                .into_iter()
                .chain((self.doors(act == Act::Open).len() > 1).then(|| Act::Step(dir).key()))
                .collect()
        };
        Some(match command {
            Command::Move(dir) => vec![Act::Step(dir).key()],
            Command::Wait => vec![Act::Wait.key()],
            Command::Open(dir) => door(Act::Open, dir),
            Command::Close(dir) => door(Act::Close, dir),
            Command::Climb | Command::Leave => vec![Act::Stairs.key()],
            Command::PickUp(_) if self.world.items_at(self.world.player().pos()).count() == 1 => {
                vec![Act::PickUp.key()]
            }
            Command::PickUp(index) => vec![Act::PickUp.key(), nth(index)?],
            Command::Drop(slot) => vec![Act::Drop.key(), letter(slot)],
            Command::Equip(slot) => vec![
                by_class(slot, Act::Wield, Act::Wear, Act::PutOn)?.key(),
                letter(slot),
            ],
            Command::Remove(slot) => vec![
                by_class(slot, Act::Wield, Act::TakeOff, Act::RemoveRing)?.key(),
                letter(slot),
            ],
            Command::Eat(slot) => vec![Act::Eat.key(), letter(slot)],
            Command::Quaff(slot) => vec![Act::Quaff.key(), letter(slot)],
            Command::Read(slot) => vec![Act::Read.key(), letter(slot)],
            Command::Zap(slot, _) => vec![Act::Zap.key(), letter(slot)],
            Command::Throw(slot, _) => vec![Act::Throw.key(), letter(slot)],
            Command::Memorise(_, spell) => spell_key(Act::Memorise, spell)?,
            Command::Cast(spell, _) => spell_key(Act::Cast, spell)?,
            Command::Invoke(spell, _) => spell_key(Act::Invoke, spell)?,
            Command::Answer(Answer::Item(slot)) => vec![letter(slot)],
            Command::Answer(Answer::Spell(spell)) => vec![nth(self
                .world
                .player()
                .spells()
                .iter()
                .position(|&known| known == spell)?)?],
            Command::Answer(Answer::Cell(_)) => Vec::new(),
            Command::Answer(Answer::Nothing) => vec![Key::Esc],
            Command::Reletter(..) | Command::Quit if self.world.question().is_some() => {
                return None;
            }
            Command::Reletter(from, to) => vec![Act::Reletter.key(), letter(from), letter(to)],
            Command::Enter(index) | Command::Buy(index) => vec![nth(index)?],
            Command::Sell(slot) => vec![Key::Char('$'), letter(slot)],
            Command::Appraise(slot) => vec![Key::Char('!'), letter(slot)],
            Command::Quit => vec![Act::Quit.key()],
        })
    }
}
