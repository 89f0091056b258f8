//! Writing a cast into a copy of an executable.

use std::{fmt, iter::zip};

use cresset_core::text::counted;
use serde::Serialize;

use super::{
    Executable, HUNK, HUNK_LENGTHS, LENGTH_BITS, long,
    release::{BODIES, BODY_PARTS, CHARACTERS, HEAD_PARTS, HEADS, Movable, Release},
};
use crate::{
    Cast, Error, MOST_BODIES, MOST_CHARACTERS, MOST_HEADS, Piece, Problem, Users,
    check::refuse,
    tables::{HEAD_REACH, Table, Tables},
};

/// The bytes below the top of the game's stack that packing never uses.
pub const STACK_MARGIN: usize = 2048;
/// The stack grows down from here, towards whatever has been added.
const STACK_TOP: usize = 0x5_FFFC;
/// Where the game moves itself to.
const LOAD_ADDRESS: usize = 0x400;
/// A long: how many bytes it moves, less one. Every release was shipped with the same number.
const COPY_LENGTH: usize = 0x54;
const SHIPPED_COPY_LENGTH: usize = 0x5_909C;

/// A patched copy of an executable.
pub struct Packed {
    /// The executable, or the disk image if it was on one.
    pub bytes: Vec<u8>,
    /// What more it has room for.
    pub space: Space,
    /// What is odd about its characters, as this release shows them.
    pub warnings: Vec<Problem>,
}

/// The room that is left in an executable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Space {
    /// The bytes between the end of the game and the margin kept for its stack.
    pub bytes_free: usize,
    /// How many more bytes of body pictures there is room for.
    pub body_bytes_free: usize,
    /// How many more characters fit, if nothing else is added.
    pub characters_free: usize,
    /// How many more heads fit, if nothing else is added.
    pub heads_free: usize,
    /// How many more body records fit, if nothing else is added.
    pub bodies_free: usize,
    /// [`STACK_MARGIN`].
    pub stack_margin: usize,
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} bytes free, with {} more kept for the stack: room for {}, or {}, or {} and {} bytes of body pictures",
            self.bytes_free,
            self.stack_margin,
            counted(self.characters_free, "more character"),
            counted(self.heads_free, "more head"),
            counted(self.bodies_free, "more body record"),
            self.body_bytes_free,
        )
    }
}

/// The sizes that decide what moves.
#[derive(Clone, Copy)]
struct Census {
    characters: usize,
    heads: usize,
    bodies: usize,
    head_size: usize,
    body_parts: usize,
    tints: bool,
}

impl Census {
    fn heads_move(self) -> bool {
        self.heads > HEADS
            || self.heads * self.head_size > HEAD_PARTS
            || self.body_parts > BODY_PARTS
    }

    /// The bytes that go after the end of the hunk.
    fn appended(self, release: &Release) -> usize {
        let size = |table| match table {
            Table::Heads | Table::Bodies => self.characters,
            Table::Colours => self.characters * release.colour_record,
            Table::Definitions => self.bodies * crate::tables::BODY_RECORD,
            Table::ArmourBases => self.bodies,
            Table::Portraits => self.heads,
            _ => usize::from(self.tints) * self.heads * 4,
        };
        let grown = release
            .movable
            .iter()
            .map(|m| m.table)
            .filter(|&table| size(table) > release.home_size(table));
        let tables: usize = grown.map(|table| size(table).next_multiple_of(4)).sum();
        tables + usize::from(self.heads_move()) * self.heads * self.head_size
    }
}

impl Executable {
    /// A copy of this executable that has these characters. Anything that would hang the game or
    /// overrun its memory is refused.
    pub fn pack(&self, cast: &Cast) -> Result<Packed, Error> {
        let Some(start) = self.appended else {
            return Err(Error::with_help(
                "the executable has something unknown after its tables, which packing would lose",
                "pack into the game as it was shipped",
            ));
        };
        let cast = self.adapt(cast);
        let tables = cast.encode()?;
        let space = self.space(&cast, &tables, start)?;

        let release = self.release;
        let mut file = Writer {
            bytes: self.bytes[..start].to_vec(),
            release,
        };
        for (table, places) in release.fixed() {
            zip(places, tables.get(table)).for_each(|(at, &byte)| file.bytes[at] = byte);
        }
        release
            .movable
            .iter()
            .for_each(|movable| file.place(movable, tables.get(movable.table)));
        file.place_pictures(&tables, census(&cast, &tables).heads_move());
        if file.bytes.len() != self.end {
            file.resize_hunk();
        }
        file.bytes.extend(&self.bytes[self.end..]);
        let bytes = match &self.on_disk {
            Some((disk, number)) => disk.with_file(*number, &file.bytes)?,
            None => file.bytes,
        };
        Ok(Packed {
            bytes,
            space,
            warnings: cast.check(),
        })
    }

    /// The cast as this release has it. What the release does not use is dropped, and what the cast
    /// lacks is left as it is here.
    fn adapt(&self, cast: &Cast) -> Cast {
        let (mut cast, own, extended) = (cast.clone(), &self.cast, self.release.is_extended());
        for (number, character) in cast.characters.iter_mut().enumerate() {
            let ink = character
                .portrait_ink
                .or_else(|| own.characters.get(number)?.portrait_ink);
            character.portrait_ink =
                extended.then(|| ink.unwrap_or(character.inks[Piece::Head as usize]));
        }
        for (number, head) in cast.heads.iter_mut().enumerate() {
            let portrait = head.portrait.or_else(|| own.heads.get(number)?.portrait);
            head.portrait = extended.then(|| portrait.unwrap_or_default());
            if cast.armour.inks.is_none() {
                head.tint = head.tint.or_else(|| own.heads.get(number)?.tint);
            }
        }
        cast.armour.inks = cast.armour.inks.or_else(|| own.armour.inks.clone());
        if extended {
            cast.assume_armour_bases();
        } else {
            cast.bodies
                .iter_mut()
                .for_each(|body| body.armour_base = None);
        }
        cast
    }

