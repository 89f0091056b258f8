//! Applesoft's routines for machine code that takes arguments, does sums or makes strings.

use super::word;
use crate::{
    Machine,
    basic::{Error, Form, Function, Kind, Reader, Step, Text, cost},
    cpu::{CARRY, Cpu, ZERO},
    float::Float,
    zp,
};

impl Machine {
    pub(super) fn applesoft_routine(&mut self, address: u16) -> Step<bool> {
        Ok(self.parsing_routine(address)?
            || self.number_routine(address)?
            || self.string_routine(address)?
            || self.program_routine(address)?)
    }

    pub(crate) fn accumulator(&self) -> Float {
        Float::from_accumulator(self.memory.array(zp::FAC), self.memory[zp::GUARD])
    }

    pub(crate) fn set_accumulator(&mut self, number: Float) {
        let (bytes, guard) = number.to_accumulator();
        self.memory.set_array(zp::FAC, bytes);
        self.memory[zp::GUARD] = guard;
        self.cpu.load_a(bytes[0]);
    }

    fn text_pointer(&self) -> u16 {
        self.memory.word(zp::TEXT)
    }

    /// CHRGOT from an address: zero marks the end of a statement, and a clear carry a digit.
    pub(crate) fn fetch_character(&mut self, address: u16) {
        let mut text = Reader::new(&self.memory, address);
        let byte = text.peek();
        self.memory.set_word(zp::TEXT, text.at);
        self.cpu
            .load_a(if byte >= b':' { byte - b':' } else { byte });
        self.cpu.a = byte;
        self.cpu.set_flag(CARRY, !byte.is_ascii_digit());
    }

    pub(super) fn read_token(&mut self, token: u8) -> Step {
        let mut text = Reader::new(&self.memory, self.text_pointer());
        text.expect(token)?;
        self.cpu.y = 0;
        self.fetch_character(text.at);
        Ok(())
    }

    fn require(&self, string: bool) -> Result<(), Error> {
        if (self.memory[zp::IS_STRING] >= 0x80) == string {
            Ok(())
        } else {
            Err(Error::TYPE_MISMATCH)
        }
    }

    fn read_expression(&mut self) -> Step {
        let value = self.evaluate(self.text_pointer(), Form::Expression)?;
        self.set_accumulator(value.number);
        if self.require(true).is_ok() {
            self.memory.set_word(zp::DESCRIPTOR, value.word);
        }
        Ok(())
    }

    pub(super) fn read_number(&mut self) -> Step<Float> {
        self.read_expression()?;
        self.require(false)?;
        Ok(self.accumulator())
    }

    /// Leaves an integer in the accumulator's mantissa, high byte first.
    fn set_integer(&mut self, integer: i64) {
        self.memory
            .set_array(zp::FAC + 1, (integer as i32).to_be_bytes());
    }

    fn give_byte(&mut self, number: Float) -> Step {
        self.cpu.x = number.to_byte()?;
        self.set_integer(self.cpu.x.into());
        self.fetch_character(self.text_pointer());
        Ok(())
    }

    fn read_byte_argument(&mut self) -> Step {
        let number = self.read_number()?;
        self.give_byte(number)
    }

    fn give_address(&mut self, number: Float) -> Step {
        let address = number.to_address()?;
        self.set_integer(number.floor());
        self.memory.set_word(zp::ARGUMENT, address);
        [self.cpu.y, self.cpu.a] = address.to_le_bytes();
        Ok(())
    }

