//! A saved game of either edition.

use std::sync::Arc;

use cresset_macfile::ResourceFork;

use crate::{Character, Edition, Result, World, edit::choose, layout::FILE_STEMS};

/// Six players and two of the game's own characters.
pub(crate) const MOST_MEMBERS: usize = 8;
pub(crate) const MOST_PLAYERS: usize = 6;

/// A saved game, or some DOS characters that are in none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub(crate) edition: Edition,
    pub(crate) world: Option<World>,
    pub(crate) party: Vec<Character>,
    /// As it was read. It is empty for DOS.
    pub(crate) fork: Arc<ResourceFork>,
    /// The resources of members who have since been replaced.
    pub(crate) departed: Vec<usize>,
}

impl Save {
    /// Which game wrote it.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Its world, unless it is only characters.
    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// The members, in marching order.
    pub fn party(&self) -> &[Character] {
        &self.party
    }

    /// "a Macintosh saved game".
    pub fn kind(&self) -> String {
        match (&self.world, self.party.len()) {
            (Some(_), _) => format!("a {} saved game", self.edition),
            (None, 1) => format!("a {} character", self.edition),
            (None, count) => format!("{count} {} characters", self.edition),
        }
    }

    /// The index of the member with this name, or enough of it, or this place in the order from 1.
    pub fn member(&self, name: &str) -> Result<usize> {
        let members = self
            .party
            .iter()
            .enumerate()
            .map(|(index, member)| (index + 1, member.name(), index));
        choose("member", name, members)
    }

    /// Whether the two hold the same bytes for their worlds and characters.
    pub fn same_as(&self, other: &Self) -> bool {
        let world = |save: &Self| {
            save.world
                .as_ref()
                .map(|world| world.0.bytes()[..FILE_STEMS.dos].to_vec())
        };
        // Characters outside a saved game are in no order.
        let has_twin = |(place, member): (usize, &Character)| match self.world {
            Some(_) => member.same_as(&other.party[place]),
            None => other.party.iter().any(|twin| member.same_as(twin)),
        };
        world(self) == world(other)
            && self.party.len() == other.party.len()
            && self.party.iter().enumerate().all(has_twin)
    }
}
