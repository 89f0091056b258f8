//! DOS 3.3's and BASIC.SYSTEM's commands, as programs and typists use them.

use cresset_apple2::{
    Program,
    disk::{File, FileSystem, FileSystem::*, FileType, Volume},
    dos,
};
use cresset_core::{
    Ending, Key, Launch, Source, Status,
    session::{Keyframes, MemoryKeeper, STEP_BUDGET, Script, Session},
};
use proptest::{prelude::*, test_runner::RngSeed};

fn program(text: &str) -> File {
    File::applesoft(Program::parse(text.as_bytes()).unwrap().bytes())
}

/// A disk that starts this program, in which `D$` is Ctrl-D.
pub fn disk(system: FileSystem, greeting: &str, files: &[(&str, File)]) -> Volume {
    let (mut volume, name) = match system {
        Dos33 => (Volume::new_dos33().unwrap(), "HELLO"),
        Prodos => (Volume::new_prodos("TEST", 280).unwrap(), "STARTUP"),
    };
    volume
        .write(name, &program(&format!("1 D$ = CHR$(4)\n{greeting}")))
        .unwrap();
    files
        .iter()
        .for_each(|(name, file)| volume.write(name, file).unwrap());
    volume
}

pub fn launch(disks: &[Volume]) -> Launch {
    let source =
        |(n, disk): (usize, &Volume)| Source::new(format!("disk{n}"), disk.to_bytes().unwrap());
    Launch {
        sources: disks.iter().enumerate().map(source).collect(),
        unattended: true,
        ..Launch::default()
    }
}

struct Run(Session);

impl Run {
    fn launch(launch: &Launch) -> Self {
        let machine = Box::new(dos::start(launch).unwrap());
        let mut run = Self(Session::new(
            machine,
            Box::<MemoryKeeper>::default(),
            Keyframes::Sparse,
        ));
        assert!(run.0.settle(STEP_BUDGET));
        run
    }

    fn of(system: FileSystem, greeting: &str, files: &[(&str, File)]) -> Self {
        Self::launch(&launch(&[disk(system, greeting, files)]))
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.0.press(key);
        assert!(self.0.settle(STEP_BUDGET));
        self
    }

    fn enter(&mut self, line: &str) -> &mut Self {
        line.chars()
            .fold(self, |run, c| run.press(c.into()))
            .press(Key::Return)
    }

    /// The rows of the screen that are not empty or a bare prompt, joined by bars.
    fn screen(&self) -> String {
        let screen = self.0.game().screen_text().unwrap();
        let rows = screen
            .lines()
            .map(str::trim_end)
            .filter(|row| !["", "]"].contains(row));
        rows.collect::<Vec<_>>().join("|")
    }

    fn disk(&self) -> Volume {
        Volume::open(self.0.game().disks().remove(0).image).unwrap()
    }
}

fn on_both(greeting: &str, files: &[(&str, File)], screen: &str) {
    for system in [Dos33, Prodos] {
        assert_eq!(
            Run::of(system, greeting, files).screen(),
            screen,
            "{system}"
        );
    }
}

#[test]
fn sequential_files_are_written_appended_to_and_read() {
    let greeting = r#"
        10 PRINT D$"OPEN F": PRINT D$"WRITE F": PRINT "A,B": PRINT 1.5: PRINT D$"CLOSE"
        20 PRINT D$"APPEND F": PRINT D$"WRITE F": PRINT "LAST": PRINT D$"CLOSE F"
        30 PRINT D$"OPEN F": PRINT D$"READ F": INPUT A$,B$: PRINT "GOT ";B$;A$: GET C$: PRINT C$
        40 PRINT D$"POSITION F,R1": PRINT D$"READ F": INPUT L$: PRINT D$: PRINT L$;"?""#;
    on_both(greeting, &[], "GOT BA|1|LAST?");
    for system in [Dos33, Prodos] {
        assert_eq!(
            Run::of(system, greeting, &[])
                .disk()
                .read("F")
                .unwrap()
                .text(),
            "A,B\n1.5\nLAST\n"
        );
    }
}

#[test]
fn records_are_reached_in_any_order_and_an_empty_one_is_the_end_of_data() {
    let greeting = r#"
        10 PRINT D$"OPEN R,L100": FOR I = 900 TO 0 STEP -300: PRINT D$"WRITE R,R"I: PRINT "RECORD "I: NEXT
        20 PRINT D$"READ R,R600": INPUT A$: PRINT D$"READ R,R900,B7": INPUT N: PRINT A$,N
        30 PRINT D$"READ R,R450": INPUT A$"#;
    on_both(greeting, &[], "RECORD 600      900|END OF DATA|BREAK IN 30");
}

