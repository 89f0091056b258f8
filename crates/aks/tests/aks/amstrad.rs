use cresset_aks::{GameFile, recognise};
use cresset_core::Source;
use proptest::prelude::*;

use crate::seeded;

const DATA: [&str; 9] = [
    "L,1",
    " D,+,Cold, and dark",
    " T,sing,*",
    "  A,A,pr,\"=1, 2\"",
    "  A,PR,A 6\" nail",
    "O,0",
    " P,1",
    "O,1",
    " D,*,a hat",
];
const CSV: &str = "L,1\nD,*,\"Cold, and dark\"\nT,sing,*\nA,PR,\" =1, 2\"\nA,PR,\"A 6\"\" nail\"\nO,0\nP,1\nO,1\nD,*,a hat\nP,0\nF\n";

fn listing() -> Vec<u8> {
    let lines: String = DATA
        .iter()
        .zip(2..)
        .map(|(data, line)| format!("{line}0 DATA {data}\r\n"))
        .collect();
    format!("10 REM a program\r\n{lines}\x1a junk").into_bytes()
}

fn tokenised() -> Vec<u8> {
    // A long remark carries the game over into a second extent on a disk.
    let remarks = std::iter::repeat_n((1, [&[0xC5][..], &[b'x'; 200]].concat()), 90);
    let lines = DATA
        .iter()
        .zip(2u16..)
        .map(|(data, line)| (line * 10, [b"\x8C ", data.as_bytes()].concat()));
    let mut program = Vec::new();
    for (number, tokens) in remarks.chain(lines) {
        program.extend(
            [
                &(tokens.len() as u16 + 5).to_le_bytes()[..],
                &u16::to_le_bytes(number),
                &tokens,
                &[0],
            ]
            .concat(),
        );
    }
    program.extend([0, 0]);
    let mut header = [0; 128];
    header[64..66].copy_from_slice(&(program.len() as u16).to_le_bytes());
    let sum: u16 = header.iter().map(|&byte| u16::from(byte)).sum();
    header[67..69].copy_from_slice(&sum.to_le_bytes());
    [&header[..], &program].concat()
}

/// A disk with interleaved sectors, in the data format (0xC1) or the system format (0x41).
fn disk(extended: bool, first_id: u8, files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let (mut blocks, mut entries) = (vec![0xE5; 2048], 0);
    for (name, bytes) in files {
        for (extent, bytes) in bytes.chunks(16 << 10).enumerate() {
            let mut entry = [
                &[0],
                name.as_bytes(),
                &[extent as u8, 0, 0, bytes.len().div_ceil(128) as u8],
            ]
            .concat();
            entry.extend(
                (blocks.len() / 1024..)
                    .take(bytes.len().div_ceil(1024))
                    .map(|block| block as u8),
            );
            entry.resize(32, 0);
            blocks[32 * entries..][..32].copy_from_slice(&entry);
            entries += 1;
            blocks.extend(bytes);
            blocks.resize(blocks.len().next_multiple_of(1024), 0x1A);
        }
    }
    let mut sectors = [
        vec![0; if first_id == 0x41 { 2 * 9 * 512 } else { 0 }],
        blocks,
    ]
    .concat();
    sectors.resize(10 * 9 * 512, 0xE5);
    let mut image = if extended {
        b"EXTENDED CPC DSK File".to_vec()
    } else {
        b"MV - CPCEMU Disk-File".to_vec()
    };
    image.resize(0x30, 0);
    image.extend([10, 1, 0, 0x13].into_iter().chain([0x13; 10]));
    for track in sectors.chunks(9 * 512) {
        let (start, order) = (
            image.len().next_multiple_of(256),
            [0, 5, 1, 6, 2, 7, 3, 8, 4],
        );
        image.resize(start, 0);
        image.extend(b"Track-Info\r\n\0\0\0\0\0\0\0\0\x02\x09\0\0");
        image.extend(
            order
                .iter()
                .flat_map(|sector| [0, 0, first_id + sector, 2, 0, 0, 0, 2]),
        );
        image.resize(start + 256, 0);
        image.extend(
            order
                .iter()
                .flat_map(|&sector| &track[usize::from(sector) * 512..][..512]),
        );
    }
    image
}

#[test]
fn every_form_gives_the_same_game_and_repairs() {
    let on_disk = |extended, first_id, game| {
        disk(
            extended,
            first_id,
            &[("A       TXT", b"10 REM".to_vec()), ("GAME    BAS", game)],
        )
    };
    for bytes in [
        listing(),
        tokenised(),
        on_disk(true, 0xC1, tokenised()),
        on_disk(false, 0x41, listing()),
    ] {
        assert!(recognise(&[Source::new("game", &bytes[..])]).is_some());
        let file = GameFile::open("game", &bytes).unwrap();
        assert_eq!(file.text(), CSV);
        let origins: Vec<_> = file
            .repairs()
            .iter()
            .filter_map(|repair| file.origin(repair.line))
            .collect();
        assert_eq!(origins, [30, 30, 50, 50, 100, 100]);
        file.load().unwrap();
    }
}

#[test]
fn a_disk_with_two_games_says_so_and_gives_either() {
    let other = String::from_utf8(listing())
        .unwrap()
        .replace("hat", "cap")
        .into_bytes();
    let image = disk(
        true,
        0xC1,
        &[("ONE     TXT", listing()), ("TWO     TXT", other)],
    );
    assert!(
        GameFile::open("disk", &image).unwrap().repairs()[0]
            .message
            .contains("TWO.TXT")
    );
    assert!(
        GameFile::import("disk", &image, Some("two.txt"))
            .unwrap()
            .text()
            .contains("a cap")
    );
}

#[test]
fn what_holds_no_game_is_refused_with_the_cause() {
    let cause = |bytes: &[u8]| {
        GameFile::import("file", bytes, None)
            .err()
            .unwrap()
            .to_string()
    };
    assert!(cause(b"10 PRINT 1\r\n").contains("no DATA lines"));
    assert!(cause(&tokenised()[..5000]).contains("cut off"));
    assert!(
        cause(&disk(true, 0xC1, &[("GAME    BAS", tokenised())])[..12_000])
            .contains("GAME.BAS, it runs past the end")
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_disk_gives_whole_rows_or_an_error(edits in prop::collection::vec((8..1200usize, any::<u8>()), 1..12), length in 0..60_000usize) {
        let mut image = disk(length % 2 == 0, 0xC1, &[("GAME    BAS", tokenised())]);
        edits.into_iter().for_each(|(at, byte)| image[at] = byte);
        image.truncate(length);
        if let Ok(file) = GameFile::import("disk", &image, None) {
            prop_assert!(file.text().ends_with("F\n"));
        }
    }
}
