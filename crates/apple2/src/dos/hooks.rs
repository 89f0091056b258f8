//! The character hooks: picking commands out of what is printed, and diverting input and output.

use serde::{Deserialize, Serialize};

use super::{
    DiskSystem, Failure, Result,
    syntax::{Command, Verb},
};
use crate::{Machine, Next};

const CTRL_D: u8 = 0x04;
const RETURN: u8 = b'\r';
/// A command is gathered in the page that also holds a typed line.
const LONGEST_COMMAND: usize = 255;

/// Where characters are coming from and going to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Stream {
    /// Something has been printed since the last Return, so DOS 3.3 takes Ctrl-D as plain text.
    mid_line: bool,
    /// The command being printed.
    command: Option<String>,
    /// The file of the last READ, while that lasts.
    pub reading: Option<u8>,
    /// The file of the last WRITE, while that lasts.
    pub writing: Option<u8>,
    /// The file of the last EXEC, until its end.
    pub exec: Option<u8>,
    /// Input that is waiting to be read: PREFIX's answer.
    pub answer: String,
    /// The next character printed is the echo of one that came from a file.
    echo: bool,
    /// Question marks that are INPUT's prompt if a file is read next, and text otherwise.
    questions: u8,
    /// The lines of a catalogue that wait for a key.
    pub more: Vec<String>,
    /// The letters that MON has switched on.
    pub monitor: String,
}

impl Stream {
    pub fn end_transfer(&mut self) {
        (self.reading, self.writing, self.command) = (None, None, None);
        (self.echo, self.mid_line) = (false, false);
        self.answer.clear();
    }
}

impl DiskSystem {
    /// A character is being printed.
    pub(super) fn output(&mut self, m: &mut Machine) -> Next {
        let (byte, prodos) = (m.cpu.a & 0x7F, self.is_prodos());
        let onward = Next::Jump(m.peek_word(self.addresses().real_hooks));
        let stream = &mut self.state.stream;
        let monitored = |stream: &Stream, flag| match stream.monitor.contains(flag) {
            true => onward.clone(),
            false => Next::Return,
        };
        let at_start = !std::mem::replace(&mut stream.mid_line, byte != RETURN);
        if std::mem::take(&mut stream.echo) {
            return monitored(stream, 'I');
        }
        // INPUT prompts with one or two question marks and a null.
        let diverted = stream.reading.is_some() || !stream.answer.is_empty();
        if diverted
            && stream.command.is_none()
            && (byte == 0 || (byte == b'?' && stream.questions < 2))
        {
            stream.questions += u8::from(byte == b'?');
            return Next::Return;
        }
        (0..std::mem::take(&mut stream.questions)).for_each(|_| m.show(b'?' | 0x80));
        match (&mut stream.command, byte) {
            (Some(line), RETURN) => {
                let line = std::mem::take(line);
                if stream.monitor.contains('C') {
                    m.show_text("\n");
                }
                self.printed(m, line)
            }
            (Some(line), _) => {
                if line.len() < LONGEST_COMMAND {
                    line.push(byte.into());
                }
                monitored(stream, 'C')
            }
            (None, CTRL_D) if at_start || prodos => {
                stream.command = Some(String::new());
                Next::Return
            }
            (None, _) => match stream.writing {
                None => onward,
                Some(file) => {
                    let next = monitored(stream, 'O');
                    let written = self.write_character(m, file, byte).map(|()| next);
                    self.conclude(m, written)
                }
            },
        }
    }

    /// A character is wanted.
    pub(super) fn input(&mut self, m: &mut Machine) -> Next {
        let keyboard = Next::Jump(m.peek_word(self.addresses().real_hooks + 2));
        let next = self.diverted().map(|byte| match byte {
            None => keyboard,
            Some(byte) => {
                m.hide_cursor();
                m.cpu.a = byte | 0x80;
                self.state.stream.echo = m.reading_line();
                if self.reading_directory() {
                    m.take_line_whole();
                }
                m.spend(self.cycles_per_character());
                Next::Return
            }
        });
        if next.is_err() {
            m.hide_cursor();
        }
        self.conclude(m, next)
    }

    /// The next character, unless it must come from the keyboard.
    fn diverted(&mut self) -> Result<Option<u8>> {
        let stream = &mut self.state.stream;
        stream.questions = 0;
        if !stream.answer.is_empty() {
            return Ok(Some(stream.answer.remove(0) as u8));
        }
        stream.writing = None;
        if let Some(file) = stream.reading {
            return self.read_character(file).map(Some);
        }
        let Some(file) = stream.exec else {
            return Ok(None);
        };
        match self.read_character(file) {
            Err(Failure::EndOfData) => self.close(file).map(|()| None),
            byte => byte.map(Some),
        }
    }

    /// A program has printed a whole command.
    fn printed(&mut self, m: &mut Machine, line: String) -> Next {
        self.state.stream.end_transfer();
        // Ctrl-D alone does nothing but end a READ or a WRITE. A second one is skipped, as DOS does.
        let line = line.trim_start_matches(char::from(CTRL_D));
        if line.trim().is_empty() {
            return Next::Return;
        }
        self.log
            .iter_mut()
            .for_each(|log| log.push(line.to_owned()));
        let next =
            Command::parse(line, self.state.system).and_then(|command| self.obey(m, &command));
        self.conclude(m, next)
    }

    /// A line has been typed at the prompt. One that is not a command is left to BASIC.
    pub(super) fn typed(&mut self, m: &mut Machine, line: &[u8]) -> Option<Next> {
        let line: String = line.iter().map(|&byte| char::from(byte)).collect();
        let parsed = Command::parse(
            line.trim_start_matches(char::from(CTRL_D)),
            self.state.system,
        );
        let next = match parsed {
            Err(Failure::Syntax) => return None,
            Ok(Command {
                verb: Verb::Run,
                name,
                ..
            }) if name.is_empty() => return None,
            Ok(command) if self.needs_program(command.verb) => Err(Failure::NotDirect),
            parsed => parsed.and_then(|command| self.obey(m, &command)),
        };
        Some(self.conclude(m, next))
    }

    fn needs_program(&self, verb: Verb) -> bool {
        matches!(
            verb,
            Verb::Open | Verb::Append | Verb::Read | Verb::Write | Verb::Position
        )
    }

    /// Hands a failure to the program's handler, or else reports it.
    pub(super) fn conclude(&mut self, m: &mut Machine, outcome: Result<Next>) -> Next {
        let failure = match outcome {
            Ok(next) => return next,
            Err(Failure::Stop(reason)) => return Next::Fault(reason),
            Err(failure) => failure,
        };
        self.state.stream.end_transfer();
        self.settle(m);
        let (code, message) = failure.in_basic(self.state.system);
        if m.catches_errors() {
            return Next::Error(code);
        }
        m.show_text(&format!("\n\x07{message}\n"));
        Next::Break
    }
}
