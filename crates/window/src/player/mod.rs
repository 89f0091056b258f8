//! Playing a game in the window.

mod dialogs;
mod prompt;
mod slots;

use std::time::Duration;

use cresset_core::{Input, Key, Role, Typing};
use cresset_store::{Action, Choice, Play};
use egui::{Align, Align2, Context, Event, Id, Layout, Modifiers, Ui};

use self::{
    prompt::{Prompt, Typed},
    slots::Slots,
};
use crate::{
    app::{Outcome, Shared},
    keys,
    stage::Stage,
    style::Inks,
    widgets::{self, flat, put},
};

/// Something open over the game, which stands still meanwhile.
enum Overlay {
    Menu,
    Help,
    Slots(Slots),
    Rewinding,
    CarryOver,
    Ending,
}

/// A game in the window.
pub struct Player {
    pub play: Play,
    /// Where leaving goes to.
    back: &'static str,
    stage: Stage,
    prompt: Prompt,
    overlay: Option<Overlay>,
    /// Notices over a game with no transcript, after the time at which each goes.
    toasts: Vec<(f64, String)>,
    outcome: Option<Outcome>,
}

impl Player {
    pub fn new(mut play: Play, back: &'static str, shared: &Shared) -> Self {
        play.speed = shared.settings.speed;
        let overlay = play.can_carry_over().then_some(Overlay::CarryOver);
        Self {
            play,
            back,
            stage: Stage::default(),
            prompt: Prompt::default(),
            overlay,
            toasts: Vec::new(),
            outcome: None,
        }
    }

