//! Finding lines, and the frames that FOR and GOSUB keep on the 6502's stack.
//!
//! From the top, a loop's frame holds its token, its variable's address, the step (exponent,
//! mantissa, sign), the limit, the line and the big-endian address of the body. A subroutine's holds
//! its token, the line, the address of the text after GOSUB, and the statement's return address.

use super::{Error, Form, Reader, Step, Stop, cost, op::Jump, token};
use crate::{
    Machine,
    float::Float,
    machine::{Halt, Wait},
    rom, zp,
};

pub(super) const LOOP_FRAME: u8 = 18;
pub(super) const SUBROUTINE_FRAME: u8 = 7;
/// The stack pointer when nothing is open.
pub(super) const EMPTY_STACK: u8 = 0xF8;
/// More lines than fit in memory: links that go on longer go round in a circle.
pub(super) const MOST_LINES: usize = 0x4000;

/// A line that has been found.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    /// The zero before it.
    pub separator: u16,
    pub cost: u32,
    /// Whether the search began at the next line, not at the first.
    onward: bool,
    /// Whether going there is one turn of a delay loop.
    delays: bool,
}

/// Where a search for a line stopped.
pub(crate) struct Search {
    /// The first line with that number or a larger one, or else the end of the program.
    pub address: u16,
    pub exact: bool,
    passed: usize,
}

impl Machine {
    /// The line being run, or `None` in direct mode.
    #[inline(always)]
    pub fn line(&self) -> Option<u16> {
        (self.memory[zp::LINE + 1] != 0xFF).then(|| self.memory.word(zp::LINE))
    }

    /// Leaves whatever is being done for the statement after a separator.
    pub(crate) fn go_on_at(&mut self, separator: u16) -> Stop {
        self.memory.set_word(zp::TEXT, separator);
        self.leave_for(rom::NEXT_STATEMENT)
    }

    /// Drops the rest of the PRINT that is calling the output hook, so that the 6502 can take as
    /// long as it likes. The hook then returns to the next statement.
    pub(crate) fn end_statement_in(&mut self, routine: u16) -> Stop {
        let mut text = Reader::new(&self.memory, self.basic.statement);
        text.enter_statement();
        self.memory.set_word(zp::TEXT, text.statement_end());
        self.leave_for(routine)
    }

    /// The number of the line at an address, unless the program ends there.
    pub(super) fn line_at(&self, address: u16) -> Option<u16> {
        let [_, link_high, low, high] = self.memory.array(address);
        (link_high != 0).then(|| u16::from_le_bytes([low, high]))
    }

    /// Follows the links from one line.
    pub(crate) fn search_from(&mut self, mut address: u16, line: u16) -> Search {
        for passed in 0..MOST_LINES {
            self.watch_code(address, 4);
            match self.line_at(address) {
                Some(number) if number < line => address = self.memory.word(address),
                number => {
                    return Search {
                        address,
                        exact: number == Some(line),
                        passed,
                    };
                }
            }
        }
        Search {
            address,
            exact: false,
            passed: MOST_LINES,
        }
    }

    /// The same by bisection, if both lines are in the part of the program whose numbers rise.
    fn search_index(&mut self, from: u16, line: u16) -> Option<Search> {
        let mut lines = std::mem::take(&mut self.basic.cache.lines);
        while lines.last().is_none_or(|&(last, _)| last < line) {
            let link = lines.last().map_or(zp::PROGRAM, |&(_, address)| address);
            let address = self.memory.word(link);
            self.watch_code(address, 4);
            match self.line_at(address) {
                Some(number)
                    if address > link && lines.last().is_none_or(|&(last, _)| last < number) =>
                {
                    lines.push((number, address));
                }
                _ => break,
            }
        }
        self.basic.cache.lines = lines;
        let lines = &self.basic.cache.lines;
        let start = lines
            .binary_search_by_key(&from, |&(_, address)| address)
            .ok()?;
        let passed = lines[start..]
            .binary_search_by_key(&line, |&(number, _)| number)
            .ok()?;
        Some(Search {
            address: lines[start + passed].1,
            exact: true,
            passed,
        })
    }

    /// Programs chain by moving the pointer to the first line, so it shows that only the high bytes
    /// of the two numbers decide where a search begins.
    #[inline(always)]
    fn searches_onward(&self, line: u16) -> bool {
        (line >> 8) as u8 > self.memory[zp::LINE + 1]
    }

