//! Striking a slow monster only on the turns that it loses.
//!
//! A monster saves up its speed each turn and acts when it has ten. What it has saved cannot be
//! seen, but anyone who counts its steps soon knows. The bot keeps the set of amounts that fit what
//! it has watched, strikes when none of them would let the monster answer, and otherwise steps back.

use crate::{
    Seen,
    rules::{Actor, Command, Event, Monster, MonsterId, Pos},
};

/// One bit for each amount, from 0 to 9.
const ANY: u16 = 0x3ff;

#[derive(Clone, Copy, Default)]
pub struct Tempo {
    watched: Option<(MonsterId, Pos, u64)>,
    saved: u16,
}

/// What a monster saves while the player does something, a blow or anything else.
fn gain(seen: Seen, monster: &Monster, blow: bool) -> i32 {
    let me = seen.player();
    let time = if blow {
        me.blow_time()
    } else {
        me.action_time()
    };
    (monster.speed()
        * (time
            / if me.has(crate::content::Status::Haste) {
                2
            } else {
                1
            })
        / 10)
        .min(10)
}

impl Tempo {
    pub fn watch(&mut self, seen: Seen, monster: &Monster, last: Option<Command>) {
        let before = self
            .watched
            .replace((monster.id(), monster.pos(), seen.turn()));
        let Some((_, was, _)) =
            before.filter(|&(id, _, turn)| id == monster.id() && turn + 1 == seen.turn())
        else {
            self.saved = ANY;
            return;
        };
        let did = |who: Actor| {
            seen.events().iter().any(|event| matches!(*event, Event::Hit { attacker, .. } | Event::Missed { attacker, .. } | Event::Blocked { attacker } | Event::Devoured { who: attacker, .. } if attacker == who))
        };
        let after = u32::from(self.saved)
            << gain(
                seen,
                monster,
                matches!(last, Some(Command::Move(_))) && did(Actor::You),
            );
        let fitting = (if was != monster.pos() || did(Actor::Monster(monster.name())) {
            after >> 10
        } else {
            after
        }) as u16
            & ANY;
        self.saved = if fitting == 0 { ANY } else { fitting };
    }

    /// Whether the monster is sure to do nothing in reply.
    pub fn is_opening(self, seen: Seen, monster: &Monster, blow: bool) -> bool {
        u32::from(self.saved) << gain(seen, monster, blow) >> 10 == 0
    }
}
