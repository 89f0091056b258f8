//! `cresset crawl bot`.

use std::{cmp::Reverse, collections::BTreeMap, fmt::Write, path::PathBuf, process::ExitCode};

use cresset_core::{session::Origin, stored::Stored};
use cresset_crawl::{
    bot::{self, Outcome, Style},
    content::Class,
    rules::{Fate, Place, Setup},
    words,
};
use cresset_store::Overwrite;
use indicatif::{ProgressBar, ProgressStyle};
use miette::IntoDiagnostic;
use rayon::prelude::*;
use serde::Serialize;

use super::seeds::Seeds;
use crate::output::Format;

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset crawl bot --class fighter --seeds 1-200")]
pub struct Args {
    /// The class: fighter, wizard, priest or thief
    #[arg(long, default_value = "fighter", value_parser = class)]
    class: Class,
    /// The seed, or the first and last of several
    #[arg(
        long,
        visible_alias = "seed",
        value_name = "FIRST-LAST",
        default_value = "1-20"
    )]
    seeds: Seeds,
    /// Only explore, attack, eat and descend
    #[arg(long)]
    reckless: bool,
    /// Play with no shops between levels
    #[arg(long, conflicts_with = "record")]
    no_shops: bool,
    /// Write each game to this folder, as CLASS-SEED.replay
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Replace what is already there
    #[arg(long, requires = "record")]
    force: bool,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    format: Format,
}

fn class(name: &str) -> Result<Class, String> {
    let found = Class::ALL
        .into_iter()
        .find(|class| class.name.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| {
        format!(
            "the classes are {}",
            cresset_core::text::listed(&Class::ALL.map(|class| class.name))
        )
    })
}

#[derive(Serialize)]
struct Report {
    class: &'static str,
    reckless: bool,
    shops: bool,
    games: usize,
    wins: usize,
    /// The player's actions, in all games.
    turns: u64,
    stuck: usize,
    /// How many of the games that were not won ended in each stretch of the route, in order.
    depths: Vec<Stretch>,
    causes: BTreeMap<String, u32>,
    results: Vec<Game>,
}

#[derive(Serialize)]
struct Stretch {
    name: &'static str,
    games: usize,
}

#[derive(Serialize)]
struct Game {
    seed: u64,
    won: bool,
    fate: String,
    place: String,
    /// From 1, on D:1, to 62, on D:1 again with the Orb.
    progress: u8,
    level: i32,
    turns: u64,
    score: u64,
}

