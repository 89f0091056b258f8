//! An Apple II disk image, of sectors or of bits: listed, read, written and booted.
#![no_main]

use std::sync::LazyLock;

use a2kit::{
    bios::Block,
    img::{DiskImage, names, woz1::Woz1, woz2::Woz2},
};
use cresset_apple2::{
    disk::{File, FileSystem, Volume},
    dos,
};
use cresset_fuzz::Sparse;

fn repacked(disk: &[u8], mut image: impl DiskImage) -> Vec<u8> {
    let volume = Volume::open(disk).unwrap();
    for (number, block) in (0..280).filter_map(|n| Some((n, volume.block(n).ok()?))) {
        image.write_block(Block::PO(number.into()), &block).unwrap();
    }
    image.to_bytes()
}

/// Each disk whole; the headers of three WOZ images, and the start of their first tracks; and a 2IMG header.
static DISKS: LazyLock<[Sparse; 6]> = LazyLock::new(|| {
    let [dos, prodos] = [FileSystem::Dos33, FileSystem::Prodos]
        .map(|system| cresset_realm::play::sample::disk(system).unwrap());
    let second = |kind| Woz2::create(254, kind, None, Vec::new()).unwrap();
    let [a, b, c] = [
        repacked(
            &prodos,
            Woz1::create(254, names::A2_DOS33_KIND, None).unwrap(),
        ),
        repacked(&dos, second(names::A2_DOS33_KIND)),
        repacked(&prodos, second(names::A2_400_KIND)),
    ]
    .map(|image| Sparse::new(image, |at| at < 2400 || (6900..6912).contains(&at)));
    let mut header = b"2IMGfuzz\x40\0\x01\0\x01\0\0\0\0\0\0\0\x18\x01\0\0\x40".to_vec();
    header.resize(64, 0);
    let wrapped = Sparse::new([header, prodos.clone()].concat(), |at| at < 64);
    [
        Sparse::new(dos, |_| true),
        Sparse::new(prodos, |_| true),
        a,
        b,
        c,
        wrapped,
    ]
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&which, edits)) = bytes.split_first() else {
        return;
    };
    let image = DISKS[usize::from(which) % DISKS.len()].poke(edits);
    let Ok(mut volume) = Volume::open(image.as_slice()) else {
        return;
    };
    let entries = volume.files().unwrap_or_default();
    entries
        .iter()
        .for_each(|entry| _ = volume.read_entry(entry));
    let file = File::binary(0x300, [7; 700]);
    if volume.write("NEW", &file).is_ok() {
        _ = entries.first().map(|entry| volume.delete(&entry.path));
        _ = volume.to_bytes();
    }
    // Booting is slow, so only some inputs go on to it.
    if which >= 128
        && let Ok(machine) = dos::start(&cresset_fuzz::launch(&image))
    {
        cresset_fuzz::play(Box::new(machine), "NS");
    }
});
