//! The machine in process. Each program's `.out` is what it must print.

use cresset_apple2::{Machine, Outcome, Program};
use cresset_core::{Game, View};
use divan::{Bencher, counter::ItemsCount};

fn main() {
    divan::main();
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/benches/programs/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn run(listing: &[u8]) -> Machine {
    let mut machine = Machine::for_batch(&Program::parse(listing).unwrap(), b"");
    assert_eq!(machine.run_batch(u64::MAX), Outcome::Finished);
    machine
}

#[divan::bench(args = ["float_loop", "sieve", "strings", "variables", "lines", "gosub", "sort"], sample_count = 30)]
fn program(bencher: Bencher, name: &str) {
    let (listing, wanted) = (file(&format!("{name}.bas")), file(&format!("{name}.out")));
    bencher.bench(|| assert_eq!(run(&listing).take_output(), wanted));
}

/// Items are cycles. The code merges one hi-res page into the other, as a painter of sprites does.
#[divan::bench]
fn processor(bencher: Bencher) {
    #[rustfmt::skip]
    let code = [
        0xA9, 0x20, 0x85, 0x07, 0x0A, 0x85, 0x09, 0xAA, // LDA #$20, STA 7, ASL, STA 9, TAX
        0xB1, 0x06, 0x29, 0x7F, 0x51, 0x08, 0x69, 0x03, // LDA (6),Y, AND #$7F, EOR (8),Y, ADC #3
        0x91, 0x06, 0xC8, 0xD0, 0xF3,                   // STA (6),Y, INY, BNE
        0xE6, 0x07, 0xE6, 0x09, 0xCA, 0xD0, 0xEC, 0x60, // INC 7, INC 9, DEX, BNE, RTS
    ];
    let mut machine = Machine::new();
    machine.poke_bytes(0x300, &code);
    let mut call = || machine.call(0x300, u64::MAX).unwrap().cycles;
    bencher.counter(ItemsCount::new(call())).bench_local(call);
}

#[divan::bench]
fn snapshot(bencher: Bencher) {
    let machine = run(&file("strings.bas"));
    bencher.bench_local(|| machine.snapshot());
}

#[divan::bench]
fn restore(bencher: Bencher) {
    let mut machine = run(&file("strings.bas"));
    let snapshot = machine.snapshot();
    bencher.bench_local(|| machine.restore(&snapshot).unwrap());
}

#[divan::bench(args = ["TEXT", "GR", "HGR"])]
fn frame(bencher: Bencher, mode: &str) {
    let machine = run(format!("10 {mode}").as_bytes());
    bencher.bench_local(|| machine.frame(&View::default()));
}
