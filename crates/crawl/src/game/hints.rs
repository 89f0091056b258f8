//! Advice for a first game, each piece given once, when it first matters.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    content::*,
    rules::{Burden, Hunger, World},
};

#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
enum Hint {
    Peril,
    Start,
    Dart,
    Darts,
    Fight,
    Crowd,
    Poison,
    Rest,
    Hunger,
    Gear,
    Unknown,
    Learn,
    Burden,
    Stairs,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Hints {
    given: BTreeSet<Hint>,
}

impl Hint {
    fn applies(self, world: &World) -> bool {
        let player = world.player();
        let threats = world
            .monsters()
            .filter(|monster| monster.is_threat())
            .count();
        let calm = threats == 0;
        match self {
            Self::Start => true,
            Self::Peril => !calm && player.hp() * 5 < player.max_hp() * 2,
            Self::Dart => !calm && player.class() == Class::Wizard,
            Self::Darts => !calm && player.class() == Class::Thief,
            Self::Fight => !calm,
            Self::Crowd => threats >= 3,
            Self::Poison => player.has(Status::Poison),
            Self::Rest => {
                calm && (player.hp() * 4 < player.max_hp() * 3
                    || player.magic() * 2 < player.max_magic())
            }
            Self::Hunger => player.hunger() <= Hunger::Hungry,
            Self::Gear => {
                calm && world
                    .piles()
                    .filter(|&pos| world.sees(pos))
                    .flat_map(|pos| world.items_at(pos))
                    .any(|item| matches!(item.class, ItemClass::Weapon | ItemClass::Armour))
            }
            Self::Unknown => calm && world.pack().any(|(_, item)| item.kind.is_none()),
            Self::Learn => {
                calm && world.pack().any(|(_, item)| {
                    item.class == ItemClass::Book
                        && item.spells().any(|spell| world.may_memorise(spell))
                })
            }
            Self::Burden => player.burden() > Burden::Light,
            Self::Stairs => {
                calm && world.cells_in_view().any(|pos| {
                    world.map()[pos]
                        .terrain
                        .is_some_and(|terrain| terrain.is_exit())
                })
            }
        }
    }

    fn text(self) -> &'static str {
        match self {
            Self::Start => "You are the @. Walk with the arrows or keypad, or press o to explore.",
            Self::Peril => {
                "You are close to death. Run for stairs, or try a potion (q) or scroll (r)."
            }
            Self::Dart => {
                "Shift-Tab or ` sends Magic Dart at the nearest enemy. Z lists your spells."
            }
            Self::Darts => {
                "Shift-Tab or ` throws a dart. Darts ignore armour, and your dagger does not."
            }
            Self::Fight => "Walk into an enemy, or press Tab, to attack. x shows your odds.",
            Self::Crowd => "Back into a corridor, where they must come at you one at a time.",
            Self::Poison => "Poison wears off slowly. A potion of healing ends it at once.",
            Self::Rest => "Press 5 to rest until you have recovered.",
            Self::Hunger => "Press e to eat. Food is scarce, so do not linger on a cleared level.",
            Self::Gear => {
                "To fetch gear, click it or press x, Tab, g. Then g takes it, w wields it and W wears it."
            }
            Self::Unknown => {
                "i shows your pack. Try unknown things when you are healthy and alone."
            }
            Self::Learn => "You can learn a spell from your book. Press M.",
            Self::Burden => "A load slows you and makes you hungry. Drop something with d.",
            Self::Stairs => "The > is a stair. Press > to go there, and again to go down for good.",
        }
    }
}

impl Hints {
    /// The most pressing hint that has not been given.
    pub fn next(&mut self, world: &World) -> Option<&'static str> {
        let hints = <Hint as strum::VariantArray>::VARIANTS;
        let &hint = hints
            .iter()
            .find(|hint| !self.given.contains(hint) && hint.applies(world))?;
        self.given.insert(hint);
        Some(hint.text())
    }
}
