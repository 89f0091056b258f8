//! Each system's list of finished games.

use std::path::PathBuf;

use cresset_core::{Score, stored::Stored, text::printable};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Home, Overwrite, StoreError, home, write_file};

/// A finished game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoreEntry {
    /// How it went.
    pub score: Score,
    /// When it ended.
    pub at: Timestamp,
    /// The text file that tells of it, relative to the data folder.
    pub account: PathBuf,
}

#[derive(Default, Serialize, Deserialize)]
struct ScoreList {
    entries: Vec<ScoreEntry>,
}

impl Stored for ScoreList {
    const KIND: &'static str = "scores";
    const VERSION: u32 = 1;
}

impl Home {
    /// Every finished game of a system, best first.
    pub fn scores(&self, system: &str) -> Result<Vec<ScoreEntry>, StoreError> {
        Ok(home::load::<ScoreList>(&self.scores_path(system))?
            .unwrap_or_default()
            .entries)
    }

    pub(crate) fn scores_path(&self, system: &str) -> PathBuf {
        self.path().join("scores").join(format!("{system}.scores"))
    }

    pub(crate) fn add_score(
        &self,
        system: &str,
        score: Score,
        account: &str,
    ) -> Result<Vec<ScoreEntry>, StoreError> {
        let _lock = home::lock(&self.path().join("scores"))?;
        let path = self.dated("scores", &score.who, "txt");
        write_file(&path, printable(account).as_bytes(), Overwrite::Refuse)?;
        let mut entries = self.scores(system)?;
        let place = entries.partition_point(|entry| entry.score.points >= score.points);
        let account = path.strip_prefix(self.path()).unwrap_or(&path).to_owned();
        entries.insert(
            place,
            ScoreEntry {
                score,
                at: Timestamp::now(),
                account,
            },
        );
        let list = ScoreList { entries };
        home::keep(&self.scores_path(system), &list).inspect_err(|_| drop(home::remove(&path)))?;
        Ok(list.entries)
    }
}
