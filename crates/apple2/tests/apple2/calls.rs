//! What machine code asks of each system: ProDOS's MLI and DOS 3.3's file manager.

use std::time::Duration;

use cresset_apple2::{
    Machine,
    disk::{File, FileSystem, FileType, Volume},
    dos,
};
use cresset_core::{Game, Input, Reply, Request, Status};

use crate::{
    dos::{disk, launch},
    play::settle,
};

const CODE: u16 = 0x300;
const PARAMETERS: u16 = 0x320;
const NAME: u16 = 0x2000;
const SECOND_NAME: u16 = 0x2100;
const BUFFER: u16 = 0x2200;
const WORK_AREA: u16 = 0x3000;

/// A machine at BASIC's prompt, whose disk has the file DATA.
struct Caller(Machine);

impl Caller {
    fn under(system: FileSystem) -> Self {
        let data = File::from_text("ONE\nTWO\n");
        let launch = launch(&[disk(system, "", &[("DATA", data)])]);
        let mut machine = dos::start(&launch).unwrap();
        settle(&mut machine);
        Self(machine)
    }

    /// Types a call of some machine code.
    fn run(&mut self, code: &[u8]) {
        self.0.poke_bytes(CODE, code);
        for key in format!("CALL {CODE}\n").chars() {
            self.0.input(&Input::Key(key.into()), Duration::ZERO);
            while settle(&mut self.0) == Status::Asking(Request::KeepDisks) {
                self.0.reply(Reply::Done);
            }
            assert_eq!(settle(&mut self.0), Status::Waiting);
        }
    }

    fn bytes(&self, at: u16, count: usize) -> &[u8] {
        &self.0.memory()[at.into()..][..count]
    }

    fn disk(&self) -> Volume {
        Volume::open(self.0.disks().remove(0).image).unwrap()
    }

    /// Puts a path where the MLI can be pointed at it, and gives that pointer.
    fn path(&mut self, at: u16, path: &str) -> [u8; 2] {
        self.0
            .poke_bytes(at, &[&[path.len() as u8], path.as_bytes()].concat());
        at.to_le_bytes()
    }

    /// Calls the MLI, and gives the error's code.
    fn mli(&mut self, call: u8, count: u8, parameters: &[&[u8]]) -> u8 {
        self.0.poke_bytes(
            PARAMETERS,
            &[vec![count], parameters.concat(), vec![0; 18]].concat(),
        );
        let [low, high] = PARAMETERS.to_le_bytes();
        self.run(&[0x20, 0x00, 0xBF, call, low, high, 0x85, 0x06, 0x60]);
        self.0.peek(6)
    }

    fn padded(&mut self, at: u16, name: &str) -> [u8; 2] {
        let name: Vec<u8> = format!("{name:30}")
            .bytes()
            .map(|byte| byte | 0x80)
            .collect();
        self.0.poke_bytes(at, &name);
        at.to_le_bytes()
    }

    /// Calls the file manager, and gives the carry and the code.
    fn manager(&mut self, x: u8, parameters: &[&[u8]]) -> (bool, u8) {
        self.0.poke_bytes(0xB5BB, &parameters.concat());
        self.0.poke_word(0xB5BB + 12, WORK_AREA);
        // LDX #x, JSR $3D6, ROL A, STA $06.
        self.run(&[0xA2, x, 0x20, 0xD6, 0x03, 0x2A, 0x85, 0x06, 0x60]);
        (self.0.peek(6) & 1 == 1, self.0.peek(0xB5BB + 10))
    }
}

