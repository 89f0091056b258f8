//! What each opcode does, how it finds its operand, and how long it takes.

use super::{Bus, Core, DECIMAL, Exit, Flags, INTERRUPT, NEGATIVE, OVERFLOW, PUSHED};

/// Where an instruction's operand is.
#[derive(Clone, Copy)]
enum Mode {
    Imm,
    Zp,
    ZpX,
    ZpY,
    Abs,
    AbsX,
    AbsY,
    IndX,
    IndY,
}

/// Expands the table of opcodes into one `match`, so that each arm is compiled for its own mode.
macro_rules! instructions {
    ($core:ident, $opcode:expr;
     $($action:ident { $($code:literal $mode:ident),* })*;
     $($other:pat => $body:expr,)*) => {
        match $opcode {
            $($($code => $core.$action(Mode::$mode),)*)*
            $($other => $body,)*
        }
    };
}

/// Defines instructions that read an operand.
macro_rules! reading {
    ($($name:ident($core:ident, $value:ident) $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(&mut self, mode: Mode) {
            let $value = self.operand(mode);
            let $core = self;
            $body
        }
    )*};
}

/// Defines instructions that write an operand, or with two more cycles change it in place.
macro_rules! writing {
    ($($store:ident = $register:ident;)* ; $($modify:ident = $change:ident;)*) => {
        $(#[inline(always)]
        fn $store(&mut self, mode: Mode) {
            let address = self.address(mode, true);
            self.bus.write(address, self.$register, self.now);
        })*
        $(#[inline(always)]
        fn $modify(&mut self, mode: Mode) {
            let address = self.address(mode, true);
            self.now += 2;
            let old = self.bus.read(address, self.now);
            let new = self.$change(old);
            self.bus.write(address, new, self.now);
        })*
    };
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    #[rustfmt::skip]
    pub(super) fn step(&mut self) -> Option<Exit> {
        let start = self.pc;
        let opcode = self.byte();
        self.now += 2;
        let c = self;
        instructions! { c, opcode;
            ora { 0x09 Imm, 0x05 Zp, 0x15 ZpX, 0x0D Abs, 0x1D AbsX, 0x19 AbsY, 0x01 IndX, 0x11 IndY }
            and { 0x29 Imm, 0x25 Zp, 0x35 ZpX, 0x2D Abs, 0x3D AbsX, 0x39 AbsY, 0x21 IndX, 0x31 IndY }
            eor { 0x49 Imm, 0x45 Zp, 0x55 ZpX, 0x4D Abs, 0x5D AbsX, 0x59 AbsY, 0x41 IndX, 0x51 IndY }
            adc { 0x69 Imm, 0x65 Zp, 0x75 ZpX, 0x6D Abs, 0x7D AbsX, 0x79 AbsY, 0x61 IndX, 0x71 IndY }
            sta {           0x85 Zp, 0x95 ZpX, 0x8D Abs, 0x9D AbsX, 0x99 AbsY, 0x81 IndX, 0x91 IndY }
            lda { 0xA9 Imm, 0xA5 Zp, 0xB5 ZpX, 0xAD Abs, 0xBD AbsX, 0xB9 AbsY, 0xA1 IndX, 0xB1 IndY }
            cmp { 0xC9 Imm, 0xC5 Zp, 0xD5 ZpX, 0xCD Abs, 0xDD AbsX, 0xD9 AbsY, 0xC1 IndX, 0xD1 IndY }
            sbc { 0xE9 Imm, 0xE5 Zp, 0xF5 ZpX, 0xED Abs, 0xFD AbsX, 0xF9 AbsY, 0xE1 IndX, 0xF1 IndY }
            asl {           0x06 Zp, 0x16 ZpX, 0x0E Abs, 0x1E AbsX }
            rol {           0x26 Zp, 0x36 ZpX, 0x2E Abs, 0x3E AbsX }
            lsr {           0x46 Zp, 0x56 ZpX, 0x4E Abs, 0x5E AbsX }
            ror {           0x66 Zp, 0x76 ZpX, 0x6E Abs, 0x7E AbsX }
            dec {           0xC6 Zp, 0xD6 ZpX, 0xCE Abs, 0xDE AbsX }
            inc {           0xE6 Zp, 0xF6 ZpX, 0xEE Abs, 0xFE AbsX }
            ldx { 0xA2 Imm, 0xA6 Zp, 0xB6 ZpY, 0xAE Abs, 0xBE AbsY }
            ldy { 0xA0 Imm, 0xA4 Zp, 0xB4 ZpX, 0xAC Abs, 0xBC AbsX }
            stx {           0x86 Zp, 0x96 ZpY, 0x8E Abs }
            sty {           0x84 Zp, 0x94 ZpX, 0x8C Abs }
            cpx { 0xE0 Imm, 0xE4 Zp, 0xEC Abs }
            cpy { 0xC0 Imm, 0xC4 Zp, 0xCC Abs }
            bit {           0x24 Zp, 0x2C Abs };
            0x0A => c.a = c.shift_left(c.a),
            0x2A => c.a = c.rotate_left(c.a),
            0x4A => c.a = c.shift_right(c.a),
            0x6A => c.a = c.rotate_right(c.a),
            0xE8 => c.x = c.increment(c.x),
            0xC8 => c.y = c.increment(c.y),
            0xCA => c.x = c.decrement(c.x),
            0x88 => c.y = c.decrement(c.y),
            0xAA => c.x = c.test(c.a),
            0xA8 => c.y = c.test(c.a),
            0x8A => c.a = c.test(c.x),
            0x98 => c.a = c.test(c.y),
            0xBA => c.x = c.test(c.s),
            0x9A => c.s = c.x,
            0x18 => c.flags.carry = false,
            0x38 => c.flags.carry = true,
            0x58 => c.flags.others &= !INTERRUPT,
            0x78 => c.flags.others |= INTERRUPT,
            0xB8 => c.flags.others &= !OVERFLOW,
            0xD8 => c.flags.others &= !DECIMAL,
            0xF8 => c.flags.others |= DECIMAL,
            0xEA => {},
            0x48 => c.push(c.a),
            0x08 => c.push(c.flags.byte() | PUSHED),
            0x68 => { c.now += 1; let value = c.pull(); c.a = c.test(value) },
            0x28 => { c.now += 1; c.flags = Flags::from(c.pull()) },
            0x10 => return c.branch(!c.flags.negative()),
            0x30 => return c.branch(c.flags.negative()),
            0x50 => return c.branch(c.flags.others & OVERFLOW == 0),
            0x70 => return c.branch(c.flags.others & OVERFLOW != 0),
            0x90 => return c.branch(!c.flags.carry),
            0xB0 => return c.branch(c.flags.carry),
            0xD0 => return c.branch(!c.flags.zero()),
            0xF0 => return c.branch(c.flags.zero()),
            0x4C => { c.now += 1; c.pc = c.word(); return (c.pc == start).then_some(Exit::Stuck) },
            0x6C => { c.now += 3; let at = c.word(); c.pc = c.pointer(at) },
            0x20 => { c.now += 2; let to = c.word(); c.push_word(start.wrapping_add(2)); c.pc = to },
            0x60 => { c.now += 2; c.pc = c.pull_word().wrapping_add(1) },
            0x40 => { c.now += 1; c.flags = Flags::from(c.pull()); c.pc = c.pull_word() },
            0x00 => {
                c.now += 2;
                c.push_word(start.wrapping_add(2));
                c.push(c.flags.byte() | PUSHED);
                c.flags.others |= INTERRUPT;
                c.pc = c.pointer(0xFFFE);
            },
            _ => { (c.pc, c.now) = (start, c.now - 2); return Some(Exit::Undocumented) },
        }
        None
    }

    reading! {
        lda(c, value) c.a = c.test(value);
        ldx(c, value) c.x = c.test(value);
        ldy(c, value) c.y = c.test(value);
        ora(c, value) c.a = c.test(c.a | value);
        and(c, value) c.a = c.test(c.a & value);
        eor(c, value) c.a = c.test(c.a ^ value);
        cmp(c, value) c.compare(c.a, value);
        cpx(c, value) c.compare(c.x, value);
        cpy(c, value) c.compare(c.y, value);
        adc(c, value) if c.flags.others & DECIMAL == 0 { c.add(value) } else { c.add_decimal(value) };
        sbc(c, value) if c.flags.others & DECIMAL == 0 { c.add(!value) } else { c.subtract_decimal(value) };
        bit(c, value) {
            c.flags.result = u16::from(value & NEGATIVE) << 1 | u16::from(c.a & value != 0);
            c.flags.set_overflow(value << 1);
        };
    }

    writing! {
        sta = a; stx = x; sty = y;;
        asl = shift_left; rol = rotate_left; lsr = shift_right; ror = rotate_right;
        inc = increment; dec = decrement;
    }

    #[inline(always)]
    fn byte(&mut self) -> u8 {
        let byte = self.bus.fetch(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    fn word(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    /// A pointer's high byte comes from the same page as its low byte.
    #[inline(always)]
    fn pointer(&self, at: u16) -> u16 {
        let next = at & 0xFF00 | at.wrapping_add(1) & 0xFF;
        u16::from_le_bytes([self.bus.fetch(at), self.bus.fetch(next)])
    }

    /// Indexing costs a cycle when it crosses a page, and always when writing.
    #[inline(always)]
    fn address(&mut self, mode: Mode, writing: bool) -> u16 {
        let (cycles, base, index) = match mode {
            Mode::Imm | Mode::Zp => (1, self.byte().into(), None),
            Mode::ZpX => (2, self.byte().wrapping_add(self.x).into(), None),
            Mode::ZpY => (2, self.byte().wrapping_add(self.y).into(), None),
            Mode::Abs => (2, self.word(), None),
            Mode::AbsX => (2, self.word(), Some(self.x)),
            Mode::AbsY => (2, self.word(), Some(self.y)),
            Mode::IndX => {
                let at = self.byte().wrapping_add(self.x);
                (4, self.pointer(at.into()), None)
            }
            Mode::IndY => {
                let at = self.byte();
                (3, self.pointer(at.into()), Some(self.y))
            }
        };
        let address = base.wrapping_add(index.unwrap_or(0).into());
        self.now += cycles + u64::from(index.is_some() && (writing || (address ^ base) > 0xFF));
        address
    }

    #[inline(always)]
    fn operand(&mut self, mode: Mode) -> u8 {
        if matches!(mode, Mode::Imm) {
            return self.byte();
        }
        let address = self.address(mode, false);
        self.bus.read(address, self.now)
    }

    #[inline(always)]
    fn branch(&mut self, taken: bool) -> Option<Exit> {
        let offset = self.byte() as i8;
        if taken {
            let to = self.pc.wrapping_add_signed(offset.into());
            self.now += 1 + u64::from((to ^ self.pc) > 0xFF);
            self.pc = to;
            match offset {
                -2 => return Some(Exit::Stuck),
                -3 => self.bus.idled(5),
                _ => {}
            }
        }
        None
    }

    #[inline(always)]
    fn push(&mut self, value: u8) {
        self.now += 1;
        self.bus.write(0x100 | u16::from(self.s), value, self.now);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    fn pull(&mut self) -> u8 {
        self.now += 1;
        self.s = self.s.wrapping_add(1);
        self.bus.fetch(0x100 | u16::from(self.s))
    }

    #[inline(always)]
    fn push_word(&mut self, word: u16) {
        self.push((word >> 8) as u8);
        self.push(word as u8);
    }

    #[inline(always)]
    fn pull_word(&mut self) -> u16 {
        u16::from_le_bytes([self.pull(), self.pull()])
    }
}
