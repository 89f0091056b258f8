//! Changing a cast, and finding who a change reaches.

use std::{fmt, iter};

use cresset_core::text::counted;
use serde::Serialize;

use crate::{
    ArmourKind, Block, CHAMPIONS, Cast, Character, Error, Family, MOST_BODIES, MOST_CHARACTERS,
    MOST_HEADS, MOST_ROWS, Offset, Part, Piece, Sprite, View, cast::unused_name, number_list,
};

/// One set of pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Art {
    /// A head, by number.
    Head(usize),
    /// An index into [`Cast::blocks`].
    Block(usize),
}

/// Something that several characters may be drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    /// Pictures.
    Art(Art),
    /// A body record.
    Body(usize),
    /// A family's layout.
    Layout(Family),
}

/// The characters that something shows on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Users {
    /// Those that it shows on without armour.
    pub characters: Vec<usize>,
    /// The champions that it shows on only in armour.
    pub in_armour: Vec<usize>,
}

impl Users {
    /// One character alone.
    pub(crate) fn just(character: usize) -> Self {
        Self {
            characters: vec![character],
            ..Self::default()
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty() && self.in_armour.is_empty()
    }

    /// All but one.
    #[must_use]
    pub fn without(mut self, character: usize) -> Self {
        self.characters.retain(|&other| other != character);
        self.in_armour.retain(|&other| other != character);
        self
    }
}

impl fmt::Display for Users {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = number_list("character", &self.characters);
        let armoured = number_list("character", &self.in_armour);
        match (self.characters.is_empty(), self.in_armour.is_empty()) {
            (true, true) => f.write_str("no character"),
            (false, true) => f.write_str(&plain),
            (true, false) => write!(f, "{armoured} in armour"),
            (false, false) => write!(f, "{plain}, and {armoured} in armour"),
        }
    }
}

fn numbered<'a, T>(items: &'a [T], number: usize, noun: &str) -> Result<&'a T, Error> {
    items.get(number).ok_or_else(|| {
        let all: Vec<usize> = (0..items.len()).collect();
        Error::with_help(
            format!("there is no {noun} {number}"),
            format!("choose from {}", number_list(noun, &all)),
        )
    })
}

/// A copy of one item, if there is room to add it.
fn copy<T: Clone>(items: &[T], like: usize, most: usize, noun: &str) -> Result<T, Error> {
    if items.len() >= most {
        return Err(Error::new(format!(
            "the game cannot have more than {}",
            counted(most, noun)
        )));
    }
    numbered(items, like, noun).cloned()
}

impl Cast {
    /// A character, by number.
    pub fn character(&self, number: usize) -> Result<&Character, Error> {
        numbered(&self.characters, number, "character")
    }

    /// The pictures of a head or a block.
    pub fn sprites(&self, art: Art) -> Option<&[Sprite; 12]> {
        match art {
            Art::Head(head) => Some(&self.heads.get(head)?.sprites),
            Art::Block(block) => Some(&self.blocks.get(block)?.sprites),
        }
    }

    /// "head 3" or "legs-2".
    pub fn art_name(&self, art: Art) -> String {
        match art {
            Art::Head(head) => format!("head {head}"),
            Art::Block(block) => self
                .blocks
                .get(block)
                .map(|b| b.name.clone())
                .unwrap_or_default(),
        }
    }

    /// Who would look different if something changed.
    pub fn users(&self, shared: Shared) -> Users {
        let shows = |head: usize, number: usize| {
            let body = self.bodies.get(number);
            match shared {
                Shared::Art(Art::Head(wanted)) => head == wanted,
                Shared::Art(Art::Block(block)) => body.is_some_and(|b| b.blocks.contains(&block)),
                Shared::Body(wanted) => number == wanted,
                Shared::Layout(family) => body.is_some_and(|b| b.family == family),
            }
        };
        let mut users = Users::default();
        for (number, &Character { head, body, .. }) in self.characters.iter().enumerate() {
            let armoured = |kind| shows(head, self.armoured_body(body, kind));
            if shows(head, body) {
                users.characters.push(number);
            } else if number < CHAMPIONS && ArmourKind::ALL.into_iter().any(armoured) {
                users.in_armour.push(number);
            }
        }
        users
    }

    /// Adds a copy of a character, and returns its number.
    pub fn add_character(&mut self, like: usize) -> Result<usize, Error> {
        let name = String::new();
        self.characters.push(Character {
            name,
            ..copy(&self.characters, like, MOST_CHARACTERS, "character")?
        });
        Ok(self.characters.len() - 1)
    }

    /// Adds a copy of a head, and returns its number.
    pub fn add_head(&mut self, like: usize) -> Result<usize, Error> {
        let mut head = copy(&self.heads, like, MOST_HEADS, "head")?;
        head.tint = self.armour.inks.as_ref().map(|_| self.tint(like));
        self.heads.push(head);
        Ok(self.heads.len() - 1)
    }

    /// Adds a copy of a body that has pictures of its own, and returns its number.
    pub fn add_body(&mut self, like: usize) -> Result<usize, Error> {
        let mut body = copy(&self.bodies, like, MOST_BODIES, "body")?;
        for block in &mut body.blocks {
            *block = self.add_block(*block)?;
        }
        self.bodies.push(body);
        Ok(self.bodies.len() - 1)
    }

    /// Adds a copy of a block, and returns its index.
    pub fn add_block(&mut self, like: usize) -> Result<usize, Error> {
        let block = numbered(&self.blocks, like, "block")?.clone();
        let name = unused_name(&self.blocks, block.piece);
        self.blocks.push(Block { name, ..block });
        Ok(self.blocks.len() - 1)
    }