    /// What is left after packing, unless the cast does not fit.
    fn space(&self, cast: &Cast, tables: &Tables, start: usize) -> Result<Space, Error> {
        let now = census(cast, tables);
        let room = (STACK_TOP - STACK_MARGIN).saturating_sub(start + self.release.delta);
        let needed = now.appended(self.release);
        let mut faults = Vec::new();
        for (count, least, noun) in [
            (now.characters, CHARACTERS, "character"),
            (now.heads, HEADS, "head"),
            (now.bodies, BODIES, "body"),
        ] {
            if count < least {
                faults.push(format!(
                    "the game needs at least {}, and there are only {count}",
                    counted(least, noun)
                ));
            }
        }
        if let Some(over @ 1..) = now.body_parts.checked_sub(HEAD_PARTS + BODY_PARTS) {
            faults.push(format!("the body pictures are {over} bytes too large for the game; use fewer blocks or fewer rows"));
        }
        if let Some(over @ 1..) = needed.checked_sub(room) {
            faults.push(format!(
                "the additions would run {over} bytes past the {room} that are free below the game's stack; a head takes {}",
                now.head_size
            ));
        }
        refuse(
            faults
                .into_iter()
                .map(|fault| Problem::error(fault, Users::default()))
                .collect(),
        )?;

        let fits = |census: Census| census.appended(self.release) <= room;
        let more = |most: usize, with: &dyn Fn(usize) -> Census| {
            (1..=most).take_while(|&more| fits(with(more))).count()
        };
        let most_heads = MOST_HEADS.min(HEAD_REACH / now.head_size);
        let body_room = BODY_PARTS
            + if fits(Census {
                body_parts: BODY_PARTS + 1,
                ..now
            }) {
                HEAD_PARTS
            } else {
                0
            };
        Ok(Space {
            bytes_free: room - needed,
            body_bytes_free: body_room - now.body_parts,
            characters_free: more(MOST_CHARACTERS - now.characters, &|more| Census {
                characters: now.characters + more,
                ..now
            }),
            heads_free: more(most_heads - now.heads, &|more| Census {
                heads: now.heads + more,
                tints: true,
                ..now
            }),
            bodies_free: more(MOST_BODIES - now.bodies, &|more| Census {
                bodies: now.bodies + more,
                ..now
            }),
            stack_margin: STACK_MARGIN,
        })
    }
}

fn census(cast: &Cast, tables: &Tables) -> Census {
    Census {
        characters: cast.characters.len(),
        heads: cast.heads.len(),
        bodies: cast.bodies.len(),
        head_size: tables.get(Table::HeadParts).len() / cast.heads.len(),
        body_parts: tables.get(Table::BodyParts).len(),
        tints: !tables.get(Table::Tints).is_empty(),
    }
}

struct Writer {
    /// Up to the end of the hunk.
    bytes: Vec<u8>,
    release: &'static Release,
}

impl Writer {
    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.bytes[at..at + bytes.len()].copy_from_slice(bytes);
    }

    fn put_long(&mut self, at: usize, value: usize) {
        self.put(at, &(value as u32).to_be_bytes());
    }

    /// Adds a table to the end of the hunk, and returns its offset.
    fn append(&mut self, table: &[u8]) -> usize {
        let at = self.bytes.len();
        self.bytes.extend(table);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        at
    }

    fn place(&mut self, movable: &Movable, table: &[u8]) {
        let (home, moves) = (
            movable.home,
            table.len() > self.release.home_size(movable.table),
        );
        let at = if moves { self.append(table) } else { home };
        self.put(at, table);
        let address = at + self.release.delta;
        for &(reference, plus) in movable.found_by.addresses {
            self.put_long(reference, address + plus);
        }
        match movable.found_by.lookup {
            Some(lookup) if moves => {
                self.put(home, &lookup.stub(address));
                self.put(lookup.at, &lookup.call(home));
            }
            Some(lookup) => self.put(lookup.at, &lookup.direct(home)),
            None => {}
        }
    }

    fn place_pictures(&mut self, tables: &Tables, heads_move: bool) {
        let (release, heads, bodies) = (
            self.release,
            tables.get(Table::HeadParts),
            tables.get(Table::BodyParts),
        );
        let end = release.body_parts().end;
        // All ones is clear, so the room that is not used reads back as nothing.
        self.bytes[release.head_parts..end].fill(0xFF);
        let heads_at = if heads_move {
            self.append(heads)
        } else {
            release.head_parts
        };
        let bodies_at = end - bodies.len().max(BODY_PARTS);
        self.put(heads_at, heads);
        self.put(bodies_at, bodies);
        self.put_long(release.body_parts_reference, bodies_at + release.delta);
        self.put_long(
            release.head_parts_reference,
            heads_at.wrapping_sub(bodies_at),
        );
    }

    fn resize_hunk(&mut self) {
        let end = self.bytes.len();
        for at in HUNK_LENGTHS {
            let flags = long(&self.bytes, at) & !LENGTH_BITS;
            self.put_long(at, flags as usize | ((end - HUNK) / 4));
        }
        let grown = end + self.release.delta - LOAD_ADDRESS - 1;
        self.put_long(
            COPY_LENGTH,
            if end == self.release.end {
                SHIPPED_COPY_LENGTH
            } else {
                grown
            },
        );
    }
}
