//! Which potions, scrolls, wands and rings the player knows, and what each looks like this game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, Grade, ItemKind, ItemView, Pages, Slot, Stream, World, item::Item};
use crate::content::*;

/// The look of a kind of item: a colour or material and perhaps an adjective, each by its number.
/// For a scroll, the two seeds of its label.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Look {
    /// The colour or material.
    pub base: u8,
    /// The adjective.
    pub adjective: Option<u8>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Entry {
    look: Look,
    known: bool,
    tried: bool,
}

const KINDS: usize = Potion::ALL.len() + Scroll::ALL.len() + Wand::ALL.len() + Ring::ALL.len();

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<(ItemKind, Entry)>", into = "Vec<(ItemKind, Entry)>")]
pub(super) struct Lore([Entry; KINDS]);

/// The kinds that are known by their look.
pub(super) fn disguised_kinds() -> impl Iterator<Item = ItemKind> {
    (Potion::ALL.map(ItemKind::Potion).into_iter())
        .chain(Scroll::ALL.map(ItemKind::Scroll))
        .chain(Wand::ALL.map(ItemKind::Wand))
        .chain(Ring::ALL.map(ItemKind::Ring))
}

fn index(kind: ItemKind) -> Option<usize> {
    Some(match kind {
        ItemKind::Potion(potion) => potion as usize,
        ItemKind::Scroll(scroll) => Potion::ALL.len() + scroll as usize,
        ItemKind::Wand(wand) => Potion::ALL.len() + Scroll::ALL.len() + wand as usize,
        ItemKind::Ring(ring) => KINDS - Ring::ALL.len() + ring as usize,
        _ => return None,
    })
}

impl Lore {
    pub fn new(seed: u64) -> Self {
        let dice = &mut Stream::Looks.dice(seed);
        let mut taken = BTreeMap::new();
        let mut entries = [Entry::default(); KINDS];
        for (entry, kind) in entries.iter_mut().zip(disguised_kinds()) {
            let (bases, adjectives) = match kind.class() {
                ItemClass::Potion => (14, 12),
                ItemClass::Wand => (12, 12),
                ItemClass::Ring => (13, 12),
                _ => (151, 151),
            };
            loop {
                let has_adjective = kind.class() == ItemClass::Scroll || dice.one_in(2);
                entry.look = Look {
                    base: dice.r(bases) as u8,
                    adjective: has_adjective.then(|| dice.r(adjectives) as u8),
                };
                if *taken.entry((kind.class(), entry.look)).or_insert(kind) == kind {
                    break;
                }
            }
        }
        Self(entries)
    }

    pub fn knows(&self, kind: ItemKind) -> bool {
        index(kind).is_none_or(|i| self.0[i].known)
    }

    pub fn learn(&mut self, kind: ItemKind) {
        if let Some(i) = index(kind) {
            self.0[i].known = true;
        }
    }

    pub fn note_tried(&mut self, kind: ItemKind) {
        if let Some(i) = index(kind) {
            self.0[i].tried = true;
        }
    }

    pub fn view(&self, item: &Item) -> ItemView {
        describe(item, index(item.kind).map(|i| self.0[i]))
    }
}

/// An item with nothing hidden but its look, as a shop shows it.
pub(super) fn full_view(item: &Item) -> ItemView {
    describe(&item.identified(), None)
}

fn describe(item: &Item, entry: Option<Entry>) -> ItemView {
    let full = item.grade == Grade::Full;
    let known = match item.kind {
        ItemKind::Book(_) | ItemKind::Staff(_) => full,
        _ => entry.is_none_or(|entry| entry.known),
    };
    let shows_plus = match item.kind {
        ItemKind::Weapon(_) | ItemKind::Armour(_) => full,
        ItemKind::Ring(ring) => full && known && ring.has_plus,
        ItemKind::Missile(_) => true,
        _ => false,
    };
    ItemView {
        class: item.kind.class(),
        kind: known.then_some(item.kind),
        look: entry.map(|entry| entry.look),
        count: item.count,
        mass: item.kind.mass(),
        grade: item.grade,
        plus: shows_plus.then_some(item.plus),
        cursed: (item.can_be_cursed() && item.grade >= Grade::Curse).then_some(item.cursed),
        brand: item.brand.filter(|_| item.grade >= Grade::Brand),
        unique: item.unique.filter(|_| item.grade >= Grade::Brand),
        charges: (full && matches!(item.kind, ItemKind::Wand(_))).then_some(item.charges.into()),
        pages: if full { item.pages } else { Pages::default() },
        ornament: item.ornament,
        tried: entry.is_some_and(|entry| entry.tried && !entry.known),
        discarded: item.discarded,
    }
}

impl From<Vec<(ItemKind, Entry)>> for Lore {
    fn from(list: Vec<(ItemKind, Entry)>) -> Self {
        let mut entries = [Entry::default(); KINDS];
        for (i, entry) in list
            .into_iter()
            .filter_map(|(kind, entry)| Some((index(kind)?, entry)))
        {
            entries[i] = entry;
        }
        Self(entries)
    }
}

impl From<Lore> for Vec<(ItemKind, Entry)> {
    fn from(lore: Lore) -> Self {
        disguised_kinds().zip(lore.0).collect()
    }
}

impl World {
    /// Notes that an item was used, and learns its kind if the use showed it.
    pub(super) fn learn_by_use(&mut self, item: Item, shown: bool) {
        self.lore.note_tried(item.kind);
        if shown && !self.lore.knows(item.kind) {
            self.lore.learn(item.kind);
            self.tell(Event::Recognised(self.lore.view(&item.times(1))));
        }
    }

    pub(super) fn identify(&mut self, slot: Slot) {
        if let Some(item) = self.player.pack.item_mut(slot) {
            item.reveal(Grade::Full);
            let item = *item;
            self.lore.learn(item.kind);
            self.tell(Event::Identified {
                slot,
                item: self.lore.view(&item),
            });
        }
    }
}
