//! What a search aims for, and playing a turn with an eye on it.

use std::ops::Range;

use crate::{
    adventure::{Action, Adventure, RoomId, TriggerId},
    lexicon::Reading,
    rules::{self, Chance, Listener, Stop, Turn, World},
};

/// What counts as success. A search looks no further than the first turn that reaches it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// An action list that both awards points and ends the game.
    #[default]
    Win,
    /// The trigger, event or action on this line runs.
    Line(u32),
    /// A turn ends with the player in this location.
    Room(u32),
    /// A turn ends with at least this score.
    Score(i64),
}

/// Why a goal makes no sense in a game.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum GoalError {
    /// Nothing on the line can run.
    #[error("line {0} is not a trigger, an event or an action")]
    #[diagnostic(help("name the line of a T, E or A row, counting from 1"))]
    NoSuchLine(u32),
    /// The location is not defined.
    #[error("the game has no room {0}")]
    NoSuchRoom(u32),
}

/// A goal in one game's terms.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// For each step of the game, whether running it is success.
    pub steps: Vec<bool>,
    pub room: Option<RoomId>,
    pub score: Option<i64>,
}

impl Target {
    pub fn win(adventure: &Adventure) -> Self {
        let mut steps = vec![false; adventure.steps.len()];
        for list in adventure.lists().filter(|list| adventure.is_win(list)) {
            steps[list.end as usize - 1] = true;
        }
        Self {
            steps,
            room: None,
            score: None,
        }
    }

    /// Running one step of the game.
    pub fn step(adventure: &Adventure, step: u32) -> Self {
        Self {
            steps: (0..adventure.steps.len() as u32)
                .map(|at| at == step)
                .collect(),
            room: None,
            score: None,
        }
    }

    pub fn new(adventure: &Adventure, goal: Goal) -> Result<Self, GoalError> {
        let mut target = Self {
            steps: vec![false; adventure.steps.len()],
            room: None,
            score: None,
        };
        match goal {
            Goal::Win => return Ok(Self::win(adventure)),
            Goal::Line(line) => {
                let triggers = adventure.triggers.iter().map(|t| (Some(t.line), &t.steps));
                let events = adventure
                    .counters
                    .iter()
                    .map(|event| (event.line, &event.steps));
                let list = triggers
                    .chain(events)
                    .find(|(at, list)| *at == Some(line) && !list.is_empty());
                let step = list.map(|(_, list)| list.start as usize);
                let step =
                    step.or_else(|| adventure.steps.iter().position(|step| step.line == line));
                target.steps[step.ok_or(GoalError::NoSuchLine(line))?] = true;
            }
            Goal::Room(number) => {
                let room = adventure.room_numbered(number).filter(|_| number != 0);
                target.room = Some(room.ok_or(GoalError::NoSuchRoom(number))?);
            }
            Goal::Score(score) => target.score = Some(score),
        }
        Ok(target)
    }

    pub fn is_in(&self, list: &Range<u32>) -> bool {
        list.clone().any(|step| self.steps[step as usize])
    }

    /// Whether a list ends the game with no hope of success on the way.
    pub fn only_loses(&self, adventure: &Adventure, list: &Range<u32>) -> bool {
        let steps = adventure.list(list);
        let by_step = self.room.is_none() && self.score.is_none();
        steps.iter().any(|step| step.action == Action::Quit)
            && !self.is_in(list)
            && (by_step
                || steps
                    .iter()
                    .all(|step| step.action == Action::Quit || step.action.only_tells()))
    }

    /// Plays one command under the game's own rules.
    pub fn play<W: World>(
        &self,
        adventure: &Adventure,
        reading: &Reading,
        world: &mut W,
        chance: &mut impl Chance,
        score: impl Fn(&W) -> i64,
    ) -> Played {
        let trigger = rules::choose(adventure, reading, world, chance);
        let mut turn = Turn::new(adventure, trigger);
        let mut watch = Watch {
            target: self,
            reached: false,
            steps: 0,
        };
        let stop = loop {
            match turn.run(adventure, reading, world, chance, &mut watch) {
                Stop::Save => {}
                stop => break stop,
            }
        };
        let reached = watch.reached
            || self.room == Some(world.room())
            || self.score.is_some_and(|needed| score(world) >= needed);
        let fate = match stop {
            // What a load would bring depends on files, so it is no way forward.
            Stop::Load => Fate::Lost,
            _ if reached => Fate::Reached,
            Stop::Ended(_) => Fate::Lost,
            Stop::Finished | Stop::Save => Fate::Playing,
        };
        world.visit(world.room());
        Played {
            fate,
            trigger,
            steps: watch.steps,
        }
    }
}

/// What came of a command.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Played {
    pub fate: Fate,
    pub trigger: Option<TriggerId>,
    /// How many actions ran.
    pub steps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Playing,
    Reached,
    Lost,
}

struct Watch<'a> {
    target: &'a Target,
    reached: bool,
    steps: u32,
}

impl<W> Listener<W> for Watch<'_> {
    fn step(&mut self, step: u32) {
        self.reached |= self.target.steps[step as usize];
        self.steps += 1;
    }
}
