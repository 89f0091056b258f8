//! A game being played in real time, and kept safe as it goes.

mod autosave;
mod keeping;
mod menus;
mod slots;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use cresset_core::{
    Ending, Game, Input, Key, Speed, Status, Typing,
    session::{Keyframes, MemoryKeeper, Scene, Session, SessionError},
    text,
};

use self::autosave::Autosave;
pub use self::{
    menus::{Answer, Choice, Question},
    slots::Restart,
};
use crate::{
    Action, Found, GameFolder, Library, Options, Settings,
    keeper::Storage,
    pace::{FRAME, Pace},
    sentence,
};

/// How often a game that runs by itself gets a place to rewind to.
const MARK: Duration = Duration::from_secs(1);

/// What a game that is kept in the data folder has beyond one that is not.
pub(crate) struct Kept {
    pub library: Library,
    pub found: Found,
    pub options: Options,
    pub storage: Storage,
    /// Progress made before the files changed, which has yet to be offered.
    pub earlier: Option<GameFolder>,
}

/// A game being played. Dropping it keeps the game, but only [`close`](Self::close) can say if that fails.
pub struct Play {
    /// The game's title.
    pub title: String,
    /// The game and its history. Give it inputs through [`input`](Self::input), which times them.
    pub session: Session,
    /// How fast it runs.
    pub speed: Speed,
    kept: Option<Kept>,
    pace: Pace,
    /// Pasted, and handed over one at a time as the game waits.
    queued: VecDeque<Input>,
    waiting_since: Option<Instant>,
    marked: Instant,
    autosave: Option<Autosave>,
    autosaved: Instant,
    history_saved: Instant,
    /// The game has changed since the last autosave.
    unsaved: bool,
    /// The game has changed since it was opened or closed.
    touched: bool,
    failing: bool,
    on_close: Option<Box<OnClose>>,
}

type OnClose = dyn FnOnce(Scene) -> miette::Result<()> + Send;

impl Play {
    pub(crate) fn new(session: Session, title: String, kept: Option<Kept>) -> Self {
        let now = Instant::now();
        Self {
            title,
            session,
            speed: Speed::default(),
            touched: kept
                .as_ref()
                .is_some_and(|kept| kept.options.record.is_some()),
            kept,
            pace: Pace::starting_now(),
            queued: VecDeque::new(),
            waiting_since: None,
            marked: now,
            autosave: None,
            autosaved: now,
            history_saved: now,
            unsaved: false,
            failing: false,
            on_close: None,
        }
    }

    /// Plays a game of which nothing is kept.
    pub fn trial(title: String, game: Box<dyn Game>) -> Self {
        Self::new(
            Session::new(game, Box::<MemoryKeeper>::default(), Keyframes::Close),
            title,
            None,
        )
    }

    /// The game's system, for its key bindings.
    pub fn system(&self) -> &str {
        self.kept
            .as_ref()
            .map_or("", |kept| &kept.found.entry.system)
    }

    /// Whether it is kept in the data folder.
    pub fn is_kept(&self) -> bool {
        self.kept.is_some()
    }

    /// Whether it may be rewound, saved and loaded.
    pub fn has_second_chances(&self) -> bool {
        self.session.game().allows().second_chances
    }

    /// What to tell the player, once the game has ended.
    pub fn ending(&self) -> Option<&str> {
        match self.session.status() {
            Status::Ended(Ending::Won) => Some("You have won."),
            Status::Ended(Ending::Over) => Some("The game is over."),
            Status::Ended(Ending::Fault(cause)) => Some(cause),
            _ => None,
        }
    }

    /// Hands the game an input, with how long it waited for it.
    pub fn input(&mut self, input: Input) {
        let waited = self.waiting_since.take().map(|since| since.elapsed());
        if waited.is_some() {
            self.pace = Pace::starting_now();
        }
        self.session.input(input, waited.unwrap_or_default());
        self.changed();
    }

    /// Presses a key, or the one that the settings make it stand for.
    pub fn press(&mut self, key: Key, settings: &Settings) {
        self.queued.clear();
        let key = settings.rebound(self.system(), || self.session.game().controls(), key);
        self.input(Input::Key(key));
    }

    /// Types some text: a line at a time, or a key at a time.
    pub fn paste(&mut self, text: &str) {
        let text = text::tidy(text);
        match self.session.game().about().typing {
            Typing::Lines => self
                .queued
                .extend(text.lines().map(|line| Input::Line(line.to_owned()))),
            Typing::Keys => self
                .queued
                .extend(text.chars().map(|c| Input::Key(c.into()))),
        }
    }

    /// Whether one of the session's actions means anything for this game.
    pub fn offers(&self, action: Action) -> bool {
        match action {
            Action::QuickSave | Action::QuickLoad | Action::Rewind => self.has_second_chances(),
            Action::Slots => self.is_kept(),
            Action::Speed | Action::Mute => self.session.game().about().typing == Typing::Keys,
            _ => true,
        }
    }

    /// Goes to the next speed, and says so.
    pub fn next_speed(&mut self) {
        self.speed = match self.speed {
            Speed::Original => Speed::Brisk,
            Speed::Brisk => Speed::Unlimited,
            Speed::Unlimited => Speed::Original,
        };
        self.session.notice(format!("Speed: {}.", self.speed));
    }

    /// Works the rewind timeline by keys: the arrows and their neighbours move along it, Return
    /// plays on from there and Esc goes back to the present.
    pub fn rewind(&mut self, key: Key) {
        match (key, self.session.rewound()) {
            (Key::Esc | Key::Return, None) => {}
            (Key::Esc, _) => self.act(|session| session.rewind_to(usize::MAX)),
            (Key::Return, _) => self.session.go_on(),
            (_, rewound) => {
                self.session.mark();
                let timeline = self.session.timeline();
                if let Some(step) = timeline.moved(rewound.unwrap_or(timeline.end()), key) {
                    self.act(|session| session.rewind_to(step));
                }
            }
        }
    }

    /// Runs as much of the game as is due. Returns how long until more will be, or `None` if nothing
    /// happens until the player acts.
    pub fn run(&mut self) -> Option<Duration> {
        let due = self.advance();
        // A program that polls the keyboard never waits, so it gets a pasted key each frame.
        let ready = due.is_none_or(|due| !due.is_zero());
        match self.queued.pop_front_if(|_| ready) {
            Some(input) => {
                self.input(input);
                due.or(Some(Duration::ZERO))
            }
            None => due,
        }
    }

    fn advance(&mut self) -> Option<Duration> {
        let (session, speed) = (&mut self.session, self.speed);
        let running =
            |session: &Session| *session.status() == Status::Running && session.rewound().is_none();
        if !running(session) {
            return None;
        }
        let next = self
            .pace
            .run(|| running(session).then(|| session.advance(speed, FRAME).paced));
        self.unsaved |= self.touched;
        if !running(session) {
            self.waiting_since = Some(Instant::now());
            return None;
        }
        if self.marked.elapsed() >= MARK {
            self.session.mark();
            self.changed();
        }
        next
    }

    fn changed(&mut self) {
        (self.unsaved, self.touched, self.marked) = (true, true, Instant::now());
    }

    /// Does something to the session, and tells the player if it is refused.
    pub fn act(&mut self, action: impl FnOnce(&mut Session) -> Result<(), SessionError>) {
        match action(&mut self.session) {
            Ok(()) => self.changed(),
            Err(error) => self.session.notice(sentence(&error)),
        }
    }
}
