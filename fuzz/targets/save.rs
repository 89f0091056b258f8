//! Each system's snapshot, damaged beneath its checksum: restored and played on.
#![no_main]

use std::sync::LazyLock;

use cresset_apple2::{disk::FileSystem, dos};
use cresset_core::{Game, Launch, Snapshot};
use cresset_fuzz::{alter, damage_value, launch, play};

static DISK: LazyLock<Launch> =
    LazyLock::new(|| launch(&cresset_realm::play::sample::disk(FileSystem::Dos33).unwrap()));
static SOUND: LazyLock<[ciborium::Value; 3]> = LazyLock::new(|| {
    [0, 1, 2].map(|which| {
        let (game, keys) = start(which);
        play(game, keys).game().snapshot().read(1).unwrap()
    })
});

fn start(which: usize) -> (Box<dyn Game>, &'static str) {
    match which {
        0 => (
            cresset_aks::start(&launch(cresset_aks::STARTER.as_bytes())).unwrap(),
            "n\nget key\ni\n",
        ),
        1 => (Box::new(dos::start(&DISK).unwrap()), "NS"),
        _ => (
            Box::new(cresset_crawl::Crawl::new(&Launch::default())),
            "\n\n\nhjkl.i\x1b",
        ),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, edits)) = bytes.split_first() else {
        return;
    };
    let (by_parts, which) = (*which < 192, usize::from(which % 3));
    let state = match by_parts {
        true => Some(alter(&SOUND[which], edits)),
        false => damage_value(&SOUND[which], edits),
    };
    let Some(state) = state else {
        return;
    };
    let (mut game, keys) = start(which);
    if game.restore(&Snapshot::of(1, &state)).is_ok() {
        play(game, keys);
    }
});
