//! `cresset replay`.

use std::{io, path::PathBuf, process::ExitCode};

use cresset_core::{
    Ending, Status,
    session::{Replay, ReplayError},
};
use cresset_store::Watch;
use cresset_terminal::plain::Printer;
use serde::Serialize;

use crate::{
    front::Ui,
    output::{self, Format},
    systems,
};

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset replay win.replay --verify")]
pub struct Args {
    /// A recording, from `cresset play --record` or a finished game
    file: PathBuf,
    /// Play every step with no screen, and check that the game goes the same way
    #[arg(long)]
    verify: bool,
    /// Where to watch; `plain` prints the transcript or the last screen
    #[arg(long, conflicts_with = "verify")]
    ui: Option<Ui>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Verdict {
    title: String,
    steps: usize,
    verified: bool,
    /// "won", "over" or "unfinished", if it was verified.
    outcome: Option<&'static str>,
    diverges_at: Option<usize>,
    rules_changed: bool,
}

impl Args {
    /// Shows or checks the recording.
    pub fn run(self) -> miette::Result<ExitCode> {
        let (title, replay) = systems::library()?.replay(&self.file)?;
        if self.verify || self.format.json {
            return verify(title, replay, self.format);
        }
        match self.ui.unwrap_or_else(Ui::for_screen) {
            Ui::Plain => print(replay)?,
            ui => ui.watch(Watch::new(title, replay))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn verify(title: String, mut replay: Replay, format: Format) -> miette::Result<ExitCode> {
    let played = replay.verify();
    let outcome = played.as_ref().ok().map(|status| match status {
        Status::Ended(Ending::Won) => "won",
        Status::Ended(_) => "over",
        _ => "unfinished",
    });
    let diverges_at = if let Err(ReplayError::Diverged { step, .. }) = played {
        Some(step)
    } else {
        None
    };
    let verdict = Verdict {
        title,
        steps: replay.timeline().length(),
        verified: played.is_ok(),
        outcome,
        diverges_at,
        rules_changed: replay.by_keyframe(),
    };
    format.report(&verdict, || {
        outcome
            .map(|outcome| {
                format!(
                    "{}: all {} steps replay exactly; the game is {outcome}.",
                    verdict.title, verdict.steps
                )
            })
            .unwrap_or_default()
    })?;
    match played {
        Err(error) if verdict.rules_changed => Err(miette::miette!(
            help =
                "the rules have changed since it was recorded; it can still be watched by keyframe",
            "{error}"
        )),
        played => Ok(played.map(|_| ExitCode::SUCCESS)?),
    }
}

fn print(mut replay: Replay) -> miette::Result<()> {
    replay.seek(usize::MAX)?;
    if replay.by_keyframe() {
        output::note(
            "The rules have changed since this was recorded, so this is its last keyframe.",
        );
    }
    let scene = replay.scene();
    if let Some(screen) = scene.screen_text() {
        return output::print(cresset_core::text::printable(&screen).as_bytes());
    }
    let mut printer = Printer::new(io::stdout()).echoing();
    output::written(
        scene
            .transcript()
            .iter()
            .try_for_each(|paragraph| printer.print(paragraph))
            .and_then(|()| printer.flush()),
    )
}
