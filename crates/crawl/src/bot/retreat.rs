//! What each way out of a fight costs: out of sight, off the level, or round a loop while wounds heal.

use super::{
    Bot,
    circuit::Round,
    fight::{Choice, Plan},
    flight::Stage,
    forecast::Fight,
    goals::{is_passing_through, wanted_level},
    scene::Scene,
    stakes::DEATH,
    survey::Ways,
    temper::Temper,
};
use crate::{Seen, rules::Place};

/// The least points for one more monster joining a chase.
const WAKING: f32 = 30.0;
/// The points for breaking off a fight with foes that cannot see the bot.
pub const UNFINISHED: f32 = 45.0;
/// The points for what a level holds.
const LEVEL: f32 = 85.0;
/// The points for each experience level short of what the next depth calls for.
const UNREADY: f32 = 25.0;
/// The same for a new character, who has everything to gain from the first levels.
const FIRST_LEVELS: f32 = 500.0;
/// The turns after which most of a level has been had.
const GLEANED: f32 = 1500.0;

/// Whether time alone would make the bot stronger.
pub fn is_recovering(fight: &Fight) -> bool {
    fight.peril() > 1.5
}

/// The points for one more monster joining the chase, when the bot has so much health.
pub fn price_of_waking(fight: &Fight, hp: f32) -> f32 {
    WAKING + 0.8 * fight.stakes.exposure(hp, fight.magic) + 0.6 * fight.rematches().min(250.0)
}

/// The points for the run to a stage, begun with so much health.
pub fn toll(fight: &Fight, stage: &Stage, hp: f32) -> f32 {
    let waking = stage.wakes.min(2.0) * price_of_waking(fight, hp - stage.harm.mean);
    stage.harm.risk(hp) + waking + 0.1 * stage.steps as f32
}

/// How many times worse than a rest it is to heal with some foes at heel.
pub fn circling(fight: &Fight) -> f32 {
    1.5 + 0.3 * fight.foes().len() as f32
}

impl Bot {
    /// The points for what is left to be had from the level.
    pub(super) fn worth_of_level(&self, seen: Seen) -> f32 {
        if is_passing_through(seen) {
            return 2.0;
        }
        let level = seen.player().level();
        let unready = (wanted_level(seen) - level).clamp(0, 8) as f32;
        let gleaned = (self.notes.stay(seen) as f32 / GLEANED).min(1.0);
        let young = FIRST_LEVELS / level.pow(2) as f32;
        young + (LEVEL + UNREADY * unready) * (1.0 - 0.6 * gleaned)
    }

    /// The points for more running, when it has led nowhere for a long time.
    pub(super) fn weariness(&self) -> f32 {
        0.5 * (self.notes.fled - 300).max(0) as f32
    }

    /// The points for leaving foes alive: they must be fought later, or given a part of the level.
    pub(super) fn grudge(&self, seen: Seen, fight: &Fight) -> f32 {
        let are_slow = fight.foes().iter().all(|foe| foe.speed < 0.85);
        let rematches = if are_slow { 0.4 } else { 1.05 } * fight.rematches();
        self.weariness() + 10.0 + rematches.min(0.8 * self.worth_of_level(seen))
    }

    /// The points for leaving the level now, with so many hit points.
    pub(super) fn cost_of_leaving(&self, seen: Seen, fight: &Fight, hp: f32) -> f32 {
        self.worth_of_level(seen) + 0.6 * fight.stakes.exposure(hp, fight.magic)
    }

    /// The points for running to a stage and leaving the level there, if that can be done.
    pub(super) fn cost_of_exit(
        &self,
        seen: Seen,
        fight: &Fight,
        stage: &Stage,
        hp: f32,
    ) -> Option<f32> {
        if !self.notes.exits.contains(&stage.pos) || !seen.can_reach_floor() {
            return None;
        }
        let left = hp - stage.harm.mean;
        let extra = if seen.place() == Place::ORB && !seen.player().has_orb() {
            DEATH * fight.sudden(1.0, left) - 100.0
        } else if self.is_way_on(seen, stage.pos) {
            0.0
        } else {
            100.0
        };
        let relief = (0.5 * self.weariness()).min(0.6 * self.worth_of_level(seen));
        Some(toll(fight, stage, hp) + self.cost_of_leaving(seen, fight, left) + extra - relief)
    }

    /// The stage at which foes that cannot see the bot would have lost it.
    pub(super) fn way_unseen(&self, fight: &Fight) -> Option<usize> {
        let clear = |stage: &Stage| {
            stage.harm.mean == 0.0
                && fight
                    .foes()
                    .iter()
                    .all(|foe| foe.pos.distance(stage.pos) > 4)
        };
        (fight.foes().iter().all(|foe| foe.blind))
            .then(|| {
                self.flight
                    .stages()
                    .find(|(_, stage)| stage.steps > 0 && clear(stage))
            })?
            .map(|(index, _)| index)
    }

    pub(super) fn offer_retreats(&self, scene: &Scene, ways: &Ways, choice: &mut Choice) {
        let fight = &scene.fight;
        let fighting = choice.cost;
        if let Some(Round { next, harm, wakes }) = &ways.round
            && is_recovering(fight)
        {
            let waking = wakes.min(2.0) * price_of_waking(fight, fight.hp);
            let healing =
                waking + circling(fight) * fight.stakes.peril(fight.hp - harm.mean, fight.magic);
            choice.offer(
                Plan::Circle(*next),
                harm.risk(fight.hp)
                    + healing
                    + Temper::of(scene.seen.player()).rematch * fight.rematches()
                    + 3.0,
            );
        }
        if ways.cells == 0 {
            return;
        }
        if let Some(index) = self.way_unseen(fight) {
            choice.offer(
                Plan::Flee(self.flight.way_to(index).collect()),
                fight.peril() + UNFINISHED,
            );
        }
        self.offer_places(scene, ways.cells, fighting, choice);
    }
}
