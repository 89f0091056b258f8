//! What each [`Ink`] looks like.

use crate::{Ink, Rgb};

/// A colour for every [`Ink`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette([u32; 16]);

impl Palette {
    /// Light on dark.
    pub const DARK: Self = Self([
        0x16_14_12, 0x4f_6f_d8, 0x45_a0_4f, 0x35_a0_a8, 0xcc_4a_42, 0xae_58_b8, 0xb5_82_42,
        0xcd_c8_be, 0x7c_78_72, 0x84_aa_ff, 0x80_de_80, 0x7c_e2_e8, 0xff_80_72, 0xee_94_f2,
        0xf8_d8_60, 0xff_fc_f4,
    ]);
    /// Dark on light: the bright inks are the strong ones here too.
    pub const LIGHT: Self = Self([
        0xfa_f6_ee, 0x3c_50_a8, 0x38_74_3c, 0x2a_72_7a, 0x9c_34_2c, 0x84_40_8c, 0x86_5c_24,
        0x3a_36_30, 0x8a_85_7c, 0x14_58_e0, 0x08_86_18, 0x00_82_98, 0xd8_20_14, 0xb8_18_c4,
        0xa8_70_00, 0x08_06_04,
    ]);
    /// Light on dark, with greens moved to blue-green and reds to orange, so that pairs which
    /// red-green colour blindness merges differ in blueness and in lightness.
    pub const DARK_COLOUR_BLIND: Self = Self([
        0x16_14_12, 0x3c_6c_e8, 0x00_9e_8c, 0x48_9c_cc, 0xd5_5e_00, 0xb8_68_98, 0x9c_88_68,
        0xcd_c8_be, 0x7c_78_72, 0x8c_a4_ff, 0x60_ec_d4, 0xb0_e4_ff, 0xff_96_20, 0xf4_a8_d4,
        0xf4_ec_50, 0xff_fc_f4,
    ]);
    /// The same idea, dark on light.
    pub const LIGHT_COLOUR_BLIND: Self = Self([
        0xfa_f6_ee, 0x24_3c_a8, 0x00_68_64, 0x2c_6c_9c, 0x94_38_00, 0x84_3c_6c, 0x74_64_48,
        0x3a_36_30, 0x8a_85_7c, 0x20_58_f0, 0x00_88_84, 0x00_7c_c4, 0xd0_54_00, 0xb8_40_90,
        0x8c_7c_00, 0x08_06_04,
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
