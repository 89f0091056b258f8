//! Playing a game on the full screen.

use std::time::{Duration, Instant};

use cresset_core::{Button, Input, Key, Role, Typing, text::wrap};
use cresset_store::{Action, Home, Play, Question, Settings, explain};
use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::{
    Frame,
    layout::Rect,
    text::{Line, Text},
    widgets::Clear,
};

use crate::{
    console::Screen,
    keys,
    menu::frame_box,
    overlay::{self, Choice, Overlay, Page},
    prompt::Prompt,
    stage::Stage,
    viewer::progress,
};

/// A game on the screen.
pub struct Player<'a> {
    play: &'a mut Play,
    home: &'a Home,
    settings: &'a Settings,
    stage: Stage,
    prompt: Prompt,
    overlay: Option<Overlay>,
    /// A notice over a game with no transcript, and when it goes.
    toast: Option<(String, Instant)>,
    /// When Ctrl-C was last passed on to the game.
    interrupted: Option<Instant>,
    /// A key has been pressed.
    greeted: bool,
    /// The last key tried to leave, and the game could not be kept.
    unkept: bool,
    done: bool,
}

impl<'a> Player<'a> {
    pub fn new(play: &'a mut Play, home: &'a Home, settings: &'a Settings) -> Self {
        play.speed = settings.speed;
        let overlay = play
            .can_carry_over()
            .then(|| overlay::ask(play.carry_over()));
        Self {
            play,
            home,
            settings,
            stage: Stage::new(settings),
            prompt: Prompt::default(),
            overlay,
            toast: None,
            interrupted: None,
            greeted: false,
            unkept: false,
            done: false,
        }
    }

