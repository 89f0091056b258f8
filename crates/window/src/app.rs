//! The window as a whole: which screen it shows, and going from one to another without loss.

use std::path::PathBuf;

use cresset_store::{
    Choice, Library, Options, Play, Question, Settings, Target, Watch, explain, is_recording,
};
use egui::{Align2, Context, Id, Ui, ViewportCommand};

use crate::{
    Editor,
    host::Host,
    library::Shelf,
    open::Open,
    player::Player,
    preferences,
    sound::Speaker,
    style,
    viewer::Viewer,
    widgets::{ask, put},
};

/// Opens files in their editor, or gives `None` if they have none.
pub type FindEditor = fn(&[PathBuf]) -> Option<miette::Result<Box<dyn Editor>>>;

/// What the window shows first.
pub enum Start {
    /// The library.
    Library,
    /// A game.
    Play(Box<Play>),
    /// A recording.
    Watch(Box<Watch>),
    /// An editor.
    Edit(Box<dyn Editor>),
}

/// What every screen may use.
pub(crate) struct Shared {
    pub library: Library,
    pub settings: Settings,
    pub speaker: Speaker,
}

/// What a screen asks of the app.
#[derive(PartialEq, Eq)]
pub(crate) enum Outcome {
    Leave,
    Go(Errand),
    OpenDialog,
    Preferences,
    /// What was held up by a question may go ahead.
    Proceed,
    /// It may not.
    Stay,
}

/// Something that takes the present screen away.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Errand {
    Library,
    /// Plays, watches or edits, as fits.
    Open(Target),
    Edit(Vec<PathBuf>),
    Quit,
}

enum Screen {
    /// Read afresh each time that it is come back to.
    Library(Option<Box<Shelf>>),
    Player(Box<Player>),
    Viewer(Box<Viewer>),
    Editor(Box<Host>),
}

enum Dialog {
    Open(Open),
    Preferences,
    /// A title and a message.
    Trouble(&'static str, String),
    /// The game could not be kept when the player left it.
    Unkept(Question),
}

/// The window's contents.
pub struct App {
    shared: Shared,
    find_editor: FindEditor,
    screen: Screen,
    dialog: Option<Dialog>,
    /// Held up by a question.
    pending: Option<Errand>,
    /// The settings as the file has them.
    stored: Settings,
    /// `None` until the first frame has set the window up.
    title: Option<String>,
}

impl App {
    /// The contents of a window that has yet to be drawn.
    pub fn new(
        library: Library,
        settings: Settings,
        find_editor: FindEditor,
        start: Start,
    ) -> Self {
        let shared = Shared {
            library,
            settings: settings.clone(),
            speaker: Speaker::default(),
        };
        Self {
            screen: Screen::of(start, &shared),
            shared,
            find_editor,
            dialog: None,
            pending: None,
            stored: settings,
            title: None,
        }
    }

    /// Handles input and draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        style::apply(ui, &self.shared.settings);
        if self.title.is_none() {
            style::install(ui);
            self.title = Some(String::new());
            return ui.request_repaint();
        }
        let (shared, covered) = (&mut self.shared, self.dialog.is_some());
        let outcome = match &mut self.screen {
            Screen::Library(shelf) => shelf
                .get_or_insert_with(|| Box::new(Shelf::new(ui, &shared.library)))
                .show(ui, covered),
            Screen::Player(player) => player.show(ui, shared, covered),
            Screen::Viewer(viewer) => viewer.show(ui, shared, covered),
            Screen::Editor(host) => host.show(ui, shared, covered),
        };
        if let Some(outcome) = outcome
            .or_else(|| self.show_dialog(ui))
            .or_else(|| desktop_request(ui))
        {
            self.carry_out(ui, outcome);
            ui.request_repaint();
        }
        self.keep_settings(ui);
        self.name_the_window(ui);
    }

    fn carry_out(&mut self, ctx: &Context, outcome: Outcome) {
        match outcome {
            Outcome::Leave => self.go(ctx, Errand::Library),
            Outcome::Go(errand) => self.go(ctx, errand),
            Outcome::OpenDialog => self.dialog = Some(Dialog::Open(Open::default())),
            Outcome::Preferences => self.dialog = Some(Dialog::Preferences),
            Outcome::Proceed => self
                .pending
                .take()
                .into_iter()
                .for_each(|errand| self.go(ctx, errand)),
            Outcome::Stay => self.pending = None,
        }
    }

