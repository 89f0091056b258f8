//! Looking into the machine without disturbing it.

use super::{Halt, Wait};
use crate::{
    Machine,
    basic::{Kind, Name},
    hires::Page,
    video, zp,
};

impl Machine {
    /// What the machine is waiting for, if it is.
    pub fn waiting(&self) -> Option<Wait> {
        match self.state.halt {
            Some(Halt::Waiting(wait)) => Some(wait),
            _ => None,
        }
    }

    /// What the screen is showing.
    pub fn display(&self) -> video::Mode {
        self.state.display
    }

    /// Text page 1, shown or not: 24 lines without their trailing spaces.
    pub fn text_page(&self) -> String {
        let row = |row| {
            self.memory
                .slice(video::text_row(row), 40)
                .iter()
                .map(|&byte| char::from(video::screen_char(byte)))
        };
        (0..24)
            .map(|n| row(n).collect::<String>().trim_end_matches(' ').to_owned() + "\n")
            .collect()
    }

    /// The hi-res page that is being drawn on.
    pub fn hires_page(&self) -> &Page {
        let start = if self.memory[zp::HIRES_PAGE] == 0x40 {
            0x4000
        } else {
            0x2000
        };
        self.memory()[start..]
            .first_chunk()
            .expect("both pages lie within memory")
    }

    fn value_of(&self, name: &str) -> Option<(Kind, u16)> {
        let name = Name::parse(name)?;
        let (_, address) = self.memory.variables().find(|&(entry, _)| entry == name)?;
        Some((name.kind(), address.wrapping_add(2)))
    }

    fn array_named(&self, name: &str) -> Option<(Name, u16)> {
        let name = Name::parse(name)?;
        self.memory.arrays().find(|&(entry, _)| entry == name)
    }

    fn number_at(&self, kind: Kind, address: u16) -> Option<f64> {
        match kind {
            Kind::Real => Some(self.memory.float(address).to_f64()),
            Kind::Integer => Some((self.memory.big_word(address) as i16).into()),
            Kind::String => None,
        }
    }

    fn text_at(&self, kind: Kind, address: u16) -> Option<String> {
        let text = self.memory.text(self.memory.descriptor(address));
        (kind == Kind::String).then(|| text.iter().map(|byte| char::from(byte & 0x7F)).collect())
    }

    /// A real or integer variable, such as `"X"` or `"AD%"`, if it has been set.
    pub fn number(&self, name: &str) -> Option<f64> {
        let (kind, address) = self.value_of(name)?;
        self.number_at(kind, address)
    }

    /// A string variable, such as `"NA$"`, if it has been set.
    pub fn string(&self, name: &str) -> Option<String> {
        let (kind, address) = self.value_of(name)?;
        self.text_at(kind, address)
    }

    /// A whole array of numbers, with the first subscript varying fastest.
    pub fn numbers(&self, name: &str) -> Option<Vec<f64>> {
        let (name, header) = self.array_named(name)?;
        self.memory
            .elements(name, header)
            .map(|address| self.number_at(name.kind(), address))
            .collect()
    }

    /// A whole array of strings, in the same order.
    pub fn strings(&self, name: &str) -> Option<Vec<String>> {
        let (name, header) = self.array_named(name)?;
        self.memory
            .elements(name, header)
            .map(|address| self.text_at(name.kind(), address))
            .collect()
    }

    /// How many values each of an array's subscripts takes, first subscript first.
    pub fn extents(&self, name: &str) -> Option<Vec<usize>> {
        Some(
            self.memory
                .extents(self.array_named(name)?.1)
                .rev()
                .map(usize::from)
                .collect(),
        )
    }
}
