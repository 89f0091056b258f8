//! How much something that a check finds matters, in every system.

use serde::Serialize;

/// How much a finding matters, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// The game would not load, or would go wrong.
    Error,
    /// It works, but is probably not what was meant.
    Warning,
    /// Nothing is wrong, but it is worth knowing how this was taken.
    Notice,
}