#[test]
fn each_failure_has_its_systems_code() {
    let files = [
        ("B", File::binary(0x300, [0x60])),
        ("T", File::from_text("X\n")),
        ("BIG", File::binary(0, vec![1; 60_000])),
    ];
    let cases = [
        ("LOAD NOTHING", 6, 6),
        ("BLOAD T", 13, 13),
        ("RUN B", 13, 13),
        ("OPEN B", 13, 13),
        ("FROBNICATE", 11, 16),
        ("BLOAD B,S8", 2, 2),
        ("BLOAD B,D2", 8, 8),
        ("BLOAD B,S1", 8, 3),
        ("BLOAD B,V7", 7, 0),
        ("BLOAD B,R1", 11, 11),
        ("BSAVE NEW,A$300", 11, 11),
        ("LOCK B\":PRINT D$\"DELETE B", 10, 10),
        ("LOCK T\":PRINT D$\"OPEN T\":PRINT D$\"WRITE T", 10, 10),
        ("READ T", 0, 18),
        ("RENAME B,T", 0, 19),
        ("OPEN T\":PRINT D$\"OPEN T", 0, 20),
        (
            "OPEN A1\":PRINT D$\"OPEN A2\":PRINT D$\"OPEN A3\":PRINT D$\"OPEN A4",
            12,
            0,
        ),
        ("BLOAD B,A$BF00", 0, 12),
        (
            "BSAVE F,A0,L32000\":PRINT D$\"BSAVE G,A0,L32000\":PRINT D$\"BSAVE H,A0,L32000",
            9,
            9,
        ),
        ("INT", 1, 16),
    ];
    for (command, dos33, prodos) in cases {
        let greeting = format!(
            "10 ONERR GOTO 30\n20 PRINT D$\"{command}\": PRINT D$: PRINT 0: END\n30 PRINT PEEK(222)"
        );
        for (system, code) in [(Dos33, dos33), (Prodos, prodos)] {
            assert_eq!(
                Run::of(system, &greeting, &files).screen(),
                code.to_string(),
                "{system}: {command}"
            );
        }
    }
}

#[test]
fn programs_and_memory_are_saved_loaded_and_run() {
    // LDA #'*', JMP COUT.
    let files = [
        ("STAR", File::binary(0x300, [0xA9, 0xAA, 0x4C, 0xED, 0xFD])),
        ("NEXT", program("5 PRINT \"NEXT\";A")),
    ];
    let greeting = r#"
        10 A = 7: PRINT D$"BRUN STAR": PRINT: PRINT D$"BSAVE COPY,A768,L$5": PRINT D$"BLOAD COPY,A$2000"
        20 PRINT PEEK(8193): PRINT D$"RUN NEXT""#;
    on_both(greeting, &files, "*|170|NEXT0");
    for system in [Dos33, Prodos] {
        let mut run = Run::of(system, "", &[]);
        run.enter("NEW")
            .enter("10 PRINT 6 * 7")
            .enter("SAVE SUM")
            .enter("NEW")
            .enter("RENAME SUM,ANSWER");
        run.enter("HOME")
            .enter("run ANSWER")
            .enter("OPEN X")
            .enter("INTEREST = 5: ? INTEREST");
        let screen = run.screen();
        assert!(
            screen.contains("|42|") && screen.contains("NOT DIRECT COMMAND"),
            "{screen}"
        );
        assert_eq!(
            run.disk().read("ANSWER").unwrap(),
            program("10 PRINT 6 * 7")
        );
    }
}

#[test]
fn exec_types_a_file_at_the_prompt() {
    let script = File::from_text("NEW\n10 INPUT N: PRINT N * 2\nSAVE MADE\nHOME\nRUN\n21\n");
    for system in [Dos33, Prodos] {
        let run = Run::of(
            system,
            "10 PRINT D$\"EXEC SCRIPT\"",
            &[("SCRIPT", script.clone())],
        );
        assert!(run.screen().contains("42"), "{}", run.screen());
        assert_eq!(run.disk().find("MADE").unwrap().kind, FileType::APPLESOFT);
    }
}

#[test]
fn chain_and_store_keep_variables_whose_text_was_in_the_program() {
    let second = program(
        "10 PRINT \"SKIPPED\"\n20 PRINT A$;B$(2);N%(1);X: CLEAR: PRINT CHR$(4)\"RESTORE V\": PRINT A$;B$(2);X",
    );
    let greeting = r#"10 A$ = "LIT": B$(2) = "ER" + "AL": N%(1) = 3: X = .5: PRINT D$"STORE V": X = 9: PRINT D$"CHAIN TWO,@20""#;
    assert_eq!(
        Run::of(Prodos, greeting, &[("TWO", second)]).screen(),
        "LITERAL39|LITERAL.5"
    );
}

