//! The bot's list of what it carries, and what it has learned of those things by trying them.

use super::outfit::Outfit;
use crate::{
    Seen,
    content::*,
    rules::{Event, Grade, ItemKind, ItemView, Look, Monster, Slot},
};

/// The turns for which the bot stays unseen after an enemy has left its view.
const WARY: u64 = 8;

/// How much food there is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Plenty {
    #[default]
    Short,
    Enough,
    Ample,
}

#[derive(Default)]
pub struct Pack {
    pub items: Vec<(Slot, ItemView)>,
    /// The best that could be worn and held.
    pub outfit: Outfit,
    /// What has been learned of each weapon's hidden plus: a curse at first touch, acid, scrolls.
    pub changes: Vec<(Slot, i32)>,
    /// Spoiled potions, scrolls that did not lift a curse, and wands that did not show themselves on the bot.
    pub failed: Vec<(ItemClass, Look)>,
    /// Whether the chores have been found done since the pack last changed.
    pub tidy: bool,
    /// The food in it.
    pub nutrition: i32,
    pub plenty: Plenty,
    /// Set at a quarter of health lost, and cleared at full health.
    pub wounded: bool,
    /// Whether a long rest is under way, for which most rings are better off.
    pub resting: bool,
    /// Whether the bot is invisible, with enemies about that cannot see it.
    pub hiding: bool,
    wary_until: u64,
    level: i32,
}

impl Pack {
    pub fn update(&mut self, seen: Seen, resting: bool) {
        let changes = |event: &Event| {
            !matches!(
                event,
                Event::Hit { .. }
                    | Event::Missed { .. }
                    | Event::Blocked { .. }
                    | Event::Changed { .. }
                    | Event::Killed(_)
            )
        };
        let me = seen.player();
        let wounded = me.hp() * 4 < me.max_hp() * if self.wounded { 4 } else { 3 };
        let is_blind = |monster: &Monster| monster.is_threat() && !monster.species().sees_invisible;
        if seen.monsters().any(is_blind) {
            self.wary_until = seen.turn() + WARY;
        }
        let hiding = me.is_invisible() && seen.turn() <= self.wary_until;
        let before = (self.wounded, self.resting, self.hiding);
        (self.wounded, self.resting, self.hiding) = (wounded, resting, hiding);
        if before == (wounded, resting, hiding)
            && self.level == me.level()
            && !seen.events().iter().any(changes)
        {
            return;
        }
        for event in seen.events() {
            match *event {
                Event::Equipped { slot, item } if item.cursed == Some(true) => self
                    .changes
                    .push((slot, if item.ornament.is_some() { -5 } else { -2 })),
                Event::Altered { item, by } if item.class == ItemClass::Weapon => self
                    .changes
                    .extend(seen.player().slot_on(Spot::Weapon).map(|slot| (slot, by))),
                _ => {}
            }
        }
        self.changes.retain(|&(slot, _)| seen.item(slot).is_some());
        let before = std::mem::replace(&mut self.items, seen.pack().collect());
        // A mummy's curse leaves a potion that it is best not to try.
        if (seen.events().iter()).any(|event| {
            matches!(
                event,
                Event::Ruined {
                    element: Element::Draining,
                    ..
                }
            )
        }) {
            let count = |items: &[(Slot, ItemView)], look| {
                items
                    .iter()
                    .filter(|(_, item)| item.look == look)
                    .map(|(_, item)| item.count)
                    .sum::<i32>()
            };
            let spoiled = (self.items.iter()).find(|(_, item)| {
                item.class == ItemClass::Potion
                    && count(&self.items, item.look) > count(&before, item.look)
            });
            self.failed
                .extend(spoiled.and_then(|(_, item)| Some((item.class, item.look?))));
        }
        self.nutrition = self
            .items
            .iter()
            .map(|(_, item)| nutrition(item) * item.count)
            .sum();
        self.plenty = match self.nutrition {
            ..7000 => Plenty::Short,
            7000..20_000 => Plenty::Enough,
            _ => Plenty::Ample,
        };
        (self.level, self.tidy) = (seen.player().level(), false);
        self.outfit = Outfit::best(seen, self);
    }

    /// Where there is something of a kind, but for an empty wand.
    pub fn find(&self, kind: ItemKind) -> Option<Slot> {
        self.items
            .iter()
            .find(|(_, item)| item.kind == Some(kind) && item.charges != Some(0))
            .map(|&(slot, _)| slot)
    }

    /// A guess at a plus that has not been identified.
    pub fn likely_plus(&self, item: &ItemView, slot: Option<Slot>) -> f32 {
        let changes = || {
            self.changes
                .iter()
                .filter(|change| Some(change.0) == slot)
                .map(|change| change.1)
                .sum::<i32>() as f32
        };
        item.plus.map_or_else(
            || changes() + if item.ornament.is_some() { 2.5 } else { 0.3 },
            |plus| plus as f32,
        )
    }

    pub fn count(&self, test: impl Fn(&ItemView) -> bool) -> i32 {
        self.items
            .iter()
            .filter(|(_, item)| test(item))
            .map(|(_, item)| item.count)
            .sum()
    }

    pub fn has_failed(&self, item: &ItemView) -> bool {
        item.look
            .is_some_and(|look| self.failed.contains(&(item.class, look)))
    }

    /// The biggest stack of unknown potions or scrolls that passes a test. The common kinds are the
    /// kind ones.
    pub fn unknown(
        &self,
        class: ItemClass,
        test: impl Fn(&ItemView) -> bool,
    ) -> Option<(Slot, ItemView)> {
        self.items
            .iter()
            .filter(|(_, item)| item.class == class && item.kind.is_none() && test(item))
            .max_by_key(|(_, item)| item.count)
            .copied()
    }

    /// What is most worth identifying, and the points that knowing would be worth.
    pub fn most_mysterious(&self, seen: Seen) -> Option<(Slot, i32)> {
        let interest = |slot: Slot, item: &ItemView| match (item.class, item.kind) {
            (ItemClass::Ring, None) => 30,
            (ItemClass::Wand, None) => {
                if item.tried {
                    12
                } else {
                    20
                }
            }
            (ItemClass::Potion, None) => 8,
            (ItemClass::Scroll, None) => {
                if item.tried {
                    5 + 3 * item.count.min(4)
                } else {
                    4
                }
            }
            (ItemClass::Weapon, _)
                if item.grade == Grade::Brand
                    && item.ornament.is_some()
                    && seen.player().spot_of(slot).is_some() =>
            {
                5
            }
            _ => 1,
        };
        self.items
            .iter()
            .filter(|(_, item)| item.has_secrets())
            .map(|(slot, item)| (*slot, interest(*slot, item)))
            .max_by_key(|&(_, interest)| interest)
    }
}

/// The food in one of something.
pub fn nutrition(item: &ItemView) -> i32 {
    match item.kind {
        Some(ItemKind::Food(food)) => food.nutrition,
        Some(ItemKind::Potion(Potion::Porridge)) => Potion::Porridge.amount.min(0),
        _ => 0,
    }
}
