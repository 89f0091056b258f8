//! One character's game: the world, and all that the screen keeps about it.

use std::collections::BTreeMap;

use cresset_core::{
    Ink, Reply, Request,
    text::{capitalised, listed},
};
use serde::{Deserialize, Serialize};

use super::{
    activity::Activity,
    aiming::Aimed,
    animation::{Animation, Flash},
    ending::Verdict,
    hints::Hints,
    log::Log,
    menus::{Menu, Verb},
};
use crate::{
    content::*,
    rules::{
        Actor, Answer, Change, Command, Event, ItemKind, Monster, MonsterId, Place, Pos, Question,
        Risk, Setup, Terrain, World,
    },
    travel::Pathfinder,
    words,
};

/// What the next key means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mode {
    Walk,
    Menu { menu: Menu, cursor: usize },
    Aim { aimed: Aimed, cursor: Pos },
    Look(Pos),
    Map(Pos),
    Door { opening: bool },
    Confirm { question: String, command: Command },
}

impl From<Menu> for Mode {
    fn from(menu: Menu) -> Self {
        Self::Menu {
            menu,
            cursor: if menu == Menu::History {
                usize::from(u16::MAX)
            } else {
                0
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wish {
    Suspend,
    Undo,
    KeepScore,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Milestone {
    pub place: Place,
    pub turn: u64,
    pub level: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    pub world: World,
    pub name: String,
    pub practice: bool,
    pub mode: Mode,
    pub activity: Option<Activity>,
    pub animation: Animation,
    pub log: Log,
    hints: Option<Hints>,
    pub auto_pickup: bool,
    pub last_shot: Option<Aimed>,
    pub last_target: Option<MonsterId>,
    /// The cells of the last journey.
    pub trail: Vec<Pos>,
    pub milestones: Vec<Milestone>,
    pub wish: Option<Wish>,
    pub verdict: Option<Verdict>,
    #[serde(skip)]
    pub pathfinder: Pathfinder,
}

impl Run {
    pub fn new(setup: Setup, name: String, practice: bool, hints: bool) -> Self {
        let mut run = Self {
            world: World::new(setup),
            name,
            practice,
            mode: Mode::Walk,
            activity: None,
            animation: Animation::default(),
            log: Log::default(),
            hints: hints.then(Hints::default),
            auto_pickup: true,
            last_shot: None,
            last_target: None,
            trail: Vec::new(),
            milestones: Vec::new(),
            wish: None,
            verdict: None,
            pathfinder: Pathfinder::default(),
        };
        run.log.say(
            format!(
                "The Orb of Zot lies far below, {}. Press ? for help.",
                run.name
            ),
            Ink::White,
        );

        run.hint();
        run
    }

    /// Whether every place that it holds is on the map, which a damaged save's might not be.
    pub fn is_sound(&self) -> bool {
        let cursor = match self.mode {
            Mode::Aim { cursor, .. }
            | Mode::Look(cursor)
            | Mode::Map(cursor)
            | Mode::Menu {
                menu: Menu::Examine(cursor),
                ..
            } => Some(cursor),
            _ => None,
        };
        let goal = if let Some(Activity::Travel(goal)) = self.activity {
            Some(goal)
        } else {
            None
        };
        cursor
            .iter()
            .chain(&goal)
            .chain(&self.trail)
            .all(|pos| pos.is_on_grid())
            && self
                .milestones
                .iter()
                .all(|milestone| milestone.place.exists())
    }

    pub fn is_busy(&self) -> bool {
        self.animation.is_playing() || self.activity.is_some()
    }

    /// One frame or one step. Returns whether it was a frame.
    pub fn tick(&mut self) -> bool {
        if self.animation.is_playing() {
            return self.animation.tick();
        }
        self.activity = self
            .activity
            .take()
            .and_then(|activity| self.carry_on(activity));
        if self.activity.is_none() {
            self.hint();
        }
        false
    }

    pub fn request(&self) -> Option<Request> {
        self.wish.map(|wish| match wish {
            Wish::Suspend => Request::Suspend,
            Wish::Undo => Request::Undo(1),
            Wish::KeepScore => Request::KeepScore(self.score(), self.account()),
        })
    }

    pub fn reply(&mut self, reply: Reply) {
        match (self.wish.take(), reply) {
            (Some(Wish::KeepScore), Reply::Scores(scores)) => {
                self.verdict = Some(Verdict::Listed(scores))
            }
            (Some(Wish::KeepScore), Reply::Failed(why)) => {
                self.verdict = Some(Verdict::Unlisted(format!("The score was not kept: {why}")))
            }
            (Some(Wish::KeepScore), _) => self.verdict = Some(Verdict::Listed(Vec::new())),
            (_, Reply::Failed(why)) => self.say(capitalised(&why) + "."),
            _ => {}
        }
    }

    pub fn is_finished(&self) -> bool {
        self.verdict.is_some()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.log.say(text, Ink::LightGrey);
    }

    pub fn hint(&mut self) {
        let walking = self.mode == Mode::Walk && self.world.fate().is_none();
        if let Some(hint) = self
            .hints
            .as_mut()
            .filter(|_| walking)
            .and_then(|hints| hints.next(&self.world))
        {
            self.log.say(format!("Hint: {hint}"), Ink::LightCyan);
        }
    }

    /// The mode that the world itself calls for.
    pub fn resting_mode(&self) -> Mode {
        match self.world.question() {
            Some(Question::Identify(_)) => Menu::Pack(Verb::Identify).into(),
            Some(Question::Forget) => Menu::Forget.into(),
            Some(Question::Blink) => Mode::Aim {
                aimed: Aimed::Blink,
                cursor: self.world.player().pos(),
            },
            None if self.world.shop().is_some() => Menu::Shop.into(),
            None if self.world.landing().is_some() => Menu::Landing.into(),
            None => Mode::Walk,
        }
    }

    /// Carries out a command, after asking if it looks like a slip.
    pub fn attempt(&mut self, command: Command) {
        if let Some(question) = self.doubt(command) {
            self.mode = Mode::Confirm { question, command };
        } else {
            self.commit(command);
        }
    }

    pub fn commit(&mut self, command: Command) {
        let from = self.world.player().pos();
        self.perform(command);
        if self.auto_pickup && self.world.player().pos() != from && self.worth_taking().is_some() {
            self.activity = Some(Activity::Gather);
        } else if self.world.player().pos() != from {
            self.mention_floor();
        }
    }

    /// Gives the world a command and reports what came of it. Returns whether it was carried out.
    pub fn perform(&mut self, command: Command) -> bool {
        let before: Vec<(MonsterId, Flash)> = self
            .world
            .monsters()
            .map(|monster| {
                (
                    monster.id(),
                    Flash {
                        cells: vec![monster.pos()],
                        glyph: monster.species().glyph,
                        ink: monster.ink(),
                    },
                )
            })
            .collect();
        let was_healthy = !self.is_near_death();
        let outcome = self.world.act(command);
        self.mode = self.resting_mode();
        if let Err(refusal) = outcome {
            self.say(words::refusal(refusal));
            return false;
        }
        let mut known: Vec<MonsterId> = before.iter().map(|&(id, _)| id).collect();
        let events = self.world.events().to_vec();
        for event in &events {
            // An enemy is introduced before it does anything.
            if let Event::Changed {
                who: Actor::Monster(_),
                change: Change::Shouted,
            }
            | Event::Hit {
                attacker: Actor::Monster(_),
                ..
            }
            | Event::Missed {
                attacker: Actor::Monster(_),
                ..
            }
            | Event::Blocked { .. } = event
            {
                self.announce(&mut known);
            }
            if let Some(line) = words::event(event) {
                self.log.say(line.text, line.ink);
            }
            if let &Event::Arrived(place) = event {
                self.milestones.push(Milestone {
                    place,
                    turn: self.world.turn(),
                    level: self.world.player().level(),
                });
                self.trail.clear();
                self.last_target = None;
                known.clear();
            }
        }
        let gone = before
            .into_iter()
            .filter(|(id, _)| self.world.monsters().all(|monster| monster.id() != *id));
        self.animation = Animation::of(self.world.events(), gone.map(|(_, flash)| flash));
        if self.world.fate().is_some() {
            self.wish = (!self.practice).then_some(Wish::KeepScore);
        } else {
            self.announce(&mut known);
            if was_healthy && self.is_near_death() {
                self.log.say("You are badly hurt!", Ink::LightRed);
            }
        }
        true
    }

    pub fn is_near_death(&self) -> bool {
        self.world.player().hp() * 3 <= self.world.player().max_hp()
    }

    /// Names the enemies that have come into view.
    fn announce(&mut self, known: &mut Vec<MonsterId>) {
        let new: Vec<&Monster> = self
            .world
            .monsters()
            .filter(|monster| monster.is_threat() && !known.contains(&monster.id()))
            .collect();
        let mut counts = BTreeMap::new();
        for monster in &new {
            *counts.entry(monster.name()).or_insert(0) += 1;
        }
        let names: Vec<String> = (counts.into_iter())
            .map(|(name, count)| words::monsters(name, count))
            .collect();
        known.extend(new.iter().map(|monster| monster.id()));
        match names.len() {
            0 => {}
            1..=3 => self
                .log
                .say(format!("You see {}.", listed(&names)), Ink::Yellow),
            _ => self
                .log
                .say(format!("You see {} monsters.", new.len()), Ink::Yellow),
        }
    }

    /// Says what the player is standing on, if it is anything.
    pub fn mention_floor(&mut self) {
        let (world, here) = (&self.world, self.world.player().pos());
        let exit = world.map()[here]
            .terrain
            .filter(|terrain| terrain.is_exit())
            .map(|terrain| words::terrain(terrain, world.place()).to_owned());
        let mut things: Vec<String> = exit
            .into_iter()
            .chain(world.items_at(here).map(|item| words::item(&item)))
            .collect();
        if things.len() > 4 {
            things = vec![format!("{} things (; lists them)", things.len())];
        }
        if !things.is_empty() && world.fate().is_none() {
            self.say(format!("Here: {}.", listed(&things)));
        }
    }

    /// What to ask before a command that may be a mistake.
    pub fn doubt(&self, command: Command) -> Option<String> {
        let (world, player) = (&self.world, self.world.player());
        let liquid = |terrain| words::terrain(terrain, world.place());
        let deep = |pos: Pos| {
            world.map()[pos]
                .terrain
                .filter(|terrain| terrain.is_liquid())
        };
        Some(match command {
            Command::Move(dir) => match world.step_risk(dir)? {
                Risk::Deep(terrain) => {
                    format!("Step into {}? It may well kill you.", liquid(terrain))
                }
                Risk::Stumble(terrain) => format!(
                    "You are confused, and may stumble into {}. Move?",
                    liquid(terrain)
                ),
                Risk::Trap(trap) => format!("Step on the {}?", trap.name),
                Risk::Cloud(cloud) => format!("Step into the {}?", cloud.name),
            },
            Command::Climb if world.map()[player.pos()].terrain == Some(Terrain::Gate) => {
                "Go through the gate? There is no food in Hell, and no way back without the Orb."
                    .into()
            }
            Command::Climb if world.place() == Place::Ascent(1) && !player.has_orb() => {
                "Leave the dungeon without the Orb?".into()
            }
            Command::Climb
                if world
                    .items_at(player.pos())
                    .any(|item| item.kind == Some(ItemKind::Orb)) =>
            {
                "Leave the Orb behind?".into()
            }
            Command::Remove(_) if !player.has(Status::Levitation) => {
                format!("You are over {}. Take it off?", liquid(deep(player.pos())?))
            }
            Command::Drop(slot) if world.item(slot)?.kind == Some(ItemKind::Orb) => {
                "Drop the Orb of Zot?".into()
            }
            Command::Memorise(_, spell)
                if !world.may_memorise(spell) && !player.spells().contains(&spell) =>
            {
                "That spell is beyond you, and trying will confuse you. Try?".into()
            }
            Command::Cast(..) | Command::Invoke(..) if player.has(Status::Confusion) => {
                "You are confused, so the spell will be wasted. Cast it?".into()
            }
            Command::Read(slot)
                if player.has(Status::Confusion)
                    && world.item(slot)?.class == ItemClass::Scroll =>
            {
                "You are confused, so the scroll will be wasted. Read it?".into()
            }
            Command::Cast(Spell::DeathsDoor, _) => {
                "Unless you are healed in time, this will kill you. Cast it?".into()
            }
            Command::Answer(Answer::Nothing) => "Let the magic go to waste?".into(),
            Command::Answer(Answer::Cell(pos)) if world.sees(pos) && !player.is_levitating() => {
                format!("Blink into {}?", liquid(deep(pos)?))
            }
            Command::Sell(slot) if player.spot_of(slot).is_some() => {
                "Sell what you have in your hand?".into()
            }
            Command::Leave if world.shop().is_none() => "Pass both shops by?".into(),
            Command::Quit => "Give up this character for good? (S saves and leaves.)".into(),
            _ => {
                let preview = world.preview(command);
                let mut cells = preview
                    .path
                    .iter()
                    .chain(&preview.area)
                    .filter(|_| preview.harmful);
                if cells.clone().any(|&pos| pos == player.pos()) {
                    "That may well hit you. Go on?".into()
                } else {
                    let ally = cells.find_map(|&pos| {
                        world
                            .monster_at(pos)
                            .filter(|monster| monster.is_friendly())
                    })?;
                    format!("That may hit your {}. Go on?", words::monster(ally.name()))
                }
            }
        })
    }
}
