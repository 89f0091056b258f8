//! An Apple II disk image: listed, read and booted.
#![no_main]

use std::sync::LazyLock;

use cresset_apple2::{
    disk::{FileSystem, Volume},
    dos,
};

static DISKS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [FileSystem::Dos33, FileSystem::Prodos]
        .map(|system| cresset_realm::play::sample::disk(system).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, edits)) = bytes.split_first() else {
        return;
    };
    let image = cresset_fuzz::damage(&DISKS[usize::from(which % 2)], edits);
    let Ok(volume) = Volume::open(image.as_slice()) else {
        return;
    };
    volume
        .files()
        .iter()
        .flatten()
        .for_each(|entry| _ = volume.read_entry(entry));
    if let Ok(machine) = dos::start(&cresset_fuzz::launch(&image)) {
        cresset_fuzz::play(Box::new(machine), "NS");
    }
});
