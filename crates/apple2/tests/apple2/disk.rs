//! Images and file systems, with a2kit as the second opinion.

use std::collections::BTreeMap;

use a2kit::{
    bios::Block,
    img::{
        DiskImage, dot2mg::Dot2mg, dsk_do::DO, dsk_po::PO, names, nib::Nib, woz1::Woz1, woz2::Woz2,
    },
};
use cresset_apple2::disk::{self, DiskError, File, FileSystem, FileType, Volume};
use cresset_core::Source;
use proptest::{prelude::*, test_runner::RngSeed};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

fn pattern(length: usize, salt: u8) -> Vec<u8> {
    (0..length).map(|i| (i % 251) as u8 ^ salt).collect()
}

fn blank(system: FileSystem) -> Volume {
    match system {
        FileSystem::Dos33 => Volume::new_dos33(),
        FileSystem::Prodos => Volume::new_prodos("TEST", 280),
    }
    .unwrap()
}

fn stocked(mut volume: Volume) -> Volume {
    volume
        .write("NOTES", &File::from_text("ONE\nTWO\n"))
        .unwrap();
    volume
        .write("DEEP/DOWN/CODE", &File::binary(0x4000, pattern(40_000, 1)))
        .unwrap();
    volume
}

/// The same disk in another kind of image, made by a2kit.
fn repacked(volume: &Volume, mut image: impl DiskImage) -> Vec<u8> {
    let blocks = (0..).find(|&number| volume.block(number).is_err()).unwrap();
    for number in 0..blocks {
        let block = volume.block(number).unwrap();
        if block != [0; 512] {
            image.write_block(Block::PO(number.into()), &block).unwrap();
        }
    }
    image.to_bytes()
}

fn every_container(volume: &Volume) -> Vec<(&'static str, Vec<u8>)> {
    let kind = names::A2_DOS33_KIND;
    let wrapped = |inner: &str| {
        let mut image = Dot2mg::create(254, kind, Some(&inner.to_owned())).unwrap();
        (0..280).for_each(|n| {
            image
                .write_block(Block::PO(n.into()), &volume.block(n).unwrap())
                .unwrap()
        });
        image.to_bytes()
    };
    vec![
        ("do", repacked(volume, DO::create(35, 16))),
        ("po", repacked(volume, PO::create(280))),
        ("nib", repacked(volume, Nib::create(254, kind).unwrap())),
        (
            "woz",
            repacked(volume, Woz1::create(254, kind, None).unwrap()),
        ),
        (
            "woz",
            repacked(volume, Woz2::create(254, kind, None, Vec::new()).unwrap()),
        ),
        ("2mg", wrapped("do")),
        ("2mg", wrapped("nib")),
    ]
}

fn read_by_a2kit(image: &[u8], extension: &str, path: &str) -> (usize, Vec<u8>) {
    let mut files =
        a2kit::create_fs_from_bytestream(&image.to_vec(), Some(extension), None).unwrap();
    let file = files.get(path).unwrap();
    (file.get_load_address(), file.unpack_bin().unwrap())
}

#[test]
fn every_kind_of_image_is_read_and_written_in_its_own_format() {
    for system in [FileSystem::Dos33, FileSystem::Prodos] {
        for (extension, original) in every_container(&stocked(blank(system))) {
            assert!(disk::recognises(&Source::new("nameless", original.clone())));
            let mut volume = Volume::open(original.clone()).unwrap();
            assert_eq!(
                (volume.system(), volume.container().extension()),
                (system, extension)
            );
            assert_eq!(volume.read("NOTES").unwrap().text(), "ONE\nTWO\n");
            assert_eq!(
                volume.read("DEEP/DOWN/CODE").unwrap().data,
                pattern(40_000, 1)
            );
            assert_eq!(volume.to_bytes().unwrap(), original);

            volume
                .write("NEW", &File::binary(0x300, pattern(700, 2)))
                .unwrap();
            let copy = volume.to_bytes().unwrap();
            // a2kit looks for DOS 3.3 only in its own order.
            if (system, extension) != (FileSystem::Dos33, "po") {
                assert_eq!(
                    read_by_a2kit(&copy, extension, "NEW"),
                    (0x300, pattern(700, 2))
                );
            }
            let resumed = Volume::open_copy(original.into(), Some(&copy.into())).unwrap();
            assert_eq!(resumed.changes(), volume.changes());
        }
    }
}

