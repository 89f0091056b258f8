//! Telling the kinds of image apart by content, and finding the sectors in each.

use std::ops::Range;

use cresset_core::Source;

use super::{
    DiskError, dos33,
    error::{Result, damaged},
    image::{SECTOR, TRACK, other_order},
    prodos,
};

/// The size of a 5.25-inch disk.
pub(super) const FLOPPY: usize = 35 * TRACK;
/// The largest ProDOS volume, and one block more, as many images have.
const LARGEST: usize = 32 << 20;
const THIRTEEN_SECTORS: usize = 35 * 13 * SECTOR;
pub(super) const NIB_SIZES: [usize; 2] = [35 * 6656, 35 * 6384];

/// A kind of image file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// Sectors in DOS 3.3's order.
    DosOrder,
    /// ProDOS blocks in order.
    ProdosOrder,
    /// Any of the other kinds but WOZ, after a header.
    TwoImg,
    /// The bytes that the drive would read from each track.
    Nib,
    /// The bits on each track.
    Woz,
}

impl Container {
    /// The extension by which emulators know it.
    pub fn extension(self) -> &'static str {
        match self {
            Self::DosOrder => "do",
            Self::ProdosOrder => "po",
            Self::TwoImg => "2mg",
            Self::Nib => "nib",
            Self::Woz => "woz",
        }
    }
}

/// How the sectors lie in an image's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coding {
    DosOrder,
    ProdosOrder,
    Nibbles,
}

impl Coding {
    /// Where a sector, numbered in ProDOS order, starts in data that is not nibbles.
    pub(super) fn offset(self, sector: usize) -> usize {
        match self {
            Self::DosOrder => other_order(sector) * SECTOR,
            _ => sector * SECTOR,
        }
    }
}

/// What an image is, and where its data lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub container: Container,
    pub coding: Coding,
    pub data: Range<usize>,
}

/// Whether a file is an Apple II disk image, sound or not. The name counts only for an image so
/// damaged that nothing else gives it away.
pub fn recognises(source: &Source) -> bool {
    let extension = source.file_name().rsplit_once('.').map_or("", |(_, e)| e);
    let named = |known: &[&str]| known.iter().any(|e| e.eq_ignore_ascii_case(extension));
    // .po and .do are also the names of text files, and .dsk of other computers' disks.
    let binary = source
        .bytes
        .iter()
        .take(SECTOR)
        .any(|&byte| byte == 0 || byte == 0xFF);
    let short = source.bytes.len() < FLOPPY && !source.bytes.starts_with(b"MV - CPC");
    layout(&source.bytes) != Err(DiskError::NotAnImage)
        || (binary && named(&["do", "po", "2mg", "nib", "woz"]))
        || (binary && short && named(&["dsk"]) && !source.bytes.starts_with(b"EXTENDED"))
}

pub(super) fn layout(bytes: &[u8]) -> Result<Layout> {
    let whole = |container, coding| Layout {
        container,
        coding,
        data: 0..bytes.len(),
    };
    if bytes.starts_with(b"WOZ1\xFF") || bytes.starts_with(b"WOZ2\xFF") {
        return Ok(whole(Container::Woz, Coding::Nibbles));
    }
    if bytes.starts_with(b"2IMG") {
        return two_img(bytes);
    }
    if looks_like_nibbles(bytes) {
        return match NIB_SIZES.contains(&bytes.len()) {
            true => Ok(whole(Container::Nib, Coding::Nibbles)),
            false if bytes.len() < NIB_SIZES[0] => cut_off(bytes, NIB_SIZES[0]),
            false => damaged("it has more than 35 tracks of nibbles"),
        };
    }
    match sector_order(bytes)? {
        Coding::DosOrder => Ok(whole(Container::DosOrder, Coding::DosOrder)),
        coding => Ok(whole(Container::ProdosOrder, coding)),
    }
}

fn cut_off<T>(bytes: &[u8], expected: usize) -> Result<T> {
    Err(DiskError::CutOff {
        found: bytes.len(),
        expected,
    })
}

fn looks_like_nibbles(bytes: &[u8]) -> bool {
    let track = &bytes[..bytes.len().min(6384)];
    let marks = track.windows(2).filter(|pair| pair == b"\xD5\xAA").count();
    marks >= 8 && track.iter().filter(|&&byte| byte < 0x80).count() < track.len() / 8
}

fn two_img(bytes: &[u8]) -> Result<Layout> {
    let Some(header) = bytes.first_chunk::<64>() else {
        return cut_off(bytes, 64 + FLOPPY);
    };
    let field = |at: usize| u32::from_le_bytes(header.as_chunks().0[at / 4]) as usize;
    let coding = match field(12) {
        0 => Coding::DosOrder,
        1 => Coding::ProdosOrder,
        2 => Coding::Nibbles,
        other => return damaged(format!("its header names an unknown format, {other}")),
    };
    // Some programs leave the length of the data zero and give only the count of blocks.
    let length = match field(28) {
        0 => field(20).saturating_mul(512),
        length => length,
    };
    if field(24) < 64 || length > LARGEST {
        return damaged("its header puts the data in an impossible place");
    }
    let data = field(24)..field(24).saturating_add(length);
    if data.end > bytes.len() {
        return cut_off(bytes, data.end);
    }
    Ok(Layout {
        container: Container::TwoImg,
        coding,
        data,
    })
}

/// A bare image does not say what order its sectors are in, so each order is tried on the catalogue.
fn sector_order(bytes: &[u8]) -> Result<Coding> {
    let reader = |coding: Coding| {
        move |sector: usize| bytes.get(coding.offset(sector)..)?.first_chunk().copied()
    };
    for coding in [Coding::ProdosOrder, Coding::DosOrder] {
        if let Some(blocks) = reader(coding)(4).and_then(|key| prodos::size_claimed(&key)) {
            return match bytes.len() {
                size if size < blocks * 512 => cut_off(bytes, blocks * 512),
                size if size > LARGEST => Err(DiskError::NeedsEmulator(
                    "it is larger than one ProDOS volume, whose limit is 32 MiB".into(),
                )),
                _ => Ok(coding),
            };
        }
    }
    let [by_dos, by_prodos] =
        [Coding::DosOrder, Coding::ProdosOrder].map(|coding| dos33::catalogue_run(reader(coding)));
    let boots =
        bytes.starts_with(b"\x01\xA5\x27\xC9\x09") || bytes.starts_with(b"\x01\x38\xB0\x03");
    match bytes.len() {
        THIRTEEN_SECTORS if by_dos.is_none() => Err(DiskError::NeedsEmulator(
            "it is a 13-sector disk, for DOS 3.2".into(),
        )),
        ..FLOPPY if by_dos.is_some() || boots => cut_off(bytes, FLOPPY),
        ..=LARGEST if by_prodos > by_dos => Ok(Coding::ProdosOrder),
        ..=LARGEST if by_dos.is_some() => Ok(Coding::DosOrder),
        FLOPPY => Ok(Coding::DosOrder),
        _ => Err(DiskError::NotAnImage),
    }
}
