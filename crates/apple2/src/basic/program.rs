//! A program in a file: a listing, or the tokens that SAVE writes.

use std::{collections::BTreeMap, sync::Arc};

use cresset_core::text;
use miette::{NamedSource, SourceSpan};

use super::{Reader, token};
use crate::memory::RAM;

/// Where a program usually starts.
pub(crate) const START: u16 = 0x801;
/// What follows the last line: an empty link.
pub(super) const ENDING: [u8; 2] = [0, 0];
/// The ROM counts along a line in one byte.
const LONGEST_LINE: usize = 250;

/// An Applesoft program, tokenised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program(Vec<u8>);

/// A program that does not fit below HIMEM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the program is too large")]
pub struct TooLarge;

/// Why a file is not a program.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{problem}")]
pub struct ProgramError {
    problem: String,
    #[help]
    help: &'static str,
    #[source_code]
    listing: Option<Arc<NamedSource<String>>>,
    #[label]
    place: Option<SourceSpan>,
}

impl ProgramError {
    fn new(problem: impl Into<String>, help: &'static str) -> Self {
        Self {
            problem: problem.into(),
            help,
            listing: None,
            place: None,
        }
    }

    fn at(mut self, listing: &str, offset: usize, length: usize) -> Self {
        // Lines far longer than any program's are not worth showing.
        if listing.split('\n').any(|line| line.len() > 1000) {
            let line = listing[..offset].split('\n').count();
            self.problem = format!("line {line} of the file: {}", self.problem);
            return self;
        }
        // Made harmless byte for byte, so that the place stays right.
        let harmless = |c: char| match c {
            _ if c.is_control() && c != '\n' => " ".repeat(c.len_utf8()),
            _ => c.into(),
        };
        self.listing = Some(Arc::new(NamedSource::new(
            "",
            listing.chars().map(harmless).collect(),
        )));
        self.place = Some((offset, length).into());
        self
    }

    /// Names the file in the report.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        match self.listing {
            Some(listing) => {
                self.listing = Some(Arc::new(NamedSource::new(name, listing.inner().clone())))
            }
            None => self.problem = format!("{name}: {}", self.problem),
        }
        self
    }
}

/// A whole line, with a link that only says that the program goes on.
pub(super) fn line(number: u16, tokens: &[u8]) -> Vec<u8> {
    [&[0xFF; 2], &number.to_le_bytes(), tokens, &[0]].concat()
}

impl Program {
    /// No listing of a program that fits in memory comes near this many bytes.
    pub const FILE_LIMIT: u64 = 4 << 20;

    /// Reads a file. Each line of a listing is entered as if typed: they may come in any order, a
    /// repeated number replaces a line, and a bare number deletes it.
    pub fn parse(file: &[u8]) -> Result<Self, ProgramError> {
        let lines = if file.len() as u64 > Self::FILE_LIMIT {
            Err(ProgramError::new(
                "the file is too large to be an Applesoft program",
                "the limit is 4 MiB",
            ))
        } else {
            saved_length(file)
                .map_or_else(|| enter_listing(file), |length| Ok(file[..length].to_vec()))
        };
        let program = lines?;
        let room = RAM - usize::from(START) - 1;
        if program.len() > room {
            let problem = format!(
                "the program takes {} bytes, and an Apple II has room for {room}",
                program.len()
            );
            return Err(ProgramError::new(
                problem,
                "shorten it, or split it into programs on a disk",
            ));
        }
        Ok(Self(program))
    }

    /// Whether a file looks like a program, sound or not: most of its first lines are statements.
    pub fn recognises(file: &[u8]) -> bool {
        if saved_length(file).is_some() {
            return true;
        }
        let text = text::decode(&file[..file.len().min(8192)]);
        let lines: Vec<&str> = text
            .split(['\n', '\r'])
            .filter(|line| !is_blank(line))
            .take(40)
            .collect();
        let statements = lines.iter().filter(|line| {
            let rest = line
                .trim_start()
                .trim_start_matches(|c: char| c.is_ascii_digit());
            let tokens = token::tokenise(
                rest.trim_start_matches([' ', '\t', '\u{a0}', ':'])
                    .as_bytes(),
            );
            rest.len() < line.trim_start().len()
                && tokens.first().is_some_and(|first| {
                    (token::END..=token::NEW).contains(first)
                        || (first.is_ascii_uppercase() && tokens.contains(&token::EQUAL))
                })
        });
        2 * statements.count() >= lines.len().max(1)
    }

