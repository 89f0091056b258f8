//! What each command does.

use super::{
    Mood, Walk,
    keys::{Aim, Command},
    move_denizens,
};
use crate::{
    draw::Outlook,
    formats::{
        MapKind, Note, Role, Spot, Travel,
        codes::{denizen, dungeon, outside, town},
    },
    sound,
    world::{self, Place},
};

/// Whether a step on to this cell of a town leaves the town.
pub(crate) fn beyond_town(spot: Spot) -> bool {
    [spot.x, spot.y]
        .iter()
        .any(|along| !(2..=37).contains(along))
}

const NOT_HERE: &str = "NOT HERE.";

impl Walk {
    pub(super) fn obey(&mut self, command: Command) {
        self.state.message.clear();
        let (kind, terrain, travel) = (self.map().kind(), self.terrain(), self.state.travel);
        match (self.state.aiming.take(), command) {
            (Some(aim), Command::Step(east, south)) => self.aim(aim, east, south),
            (Some(_), _) => {}
            (_, Command::Step(east, south)) => self.step(east, south),
            (_, Command::Wait) => self.step(0, 0),
            (_, Command::Aim(aim)) if kind != MapKind::Realm => {
                self.state.aiming = Some(aim);
                self.say("WHICH DIRECTION?");
            }
            (_, Command::Enter) if kind == MapKind::Realm && travel != Travel::Ship => self.enter(),
            (_, Command::Enter) if kind == MapKind::Town => self.answer(),
            (_, Command::Talk) if kind == MapKind::Town => self.talk(),
            (_, Command::Climb) if kind == MapKind::Dungeon && terrain <= dungeon::LADDER_DOWN => {
                self.climb()
            }
            (_, Command::Board) if kind != MapKind::Dungeon && terrain == outside::SHIP => {
                self.board()
            }
            (_, Command::Exit) => self.alight(),
            (_, Command::Fly) if kind == MapKind::Realm && travel != Travel::Ship => {
                self.state.travel = Travel::Air;
            }
            (_, Command::Get) if kind == MapKind::Dungeon && terrain == dungeon::CHEST => {
                self.set_terrain(self.at(), dungeon::FLOOR);
                self.say("THE CHEST HELD GOLD OR FOOD.");
            }
            (_, Command::Surface) if kind != MapKind::Realm => self.leave(),
            (_, Command::Mood) if kind != MapKind::Realm => self.change_mood(),
            (_, Command::Vision) if self.state.range < Outlook::WIDEST => self.state.range += 1,
            (_, Command::Vision) => self.state.range = kind.range(),
            (_, Command::Ether) => {
                self.state.ethereal ^= true;
                self.say(if self.state.ethereal {
                    "THE PARTY IS ETHEREAL."
                } else {
                    "THE PARTY IS SOLID."
                });
            }
            (_, Command::Quit) => self.state.ended = true,
            _ => self.refuse(NOT_HERE),
        }
    }

    pub(super) fn terrain(&self) -> u8 {
        self.map().terrain.get(self.at()).unwrap_or_default()
    }

    fn set_terrain(&mut self, spot: Spot, code: u8) {
        self.map_mut().paint(spot, code);
    }

    fn say(&mut self, words: impl Into<String>) {
        self.state.message.push(words.into());
    }

    fn refuse(&mut self, words: impl Into<String>) {
        self.say(words);
        self.due = Some(sound::ERROR);
    }

    /// Puts the party on a map. Towns and dungeons are loaded afresh each time, as in the game.
    pub(super) fn arrive(&mut self, place: Place) {
        self.live.retain(|_, map| map.kind() == MapKind::Realm);
        let map = &self.world.maps[place.map];
        self.state.place = place;
        self.state.range = map.kind().range();
        self.state.level = dungeon::level_of(place.spot);
        self.state.mood = if map.kind() == MapKind::Dungeon {
            Mood::Chase
        } else {
            Mood::Still
        };
        self.state.message = vec![map.title()];
    }

    fn blocked(&self, spot: Spot) -> bool {
        let (filed, state) = (&self.world.maps[self.state.place.map], &self.state);
        let terrain = self.map().terrain.get(spot).unwrap_or_default();
        let guarded = state.mood == Mood::Still && self.map().denizen(spot) == denizen::GUARD;
        guarded || filed.blocks(terrain, state.travel, state.ethereal)
    }

