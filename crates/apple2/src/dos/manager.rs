//! DOS 3.3's file manager.
//!
//! `JSR $3D6` obeys the parameters at `$B5BB`, the first of which names the call, and leaves an
//! error's code among them. A caller knows an open file by the work area that it lent for it.
//!
//! Callers find a work area by following the chain of DOS's buffers. Nothing else has a use for that
//! chain, so it is laid out only when code that calls the file manager is loaded.

use std::ops::RangeInclusive;

use super::{
    DiskSystem, Failure, Result,
    parameters::Parameters,
    syntax::{Command, Verb},
};
use crate::{Machine, Next, TRAP, cpu::CARRY, disk::FileType};

const PARAMETERS: u16 = 0xB5BB;
/// Points to the name in the first buffer.
const CHAIN: u16 = 0x9D00;
const BUFFERS_END: u16 = 0x9CF9;
/// A sector of data, a list of sectors, a work area, a name, and four pointers.
const BUFFER: u16 = 256 + 256 + 45 + 30 + 8;
/// The numbers of its open files, which take none from BASIC's.
const NUMBERS: RangeInclusive<u8> = 128..=255;

// Offsets among the parameters. Those of a call that names a file lie over those of a transfer.
const RECORD: u16 = 2;
const NEW_NAME: u16 = 2;
const BYTE: u16 = 4;
const VOLUME: u16 = 4;
const DRIVE: u16 = 5;
const SLOT: u16 = 6;
const LENGTH: u16 = 6;
const TYPE: u16 = 7;
const DATA: u16 = 8;
const NAME: u16 = 8;
const CODE: u16 = 10;
const WORK_AREA: u16 = 12;

const NOT_FOUND: u8 = 6;
const BAD_SUBCALL: u8 = 3;

/// Where the buffers for this many files begin.
pub(super) fn buffers_floor(count: u16) -> u16 {
    BUFFERS_END - count * BUFFER
}

pub(super) fn has_buffers(m: &Machine) -> bool {
    m.peek(CHAIN + 1) != TRAP
}

/// Whether machine code has a `JSR $3D6` or a `JMP $3D6` in it.
pub(super) fn is_called_by(code: &[u8]) -> bool {
    code.windows(3)
        .any(|three| matches!(three, [0x20 | 0x4C, 0xD6, 0x03]))
}

/// Chains this many free buffers.
pub(super) fn lay_out_buffers(m: &mut Machine, count: u16) {
    let mut next = 0;
    for data in (1..=count).rev().map(buffers_floor) {
        let name = data + 557;
        m.poke(name, 0);
        m.poke_bytes(
            name + 30,
            [data + 512, data + 256, data, next]
                .map(u16::to_le_bytes)
                .as_flattened(),
        );
        next = name;
    }
    m.poke_word(CHAIN, next);
    // Some callers take the chain's page from the code that finds the parameters: LDA, LDY, RTS.
    m.poke_word(0x9D0E, PARAMETERS);
    m.poke_bytes(0x3DC, &[0xAD, 0x0F, 0x9D, 0xAC, 0x0E, 0x9D, 0x60]);
}

impl Parameters<'_> {
    fn padded_name(&self, offset: u16) -> Result<String> {
        let letters = self
            .buffer(offset, 30)?
            .iter()
            .map(|byte| char::from(byte & 0x7F));
        Ok(letters.collect::<String>().trim_end_matches(' ').to_owned())
    }

    fn command(&self, verb: Verb) -> Result<Command> {
        let name = match verb {
            Verb::Catalog | Verb::Init => String::new(),
            _ => self.padded_name(NAME)?,
        };
        let mut command = Command::plain(verb, &name);
        if verb == Verb::Rename {
            command.second = self.padded_name(NEW_NAME)?;
        }
        let options = [('V', VOLUME), ('D', DRIVE), ('S', SLOT)].into_iter();
        Ok(options.fold(command, |command, (letter, at)| {
            command.with(letter, self.byte(at))
        }))
    }
}

