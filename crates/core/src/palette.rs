//! What each [`Ink`] looks like.

use crate::{Ink, Rgb};

/// A colour for every [`Ink`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette([u32; 16]);

impl Palette {
    /// Light on dark.
    pub const DARK: Self = Self([
        0x161412, 0x4f6fd8, 0x45a04f, 0x35a0a8, 0xcc4a42, 0xae58b8, 0xb58242, 0xcdc8be, 0x7c7872,
        0x84aaff, 0x80de80, 0x7ce2e8, 0xff8072, 0xee94f2, 0xf8d860, 0xfffcf4,
    ]);
    /// Dark on light: the bright inks are the strong ones here too.
    pub const LIGHT: Self = Self([
        0xfaf6ee, 0x3c50a8, 0x38743c, 0x2a727a, 0x9c342c, 0x84408c, 0x865c24, 0x3a3630, 0x8a857c,
        0x1458e0, 0x088618, 0x008298, 0xd82014, 0xb818c4, 0xa87000, 0x080604,
    ]);
    /// Light on dark, with greens moved to blue-green and reds to orange, so that pairs which
    /// red-green colour blindness merges differ in blueness and in lightness.
    pub const DARK_COLOUR_BLIND: Self = Self([
        0x161412, 0x3c6ce8, 0x009e8c, 0x489ccc, 0xd55e00, 0xb86898, 0x9c8868, 0xcdc8be, 0x7c7872,
        0x8ca4ff, 0x60ecd4, 0xb0e4ff, 0xff9620, 0xf4a8d4, 0xf4ec50, 0xfffcf4,
    ]);
    /// The same idea, dark on light.
    pub const LIGHT_COLOUR_BLIND: Self = Self([
        0xfaf6ee, 0x243ca8, 0x006864, 0x2c6c9c, 0x943800, 0x843c6c, 0x746448, 0x3a3630, 0x8a857c,
        0x2058f0, 0x008884, 0x007cc4, 0xd05400, 0xb84090, 0x8c7c00, 0x080604,
    ]);

    /// The palette for a background and an eye.
    pub fn new(light: bool, colour_blind: bool) -> Self {
        match (light, colour_blind) {
            (false, false) => Self::DARK,
            (true, false) => Self::LIGHT,
            (false, true) => Self::DARK_COLOUR_BLIND,
            (true, true) => Self::LIGHT_COLOUR_BLIND,
        }
    }

    /// The colour of an ink.
    pub fn rgb(&self, ink: Ink) -> Rgb {
        let [_, rgb @ ..] = self.0[ink as usize].to_be_bytes();
        rgb
    }
}