    fn takes_lines(&self) -> bool {
        self.play.session.game().about().typing == Typing::Lines
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Help => self.overlay = Some(overlay::help(self.play, self.settings)),
            Action::Menu => self.overlay = Some(overlay::ask(self.play.menu(self.settings))),
            Action::Panels => self.overlay = Some(overlay::panel_list(self.play, &self.stage)),
            Action::Slots => self.overlay = Some(overlay::slots(self.play)),
            Action::QuickSave => self.play.save(None),
            Action::QuickLoad => self.play.load(None),
            Action::Speed => self.play.next_speed(),
            Action::Rewind => {
                self.play.rewind(Key::Left);
                self.overlay = self.play.session.rewound().map(|_| Overlay::Rewinding);
            }
            Action::Screenshot => {
                let picture = self
                    .play
                    .session
                    .scene()
                    .screenshot(&self.stage.view, &self.stage.theme.palette());
                let said = self.home.keep_screenshot(&self.play.title, &picture);
                self.play.session.notice(said);
            }
            Action::Mute => {}
            Action::Leave => match self.play.keep() {
                Ok(()) => self.done = true,
                Err(error) => {
                    self.overlay = Some(overlay::ask(Question::unkept(explain(&error.into()))));
                    self.unkept = true;
                }
            },
        }
    }

    fn choose(&mut self, choice: Choice) {
        use cresset_store::Choice::{Abandon, Close, Do, Restart, Undo};
        match choice {
            Choice::Session(Close) => {}
            Choice::Session(Do(action)) => self.act(action),
            Choice::Session(Undo) => self.play.act(|session| session.undo(1)),
            Choice::Session(Restart(how)) => self.play.restart(how),
            Choice::Session(Abandon) => self.done = true,
            Choice::NewSlot => self.overlay = Some(Overlay::Naming(Prompt::default())),
            Choice::Slot(name) => self.overlay = Some(overlay::slot(self.play, name)),
            Choice::Load(name) => self.play.load(Some(&name)),
            Choice::Save(name) => self.play.save(Some(&name)),
            Choice::Delete(name) => {
                self.play.delete_slot(&name);
                self.act(Action::Slots);
            }
            Choice::Panel(title) => {
                let panel = self
                    .play
                    .session
                    .scene()
                    .panels()
                    .into_iter()
                    .find(|panel| panel.title == title);
                self.overlay =
                    panel.map(|panel| Overlay::Page(Page::panel(panel.title, panel.body)));
            }
            Choice::SidePanels => self.stage.show_panels ^= true,
        }
    }

    /// Returns the overlay if it stays open.
    fn handle_overlay(&mut self, mut overlay: Overlay, event: &Event) -> Option<Overlay> {
        let key = keys::key(event);
        match (&mut overlay, key) {
            (Overlay::Rewinding, Some(key)) => {
                self.play.rewind(key);
                return (!matches!(key, Key::Esc | Key::Return)).then_some(overlay);
            }
            (_, Some(Key::Esc)) | (Overlay::Page(_), Some(Key::Return | Key::Char('q'))) => {
                return None;
            }
            (Overlay::Menu(menu), Some(key)) => {
                if let Some(choice) = menu.press(key) {
                    self.choose(choice);
                    return self.overlay.take();
                }
            }
            (Overlay::Page(page), Some(Key::Char(' '))) if page.is_panel => {
                self.stage.folds.toggle(&page.title);
                return None;
            }
            (Overlay::Page(page), Some(key)) => {
                page.scrolled = keys::moved(key, page.scrolled, 400).unwrap_or(page.scrolled)
            }
            (Overlay::Naming(prompt), _) => {
                if let Some(name) = prompt.handle(event, None) {
                    self.play.save(Some(name.trim()));
                    return None;
                }
            }
            (_, None) => {}
        }
        Some(overlay)
    }

    fn handle_game(&mut self, event: &Event) {
        let page = usize::from(self.stage.view.rows.saturating_sub(4).max(1));
        match (event, keys::key(event)) {
            (Event::Mouse(mouse), _) => self.handle_mouse(*mouse),
            (_, Some(Key::PageUp)) if self.takes_lines() => self.stage.scrolled += page,
            (_, Some(Key::PageDown)) if self.takes_lines() => {
                self.stage.scrolled = self.stage.scrolled.saturating_sub(page)
            }
            (_, Some(_)) if self.play.session.has_ended() => {
                self.overlay = Some(overlay::ask(self.play.after_the_end()))
            }
            (_, Some(Key::Esc)) if self.takes_lines() => self.act(Action::Menu),
            (Event::Paste(text), _)
                if !self.takes_lines() || text.trim_end().contains(['\n', '\r']) =>
            {
                self.play.paste(text)
            }
            (Event::Key(_) | Event::Paste(_), _) if self.takes_lines() => {
                self.stage.scrolled = 0;
                if let Some(line) = self.prompt.handle(event, Some(self.play.session.scene())) {
                    self.play.input(Input::Line(line));
                }
            }
            (_, Some(key)) => {
                self.toast = None;
                self.play.press(key, self.settings);
            }
            _ => {}
        }
    }

    fn handle_mouse(&mut self, mouse: MouseEvent) {
        self.stage.view.hover = self.stage.cell_at(mouse.column, mouse.row);
        let button = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Button::Primary,
            MouseEventKind::Down(MouseButton::Right) => Button::Secondary,
            _ => return,
        };
        if let Some(input) = self.stage.view.hover.and_then(|cell| {
            self.play
                .session
                .game()
                .click(&self.stage.view, cell, button)
        }) {
            self.play.input(input);
        }
    }

    /// An Apple II needs Ctrl-C, so there it takes two in a row to leave.
    fn leaves_on_interrupt(&mut self) -> bool {
        let game_uses_it = self.overlay.is_none()
            && self
                .play
                .session
                .game()
                .controls()
                .iter()
                .any(|control| control.keys.contains(&Key::Ctrl('c')));
        let again = self
            .interrupted
            .replace(Instant::now())
            .is_some_and(|last| last.elapsed() < Duration::from_secs(1));
        !game_uses_it || again
    }

    fn hints(&self) -> String {
        let hint = |action: Action| format!("{} {}", self.settings.hotkey(action), action.label());
        [Action::Help, Action::Menu, Action::Panels, Action::Leave]
            .map(hint)
            .join("  ")
    }

    fn show_toast(&mut self, text: &str) {
        let text = self
            .toast
            .take()
            .map_or_else(|| text.to_owned(), |(shown, _)| format!("{shown}\n{text}"));
        let reading = cresset_store::reading_time(&text);
        self.toast = Some((text, Instant::now() + reading));
    }
}

