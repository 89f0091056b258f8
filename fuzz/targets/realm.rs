//! Realm's data files, an unpacked project and a saved party.
#![no_main]

use std::sync::LazyLock;

use cresset_realm::{
    check::check,
    party::Party,
    sample,
    world::{Input, World},
};

static FORMS: LazyLock<[Vec<(String, Vec<u8>)>; 2]> =
    LazyLock::new(|| [sample::world().pack().unwrap(), sample::world().unpack()]);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, edits)) = bytes.split_first() else {
        return;
    };
    let Some(files) = FORMS.get(usize::from(which % 3)) else {
        let party = include_bytes!("../../crates/realm/tests/realm/play/champions.txt");
        _ = Party::parse(&cresset_fuzz::damage(party, edits));
        return;
    };
    if let Ok(world) = World::load(&[Input::folder(
        "fuzz",
        &cresset_fuzz::damage_one(files, edits),
    )])
    .whole()
    {
        check(&world);
        _ = world.pack();
    }
});