    /// Takes the keys, runs the game and draws it. `covered` says that a dialog of the app's has the keyboard.
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, covered: bool) -> Option<Outcome> {
        if !covered {
            keys::take_actions(ui, &shared.settings)
                .into_iter()
                .for_each(|action| self.act(ui, action, shared));
            self.take_keys(ui, shared);
        }
        let playing = !covered && self.overlay.is_none();
        if playing {
            widgets::wake(ui, self.play.run());
        }
        shared
            .speaker
            .play(&self.play.session.take_sound(), &shared.settings);

        self.top_bar(ui, shared);
        self.ending_bar(ui, shared);
        self.rewind_bar(ui);
        let (prompt, size) = (&mut self.prompt, f32::from(shared.settings.text_size));
        let asking = !self.play.session.has_ended() && self.play.session.rewound().is_none();
        let click = self
            .stage
            .show(ui, self.play.session.scene(), &shared.settings, |ui| {
                if asking {
                    prompt.show(ui, size, playing);
                }
            });
        if let Some(input) = click.filter(|_| playing) {
            self.play.input(input);
            ui.request_repaint();
        }
        if !covered && let Some(choice) = self.overlay(ui, shared) {
            self.choose(ui, choice, shared);
        }
        self.toasts(ui);
        widgets::wake(ui, self.play.upkeep());
        self.outcome
            .take()
            .or(self.play.session.is_suspended().then_some(Outcome::Leave))
    }

    fn takes_lines(&self) -> bool {
        self.play.session.game().about().typing == Typing::Lines
    }

    fn take_keys(&mut self, ctx: &Context, shared: &Shared) {
        for (key, by) in [(egui::Key::ArrowUp, 1.0), (egui::Key::ArrowDown, -1.0)] {
            self.stage.panels.scroll +=
                by * ctx.input_mut(|input| input.count_and_consume_key(Modifiers::ALT, key)) as f32;
        }
        match self.overlay {
            None if self.takes_lines() => self.take_line(ctx),
            None | Some(Overlay::Rewinding) => {
                // A button that kept the focus would take Space and Return for itself.
                ctx.memory_mut(|memory| memory.stop_text_input());
                for event in keys::take_typing(ctx) {
                    match event {
                        Event::Paste(text) if self.overlay.is_none() => self.play.paste(&text),
                        _ => keys::pressed(&event)
                            .into_iter()
                            .for_each(|key| self.press(key, shared)),
                    }
                    ctx.request_repaint();
                }
            }
            Some(_) => {}
        }
    }

    fn press(&mut self, key: Key, shared: &Shared) {
        match self.overlay {
            Some(Overlay::Rewinding) => self.rewind(key),
            Some(_) => {}
            None if self.play.session.has_ended() => self.overlay = Some(Overlay::Ending),
            None => {
                // A second key in one frame finds the game where it would have been a frame later.
                self.play.run();
                self.play.press(key, &shared.settings);
            }
        }
    }

    fn rewind(&mut self, key: Key) {
        self.play.rewind(key);
        self.overlay
            .take_if(|_| matches!(key, Key::Esc | Key::Return));
    }

    fn take_line(&mut self, ctx: &Context) {
        let (typed, typing) = self.prompt.handle(ctx, self.play.session.scene());
        if typing {
            self.stage.transcript.follow();
        }
        match typed {
            Some(Typed::Key(Key::PageUp)) => self.stage.transcript.scroll += 1.0,
            Some(Typed::Key(Key::PageDown)) => self.stage.transcript.scroll -= 1.0,
            Some(_) if self.play.session.has_ended() => self.overlay = Some(Overlay::Ending),
            Some(Typed::Key(_)) => self.overlay = Some(Overlay::Menu),
            Some(Typed::Line(line)) => self.play.input(Input::Line(line)),
            Some(Typed::Pasted(text)) => self.play.paste(&text),
            None => {}
        }
    }

    fn act(&mut self, ui: &Ui, action: Action, shared: &mut Shared) {
        let was = self.overlay.take();
        if action != Action::Rewind {
            self.play.rewind(Key::Esc);
        }
        match (action, was) {
            (Action::Help, Some(Overlay::Help))
            | (Action::Menu, Some(Overlay::Menu))
            | (Action::Slots, Some(Overlay::Slots(_))) => {}
            (Action::Help, _) => self.overlay = Some(Overlay::Help),
            (Action::Menu, _) => self.overlay = Some(Overlay::Menu),
            (Action::Slots, _) => self.overlay = Some(Overlay::Slots(Slots::new(ui, &self.play))),
            (Action::Rewind, _) => {
                self.play.rewind(Key::Left);
                self.overlay = self.play.session.rewound().map(|_| Overlay::Rewinding);
            }
            (Action::Panels, _) => shared.settings.panels ^= true,
            (Action::Mute, _) => shared.settings.mute ^= true,
            (Action::QuickSave, _) => self.play.save(None),
            (Action::QuickLoad, _) => self.play.load(None),
            (Action::Speed, _) => self.play.next_speed(),
            (Action::Screenshot, _) => {
                let picture = self
                    .play
                    .session
                    .scene()
                    .screenshot(&self.stage.view, &Inks::of(ui, &shared.settings).0);
                let said = shared
                    .library
                    .home
                    .keep_screenshot(&self.play.title, &picture);
                self.play.session.notice(said);
            }
            (Action::Leave, _) => self.outcome = Some(Outcome::Leave),
        }
        ui.request_repaint();
    }

    fn choose(&mut self, ui: &Ui, choice: Choice, shared: &mut Shared) {
        self.overlay = None;
        match choice {
            Choice::Close => {}
            Choice::Do(action) => self.act(ui, action, shared),
            Choice::Undo => self.play.act(|session| session.undo(1)),
            Choice::Restart(how) => self.play.restart(how),
            Choice::Abandon => self.outcome = Some(Outcome::Leave),
        }
        ui.request_repaint();
    }

    fn overlay(&mut self, ctx: &Context, shared: &Shared) -> Option<Choice> {
        match self.overlay.as_mut()? {
            Overlay::Menu => {
                let (folds, mut preferences) = (&mut self.stage.panels.folds, false);
                let choice =
                    dialogs::menu(ctx, &self.play, &shared.settings, folds, &mut preferences);
                if preferences {
                    self.outcome = Some(Outcome::Preferences);
                }
                choice
            }
            Overlay::Help => dialogs::help(ctx, &self.play, &shared.settings),
            Overlay::Slots(slots) => (!slots.show(ctx, &mut self.play)).then_some(Choice::Close),
            Overlay::Rewinding => None,
            Overlay::CarryOver => put(ctx, &self.play.carry_over()),
            Overlay::Ending => put(ctx, &self.play.after_the_end()),
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let mut chosen = None;
        let leave = widgets::top_bar(ui, self.back, &self.play.heading(), |ui| {
            for action in [
                Action::Menu,
                Action::Help,
                Action::Panels,
                Action::Mute,
                Action::Speed,
                Action::Rewind,
                Action::Slots,
            ] {
                if self.play.offers(action)
                    && (action == Action::Menu || ui.available_width() > 240.0)
                {
                    let button = ui.add(flat(dialogs::label(action, &self.play, &shared.settings)));
                    chosen = button
                        .on_hover_text(shared.settings.hotkey(action).to_string())
                        .clicked()
                        .then_some(action)
                        .or(chosen);
                }
            }
        });
        chosen
            .or(leave.then_some(Action::Leave))
            .into_iter()
            .for_each(|action| self.act(ui, action, shared));
    }

    fn ending_bar(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if self.play.session.has_ended() && self.overlay.is_none() {
            let mut chosen = None;
            egui::Panel::bottom("ending")
                .frame(widgets::bar_frame(ui))
                .show(ui, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        ui.strong(self.play.ending().unwrap_or_default());
                        chosen = self
                            .play
                            .after_the_end()
                            .answers
                            .into_iter()
                            .filter(|answer| {
                                answer.choice != Choice::Close && ui.button(&answer.label).clicked()
                            })
                            .last();
                    });
                });
            chosen
                .into_iter()
                .for_each(|answer| self.choose(ui, answer.choice, shared));
        }
    }

    fn rewind_bar(&mut self, ui: &mut Ui) {
        if !matches!(self.overlay, Some(Overlay::Rewinding)) {
            return;
        }
        egui::Panel::bottom("rewind")
            .frame(widgets::bar_frame(ui))
            .show(ui, |ui| {
                ui.allocate_ui_with_layout(
                    egui::vec2(ui.available_width(), 26.0),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        for (label, key) in
                            [("Back to now", Key::Esc), ("Play from here", Key::Return)]
                        {
                            if ui
                                .add(egui::Button::new(label).shortcut_text(key.to_string()))
                                .accessible_name(label)
                                .clicked()
                            {
                                self.rewind(key);
                            }
                        }
                        let timeline = self.play.session.timeline();
                        if let Some(step) = widgets::timeline(
                            ui,
                            timeline,
                            self.play.session.rewound().unwrap_or(timeline.end()),
                        ) {
                            self.play.act(|session| session.rewind_to(step));
                        }
                    },
                );
            });
    }

    fn toasts(&mut self, ctx: &Context) {
        let (now, lines) = (ctx.input(|input| input.time), self.takes_lines());
        let notices = self
            .play
            .session
            .take_text()
            .into_iter()
            .filter(|said| said.role == Role::Notice && !lines);
        self.toasts.extend(notices.map(|said| {
            (
                now + cresset_store::reading_time(&said.text).as_secs_f64(),
                said.text,
            )
        }));
        self.toasts.retain(|(until, _)| *until > now);
        let Some(soonest) = self
            .toasts
            .iter()
            .map(|(until, _)| until - now)
            .reduce(f64::min)
        else {
            return;
        };
        widgets::wake(ctx, Some(Duration::from_secs_f64(soonest)));
        let area = egui::Area::new(Id::unique("toasts"))
            .anchor(Align2::CENTER_TOP, [0.0, 48.0])
            .order(egui::Order::Tooltip)
            .interactable(false);
        area.show(ctx, |ui| {
            ui.set_max_width(560.0);
            egui::Frame::popup(ui.style())
                .inner_margin(10)
                .show(ui, |ui| {
                    self.toasts
                        .iter()
                        .rev()
                        .take(3)
                        .rev()
                        .for_each(|(_, text)| _ = ui.strong(text))
                });
        });
    }
}
