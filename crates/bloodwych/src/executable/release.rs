//! Where each release of the game keeps its tables, as offsets in the file.

use std::ops::Range;

use crate::{
    Family::{self, Alternate, Standard},
    tables::{TINTS_AT, Table},
};

/// How many of each thing the game was shipped with.
pub(super) const CHARACTERS: usize = 86;
pub(super) const HEADS: usize = 18;
pub(super) const BODIES: usize = 14;
/// The room that was made for the pictures. The heads come just before the bodies.
pub(super) const HEAD_PARTS: usize = 15984;
pub(super) const BODY_PARTS: usize = 34368;

/// The first instructions of the drawing routine. Where they are tells the releases apart.
pub(super) const SIGNATURE: [u8; 4] = [0x74, 0x00, 0x14, 0x2B];

pub(super) struct Release {
    pub name: &'static str,
    /// Where its one hunk ends.
    pub end: usize,
    /// Added to an offset in the file, it gives the address once the game has moved itself.
    pub delta: usize,
    pub routine: usize,
    /// The routine for distances 4 and 5, which has their sizes in it.
    distant_routine: usize,
    palette: usize,
    anchors: usize,
    arm_states: usize,
    suits: usize,
    table_offsets: usize,
    raised_arms: usize,
    materials: usize,
    layouts: usize,
    special_legs: usize,
    pub head_parts: usize,
    /// A long: the address of the head pictures, less that of the body pictures.
    pub head_parts_reference: usize,
    /// A long: the address of the body pictures.
    pub body_parts_reference: usize,
    pub colour_record: usize,
    pub movable: &'static [Movable],
}

/// A table that can move to the end of the file in order to grow.
pub(super) struct Movable {
    pub table: Table,
    pub home: usize,
    pub found_by: FoundBy,
}

pub(super) struct FoundBy {
    /// Longs that hold its address, each plus some bytes.
    pub addresses: &'static [(usize, usize)],
    pub lookup: Option<Lookup>,
}

/// An instruction `move.b table(pc,dN.w),dN`, which reaches only 128 bytes.
#[derive(Clone, Copy)]
pub(super) struct Lookup {
    pub at: usize,
    pub data_register: u16,
    /// An address register that holds nothing at that point.
    pub free_register: u16,
}

const fn addressed(table: Table, home: usize, addresses: &'static [(usize, usize)]) -> Movable {
    Movable {
        table,
        home,
        found_by: FoundBy {
            addresses,
            lookup: None,
        },
    }
}

const fn looked_up(table: Table, home: usize, at: usize) -> Movable {
    let lookup = Some(Lookup {
        at,
        data_register: 3,
        free_register: 0,
    });
    Movable {
        table,
        home,
        found_by: FoundBy {
            addresses: &[],
            lookup,
        },
    }
}

pub(super) static RELEASES: [Release; 3] = [
    Release {
        name: "SPS 439 or 1927",
        end: 0x59060,
        delta: 0x384,
        routine: 0xA3C0,
        distant_routine: 0xA8EA,
        palette: 0x8A4C,
        anchors: 0x95D2,
        arm_states: 0x984C,
        suits: 0xA40E,
        table_offsets: 0xA5EC,
        raised_arms: 0xA778,
        materials: 0xA81E,
        layouts: 0x18480,
        special_legs: 0xA732,
        head_parts: 0x354FC,
        head_parts_reference: 0xA686,
        body_parts_reference: 0xA9AC,
        colour_record: 20,
        movable: &[
            addressed(Table::Heads, 0xA596, &[(0xA3C8, 0)]),
            looked_up(Table::Bodies, 0xA418, 0xA46E),
            addressed(Table::Colours, 0x34E44, &[(0xA76E, 0), (0xA99C, 16)]),
            addressed(Table::Definitions, 0xA50A, &[(0xA48A, 0)]),
            addressed(Table::Tints, 0xA822 + TINTS_AT, &[(0xA7FA, 0)]),
        ],
    },
    Release {
        name: "SPS 102",
        end: 0x59124,
        delta: 0x36A,
        routine: 0xA476,
        distant_routine: 0xA9A0,
        palette: 0x8B02,
        anchors: 0x9688,
        arm_states: 0x9902,
        suits: 0xA4C4,
        table_offsets: 0xA6A2,
        raised_arms: 0xA82E,
        materials: 0xA8D4,
        layouts: 0x18540,
        special_legs: 0xA7E8,
        head_parts: 0x355BC,
        head_parts_reference: 0xA73C,
        body_parts_reference: 0xAA62,
        colour_record: 20,
        movable: &[
            addressed(Table::Heads, 0xA64C, &[(0xA47E, 0)]),
            looked_up(Table::Bodies, 0xA4CE, 0xA524),
            addressed(Table::Colours, 0x34F04, &[(0xA824, 0), (0xAA52, 16)]),
            addressed(Table::Definitions, 0xA5C0, &[(0xA540, 0)]),
            addressed(Table::Tints, 0xA8D8 + TINTS_AT, &[(0xA8B0, 0)]),
        ],
    },
    Release {
        name: "Extended Levels",
        end: 0x562D8,
        delta: 0x384,
        routine: 0xB212,
        distant_routine: 0xB76C,
        palette: 0x9818,
        anchors: 0xA310,
        arm_states: 0xA592,
        suits: 0xB272,
        table_offsets: 0xB45A,
        raised_arms: 0xB5FA,
        materials: 0xB6A0,
        layouts: 0x162CE,
        special_legs: 0xB5A0,
        head_parts: 0x322AC,
        head_parts_reference: 0xB4F4,
        body_parts_reference: 0xB842,
        colour_record: 24,
        movable: &[
            addressed(
                Table::Heads,
                0xB404,
                &[
                    (0xB22E, 0),
                    (0x660, 0),
                    (0x8E90, 0),
                    (0xD364, 0),
                    (0xD41C, 0),
                ],
            ),
            looked_up(Table::Bodies, 0xB27C, 0xB2E0),
            addressed(
                Table::Colours,
                0x31A9C,
                &[(0xB5F0, 0), (0xB832, 16), (0xD390, 20), (0xD44C, 20)],
            ),
            addressed(Table::Definitions, 0xB378, &[(0xB2F8, 0)]),
            addressed(Table::Tints, 0xB6A4 + TINTS_AT, &[(0xB67C, 0)]),
            looked_up(Table::ArmourBases, 0xB2D2, 0xB2EA),
            Movable {
                table: Table::Portraits,
                home: 0xD332,
                found_by: FoundBy {
                    addresses: &[(0x66A, 0), (0x8E9A, 0), (0xD426, 0)],
                    lookup: Some(Lookup {
                        at: 0xD36C,
                        data_register: 0,
                        free_register: 6,
                    }),
                },
            },
        ],
    },
];