#[test]
fn every_block_of_a_woz_is_read_and_written_as_a2kit_does() {
    let kinds = [
        (names::A2_DOS33_KIND, 280),
        (names::A2_400_KIND, 800),
        (names::A2_800_KIND, 1600),
    ];
    for (kind, blocks) in kinds {
        let contents = |number: u16, salt| -> [u8; 512] {
            std::array::from_fn(|at| ((at * at + 7 * at * usize::from(number)) >> 2) as u8 ^ salt)
        };
        let numbers = || (7..blocks - 1).step_by(3).chain([blocks - 1]);
        let mut sound = Volume::new_prodos("WOZ", blocks).unwrap();
        numbers().for_each(|n| sound.set_block(n, &contents(n, 1)).unwrap());
        let original = repacked(&sound, Woz2::create(254, kind, None, Vec::new()).unwrap());
        let mut volume = Volume::open(original.clone()).unwrap();
        for number in numbers() {
            assert_eq!(
                volume.block(number).unwrap(),
                contents(number, 1),
                "{number}"
            );
            volume.set_block(number, &contents(number, 0xC5)).unwrap();
        }
        let copy = volume.to_bytes().unwrap();
        let mut theirs = Woz2::from_bytes(&copy).unwrap();
        for number in numbers() {
            assert_eq!(
                theirs.read_block(Block::PO(number.into())).unwrap(),
                contents(number, 0xC5)
            );
        }
        assert_eq!(theirs.to_bytes()[..12], copy[..12], "the checksum");
        let resumed = Volume::open_copy(original.into(), Some(&copy.into())).unwrap();
        assert_eq!(resumed.changes(), volume.changes());
    }
}

#[test]
fn a_track_may_begin_at_any_bit() {
    let sound = stocked(blank(FileSystem::Dos33));
    let mut image = repacked(
        &sound,
        Woz2::create(254, names::A2_DOS33_KIND, None, Vec::new()).unwrap(),
    );
    for track in 0..35 {
        let entry = &image[256 + 8 * track..];
        let start = 512 * usize::from(u16::from_le_bytes([entry[0], entry[1]]));
        let count = u32::from_le_bytes(*entry[4..].first_chunk().unwrap()) as usize;
        let mut bits: Vec<u8> = (0..count)
            .map(|at| image[start + at / 8] << (at % 8) & 0x80)
            .collect();
        bits.rotate_left(1001 + 331 * track);
        for (at, eight) in bits.chunks(8).enumerate() {
            image[start + at] = (0..).zip(eight).map(|(n, bit)| bit >> n).sum();
        }
    }
    let mut volume = Volume::open(image).unwrap();
    (0..280).for_each(|n| assert_eq!(volume.block(n), sound.block(n), "{n}"));
    let file = File::binary(8, pattern(60_000, 9));
    volume.write("NEW", &file).unwrap();
    assert_eq!(
        read_by_a2kit(&volume.to_bytes().unwrap(), "woz", "NEW"),
        (8, file.data)
    );
}

#[test]
fn a_prodos_file_grows_to_a_tree_and_shrinks_again() {
    let mut volume = Volume::new_prodos("BIG", 5000).unwrap();
    volume.write("F", &File::binary(0, [1])).unwrap();
    let free = volume.space().unwrap().free;
    volume
        .write("F", &File::binary(0, pattern(2_200_000, 3)))
        .unwrap();
    assert_eq!(
        read_by_a2kit(&volume.to_bytes().unwrap(), "po", "F").1,
        pattern(2_200_000, 3)
    );
    volume.write("F", &File::binary(0, [2])).unwrap();
    assert_eq!(
        (
            volume.space().unwrap().free,
            volume.find("F").unwrap().units
        ),
        (free, 1)
    );
}

#[test]
fn directories_grow_and_catalogues_fill() {
    let mut volume = blank(FileSystem::Prodos);
    (0..40).for_each(|n| {
        volume
            .write(&format!("D/F{n}"), &File::binary(0, [n]))
            .unwrap()
    });
    assert_eq!(
        read_by_a2kit(&volume.to_bytes().unwrap(), "po", "D/F39").1,
        [39]
    );
    assert_eq!(volume.delete("D"), Err(DiskError::NotEmpty("D".into())));
    for (system, room) in [(FileSystem::Dos33, 105), (FileSystem::Prodos, 51)] {
        let mut volume = blank(system);
        (0..room).for_each(|n| {
            volume
                .write(&format!("F{n}"), &File::from_text(""))
                .unwrap()
        });
        assert_eq!(
            volume.write("MORE", &File::from_text("")),
            Err(DiskError::CatalogueFull)
        );
    }
}

#[test]
fn a_cut_off_image_says_so() {
    for system in [FileSystem::Dos33, FileSystem::Prodos] {
        for (extension, image) in every_container(&stocked(blank(system))) {
            let error = Volume::open(&image[..image.len() * 3 / 4]).unwrap_err();
            assert!(
                matches!(error, DiskError::CutOff { .. }),
                "{extension}: {error}"
            );
        }
    }
}

