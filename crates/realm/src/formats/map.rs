//! Realms, towns and dungeons.
//!
//! In the game's files a monologue belongs to whichever special denizen is so many along in row
//! order, and a trove likewise, so moving one of them silently swaps the texts of others. A [`Map`]
//! ties each [`Note`] to its cell instead, and works out the order only when it is written.

use std::{collections::BTreeMap, ops::Range};

use super::{
    FormatError, Layer, MapKind, Role, Spot,
    codes::{denizen, dungeon, outside, town},
    text,
};

/// A realm, a town or a dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    kind: MapKind,
    /// What the game announces on entry, as [editable text](text). Realms have none.
    pub name: String,
    /// The ground.
    pub terrain: Layer,
    /// Who stands on it. Only towns have this layer.
    pub denizens: Option<Layer>,
    /// The monologue or trove of each cell that [holds one](Self::holders).
    pub notes: BTreeMap<Spot, Note>,
    /// What was left in slots that nobody uses, where that is not the usual `EMPTY.`.
    pub leftovers: BTreeMap<usize, Vec<u8>>,
}

/// A monologue or a trove.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// A speaker's part in the story. Troves are always plain.
    pub role: Role,
    /// [Editable text](text): the lines of a monologue, or a trove's items joined by `/`.
    pub text: String,
}

impl Note {
    /// A plain note.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            role: Role::PLAIN,
            text: text.into(),
        }
    }

    /// What the game's own files hold where there is nothing to say or to find.
    pub fn empty(kind: MapKind) -> Self {
        Self::new(match kind {
            MapKind::Dungeon => "EMPTY",
            _ => "EMPTY.",
        })
    }

    fn read(kind: MapKind, slot: &[u8]) -> Self {
        if let (MapKind::Town, [role, words @ ..]) = (kind, slot) {
            return Self {
                role: Role(*role),
                text: text::to_lines(text::trimmed(words)),
            };
        }
        let items = text::escape(text::trimmed(slot));
        Self::new(match items.split_once('.') {
            Some((items, "")) if !items.contains("\\x00") => items.to_owned(),
            Some(_) => items,
            // The zero keeps a missing full stop missing.
            None => items + "\\x00",
        })
    }

    /// The bytes of the text, without the role or the padding, or a character that has none.
    pub fn bytes(&self, kind: MapKind) -> Result<Vec<u8>, char> {
        let mut bytes = match kind {
            MapKind::Town => text::from_lines(&self.text)?,
            _ => text::unescape(&self.text.lines().collect::<Vec<_>>().join("/"))?,
        };
        if kind == MapKind::Dungeon && !bytes.contains(&b'.') && !bytes.contains(&0) {
            bytes.push(b'.');
        }
        bytes.truncate(text::trimmed(&bytes).len());
        Ok(bytes)
    }

    /// The most [bytes](Self::bytes) that a note can have.
    pub fn room(kind: MapKind) -> usize {
        // A monologue shares its slot with the role and a closing zero.
        if kind == MapKind::Town { 118 } else { 50 }
    }

    /// What the player gets: a monologue's rows on the screen, or a trove's items.
    pub fn shown(&self, kind: MapKind) -> Vec<String> {
        let Ok(bytes) = self.bytes(kind) else {
            return self.text.lines().map(str::to_owned).collect();
        };
        let shown = text::shown(&bytes);
        if kind == MapKind::Town {
            let rows = shown.as_bytes().chunks(text::COLUMNS);
            return rows.map(|row| text::shown(row.trim_ascii_end())).collect();
        }
        let items = shown.split('.').next().unwrap_or_default().split('/');
        items
            .take_while(|item| !["", "EMPTY"].contains(item))
            .map(str::to_owned)
            .collect()
    }
}

const DENIZENS_AT: usize = 850;

fn name_field(kind: MapKind) -> Range<usize> {
    [0..0, 800..850, 2000..2030][kind as usize].clone()
}

fn note_field(kind: MapKind, slot: usize) -> Range<usize> {
    let (first, size) = [(0, 0), (1650, 120), (1600, 50)][kind as usize];
    first + slot * size..first + (slot + 1) * size
}

