//! The enemies that are about: those in view, and those that are following just out of it.

use std::cmp::Reverse;

use super::{
    chase::{Chaser, Ground},
    foe::Foe,
    tempo::{self, Doings, Tempo},
    threat,
};
use crate::{
    Seen,
    content::{Special, Species},
    rules::{Actor, Change, Command, Event, Mind, Monster, MonsterId, Pos},
};

/// The turns for which one that is out of sight is still expected.
const MEMORY: u64 = 9;
/// The turns without progress after which a fight is not worth going on with.
const FUTILE: u64 = 25;

/// The actions that paralysis still takes from a monster when it is first seen.
pub const HELD: f32 = 6.5;

pub struct Track {
    /// As it was last seen.
    pub monster: Monster,
    pub foe: Foe,
    pub tempo: Tempo,
    /// When it was first and last seen.
    pub met_at: u64,
    seen_at: u64,
    /// When it was last seen to come nearer.
    came_at: u64,
    /// Whether its weapon has been found to drain.
    drains: bool,
    /// When its paralysis ends.
    held_until: u64,
    /// The least health that it has been seen with, and when that was.
    lowest: (i32, u64),
}

/// What the bot did since the last look.
#[derive(Clone, Copy)]
struct Lapse {
    turns: u64,
    /// Whether it struck a blow, which takes longer, and where it struck or shot.
    blow: bool,
    aim: Option<Pos>,
}

impl Lapse {
    /// The energy that it gave a monster.
    fn gain(self, seen: Seen, monster: &Monster) -> i32 {
        tempo::gain(seen, monster, self.blow) * self.turns as i32
    }
}

impl Track {
    /// The track of a monster in view, with what was known of it before.
    fn of(seen: Seen, monster: &Monster, old: Option<&Self>, lapse: Lapse) -> Self {
        let (now, here, pos) = (seen.turn(), seen.player().pos(), monster.pos());
        let tempo = old.map_or(Tempo::ANY, |old| {
            let watched = lapse.turns == 1 && old.seen_at + 1 == now;
            let doings = watched
                .then(|| doings(seen, monster, old.foe.pos))
                .flatten();
            old.tempo.after(lapse.gain(seen, monster), doings)
        });
        let struck = pos.distance(here) == 1 && swings(seen, Actor::Monster(monster.name())) > 0;
        let mut foe = Foe::new(seen, monster, tempo, struck);
        let held_until = match old {
            Some(old) if old.held_until > now || !monster.is_paralysed() => old.held_until,
            _ if monster.is_paralysed() => now + (HELD / foe.speed.max(0.3)) as u64,
            _ => now,
        };
        foe.stunned = held_until.saturating_sub(now) as f32;
        let drain = Event::Changed {
            who: Actor::You,
            change: Change::Drained,
        };
        let drains = old.is_some_and(|old| old.drains)
            || (struck
                && seen.events().contains(&drain)
                && threat::has_runed_weapon(seen, monster));
        if drains {
            foe.blight += threat::LEVEL_LOST * seen.odds_from(monster).to_hit;
        }
        if foe.blind {
            // It makes for where the player last gave themselves away.
            let knows = monster.mind() == Mind::Hunting
                && old.is_some_and(|old| {
                    lapse.aim == Some(old.foe.pos) || old.foe.target == Some(here)
                });
            foe.target = (knows || struck).then_some(here);
        }
        // A death may have cleared its way.
        let is_freed = seen
            .events()
            .iter()
            .any(|event| matches!(event, Event::Killed(_)));
        let is_no_nearer = |old: &&Self| {
            !is_freed
                && pos.distance(here) > 1
                && old.foe.pos.distance_squared(here) <= pos.distance_squared(here)
        };
        Self {
            monster: monster.clone(),
            foe,
            tempo,
            met_at: old.map_or(now, |old| old.met_at),
            seen_at: now,
            came_at: old.filter(is_no_nearer).map_or(now, |old| old.came_at),
            drains,
            held_until,
            lowest: (old.map(|old| old.lowest))
                .filter(|&(hp, _)| hp <= monster.hp())
                .unwrap_or((monster.hp(), now)),
        }
    }

    /// Moves one that is out of view to where it should be by now.
    fn reckon(&mut self, seen: Seen, ground: Ground, lapse: Lapse) {
        let (here, foe) = (seen.player().pos(), &mut self.foe);
        let mut chaser = foe.chaser();
        // Where it was may now be in view, and empty.
        if seen.sees(chaser.pos)
            && let Some(behind) = (chaser.pos.neighbours().into_iter())
                .filter(|&pos| pos.is_inside() && !seen.sees(pos) && !ground.is_solid(pos))
                .min_by_key(|pos| pos.distance_squared(here))
        {
            chaser.pos = behind;
        }
        // It has not been seen to come out, so it is held up somewhere behind.
        chaser.advance(foe, lapse.turns as f32, here, ground, |pos| seen.sees(pos));
        (foe.pos, foe.target, foe.energy) = (chaser.pos, chaser.target, chaser.energy);
        foe.arrives = (foe.pos.distance(here) - 1).max(1) as f32 / foe.speed.max(1.0);
        self.tempo = self.tempo.after(lapse.gain(seen, &self.monster), None);
    }

