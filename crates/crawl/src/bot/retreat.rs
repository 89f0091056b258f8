//! Ways out of a fight: to a narrow place, behind a door, out of sight, off the level, or round a
//! loop while wounds heal.

use super::{
    Bot,
    circuit::Round,
    fight::{Choice, Plan},
    flight::{Run, Stage},
    foe::Foe,
    forecast::Fight,
    roam::{is_passing_through, wanted_level},
    scene::Scene,
    stakes::DEATH,
};
use crate::{
    Seen,
    content::*,
    rules::{Place, Pos},
};

/// The least points for one more monster joining a chase.
const WAKING: f32 = 30.0;
/// The points for what a level holds.
const LEVEL: f32 = 60.0;
/// The points for each experience level short of what the next depth calls for.
const UNREADY: f32 = 25.0;
/// The same for a new character, who has everything to gain from the first levels.
const FIRST_LEVELS: f32 = 500.0;
/// The turns after which most of a level has been had.
const GLEANED: f32 = 1500.0;

/// The ways out that were found.
#[derive(Default)]
pub struct Ways {
    pub round: Option<Round>,
    /// A safe step back from a slow foe.
    pub sidestep: Option<Pos>,
    /// How many of the cells around are worth weighing.
    cells: usize,
}

/// Whether time alone would make the bot stronger.
pub fn is_recovering(fight: &Fight) -> bool {
    fight.peril() > 1.5
}

/// Whether there is a crowd, and room for it to strike together.
fn is_outnumbered(fight: &Fight) -> bool {
    fight.foes().len().min(fight.flanks) > 1
}

/// The points for one more monster joining the chase, when the bot has so much health.
fn price_of_waking(fight: &Fight, hp: f32) -> f32 {
    WAKING + 0.8 * fight.stakes.exposure(hp, fight.magic) + 0.6 * fight.rematches().min(250.0)
}

/// The points for the run to a stage, begun with so much health.
pub fn toll(fight: &Fight, stage: &Stage, hp: f32) -> f32 {
    let waking = stage.wakes.min(2.0) * price_of_waking(fight, hp - stage.harm.mean);
    stage.harm.risk(hp) + waking + 0.1 * stage.steps as f32
}

/// How many times worse than a rest it is to heal with some foes at heel.
fn circling(fight: &Fight) -> f32 {
    1.2 + 0.3 * fight.foes().len() as f32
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
        self.weariness() + 10.0 + fight.rematches().min(0.8 * self.worth_of_level(seen))
    }

    /// The points for leaving the level now, with so many hit points.
    pub(super) fn cost_of_leaving(&self, seen: Seen, fight: &Fight, hp: f32) -> f32 {
        self.worth_of_level(seen) + fight.stakes.exposure(hp, fight.magic)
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
            DEATH * fight.burst(1.0).reaches(left) - 100.0
        } else if self.is_way_on(seen, stage.pos) {
            0.0
        } else {
            100.0
        };
        Some(toll(fight, stage, hp) + self.cost_of_leaving(seen, fight, left) + extra)
    }

    /// Looks for ways out, as far as the danger calls for, and lets the forecast count on them.
    pub(super) fn survey(&mut self, scene: &mut Scene) -> Ways {
        let (seen, me) = (scene.seen, scene.seen.player());
        let (danger, mut ways) = (scene.fight.danger(), Ways::default());
        let hurried = is_passing_through(seen) && !self.notes.exits.is_empty();
        let costly = danger > 0.02 || scene.fight.cost(0.0) > scene.fight.peril() + 15.0;
        let circling = circling(&scene.fight);
        scene.fight.weigh_rematches(circling);
        let fight = &scene.fight;
        // Bats soon wander off, so a loop is planned without them.
        let steady: Vec<Foe> = fight
            .foes()
            .iter()
            .filter(|foe| !foe.flits)
            .copied()
            .collect();
        let run = Run::new(seen, &self.notes, &steady);
        let may_circle = !steady.is_empty() && !me.has(Status::Confusion) && me.food() > 1200;
        if may_circle && (costly || scene.is_slow()) && (scene.is_slow() || !run.is_outpaced()) {
            ways.round = self.circuit.resume(run).filter(|round| round.wakes < 0.6);
            if ways.round.is_none() && costly {
                self.flight
                    .explore(run, if danger > 0.05 { 150 } else { 60 });
                ways.round = self.circuit.choose(run, &self.flight);
            }
            if scene.is_slow() {
                let limit = 0.3 + 4.0 * danger;
                ways.sidestep = ways
                    .round
                    .filter(|round| round.harm.mean == 0.0 && round.wakes < limit)
                    .map(|round| round.next)
                    .or_else(|| {
                        self.flight.explore(run, 40);
                        let (index, _) = (self.flight.stages()).find(|(_, stage)| {
                            stage.steps >= 8 && stage.harm.mean == 0.0 && stage.wakes < limit
                        })?;
                        self.flight.way_to(index).last()
                    });
            }
        }
        if let Some(Round { harm, .. }) = &mut ways.round {
            for bat in fight.foes().iter().filter(|foe| foe.flits) {
                harm.add(8.0 * bat.melee, bat.blow);
            }
        }
        let cells = match () {
            () if me.has(Status::Confusion) => 1,
            () if danger > 0.15 || hurried => 200,
            () if costly => 60,
            () if is_outnumbered(fight) => 40,
            () => 0,
        };
        ways.cells = cells;
        self.flight
            .explore(Run::new(seen, &self.notes, fight.foes()), cells);
        let low = fight.hp_at_brink();
        let exits = (self.flight.stages().take(cells))
            .filter_map(|(_, stage)| self.cost_of_exit(seen, fight, stage, low));
        let hidden = (fight.foes().iter().all(|foe| foe.blind))
            .then(|| fight.stakes.peril(low, fight.magic) + self.grudge(seen, fight));
        let escape = exits
            .chain(hidden)
            .chain(fight.outs.escape)
            .reduce(f32::min);
        let round = ways.round.filter(|round| round.harm.mean == 0.0);
        let waking = round.map(|round| round.wakes.min(2.0) * price_of_waking(fight, low));
        scene.fight.outs.escape = escape;
        scene.fight.outs.circling = waking.map(|waking| (circling, waking));
        ways
    }

    pub(super) fn offer_retreats(&self, scene: &Scene, ways: &Ways, choice: &mut Choice) {
        let (seen, fight) = (scene.seen, &scene.fight);
        let fighting = choice.cost;
        if let Some(Round { next, harm, wakes }) = &ways.round
            && is_recovering(fight)
        {
            let waking = wakes.min(2.0) * price_of_waking(fight, fight.hp);
            let healing =
                waking + circling(fight) * fight.stakes.peril(fight.hp - harm.mean, fight.magic);
            choice.offer(
                Plan::Circle(*next),
                harm.risk(fight.hp) + healing + fight.rematches() + 3.0 + self.weariness(),
            );
        }
        if ways.cells == 0 {
            return;
        }
        self.offer_places(seen, fight, ways.cells, fighting, choice);
    }
}
