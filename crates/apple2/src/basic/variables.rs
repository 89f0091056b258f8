//! Simple variables and arrays.
//!
//! A variable is two bytes of name and five of value, in order of creation. An array is its name,
//! its size, its rank, its big-endian extents (last first) and then its elements, with the first
//! subscript varying fastest. A new variable moves all the arrays up.

use super::{BUFFER, Error, Reader, cost};
use crate::{
    Machine,
    float::Float,
    memory::{Memory, RAM, Watcher},
    rom, zp,
};

/// The type of a variable or a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Real,
    Integer,
    String,
}

impl Kind {
    /// The bytes in an element of an array.
    #[inline(always)]
    pub fn size(self) -> u16 {
        match self {
            Self::Real => 5,
            Self::Integer => 2,
            Self::String => 3,
        }
    }
}

/// Two characters, whose top bits are both set for `%`, the second for `$` and the first for FN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name(u16);

impl Name {
    pub fn from_bytes(bytes: [u8; 2]) -> Self {
        Self(u16::from_be_bytes(bytes))
    }

    /// From a name as a program would spell it.
    pub fn parse(name: &str) -> Option<Self> {
        Reader::over(name.as_bytes()).name().ok()
    }

    pub fn bytes(self) -> [u8; 2] {
        self.0.to_be_bytes()
    }

    #[inline(always)]
    pub fn key(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        match self.0 & 0x8080 {
            0x8080 => Kind::Integer,
            0x0080 => Kind::String,
            _ => Kind::Real,
        }
    }

    pub fn of_function(self) -> Self {
        Self(self.0 | 0x8000)
    }
}

/// In the cache, a name that is known not to be in use.
const ABSENT: u32 = 1;
/// Anything else there is at least this: the cost of finding it, above its address.
const FOUND: u32 = 1 << 16;

impl Memory {
    /// The name and address of each simple variable.
    pub(crate) fn variables(&self) -> impl Iterator<Item = (Name, u16)> {
        let entries = (self.word(zp::VARIABLES)..self.word(zp::ARRAYS)).step_by(7);
        entries.map(|address| (Name::from_bytes(self.array(address)), address))
    }

    /// The name and address of each array.
    pub(crate) fn arrays(&self) -> impl Iterator<Item = (Name, u16)> {
        let next = |&address: &u16| {
            address
                .checked_add(self.word(address.wrapping_add(2)))
                .filter(|&next| next > address)
        };
        let headers = std::iter::successors(Some(self.word(zp::ARRAYS)), next);
        headers
            .take_while(|&address| address < self.word(zp::ARRAYS_END))
            .map(|address| (Name::from_bytes(self.array(address)), address))
    }

    /// The extents of the array at an address, last first.
    pub(crate) fn extents(&self, header: u16) -> impl DoubleEndedIterator<Item = u16> {
        let rank = u16::from(self[header.wrapping_add(4)]);
        (0..rank).map(move |n| self.big_word(header.wrapping_add(5 + 2 * n)))
    }

    /// The addresses of its elements.
    pub(crate) fn elements(&self, name: Name, header: u16) -> impl Iterator<Item = u16> + use<> {
        let first = header.saturating_add(5 + 2 * u16::from(self[header.wrapping_add(4)]));
        let end = header.saturating_add(self.word(header.wrapping_add(2)));
        (first..end).step_by(name.kind().size().into())
    }
}

impl Machine {
    #[inline(always)]
    fn pay_for(&mut self, cached: u32) -> u16 {
        self.charge(cached >> 16);
        cached as u16
    }

