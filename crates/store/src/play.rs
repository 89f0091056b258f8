//! A game being played in real time, and kept safe as it goes.

use std::{
    collections::VecDeque,
    fs::File,
    sync::Arc,
    time::{Duration, Instant},
};

use cresset_core::{
    Ending, Game, Input, Key, Picture, Speed, Status, Typing, View,
    session::{
        DEFAULT_SLOT, Keyframes, MemoryKeeper, Origin, Recording, Scene, Session, SessionError,
    },
};
use miette::IntoDiagnostic;

use crate::{
    Action, Archive, Found, GameFolder, Home, Library, Options, Overwrite, SaveFile, Settings,
    Slot, StoreError,
    autosave::{Autosave, Checkpoint},
    home,
    keeper::Storage,
    pace::{FRAME, Pace},
    sentence, write_file,
};

/// The least time between autosaves, and so about the most that a crash loses.
const AUTOSAVE: Duration = Duration::from_millis(200);
/// The least time between writes of the whole history.
const HISTORY: Duration = Duration::from_secs(30);
/// How often a game that runs by itself gets a place to rewind to.
const MARK: Duration = Duration::from_secs(1);

/// What a game that is kept in the data folder has beyond one that is not.
pub(crate) struct Kept {
    pub library: Library,
    pub found: Found,
    pub options: Options,
    pub storage: Storage,
    pub claim: Option<Arc<File>>,
    /// Progress made before the files changed, which has yet to be offered.
    pub earlier: Option<GameFolder>,
}

/// How to begin again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Restart {
    /// From the beginning, keeping this game as a slot.
    New,
    /// From a slot, keeping this game as another: the way to change games that have one life.
    Slot(String),
    /// From the progress made before the game's files changed.
    CarryOver,
}

impl Restart {
    /// Why [`CarryOver`](Self::CarryOver) is being offered.
    pub const OFFER: &str = "This game's files have changed since you last played. Your old progress is kept either way.";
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
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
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

    /// Autosaves if that is due: call it once the frame is on the screen. Returns how long until it
    /// should be called again.
    pub fn upkeep(&mut self) -> Option<Duration> {
        if let Some(outcome) = self.autosave.as_mut().and_then(Autosave::outcome) {
            self.report(outcome);
        }
        if self.autosave.as_ref().is_some_and(Autosave::is_busy) {
            return Some(AUTOSAVE);
        }
        if !self.unsaved || self.session.has_ended() || self.session.rewound().is_some() {
            return None;
        }
        let interval = if *self.session.status() == Status::Running {
            MARK
        } else {
            AUTOSAVE
        };
        if let Some(wait) = interval.checked_sub(self.autosaved.elapsed()) {
            return Some(wait);
        }
        // The first history goes with the first save, so that a recording always has its start.
        let with_history = self.autosave.is_none() || self.history_saved.elapsed() >= HISTORY;
        let checkpoint = self.checkpoint(with_history)?;
        let storage = &self.kept.as_ref()?.storage;
        self.autosave
            .get_or_insert_with(|| Autosave::start(storage.clone()))
            .write(checkpoint);
        Some(AUTOSAVE)
    }

    fn checkpoint(&mut self, with_history: bool) -> Option<Checkpoint> {
        let history = if with_history { self.recording() } else { None };
        let kept = self.kept.as_ref()?;
        (self.unsaved, self.autosaved) = (false, Instant::now());
        Some(Checkpoint {
            save: self.session.to_save(),
            frame: self.session.game().frame(&View::default()),
            one_life: !self.has_second_chances(),
            disks: kept.storage.disks().heads().clone(),
            history,
            record: kept.options.record.clone(),
        })
    }

    fn recording(&mut self) -> Option<Recording> {
        let Found { entry, sources, .. } = &self.kept.as_ref()?.found;
        self.history_saved = Instant::now();
        Some(self.session.recording(Origin {
            system: entry.system.clone(),
            title: entry.title.clone(),
            sources: sources.clone(),
        }))
    }

