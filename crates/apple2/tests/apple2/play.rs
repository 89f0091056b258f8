//! The machine as a game: waiting, pacing, sound and input.

use std::time::Duration;

use cresset_apple2::{CYCLES_PER_SECOND, Machine, Program, Wait};
use cresset_core::{
    Budget, Ending, Frame, Game, Input, Key, Launch, Progress, RestoreError, Speed, Status, View,
};

fn launch(listing: &str, launch: &Launch) -> Machine {
    Machine::with_program(&Program::parse(listing.as_bytes()).unwrap(), launch)
}

fn start(listing: &str) -> Machine {
    launch(listing, &Launch::default())
}

/// Runs for at most a minute of the machine's time.
fn advance(machine: &mut Machine, speed: Speed) -> Progress {
    machine.advance(Budget {
        until: machine.now().after(60 * CYCLES_PER_SECOND),
        speed,
        paced: Duration::MAX,
    })
}

pub fn settle(machine: &mut Machine) -> Status {
    advance(machine, Speed::Unlimited).status
}

fn press(machine: &mut Machine, key: Key) {
    machine.input(&Input::Key(key), Duration::ZERO);
}

/// Types, lets the machine settle, and gives what it has printed.
fn type_in(machine: &mut Machine, keys: &str) -> String {
    keys.chars().for_each(|c| press(machine, c.into()));
    settle(machine);
    machine
        .take_text()
        .into_iter()
        .map(|paragraph| paragraph.text)
        .collect()
}

/// A first line that puts some machine code at 768.
fn poking(code: &[u8]) -> String {
    let bytes: Vec<String> = code.iter().map(u8::to_string).collect();
    format!(
        "1 FOR I = 768 TO {}: READ B: POKE I,B: NEXT: DATA {}\n",
        767 + code.len(),
        bytes.join(",")
    )
}

fn paced_seconds(listing: &str, speed: Speed) -> f64 {
    advance(&mut start(listing), speed).paced.as_secs_f64()
}

#[test]
fn every_way_of_waiting_is_waiting() {
    let poll = poking(&[0xAD, 0x00, 0xC0, 0x10, 0xFB, 0x60]) + "10 CALL 768";
    let spin = poking(&[0x4C, 0x00, 0x03]) + "10 CALL 768";
    for (listing, wait) in [
        ("10 GET A$", Wait::Key),
        ("10 CALL -756", Wait::Key),
        ("10 INPUT A", Wait::Line),
        ("10 IF PEEK(-16384) < 128 THEN 10", Wait::Poll),
        ("10 K = PEEK(49152): IF K < 128 THEN 10", Wait::Poll),
        ("10 WAIT -16384,128", Wait::Poll),
        (&poll, Wait::Poll),
        ("10 GOTO 10", Wait::Forever),
        (&spin, Wait::Forever),
    ] {
        let mut machine = start(listing);
        assert_eq!(settle(&mut machine), Status::Waiting, "{listing}");
        assert_eq!(
            (machine.waiting(), machine.line()),
            (Some(wait), Some(10)),
            "{listing}"
        );
        let before = machine.snapshot();
        settle(&mut machine);
        assert_eq!(machine.snapshot(), before, "{listing}");
        let printed = type_in(&mut machine, "1\n");
        assert_eq!(printed.contains(']'), wait != Wait::Forever, "{listing}");
    }
}

#[test]
fn a_busy_loop_runs_on_until_ctrl_c_which_jumps_the_queue() {
    let mut machine = start("10 N = N + 1: GOTO 10");
    assert_eq!(settle(&mut machine), Status::Running);
    assert_eq!(type_in(&mut machine, "AB\x03"), "\nBREAK IN 10\n]");
}

#[test]
fn a_counting_poll_runs_for_a_player_but_waits_in_a_script() {
    let listing = "10 N = N + 1: IF PEEK(-16384) < 128 THEN 10";
    assert_eq!(settle(&mut start(listing)), Status::Running);
    let unattended = Launch {
        unattended: true,
        ..Launch::default()
    };
    assert_eq!(settle(&mut launch(listing, &unattended)), Status::Waiting);
}

#[test]
fn brisk_keeps_only_what_is_seen_or_heard() {
    let sums = "10 FOR I = 1 TO 100: X = SQR(I): NEXT";
    assert!(paced_seconds(sums, Speed::Original) > 4.0);
    for listing in [
        sums,
        "10 I = I + 1: S = S + I: IF I < 500 THEN 10",
        "10 I = I + 1: IF I * I < 9000 THEN 10",
        "10 I = I + 1: IF A(I / 100) = 0 AND I < 500 THEN 10",
        "10 I = I + 7: IF I < 5000 THEN 10",
    ] {
        assert_eq!(paced_seconds(listing, Speed::Brisk), 0.0, "{listing}");
    }
    for listing in [
        "10 T = T + 1: IF T < 500 THEN 10",
        "10 T% = 500\n20 LET T% = T% - 1: REM WAIT\n30 IF T% GOTO 20",
        "10 T = T + 1: IF T > 500 THEN 30\n20 GOTO 10\n30 END",
        "10 FOR I = 1 TO 2000: NEXT",
        "10 FOR I = 1 TO 2000\n20 REM\n30 NEXT I",
        "10 FOR I = 1 TO 300: X = PEEK(-16336): NEXT",
        "10 FOR I = 1 TO 50: X = SQR(I) + PEEK(-16384): NEXT",
        "10 FOR I = 1 TO 50: X = SQR(I) + PDL(0): NEXT",
        "10 SPEED= 0: PRINT \"SLOWLY DOES IT\"",
    ] {
        let share = paced_seconds(listing, Speed::Brisk) / paced_seconds(listing, Speed::Original);
        assert!((0.95..=1.0).contains(&share), "{listing}: {share}");
        assert_eq!(paced_seconds(listing, Speed::Unlimited), 0.0);
    }
}