impl Release {
    pub fn is_extended(&self) -> bool {
        self.colour_record == 24
    }

    pub fn body_parts(&self) -> Range<usize> {
        self.head_parts + HEAD_PARTS..self.head_parts + HEAD_PARTS + BODY_PARTS
    }

    /// The size of a movable table as shipped. The tints at home are part of the armour inks.
    pub fn home_size(&self, table: Table) -> usize {
        match table {
            Table::Heads | Table::Bodies => CHARACTERS,
            Table::Colours => CHARACTERS * self.colour_record,
            Table::Definitions => BODIES * crate::tables::BODY_RECORD,
            Table::ArmourBases => BODIES,
            Table::Portraits => HEADS,
            _ => 0,
        }
    }

    /// The tables that never move, and the bytes of each. Some are scattered through instructions.
    pub fn fixed(&self) -> Vec<(Table, Vec<usize>)> {
        let mut starts = vec![
            (Table::Palette, self.palette),
            (Table::Anchors, self.anchors),
            (Table::ArmStates, self.arm_states),
            (Table::Suits, self.suits),
            (Table::Offsets, self.table_offsets),
            (Table::Poses, self.table_offsets + 20),
            (Table::RaisedArms, self.raised_arms),
            (Table::Materials, self.materials),
            (Table::ArmourInks, self.materials + 4),
            (Table::SpecialLegs, self.special_legs),
            (Table::HeadSize, self.head_parts_reference - 4),
        ];
        for family in Family::ALL {
            let at = self.layouts + 320 * family as usize;
            starts.extend([
                (Table::Layout(family), at),
                (Table::Distance4(family), at + 304),
                (Table::Distance5(family), at + 312),
            ]);
        }
        let whole = |(table, at): (Table, usize)| {
            (table, (at..at + table.size().unwrap_or_default()).collect())
        };
        let scattered = [
            (Standard, [0x1F, 0x22, 0x23, 0x4F, 0x52, 0x53, 0x5C, 0x5D]),
            (Alternate, [0x0F, 0x12, 0x13, 0x3D, 0x40, 0x41, 0x4A, 0x4B]),
        ];
        let scattered = scattered.map(|(family, bytes)| {
            (
                Table::DistantSizes(family),
                bytes.map(|at| self.distant_routine + at).into(),
            )
        });
        starts.into_iter().map(whole).chain(scattered).collect()
    }
}

const BSR: u16 = 0x6100;

impl Lookup {
    /// The instruction as shipped.
    pub fn direct(self, home: usize) -> Vec<u8> {
        let displacement = home.wrapping_sub(self.at + 2) as u8;
        words([
            0x103B | (self.data_register << 9),
            (self.data_register << 12) | u16::from(displacement),
        ])
    }

    /// A call, of the same length, to a stub where the table used to be.
    pub fn call(self, home: usize) -> Vec<u8> {
        words([BSR, home.wrapping_sub(self.at + 2) as u16])
    }

    /// `lea table,aN; move.b (aN,dN.w),dN; rts`, which leaves the flags as the instruction did.
    pub fn stub(self, address: usize) -> Vec<u8> {
        let (data, free) = (self.data_register, self.free_register);
        let [high, low] = [(address >> 16) as u16, address as u16];
        words([
            0x41F9 | (free << 9),
            high,
            low,
            0x1030 | (data << 9) | free,
            data << 12,
            0x4E75,
        ])
    }
}

fn words<const N: usize>(words: [u16; N]) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_be_bytes).collect()
}
