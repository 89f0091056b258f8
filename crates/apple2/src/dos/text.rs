//! Open files, and the commands that read and write them as text.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    DiskSystem, Failure, Result,
    drives::Place,
    syntax::{Command, Verb},
};
use crate::{
    Machine,
    disk::{Entry, FileType, Handle},
};

const RETURN: u8 = b'\r';

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct OpenFile {
    pub place: Place,
    /// The name that it was opened by, which may since have come to lead elsewhere.
    name: String,
    pub handle: Handle,
    pub position: usize,
    pub record_length: usize,
    /// It has been written since it was opened or flushed.
    pub written: bool,
    /// Part of a line has been read.
    mid_line: bool,
    /// The lines that BASIC reads in place of a directory's own bytes.
    listing: Option<String>,
    /// The mask and the character at which the MLI's READ stops.
    pub newline: (u8, u8),
    /// The MLI's buffer or the file manager's work area, which we never use, and the level at which it was opened.
    pub buffer: u16,
    pub level: u8,
}

impl DiskSystem {
    pub(super) fn file(&mut self, number: u8) -> Result<&mut OpenFile> {
        self.state.files.get_mut(&number).ok_or(Failure::NotOpen)
    }

    /// The reference number of the file that is open at a place.
    pub(super) fn open_at(&self, place: &Place) -> Option<u8> {
        self.state
            .files
            .iter()
            .find(|(_, file)| file.place == *place)
            .map(|(number, _)| *number)
    }

    fn open_as(&self, name: &str) -> Option<u8> {
        let by_name = self.state.files.iter().find(|(_, file)| file.name == name);
        let by_path = || self.open_at(&self.resolve(name).ok().filter(|_| self.is_prodos())?);
        by_name.map(|(number, _)| *number).or_else(by_path)
    }

    /// Gives a file the lowest free reference number among these.
    pub(super) fn open_entry(
        &mut self,
        place: Place,
        entry: &Entry,
        mut numbers: RangeInclusive<u8>,
    ) -> Result<u8> {
        let free = numbers.find(|number| !self.state.files.contains_key(number));
        let number = free.ok_or(Failure::NoBuffers)?;
        let file = OpenFile {
            name: place.path.clone(),
            place,
            handle: entry.handle,
            position: 0,
            record_length: entry.auxiliary.max(1).into(),
            written: false,
            mid_line: false,
            listing: None,
            newline: (0, 0),
            buffer: 0,
            level: 0,
        };
        self.state.files.insert(number, file);
        Ok(number)
    }

    pub(super) fn close(&mut self, number: u8) -> Result<()> {
        let stream = &mut self.state.stream;
        for user in [&mut stream.reading, &mut stream.writing, &mut stream.exec] {
            user.take_if(|file| *file == number);
        }
        self.state
            .files
            .remove(&number)
            .map(drop)
            .ok_or(Failure::NotOpen)
    }

    /// Closes every file but the one that EXEC is reading.
    pub(super) fn close_all(&mut self) {
        let exec = self.state.stream.exec;
        self.state.files.retain(|number, _| Some(*number) == exec);
    }

    /// CLOSE and FLUSH. Neither minds a file that is not open.
    pub(super) fn finish(&mut self, command: &Command) -> Result<()> {
        match (command.verb, self.open_as(&command.name)) {
            (Verb::Close, _) if command.name.is_empty() => self.close_all(),
            (Verb::Close, Some(number)) => self.close(number)?,
            (Verb::Flush, Some(number)) => self.file(number)?.written = false,
            (Verb::Flush, None) if command.name.is_empty() => {
                self.state
                    .files
                    .values_mut()
                    .for_each(|file| file.written = false);
            }
            _ => {}
        }
        Ok(())
    }

    /// Opens the file that a command names, for OPEN, APPEND or EXEC.
    pub(super) fn open(&mut self, m: &Machine, command: &Command, may_create: bool) -> Result<u8> {
        let place = self.place(command, &command.name)?;
        match self.open_as(&command.name).or(self.open_at(&place)) {
            Some(_) if self.is_prodos() => return Err(Failure::Busy),
            Some(number) => self.close(number)?,
            None => {}
        }
        let (kind, length) = (command.kind().unwrap_or(FileType::TEXT), command.word('L'));
        let entry = match self.look_for(&place)? {
            Some(entry) if entry.kind == kind => entry,
            Some(_) => return Err(Failure::WrongType),
            None if may_create && kind == FileType::TEXT => {
                let volume = self.volume_mut(place.disk)?;
                let mut entry = volume.create(&place.path, kind)?;
                entry.auxiliary = length.unwrap_or(0);
                volume.update(&entry)?;
                entry
            }
            None => return Err(Failure::NotFound),
        };
        let listing = entry
            .is_directory()
            .then(|| self.directory_text(&place))
            .transpose()?;
        let number = self.open_entry(place, &entry, 1..=self.most_files(m))?;
        let file = self.file(number)?;
        (file.name, file.listing) = (command.name.clone(), listing);
        file.record_length = length.map_or(file.record_length, usize::from);
        Ok(number)
    }

