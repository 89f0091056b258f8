//! INPUT, GET and READ, and the suspending of a statement that must wait.

use super::{
    BUFFER, Error, Form, Kind, Op, Reader, Registers, Step, Stop, Suspended, cost,
    op::{Awaited, Source},
    token,
};
use crate::{Machine, float::Float, rom, zp};

const CTRL_C: u8 = 3;

impl Machine {
    /// Gives the whole of the line that INPUT is now reading to one string, with its leading
    /// spaces, commas and colons.
    pub fn take_line_whole(&mut self) {
        self.state.whole_line = true;
    }

    pub(crate) fn restore_data(&mut self) {
        self.memory
            .set_word(zp::DATA, self.memory.word(zp::PROGRAM).wrapping_sub(1));
    }

    fn input_reader(&self) -> Reader<'_> {
        Reader::new(&self.memory, self.memory.word(zp::INPUT))
    }

    /// Calls a routine on the statement's behalf, and gives the number register afterwards.
    pub(super) fn await_routine(
        &mut self,
        awaited: Awaited,
        reached: u16,
        registers: Registers,
    ) -> Step<Float> {
        let routine = match awaited {
            Awaited::MoreInput if !self.input_reader().is_done() => return Ok(registers.number),
            Awaited::Line | Awaited::MoreInput => {
                if awaited == Awaited::MoreInput {
                    self.print_text("??")?;
                }
                self.state.whole_line = false;
                rom::INLIN
            }
            Awaited::Key => rom::RDKEY,
            Awaited::Usr => {
                self.set_accumulator(registers.number);
                zp::USR
            }
        };
        self.memory.set_word(zp::TEXT, reached);
        if self.basic.nesting > 0 {
            self.call_and_wait(routine)?;
            return self.take_result(awaited);
        }
        let stack = self.cpu.s;
        // Any that were as deep as this one will never be returned to.
        self.state.suspended.retain(|earlier| earlier.stack > stack);
        self.state.suspended.push(Suspended {
            stack,
            statement: self.basic.statement,
            reached,
            target: registers.target,
            numbers: self.basic.numbers.clone(),
            words: self.basic.words.clone(),
        });
        self.push_word(rom::RESUME_STATEMENT - 1);
        Err(self.leave_for(routine))
    }

    /// Goes on with a statement whose routine has returned.
    pub(crate) fn resume_statement(&mut self) -> Step {
        let stack = self.cpu.s;
        self.state
            .suspended
            .retain(|earlier| earlier.stack >= stack);
        let suspended = self.state.suspended.pop().ok_or(Error::SYNTAX)?;
        self.cpu.pc = rom::NEXT_STATEMENT;
        self.basic.statement = suspended.statement;
        (self.basic.numbers, self.basic.words) = (suspended.numbers, suspended.words);
        let first = self.code_at(suspended.statement, Form::CarefulStatement);
        let ops = self.basic.cache.ops.iter().enumerate().skip(first + 1);
        let (place, awaited) = ops
            .take_while(|(_, op)| {
                !matches!(
                    op,
                    Op::Begin(_) | Op::BeginLine(..) | Op::Continue(_) | Op::Raise(_)
                )
            })
            .find_map(|(place, op)| match *op {
                Op::Await(awaited, reached) if reached == suspended.reached => {
                    Some((place, awaited))
                }
                _ => None,
            })
            .ok_or(Error::SYNTAX)?;
        let number = self.take_result(awaited)?;
        let read_to = self.memory.word(zp::TEXT);
        self.interrupt();
        let outcome = self.execute(
            place + 1,
            Registers {
                number,
                word: 0,
                target: suspended.target,
            },
        );
        // USR may read arguments of its own after its bracket, as in `A = USR(0),"NAME"`.
        if awaited == Awaited::Usr && self.memory.word(zp::TEXT) == suspended.reached {
            self.memory.set_word(zp::TEXT, read_to);
        }
        outcome.map(drop)
    }

    fn take_result(&mut self, awaited: Awaited) -> Step<Float> {
        match awaited {
            Awaited::Usr => {
                self.memory[zp::IS_STRING] = 0;
                return Ok(self.accumulator());
            }
            Awaited::Line if self.memory[BUFFER] == CTRL_C => {
                self.memory.set_word(zp::TEXT, self.basic.statement);
                return Err(self.interrupted());
            }
            Awaited::Key => self.poke_array(BUFFER, [self.cpu.a & 0x7F, 0]),
            Awaited::Line | Awaited::MoreInput => {}
        }
        self.poke(BUFFER - 1, b',');
        self.memory.set_word(zp::INPUT, BUFFER - 1);
        Ok(Float::ZERO)
    }

    /// Moves on to the token of the next DATA statement.
    fn find_data(&mut self) -> Result<(), Error> {
        let mut at = self.memory.word(zp::INPUT);
        // Once round memory at the most.
        for _ in 0..=u16::MAX {
            let mut text = Reader::new(&self.memory, at);
            let separator = text.statement_end();
            text.at = separator;
            text.enter_statement();
            let (passed, found) = (text.at.wrapping_sub(at), text.raw() == token::DATA);
            at = text.at;
            if self.memory[separator] == 0 {
                let line = self
                    .line_at(separator.wrapping_add(1))
                    .ok_or(Error::OUT_OF_DATA)?;
                self.memory.set_word(zp::DATA_LINE, line);
            }
            self.charge(u32::from(passed) * cost::SKIP);
            if found {
                self.memory.set_word(zp::INPUT, at);
                return Ok(());
            }
        }
        Err(Error::OUT_OF_DATA)
    }

    /// Assigns the next item to the target. The input pointer is at the separator before it.
    pub(super) fn take_item(&mut self, source: Source, kind: Kind, target: u16) -> Step {
        if source == Source::Read && self.input_reader().is_done() {
            self.find_data()?;
        }
        let whole = source == Source::Get || (source == Source::Input && self.state.whole_line);
        let mut text = self.input_reader();
        text.next();
        let end = if kind == Kind::String {
            let ends: &[u8] = match () {
                () if whole => b"",
                () if text.eat(b'"') => b"\"",
                () => b",:",
            };
            let address = text.at;
            let length = text.span(ends);
            text.eat(b'"');
            let end = text.at;
            let string = self.string_at(address, length)?;
            self.store_string(target, string)?;
            end
        } else {
            if source == Source::Input && self.memory[BUFFER] == 0 {
                return Err(self.bad_item(source));
            }
            let (parsed, end) = (Float::parse(&mut text)?, text.at);
            self.charge(parsed.cost);
            match kind {
                Kind::Integer => self.store_integer(target, parsed.value)?,
                _ => self.poke_float(target, parsed.value.round()?),
            }
            end
        };
        let mut text = Reader::new(&self.memory, end);
        if !text.is_done() && text.peek() != b',' {
            return Err(self.bad_item(source));
        }
        let end = text.at;
        self.charge(u32::from(end.wrapping_sub(self.memory.word(zp::INPUT))) * cost::CHARACTER);
        self.memory.set_word(zp::INPUT, end);
        Ok(())
    }

    fn bad_item(&mut self, source: Source) -> Stop {
        match source {
            Source::Input if self.catches_errors() => return Error::BAD_INPUT.into(),
            Source::Input => {
                let again = self.memory.word(zp::STATEMENT);
                return self
                    .print_text("?REENTER\r")
                    .err()
                    .unwrap_or_else(|| self.go_on_at(again));
            }
            Source::Get => self.memory[zp::LINE + 1] = 0xFF,
            Source::Read => self
                .memory
                .set_word(zp::LINE, self.memory.word(zp::DATA_LINE)),
        }
        Error::SYNTAX.into()
    }

    pub(super) fn end_input(&mut self) -> Step {
        if self.input_reader().raw() == 0 {
            Ok(())
        } else {
            self.print_text("?EXTRA IGNORED\r")
        }
    }
}
