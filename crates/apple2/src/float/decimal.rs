//! Numbers to and from their digits, by the same repeated tens as the original, errors and all.

use std::cmp::Ordering;

use super::{Float, Outcome};
use crate::basic::{Error, Reader, cost, token};

/// A number read from text, and the cycles that reading it takes.
pub(crate) struct Parsed {
    pub value: Float,
    pub cost: u32,
}

impl Float {
    pub fn times_ten(self) -> Outcome {
        let x = self.round()?;
        if x.is_zero() {
            return Ok(x);
        }
        x.scaled(2)?.add(x)?.scaled(1)
    }

    fn scaled(self, doublings: i32) -> Outcome {
        if self.exponent() + doublings > 0xFF {
            return Err(Error::OVERFLOW);
        }
        Ok(Self(self.0 + ((doublings as u64) << 40)))
    }

    pub fn tenth(self) -> Outcome {
        self.round()?.abs().divide(Self::stored(0x84_2000_0000))
    }

    /// Reads as much as looks like a number; nothing at all is zero.
    pub fn parse(text: &mut Reader) -> Result<Parsed, Error> {
        let negative = text.eat(b'-');
        if !negative {
            text.eat(b'+');
        }
        let digit_cost = |first| {
            if first {
                cost::FIRST_DIGIT
            } else {
                cost::DIGIT
            }
        };
        // Up to nine digits are exact, so they may as well be gathered as an integer.
        let (mut whole, mut cost) = (0, cost::NUMBER);
        while whole < 100_000_000
            && let Some(digit) = text.digit()
        {
            cost += digit_cost(whole == 0);
            whole = 10 * whole + i32::from(digit);
        }
        let mut value = Self::from_integer(whole);
        let (mut after_point, mut power) = (false, 0_i8);
        loop {
            if let Some(digit) = text.digit() {
                cost += digit_cost(value.is_zero());
                value = value
                    .times_ten()?
                    .round()?
                    .add(Self::from_integer(digit.into()))?;
                power = power.wrapping_sub(after_point.into());
            } else if after_point || !text.eat(b'.') {
                break;
            } else {
                after_point = true;
            }
        }
        if text.eat(b'E') {
            power = power.wrapping_add(exponent(text)?);
        }
        for _ in 0..power.unsigned_abs() {
            cost += if power < 0 {
                cost::TENTH
            } else {
                cost::TIMES_TEN
            };
            value = if power < 0 {
                value.tenth()?
            } else {
                value.times_ten()?
            };
        }
        Ok(Parsed {
            value: if negative { value.negated() } else { value },
            cost,
        })
    }

    /// Appends the number as PRINT shows it, and returns the cycles that this takes.
    pub fn format(self, text: &mut Vec<u8>) -> Result<u32, Error> {
        if self.is_negative() {
            text.push(b'-');
        }
        if self.is_zero() {
            text.push(b'0');
            return Ok(cost::NUMBER);
        }
        let (mut number, power, cost) = self.abs().nine_digits()?;
        let mut digits = [b'0'; 9];
        for digit in digits.iter_mut().rev() {
            *digit += (number % 10) as u8;
            number /= 10;
        }
        let plain = (-1..=9).contains(&(power + 9));
        let point = if plain { power + 9 } else { 1 };
        let (whole, fraction) = digits.split_at(point.max(0) as usize);
        text.extend(whole);
        if let Some(last) = fraction.iter().rposition(|&digit| digit != b'0') {
            text.extend(if point < 0 { &b".0"[..] } else { b"." });
            text.extend(&fraction[..=last]);
        }
        if !plain {
            text.extend(format!("E{:+03}", power + 8).bytes());
        }
        Ok(cost)
    }

    /// The digits, their power of ten, and the cost.
    fn nine_digits(self) -> Result<(i64, i32, u32), Error> {
        const MOST: Float = Float::stored(0x9E_6E6B_27FD);
        const LEAST: Float = Float::stored(0x9B_3EBC_1FFD);
        const BILLION: Float = Float::stored(0x9E_6E6B_2800);
        if let whole @ 1..1_000_000_000 = self.floor()
            && self.int() == self
            && self.exponent() < 0xA0
        {
            // Every product on the way would be exact.
            let tens = 8 - whole.ilog10();
            return Ok((
                whole * 10_i64.pow(tens),
                -(tens as i32),
                cost::FORMAT + tens * cost::TIMES_TEN,
            ));
        }
        let (mut x, mut power, mut cost) = (self, 0, cost::FORMAT);
        if x.exponent() <= 0x80 {
            cost += cost::multiply(x);
            (x, power) = (BILLION.multiply(x)?, -9);
        }
        while MOST.compare(x) == Ordering::Less {
            (x, power, cost) = (x.tenth()?, power + 1, cost + cost::TENTH);
        }
        if MOST.compare(x) != Ordering::Equal {
            while LEAST.compare(x) != Ordering::Less {
                (x, power, cost) = (x.times_ten()?, power - 1, cost + cost::TIMES_TEN);
            }
            x = Self::HALF.add(x)?;
        }
        Ok((x.floor(), power, cost))
    }
}

fn exponent(text: &mut Reader) -> Result<i8, Error> {
    let negative = text.eat(b'-') || text.eat(token::MINUS);
    if !negative && !text.eat(b'+') {
        text.eat(token::PLUS);
    }
    let mut size = 0;
    while let Some(digit) = text.digit() {
        size = match size {
            0..10 => size * 10 + digit as i8,
            _ if negative => 100,
            _ => return Err(Error::OVERFLOW),
        };
    }
    Ok(if negative { -size } else { size })
}
