//! Putting an edited listing under a program that is running.
//!
//! Memory holds the old text, and BASIC keeps addresses within it: the statement being run, each open
//! FOR and GOSUB, each FN's formula, the ONERR handler, the next DATA, and every string that was
//! assigned from a literal. The strings are copied to the heap, so they keep their values. Each of
//! the others goes to the line with the same number, at the same place counted from whichever end of
//! the line is unchanged up to there. The variables follow the program, so they move as its end does.

use std::collections::BTreeMap;

use super::{
    Kind, Program, Reader,
    flow::{EMPTY_STACK, LOOP_FRAME, MOST_LINES, SUBROUTINE_FRAME},
    token,
};
use crate::{Machine, memory::RAM, rom, zp};

const NO_ROOM: &str = "there is no room in memory for both the program and its variables";
const MACHINE_CODE: &str = "the program was in the middle of some machine code";

/// The lines in memory by number: where each one's text starts, and that text with its closing zero.
struct Lines(BTreeMap<u16, (u16, Vec<u8>)>);

impl Lines {
    fn of(machine: &Machine) -> Self {
        let (mut lines, mut at) = (BTreeMap::new(), machine.memory.word(zp::PROGRAM));
        for _ in 0..MOST_LINES {
            let Some(number) = machine.line_at(at) else {
                break;
            };
            let start = at.wrapping_add(4);
            let length = Reader::new(&machine.memory, start).span(b"");
            lines.insert(
                number,
                (start, [machine.memory.slice(start, length), &[0]].concat()),
            );
            at = machine.memory.word(at);
        }
        Self(lines)
    }

    /// The line that holds an address, and how far into its text that is.
    fn find(&self, address: u16) -> Option<(u16, usize)> {
        self.0.iter().find_map(|(&number, (start, text))| {
            let offset = usize::from(address.checked_sub(*start)?);
            (offset < text.len()).then_some((number, offset))
        })
    }
}

/// Where the places in one listing are in another.
struct Edit {
    old: Lines,
    new: Lines,
}

fn changed(line: u16) -> String {
    format!("the program was in the middle of line {line}, which has changed")
}

impl Edit {
    /// A place that has been read up to. One outside the program stays where it is.
    fn place(&self, address: u16) -> Result<u16, String> {
        let Some((number, offset)) = self.old.find(address) else {
            return Ok(address);
        };
        let (before, after) = (
            &self.old.0[&number].1[..=offset],
            &self.old.0[&number].1[offset..],
        );
        match self.new.0.get(&number) {
            Some((start, text)) if text.starts_with(before) => Ok(start + offset as u16),
            Some((start, text)) if text.ends_with(after) => {
                Ok(start + (text.len() - after.len()) as u16)
            }
            _ => Err(changed(number)),
        }
    }

    /// The separator before a statement. The zero that ends a line stands for the line after it,
    /// which may have been jumped to, and so may have a new neighbour.
    fn separator(&self, address: u16) -> Result<u16, String> {
        const HEADER: u16 = 5;
        match self
            .old
            .0
            .iter()
            .find(|(_, (start, _))| start.wrapping_sub(HEADER) == address)
        {
            Some((&number, _)) => self
                .new
                .0
                .get(&number)
                .map(|(start, _)| start - HEADER)
                .ok_or_else(|| changed(number)),
            None => self.place(address),
        }
    }
}

impl Machine {
    /// Replaces the program and lets it go on. On failure the machine is of no further use.
    pub(crate) fn carry_over(&mut self, listing: &Program) -> Result<(), String> {
        let line = self.line().ok_or("the program had stopped")?;
        let old = Lines::of(self);
        let statement = |machine: &Self, from: u16, to: u16| {
            machine
                .memory()
                .get(from.into()..to.into())
                .map(<[u8]>::to_vec)
        };
        // Past the separator, the link and the number, of which the link will change.
        let waiting_in = |machine: &Self| {
            let waiting = machine.state.suspended.first()?;
            let mut text = Reader::new(&machine.memory, waiting.statement);
            text.enter_statement();
            statement(machine, text.at, waiting.reached)
        };
        let was = waiting_in(self);

        self.detach_strings(&old)?;
        let shift = self.replace_text(listing)?;
        let edit = Edit {
            old,
            new: Lines::of(self),
        };
        self.move_frames(&edit, shift)?;
        self.move_pointers(&edit, shift)?;
        self.state.watchdog.reset();
        if waiting_in(self) == was {
            Ok(())
        } else {
            Err(changed(line))
        }
    }

    /// Copies to the heap each string whose text is in the program.
    fn detach_strings(&mut self, lines: &Lines) -> Result<(), String> {
        let strings: Vec<u16> = self.memory.strings().collect();
        for string in strings {
            let text = self.memory.descriptor(string);
            if text.length > 0 && lines.find(text.address).is_some() {
                let copy = self.allocate(text.length).map_err(|_| NO_ROOM)?;
                self.copy(text.address, copy.address, text.length.into());
                self.poke_array(string, copy.bytes());
            }
        }
        Ok(())
    }

