//! Executables on AmigaDOS disks.

use cresset_bloodwych::{Error, Executable};
use cresset_core::Source;

use crate::{
    assert_refused,
    executables::{full_sample, growths, stand_in},
};

const ROOT: usize = 880;
const BITMAP: usize = 881;
const FOLDER: usize = 882;
const GAME: usize = 883;

fn set(disk: &mut [u8], block: usize, field: usize, value: usize) {
    disk[512 * block + 4 * field..][..4].copy_from_slice(&(value as u32).to_be_bytes());
}

/// A disk with the game as `c/bw`, in the blocks from 884 on, and those below 880 free.
fn disk(fast: bool, game: &[u8]) -> Vec<u8> {
    let mut disk = vec![0; 1760 * 512];
    disk[..4].copy_from_slice(&[b'D', b'O', b'S', fast.into()]);
    for (block, kind, name) in [
        (ROOT, 1, "\x04disk"),
        (FOLDER, 2, "\x01c"),
        (GAME, 0xFFFF_FFFD, "\x02bw"),
    ] {
        set(&mut disk, block, 0, 2);
        set(&mut disk, block, 127, kind);
        disk[512 * block + 432..][..name.len()].copy_from_slice(name.as_bytes());
    }
    for (block, field, value) in [
        (ROOT, 14, FOLDER),
        (ROOT, 78, 0xFFFF_FFFF),
        (ROOT, 79, BITMAP),
        (FOLDER, 30, GAME),
        (GAME, 81, game.len()),
    ] {
        set(&mut disk, block, field, value);
    }
    disk[512 * BITMAP + 4..][..4 * 27].fill(0xFF);
    let payload = if fast { 512 } else { 488 };
    for (index, listed) in game.chunks(72 * payload).enumerate() {
        let list = GAME + 73 * index;
        set(&mut disk, list, 2, listed.len().div_ceil(payload));
        set(&mut disk, list, 126, list + 73);
        for (slot, data) in listed.chunks(payload).enumerate() {
            set(&mut disk, list, 77 - slot, list + 1 + slot);
            disk[512 * (list + 2 + slot) - payload..][..data.len()].copy_from_slice(data);
        }
    }
    disk
}

fn find(disk: &[u8]) -> Result<Executable, Error> {
    Executable::find(&[Source::new("game.adf", disk)])
}

#[test]
fn the_game_is_read_from_a_disk_and_grows_on_it() {
    let grown = growths(&full_sample()).remove(3);
    for fast in [false, true] {
        let game = find(&disk(fast, &stand_in())).unwrap();
        assert_eq!(game.cast(), &full_sample());
        let packed = game.pack(&grown).unwrap().bytes;
        assert_eq!(packed.len(), 901_120);
        let game = find(&packed).unwrap();
        assert_eq!(game.cast(), &grown);
        let shrunk = game.pack(&full_sample()).unwrap().bytes;
        assert_eq!(find(&shrunk).unwrap().cast(), &full_sample());
        let free = |disk: &[u8]| {
            disk[512 * BITMAP + 4..][..220]
                .iter()
                .map(|byte| byte.count_ones())
                .sum::<u32>()
        };
        assert!(free(&packed) < 27 * 32 && free(&shrunk) == 27 * 32);
    }
}

#[test]
fn damaged_and_full_disks_are_refused() {
    let whole = disk(false, &stand_in());
    let with = |block, field, value| {
        let mut disk = whole.clone();
        set(&mut disk, block, field, value);
        find(&disk)
    };
    assert_refused(find(&whole[..900_000]), "cut off");
    assert_refused(with(ROOT, 0, 0), "no AmigaDOS file system");
    assert_refused(with(GAME, 126, GAME), "game.adf:c/bw: the disk is damaged");
    assert_refused(with(GAME, 77, 5000), "block 5000");
    assert_refused(with(FOLDER, 30, FOLDER), "found no Bloodwych");
    let mut full = whole.clone();
    full[512 * BITMAP..][..512].fill(0);
    assert_refused(
        find(&full).unwrap().pack(&growths(&full_sample())[3]),
        "no room",
    );
}
