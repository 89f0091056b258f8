//! Programs whose results were recorded from an Apple II+.

use std::{fs, path::PathBuf};

use cresset_apple2::{CYCLES_PER_SECOND, Machine, Outcome, Program};
use cresset_core::Game;
use sha2::{Digest, Sha256};

fn file(case: &str, extension: &str) -> Option<Vec<u8>> {
    fs::read(
        PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cases/{case}.{extension}")),
    )
    .ok()
}

/// Each case's name, and its cycles on the real machine.
pub fn cases() -> Vec<(&'static str, u64)> {
    let rows = include_str!("../cycles.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split_once('\t').unwrap());
    let cases: Vec<_> = rows
        .map(|(name, cycles)| (name, cycles.parse().unwrap()))
        .collect();
    assert_eq!(cases.len(), 122);
    cases
}

pub fn start(case: &str) -> Machine {
    let program = Program::parse(&file(case, "bas").unwrap()).unwrap();
    Machine::for_batch(&program, &file(case, "in").unwrap_or_default())
}

#[test]
fn every_case_matches_byte_for_byte() {
    let mut failures = Vec::new();
    for (case, cycles) in cases() {
        let mut machine = start(case);
        let outcome = machine.run_batch(10 * cycles);
        if outcome != Outcome::Finished {
            failures.push(format!("{case}: {outcome:?}"));
        }
        let results = [
            ("out", machine.take_output()),
            ("screen", machine.text_page().into_bytes()),
            ("hgr", machine.hires_page().to_vec()),
            (
                "hgr.sha256",
                format!("{}\n", hex::encode(Sha256::digest(machine.hires_page()))).into_bytes(),
            ),
        ];
        for (extension, got) in results {
            let Some(wanted) = file(case, extension).filter(|wanted| *wanted != got) else {
                continue;
            };
            let same = wanted.iter().zip(&got).take_while(|(a, b)| a == b).count();
            let near = |bytes: &[u8]| {
                bytes
                    .iter()
                    .skip(same.saturating_sub(30))
                    .take(70)
                    .copied()
                    .collect::<Vec<_>>()
            };
            let (wanted, got) = (near(&wanted), near(&got));
            failures.push(format!(
                "{case}.{extension} at {same}:\n  {}\n  {}",
                wanted.escape_ascii(),
                got.escape_ascii()
            ));
        }
    }
    assert!(
        failures.is_empty(),
        "wanted, then got:\n{}",
        failures.join("\n")
    );
}

#[test]
fn cases_over_a_second_take_their_real_time_within_a_quarter() {
    let mut far = Vec::new();
    for (case, cycles) in cases() {
        let mut machine = start(case);
        machine.run_batch(10 * cycles);
        let ratio = machine.now().0 as f64 / cycles as f64;
        println!("{case} {cycles} {ratio:.2}");
        if cycles > CYCLES_PER_SECOND && !(0.75..=1.25).contains(&ratio) {
            far.push((case, ratio));
        }
    }
    assert_eq!(far, []);
}