    /// Where to load it so that its own HGR or HGR2 does not wipe it. A large program on a disk has
    /// a loader that sees to this, which a lone listing has lost.
    pub(crate) fn safe_start(&self) -> u16 {
        let (mut text, mut pages) = (Reader::over(&self.0), [false; 2]);
        while self.0.len() > usize::from(text.at) + ENDING.len() {
            text.skip(4);
            while text.raw() != 0 {
                pages[0] |= text.raw() == token::HGR;
                pages[1] |= text.raw() == token::HGR2;
                text.skip(1);
            }
            text.skip(1);
        }
        let is_safe = |start: &u16| {
            let (start, end) = (usize::from(*start), usize::from(*start) + self.0.len());
            let wiped = |page: usize| pages[page / 0x4000] && start < page + 0x2000 && end > page;
            end < RAM && !wiped(0x2000) && !wiped(0x4000)
        };
        [START, 0x4001, 0x6001]
            .into_iter()
            .find(is_safe)
            .unwrap_or(START)
    }

    /// The tokenised form, as it lies from `$801` and as SAVE writes it.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// The length of a tokenised program, if that is what the file holds: each link is as far from the
/// one before as their lines are from each other.
fn saved_length(file: &[u8]) -> Option<usize> {
    let (mut at, mut origin) = (0, None);
    loop {
        let link = usize::from(u16::from_le_bytes(*file.get(at..)?.first_chunk()?));
        if link < 0x100 {
            return (link == 0 && origin.is_some()).then_some(at + 2);
        }
        at += 5 + file
            .get(at + 4..)?
            .iter()
            .take(256)
            .position(|&byte| byte == 0)?;
        let start = link
            .checked_sub(at)
            .filter(|start| start % 256 == 1 && *start < RAM)?;
        if *origin.get_or_insert(start) != start {
            return None;
        }
    }
}

fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || c.is_control())
}

fn enter_listing(file: &[u8]) -> Result<Vec<u8>, ProgramError> {
    let listing = text::decode(file).replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = BTreeMap::new();
    let mut offset = 0;
    for typed in listing.split('\n') {
        if !is_blank(typed) {
            let (number, tokens) =
                enter_line(typed).map_err(|error| error.at(&listing, offset, typed.len()))?;
            lines.insert(number, tokens);
        }
        offset += typed.len() + 1;
    }
    if lines.is_empty() {
        return Err(ProgramError::new(
            "the file is empty",
            "a program is numbered lines, such as 10 PRINT \"HELLO\"",
        ));
    }
    let mut program = Vec::new();
    for (&number, tokens) in lines.iter().filter(|(_, tokens)| !tokens.is_empty()) {
        let link = START.wrapping_add((program.len() + tokens.len() + 5) as u16);
        program.extend(link.to_le_bytes());
        program.extend(&line(number, tokens)[2..]);
    }
    program.extend(ENDING);
    Ok(program)
}

fn enter_line(typed: &str) -> Result<(u16, Vec<u8>), ProgramError> {
    // It cannot be typed, so it can stand for whatever else cannot.
    const FOREIGN: u8 = 0;
    let ascii: Vec<u8> = typed
        .chars()
        .map(|c| match c {
            '\t' | '\u{a0}' => b' ',
            '“' | '”' => b'"',
            '‘' | '’' => b'\'',
            '–' | '—' | '−' => b'-',
            _ if c.is_ascii() => c as u8,
            _ => FOREIGN,
        })
        .collect();
    let mut text = Reader::over(&ascii);
    if !text.peek().is_ascii_digit() {
        let help = "every line of an Applesoft program starts with one: number it, or join it to the line above";
        return Err(ProgramError::new("this line has no line number", help));
    }
    let too_high = |_| {
        ProgramError::new(
            "this line's number is too high",
            "line numbers go from 0 to 63999",
        )
    };
    let number = text.line_number().map_err(too_high)?;
    let mut tokens = token::tokenise(&ascii[text.at.into()..]);
    let remark = tokens
        .iter()
        .position(|&byte| byte == token::REM)
        .unwrap_or(tokens.len());
    if tokens[..remark].contains(&FOREIGN) {
        let problem = format!("line {number} has a character that an Apple II lacks");
        return Err(ProgramError::new(problem, "use only ASCII outside remarks"));
    }
    tokens
        .iter_mut()
        .filter(|byte| **byte == FOREIGN)
        .for_each(|byte| *byte = b'?');
    if tokens.len() > LONGEST_LINE {
        let problem = format!(
            "line {number} takes {} bytes, and the most is {LONGEST_LINE}",
            tokens.len()
        );
        return Err(ProgramError::new(problem, "split it into two lines"));
    }
    Ok((number, tokens))
}
