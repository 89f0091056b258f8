use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::{
    Ending,
    stored::{DecodeError, Stored},
    testing::Tally,
};

fn session(kind: &str, keyframes: Keyframes) -> Session {
    let mut session = Session::new(
        Box::new(Tally::new(kind, 7)),
        Box::<MemoryKeeper>::default(),
        keyframes,
    );
    session.settle(STEP_BUDGET);
    session
}

fn play(session: &mut Session, keys: &str) {
    for key in keys.chars() {
        session.press(Key::Char(key));
        if session.typing == Typing::Lines {
            session.press(Key::Return);
        }
        assert!(session.settle(STEP_BUDGET));
    }
}

fn total(game: &dyn Game) -> String {
    game.recap().remove(0).text
}

fn replay(session: &mut Session, game: Tally) -> Replay {
    let file = session.recording(Origin::default()).encode();
    Replay::new(Box::new(game), Recording::decode(&file).unwrap()).unwrap()
}

#[test]
fn undo_goes_back_a_turn_at_a_time_to_the_start() {
    let mut session = session("lines", Keyframes::Close);
    play(&mut session, &"1".repeat(300));
    for left in (0..300).rev() {
        play(&mut session, "?u");
        assert_eq!(total(session.game()), format!("Total {left}."));
    }
    session.take_text();
    play(&mut session, "u");
    assert_eq!(session.take_text()[1].text, "there is nothing to undo");
}

#[test]
fn loading_a_slot_can_be_undone() {
    let mut session = session("grid", Keyframes::Close);
    play(&mut session, "1s2");
    session.load(DEFAULT_SLOT).unwrap();
    assert!(session.settle(STEP_BUDGET));
    assert_eq!(total(session.game()), "Total 1.");
    session.undo(1).unwrap();
    assert_eq!(total(session.game()), "Total 3.");
}

#[test]
fn a_rewind_loses_nothing_until_play_goes_on() {
    let mut session = session("lines", Keyframes::Close);
    play(&mut session, "123");
    session.rewind_to(2).unwrap();
    assert_eq!(
        session.scene().transcript().last().unwrap().text,
        "Total 1."
    );
    session.rewind_to(usize::MAX).unwrap();
    assert_eq!(
        (session.rewound(), total(session.game())),
        (None, "Total 6.".into())
    );
    session.rewind_to(2).unwrap();
    play(&mut session, "9");
    let typed = session
        .scene()
        .transcript()
        .iter()
        .filter(|paragraph| paragraph.role == Role::Command);
    assert_eq!(
        typed
            .map(|command| command.text.as_str())
            .collect::<String>(),
        "19"
    );
    assert_eq!(total(session.game()), "Total 10.");
}

#[test]
fn one_life_has_no_way_back() {
    let mut session = session("grid", Keyframes::Close);
    play(&mut session, "1sx2");
    for refused in [
        session.undo(1),
        session.rewind_to(0),
        session.load(DEFAULT_SLOT),
        session.save("a"),
    ] {
        assert!(matches!(refused, Err(SessionError::OneLife)));
    }
}

#[test]
fn a_replay_that_diverges_names_the_step() {
    let mut session = session("grid", Keyframes::Sparse);
    play(&mut session, "rr4r");
    let mut changed = Tally::new("grid", 0);
    changed.bias = 1;
    let error = replay(&mut session, changed).verify().unwrap_err();
    assert_eq!(error.to_string(), "the replay diverges at step 3 of 4");
}

#[test]
fn a_recording_that_diverges_is_watched_on_by_keyframe() {
    let mut session = session("grid", Keyframes::Close);
    play(&mut session, &"1".repeat(100));
    let [mut watched, mut sought] = [(); 2].map(|()| {
        let mut changed = Tally::new("grid", 0);
        changed.bias = 1;
        replay(&mut session, changed)
    });
    assert!(!watched.by_keyframe());
    while !watched.is_finished() {
        watched.advance(Speed::Brisk, Duration::MAX).unwrap();
    }
    sought.seek(40).unwrap();
    assert!(watched.by_keyframe() && sought.by_keyframe());
    assert_eq!(total(watched.scene().game()), "Total 100.");
    assert_eq!(total(sought.scene().game()), "Total 31.");
}

