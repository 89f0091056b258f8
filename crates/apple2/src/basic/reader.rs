//! Reading program text as Applesoft does: blind to spaces, and with no end but a zero.

use super::{Error, Name};
use crate::memory::Memory;

/// A place in some text.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    pub at: u16,
}

impl<'a> Reader<'a> {
    pub fn new(memory: &'a Memory, at: u16) -> Self {
        Self {
            bytes: memory.all(),
            at,
        }
    }

    pub fn over(bytes: &'a [u8]) -> Self {
        Self {
            bytes: &bytes[..bytes.len().min(u16::MAX.into())],
            at: 0,
        }
    }

    /// The byte here, even if it is a space.
    #[inline]
    pub fn raw(&self) -> u8 {
        self.bytes.get(usize::from(self.at)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn skip(&mut self, count: u16) {
        self.at = self.at.wrapping_add(count);
    }

    /// Moves past any spaces, and gives the byte there.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        while self.raw() == b' ' {
            self.skip(1);
        }
        self.raw()
    }

    pub fn next(&mut self) -> u8 {
        let byte = self.peek();
        self.skip(1);
        byte
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        self.take_if(|found| *found == byte).is_some()
    }

    fn take_if(&mut self, test: impl Fn(&u8) -> bool) -> Option<u8> {
        test(&self.peek()).then(|| self.next())
    }

    pub fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.eat(byte) {
            Ok(())
        } else {
            Err(Error::SYNTAX)
        }
    }

    pub fn digit(&mut self) -> Option<u8> {
        self.take_if(u8::is_ascii_digit).map(|digit| digit - b'0')
    }

    /// Whether the statement ends here.
    pub fn is_done(&mut self) -> bool {
        matches!(self.peek(), 0 | b':')
    }

    /// No digits at all are line 0.
    pub fn line_number(&mut self) -> Result<u16, Error> {
        let mut number = 0;
        while let Some(digit) = self.digit() {
            if number >= 6400 {
                return Err(Error::SYNTAX);
            }
            number = number * 10 + u16::from(digit);
        }
        Ok(number)
    }

    /// The two characters of a name that count, without its `$` or `%`.
    pub fn letters(&mut self) -> Result<[u8; 2], Error> {
        let alphanumeric = |byte: &u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
        let first = self.take_if(u8::is_ascii_uppercase).ok_or(Error::SYNTAX)?;
        let second = self.take_if(alphanumeric).unwrap_or(0);
        while self.take_if(alphanumeric).is_some() {}
        Ok([first, second])
    }

    pub fn name(&mut self) -> Result<Name, Error> {
        let [first, second] = self.letters()?;
        Ok(Name::from_bytes(if self.eat(b'$') {
            [first, second | 0x80]
        } else if self.eat(b'%') {
            [first | 0x80, second | 0x80]
        } else {
            [first, second]
        }))
    }

    /// Moves to the next of these bytes or the end of the line, but by at most 255.
    pub fn span(&mut self, ends: &[u8]) -> u8 {
        let mut length = 0;
        while length < u8::MAX && self.raw() != 0 && !ends.contains(&self.raw()) {
            self.skip(1);
            length += 1;
        }
        length
    }

    /// Moves from the separator before a statement to its first byte.
    pub fn enter_statement(&mut self) {
        self.skip(if self.raw() == 0 { 5 } else { 1 });
    }

    /// Where the line's closing zero is. There is always one, at the soft switches if not before.
    pub fn line_end(mut self) -> u16 {
        while self.raw() != 0 {
            self.skip(1);
        }
        self.at
    }

    /// Where the next separator outside quotes is.
    #[inline]
    pub fn statement_end(mut self) -> u16 {
        let mut quoted = false;
        loop {
            match self.raw() {
                0 => return self.at,
                b':' if !quoted => return self.at,
                byte => quoted ^= byte == b'"',
            }
            self.skip(1);
        }
    }
}
