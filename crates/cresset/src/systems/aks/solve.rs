//! `cresset aks solve`.

use std::{
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

use cresset_aks::solve::{Commands, Goal, Options, Solution, Solver, Winnable};
use cresset_core::text::counted;
use indicatif::{ProgressBar, ProgressDrawTarget};
use serde::Serialize;

use crate::output::{self, Format};

/// The work between looks at the clock: about a hundredth of a second.
const SLICE: u64 = 10_000_000;
/// A quicker search shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(300);

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "The commands go to standard output, and the report to standard error.\n\n\
    Examples:\n  cresset aks solve manor.csv\n  cresset aks solve manor.csv | cresset play manor.csv --seed 0\n  \
    cresset aks solve manor.csv --goal room:12"
)]
pub struct Args {
    /// The game
    file: PathBuf,
    /// What to aim for: `win` (an ending that awards points), `line:N` (the trigger, event or
    /// action on that line runs), `room:N` or `score:N`
    #[arg(long, default_value = "win", value_parser = goal)]
    goal: Goal,
    /// The first seed to try
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Go on to the limits for the shortest win and the dead ends, even once the best score is proven
    #[arg(long)]
    thorough: bool,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    time_limit: Duration,
    /// Stop when the search takes this much memory
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=16_384))]
    memory_limit: u32,
    #[command(flatten)]
    format: Format,
}

fn goal(text: &str) -> Result<Goal, &'static str> {
    let text = text.to_lowercase();
    let (kind, number) = text.split_once([':', '=', ' ']).unwrap_or((&text, ""));
    let goal = match kind {
        "win" if number.is_empty() => Some(Goal::Win),
        "line" => number.parse().ok().map(Goal::Line),
        "room" => number.parse().ok().map(Goal::Room),
        "score" => number.parse().ok().map(Goal::Score),
        _ => None,
    };
    goal.ok_or("expected win, line:N, room:N or score:N")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds")
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    solution: Solution,
    out_of_time: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        let started = Instant::now();
        let memory = (self.memory_limit as usize).saturating_mul(1 << 20);
        let options = Options {
            goal: self.goal,
            seed: self.seed,
            thorough: self.thorough,
            memory,
        };
        let adventure = super::load(&self.file)?;
        let has_goal = self.goal != Goal::Win || adventure.has_win();
        let mut solver = Solver::new(adventure.into(), options)?;
        let progress = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr_with_hz(10));
        progress.set_style(indicatif::ProgressStyle::default_spinner());
        let mut out_of_time = false;
        while !out_of_time && solver.work(SLICE) {
            out_of_time = started.elapsed() >= self.time_limit;
            if started.elapsed() > PROGRESS_AFTER {
                let best = solver
                    .best_score()
                    .map_or("no win yet".into(), |score| format!("best score {score}"));
                let (spent, limit) = (started.elapsed().as_secs(), self.time_limit.as_secs());
                progress.set_message(format!(
                    "{spent} s of {limit}: {best}, {} states",
                    solver.states()
                ));
                progress.tick();
            }
        }
        let report = Report {
            solution: solver.solution(),
            out_of_time,
        };
        progress.finish_and_clear();
        self.format
            .report(&report, || report.solution.commands.join("\n"))?;
        if !self.format.json {
            output::note(self.words(&report, has_goal));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn words(
        &self,
        Report {
            solution,
            out_of_time,
        }: &Report,
        has_goal: bool,
    ) -> String {
        let mut lines = vec![match solution.winnable {
            Winnable::Yes => "Winnable: yes.".to_owned(),
            Winnable::No if has_goal => "Unwinnable: no wording and no luck reaches the goal.".into(),
            Winnable::No => "Unwinnable: no ending awards points, so none counts as a win. Name a goal with --goal.".into(),
            Winnable::Unknown => "Winnable: unknown. No win was found, but not every state was seen.".into(),
        }];
        if let Some(score) = solution.best_score {
            let proof = if solution.best_is_proven {
                "proven"
            } else {
                "not proven: a higher one may exist"
            };
            lines.push(format!(
                "Best score: {score}, counting each award once ({proof})."
            ));
            lines.push(format!(
                "The {} win under --seed {}.",
                counted(solution.commands.len(), "command"),
                solution.seed
            ));
            lines.push(match &solution.shortest {
                Some(shortest) => format!("Shortest win: {}", route(shortest, solution.seed)),
                None => "Fewest commands: unknown.".into(),
            });
        }
        lines.extend(
            match (solution.dead_ends.is_empty(), solution.dead_ends_are_proven) {
                (true, _) if solution.winnable == Winnable::No => None,
                (true, true) => Some("Dead ends: none (proven).".into()),
                (true, false) => {
                    Some("Dead ends: none found, but not every state was seen.".into())
                }
                (false, true) => Some(
                    "Dead ends, after which no win is left (the first is the shortest):".into(),
                ),
                (false, false) => {
                    Some("Dead ends, after which no win is left (there may be others):".into())
                }
            },
        );
        for dead_end in &solution.dead_ends {
            let line = dead_end
                .line
                .map(|line| format!(" (line {line})"))
                .unwrap_or_default();
            lines.push(format!("  {}{line}", route(dead_end, solution.seed)));
        }
        let states = counted(solution.states, "state");
        if *out_of_time {
            lines.push(format!(
                "Stopped at the --time-limit of {:?}, after {states}.",
                self.time_limit
            ));
        } else if solution.out_of_memory {
            lines.push(format!(
                "Stopped at the --memory-limit of {} MiB, after {states}.",
                self.memory_limit
            ));
        } else if solution.winnable == Winnable::Yes
            && !solution.dead_ends_are_proven
            && !self.thorough
        {
            lines.push(format!("Stopped after {states}; --thorough goes on."));
        }
        lines.join("\n")
    }
}

/// Commands on one line, with a long run of the same one counted.
fn route(route: &Commands, usual_seed: u64) -> String {
    let runs = route
        .commands
        .chunk_by(|a, b| a == b)
        .map(|run| match run.len() {
            ..=3 => run.join(", "),
            times => format!("{} (x{times})", run[0]),
        });
    let seed = if route.seed == usual_seed {
        String::new()
    } else {
        format!(" with seed {}", route.seed)
    };
    format!(
        "{}{seed}: {}",
        counted(route.commands.len(), "command"),
        runs.collect::<Vec<_>>().join(", ")
    )
}