    /// Runs an errand, unless leaving this screen would lose something: then it waits for an answer.
    fn go(&mut self, ctx: &Context, errand: Errand) {
        self.dialog = None;
        let free = match &mut self.screen {
            Screen::Editor(host) => host.may_close(),
            Screen::Player(player) => player
                .play
                .close()
                .map_err(|error| {
                    self.dialog = Some(Dialog::Unkept(Question::unkept(explain(&error))))
                })
                .is_ok(),
            _ => true,
        };
        if !free {
            if errand == Errand::Quit {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            }
            self.pending = Some(errand);
            return;
        }
        self.screen = Screen::Library(None);
        self.shared.speaker.hush();
        let start = match errand {
            Errand::Library => return,
            Errand::Quit => return ctx.send_viewport_cmd(ViewportCommand::Close),
            Errand::Open(target) => self.open(&target),
            Errand::Edit(paths) => (self.find_editor)(&paths)
                .unwrap_or_else(|| Err(miette::miette!("there is no editor for that")))
                .map(Start::Edit),
        };
        match start {
            Ok(start) => self.screen = Screen::of(start, &self.shared),
            Err(error) => {
                self.dialog = Some(Dialog::Trouble("That cannot be opened", explain(&error)))
            }
        }
    }

    fn open(&self, target: &Target) -> miette::Result<Start> {
        let (library, paths) = (
            &self.shared.library,
            if let Target::Files(paths) = target {
                paths.as_slice()
            } else {
                &[]
            },
        );
        if let [path] = paths
            && is_recording(path)
        {
            let (title, replay) = library.replay(path)?;
            return Ok(Start::Watch(Box::new(Watch::new(title, replay))));
        }
        match library.find(target) {
            Ok(found) => Ok(Start::Play(Box::new(
                library.open(found, Options::default())?,
            ))),
            Err(error) => (self.find_editor)(paths)
                .unwrap_or(Err(error))
                .map(Start::Edit),
        }
    }

    fn show_dialog(&mut self, ctx: &Context) -> Option<Outcome> {
        let (outcome, over) = match self.dialog.as_mut()? {
            Dialog::Open(open) => {
                let (errand, dismissed) = open.show(ctx);
                (errand.map(Outcome::Go), dismissed)
            }
            Dialog::Preferences => (None, !preferences::show(ctx, &mut self.shared)),
            Dialog::Trouble(title, message) => (
                None,
                ask(ctx, title, message, &[("Close", ())], ()).is_some(),
            ),
            Dialog::Unkept(question) => match put(ctx, question)? {
                Choice::Close => (Some(Outcome::Stay), true),
                choice => {
                    if choice == Choice::Abandon {
                        self.screen = Screen::Library(None);
                    }
                    (Some(Outcome::Proceed), true)
                }
            },
        };
        self.dialog.take_if(|_| over);
        outcome
    }

    /// Waits until a slider has been let go, so that dragging one is a single write.
    fn keep_settings(&mut self, ctx: &Context) {
        if self.shared.settings != self.stored && !ctx.input(|input| input.pointer.any_down()) {
            let before = std::mem::replace(&mut self.stored, self.shared.settings.clone());
            if let Err(error) = self
                .shared
                .library
                .home
                .change_settings(&before, &self.stored)
            {
                self.dialog = Some(Dialog::Trouble(
                    "That setting will last only until you leave",
                    explain(&error),
                ));
            }
            ctx.request_repaint();
        }
    }

    fn name_the_window(&mut self, ctx: &Context) {
        let title = match &self.screen {
            Screen::Library(_) => "Cresset".to_owned(),
            Screen::Player(player) => format!("{} – Cresset", player.play.title),
            Screen::Viewer(viewer) => format!("{} – Cresset", viewer.watch.title),
            Screen::Editor(host) => format!("{} – Cresset", host.editor.title()),
        };
        if self.title.replace(title.clone()).as_ref() != Some(&title) {
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

impl Screen {
    fn of(start: Start, shared: &Shared) -> Self {
        match start {
            Start::Library => Self::Library(None),
            Start::Play(play) => Self::Player(Box::new(Player::new(*play, "Library", shared))),
            Start::Watch(watch) => Self::Viewer(Box::new(Viewer::new(*watch))),
            Start::Edit(editor) => Self::Editor(Box::new(Host::new(editor))),
        }
    }
}

/// The window's close button, or files dropped on it.
fn desktop_request(ctx: &Context) -> Option<Outcome> {
    if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        let veil = ctx.layer_painter(egui::LayerId::new(
            egui::Order::Foreground,
            Id::unique("drop"),
        ));
        veil.rect_filled(
            ctx.content_rect(),
            0.0,
            egui::Color32::from_black_alpha(190),
        );
        veil.text(
            ctx.content_rect().center(),
            Align2::CENTER_CENTER,
            "Drop to open",
            style::serif(32.0),
            egui::Color32::WHITE,
        );
    }
    ctx.input(|input| {
        let dropped: Vec<PathBuf> = input
            .raw
            .dropped_files
            .iter()
            .map(|file| file.path().to_owned())
            .collect();
        let open = (!dropped.is_empty()).then_some(Errand::Open(Target::Files(dropped)));
        input
            .viewport()
            .close_requested()
            .then_some(Errand::Quit)
            .or(open)
            .map(Outcome::Go)
    })
}
