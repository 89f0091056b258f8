//! The contract between a game and everything that plays it.
//!
//! A game is a deterministic machine. What happens depends only on its starting snapshot and on
//! each [`Input`] and [`Reply`], with the [`GameTime`] at which that arrived. It never depends on
//! the [`Speed`], on how a run is cut into budgets, or on the [`View`]. Undo, rewind and replay all
//! rest on this: they restore a snapshot and feed the same inputs again.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    Button, ContentId, Frame, Input, Key, Panel, Paragraph, Point, RestoreError, Snapshot, View,
};

/// Samples a second in [`Game::take_sound`].
pub const SAMPLE_RATE: u32 = 48_000;

/// Anything that Cresset can play.
pub trait Game: Send {
    /// Facts that stay the same for the whole game.
    fn about(&self) -> About;

    /// What the session may do to the game at present.
    fn allows(&self) -> Allows {
        Allows::EVERYTHING
    }

    /// Hands over one input, while the game is waiting or running. `waited` is the real time that
    /// the game spent in [`Status::Waiting`] since the last input; it is recorded with the input.
    fn input(&mut self, input: &Input, waited: Duration);

    /// Runs until the game waits, asks, ends or has used up the budget.
    ///
    /// A game that is waiting, asking or ended says so again and changes nothing. So does a game
    /// whose clock has already reached `budget.until`, which reports [`Status::Running`] if it has
    /// work left.
    fn advance(&mut self, budget: Budget) -> Progress;

    /// Answers the last [`Status::Asking`].
    fn reply(&mut self, reply: Reply);

    /// The game's own clock, which is part of its snapshot. It moves only inside
    /// [`advance`](Game::advance), and always moves when that reports [`Status::Running`] within a
    /// budget that was not yet used up.
    fn now(&self) -> GameTime;

    /// Counts the player's turns. An input that leaves it unchanged (a request for a hint, say) is
    /// passed over by [`Request::Undo`].
    fn turn(&self) -> u64 {
        self.now().0
    }

    /// What the player sees.
    fn frame(&self, view: &View) -> Frame;

    /// What the player sees beside the frame.
    fn panels(&self) -> Vec<Panel> {
        Vec::new()
    }

    /// What the game has printed since the last call. It makes up a transcript, and is all that
    /// `--ui plain` shows. It is no part of the snapshot.
    fn take_text(&mut self) -> Vec<Paragraph>;

    /// What a game that takes keys is sent after each line of plain play. One for which Return would
    /// choose something can ask for another control character.
    fn line_ending(&self) -> char {
        '\n'
    }

    /// Text that tells a player who has just loaded, resumed or undone where they are.
    fn recap(&self) -> Vec<Paragraph> {
        Vec::new()
    }

    /// Mono samples at [`SAMPLE_RATE`] for the paced time since the last call; empty for silence.
    /// They are no part of the snapshot.
    fn take_sound(&mut self) -> Vec<i16> {
        Vec::new()
    }

    /// The rows in which a script's `expect` looks. `None` means the text of the frame, or for a
    /// transcript what was printed since the last input.
    fn screen_text(&self) -> Option<String> {
        None
    }

    /// The bytes that a script's `expect-picture` hashes.
    fn picture_bytes(&self) -> Option<Vec<u8>> {
        None
    }

    /// The commands that keys stand for at this moment, for the help overlay and for rebinding.
    /// A game that is showing a menu of letters lists only that menu's commands.
    fn controls(&self) -> Vec<Control> {
        Vec::new()
    }

    /// The input that a click on a cell of the frame stands for. It must mean the same in any view,
    /// because it is recorded and the view is not.
    fn click(&self, _view: &View, _cell: Point, _button: Button) -> Option<Input> {
        None
    }

    /// Every disk as it is now, for the working copies.
    fn disks(&self) -> Vec<Disk> {
        Vec::new()
    }

    /// The whole state, taken between any two calls. Equal states give equal bytes. It leaves out
    /// what the game's sources hold: a disk is stored as its differences from the original.
    fn snapshot(&self) -> Snapshot;

    /// Returns to a snapshot of a game started from the same sources, or from an edited copy of
    /// them. On failure the game is unchanged.
    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError>;

    /// A digest of enough state to show that a replay has diverged. It is taken at every input, so
    /// it should cost well under a microsecond or two, however large the game.
    fn fingerprint(&self) -> u64;
}

/// Facts that stay the same for a whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct About {
    /// Raised whenever the same inputs could give a different game.
    pub rules: u32,
    /// Whether the game takes lines or keys.
    pub typing: Typing,
}

