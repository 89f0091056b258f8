//! The DOS 3.3 file system.
//!
//! Track 17, sector 0 is the table of contents: it has a bit for each free sector, and starts a chain
//! of catalogue sectors with seven entries each. An entry starts a chain of lists, each naming up to
//! 122 of the file's sectors; track 0 in a list is a hole. Files have no length of their own.
//! A place on the disk is written here as 16 times the track plus the sector.

use super::{
    DiskError, Entry, FileType, Handle, Space,
    error::{Result, damaged},
    image::{Image, SECTOR, Sector, other_order},
    volume::Rules,
};

const CONTENTS: u16 = 17 * 16;
const FREE_MAP: usize = 0x38;
const FIRST_ENTRY: usize = 0x0B;
const ENTRY: usize = 35;
const NAME: usize = 30;
const FIRST_PAIR: usize = 0x0C;
const PAIRS: usize = 122;
const DELETED: u8 = 0xFF;
const LOCKED: u8 = 0x80;
/// A list gives its position in the file as a 16-bit count of sectors.
const LONGEST: usize = 0x1_0000 * SECTOR;
/// Where DOS keeps the name of the greeting program in its own image; ProntoDOS has it second.
const GREETINGS: [u16; 2] = [16 + 9, 16 + 7];
const GREETING_AT: usize = 0x75;

const TYPES: [(u8, char, FileType); 8] = [
    (0x40, 'B', FileType(0xF4)),
    (0x20, 'A', FileType(0xF3)),
    (0x10, 'R', FileType(0xFE)),
    (0x08, 'S', FileType(0xF2)),
    (0x04, 'B', FileType::BINARY),
    (0x02, 'A', FileType::APPLESOFT),
    (0x01, 'I', FileType::INTEGER),
    (0x00, 'T', FileType::TEXT),
];

fn type_row(kind: FileType) -> (u8, char, FileType) {
    *TYPES.iter().find(|row| row.2 == kind).unwrap_or(&TYPES[4])
}

impl FileType {
    /// The type that DOS 3.3 stores as this byte.
    pub(crate) fn of_dos33(byte: u8) -> Self {
        let row = TYPES.iter().find(|row| byte & row.0 == row.0);
        row.map_or(Self::TEXT, |row| row.2)
    }
}

impl Entry {
    /// The letter that a DOS 3.3 catalogue shows for its type.
    pub fn letter(&self) -> char {
        type_row(self.kind).1
    }

    /// The byte in which DOS 3.3 stores its type and its lock.
    pub(crate) fn dos33_type(&self) -> u8 {
        type_row(self.kind).0 | if self.locked { LOCKED } else { 0 }
    }
}

/// How many sectors of catalogue follow one another, or `None` if this is no DOS 3.3 disk.
pub(super) fn catalogue_run(read: impl Fn(usize) -> Option<Sector>) -> Option<usize> {
    let mut sector = read(CONTENTS.into())?;
    let plausible = (1..50).contains(&sector[1]) && sector[2] < 16 && sector[0x35] == 16;
    if !plausible || !(sector[0x27] == PAIRS as u8 || (35..=50).contains(&sector[0x34])) {
        return None;
    }
    let mut seen = Vec::new();
    while let Ok(Some(next)) = link(&sector[1..])
        && !seen.contains(&next)
        && let Some(following) = read(other_order(next.into()))
    {
        seen.push(next);
        sector = following;
    }
    Some(seen.len())
}

/// The place that a track and a sector name.
fn link(pair: &[u8]) -> Result<Option<u16>> {
    match (pair[0], pair[1]) {
        (0, _) => Ok(None),
        (track, sector @ ..16) => Ok(Some(u16::from(track) * 16 + u16::from(sector))),
        (track, sector) => damaged(format!("it refers to track {track}, sector {sector}")),
    }
}

fn pair(place: u16) -> [u8; 2] {
    [(place / 16) as u8, (place % 16) as u8]
}

fn unreadable<T>(image: &Image, place: u16) -> Result<T> {
    let [track, sector] = pair(place);
    match usize::from(place) < image.sectors() {
        true => damaged(format!("track {track}, sector {sector} cannot be read")),
        false => damaged(format!("it refers to track {track}, which is past its end")),
    }
}

pub(super) fn read(image: &Image, place: u16) -> Result<Sector> {
    image
        .read(other_order(place.into()))
        .map_or_else(|| unreadable(image, place), Ok)
}