#[test]
fn the_mli_makes_describes_renames_and_destroys_files() {
    let mut c = Caller::under(FileSystem::Prodos);
    let (name, second) = (c.path(NAME, "sub"), c.path(SECOND_NAME, "SUB/NEW"));
    assert_eq!(c.mli(0xC0, 7, &[&second, &[0xC3, 6, 0, 0, 1]]), 0x44);
    assert_eq!(c.mli(0xC0, 7, &[&name, &[0xC3, 0x0F, 0, 0, 0x0D]]), 0);
    assert_eq!(c.mli(0xC0, 7, &[&second, &[0xC3, 6, 0x34, 0x12, 1]]), 0);
    assert_eq!(c.mli(0xC0, 7, &[&second, &[0xC3, 6, 0, 0, 1]]), 0x47);
    assert_eq!(c.mli(0xC4, 10, &[&second]), 0);
    assert_eq!(c.bytes(PARAMETERS + 3, 7), [0xE3, 6, 0x34, 0x12, 1, 1, 0]);

    assert_eq!(c.mli(0xC6, 1, &[&name]), 0);
    assert_eq!(c.mli(0xC7, 1, &[&BUFFER.to_le_bytes()]), 0);
    assert_eq!(c.bytes(BUFFER, 11), b"\x0A/TEST/SUB/");
    let name = c.path(NAME, "NEW");
    let second = c.path(SECOND_NAME, "NEWER");
    assert_eq!(c.mli(0xC2, 2, &[&name, &second]), 0);
    assert_eq!(c.mli(0xC4, 10, &[&name]), 0x46);
    assert_eq!(c.mli(0xC3, 7, &[&second, &[0x01, 4, 9, 0]]), 0);
    let entry = c.disk().find("SUB/NEWER").unwrap();
    assert_eq!(
        (entry.kind, entry.auxiliary, entry.locked),
        (FileType::TEXT, 9, true)
    );
    assert_eq!(c.mli(0xC1, 1, &[&second]), 0x4E);
    assert_eq!(c.mli(0xC3, 7, &[&second, &[0xC3, 4, 9, 0]]), 0);
    assert_eq!(c.mli(0xC1, 1, &[&second]), 0);
    assert!(c.disk().find("SUB/NEWER").is_err());

    let (name, second) = (c.path(NAME, "/TEST"), c.path(SECOND_NAME, "/OTHER"));
    assert_eq!(c.mli(0xC4, 10, &[&name]), 0);
    let used = 280 - c.disk().space().unwrap().free as u16;
    assert_eq!(
        (c.0.peek_word(PARAMETERS + 5), c.0.peek_word(PARAMETERS + 8)),
        (280, used)
    );
    assert_eq!(c.mli(0xC2, 2, &[&name, &second]), 0);
    assert_eq!(c.disk().label().unwrap(), "OTHER");
}

#[test]
fn the_mli_moves_about_an_open_file() {
    let mut c = Caller::under(FileSystem::Prodos);
    let (name, buffer) = (c.path(NAME, "DATA"), BUFFER.to_le_bytes());
    assert_eq!(c.mli(0xC8, 3, &[&name, &[0, 0x40]]), 0);
    let file = [c.0.peek(PARAMETERS + 5)];
    assert_eq!(c.mli(0xC8, 3, &[&name, &[0, 0x44]]), 0x50);
    assert_eq!(c.mli(0xC9, 3, &[&file, &[0x7F, b'\r']]), 0);
    assert_eq!(c.mli(0xCA, 4, &[&file, &buffer, &[99, 0]]), 0);
    assert_eq!(
        (c.0.peek_word(PARAMETERS + 6), c.bytes(BUFFER, 4)),
        (4, &b"ONE\r"[..])
    );
    assert_eq!(
        (c.mli(0xCF, 2, &[&file]), c.bytes(PARAMETERS + 2, 3)),
        (0, &[4, 0, 0][..])
    );
    assert_eq!(c.mli(0xCE, 2, &[&file, &[9, 0, 0]]), 0x4D);
    assert_eq!(c.mli(0xCE, 2, &[&file, &[8, 0, 0]]), 0);
    assert_eq!(c.mli(0xCB, 4, &[&file, &buffer, &[4, 0]]), 0);
    assert_eq!(
        (c.mli(0xD1, 2, &[&file]), c.bytes(PARAMETERS + 2, 3)),
        (0, &[12, 0, 0][..])
    );
    assert_eq!(c.mli(0xD0, 2, &[&file, &[10, 0, 0]]), 0);
    assert_eq!(c.mli(0xD2, 2, &[&file, &[0, 0x50]]), 0);
    assert_eq!(
        (c.mli(0xD3, 2, &[&file]), c.0.peek_word(PARAMETERS + 2)),
        (0, 0x5000)
    );
    assert_eq!(
        [0xCD, 0xCC, 0xCC].map(|call| c.mli(call, 1, &[&file])),
        [0, 0, 0x43]
    );
    assert_eq!(c.disk().read("DATA").unwrap().text(), "ONE\nTWO\nON");
}

#[test]
fn the_mli_reaches_drives_and_blocks_and_refuses_what_it_does_not_know() {
    let mut c = Caller::under(FileSystem::Prodos);
    let buffer = BUFFER.to_le_bytes();
    assert_eq!(c.mli(0xC5, 2, &[&[0], &buffer]), 0);
    assert_eq!(
        [c.bytes(BUFFER, 5), c.bytes(BUFFER + 16, 4)],
        [&b"\x64TEST"[..], b"\xB3RAM"]
    );
    assert_eq!(c.mli(0xC5, 2, &[&[0x10], &buffer]), 0x28);
    assert_eq!(c.mli(0x80, 3, &[&[0x60], &buffer, &[2, 0]]), 0);
    assert_eq!(c.bytes(BUFFER + 4, 5), b"\xF4TEST");
    assert_eq!(c.mli(0x81, 3, &[&[0x60], &buffer, &[200, 0]]), 0);
    assert_eq!(c.disk().block(200), c.disk().block(2));
    assert_eq!(c.mli(0x80, 3, &[&[0x60], &buffer, &[0, 9]]), 0x27);
    assert_eq!((c.mli(0x40, 2, &[]), c.0.peek(PARAMETERS + 1)), (0, 1));
    assert_eq!([c.mli(0x41, 1, &[&[1]]), c.mli(0x82, 0, &[])], [0, 0]);
    assert_eq!([c.mli(0xC1, 2, &[]), c.mli(0x99, 0, &[])], [4, 1]);
    // QUIT does not come back to store a code.
    assert_eq!(c.mli(0x65, 4, &[]), 1);
}

