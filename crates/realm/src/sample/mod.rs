//! A small world of our own: an island with a town and a dungeon.
//!
//! Its sprites also stand in when a map is shown without the game's. Maps and sprites are drawn as
//! text in the files beside this one.

use std::{collections::BTreeMap, sync::LazyLock};

use cresset_apple2::video;

use crate::{
    formats::{Brush, Brushes, Colour, Map, MapKind, Note, Spot, Sprite, Sprites},
    project::{strokes, table},
    world::{Filed, World},
};

/// The sample world.
pub fn world() -> World {
    let picture = |name: &str, text| {
        Filed::new(
            format!("artwork/{name}"),
            strokes::read(text).expect("the sample is sound"),
        )
    };
    let monsters = table::read(include_str!("monsters.csv")).expect("the sample is sound");
    let set = |kind: MapKind| {
        Filed::new(
            format!("sprites/{}", kind.sprite_file()),
            sprites(kind).clone(),
        )
    };
    World {
        maps: vec![
            Filed::new(
                "maps/ARRINEA",
                map(MapKind::Realm, Spot::new(14, 8), include_str!("island.txt")),
            ),
            Filed::new("maps/TOWNPIC.47.16", town()),
            Filed::new("xmaps/DNGPIC.39.21", dungeon()),
        ],
        sprites: MapKind::ALL.map(set).into(),
        pictures: vec![
            picture("CAVE.MOTH", include_str!("moth.art.txt")),
            picture("FRAMEM", include_str!("frame.art.txt")),
            picture("WICK.GHOST", include_str!("ghost.art.txt")),
        ],
        monsters: Some(Filed::new("MONSTERS.TXT", monsters)),
    }
}

fn map(kind: MapKind, corner: Spot, drawing: &str) -> Map {
    let mut map = Map::new(kind);
    for (y, line) in (corner.y..).zip(drawing.lines()) {
        for (x, glyph) in (corner.x..).zip(line.bytes()) {
            if let Some(code) = kind.glyphs().iter().position(|&known| known == glyph) {
                map.paint(Spot::new(x, y), code as u8);
            }
        }
    }
    map
}

fn town() -> Map {
    let mut town = map(MapKind::Town, Spot::default(), include_str!("town.txt"));
    town.name = "WICKHAVEN".into();
    for (x, y, code) in [
        (6, 18, 0),
        (6, 22, 0),
        (12, 11, 1),
        (22, 12, 3),
        (14, 22, 4),
        (24, 20, 5),
        (11, 29, 6),
        (32, 23, 7),
        (21, 30, 2),
    ] {
        town.place(Spot::new(x, y), code);
    }
    for (x, y, code, words) in [
        (
            20,
            9,
            11,
            "BRAN POURS- NOBODY WHO WENT DOWN THE OLD\nLAMP MINE EVER PAID HIS SLATE.",
        ),
        (
            4,
            20,
            9,
            "ODA THE LAMPLIGHTER SAYS- WELCOME TO\nWICKHAVEN! MIND THE MOTHS AFTER DARK.",
        ),
        (
            28,
            21,
            10,
            "ILSE POINTS- THE MINE LIES SOUTH-WEST,\nIN THE HILLS. ITS BEST BLADE IS ON THE\nSECOND LEVEL.",
        ),
    ] {
        town.place(Spot::new(x, y), code);
        town.notes.insert(Spot::new(x, y), Note::new(words));
    }
    town
}

fn dungeon() -> Map {
    let mut dungeon = map(
        MapKind::Dungeon,
        Spot::default(),
        include_str!("dungeon.txt"),
    );
    dungeon.name = "THE OLD LAMP MINE".into();
    let troves = [
        "DAGGER+/LEATHER+",
        "WAND OF FIRE",
        "LONGSWORD+/AMULET OF HEALING",
    ];
    dungeon.notes = dungeon.holders().zip(troves.map(Note::new)).collect();
    dungeon
}

/// The sample's sprites for a kind of map.
pub fn sprites(kind: MapKind) -> &'static Sprites {
    static SETS: LazyLock<[Sprites; 3]> = LazyLock::new(|| MapKind::ALL.map(sprite_set));
    &SETS[kind as usize]
}

/// Each sprite is a drawing and the colour of its `c` cells. A capital letter is a shop's sign.
const CASTS: [&str; 3] = [
    "pyramid:o tree:g peak:o reeds:g water:b ether:v fire:o castle:b volcano:o volcano:b door:o ship:o \
     tower:v cave:o houses:o field:g flier:b party:o",
    "F:o tree:g P:v Y:b water:b wall:o table:o L:b T:v W:o door:o ship:o fire:o road:o A:g field:g party:o \
     guard:b person:o person:g small:o small:g guard:g wizard:v guard:o dragon:g \
     talker:o talker:g talker:b talker:v dragon:o",
    "up:b down:b rock:o bones:v water:b spikes:b table:o floor:v door:b fire:o chest:o wizard:o trap:v \
     beast:g wizard:b beast:v person:o party:o",
];

fn sprite_set(kind: MapKind) -> Sprites {
    let mut drawings: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let lines: Vec<&str> = include_str!("sprites.txt")
        .lines()
        .filter(|line| !line.is_empty())
        .collect();
    for block in lines.chunks(1 + Sprite::HEIGHT) {
        for row in &block[1..] {
            for (name, dots) in block[0].split_whitespace().zip(row.split_whitespace()) {
                drawings.entry(name).or_default().push(dots);
            }
        }
    }
    let sprite = |entry: &str| {
        let (name, hue) = entry.split_once(':').expect("the sample is sound");
        let mut sprite = Sprite::default();
        for (y, row) in drawings
            .get(name)
            .unwrap_or(&drawings["sign"])
            .iter()
            .enumerate()
        {
            for (x, dot) in row.bytes().enumerate() {
                let letter = || video::glyph(name.as_bytes()[0])[y - 3] >> (x / 2) & 1 == 1;
                let colour = match if dot == b'c' { hue.as_bytes()[0] } else { dot } {
                    b'#' => Colour::White,
                    b'?' if letter() => Colour::White,
                    b'g' => Colour::Green,
                    b'v' => Colour::Violet,
                    b'o' => Colour::Orange,
                    b'b' => Colour::Blue,
                    _ => Colour::Black,
                };
                sprite.paint(x, y, colour);
            }
        }
        sprite
    };
    Sprites {
        kind,
        sprites: CASTS[kind as usize]
            .split_whitespace()
            .map(sprite)
            .collect(),
        spare: vec![0; Sprites::spare_room(kind)],
        brushes: (kind == MapKind::Dungeon).then(brushes),
    }
}

/// Round dabs of growing size, centred on their place and plotted row by row.
fn brushes() -> Brushes {
    let dab = |radius: i32| {
        let mut letters = "U".repeat(radius as usize);
        let mut x = 0;
        for y in -radius..=radius {
            let reach = f64::from(radius * radius + radius - y * y).sqrt() as i32;
            letters +=
                &(if x < -reach { "r" } else { "l" }).repeat((x + reach).unsigned_abs() as usize);
            letters += &("R".repeat(2 * reach as usize) + "D");
            x = reach;
        }
        Brush::from_letters(&letters).expect("the sample is sound")
    };
    Brushes {
        shapes: [0, 1, 2, 3, 5, 8].map(dab).into(),
        ..Brushes::default()
    }
}
