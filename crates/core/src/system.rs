//! A row of the detection table: all that a front end knows about a system.

use std::{collections::BTreeMap, sync::Arc};

use crate::{ContentId, Game, Source};

/// One of the systems that Cresset opens.
#[derive(Clone, Copy, Debug)]
pub struct System {
    /// Its name in stored files and in the settings: "aks".
    pub id: &'static str,
    /// Its name for people.
    pub name: &'static str,
    /// One sentence on what Cresset does with it.
    pub summary: &'static str,
    /// The files that the player must bring.
    pub needs: &'static str,
    /// Where its owner offers it: an `https://` address, or a sentence.
    pub offered_at: Option<&'static str>,
    /// `None` for a system that is only edited.
    pub player: Option<Player>,
}

/// How a system's games are found and started.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    /// The game that needs no files.
    pub built_in: Option<BuiltIn>,
    /// Says, by content, whether these files hold a game of this system. A folder or zip arrives as
    /// all the files in it. A broken game is still recognised, so that `start` can say what is wrong.
    pub recognise: fn(&[Source]) -> Option<Recognised>,
    /// Every [`Control::name`](crate::Control::name) that the settings may rebind.
    pub control_names: fn() -> Vec<&'static str>,
    /// Starts a game at its beginning. It has not advanced yet.
    pub start: fn(&Launch) -> miette::Result<Box<dyn Game>>,
}

/// A game that comes with Cresset.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// The word after `cresset play`.
    pub name: &'static str,
    /// Its title.
    pub title: &'static str,
    /// One sentence for the library.
    pub summary: &'static str,
    /// What it is played from, if anything.
    pub sources: fn() -> Vec<Source>,
}

/// A game found among some files.
#[derive(Clone, Debug)]
pub struct Recognised {
    /// Its title in the library.
    pub title: String,
    /// What it is, for `cresset info`: "an AKS adventure with 64 rooms".
    pub kind: String,
    /// The files that belong to it.
    pub sources: Vec<Source>,
}

/// All that a game is given at its start. Whatever it keeps of this, the sources apart, must be in
/// its snapshot: a replay starts from the sources alone and then restores.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// [`Recognised::sources`], in the order given.
    pub sources: Vec<Source>,
    /// The working copy of each source that is a disk and has been written to.
    pub working_copies: BTreeMap<ContentId, Arc<[u8]>>,
    /// From `--seed`, or drawn at random.
    pub seed: u64,
    /// Whether the player gave the seed.
    pub seed_chosen: bool,
    /// From `--boot`: the source to boot.
    pub boot: Option<ContentId>,
    /// Today's date in UTC as a number, such as 20270102, for a daily seed.
    pub today: u32,
    /// The player has not finished a game of this kind before.
    pub first_game: bool,
    /// A script or a pipe is playing, not a person.
    pub unattended: bool,
    /// Lines are all that the player gets, so [`Game::take_text`] must be enough to play by.
    pub plain: bool,
}
