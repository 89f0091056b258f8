//! Things that programs of the day did to the interpreter, beyond the recorded cases.

use cresset_apple2::{Machine, Outcome, Program};

/// Runs a program with some machine code at 768, and gives what it prints.
fn run(code: &[u8], listing: &str) -> String {
    let mut machine = Machine::for_batch(&Program::parse(listing.as_bytes()).unwrap(), b"");
    machine.poke_bytes(768, code);
    assert_eq!(machine.run_batch(100_000_000), Outcome::Finished);
    String::from_utf8(machine.take_output()).unwrap()
}

fn calls(routines: &[u16]) -> Vec<u8> {
    routines
        .iter()
        .flat_map(|routine| [0x20, *routine as u8, (routine >> 8) as u8])
        .collect()
}

#[test]
fn the_machine_can_be_identified() {
    assert_eq!(
        run(
            &[],
            "10 PRINT PEEK(-1101);\" \";PEEK(-1250);\" \";PEEK(-8192)"
        ),
        "234 173 76\n"
    );
}

#[test]
fn the_last_variable_used_can_be_found() {
    let listing = "10 A$ = \"ABC\": P = 0: A$ = A$: POKE 6,PEEK(131): POKE 7,PEEK(132)\n\
                   20 P = PEEK(6) + 256 * PEEK(7): POKE P,2: PRINT A$";
    assert_eq!(run(&[], listing), "AB\n");
}

#[test]
fn machine_code_can_be_entered_through_the_monitor() {
    for way_back in ["D823G", "D9C6G", "D7D2G"] {
        let listing = format!(
            "10 A$ = \"310:A9 C1 4C ED FD N 300<310.314M {way_back}\"\n\
             20 FOR I = 1 TO LEN(A$): POKE 511 + I,ASC(MID$(A$,I)) + 128: NEXT: POKE 72,0: CALL -144\n\
             30 CALL 768"
        );
        assert_eq!(run(&[], &listing), "A");
    }
}

#[test]
fn machine_code_can_take_and_give_numbers() {
    // CHKCOM, PTRGET, keep the address; CHKCOM, FRMNUM, times it and plus it; store it there.
    let variable = [0xA5, 6, 0xA4, 7];
    let code = [
        &calls(&[0xDEBE, 0xDFE3])[..],
        &[0x85, 6, 0x84, 7],
        &calls(&[0xDEBE, 0xDD67]),
        &variable,
        &calls(&[0xE97F]),
        &variable,
        &calls(&[0xE7BE]),
        &[0xA6, 6, 0xA4, 7, 0x4C, 0x2B, 0xEB],
    ];
    assert_eq!(
        run(
            &code.concat(),
            "10 A(2) = 1.5: CALL 768,A(1 + 1),3 + 4: PRINT A(2)"
        ),
        "12\n"
    );
}

#[test]
fn machine_code_can_take_a_string() {
    // CHKOPN, FRMEVL, FRESTR; print the last character; CHKCLS.
    let code = [
        &calls(&[0xDEBB, 0xDD7B, 0xE5FD])[..],
        &[0xA8, 0x88, 0xB1, 0x5E],
        &calls(&[0xDB5C, 0xDEB8]),
        &[0x60],
    ];
    let listing = "10 POKE 1014,0: POKE 1015,3: FOR I = 1 TO 5: & (\"X\" + STR$(I)): NEXT";
    assert_eq!(run(&code.concat(), listing), "12345");
}

#[test]
fn the_stack_can_be_emptied() {
    assert_eq!(
        run(
            &[],
            "10 N = N + 1: CALL -10621: IF N < 99 THEN GOSUB 10\n20 PRINT N"
        ),
        "99\n"
    );
}

#[test]
fn a_program_that_grows_into_the_picture_is_wiped_by_hgr() {
    let filler: String = (100..140)
        .map(|line| format!("{line} REM {}\n", "X".repeat(200)))
        .collect();
    let listing = format!("10 GOSUB 900: HGR: GOSUB 900\n{filler}900 PRINT 1: RETURN");
    assert_eq!(
        run(&[], &listing),
        "1\n\n?UNDEF'D STATEMENT ERROR\x07 IN 10"
    );
}

#[test]
fn usr_can_read_arguments_after_its_bracket() {
    // CHKCOM, GETBYT, the byte from X to Y, and SNGFLT.
    let code = [calls(&[0xDEBE, 0xE6F8]), vec![0x8A, 0xA8, 0x4C, 0x01, 0xE3]].concat();
    let listing = "10 POKE 11,0: POKE 12,3: A = USR(0),6 * 7: PRINT A";
    assert_eq!(run(&code, listing), "42\n");
}

#[test]
fn the_monitor_knows_the_length_of_an_instruction() {
    // LDA #opcode, INSDS2.
    let code = [0xA9, 0, 0x4C, 0x8E, 0xF8];
    let listing = "10 FOR I = 1 TO 9: READ N: POKE 769,N: CALL 768: PRINT PEEK(47);: NEXT\n\
                   20 DATA 96,10,152, 169,208,177, 32,185,108";
    assert_eq!(run(&code, listing).trim_end(), "000111222");
}
