//! Fixed-length records, and fields that lie at a different place in each edition.

use std::marker::PhantomData;

/// Which game wrote a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Edition {
    /// Macintosh 1.1: big-endian, with words at even offsets.
    #[strum(to_string = "Macintosh")]
    Mac,
    /// DOS: little-endian and packed.
    #[strum(to_string = "DOS")]
    Dos,
}

/// How a field's place on the Macintosh is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Seen in the Macintosh game's code, memory or saves.
    Observed,
    /// Worked out from DOS.
    Inferred,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    U8,
    I8,
    U16,
    U32,
    /// An address in the game's memory, which means nothing in a file.
    Handle,
}

/// How a change to a field is put into words.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shown {
    Number,
    /// AC and THAC0 are stored as 60 less the figure that a player reads.
    From60,
    Flag,
    /// By the name at this index.
    Name(&'static [&'static str]),
    /// As numbers, with these names for the elements.
    Each(&'static [&'static str]),
    /// By code of its own, or not at all.
    Apart,
}

/// A field, or an array of them, in records of kind `K`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<K> {
    pub label: &'static str,
    pub mac: usize,
    pub dos: usize,
    pub width: Width,
    pub count: usize,
    pub mark: Mark,
    pub shown: Shown,
    pub kind: PhantomData<K>,
}

impl<K: Copy> Field<K> {
    fn size(self) -> usize {
        match self.width {
            Width::U8 | Width::I8 => 1,
            Width::U16 => 2,
            Width::U32 | Width::Handle => 4,
        }
    }

    /// One element of an array.
    pub fn at(self, index: usize) -> Self {
        let step = index * self.size();
        let label = if let Shown::Each(labels) = self.shown {
            labels[index]
        } else {
            self.label
        };
        Self {
            label,
            mac: self.mac + step,
            dos: self.dos + step,
            count: 1,
            ..self
        }
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        (0..self.count).map(move |index| {
            if self.count == 1 {
                self
            } else {
                self.at(index)
            }
        })
    }

    pub fn range(self, edition: Edition) -> std::ops::Range<usize> {
        let start = if edition == Edition::Mac {
            self.mac
        } else {
            self.dos
        };
        start..start + self.count * self.size()
    }

    /// A stored value as a player would read it.
    pub fn word(self, value: i64) -> String {
        match self.shown {
            Shown::From60 => (60 - value).to_string(),
            Shown::Flag if value <= 1 => ["no", "yes"][value as usize].to_owned(),
            Shown::Name(names) => names
                .get(value as usize)
                .map_or_else(|| format!("unknown ({value})"), |&name| name.to_owned()),
            _ => value.to_string(),
        }
    }
}

/// A kind of record.
pub(crate) trait Layout: Copy + 'static {
    const MAC_LEN: usize;
    const DOS_LEN: usize;
    const FIELDS: &'static [Field<Self>];

    fn len(edition: Edition) -> usize {
        if edition == Edition::Mac {
            Self::MAC_LEN
        } else {
            Self::DOS_LEN
        }
    }
}

/// The bytes of one record, filler and all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record<K> {
    pub edition: Edition,
    bytes: Vec<u8>,
    kind: PhantomData<K>,
}

impl<K: Layout> Record<K> {
    /// The record at the start of `bytes`, whose length has been checked.
    pub fn read(edition: Edition, bytes: &[u8]) -> Self {
        Self {
            edition,
            bytes: bytes[..K::len(edition)].to_vec(),
            kind: PhantomData,
        }
    }

    pub fn blank(edition: Edition) -> Self {
        Self::read(edition, &vec![0; K::len(edition)])
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn raw(&self, field: Field<K>) -> &[u8] {
        &self.bytes[field.range(self.edition)]
    }

    pub fn raw_mut(&mut self, field: Field<K>) -> &mut [u8] {
        &mut self.bytes[field.range(self.edition)]
    }

    pub fn get(&self, field: Field<K>) -> i64 {
        let (bytes, shift) = (self.raw(field).iter(), |value, &byte| {
            value << 8 | i64::from(byte)
        });
        let value = match self.edition {
            Edition::Mac => bytes.fold(0, shift),
            Edition::Dos => bytes.rev().fold(0, shift),
        };
        if field.width == Width::I8 {
            (value as i8).into()
        } else {
            value
        }
    }

    pub fn byte(&self, field: Field<K>) -> u8 {
        self.raw(field)[0]
    }

    pub fn word(&self, field: Field<K>) -> String {
        field.word(self.get(field))
    }

    /// Stores the nearest value that fits.
    pub fn set(&mut self, field: Field<K>, value: impl Into<i64>) {
        let value = match field.width {
            Width::I8 => value.into().clamp(-128, 127),
            _ => value.into().clamp(0, (1 << (8 * field.size())) - 1),
        };
        let edition = self.edition;
        let bytes = self.raw_mut(field);
        bytes.copy_from_slice(&value.to_le_bytes()[..field.size()]);
        if edition == Edition::Mac {
            bytes.reverse();
        }
    }

    /// The same values in an edition's layout, with zeros for handles and filler.
    pub fn convert(&self, edition: Edition) -> Self {
        let mut other = Self::blank(edition);
        for field in K::FIELDS
            .iter()
            .filter(|field| field.width != Width::Handle)
        {
            field
                .elements()
                .for_each(|element| other.set(element, self.get(element)));
        }
        other
    }
}
