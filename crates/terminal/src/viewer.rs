//! Watching a recording on the full screen.

use std::time::Duration;

use cresset_core::{Key, session::Timeline};
use cresset_store::{Action, Settings, Watch, clock};
use crossterm::event::Event;
use ratatui::Frame;

use crate::{console::Screen, keys, stage::Stage};

/// A recording on the screen.
pub struct Viewer<'a> {
    watch: Watch,
    settings: &'a Settings,
    stage: Stage,
    done: bool,
}

impl<'a> Viewer<'a> {
    pub fn new(watch: Watch, settings: &'a Settings) -> Self {
        Self {
            watch,
            settings,
            stage: Stage::new(settings),
            done: false,
        }
    }
}

impl Screen for Viewer<'_> {
    fn run(&mut self) -> Option<Duration> {
        let due = self.watch.run();
        self.watch.replay.take_sound();
        due
    }

    fn draw(&mut self, screen: &mut Frame) {
        self.stage.draw(screen, self.watch.replay.scene(), false);
        let mut rows = screen.area().rows().rev();
        let place = progress(self.watch.replay.timeline(), self.watch.replay.step());
        let pause = if self.watch.is_paused() {
            "play"
        } else {
            "pause"
        };
        let hints = format!("Space {pause}  arrows  + x{}  Esc", self.watch.rate());
        self.stage
            .bar(screen, rows.next().unwrap_or_default(), &place, &hints);
        if let Some((warning, row)) = self.watch.warning().zip(rows.next()) {
            self.stage.bar(screen, row, warning, "");
        }
    }

    fn upkeep(&mut self) -> Option<Duration> {
        self.stage.redraw()
    }

    fn handle(&mut self, event: Event) {
        match (
            keys::key(&event),
            keys::hotkey(&event).and_then(|key| self.settings.action(key)),
        ) {
            (Some(Key::Esc | Key::Char('q') | Key::Ctrl('c')), _) | (_, Some(Action::Leave)) => {
                self.done = true
            }
            (_, Some(Action::Panels)) => self.stage.show_panels ^= true,
            (Some(key), _) => self.watch.press(key),
            _ => {}
        }
    }

    fn is_done(&self) -> bool {
        self.done
    }
}

/// A place on a timeline, as a gauge with the step and the time played.
pub fn progress(timeline: &Timeline, step: usize) -> String {
    const WIDTH: usize = 16;
    let filled = (step * WIDTH).div_ceil(timeline.end().max(1)).min(WIDTH);
    format!(
        "{}{} {step}/{} {}",
        "━".repeat(filled),
        "┄".repeat(WIDTH - filled),
        timeline.end(),
        clock(timeline.played(step))
    )
}
