//! Everything that the game says. The rules know none of it.

mod descriptions;
mod events;
mod items;

pub use descriptions::{about_item, about_monster, about_spell, about_terrain, condition, terrain};
pub use events::{event, refusal};
pub use items::{item, look};

use cresset_core::text::counted;

use crate::rules::{Cause, Fate, Name, Pos};

/// A monster's name, without an article.
pub fn monster(name: Name) -> String {
    name.base.map_or(name.species.name.into(), |base| {
        format!("{} zombie", base.name)
    })
}

/// "a jackal", or "4 jackals".
pub fn monsters(name: Name, count: usize) -> String {
    match (count, name.species.plural) {
        (1, _) => a(&monster(name)),
        (_, Some(plural)) => format!("{count} {plural}"),
        _ => counted(count, &monster(name)),
    }
}

/// A noun with `a` or `an`.
pub fn a(noun: &str) -> String {
    match noun {
        "Fiend" => "the Fiend".into(),
        _ if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {noun}"),
        _ => format!("a {noun}"),
    }
}

/// Where one cell is from another: "2 north, 3 east".
pub fn bearing(from: Pos, to: Pos) -> String {
    let leg = |steps: i32, less, more| {
        (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { less } else { more }))
    };
    let legs: Vec<String> = [
        leg(to.y - from.y, "north", "south"),
        leg(to.x - from.x, "west", "east"),
    ]
    .into_iter()
    .flatten()
    .collect();
    if legs.is_empty() {
        "here".into()
    } else {
        legs.join(", ")
    }
}

/// How a game ended: "slain by an ogre".
pub fn fate(fate: Fate) -> String {
    let cause = match fate {
        Fate::Won => return "escaped with the Orb of Zot".into(),
        Fate::Escaped => return "escaped without the Orb".into(),
        Fate::Quit => return "gave up".into(),
        Fate::Died(cause) => cause,
    };
    match cause {
        Cause::Blow(name) => format!("slain by {}", a(&monster(name))),
        Cause::Shot(name) => format!("struck down by {}", a(&monster(name))),
        Cause::Own => "undone by their own magic".into(),
        Cause::Cloud(cloud) => format!("overcome by {}", cloud.name),
        Cause::Trap(trap) => format!("killed by {}", a(trap.name)),
        Cause::Poison => "died of poison".into(),
        Cause::Rot => "rotted away".into(),
        Cause::Starvation => "starved".into(),
        Cause::Drowning => "drowned".into(),
        Cause::Lava => "burnt up in lava".into(),
        Cause::StatGone(stat) => format!("ran out of {stat}"),
        Cause::Deadline => "stayed too long at death's door".into(),
    }
}
