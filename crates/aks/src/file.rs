//! From a file's bytes to a game.

use std::{borrow::Cow, sync::Arc};

use cresset_core::{Game, Launch, Recognised, Source, text};

use crate::{
    Adventure, Finding, Listing, LoadError, Playthrough, amstrad, check,
    load::{self, rows::row_start},
};

/// The largest file that is read, in bytes. A game of 20,000 rooms takes about a tenth of this.
pub const SIZE_LIMIT: usize = 32 << 20;
/// How much of a file is looked at to tell whether it is a game.
const SNIFFED: usize = 16 << 10;
const OWN_COMMANDS: &str =
    "Besides the game's own words, you can type: undo, save, load, what next? and can I still win?";

/// A game's file as rows of text. An Amstrad original is converted on the way.
pub struct GameFile<'a> {
    name: String,
    text: Cow<'a, str>,
    /// For an Amstrad original, the line of BASIC that each row came from.
    origins: Vec<u32>,
    repairs: Vec<Finding>,
}

impl<'a> GameFile<'a> {
    /// Reads the file with this name, of whichever kind it is.
    pub fn open(name: &str, bytes: &'a [u8]) -> Result<Self, LoadError> {
        if bytes.len() > SIZE_LIMIT {
            return Err(LoadError::unreadable(
                name,
                format!("it is larger than the limit of {} MiB", SIZE_LIMIT >> 20),
            ));
        }
        if !load::looks_like_rows(&sniff(bytes)) && amstrad::is_amstrad(bytes) {
            return Self::import(name, bytes, None);
        }
        Ok(Self {
            name: name.into(),
            text: text::decode(bytes),
            origins: Vec::new(),
            repairs: Vec::new(),
        })
    }

    /// Converts an Amstrad listing, tokenised program or disk image. `file` names a file on the disk.
    pub fn import(name: &str, bytes: &[u8], file: Option<&str>) -> Result<Self, LoadError> {
        let import =
            amstrad::import(bytes, file).map_err(|cause| LoadError::unreadable(name, cause))?;
        Ok(Self {
            name: format!("{name} as CSV"),
            text: import.csv.into(),
            origins: import.origins,
            repairs: import.repairs,
        })
    }

    /// Its rows.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What was repaired in converting it.
    pub fn repairs(&self) -> &[Finding] {
        &self.repairs
    }

    /// The line of BASIC that a row of an Amstrad original came from.
    pub fn origin(&self, line: u32) -> Option<u32> {
        self.origins.get((line as usize).checked_sub(1)?).copied()
    }

    /// The text that findings refer to.
    pub fn listing(&self) -> Listing<'_> {
        Listing::new(&self.name, &self.text)
    }

    /// The game and whatever was noticed on the way, or else all its faults.
    pub fn load(&self) -> Result<(Adventure, Vec<Finding>), LoadError> {
        load::load(&self.text).map_err(|faults| {
            let listing = self.listing();
            let faults = faults
                .into_iter()
                .map(|fault| listing.show(&self.traced(fault)))
                .collect();
            LoadError::Faults {
                name: text::printable(&self.name).into(),
                faults,
            }
        })
    }

    /// Its faults, or if it loads its warnings, with any repairs, in line order.
    pub fn check(&self) -> Vec<Finding> {
        let found = load::load(&self.text).map_or_else(
            |faults| faults,
            |(adventure, remarks)| [remarks, check::check(&Arc::new(adventure))].concat(),
        );
        let mut found: Vec<_> = found
            .into_iter()
            .map(|finding| self.traced(finding))
            .collect();
        found.extend_from_slice(&self.repairs);
        found.sort_by_key(|finding| finding.line);
        found
    }

    fn traced(&self, mut finding: Finding) -> Finding {
        if let Some(origin) = self.origin(finding.line) {
            finding.message = format!("BASIC line {origin}: {}", finding.message);
        }
        finding
    }
}

fn sniff(bytes: &[u8]) -> Cow<'_, str> {
    text::decode(&bytes[..bytes.len().min(SNIFFED)])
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
        let start = sniff(&source.bytes);
        let (kind, start) = if load::looks_like_rows(&start) {
            ("an AKS adventure", &*start)
        } else {
            amstrad::is_amstrad(&source.bytes)
                .then_some(("an AKS adventure for the Amstrad CPC", ""))?
        };
        Some(Recognised {
            title: title(start, source),
            kind: kind.into(),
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
    let file = GameFile::open(&source.name, &source.bytes)?;
    let (adventure, remarks) = file.load()?;
    let mut game = Playthrough::new(Arc::new(adventure), launch.seed);
    for remark in remarks
        .iter()
        .filter(|remark| remark.kind == load::TITLE_ROW)
    {
        game.notice(format!(
            "{}:{}: {}",
            source.file_name(),
            remark.line,
            remark.message
        ));
    }
    for repair in file.repairs() {
        game.notice(format!("{}: {}", source.file_name(), repair.message));
    }
    if !launch.unattended {
        game.notice(OWN_COMMANDS);
    }
    Ok(Box::new(game))
}
