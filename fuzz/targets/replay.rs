//! A recording, damaged above and beneath its checksum: verified, sought in and resumed from.
#![no_main]

use std::sync::LazyLock;

use cresset_core::{
    session::{Origin, Recording, Replay},
    stored::Stored,
    testing::Tally,
};

static SOUND: LazyLock<Recording> = LazyLock::new(|| {
    cresset_fuzz::play(Box::new(Tally::new("lines", 0)), "1\nr\ns\n2\nl\n3\n")
        .recording(Origin::default())
});

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    _ = Recording::decode(&cresset_fuzz::damage(&SOUND.encode(), edits));
    let Some(recording) = cresset_fuzz::damage_value(&*SOUND, edits) else {
        return;
    };
    let Ok(mut replay) = Replay::new(Box::new(Tally::new("lines", 0)), recording.clone()) else {
        return;
    };
    _ = replay.verify();
    for step in 0..8 {
        _ = replay.seek(step).and_then(|()| replay.forward());
        replay.scene().transcript();
    }
    let mut session = cresset_fuzz::play(Box::new(Tally::new("lines", 0)), "4\n");
    _ = session.resume(&session.to_save(), Some(recording));
    _ = (session.undo(2), session.rewind_to(1));
});
