//! Answering what a game asks for.

use super::{DEFAULT_SLOT, DiskChange, Session, timeline::Event};
use crate::{Reply, Request, Status};

impl Session {
    pub(super) fn answer(&mut self, request: Request) {
        let outcome = match request {
            Request::Save(slot) => {
                return self.save_for_game(slot.as_deref().unwrap_or(DEFAULT_SLOT));
            }
            Request::Undo(turns) => match self.undo(turns) {
                Ok(()) => return,
                Err(error) => Err(error.into()),
            },
            Request::Load(slot) => {
                let save = self.keeper.load(slot.as_deref().unwrap_or(DEFAULT_SLOT));
                save.map(|save| Reply::Loaded(save.snapshot))
            }
            Request::KeepDisks => {
                self.keep_disks(DiskChange::Play);
                Ok(Reply::Done)
            }
            Request::KeepScore(score, account) => {
                self.scored = true;
                self.keeper.keep_score(score, &account).map(Reply::Scores)
            }
            Request::Suspend => {
                self.suspended = true;
                Ok(Reply::Done)
            }
        };
        self.reply(outcome.unwrap_or_else(|error| Reply::Failed(error.to_string())));
    }

    fn reply(&mut self, reply: Reply) {
        self.record(Event::Reply(reply.clone()));
        self.game.reply(reply);
        self.status = Status::Running;
    }

    /// The slot must hold a game that is no longer asking to be saved, so the game is told that it
    /// worked first, and put back if it did not.
    fn save_for_game(&mut self, slot: &str) {
        let (asking, status) = (self.game.snapshot(), self.status.clone());
        self.reply(Reply::Done);
        let saved = self.save(slot);
        self.unsaved = saved.as_ref().err().map(ToString::to_string);
        if let Err(error) = saved {
            self.timeline.truncate(self.timeline.end());
            self.game
                .restore(&asking)
                .expect("a game takes back its own snapshot");
            self.game.take_text();
            self.status = status;
            self.reply(Reply::Failed(error.to_string()));
        }
    }

    /// Why the last save that the game asked for was not written, if it was not.
    pub fn unsaved(&self) -> Option<&str> {
        self.unsaved.as_deref()
    }

    /// Makes the game's disks the working copies. A failure is told to the player, and leaves them in
    /// memory, where the game can go on with them.
    pub fn keep_disks(&mut self, change: DiskChange) {
        let disks = self.game.disks();
        if !disks.is_empty()
            && let Err(error) = self.keeper.keep_disks(&disks, change)
        {
            self.notice(format!("The disks were not kept: {error}"));
        }
    }
}
