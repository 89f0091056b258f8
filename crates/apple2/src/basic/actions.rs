//! The operations that are too rare or too slow to belong in the inner loop.

use super::{Error, Function, Reader, Registers, Step, cost, op::Action, token};
use crate::{Machine, cpu::CARRY, float::Float, rom, zp};

/// The jump that `&` takes.
const AMPERSAND: u16 = 0x3F5;

impl Machine {
    pub(crate) fn function(&mut self, function: Function, x: Float) -> Result<Float, Error> {
        let whole = |n: i32| Ok(Float::from_integer(n));
        let value = match function {
            Function::Sgn => whole(x.sign() as i32),
            Function::Fre => {
                self.collect_garbage();
                let free = self
                    .memory
                    .word(zp::HEAP)
                    .wrapping_sub(self.memory.word(zp::ARRAYS_END));
                whole((free as i16).into())
            }
            Function::Pdl => whole(self.read_paddle(x.to_byte()?).into()),
            Function::Pos => whole(self.memory[zp::COLUMN].into()),
            Function::Sqr => x.sqr(),
            Function::Rnd => {
                let seed = x.rnd(self.memory.float(zp::SEED))?;
                self.poke_float(zp::SEED, seed);
                Ok(seed)
            }
            Function::Log => x.log(),
            Function::Exp => x.exp(),
            Function::Cos => x.cos(),
            Function::Sin => x.sin(),
            Function::Tan => x.tan(),
            Function::Atn => x.atn(),
        }?;
        self.charge(cost::function(function));
        Ok(value)
    }

    #[inline(never)]
    pub(super) fn act(&mut self, action: Action, mut registers: Registers) -> Step<Registers> {
        let Registers {
            number,
            word,
            target,
        } = registers;
        let byte = word as u8;
        match action {
            Action::Str => {
                let length = self.format_at(0xFF, number)?;
                registers.word = self.string_at(0xFF, length)?;
            }
            Action::Val => {
                let text = self.release(word);
                let parsed = Float::parse(&mut Reader::over(self.memory.text(text)))?;
                self.charge(parsed.cost);
                registers.number = parsed.value;
            }
            Action::Scrn => {
                let x = self.basic.pop_word() as u8;
                registers.number = Float::from_integer(self.lores_colour_at(x, byte).into());
            }
            Action::Release => drop(self.release(word)),
            Action::PassString => {
                let [low, high] = word.to_le_bytes();
                registers.number = Float::from_accumulator([0, 0, 0, low, high, 0], 0);
                self.memory[zp::IS_STRING] = 0xFF;
            }
            Action::Truth => registers.number = Float::from_bool(self.memory[word] != 0),
            Action::PushFunction(name) => {
                let function = self.variable_to_set(name)?;
                self.basic.words.push(function);
            }
            Action::Define(formula) => {
                let ([a, b], [c, d]) = (formula.to_le_bytes(), target.to_le_bytes());
                let function = self.basic.pop_word();
                self.poke_array(function, [a, b, c, d, self.memory[formula]]);
            }
            Action::Dimension(name, rank) => self.dimension(name, rank, number)?,

            Action::Print => self.print_string(word)?,
            Action::PrintNumber => self.print_number(number)?,
            Action::PrintByte(byte) => self.print_byte(byte)?,
            Action::Comma => self.print_comma()?,
            Action::Tab => {
                self.print_spaces(byte.wrapping_sub(1).saturating_sub(self.memory[zp::COLUMN]))?
            }
            Action::Spaces => self.print_spaces(byte)?,
            Action::Trace => {
                if let Some(line) = self.line() {
                    self.print_text(&format!("#{line} "))?;
                }
            }
            Action::Htab => self.htab(byte)?,
            Action::Vtab => self.move_to_row(below(24, byte.wrapping_sub(1))?),
            Action::Speed => self.memory[zp::SPEED] = byte.wrapping_neg(),
            Action::Style(mask, flash) => {
                (self.memory[zp::INVERSE], self.memory[zp::FLASH]) = (mask, flash)
            }

            Action::ForbidDirect => drop(self.line().ok_or(Error::ILLEGAL_DIRECT)?),
            Action::BeginRead => self.memory.set_word(zp::INPUT, self.memory.word(zp::DATA)),
            Action::Take(source, kind) => self.take_item(source, kind, target)?,
            Action::EndRead => self.memory.set_word(zp::DATA, self.memory.word(zp::INPUT)),
            Action::EndInput => self.end_input()?,
            Action::Restore => self.restore_data(),

            Action::Set(address) => self.memory[address] = byte,
            Action::Flag(address, on) => {
                self.poke(address, self.memory[address] >> 1 | u8::from(on) << 7)
            }
            Action::Routine(address) => {
                let cpu = self.cpu;
                (self.cpu.a, self.cpu.x) = (byte, byte);
                let outcome = self.subroutine(address);
                self.cpu = cpu;
                outcome?;
            }
            Action::Plot => {
                let x = below(40, self.basic.pop_word() as u8)?;
                self.lores_plot(x, byte);
            }
            Action::Hlin | Action::Vlin => {
                let (to, from) = (self.basic.pop_word() as u8, self.basic.pop_word() as u8);
                let (first, last) = (from.min(to), from.max(to));
                if action == Action::Hlin {
                    (first..=below(40, last)?).for_each(|x| self.lores_plot(x, byte));
                } else {
                    let x = below(40, byte)?;
                    (first..=last).for_each(|y| self.lores_plot(x, y));
                }
            }
            Action::Hplot | Action::HplotTo | Action::Hposition => {
                let x = self.basic.pop_word();
                match action {
                    Action::Hplot => self.hires_plot(x, byte),
                    Action::HplotTo => self.hires_line(x, byte),
                    _ => self.hires_move(x, byte),
                }
            }
            Action::FindShape => self.find_shape(byte)?,
            Action::Draw { flip } => self.draw_shape(self.memory[zp::ROTATION], flip),
            _ => self.control(action, word)?,
        }
        Ok(registers)
    }

