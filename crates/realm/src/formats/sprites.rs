//! The three sprite sets.

use super::{
    Brushes, Colour, FormatError, MapKind, Travel,
    codes::{denizen, dungeon, outside, town},
};

/// 14 x 12 dots as screen bytes: twelve for the left seven columns, then twelve for the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sprite(pub [u8; 24]);

impl Sprite {
    /// In dots.
    pub const WIDTH: usize = 14;
    /// In dots.
    pub const HEIGHT: usize = 12;

    /// The left and right screen bytes of a row.
    pub fn row(&self, y: usize) -> [u8; 2] {
        [self.0[y], self.0[Self::HEIGHT + y]]
    }

    fn byte(&mut self, x: usize, y: usize) -> &mut u8 {
        &mut self.0[x / 7 * Self::HEIGHT + y]
    }

    /// Whether a dot is on.
    pub fn lit(&self, x: usize, y: usize) -> bool {
        self.row(y)[x / 7] >> (x % 7) & 1 == 1
    }

    /// Turns a dot on or off.
    pub fn set_lit(&mut self, x: usize, y: usize, lit: bool) {
        let byte = self.byte(x, y);
        *byte = *byte & !(1 << (x % 7)) | u8::from(lit) << (x % 7);
    }

    /// Whether the seven dots around this one show blue and orange, not violet and green.
    pub fn shifted(&self, x: usize, y: usize) -> bool {
        self.row(y)[x / 7] >= 0x80
    }

    /// Chooses the colours of the seven dots around this one.
    pub fn set_shifted(&mut self, x: usize, y: usize, shifted: bool) {
        let byte = self.byte(x, y);
        *byte = *byte & 0x7f | u8::from(shifted) << 7;
    }

    /// Paints a dot. A hue lights only the columns that can show it and sets the colours of the
    /// seven dots around it; black and white leave those as they are.
    pub fn paint(&mut self, x: usize, y: usize, colour: Colour) {
        let lit = match colour {
            Colour::Violet | Colour::Blue => x.is_multiple_of(2),
            Colour::Green | Colour::Orange => !x.is_multiple_of(2),
            _ => colour.lit(),
        };
        self.set_lit(x, y, lit);
        if colour.is_hue() {
            self.set_shifted(x, y, colour.shifted());
        }
    }
}

/// `OUTSPS`, `TWNSPS` or `DNGNSPS`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprites {
    /// The maps that are drawn with it.
    pub kind: MapKind,
    /// The sixteen terrains, then the party and any denizens: [`count`](Self::count) in all.
    pub sprites: Vec<Sprite>,
    /// Bytes after the sprites that the game never reads.
    pub spare: Vec<u8>,
    /// The shapes that artwork is painted with, which are kept in `DNGNSPS`.
    pub brushes: Option<Brushes>,
}

impl Sprites {
    /// The sprite of a town's denizen 0.
    pub const FIRST_DENIZEN: u8 = 17;
    const BRUSHES_AT: usize = 512;

    /// How many sprites a set has.
    pub fn count(kind: MapKind) -> usize {
        [18, 31, 18][kind as usize]
    }

    /// How many [spare](Self::spare) bytes a set's file has room for.
    pub(crate) fn spare_room(kind: MapKind) -> usize {
        [0, 16, 80][kind as usize]
    }

    /// The sprite of the party.
    pub fn party(kind: MapKind, travel: Travel) -> u8 {
        match (kind, travel) {
            (_, Travel::Ship) => outside::SHIP,
            (_, Travel::Air) | (MapKind::Town, _) => 16,
            _ => 17,
        }
    }

    /// What a sprite shows.
    pub fn name(kind: MapKind, number: u8) -> &'static str {
        match (kind, number) {
            (_, 0..=15) => kind.terrain_name(number),
            (MapKind::Realm, 16) => "party flying",
            (MapKind::Dungeon, 16) => "unused",
            (MapKind::Town, 17..) => denizen::NAMES[usize::from((number - 17).min(15))],
            _ => "party",
        }
    }

    /// A sprite by number; a blank one if there is none.
    pub fn get(&self, number: u8) -> Sprite {
        let found = self.sprites.get(usize::from(number));
        found.copied().unwrap_or_default()
    }

    /// Whether a terrain looks just like the road or floor, as shops and traps do in the game.
    pub fn disguises(&self, terrain: u8) -> bool {
        let plain = [outside::FIELD, town::ROAD, dungeon::FLOOR][self.kind as usize];
        terrain != plain && terrain < 16 && self.get(terrain) == self.get(plain)
    }

    /// Reads a sprite file.
    pub fn from_bytes(kind: MapKind, bytes: &[u8]) -> Result<Self, FormatError> {
        let (fits, what, wanted) = match kind {
            MapKind::Realm => (bytes.len() == 432, "OUTSPS", "432"),
            MapKind::Town => (matches!(bytes.len(), 744 | 760), "TWNSPS", "744 or 760"),
            MapKind::Dungeon => (bytes.len() >= 514, "DNGNSPS", "at least 514"),
        };
        if !fits {
            return Err(FormatError::Size {
                kind: what,
                found: bytes.len(),
                wanted: wanted.into(),
            });
        }
        let (bytes, brushes) = match kind {
            MapKind::Dungeon => (
                &bytes[..Self::BRUSHES_AT],
                Some(Brushes::from_bytes(bytes, Self::BRUSHES_AT)?),
            ),
            _ => (bytes, None),
        };
        let (sprites, spare) = bytes.split_at(Self::count(kind) * 24);
        Ok(Self {
            kind,
            sprites: sprites.as_chunks().0.iter().copied().map(Sprite).collect(),
            spare: spare.to_vec(),
            brushes,
        })
    }

    /// Writes the sprite file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.sprites.iter().flat_map(|sprite| sprite.0).collect();
        if !self.spare.is_empty() {
            bytes.extend(&self.spare);
            bytes.resize([432, 760, Self::BRUSHES_AT][self.kind as usize], 0);
        }
        if let Some(brushes) = &self.brushes {
            bytes.resize(Self::BRUSHES_AT, 0);
            bytes.extend(brushes.to_bytes());
        }
        bytes
    }
}
