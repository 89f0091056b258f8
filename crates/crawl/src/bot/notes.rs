//! What the bot keeps in mind about the level that it is on.

use super::{roam::Goal, tempo::Tempo};
use crate::{
    Seen,
    content::*,
    rules::{
        Actor, Command, Event, Layer, Monster, Notice, Place, Pos, Remembered, SIGHT, Terrain,
    },
};

#[derive(Default)]
pub struct Notes {
    place: Option<Place>,
    pub arrived: u64,
    /// A labyrinth has no map, so the bot draws one as it goes.
    sketch: Layer<Remembered>,
    /// Cells in range of something that shoots and cannot be drawn away.
    pub under_fire: Layer<bool>,
    turrets: Vec<Pos>,
    pub last: Option<Command>,
    /// The cells still to walk, the last first, and what they lead to.
    pub route: Vec<Pos>,
    pub goal: Option<Goal>,
    /// How many piles were known when the route was chosen.
    pub piles: usize,
    /// When the bot last stood in each square of the level, for patrolling.
    pub visited: [[u64; 10]; 10],
    /// The rest of a retreat, the last cell first.
    pub retreat: Vec<Pos>,
    /// Turns to stand still after that, for pursuers to come into view.
    pub linger: i32,
    /// Turns spent running away.
    pub fled: i32,
    pub tempo: Tempo,
    /// Whether the good gear has been put away from acid.
    pub disarmed: bool,
    /// Whether the bot is keeping ahead of a pursuer until it has recovered.
    pub dancing: bool,
    /// When each cell was last stood in.
    pub trodden: Layer<u64>,
    /// Turns with an enemy in view since anyone was struck.
    pub stalemate: i32,
    /// Until this turn, enemies that keep their distance are left alone.
    pub truce: u64,
    /// How far off the nearest enemy was, and for how many turns it has come no nearer.
    pub gap: (i32, i32),
    /// When something unseen last attacked, and how hard it has been hitting.
    pub haunted: Option<(u64, f32)>,
    /// Where an unseen enemy is thought to be.
    pub ghost: Option<Pos>,
    pub blink_to: Option<Pos>,
    pub resting: bool,
    /// The stairs, gates and Orb that have been seen.
    pub exits: Vec<Pos>,
    revision: u64,
}

impl Notes {
    pub fn update(&mut self, seen: Seen) {
        if self.place != Some(seen.place()) {
            *self = Self {
                place: Some(seen.place()),
                arrived: seen.turn(),
                ..Self::default()
            };
        }
        let here = seen.player().pos();
        self.visited[here.x as usize / 8][here.y as usize / 8] = seen.turn();
        self.trodden[here] = seen.turn() + 1;
        if seen.place().is_labyrinth() {
            seen.cells_in_view()
                .for_each(|pos| self.sketch[pos] = seen.map()[pos]);
        }
        if self.revision != seen.map_revision() {
            self.revision = seen.map_revision();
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
                Event::Hit {
                    attacker: Actor::You,
                    ..
                }
                | Event::Struck {
                    who: Actor::Monster(_),
                    ..
                }
                | Event::Killed(_) => self.stalemate = 0,
                _ => {}
            }
        }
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

    /// Marks the ground that a rooted or swimming monster covers, if it shoots.
    pub fn beware(&mut self, monster: &Monster) {
        if monster.species().breath.is_some()
            && self
                .turrets
                .iter()
                .all(|known| known.distance(monster.pos()) > 1)
        {
            self.turrets.push(monster.pos());
            monster
                .pos()
                .within(SIGHT)
                .for_each(|pos| self.under_fire[pos] = true);
            self.goal = None;
        }
    }
}

/// Whether a monster cannot follow the player about.
pub fn stays_put(species: Species) -> bool {
    species.habitat != Habitat::Land || species.has(Special::Rooted) || species.has(Special::Shy)
}