    pub(super) fn append(&mut self, m: &Machine, command: &Command) -> Result<()> {
        let prodos = self.is_prodos();
        let number = match self.open_as(&command.name) {
            Some(number) if prodos => number,
            _ => self.open(m, command, prodos)?,
        };
        let file = self.file(number)?.clone();
        let volume = self.volume(file.place.disk)?;
        let length = volume.length(file.handle)?;
        self.file(number)?.position = match prodos {
            true => length.next_multiple_of(file.record_length.max(1)),
            false => {
                let bytes = volume.read_at(file.handle, 0, length)?;
                bytes.iter().position(|&byte| byte == 0).unwrap_or(length)
            }
        };
        // Under DOS 3.3 a WRITE must follow.
        if prodos {
            self.start_writing(number)
        } else {
            Ok(())
        }
    }

    /// READ, WRITE and POSITION.
    pub(super) fn transfer(&mut self, m: &Machine, command: &Command) -> Result<()> {
        let number = match self.open_as(&command.name) {
            Some(number) => number,
            None if self.is_prodos() => return Err(Failure::NotOpen),
            None => self.open(m, command, command.verb == Verb::Write)?,
        };
        let [record, fields, bytes] = ['R', 'F', 'B'].map(|letter| command.option(letter));
        if command.verb == Verb::Position {
            return self.skip_fields(number, record.or(fields).unwrap_or(0));
        }
        // DOS 3.3 counts bytes from the start of the record, and BASIC.SYSTEM from where it is.
        if let Some(record) = record.or(bytes.filter(|_| !self.is_prodos()).map(|_| 0)) {
            let file = self.file(number)?;
            (file.position, file.mid_line) = (record * file.record_length, false);
        }
        self.skip_fields(number, fields.unwrap_or(0))?;
        self.file(number)?.position += bytes.unwrap_or(0);
        if command.verb == Verb::Write {
            return self.start_writing(number);
        }
        self.state.stream.reading = Some(number);
        Ok(())
    }

    fn start_writing(&mut self, number: u8) -> Result<()> {
        self.check_writable(number)?;
        self.state.stream.writing = Some(number);
        Ok(())
    }

    pub(super) fn check_writable(&self, number: u8) -> Result<()> {
        let file = self.state.files.get(&number).ok_or(Failure::NotOpen)?;
        let entry = self.volume(file.place.disk)?.entry(file.handle)?;
        let protected = if self.is_prodos() {
            entry.access & 0x02 == 0
        } else {
            entry.locked
        };
        if protected || entry.is_directory() {
            Err(Failure::Locked)
        } else {
            Ok(())
        }
    }

    pub(super) fn skip_fields(&mut self, number: u8, mut count: usize) -> Result<()> {
        while count > 0 {
            count -= usize::from(self.read_character(number)? == RETURN);
        }
        Ok(())
    }

    pub(super) fn reading_directory(&self) -> bool {
        let file = self
            .state
            .stream
            .reading
            .and_then(|number| self.state.files.get(&number));
        file.is_some_and(|file| file.listing.is_some())
    }

    pub(super) fn read_character(&mut self, number: u8) -> Result<u8> {
        let file = self.state.files.get(&number).ok_or(Failure::NotOpen)?;
        let byte = match &file.listing {
            Some(lines) => lines.as_bytes().get(file.position).copied(),
            None => self
                .volume(file.place.disk)?
                .read_at(file.handle, file.position, 1)?
                .pop(),
        };
        let prodos = self.is_prodos();
        let file = self.file(number)?;
        let byte = match byte {
            // BASIC.SYSTEM does not need a Return after the last line.
            None | Some(0) if prodos && file.mid_line => RETURN,
            None | Some(0) => return Err(Failure::EndOfData),
            Some(byte) => {
                file.position += 1;
                byte & 0x7F
            }
        };
        file.mid_line = byte != RETURN;
        Ok(byte)
    }

    pub(super) fn write_character(&mut self, m: &mut Machine, number: u8, byte: u8) -> Result<()> {
        m.spend(self.cycles_per_character());
        self.write_bytes(number, &[if self.is_prodos() { byte } else { byte | 0x80 }])
    }

    pub(super) fn write_bytes(&mut self, number: u8, bytes: &[u8]) -> Result<()> {
        let file = self.file(number)?;
        file.written = true;
        let (disk, handle, position) = (file.place.disk, file.handle, file.position);
        self.volume_mut(disk)?.write_at(handle, position, bytes)?;
        self.file(number)?.position += bytes.len();
        Ok(())
    }
}
