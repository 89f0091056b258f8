//! The names of items.

use super::a;
use crate::{
    content::*,
    rules::{ItemKind, ItemView, Look},
};

const COLOURS: [&str; 14] = [
    "amber", "black", "blue", "brown", "clear", "crimson", "golden", "green", "grey", "orange",
    "pink", "silver", "violet", "white",
];
const TEXTURES: [&str; 12] = [
    "bubbling", "chalky", "cloudy", "fizzy", "gritty", "luminous", "oily", "smoking", "speckled",
    "swirling", "syrupy", "warm",
];
const WOODS: [&str; 12] = [
    "antler", "ash", "bone", "brass", "copper", "ebony", "glass", "iron", "oak", "pewter", "reed",
    "yew",
];
const SHAPES: [&str; 12] = [
    "bent", "charred", "forked", "grooved", "hollow", "knotted", "notched", "polished", "slender",
    "spiral", "stubby", "tapering",
];
const GEMS: [&str; 13] = [
    "agate", "bronze", "coral", "garnet", "gold", "horn", "jade", "jet", "opal", "pearl", "silver",
    "tin", "topaz",
];
const SETTINGS: [&str; 12] = [
    "battered", "braided", "broad", "chipped", "dainty", "engraved", "heavy", "plain", "square",
    "studded", "thin", "twisted",
];
const ORNAMENTS: [&str; 4] = ["gleaming", "inlaid", "humming", "rune-cut"];

fn word(words: &[&'static str], number: u8) -> &'static str {
    words[usize::from(number) % words.len()]
}

/// A scroll's label, which is a pure function of its two seeds. They give 15 numbers below 25:
/// the first sets the length, and the rest are letters that alternate vowel and consonant.
fn label(look: Look) -> String {
    const VOWELS: &[u8; 25] = b"AEIOUAEIOUAEIOUAEOYAEO   ";
    const CONSONANTS: &[u8; 25] = b"BCDFGHJKLMNPRSTVWXZLMNRST";
    let (first, second) = (
        usize::from(look.base) + 1,
        usize::from(look.adjective.unwrap_or(0)) + 1,
    );
    let number = |i: usize| {
        (first * (i * i + 7) * 31 + second * (i + 3) * 57 + first * second * (i + 1)) % 251 % 25
    };
    let length = 5 + number(0) % 10;
    let mut label = String::new();
    for i in 1..=length {
        if (i + first) % 2 == 0 {
            let vowel = VOWELS[number(i)];
            label.push(if vowel == b' ' && (i < 3 || i + 2 > length) {
                'A'
            } else {
                vowel.into()
            });
        } else {
            match ["TH", "SK", "GR"]
                .get(number(i + 1))
                .filter(|_| length < 12)
            {
                Some(pair) => label += pair,
                None => label.push(CONSONANTS[number(i)].into()),
            }
        }
    }
    label
}

/// What a potion, scroll, wand or ring looks like: "fizzy green", or a label.
pub fn look(class: ItemClass, look: Look) -> String {
    let (bases, adjectives): (&[_], &[_]) = match class {
        ItemClass::Potion => (&COLOURS, &TEXTURES),
        ItemClass::Wand => (&WOODS, &SHAPES),
        ItemClass::Ring => (&GEMS, &SETTINGS),
        _ => return label(look),
    };
    let base = word(bases, look.base);
    look.adjective.map_or(base.into(), |adjective| {
        format!("{} {base}", word(adjectives, adjective))
    })
}

/// An item's name with its article or number, and all that is known of it.
pub fn item(item: &ItemView) -> String {
    let s = if item.count == 1 { "" } else { "s" };
    let class = item.class.name;
    let noun = match (item.kind, item.look) {
        (Some(ItemKind::Gold), _) => return format!("{} gold", item.count),
        (Some(ItemKind::Orb), _) => return "the Orb of Zot".into(),
        (Some(ItemKind::Weapon(weapon)), _) => item
            .unique
            .map_or(weapon.name, |unique| unique.row().name)
            .into(),
        (Some(ItemKind::Armour(armour)), _) => armour.name.into(),
        (Some(ItemKind::Missile(missile)), _) => format!("{}{s}", missile.name),
        (Some(ItemKind::Food(food)), _) => food
            .plural
            .filter(|_| item.count != 1)
            .map_or(format!("{}{s}", food.name), String::from),
        (Some(ItemKind::Book(book)), _) => book.name.into(),
        (Some(ItemKind::Staff(staff)), _) => format!("staff of {}", staff.name),
        (Some(ItemKind::Wand(wand)), _) => format!("wand of {}", wand.name),
        (Some(ItemKind::Ring(ring)), _) => format!("ring of {}", ring.name),
        (Some(ItemKind::Potion(potion)), _) => format!("potion{s} of {}", potion.name),
        (Some(ItemKind::Scroll(scroll)), _) => format!("scroll{s} of {}", scroll.name),
        (None, Some(seeds)) if item.class == ItemClass::Scroll => {
            format!("scroll{s} labelled {}", label(seeds))
        }
        (None, Some(seen)) => format!("{} {class}{s}", look(item.class, seen)),
        (None, None) if item.class == ItemClass::Book => "unread book".into(),
        (None, None) => "carved staff".into(),
    };
    let plus = item
        .plus
        .filter(|&plus| plus != 0 || item.class != ItemClass::Missile);
    let before = [
        item.cursed
            .filter(|&cursed| cursed || plus.is_none())
            .map(|cursed| if cursed { "cursed" } else { "uncursed" }.to_owned()),
        plus.map(|plus| format!("{plus:+}")),
        item.ornament
            .filter(|_| plus.is_none() && item.brand.is_none() && item.unique.is_none())
            .map(|ornament| word(&ORNAMENTS, ornament).to_owned()),
        matches!(
            item.kind,
            Some(ItemKind::Armour(Armour::Gloves | Armour::Boots))
        )
        .then(|| "pair of".to_owned()),
    ];
    let after = [
        item.brand.map(|brand| format!("of {}", brand.name)),
        item.charges.map(|charges| {
            if charges == 0 {
                "(empty)".to_owned()
            } else {
                format!("({charges})")
            }
        }),
        item.tried.then(|| "(tried)".to_owned()),
    ];
    let name = before
        .into_iter()
        .chain([Some(noun)])
        .chain(after)
        .flatten()
        .collect::<Vec<_>>()
        .join(" ");
    match item.count {
        _ if item.unique.is_some() => format!("the {name}"),
        1 => a(&name),
        count => format!("{count} {name}"),
    }
}

/// A short name for something of the player's: "long sword", "dart".
pub(super) fn bare(view: &ItemView) -> String {
    let plain = ItemView {
        count: 1,
        plus: None,
        cursed: None,
        brand: None,
        charges: None,
        ornament: None,
        tried: false,
        ..*view
    };
    item(&plain)
        .split_once(' ')
        .map_or_else(String::new, |(_, name)| name.to_owned())
}