    /// Finds a line as GOTO does, from the line that ends at `from`.
    pub(crate) fn find_target(&mut self, line: u16, from: u16) -> Result<Target, Error> {
        let onward = self.searches_onward(line);
        let start = if onward {
            from.wrapping_add(1)
        } else {
            self.memory.word(zp::PROGRAM)
        };
        let indexed = if self.basic.plain {
            None
        } else {
            self.search_index(start, line)
        };
        let found = indexed.unwrap_or_else(|| self.search_from(start, line));
        if !found.exact {
            return Err(Error::UNDEFINED_STATEMENT);
        }
        let digits = line.checked_ilog10().unwrap_or(0) + 1;
        let cost = digits * cost::LINE_DIGIT + (found.passed as u32 + 2) * cost::LINE_PASSED;
        Ok(Target {
            separator: found.address.wrapping_sub(1),
            cost,
            onward,
            delays: false,
        })
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, jump: Jump) -> Result<u16, Error> {
        let target = match self.basic.cache.targets[jump.slot as usize] {
            Some(target) if target.onward == self.searches_onward(jump.line) => target,
            _ => self.resolve(jump)?,
        };
        self.charge(target.cost);
        if target.delays {
            self.pace_counting_loop(target.cost);
        }
        Ok(target.separator)
    }

    #[cold]
    fn resolve(&mut self, jump: Jump) -> Result<Target, Error> {
        let mut target = self.find_target(jump.line, jump.from)?;
        target.delays = only_counts(Reader::new(&self.memory, target.separator), jump.from);
        self.basic.cache.targets[jump.slot as usize] = Some(target);
        Ok(target)
    }

    /// Where RUN starts.
    pub(crate) fn start_of(&mut self, line: Option<u16>) -> Result<u16, Error> {
        // No longer direct mode, yet no line is so high that a search would begin past the first.
        self.memory[zp::LINE + 1] = 0xFE;
        match line {
            Some(line) => Ok(self
                .find_target(line, 0)
                .inspect_err(|_| self.memory[zp::LINE + 1] = 0xFF)?
                .separator),
            None => Ok(self.memory.word(zp::PROGRAM).wrapping_sub(1)),
        }
    }

    /// A line that does nothing but jump to itself is waiting for Ctrl-C.
    #[cold]
    pub(super) fn notice_self_jump(&mut self) {
        let mut text = Reader::new(&self.memory, self.basic.statement);
        text.enter_statement();
        if text.peek() == token::GOTO && self.memory[zp::TRACE] < 0x80 {
            self.state.halt = Some(Halt::Waiting(Wait::Forever));
            self.interrupt();
        }
    }

    pub(crate) fn reset_stack(&mut self) {
        self.cpu.s = EMPTY_STACK;
        self.memory[zp::NEXT_TEMPORARY] = zp::TEMPORARIES as u8;
        self.memory[zp::STATEMENT + 1] = 0;
        self.state.suspended.clear();
    }

    /// The address of the top byte of the stack, when the stack pointer is `s`.
    #[inline(always)]
    pub(super) fn top(s: u8) -> u16 {
        0x101 + u16::from(s)
    }

    /// Passes over loops until the one on this variable, or any if there is none. Gives the stack
    /// pointer there, or else at the first thing that is not a loop.
    #[inline(always)]
    fn find_loop(&self, variable: Option<u16>) -> Result<u8, u8> {
        let mut s = self.cpu.s;
        while self.memory[Self::top(s)] == token::FOR {
            if variable.is_none_or(|variable| self.memory.word(Self::top(s) + 1) == variable) {
                return Ok(s);
            }
            s = s.checked_add(LOOP_FRAME).ok_or(s)?;
        }
        Err(s)
    }

    pub(super) fn make_way_for_loop(&mut self, variable: u16) -> Result<(), Error> {
        if let Ok(s) = self.find_loop(Some(variable)) {
            self.cpu.s = s.wrapping_add(LOOP_FRAME);
        }
        if self.cpu.s < 74 {
            Err(Error::OUT_OF_MEMORY)
        } else {
            Ok(())
        }
    }

    pub(super) fn push_loop(&mut self, variable: u16, step: Float, body: u16, empty: bool) -> Step {
        let limit = self.basic.pop_number().to_limit();
        let (mut unpacked, _) = step.round()?.to_accumulator();
        unpacked[5] = step.sign() as u8;
        self.cpu.s = self.cpu.s.wrapping_sub(LOOP_FRAME);
        let frame = Self::top(self.cpu.s);
        self.memory[frame] = token::FOR;
        self.memory.set_word(frame + 1, variable);
        self.memory.set_array(frame + 3, unpacked);
        self.memory.set_float(frame + 9, limit);
        self.memory.set_word(frame + 14, self.memory.word(zp::LINE));
        self.memory.set_array(frame + 16, body.to_be_bytes());
        self.pace
            .open_loop(empty.then_some(self.cpu.s), self.state.clock);
        Ok(())
    }

