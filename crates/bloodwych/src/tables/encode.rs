//! From a cast to tables. Every height and offset is worked out afresh.

use std::iter::zip;

use super::{MIRRORED, NOTHING, TABLE_OFFSETS, Table, Tables};
use crate::{
    Art, Cast, Error, Family, Head, Layout, Offset, Piece, Problem, Shared, Sprite, Users,
    armour::SHIPPED_TINTS, check::refuse, sprite::ROW_BYTES,
};

/// The game finds the picture of a head by a signed word, and that of a body by an unsigned one.
pub(crate) const HEAD_REACH: usize = 0x8000;
const BODY_REACH: usize = 0x1_0000;

fn word(value: usize) -> [u8; 2] {
    (value as u16).to_be_bytes()
}

fn pairs(offsets: &[Offset]) -> impl Iterator<Item = u8> {
    offsets.as_flattened().iter().map(|&value| value as u8)
}

fn planes<'a>(sprites: &'a [Sprite], rows: &'a [u8]) -> impl Iterator<Item = u8> {
    zip(sprites, rows).flat_map(|(sprite, &rows)| sprite.to_planes(rows))
}

impl Cast {
    /// The tables, unless the game could not use them.
    pub(crate) fn encode(&self) -> Result<Tables, Error> {
        refuse(self.check())?;
        let mut cast = self.clone();
        cast.fit_rows();
        let mut tables = Tables::default();
        cast.encode_characters(&mut tables);
        cast.encode_heads(&mut tables)?;
        cast.encode_bodies(&mut tables)?;
        cast.encode_layouts(&mut tables);
        cast.encode_armour(&mut tables);
        tables.set(
            Table::Palette,
            cast.palette.into_iter().flat_map(u16::to_be_bytes),
        );
        tables.set(Table::Anchors, cast.anchors.map(|row| row as u8));
        tables.set(Table::ArmStates, cast.arm_states.map(|arms| arms as u8));
        Ok(tables)
    }

    fn encode_characters(&self, tables: &mut Tables) {
        let characters = self.characters.iter();
        tables.set(Table::Heads, characters.clone().map(|c| c.head as u8));
        tables.set(Table::Bodies, characters.clone().map(|c| c.body as u8));
        let portraits = characters.clone().any(|c| c.portrait_ink.is_some());
        let inks = characters.flat_map(|c| {
            let portrait =
                portraits.then(|| c.portrait_ink.unwrap_or(c.inks[Piece::Head as usize]));
            c.inks.into_iter().chain(portrait)
        });
        tables.set(Table::Colours, inks.flatten());
    }

    fn encode_heads(&self, tables: &mut Tables) -> Result<(), Error> {
        let rows = self.head_rows();
        tables.set(
            Table::HeadParts,
            self.heads
                .iter()
                .flat_map(|head| planes(&head.sprites, &rows)),
        );
        let size = tables.get(Table::HeadParts).len() / self.heads.len();
        tables.set(Table::HeadSize, word(size));
        if self.heads.iter().any(|head| head.portrait.is_some()) {
            tables.set(
                Table::Portraits,
                self.heads
                    .iter()
                    .map(|head| head.portrait.unwrap_or_default()),
            );
        }
        let most = HEAD_REACH / size;
        if self.heads.len() > most {
            let message = format!(
                "the game can reach only {most} heads of {size} bytes, and there are {}",
                self.heads.len()
            );
            return refuse(vec![Problem::error(message, Users::default())]);
        }
        Ok(())
    }

