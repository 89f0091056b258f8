//! Small pieces of wording that both front ends use.

use std::{fmt::Display, io, path::PathBuf, time::Duration};

use cresset_core::text::{self, printable};
use jiff::Timestamp;

/// How long ago something was, as a person would say it.
pub fn ago(then: Timestamp) -> String {
    let counted = |count: i64, unit: &str| text::counted(count as usize, unit) + " ago";
    match Timestamp::now().duration_since(then).as_mins() {
        ..1 => "just now".to_owned(),
        minutes @ 1..60 => counted(minutes, "minute"),
        minutes @ 60..1440 => counted(minutes / 60, "hour"),
        minutes @ 1440..20160 => counted(minutes / 1440, "day"),
        _ => then
            .to_zoned_datetime(jiff::tz::TimeZone::system())
            .strftime("%-d %B %Y")
            .to_string(),
    }
}

/// A length of play: "4:07" or "1:04:07".
pub fn clock(time: Duration) -> String {
    match (
        time.as_secs() / 3600,
        time.as_secs() / 60 % 60,
        time.as_secs() % 60,
    ) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// How long a passing notice stays on the screen.
pub fn reading_time(text: &str) -> Duration {
    Duration::from_millis(2000 + 50 * text.len().min(300) as u64)
}

/// An error as a notice: with a capital and a full stop.
pub fn sentence(error: &dyn Display) -> String {
    text::capitalised(error.to_string().trim_end_matches('.')) + "."
}

/// What the system said, in the words of our own errors: in lower case, and without its number.
pub(crate) fn reason(error: &io::Error) -> String {
    let said = error.to_string();
    match said.split_once(" (os error ") {
        Some((words, _)) => words.trim_end_matches('.').to_lowercase(),
        None => said,
    }
}

/// An error with its first few faults and its advice, a sentence to a line, for showing on a screen.
pub fn explain(error: &miette::Report) -> String {
    let causes: Vec<String> = error.chain().map(ToString::to_string).collect();
    let faults = error
        .related()
        .into_iter()
        .flatten()
        .take(8)
        .map(|fault| format!("{fault}"));
    // Several lines are a list, perhaps of commands, which a full stop would spoil.
    let advice = error.help().map(|help| match help.to_string() {
        list if list.contains('\n') => text::capitalised(&list),
        line => sentence(&line),
    });
    let lines: Vec<String> = std::iter::once(sentence(&causes.join(": ")))
        .chain(faults)
        .chain(advice)
        .collect();
    printable(&lines.join("\n")).into_owned()
}

/// The files that a person means by a line that they typed or pasted: one path as it stands, or
/// several quoted as for a shell.
pub fn typed_paths(line: &str) -> Vec<PathBuf> {
    let path = |word: &str| match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(word),
    };
    let (line, whole) = (line.trim(), path(line.trim()));
    let several: Vec<PathBuf> = shlex::split(line)
        .unwrap_or_default()
        .iter()
        .map(|word| path(word))
        .collect();
    if whole.exists() || !(line.is_empty() || several.iter().any(|path| path.exists())) {
        vec![whole]
    } else {
        several
    }
}
