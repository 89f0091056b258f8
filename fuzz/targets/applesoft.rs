//! An Applesoft program, as a listing or tokenised.
#![no_main]

use cresset_apple2::{Machine, Program};

/// The programs of the test cases, and every tenth of them tokenised.
fn seeds() -> Vec<Vec<u8>> {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/apple2/tests/cases");
    let paths = std::fs::read_dir(cases)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let listings = paths.filter(|path| path.extension().is_some_and(|found| found == "bas"));
    let listings: Vec<_> = listings.map(|path| std::fs::read(path).unwrap()).collect();
    let tokenised = listings
        .iter()
        .step_by(10)
        .map(|text| Program::parse(text).unwrap().bytes().to_vec());
    [tokenised.collect(), listings].concat()
}

libfuzzer_sys::fuzz_target!(init: cresset_fuzz::sow(seeds()), |bytes: &[u8]| {
    if let Ok(program) = Program::parse(bytes) {
        Machine::for_batch(&program, b"1\nA,2\nLIST\n").run_batch(1_000_000);
    }
});
