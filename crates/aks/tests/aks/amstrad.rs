use cresset_aks::{GameFile, recognise};
use cresset_core::Source;
use proptest::prelude::*;

use crate::{
    cpc::{disk, listing, tokenised},
    seeded,
};

const CSV: &str = "L,1\nD,*,\"Cold, and dark\"\nT,sing,*\nA,PR,\" =1, 2\"\nA,PR,\"A 6\"\" nail\"\nO,0\nP,1\nO,1\nD,*,a hat\nP,0\nF\n";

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
