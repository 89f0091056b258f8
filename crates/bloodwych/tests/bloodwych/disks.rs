//! Executables on AmigaDOS disks.

use cresset_bloodwych::{Error, Executable};
use cresset_core::Source;

use crate::{
    assert_refused,
    executables::growths,
    stand_ins::{BITMAP, FOLDER, GAME, ROOT, disk, full_sample, set, stand_in},
};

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