impl Screen for Player<'_> {
    fn run(&mut self) -> Option<Duration> {
        let due = if self.overlay.is_none() {
            self.play.run()
        } else {
            None
        };
        if self.play.session.is_suspended() {
            self.act(Action::Leave);
        }
        self.play.session.take_sound();
        for paragraph in self.play.session.take_text() {
            if paragraph.role == Role::Notice && !self.takes_lines() {
                self.show_toast(&paragraph.text);
            }
        }
        self.toast.take_if(|(_, until)| *until <= Instant::now());
        due
    }

    fn draw(&mut self, screen: &mut Frame) {
        let theme = self.stage.theme;
        let covered =
            self.toast.is_some() || !matches!(self.overlay, None | Some(Overlay::Rewinding));
        let room = self.stage.draw(screen, self.play.session.scene(), covered);
        let ending = self
            .play
            .ending()
            .map(|said| format!("{} Press a key.", said.replace(char::is_control, " ")));
        match (room.prompt, &ending) {
            (Some(area), _) if self.stage.scrolled > 0 => screen.render_widget(
                Line::styled("Page Down for what came later", theme.faint()),
                area,
            ),
            (Some(area), Some(ending)) => {
                screen.render_widget(Line::styled(ending, theme.heading()), area)
            }
            (Some(area), None) => self.prompt.draw(
                screen,
                area,
                theme.ink(Role::Command.ink()),
                self.overlay.is_none(),
            ),
            (None, _) => {}
        }
        let last_row = screen.area().rows().next_back().unwrap_or_default();
        // With no row to spare, the keys are shown until the first is pressed.
        if room.bar.is_some() || !self.greeted {
            self.stage
                .bar(screen, last_row, &self.play.heading(), &self.hints());
        }
        let notice = self
            .toast
            .as_ref()
            .map(|(text, _)| text)
            .or(ending.as_ref().filter(|_| room.prompt.is_none()));
        if let Some(text) = notice {
            let lines: Text = wrap(text, usize::from(last_row.width.saturating_sub(2)))
                .iter()
                .map(|line| format!(" {line}"))
                .collect();
            let height = (lines.height() as u16).min(last_row.y + 1);
            let area = Rect {
                y: last_row.y + 1 - height,
                height,
                ..last_row
            }
            .intersection(screen.area());
            screen.render_widget(Clear, area);
            screen.render_widget(lines.style(theme.reversed()), area);
        }
        match &mut self.overlay {
            None => {}
            Some(Overlay::Menu(menu)) => menu.draw(screen, theme),
            Some(Overlay::Page(page)) => page.draw(screen, theme),
            Some(Overlay::Naming(prompt)) => {
                let area = frame_box(screen, theme, "Save as", "Return saves, Esc closes", 44, 1);
                prompt.draw(screen, area, theme.plain(), true);
            }
            Some(Overlay::Rewinding) => {
                let timeline = self.play.session.timeline();
                let place = progress(
                    timeline,
                    self.play.session.rewound().unwrap_or(timeline.end()),
                );
                self.stage.bar(
                    screen,
                    last_row,
                    &place,
                    "arrows  Return plays on  Esc cancels",
                );
            }
        }
    }

    fn upkeep(&mut self) -> Option<Duration> {
        let toast = self
            .toast
            .as_ref()
            .map(|(_, until)| until.saturating_duration_since(Instant::now()));
        [self.play.upkeep(), toast, self.stage.redraw()]
            .into_iter()
            .flatten()
            .min()
    }

    fn handle(&mut self, event: Event) {
        self.greeted |= event.is_key_press();
        let unkept = event.is_key_press() && std::mem::take(&mut self.unkept);
        if keys::key(&event) == Some(Key::Ctrl('c')) && self.leaves_on_interrupt() {
            // Ctrl-C always gets out in the end: at the question about a failed save, it leaves.
            self.done = unkept;
            self.act(Action::Leave);
        } else if let Some(action) = keys::hotkey(&event).and_then(|key| self.settings.action(key))
        {
            match (self.overlay.take(), action) {
                (Some(Overlay::Page(_)), Action::Help) | (Some(Overlay::Menu(_)), Action::Menu) => {
                }
                (_, Action::Rewind) => self.act(action),
                _ => {
                    self.play.rewind(Key::Esc);
                    self.act(action);
                }
            }
        } else if let Some(overlay) = self.overlay.take() {
            self.overlay = self.handle_overlay(overlay, &event);
        } else {
            self.handle_game(&event);
        }
    }

    fn wants_mouse(&self) -> bool {
        self.stage.grid.is_some()
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