fn fitted(what: String, bytes: Result<Vec<u8>, char>, room: usize) -> Result<Vec<u8>, FormatError> {
    match bytes {
        Err(character) => Err(FormatError::Character { what, character }),
        Ok(bytes) if bytes.len() > room => Err(FormatError::TooLong {
            what,
            found: bytes.len(),
            room,
        }),
        Ok(bytes) => Ok(bytes),
    }
}

impl Map {
    /// An empty map: sea, a field, or solid earth.
    pub fn new(kind: MapKind) -> Self {
        let ground = [outside::WATER, town::FIELD, dungeon::EARTH][kind as usize];
        Self {
            kind,
            name: String::new(),
            terrain: Layer::filled(kind, ground),
            denizens: (kind == MapKind::Town).then(|| Layer::filled(kind, denizen::NOBODY)),
            notes: BTreeMap::new(),
            leftovers: BTreeMap::new(),
        }
    }

    /// Reads a map's file.
    pub fn from_bytes(kind: MapKind, bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() != kind.file_size() {
            return Err(FormatError::Size {
                kind: ["a realm", "a town", "a dungeon"][kind as usize],
                found: bytes.len(),
                wanted: kind.file_size().to_string(),
            });
        }
        let mut map = Self {
            name: text::escape(text::trimmed(&bytes[name_field(kind)])),
            terrain: Layer::unpack(kind, bytes),
            denizens: (kind == MapKind::Town).then(|| Layer::unpack(kind, &bytes[DENIZENS_AT..])),
            ..Self::new(kind)
        };
        let holders: Vec<Spot> = map.holders().collect();
        for slot in 0..kind.note_slots() {
            let field = &bytes[note_field(kind, slot)];
            let note = Note::read(kind, field);
            if let Some(&spot) = holders.get(slot) {
                map.notes.insert(spot, note);
            } else if note != Note::empty(kind) {
                map.leftovers.insert(slot, text::trimmed(field).to_vec());
            }
        }
        Ok(map)
    }

    /// Writes the map's file, with its notes in the order that the game expects.
    pub fn to_bytes(&self) -> Result<Vec<u8>, FormatError> {
        if let Some((_, fault)) = self.faults().into_iter().next() {
            return Err(fault);
        }
        let mut bytes = vec![0; self.kind.file_size()];
        let mut put = |at: usize, part: &[u8]| bytes[at..][..part.len()].copy_from_slice(part);
        put(0, &self.terrain.pack());
        put(name_field(self.kind).start, &self.name_bytes()?);
        if let Some(denizens) = &self.denizens {
            put(DENIZENS_AT, &denizens.pack());
        }
        let mut holders = self.holders();
        for slot in 0..self.kind.note_slots() {
            let field = note_field(self.kind, slot);
            let note = match (holders.next(), self.leftovers.get(&slot)) {
                (Some(spot), _) => self.note_bytes(spot, &self.note(spot))?,
                (None, Some(left)) => left.iter().copied().take(field.len()).collect(),
                (None, None) => self.note_bytes(Spot::default(), &Note::empty(self.kind))?,
            };
            put(field.start, &note);
        }
        Ok(bytes)
    }

    /// Everything that keeps the map from being written, with the cell concerned.
    pub fn faults(&self) -> Vec<(Option<Spot>, FormatError)> {
        let mut faults = Vec::new();
        let holders: Vec<Spot> = self.holders().collect();
        let room = self.kind.note_slots();
        if let Some(&first_extra) = holders.get(room) {
            let what = match self.kind {
                MapKind::Town => "special denizens",
                _ => "troves",
            };
            let found = holders.len();
            faults.push((
                Some(first_extra),
                FormatError::TooMany { what, found, room },
            ));
        }
        faults.extend(self.name_bytes().err().map(|fault| (None, fault)));
        for spot in holders {
            let fault = self.note_bytes(spot, &self.note(spot)).err();
            faults.extend(fault.map(|fault| (Some(spot), fault)));
        }
        faults
    }

    fn name_bytes(&self) -> Result<Vec<u8>, FormatError> {
        // The game reads on until it meets a zero.
        let room = name_field(self.kind).len().saturating_sub(1);
        fitted("the name".into(), text::unescape(&self.name), room)
    }

    fn note_bytes(&self, spot: Spot, note: &Note) -> Result<Vec<u8>, FormatError> {
        let (what, role) = match self.kind {
            MapKind::Town => ("monologue", vec![note.role.0]),
            _ => ("trove", Vec::new()),
        };
        let what = format!("the {what} at {spot}");
        let words = fitted(what, note.bytes(self.kind), Note::room(self.kind))?;
        Ok([role, words].concat())
    }