pub(super) fn write(image: &mut Image, place: u16, sector: &Sector) -> Result<()> {
    match image.write(other_order(place.into()), sector) {
        true => Ok(()),
        false => unreadable(image, place),
    }
}

fn patch(image: &mut Image, place: u16, at: usize, bytes: &[u8]) -> Result<()> {
    let mut sector = read(image, place)?;
    sector[at..at + bytes.len()].copy_from_slice(bytes);
    write(image, place, &sector)
}

/// Follows links from a first sector until one ends the chain.
fn chain(image: &Image, first: Option<u16>, what: &str) -> Result<Vec<(u16, Sector)>> {
    let (mut sectors, mut next) = (Vec::<(u16, Sector)>::new(), first);
    while let Some(place) = next {
        if sectors.iter().any(|(seen, _)| *seen == place) {
            let [track, sector] = pair(place);
            return damaged(format!(
                "{what} loops back to track {track}, sector {sector}"
            ));
        }
        let sector = read(image, place)?;
        next = link(&sector[1..])?;
        sectors.push((place, sector));
    }
    Ok(sectors)
}

/// Every entry of the catalogue, used or not.
fn slots(image: &Image) -> Result<Vec<(Handle, [u8; ENTRY])>> {
    let sectors = chain(image, link(&read(image, CONTENTS)?[1..])?, "its catalogue")?;
    let mut slots = Vec::new();
    for (unit, sector) in sectors {
        let entries = sector[FIRST_ENTRY..].as_chunks().0.iter().zip(0..);
        slots.extend(entries.map(|(raw, index)| (Handle { unit, index }, *raw)));
    }
    Ok(slots)
}

fn offset(handle: Handle) -> usize {
    FIRST_ENTRY + usize::from(handle.index.min(6)) * ENTRY
}

fn raw_entry(image: &Image, handle: Handle) -> Result<[u8; ENTRY]> {
    let sector = read(image, handle.unit)?;
    Ok(std::array::from_fn(|i| sector[offset(handle) + i]))
}

fn decode_name(stored: &[u8]) -> String {
    let name: String = stored.iter().map(|byte| char::from(byte & 0x7F)).collect();
    name.trim_end_matches(' ').to_owned()
}

fn encode_name(name: &str) -> Result<[u8; NAME]> {
    if name.is_empty() || name.len() > NAME || !name.is_ascii() || name.contains(',') {
        return Err(DiskError::BadName(name.to_owned()));
    }
    Ok(std::array::from_fn(|i| {
        name.as_bytes().get(i).unwrap_or(&b' ') | 0x80
    }))
}

fn decode(handle: Handle, raw: &[u8; ENTRY]) -> Entry {
    Entry {
        path: decode_name(&raw[3..3 + NAME]),
        kind: FileType::of_dos33(raw[2]),
        locked: raw[2] & LOCKED != 0,
        units: u16::from_le_bytes([raw[33], raw[34]]),
        length: None,
        auxiliary: 0,
        access: 0,
        storage: 0,
        created: [0; 4],
        modified: [0; 4],
        handle,
    }
}

fn lists(image: &Image, handle: Handle) -> Result<Vec<(u16, Sector)>> {
    let raw = raw_entry(image, handle)?;
    chain(image, link(&raw)?, "a file's list of sectors")
}

fn listed(list: &Sector, index: usize) -> Result<Option<u16>> {
    link(&list[FIRST_PAIR + 2 * index..])
}

/// The byte and the bit that are set while a sector is free.
fn free_bit(place: u16) -> (usize, u8) {
    let [track, sector] = pair(place).map(usize::from);
    (FREE_MAP + 4 * track + 1 - sector / 8, 1 << (sector % 8))
}

/// The sectors that files may take, outward from the catalogue as DOS prefers them.
fn places(image: &Image, contents: &Sector) -> impl Iterator<Item = u16> + use<> {
    let tracks = (image.sectors() / 16).min(usize::from(contents[0x34]).clamp(35, 50)) as u16;
    let tracks = (18..tracks).chain((1..17).rev());
    tracks.flat_map(|track| (0..16).rev().map(move |sector| track * 16 + sector))
}

fn is_free(contents: &Sector, place: u16) -> bool {
    let (byte, bit) = free_bit(place);
    contents[byte] & bit != 0
}

