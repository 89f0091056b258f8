//! An Applesoft program, as a listing or tokenised. The test cases make a good corpus.
#![no_main]

use cresset_apple2::{Machine, Program};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(program) = Program::parse(bytes) {
        Machine::for_batch(&program, b"1\nA,2\nLIST\n").run_batch(1_000_000);
    }
});