#[test]
fn typing_ahead_cuts_a_delay_short() {
    let mut machine = start("10 FOR I = 1 TO 2000: NEXT: GET A$: GET A$");
    press(&mut machine, Key::Return);
    assert_eq!(advance(&mut machine, Speed::Brisk).paced, Duration::ZERO);
    assert_eq!(machine.number("I"), Some(2001.0));
}

#[test]
fn a_tone_keeps_its_pitch_however_the_run_is_cut() {
    // 200 clicks, 510 cycles apart: 1 kHz for a tenth of a second.
    let tone = [
        0xA0, 200, 0xAD, 0x30, 0xC0, 0xA2, 100, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xF5, 0x60,
    ];
    for speed in [Speed::Original, Speed::Brisk] {
        let mut machine = start(&(poking(&tone) + "10 CALL 768"));
        let (mut sound, budget) = (Vec::new(), Duration::from_millis(7));
        while machine.waiting().is_none() {
            machine.advance(Budget {
                until: machine.now().after(1 << 30),
                speed,
                paced: budget,
            });
            sound.extend(machine.take_sound());
        }
        let rises: Vec<usize> = (1..sound.len())
            .filter(|&n| sound[n - 1] <= 0 && sound[n] > 0)
            .collect();
        let periods: Vec<usize> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(
            periods.len() >= 98 && periods[1..98].iter().all(|n| (47..=49).contains(n)),
            "{speed}: {periods:?}"
        );
    }
}

#[test]
fn the_key_counter_follows_the_wait_or_the_seed() {
    let counted = |unattended, seed, waited| {
        let listing = "10 POKE 78,0: POKE 79,0: GET A$: N = PEEK(78) + 256 * PEEK(79)";
        let mut machine = launch(
            listing,
            &Launch {
                unattended,
                seed,
                ..Launch::default()
            },
        );
        settle(&mut machine);
        machine.input(&Input::Key(Key::Return), Duration::from_millis(waited));
        settle(&mut machine);
        machine.number("N").unwrap()
    };
    assert_eq!(counted(false, 1, 150), 10_205.0);
    assert_eq!(counted(true, 1, 0), counted(true, 1, 0));
    assert_ne!(counted(true, 1, 0), counted(true, 2, 0));
}

#[test]
fn each_key_replaces_the_last_for_a_game_that_never_clears_the_latch() {
    let mut machine = start("10 K = PEEK(-16384): N = N + 1: GOTO 10");
    for key in ['A', 'B'] {
        type_in(&mut machine, &key.to_string());
        assert_eq!(machine.number("K"), Some(f64::from(key as u8 | 0x80)));
    }
}

#[test]
fn arrows_turn_the_paddles_of_a_program_that_reads_them() {
    let mut machine =
        start("10 X = PDL(0): Y = PDL(1): IF PEEK(-16287) < 128 THEN 10\n20 PRINT X;\" \";Y");
    for key in [Key::Left, Key::Down, Key::Down, Key::Home] {
        settle(&mut machine);
        press(&mut machine, key);
    }
    assert_eq!(type_in(&mut machine, ""), "120 144\n\n]");
}

#[test]
fn usr_can_wait_for_a_key_across_a_snapshot() {
    // RDKEY, TAY, JMP SNGFLT
    let listing = poking(&[0x20, 0x0C, 0xFD, 0xA8, 0x4C, 0x01, 0xE3])
        + "10 POKE 11,0: POKE 12,3: A(2,3) = 1000 + 2 * USR(0) - USR(0): PRINT A(2,3)";
    let (mut first, mut second) = (start(&listing), start(&listing));
    type_in(&mut first, "B");
    second.restore(&first.snapshot()).unwrap();
    assert_eq!(type_in(&mut second, "A"), "1195\n\n]");
}

#[test]
fn a_programs_own_output_hook_sees_every_character() {
    // Prints each character twice: JSR COUT1, JMP COUT1.
    let listing = poking(&[0x20, 0xF0, 0xFD, 0x4C, 0xF0, 0xFD])
        + "10 POKE 54,0: POKE 55,3: PRINT \"A\";1;: PR# 0";
    assert_eq!(type_in(&mut start(&listing), ""), "AA11\n]");
}

