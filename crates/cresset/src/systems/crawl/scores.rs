//! `cresset crawl scores`.

use std::{path::PathBuf, process::ExitCode};

use cresset_core::Score;
use cresset_store::Home;
use serde::Serialize;

use crate::output::Format;

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset crawl scores --all")]
pub struct Args {
    /// List every finished game, not only the best 15
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Entry {
    rank: usize,
    #[serde(flatten)]
    score: Score,
    ended: jiff::Timestamp,
    /// The text file that tells of the game.
    account: PathBuf,
}

impl Args {
    /// Prints the score list.
    pub fn run(self) -> miette::Result<ExitCode> {
        let home = Home::find()?;
        let best = home
            .scores(super::ROW.system.id)?
            .into_iter()
            .take(if self.all { usize::MAX } else { 15 });
        let entries: Vec<Entry> = (1..)
            .zip(best)
            .map(|(rank, entry)| Entry {
                rank,
                score: entry.score,
                ended: entry.at,
                account: home.path().join(entry.account),
            })
            .collect();
        self.format.report(&entries, || {
            if entries.is_empty() {
                return "No game has been finished yet. Start one with `cresset play crawl`.".into();
            }
            let line = |Entry { rank, score, ended, account }: &Entry| {
                let Score { points, who, fate, seed, turns } = score;
                format!("{rank:>3}. {points:>7}  {who}: {fate}\n{:14}{turns} turns, seed {seed}, {}\n{:14}{}\n", "", ended.strftime("%Y-%m-%d"), "", account.display())
            };
            entries.iter().map(line).collect()
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
