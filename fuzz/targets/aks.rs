//! An adventure in CSV: loaded, checked, mapped and played.
#![no_main]

use cresset_aks::{Atlas, GameFile, Playthrough, STARTER};

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let bytes = cresset_fuzz::damage(STARTER.as_bytes(), edits);
    let Ok(file) = GameFile::open("fuzz", &bytes) else {
        return;
    };
    file.check();
    let Ok((adventure, _)) = file.load() else {
        return;
    };
    Atlas::new(&adventure).to_svg(&adventure);
    cresset_fuzz::play(
        Box::new(Playthrough::new(adventure.into(), 0)),
        "n\nget key\ni\ne\nundo\nsave\nload\n",
    );
});
