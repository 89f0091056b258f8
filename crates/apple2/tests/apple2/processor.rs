//! The 6502 on its own.

use cresset_apple2::{
    Machine,
    cpu::{Bus, Cpu, Exit},
};

struct Flat(Vec<u8>);

impl Bus for Flat {
    fn fetch(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn read(&mut self, address: u16, _now: u64) -> u8 {
        self.fetch(address)
    }

    fn write(&mut self, address: u16, value: u8, _now: u64) {
        self.0[usize::from(address)] = value;
    }

    fn stops(&self, _pc: u16, now: u64) -> bool {
        now > 200_000_000
    }
}

/// `bin_files/6502_functional_test.bin` of github.com/Klaus2m5/6502_65C02_functional_tests. It
/// jumps on the spot at the first fault, or at `$3469` if there is none.
#[test]
#[ignore = "needs CRESSET_6502_TEST"]
fn passes_klaus_dormanns_functional_test_by_hand() {
    let image =
        std::fs::read(std::env::var_os("CRESSET_6502_TEST").expect("CRESSET_6502_TEST")).unwrap();
    let (mut cpu, mut clock) = (
        Cpu {
            pc: 0x400,
            ..Cpu::default()
        },
        0,
    );
    let exit = cpu.run(&mut Flat(image), &mut clock);
    println!("{clock} cycles");
    assert_eq!((exit, cpu.pc), (Exit::Stuck, 0x3469));
}

#[test]
fn instructions_take_their_documented_cycles() {
    const RTS: u64 = 6;
    for (code, cycles) in [
        (&[0xA9, 0][..], 2),                        // LDA #
        (&[0xB5, 0], 4),                            // LDA zp,X
        (&[0xA2, 1, 0xBD, 0x00, 0x60], 2 + 4),      // LDA abs,X
        (&[0xA2, 1, 0xBD, 0xFF, 0x60], 2 + 5),      // across a page
        (&[0x9D, 0x00, 0x60], 5),                   // STA abs,X
        (&[0xFE, 0x00, 0x60], 7),                   // INC abs,X
        (&[0xA1, 6, 0xB1, 6, 0xE6, 6], 6 + 5 + 5),  // LDA (zp,X), LDA (zp),Y, INC zp
        (&[0x48, 0x68, 0x08, 0x28], 3 + 4 + 3 + 4), // the stack
        (&[0x18, 0xB0, 0, 0x90, 0], 2 + 2 + 3),     // branches
        (&[0x4C, 3, 3], 3),                         // JMP
        (&[0xA9, 10, 0x20, 0xA8, 0xFC], 2 + 398),   // the monitor's delay
    ] {
        let mut machine = Machine::new();
        machine.poke_bytes(0x300, &[code, &[0x60]].concat());
        assert_eq!(
            machine.call(0x300, 1000).unwrap().cycles,
            cycles + RTS,
            "{code:02X?}"
        );
    }
}

#[test]
fn decimal_sums_and_differences_are_right_for_every_pair() {
    let decimal = |n: u8| n / 10 * 16 + n % 10;
    for (a, b) in (0..100).flat_map(|a| (0..100).map(move |b| (a, b))) {
        // SED, CLC, LDA, ADC, TAX, SEC, LDA, SBC, and a jump on the spot.
        let code = [
            0xF8,
            0x18,
            0xA9,
            decimal(a),
            0x69,
            decimal(b),
            0xAA,
            0x38,
            0xA9,
            decimal(a),
            0xE9,
            decimal(b),
            0x4C,
            12,
            0,
        ];
        let mut cpu = Cpu::default();
        cpu.run(&mut Flat(code.to_vec()), &mut 0);
        assert_eq!(
            (cpu.x, cpu.a, cpu.p & 1 == 1),
            (decimal((a + b) % 100), decimal((100 + a - b) % 100), a >= b)
        );
    }
}
