//! Wording what the companion knows.

use cresset_core::{Body, Ink, Line, Panel};

use super::{
    Fight, Fighter, Live,
    map::Sight,
    notes::{Heard, Notes, Place},
};
use crate::{
    formats::Spot,
    odds::{Attack, Chance},
    party::{Character, Party},
    play::keys,
};

/// "THE DEVIL'S HOLE" as "The Devil's Hole".
fn titled(shouted: &str) -> String {
    let word = |word: &str| {
        let mut letters = word.chars();
        letters
            .next()
            .into_iter()
            .chain(letters.flat_map(char::to_lowercase))
            .collect::<String>()
    };
    shouted
        .split_whitespace()
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
}

fn folded(title: &str, body: Body) -> Panel {
    Panel {
        folded: true,
        ..Panel::new(title, body)
    }
}

fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [Line; N]>) -> Body {
    Body::Table {
        header: header.map(str::to_owned).to_vec(),
        rows: rows.into_iter().map(Vec::from).collect(),
    }
}

pub(super) fn all(live: &Live<'_>, here: Option<(&Notes, &Sight)>) -> Vec<Panel> {
    let (party, fight) = (live.party(), live.fight());
    let mut panels = Vec::new();
    if let Some(party) = &party {
        panels.push(Panel::new("Party", sheet(party)));
        panels.push(Panel::new(
            "Where",
            whereabouts(party, here.map(|(_, sight)| sight)),
        ));
    }
    if let Some(fight) = &fight {
        panels.push(Panel::new("Foes", foes(fight)));
        panels.push(Panel::new("Chance to hit", chances(fight)));
    }
    if let Some((notes, sight)) = here {
        let map = notes
            .chart(sight)
            .filter(|_| fight.is_none())
            .and_then(|chart| sight.draw(Some(chart)));
        panels.extend(map.map(|map| Panel::new("Map", map)));
        panels.extend(places(notes, sight).map(|places| Panel::new("Places", places)));
        panels.extend(journal(notes).map(|journal| Panel::new("Journal", journal)));
    }
    panels.extend(party.map(|party| {
        folded(
            "Characters",
            Body::List(party.characters.iter().flat_map(details).collect()),
        )
    }));
    let key_row = |control: cresset_core::Control| {
        let keys: Vec<String> = control.keys.iter().map(ToString::to_string).collect();
        [Line::new(keys.join(" "), Ink::White), control.help.into()]
    };
    let rows = keys::controls(live.scene)
        .into_iter()
        .map(|control| key_row(control).to_vec())
        .collect();
    panels.push(folded(
        "Keys",
        Body::Table {
            header: Vec::new(),
            rows,
        },
    ));
    panels.extend(
        here.and_then(|(_, sight)| sight.draw(None))
            .map(|map| folded("Whole map (spoiler)", map)),
    );
    panels
}

fn health(who: &Character) -> Line {
    let ink = match i32::from(who.hit_points) * 4 / i32::from(who.max_hit_points).max(1) {
        _ if who.hit_points <= 0 => return Line::new("dead", Ink::LightRed),
        0 => Ink::LightRed,
        1 => Ink::Yellow,
        _ => Ink::LightGreen,
    };
    Line::new(format!("{}/{}", who.hit_points, who.max_hit_points), ink)
}

fn sheet(party: &Party) -> Body {
    let row = |(who, number): (&Character, u8)| {
        [
            format!("{number} {}", titled(&who.name)).into(),
            format!("{} {}", who.class, who.level()).into(),
            health(who),
        ]
    };
    table(
        ["Name", "Level", "Health"],
        party.characters.iter().zip(1..).map(row),
    )
}

fn whereabouts(party: &Party, sight: Option<&Sight>) -> Body {
    let place = match sight.filter(|sight| !sight.name.is_empty()) {
        None => format!(
            "{} {},{}, by {}",
            titled(&party.realm),
            party.x,
            party.y,
            party.travel
        ),
        Some(sight) => {
            let level = sight.level().map(|level| format!(", level {level}"));
            titled(&sight.name) + &level.unwrap_or_default()
        }
    };
    // The party starves when its food is gone, and the game warns from 100.
    let ink = if party.food < 100.0 {
        Ink::Yellow
    } else {
        Ink::default()
    };
    let mut lines = vec![
        Line::new(place, Ink::White),
        Line::new(
            format!("Gold {}, food {}", party.gold, party.food.floor()),
            ink,
        ),
    ];
    let achievements = party.achievements();
    if !achievements.is_empty() {
        lines.push(format!("Achieved: {}", achievements.join(", ")).into());
    }
    Body::List(lines)
}

