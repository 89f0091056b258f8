//! A game's history: every step, and snapshots to start again from.
//!
//! "Standing at step n" means that the game has run up to the moment at which that step's event
//! arrived, and has not yet been given it. A keyframe is a snapshot of the game standing at a step.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Budget, Game, GameTime, Input, Key, Reply, RestoreError, Snapshot, Status};

/// Keyframes are thinned, oldest first, to stay within this.
const KEYFRAME_BYTES: usize = 40 << 20;
/// Past this the older half of the history is forgotten. It is days of fast typing.
const STEP_LIMIT: usize = 2_000_000;
/// About how many keyframes a recording keeps.
const RECORDED_KEYFRAMES: usize = 48;

/// How often a session takes a keyframe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keyframes {
    /// Often enough that any rewind is instant.
    Close,
    /// Seldom enough to cost nothing, for scripts, pipes and bots.
    #[default]
    Sparse,
}

/// What reached the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Event {
    /// An input, and the milliseconds waited for it.
    Input(Input, u32),
    Reply(Reply),
    /// A slot was loaded.
    Restore(Snapshot),
    /// Nothing: only a place to stand.
    Mark,
}

/// There are tens of thousands of these in a recording, so they are stored as plain arrays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StepFields", into = "StepFields")]
pub(super) struct Step {
    pub at: GameTime,
    /// The game still had work to do, so a replay must stop it at exactly `at`.
    pub running: bool,
    pub event: Event,
    /// The low bits of the game's fingerprint; `None` after a gap that a crash left.
    check: Option<u16>,
    turn: u64,
    /// The length of the transcript.
    printed: u32,
    /// Seconds of play.
    played: u32,
}

type StepFields = (GameTime, bool, Event, Option<u16>, u64, u32, u32);

impl From<StepFields> for Step {
    fn from((at, running, event, check, turn, printed, played): StepFields) -> Self {
        Self {
            at,
            running,
            event,
            check,
            turn,
            printed,
            played,
        }
    }
}