#[test]
fn a_catalogue_that_loops_says_so() {
    let mut dos = stocked(blank(FileSystem::Dos33));
    let mut last = dos.sector(17, 1).unwrap();
    last[1..3].copy_from_slice(&[17, 15]);
    dos.set_sector(17, 1, &last).unwrap();

    let mut chain = stocked(blank(FileSystem::Prodos));
    let mut last = chain.block(5).unwrap();
    last[2] = 2;
    chain.set_block(5, &last).unwrap();

    // DEEP/DOWN is made to start at the same block as DEEP.
    let mut nest = stocked(blank(FileSystem::Prodos));
    let deep = nest.block(2).unwrap()[4 + 2 * 39 + 0x11];
    let mut block = nest.block(deep.into()).unwrap();
    block[4 + 39 + 0x11] = deep;
    nest.set_block(deep.into(), &block).unwrap();

    for volume in [dos, chain, nest] {
        let error = Volume::open(volume.to_bytes().unwrap())
            .unwrap()
            .files()
            .unwrap_err();
        assert!(error.to_string().contains("loop"), "{error}");
    }
}

#[test]
fn a_disk_with_no_catalogue_needs_an_emulator_and_other_files_are_not_disks() {
    let error = Volume::open(pattern(143_360, 0)).unwrap_err();
    assert!(matches!(error, DiskError::NeedsEmulator(_)));
    assert!(!disk::recognises(&Source::new(
        "fr.po",
        &b"msgid \"disk\"\n"[..]
    )));
    assert!(!disk::recognises(&Source::new("mac.dsk", vec![0; 819_200])));
    assert!(disk::recognises(&Source::new("stub.dsk", vec![0; 1000])));
}

proptest! {
    #![proptest_config(seeded(48))]

    /// Whatever is written and deleted, the files are as a plain map says, and no room is lost.
    #[test]
    fn files_match_a_model(
        dos: bool,
        steps in prop::collection::vec((0..5u8, prop::option::weighted(0.8, 0..65_000usize)), 1..25),
    ) {
        let mut volume = blank(if dos { FileSystem::Dos33 } else { FileSystem::Prodos });
        let (room, mut model) = (volume.space().unwrap().free, BTreeMap::new());
        for (n, length) in steps {
            let (name, before) = (format!("F{n}"), volume.changes().clone());
            match length.map(|length| File::binary(n.into(), pattern(length, n))) {
                None => prop_assert_eq!(volume.delete(&name).is_ok(), model.remove(&name).is_some()),
                Some(file) => match volume.write(&name, &file) {
                    Ok(()) => drop(model.insert(name, file)),
                    Err(error) => prop_assert_eq!((error, volume.changes()), (DiskError::Full, &before)),
                },
            }
        }
        let entries = volume.files().unwrap();
        let files = entries.iter().map(|e| (e.path.clone(), volume.read_entry(e).unwrap()));
        prop_assert_eq!(files.collect::<BTreeMap<_, _>>(), model);
        let used: usize = entries.iter().map(|entry| usize::from(entry.units)).sum();
        prop_assert_eq!(volume.space().unwrap().free + used, room);
    }

    #[test]
    fn holes_read_as_zeros(dos: bool, places in prop::collection::vec(0..400_000usize, 1..8)) {
        let mut volume = blank(if dos { FileSystem::Dos33 } else { FileSystem::Prodos });
        let handle = volume.create("SPARSE", FileType::TEXT).unwrap().handle;
        let mut model = vec![0; places.iter().max().unwrap() + 300];
        for at in places {
            volume.write_at(handle, at, &pattern(300, 7)).unwrap();
            model[at..at + 300].copy_from_slice(&pattern(300, 7));
        }
        prop_assert_eq!(volume.read_at(handle, 0, model.len()).unwrap(), model);
    }
}

#[test]
fn damage_never_panics_or_hangs() {
    let systems = [FileSystem::Dos33, FileSystem::Prodos];
    let images: Vec<_> = systems
        .iter()
        .flat_map(|&s| every_container(&stocked(blank(s))))
        .collect();
    // Headers, the ProDOS directory, and DOS 3.3's tracks 17 and 18, are where damage tells.
    let place = prop_oneof![
        0..300usize,
        0..1600usize,
        1024..7000usize,
        0x11000..0x13000usize
    ];
    let damage = (
        0..images.len(),
        prop::collection::vec((place, any::<u8>()), 1..40),
    );
    proptest!(seeded(300), |((which, bytes) in damage)| {
        let mut image = images[which].1.clone();
        bytes.into_iter().for_each(|(at, byte)| image[at] = byte);
        if let Ok(mut volume) = Volume::open(image) {
            for entry in volume.files().unwrap_or_default() {
                let _ = (volume.read_at(entry.handle, 0, 600), volume.delete(&entry.path));
            }
            let _ = (volume.write("A/B", &File::binary(0, pattern(600, 0))), volume.to_bytes());
        }
    });
}