    fn parsing_routine(&mut self, address: u16) -> Step<bool> {
        let mut text = Reader::new(&self.memory, self.text_pointer());
        match address {
            zp::CHRGET => self.fetch_character(text.at.wrapping_add(1)),
            zp::CHRGOT => self.fetch_character(text.at),
            0xDEB8 => self.read_token(b')')?,
            0xDEBB => self.read_token(b'(')?,
            0xDEBE => self.read_token(b',')?,
            0xDEC0 => self.read_token(self.cpu.a)?, // SYNCHR
            0xDD7B => self.read_expression()?,      // FRMEVL
            0xDD67 => drop(self.read_number()?),    // FRMNUM
            0xDD6A => self.require(false)?,
            0xDD6C => self.require(true)?,
            // PARCHK
            0xDEB2 => {
                self.read_token(b'(')?;
                self.read_expression()?;
                self.read_token(b')')?;
            }
            0xE6F8 => self.read_byte_argument()?, // GETBYT
            0xE6FB => self.give_byte(self.accumulator())?, // CONINT
            0xE752 => self.give_address(self.accumulator())?, // GETADR
            // GTBYTC
            0xE6F5 => {
                self.fetch_character(text.at.wrapping_add(1));
                self.read_byte_argument()?;
            }
            // GETNUM, and COMBYTE, which is its second half.
            0xE746 | 0xE74C => {
                if address == 0xE746 {
                    let number = self.read_number()?;
                    self.give_address(number)?;
                }
                self.read_token(b',')?;
                self.read_byte_argument()?;
            }
            // LINGET
            0xDA0C => {
                let (line, end) = (text.line_number()?, text.at);
                self.memory.set_word(zp::ARGUMENT, line);
                self.fetch_character(end);
            }
            // FIN
            0xEC4A => {
                let (parsed, end) = (Float::parse(&mut text)?, text.at);
                self.memory.set_word(zp::TEXT, end);
                self.set_accumulator(parsed.value);
            }
            // DATA: on to the end of the statement.
            0xD995 => self.memory.set_word(zp::TEXT, text.statement_end()),
            0xD998 => self
                .memory
                .set_word(zp::TEXT, text.at.wrapping_add(self.cpu.y.into())), // ADDON
            0xD9A3 => self.cpu.y = text.statement_end().wrapping_sub(text.at) as u8, // DATAN
            0xD9A6 => self.cpu.y = text.line_end().wrapping_sub(text.at) as u8,      // REMN
            0xDFE3 | 0xF7D9 => self.read_variable(address == 0xF7D9)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// PTRGET or, for an array named without subscripts, GETARYPT.
    fn read_variable(&mut self, whole_array: bool) -> Step {
        let mut text = Reader::new(&self.memory, self.text_pointer());
        let (name, subscripted, after_name) = (text.name()?, text.peek() == b'(', text.at);
        let mut found = None;
        if !whole_array {
            let value = self.evaluate(self.text_pointer(), Form::Variable)?.target;
            [self.cpu.a, self.cpu.y] = value.to_le_bytes();
            found = (!subscripted).then(|| value.wrapping_sub(2));
        } else {
            self.memory.set_word(zp::TEXT, after_name);
            self.memory[zp::IS_STRING] = if name.kind() == Kind::String { 0xFF } else { 0 };
            self.memory[zp::IS_INTEGER] = if name.kind() == Kind::Integer {
                0x80
            } else {
                0
            };
        }
        let found = found
            .or_else(|| self.find_array(name))
            .ok_or(Error::OUT_OF_DATA)?;
        self.memory.set_word(zp::FOUND, found);
        self.memory.set_array(zp::NAME, name.bytes());
        Ok(())
    }

    fn number_routine(&mut self, address: u16) -> Step<bool> {
        let Cpu { a, x, y, .. } = self.cpu;
        let (fac, stored) = (self.accumulator(), self.memory.float(word(a, y)));
        let arg = Float::from_accumulator(self.memory.array(zp::ARG), 0);
        // Each operator has one entry for a left operand in memory, and one for the one in ARG.
        let left = |in_memory| if address == in_memory { stored } else { arg };
        let (result, cycles) = match address {
            0xE7BE | 0xE7C1 => (left(0xE7BE).add(fac), cost::ADD),
            0xE7A7 | 0xE7AA => (left(0xE7A7).subtract(fac), cost::ADD),
            0xE97F | 0xE982 => (left(0xE97F).multiply(fac), cost::multiply(fac)),
            0xEA66 | 0xEA69 => (left(0xEA66).divide(fac), cost::DIVIDE),
            0xEE97 => (arg.power(fac), cost::POWER),
            0xE7A0 => (Float::HALF.add(fac), cost::ADD),
            0xEA39 => (fac.times_ten(), cost::TIMES_TEN),
            0xEA55 => (fac.tenth(), cost::TENTH),
            0xEAF9 => (Ok(stored), 0), // MOVFM
            0xEB53 => (Ok(arg), 0),    // MOVFA
            0xEB72 => (fac.round(), 0),
            0xEED0 => (Ok(fac.negated()), 0),
            0xEBAF => (Ok(fac.abs()), 0),
            0xEC23 => (Ok(fac.int()), cost::INT),
            0xEB90 => (self.function(Function::Sgn, fac), 0),
            0xEFAE => (self.function(Function::Rnd, fac), 0),
            0xEE8D => (self.function(Function::Sqr, fac), 0),
            0xE941 => (self.function(Function::Log, fac), 0),
            0xEF09 => (self.function(Function::Exp, fac), 0),
            0xEFEA => (self.function(Function::Cos, fac), 0),
            0xEFF1 => (self.function(Function::Sin, fac), 0),
            0xF03A => (self.function(Function::Tan, fac), 0),
            0xF09E => (self.function(Function::Atn, fac), 0),
            0xE2F2 => (
                Ok(Float::from_integer((word(y, a) as i16).into())),
                cost::CONVERT,
            ), // GIVAYF
            0xE301 => (Ok(Float::from_integer(y.into())), cost::CONVERT), // SNGFLT
            0xEB93 => (Ok(Float::from_integer((a as i8).into())), cost::CONVERT), // FLOAT
            // The word at the top of the mantissa, with the exponent in X and carry set for positive.
            0xEBA0 => {
                let top = self.memory.big_word(zp::FAC + 1);
                (
                    Ok(Float::from_word(top, x, self.cpu.p & CARRY == 0)),
                    cost::CONVERT,
                )
            }
            _ => return self.conversion_routine(address, fac, stored),
        };
        if matches!(address, 0xE2F2 | 0xE301) {
            self.memory[zp::IS_STRING] = 0;
        }
        self.charge(cycles);
        self.set_accumulator(result?);
        Ok(true)
    }

    /// The routines that take the accumulator somewhere else.
    fn conversion_routine(&mut self, address: u16, fac: Float, stored: Float) -> Step<bool> {
        let Cpu { a, x, y, .. } = self.cpu;
        match address {
            // MOVMF, and SETFOR, which stores in the target.
            0xEB2B | 0xEB27 => {
                let to = if address == 0xEB2B {
                    word(x, y)
                } else {
                    self.memory.word(zp::TARGET)
                };
                self.set_accumulator(fac.round()?);
                self.poke_float(to, fac.round()?);
            }
            // CONUPK and MOVAF
            0xE9E3 | 0xEB63 => {
                let (arg, fac) = if address == 0xE9E3 {
                    (stored, fac)
                } else {
                    (fac.round()?, fac.round()?)
                };
                self.memory.set_array(zp::ARG, arg.to_accumulator().0);
                self.set_accumulator(fac);
            }
            0xE10C => self.set_integer(fac.to_integer()?.into()), // AYINT
            0xE108 => self.set_integer(fac.to_subscript()?.into()), // MKINT
            0xEBF2 => self.set_integer(fac.floor()),              // QINT
            0xEB82 => self.cpu.load_a(fac.sign() as u8),          // SIGN
            0xEBB2 => self.cpu.load_a(stored.compare(fac).reverse() as u8), // FCOMP
            0xED24 => self.print_whole_number(word(x, a))?,       // LINPRT
            0xED2E => self.print_number(fac)?,                    // PRNTFAC
            // FOUT
            0xED34 => {
                self.format_at(0x100, fac)?;
                (self.cpu.a, self.cpu.y) = (0, 1);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn give_text(&mut self, text: Text) {
        self.memory.set_word(zp::STRING_TEXT, text.address);
        [self.cpu.x, self.cpu.y] = text.address.to_le_bytes();
        self.cpu.load_a(text.length);
    }

    fn give_string(&mut self, string: u16) {
        self.memory.set_word(zp::DESCRIPTOR, string);
        self.memory[zp::IS_STRING] = 0xFF;
    }

    fn string_routine(&mut self, address: u16) -> Step<bool> {
        let Cpu { a, x, y, .. } = self.cpu;
        let string = self.memory.word(zp::DESCRIPTOR);
        match address {
            // FRESTR, GETSTR, FREFAC and FRETMP.
            0xE5FD | 0xE6DC | 0xE600 | 0xE604 => {
                if matches!(address, 0xE5FD | 0xE6DC) {
                    self.require(true)?;
                }
                let text = self.release(if address == 0xE604 {
                    word(a, y)
                } else {
                    string
                });
                self.give_text(text);
                if address == 0xE6DC {
                    (self.memory[zp::IS_STRING], self.cpu.x, self.cpu.y) = (0, 0, text.length);
                }
            }
            // STRINI and STRSPA, which leave a descriptor in the accumulator, and GETSPA.
            0xE3D5 | 0xE3DD | 0xE452 => {
                let text = self.allocate(a)?;
                self.memory.set_word(zp::NEW_STRING, text.address);
                [self.cpu.x, self.cpu.y] = text.address.to_le_bytes();
                if address != 0xE452 {
                    self.memory.set_array(zp::FAC, text.bytes());
                }
            }
            // MOVSTR
            0xE5E2 => {
                let to = self.memory.word(zp::NEW_STRING);
                self.memory.set_word(zp::STRING_TEXT, word(x, y));
                self.copy(word(x, y), to, a.into());
                self.memory
                    .set_word(zp::NEW_STRING, to.wrapping_add(a.into()));
            }
            // PUTNEW
            0xE42A => {
                let string = self.temporary(self.memory.descriptor(zp::FAC))?;
                self.give_string(string);
            }
            // STRLIT, and STROUT, which goes on to print it.
            0xE3E7 | 0xDB3A => {
                let length = Reader::new(&self.memory, word(a, y)).span(b"\"");
                let string = self.string_at(word(a, y), length)?;
                self.give_string(string);
                if address == 0xDB3A {
                    self.print_string(string)?;
                }
            }
            0xDA7B => self.store_string(self.memory.word(zp::TARGET), string)?, // PUTSTR
            0xE484 => self.collect_garbage(),
            0xDB3D => self.print_string(string)?, // STRPRT
            // OUTDO
            0xDB5C => {
                self.print_byte(a)?;
                self.cpu.load_a(a & 0x7F);
            }
            0xDAFB => self.print_byte(b'\r')?,
            0xDB57 => self.print_byte(b' ')?,
            0xDB5A => self.print_byte(b'?')?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn program_routine(&mut self, address: u16) -> Step<bool> {
        match address {
            // STKINI, CLEARC, SETPTRS and SCRTCH all empty the stack but for their own return.
            0xD683 | 0xD66C | 0xD665 | 0xD64B => {
                let caller = self.pull_word();
                match address {
                    0xD683 => self.reset_stack(),
                    0xD64B => self.new_program(),
                    _ => self.clear(),
                }
                if matches!(address, 0xD665 | 0xD64B) {
                    self.rewind_text();
                }
                self.push_word(caller);
            }
            0xD697 => self.rewind_text(), // STXTPT
            0xD849 => self.restore_data(),
            // FNDLIN
            0xD61A => {
                let search = self.search_from(
                    self.memory.word(zp::PROGRAM),
                    self.memory.word(zp::ARGUMENT),
                );
                self.memory.set_word(zp::FOUND, search.address);
                self.cpu.set_flag(CARRY | ZERO, search.exact);
            }
            // GOTO, and its second half, which has the line number already.
            0xD93E | 0xD941 => {
                if address == 0xD93E {
                    self.parsing_routine(0xDA0C)?;
                }
                let from = Reader::new(&self.memory, self.text_pointer()).line_end();
                let target = self.find_target(self.memory.word(zp::ARGUMENT), from)?;
                self.memory.set_word(zp::TEXT, target.separator);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn rewind_text(&mut self) {
        self.memory
            .set_word(zp::TEXT, self.memory.word(zp::PROGRAM).wrapping_sub(1));
    }
}