    fn step(&mut self, east: i16, south: i16) {
        match self.map().terrain.step(self.at(), east, south) {
            Some(to) if self.map().kind() == MapKind::Town && beyond_town(to) => self.leave(),
            Some(to) if !self.blocked(to) => {
                self.state.place.spot = to;
                let (range, mood) = (self.state.range, self.state.mood);
                if mood != Mood::Still {
                    move_denizens(self.map_mut(), to, range, mood);
                }
                self.meet();
            }
            _ => self.due = Some(sound::BUMP),
        }
    }

    /// The note that the game would find for the party's cell: it counts whoever is there now.
    fn note(&self) -> Note {
        let before = self
            .map()
            .holders()
            .take_while(|&spot| spot < self.at())
            .count();
        let loaded = &self.world.maps[self.state.place.map];
        let spot = loaded.holders().nth(before);
        spot.map_or_else(|| Note::empty(loaded.kind()), |spot| loaded.note(spot))
    }

    /// Deals with whatever shares the party's cell.
    fn meet(&mut self) {
        let (at, kind) = (self.at(), self.map().kind());
        let fighter = matches!(
            self.map().denizen(at),
            denizen::GUARD | denizen::MARINE | denizen::DRAGON
        );
        match (kind, self.terrain()) {
            (MapKind::Town, town::FIRE) | (MapKind::Dungeon, dungeon::LAVA) => {
                self.due = Some(sound::BURN);
                self.say("IT BURNS!");
            }
            (MapKind::Town, _) if fighter && self.state.mood != Mood::Still => {
                self.defeat_denizen()
            }
            (MapKind::Dungeon, dungeon::SPECIAL_MONSTER) => {
                let items = self.note().shown(kind);
                self.set_terrain(at, dungeon::CORPSE);
                self.say("YOU DEFEAT THE MONSTERS AND FIND:");
                self.say(if items.is_empty() {
                    "NOTHING".into()
                } else {
                    items.join("/")
                });
            }
            (MapKind::Dungeon, dungeon::MONSTER) => {
                self.set_terrain(at, dungeon::FLOOR);
                self.say(format!(
                    "YOU DEFEAT MONSTERS OF LEVEL {}.",
                    self.state.level
                ));
            }
            (MapKind::Dungeon, dungeon::TRAP) => self.say("TRAP!"),
            (MapKind::Dungeon, dungeon::MORDOCK) => self.say("MORDOCK IS HERE."),

            (MapKind::Dungeon, dungeon::HIGH_PRIEST) if at == dungeon::AUDIENCE => {
                self.say("THE HIGH PRIEST IS HERE.");
            }
            _ => {}
        }
    }

    fn denizen_name(&self) -> String {
        denizen::NAMES[usize::from(self.map().denizen(self.at()))].to_uppercase()
    }

    fn defeat_denizen(&mut self) {
        let at = self.at();
        self.say(format!("YOU DEFEAT THE {}.", self.denizen_name()));
        let left = if self.map().holds(at) {
            denizen::CORPSE
        } else {
            denizen::NOBODY
        };
        self.map_mut().place(at, left);
    }

    fn aim(&mut self, aim: Aim, east: i16, south: i16) {
        let Some(to) = self.map().terrain.step(self.at(), east, south) else {
            return self.refuse(NOT_HERE);
        };
        let peopled = self.map().denizen(to) < denizen::CORPSE;
        match (aim, self.map().kind(), self.map().terrain.get(to)) {
            (Aim::Open, MapKind::Town, Some(town::DOOR | town::WALL)) => {
                self.set_terrain(to, town::ROAD)
            }
            (Aim::Open, MapKind::Dungeon, Some(dungeon::DOOR)) => {
                self.set_terrain(to, dungeon::FLOOR)
            }
            (Aim::Open, ..) => self.refuse("NOTHING TO OPEN."),
            (Aim::Attack, ..) if peopled && self.state.travel != Travel::Ship => {
                self.state.mood = Mood::Chase;
                self.step(east, south);
                if self.at() == to && self.map().denizen(to) < denizen::CORPSE {
                    self.defeat_denizen();
                }
            }
            (Aim::Attack, ..) => self.refuse("NOBODY THERE."),
        }
    }

    fn talk(&mut self) {
        match self.map().denizen(self.at()) {
            denizen::CORPSE.. if town::SHOPS.contains(&self.terrain()) => {
                let shop = MapKind::Town.terrain_name(self.terrain());
                self.say(format!("THIS IS THE {}.", shop.to_uppercase()));
            }
            denizen::CORPSE.. => self.refuse("NOBODY HERE!"),
            denizen::SPECIAL_HUMAN.. => {
                let note = self.note();
                self.state.message = note.shown(MapKind::Town);
                match note.role {
                    Role::PLAIN => {}
                    Role::PRODIGY | Role::GUARDIAN | Role::GATEMASTER => {
                        self.say("(E GIVES THE RIGHT ANSWER)")
                    }
                    role => self.say(format!("(THE STORY GOES ON: {role})").to_uppercase()),
                }
            }
            _ => self.say(format!("THE {} GREETS YOU.", self.denizen_name())),
        }
    }

