//! The prompt: obeying a typed line, editing the program and listing it.

use std::ops::RangeInclusive;

use super::{Error, Reader, Step, TooLarge, cost, flow::MOST_LINES, program, token};
use crate::{Machine, machine::Halt, memory::RAM, rom, zp};

/// Where a typed line is kept.
pub(crate) const BUFFER: u16 = 0x200;

impl Machine {
    pub(crate) fn prompt(&mut self) -> Step {
        if self.batch && self.state.keyboard.is_empty() {
            self.state.halt = Some(Halt::Finished);
            return Ok(());
        }
        self.ask_dos(|dos, machine| dos.prompt(machine));
        self.print_byte(b'\r')?;
        self.memory[zp::LINE + 1] = 0xFF;
        self.memory[zp::ON_ERROR] >>= 1;
        self.cpu.x = b']' | 0x80;
        self.push_word(rom::OBEY_LINE - 1);
        Err(self.leave_for(rom::INLIN_PROMPTED))
    }

    /// Acts on the line that has just been typed.
    pub(crate) fn obey_line(&mut self) -> Step {
        let length = Reader::new(&self.memory, BUFFER).span(b"");
        let line = self.memory.slice(BUFFER, length).to_vec();
        self.call_dos_from_prompt(|dos, machine| dos.command(machine, &line))
            .unwrap_or_else(|| self.obey(&line))
    }

    pub(crate) fn obey(&mut self, line: &[u8]) -> Step {
        let mut text = Reader::over(line);
        if text.peek() == 0 {
            return Err(self.leave_for(rom::PROMPT));
        }
        if text.peek().is_ascii_digit() {
            let number = text.line_number()?;
            let tokens = token::tokenise(&line[text.at.into()..]);
            let new = if tokens.is_empty() {
                tokens
            } else {
                program::line(number, &tokens)
            };
            return self.replace_lines(number..=number, &new);
        }
        // A colon before it and an empty link after it make it a program of one line.
        self.poke_bytes(
            BUFFER - 1,
            &[&b":"[..], &token::tokenise(line), &[0; 3]].concat(),
        );
        Err(self.go_on_at(BUFFER - 1))
    }

    /// The program in memory, as SAVE writes it.
    pub fn program(&self) -> &[u8] {
        let (start, end) = (
            self.memory.word(zp::PROGRAM),
            self.memory.word(zp::PROGRAM_END),
        );
        &self.memory()[start.into()..end.max(start).into()]
    }

    /// Puts a tokenised program in place of the present one, and clears the variables.
    pub fn load_program(&mut self, program: &[u8]) -> Result<(), TooLarge> {
        let start = self.memory.word(zp::PROGRAM);
        let end = usize::from(start) + program.len();
        if end >= usize::from(self.memory.word(zp::HIMEM)).min(RAM) {
            return Err(TooLarge);
        }
        self.poke_bytes(start, program);
        self.poke_word(zp::VARIABLES, end as u16);
        self.memory.set_word(zp::PROGRAM_END, end as u16);
        self.relink();
        self.clear_variables();
        self.restore_data();
        self.memory[zp::STATEMENT + 1] = 0;
        Ok(())
    }

    /// Points each line's link at the line that follows it in memory.
    fn relink(&mut self) {
        let mut line = self.memory.word(zp::PROGRAM);
        while usize::from(line) < RAM && self.line_at(line).is_some() {
            let next = Reader::new(&self.memory, line + 4)
                .line_end()
                .saturating_add(1);
            self.poke_word(line, next);
            line = next;
        }
    }

    /// NEW.
    pub(crate) fn new_program(&mut self) {
        // With HIMEM so low that even this does not fit, there is nothing to be done.
        let _ = self.load_program(&program::ENDING);
        self.reset_stack();
    }

    /// Puts some text in place of the lines in a range, and returns to the prompt.
    pub(crate) fn replace_lines(&mut self, lines: RangeInclusive<u16>, new: &[u8]) -> Step {
        let start = self.memory.word(zp::PROGRAM);
        let mut program = self.program().to_vec();
        let [from, to] = [*lines.start(), lines.end().saturating_add(1)].map(|line| {
            usize::from(self.search_from(start, line).address.saturating_sub(start))
                .min(program.len())
        });
        program.splice(from..to.max(from), new.iter().copied());
        self.load_program(&program)
            .map_err(|_| Error::OUT_OF_MEMORY)?;
        self.reset_stack();
        Err(self.leave_for(rom::PROMPT))
    }

    pub(super) fn list(&mut self, first: u16, last: u16) -> Step {
        let mut address = self
            .search_from(self.memory.word(zp::PROGRAM), first)
            .address;
        for _ in 0..MOST_LINES {
            let Some(number) = self.line_at(address) else {
                break;
            };
            self.print_byte(b'\r')?;
            if number > last {
                break;
            }
            self.print_whole_number(number)?;
            self.list_byte(b' ')?;
            let text = address.wrapping_add(4);
            for offset in 0..Reader::new(&self.memory, text).span(b"") {
                let byte = self.memory[text.wrapping_add(offset.into())];
                if let Some(keyword) = token::keyword(byte) {
                    self.charge(u32::from(byte - 0x80) * cost::KEYWORD_PASSED);
                    self.print_byte(b' ')?;
                    self.print_text(keyword)?;
                    self.list_byte(b' ')?;
                } else {
                    self.list_byte(byte)?;
                }
            }
            address = self.memory.word(address);
        }
        self.print_byte(b'\r')
    }

    fn list_byte(&mut self, byte: u8) -> Step {
        self.print_byte(byte)?;
        if self.memory[zp::COLUMN] >= 33 {
            self.print_byte(b'\r')?;
            self.memory[zp::COLUMN] = 5;
        }
        Ok(())
    }
}
