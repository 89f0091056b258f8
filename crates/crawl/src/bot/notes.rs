//! What the bot keeps in mind about the level that it is on.

use super::{flames::Sequel, goals::Goal, lurking::Lurking, resolve::Resolve};
use crate::{
    Seen,
    content::*,
    rules::{
        Actor, Command, Event, Layer, MonsterId, Notice, Place, Pos, Remembered, SIGHT, Terrain,
    },
};

/// The choices in fights, with no progress, after which a level is given up.
const GRIND: u32 = 200;

#[derive(Default)]
pub struct Notes {
    place: Option<Place>,
    pub arrived: u64,
    pub arrival: Pos,
    /// A labyrinth has no map, so the bot draws one as it goes.
    sketch: Layer<Remembered>,
    /// Cells in range of something that shoots and cannot be drawn away.
    pub under_fire: Layer<bool>,
    pub turrets: Vec<Pos>,
    /// Cells beside water, lava or a monster that cannot follow.
    pub shore: Layer<bool>,
    /// Whether something in the water drains strength.
    is_stung: bool,
    pub last: Option<Command>,
    /// The cells still to walk, the last first, and what they lead to.
    pub route: Vec<Pos>,
    pub goal: Option<Goal>,
    /// How many piles were known when the route was chosen.
    pub piles: usize,
    /// Turns spent running away since the last kill.
    pub fled: i32,
    pub resolve: Option<Resolve>,
    /// What the last flame was lit for.
    pub sequel: Option<Sequel>,
    /// The cells to step back through from a slow foe, the last first.
    pub backing: Vec<Pos>,
    /// When and where no better loop could be found, with how many foes, and whether one was known.
    pub no_loop: (u64, Pos, usize, bool),
    /// Whether the good gear has been put away from acid.
    pub disarmed: bool,
    pub lurking: Lurking,
    /// Turns with an enemy in view since anyone was struck.
    pub stalemate: i32,
    /// The choices that have been made in fights since a foe last came nearer to death.
    pub grind: u32,
    /// Until this turn, the `spared` are left alone while they keep their distance.
    pub truce: u64,
    pub spared: Vec<MonsterId>,
    /// How many truces there have been since the last kill. Each is longer.
    pub truces: u64,
    /// When something unseen last attacked, and how hard it has been hitting.
    pub haunted: Option<(u64, f32)>,
    /// Where an unseen enemy is thought to be.
    pub ghost: Option<Pos>,
    pub blink_to: Option<Pos>,
    pub resting: bool,
    /// The turns of this rest that something in view has spoiled.
    pub spoiled: u32,
    /// Until this turn the bot does not try to rest again.
    pub restless: u64,
    /// The stairs, gates and Orb that have been seen.
    pub exits: Vec<Pos>,
    pub traps: Vec<Pos>,
    /// Where and when a bat was last seen.
    pub bat: Option<(Pos, u64)>,
    /// The middles of the plots in which the Orb may yet be.
    pub lairs: Vec<Pos>,
    revision: u64,
}

impl Notes {
    /// The steps that it is worth taking to keep out of range of a turret.
    pub const UNDER_FIRE: u16 = 8;

