//! What the fuzz targets share.
//!
//! Each reaches deep code with no corpus of its own: it either [sows](sow) sound files for the fuzzer
//! to change, or reads its input as changes to a sound file.

use std::{fs, path::PathBuf};

use ciborium::Value;
use cresset_core::{
    Game, Key, Launch, Source, View,
    session::{Keyframes, MemoryKeeper, Session},
};
use serde::{Serialize, de::DeserializeOwned};

/// Files by name.
pub type Files = Vec<(String, Vec<u8>)>;

/// Adds seeds to the corpus that the fuzzer is about to read.
pub fn sow(seeds: impl IntoIterator<Item = Vec<u8>>) {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    if let Some(corpus) = arguments.find(|path| path.is_dir()) {
        for (number, seed) in seeds.into_iter().enumerate() {
            fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
        }
    }
}

/// Each file after a byte with its number.
pub fn numbered(files: &[(String, Vec<u8>)]) -> impl Iterator<Item = Vec<u8>> {
    let seed = |(number, (_, bytes)): (u8, &(_, Vec<u8>))| [&[number], &bytes[..]].concat();
    (0..).zip(files).map(seed)
}

/// A large file of fixed layout, in which few of the bytes matter.
pub struct Sparse {
    bytes: Vec<u8>,
    places: Vec<usize>,
}

impl Sparse {
    /// Only bytes at `wanted` offsets and near one that is not zero will be changed.
    pub fn new(bytes: Vec<u8>, wanted: impl Fn(usize) -> bool) -> Self {
        let busy = |at: usize| bytes[at & !15..].iter().take(16).any(|&byte| byte != 0);
        let places = (0..bytes.len()).filter(|&at| wanted(at) && busy(at));
        Self {
            places: places.collect(),
            bytes,
        }
    }

    /// Each edit is two bytes of place and a value. Two bytes left over cut the file off at a place.
    pub fn poke(&self, edits: &[u8]) -> Vec<u8> {
        let place = |low, high| {
            self.places[usize::from(u16::from_le_bytes([low, high])) % self.places.len()]
        };
        let (mut bytes, (edits, rest)) = (self.bytes.clone(), edits.as_chunks());
        for &[low, high, value] in edits {
            bytes[place(low, high)] = value;
        }
        if let &[low, high] = rest {
            bytes.truncate(place(low, high));
        }
        bytes
    }
}

/// Applies the edits that `edits` spells out. Each is three bytes of position, one of how much to
/// remove (255: all the rest), one of length, and that many bytes to insert.
pub fn damage(sound: &[u8], mut edits: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    while let Some((&[low, middle, high, remove, length], rest)) = edits.split_first_chunk() {
        let inserted;
        (inserted, edits) = rest.split_at(usize::from(length).min(rest.len()));
        let at = u32::from_le_bytes([low, middle, high, 0]) as usize % (bytes.len() + 1);
        let removed = match remove {
            255 => bytes.len(),
            // Half of all edits overwrite, which keeps the rest of a binary file in its place.
            0..128 => inserted.len(),
            _ => usize::from(remove - 128),
        };
        bytes.splice(at..bytes.len().min(at + removed), inserted.iter().copied());
    }
    bytes
}

/// Damages the one file of several that the first byte picks.
pub fn damage_one(files: &[(String, Vec<u8>)], edits: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut files = files.to_vec();
    if let Some((&which, edits)) = edits.split_first() {
        let which = usize::from(which) % files.len();
        files[which].1 = damage(&files[which].1, edits);
    }
    files
}

/// Damages a value beneath its checksum, as only a file made on purpose could.
pub fn damage_value<T: Serialize + DeserializeOwned>(value: &T, edits: &[u8]) -> Option<T> {
    let mut plain = Vec::new();
    ciborium::into_writer(value, &mut plain).unwrap();
    ciborium::from_reader(damage(&plain, edits).as_slice()).ok()
}

/// Changes parts of a value but keeps their types, so that it still decodes. Each edit is four bytes
/// that choose a way down to a part, and two of value.
pub fn alter(sound: &Value, edits: &[u8]) -> Value {
    let mut value = sound.clone();
    for &[a, b, c, d, low, high] in edits.as_chunks().0 {
        alter_part(
            &mut value,
            u32::from_le_bytes([a, b, c, d]) as usize,
            [low, high],
        );
    }
    value
}

fn alter_part(value: &mut Value, way: usize, to @ [low, high]: [u8; 2]) {
    match value {
        Value::Map(fields) if !fields.is_empty() => {
            let count = fields.len();
            alter_part(&mut fields[way % count].1, way / count, to);
        }
        // One choice more than there are items changes the length.
        Value::Array(items) if !items.is_empty() => {
            let choices = items.len() + 1;
            match items.get_mut(way % choices) {
                Some(item) => alter_part(item, way / choices, to),
                None => items.resize(low.into(), items[0].clone()),
            }
        }
        Value::Bytes(bytes) => match way % (bytes.len() + 1) {
            0 => bytes.resize(u16::from_le_bytes(to).into(), 0),
            at => bytes[at - 1] = low,
        },
        Value::Integer(number) => {
            let edges = [
                i64::from(i32::MAX),
                i32::MIN.into(),
                u32::MAX.into(),
                i64::MAX,
                0xFFFF,
            ];
            let edge = edges.get(usize::from(low)).filter(|_| high == 0x80);
            *number = edge
                .copied()
                .unwrap_or(i16::from_le_bytes(to).into())
                .into();
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Text(text) => *text = String::from_utf8_lossy(&to).repeat(way % 4),
        _ => *value = Value::Null,
    }
}

/// What a game is given to start from one file.
pub fn launch(bytes: &[u8]) -> Launch {
    Launch {
        sources: vec![Source::new("fuzz", bytes)],
        unattended: true,
        ..Launch::default()
    }
}

/// Plays a few keys, and looks at the result.
pub fn play(game: Box<dyn Game>, keys: &str) -> Session {
    let mut session = Session::new(game, Box::<MemoryKeeper>::default(), Keyframes::Sparse);
    session.settle(2_000_000);
    for key in keys.chars() {
        session.press(Key::from(key));
        session.settle(1);
    }
    session.game().frame(&View::default());
    session.scene().panels();
    session
}