    /// Looks through the variables or the arrays, and remembers the outcome.
    fn look_for(&mut self, name: Name, watcher: Watcher) -> u32 {
        let (mut passed, mut found) = (Vec::new(), None);
        let mut visit = |(entry, address)| {
            passed.push(address);
            found = (entry == name).then_some(address);
            found.is_some()
        };
        let (watched, offset) = if matches!(watcher, Watcher::Arrays) {
            self.memory.arrays().any(&mut visit);
            (4, 0)
        } else {
            self.memory.variables().any(&mut visit);
            (2, 2)
        };
        let lasting = passed
            .iter()
            .all(|&address| self.watch(watcher, address, watched));
        let cost = (passed.len() as u32 * cost::VARIABLE_PASSED).min(0xFFFF);
        let cached = found.map_or(ABSENT, |address| {
            cost << 16 | u32::from(address.wrapping_add(offset))
        });
        if lasting {
            self.basic.cache.remember(name, watcher, cached);
        }
        cached
    }

    /// The address of a variable's value. Reading one does not create it.
    #[inline(always)]
    pub(super) fn variable(&mut self, name: Name) -> u16 {
        match self.basic.cache.variables.get(name.key()) {
            cached @ FOUND.. => {
                let address = self.pay_for(cached);
                self.note_use(name, address)
            }
            cached => match self.find_variable(name, cached) {
                Some(address) => self.note_use(name, address),
                None => rom::ZEROS,
            },
        }
    }

    #[inline(always)]
    pub(super) fn variable_to_set(&mut self, name: Name) -> Result<u16, Error> {
        let address = match self.basic.cache.variables.get(name.key()) {
            cached @ FOUND.. => self.pay_for(cached),
            cached => self
                .find_variable(name, cached)
                .map_or_else(|| self.create_variable(name), Ok)?,
        };
        Ok(self.note_use(name, address))
    }

    /// Leaves a variable's name and address in the zero page, where programs look for them after
    /// a statement such as `A$ = A$`.
    #[inline(always)]
    fn note_use(&mut self, name: Name, address: u16) -> u16 {
        let both = u32::from(name.0.swap_bytes()) | u32::from(address) << 16;
        self.memory.set_array(zp::NAME, both.to_le_bytes());
        address
    }

    #[cold]
    fn find_variable(&mut self, name: Name, cached: u32) -> Option<u16> {
        let cached = if cached == ABSENT {
            cached
        } else {
            self.look_for(name, Watcher::Variables)
        };
        if cached >= FOUND {
            return Some(self.pay_for(cached));
        }
        let size = self
            .memory
            .word(zp::ARRAYS)
            .saturating_sub(self.memory.word(zp::VARIABLES));
        self.charge(u32::from(size / 7) * cost::VARIABLE_PASSED);
        None
    }

    #[cold]
    fn create_variable(&mut self, name: Name) -> Result<u16, Error> {
        let (address, end) = (
            self.memory.word(zp::ARRAYS),
            self.memory.word(zp::ARRAYS_END),
        );
        let moved = end.saturating_sub(address);
        let new_end = self.make_room(u32::from(address.max(end)) + 7)?;
        self.charge(cost::VARIABLE + u32::from(moved) * cost::COPY);
        self.drop_caches(Watcher::Arrays.bit());
        self.copy(address, address + 7, moved.into());
        let [first, second] = name.bytes();
        self.poke_array(address, [first, second, 0, 0, 0, 0, 0]);
        // Going round the watch map keeps what is known of the other variables.
        self.memory.set_word(zp::ARRAYS, address + 7);
        self.memory.set_word(zp::ARRAYS_END, new_end);
        // Unless the pointers have been poked out of step, so that a search now reads junk as names,
        // or into the zero page.
        if address < BUFFER
            || address
                .checked_sub(self.memory.word(zp::VARIABLES))
                .is_none_or(|size| size % 7 != 0)
        {
            self.drop_caches(Watcher::Variables.bit());
        }
        self.look_for(name, Watcher::Variables);
        Ok(address + 2)
    }

    /// Checks that the arrays can end here, collecting the strings if need be.
    fn make_room(&mut self, end: u32) -> Result<u16, Error> {
        let fits = |memory: &Memory| end < u32::from(memory.word(zp::HEAP)) && end <= RAM as u32;
        if !fits(&self.memory) {
            self.collect_garbage();
        }
        if fits(&self.memory) {
            Ok(end as u16)
        } else {
            Err(Error::OUT_OF_MEMORY)
        }
    }

