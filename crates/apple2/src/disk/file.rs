//! Files and catalogue entries, in terms that fit both file systems.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A ProDOS file type. DOS 3.3's types are given as their usual equivalents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileType(pub u8);

const TYPE_NAMES: [(u8, &str); 15] = [
    (0x01, "BAD"),
    (0x04, "TXT"),
    (0x06, "BIN"),
    (0x0F, "DIR"),
    (0x19, "ADB"),
    (0x1A, "AWP"),
    (0x1B, "ASP"),
    (0xEF, "PAS"),
    (0xF0, "CMD"),
    (0xFA, "INT"),
    (0xFB, "IVR"),
    (0xFC, "BAS"),
    (0xFD, "VAR"),
    (0xFE, "REL"),
    (0xFF, "SYS"),
];

impl FileType {
    /// Text; `T` under DOS 3.3.
    pub const TEXT: Self = Self(0x04);
    /// A piece of memory; `B`.
    pub const BINARY: Self = Self(0x06);
    /// A ProDOS directory.
    pub const DIRECTORY: Self = Self(0x0F);
    /// An Integer BASIC program; `I`.
    pub const INTEGER: Self = Self(0xFA);
    /// An Applesoft program; `A`.
    pub const APPLESOFT: Self = Self(0xFC);
    /// Applesoft variables, from `STORE`.
    pub const VARIABLES: Self = Self(0xFD);
    /// A ProDOS system program.
    pub const SYSTEM: Self = Self(0xFF);

    /// The type that BASIC.SYSTEM calls by these three letters.
    pub fn named(name: &str) -> Option<Self> {
        let found = TYPE_NAMES.iter().find(|(_, known)| *known == name);
        found.map(|&(code, _)| Self(code))
    }
}

impl fmt::Display for FileType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match TYPE_NAMES.iter().find(|(code, _)| *code == self.0) {
            Some((_, name)) => f.pad(name),
            None => f.pad(&format!("${:02X}", self.0)),
        }
    }
}

/// The whole of a file, without the length and address that DOS 3.3 puts before some kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its type.
    pub kind: FileType,
    /// Where a program or binary file loads. For a ProDOS text file, its record length.
    pub address: u16,
    /// Its contents. Text has CR endings and bit 7 clear, whichever the file system.
    pub data: Vec<u8>,
}

impl File {
    /// A binary file.
    pub fn binary(address: u16, data: impl Into<Vec<u8>>) -> Self {
        Self {
            kind: FileType::BINARY,
            address,
            data: data.into(),
        }
    }

    /// A tokenised Applesoft program.
    pub fn applesoft(program: impl Into<Vec<u8>>) -> Self {
        Self {
            kind: FileType::APPLESOFT,
            address: 0x801,
            data: program.into(),
        }
    }

    /// A text file, from lines that end in LF. What ASCII lacks becomes `?`.
    pub fn from_text(text: &str) -> Self {
        let byte = |c| match c {
            '\n' => b'\r',
            '\x01'..='\x7f' => c as u8,
            _ => b'?',
        };
        Self {
            kind: FileType::TEXT,
            address: 0,
            data: text.chars().map(byte).collect(),
        }
    }

    /// What reading the file from its start would give, with LF endings.
    pub fn text(&self) -> String {
        let bytes = self.data.iter().map(|byte| byte & 0x7F);
        bytes
            .take_while(|&byte| byte != 0)
            .map(|byte| if byte == b'\r' { '\n' } else { byte.into() })
            .collect()
    }
}

/// Where a file's catalogue entry is. It stays good until the file is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handle {
    /// The block, or 16 times the track plus the sector.
    pub(super) unit: u16,
    pub(super) index: u8,
}

/// One line of a catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name; from [`Volume::files`](super::Volume::files), its path from the top of the disk.
    pub path: String,
    /// Its type.
    pub kind: FileType,
    /// It may not be written, renamed or deleted.
    pub locked: bool,
    /// The sectors or blocks that it takes up.
    pub units: u16,
    /// Its length. DOS 3.3 keeps none in the catalogue.
    pub length: Option<u32>,
    /// ProDOS's auxiliary type: see [`File::address`].
    pub auxiliary: u16,
    /// ProDOS's access bits.
    pub access: u8,
    /// ProDOS's storage type.
    pub storage: u8,
    /// ProDOS's date and time of creation, as stored.
    pub created: [u8; 4],
    /// ProDOS's date and time of the last change, as stored.
    pub modified: [u8; 4],
    /// Where the entry is.
    pub handle: Handle,
}

impl Entry {
    /// The path without its directories.
    pub fn name(&self) -> &str {
        // Only ProDOS has directories, and a DOS 3.3 name may itself hold a slash.
        match (self.length, self.path.rsplit_once('/')) {
            (Some(_), Some((_, name))) => name,
            _ => &self.path,
        }
    }

    /// Whether it is a ProDOS directory.
    pub fn is_directory(&self) -> bool {
        self.storage >= 0x0D
    }
}