#[test]
fn after_a_change_of_rules_a_recording_is_watched_by_keyframe() {
    let mut session = session("grid", Keyframes::Close);
    play(&mut session, &"1".repeat(100));
    let mut changed = Tally::new("grid", 0);
    (changed.bias, changed.rules) = (1, 2);
    let mut replay = replay(&mut session, changed);
    assert!(replay.by_keyframe());
    let mut seen = Vec::new();
    while !replay.is_finished() {
        replay.advance(Speed::Brisk, Duration::MAX).unwrap();
        seen.push(total(replay.scene().game()));
    }
    assert_eq!(seen, ["Total 31.", "Total 63.", "Total 95.", "Total 100."]);
}

#[test]
fn a_history_that_a_crash_cut_short_jumps_to_the_resume_point() {
    let mut first = session("lines", Keyframes::Close);
    play(&mut first, "12");
    let history = first.recording(Origin::default());
    play(&mut first, "3");
    let mut second = session("lines", Keyframes::Close);
    second.resume(&first.to_save(), Some(history)).unwrap();
    play(&mut second, "4q");
    let mut replay = replay(&mut second, Tally::new("lines", 0));
    assert_eq!(replay.verify().unwrap(), Status::Ended(Ending::Won));
    assert_eq!(total(replay.scene().game()), "Total 10.");
}

#[test]
fn completion_offers_only_words_that_have_been_seen() {
    let mut session = session("lines", Keyframes::Close);
    session.input(Input::Line("take torch".into()), Duration::ZERO);
    let (mut suggestions, mut line) = (Suggestions::default(), "get TO".to_owned());
    for expected in ["get torch", "get total", "get TO"] {
        line = suggestions.press(Key::Tab, &line, session.scene()).unwrap();
        assert_eq!(line, expected);
    }
}

#[test]
fn a_script_names_the_line_that_fails() {
    let script = Script::parse(
        "# sums\r\ntype 5\r\nKEY return\r\nexpect Total 5.\r\n\r\nexpect Total 0.\r\n",
    )
    .unwrap();
    let error = script
        .run(&mut session("lines", Keyframes::Sparse), |_| {})
        .unwrap_err();
    assert_eq!((error.line, error.screen.unwrap().trim()), (6, "Total 5."));
    assert_eq!(Script::parse("type a\nkey Retrun").unwrap_err().line, 2);
    Script::parse("type 1q23\nexpect Total 1.")
        .unwrap()
        .run(&mut session("grid", Keyframes::Sparse), |_| {})
        .unwrap();
}

#[test]
fn a_newer_file_is_refused_as_such() {
    let mut file = session("grid", Keyframes::Sparse)
        .recording(Origin::default())
        .encode();
    file["CRESSET recording ".len()] = b'2';
    assert!(matches!(
        Recording::decode(&file),
        Err(DecodeError::Newer { found: 2, .. })
    ));
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 128,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_game_replays_to_the_same_state(moves in prop::collection::vec(("[0-9rrwsludLR]", 0..4usize, 0..40usize), 0..120)) {
        let mut session = session("picture", Keyframes::Close);
        for (key, slices, step) in moves {
            match key.chars().next().unwrap() {
                'L' => drop(session.load(DEFAULT_SLOT)),
                'R' => session.rewind_to(step).unwrap(),
                key => session.press(Key::Char(key)),
            }
            // Keys arrive in the middle of a run, as they do on an Apple II.
            for _ in 0..slices {
                session.advance(Speed::Original, Duration::from_millis(17 + step as u64));
            }
        }
        let mut replay = replay(&mut session, Tally::new("picture", 0));
        while !replay.is_finished() {
            replay.advance(Speed::Brisk, Duration::from_millis(100)).unwrap();
        }
        prop_assert_eq!(replay.scene().game().snapshot(), session.game().snapshot());
        replay.verify().unwrap();
        prop_assert_eq!(replay.scene().game().snapshot(), session.game().snapshot());
    }

    #[test]
    fn a_damaged_file_is_refused_or_unchanged(at in any::<prop::sample::Index>(), flip in 1..=255u8, cut in any::<bool>()) {
        let mut session = session("lines", Keyframes::Sparse);
        play(&mut session, "1r2");
        let recording = session.recording(Origin::default());
        let mut file = recording.encode();
        let at = at.index(file.len());
        if cut { file.truncate(at) } else { file[at] ^= flip }
        prop_assert!(Recording::decode(&file).ok().is_none_or(|read| read == recording));
    }
}

#[test]
fn a_script_pasted_from_a_web_page_reads_the_same() {
    assert_eq!(
        super::Script::parse("type\u{a0}a\u{a0}b\r\nkey\u{a0}Return\rexpect\u{a0}a b\u{a0}")
            .unwrap(),
        super::Script::parse("type a b\nkey Return\nexpect a b").unwrap()
    );
}