impl Args {
    /// Plays the games and reports on them. It fails if any was stuck.
    pub fn run(self) -> miette::Result<ExitCode> {
        let overwrite = Overwrite::forced(self.force);
        let path = |seed| {
            self.record
                .as_ref()
                .map(|folder| folder.join(format!("{}-{seed}.replay", self.class.name)))
        };
        self.seeds
            .0
            .clone()
            .filter_map(path)
            .try_for_each(|path| overwrite.check(&path))?;
        let style = if self.reckless {
            Style::Reckless
        } else {
            Style::Careful
        };
        let bar = ProgressBar::new(self.seeds.count()).with_style(
            ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")
                .into_diagnostic()?,
        );
        let play = |seed| -> miette::Result<Outcome> {
            let outcome = if let Some(path) = path(seed) {
                let (outcome, mut session) = bot::play_by_keys(seed, self.class, style)?;
                let origin = Origin {
                    system: super::ROW.system.id.into(),
                    title: "Crawl".into(),
                    sources: Vec::new(),
                };
                cresset_store::write_file(&path, &session.recording(origin).encode(), overwrite)?;
                outcome
            } else {
                bot::play(
                    Setup {
                        seed,
                        class: self.class,
                        shops: !self.no_shops,
                    },
                    style,
                    |_| {},
                )
            };
            bar.inc(1);
            Ok(outcome)
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.unwrap_or(0).into())
            .build()
            .into_diagnostic()?;
        let outcomes = pool.install(|| {
            self.seeds
                .0
                .clone()
                .into_par_iter()
                .map(play)
                .collect::<miette::Result<Vec<_>>>()
        });
        bar.finish_and_clear();
        let report = self.report(&outcomes?);
        self.format.report(&report, || report.describe())?;
        Ok(if report.stuck == 0 {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }

    fn report(&self, outcomes: &[Outcome]) -> Report {
        let game = |(seed, outcome): (u64, &Outcome)| Game {
            seed,
            won: outcome.fate == Some(Fate::Won),
            fate: outcome.fate.map_or("stuck".into(), words::fate),
            place: outcome.place.to_string(),
            progress: outcome.place.progress(),
            level: outcome.level,
            turns: outcome.actions,
            score: outcome.score,
        };
        let results: Vec<Game> = self.seeds.0.clone().zip(outcomes).map(game).collect();
        let lost = || results.iter().filter(|game| !game.won);
        let (dis, orb) = (Place::DIS.progress(), Place::ORB.progress());
        let stretches = [
            ("D:1-5", 1..6),
            ("D:6-10", 6..11),
            ("D:11-15", 11..16),
            ("D:16-20", 16..21),
            ("D:21-27", 21..dis),
            ("Dis and Hell", dis..orb),
            ("the Orb's level", orb..orb + 1),
            ("the climb", orb + 1..u8::MAX),
        ];
        Report {
            class: self.class.row().name,
            reckless: self.reckless,
            shops: !self.no_shops,
            games: results.len(),
            wins: results.len() - lost().count(),
            turns: results.iter().map(|game| game.turns).sum(),
            stuck: outcomes
                .iter()
                .filter(|outcome| outcome.fate.is_none())
                .count(),
            depths: stretches
                .into_iter()
                .map(|(name, range)| Stretch {
                    name,
                    games: lost().filter(|game| range.contains(&game.progress)).count(),
                })
                .collect(),
            causes: super::tally(lost().map(|game| game.fate.clone())),
            results,
        }
    }
}

impl Report {
    fn describe(&self) -> String {
        /// Up to so many games are listed one by one, and so many causes.
        const LISTED: usize = 12;
        let Self {
            class,
            games,
            wins,
            turns,
            stuck,
            ..
        } = self;
        let (manner, shops) = (
            if self.reckless { "reckless " } else { "" },
            if self.shops { "" } else { " with no shops" },
        );
        let mut text = format!(
            "The {manner}{class} won {wins} of {games}{shops} ({:.1}%) in {turns} turns; {stuck} stuck.\n",
            100.0 * *wins as f64 / *games as f64
        );
        let mut table = |heading: &str, rows: Vec<String>| {
            if !rows.is_empty() {
                _ = write!(text, "\n{heading}\n{}\n", rows.join("\n"));
            }
        };
        let line = |game: &Game| {
            format!(
                "  seed {}: {} ({}, level {}, {} turns)",
                game.seed, game.fate, game.place, game.level, game.turns
            )
        };
        if *games <= LISTED {
            table("Games", self.results.iter().map(line).collect());
            return text;
        }
        table(
            "Where the others ended",
            self.depths
                .iter()
                .filter(|stretch| stretch.games > 0)
                .map(|stretch| format!("{:>7}  {}", stretch.games, stretch.name))
                .collect(),
        );
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by_key(|&(_, count)| Reverse(count));
        table(
            "Commonest ends",
            causes
                .iter()
                .take(LISTED)
                .map(|(cause, count)| format!("{count:>7}  {cause}"))
                .collect(),
        );
        table(
            "Stuck",
            self.results
                .iter()
                .filter(|game| game.fate == "stuck")
                .map(line)
                .collect(),
        );
        table(
            "Shortest win",
            self.results
                .iter()
                .filter(|game| game.won)
                .min_by_key(|game| game.turns)
                .map(line)
                .into_iter()
                .collect(),
        );
        text
    }
}
