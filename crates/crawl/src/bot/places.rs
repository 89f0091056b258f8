//! What each cell within a run is good for: leaving, hiding, or a better fight.

use super::{
    Bot,
    chase::Chaser,
    fight::{Choice, Plan},
    flight::{Flight, Run, Stage},
    forecast::Fight,
    retreat::{is_recovering, toll},
    scene::{Scene, crossfire},
    shelter::may_shut,
    stakes::DEATH,
};
use crate::{
    Seen,
    content::Special,
    rules::{Command, Dir, Pos},
    travel::borders_unknown,
};

impl Bot {
    /// Weighs so many of the cells that the last search found, against the cost of `fighting` here.
    pub(super) fn offer_places(
        &self,
        scene: &Scene,
        cells: usize,
        fighting: f32,
        choice: &mut Choice,
    ) {
        let (seen, fight) = (scene.seen, &scene.fight);
        let run = Run::new(seen, &self.notes, fight.foes());
        let mut places = Places {
            bot: self,
            flight: &self.flight,
            scene,
            seen,
            fight,
            run,
            choice,
            fighting,
            standing: fight.cost(0.0),
        };
        let mut on_shore = fight.foes().iter().any(|foe| foe.speed == 0.0);
        let mut narrowest = fight.flanks.min(fight.foes().len());
        let mut under_fire = !scene.turrets.is_empty()
            || fight
                .foes()
                .iter()
                .any(|foe| foe.ranged > 0.3 * foe.melee && foe.arrives > 1.0);
        for (index, stage) in self.flight.stages().take(cells) {
            places.offer_exit(index, stage);
            places.offer_hiding(index, stage);
            places.offer_oven(index, stage);
            if (1..=16).contains(&stage.steps) {
                let chasers = || run.chasers(stage).iter().map(|chaser| chaser.pos);
                let flanks = if narrowest > 1 {
                    run.ground.flanks(stage.pos, chasers())
                } else {
                    1
                };
                let is_hidden = |pos| !run.ground.sees(pos, stage.pos);
                let covered = under_fire
                    && if scene.turrets.is_empty() {
                        chasers().all(is_hidden)
                    } else {
                        scene.turrets.iter().all(|foe| is_hidden(foe.pos))
                    };
                let ashore = on_shore && !self.notes.shore[stage.pos];
                on_shore &= !ashore;
                if flanks < narrowest || covered || ashore {
                    (narrowest, under_fire) = (narrowest.min(flanks), under_fire && !covered);
                    places.offer_stand(index, stage, fight.outs.escape);
                }
            }
        }
        if fighting > 900.0 && fight.outs.circling.is_none() && !run.is_outpaced() {
            places.offer_respite(cells);
        }
    }
}

/// Weighs the cells that could be run to.
struct Places<'a> {
    bot: &'a Bot,
    flight: &'a Flight,
    scene: &'a Scene<'a>,
    seen: Seen<'a>,
    fight: &'a Fight,
    run: Run<'a>,
    choice: &'a mut Choice,
    /// The cost of the best thing to do here, and of the plain forecast.
    fighting: f32,
    standing: f32,
}