impl DiskSystem {
    pub(super) fn manager_call(&mut self, m: &mut Machine) -> Result<Next> {
        let p = &mut Parameters { m, at: PARAMETERS };
        p.set(CODE, &[0]);
        let mut next = Next::Return;
        let mut obey = |dos: &mut Self, p: &mut Parameters<'_>, verb| {
            next = dos.obey(p.m, &p.command(verb)?)?;
            Ok(())
        };
        let outcome = match (p.byte(0), p.byte(1)) {
            (0, _) | (3 | 4, 0) => Ok(()),
            (1, _) => self.open_for(p),
            (2, _) => self.lent(p).map_or(Ok(()), |number| self.close(number)),
            (call @ (3 | 4), how @ 1..=4) => self.move_bytes(p, call == 4, how),
            (3 | 4, _) => {
                p.set(CODE, &[BAD_SUBCALL]);
                p.m.cpu.set_flag(CARRY, true);
                return Ok(next);
            }
            (5, _) => obey(self, p, Verb::Delete),
            (6, _) => obey(self, p, Verb::Catalog),
            (7, _) => obey(self, p, Verb::Lock),
            (8, _) => obey(self, p, Verb::Unlock),
            (9, _) => obey(self, p, Verb::Rename),
            (10, _) => self.lent(p).and_then(|number| self.seek(p, number)),
            (11, _) => p
                .command(Verb::Init)
                .and_then(|command| self.erase(&command).map(drop)),
            (12, _) => obey(self, p, Verb::Verify),
            _ => Err(Failure::Range),
        };
        p.m.cpu.set_flag(CARRY, outcome.is_err());
        match outcome {
            Ok(()) => {}
            Err(stop @ Failure::Stop(_)) => return Err(stop),
            Err(failure) => p.set(CODE, &[failure.in_basic(self.state.system).0]),
        }
        self.settle(m);
        Ok(next)
    }

    /// The file that is open in the caller's work area.
    fn lent(&self, p: &Parameters<'_>) -> Result<u8> {
        let mut files = self.state.files.range(NUMBERS);
        let found = files.find(|(_, file)| file.buffer == p.word(WORK_AREA));
        found.map(|(number, _)| *number).ok_or(Failure::NotOpen)
    }

    /// With zero in X a missing file is made, and the code says that it was missing.
    fn open_for(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        // A file that is only read need never be closed.
        self.lent(p).map_or(Ok(()), |number| self.close(number))?;
        let command = p.command(Verb::Open)?;
        let place = self.place(&command, &command.name)?;
        let entry = match self.look_for(&place)? {
            Some(entry) => entry,
            None if p.m.cpu.x == 0 => {
                p.set(CODE, &[NOT_FOUND]);
                let kind = FileType::of_dos33(p.byte(TYPE));
                self.volume_mut(place.disk)?.create(&place.path, kind)?
            }
            None => return Err(Failure::NotFound),
        };
        p.set(TYPE, &[entry.dos33_type()]);
        let number = self.open_entry(place, &entry, NUMBERS)?;
        let file = self.file(number)?;
        (file.buffer, file.record_length) = (p.word(WORK_AREA), p.word(RECORD).max(1).into());
        Ok(())
    }

    fn seek(&mut self, p: &Parameters<'_>, number: u8) -> Result<()> {
        let file = self.file(number)?;
        file.position =
            usize::from(p.word(RECORD)) * file.record_length + usize::from(p.word(BYTE));
        Ok(())
    }

    /// `how` is odd for one byte and even for a range, and above 2 it moves to a position first.
    fn move_bytes(&mut self, p: &mut Parameters<'_>, write: bool, how: u8) -> Result<()> {
        let (number, single) = (self.lent(p)?, how % 2 == 1);
        if how > 2 {
            self.seek(p, number)?;
        }
        // A range to write is given as one less than its length.
        let length = if single {
            1
        } else {
            usize::from(p.word(LENGTH)) + usize::from(write)
        };
        p.m.spend(length as u64 * self.cycles_per_byte());
        if write {
            self.check_writable(number)?;
            let byte = p.bytes::<1>(DATA);
            self.write_bytes(
                number,
                if single {
                    &byte
                } else {
                    p.buffer(DATA, length)?
                },
            )?;
        } else {
            let file = self.file(number)?.clone();
            let bytes =
                self.volume(file.place.disk)?
                    .read_at(file.handle, file.position, length)?;
            self.file(number)?.position += bytes.len();
            if single {
                p.set(DATA, &bytes);
            } else {
                p.fill(DATA, &bytes)?;
            }
            if bytes.len() < length {
                return Err(Failure::EndOfData);
            }
        }
        let file = self.file(number)?;
        let length = file.record_length.max(1);
        p.set(RECORD, &((file.position / length) as u16).to_le_bytes());
        p.set(BYTE, &((file.position % length) as u16).to_le_bytes());
        Ok(())
    }
}
