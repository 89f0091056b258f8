//! The kinds of container: telling them apart, and packing a file in a new one.

use crate::{
    Blob, Error, Files, MacFile, Result, archive, hfs, images, pair,
    wrappers::{applesingle, binhex, macbinary, prsv},
};

/// Something that holds Macintosh files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Container {
    /// MacBinary without a checksum.
    #[strum(to_string = "MacBinary I")]
    MacBinary1,
    /// MacBinary with a checksum of its header.
    #[strum(to_string = "MacBinary II")]
    MacBinary2,
    /// MacBinary with a signature too.
    #[strum(to_string = "MacBinary III")]
    MacBinary3,
    /// BinHex 4, which is text.
    BinHex,
    /// One file of numbered entries.
    AppleSingle,
    /// The data fork as a plain file, and the rest in `._name` or `name.rsrc`.
    AppleDouble,
    /// A zip, with resource forks in `__MACOSX` or in any other kind of pair.
    #[strum(to_string = "zip")]
    Zip,
    /// A folder shared with Basilisk II or SheepShaver: `name`, `.rsrc/name` and `.finf/name`.
    #[strum(to_string = "shared folder")]
    SharedFolder,
    /// `name` or `name.data`, and the bare resource fork in `name.rsrc`.
    #[strum(to_string = "fork pair")]
    ForkPair,
    /// The image of an HFS volume.
    #[strum(to_string = "HFS disk")]
    Hfs,
    /// A DiskCopy 4.2 image.
    DiskCopy,
    /// The image of a disk with an Apple partition map.
    #[strum(to_string = "partitioned disk")]
    Partitioned,
    /// A backup made by poolrad-macmaps.
    #[strum(to_string = "PRSV")]
    Prsv,
}

impl Container {
    /// Which container of one file this is, by content. Those with the weakest marks come last.
    pub(crate) fn of(blob: &Blob) -> Result<Option<Self>> {
        let head = blob.head(2560)?;
        Ok(Some(match head.as_slice() {
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            [b'P', b'R', b'S', b'V', ..] => Self::Prsv,
            _ if head.starts_with(&applesingle::SINGLE) => Self::AppleSingle,
            _ if head.starts_with(b"SIT!") || head.starts_with(b"StuffIt") => {
                return Err(Error::Unsupported {
                    what: "a StuffIt archive",
                    advice: "unpack it with unar or The Unarchiver, and open the result",
                });
            }
            _ if macbinary::is_certain(&head) => macbinary::version(&head),
            _ if images::is_diskcopy(&head) => Self::DiskCopy,
            _ if images::is_partitioned(&head) => Self::Partitioned,
            _ => match head.get(1024..1026) {
                Some(b"BD") if hfs::is_plausible(&head[1024..]) => Self::Hfs,
                Some(b"H+" | b"HX") if head.get(1026) == Some(&0) => {
                    return Err(Error::other_disk("an HFS+ disk"));
                }
                Some([0xd2, 0xd7]) => return Err(Error::other_disk("an MFS disk")),
                _ if macbinary::is_plausible(&head) => macbinary::version(&head),
                _ if binhex::is_in(&head, blob)? => Self::BinHex,
                _ => return Ok(None),
            },
        }))
    }
}

/// Packs a file in a new container called `name`. A pair comes out as two or three files.
pub fn wrap(file: &MacFile, container: Container, name: &str) -> Result<Files> {
    let bytes = match container {
        Container::MacBinary1 | Container::MacBinary2 | Container::MacBinary3 => {
            macbinary::create(file, container)
        }
        Container::BinHex => binhex::create(file),
        Container::AppleSingle => applesingle::create_single(file),
        Container::Prsv => prsv::create(file),
        Container::Zip => archive::create(file)?,
        Container::Hfs => hfs::create(file)?,
        Container::DiskCopy => images::create_diskcopy(&file.info.name, hfs::create(file)?)?,
        Container::Partitioned => images::create_partitioned(hfs::create(file)?),
        Container::AppleDouble | Container::SharedFolder | Container::ForkPair => {
            return Ok(pair::create(file, container, name));
        }
    };
    Ok(Files::from([(name.to_owned(), bytes)]))
}