    /// The actions that steer the program.
    fn control(&mut self, action: Action, word: u16) -> Step {
        match action {
            Action::Call(end) => {
                self.memory.set_word(zp::ARGUMENT, word);
                [self.cpu.y, self.cpu.a] = word.to_le_bytes();
                return self.end_in_routine(word, end);
            }
            Action::Ampersand(end) => {
                self.fetch_character(end);
                return self.end_in_routine(AMPERSAND, end);
            }
            Action::Wait(end) => {
                let (mask, address) = (self.basic.pop_word() as u8, self.basic.pop_word());
                self.memory.set_word(zp::ARGUMENT, address);
                self.memory.set_array(zp::TARGET, [mask, word as u8]);
                return self.end_in_routine(rom::WAIT_LOOP, end);
            }
            Action::OnError(handler) => {
                self.memory.set_word(zp::HANDLER, handler);
                self.memory
                    .set_word(zp::HANDLER_LINE, self.memory.word(zp::LINE));
                self.memory[zp::ON_ERROR] = self.memory[zp::ON_ERROR] >> 1 | 0x80;
            }
            Action::Resume => return Err(self.resume()),
            Action::Pop => drop(self.pop_subroutine()?),
            Action::Clear => self.clear(),
            Action::Himem if word >= self.memory.word(zp::ARRAYS_END) => {
                self.memory.set_word(zp::HIMEM, word);
                self.memory.set_word(zp::HEAP, word);
            }
            Action::Lomem
                if (self.memory.word(zp::VARIABLES)..self.memory.word(zp::HIMEM))
                    .contains(&word) =>
            {
                self.poke_word(zp::VARIABLES, word);
                self.clear();
            }
            Action::Himem | Action::Lomem => return Err(Error::OUT_OF_MEMORY.into()),
            Action::Run(line) => {
                self.clear();
                let from = self.memory.word(zp::LINE);
                let start = self
                    .start_of(line)
                    .inspect_err(|_| self.memory.set_word(zp::LINE, from))?;
                return Err(self.go_on_at(start));
            }
            Action::Stop(end, routine) => return Err(self.stop_at(end, routine)),
            Action::Finish => return Err(self.leave_for(rom::PROMPT)),
            Action::Cont if self.memory[zp::STATEMENT + 1] == 0 => {
                return Err(Error::CANNOT_CONTINUE.into());
            }
            Action::Cont => {
                self.memory
                    .set_word(zp::LINE, self.memory.word(zp::STOPPED_LINE));
                return Err(self.go_on_at(self.memory.word(zp::STATEMENT)));
            }
            Action::New => {
                self.new_program();
                return Err(self.leave_for(rom::PROMPT));
            }
            Action::List(first, last) => self.list(first, last)?,
            Action::Delete(first, last) => return self.replace_lines(first..=last, &[]),
            Action::Tape(keyword) => {
                let keyword = token::keyword(keyword).unwrap_or_default();
                return Err(self.fault(format_args!(
                    "{keyword} needs a cassette recorder, which this Apple II lacks"
                )));
            }
            _ => unreachable!("{action:?} does not steer"),
        }
        Ok(())
    }

    /// Hands the rest of a statement, whose text has been read this far, to machine code.
    fn end_in_routine(&mut self, routine: u16, reached: u16) -> Step {
        self.memory.set_word(zp::TEXT, reached);
        self.charge(cost::ROUTINE);
        if routine != AMPERSAND {
            self.cpu.set_flag(CARRY, false);
        }
        self.push_word(rom::STATEMENT_DONE - 1);
        Err(self.leave_for(routine))
    }
}

fn below(limit: u8, value: u8) -> Result<u8, Error> {
    if value < limit {
        Ok(value)
    } else {
        Err(Error::ILLEGAL_QUANTITY)
    }
}
