//! Scripts of keys and expectations, which play any game without a screen.

use sha2::{Digest, Sha256};

use super::Session;
use crate::{Ending, Key, Paragraph, Role, Status};

/// The most game time that one key may take: over an hour on an Apple II.
pub const STEP_BUDGET: u64 = 4_000_000_000;
/// What a game has printed for one input is forgotten, for `expect`, each time it passes this many bytes.
const REMEMBERED: usize = 1 << 20;

/// A parsed script.
#[derive(Debug, PartialEq, Eq)]
pub struct Script(Vec<(usize, Step)>);

#[derive(Debug, PartialEq, Eq)]
enum Step {
    Press(Vec<Key>),
    Expect(String),
    ExpectPicture([u8; 32]),
}

/// A step that could not be read, or that failed.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ScriptError {
    /// Counted from 1; 0 is the start of the game, before any step.
    pub line: usize,
    /// What went wrong.
    pub cause: String,
    /// The screen at the time.
    pub screen: Option<String>,
}

impl Script {
    /// Reads a script: one `type`, `key`, `expect` or `expect-picture` to a line.
    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        let text = crate::text::tidy(text.trim_end_matches('\x1a'));
        let lines = (1..).zip(text.lines().map(str::trim_start));
        let steps = lines
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .map(|(line, text)| {
                Step::parse(text)
                    .map(|step| (line, step))
                    .map_err(|cause| ScriptError {
                        line,
                        cause,
                        screen: None,
                    })
            });
        steps.collect::<Result<_, _>>().map(Self)
    }

    /// Plays the script from where the session stands, handing `print` all that the game prints.
    pub fn run(
        &self,
        session: &mut Session,
        mut print: impl FnMut(&Paragraph),
    ) -> Result<(), ScriptError> {
        let mut run = Run {
            session,
            print: &mut print,
            printed: String::new(),
        };
        run.settle().map_err(|cause| run.failure(0, cause))?;
        self.0
            .iter()
            .try_for_each(|(line, step)| run.step(step).map_err(|cause| run.failure(*line, cause)))
    }
}

impl Step {
    fn parse(line: &str) -> Result<Self, String> {
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        match word.to_ascii_lowercase().as_str() {
            "type" => Ok(Self::Press(rest.chars().map(Key::from).collect())),
            "key" => rest
                .trim()
                .parse()
                .map(|key| Self::Press(vec![key]))
                .map_err(|error: crate::UnknownKey| error.to_string()),
            "expect" if rest.trim().is_empty() => Err("`expect` needs the text to look for".into()),
            "expect" => Ok(Self::Expect(rest.trim_end().to_owned())),
            "expect-picture" => hex::FromHex::from_hex(rest.trim())
                .map(Self::ExpectPicture)
                .map_err(|_| {
                    "`expect-picture` needs a SHA-256 digest: 64 hexadecimal digits".into()
                }),
            _ => Err(format!(
                "`{word}` is not a step: use type, key, expect or expect-picture"
            )),
        }
    }
}

struct Run<'a> {
    session: &'a mut Session,
    print: &'a mut dyn FnMut(&Paragraph),
    /// Since the last line was entered: the "screen" of a game that shows a transcript.
    printed: String,
}

impl Run<'_> {
    fn step(&mut self, step: &Step) -> Result<(), String> {
        match step {
            Step::Press(keys) => keys.iter().try_for_each(|&key| {
                self.session.press(key);
                self.settle()
            }),
            Step::Expect(text) if self.screen().lines().any(|row| row.contains(text)) => Ok(()),
            Step::Expect(text) => Err(format!("expected \"{text}\", which is not on the screen")),
            Step::ExpectPicture(digest) => {
                let picture = self
                    .session
                    .game()
                    .picture_bytes()
                    .ok_or("this game has no picture")?;
                let found: [u8; 32] = Sha256::digest(picture).into();
                (found == *digest).then_some(()).ok_or_else(|| {
                    format!("the picture differs: its digest is {}", hex::encode(found))
                })
            }
        }
    }

    fn settle(&mut self) -> Result<(), String> {
        // In pieces, so that the text of an endless loop does not pile up.
        const PIECES: u64 = 400;
        let settled = (0..PIECES).any(|_| {
            let settled = self.session.settle(STEP_BUDGET / PIECES);
            for paragraph in self.session.take_text() {
                (self.print)(&paragraph);
                if paragraph.role == Role::Command || self.printed.len() > REMEMBERED {
                    self.printed.clear();
                }
                if !matches!(paragraph.role, Role::Command | Role::Stream) {
                    self.printed.extend(
                        paragraph
                            .text
                            .split_whitespace()
                            .flat_map(|word| [word, " "]),
                    );
                    self.printed.push('\n');
                }
            }
            settled
        });
        match self.session.status() {
            Status::Ended(Ending::Fault(cause)) => Err(cause.clone()),
            _ if settled => Ok(()),
            _ => Err("the game ran past its budget without waiting for a key".into()),
        }
    }

    fn screen(&self) -> String {
        self.session
            .scene()
            .screen_text()
            .unwrap_or_else(|| self.printed.clone())
    }

    fn failure(&self, line: usize, cause: String) -> ScriptError {
        ScriptError {
            line,
            cause,
            screen: Some(self.screen()),
        }
    }
}
