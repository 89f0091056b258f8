//! Carrying out a command, and those commands that manage files and the machine.

use super::{
    DiskSystem, Failure, Result,
    drives::Place,
    syntax::{Command, Verb},
};
use crate::{
    Machine, Next,
    disk::{Entry, FileType},
};

/// About what a real drive takes to spin up, find the catalogue and come back to the file.
const CYCLES_TO_FIND: u64 = 600_000;

impl DiskSystem {
    pub(super) fn obey(&mut self, m: &mut Machine, command: &Command) -> Result<Next> {
        use Verb::*;
        if !command.name.is_empty() && !matches!(command.verb, Read | Write | Position | Close) {
            m.spend(CYCLES_TO_FIND);
        }
        let done = |outcome: Result<()>| outcome.map(|()| Next::Return);
        let next = match command.verb {
            Run | Chain | Load | Brun | Dash => self.launch(m, command),
            Cat | Catalog => self.catalogue(m, command),
            Pr | In => self.choose_device(m, command),
            Bye => Ok(Next::Prompt),
            Fp => self.restart_basic(m),
            Init => self.initialise(m, command),
            Int => Err(Failure::NoLanguage),
            Append => done(self.append(m, command)),
            Bload => done(self.load_binary(m, command).map(drop)),
            Bsave => done(self.save_binary(m, command)),
            Close | Flush => done(self.finish(command)),
            Create | Delete | Lock | Unlock | Rename | Verify => done(self.manage(command)),
            Exec => done(self.exec(m, command)),
            Fre => {
                m.collect_garbage();
                Ok(Next::Return)
            }
            MaxFiles => done(self.set_most_files(m, command.word('#').unwrap_or(0))),
            Mon | NoMon => {
                let monitor = &mut self.state.stream.monitor;
                monitor.retain(|flag| command.option(flag).is_none());
                monitor.extend(
                    "CIO"
                        .chars()
                        .filter(|&flag| command.verb == Mon && command.option(flag).is_some()),
                );
                Ok(Next::Return)
            }
            Open => done(self.open(m, command, true).map(drop)),
            Prefix => done(self.prefix_command(m, command)),
            Read | Write | Position => done(self.transfer(m, command)),
            Restore => done(self.restore_variables(m, command)),
            Save => done(self.save_program(m, command)),
            Store => done(self.store_variables(m, command)),
        };
        self.note_drive(m);
        self.settle(m);
        next
    }

    /// About what a real floppy takes for each byte of a whole file.
    pub(super) fn cycles_per_byte(&self) -> u64 {
        if self.is_prodos() { 130 } else { 850 }
    }

    /// About what the real system takes for each character of a text file.
    pub(super) fn cycles_per_character(&self) -> u64 {
        if self.is_prodos() { 400 } else { 2000 }
    }

    fn manage(&mut self, command: &Command) -> Result<()> {
        let place = self.place(command, &command.name)?;
        match command.verb {
            Verb::Create => {
                let kind = command.kind().unwrap_or(FileType::DIRECTORY);
                self.volume_mut(place.disk)?.create(&place.path, kind)?;
            }
            Verb::Delete => self.delete(&place)?,
            Verb::Rename => {
                let to = self.place(command, &command.second)?;
                self.rename(&place, &to)?;
            }
            Verb::Verify => {
                let entry = self.find(&place)?;
                self.volume(place.disk)?
                    .read_at(entry.handle, 0, usize::MAX)?;
            }
            _ => {
                let mut entry = self.find(&place)?;
                entry.locked = command.verb == Verb::Lock;
                self.volume_mut(place.disk)?.update(&entry)?;
            }
        }
        Ok(())
    }

    /// The entry of a file that is about to be changed. `access` is the bit that ProDOS needs set.
    pub(super) fn changeable(&mut self, place: &Place, access: u8) -> Result<Entry> {
        let entry = self.find(place)?;
        match self.open_at(place) {
            Some(_) if self.is_prodos() => return Err(Failure::Busy),
            Some(number) => self.close(number)?,
            None => {}
        }
        let protected = if self.is_prodos() {
            entry.access & access == 0
        } else {
            entry.locked
        };
        if protected {
            Err(Failure::Locked)
        } else {
            Ok(entry)
        }
    }

    pub(super) fn delete(&mut self, place: &Place) -> Result<()> {
        self.changeable(place, 0x80)?;
        Ok(self.volume_mut(place.disk)?.delete(&place.path)?)
    }

    pub(super) fn rename(&mut self, from: &Place, to: &Place) -> Result<()> {
        let mut entry = self.changeable(from, 0x40)?;
        entry.path = to.path.clone();
        if self.is_prodos() {
            let (directory, name) = to.path.rsplit_once('/').ok_or(Failure::BadName)?;
            if from.path.rsplit_once('/').map(|(old, _)| old) != Some(directory) {
                return Err(Failure::BadName);
            }
            let taken = match directory {
                "" => from.disk != to.disk,
                _ => from != to && self.look_for(to)?.is_some(),
            };
            if taken {
                return Err(Failure::Duplicate);
            }
            entry.path = name.to_owned();
        }
        Ok(self.volume_mut(from.disk)?.update(&entry)?)
    }

    fn exec(&mut self, m: &Machine, command: &Command) -> Result<()> {
        if let Some(earlier) = self.state.stream.exec {
            self.close(earlier)?;
        }
        let number = self.open(m, command, false)?;
        self.state.stream.exec = Some(number);
        self.skip_fields(
            number,
            command.option('R').or(command.option('F')).unwrap_or(0),
        )
    }

    fn prefix_command(&mut self, m: &mut Machine, command: &Command) -> Result<()> {
        let addressed = command.option('S').or(command.option('D')).is_some();
        match (command.name.as_str(), m.line()) {
            ("/", _) => self.state.prefix.clear(),
            // A program gets the prefix from its next INPUT.
            ("", Some(_)) if !addressed => self.state.stream.answer = self.prefix()? + "/\r",
            ("", None) if !addressed => m.show_text(&(self.prefix()? + "/\n")),
            (name, _) => {
                let place = self.place(command, name)?;
                self.set_prefix(place)?;
            }
        }
        Ok(())
    }

    /// INIT: empties a disk and saves the program in memory as its greeting.
    fn initialise(&mut self, m: &mut Machine, command: &Command) -> Result<Next> {
        let place = self.erase(command)?;
        self.volume_mut(place.disk)?.set_greeting(&place.path)?;
        self.save_program(m, command).map(|()| Next::Return)
    }

    /// Empties the disk that a command names.
    pub(super) fn erase(&mut self, command: &Command) -> Result<Place> {
        let place = self.place(command, &command.name)?;
        let open = self
            .state
            .files
            .iter()
            .filter(|(_, file)| file.place.disk == place.disk);
        for number in open.map(|(&number, _)| number).collect::<Vec<_>>() {
            self.close(number)?;
        }
        let number = command.option('V').filter(|&v| v != 0).unwrap_or(254);
        self.volume_mut(place.disk)?.erase_dos33(number as u8)?;
        Ok(place)
    }
}