/// Takes a free sector and clears it.
fn allocate(image: &mut Image) -> Result<u16> {
    let mut contents = read(image, CONTENTS)?;
    let free = places(image, &contents).find(|&place| is_free(&contents, place));
    let place = free.ok_or(DiskError::Full)?;
    let (byte, bit) = free_bit(place);
    contents[byte] &= !bit;
    write(image, place, &[0; SECTOR])?;
    write(image, CONTENTS, &contents)?;
    Ok(place)
}

fn release(image: &mut Image, freed: &[u16]) -> Result<()> {
    let mut contents = read(image, CONTENTS)?;
    for (byte, bit) in freed.iter().map(|&place| free_bit(place)) {
        if let Some(byte) = contents.get_mut(byte) {
            *byte |= bit;
        }
    }
    write(image, CONTENTS, &contents)
}

fn count_units(image: &mut Image, handle: Handle, more: i16) -> Result<()> {
    let units = decode(handle, &raw_entry(image, handle)?)
        .units
        .saturating_add_signed(more);
    patch(
        image,
        handle.unit,
        offset(handle) + 33,
        &units.to_le_bytes(),
    )
}

/// The file's nth sector, taken from the free ones if it has none yet.
fn claim(image: &mut Image, handle: Handle, nth: usize) -> Result<u16> {
    loop {
        let lists = lists(image, handle)?;
        if let Some((list_place, list)) = lists.get(nth / PAIRS) {
            if let Some(place) = listed(list, nth % PAIRS)? {
                return Ok(place);
            }
            let place = allocate(image)?;
            patch(
                image,
                *list_place,
                FIRST_PAIR + 2 * (nth % PAIRS),
                &pair(place),
            )?;
        } else {
            let Some((last, _)) = lists.last() else {
                return damaged("a file has no list of sectors");
            };
            let place = allocate(image)?;
            patch(
                image,
                place,
                5,
                &((lists.len() * PAIRS) as u16).to_le_bytes(),
            )?;
            patch(image, *last, 1, &pair(place))?;
        }
        count_units(image, handle, 1)?;
    }
}

/// Lays down an empty catalogue. Tracks 0 to 2 are kept back, so that DOS can be put there.
pub(super) fn format(image: &mut Image, volume: u8) -> Result<()> {
    let mut contents = [0; SECTOR];
    contents[..7].copy_from_slice(&[4, 17, 15, 3, 0, 0, volume]);
    contents[0x27] = PAIRS as u8;
    contents[0x30..FREE_MAP].copy_from_slice(&[17, 1, 0, 0, 35, 16, 0, 1]);
    write(image, CONTENTS, &contents)?;
    for sector in 1..16 {
        let mut catalogue = [0; SECTOR];
        if sector > 1 {
            catalogue[1..3].copy_from_slice(&pair(CONTENTS + sector - 1));
        }
        write(image, CONTENTS + sector, &catalogue)?;
    }
    let free: Vec<u16> = places(image, &contents)
        .filter(|&place| place >= 3 * 16)
        .collect();
    release(image, &free)
}

pub(super) fn volume_number(image: &Image) -> Result<u8> {
    Ok(read(image, CONTENTS)?[6])
}

/// The names that may be the greeting program's, likeliest first.
pub(super) fn greetings(image: &Image) -> Vec<String> {
    let stored = GREETINGS
        .iter()
        .filter_map(|&place| read(image, place).ok());
    let names = stored.map(|sector| decode_name(&sector[GREETING_AT..GREETING_AT + NAME]));
    names.chain(["HELLO".to_owned()]).collect()
}

pub(super) fn set_greeting(image: &mut Image, name: &str) -> Result<()> {
    patch(image, GREETINGS[0], GREETING_AT, &encode_name(name)?)
}

pub(super) struct Dos33;

impl Rules for Dos33 {
    fn list(&self, image: &Image, _directory: Option<Handle>) -> Result<Vec<Entry>> {
        let slots = slots(image)?;
        let used = slots.iter().take_while(|(_, raw)| raw[0] != 0);
        let present = used.filter(|(_, raw)| raw[0] != DELETED);
        Ok(present.map(|(handle, raw)| decode(*handle, raw)).collect())
    }

    fn entry(&self, image: &Image, handle: Handle) -> Result<Entry> {
        Ok(decode(handle, &raw_entry(image, handle)?))
    }