    /// Whether it has just been seen with less health than ever before.
    pub fn is_yielding(&self, seen: Seen) -> bool {
        self.lowest.1 == seen.turn() && self.met_at < seen.turn()
    }

    /// Whether it has had several actions in which to come nearer, and has not.
    pub fn is_stalled(&self, seen: Seen) -> bool {
        self.still_for(seen) as f32 * self.foe.speed.min(1.0) >= 3.0 || self.foe.speed < 0.25
    }

    /// Whether it has just come nearer.
    pub fn is_coming(&self, seen: Seen) -> bool {
        self.came_at == seen.turn() && self.met_at < seen.turn()
    }

    /// The turns for which it has come no nearer.
    pub fn still_for(&self, seen: Seen) -> u64 {
        seen.turn() - self.came_at
    }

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

/// An illusion looks like the real thing, but for its one hit point.
fn is_illusion(monster: &Monster) -> bool {
    monster.species() == Species::Rakshasa && monster.max_hp() == 1
}

/// How many blows someone has just struck.
fn swings(seen: Seen, who: Actor) -> i32 {
    let is_swing = |event: &&Event| match **event {
        Event::Hit { attacker, .. }
        | Event::Missed { attacker, .. }
        | Event::Blocked { attacker } => attacker == who,
        _ => false,
    };
    seen.events().iter().filter(is_swing).count() as i32
}

/// What a monster has done since it was seen in a cell a turn ago, if that is plain to see.
fn doings(seen: Seen, monster: &Monster, from: Pos) -> Option<Doings> {
    let (here, who) = (seen.player().pos(), Actor::Monster(monster.name()));
    let beside = |other: &Monster| other.pos().distance(here) == 1;
    let attacks = if beside(monster) {
        swings(seen, who) / monster.attacks().count().max(1) as i32
    } else {
        0
    };
    let has_twin = seen
        .monsters()
        .any(|other| other.id() != monster.id() && other.name() == monster.name() && beside(other));
    let is_busy = seen.events().iter().any(|event| match *event {
        Event::Took { who: other, .. }
        | Event::Threw { who: other, .. }
        | Event::Devoured { who: other, .. } => other == who,
        _ => false,
    });
    // One that stood still may only have had another in its way.
    let is_held_up = from == monster.pos()
        && seen
            .monsters()
            .any(|other| other.pos().distance(here) < from.distance(here));
    let is_unclear = is_busy || is_held_up || (has_twin && attacks > 0);
    (!is_unclear).then(|| Doings {
        steps: from.distance(monster.pos()),
        attacks,
        lag: threat::lag(seen, monster),
    })
}

/// The cell at which a command struck or shot.
fn aimed_at(here: Pos, command: Option<Command>) -> Option<Pos> {
    match command? {
        Command::Move(dir) => Some(here.step(dir)),
        Command::Cast(_, aim) => aim.map(|aim| aim.at),
        Command::Zap(_, aim) | Command::Throw(_, aim) => Some(aim.at),
        _ => None,
    }
}

impl Tracks {
    /// Forgets those that were seen to die or vanish. Of several alike that are missing, it is the weakest.
    fn bury(&mut self, seen: Seen) {
        for event in seen.events() {
            let (Event::Killed(who)
            | Event::Changed {
                who,
                change: Change::Died | Change::Teleported | Change::Vanished,
            }) = *event
            else {
                continue;
            };
            let missing = (self.all.iter().enumerate())
                .filter(|(_, track)| {
                    !track.foe.in_view && Actor::Monster(track.monster.name()) == who
                })
                .min_by_key(|(_, track)| (Reverse(track.seen_at), track.monster.hp()));
            if let Some((index, _)) = missing {
                self.all.swap_remove(index);
            }
        }
    }

    /// Returns the pursuers that have come to a stop, and where.
    pub fn update(
        &mut self,
        seen: Seen,
        ground: Ground,
        last: Option<Command>,
    ) -> Vec<(MonsterId, Pos)> {
        let lapse = Lapse {
            turns: seen.turn() - std::mem::replace(&mut self.turn, seen.turn()),
            blow: matches!(last, Some(Command::Move(_))) && swings(seen, Actor::You) > 0,
            aim: aimed_at(seen.player().pos(), last),
        };
        for track in &mut self.all {
            track.foe.in_view = false;
        }
        for monster in seen
            .monsters()
            .filter(|monster| monster.is_threat() && !is_illusion(monster))
        {
            let index = (self.all.iter()).position(|track| track.monster.id() == monster.id());
            let old = index.map(|index| self.all.swap_remove(index));
            self.all.push(Track::of(seen, monster, old.as_ref(), lapse));
        }
        self.bury(seen);
        let mut lost = Vec::new();
        self.all.retain_mut(|track| {
            if track.foe.in_view {
                return true;
            }
            track.reckon(seen, ground, lapse);
            let foe = &track.foe;
            let is_hidden = !seen.sees(foe.pos);
            let hunts = track.monster.mind() == Mind::Hunting && !foe.flits && foe.speed > 0.0;
            let follows = foe.target.is_some()
                && seen.turn() < track.seen_at + MEMORY
                && foe.pos.distance(seen.player().pos()) < 12;
            if is_hidden && (hunts || foe.blind) && !follows {
                lost.push((track.monster.id(), foe.pos));
            }
            is_hidden && hunts && follows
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
