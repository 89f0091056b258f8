//! CATALOG and CAT, and the lines that a program gets by reading a directory.

use super::{
    DiskSystem, Failure, Result,
    drives::Place,
    syntax::{Command, Verb},
};
use crate::{
    Machine, Next,
    disk::{Entry, FileType},
};

/// DOS 3.3 waits for a key after this many lines, and one fewer from then on.
const FIRST_SCREEN: usize = 22;

const HEADING: &str =
    " NAME           TYPE  BLOCKS  MODIFIED         CREATED          ENDFILE SUBTYPE";

/// A ProDOS date and time, 15 columns wide.
fn stamp([low, high, minute, hour]: [u8; 4]) -> String {
    const MONTHS: [&str; 12] = [
        "JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC",
    ];
    let date = u16::from_le_bytes([low, high]);
    match MONTHS.get(usize::from(date >> 5 & 15).wrapping_sub(1)) {
        Some(month) => format!(
            "{:2}-{month}-{:02} {:2}:{:02}",
            date & 31,
            (date >> 9) % 100,
            hour & 31,
            minute & 63
        ),
        None => format!("{:15}", "<NO DATE>"),
    }
}

fn prodos_line(entry: &Entry) -> String {
    let subtype = match entry.kind {
        FileType::BINARY => format!("A=${:04X}", entry.auxiliary),
        FileType::TEXT => format!("R={:5}", entry.auxiliary),
        _ => String::new(),
    };
    format!(
        "{}{:16}{:3}{:8}  {}  {}{:9} {subtype:7}",
        if entry.locked { '*' } else { ' ' },
        entry.path,
        entry.kind,
        entry.units,
        stamp(entry.modified),
        stamp(entry.created),
        entry.length.unwrap_or(0),
    )
}

impl DiskSystem {
    pub(super) fn catalogue(&mut self, m: &mut Machine, command: &Command) -> Result<Next> {
        let place = self.place(command, &command.name)?;
        if self.is_prodos() {
            let width = if command.verb == Verb::Cat { 39 } else { 79 };
            m.show_text("\n");
            for line in self.directory_lines(&place, command.kind(), width)? {
                m.show_text(&(line + "\n"));
            }
            m.show_text("\n");
            return Ok(Next::Return);
        }
        let volume = self.volume(place.disk)?;
        let heading =
            ["", "", &format!("DISK VOLUME {:0>3}", volume.label()?), ""].map(str::to_owned);
        let line = |entry: Entry| {
            let lock = if entry.locked { '*' } else { ' ' };
            format!(
                "{lock}{} {:03} {}",
                entry.letter(),
                entry.units % 256,
                entry.path
            )
        };
        self.state.stream.more = heading
            .into_iter()
            .chain(volume.list(None)?.into_iter().map(line))
            .collect();
        Ok(self.show_more(m, FIRST_SCREEN))
    }

    /// Goes on with a catalogue that waited for a key.
    pub(super) fn next_screen(&mut self, m: &mut Machine) -> Next {
        self.show_more(m, FIRST_SCREEN - 1)
    }

    fn show_more(&mut self, m: &mut Machine, room: usize) -> Next {
        let more = &mut self.state.stream.more;
        more.drain(..room.min(more.len()))
            .for_each(|line| m.show_text(&(line + "\n")));
        // Waiting would take a key from the commands that EXEC is reading.
        match (more.is_empty(), self.state.stream.exec) {
            (true, _) => Next::Return,
            (false, Some(_)) => self.show_more(m, usize::MAX),
            (false, None) => super::entries::wait_then_go_on(m),
        }
    }

    fn directory_lines(
        &self,
        place: &Place,
        only: Option<FileType>,
        width: usize,
    ) -> Result<Vec<String>> {
        let (volume, directory) = (self.volume(place.disk)?, self.find(place)?);
        if !directory.is_directory() {
            return Err(Failure::WrongType);
        }
        let slash = if place.path.rfind('/') == Some(0) {
            "/"
        } else {
            ""
        };
        let mut lines = vec![
            format!("{slash}{}", directory.path),
            String::new(),
            HEADING.to_owned(),
            String::new(),
        ];
        let entries = volume.list(Some(directory.handle))?;
        lines.extend(
            entries
                .iter()
                .filter(|entry| only.is_none_or(|kind| kind == entry.kind))
                .map(prodos_line),
        );
        let space = volume.space()?;
        let (free, used, total) = (space.free, space.total - space.free, space.total);
        lines.push(String::new());
        lines.push(format!(
            "BLOCKS FREE:{free:5}     BLOCKS USED:{used:5}     TOTAL BLOCKS:{total:5}"
        ));
        lines.iter_mut().for_each(|line| line.truncate(width));
        Ok(lines)
    }

    /// What READ gives for a directory: its catalogue, without the empty line under the name.
    pub(super) fn directory_text(&self, place: &Place) -> Result<String> {
        let mut lines = self.directory_lines(place, None, 79)?;
        lines.remove(1);
        Ok(lines.join("\r") + "\r")
    }
}