    /// The pictures that a character shows for a piece, without armour.
    pub fn art_of(&self, character: usize, piece: Piece) -> Result<Art, Error> {
        let record = self.character(character)?;
        let block = numbered(&self.bodies, record.body, "body")?.block(piece);
        Ok(block.map_or(Art::Head(record.head), Art::Block))
    }

    /// Gives a character its own copy of the pictures of a piece, and of its body record if others have that too.
    pub fn unshare(&mut self, character: usize, piece: Piece) -> Result<(), Error> {
        match self.art_of(character, piece)? {
            Art::Head(head) => self.characters[character].head = self.add_head(head)?,
            Art::Block(block) => {
                let body = self.characters[character].body;
                if !self.users(Shared::Body(body)).without(character).is_empty() {
                    self.bodies
                        .push(copy(&self.bodies, body, MOST_BODIES, "body")?);
                    self.characters[character].body = self.bodies.len() - 1;
                }
                let own = self.add_block(block)?;
                self.bodies[self.characters[character].body].blocks[piece as usize - 1] = own;
            }
        }
        Ok(())
    }

    /// Moves a body to a family, giving it the pictures of that family's first body.
    pub fn set_family(&mut self, body: usize, family: Family) -> Result<(), Error> {
        if numbered(&self.bodies, body, "body")?.family != family {
            let model = self.bodies.iter().find(|other| other.family == family);
            let blocks = model
                .ok_or_else(|| Error::new(format!("no body is of the {family} family")))?
                .blocks;
            (self.bodies[body].family, self.bodies[body].blocks) = (family, blocks);
        }
        Ok(())
    }

    /// Replaces one picture. If it is taller than its layout allows, the layout grows.
    pub fn set_sprite(&mut self, art: Art, picture: usize, sprite: Sprite) {
        let sprites = match art {
            Art::Head(head) => self.heads.get_mut(head).map(|head| &mut head.sprites),
            Art::Block(block) => self.blocks.get_mut(block).map(|block| &mut block.sprites),
        };
        if let Some(place) = sprites.and_then(|sprites| sprites.get_mut(picture)) {
            *place = sprite;
            self.fit_rows();
        }
    }

    /// The fewest rows that hold this picture of every head, or of every such block of the family.
    pub fn rows_painted(&self, family: Family, piece: Piece, picture: usize) -> u8 {
        let heads = self
            .heads
            .iter()
            .filter(|_| piece == Piece::Head)
            .map(|head| &head.sprites);
        let blocks = self
            .blocks
            .iter()
            .filter(|block| (block.piece, block.family) == (piece, family));
        let sprites = heads.chain(blocks.map(|block| &block.sprites));
        let alike = sprites.flat_map(|sprites| &sprites[sharing_rows(piece, picture)]);
        alike.map(Sprite::height).fold(1, u8::max)
    }

    /// Sets how many rows a picture has throughout its family, or as few as lose no pixel.
    pub fn set_rows(&mut self, family: Family, piece: Piece, picture: usize, rows: u8) {
        let rows = rows.clamp(self.rows_painted(family, piece, picture), MOST_ROWS);
        for (layout, own) in iter::zip(&mut self.layouts, Family::ALL) {
            if own == family || piece == Piece::Head {
                layout.rows[piece as usize][sharing_rows(piece, picture)].fill(rows);
            }
        }
    }

    /// Grows the layouts until every picture fits.
    pub(crate) fn fit_rows(&mut self) {
        for (family, piece) in Family::ALL
            .into_iter()
            .flat_map(|f| Piece::ALL.map(|piece| (f, piece)))
        {
            for picture in 0..piece.pictures() {
                let stored = match piece {
                    Piece::Head => self.head_rows()[picture],
                    _ => self.layout(family).rows_of(piece)[picture],
                };
                if stored < self.rows_painted(family, piece, picture) {
                    self.set_rows(family, piece, picture, 0);
                }
            }
        }
    }

    /// Moves a part of a view to a place in the window, for its whole family. A raised arm moves only
    /// as raised, and its height is shared with the other arm and facings. A place where the game
    /// would hang is refused.
    pub fn move_part(&mut self, view: &View, part: Part, to: Offset) -> Result<(), Error> {
        let Some(placed) = self.place(view)?.find(|placed| placed.part == part) else {
            return Err(Error::new(format!("this view does not show the {part}")));
        };
        let (family, [right, down]) = (
            placed.family,
            [0, 1].map(|axis| to[axis].wrapping_sub(placed.at[axis])),
        );
        let mut layout = self.layout(family).clone();
        let (distance, facing) = (view.distance.index(), view.facing as usize);
        if let Some(arm) = view.arms.raising(part) {
            let shift = &mut layout.shifts[distance][arm][facing];
            *shift = shift.wrapping_add(right);
            layout.lifts[distance] = layout.lifts[distance].wrapping_sub(down);
        } else {
            let [x, y] = layout.position(view.distance, view.facing, part);
            (*x, *y) = (x.wrapping_add(right), y.wrapping_add(down));
        }
        // A layout that already hangs may be moved, since that is how it is mended.
        let before = self.hangs(self.layout(family)).len();
        let mut after = self.hangs(&layout);
        if after.len() > before {
            return Err(Error::new(format!(
                "the game would hang: {}",
                after.remove(0)
            )));
        }
        self.layouts[family as usize] = layout;
        Ok(())
    }
}

/// The pictures that must have as many rows as this one.
fn sharing_rows(piece: Piece, picture: usize) -> std::ops::Range<usize> {
    let picture = picture % piece.pictures();
    match piece {
        Piece::Distant => picture / 3 * 3..picture / 3 * 3 + 3,
        _ => picture..picture + 1,
    }
}
