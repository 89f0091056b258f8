//! The enemies that are about: those in view, and those that are following just out of it.

use super::{
    chase::{Chaser, Ground},
    foe::Foe,
    tempo::{self, Tempo},
};
use crate::{
    Seen,
    content::Special,
    rules::{Actor, Command, Event, Mind, Monster, MonsterId, Pos},
};

/// The turns for which one that is out of sight is still expected.
const MEMORY: u64 = 15;
/// The turns without progress after which a fight is not worth going on with.
const FUTILE: u64 = 25;

pub struct Track {
    /// As it was last seen.
    pub monster: Monster,
    pub foe: Foe,
    pub tempo: Tempo,
    /// When it was first and last seen.
    pub met_at: u64,
    seen_at: u64,
    /// The least health that it has been seen with, and when that was.
    lowest: (i32, u64),
}

impl Track {
    /// Whether it does no harm and mends faster than the bot has been able to hurt it.
    pub fn is_futile(&self) -> bool {
        self.monster.species().has(Special::DrainingGaze) && self.seen_at > self.lowest.1 + FUTILE
    }
}

#[derive(Default)]
pub struct Tracks {
    pub all: Vec<Track>,
    turn: u64,
}

fn has_swung(seen: Seen, who: Actor) -> bool {
    seen.events().iter().any(|event| {
        matches!(*event, Event::Hit { attacker, .. }
            | Event::Missed { attacker, .. }
            | Event::Blocked { attacker }
            | Event::Devoured { who: attacker, .. } if attacker == who)
    })
}

impl Tracks {
    /// Returns the pursuers that have come to a stop, and where.
    pub fn update(
        &mut self,
        seen: Seen,
        ground: Ground,
        last: Option<Command>,
    ) -> Vec<(MonsterId, Pos)> {
        let (now, here) = (seen.turn(), seen.player().pos());
        let turns = now - std::mem::replace(&mut self.turn, now);
        let blow = matches!(last, Some(Command::Move(_))) && has_swung(seen, Actor::You);
        let nearest = self
            .all
            .iter()
            .map(|track| track.foe.pos.distance(here))
            .min();
        for track in &mut self.all {
            track.foe.in_view = false;
        }
        for monster in seen.monsters().filter(|monster| monster.is_threat()) {
            let old = self
                .all
                .iter()
                .position(|track| track.monster.id() == monster.id());
            let lowest = (old.map(|index| self.all[index].lowest))
                .filter(|&(hp, _)| hp <= monster.hp())
                .unwrap_or((monster.hp(), now));
            let met_at = old.map_or(now, |index| self.all[index].met_at);
            let tempo = old
                .map(|index| self.all.swap_remove(index))
                .map_or(Tempo::ANY, |old| {
                    let beside = monster.pos().distance(here) == 1;
                    let acted = old.foe.pos != monster.pos()
                        || (beside && has_swung(seen, Actor::Monster(monster.name())));
                    // One that stood still may only have had another in its way.
                    let sure = turns == 1
                        && old.seen_at + 1 == now
                        && (old.foe.pos != monster.pos()
                            || nearest == Some(monster.pos().distance(here)));
                    let gain = tempo::gain(seen, monster, blow) * turns as u32;
                    old.tempo.after(gain, sure.then_some(acted))
                });
            self.all.push(Track {
                monster: monster.clone(),
                foe: Foe::new(seen, monster, tempo.energy()),
                tempo,
                met_at,
                seen_at: now,
                lowest,
            });
        }
        let mut lost = Vec::new();
        self.all.retain_mut(|track| {
            let foe = &mut track.foe;
            if foe.in_view {
                return true;
            }
            let mut chaser = foe.chaser();
            chaser.advance(foe, turns as f32, here, ground, |_| false);
            (foe.pos, foe.target, foe.energy) = (chaser.pos, chaser.target, chaser.energy);
            foe.arrives = (foe.pos.distance(here) - 1).max(1) as f32 / foe.speed.max(1.0);
            track.tempo =
                (track.tempo).after(tempo::gain(seen, &track.monster, blow) * turns as u32, None);
            let hunts = track.monster.mind() == Mind::Hunting
                && !foe.flits
                && foe.speed > 0.0
                && !seen.sees(foe.pos);
            let follows =
                foe.target.is_some() && now < track.seen_at + MEMORY && foe.pos.distance(here) < 12;
            if hunts && !follows && !foe.blind {
                lost.push((track.monster.id(), foe.pos));
            }
            hunts && follows
        });
        lost
    }
}

impl Foe {
    pub fn chaser(&self) -> Chaser {
        Chaser {
            pos: self.pos,
            target: self.target.filter(|_| !self.asleep),
            energy: self.energy,
        }
    }
}
