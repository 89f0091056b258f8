//! Bloodwych's extracted files and an unpacked project.
#![no_main]

use std::sync::LazyLock;

use cresset_bloodwych::{Files, View, open, sample};
use cresset_core::Source;

static FORMS: LazyLock<[Files; 2]> = LazyLock::new(|| {
    [
        sample().to_extracted().unwrap(),
        sample().to_project().unwrap(),
    ]
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, edits)) = bytes.split_first() else {
        return;
    };
    let files = cresset_fuzz::damage_one(&FORMS[usize::from(which % 2)], edits);
    let sources: Vec<Source> = files
        .into_iter()
        .map(|(name, bytes)| Source::new(name, bytes))
        .collect();
    if let Ok(opened) = open(&sources) {
        opened.cast.check();
        (0..8).for_each(|character| _ = opened.cast.draw(&View::of(character)));
        _ = opened.cast.to_extracted();
    }
});
