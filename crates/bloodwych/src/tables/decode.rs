//! From tables to a cast.

use std::{array, collections::BTreeMap};

use super::{BODY_RECORD, MIRRORED, NOTHING, TINTS_AT, Table, Tables, word};
use crate::{
    Armour, ArmourInks, ArmourKind, ArmourObject, Arms, Block, Body, Cast, Character, Error,
    Facing, Family, Head, Ink, Layout, MOST_BODIES, MOST_HEADS, MOST_ROWS, Part, Piece, Pose,
    Sprite, Suit,
    armour::{SHIPPED_TINTS, TINTED},
    cast::unused_name,
    check::refuse,
    sprite::ROW_BYTES,
};

/// The bytes that offsets into the body pictures can reach, and as much again.
const LARGEST_BODY_PARTS: usize = 0x2_0000;

/// Where each picture of a block starts, by piece.
type Starts = [[usize; 12]; 5];
/// A block's offset among the body pictures, and what it is.
type Place = (usize, Piece, Family);

/// The game looks at four bits of each colour.
fn ink(bytes: &[u8], index: usize) -> Option<Ink> {
    Some(
        bytes
            .as_chunks::<4>()
            .0
            .get(index)?
            .map(|colour| colour & 15),
    )
}

impl Tables {
    pub fn decode(&self) -> Result<Cast, Error> {
        let [standard, alternate] = Family::ALL.map(|family| self.layout(family));
        let (standard, alternate) = (standard?, alternate?);
        let starts = [standard.1, alternate.1];
        let mut cast = Cast {
            characters: self.characters()?,
            heads: Vec::new(),
            bodies: Vec::new(),
            blocks: Vec::new(),
            layouts: [standard.0, alternate.0],
            poses: self.poses()?,
            armour: self.armour()?,
            palette: array::from_fn(|i| word(self.get(Table::Palette), 2 * i) as u16 & 0xFFF),
            anchors: array::from_fn(|i| self.get(Table::Anchors)[i] as i8),
            arm_states: array::from_fn(|i| {
                Arms::ALL[usize::from(self.get(Table::ArmStates)[i] & 3)]
            }),
        };
        cast.heads = self.heads(&cast, &starts)?;
        self.add_bodies(&mut cast, &starts)?;
        refuse(cast.broken_references())?;
        Ok(cast)
    }

    fn characters(&self) -> Result<Vec<Character>, Error> {
        let [heads, bodies, colours] =
            [Table::Heads, Table::Bodies, Table::Colours].map(|t| self.get(t));
        let count = heads.len();
        if count == 0 || bodies.len() != count || ![20 * count, 24 * count].contains(&colours.len())
        {
            let sizes = format!(
                "{count} bytes of heads, {} of bodies and {} of colours",
                bodies.len(),
                colours.len()
            );
            return Err(Error::with_help(
                format!("the tables of characters disagree, with {sizes}"),
                "each character has one byte, one byte and 20 (or 24) bytes, so one of the files may be cut off",
            ));
        }
        let records = colours
            .chunks(colours.len() / count)
            .zip(heads.iter().zip(bodies));
        let character = |(inks, (&head, &body)): (&[u8], (&u8, &u8))| Character {
            name: String::new(),
            head: head.into(),
            body: usize::from(body) % MOST_BODIES,
            inks: array::from_fn(|piece| ink(inks, piece).unwrap_or_default()),
            portrait_ink: ink(inks, 5),
        };
        Ok(records.map(character).collect())
    }

    fn layout(&self, family: Family) -> Result<(Layout, Starts), Error> {
        let bytes = self.get(Table::Layout(family));
        let pair =
            |bytes: &[u8], index: usize| [bytes[2 * index] as i8, bytes[2 * index + 1] as i8];
        let raised = &self.get(Table::RaisedArms)[36 * family as usize..];
        let distant =
            [Table::Distance4(family), Table::Distance5(family)].map(|table| self.get(table));
        let mut layout = Layout {
            near: array::from_fn(|d| {
                array::from_fn(|f| array::from_fn(|part| pair(bytes, (d * 4 + f) * 5 + part)))
            }),
            distant: distant.map(|bytes| array::from_fn(|facing| pair(bytes, facing))),
            lifts: array::from_fn(|d| raised[d] as i8),
            shifts: array::from_fn(|d| {
                array::from_fn(|arm| array::from_fn(|f| raised[4 + d * 8 + arm * 4 + f] as i8))
            }),
            ..Layout::default()
        };
        // Rows past the window's height are never seen.
        let rows = |stored: u8| stored.min(MOST_ROWS - 1) + 1;
        let mut starts = Starts::default();
        for part in Part::NEAR {
            let [heights, offsets] =
                [0, 2].map(|at| word(self.get(Table::Offsets), 4 * part as usize + at));
            let (Some(heights), Some(offsets)) = (
                bytes.get(heights..heights + 12),
                bytes.get(offsets..offsets + 24),
            ) else {
                let last = heights.max(offsets);
                return Err(Error::new(format!(
                    "the tables of the {part} are said to be at ${last:X}, outside the layout"
                )));
            };
            let piece = part.piece() as usize;
            let found = (
                array::from_fn(|i| rows(heights[i])),
                array::from_fn(|i| word(offsets, 2 * i)),
            );
            if part == Part::LeftArm && found != (layout.rows[piece], starts[piece]) {
                return Err(Error::new(
                    "the two arms have different tables of pictures, which Cresset cannot show",
                ));
            }
            (layout.rows[piece], starts[piece]) = found;
        }
        let sizes = self.get(Table::DistantSizes(family));
        let distant = starts[Piece::Distant as usize]
            .iter_mut()
            .take(Piece::Distant.pictures());
        for (picture, start) in distant.enumerate() {
            let (at, first) = if picture < 3 {
                (0, 0)
            } else {
                (3, word(sizes, 6))
            };
            layout.rows[Piece::Distant as usize][picture] = rows(sizes[at]);
            *start = first + picture % 3 * word(sizes, at + 1);
        }
        Ok((layout, starts))
    }