    fn create(
        &self,
        image: &mut Image,
        _: Option<Handle>,
        name: &str,
        kind: FileType,
    ) -> Result<Handle> {
        let name = encode_name(name)?;
        let free = slots(image)?
            .into_iter()
            .find(|(_, raw)| matches!(raw[0], 0 | DELETED));
        let (handle, _) = free.ok_or(DiskError::CatalogueFull)?;
        let list = pair(allocate(image)?);
        let raw = [&list[..], &[type_row(kind).0], &name, &[1, 0]].concat();
        patch(image, handle.unit, offset(handle), &raw)?;
        Ok(handle)
    }

    fn length(&self, image: &Image, handle: Handle) -> Result<usize> {
        let lists = lists(image, handle)?;
        let used = |&nth: &usize| lists[nth / PAIRS].1[FIRST_PAIR + 2 * (nth % PAIRS)] != 0;
        let last = (0..lists.len() * PAIRS).rfind(used);
        Ok(last.map_or(0, |nth| (nth + 1) * SECTOR))
    }

    fn read_at(&self, image: &Image, handle: Handle, at: usize, into: &mut [u8]) -> Result<()> {
        let lists = lists(image, handle)?;
        for (nth, within, part) in super::volume::pieces(at, into.len(), SECTOR) {
            if let Some((_, list)) = lists.get(nth / PAIRS)
                && let Some(place) = listed(list, nth % PAIRS)?
            {
                into[part].copy_from_slice(&read(image, place)?[within]);
            }
        }
        Ok(())
    }

    fn write_at(&self, image: &mut Image, handle: Handle, at: usize, bytes: &[u8]) -> Result<()> {
        if at + bytes.len() > LONGEST {
            return Err(DiskError::Full);
        }
        for (nth, within, part) in super::volume::pieces(at, bytes.len(), SECTOR) {
            let place = claim(image, handle, nth)?;
            patch(image, place, within.start, &bytes[part])?;
        }
        Ok(())
    }

    fn set_length(&self, image: &mut Image, handle: Handle, length: usize) -> Result<()> {
        let (kept, mut freed) = (length.div_ceil(SECTOR), Vec::new());
        for (number, (place, mut list)) in lists(image, handle)?.into_iter().enumerate() {
            for index in kept.saturating_sub(number * PAIRS)..PAIRS {
                freed.extend(listed(&list, index)?);
                list[FIRST_PAIR + 2 * index..][..2].fill(0);
            }
            if (number + 1) * PAIRS >= kept {
                list[1..3].fill(0);
            }
            if number > 0 && number * PAIRS >= kept {
                freed.push(place);
            }
            write(image, place, &list)?;
        }
        count_units(image, handle, -(freed.len().min(0x7FFF) as i16))?;
        release(image, &freed)?;
        let tail = length.next_multiple_of(SECTOR) - length;
        match self.length(image, handle)? > length {
            true => self.write_at(image, handle, length, &[0; SECTOR][..tail]),
            false => Ok(()),
        }
    }

    fn delete(&self, image: &mut Image, handle: Handle) -> Result<()> {
        let mut freed = Vec::new();
        for (place, list) in lists(image, handle)? {
            freed.push(place);
            for index in 0..PAIRS {
                freed.extend(listed(&list, index)?);
            }
        }
        release(image, &freed)?;
        // DOS leaves the track in the name's last byte, for programs that undelete.
        let mut raw = raw_entry(image, handle)?;
        (raw[2 + NAME], raw[0]) = (raw[0], DELETED);
        patch(image, handle.unit, offset(handle), &raw)
    }

    fn update(&self, image: &mut Image, entry: &Entry) -> Result<()> {
        let mut raw = raw_entry(image, entry.handle)?;
        raw[2] = entry.dos33_type();
        if decode_name(&raw[3..3 + NAME]) != entry.path {
            raw[3..3 + NAME].copy_from_slice(&encode_name(&entry.path)?);
        }
        patch(image, entry.handle.unit, offset(entry.handle), &raw)
    }

    fn space(&self, image: &Image) -> Result<Space> {
        let contents = read(image, CONTENTS)?;
        let free = places(image, &contents).filter(|&place| is_free(&contents, place));
        Ok(Space {
            free: free.count(),
            total: image.sectors(),
        })
    }
}