    /// Does what the right answer to a speaker would.
    fn answer(&mut self) {
        let (at, ground) = (self.at(), &self.map().terrain);
        let (east, south) = (ground.step(at, 6, 0), ground.step(at, 0, 1));
        let speaking = self.map().holds(at) && self.map().denizen(at) != denizen::CORPSE;
        let below = self
            .state
            .outside
            .and_then(|site| self.world.inside(site, MapKind::Dungeon));
        match (speaking.then(|| self.note().role), east, south, below) {
            (Some(Role::PRODIGY), Some(east), ..) => self.state.place.spot = east,
            (Some(Role::GUARDIAN), _, Some(south), _) => {
                self.set_terrain(south, town::SHIP);
                self.map_mut().place(at, denizen::CORPSE);
            }
            (Some(Role::GATEMASTER), .., Some(map)) => {
                let spot = self.world.maps[map].start();
                self.arrive(Place { map, spot });
            }
            _ => self.refuse(NOT_HERE),
        }
    }

    fn enter(&mut self) {
        let (here, realm) = (self.state.place, &self.world.maps[self.state.place.map]);
        let inside = world::leads(realm, here.spot);
        let wanted = match inside {
            Some(kind) => world::file_name(kind, here.spot),
            None => world::pyramid_exit(realm, here.spot).map(|(realm, _)| realm.name.into()),
        };
        match (self.world.behind(here), wanted) {
            (Some(there), _) => {
                if inside.is_some() {
                    self.state.outside = Some(here);
                    self.state.flew_in = std::mem::take(&mut self.state.travel) == Travel::Air;
                }
                self.arrive(there);
            }
            (None, Some(file)) => self.refuse(format!("THERE IS NO FILE {file}.")),
            (None, None) => self.refuse(NOT_HERE),
        }
    }

    fn leave(&mut self) {
        let Some(outside) = self.state.outside.take() else {
            return self.refuse("THIS LEADS OUT, BUT NO REALM IS THERE.");
        };
        if self.state.flew_in && self.state.travel == Travel::Foot {
            self.state.travel = Travel::Air;
        }
        self.arrive(outside);
    }

    fn climb(&mut self) {
        let ladder = self.terrain();
        let level = self
            .state
            .level
            .saturating_add_signed(if ladder == dungeon::LADDER_UP { -1 } else { 1 });
        match self.map().ladder_end(self.at()) {
            _ if level == 0 => self.leave(),
            Some(end) => {
                (self.state.place.spot, self.state.level) = (end, level);
                self.say(format!("LEVEL {level}"));
                self.step(0, 0);
            }
            None => self.refuse("THIS LADDER LEADS OFF THE MAP."),
        }
    }

    fn board(&mut self) {
        let at = self.at();
        self.set_terrain(at, outside::WATER);
        if self.map().kind() == MapKind::Town {
            self.map_mut().place(at, denizen::NOBODY);
        }
        self.state.travel = Travel::Ship;
    }

    fn alight(&mut self) {
        let alone = self.map().denizen(self.at()) == denizen::NOBODY;
        match (self.state.travel, self.terrain()) {
            (Travel::Ship, outside::WATER) if alone => self.set_terrain(self.at(), outside::SHIP),
            (Travel::Air, outside::FOREST | outside::SWAMP | outside::FIELD) => {}
            (Travel::Air, _) if self.map().kind() != MapKind::Realm => {}
            _ => return self.refuse(NOT_HERE),
        }
        self.state.travel = Travel::Foot;
    }

    fn change_mood(&mut self) {
        let (mood, words) = match (self.map().kind(), self.state.mood) {
            (MapKind::Town, Mood::Still) => (Mood::Chase, "THE TOWN IS HOSTILE."),
            (MapKind::Town, _) => (Mood::Still, "THE TOWN IS AT PEACE."),
            (_, Mood::Chase) => (Mood::Flee, "MONSTERS FLEE, AS FROM A STRONG PARTY."),
            _ => (Mood::Chase, "MONSTERS GIVE CHASE."),
        };
        self.state.mood = mood;
        self.say(words);
    }
}
