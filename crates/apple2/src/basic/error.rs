//! Applesoft's errors: raising, catching and reporting them.

use super::{Reader, Step, Stop};
use crate::{Machine, rom, zp};

/// An error, by the code that ONERR sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Error(pub u8);

macro_rules! errors {
    ($($name:ident $code:literal $message:literal)*) => {
        impl Error {
            $(pub const $name: Self = Self($code);)*

            fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)*
                    _ => "",
                }
            }
        }
    };
}

errors! {
    NEXT_WITHOUT_FOR 0 "NEXT WITHOUT FOR"
    SYNTAX 16 "SYNTAX"
    RETURN_WITHOUT_GOSUB 22 "RETURN WITHOUT GOSUB"
    OUT_OF_DATA 42 "OUT OF DATA"
    ILLEGAL_QUANTITY 53 "ILLEGAL QUANTITY"
    OVERFLOW 69 "OVERFLOW"
    OUT_OF_MEMORY 77 "OUT OF MEMORY"
    UNDEFINED_STATEMENT 90 "UNDEF'D STATEMENT"
    BAD_SUBSCRIPT 107 "BAD SUBSCRIPT"
    REDIMENSIONED_ARRAY 120 "REDIM'D ARRAY"
    DIVISION_BY_ZERO 133 "DIVISION BY ZERO"
    ILLEGAL_DIRECT 149 "ILLEGAL DIRECT"
    TYPE_MISMATCH 163 "TYPE MISMATCH"
    STRING_TOO_LONG 176 "STRING TOO LONG"
    FORMULA_TOO_COMPLEX 191 "FORMULA TOO COMPLEX"
    CANNOT_CONTINUE 210 "CAN'T CONTINUE"
    UNDEFINED_FUNCTION 224 "UNDEF'D FUNCTION"
    BAD_INPUT 254 ""
    INTERRUPTED 255 ""
}

impl Machine {
    /// Whether ONERR is in force.
    pub fn catches_errors(&self) -> bool {
        self.memory[zp::ON_ERROR] >= 0x80
    }

    /// Sends the processor to the error routine. Nothing is unwound, so a handler's RETURN or NEXT
    /// meets the failed statement's return address, as it would on the real machine.
    pub(crate) fn raise(&mut self, error: Error) {
        self.push_word(rom::STATEMENT_DONE - 1);
        (self.cpu.x, self.cpu.pc) = (error.0, rom::ERROR);
    }

    pub(crate) fn handle_error(&mut self, error: Error) -> Step {
        if self.catches_errors() {
            self.memory[zp::ERROR_CODE] = error.0;
            self.memory[zp::ERROR_STACK] = self.memory[zp::STATEMENT_STACK];
            self.memory
                .set_word(zp::ERROR_LINE, self.memory.word(zp::LINE));
            self.memory
                .set_word(zp::ERROR_STATEMENT, self.memory.word(zp::STATEMENT));
            self.memory
                .set_word(zp::LINE, self.memory.word(zp::HANDLER_LINE));
            return self.go_to_line_named_at(self.memory.word(zp::HANDLER));
        }
        self.ask_dos(|dos, machine| dos.prompt(machine));
        self.reset_stack();
        self.print_text(&format!("\r?{} ERROR\x07", error.message()))?;
        self.finish_report()
    }

    /// Does a GOTO whose line number is at this address.
    pub(crate) fn go_to_line_named_at(&mut self, address: u16) -> Step {
        let mut text = Reader::new(&self.memory, address);
        let line = text.line_number()?;
        let found = self.find_target(line, text.line_end())?;
        self.spend(found.cost.into());
        Err(self.go_on_at(found.separator))
    }

    /// Runs the statement that failed again.
    pub(crate) fn resume(&mut self) -> Stop {
        self.memory
            .set_word(zp::LINE, self.memory.word(zp::ERROR_LINE));
        self.cpu.s = self.memory[zp::ERROR_STACK];
        self.go_on_at(self.memory.word(zp::ERROR_STATEMENT))
    }

    /// Ctrl-C.
    pub(crate) fn interrupted(&mut self) -> Stop {
        if self.catches_errors() {
            return Error::INTERRUPTED.into();
        }
        self.stop_at(self.memory.word(zp::TEXT), rom::BREAK)
    }

    /// Notes where CONT is to go on, and leaves the program.
    pub(crate) fn stop_at(&mut self, separator: u16, routine: u16) -> Stop {
        if let Some(line) = self.line() {
            self.memory.set_word(zp::STATEMENT, separator);
            self.memory.set_word(zp::STOPPED_LINE, line);
        }
        self.leave_for(routine)
    }

    pub(crate) fn report_break(&mut self) -> Step {
        self.ask_dos(|dos, machine| dos.prompt(machine));
        self.print_text("\rBREAK\x07")?;
        self.finish_report()
    }

    fn finish_report(&mut self) -> Step {
        if let Some(line) = self.line() {
            self.print_text(" IN ")?;
            self.print_whole_number(line)?;
        }
        Err(self.leave_for(rom::PROMPT))
    }
}
