//! A saved game goes on in an edited listing.

use std::time::Duration;

use cresset_apple2::{CYCLES_PER_SECOND, Machine, Program};
use cresset_core::{Budget, Game, Input, Launch};

const GAME: &str = r#"10 DEF FN D(X) = X * 2: DIM N$(2), T(2)
20 ONERR GOTO 900
30 N$(1) = "ASH": W$ = "ELM": READ A
40 FOR I = 1 TO 2
50 GOSUB 500: T(I) = K: NEXT
60 READ B: PRINT N$(1); W$; A; B; T(1); T(2); FN D(4); "DONE"
70 PRINT 1 / 0
80 DATA 7,8
500 WAITING
510 RETURN
900 PRINT "CAUGHT""#;

const WAITS: [&str; 5] = [
    "INPUT K",
    "GET K$: K = VAL(K$): GET K$",
    "PRINT \"?\";: INPUT \"NUMBER\";K",
    "K = PEEK(49152): ON K < 128 GOTO 500: POKE 49168,0: K = K - 176: GET K$",
    "WAIT 49152,128: K = PEEK(49152) - 176: POKE 49168,0: GET K$",
];

fn start(listing: &str) -> Machine {
    Machine::with_program(
        &Program::parse(listing.as_bytes()).unwrap(),
        &Launch::default(),
    )
}

fn type_in(machine: &mut Machine, keys: &str) -> String {
    let settle = |machine: &mut Machine| {
        machine.advance(Budget::flat_out(
            machine.now().after(60 * CYCLES_PER_SECOND),
        ))
    };
    settle(machine);
    for key in keys.chars() {
        machine.input(&Input::Key(key.into()), Duration::ZERO);
        settle(machine);
    }
    machine.text_page()
}

fn carried(old: &str, keys: &str, new: &str) -> Result<Machine, String> {
    let (mut before, mut after) = (start(old), start(new));
    type_in(&mut before, keys);
    after
        .restore(&before.snapshot())
        .map_err(|error| error.to_string())?;
    Ok(after)
}

#[test]
fn it_goes_on_as_if_the_edit_had_always_been_there() {
    for wait in WAITS {
        let old = GAME.replace("WAITING", wait);
        for new in [
            old.replace("DONE", "FINISHED"),
            old.replace("DONE", ""),
            format!(
                "{old}\n5 REM {}\n499 STOP\n505 K = K + 0",
                "LONG ".repeat(40)
            ),
            old.replace("X * 2", "X * 25").replace("7,8", "7,888"),
            old.replace("40 FOR", "40 Z = 0: FOR")
                .replace("K: NEXT", "K: Z = 1: NEXT"),
        ] {
            let wanted = type_in(&mut start(&new), "3\n4\n");
            assert!(
                wanted.contains("ASHELM78") && wanted.contains("CAUGHT"),
                "{wanted}"
            );
            let mut machine = carried(&old, "3\n", &new).unwrap();
            assert_eq!(type_in(&mut machine, "4\n"), wanted, "{new}");
        }
    }
}

#[test]
fn an_edit_where_the_program_stands_is_refused_by_its_line() {
    let old = GAME.replace("WAITING", "GET K");
    for (new, reason) in [
        (old.replace("GET K", "INPUT K"), "line 500"),
        (old.replace("500 GET", "501 GET"), "line 500"),
        (
            old.replace("50 GOSUB 500: T(I) = K: NEXT", "50 NEXT"),
            "line 50,",
        ),
    ] {
        let refusal = carried(&old, "", &new).err().unwrap();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert!(
        carried("10 END", "", "10 STOP")
            .err()
            .unwrap()
            .contains("had stopped")
    );
}