    pub fn update(&mut self, seen: Seen) {
        if self.place != Some(seen.place()) {
            *self = Self {
                place: Some(seen.place()),
                arrived: seen.turn(),
                arrival: seen.player().pos(),
                lairs: lairs(seen),
                ..Self::default()
            };
        }
        let here = seen.player().pos();
        self.lurking.update(seen);
        self.lairs.retain(|lair| lair.distance(here) > 3);
        if seen.place().is_labyrinth() {
            seen.cells_in_view()
                .for_each(|pos| self.sketch[pos] = seen.map()[pos]);
        }
        if self.revision != seen.map_revision() {
            self.revision = seen.map_revision();
            for pos in seen
                .cells_in_view()
                .filter(|&pos| seen.map()[pos].terrain.is_some_and(Terrain::is_liquid))
            {
                self.give_berth(pos);
            }
            let mapped = seen.events().contains(&Event::Notice(Notice::Mapped));
            let is_exit = |&pos: &Pos| seen.map()[pos].terrain.is_some_and(Terrain::is_exit);
            let orb = seen
                .piles()
                .filter(|&pos| seen.items_at(pos).any(|item| item.class == ItemClass::Orb))
                .take(usize::from(seen.place() == Place::ORB));
            for pos in seen
                .cells_in_view()
                .chain(here.within(if mapped { 50 } else { 0 }))
                .filter(is_exit)
                .chain(orb)
            {
                if !self.exits.contains(&pos) {
                    self.exits.push(pos);
                    self.goal = None;
                }
            }
        }
        if let Some(bat) = seen
            .monsters()
            .find(|monster| monster.species().has(Special::Flits) && monster.is_threat())
        {
            self.bat = Some((bat.pos(), seen.turn()));
        }
        self.is_stung |= !seen.protections().poison
            && seen
                .monsters()
                .any(|monster| monster.species() == Species::Jellyfish);
        self.ghost = None;
        for event in seen.events() {
            match *event {
                Event::Hit {
                    attacker: Actor::Unseen,
                    defender: Actor::You,
                    damage,
                } => self.haunt(seen, damage),
                Event::Missed {
                    attacker: Actor::Unseen,
                    defender: Actor::You,
                }
                | Event::Blocked {
                    attacker: Actor::Unseen,
                } => self.haunt(seen, 0),
                Event::Hit {
                    attacker: Actor::You,
                    defender: Actor::Unseen,
                    ..
                }
                | Event::Missed {
                    attacker: Actor::You,
                    defender: Actor::Unseen,
                } => {
                    if let Some(Command::Move(dir)) = self.last {
                        self.ghost = Some(here.step(dir));
                    }
                }
                Event::Struck {
                    who: Actor::Unseen, ..
                } => {
                    if let Some(Command::Cast(_, Some(aim)) | Command::Zap(_, aim)) = self.last {
                        self.ghost = here.towards(aim.at).map(|dir| here.step(dir));
                    }
                }
                Event::Hit {
                    attacker: Actor::You,
                    ..
                }
                | Event::Struck {
                    who: Actor::Monster(_),
                    ..
                } => self.stalemate = 0,
                Event::Trapped { .. } => {
                    self.traps.retain(|&pos| !seen.sees(pos));
                    self.traps.extend(
                        seen.cells_in_view()
                            .filter(|&pos| seen.known_trap(pos).is_some()),
                    );
                }
                Event::Killed(_) => {
                    (self.stalemate, self.fled, self.truces, self.grind) = (0, 0, 0, 0)
                }
                _ => {}
            }
        }
    }

    /// Whether fighting has led nowhere for so long that the level is best left.
    pub fn is_fed_up(&self) -> bool {
        self.grind > GRIND
    }

    /// The turns spent on the level.
    pub fn stay(&self, seen: Seen) -> u64 {
        seen.turn() - self.arrived
    }

    /// Whether a cell is in sight of something that is best left alone.
    pub fn is_dreaded(&self, pos: Pos) -> bool {
        self.under_fire[pos] || self.lurking.is_guarded(pos) || (self.is_stung && self.shore[pos])
    }

    /// The steps that it is worth taking to keep out of a cell.
    pub fn dread(&self, pos: Pos) -> u16 {
        Self::UNDER_FIRE * u16::from(self.under_fire[pos])
            + if self.is_stung { 40 } else { 12 } * u16::from(self.shore[pos])
            + 30 * u16::from(self.lurking.is_guarded(pos))
    }

    fn haunt(&mut self, seen: Seen, damage: i32) {
        let before = self.haunting(seen).unwrap_or(0.0);
        self.haunted = Some((seen.turn(), 0.7 * before + 0.3 * damage as f32));
    }

    /// The harm a turn of an unseen attacker, if there was one just now.
    pub fn haunting(&self, seen: Seen) -> Option<f32> {
        self.haunted
            .filter(|&(turn, _)| seen.turn() <= turn + 1)
            .map(|(_, harm)| harm)
    }

    pub fn map<'a>(&'a self, seen: Seen<'a>) -> &'a Layer<Remembered> {
        if seen.place().is_labyrinth() {
            &self.sketch
        } else {
            seen.map()
        }
    }

    pub fn give_berth(&mut self, pos: Pos) {
        pos.within(1).for_each(|near| self.shore[near] = true);
    }

    /// Marks the ground that is covered by something that shoots and does not come.
    pub fn beware(&mut self, turret: Pos) {
        if !self.turrets.contains(&turret) {
            self.turrets.push(turret);
            turret
                .within(SIGHT)
                .for_each(|pos| self.under_fire[pos] = true);
            self.goal = self.goal.filter(|_| {
                self.turrets[..self.turrets.len() - 1]
                    .iter()
                    .any(|known| known.distance(turret) <= 2)
            });
        }
    }
}

/// The Orb's level is five plots by five, with a room in each. The Orb is in one far from the way in.
fn lairs(seen: Seen) -> Vec<Pos> {
    let (width, height) = (
        (Pos::LAST.x - Pos::FIRST.x + 1) / 5,
        (Pos::LAST.y - Pos::FIRST.y + 1) / 5,
    );
    (Pos::new(0, 0).to(Pos::new(4, 4)))
        .map(|plot| Pos::FIRST.offset(plot.x * width + width / 2, plot.y * height + height / 2))
        .filter(|middle| seen.place() == Place::ORB && middle.distance(seen.player().pos()) > 13)
        .collect()
}

/// Whether a monster cannot follow the player about.
pub fn stays_put(species: Species) -> bool {
    species.habitat != Habitat::Land || species.has(Special::Rooted) || species.has(Special::Shy)
}