    fn poses(&self) -> Result<[[Option<Pose>; 4]; 5], Error> {
        let mut poses = [[None; 4]; 5];
        for (index, &byte) in self
            .get(Table::Poses)
            .iter()
            .enumerate()
            .filter(|(_, byte)| **byte != NOTHING)
        {
            let (part, facing, variant) = (
                Part::NEAR[index / 4],
                Facing::ALL[index % 4],
                byte & !MIRRORED,
            );
            if variant > 2 {
                return Err(Error::new(format!(
                    "the {part} facing {facing} has picture {variant}, but there are only 0 to 2"
                )));
            }
            poses[part as usize][facing as usize] = Some(Pose {
                variant,
                mirrored: byte & MIRRORED != 0,
            });
        }
        Ok(poses)
    }

    fn armour(&self) -> Result<Armour, Error> {
        let mut suits = [None; 9];
        for ((suit, &flags), object) in suits
            .iter_mut()
            .zip(self.get(Table::Suits))
            .zip(ArmourObject::ALL)
        {
            *suit = match flags & 0x3F {
                _ if flags == 0 => None,
                kind @ 1..=3 => Some(Suit {
                    kind: ArmourKind::ALL[usize::from(kind) - 1],
                    material: flags >> 6,
                }),
                _ => {
                    return Err(Error::new(format!(
                        "{object} armour has the flags ${flags:02X}, which name no kind of armour"
                    )));
                }
            };
        }
        let stored = self.get(Table::ArmourInks).as_chunks::<4>().0;
        let read = |ink: Ink| {
            ink.map(|colour| colour & if colour & TINTED == 0 { 15 } else { TINTED | 3 })
        };
        let near = |index: usize| (stored[index][0] != NOTHING).then(|| read(stored[index]));
        let distant = |index: usize| read(stored[TINTS_AT / 4 + SHIPPED_TINTS + index]);
        Ok(Armour {
            suits,
            materials: ink(self.get(Table::Materials), 0).unwrap_or_default(),
            special_legs: None,
            inks: (!stored.is_empty()).then(|| ArmourInks {
                near: array::from_fn(|kind| {
                    array::from_fn(|piece| array::from_fn(|body| near(9 * kind + 3 * piece + body)))
                }),
                distant: array::from_fn(|family| array::from_fn(|kind| distant(3 * family + kind))),
            }),
        })
    }

    fn heads(&self, cast: &Cast, starts: &[Starts; 2]) -> Result<Vec<Head>, Error> {
        let (bytes, size) = (
            self.get(Table::HeadParts),
            word(self.get(Table::HeadSize), 0),
        );
        let [starts, alternate] = starts.map(|starts| starts[Piece::Head as usize]);
        if starts != alternate {
            return Err(Error::new(
                "the two layouts give different offsets for the pictures of a head",
            ));
        }
        if size == 0 || bytes.len() % size != 0 || bytes.len() / size > MOST_HEADS {
            let sizes = format!(
                "{} bytes, which is not 1 to {MOST_HEADS} heads of {size} bytes each",
                bytes.len()
            );
            return Err(Error::with_help(
                format!("the head pictures are {sizes}"),
                "HeadParts.gfx may be cut off",
            ));
        }
        let shipped = self
            .get(Table::ArmourInks)
            .get(TINTS_AT..TINTS_AT + 4 * SHIPPED_TINTS);
        let tints = self
            .0
            .get(&Table::Tints)
            .map(Vec::as_slice)
            .or(shipped)
            .unwrap_or_default();
        let head = |number: usize| {
            // A head without a tint is stored with the one that it would have been drawn with.
            let implied = (number >= SHIPPED_TINTS).then(|| cast.tint(number));
            Ok(Head {
                sprites: sprites(bytes, number * size, &starts, &cast.head_rows())
                    .map_err(|end| out_of_range(&format!("head {number}"), end, "head", bytes))?,
                tint: ink(tints, number).filter(|&tint| Some(tint) != implied),
                portrait: self.get(Table::Portraits).get(number).copied(),
            })
        };
        (0..bytes.len() / size).map(head).collect()
    }