    /// The address of an array's header.
    pub(crate) fn find_array(&mut self, name: Name) -> Option<u16> {
        let cached = match self.basic.cache.arrays.get(name.key()) {
            0 => self.look_for(name, Watcher::Arrays),
            cached => cached,
        };
        (cached >= FOUND).then(|| self.pay_for(cached))
    }

    /// The address of an element, whose other subscripts have been set aside.
    #[inline(always)]
    pub(super) fn element(
        &mut self,
        name: Name,
        kind: Kind,
        rank: u8,
        last: Float,
    ) -> Result<u16, Error> {
        let last = last.to_subscript()?;
        let header = match self.basic.cache.arrays.get(name.key()) {
            cached @ FOUND.. => self.pay_for(cached),
            _ => self.find_or_create_array(name, rank)?,
        };
        if self.memory[header.wrapping_add(4)] != rank
            || last >= self.memory.big_word(header.wrapping_add(5))
        {
            return Err(Error::BAD_SUBSCRIPT);
        }
        let (mut index, mut address) = (last, header.wrapping_add(7));
        for _ in 1..rank {
            let (subscript, extent) = (self.basic.pop_word(), self.memory.big_word(address));
            if subscript >= extent {
                return Err(Error::BAD_SUBSCRIPT);
            }
            (index, address) = (
                index.wrapping_mul(extent).wrapping_add(subscript),
                address.wrapping_add(2),
            );
        }
        Ok(self.note_use(name, address.wrapping_add(index.wrapping_mul(kind.size()))))
    }

    /// An array that is used before any DIM has subscripts from 0 to 10.
    #[cold]
    fn find_or_create_array(&mut self, name: Name, rank: u8) -> Result<u16, Error> {
        self.find_array(name)
            .map_or_else(|| self.create_array(name, &vec![11; rank.into()]), Ok)
    }

    pub(super) fn dimension(&mut self, name: Name, rank: u8, last: Float) -> Result<(), Error> {
        let mut extents = vec![last.to_subscript()? + 1];
        extents.extend((1..rank).map(|_| self.basic.pop_word().saturating_add(1)));
        if self.find_array(name).is_some() {
            return Err(Error::REDIMENSIONED_ARRAY);
        }
        self.create_array(name, &extents).map(drop)
    }

    fn create_array(&mut self, name: Name, extents: &[u16]) -> Result<u16, Error> {
        let bytes = extents
            .iter()
            .try_fold(name.kind().size(), |bytes, &extent| {
                bytes.checked_mul(extent)
            });
        let size = u32::from(bytes.ok_or(Error::OUT_OF_MEMORY)?) + 5 + 2 * extents.len() as u32;
        let header = self.memory.word(zp::ARRAYS_END);
        let end = self.make_room(u32::from(header) + size)?;
        let mut array = [name.bytes(), (size as u16).to_le_bytes()].concat();
        array.push(extents.len() as u8);
        array.extend(extents.iter().flat_map(|extent| extent.to_be_bytes()));
        array.resize(size as usize, 0);
        self.charge(size * cost::COPY * 2 / 3);
        self.poke_bytes(header, &array);
        self.poke_word(zp::ARRAYS_END, end);
        Ok(header)
    }

    /// CLEAR.
    pub(crate) fn clear(&mut self) {
        self.clear_variables();
        self.restore_data();
        self.reset_stack();
    }

    pub(super) fn clear_variables(&mut self) {
        let start = self.memory.word(zp::VARIABLES);
        self.memory.set_word(zp::HEAP, self.memory.word(zp::HIMEM));
        self.poke_word(zp::ARRAYS, start);
        self.poke_word(zp::ARRAYS_END, start);
    }
}
