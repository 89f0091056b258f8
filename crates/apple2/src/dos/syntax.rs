//! Reading a command: a verb, up to two names, and options such as `,A$2000`.

use super::{Failure, Result};
use crate::disk::{FileSystem, FileType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Append,
    Bload,
    Brun,
    Bsave,
    Bye,
    Cat,
    Catalog,
    Chain,
    Close,
    Create,
    Dash,
    Delete,
    Exec,
    Flush,
    Fp,
    Fre,
    In,
    Init,
    Int,
    Load,
    Lock,
    MaxFiles,
    Mon,
    NoMon,
    Open,
    Position,
    Pr,
    Prefix,
    Read,
    Rename,
    Restore,
    Run,
    Save,
    Store,
    Unlock,
    Verify,
    Write,
}

/// What follows a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Nothing,
    Number,
    MaybeName,
    Name,
    TwoNames,
}

/// Each verb with the options that it allows, or `None` where that system lacks it. The first
/// match wins, so CATALOG comes before CAT.
type Row = (
    &'static str,
    Verb,
    Takes,
    Option<&'static str>,
    Option<&'static str>,
);

#[rustfmt::skip]
const VERBS: [Row; 37] = {
    use {Takes::*, Verb::*};
    [
        //                                DOS 3.3        BASIC.SYSTEM
        ("-",        Dash,     Name,      None,          Some("SD")),
        ("APPEND",   Append,   Name,      Some("SDV"),   Some("SDTL")),
        ("BLOAD",    Bload,    Name,      Some("SDVA"),  Some("SDTABEL")),
        ("BRUN",     Brun,     Name,      Some("SDVA"),  Some("SDABEL")),
        ("BSAVE",    Bsave,    Name,      Some("SDVAL"), Some("SDTABEL")),
        ("BYE",      Bye,      Nothing,   None,          Some("")),
        ("CATALOG",  Catalog,  MaybeName, Some("SDV"),   Some("SDT")),
        ("CAT",      Cat,      MaybeName, None,          Some("SDT")),
        ("CHAIN",    Chain,    Name,      Some("SDV"),   Some("SD@")),
        ("CLOSE",    Close,    MaybeName, Some(""),      Some("")),
        ("CREATE",   Create,   Name,      None,          Some("SDT")),
        ("DELETE",   Delete,   Name,      Some("SDV"),   Some("SD")),
        ("EXEC",     Exec,     Name,      Some("SDVR"),  Some("SDFR")),
        ("FLUSH",    Flush,    MaybeName, None,          Some("")),
        ("FP",       Fp,       Nothing,   Some("SDV"),   None),
        ("FRE",      Fre,      Nothing,   None,          Some("")),
        ("IN#",      In,       Number,    Some(""),      Some("A")),
        ("INIT",     Init,     Name,      Some("SDV"),   None),
        ("INT",      Int,      Nothing,   Some(""),      None),
        ("LOAD",     Load,     Name,      Some("SDV"),   Some("SD")),
        ("LOCK",     Lock,     Name,      Some("SDV"),   Some("SD")),
        ("MAXFILES", MaxFiles, Number,    Some(""),      None),
        ("MON",      Mon,      Nothing,   Some("CIO"),   None),
        ("NOMON",    NoMon,    Nothing,   Some("CIO"),   Some("CIO")),
        ("OPEN",     Open,     Name,      Some("SDVL"),  Some("SDTL")),
        ("POSITION", Position, Name,      Some("R"),     Some("FR")),
        ("PR#",      Pr,       Number,    Some(""),      Some("A")),
        ("PREFIX",   Prefix,   MaybeName, None,          Some("SD")),
        ("READ",     Read,     Name,      Some("RB"),    Some("FRB")),
        ("RENAME",   Rename,   TwoNames,  Some("SDV"),   Some("SD")),
        ("RESTORE",  Restore,  Name,      None,          Some("SD")),
        ("RUN",      Run,      MaybeName, Some("SDV"),   Some("SD@")),
        ("SAVE",     Save,     Name,      Some("SDV"),   Some("SD")),
        ("STORE",    Store,    Name,      None,          Some("SD")),
        ("UNLOCK",   Unlock,   Name,      Some("SDV"),   Some("SD")),
        ("VERIFY",   Verify,   MaybeName, Some("SDV"),   Some("SD")),
        ("WRITE",    Write,    Name,      Some("RB"),    Some("FRB")),
    ]
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Command {
    pub verb: Verb,
    /// Empty if there is none.
    pub name: String,
    /// RENAME's new name.
    pub second: String,
    /// The number after PR#, IN# or MAXFILES is the option `#`.
    options: Vec<(char, u32)>,
}

impl Command {
    /// A command with one name and no options.
    pub fn plain(verb: Verb, name: &str) -> Self {
        Self {
            verb,
            name: name.to_owned(),
            second: String::new(),
            options: Vec::new(),
        }
    }

    /// The same with one more option.
    pub fn with(mut self, letter: char, value: u8) -> Self {
        self.options.push((letter, value.into()));
        self
    }

    pub fn option(&self, letter: char) -> Option<usize> {
        let given = self.options.iter().rfind(|(given, _)| *given == letter);
        given.map(|&(_, value)| value as usize)
    }

    /// An option whose range is within 16 bits.
    pub fn word(&self, letter: char) -> Option<u16> {
        self.option(letter).map(|value| value as u16)
    }

    pub fn kind(&self) -> Option<FileType> {
        self.option('T').map(|code| FileType(code as u8))
    }

    pub fn parse(line: &str, system: FileSystem) -> Result<Self> {
        let prodos = system == FileSystem::Prodos;
        let mut known = VERBS.iter().filter_map(|&(word, verb, takes, dos, basic)| {
            Some((
                verb,
                takes,
                if prodos { basic } else { dos }?,
                after(line, word)?,
            ))
        });
        let (verb, takes, allowed, rest) = known.next().ok_or(Failure::Syntax)?;
        let mut command = Self::plain(verb, "");
        let mut parts = rest.split(',');
        let mut name = |needed| read_name(parts.next().unwrap_or(""), prodos, needed);
        match takes {
            Takes::MaybeName => command.name = name(false)?,
            Takes::Name => command.name = name(true)?,
            Takes::TwoNames => (command.name, command.second) = (name(true)?, name(true)?),
            Takes::Nothing | Takes::Number => {}
        }
        for part in parts {
            let mut part = part.replace(' ', "").to_ascii_uppercase();
            if takes == Takes::Number && part.starts_with(|c: char| c.is_ascii_digit() || c == '$')
            {
                part.insert(0, '#');
            }
            command.add_option(
                &part,
                if part.starts_with('#') && takes == Takes::Number {
                    "#"
                } else {
                    allowed
                },
                prodos,
            )?;
        }
        match takes == Takes::Number && command.options.is_empty() {
            true => Err(Failure::Syntax),
            false => Ok(command),
        }
    }

    fn add_option(&mut self, part: &str, allowed: &str, prodos: bool) -> Result<()> {
        let Some(letter) = part.chars().next() else {
            return Ok(());
        };
        if allowed == "CIO" && part.chars().all(|flag| allowed.contains(flag)) {
            self.options.extend(part.chars().map(|flag| (flag, 1)));
            return Ok(());
        }
        let text = &part[letter.len_utf8()..];
        let value = match (letter, FileType::named(text), text.strip_prefix('$')) {
            ('T', Some(kind), _) => Ok(kind.0.into()),
            (_, _, Some(hex)) => u64::from_str_radix(hex, 16),
            _ => text.parse(),
        };
        // Both systems call a minus sign or a fraction bad syntax, not a bad range.
        let value = value.map_err(|_| Failure::Syntax)?;
        let range = match (letter, prodos) {
            ('S', _) => 1..=7,
            ('D', _) => 1..=2,
            ('V', false) => 0..=255,
            ('#', _) => 0..=16,
            ('T', true) => 0..=255,
            ('L', false) => 1..=0x7FFF,
            ('R' | 'B', false) => 0..=0x7FFF,
            ('B', true) => 0..=0xFF_FFFF,
            ('A', _) | ('E' | 'F' | 'L' | 'R' | 'V' | '@', true) => 0..=0xFFFF,
            _ => return Err(Failure::Syntax),
        };
        // BASIC.SYSTEM lets any command name a volume, for the sake of programs from DOS 3.3.
        if !(allowed.contains(letter) || (prodos && letter == 'V')) {
            return Err(Failure::BadParameter);
        }
        // A Sider's DOS has drives up to 9, and a game on one may look for its marker there.
        let sider =
            letter == 'D' && !prodos && (3..=9).contains(&value) && self.verb == Verb::Verify;
        if !(range.contains(&value) || sider) {
            return Err(Failure::Range);
        }
        self.options.push((letter, value as u32));
        Ok(())
    }
}

/// What follows a word, which may have spaces anywhere in it and be in either case.
fn after<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    word.chars().try_fold(line, |rest, letter| {
        rest.trim_start_matches(' ')
            .strip_prefix([letter, letter.to_ascii_lowercase()])
    })
}

fn read_name(text: &str, prodos: bool, needed: bool) -> Result<String> {
    let name = match prodos {
        true => text.replace(' ', "").to_ascii_uppercase(),
        false => text.trim_start_matches(' ').chars().take(30).collect(),
    };
    let name = name.trim_end_matches(' ');
    let sound = match name.chars().next() {
        None => !needed,
        Some(_) if prodos => is_path(name),
        Some(first) => first >= '@',
    };
    sound.then(|| name.to_owned()).ok_or(Failure::Syntax)
}

/// Whether ProDOS takes this as a path, whole or partial.
pub(super) fn is_path(path: &str) -> bool {
    let inner = path.strip_prefix('/').unwrap_or(path);
    let inner = inner.strip_suffix('/').unwrap_or(inner);
    path == "/" || (path.len() <= 64 && inner.split('/').all(crate::disk::is_prodos_name))
}