impl From<Step> for StepFields {
    fn from(step: Step) -> Self {
        (
            step.at,
            step.running,
            step.event,
            step.check,
            step.turn,
            step.printed,
            step.played,
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Keyframe {
    step: usize,
    snapshot: Snapshot,
}

/// A game's history. Once begun it has at least one step, with a keyframe at the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Timeline {
    steps: Vec<Step>,
    keyframes: Vec<Keyframe>,
    #[serde(skip)]
    spacing: Keyframes,
}

#[derive(Deserialize)]
struct Unchecked {
    steps: Vec<Step>,
    keyframes: Vec<Keyframe>,
}

impl TryFrom<Unchecked> for Timeline {
    type Error = &'static str;

    fn try_from(Unchecked { steps, keyframes }: Unchecked) -> Result<Self, Self::Error> {
        let sound = keyframes.first().is_some_and(|first| first.step == 0)
            && keyframes
                .last()
                .is_some_and(|last| last.step.checked_add(1) == Some(steps.len()))
            && keyframes.is_sorted_by(|a, b| a.step < b.step);
        sound
            .then_some(Self {
                steps,
                keyframes,
                spacing: Keyframes::Sparse,
            })
            .ok_or("its keyframes do not match its steps")
    }
}

/// Why a history could not be played again.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ReplayError {
    /// The game did something else this time.
    #[error("the replay diverges at step {step} of {of}")]
    Diverged {
        /// The first step whose outcome differs, counted from 1.
        step: usize,
        /// How many there are.
        of: usize,
    },
    /// A snapshot in it could not be restored.
    #[error("cannot use the recorded state: {0}")]
    Restore(#[from] RestoreError),
}

impl Timeline {
    pub(super) fn new(spacing: Keyframes) -> Self {
        Self {
            steps: Vec::new(),
            keyframes: Vec::new(),
            spacing,
        }
    }

    /// The last step.
    pub fn end(&self) -> usize {
        self.steps.len().saturating_sub(1)
    }

    /// How many steps lie between the marks that open and close a recording.
    pub fn length(&self) -> usize {
        self.end().saturating_sub(1)
    }

    /// How long the game had been played for at a step.
    pub fn played(&self, step: usize) -> Duration {
        Duration::from_secs(self.steps.get(step).map_or(0, |step| step.played.into()))
    }

    /// Whether the player has done anything yet.
    pub fn has_input(&self) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step.event, Event::Input(..)))
    }

    /// The bytes that it takes up, near enough.
    pub fn size(&self) -> usize {
        self.steps.len() * size_of::<Step>() + self.keyframe_bytes()
    }

    fn keyframe_bytes(&self) -> usize {
        self.keyframes
            .iter()
            .map(|keyframe| keyframe.snapshot.size())
            .sum()
    }

    pub(super) fn keyframes(&self) -> Keyframes {
        self.spacing
    }

    pub(super) fn step(&self, step: usize) -> &Step {
        &self.steps[step]
    }

    pub(super) fn printed(&self, step: usize) -> usize {
        self.steps[step].printed as usize
    }

    pub(super) fn last_snapshot(&self) -> &Snapshot {
        &self.keyframes[self.keyframes.len() - 1].snapshot
    }

    /// The last keyframe at or before a step.
    pub(super) fn keyframe(&self, step: usize) -> (usize, &Snapshot) {
        let keyframe = &self.keyframes[self
            .keyframes
            .partition_point(|keyframe| keyframe.step <= step)
            - 1];
        (keyframe.step, &keyframe.snapshot)
    }

    /// The first keyframe after a step, or the end.
    pub(super) fn keyframe_after(&self, step: usize) -> usize {
        self.keyframes
            .iter()
            .map(|keyframe| keyframe.step)
            .find(|&later| later > step)
            .unwrap_or(self.end())
    }

    /// Whether the last step is a mark at the game's present state.
    pub(super) fn ends_at(&self, game: &dyn Game) -> bool {
        self.steps.last().is_some_and(|last| {
            last.event == Event::Mark
                && last.at == game.now()
                && last.check == Some(game.fingerprint() as u16)
        })
    }

    /// The nearest place to stand: a game in the middle of asking for something is not one.
    pub fn stop_at_or_before(&self, step: usize) -> usize {
        (0..=step.min(self.end()))
            .rfind(|&i| !matches!(self.steps[i].event, Event::Reply(_)))
            .unwrap_or(0)
    }

    /// The next place to stand, or the end.
    pub fn stop_after(&self, step: usize) -> usize {
        (step + 1..self.steps.len())
            .find(|&i| !matches!(self.steps[i].event, Event::Reply(_)))
            .unwrap_or(self.end())
    }

    /// Where a key moves to from a step: the arrows by one, the page keys by a twentieth.
    pub fn moved(&self, step: usize, key: Key) -> Option<usize> {
        let page = (self.end() / 20).max(10);
        match key {
            Key::Left => Some(step.saturating_sub(1)),
            Key::Right => Some(self.stop_after(step)),
            Key::Up | Key::PageUp => Some(step.saturating_sub(page)),
            Key::Down | Key::PageDown => Some(self.stop_after(step + page - 1)),
            Key::Home => Some(0),
            Key::End => Some(self.end()),
            _ => None,
        }
    }

    /// The step that began the turn `turns` ago. Loading a slot counts as a turn.
    pub(super) fn turns_back(&self, turns: u32, mut later_turn: u64) -> Option<usize> {
        let mut counted =
            self.steps
                .iter()
                .enumerate()
                .rev()
                .filter(|(_, step)| match step.event {
                    Event::Input(..) => std::mem::replace(&mut later_turn, step.turn) != step.turn,
                    Event::Restore(_) => {
                        later_turn = step.turn;
                        step.check.is_some()
                    }
                    Event::Reply(_) | Event::Mark => false,
                });
        counted.nth(turns.checked_sub(1)? as usize).map(|(i, _)| i)
    }

    /// Adds a step, with the game standing at it.
    pub(super) fn push(
        &mut self,
        game: &dyn Game,
        running: bool,
        event: Event,
        printed: usize,
        played: Duration,
    ) {
        if !matches!(event, Event::Reply(_)) && self.wants_keyframe(game.now()) {
            self.keyframes.push(Keyframe {
                step: self.steps.len(),
                snapshot: game.snapshot(),
            });
            self.thin();
        }
        self.steps.push(Step {
            at: game.now(),
            running,
            event,
            check: Some(game.fingerprint() as u16),
            turn: game.turn(),
            printed: printed as u32,
            played: played.as_secs() as u32,
        });
    }

    fn wants_keyframe(&self, now: GameTime) -> bool {
        let Some(last) = self.keyframes.last() else {
            return true;
        };
        let steps = self.steps.len() - last.step;
        match self.spacing {
            Keyframes::Close => {
                steps >= 32 || now.0.abs_diff(self.steps[last.step].at.0) >= 2_000_000
            }
            Keyframes::Sparse => steps >= (self.steps.len() / 16).max(512),
        }
    }

    /// Dropping a keyframe loses nothing but the speed of rewinding that far.
    fn thin(&mut self) {
        while self.keyframes.len() > 4 && self.keyframe_bytes() > KEYFRAME_BYTES {
            let (mut index, older) = (0.., self.keyframes.len() * 2 / 3);
            self.keyframes
                .retain(|_| index.next().is_some_and(|i| i % 2 == 0 || i >= older));
        }
        if self.steps.len() > STEP_LIMIT {
            let (first, _) = self.keyframe(self.steps.len() / 2);
            self.steps.drain(..first);
            self.keyframes.retain(|keyframe| keyframe.step >= first);
            self.keyframes
                .iter_mut()
                .for_each(|keyframe| keyframe.step -= first);
        }
    }

    /// Forgets a step and all after it.
    pub(super) fn truncate(&mut self, step: usize) {
        self.steps.truncate(step);
        self.keyframes.retain(|keyframe| keyframe.step < step);
    }

    /// A copy to store: fewer keyframes, and one for the last step, at which the game stands.
    pub(super) fn sealed(&self, last: Snapshot) -> Self {
        let (gap, mut next) = (self.steps.len() / RECORDED_KEYFRAMES, 0);
        let kept = self.keyframes.iter().filter(|keyframe| {
            let keep = (next..self.end()).contains(&keyframe.step);
            if keep {
                next = keyframe.step + gap;
            }
            keep
        });
        let keyframes = kept
            .cloned()
            .chain([Keyframe {
                step: self.end(),
                snapshot: last,
            }])
            .collect();
        Self {
            steps: self.steps.clone(),
            keyframes,
            spacing: self.spacing,
        }
    }

    /// A stored history, to be added to, after a jump to a later state if there is one.
    pub(super) fn continued(mut self, spacing: Keyframes, later: Option<&Snapshot>) -> Self {
        if let Some(later) = later {
            let last = self.steps[self.end()].clone();
            self.steps.push(Step {
                event: Event::Restore(later.clone()),
                check: None,
                ..last
            });
        }
        Self { spacing, ..self }
    }

    /// Puts the game at a step, from the keyframe before it.
    pub(super) fn seek(&self, game: &mut dyn Game, step: usize) -> Result<Status, ReplayError> {
        let (from, snapshot) = self.keyframe(step);
        game.restore(snapshot)?;
        let mut status = self.arrive(game, from)?;
        for passed in from..step {
            self.apply(game, passed)?;
            status = self.arrive(game, passed + 1)?;
        }
        Ok(status)
    }

    /// Gives the game the event of the step at which it stands.
    pub(super) fn apply(&self, game: &mut dyn Game, step: usize) -> Result<(), RestoreError> {
        match &self.steps[step].event {
            Event::Input(input, waited) => {
                game.input(input, Duration::from_millis((*waited).into()))
            }
            Event::Reply(reply) => game.reply(reply.clone()),
            Event::Restore(snapshot) => game.restore(snapshot)?,
            Event::Mark => {}
        }
        Ok(())
    }

    /// The time to run a game to so that it stands at a step. One that had stopped by itself is
    /// given a tick to spare, since its last piece of work may have taken no time.
    pub(super) fn deadline(&self, step: usize) -> GameTime {
        let step = &self.steps[step];
        step.at.after(u64::from(!step.running))
    }

    /// Runs the game on until it stands at a step, and checks that it got there the same way.
    pub(super) fn arrive(&self, game: &mut dyn Game, step: usize) -> Result<Status, ReplayError> {
        let status = game.advance(Budget::flat_out(self.deadline(step))).status;
        game.take_text();
        game.take_sound();
        let Step { at, check, .. } = self.steps[step];
        let same = check.is_none_or(|check| game.now() == at && game.fingerprint() as u16 == check);
        if same {
            Ok(status)
        } else {
            Err(self.diverged(step))
        }
    }

    pub(super) fn diverged(&self, step: usize) -> ReplayError {
        // The opening mark is step 0, and a difference shows on arriving at the step after its cause.
        ReplayError::Diverged {
            step: step.saturating_sub(1),
            of: self.length(),
        }
    }
}
