//! Hints, worked out by the solver a slice at a time.
//!
//! A hint is asked of the real state and the real dice, so "yes" means that some commands have just
//! been seen to win. Searching is deterministic and is measured in game time, so a recording can stop
//! in the middle of it: a snapshot keeps only the count of slices, and the search is done again.

use std::sync::Arc;

use cresset_core::{Dice, text::counted};
use serde::{Deserialize, Serialize};

use crate::{
    adventure::Adventure,
    solve::{Fate, Solver, Target, Winnable, replay},
    state::{Saved, State},
};

/// The solver's work in one slice, and what that costs on the game's clock.
const SLICE: u64 = 2_000_000;
pub(super) const TICKS_A_SLICE: u64 = 1_000_000;
/// The slices that go on the present state, and on each earlier one.
const PATIENCE: u32 = 1500;
const PATIENCE_WITH_THE_PAST: u32 = 150;
/// The commands in one leg of the trail. The last two legs are kept.
const LEG: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Question {
    CanWin,
    WhatNext,
    TakeBack,
}

impl Question {
    /// These whole lines are questions even if a trigger would take them: nearly every game has `i`.
    pub fn asked_by(line: &str) -> Option<Self> {
        match line.strip_suffix(" ?").unwrap_or(line) {
            "can i still win" | "can i win" => Some(Self::CanWin),
            "what next" | "what now" => Some(Self::WhatNext),
            "take me back" => Some(Self::TakeBack),
            _ => None,
        }
    }
}

/// The recent past, as commands from which its states can be worked out again.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Trail {
    legs: Vec<Leg>,
    /// The last win found, and how many commands have been played since. Following one plan keeps
    /// hints from going round in circles.
    plan: Vec<String>,
    since_plan: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct Leg {
    world: Saved,
    dice: Dice,
    /// Each command, followed by a line feed.
    commands: String,
    /// How many more it may take.
    room: usize,
}

type Position = (State, Dice);

impl Trail {
    /// Notes a command that is about to be played.
    pub fn record(&mut self, adventure: &Adventure, state: &State, dice: &Dice, line: &str) {
        if self.legs.last().is_none_or(|leg| leg.room == 0) {
            self.legs.drain(..self.legs.len().saturating_sub(1));
            let (world, dice) = (state.to_saved(adventure), dice.clone());
            self.legs.push(Leg {
                world,
                dice,
                commands: String::new(),
                room: LEG,
            });
        }
        if let Some(leg) = self.legs.last_mut() {
            leg.commands.extend([line, "\n"]);
            leg.room -= 1;
        }
        self.since_plan = self.since_plan.saturating_add(1);
    }

    /// The state has changed otherwise than by a command.
    pub fn break_off(&mut self) {
        self.legs.iter_mut().for_each(|leg| leg.room = 0);
    }

    fn commands(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.legs.iter().flat_map(|leg| leg.commands.lines())
    }

    /// Where things stood before the last `back` commands.
    fn position(&self, adventure: &Adventure, mut back: usize) -> Option<Position> {
        for leg in self.legs.iter().rev() {
            let length = leg.commands.lines().count();
            if let Some(played) = length.checked_sub(back) {
                let start = (
                    State::from_saved(adventure, &leg.world).ok()?,
                    leg.dice.clone(),
                );
                let end = replay(
                    adventure,
                    &Target::win(adventure),
                    start,
                    leg.commands.lines().take(played),
                );
                return (end.fate == Fate::Playing).then_some((end.state, end.dice));
            }
            back -= length;
        }
        None
    }

    /// Forgets the last `back` commands.
    fn rewind(&mut self, back: usize) {
        for _ in 0..back {
            if let Some(leg) = self.legs.last_mut() {
                leg.commands.pop();
                leg.commands
                    .truncate(leg.commands.rfind('\n').map_or(0, |end| end + 1));
            }
            self.legs.pop_if(|leg| leg.commands.is_empty());
        }
        self.break_off();
    }

    /// What is left of the last plan, if that still wins.
    fn rest_of_plan(&self, adventure: &Adventure, now: &Position) -> Option<Vec<String>> {
        /// Commands off the plan that are allowed for.
        const STRAYING: usize = 30;
        let target = Target::win(adventure);
        let rests = (0..self.plan.len().min(self.since_plan.saturating_add(1)))
            .rev()
            .map(|done| &self.plan[done..]);
        let wins = |rest: &&[String]| {
            replay(
                adventure,
                &target,
                now.clone(),
                rest.iter().map(String::as_str),
            )
            .fate
                == Fate::Reached
        };
        rests.take(STRAYING).find(wins).map(<[String]>::to_vec)
    }
}

