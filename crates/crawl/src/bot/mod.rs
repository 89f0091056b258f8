//! A program that plays Crawl with a player's knowledge and a player's commands.
//!
//! [`Bot::decide`] is given a [`Seen`], never the world. It knows the tables, as a veteran would,
//! and keeps notes of what it has seen on the level. It rolls no dice, so a seed always gives the
//! same game.
//!
//! With an enemy about (`tracks`, `enemies`), `fight` takes the blow or shot (`attacks`), the aid
//! (`aids`, `flames`) or the way out (`survey`, `retreat`, `places`) that `forecast` thinks best. Ways out rest
//! on `chase`, which works out how pursuers will move. Otherwise the bot sees to its body (`upkeep`),
//! its pack (`chores`) and the level (`goals`, `roam`), in that order. All of them measure in
//! *points*, of which death costs a thousand (`stakes`), and each class has its own `temper`.
//!
//! ```
//! use cresset_crawl::{bot::{Style, play}, content::Class, rules::Setup};
//!
//! let outcome = play(Setup::new(7, Class::Fighter), Style::Reckless, |_| {});
//! assert!(outcome.fate.is_some());
//! ```

mod acid;
mod aids;
mod attacks;
mod chase;
mod chores;
mod circuit;
mod enemies;
mod fight;
mod flames;
mod flight;
mod foe;
mod forecast;
mod goals;
mod harm;
mod lurking;
mod merit;
mod mine;
mod notes;
mod outfit;
mod pack;
mod places;
mod powers;
mod resolve;
mod retreat;
mod roam;
mod run;
mod scene;
mod shelter;
mod shopping;
mod stakes;
mod survey;
mod temper;
mod tempo;
mod threat;
mod tracks;
mod unseen;
mod upkeep;
mod worth;

pub use run::{KeysDiffer, Outcome, play, play_by_keys};

use crate::{
    Seen,
    content::Status,
    rules::{Answer, Command, Question},
    travel::Search,
};
use circuit::Circuit;
use flight::Flight;
use notes::Notes;
use pack::Pack;
use tracks::Tracks;

/// How the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// As well as it can.
    Careful,
    /// It only explores, attacks, eats and descends.
    Reckless,
}

/// The player of one game.
pub struct Bot {
    style: Style,
    notes: Notes,
    tracks: Tracks,
    pack: Pack,
    search: Search,
    flight: Flight,
    circuit: Circuit,
}

impl Bot {
    /// A player who has seen nothing yet.
    pub fn new(style: Style) -> Self {
        Self {
            style,
            notes: Notes::default(),
            tracks: Tracks::default(),
            pack: Pack::default(),
            search: Search::default(),
            flight: Flight::default(),
            circuit: Circuit::default(),
        }
    }

    /// The next command. The bot expects to be shown the game after every one.
    pub fn decide(&mut self, seen: Seen) -> Command {
        self.notes.update(seen);
        self.pack.update(seen, self.notes.resting);
        if self.notes.stay(seen) == 0 {
            self.tracks.all.clear();
        }
        let lost = (self.tracks).update(seen, self.notes.map(seen).into(), self.notes.last);
        for (id, pos) in lost {
            self.notes.lurking.leave(id, pos, seen.map().into());
        }
        let tracks = std::mem::take(&mut self.tracks);
        let command = match (self.style, seen.question()) {
            (_, Some(question)) => {
                Command::Answer(self.answer(seen, question).unwrap_or(Answer::Nothing))
            }
            (Style::Reckless, _) if seen.landing().is_some() => Command::Leave,
            (Style::Careful, _) if seen.landing().is_some() => shopping::shop(seen, &self.pack),
            (Style::Reckless, _) => self
                .charge(seen, &tracks)
                .or_else(|| upkeep::eat(seen, &self.pack))
                .unwrap_or_else(|| self.roam(seen)),
            (Style::Careful, _) if seen.player().has(Status::Berserk) => {
                self.charge(seen, &tracks).unwrap_or(Command::Wait)
            }
            (Style::Careful, _) => (self.leave_cloud(seen))
                .or_else(|| self.fight(seen, &tracks))
                .or_else(|| upkeep::tend(seen, &self.pack))
                .or_else(|| self.chores(seen))
                .unwrap_or_else(|| self.roam(seen)),
        };
        self.tracks = tracks;
        // A door that would not close has something unseen in it.
        let command = if matches!(command, Command::Close(_))
            && self.notes.last == Some(command)
            && seen.events().is_empty()
        {
            Command::Wait
        } else {
            command
        };
        self.notes.last = Some(command);
        command
    }

    fn answer(&mut self, seen: Seen, question: Question) -> Option<Answer> {
        match question {
            Question::Identify(_) => self
                .pack
                .most_mysterious(seen)
                .map(|(slot, _)| Answer::Item(slot)),
            Question::Blink => self
                .notes
                .blink_to
                .take()
                .filter(|&pos| seen.sees(pos) && seen.monster_at(pos).is_none())
                .map(Answer::Cell),
            Question::Forget => None,
        }
    }
}
