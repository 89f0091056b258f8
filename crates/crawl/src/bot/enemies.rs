//! Which of the monsters that are about must be fought, and which can be walked past.

use super::{
    Bot,
    chase::Ground,
    foe::Foe,
    forecast::MOST_FOES,
    goals::is_passing_through,
    tracks::{Track, Tracks},
    worth,
};
use crate::{Seen, content::Special, rules::Command};

/// Turns without a hit before the bot gives up on enemies that will not close.
const PATIENCE: i32 = 35;
/// The turns of the first truce since a kill. Each after it is longer by as many.
const TRUCE: u64 = 30;
/// The least share of an experience level for which an unseen bot picks a fight.
const PRIZE: f32 = 0.03;

impl Bot {
    /// The enemies worth attending to, the nearest first.
    pub(super) fn enemies<'a>(&mut self, seen: Seen, tracks: &'a Tracks) -> Vec<&'a Track> {
        if tracks.all.is_empty() {
            return Vec::new();
        }
        let here = seen.player().pos();
        let is_at_peace = seen.turn() < self.notes.truce;
        let hunts = !is_at_peace
            && !is_passing_through(seen)
            && !self.needs_rest(seen)
            && self.supplies(seen) > 14_000;
        let mut enemies: Vec<&Track> = (tracks.all.iter())
            .filter(|track| self.heeds(seen, track))
            .collect();
        let notes = &self.notes;
        // What cannot follow is simply walked past.
        let walking = notes.goal.is_some()
            && matches!(notes.last, Some(Command::Move(_)))
            && notes.route.len() > 1;
        let is_aside = |track: &&Track| {
            track.foe.speed == 0.0
                && !track.monster.species().has(Special::Shy)
                && !notes.route.contains(&track.foe.pos)
        };
        if walking && enemies.iter().all(is_aside) {
            enemies.clear();
        }
        if enemies.is_empty() && hunts {
            enemies.extend(self.victim(seen, tracks));
        }
        enemies.sort_by_key(|track| here.distance(track.foe.pos));
        enemies.truncate(MOST_FOES);
        self.mind_stalemate(seen, &enemies);
        enemies
    }

    /// Whether a monster must be fought. If it need not be, the ground that it covers is noted.
    fn heeds(&mut self, seen: Seen, track: &Track) -> bool {
        let (here, foe, notes) = (seen.player().pos(), &track.foe, &mut self.notes);
        let distance = here.distance(foe.pos);
        let is_spared = seen.turn() < notes.truce
            && notes.spared.contains(&track.monster.id())
            && !(distance <= 3 && track.is_coming(seen));
        // One that will not step into view can be shot at leisure.
        let is_sitting =
            track.monster.species().has(Special::Shy) && distance <= 4 && !notes.resting;
        let keeps_off = is_spared
            || (foe.speed == 0.0 && !is_sitting)
            || (distance > 1 && Ground::from(notes.map(seen)).strands(foe, here));
        if (keeps_off || track.is_futile()) && foe.ranged > 0.0 && foe.in_view {
            notes.beware(foe.pos);
        }
        if foe.speed == 0.0 && foe.in_view {
            notes.give_berth(foe.pos);
        }
        foe.target.is_some() && !track.is_futile() && (distance == 1 || !keeps_off)
    }

    /// One who cannot be seen may pick a single victim, and finishes what it has begun.
    fn victim<'a>(&self, seen: Seen, tracks: &'a Tracks) -> Option<&'a Track> {
        let (here, ground) = (seen.player().pos(), Ground::from(self.notes.map(seen)));
        let victims = tracks.all.iter().filter(|Track { foe, monster, .. }| {
            foe.blind
                && foe.in_view
                && foe.speed > 0.0
                && worth::share_of_level(seen, monster) > PRIZE
                && !self.notes.lurking.is_feared(monster.id())
                && !ground.strands(foe, here)
        });
        victims.min_by_key(|Track { foe, .. }| {
            here.distance(foe.pos) - 3 * i32::from(foe.hp < foe.max_hp)
        })
    }

    /// Calls a truce when nobody has been struck for a long time.
    fn mind_stalemate(&mut self, seen: Seen, enemies: &[&Track]) {
        let notes = &mut self.notes;
        if enemies.is_empty()
            || notes
                .resolve
                .as_ref()
                .is_some_and(|resolve| seen.turn() < resolve.until)
        {
            return;
        }
        notes.stalemate += 1;
        if notes.stalemate > PATIENCE {
            notes.truces += 1;
            notes
                .spared
                .extend(enemies.iter().map(|track| track.monster.id()));
            (notes.stalemate, notes.truce) = (0, seen.turn() + TRUCE * notes.truces);
        }
    }
}

/// Those in view that shoot, and are not among the enemies.
pub fn turrets(tracks: &Tracks, enemies: &[&Track]) -> Vec<Foe> {
    let is_enemy = |track: &Track| {
        enemies
            .iter()
            .any(|enemy| enemy.monster.id() == track.monster.id())
    };
    (tracks.all.iter())
        .filter(|track| track.foe.in_view && track.foe.ranged > 0.0 && !is_enemy(track))
        .map(|track| track.foe)
        .collect()
}