    /// Loads the new text, and returns how far the variables moved to make way, as a wrapping offset.
    fn replace_text(&mut self, listing: &Program) -> Result<u16, String> {
        self.collect_garbage();
        let [start, end, variables, arrays, arrays_end, heap, data] = [
            zp::PROGRAM,
            zp::PROGRAM_END,
            zp::VARIABLES,
            zp::ARRAYS,
            zp::ARRAYS_END,
            zp::HEAP,
            zp::DATA,
        ]
        .map(|pointer| self.memory.word(pointer));
        if start != listing.safe_start() || ![end, variables, arrays, arrays_end].is_sorted() {
            return Err("the program is somewhere else in memory".into());
        }
        let values = self.memory()[variables.into()..arrays_end.into()].to_vec();
        let new_end = usize::from(start) + listing.bytes().len();
        // Variables that LOMEM has put somewhere stay there.
        let new_variables = if variables == end {
            new_end
        } else {
            variables.into()
        };
        if new_end > new_variables || new_variables + values.len() >= usize::from(heap).min(RAM) {
            return Err(NO_ROOM.into());
        }
        self.load_program(listing.bytes()).map_err(|_| NO_ROOM)?;
        let shift = (new_variables as u16).wrapping_sub(variables);
        self.poke_bytes(new_variables as u16, &values);
        for (pointer, value) in [
            (zp::VARIABLES, variables),
            (zp::ARRAYS, arrays),
            (zp::ARRAYS_END, arrays_end),
        ] {
            self.memory.set_word(pointer, value.wrapping_add(shift));
        }
        self.memory.set_word(zp::HEAP, heap);
        self.memory.set_word(zp::DATA, data);
        Ok(shift)
    }

    fn move_frames(&mut self, edit: &Edit, shift: u16) -> Result<(), String> {
        let mut s = match &self.state.suspended[..] {
            [] if self.cpu.pc == rom::NEXT_STATEMENT => self.cpu.s,
            [] => self.memory[zp::STATEMENT_STACK],
            [waiting] if waiting.words.is_empty() => waiting.stack,
            _ => return Err(MACHINE_CODE.into()),
        };
        while s < EMPTY_STACK {
            let frame = Self::top(s);
            s = s.saturating_add(match self.memory[frame] {
                token::FOR => {
                    self.shift_word(frame + 1, shift);
                    let body = edit.place(self.memory.big_word(frame + 16))?;
                    self.memory.set_array(frame + 16, body.to_be_bytes());
                    LOOP_FRAME
                }
                token::GOSUB => {
                    self.move_word(frame + 3, edit)?;
                    SUBROUTINE_FRAME
                }
                _ => return Err(MACHINE_CODE.into()),
            });
        }
        Ok(())
    }

    fn move_pointers(&mut self, edit: &Edit, shift: u16) -> Result<(), String> {
        if self.cpu.pc == rom::NEXT_STATEMENT {
            self.memory
                .set_word(zp::TEXT, edit.separator(self.memory.word(zp::TEXT))?);
        } else {
            self.move_word(zp::TEXT, edit)?;
        }
        if let Some(waiting) = self.state.suspended.first_mut() {
            waiting.statement = edit.separator(waiting.statement)?;
            waiting.reached = edit.place(waiting.reached)?;
            waiting.target = waiting.target.wrapping_add(shift);
            // INPUT goes back here after a wrong answer.
            self.memory.set_word(zp::STATEMENT, waiting.statement);
        }
        self.move_word(zp::DATA, edit)?;
        // These two are left behind by errors that are long over, so they matter only under ONERR.
        let handler = self.move_word(zp::HANDLER, edit);
        if let Ok(failed) = edit.separator(self.memory.word(zp::ERROR_STATEMENT)) {
            self.memory.set_word(zp::ERROR_STATEMENT, failed);
        }
        if self.catches_errors() {
            handler?;
        }
        let is_function =
            |name: super::Name| name.kind() == Kind::Real && name == name.of_function();
        let functions: Vec<_> = self
            .memory
            .variables()
            .filter(|&(name, _)| is_function(name))
            .collect();
        for (_, address) in functions {
            // One that was called before any DEF has no parameter.
            if self.memory.word(address.wrapping_add(4)) >= 0x100 {
                self.move_word(address.wrapping_add(2), edit)?;
                self.shift_word(address.wrapping_add(4), shift);
            }
        }
        Ok(())
    }

    fn move_word(&mut self, pointer: u16, edit: &Edit) -> Result<(), String> {
        self.memory
            .set_word(pointer, edit.place(self.memory.word(pointer))?);
        Ok(())
    }

    fn shift_word(&mut self, pointer: u16, shift: u16) {
        self.memory
            .set_word(pointer, self.memory.word(pointer).wrapping_add(shift));
    }
}