#[test]
fn the_file_manager_reads_writes_and_manages_files() {
    const DONE: (bool, u8) = (false, 0);
    let mut c = Caller::under(FileSystem::Dos33);
    let (name, buffer) = (c.padded(NAME, "DATA"), BUFFER.to_le_bytes());
    let named = |call, kind| [call, 0, 0, 0, 0, 1, 6, kind];
    assert_eq!(c.manager(1, &[&named(1, 4), &name]), DONE);
    assert_eq!(c.0.peek(0xB5BB + 7), 0, "it is a text file");
    assert_eq!(c.manager(1, &[&[3, 4, 0, 0, 4, 0, 2, 0], &buffer]), DONE);
    assert_eq!(c.bytes(BUFFER, 2), b"TW".map(|byte| byte | 0x80));
    assert_eq!(
        (c.manager(1, &[&[3, 1]]), c.0.peek(0xB5BB + 8)),
        (DONE, b'O' | 0x80)
    );
    assert_eq!(c.manager(1, &[&[10, 0, 0, 1, 0, 0]]), DONE);
    assert_eq!(c.manager(1, &[&[3, 1]]), (true, 5));

    let name = c.padded(NAME, "MADE");
    assert_eq!(c.manager(1, &[&named(1, 4), &name]), (true, 6));
    assert_eq!(c.manager(0, &[&named(1, 4), &name]), (false, 6));
    c.0.poke_bytes(BUFFER, &[0, 3, 2, 0, 11]);
    assert_eq!(c.manager(1, &[&[4, 2, 0, 0, 0, 0, 4, 0], &buffer]), DONE);
    assert_eq!(c.manager(1, &[&[4, 1, 0, 0, 0, 0, 0, 0, 22]]), DONE);
    assert_eq!(c.manager(1, &[&[2]]), DONE);
    assert_eq!(
        c.disk().read("MADE").unwrap(),
        File::binary(0x300, [11, 22])
    );

    let codes = [7, 5, 8, 12].map(|call| c.manager(1, &[&named(call, 0), &name]));
    assert_eq!(codes, [DONE, (true, 10), DONE, DONE]);
    let second = c.padded(SECOND_NAME, "KEPT");
    assert_eq!(
        c.manager(1, &[&[9, 0], &second, &[0, 1, 6, 0], &name]),
        DONE
    );
    assert_eq!(c.manager(1, &[&named(6, 0)]), DONE);
    assert!(c.0.text_page().contains("B 002 KEPT"));
    assert_eq!(c.manager(1, &[&named(5, 0), &second]), DONE);
    assert_eq!(
        [c.manager(1, &[&[13]]), c.manager(1, &[&[3, 5]])],
        [(true, 2), (true, 3)]
    );
    assert_eq!(c.manager(1, &[&[11, 0x9D, 0, 0, 9, 1, 6]]), DONE);
    assert_eq!(
        (c.disk().files().unwrap(), c.disk().label().unwrap()),
        (vec![], "9".into())
    );
}

#[test]
fn code_that_calls_the_file_manager_finds_a_chain_of_free_buffers() {
    let code = File::binary(CODE, [0x4C, 0xD6, 0x03]);
    let greeting = "10 PRINT D$\"BLOAD CODE\": GET A$: PRINT: PRINT D$\"MAXFILES 2\"";
    let mut machine = dos::start(&launch(&[disk(
        FileSystem::Dos33,
        greeting,
        &[("CODE", code)],
    )]))
    .unwrap();
    for names in [&[0x9CD3, 0x9A80, 0x982D][..], &[0x9CD3, 0x9A80]] {
        settle(&mut machine);
        let first = machine.peek_word(u16::from(machine.peek(0x3DE)) << 8);
        let chain = std::iter::successors(Some(first), |name| Some(machine.peek_word(name + 36)));
        assert_eq!(
            chain.take_while(|&name| name != 0).collect::<Vec<_>>(),
            names
        );
        assert_eq!(
            (machine.peek(first), machine.peek_word(first + 30)),
            (0, first - 45)
        );
        machine.input(&Input::Key(' '.into()), Duration::ZERO);
    }
}