    fn add_bodies(&self, cast: &mut Cast, starts: &[Starts; 2]) -> Result<(), Error> {
        let (records, bytes) = (self.get(Table::Definitions), self.get(Table::BodyParts));
        if records.len() % BODY_RECORD != 0 || records.len() > MOST_BODIES * BODY_RECORD {
            let size = records.len();
            return Err(Error::new(format!(
                "the body records are {size} bytes, which is not 1 to {MOST_BODIES} of 10 bytes each"
            )));
        }
        if bytes.len() > LARGEST_BODY_PARTS {
            return Err(Error::new(format!(
                "the body pictures are {} bytes, more than the game can reach",
                bytes.len()
            )));
        }
        let read = |(at, piece, family): Place| {
            sprites(
                bytes,
                at,
                &starts[family as usize][piece as usize],
                cast.layout(family).rows_of(piece),
            )
        };
        let mut found = BTreeMap::new();
        let mut bodies = Vec::new();
        for (number, record) in records.chunks(BODY_RECORD).enumerate() {
            let family = if word(record, 0) == 0 {
                Family::Standard
            } else {
                Family::Alternate
            };
            let places: [Place; 4] =
                array::from_fn(|i| (word(record, 2 + 2 * i), Piece::OF_BODY[i], family));
            for place in places {
                let owner = format!("the {} of body {number}", place.1);
                found.insert(
                    place,
                    read(place).map_err(|end| out_of_range(&owner, end, "body", bytes))?,
                );
            }
            bodies.push((family, places));
        }
        for place in unused_blocks(cast, bytes, found.keys().copied()) {
            found.extend(read(place).ok().map(|sprites| (place, sprites)));
        }

        let index = |place: Place| found.keys().position(|&other| other == place);
        cast.armour.special_legs = index((
            word(self.get(Table::SpecialLegs), 0),
            Piece::Legs,
            Family::Standard,
        ));
        for (number, (family, places)) in bodies.into_iter().enumerate() {
            let armour_base = self
                .get(Table::ArmourBases)
                .get(number)
                .map(|base| base & 15);
            cast.bodies.push(Body {
                family,
                blocks: places.map(|place| index(place).unwrap_or_default()),
                armour_base,
            });
        }
        for ((_, piece, family), sprites) in found {
            let name = unused_name(&cast.blocks, piece);
            cast.blocks.push(Block {
                name,
                piece,
                family,
                sprites,
            });
        }
        Ok(())
    }
}

/// The pictures of a block, or the offset at which one of them would end outside the bytes.
fn sprites(
    bytes: &[u8],
    block: usize,
    starts: &[usize; 12],
    rows: &[u8],
) -> Result<[Sprite; 12], usize> {
    let mut sprites: [Sprite; 12] = Default::default();
    for ((sprite, start), &rows) in sprites.iter_mut().zip(starts).zip(rows) {
        let (start, size) = (block + start, usize::from(rows) * ROW_BYTES);
        *sprite = Sprite::from_planes(bytes.get(start..start + size).ok_or(start + size)?);
    }
    Ok(sprites)
}

fn out_of_range(owner: &str, end: usize, kind: &str, bytes: &[u8]) -> Error {
    Error::with_help(
        format!(
            "a picture of {owner} would end at ${end:X}, but the {kind} pictures end at ${:X}",
            bytes.len()
        ),
        "an offset is out of range, or the file of pictures is cut off",
    )
}

/// Blocks that lie between those in use, so that a modder who stops using one does not lose it.
/// Nothing records what they are, so each gap is taken as the fewest blocks that fill it exactly.
fn unused_blocks(cast: &Cast, bytes: &[u8], used: impl Iterator<Item = Place>) -> Vec<Place> {
    let kinds = Family::ALL
        .map(|family| Piece::OF_BODY.map(|piece| (piece, family)))
        .concat();
    let size = |(piece, family): (Piece, Family)| cast.layout(family).size_of(piece);
    // For each number of rows, the fewest blocks that make it and the first of them.
    let mut fewest = vec![Some((0, kinds[0]))];
    for rows in 1..=bytes.len() / ROW_BYTES {
        let starting_with = |&kind: &(Piece, Family)| {
            Some((
                fewest[rows.checked_sub(size(kind) / ROW_BYTES)?]?.0 + 1,
                kind,
            ))
        };
        fewest.push(
            kinds
                .iter()
                .filter_map(starting_with)
                .min_by_key(|&(count, _)| count),
        );
    }

    let (mut unused, mut at) = (Vec::new(), 0);
    let spans = used.map(|(start, piece, family)| (start, size((piece, family))));
    for (start, length) in spans.chain([(bytes.len(), 0)]) {
        // Clear rows at the very end are padding.
        let wanted =
            |at: usize| at < start && (length > 0 || bytes[at..].iter().any(|&byte| byte != 0xFF));
        while wanted(at)
            && let Some((1.., kind)) = fewest[(start - at) / ROW_BYTES]
        {
            unused.push((at, kind.0, kind.1));
            at += size(kind);
        }
        at = at.max(start + length);
    }
    unused
}