    /// NEXT. Gives the loop's body, unless the loop is over.
    #[inline(always)]
    pub(super) fn step_loop(&mut self, variable: Option<u16>) -> Result<Option<u16>, Error> {
        self.cpu.s = self
            .find_loop(variable)
            .map_err(|_| Error::NEXT_WITHOUT_FOR)?;
        self.charge(cost::NEXT);
        let frame = Self::top(self.cpu.s);
        let (variable, direction) = (self.memory.word(frame + 1), self.memory[frame + 8] as i8);
        let [old, size, limit] =
            [variable, frame + 3, frame + 9].map(|address| self.memory.stored(address));
        let passed = match Float::quick_step(old, size, direction, limit) {
            Some(new) if !self.basic.plain => {
                self.poke_stored(variable, new);
                new.cmp(&limit)
            }
            _ => {
                let size = Float::stored(size).abs();
                let step = if direction < 0 { size.negated() } else { size };
                let new = Float::stored(old).add(step)?.round()?;
                self.poke_float(variable, new);
                Float::stored(limit).compare(new).reverse()
            }
        };
        if self.pace.is_delay_loop(self.cpu.s) {
            self.pace_delay_loop();
        }
        if passed as i8 == direction {
            self.cpu.s = self.cpu.s.wrapping_add(LOOP_FRAME);
            return Ok(None);
        }
        self.memory.set_word(zp::LINE, self.memory.word(frame + 14));
        Ok(Some(self.memory.big_word(frame + 16)))
    }

    #[inline(always)]
    pub(super) fn push_subroutine(&mut self, number_at: u16) -> Result<(), Error> {
        if self.cpu.s < 64 {
            return Err(Error::OUT_OF_MEMORY);
        }
        self.charge(cost::GOSUB);
        self.cpu.s -= SUBROUTINE_FRAME;
        let frame = Self::top(self.cpu.s);
        self.memory[frame] = token::GOSUB;
        self.memory.set_word(frame + 1, self.memory.word(zp::LINE));
        self.memory.set_word(frame + 3, number_at);
        self.memory.set_word(frame + 5, rom::STATEMENT_DONE - 1);
        Ok(())
    }

    /// Drops the latest subroutine, with any loops opened since, and gives its frame.
    #[inline(always)]
    pub(super) fn pop_subroutine(&mut self) -> Result<u16, Error> {
        // No variable is at the top of memory, so this passes over every loop.
        let (Ok(s) | Err(s)) = self.find_loop(Some(u16::MAX));
        self.cpu.s = s;
        if self.memory[Self::top(s)] != token::GOSUB {
            return Err(Error::RETURN_WITHOUT_GOSUB);
        }
        self.cpu.s = s.wrapping_add(SUBROUTINE_FRAME);
        Ok(Self::top(s))
    }

    #[inline(always)]
    pub(super) fn return_from_subroutine(&mut self) -> Result<u16, Error> {
        let frame = self.pop_subroutine()?;
        self.memory.set_word(zp::LINE, self.memory.word(frame + 1));
        Ok(Reader::new(&self.memory, self.memory.word(frame + 3)).statement_end())
    }

    /// An FN borrows its parameter's real variable, and an error leaves that changed.
    pub(super) fn call_function(&mut self, depth: u8, argument: Float) -> Step<Float> {
        let function = self.basic.pop_word();
        let (formula, parameter) = (
            self.memory.word(function),
            self.memory.word(function.wrapping_add(2)),
        );
        if parameter < 0x100 {
            return Err(Error::UNDEFINED_FUNCTION.into());
        }
        let borrowed = self.memory.array::<5>(parameter);
        self.poke_float(parameter, argument.round()?);
        let s = self.cpu.s;
        self.cpu.s = s.saturating_sub(depth);
        let result = self.evaluate(formula, Form::Formula)?;
        self.cpu.s = s;
        self.poke_array(parameter, borrowed);
        Ok(result.number)
    }
}

/// Whether the lines from here to `end` do nothing but count one variable by ones, test and jump, as
/// `10 T = T + 1: IF T < 500 THEN 10` does.
fn only_counts(mut text: Reader<'_>, end: u16) -> bool {
    use token::{EQUAL, GOTO, GREATER, IF, LESS, LET, MINUS, PLUS, REM, THEN};
    let counts = |text: &mut Reader<'_>| {
        text.eat(LET);
        let counter = text.name();
        counter.is_ok()
            && text.eat(EQUAL)
            && text.name() == counter
            && (text.eat(PLUS) || text.eat(MINUS))
            && text.eat(b'1')
            && text.is_done()
    };
    let (mut counters, mut tests) = (0, 0);
    if !(1..=255).contains(&end.saturating_sub(text.at)) {
        return false;
    }
    while text.at < end {
        text.enter_statement();
        match text.peek() {
            REM => text.at = text.line_end(),
            0 | b':' => {}
            first @ (IF | GOTO) => {
                tests += usize::from(first == IF);
                text.next();
                while !text.is_done() {
                    let byte = text.next();
                    let plain = [THEN, GOTO, LESS, EQUAL, GREATER, b'%', b'.'].contains(&byte);
                    if !plain && !byte.is_ascii_alphanumeric() {
                        return false;
                    }
                }
            }
            _ if counts(&mut text) => counters += 1,
            _ => return false,
        }
    }
    counters == 1 && tests > 0
}
