//! What the player can do, and the one door through which it is done.

use serde::{Deserialize, Serialize};

use super::{Dir, Event, Fate, Pos, Slot, World, item::Item};
use crate::content::{Spell, Status};

/// Where something is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    /// The cell that it passes through. The player's own cell means the player.
    pub at: Pos,
    /// Whether it goes no further.
    pub stop: bool,
}

impl From<Pos> for Aim {
    fn from(at: Pos) -> Self {
        Self { at, stop: false }
    }
}

/// One thing that the player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Steps, attacks, opens a door or swaps with an ally. It does not ask before a deadly step:
    /// see [`World::step_risk`].
    Move(Dir),
    /// Lets a turn pass.
    Wait,
    /// Opens a door.
    Open(Dir),
    /// Closes a door.
    Close(Dir),
    /// Takes the stair or gate underfoot.
    Climb,
    /// Picks up the nth stack of the pile underfoot, or as much of it as can be carried.
    PickUp(usize),
    /// Drops a whole stack, putting it away first if it is in hand.
    Drop(Slot),
    /// Wields a weapon, staff or missiles, or puts on armour or a ring, in place of what is there.
    /// A third ring is refused.
    Equip(Slot),
    /// Puts away or takes off.
    Remove(Slot),
    /// Eats one.
    Eat(Slot),
    /// Drinks one.
    Quaff(Slot),
    /// Reads a scroll, or looks through a book or at a wielded staff to learn what spells it has.
    Read(Slot),
    /// Zaps a wand.
    Zap(Slot, Aim),
    /// Throws one, or shoots it if its launcher is in hand.
    Throw(Slot, Aim),
    /// Learns a spell from a book that has been read.
    Memorise(Slot, Spell),
    /// Casts a known spell. It needs an aim if [`Spell`]'s `aiming` says so.
    Cast(Spell, Option<Aim>),
    /// Casts a spell of the wielded staff, once that has been read.
    Invoke(Spell, Option<Aim>),
    /// Answers [`World::question`]. Nothing else can be done until then.
    Answer(Answer),
    /// Swaps two letters of the pack. It takes no time.
    Reletter(Slot, Slot),
    /// On a landing, goes into the nth shop. The other then shuts.
    Enter(usize),
    /// Buys one of the nth ware, or the whole bundle of missiles.
    Buy(usize),
    /// Sells one, or the whole bundle of missiles.
    Sell(Slot),
    /// Pays the shopkeeper to identify an item.
    Appraise(Slot),
    /// Goes on from a landing to the next level.
    Leave,
    /// Gives up the character.
    Quit,
}

/// A choice that a scroll or spell has left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Which item to identify, this many more times.
    Identify(u8),
    /// Which cell in view to blink to.
    Blink,
    /// Which spell to forget.
    Forget,
}

/// The answer to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// For [`Question::Identify`].
    Item(Slot),
    /// For [`Question::Blink`].
    Cell(Pos),
    /// For [`Question::Forget`].
    Spell(Spell),
    /// Lets the chance go.
    Nothing,
}

/// Why a command was not carried out. It cost nothing and changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[allow(missing_docs, reason = "each name says what is wrong")]
pub enum Refusal {
    AlreadyEquipped,
    AlreadyKnown,
    BadTarget,
    Berserk,
    Cursed,
    CursedGloves,
    DoorBlocked,
    Floating,
    GameOver,
    HandsFull,
    InUse,
    LevelTooLow,
    NoDoor,
    NoGold,
    NoMagic,
    NoStairs,
    NoSuchItem,
    NotEquipped,
    NotNow,
    NotWanted,
    NothingHere,
    NothingToLearn,
    Overloaded,
    PackFull,
    RingsFull,
    Solid,
    TooFull,
    TooHeavy,
    TooHungry,
    TooManySpells,
    UnderCloak,
    UnknownSpell,
    WrongItem,
}

/// How long a command took: so many turns, each of so much time.
#[derive(Clone, Copy)]
pub(super) struct Took {
    pub turns: i32,
    pub time: i32,
}

impl Took {
    pub const NO_TIME: Self = Self { turns: 0, time: 0 };
}

pub(super) type Outcome = Result<Took, Refusal>;

