//! Each system's snapshot, damaged beneath its checksum: restored and played on.
#![no_main]

use std::sync::LazyLock;

use cresset_apple2::{Machine, Program, disk::FileSystem, dos};
use cresset_core::{Game, Launch, Snapshot};
use cresset_fuzz::{alter, damage, damage_value, launch, play};

static DISK: LazyLock<Launch> =
    LazyLock::new(|| launch(&cresset_realm::play::sample::disk(FileSystem::Dos33).unwrap()));
/// It waits for a key with a loop, a subroutine, a function, a handler and some DATA all in use.
const LISTING: &str = "10 DEF FN A(X) = X + 1: ONERR GOTO 50: A$ = \"TEXT\": DIM B$(3): B$(1) = \"MORE\"\n\
                       20 FOR I = 1 TO 9: READ D: GOSUB 40: NEXT\n\
                       30 DATA 1,2,3\n\
                       40 GET K$: PRINT FN A(D);A$;B$(1): RETURN\n\
                       50 RESTORE: RESUME";
static SOUND: LazyLock<[ciborium::Value; 4]> = LazyLock::new(|| {
    [0, 1, 2, 3].map(|which| {
        let (game, keys) = start(which);
        play(game, keys).game().snapshot().read(1).unwrap()
    })
});

fn with_listing(listing: &[u8]) -> Box<dyn Game> {
    let program = Program::parse(listing).or_else(|_| Program::parse(b"10 END"));
    Box::new(Machine::with_program(&program.unwrap(), &Launch::default()))
}

fn start(which: usize) -> (Box<dyn Game>, &'static str) {
    match which {
        0 => (
            cresset_aks::start(&launch(cresset_aks::STARTER.as_bytes())).unwrap(),
            "n\nget key\ni\n",
        ),
        1 => (Box::new(dos::start(&DISK).unwrap()), "NS"),
        3 => (with_listing(LISTING.as_bytes()), "AB"),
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
    // A slot also carries over to a listing that has been edited since.
    if *which == 255 {
        let mut game = with_listing(&damage(LISTING.as_bytes(), edits));
        _ = game
            .restore(&Snapshot::of(1, &SOUND[3]))
            .map(|()| play(game, "ABCD"));
        return;
    }
    let (by_parts, which) = (*which < 192, usize::from(which % 4));
    let state = match by_parts {
        true => Some(alter(&SOUND[which], edits)),
        false => damage_value(&SOUND[which], edits),
    };
    let Some(state) = state else {
        return;
    };
    let (mut game, keys) = match which {
        3 if by_parts => (
            with_listing(format!("5 REM NEW\n{LISTING}").as_bytes()),
            "AB",
        ),
        _ => start(which),
    };
    if game.restore(&Snapshot::of(1, &state)).is_ok() {
        play(game, keys);
    }
});
