//! The values in a project's text. Each checks itself as it is read, so that errors point at it.

use std::fmt;

use cresset_core::Rgb;
use serde::{Deserialize, Deserializer, de};

use crate::{Ink, Part, Piece, Pose, armour::TINTED};

/// A list of exactly `N`. A plain array would quietly drop what is left over.
pub(super) struct List<T, const N: usize>(pub [T; N]);

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let wrong = |found: Vec<T>| {
            de::Error::custom(format!("this needs {N} values, and has {}", found.len()))
        };
        Vec::deserialize(from)?.try_into().map(Self).map_err(wrong)
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy)]
pub(super) struct Within<const LEAST: i16, const MOST: i16>(pub i16);

impl<'de, const LEAST: i16, const MOST: i16> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = i64::deserialize(from)?;
        let within = i16::try_from(number)
            .ok()
            .filter(|number| (LEAST..=MOST).contains(number));
        within
            .map(Self)
            .ok_or_else(|| de::Error::custom(format!("{number} is not from {LEAST} to {MOST}")))
    }
}

pub(super) type Nibble = Within<0, 15>;
pub(super) type Signed = Within<-128, 127>;
pub(super) type InkText = List<Nibble, 4>;

impl<const LEAST: i16, const MOST: i16, const N: usize> List<Within<LEAST, MOST>, N> {
    pub fn bytes(&self) -> [u8; N] {
        self.0.map(|number| number.0 as u8)
    }

    pub fn signed(&self) -> [i8; N] {
        self.0.map(|number| number.0 as i8)
    }
}

/// One of some names, in any letter case.
pub(super) fn word<'de, T, D>(from: D) -> Result<T, D::Error>
where
    T: strum::VariantArray + fmt::Display + Copy,
    D: Deserializer<'de>,
{
    let text = String::deserialize(from)?;
    let named = T::VARIANTS
        .iter()
        .find(|word| word.to_string().eq_ignore_ascii_case(text.trim()));
    named.copied().ok_or_else(|| {
        let names: Vec<String> = T::VARIANTS.iter().map(T::to_string).collect();
        de::Error::custom(format!("{text:?} is not one of {}", names.join(", ")))
    })
}

/// `"#4080c0"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Colour(pub Rgb);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().trim_start_matches('#');
        let repeat = if digits.len() == 3 { 2 } else { 1 };
        let digits: String = digits
            .chars()
            .flat_map(|digit| std::iter::repeat_n(digit, repeat))
            .collect();
        let mut colour = [0; 3];
        hex::decode_to_slice(digits, &mut colour)
            .map_err(|_| "a colour is written as \"#48c\" or \"#4488cc\"")?;
        Ok(Self(colour))
    }
}

/// A colour that the Amiga has, as `$0RGB`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Colour")]
pub(super) struct GameColour(pub u16);

impl TryFrom<Colour> for GameColour {
    type Error = String;

    fn try_from(Colour(rgb): Colour) -> Result<Self, String> {
        let nearest = rgb.iter().fold(0, |word, &level| {
            (word << 4) | ((u16::from(level) + 8) / 17)
        });
        if rgb.iter().all(|level| level % 17 == 0) {
            return Ok(Self(nearest));
        }
        Err(format!(
            "the game has 16 levels of red, green and blue; the nearest colour is \"#{nearest:03x}\""
        ))
    }
}

/// `[4, 3, "tint 0", 14]`, or `"own"` for an armour ink that changes nothing.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct ArmourInk(pub Option<Ink>);

impl TryFrom<toml::Value> for ArmourInk {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        if value
            .as_str()
            .is_some_and(|word| word.eq_ignore_ascii_case("own"))
        {
            return Ok(Self(None));
        }
        let colour = |value: &toml::Value| match value.as_str() {
            Some(text) => {
                let index: u8 = text
                    .to_lowercase()
                    .strip_prefix("tint")?
                    .trim()
                    .parse()
                    .ok()?;
                (index < 4).then_some(TINTED | index)
            }
            None => u8::try_from(value.as_integer()?)
                .ok()
                .filter(|&colour| colour < 16),
        };
        let ink = || {
            value
                .as_array()?
                .iter()
                .map(colour)
                .collect::<Option<Vec<u8>>>()?
                .try_into()
                .ok()
        };
        let wrong =
            "an armour ink is \"own\" or four colours, each 0 to 15 or \"tint 0\" to \"tint 3\"";
        ink().map(|ink| Self(Some(ink))).ok_or(wrong)
    }
}

impl fmt::Display for ArmourInk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = |colour: u8| {
            if colour & TINTED == 0 {
                colour.to_string()
            } else {
                format!("\"tint {}\"", colour & 3)
            }
        };
        match self.0 {
            Some(ink) => write!(f, "[{}]", ink.map(colour).join(", ")),
            None => f.write_str("\"own\""),
        }
    }
}

/// `"side"`, `"side mirrored"` or `"hidden"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct PoseText(pub Option<Pose>);

impl TryFrom<String> for PoseText {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let wrong = "a pose is hidden, or front, side, back, hanging or raised, with or without \"mirrored\" after it";
        let text = text.to_lowercase();
        let (name, mirrored) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["hidden"] => return Ok(Self(None)),
            [name] => (name, false),
            [name, "mirrored"] => (name, true),
            _ => return Err(wrong),
        };
        let named = |piece: Piece| piece.variants().iter().position(|variant| *variant == name);
        let variant = named(Piece::Legs).or(named(Piece::Arms)).ok_or(wrong)? as u8;
        Ok(Self(Some(Pose { variant, mirrored })))
    }
}

pub(crate) fn pose_name(part: Part, pose: Option<Pose>) -> String {
    pose.map_or("hidden".into(), |pose| {
        let name = part.piece().variants()[usize::from(pose.variant % 3)];
        format!("{name}{}", if pose.mirrored { " mirrored" } else { "" })
    })
}
