//! Watching and checking a recording.

use std::time::Duration;

use super::{Recording, ReplayError, SLICE, Scene, Timeline, timeline::Event};
use crate::{Budget, Game, Input, Paragraph, Speed, Status, text::printable};

/// How long each keyframe is shown when that is all there is to watch.
const KEYFRAME_PAUSE: Duration = Duration::from_millis(1500);

/// A recording being watched. It stores nothing.
pub struct Replay {
    game: Box<dyn Game>,
    timeline: Timeline,
    transcript: Vec<Paragraph>,
    /// The step at which the game stands, or towards which it is running.
    step: usize,
    arrived: bool,
    by_keyframe: bool,
}

impl Replay {
    /// Stands at the start. `game` is any game started from the recording's sources.
    pub fn new(game: Box<dyn Game>, recording: Recording) -> Result<Self, ReplayError> {
        let Recording {
            rules,
            timeline,
            mut transcript,
            ..
        } = recording;
        // A recording may come from anyone.
        transcript
            .iter_mut()
            .for_each(|paragraph| paragraph.text = printable(&paragraph.text).into_owned());
        let by_keyframe = rules != game.about().rules;
        let mut replay = Self {
            game,
            timeline,
            transcript,
            step: 0,
            arrived: true,
            by_keyframe,
        };
        replay.seek(0)?;
        Ok(replay)
    }

    /// Whether the rules have changed since it was recorded, so that only its keyframes can be shown.
    pub fn by_keyframe(&self) -> bool {
        self.by_keyframe
    }

    /// What there is to see.
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(
            self.game.as_ref(),
            &self.transcript,
            Some(self.timeline.printed(self.step)),
        )
    }

    /// The recorded history.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The step reached.
    pub fn step(&self) -> usize {
        self.step
    }

    /// Whether there is no more to watch.
    pub fn is_finished(&self) -> bool {
        self.arrived && self.step == self.timeline.end()
    }

    /// Goes to a step, or to the nearest place before it that can be shown.
    pub fn seek(&mut self, step: usize) -> Result<(), ReplayError> {
        let step = self.timeline.stop_at_or_before(step);
        if self.by_keyframe {
            let (at, snapshot) = self.timeline.keyframe(step);
            self.game.restore(snapshot)?;
            self.step = at;
        } else {
            let reached = self.timeline.seek(self.game.as_mut(), step);
            if self.has_strayed(&reached) {
                return self.seek(step);
            }
            reached?;
            self.step = step;
        }
        self.arrived = true;
        Ok(())
    }

    /// Goes to the next place that can be shown.
    pub fn forward(&mut self) -> Result<(), ReplayError> {
        let (timeline, step) = (&self.timeline, self.step);
        self.seek(if self.by_keyframe {
            timeline.keyframe_after(step)
        } else {
            timeline.stop_after(step)
        })
    }

    /// Plays on a little, and returns how long to look at the result. The player's own pauses are
    /// kept, within bounds that keep it watchable.
    pub fn advance(&mut self, speed: Speed, paced: Duration) -> Result<Duration, ReplayError> {
        if self.is_finished() {
            return Ok(Duration::ZERO);
        }
        if self.by_keyframe {
            return self.forward().map(|()| KEYFRAME_PAUSE);
        }
        if std::mem::take(&mut self.arrived) {
            self.timeline.apply(self.game.as_mut(), self.step)?;
            self.step += 1;
        }
        let deadline = self.timeline.deadline(self.step);
        let until = deadline.min(self.game.now().after(SLICE));
        let progress = self.game.advance(Budget {
            until,
            speed,
            paced,
        });
        self.game.take_text();
        if progress.status == Status::Running && self.game.now() < deadline
            || !progress.paced.is_zero()
        {
            return Ok(progress.paced);
        }
        let arrival = self.timeline.arrive(self.game.as_mut(), self.step);
        if self.has_strayed(&arrival) {
            self.step -= 1;
            return self.forward().map(|()| KEYFRAME_PAUSE);
        }
        arrival?;
        self.arrived = true;
        Ok(Duration::from_millis(
            match self.timeline.step(self.step).event {
                Event::Input(Input::Line(_), waited) => waited.clamp(1000, 2500).into(),
                Event::Input(_, waited) if progress.status == Status::Waiting => {
                    waited.clamp(60, 800).into()
                }
                _ => 0,
            },
        ))
    }

    /// A mended fault changes the few games that met it. From there on, their keyframes still hold.
    fn has_strayed<T>(&mut self, outcome: &Result<T, ReplayError>) -> bool {
        self.by_keyframe = matches!(outcome, Err(ReplayError::Diverged { .. }));
        self.by_keyframe
    }

    /// See [`Game::take_sound`].
    pub fn take_sound(&mut self) -> Vec<i16> {
        self.game.take_sound()
    }

    /// Plays every step from the start, checking the fingerprint at each and the whole state at
    /// each keyframe. Returns how the game stands at the end.
    pub fn verify(&mut self) -> Result<Status, ReplayError> {
        let game = self.game.as_mut();
        let mut status = self.timeline.seek(game, 0)?;
        for step in 1..=self.timeline.end() {
            self.timeline.apply(game, step - 1)?;
            status = self.timeline.arrive(game, step)?;
            let (at, recorded) = self.timeline.keyframe(step);
            if at == step && game.snapshot() != *recorded {
                // Equal states may have been encoded differently by another release.
                let reached = game.snapshot();
                game.restore(recorded)?;
                if game.snapshot() != reached {
                    return Err(self.timeline.diverged(step));
                }
            }
        }
        (self.step, self.arrived) = (self.timeline.end(), true);
        Ok(status)
    }
}
