//! Any one of Realm's data files, of an unpacked project's files, or a saved party.
#![no_main]

use std::sync::LazyLock;

use cresset_core::Source;
use cresset_fuzz::{Files, numbered, sow};
use cresset_realm::{
    check::check,
    draw,
    formats::Artwork,
    party::Party,
    sample,
    world::{Input, World},
};

const PARTY: &[u8] = include_bytes!("../../crates/realm/tests/realm/play/champions.txt");

static SAMPLE: LazyLock<World> = LazyLock::new(sample::world);
static FILES: LazyLock<Files> = LazyLock::new(|| {
    let mut files = [SAMPLE.pack().unwrap(), SAMPLE.unpack()].concat();
    files.retain(|(name, _)| !name.ends_with(".tsx"));
    files.push(("party".into(), PARTY.into()));
    files
});

libfuzzer_sys::fuzz_target!(init: sow(numbered(&FILES)), |bytes: &[u8]| {
    let Some((&which, bytes)) = bytes.split_first() else {
        return;
    };
    let name = &FILES[usize::from(which) % FILES.len()].0;
    if name == "party" {
        return drop(Party::parse_and_tidy(bytes));
    }
    // A sprite set is two files, which are read together.
    let pair = [(".png", ".toml"), (".toml", ".png")].map(|(from, to)| name.replace(from, to));
    let beside = FILES.iter().filter(|(other, _)| other != name && pair.contains(other));
    let files = beside.map(|(name, bytes)| (name, &bytes[..])).chain([(name, bytes)]);
    let sources = files.map(|(name, bytes)| Source::new(format!("fuzz/{name}"), bytes)).collect();
    let Ok(mut world) = World::load(&[Input { root: "fuzz".into(), sources }]).whole() else {
        return;
    };
    _ = world.pack();
    // The rest is slow, so only some inputs go on to it.
    if which < 128 {
        return;
    }
    world.unpack();
    if world.pictures.is_empty() {
        world.pictures.push(SAMPLE.pictures[0].clone());
    }
    if world.sprites.is_empty() {
        world.sprites.clone_from(&SAMPLE.sprites);
    }
    check(&world);
    let picture: &Artwork = &world.pictures[0];
    draw::portrait(&world, &picture.strokes, false);
});
