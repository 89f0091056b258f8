//! What the fuzz targets share. Most damage a sound file, so they reach deep code with no corpus.

use cresset_core::{
    Game, Key, Launch, Source, View,
    session::{Keyframes, MemoryKeeper, Session},
};
use serde::{Serialize, de::DeserializeOwned};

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
