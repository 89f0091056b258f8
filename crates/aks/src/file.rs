//! From a file's bytes to a game.

use std::{borrow::Cow, sync::Arc};

use cresset_core::{Game, Launch, Recognised, Source, text};

use crate::{
    Adventure, Finding, Listing, LoadError, Playthrough, Severity,
    load::{self, rows::row_start},
};

/// The largest file that is read, in bytes. A game of 20,000 rooms takes about a tenth of this.
pub const SIZE_LIMIT: usize = 32 << 20;
/// How much of a file is looked at to tell whether it is a game.
const SNIFFED: usize = 16 << 10;

/// A game's file, as text.
pub struct GameFile<'a> {
    name: &'a str,
    text: Cow<'a, str>,
}

impl<'a> GameFile<'a> {
    /// Decodes the file with this name.
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, LoadError> {
        if bytes.len() > SIZE_LIMIT {
            let cause = format!("is too large: the limit is {} MiB", SIZE_LIMIT >> 20);
            return Err(LoadError::Unreadable {
                name: name.into(),
                cause,
            });
        }
        Ok(Self {
            name,
            text: text::decode(bytes),
        })
    }

    /// The text that findings refer to.
    pub fn listing(&self) -> Listing<'_> {
        Listing::new(self.name, &self.text)
    }

    /// The game and whatever was noticed on the way, or else all its faults.
    pub fn load(&self) -> Result<(Adventure, Vec<Finding>), LoadError> {
        load::load(&self.text).map_err(|faults| {
            let listing = self.listing();
            let faults = faults.iter().map(|fault| listing.show(fault)).collect();
            LoadError::Faults {
                name: self.name.into(),
                faults,
            }
        })
    }
}

impl Adventure {
    /// Loads the game in a file. The name is only for messages.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(GameFile::open(name, bytes)?.load()?.0)
    }
}

/// Finds the first AKS game among some files, even if it is broken.
pub fn recognise(sources: &[Source]) -> Option<Recognised> {
    sources.iter().find_map(|source| {
        let start = text::decode(&source.bytes[..source.bytes.len().min(SNIFFED)]);
        load::looks_like_rows(&start).then(|| Recognised {
            title: title(&start, source),
            kind: "an AKS adventure".into(),
            sources: vec![source.clone()],
        })
    })
}

/// The file's title row, or else its name made readable.
fn title(start: &str, source: &Source) -> String {
    let first = start
        .trim_start()
        .split(['\n', '\r'])
        .next()
        .unwrap_or_default();
    let cell = first
        .trim_end_matches([',', ';', '\t', ' '])
        .trim_matches('"');
    if row_start(first).is_none()
        && !cell.contains([',', ';', '\t', '='])
        && (2..60).contains(&cell.len())
    {
        return text::printable(cell).into_owned();
    }
    source.stem().trim_end_matches("_aks").replace('_', " ")
}

/// Starts the game that [`recognise`] found.
pub fn start(launch: &Launch) -> miette::Result<Box<dyn Game>> {
    let source = launch
        .sources
        .first()
        .ok_or_else(|| miette::miette!("no adventure was given"))?;
    let (adventure, findings) = GameFile::open(&source.name, &source.bytes)?.load()?;
    let mut game = Playthrough::new(Arc::new(adventure), launch.seed);
    for finding in findings
        .iter()
        .filter(|finding| finding.severity == Severity::Notice)
    {
        game.notice(format!(
            "{}:{}: {}",
            source.file_name(),
            finding.line,
            finding.message
        ));
    }
    Ok(Box::new(game))
}