    /// Whether it is a realm, a town or a dungeon.
    pub fn kind(&self) -> MapKind {
        self.kind
    }

    /// The denizen of a cell: [`denizen::NOBODY`] outside towns.
    pub fn denizen(&self, spot: Spot) -> u8 {
        let found = self.denizens.as_ref().and_then(|layer| layer.get(spot));
        found.unwrap_or(denizen::NOBODY)
    }

    /// The layer whose cells can hold notes: a town's denizens, otherwise the terrain.
    pub fn cast(&self) -> &Layer {
        self.denizens.as_ref().unwrap_or(&self.terrain)
    }

    /// Whether a code of the [cast](Self::cast) is counted when the game numbers its notes.
    pub fn counts(&self, code: u8) -> bool {
        match self.kind {
            MapKind::Realm => false,
            MapKind::Town => (denizen::SPECIAL_HUMAN..=denizen::CORPSE).contains(&code),
            MapKind::Dungeon => matches!(code, dungeon::CORPSE | dungeon::SPECIAL_MONSTER),
        }
    }

    /// What a cell of the [cast](Self::cast) becomes when whoever stood there has gone.
    pub fn vacant(&self) -> u8 {
        [outside::FIELD, denizen::NOBODY, dungeon::FLOOR][self.kind as usize]
    }

    /// The cells that have a monologue or a trove, in the game's order.
    pub fn holders(&self) -> impl Iterator<Item = Spot> {
        let counted = self.cast().iter().filter(|&(_, code)| self.counts(code));
        counted.map(|(spot, _)| spot)
    }

    /// Whether a cell has a monologue or a trove.
    pub fn holds(&self, spot: Spot) -> bool {
        self.cast().get(spot).is_some_and(|code| self.counts(code))
    }

    /// The note of a cell, or the empty one.
    pub fn note(&self, spot: Spot) -> Note {
        let found = self.notes.get(&spot).cloned();
        found.unwrap_or_else(|| Note::empty(self.kind))
    }

    /// Sets a cell of the [cast](Self::cast). A note stays only while its cell can hold one.
    pub fn place(&mut self, spot: Spot, code: u8) {
        let cast = self.denizens.as_mut().unwrap_or(&mut self.terrain);
        cast.set(spot, code);
        if self.holds(spot) {
            self.notes.insert(spot, self.note(spot));
        } else {
            self.notes.remove(&spot);
        }
    }

    /// Sets the terrain of a cell.
    pub fn paint(&mut self, spot: Spot, code: u8) {
        match self.denizens {
            Some(_) => self.terrain.set(spot, code),
            None => self.place(spot, code),
        }
    }

    /// Moves a member of the [cast](Self::cast) with its note. It refuses, returning false, to
    /// move off the map or on to another note.
    pub fn shift(&mut self, from: Spot, to: Spot) -> bool {
        let (Some(code), Some(_)) = (self.cast().get(from), self.cast().get(to)) else {
            return false;
        };
        if from == to || self.holds(to) {
            return false;
        }
        let note = self.notes.remove(&from);
        self.place(from, self.vacant());
        self.notes.extend(note.map(|note| (to, note)));
        self.place(to, code);
        true
    }

    /// Where the ladder in a cell leads, if there is one and that is on the map.
    pub fn ladder_end(&self, spot: Spot) -> Option<Spot> {
        let levels = match (self.kind, self.terrain.get(spot)?) {
            (MapKind::Dungeon, dungeon::LADDER_UP) => -1,
            (MapKind::Dungeon, dungeon::LADDER_DOWN) => 1,
            _ => return None,
        };
        self.terrain
            .step(spot, 0, levels * i16::from(dungeon::LEVEL_ROWS))
    }

    /// The number of the sprite that the game draws for a cell. Off the map, that is the terrain of
    /// the north-west corner.
    pub fn sprite(&self, spot: Option<Spot>) -> u8 {
        let terrain = spot.and_then(|spot| self.terrain.get(spot));
        match spot.map(|spot| self.denizen(spot)) {
            Some(code @ ..denizen::CORPSE) => super::Sprites::FIRST_DENIZEN + code,
            _ => terrain.unwrap_or(self.terrain.cells()[0]),
        }
    }
}