/// "A, B, B" as "a, b (2)".
fn tallied(things: &[String]) -> String {
    let first_ones = things
        .iter()
        .enumerate()
        .filter(|(at, thing)| !things[..*at].contains(thing));
    let named =
        first_ones.map(
            |(_, thing)| match things.iter().filter(|other| *other == thing).count() {
                1 => thing.to_lowercase(),
                count => format!("{} ({count})", thing.to_lowercase()),
            },
        );
    named.collect::<Vec<_>>().join(", ")
}

fn details(who: &Character) -> Vec<Line> {
    let ready = [&who.weapon, &who.armour, &who.spell].map(|thing| thing.to_lowercase());
    let mut lines = vec![
        Line::new(
            format!("{}, {} {}", titled(&who.name), who.race, who.class),
            Ink::White,
        ),
        format!(
            "Level {} of {}, experience {}",
            who.level(),
            who.max_level,
            who.experience
        )
        .into(),
        format!(
            "Str {}, Int {}, Wis {}",
            who.strength, who.intelligence, who.wisdom
        )
        .into(),
        format!(
            "Agi {}, Sta {}, Cha {}",
            who.agility, who.stamina, who.charisma
        )
        .into(),
        format!("Ready: {}", ready.join(", ")).into(),
    ];
    for (label, things) in [("Items", &who.items), ("Spells", &who.spells)] {
        lines.extend((!things.is_empty()).then(|| format!("{label}: {}", tallied(things)).into()));
    }
    lines
}

fn foes(fight: &Fight) -> Body {
    let row = |(&points, number): (&i32, u8)| {
        let name = format!("{number} {}", titled(&fight.monster));
        match points {
            1.. => [name.into(), points.to_string().into()],
            _ => [
                Line::new(name, Ink::DarkGrey),
                Line::new("dead", Ink::DarkGrey),
            ],
        }
    };
    table(
        [&format!("{} hit dice", fight.hit_dice), "Health"],
        fight.hit_points.iter().zip(1..).map(row),
    )
}

fn chances(fight: &Fight) -> Body {
    let row = |fighter: &Fighter| {
        let chance = |odds: Option<(Attack, Chance)>| match odds {
            Some((attack, chance)) if fighter.character.hit_points > 0 => {
                let ink = if fighter.in_front || attack.reaches {
                    Ink::White
                } else {
                    Ink::DarkGrey
                };
                Line::new(format!("{}%", chance.percent()), ink)
            }
            _ => Line::new("-", Ink::DarkGrey),
        };
        let rank = if fighter.in_front { "front" } else { "rear" };
        [
            titled(&fighter.character.name).into(),
            rank.into(),
            chance(fighter.weapon),
            chance(fighter.spell),
        ]
    };
    table(
        ["Name", "Rank", "Weapon", "Spell"],
        fight.fighters.iter().map(row),
    )
}

/// "3N 12W".
fn way(from: Spot, to: Spot) -> String {
    let leg = |from: u8, to: u8, [less, more]: [char; 2]| {
        (from != to).then(|| {
            format!(
                "{}{}",
                from.abs_diff(to),
                if to < from { less } else { more }
            )
        })
    };
    let legs: Vec<String> = [leg(from.y, to.y, ['N', 'S']), leg(from.x, to.x, ['W', 'E'])]
        .into_iter()
        .flatten()
        .collect();
    if legs.is_empty() {
        "here".to_owned()
    } else {
        legs.join(" ")
    }
}

/// The places entered, nearest first and then those in other realms.
fn places(notes: &Notes, sight: &Sight) -> Option<Body> {
    let (mut places, here): (Vec<&Place>, _) = (notes.places.iter().collect(), sight.entrance);
    let steps = |to: Spot| here.x.abs_diff(to.x).max(here.y.abs_diff(to.y));
    places.sort_by_key(|place| {
        (
            place.realm != sight.realm,
            &place.realm,
            steps(place.entrance),
        )
    });
    let row = |place: &Place| {
        let way = if place.realm == sight.realm {
            way(here, place.entrance)
        } else {
            titled(&place.realm)
        };
        vec![titled(&place.name).into(), Line::new(way, Ink::DarkGrey)]
    };
    (!places.is_empty()).then(|| Body::Table {
        header: Vec::new(),
        rows: places.into_iter().map(row).collect(),
    })
}

/// Every monologue heard, the latest first.
fn journal(notes: &Notes) -> Option<Body> {
    let entry = |heard: &Heard| {
        let heading = format!(
            "{}, {}: the {} at {}",
            titled(&heard.town),
            titled(&heard.realm),
            heard.speaker,
            heard.spot
        );
        [Line::new(heading, Ink::Yellow), heard.words.as_str().into()]
    };
    (!notes.journal.is_empty())
        .then(|| Body::List(notes.journal.iter().rev().flat_map(entry).collect()))
}