#[test]
fn prodos_directories_are_made_entered_and_read_line_by_line() {
    let greeting = r#"
        10 PRINT D$"CREATE SUB": PRINT D$"PREFIX SUB": PRINT D$"BSAVE PIC,A$2000,E$20FF": PRINT D$"PREFIX": INPUT P$
        20 PRINT D$"OPEN "P$",TDIR": PRINT D$"READ "P$: INPUT N$: INPUT H$: INPUT E$: INPUT L$: PRINT D$"CLOSE"
        30 PRINT P$: PRINT N$;LEN(E$);LEN(L$): PRINT LEFT$(L$,20): PRINT RIGHT$(L$,11)
        40 PRINT D$"PREFIX /TEST": PRINT D$"BSAVE /RAM/X,A768,L1": PRINT D$"DELETE SUB""#;
    let screen = "/TEST/SUB/|SUB079| PIC             BIN|256 A=$2000|FILE LOCKED|BREAK IN 40";
    assert_eq!(Run::of(Prodos, greeting, &[]).screen(), screen);
}

#[test]
fn a_long_dos_catalogue_waits_for_a_key_and_a_disk_with_no_greeting_shows_its_own() {
    let mut volume = Volume::new_dos33().unwrap();
    (0..25).for_each(|n| {
        volume
            .write(&format!("FILE {n}"), &File::from_text("X\n"))
            .unwrap()
    });
    let mut run = Run::launch(&launch(&[volume]));
    assert!(
        run.screen().starts_with("DISK VOLUME 254| T 002 FILE 0|")
            && run.screen().ends_with("FILE 17")
    );
    assert!(run.press(Key::Char(' ')).screen().ends_with("FILE 24"));
}

#[test]
fn mon_shows_commands_and_maxfiles_moves_himem() {
    let greeting = r#"10 PRINT D$"MAXFILES 1": D$ = CHR$(4): PRINT D$"MON C": PRINT D$"NOMON C": PRINT D$"VERIFY HELLO": PRINT PEEK(115) + 256 * PEEK(116)"#;
    assert_eq!(Run::of(Dos33, greeting, &[]).screen(), "NOMON C|39590");
}

#[test]
fn init_makes_a_disk_that_boots_the_program_and_fp_forgets_it() {
    let mut run = Run::of(Dos33, "", &[("OLD", File::from_text("X\n"))]);
    run.enter("NEW")
        .enter("10 PRINT \"FRESH\"")
        .enter("INIT HI THERE,V7");
    let made = run.disk();
    let names: Vec<_> = made
        .files()
        .unwrap()
        .into_iter()
        .map(|entry| entry.path)
        .collect();
    assert_eq!(
        (names, made.label().unwrap()),
        (vec!["HI THERE".into()], "7".into())
    );
    assert_eq!(made.space().unwrap().free, 496 - 2);
    assert_eq!(Run::launch(&launch(&[made])).screen(), "FRESH");

    run.enter("MAXFILES 1")
        .enter("A = 5")
        .enter("FP")
        .enter("HOME");
    run.enter("LIST").enter("? A;PEEK(116)");
    assert_eq!(run.screen(), "]LIST|]? A;PEEK(116)|0150");
}

#[test]
fn machine_code_reads_files_through_the_mli_and_sectors_through_rwts() {
    let call = |number: u8, parameters: u8| [0x20, 0x00, 0xBF, number, parameters, 0x03];
    // OPEN, READ, READ again at the end, keep the code, CLOSE.
    let mut code = [call(0xC8, 0x40), call(0xCA, 0x50), call(0xCA, 0x50)].concat();
    code.extend([&[0x85, 0x06][..], &call(0xCC, 0x60), &[0x60]].concat());
    for (at, bytes) in [
        (0x40, &[3, 0x70, 3, 0, 0x40][..]),
        (0x50, &[4, 1, 0, 0x20, 99]),
        (0x60, &[1, 0]),
        (0x70, b"\x04data"),
    ] {
        code.resize(at, 0);
        code.extend(bytes);
    }
    let files = [
        ("CODE", File::binary(0x300, code)),
        ("DATA", File::binary(0, [11, 22])),
    ];
    let greeting = r#"10 PRINT D$"-CODE": PRINT PEEK(8193);" ";PEEK(6);" ";PEEK(48896): PRINT D$"DELETE DATA""#;
    assert_eq!(Run::of(Prodos, greeting, &files).screen(), "22 76 76");

    // JSR $3E3, JMP $3D9: track 17, sector 0, to $2000.
    let files = [(
        "CODE",
        File::binary(0x300, [0x20, 0xE3, 0x03, 0x4C, 0xD9, 0x03]),
    )];
    let greeting =
        r#"10 POKE 47085,0: POKE 47088,0: POKE 47089,32: PRINT D$"BRUN CODE": PRINT PEEK(8198)"#;
    assert_eq!(Run::of(Dos33, greeting, &files).screen(), "254");
}

