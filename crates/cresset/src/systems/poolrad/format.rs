//! The containers, as the command line names them.

use std::path::Path;

use clap::ValueEnum;
use cresset_macfile::Container;

/// A container to write.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "lower")]
pub enum Format {
    /// MacBinary II (.bin)
    #[value(alias = "macbinary2", alias = "bin")]
    MacBinary,
    /// MacBinary I
    MacBinary1,
    /// MacBinary III
    MacBinary3,
    /// BinHex 4 (.hqx)
    #[value(alias = "hqx")]
    BinHex,
    /// AppleSingle (.as)
    AppleSingle,
    /// OUT and ._OUT
    AppleDouble,
    /// A zip as macOS makes it (.zip)
    Zip,
    /// OUT, .rsrc/OUT and .finf/OUT, for Basilisk II and SheepShaver
    #[value(alias = "sheepshaver")]
    Basilisk,
    /// OUT and OUT.rsrc (.data)
    #[value(alias = "raw")]
    Pair,
    /// A new 800K disk, for Mini vMac (.dsk, .img, .hfv)
    #[value(alias = "dsk")]
    Hfs,
    /// That disk as a DiskCopy 4.2 image (.dc42, .image)
    #[value(alias = "dc42")]
    DiskCopy,
    /// That disk behind an Apple partition map
    Partitioned,
    /// A poolrad-macmaps backup (.prsv)
    Prsv,
}

impl Format {
    pub fn container(self) -> Container {
        self.row().0
    }

    /// Its container and its extensions, the usual one first.
    fn row(self) -> (Container, &'static [&'static str]) {
        match self {
            Self::MacBinary => (Container::MacBinary2, &["bin", "macbin"]),
            Self::MacBinary1 => (Container::MacBinary1, &["bin"]),
            Self::MacBinary3 => (Container::MacBinary3, &["bin"]),
            Self::BinHex => (Container::BinHex, &["hqx"]),
            Self::AppleSingle => (Container::AppleSingle, &["as"]),
            Self::AppleDouble => (Container::AppleDouble, &[]),
            Self::Zip => (Container::Zip, &["zip"]),
            Self::Basilisk => (Container::SharedFolder, &[]),
            Self::Pair => (Container::ForkPair, &["data"]),
            Self::Hfs => (Container::Hfs, &["dsk", "img", "hfv"]),
            Self::DiskCopy => (Container::DiskCopy, &["dc42", "image"]),
            Self::Partitioned => (Container::Partitioned, &["img"]),
            Self::Prsv => (Container::Prsv, &["prsv"]),
        }
    }

    fn first(test: impl Fn(&Self) -> bool) -> Option<Self> {
        Self::value_variants().iter().copied().find(test)
    }

    pub fn of(container: Container) -> Self {
        Self::first(|format| format.container() == container).unwrap_or(Self::MacBinary)
    }

    /// Whether a path has one of its extensions.
    pub fn suits(self, path: &Path) -> bool {
        path.extension().is_some_and(|own| {
            self.row()
                .1
                .iter()
                .any(|known| own.eq_ignore_ascii_case(known))
        })
    }

    /// The one that a path's extension suggests.
    pub fn for_path(path: &Path) -> Option<Self> {
        Self::first(|format| format.suits(path))
    }

    /// A safe name for a file in this format that holds the Macintosh file `name`.
    pub fn file_name(self, name: &str) -> String {
        let name = name.replace(|c: char| c.is_control() || "/\\:".contains(c), "-");
        let stem = Some(name.trim_start_matches('.'))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("Save");
        self.row()
            .1
            .first()
            .map_or(stem.to_owned(), |extension| format!("{stem}.{extension}"))
    }
}
