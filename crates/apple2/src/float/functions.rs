//! Powers, logarithms, angles and RND. The order of operands matters to the last bit.

use std::cmp::Ordering;

use super::{Float, Outcome, TOP};
use crate::basic::Error;

const QUARTER: Float = Float::stored(0x7F_0000_0000);

const LOG_SERIES: [u64; 4] = [
    0x7F_5E56_CB79,
    0x80_139B_0B64,
    0x80_7638_9316,
    0x82_38AA_3B20,
];
const EXP_SERIES: [u64; 8] = [
    0x71_3458_3E56,
    0x74_167E_B31B,
    0x77_2FEE_E385,
    0x7A_1D84_1C2A,
    0x7C_6359_580A,
    0x7E_75FD_E7C6,
    0x80_3172_1810,
    0x81_0000_0000,
];
const SIN_SERIES: [u64; 6] = [
    0x84_E61A_2D1B,
    0x86_2807_FBF8,
    0x87_9968_8901,
    0x87_2335_DFE1,
    0x86_A55D_E728,
    0x83_490F_DAA2,
];
const ATN_SERIES: [u64; 12] = [
    0x76_B383_BDD3,
    0x79_1EF4_A6F5,
    0x7B_83FC_B010,
    0x7C_0C1F_67CA,
    0x7C_DE53_CBC1,
    0x7D_1464_704C,
    0x7D_B7EA_517A,
    0x7D_6330_887E,
    0x7E_9244_993A,
    0x7E_4CCC_91C7,
    0x7F_AAAA_AA13,
    0x81_0000_0000,
];

impl Float {
    pub const HALF_PI: Self = Self::stored(0x81_490F_DAA2);
    pub const TWO_PI: Self = Self::stored(0x83_490F_DAA2);

    /// Horner's rule, with the highest power's coefficient first.
    fn polynomial(self, series: &[u64]) -> Outcome {
        let x = self.round()?;
        let mut sum = Self::stored(series[1]).add(Self::stored(series[0]).multiply(x)?)?;
        for &coefficient in &series[2..] {
            sum = Self::stored(coefficient).add(x.multiply(sum)?)?;
        }
        Ok(sum)
    }

    fn odd_polynomial(self, series: &[u64]) -> Outcome {
        let x = self.round()?;
        x.multiply(x.multiply(x)?.polynomial(series)?)
    }

    pub fn log(self) -> Outcome {
        const ROOT_HALF: Float = Float::stored(0x80_3504_F334);
        const ROOT_TWO: Float = Float::stored(0x81_3504_F334);
        const LOG_TWO: Float = Float::stored(0x80_3172_17F8);
        if self.sign() != Ordering::Greater {
            return Err(Error::ILLEGAL_QUANTITY);
        }
        let fraction = Self::new(0, 0x80, self.mantissa());
        let t = Self::ONE.subtract(ROOT_TWO.divide(ROOT_HALF.add(fraction)?)?)?;
        let log_fraction = Self::HALF.negated().add(t.odd_polynomial(&LOG_SERIES)?)?;
        LOG_TWO.multiply(
            log_fraction
                .round()?
                .add(Self::from_integer(self.exponent() - 0x80))?,
        )
    }

    pub fn exp(self) -> Outcome {
        const LOG2_E: Float = Float::stored(0x81_38AA_3B29);
        let t = LOG2_E.multiply(self)?;
        let out_of_range = || {
            if t.is_negative() {
                Ok(t.zeroed())
            } else {
                Err(Error::OVERFLOW)
            }
        };
        if t.exponent() >= 0x88 {
            return out_of_range();
        }
        let t = if t.is_zero() {
            t
        } else {
            Self((t.0 + 0x50) | TOP)
        };
        let whole = t.unguarded().int();
        if t.exponent() >= 0x88 || whole.floor() == 127 {
            return out_of_range();
        }
        let power = whole.subtract(t)?.negated().polynomial(&EXP_SERIES)?;
        match power.exponent() + whole.floor() as i32 {
            _ if whole.floor() == -128 => Ok(power.zeroed()),
            ..=0 => Ok(power.zeroed()),
            exponent @ ..=0xFF => Ok(Self::new(0, exponent, power.mantissa())),
            _ => Err(Error::OVERFLOW),
        }
    }

    pub fn power(self, right: Self) -> Outcome {
        if right.is_zero() {
            return right.exp();
        }
        if self.is_zero() {
            return Ok(right.zeroed());
        }
        let y = right.round()?;
        let signed = self.is_negative() && y.compare(y.int()) == Ordering::Equal;
        let base = if signed { self.abs() } else { self };
        let size = y.multiply(base.log()?)?.exp()?;
        let odd = signed && y.exponent() < 0xA0 && y.floor() % 2 != 0;
        Ok(if odd { size.negated() } else { size })
    }

    pub fn sqr(self) -> Outcome {
        self.round()?.power(Self::HALF)
    }

    /// The angle in turns, folded to within a quarter turn of zero, and whether its cosine is
    /// negative.
    fn folded(self) -> Result<(Self, bool), Error> {
        let turns = self.round()?.divide(Self::TWO_PI)?.round()?;
        let u = QUARTER.subtract(turns.subtract(turns.int())?)?;
        if !u.is_negative() {
            return Ok((QUARTER.add(u.negated())?, false));
        }
        let v = Self::HALF.add(u)?;
        Ok((QUARTER.add(v.abs().negated())?.negated(), !v.is_negative()))
    }

    pub fn sin(self) -> Outcome {
        self.folded()?.0.odd_polynomial(&SIN_SERIES)
    }

    pub fn cos(self) -> Outcome {
        Self::HALF_PI.add(self)?.sin()
    }

    pub fn tan(self) -> Outcome {
        let (angle, backward) = self.round()?.folded()?;
        let rest = QUARTER.add(angle.round()?.abs().negated())?;
        let cosine = if backward { rest.negated() } else { rest }.odd_polynomial(&SIN_SERIES)?;
        angle.odd_polynomial(&SIN_SERIES)?.round()?.divide(cosine)
    }

    pub fn atn(self) -> Outcome {
        let angle = if self.exponent() <= 0x80 {
            self.abs().odd_polynomial(&ATN_SERIES)?
        } else {
            Self::HALF_PI.subtract(Self::ONE.divide(self.abs())?.odd_polynomial(&ATN_SERIES)?)?
        };
        Ok(if self.is_negative() {
            angle.negated()
        } else {
            angle
        })
    }

    /// RND of this argument, which is also the next seed.
    pub fn rnd(self, seed: Self) -> Outcome {
        const MULTIPLIER: Float = Float::stored(0x98_3544_7A68);
        const INCREMENT: Float = Float::stored(0x68_28B1_4620);
        let t = match self.sign() {
            Ordering::Equal => return Ok(seed),
            Ordering::Less => self,
            Ordering::Greater => INCREMENT.add(MULTIPLIER.multiply(seed)?)?,
        };
        let mut bytes = (t.unguarded().mantissa() | t.exponent() as u64).to_le_bytes();
        bytes.swap(1, 4);
        Self::normalised(0, 0x80, u64::from_le_bytes(bytes)).round()
    }
}