impl Places<'_> {
    fn offer(&mut self, index: usize, plan: fn(Vec<Pos>) -> Plan, cost: f32) {
        if cost < self.choice.cost {
            self.choice
                .offer(plan(self.flight.way_to(index).collect()), cost);
        }
    }

    /// Leaving the level, at once or after trying the fight with a foot on the stair.
    fn offer_exit(&mut self, index: usize, stage: &Stage) {
        let (seen, fight) = (self.seen, self.fight);
        let Some(cost) = self.bot.cost_of_exit(seen, fight, stage, fight.hp) else {
            return;
        };
        self.offer(index, Plan::Leave, cost);
        let escape = self.bot.cost_of_leaving(seen, fight, fight.hp_at_brink());
        if stage.steps > 0 && escape < 0.8 * fight.outs.escape.unwrap_or(DEATH) {
            self.offer_stand(index, stage, Some(escape));
        }
    }

    /// Shutting a door on foes that stand in a flame.
    fn offer_oven(&mut self, index: usize, stage: &Stage) {
        match self.scene.oven(self.run, stage) {
            Some((cost, plan)) if stage.steps == 0 => self.choice.offer(plan, cost),
            Some((cost, _)) => self.offer(index, Plan::Stand, cost + 1.0),
            None => {}
        }
    }

    /// The fight as it would stand at a stage.
    fn fight_at(&self, stage: &Stage) -> Fight {
        let (run, mut then) = (self.run, *self.fight);
        let chasers = run.chasers(stage);
        then.hp =
            (then.hp - stage.harm.mean - 0.5 * then.crossfire.0 * stage.steps as f32).max(1.0);
        then.crossfire = crossfire(
            self.scene
                .turrets
                .iter()
                .filter(|foe| run.ground.sees(foe.pos, stage.pos)),
        );
        then.flanks = run
            .ground
            .flanks(stage.pos, chasers.iter().map(|chaser| chaser.pos));
        for ((foe, chaser), monster) in then
            .foes_mut()
            .iter_mut()
            .zip(chasers)
            .zip(self.scene.monsters())
        {
            let hidden = !run.ground.sees(chaser.pos, stage.pos);
            let gap = (chaser.pos.distance(stage.pos) - 1).min(if hidden { 1 } else { 5 });
            if foe.speed == 0.0
                && !monster.species().has(Special::Shy)
                && chaser.pos.distance(stage.pos) > 1
                && (hidden || foe.ranged == 0.0)
            {
                foe.hp = 0.0;
            }
            (foe.arrives, foe.burn) = (gap as f32 / foe.speed.max(1.0), 0.0);
        }
        then
    }

    /// Fighting somewhere else.
    fn offer_stand(&mut self, index: usize, stage: &Stage, escape: Option<f32>) {
        let mut then = self.fight_at(stage);
        then.outs.escape = escape;
        // The two places are reckoned more roughly than the next blow is, so only their ratio counts.
        let plain = then.cost(0.0);
        let burning = self
            .scene
            .with_flame(then)
            .map_or(plain, |(then, price)| price + then.cost(1.0));
        let cost = plain.min(burning) * (self.fighting / self.standing).max(1.0) * 0.96;
        self.offer(
            index,
            Plan::Stand,
            cost + toll(self.fight, stage, self.fight.hp) + 0.5,
        );
    }

    /// Being left alone, round a corner or behind a door.
    fn offer_hiding(&mut self, index: usize, stage: &Stage) {
        let (seen, fight, run) = (self.seen, self.fight, self.run);
        let peril = fight.stakes.peril(fight.hp - stage.harm.mean, fight.magic);
        let arrival = toll(fight, stage, fight.hp) + peril;
        let rid = arrival + self.bot.grudge(seen, fight);
        if rid.min(arrival + fight.rematches()) >= self.choice.cost {
            return;
        }
        let is_close = |chaser: &Chaser| {
            chaser.pos.distance(stage.pos) == 1 && chaser.target == Some(stage.pos)
        };
        if run.chasers(stage).iter().any(is_close) {
            return;
        }
        if run.shakes_off(stage) {
            // They are left waiting close by.
            let cost = rid + 0.3 * peril;
            if stage.steps == 0 {
                self.choice.offer(Plan::Hide(Command::Wait), cost);
            } else {
                self.offer(index, Plan::Flee, cost);
            }
        }
        for dir in Dir::ALL {
            let door = stage.pos.step(dir);
            if !may_shut(seen, door) || run.chasers(stage).iter().any(|chaser| chaser.pos == door) {
                continue;
            }
            let (shut, after) = run.behind(door, *stage);
            if after.harm.mean > stage.harm.mean || !shut.has_escaped(&after) {
                continue;
            }
            // A door that is opened can be shut again, unless a second foe steps in at once.
            let pace: f32 = (fight.foes().iter())
                .filter(|foe| foe.passes_doors)
                .map(|foe| if foe.eats_doors { 9.0 } else { foe.speed })
                .sum();
            let cost = match pace {
                0.0 => rid,
                ..=1.0 if is_recovering(fight) && seen.player().food() > 1200 => {
                    arrival + 0.2 * peril + fight.rematches()
                }
                _ => continue,
            };
            if stage.steps == 0 {
                self.choice.offer(Plan::Hide(Command::Close(dir)), cost);
            } else {
                self.offer(index, Plan::Flee, cost);
            }
        }
    }

    /// A run that ends only puts the fight off, but there may be a way out beyond what was searched.
    fn offer_respite(&mut self, cells: usize) {
        let (fight, map) = (self.fight, self.run.ground.map);
        let last = self.flight.stages().take(cells).count().saturating_sub(8);
        let hope = 0.3;
        let open = (self.flight.stages().take(cells).enumerate())
            .filter(|&(rank, (_, stage))| {
                stage.steps > 0
                    && ((rank >= last && last + 8 >= cells) || borders_unknown(map, stage.pos))
            })
            .map(|(_, found)| found);
        let cost = |stage: &Stage| {
            let toll = toll(fight, stage, fight.hp);
            let unknown = if borders_unknown(map, stage.pos) {
                0.6
            } else {
                1.0
            };
            toll + (1.0 - toll / DEATH).max(0.3) * self.fighting * (1.0 - hope * unknown)
        };
        if let Some((cost, index)) = open
            .map(|(index, stage)| (cost(stage), index))
            .min_by(|a, b| a.0.total_cmp(&b.0))
        {
            self.offer(index, Plan::Flee, cost);
        }
    }
}