/// Refuses unless a condition holds.
pub(super) fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

impl World {
    /// Carries out a command, and runs the world until the player can act again. What happened is
    /// then in [`World::events`].
    pub fn act(&mut self, command: Command) -> Result<(), Refusal> {
        self.events.clear();
        self.permit(command)?;
        let (hunger, burden) = (self.player.hunger(), self.player.burden());
        let took = self.perform(command)?;
        if !matches!(command, Command::Move(_) | Command::Wait) {
            self.player.refresh();
            self.check_stats();
            self.settle_player(None);
        }
        if self.question.is_none() {
            self.pass(took);
        }
        self.level.monsters.bury();
        self.remember();
        if self.player.hunger() != hunger {
            self.tell(Event::Hunger(self.player.hunger()));
        }
        if self.player.burden() != burden {
            self.tell(Event::Burden(self.player.burden()));
        }
        Ok(())
    }

    fn permit(&self, command: Command) -> Result<(), Refusal> {
        use Command::*;
        require(self.fate.is_none(), Refusal::GameOver)?;
        let timely = match command {
            Quit | Reletter(..) => true,
            Answer(_) => self.question.is_some(),
            Enter(_) | Buy(_) | Sell(_) | Appraise(_) | Leave => self.landing.is_some(),
            _ => self.question.is_none() && self.landing.is_none(),
        };
        require(timely, Refusal::NotNow)?;
        let needs_calm = matches!(
            command,
            Equip(_)
                | Remove(_)
                | Eat(_)
                | Quaff(_)
                | Read(_)
                | Zap(..)
                | Throw(..)
                | Memorise(..)
                | Cast(..)
                | Invoke(..)
        );
        require(
            !(needs_calm && self.player.has(Status::Berserk)),
            Refusal::Berserk,
        )
    }

    fn perform(&mut self, command: Command) -> Outcome {
        match command {
            Command::Move(dir) => self.walk(dir),
            Command::Wait => self.turns(1),
            Command::Open(dir) => self.open_door(dir),
            Command::Close(dir) => self.close_door(dir),
            Command::Climb => self.climb(),
            Command::PickUp(index) => self.pick_up(index),
            Command::Drop(slot) => self.drop_item(slot),
            Command::Equip(slot) => self.equip(slot),
            Command::Remove(slot) => self.remove(slot),
            Command::Eat(slot) => self.eat(slot),
            Command::Quaff(slot) => self.quaff(slot),
            Command::Read(slot) => self.read(slot),
            Command::Zap(slot, aim) => self.zap(slot, aim),
            Command::Throw(slot, aim) => self.throw(slot, aim),
            Command::Memorise(slot, spell) => self.memorise(slot, spell),
            Command::Cast(spell, aim) => {
                require(self.player.spells.contains(&spell), Refusal::UnknownSpell)?;
                self.cast(spell, aim)
            }
            Command::Invoke(spell, aim) => {
                require(
                    self.staff_spells().any(|held| held == spell),
                    Refusal::UnknownSpell,
                )?;
                require(self.player.level() >= spell.level, Refusal::LevelTooLow)?;
                self.cast(spell, aim)
            }
            Command::Answer(answer) => self.answer(answer),
            Command::Reletter(from, to) => {
                self.carried(from)?;
                self.player.pack.swap(from, to);
                Ok(Took::NO_TIME)
            }
            Command::Enter(index) => self.enter_shop(index),
            Command::Buy(index) => self.buy(index),
            Command::Sell(slot) => self.sell(slot),
            Command::Appraise(slot) => self.appraise(slot),
            Command::Leave => self.leave_landing(),
            Command::Quit => {
                self.end(Fate::Quit);
                Ok(Took::NO_TIME)
            }
        }
    }

    /// So many ordinary actions.
    pub(super) fn turns(&self, turns: i32) -> Outcome {
        Ok(Took {
            turns,
            time: self.player.action_time(),
        })
    }

    pub(super) fn carried(&self, slot: Slot) -> Result<Item, Refusal> {
        self.player
            .pack
            .get(slot)
            .map(|carried| carried.item)
            .ok_or(Refusal::NoSuchItem)
    }
}