    fn encode_bodies(&self, tables: &mut Tables) -> Result<(), Error> {
        let (mut bytes, mut offsets) = (Vec::new(), Vec::new());
        for (index, block) in self.blocks.iter().enumerate() {
            offsets.push(bytes.len());
            bytes.extend(planes(
                &block.sprites,
                self.layout(block.family).rows_of(block.piece),
            ));
            if bytes.len() > BODY_REACH {
                let message = format!(
                    "{} ends past the {BODY_REACH} bytes of body pictures that the game can reach",
                    block.name
                );
                return refuse(vec![Problem::error(
                    message,
                    self.users(Shared::Art(Art::Block(index))),
                )]);
            }
        }
        let records = self.bodies.iter().flat_map(|body| {
            let [legs, torso, arms, distant] = body.blocks.map(|block| offsets[block]);
            [body.family as usize, legs, torso, arms, distant].map(word)
        });
        tables.set(Table::Definitions, records.flatten());
        tables.set(Table::BodyParts, bytes);
        // No block starts at an odd offset.
        let special = self
            .armour
            .special_legs
            .and_then(|block| offsets.get(block));
        tables.set(Table::SpecialLegs, word(special.copied().unwrap_or(0xFFFF)));
        if self.bodies.iter().any(|body| body.armour_base.is_some()) {
            let bases = zip(0.., &self.bodies)
                .map(|(number, body)| body.armour_base.unwrap_or(u8::max(number, 3)));
            tables.set(Table::ArmourBases, bases);
        }
        Ok(())
    }

    fn encode_layouts(&self, tables: &mut Tables) {
        for (family, layout) in zip(Family::ALL, &self.layouts) {
            let mut bytes: Vec<u8> = pairs(layout.near.as_flattened().as_flattened()).collect();
            for piece in [Piece::Legs, Piece::Torso, Piece::Head, Piece::Arms] {
                let rows = layout.rows_of(piece);
                bytes.extend(rows.iter().map(|rows| rows.saturating_sub(1)));
                let mut offset = 0;
                for &rows in if piece == Piece::Head {
                    self.head_rows()
                } else {
                    layout.rows[piece as usize]
                }
                .iter()
                {
                    bytes.extend(word(offset));
                    offset += usize::from(rows) * ROW_BYTES;
                }
            }
            tables.set(Table::Layout(family), bytes);
            tables.set(Table::Distance4(family), pairs(&layout.distant[0]));
            tables.set(Table::Distance5(family), pairs(&layout.distant[1]));
            let [near, far] = [0, 3].map(|picture| layout.rows_of(Piece::Distant)[picture]);
            let size = |rows: u8, pictures: usize| word(usize::from(rows) * ROW_BYTES * pictures);
            let sizes: [&[u8]; 5] = [
                &[near - 1],
                &size(near, 1),
                &[far - 1],
                &size(far, 1),
                &size(near, 3),
            ];
            tables.set(Table::DistantSizes(family), sizes.concat());
        }
        let raised =
            |layout: &Layout| [&layout.lifts, layout.shifts.as_flattened().as_flattened()].concat();
        tables.set(
            Table::RaisedArms,
            self.layouts
                .iter()
                .flat_map(raised)
                .map(|value| value as u8),
        );
        tables.set(
            Table::Offsets,
            TABLE_OFFSETS.into_iter().flat_map(u16::to_be_bytes),
        );
        let poses = self.poses.as_flattened().iter();
        tables.set(
            Table::Poses,
            poses.map(|pose| {
                pose.map_or(NOTHING, |p| {
                    p.variant | if p.mirrored { MIRRORED } else { 0 }
                })
            }),
        );
    }

    fn encode_armour(&self, tables: &mut Tables) {
        let armour = &self.armour;
        tables.set(
            Table::Suits,
            armour
                .suits
                .map(|suit| suit.map_or(0, |s| (s.kind as u8 + 1) | (s.material << 6))),
        );
        tables.set(Table::Materials, armour.materials);
        let Some(inks) = &armour.inks else {
            return;
        };
        let near = inks
            .near
            .as_flattened()
            .as_flattened()
            .iter()
            .map(|ink| ink.unwrap_or([NOTHING; 4]));
        let tints = |count| (0..count).map(|head| self.tint(head));
        let distant = inks.distant.as_flattened().iter().copied();
        tables.set(
            Table::ArmourInks,
            near.chain(tints(SHIPPED_TINTS)).chain(distant).flatten(),
        );
        // As shipped, one head has no tint. Any further would soon read the game's code as theirs.
        let beyond = self.heads.get(SHIPPED_TINTS..).unwrap_or_default();
        if !matches!(beyond, [] | [Head { tint: None, .. }]) {
            tables.set(Table::Tints, tints(self.heads.len()).flatten());
        }
    }
}
