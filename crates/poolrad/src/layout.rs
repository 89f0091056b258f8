//! Where everything is, on the Macintosh and on DOS.
//!
//! The DOS offsets were checked against real saves. The Macintosh ones marked `Observed` were seen
//! in the game by the poolrad-macmaps project. The rest follow from one rule, which lands on every
//! observed offset and on all three record lengths: an array that the DOS source indexes from 1
//! has an unused element 0 on the Mac, and words are even-aligned. Bytes in no field are filler.

use strum::VariantNames;

use crate::{
    Ability, Alignment, Coin, Condition, Race, Sex,
    record::{Field, Layout, Mark::*, Shown::*, Width::*},
    values::CLASSES,
};

macro_rules! layout {
    (
        $(#[$doc:meta])* $kind:ident in $module:ident, $mac_len:literal and $dos_len:literal bytes:
        $($name:ident $mac:literal $dos:literal $width:ident $count:literal $mark:ident $label:literal $shown:expr;)+
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $kind;

        pub(crate) mod $module {
            use super::*;
            $(pub const $name: Field<$kind> = Field {
                label: $label, mac: $mac, dos: $dos, width: $width, count: $count, mark: $mark, shown: $shown,
                kind: std::marker::PhantomData,
            };)+
        }

        impl Layout for $kind {
            const MAC_LEN: usize = $mac_len;
            const DOS_LEN: usize = $dos_len;
            const FIELDS: &'static [Field<Self>] = &[$($module::$name),+];
        }
    };
}

const SAVES_AGAINST: &[&str] = &[
    "save against poison",
    "save against petrification",
    "save against wands",
    "save against breath",
    "save against spells",
];
const SKILLS: &[&str] = &[
    "pick pockets",
    "open locks",
    "find traps",
    "move silently",
    "hide in shadows",
    "hear noise",
    "climb walls",
    "read languages",
];
const LEVEL_IN: &[&str] = &[
    "cleric level",
    "druid level",
    "fighter level",
    "paladin level",
    "ranger level",
    "magic-user level",
    "thief level",
    "monk level",
];
const CLERIC: &[&str] = &[
    "level 1 cleric spells",
    "level 2 cleric spells",
    "level 3 cleric spells",
];
const MAGE: &[&str] = &[
    "level 1 magic-user spells",
    "level 2 magic-user spells",
    "level 3 magic-user spells",
];
const PICTURES: &[&str] = &["portrait head", "portrait body", "icon head", "icon body"];

layout! {
    /// A character, without items or effects.
    Sheet in sheet, 302 and 285 bytes:
    NAME            0x000 0x000 U8     16 Observed "name" Apart;
    ABILITIES       0x010 0x010 U8      6 Observed "abilities" Each(Ability::VARIANTS);
    PERCENTILE      0x016 0x016 U8      1 Observed "STR percentile" Apart;
    MEMORISED       0x017 0x017 U8     21 Observed "memorised spells" Apart;
    REST_HOURS      0x02c 0x02c U8      1 Observed "hours of rest needed" Number;
    BASE_THAC0      0x02d 0x02d U8      1 Inferred "base THAC0" From60;
    RACE            0x02e 0x02e U8      1 Inferred "race" Name(Race::VARIANTS);
    CLASS           0x02f 0x02f U8      1 Observed "class" Name(&CLASSES);
    AGE             0x030 0x030 U16     1 Inferred "age" Number;
    MAX_HP          0x032 0x032 U8      1 Observed "maximum hit points" Number;
    SPELL_BOOK      0x034 0x033 U8     56 Inferred "spell book" Apart;
    SWEEP_LEVEL     0x06c 0x06b U8      1 Inferred "level for sweeps" Number;
    FOOTPRINT       0x06d 0x06c U8      1 Inferred "icon footprint" Number;
    SAVES           0x06e 0x06d U8      5 Inferred "saving throws" Each(SAVES_AGAINST);
    BASE_MOVEMENT   0x073 0x072 U8      1 Inferred "base movement" Number;
    HIGHEST_LEVEL   0x074 0x073 U8      1 Inferred "highest level" Number;
    LEVELS_DRAINED  0x075 0x074 U8      1 Inferred "levels drained" Number;
    HP_DRAINED      0x076 0x075 U8      1 Inferred "hit points drained" Number;
    UNDEAD          0x077 0x076 U8      1 Inferred "kind of undead" Number;
    THIEF_SKILLS    0x079 0x077 U8      8 Inferred "thief skills" Each(SKILLS);
    EFFECT_LIST     0x082 0x07f Handle  1 Observed "effect list" Apart;
    CONTROL         0x086 0x083 U8      5 Inferred "control byte" Number;
    MONEY           0x08c 0x088 U16     7 Observed "money" Each(Coin::VARIANTS);
    LEVELS          0x09a 0x096 U8      8 Observed "levels" Each(LEVEL_IN);
    SEX             0x0a2 0x09e U8      1 Inferred "sex" Name(Sex::VARIANTS);
    UNKNOWN         0x0a3 0x09f U8      1 Inferred "unknown byte" Number;
    ALIGNMENT       0x0a4 0x0a0 U8      1 Inferred "alignment" Name(Alignment::VARIANTS);
    BASE_ATTACKS    0x0a6 0x0a1 U8      2 Inferred "" Each(&["attacks in two rounds", "second attacks in two rounds"]);
    BASE_DICE       0x0a9 0x0a3 U8      2 Inferred "" Each(&["unarmed dice", "second unarmed dice"]);
    BASE_SIDES      0x0ac 0x0a5 U8      2 Inferred "" Each(&["unarmed die", "second unarmed die"]);
    BASE_BONUS      0x0af 0x0a7 I8      2 Inferred "" Each(&["unarmed bonus", "second unarmed bonus"]);
    BASE_AC         0x0b1 0x0a9 U8      1 Inferred "base AC" From60;
    USES_STRENGTH   0x0b2 0x0aa U8      1 Inferred "has strength bonuses" Flag;
    IDENTITY        0x0b3 0x0ab U8      1 Inferred "identity byte" Number;
    XP              0x0b4 0x0ac U32     1 Observed "experience" Number;
    CLASS_BITS      0x0b8 0x0b0 U8      1 Inferred "class bits" Number;
    HP_ROLLED       0x0b9 0x0b1 U8      1 Inferred "hit points rolled" Number;
    CLERIC_SLOTS    0x0bb 0x0b2 U8      3 Inferred "cleric spell slots" Each(CLERIC);
    MAGE_SLOTS      0x0bf 0x0b5 U8      3 Inferred "magic-user spell slots" Each(MAGE);
    XP_AWARD        0x0c2 0x0b8 U16     1 Inferred "experience when killed" Number;
    XP_PER_HP       0x0c4 0x0ba U8      1 Inferred "experience per hit point" Number;
    ART             0x0c5 0x0bb U8      4 Inferred "pictures" Each(PICTURES);
    ICON_SLOT       0x0c9 0x0bf U8      1 Observed "icon slot" Number;
    SIZE            0x0ca 0x0c0 U8      1 Inferred "size" Name(&["none", "small", "medium"]);
    COLOURS         0x0cc 0x0c1 U8      6 Inferred "icon colour" Number;
    ITEM_COUNT      0x0d2 0x0c7 U8      1 Inferred "item count" Number;
    ITEM_LIST       0x0d4 0x0c8 Handle  1 Observed "item list" Apart;
    READIED_LIST    0x0d8 0x0cc Handle 13 Observed "readied items" Apart;
    HANDS           0x10c 0x100 U8      1 Inferred "hands in use" Number;
    SAVE_BONUS      0x10d 0x101 I8      1 Inferred "save bonus" Number;
    ENCUMBRANCE     0x10e 0x102 U16     1 Observed "encumbrance" Number;
    NEXT            0x110 0x104 Handle  1 Observed "next member" Apart;
    COMBAT          0x114 0x108 Handle  1 Observed "combat state" Apart;
    CONDITION       0x118 0x10c U8      1 Observed "condition" Name(Condition::VARIANTS);
    ACTIVE          0x119 0x10d U8      1 Inferred "able to act" Flag;
    SIDE            0x11a 0x10e U8      1 Inferred "side" Name(&["the party's", "the enemy's"]);
    QUICK           0x11b 0x10f U8      1 Observed "quick" Flag;
    THAC0           0x11c 0x110 U8      1 Inferred "THAC0" From60;
    AC              0x11d 0x111 U8      1 Observed "AC" From60;
    REAR_AC         0x11e 0x112 U8      1 Inferred "AC from behind" From60;
    ATTACKS_LEFT    0x120 0x113 U8      2 Observed "" Each(&["attacks left", "second attacks left"]);
    DICE            0x123 0x115 U8      2 Inferred "" Each(&["damage dice", "second damage dice"]);
    SIDES           0x126 0x117 U8      2 Inferred "" Each(&["damage die", "second damage die"]);
    BONUS           0x129 0x119 I8      2 Inferred "" Each(&["damage bonus", "second damage bonus"]);
    HP              0x12b 0x11b U8      1 Observed "hit points" Number;
    MOVEMENT        0x12c 0x11c U8      1 Observed "movement" Number;
}

layout! {
    /// An item. Its text is only whatever was last drawn, and never its name.
    Gear in gear, 66 and 63 bytes:
    TEXT            0x00 0x00 U8     42 Observed "text" Apart;
    NEXT            0x2a 0x2a Handle  1 Observed "next item" Apart;
    KIND            0x2e 0x2e U8      1 Inferred "type" Number;
    WORDS           0x30 0x2f U8      3 Observed "word" Number;
    PLUS            0x33 0x32 I8      1 Inferred "plus" Number;
    SAVE_PLUS       0x34 0x33 I8      1 Inferred "save bonus" Number;
    READIED         0x35 0x34 U8      1 Inferred "readied" Flag;
    HIDDEN          0x36 0x35 U8      1 Observed "identified" Apart;
    CURSED          0x37 0x36 U8      1 Inferred "cursed" Flag;
    WEIGHT          0x38 0x37 U16     1 Inferred "weight" Number;
    COUNT           0x3a 0x39 U8      1 Observed "count" Number;
    VALUE           0x3c 0x3a U16     1 Inferred "value" Number;
    SPECIAL         0x3f 0x3c U8      3 Inferred "" Each(&["charges", "effect", "power"]);
}

layout! {
    /// A spell, ailment or inborn ability that is on a character.
    Aura in aura, 10 and 9 bytes:
    ID              0x0 0x0 U8      1 Observed "id" Apart;
    MINUTES         0x2 0x1 U16     1 Inferred "minutes" Number;
    DATA            0x4 0x3 U8      1 Inferred "data" Number;
    UNDOES          0x5 0x4 U8      1 Inferred "undone on removal" Flag;
    NEXT            0x6 0x5 Handle  1 Observed "next effect" Apart;
}

layout! {
    /// The data fork up to its list of names, or all of `SAVGAMx.DAT`. Most fields are elements of
    /// the three arrays of script variables, and so are words at odd offsets.
    Game in game, 12810 and 13137 bytes:
    VARIABLES       0x0001 0x0001 U16 2048 Observed "script variables" Apart;
    WILD_X          0x0187 0x0187 U16    1 Inferred "wilderness x" Apart;
    WILD_Y          0x0189 0x0189 U16    1 Inferred "wilderness y" Apart;
    MAP             0x018b 0x018b U16    1 Observed "map" Apart;
    CLOCK           0x018d 0x018d U16    7 Observed "clock" Apart;
    SCRIPT_ID       0x01e5 0x01e5 U16    1 Observed "script" Apart;
    QUESTS          0x034d 0x034d U16   26 Inferred "quests" Apart;
    PARTY_SIZE      0x0e7d 0x0e7d U16    1 Inferred "party size" Apart;
    SCRATCH         0x1001 0x1001 U16  512 Observed "scratch" Apart;
    SCRIPT          0x1401 0x1401 U8  7680 Observed "area script" Apart;
    X               0x3201 0x3201 U8     1 Observed "x" Apart;
    Y               0x3202 0x3202 U8     1 Observed "y" Apart;
    FACING          0x3203 0x3203 U8     1 Observed "facing" Name(&["N", "NE", "E", "SE", "S", "SW", "W", "NW"]);
    VIEW            0x3207 0x3206 U8     1 Observed "view" Apart;
    MODE            0x3208 0x3207 U8     1 Observed "mode" Apart;
    MEMBERS         0x3209 0x3208 U8     1 Observed "members" Apart;
}

/// DOS only: eight 41-byte strings, each the stem of a member's files.
pub(crate) const FILE_STEMS: Field<Game> = Field {
    dos: 0x3209,
    count: 8 * 41,
    ..game::MEMBERS
};