#[test]
fn what_the_machine_lacks_is_named_with_its_line() {
    let through_code = poking(&[0x20, 0xD0, 0xF8]) + "20 CALL 768";
    for (listing, words) in [
        (through_code.as_str(), "$F8D0"),
        ("20 CALL -151", "$FF69"),
        ("20 PR# 3: PRINT", "slot 3"),
        ("20 CALL 24576", "BRK at $6000"),
        ("20 POKE 768,128: CALL 768", "$80 at $0300"),
        ("20 SHLOAD", "cassette"),
    ] {
        let Status::Ended(Ending::Fault(reason)) = settle(&mut start(listing)) else {
            panic!("{listing}")
        };
        assert!(
            reason.starts_with("in line 20: ") && reason.contains(words),
            "{reason}"
        );
    }
}

#[test]
fn no_statement_can_run_for_ever() {
    let calls = |(name, next)| {
        format!(
            "DEF FN {name}(X) = 0{}",
            format!(" + FN {next}(X)").repeat(40)
        )
    };
    let functions = "ABCDE".chars().zip("BCDEG".chars()).map(calls);
    let tree: String = (1..)
        .zip(functions)
        .map(|(line, text)| format!("{line} {text}\n"))
        .collect();
    let hook = poking(&[0xE8, 0x4C, 0x00, 0x03]) + "20 POKE 54,0: POKE 55,3: PRINT";
    for (listing, words) in [
        (tree + "9 DEF FN G(X) = X\n20 PRINT FN A(1)", "over an hour"),
        (hook, "did not return"),
    ] {
        let status = settle(&mut start(&listing));
        assert!(
            matches!(&status, Status::Ended(Ending::Fault(reason)) if reason.contains(words)),
            "{status:?}"
        );
    }
}

#[test]
fn lines_are_edited_at_the_prompt() {
    let mut machine = start("10 A = 1\n20 B = 2\n30 C = 3");
    type_in(&mut machine, "15 print a;b;c\n20\n5 c=9\ndel 25,40\n");
    assert_eq!(
        type_in(&mut machine, "list\n"),
        "LIST\n\n5 C = 9\n10 A = 1\n15  PRINT A;B;C\n\n]"
    );
    assert_eq!(type_in(&mut machine, "run\n"), "RUN\n109\n\n]");
    assert_eq!(type_in(&mut machine, "new\nlist\n"), "NEW\n\n]LIST\n\n\n]");
}

#[test]
fn mixed_mode_has_four_rows_of_text() {
    let mut machine =
        start("10 GR: COLOR= 9: PLOT 0,0: VTAB 21: PRINT \"HELLO\": GOTO 20\n20 GOTO 20");
    settle(&mut machine);
    let Frame::Picture(picture) = machine.frame(&View::default()) else {
        panic!()
    };
    assert_eq!(
        picture.pixels[..15],
        [9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 0]
    );
    let text = picture.text.unwrap();
    assert_eq!(
        (text.top, text.grid.text().as_str()),
        (160, "HELLO\n\n\n\n")
    );
}

#[test]
fn only_flashing_text_needs_drawing_again_while_waiting() {
    for (listing, flashes) in [
        ("10 GET A$", false),
        ("10 FLASH: PRINT \"A\": GET A$", true),
    ] {
        let mut machine = start(listing);
        settle(&mut machine);
        let [Frame::Picture(off), Frame::Picture(on)] = [false, true].map(|flash| {
            machine.frame(&View {
                flash,
                ..View::default()
            })
        }) else {
            panic!()
        };
        assert_eq!(
            (off != on, on.text.as_ref().unwrap().flashes),
            (flashes, flashes)
        );
    }
}

#[test]
fn a_long_listing_is_loaded_clear_of_its_own_pictures() {
    let filler: String = (100..170)
        .map(|line| format!("{line} REM {}\n", "X".repeat(200)))
        .collect();
    for (statement, page) in [("TEXT", 8), ("HGR", 64), ("HGR: HGR2", 96)] {
        let mut machine = start(&format!(
            "10 {statement}: GOTO 900\n{filler}900 PRINT PEEK(104)"
        ));
        assert_eq!(type_in(&mut machine, ""), format!("{page}\n\n]"));
    }
}

#[test]
fn variables_can_be_read_by_name() {
    let mut machine =
        start("10 DIM A%(1,2),N$(1): A%(1,2) = -5: N$(1) = \"X\": GOLD = 2.5: T$ = \"A\" + \"B\"");
    settle(&mut machine);
    assert_eq!(
        (machine.number("GO"), machine.number("GO%")),
        (Some(2.5), None)
    );
    assert_eq!(machine.string("T$").unwrap(), "AB");
    assert_eq!(
        machine.numbers("A%").unwrap(),
        [0.0, 0.0, 0.0, 0.0, 0.0, -5.0]
    );
    assert_eq!(machine.extents("A%").unwrap(), [2, 3]);
    assert_eq!(machine.strings("N$").unwrap(), ["", "X"]);
}

#[test]
fn a_snapshot_of_another_program_is_refused() {
    let refusal = start("10 END").restore(&start("20 END").snapshot());
    assert!(matches!(refusal, Err(RestoreError::Mismatch(_))));
}
