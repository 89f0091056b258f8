//! Party files, the odds, and the disks, on stand-ins of our own that have only Realm's file names.

use cresset_apple2::disk::{File, Volume};
use cresset_core::{Launch, Source};
use cresset_realm::{
    odds::Attack,
    party::{Character, Class, Party, Race, Roster},
    play,
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::CHAMPIONS;

fn stand_in(mut volume: Volume, name: &str, files: &[&str]) -> Source {
    for path in files {
        let file = if *path == "PLIST" {
            File::from_text(&"EMPTY\n".repeat(10))
        } else {
            File::binary(0, *b"\"REALM V1.5.0\"")
        };
        volume.write(path, &file).unwrap();
    }
    Source::new(name, volume.to_bytes().unwrap())
}

fn dos_set() -> Vec<Source> {
    let files: [&[&str]; 4] = [
        &["DISK0", "OUTSIDE", "AUTOSTART", "PLIST"],
        &["DISK1", "OUTSIDE", "FONKRAKIS"],
        &["DISK2", "COMBAT", "MONSTERS"],
        &["DISK3", "LAUNCH", "PLIST"],
    ];
    files
        .iter()
        .rev()
        .map(|files| stand_in(Volume::new_dos33().unwrap(), files[0], files))
        .collect()
}

fn prodos_disk() -> Source {
    let files = [
        "PROG/LAUNCH",
        "PROG/OUTSIDE",
        "PROG/COMBAT",
        "MAPS/ARRINEA",
        "XMAPS/ABYSS",
        "XMAPS/FONKRAKIS",
        "XMAPS/WORNOTH",
    ];
    let files = files.map(|path| format!("GAMES/REALM/{path}"));
    stand_in(
        Volume::new_prodos("HARD", 1600).unwrap(),
        "hard.po",
        &files.each_ref().map(String::as_str),
    )
}

fn launch(sources: Vec<Source>) -> Launch {
    Launch {
        sources,
        ..Launch::default()
    }
}

#[test]
fn realm_is_known_by_its_programs_and_a_missing_disk_is_named() {
    let whole_release = [
        dos_set(),
        vec![prodos_disk(), Source::new("README", &b"words"[..])],
    ]
    .concat();
    let found = play::recognise(&whole_release).unwrap();
    assert_eq!(
        (found.title.as_str(), found.sources),
        ("Realm 1.5.0 (ProDOS)", vec![prodos_disk()])
    );
    assert!(
        play::recognise(&[stand_in(
            Volume::new_dos33().unwrap(),
            "other",
            &["DISK0", "HELLO"]
        )])
        .is_none()
    );

    let some = play::recognise(&[dos_set().remove(0), dos_set().remove(3)]).unwrap();
    let error = play::start(&launch(some.sources)).err().unwrap();
    assert_eq!(
        error.to_string(),
        "Realm's DUNGEON and MONSTER disks are missing"
    );
}

#[test]
fn a_party_goes_on_to_either_edition_and_comes_back_the_same() {
    for sources in [dos_set(), vec![prodos_disk()]] {
        let mut launch = launch(sources);
        for name in ["FIRST", "SECOND"] {
            let disks = Roster::open(&launch)
                .unwrap()
                .write(name, &CHAMPIONS.replace("HILDE", name))
                .unwrap();
            launch.working_copies.extend(
                disks
                    .into_iter()
                    .map(|disk| (disk.original, disk.image.into())),
            );
        }
        let roster = Roster::open(&launch).unwrap();
        assert_eq!(roster.names(), ["FIRST", "SECOND"]);
        assert_eq!(
            roster.deployed().as_deref(),
            (launch.sources.len() > 1).then_some("FIRST")
        );
        assert_eq!(
            roster
                .read(&roster.choose(Some("second")).unwrap())
                .unwrap()
                .1,
            CHAMPIONS.replace("HILDE", "SECOND")
        );
        assert!(roster.write("NO, NO", CHAMPIONS).is_err());
    }
}

#[test]
fn a_party_file_is_the_same_however_it_was_saved() {
    let raw_dos: Vec<u8> = CHAMPIONS
        .replace('\n', "\r")
        .bytes()
        .map(|byte| byte | 0x80)
        .chain([0; 40])
        .collect();
    let wide: Vec<u8> = [0xFEFF]
        .into_iter()
        .chain(CHAMPIONS.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        CHAMPIONS.replace('\n', "\r\n"),
        CHAMPIONS.replace('\n', " \r"),
        format!("\n{}left over", CHAMPIONS.to_lowercase()),
    ];
    for bytes in texts
        .into_iter()
        .map(String::into_bytes)
        .chain([raw_dos, wide])
    {
        assert_eq!(Party::parse_and_tidy(&bytes).unwrap().1, CHAMPIONS);
    }
}

#[test]
fn a_bad_party_file_names_its_line() {
    let error = |text: String| Party::parse(text.as_bytes()).unwrap_err().to_string();
    assert!(
        error(CHAMPIONS.replacen("PALADIN", "BARD", 1))
            .starts_with("line 43 should be the second character's class")
    );
    assert!(error(CHAMPIONS.replace("\n\n", "\n")).contains("should be"));
    assert!(
        error(CHAMPIONS.replace("ARRINEA", "NOWHERE"))
            .starts_with("line 166 should be the party's realm")
    );
    assert!(
        error(CHAMPIONS.lines().take(50).collect::<Vec<_>>().join("\n"))
            .starts_with("it ends before line 51")
    );
}

#[test]
fn chances_follow_the_games_formulas() {
    let who = |class, race| Character {
        class,
        race,
        agility: 20,
        wisdom: 18,
        experience: 3500,
        ..Character::default()
    };
    let percent =
        |attack: Option<Attack>, who: Character| attack.unwrap().chance(&who, 9).percent();
    // (70 - 9 + 20 + 6) * 4 / 9 = 38.67, which comes to 3867 / (80 + 15.47).
    assert_eq!(
        percent(Attack::weapon("LONG SWORD"), who(Class::Wizard, Race::Elf)),
        40
    );
    assert_eq!(
        percent(Attack::weapon("HANDS"), who(Class::Monk, Race::Human)),
        75
    );
    assert_eq!(
        percent(
            Attack::weapon("WAND OF STONE"),
            who(Class::Wizard, Race::Elf)
        ),
        36
    );
    assert_eq!(
        percent(Attack::spell("SLEEP"), who(Class::Wizard, Race::Elf)),
        50
    );
    assert_eq!(
        percent(Attack::spell("ICE STORM"), who(Class::Wizard, Race::Human)),
        100
    );
    assert_eq!(
        (Attack::weapon("FLYING CARPET"), Attack::spell("HEAL 1")),
        (None, None)
    );
    assert!(Attack::on_mordock("HOLY BLADE", &who(Class::Fighter, Race::Human), true).is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_accepted_as_a_party_is_tidied_to_the_same_party(edits in prop::collection::vec((0..CHAMPIONS.len(), any::<u8>()), 0..3)) {
        let mut bytes = CHAMPIONS.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Ok((party, tidy)) = Party::parse_and_tidy(&bytes) {
            prop_assert_eq!(tidy.lines().count(), 172);
            prop_assert_eq!(Party::parse(tidy.as_bytes()), Ok(party));
        }
    }
}