#[test]
fn a_second_disk_is_in_drive_two_and_can_be_swapped_in() {
    let first = disk(
        Dos33,
        r#"10 PRINT D$"VERIFY OTHER,D2": PRINT D$"VERIFY HELLO,D1": GET A$: PRINT: PRINT D$"RUN OTHER""#,
        &[],
    );
    let mut second = Volume::new_dos33().unwrap();
    second
        .write("OTHER", &program("10 PRINT \"SIDE B\""))
        .unwrap();
    let mut run = Run::launch(&launch(&[second, first]));
    assert_eq!(
        run.press(Key::PageDown).press(Key::Char(' ')).screen(),
        "SIDE B"
    );
}

#[test]
fn a_snapshot_takes_back_what_was_written() {
    let mut run = Run::of(
        Dos33,
        r#"10 PRINT D$"OPEN F": PRINT D$"WRITE F": PRINT "X": PRINT D$: GET A$: PRINT: PRINT D$"DELETE F""#,
        &[],
    );
    run.0.save("before").unwrap();
    assert!(run.press(Key::Return).disk().find("F").is_err());
    run.0.load("before").unwrap();
    assert_eq!(run.disk().read("F").unwrap().text(), "X\n");
}

#[test]
fn what_needs_a_full_emulator_is_told_so() {
    let mut integer = Volume::new_dos33().unwrap();
    integer
        .write(
            "HELLO",
            &File {
                kind: FileType::INTEGER,
                ..File::binary(0, [1])
            },
        )
        .unwrap();
    let mut system = Volume::new_prodos("APP", 280).unwrap();
    system
        .write(
            "APP.SYSTEM",
            &File {
                kind: FileType::SYSTEM,
                ..File::binary(0x2000, [0x60])
            },
        )
        .unwrap();
    for volume in [integer, system] {
        let error = dos::start(&launch(&[volume])).err().unwrap();
        assert!(
            error.to_string().contains("needs a full emulator"),
            "{error}"
        );
    }
    let run = Run::of(Dos33, "10 CALL 45000", &[]);
    assert!(
        matches!(run.0.status(), Status::Ended(Ending::Fault(why)) if why.contains("AFC8")),
        "{:?}",
        run.0.status()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    /// No run of commands, sensible or not, panics or leaves the disk's catalogue unreadable.
    #[test]
    fn any_commands_leave_a_sound_disk(
        prodos: bool,
        commands in prop::collection::vec(
            "(OPEN|READ|WRITE|APPEND|CLOSE|POSITION|DELETE|RENAME|LOCK|UNLOCK|CREATE|PREFIX|BSAVE|SAVE|STORE|VERIFY|FLUSH|CAT) ?\
             (A|B|A/B|/RAM/A|/|)(,B)?(,[ABDEFLRSTV]\\$?[0-9]{0,5}){0,2}",
            1..25,
        ),
    ) {
        let lines = commands.iter().zip(10..).map(|(command, n)| format!("{} ONERR GOTO {}\n{} PRINT D$\"{command}\": PRINT \"TEXT\"\n", 2 * n, 2 * n + 2, 2 * n + 1));
        let greeting = lines.collect::<String>() + &format!("{} END", 2 * commands.len() + 20);
        let run = Run::of(if prodos { Prodos } else { Dos33 }, &greeting, &[]);
        prop_assert!(!matches!(run.0.status(), Status::Ended(Ending::Fault(_))), "{:?}", run.0.status());
        prop_assert!(run.disk().files().is_ok());
    }
}

#[test]
#[ignore = "needs CRESSET_EAMON_DISK"]
fn eamon_by_hand_goes_from_the_main_hall_through_the_beginners_cave_and_back() {
    let image = std::fs::read(std::env::var("CRESSET_EAMON_DISK").unwrap()).unwrap();
    let mut run = Run::launch(&Launch {
        sources: vec![Source::new("eamon", image)],
        ..launch(&[])
    });
    let script = Script::parse(include_str!("eamon.keys")).unwrap();
    script
        .run(&mut run.0, |_| {})
        .unwrap_or_else(|error| panic!("line {}: {error}\n{}", error.line, run.screen()));
}

#[test]
fn init_ends_the_exec_file_that_it_erases() {
    let mut run = Run::of(Dos33, "", &[("JOB", File::from_text("INIT HI\n"))]);
    run.enter("EXEC JOB").enter("HOME").enter("PRINT 6 * 7");
    assert!(run.screen().contains("42"), "{}", run.screen());
    assert!(run.disk().sector(17, 0).is_ok() && run.disk().sector(17, 16).is_err());
}
