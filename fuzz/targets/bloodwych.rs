//! Bloodwych's extracted files, an unpacked project, an executable and an Amiga disk.
#![no_main]

#[path = "../../crates/bloodwych/tests/bloodwych/stand_ins.rs"]
mod stand_ins;

use std::sync::LazyLock;

use cresset_bloodwych::{Cast, Origin, View, open, sample};
use cresset_core::Source;
use cresset_fuzz::{Files, Sparse, numbered, sow};

static EXTRACTED: LazyLock<Files> = LazyLock::new(|| sample().to_extracted().unwrap());
static PROJECT: LazyLock<Files> = LazyLock::new(|| sample().to_project().unwrap());
/// The tables of an executable, without its pictures, and the directory blocks of two disks.
static PROGRAMS: LazyLock<[Sparse; 3]> = LazyLock::new(|| {
    let game = stand_ins::stand_in();
    let directory = |at: usize| at < 4 || (stand_ins::ROOT..=stand_ins::GAME).contains(&(at / 512));
    let [old, fast] =
        [false, true].map(|fast| Sparse::new(stand_ins::disk(fast, &game), directory));
    [Sparse::new(game, |at| at < 0x34F00), old, fast]
});
static GROWN: LazyLock<Cast> = LazyLock::new(|| {
    let mut cast = stand_ins::full_sample();
    stand_ins::grow(&mut cast, 87, 19, 14);
    cast
});

/// Each file after its folder's number and its own, and each program as it is.
fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let files = |folder: u8, files| numbered(files).map(move |seed| [vec![folder], seed].concat());
    let small = files(3, &EXTRACTED)
        .chain(files(4, &PROJECT))
        .filter(|seed| seed.len() < 4096);
    small.chain((0..3).map(|program| vec![program, 0, 0, 0, 0]))
}

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |bytes: &[u8]| {
    let [form, which, rest @ ..] = bytes else {
        return;
    };
    let sources = match usize::from(form % 5) {
        program @ 0..3 => vec![Source::new("game", PROGRAMS[program].poke(rest))],
        folder => {
            let files = if folder == 3 { &EXTRACTED } else { &PROJECT };
            let mut sources: Vec<_> = files.iter().map(|(name, bytes)| Source::new(name, &bytes[..])).collect();
            let which = usize::from(*which) % files.len();
            sources[which] = Source::new(&files[which].0, rest);
            sources
        }
    };
    let Ok(opened) = open(&sources) else {
        return;
    };
    opened.cast.check();
    let view = View::of(usize::from(*which) % 16).all_round().nth(rest.len() % 24);
    _ = view.map(|view| opened.cast.draw(&view));
    // Writing is slow, so only some inputs go on to it.
    match opened.origin {
        _ if bytes.len() % 4 != 1 => {}
        Origin::Executable(game) => _ = game.pack(if which % 2 == 0 { &GROWN } else { &opened.cast }),
        Origin::Extracted => _ = opened.cast.to_project(),
        Origin::Project => _ = opened.cast.to_extracted(),
    }
});
