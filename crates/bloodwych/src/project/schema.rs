//! The shape of each of a project's texts.

use std::{array, collections::BTreeMap};

use serde::Deserialize;
use toml::Spanned;

use super::values::{
    ArmourInk, Colour, GameColour, InkText, List, Nibble, PoseText, Signed, Within, word,
};
use crate::{ArmourKind, Family, Layout, Piece};

#[derive(Deserialize)]
pub(super) struct Versioned {
    pub version: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProjectText {
    #[serde(rename = "version")]
    _version: u32,
    pub palette: List<GameColour, 32>,
    pub paint_colours: List<Colour, 16>,
    pub anchors: List<Signed, 6>,
    pub arm_states: List<Within<0, 3>, 32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CharactersText {
    pub character: Vec<CharacterText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CharacterText {
    pub number: Spanned<usize>,
    #[serde(default)]
    pub name: String,
    pub head: usize,
    pub body: usize,
    pub inks: InksText,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InksText {
    pub head: InkText,
    pub legs: InkText,
    pub torso: InkText,
    pub arms: InkText,
    pub distant: InkText,
    pub portrait: Option<InkText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HeadsText {
    pub head: Vec<HeadText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HeadText {
    pub number: Spanned<usize>,
    pub tint: Option<InkText>,
    pub portrait: Option<Nibble>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BodiesText {
    pub blocks: Vec<BlockText>,
    pub body: Vec<BodyText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BlockText {
    pub name: Spanned<String>,
    #[serde(deserialize_with = "word")]
    pub piece: Piece,
    #[serde(deserialize_with = "word")]
    pub family: Family,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BodyText {
    pub number: Spanned<usize>,
    #[serde(deserialize_with = "word")]
    pub family: Family,
    pub legs: Spanned<String>,
    pub torso: Spanned<String>,
    pub arms: Spanned<String>,
    pub distant: Spanned<String>,
    pub armour_base: Option<Nibble>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayoutsText {
    pub poses: PosesText,
    pub standard: LayoutText,
    pub alternate: LayoutText,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PosesText {
    pub legs: List<PoseText, 4>,
    pub torso: List<PoseText, 4>,
    pub head: List<PoseText, 4>,
    pub right_arm: List<PoseText, 4>,
    pub left_arm: List<PoseText, 4>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayoutText {
    pub rows: RowsText,
    pub distance_0: NearText,
    pub distance_1: NearText,
    pub distance_2: NearText,
    pub distance_3: NearText,
    pub distance_4: DistantText,
    pub distance_5: DistantText,
}

type Rows = Within<1, { crate::MOST_ROWS as i16 }>;
type NearRows = List<List<Rows, 3>, 4>;
type Positions = List<List<Signed, 2>, 4>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RowsText {
    pub head: NearRows,
    pub legs: NearRows,
    pub torso: NearRows,
    pub arms: NearRows,
    pub distant: List<Rows, 2>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NearText {
    pub legs: Positions,
    pub torso: Positions,
    pub head: Positions,
    pub right_arm: Positions,
    pub left_arm: Positions,
    pub lift: Signed,
    pub right_shift: List<Signed, 4>,
    pub left_shift: List<Signed, 4>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DistantText {
    pub figure: Positions,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArmourText {
    pub materials: InkText,
    pub special_legs: Option<Spanned<String>>,
    pub objects: BTreeMap<Spanned<String>, SuitText>,
    pub inks: Option<KindsText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SuitText {
    #[serde(deserialize_with = "word")]
    pub kind: ArmourKind,
    pub material: Within<0, 3>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KindsText {
    pub leather: KindText,
    pub chain: KindText,
    pub plate: KindText,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KindText {
    pub special: Spanned<WornText>,
    pub standard: Spanned<WornText>,
    pub alternate: Spanned<WornText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WornText {
    pub legs: ArmourInk,
    pub torso: ArmourInk,
    pub arms: ArmourInk,
    pub distant: Option<ArmourInk>,
}

impl LayoutText {
    pub fn layout(&self) -> Layout {
        let near = [
            &self.distance_0,
            &self.distance_1,
            &self.distance_2,
            &self.distance_3,
        ];
        let rows = &self.rows;
        let flat =
            |rows: &NearRows| array::from_fn(|picture| rows.0[picture / 3].bytes()[picture % 3]);
        let distant = array::from_fn(|picture| {
            rows.distant
                .bytes()
                .get(picture / 3)
                .copied()
                .unwrap_or_default()
        });
        Layout {
            near: near.map(|text| {
                let parts = [
                    &text.legs,
                    &text.torso,
                    &text.head,
                    &text.right_arm,
                    &text.left_arm,
                ];
                array::from_fn(|facing| parts.map(|positions| positions.0[facing].signed()))
            }),
            distant: [&self.distance_4, &self.distance_5]
                .map(|text| text.figure.0.each_ref().map(List::signed)),
            lifts: near.map(|text| text.lift.0 as i8),
            shifts: near.map(|text| [text.right_shift.signed(), text.left_shift.signed()]),
            rows: [
                flat(&rows.head),
                flat(&rows.legs),
                flat(&rows.torso),
                flat(&rows.arms),
                distant,
            ],
        }
    }
}
