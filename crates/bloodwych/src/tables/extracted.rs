//! The tables as loose files, under the names that the Bloodwych-68k project extracts them by.
//!
//! They have no headers, so unlike other files they are known by name, in any folder and letter case.

use cresset_core::Source;

use super::{Table, Tables};
use crate::{
    Cast, Error,
    Family::{Alternate, Standard},
    Files,
};

/// What to do without a file.
#[derive(Clone, Copy)]
enum Absent {
    Fail,
    /// Go without. An empty file means the same.
    Skip,
    /// Take the value that the game has in its code. The file is written only when it differs.
    Assume(&'static [u8]),
}

#[rustfmt::skip]
const FILES: [(Table, &str, Absent); 28] = [
    (Table::Heads, "data/characters.heads", Absent::Fail),
    (Table::Bodies, "data/characters.bodies", Absent::Fail),
    (Table::Colours, "data/characters.colours", Absent::Fail),
    (Table::Definitions, "data/characters-body-definitions.layout", Absent::Fail),
    (Table::Layout(Standard), "data/characters-standard-render.layout", Absent::Fail),
    (Table::Layout(Alternate), "data/characters-alternate-render.layout", Absent::Fail),
    (Table::Distance4(Standard), "data/characters-standard-distant-4.positions", Absent::Fail),
    (Table::Distance5(Standard), "data/characters-standard-distant-5.positions", Absent::Fail),
    (Table::Distance4(Alternate), "data/characters-alternate-distant-4.positions", Absent::Fail),
    (Table::Distance5(Alternate), "data/characters-alternate-distant-5.positions", Absent::Fail),
    (Table::Offsets, "data/characters-render-table-offsets.lookup", Absent::Fail),
    (Table::Poses, "data/characters-part-variants.lookup", Absent::Fail),
    (Table::RaisedArms, "data/characters-arm-animation.positions", Absent::Fail),
    (Table::Suits, "data/Character_WornArmour_RenderOverrides.lookup", Absent::Fail),
    (Table::Materials, "data/characters-armour-material.palette", Absent::Fail),
    (Table::HeadParts, "gfx/HeadParts.gfx", Absent::Fail),
    (Table::BodyParts, "gfx/BodyParts.gfx", Absent::Fail),
    (Table::Palette, "gfx-data/GamePalette.palette", Absent::Fail),
    (Table::Anchors, "gfx-data/Monster_GfxSlot_Y.positions", Absent::Fail),
    (Table::ArmStates, "gfx-data/Monster_RenderFlags.lookup", Absent::Fail),
    // The names from here on are Cresset's own.
    (Table::ArmourInks, "data/characters-armour.colours", Absent::Skip),
    (Table::Tints, "data/characters-head-tints.colours", Absent::Skip),
    (Table::ArmourBases, "data/characters-armour-bases.lookup", Absent::Skip),
    (Table::Portraits, "data/characters-head-portraits.lookup", Absent::Skip),
    (Table::HeadSize, "data/characters-head.size", Absent::Assume(&[0x03, 0x78])),
    (Table::SpecialLegs, "data/characters-special-legs.offset", Absent::Assume(&[0x2B, 0xE0])),
    (Table::DistantSizes(Standard), "data/characters-standard-distant.size", Absent::Assume(&[21, 0, 0xB0, 16, 0, 0x88, 0x02, 0x10])),
    (Table::DistantSizes(Alternate), "data/characters-alternate-distant.size", Absent::Assume(&[20, 0, 0xA8, 15, 0, 0x80, 0x01, 0xF8])),
];

fn is_named(source: &Source, path: &str) -> bool {
    path.rsplit('/')
        .next()
        .is_some_and(|name| source.file_name().eq_ignore_ascii_case(name))
}

/// Whether any of these is an extracted file.
pub(crate) fn is_extracted(sources: &[Source]) -> bool {
    sources
        .iter()
        .any(|source| FILES.iter().any(|(_, path, _)| is_named(source, path)))
}

impl Cast {
    /// Reads extracted files.
    pub fn from_extracted(sources: &[Source]) -> Result<Self, Error> {
        let mut tables = Tables::default();
        for (table, path, absent) in FILES {
            let counts =
                |source: &&Source| !(source.bytes.is_empty() && matches!(absent, Absent::Skip));
            let mut named = sources
                .iter()
                .filter(|source| is_named(source, path))
                .filter(counts);
            let Some(file) = named.next() else {
                match absent {
                    Absent::Fail => {
                        let help = "name the folder that holds data, gfx and gfx-data, or the game's executable";
                        return Err(Error::with_help(
                            format!("{path} is missing from the extracted files"),
                            help,
                        ));
                    }
                    Absent::Assume(bytes) => tables.set(table, bytes.iter().copied()),
                    Absent::Skip => {}
                }
                continue;
            };
            if let Some(other) = named.find(|other| other.id != file.id) {
                let message = format!("it differs from {:?}", other.name);
                return Err(
                    Error::with_help(message, "name a folder that holds one set of files")
                        .within(&file.name),
                );
            }
            if let Some(size) = table.size().filter(|&size| size != file.bytes.len()) {
                let message = format!("it is {} bytes, and should be {size}", file.bytes.len());
                return Err(
                    Error::with_help(message, "it may be cut off; extract it again")
                        .within(&file.name),
                );
            }
            tables.set(table, file.bytes.iter().copied());
        }
        let mut cast = tables.decode()?;
        // Only the Extended Levels has six inks, and its armour keeps to a body's family.
        if cast.characters[0].portrait_ink.is_some() {
            cast.assume_armour_bases();
        }
        Ok(cast)
    }

    /// Gives each body that lacks one the armour base that the Extended Levels would.
    pub(crate) fn assume_armour_bases(&mut self) {
        for (number, body) in self.bodies.iter_mut().enumerate() {
            body.armour_base.get_or_insert(if number == 0 {
                0
            } else {
                3 + body.family as u8
            });
        }
    }

    /// The tables as loose files, ready for the game's source to include.
    pub fn to_extracted(&self) -> Result<Files, Error> {
        self.to_extracted_over(|_| false)
    }

    /// The same, for a folder that may hold an earlier set. A file that `exists` there is replaced
    /// even if it is no longer needed, so that it cannot be read with the new ones.
    pub fn to_extracted_over(&self, exists: impl Fn(&str) -> bool) -> Result<Files, Error> {
        let tables = self.encode()?;
        let file = |(table, path, absent): (Table, &str, Absent)| {
            let bytes = tables.get(table);
            let needless =
                bytes.is_empty() || matches!(absent, Absent::Assume(assumed) if assumed == bytes);
            (!needless || exists(path)).then(|| (path.to_owned(), bytes.to_vec()))
        };
        Ok(FILES.into_iter().filter_map(file).collect())
    }
}