/// How a game takes its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    /// [`Input::Line`], edited by the front end.
    Lines,
    /// [`Input::Key`], one at a time.
    Keys,
}

/// What the session may do to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allows {
    /// Undo, rewind, and save slots that can be loaded more than once.
    pub second_chances: bool,
}

impl Allows {
    /// An ordinary game.
    pub const EVERYTHING: Self = Self {
        second_chances: true,
    };
    /// A game in which death is final.
    pub const ONE_LIFE: Self = Self {
        second_chances: false,
    };
}

/// A point on a game's own clock. A million ticks should take a millisecond or two to compute at
/// worst: the Apple II counts its cycles, and other games scale their work to match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameTime(pub u64);

impl GameTime {
    /// The time `ticks` later.
    #[must_use]
    pub fn after(self, ticks: u64) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

/// How much of a game's time the player sits through.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Speed {
    /// All of it, as on the original machine.
    Original,
    /// Only what must be seen or heard.
    #[default]
    Brisk,
    /// None of it.
    Unlimited,
}

/// How far one [`Game::advance`] may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Stop at the first stopping place at or after this time. Every time at which a game can
    /// report [`Status::Running`] must be such a place, so that a replay can stop there too.
    pub until: GameTime,
    /// Decides which ticks count as [`Progress::paced`].
    pub speed: Speed,
    /// Stop once about this much paced time has built up.
    pub paced: Duration,
}

impl Budget {
    /// Runs up to a time with no pauses and no sound.
    pub fn flat_out(until: GameTime) -> Self {
        Self {
            until,
            speed: Speed::Unlimited,
            paced: Duration::MAX,
        }
    }
}

/// What came of one [`Game::advance`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Why it stopped.
    pub status: Status,
    /// The real time that the player should spend on it, looking at the new frame.
    pub paced: Duration,
}

impl From<Status> for Progress {
    fn from(status: Status) -> Self {
        Self {
            status,
            paced: Duration::ZERO,
        }
    }
}

/// Why a game stopped advancing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// Nothing will happen until an input arrives.
    Waiting,
    /// The budget ran out.
    Running,
    /// Nothing will happen until a [`Reply`] arrives.
    Asking(Request),
    /// The game is over.
    Ended(Ending),
}

/// How a game came to an end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The player won.
    Won,
    /// The game finished in any other way.
    Over,
    /// The game cannot go on, for the reason given: a program called a ROM routine that we lack.
    Fault(String),
}

/// Something that a game needs from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Store a snapshot in the named slot, or the default one. The snapshot is taken after the game
    /// has been given [`Reply::Done`] and before it advances; if storing then fails, the game is put
    /// back and given [`Reply::Failed`] instead.
    Save(Option<String>),
    /// Fetch the named slot, or the default one. Answered by [`Reply::Loaded`] or [`Reply::Failed`];
    /// the game applies the snapshot itself.
    Load(Option<String>),
    /// Go back this many turns (see [`Game::turn`]). The session restores an earlier snapshot and
    /// prints the recap; a reply comes only on failure.
    Undo(u32),
    /// Store [`Game::disks`] as the working copies. A game asks once its writes are complete (the
    /// file is closed), not for each sector.
    KeepDisks,
    /// Put a finished game on the score list, with an account of it in plain text. Answered by
    /// [`Reply::Scores`] or [`Reply::Failed`]. There is no going back to an earlier state.
    KeepScore(Score, String),
    /// Leave for now; the next start resumes here. Answered by [`Reply::Done`].
    Suspend,
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    /// It was done.
    Done,
    /// The contents of the slot.
    Loaded(Snapshot),
    /// The best scores, highest first, with the new one among them if it is good enough.
    Scores(Vec<Score>),
    /// It could not be done, for a reason to show to the player.
    Failed(String),
}

/// One line of a score list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Higher is better.
    pub points: u64,
    /// Who played: "Mira, level 12 wizard".
    pub who: String,
    /// How it ended: "slain by an ogre on D:9".
    pub fate: String,
    /// The seed that gives the same game.
    pub seed: u64,
    /// How many turns it took.
    pub turns: u64,
}

/// A disk image as the game has left it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disk {
    /// The player's image that it started from.
    pub original: ContentId,
    /// A whole image, in the original's format.
    pub image: Vec<u8>,
}

/// A command that keys stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// Its name in the settings file: "explore".
    pub name: &'static str,
    /// The keys that the game knows it by. A rebound key is sent as the first of these.
    pub keys: Vec<Key>,
    /// A few words for the help overlay.
    pub help: &'static str,
}
