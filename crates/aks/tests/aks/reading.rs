use cresset_aks::{
    Adventure, Atlas, DEPTH_LIMIT, GameFile, LoadError, Playthrough, SIZE_LIMIT, STARTER, recognise,
};
use cresset_core::Source;
use proptest::prelude::*;

use crate::{load, play, rows, seeded};

fn faults(text: &str) -> Vec<(u32, String)> {
    match Adventure::load("test.csv", rows(text).as_bytes()) {
        Err(LoadError::Faults { faults, .. }) => faults
            .into_iter()
            .map(|f| (f.finding.line, f.finding.message))
            .collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_fault_is_reported_at_once_and_none_twice() {
    let found = faults(
        "L,1|C,N,*,9|T,go,*Q1|A,XX|T,*|A,ZO,0|L,one|D,*R101,x|O,0|P,0|O,x|N,hat,*C7|E,1|A,IC,1,-1",
    );
    let lines: Vec<u32> = found.iter().map(|(line, _)| *line).collect();
    assert_eq!(lines, [2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 14], "{found:?}");
}

#[test]
fn a_game_needs_a_player_in_a_room() {
    assert!(faults("L,1|D,*,A shed.")[0].1.contains("no object 0"));
    assert!(faults("L,1|O,0")[0].1.contains("no start room"));
}

#[test]
fn limits_are_kept() {
    let nested = |depth| {
        format!(
            "L,1|D,*{}F1{},x|O,0|P,1",
            "(".repeat(depth),
            ")".repeat(depth)
        )
    };
    load(&nested(DEPTH_LIMIT));
    assert!(faults(&nested(1_000_000))[0].1.contains("100 deep"));
    let huge = Adventure::load("huge.csv", &vec![b'\n'; SIZE_LIMIT + 1]).unwrap_err();
    assert!(huge.to_string().contains("32 MiB"));
}

#[test]
fn a_file_saved_any_way_is_the_same_game() {
    let transcript = |bytes: &[u8]| {
        assert!(recognise(&[Source::new("game", bytes)]).is_some());
        play(
            &mut Playthrough::new(Adventure::load("game", bytes).unwrap().into(), 0),
            "look",
        )
    };
    let plain = rows("L,1|D,*,\"Café, naïve\"|C,N,*,1|O,0|P,1|F|");
    let utf16: Vec<u8> = format!("\u{feff}{plain}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let mut saved = vec![utf16, plain.chars().map(|c| c as u8).collect()];
    saved.extend(
        [
            plain.replace('\n', "\r") + "\x1a",
            format!(
                "My game, second draft\nsep=;\n;;\n{}",
                plain.replace(',', ";").replace("é;", "é,")
            ),
            plain
                .replace(',', " \t ")
                .replace("é \t  ", "é, ")
                .replace('\n', "\t\t\r\n"),
        ]
        .map(String::into_bytes),
    );
    for bytes in saved {
        assert_eq!(
            transcript(&bytes),
            transcript(plain.as_bytes()),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn other_tables_and_programs_are_not_taken_for_games() {
    for text in ["name,age\nL,1\nE,2\n", "10 PRINT 2*3\n20 DATA 1,2,3\n", ""] {
        assert!(
            recognise(&[Source::new("other", text.as_bytes())]).is_none(),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_game_is_refused_or_works(edits in prop::collection::vec((0..STARTER.len(), "[0-9LOEFTAC,;\"*./()\n\r\té-]{0,2}"), 1..4)) {
        let mut bytes = STARTER.as_bytes().to_vec();
        for (at, text) in edits {
            let at = at % bytes.len();
            bytes.splice(at..=at, text.bytes());
        }
        let file = GameFile::open("game", &bytes).unwrap();
        let (findings, listing) = (file.check(), file.listing());
        findings.iter().for_each(|finding| drop(listing.show(finding)));
        match file.load() {
            Ok((adventure, _)) => {
                prop_assert!(Atlas::new(&adventure).to_svg(&adventure).ends_with("</svg>\n"));
                play(&mut Playthrough::new(adventure.into(), 0), "e|pot|get key|w|unlock|n|i|hint");
            }
            Err(_) => prop_assert!(!findings.is_empty()),
        }
    }
}
