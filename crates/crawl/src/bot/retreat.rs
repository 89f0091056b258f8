//! Ways out of a fight: to a narrow place, off the level, or round a loop while wounds heal.

use super::{
    Bot,
    fight::{Choice, Plan},
    flight::{flanks, station},
    roam::{is_passing_through, wanted_level},
    scene::Scene,
    shelter::shut_door,
};
use crate::{
    Seen,
    content::*,
    rules::{Place, Player},
    travel::borders_unknown,
};

/// Whether time alone would make the bot stronger.
fn is_recovering(me: &Player) -> bool {
    let drained =
        me.class() == Class::Wizard && me.magic() * 10 < me.max_magic() * 7 && me.level() < 5;
    me.hp() * 10 < me.max_hp() * 9 || drained
}

/// Whether there is a crowd, and room for it to strike together.
fn is_outnumbered(scene: &Scene) -> bool {
    scene.fight.foes().len().min(scene.fight.flanks) > 1
}

impl Bot {
    /// The points for leaving the level now, with so many hit points.
    fn cost_of_leaving(&self, seen: Seen, hp: f32, urgent: bool) -> f32 {
        let wounds = 1.0 - (hp / seen.player().max_hp() as f32).max(0.0);
        let unready = (wanted_level(seen) - seen.player().level()).clamp(0, 4) as f32;
        let early = if is_passing_through(seen) {
            0.0
        } else {
            (110.0 + 50.0 * unready)
                * if urgent || self.notes.fled > 200 {
                    1.0
                } else {
                    3.0
                }
        };
        early + 300.0 * wounds * wounds
    }

    /// The points for running round in circles, when fighting would cost so many. With one foe at a
    /// time the bot can fight on until the last moment and still run, so then it is slow to start.
    fn cost_of_running(&self, scene: &Scene, fighting: f32) -> f32 {
        let (me, foes) = (scene.seen.player(), scene.fight.foes());
        let toil = match (is_recovering(me), is_outnumbered(scene)) {
            (true, _) if scene.is_urgent() => 25.0,
            (true, _) if self.notes.dancing => 60.0,
            (true, _) if me.level() < 4 && scene.is_fresh() => 150.0,
            (true, true) => 200.0,
            _ => 900.0,
        } + if is_passing_through(scene.seen) {
            30.0f32
        } else {
            0.0
        };
        // A slow band can be kept at arm's length and shot.
        let lead = foes[0];
        let can_shoot = lead.attacks[0].damage > 0.0 || lead.attacks[1].damage > 0.0;
        let skirmish = can_shoot
            && foes.len() > 1
            && lead.arrives == 0.0
            && lead.melee > 1.0
            && foes.iter().all(|foe| foe.speed > 0.0 && foe.speed < 0.85);
        if skirmish {
            toil.min(fighting - 0.01)
        } else {
            toil
        }
    }

    pub(super) fn offer_retreats(&mut self, scene: &Scene, choice: &mut Choice) {
        let (seen, foes, me) = (scene.seen, scene.fight.foes(), scene.seen.player());
        let toil = self.cost_of_running(scene, choice.cost);
        let beasts = scene.monsters.iter().all(|monster| {
            monster.species().item_use == ItemUse::Nothing
                && !monster.species().has(Special::Devours)
        });
        let bars_all = |door| {
            foes.iter()
                .all(|foe| foe.arrives > 0.0 && station(seen.map(), foe.pos, me.pos()) == door)
        };
        if beasts
            && is_recovering(me)
            && let Some(close) = shut_door(seen, bars_all)
        {
            choice.offer(Plan::Do(close), 30.0);
        }
        let fighting = choice.cost;
        if fighting > toil
            && !me.has(Status::Confusion)
            && me.food() > 1500
            && let Some(way) = self.flight.outrun(seen, self.notes.map(seen), foes, |pos| {
                self.notes.trodden[pos]
            })
        {
            choice.offer(Plan::Run { way, linger: 0 }, toil);
        }
        self.offer_places(scene, choice, fighting, toil);
    }

    /// The best place to run to: a stair, a narrow place, or just the furthest.
    fn offer_places(&mut self, scene: &Scene, choice: &mut Choice, fighting: f32, toil: f32) {
        let (seen, fight, me, urgent) = (
            scene.seen,
            &scene.fight,
            scene.seen.player(),
            scene.is_urgent(),
        );
        let exit_known = is_passing_through(seen) && !self.notes.exits.is_empty();
        let cells = match () {
            () if me.has(Status::Confusion) => 1,
            () if choice.cost > 60.0 || exit_known => 300,
            () if is_outnumbered(scene) => 60,
            () => return,
        };
        let mut flight = std::mem::take(&mut self.flight);
        let map = self.notes.map(seen);
        let (mut narrowest, mut best) = (fight.flanks.min(fight.foes().len()), (0, 0, choice.cost));
        let mut offer = |index, linger, cost: f32| {
            best = if cost < best.2 {
                (index, linger, cost)
            } else {
                best
            }
        };
        flight.explore(seen, map, fight.foes(), cells, |index, stage| {
            let (hp, toll) = (fight.hp - stage.harm.mean, || {
                stage.harm.risk(fight.hp) + stage.harm.mean * fight.hp_price
            });
            if self.notes.exits.contains(&stage.pos) && seen.can_reach_floor() {
                let orb = seen.place() == Place::ORB && !me.has_orb();
                let detour = if orb || self.is_way_on(seen, stage.pos) {
                    0.0
                } else {
                    150.0
                };
                let grab = if orb {
                    fight.harm_within(1.0).risk(hp) - 100.0
                } else {
                    0.0
                };
                offer(
                    index,
                    0,
                    toll()
                        + self.cost_of_leaving(seen, hp, urgent)
                        + detour
                        + grab
                        + 0.3 * stage.steps as f32,
                );
            }
            if narrowest > 1 && (1..=10).contains(&stage.steps) {
                let chasers = stage
                    .chasers
                    .iter()
                    .take(fight.foes().len())
                    .map(|chaser| chaser.0);
                let flanks = flanks(map, stage.pos, chasers.clone());
                if flanks < narrowest {
                    narrowest = flanks;
                    let mut then = *fight;
                    (then.hp, then.flanks) = (hp, flanks);
                    for (foe, pos) in then.foes_mut().iter_mut().zip(chasers) {
                        (foe.arrives, foe.burn) = (
                            (pos.distance(stage.pos) - 1).min(3) as f32 / foe.speed.max(1.0),
                            0.0,
                        );
                    }
                    offer(
                        index,
                        5,
                        then.cost(0.0) + toll() + 0.5 + 0.1 * stage.steps as f32,
                    );
                }
            }
            if stage.steps >= 4 && fighting > toil {
                // A run that ends only puts the fight off, unless the unknown has more room in it.
                let room = stage.steps as f32
                    + if borders_unknown(map, stage.pos) {
                        15.0
                    } else {
                        0.0
                    };
                offer(
                    index,
                    0,
                    toll()
                        + toil
                        + (fighting + 50.0) * (14.0 / room).min(1.0)
                        + 6.0 * stage.harm.mean * fight.hp_price,
                );
            }
        });
        let (index, linger, cost) = best;
        if cost < choice.cost {
            choice.offer(
                Plan::Run {
                    way: flight.way_to(index).collect(),
                    linger,
                },
                cost,
            );
        }
        self.flight = flight;
    }
}
