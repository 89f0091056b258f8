//! The commands that move whole programs and pieces of memory to and from a disk.

use super::{
    DiskSystem, Failure, Result,
    drives::Place,
    manager,
    syntax::{Command, Verb},
    variables::Variables,
};
use crate::{
    Machine, Next,
    disk::{Entry, File, FileType},
};

/// BASIC.SYSTEM and ProDOS refuse to load anything over themselves.
const PRODOS_FLOOR: usize = 0x9A00;

impl DiskSystem {
    fn read_whole(&self, m: &mut Machine, place: &Place, entry: &Entry) -> Result<File> {
        let file = self.volume(place.disk)?.read_entry(entry)?;
        m.spend(file.data.len() as u64 * self.cycles_per_byte());
        Ok(file)
    }

    /// Makes a file, or replaces one of the same type.
    fn write_whole(&mut self, m: &mut Machine, place: &Place, file: &File) -> Result<()> {
        if self.look_for(place)?.is_some() && self.changeable(place, 0x02)?.kind != file.kind {
            return Err(Failure::WrongType);
        }
        m.spend(file.data.len() as u64 * self.cycles_per_byte());
        Ok(self.volume_mut(place.disk)?.write(&place.path, file)?)
    }

    /// RUN, CHAIN, LOAD, BRUN, and the dash that runs a file of any type.
    pub(super) fn launch(&mut self, m: &mut Machine, command: &Command) -> Result<Next> {
        let line = command.word('@');
        if command.name.is_empty() {
            return Ok(Next::Run(line));
        }
        let place = self.place(command, &command.name)?;
        let entry = self.find(&place)?;
        match (command.verb, entry.kind) {
            (Verb::Brun, _) | (Verb::Dash, FileType::BINARY) => {
                return self.load_binary(m, command).map(Next::Call);
            }
            (Verb::Dash, FileType::TEXT) => {
                return self.obey(m, &Command::plain(Verb::Exec, &place.path));
            }
            (Verb::Dash, FileType::SYSTEM) if entry.path == "BASIC.SYSTEM" => {
                return Ok(Next::Reboot);
            }
            (Verb::Dash, FileType::SYSTEM) => {
                return Err(Failure::Stop(format!(
                    "{} is a ProDOS system program, which needs a full emulator",
                    entry.path
                )));
            }
            (_, FileType::APPLESOFT) => {}
            (_, FileType::INTEGER) => return Err(Failure::NoLanguage),
            _ => return Err(Failure::WrongType),
        }
        let program = self.read_whole(m, &place, &entry)?.data;
        let kept = (command.verb == Verb::Chain).then(|| Variables::take(m));
        m.load_program(&program).map_err(|_| Failure::TooLarge)?;
        if let Some(variables) = kept {
            return variables.put(m).map(|()| Next::Chain(line));
        }
        self.close_all();
        Ok(if command.verb == Verb::Load {
            Next::Prompt
        } else {
            Next::Run(line)
        })
    }

    pub(super) fn save_program(&mut self, m: &mut Machine, command: &Command) -> Result<()> {
        let (place, file) = (
            self.place(command, &command.name)?,
            File::applesoft(m.program()),
        );
        self.write_whole(m, &place, &file)
    }

    /// The length that a command gives, either as such or as the last address.
    fn length_from(command: &Command, address: u16) -> Result<Option<usize>> {
        let to_end = |end: usize| (end + 1).checked_sub(address.into()).ok_or(Failure::Range);
        command
            .option('L')
            .map(Ok)
            .or(command.option('E').map(to_end))
            .transpose()
    }

    /// Returns where it was put.
    pub(super) fn load_binary(&mut self, m: &mut Machine, command: &Command) -> Result<u16> {
        let place = self.place(command, &command.name)?;
        let entry = self.find(&place)?;
        if entry.kind != command.kind().unwrap_or(FileType::BINARY) {
            return Err(Failure::WrongType);
        }
        let (address, mut data) = if self.is_prodos() {
            let stored = (entry.kind == FileType::BINARY).then_some(entry.auxiliary);
            let address = command.word('A').or(stored).ok_or(Failure::BadParameter)?;
            let most = Self::length_from(command, address)?.unwrap_or(0x1_0000);
            let from = command.option('B').unwrap_or(0);
            let data = self.volume(place.disk)?.read_at(entry.handle, from, most)?;
            if data.is_empty() && from > 0 {
                return Err(Failure::EndOfData);
            }
            if usize::from(address) + data.len() > PRODOS_FLOOR {
                return Err(Failure::NoBuffers);
            }
            (address, data)
        } else {
            let file = self.volume(place.disk)?.read_entry(&entry)?;
            if !manager::has_buffers(m) && manager::is_called_by(&file.data) {
                manager::lay_out_buffers(m, self.most_files(m).into());
            }
            (command.word('A').unwrap_or(file.address), file.data)
        };
        data.truncate(0x1_0000 - usize::from(address));
        m.spend(data.len() as u64 * self.cycles_per_byte());
        self.note_binary(m, address, data.len() as u16);
        m.poke_bytes(address, &data);
        Ok(address)
    }

    pub(super) fn save_binary(&mut self, m: &mut Machine, command: &Command) -> Result<()> {
        let place = self.place(command, &command.name)?;
        let kind = command.kind().unwrap_or(FileType::BINARY);
        // BASIC.SYSTEM takes what is left out from the file as it was.
        let old = self.look_for(&place)?.filter(|_| self.is_prodos());
        let address = command.word('A').or(old.as_ref().map(|old| old.auxiliary));
        let address = address.ok_or(Failure::BadParameter)?;
        let old_length = old.as_ref().and_then(|old| Some(old.length? as usize));
        let length = Self::length_from(command, address)?
            .or(old_length)
            .ok_or(Failure::BadParameter)?;
        let data = m
            .memory()
            .get(address.into()..usize::from(address) + length);
        let data = data.ok_or(Failure::Range)?.to_vec();
        self.note_binary(m, address, length as u16);
        if command.option('B').is_none() && kind == FileType::BINARY {
            return self.write_whole(m, &place, &File::binary(address, data));
        }
        let entry = match old {
            Some(old) if old.kind != kind => return Err(Failure::WrongType),
            Some(_) => self.changeable(&place, 0x02)?,
            None => self.volume_mut(place.disk)?.create(&place.path, kind)?,
        };
        let at = command.option('B').unwrap_or(0);
        Ok(self
            .volume_mut(place.disk)?
            .write_at(entry.handle, at, &data)?)
    }

    pub(super) fn store_variables(&mut self, m: &mut Machine, command: &Command) -> Result<()> {
        let (place, file) = (
            self.place(command, &command.name)?,
            Variables::take(m).to_file(),
        );
        self.write_whole(m, &place, &file)
    }

    pub(super) fn restore_variables(&mut self, m: &mut Machine, command: &Command) -> Result<()> {
        let place = self.place(command, &command.name)?;
        let file = self.read_whole(m, &place, &self.find(&place)?)?;
        Variables::from_file(&file)
            .ok_or(Failure::WrongType)?
            .put(m)
    }
}
