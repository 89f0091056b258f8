//! ProDOS's machine-language interface.
//!
//! `JSR $BF00` is followed by a byte that names the call and the address of its parameters, the first
//! of which is their count. It returns after those three bytes, with an error's code in A.

use super::{
    DiskSystem, Failure, Result,
    drives::{Drive, Place},
    parameters::Parameters,
    syntax::is_path,
};
use crate::{
    Machine, Next,
    cpu::{CARRY, NEGATIVE, ZERO},
    disk::FileType,
};

const LEVEL: u16 = 0xBF94;
const WRONG_COUNT: u8 = 0x04;
const QUIT: u8 = 0x65;

type Call = fn(&mut DiskSystem, &mut Parameters<'_>) -> Result<()>;

/// Each call's number, its count of parameters, and what it does.
const CALLS: [(u8, u8, Call); 25] = [
    // Nothing ever interrupts, and there is no clock to set the time by.
    (0x40, 2, |_, p| {
        p.set(1, &[1]);
        Ok(())
    }),
    (0x41, 1, |_, _| Ok(())),
    (0x82, 0, |_, _| Ok(())),
    (0x80, 3, DiskSystem::read_block),
    (0x81, 3, DiskSystem::write_block),
    (0xC0, 7, DiskSystem::create),
    (0xC1, 1, |dos, p| dos.delete(&dos.resolve(&p.path(1)?)?)),
    (0xC2, 2, DiskSystem::change_name),
    (0xC3, 7, DiskSystem::set_file_info),
    (0xC4, 10, DiskSystem::get_file_info),
    (0xC5, 2, DiskSystem::on_line),
    (0xC6, 1, DiskSystem::change_prefix),
    (0xC7, 1, DiskSystem::get_prefix),
    (0xC8, 3, DiskSystem::open_file),
    (0xC9, 3, |dos, p| {
        dos.file(p.byte(1))
            .map(|file| file.newline = (p.byte(2), p.byte(3)))
    }),
    (0xCA, 4, DiskSystem::read_file),
    (0xCB, 4, DiskSystem::write_file),
    (0xCC, 1, |dos, p| {
        dos.named_files(p)
            .into_iter()
            .try_for_each(|number| dos.close(number))
    }),
    (0xCD, 1, |dos, p| {
        let mut numbers = dos.named_files(p).into_iter();
        numbers.try_for_each(|number| dos.file(number).map(|file| file.written = false))
    }),
    (0xCE, 2, DiskSystem::set_mark),
    (0xCF, 2, |dos, p| {
        dos.file(p.byte(1)).map(|file| p.set_long(2, file.position))
    }),
    (0xD0, 2, DiskSystem::set_end),
    (0xD1, 2, |dos, p| {
        dos.end_of(p.byte(1)).map(|end| p.set_long(2, end))
    }),
    (0xD2, 2, |dos, p| {
        dos.file(p.byte(1)).map(|file| file.buffer = p.word(2))
    }),
    (0xD3, 2, |dos, p| {
        dos.file(p.byte(1))
            .map(|file| p.set(2, &file.buffer.to_le_bytes()))
    }),
];

impl Parameters<'_> {
    fn text(&self, offset: u16) -> Result<String> {
        let length = usize::from(self.m.peek(self.word(offset)));
        let stored = &self.buffer(offset, 1 + length)?[1..];
        Ok(stored
            .iter()
            .map(|byte| char::from(byte & 0x7F).to_ascii_uppercase())
            .collect())
    }

    fn path(&self, offset: u16) -> Result<String> {
        Some(self.text(offset)?)
            .filter(|path| is_path(path))
            .ok_or(Failure::BadName)
    }
}

/// Leaves a code in A, with the flags that callers test.
pub(super) fn set_result(m: &mut Machine, code: u8) {
    m.cpu.a = code;
    m.cpu.p = m.cpu.p & !(CARRY | ZERO | NEGATIVE) | if code == 0 { ZERO } else { CARRY };
}

