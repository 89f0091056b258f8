//! Each short cut gives what the long way does.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::basic::Reader;

/// Mantissas with many zero bytes, where the short cuts end.
fn mantissa() -> impl Strategy<Value = u64> {
    let byte = || prop_oneof![Just(0), Just(0xFF), Just(0x80), any::<u8>()];
    [byte(), byte(), byte(), byte()].prop_map(|bytes| u32::from_be_bytes(bytes).into())
}

fn stored() -> impl Strategy<Value = u64> {
    (prop_oneof![Just(0), 0x78..0xA4_u64], mantissa())
        .prop_map(|(exponent, bits)| exponent << 32 | bits)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1977),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_product_is_what_it_is_a_byte_at_a_time(left in mantissa(), right in mantissa(), guard: u8) {
        let [left, right] = [left, right].map(|bits| Float::stored(0x80 << 32 | bits).abs());
        let right = Float(right.0 | u64::from(guard));
        let slow = multiply_by_bytes(left.mantissa() >> 8, right.mantissa());
        assert_eq!(left.multiply(right), Ok(Float::normalised(0, 0x80, slow)));
    }

    #[test]
    fn a_quick_step_is_an_ordinary_sum(old in stored(), size in stored(), limit in stored(), down: bool) {
        if let Some(new) = Float::quick_step(old, size, if down { -1 } else { 1 }, limit) {
            let step = Float::stored(size).abs();
            let sum = Float::stored(old).add(if down { step.negated() } else { step }).unwrap().round().unwrap();
            assert_eq!((new, limit.cmp(&new)), (sum.to_stored(), Float::stored(limit).compare(sum)));
        }
    }

    #[test]
    fn nine_digits_are_exact_through_repeated_tens(whole in 1..1_000_000_000_i32, shift in 0..30_u32) {
        let whole = (whole >> shift).max(1);
        let digits = whole.to_string();
        let slow = digits.bytes().fold(Float::ZERO, |sum, digit| {
            let tens = sum.times_ten().unwrap().round().unwrap();
            tens.add(Float::from_integer((digit - b'0').into())).unwrap()
        });
        assert_eq!(Float::parse(&mut Reader::over(digits.as_bytes())).unwrap().value, slow);
        // The least guard bit keeps it from the short cut, and changes no digit.
        let [mut quick, mut long] = [Vec::new(), Vec::new()];
        assert_eq!(slow.format(&mut quick), Float(slow.0 | 1).format(&mut long));
        assert_eq!((&quick[..], &long[..]), (digits.as_bytes(), digits.as_bytes()));
    }
}