/// What came of a question.
pub(super) struct Answer {
    pub text: String,
    /// A way to win, from the present or from the position gone back to.
    plan: Option<Vec<String>>,
    back: Option<(usize, Position)>,
}

impl Answer {
    /// Updates the trail, and gives the position that the game must go back to, if any.
    pub fn apply(self, trail: &mut Trail) -> (String, Option<Position>) {
        if let Some(plan) = self.plan {
            (trail.plan, trail.since_plan) = (plan, 0);
        }
        self.back.iter().for_each(|(back, _)| trail.rewind(*back));
        (self.text, self.back.map(|(_, position)| position))
    }
}

/// A question being worked on: first for the present, and if no win is found, for ever earlier turns
/// until one is, and then for the turns between.
pub(super) struct Thought {
    question: Question,
    /// The slices done.
    pub slices: u32,
    search: Option<(Solver, u32)>,
    /// How many commands back the present search is.
    back: usize,
    /// What is to be said about the present.
    verdict: &'static str,
    /// The furthest back at which no win was found, and the least far at which one was.
    lost: usize,
    won: Option<(usize, Vec<String>)>,
}

impl Thought {
    pub fn new(question: Question) -> Self {
        Self {
            question,
            slices: 0,
            search: None,
            back: 0,
            verdict: "",
            lost: 0,
            won: None,
        }
    }

    pub fn think(
        &mut self,
        adventure: &Arc<Adventure>,
        state: &State,
        dice: &Dice,
        trail: &Trail,
    ) -> Option<Answer> {
        self.slices += 1;
        let Some((solver, slices_left)) = &mut self.search else {
            return self.begin(adventure, (state.clone(), dice.clone()), trail);
        };
        *slices_left -= 1;
        if solver.work(SLICE) && *slices_left > 0 {
            return None;
        }
        let plan = solver.commands().map(<[String]>::to_vec);
        if self.back == 0 {
            if let Some(plan) = plan {
                return Some(self.yes(plan));
            }
            self.verdict = match solver.winnable() {
                Winnable::No => "No. The game can no longer be won from here.",
                _ if solver.luck_could_win() => {
                    "Only with luck, and I have found no way to get it."
                }
                _ => "I can't tell: I have found no way to win from here, but there may be one.",
            };
        }
        self.search = None;
        match plan {
            Some(plan) => self.won = Some((self.back, plan)),
            None => self.lost = self.back,
        }
        self.back = match &self.won {
            Some((won, _)) => self.lost.midpoint(*won),
            None => (2 * self.lost).max(1).min(trail.commands().count()),
        };
        (self.back == self.lost).then(|| self.no(adventure, trail))
    }

    fn begin(
        &mut self,
        adventure: &Arc<Adventure>,
        now: Position,
        trail: &Trail,
    ) -> Option<Answer> {
        let (position, patience) = if self.back > 0 {
            let Some(position) = trail.position(adventure, self.back) else {
                return Some(self.no(adventure, trail));
            };
            (position, PATIENCE_WITH_THE_PAST)
        } else if !adventure.has_win() {
            let text =
                "I can't tell: no ending of this game awards points, so none counts as a win.";
            return Some(Answer {
                text: text.into(),
                plan: None,
                back: None,
            });
        } else if let Some(plan) = trail.rest_of_plan(adventure, &now) {
            return Some(self.yes(plan));
        } else {
            (now, PATIENCE)
        };
        self.search = Some((
            Solver::any_way(adventure.clone(), Target::win(adventure), position),
            patience,
        ));
        None
    }

    fn yes(&self, plan: Vec<String>) -> Answer {
        let text = match self.question {
            Question::CanWin => "Yes, you can still win.".into(),
            Question::WhatNext => format!("Try: {}", plan[0]),
            Question::TakeBack => "There is no need: you can still win from here.".into(),
        };
        Answer {
            text,
            plan: Some(plan),
            back: None,
        }
    }

    fn no(&mut self, adventure: &Adventure, trail: &Trail) -> Answer {
        let Some((back, plan)) = self.won.take() else {
            let text = format!("{} I found no earlier turn to go back to.", self.verdict);
            return Answer {
                text,
                plan: None,
                back: None,
            };
        };
        let (turns, command) = (
            counted(back, "turn"),
            trail.commands().nth_back(back - 1).unwrap_or_default(),
        );
        if self.question == Question::TakeBack {
            let text = format!("Back {turns}, to before \"{command}\". You can win from here.");
            return Answer {
                text,
                plan: Some(plan),
                back: trail
                    .position(adventure, back)
                    .map(|position| (back, position)),
            };
        }
        let text = format!(
            "{} You could still win {turns} ago, before \"{command}\". Type \"take me back\" to return there.",
            self.verdict
        );
        Answer {
            text,
            plan: None,
            back: None,
        }
    }
}