impl DiskSystem {
    pub(super) fn machine_call(&mut self, m: &mut Machine) -> Result<Next> {
        let caller = m.pull_word();
        m.push_word(caller.wrapping_add(3));
        let (number, at) = (
            m.peek(caller.wrapping_add(1)),
            m.peek_word(caller.wrapping_add(2)),
        );
        let outcome = match CALLS.iter().find(|call| call.0 == number) {
            None if number == QUIT => return Ok(Next::Prompt),
            None => Err(Failure::Syntax),
            Some(&(_, count, _)) if count != 0 && m.peek(at) != count => {
                set_result(m, WRONG_COUNT);
                return Ok(Next::Return);
            }
            Some((_, _, call)) => call(self, &mut Parameters { m, at }),
        };
        if let Err(stop @ Failure::Stop(_)) = outcome {
            return Err(stop);
        }
        m.spend(2000);
        set_result(m, outcome.err().map_or(0, |failure| failure.in_mli()));
        self.settle(m);
        Ok(Next::Return)
    }

    fn read_block(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let volume = self.volume_of(self.disk_in(Drive::of_unit(p.byte(1)))?);
        let block = volume.and_then(|volume| volume.block(p.word(4)).ok());
        p.fill(2, &block.ok_or(Failure::Io)?)
    }

    fn write_block(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let block = p.buffer(2, 512)?.first_chunk().ok_or(Failure::TooLarge)?;
        let volume = self.volume_mut(self.disk_in(Drive::of_unit(p.byte(1)))?)?;
        volume.set_block(p.word(4), block).map_err(|_| Failure::Io)
    }

    fn create(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let place = self.resolve(&p.path(1)?)?;
        let kind = match (p.byte(7), FileType(p.byte(4))) {
            (0x0D, _) => FileType::DIRECTORY,
            (0..=3, FileType::DIRECTORY) => FileType(0),
            (0..=3, kind) => kind,
            _ => return Err(Failure::WrongType),
        };
        let volume = self.volume_mut(place.disk)?;
        let mut entry = volume.create(&place.path, kind)?;
        (entry.access, entry.auxiliary) = (p.byte(3) | 0x20, p.word(5));
        (entry.created, entry.modified) = (p.bytes(8), p.bytes(8));
        Ok(volume.update(&entry)?)
    }

    fn change_name(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let (from, to) = (self.resolve(&p.path(1)?)?, p.path(3)?);
        // A volume's new name leads nowhere yet.
        let to = match self.resolve(&to) {
            Err(Failure::NoVolume) => Place {
                path: to,
                ..from.clone()
            },
            found => found?,
        };
        self.rename(&from, &to)
    }

    fn set_file_info(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let place = self.resolve(&p.path(1)?)?;
        let mut entry = self.find(&place)?;
        (entry.access, entry.kind) = (p.byte(3), FileType(p.byte(4)));
        (entry.auxiliary, entry.modified) = (p.word(5), p.bytes(10));
        Ok(self.volume_mut(place.disk)?.update(&entry)?)
    }

    fn get_file_info(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let place = self.resolve(&p.path(1)?)?;
        let mut entry = self.find(&place)?;
        // For a volume, the count is of all the blocks in use.
        if entry.storage == 0x0F {
            let space = self.volume(place.disk)?.space()?;
            entry.units = (space.total - space.free) as u16;
        }
        p.set(3, &[entry.access, entry.kind.0]);
        p.set(5, &entry.auxiliary.to_le_bytes());
        p.set(7, &[entry.storage]);
        p.set(8, &entry.units.to_le_bytes());
        p.set(10, &entry.modified);
        p.set(14, &entry.created);
        Ok(())
    }

