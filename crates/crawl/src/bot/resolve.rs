//! Keeping to a run once it is begun. Weighing everything at each step is slow, and makes the bot
//! dither between two ways that are nearly as good.

use super::{Bot, flight::Run, foe::Foe, scene::Scene, tracks::Track};
use crate::{
    Seen,
    rules::{Command, Pos},
};

/// The turns for which any run is kept to.
const LEAST_TURNS: usize = 4;
/// A way of more cells than this is kept to until its end.
const LONG_WAY: usize = 25;

/// A run that has been settled on.
pub struct Resolve {
    pub until: u64,
    /// How many were following, and the bot's health, when it began.
    foes: usize,
    hp: i32,
    /// The cells that are left, the last first. There are none if it is round a loop.
    way: Option<Vec<Pos>>,
}

impl Bot {
    /// Settles on a run along a way, or round the loop.
    pub(super) fn resolve(&mut self, scene: &Scene, way: Option<Vec<Pos>>) {
        let turns = (way.as_ref().map(Vec::len))
            .filter(|&cells| cells > LONG_WAY)
            .unwrap_or(LEAST_TURNS);
        self.notes.resolve = Some(Resolve {
            until: scene.seen.turn() + turns as u64,
            foes: scene.fight.foes().len(),
            hp: scene.seen.player().hp(),
            way,
        });
        self.notes.fled += 1;
    }

    /// The next step of the run, while nothing has changed for the worse.
    pub(super) fn keep_running(&mut self, seen: Seen, enemies: &[&Track]) -> Option<Command> {
        let mut resolve = self.notes.resolve.take().filter(|resolve| {
            seen.turn() < resolve.until
                && enemies.len() <= resolve.foes
                && seen.player().hp() >= resolve.hp
                && !enemies.iter().any(|track| track.foe.flits)
        })?;
        let foes: Vec<Foe> = enemies.iter().map(|track| track.foe).collect();
        let run = Run::new(seen, &self.notes, &foes);
        let next = match &mut resolve.way {
            Some(way) => {
                way.pop_if(|next| *next == seen.player().pos());
                run.next_on(way)?
            }
            None => {
                self.circuit
                    .resume(run)
                    .filter(|round| round.harm.mean == 0.0)?
                    .next
            }
        };
        self.notes.resolve = Some(resolve);
        self.notes.fled += 1;
        Some(self.step_to(seen, next))
    }
}
