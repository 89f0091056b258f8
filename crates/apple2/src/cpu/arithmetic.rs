//! Sums, shifts and comparisons, and the flags that they leave.

use super::{CARRY, Core, DECIMAL, INTERRUPT, NEGATIVE, OVERFLOW, ZERO};

#[derive(Clone, Copy)]
pub(super) struct Flags {
    /// Z is set if the low byte is zero, and N if bit 7 or bit 8 is set.
    pub result: u16,
    pub carry: bool,
    /// The rest, in their places.
    pub others: u8,
}

impl Flags {
    #[inline(always)]
    pub(super) fn from(p: u8) -> Self {
        Self {
            result: u16::from(p & NEGATIVE) << 1 | u16::from(p & ZERO == 0),
            carry: p & CARRY != 0,
            others: p & (INTERRUPT | DECIMAL | OVERFLOW),
        }
    }

    #[inline(always)]
    pub(super) fn zero(self) -> bool {
        self.result as u8 == 0
    }

    #[inline(always)]
    pub(super) fn negative(self) -> bool {
        self.result & 0x180 != 0
    }

    #[inline(always)]
    pub(super) fn byte(self) -> u8 {
        self.others
            | u8::from(self.carry)
            | u8::from(self.zero()) << 1
            | u8::from(self.negative()) << 7
    }

    /// Sets V from bit 7.
    #[inline(always)]
    pub(super) fn set_overflow(&mut self, sign: u8) {
        self.others = self.others & !OVERFLOW | sign >> 1 & OVERFLOW;
    }
}

impl<B> Core<'_, B> {
    #[inline(always)]
    pub(super) fn test(&mut self, value: u8) -> u8 {
        self.flags.result = value.into();
        value
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, register: u8, value: u8) {
        self.flags.carry = register >= value;
        self.test(register.wrapping_sub(value));
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, value: u8) -> u8 {
        self.test(value.wrapping_add(1))
    }

    #[inline(always)]
    pub(super) fn decrement(&mut self, value: u8) -> u8 {
        self.test(value.wrapping_sub(1))
    }

    #[inline(always)]
    pub(super) fn shift_left(&mut self, value: u8) -> u8 {
        self.flags.carry = false;
        self.rotate_left(value)
    }

    #[inline(always)]
    pub(super) fn shift_right(&mut self, value: u8) -> u8 {
        self.flags.carry = false;
        self.rotate_right(value)
    }

    #[inline(always)]
    pub(super) fn rotate_left(&mut self, value: u8) -> u8 {
        let carry = std::mem::replace(&mut self.flags.carry, value >= 0x80);
        self.test(value << 1 | u8::from(carry))
    }

    #[inline(always)]
    pub(super) fn rotate_right(&mut self, value: u8) -> u8 {
        let carry = std::mem::replace(&mut self.flags.carry, value & 1 != 0);
        self.test(value >> 1 | u8::from(carry) << 7)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, value: u8) {
        let sum = u16::from(self.a) + u16::from(value) + u16::from(self.flags.carry);
        self.flags.carry = sum > 0xFF;
        self.flags
            .set_overflow((self.a ^ sum as u8) & (value ^ sum as u8));
        self.a = self.test(sum as u8);
    }

    /// Z comes from the binary sum, and N and V from the sum with only its low digit adjusted.
    #[inline(always)]
    pub(super) fn add_decimal(&mut self, value: u8) {
        let (a, carry) = (self.a, u8::from(self.flags.carry));
        let low = (a & 15) + (value & 15) + carry;
        let low = if low > 9 { (low + 6) & 15 | 16 } else { low };
        let sum = u16::from(a & 0xF0) + u16::from(value & 0xF0) + u16::from(low);
        let binary = a.wrapping_add(value).wrapping_add(carry);
        self.flags.result = (sum & 0x80) << 1 | u16::from(binary != 0);
        self.flags
            .set_overflow((a ^ sum as u8) & (value ^ sum as u8));
        self.flags.carry = sum >= 0xA0;
        self.a = (if sum >= 0xA0 { sum + 0x60 } else { sum }) as u8;
    }

    /// Every flag comes from the binary difference.
    #[inline(always)]
    pub(super) fn subtract_decimal(&mut self, value: u8) {
        let low = i16::from(self.a & 15) - i16::from(value & 15) - i16::from(!self.flags.carry);
        let low = if low < 0 { ((low - 6) & 15) - 16 } else { low };
        let difference = i16::from(self.a & 0xF0) - i16::from(value & 0xF0) + low;
        self.add(!value);
        self.a = (if difference < 0 {
            difference - 0x60
        } else {
            difference
        }) as u8;
    }
}
