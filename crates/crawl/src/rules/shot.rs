//! Everything that flies along a line, whoever sends it: bolts, breath, arrows and enchantments.
//!
//! A shot follows one of the digital lines of `sight` through the cell aimed at, and on beyond it.
//! Of the lines that reach that cell it takes the one with the fewest creatures in the way. A
//! monster's dry run and the player's preview follow the same [`Flight`] as the real thing.

use super::{
    Aim, Event, Notice, Pos, Projectile, SIGHT, Terrain, Who, World,
    harm::{Blame, Exposure},
    item::Item,
    sight::Line,
    turn::LOUD,
};
use crate::content::*;

/// The cells that a shot passes through, one at a time.
pub(super) struct Flight {
    line: Option<Line>,
    step: i32,
    pub pos: Pos,
    /// -1 along an axis in which it has bounced.
    mirror: (i32, i32),
    bounces: bool,
    stop_at: Option<Pos>,
}

impl Flight {
    /// Moves on a cell, unless it has met a wall or its mark.
    pub fn advance(&mut self, is_wall: impl Fn(Pos) -> bool) -> Option<Pos> {
        self.step += 1;
        let Some(line) = self.line else {
            return (self.step == 1).then_some(self.pos);
        };
        if self.stop_at == Some(self.pos) {
            return None;
        }
        let ((x0, y0), (x1, y1)) = (line.at(self.step - 1), line.at(self.step));
        let (mut dx, mut dy) = ((x1 - x0) * self.mirror.0, (y1 - y0) * self.mirror.1);
        if self.bounces && is_wall(self.pos.offset(dx, dy)) {
            let (across, along) = (
                is_wall(self.pos.offset(dx, 0)),
                is_wall(self.pos.offset(0, dy)),
            );
            if across || !along {
                (dx, self.mirror.0) = (-dx, -self.mirror.0);
            }
            if along || !across {
                (dy, self.mirror.1) = (-dy, -self.mirror.1);
            }
        }
        self.pos = Some(self.pos.offset(dx, dy)).filter(|&next| !is_wall(next))?;
        Some(self.pos)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Payload {
    Bolt { bolt: Bolt, power: i32 },
    Item { item: Item, damage_die: i32 },
}

#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub source: Who,
    pub payload: Payload,
    pub to_hit: i32,
    pub range: i32,
    pub aim: Aim,
}

impl Shot {
    fn bolt(&self) -> Option<Bolt> {
        if let Payload::Bolt { bolt, .. } = self.payload {
            Some(bolt)
        } else {
            None
        }
    }
}

impl Bolt {
    /// Whether it carries on through those that it hits.
    pub fn pierces(self) -> bool {
        (self.delivery == Delivery::Beam && self.blast.is_none()) || self.charm == Some(Charm::Dig)
    }
}

impl World {
    pub(super) fn flight(&self, from: Pos, aim: Aim, bolt: Option<Bolt>) -> Flight {
        let obstacles = |line: &Line| -> i32 {
            let cost = |pos: Pos| {
                let creature =
                    pos == self.player.pos
                        || self.level.monsters.at(pos).is_some_and(|monster| {
                            !monster.is_submerged() && !monster.is_invisible()
                        });
                if self.level.terrain[pos].is_solid() {
                    100
                } else {
                    creature.into()
                }
            };
            line.between(from).map(cost).sum()
        };
        let near = from.distance(aim.at) <= SIGHT;
        let best = near
            .then(|| Line::all(from, aim.at).min_by_key(obstacles))
            .flatten()
            .filter(|line| obstacles(line) < 100);
        Flight {
            line: best.or_else(|| Line::all(from, aim.at).next()),
            step: 0,
            pos: from,
            mirror: (1, 1),
            bounces: bolt.is_some_and(|bolt| bolt.element == Element::Lightning),
            stop_at: aim.stop.then_some(aim.at),
        }
    }

    /// Whom a shot could hit in a cell. The submerged are reached only by aiming at their very cell.
    pub(super) fn exposed_at(&self, pos: Pos, aimed_here: bool) -> Option<Who> {
        self.occupant(pos).filter(|&who| {
            aimed_here || !matches!(who, Who::Monster(id) if self.level.monsters[id].is_submerged())
        })
    }

    /// Sends a bolt, and says whether the player saw what it does.
    pub(super) fn send(&mut self, source: Who, bolt: Bolt, power: i32, aim: Aim) -> bool {
        let (to_hit, range) = (
            bolt.to_hit.roll(&mut self.dice, power),
            bolt.range.roll(&mut self.dice, power),
        );
        if bolt.element == Element::Lightning {
            self.noise(self.position(source), LOUD);
        }
        self.fire(Shot {
            source,
            payload: Payload::Bolt { bolt, power },
            to_hit,
            range,
            aim,
        })
    }