    /// Tells the player when autosaving starts to fail, and when it works again.
    pub(crate) fn report(&mut self, outcome: Result<(), StoreError>) {
        match (
            std::mem::replace(&mut self.failing, outcome.is_err()),
            outcome,
        ) {
            (false, Err(error)) => self.session.notice(format!(
                "You can play on, but your progress is not being kept: {error}"
            )),
            (true, Ok(())) => self.session.notice("Your progress is being kept again."),
            _ => {}
        }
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

    /// Saves to a slot, or the quick one, and says so.
    pub fn save(&mut self, slot: Option<&str>) {
        let slot = slot.unwrap_or(DEFAULT_SLOT);
        self.act(|session| {
            session
                .save(slot)
                .map(|()| session.notice(format!("Saved as {slot}.")))
        });
    }

    /// Loads a slot, or the quick one. Where either game has one life, they change places instead.
    pub fn load(&mut self, slot: Option<&str>) {
        let stored = slot.and_then(|slot| self.kept.as_ref()?.storage.folder.slot(slot).ok());
        match slot {
            Some(slot)
                if stored.is_some_and(|file| file.one_life || !self.has_second_chances()) =>
            {
                self.restart(Restart::Slot(slot.to_owned()))
            }
            _ => self.act(|session| session.load(slot.unwrap_or(DEFAULT_SLOT))),
        }
    }

    /// The slots, latest first.
    pub fn slots(&self) -> Vec<Slot> {
        self.kept
            .as_ref()
            .map(|kept| kept.storage.folder.slots())
            .unwrap_or_default()
    }

    /// Empties a slot.
    pub fn delete_slot(&mut self, slot: &str) {
        if let Some(Err(error)) = self
            .kept
            .as_ref()
            .map(|kept| kept.storage.folder.delete_slot(slot))
        {
            self.session.notice(sentence(&error));
        }
    }

    /// Whether to offer [`Restart::CarryOver`]: the files have changed, and play has not begun.
    pub fn can_carry_over(&self) -> bool {
        !self.touched_by_player()
            && self
                .kept
                .as_ref()
                .is_some_and(|kept| kept.earlier.is_some())
    }

    fn touched_by_player(&self) -> bool {
        self.session.timeline().has_input()
    }

    /// Closes this game and begins again. If that fails, this game goes on and says why.
    pub fn restart(&mut self, how: Restart) {
        match self.reopened(how) {
            Ok(Some(play)) => {
                let (speed, on_close) = (self.speed, self.on_close.take());
                *self = play;
                (self.speed, self.on_close) = (speed, on_close);
            }
            Ok(None) => {}
            Err(error) => self.session.notice(sentence(&error)),
        }
    }

    fn reopened(&mut self, how: Restart) -> miette::Result<Option<Self>> {
        self.keep()?;
        let Some(Kept {
            library,
            found,
            options,
            storage,
            claim,
            earlier,
        }) = &self.kept
        else {
            return Ok(None);
        };
        let mut said = None;
        match (&how, earlier) {
            (Restart::Slot(slot), _) => {
                said = storage
                    .folder
                    .restore_slot(slot)?
                    .map(|kept| format!("The game that you left is kept as \"{kept}\"."))
            }
            (Restart::CarryOver, Some(earlier)) => {
                // Tried first on a game of its own, so that progress which does not fit changes nothing.
                if let Some(file) = earlier.resume_point()? {
                    let launch = cresset_core::Launch {
                        sources: found.sources.clone(),
                        ..Default::default()
                    };
                    let fits = (found.player.start)(&launch)?.restore(&file.save.snapshot);
                    fits.map_err(|cause| {
                        miette::miette!("your progress cannot be carried over: {cause}")
                    })?;
                }
                Archive::of(&library.home, earlier, None)?
                    .add_to(&library.home, &storage.folder)?;
                said = Some("Your progress has been carried over.".to_owned());
            }
            _ => {}
        }
        // A recording is of one game, so it goes on only if this one had not begun.
        let record = options.record.clone().filter(|_| !self.touched_by_player());
        let options = Options {
            audience: options.audience,
            new: how == Restart::New,
            record,
            ..Options::default()
        };
        let mut play = library.open_claimed(found.clone(), options, claim.clone())?;
        said.into_iter().for_each(|said| play.session.notice(said));
        Ok(Some(play))
    }

    /// Has something done with the last scene when the game is closed.
    pub fn on_close(&mut self, action: impl FnOnce(Scene) -> miette::Result<()> + Send + 'static) {
        self.on_close = Some(Box::new(action));
    }

    /// Keeps the game: where it stands if it is unfinished, and otherwise as a recording.
    pub fn close(&mut self) -> miette::Result<()> {
        let done = self
            .on_close
            .take()
            .map_or(Ok(()), |action| action(self.session.scene()));
        self.keep()?;
        done
    }

    fn keep(&mut self) -> Result<(), StoreError> {
        self.autosave.take().into_iter().for_each(Autosave::finish);
        self.session.go_on();
        let Some(kept) = &self.kept else {
            return Ok(());
        };
        let (storage, record, attended) = (
            kept.storage.clone(),
            kept.options.record.clone(),
            !kept.options.audience.is_unattended(),
        );
        let over = self.session.is_scored() || (attended && self.session.has_ended());
        if !std::mem::take(&mut self.touched) && (attended || !over) {
            return Ok(());
        }
        if attended && !over {
            let written = self
                .checkpoint(true)
                .map_or(Ok(()), |checkpoint| checkpoint.write(&storage));
            return written.inspect_err(|_| self.touched = true);
        }
        let recording = self.recording();
        let automatic = over.then(|| storage.home.dated("recordings", &self.title, "replay"));
        record.into_iter().chain(automatic).try_for_each(|path| {
            recording
                .iter()
                .try_for_each(|recording| home::keep(&path, recording))
        })?;
        self.kept.take_if(|_| !attended);
        // In an adventure a mistyped `quit` is an ending too, so the turn before is worth keeping.
        if attended && !self.session.is_scored() && self.session.undo(1).is_ok() {
            let file = SaveFile::new(
                self.session.to_save(),
                &self.session.game().frame(&View::default()),
                storage.seed,
            );
            storage.folder.keep_slot("before the end", &file)?;
        }
        storage.finish()
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        // After a panic the game may be half way through a turn. The last autosave is the sounder.
        if !std::thread::panicking() {
            drop(self.close());
        }
    }
}

impl Home {
    /// Keeps a picture among the screenshots, and returns a notice that says where.
    pub fn keep_screenshot(&self, title: &str, picture: &Picture) -> miette::Result<String> {
        let path = self.dated("screenshots", title, "png");
        write_file(
            &path,
            &picture.to_png(None).into_diagnostic()?,
            Overwrite::Refuse,
        )?;
        Ok(format!("The screenshot is {}", path.display()))
    }
}