    fn on_line(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let record = |drive: Drive| {
            let mut record = [0; 16];
            match self.top_of(drive) {
                Ok(top) => {
                    record[..top.len()].copy_from_slice(top.as_bytes());
                    record[0] = top.len() as u8 - 1;
                }
                Err(failure) => record[1] = failure.in_mli(),
            }
            record[0] |= drive.unit();
            record
        };
        if p.byte(1) != 0 {
            let drive = Drive::of_unit(p.byte(1));
            return p.fill(2, &record(drive)).and(self.top_of(drive).map(drop));
        }
        let present = Drive::all()
            .chain([Drive::RAM])
            .filter(|&drive| self.disk_in(drive).is_ok());
        let records: Vec<u8> = present.flat_map(record).chain([0; 16]).collect();
        p.fill(2, &records)
    }

    fn change_prefix(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        if matches!(p.text(1)?.as_str(), "" | "/") {
            self.state.prefix.clear();
            return Ok(());
        }
        self.set_prefix(self.resolve(&p.path(1)?)?)
    }

    fn get_prefix(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let prefix = self.prefix()? + "/";
        p.fill(1, &[&[prefix.len() as u8], prefix.as_bytes()].concat())
    }

    fn open_file(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let place = self.resolve(&p.path(1)?)?;
        let entry = self.find(&place)?;
        if self.open_at(&place).is_some() && !entry.is_directory() {
            return Err(Failure::Busy);
        }
        let number = self.open_entry(place, &entry, 1..=8)?;
        let file = self.file(number)?;
        (file.buffer, file.level) = (p.word(3), p.m.peek(LEVEL));
        p.set(5, &[number]);
        Ok(())
    }

    /// The file that a call names or, for zero, all that were opened at this level or above.
    fn named_files(&self, p: &Parameters<'_>) -> Vec<u8> {
        let at_level = self
            .state
            .files
            .iter()
            .filter(|(_, file)| file.level >= p.m.peek(LEVEL));
        match p.byte(1) {
            0 => at_level.map(|(number, _)| *number).collect(),
            number => vec![number],
        }
    }

    fn end_of(&mut self, number: u8) -> Result<usize> {
        let file = self.file(number)?;
        let (disk, handle) = (file.place.disk, file.handle);
        Ok(self.volume(disk)?.length(handle)?)
    }

    fn read_file(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let (file, wanted) = (self.file(p.byte(1))?.clone(), usize::from(p.word(4)));
        let mut bytes =
            self.volume(file.place.disk)?
                .read_at(file.handle, file.position, wanted)?;
        if let (mask @ 1.., newline) = file.newline
            && let Some(end) = bytes.iter().position(|byte| byte & mask == newline)
        {
            bytes.truncate(end + 1);
        }
        p.fill(2, &bytes)?;
        p.set(6, &(bytes.len() as u16).to_le_bytes());
        p.m.spend(bytes.len() as u64 * self.cycles_per_byte());
        self.file(p.byte(1))?.position += bytes.len();
        if bytes.is_empty() && wanted > 0 {
            Err(Failure::EndOfData)
        } else {
            Ok(())
        }
    }

    fn write_file(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        let (number, length) = (p.byte(1), p.word(4));
        p.set(6, &[0, 0]);
        self.check_writable(number)?;
        self.write_bytes(number, p.buffer(2, length.into())?)?;
        p.set(6, &length.to_le_bytes());
        p.m.spend(u64::from(length) * self.cycles_per_byte());
        Ok(())
    }

    fn set_mark(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        if p.long(2) > self.end_of(p.byte(1))? {
            return Err(Failure::Range);
        }
        self.file(p.byte(1)).map(|file| file.position = p.long(2))
    }

    fn set_end(&mut self, p: &mut Parameters<'_>) -> Result<()> {
        self.check_writable(p.byte(1))?;
        let (file, end) = (self.file(p.byte(1))?, p.long(2));
        (file.position, file.written) = (file.position.min(end), true);
        let (disk, handle) = (file.place.disk, file.handle);
        Ok(self.volume_mut(disk)?.set_length(handle, end)?)
    }
}