    pub(super) fn fire(&mut self, shot: Shot) -> bool {
        let (bolt, blame) = (shot.bolt(), self.blame_for_shot(shot.source));
        let projectile = match shot.payload {
            Payload::Bolt { bolt, .. } => Projectile::Bolt(bolt),
            Payload::Item { item, .. } => Projectile::Item(self.lore.view(&item)),
        };
        let charm = bolt.and_then(|bolt| bolt.charm);
        let digs = charm == Some(Charm::Dig);
        let mut flight = self.flight(self.position(shot.source), shot.aim, bolt);
        let (reported, mut path, mut range, mut shown) =
            (self.events.len(), Vec::new(), shot.range, false);
        while range > 0
            && let Some(pos) = flight.advance(|pos| self.stops(pos, self.level.terrain[pos], digs))
        {
            range -= 1;
            if self.level.terrain[pos] == Terrain::Rock {
                self.set_terrain(pos, Terrain::Floor);
                shown = shown || self.tell(Notice::Dug);
            }
            if self.sight.contains(pos) {
                path.push(pos);
            }
            if let Some(bolt) = bolt {
                self.touch_cell(pos, bolt.element, pos == shot.aim.at, blame);
                if let Some(trail) = bolt.trail.filter(|_| self.occupant(pos).is_none()) {
                    let turns = self.dice.between(1, 4);
                    self.add_cloud(pos, trail, turns, blame.is_players());
                }
            }
            let Some(victim) = self.exposed_at(pos, pos == shot.aim.at).filter(|_| !digs) else {
                continue;
            };
            if let (Some(charm), Payload::Bolt { power, .. }) = (charm, shot.payload) {
                shown = self.enchant(victim, charm, power, blame);
                break;
            }
            if self.hit(&shot, projectile, victim, blame) {
                range = if bolt.is_some_and(Bolt::pierces) {
                    range - 1
                } else {
                    0
                };
            }
        }
        // Only now is the path known, but the flight comes before what it did.
        if !path.is_empty() {
            self.events
                .insert(reported, Event::Flew { projectile, path });
        }
        self.land(shot, flight.pos, blame);
        shown || charm.is_none()
    }

    /// Whether terrain ends a flight.
    pub(super) fn stops(&self, pos: Pos, terrain: Terrain, digs: bool) -> bool {
        terrain.is_solid() && !(digs && terrain == Terrain::Rock && pos.is_inside())
    }

    /// Returns whether the victim was hit or stopped it with a shield.
    fn hit(&mut self, shot: &Shot, projectile: Projectile, victim: Who, blame: Blame) -> bool {
        let (guard, who, bolt) = (self.guard(victim), self.actor(victim), shot.bolt());
        let is_beam = bolt.is_some_and(|bolt| bolt.delivery == Delivery::Beam);
        self.provoke(victim, shot.source);
        if bolt.is_some_and(|bolt| bolt.bursts_into.is_some()) {
            return true;
        }
        if !is_beam && guard.blocks(5 * shot.to_hit, &mut self.dice) {
            self.tell(Event::Deflected(projectile));
            return true;
        }
        if shot.to_hit < self.dice.r(guard.evasion) + guard.footwork(&mut self.dice) {
            self.tell(Event::Dodged { projectile, who });
            return false;
        }
        let (element, damage) = match shot.payload {
            Payload::Bolt { bolt, power } => {
                (bolt.element, bolt.damage.roll(&mut self.dice, power))
            }
            Payload::Item { damage_die, .. } => (Element::Plain, self.dice.r(damage_die)),
        };
        let damage = self.expose(
            victim,
            element,
            if is_beam {
                Exposure::Beam
            } else {
                Exposure::Missile
            },
            damage,
        );
        self.tell(Event::Struck {
            projectile,
            who,
            damage,
        });
        self.alienate(victim, blame);
        self.hurt(victim, damage, blame);
        match element {
            Element::Poison => self.poison(victim, 1, blame),
            Element::Draining => self.drain(victim, blame),
            Element::Acid => self.splash_acid(victim),
            _ => {}
        }
        true
    }

    fn land(&mut self, shot: Shot, pos: Pos, blame: Blame) {
        match shot.payload {
            Payload::Item { item, .. } if item.missile().is_some() && self.dice.one_in(2) => {}
            Payload::Item { item, .. } => self.level.put(pos, item),
            Payload::Bolt { bolt, power } => {
                if let Some(damage) = bolt.blast {
                    self.blast(pos, bolt.element, damage, blame);
                }
                if let Some(cloud) = bolt.bursts_into {
                    self.spread_cloud(pos.within(1), cloud, Spell::MephiticCloud.amount, power);
                }
            }
        }
    }

    /// A 3x3 explosion, which cannot be dodged.
    pub(super) fn blast(&mut self, centre: Pos, element: Element, damage: Roll, blame: Blame) {
        if centre.within(1).any(|pos| self.sight.contains(pos)) {
            self.tell(Event::Blast { centre, element });
        }
        for pos in centre.within(1) {
            self.touch_cell(pos, element, true, blame);
            if let Some(victim) = self.exposed_at(pos, false) {
                let damage = damage.roll(&mut self.dice, 0);
                self.scorch(victim, element, damage, blame);
            }
        }
    }

    /// Harm that arrives all around someone.
    pub(super) fn scorch(&mut self, victim: Who, element: Element, damage: i32, blame: Blame) {
        let damage = self.expose(victim, element, Exposure::Blast, damage);
        if damage == 0 {
            self.tell_of(victim, super::Change::Unaffected);
        } else if element != Element::Spores {
            self.tell_of(victim, super::Change::Burned);
        }
        if let Some(source) = blame.by {
            self.provoke(victim, source);
        }
        self.alienate(victim, blame);
        self.hurt(victim, damage, blame);
    }
}
