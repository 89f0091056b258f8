//! Items, as they are and as the player knows them.

use serde::{Deserialize, Serialize};

use super::Look;
use crate::content::*;

/// What an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "one for each class")]
pub enum ItemKind {
    Weapon(Weapon),
    Missile(Missile),
    Armour(Armour),
    Wand(Wand),
    Food(Food),
    Potion(Potion),
    Scroll(Scroll),
    Ring(Ring),
    Book(Book),
    Staff(Staff),
    Gold,
    Orb,
}

impl ItemKind {
    /// Its class.
    pub fn class(self) -> ItemClass {
        match self {
            Self::Weapon(_) => ItemClass::Weapon,
            Self::Missile(_) => ItemClass::Missile,
            Self::Armour(_) => ItemClass::Armour,
            Self::Wand(_) => ItemClass::Wand,
            Self::Food(_) => ItemClass::Food,
            Self::Potion(_) => ItemClass::Potion,
            Self::Scroll(_) => ItemClass::Scroll,
            Self::Ring(_) => ItemClass::Ring,
            Self::Book(_) => ItemClass::Book,
            Self::Staff(_) => ItemClass::Staff,
            Self::Gold => ItemClass::Gold,
            Self::Orb => ItemClass::Orb,
        }
    }

    /// The weight of one.
    pub fn mass(self) -> i32 {
        match self {
            Self::Weapon(weapon) => weapon.mass,
            Self::Missile(missile) => missile.mass,
            Self::Armour(armour) => armour.mass,
            Self::Food(food) => food.mass,
            _ => self.class().mass,
        }
    }
}

/// How much the player knows of one item.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// Only what shows.
    #[default]
    Nothing,
    /// Whether it is cursed.
    Curse,
    /// Its brand too.
    Brand,
    /// Everything: its plus, its charges, its spells.
    Full,
}

/// Which of its template's six slots a book has, the first slot being the highest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pages(u8);

impl Pages {
    pub(super) const COMPLETE: Self = Self(0b11_1111);

    pub(super) fn without(self, slot: i32) -> Self {
        Self(self.0 & !(0b10_0000 >> slot))
    }

    pub(super) fn spells(self, template: &'static [Spell]) -> impl Iterator<Item = Spell> {
        (0..)
            .zip(template)
            .filter(move |&(slot, _)| self.without(slot) != self)
            .map(|(_, &spell)| spell)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A stack of like things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Item {
    pub kind: ItemKind,
    pub count: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cursed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brand: Option<Brand>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unique: Option<Unique>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charges: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pages: Pages,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ornament: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grade: Grade,
    #[serde(default, skip_serializing_if = "is_default")]
    pub discarded: bool,
}

impl Item {
    pub fn new(kind: ItemKind) -> Self {
        Self {
            kind,
            count: 1,
            plus: 0,
            cursed: false,
            brand: None,
            unique: None,
            charges: 0,
            pages: Pages::default(),
            ornament: None,
            grade: Grade::Nothing,
            discarded: false,
        }
    }

    pub fn times(self, count: i32) -> Self {
        Self { count, ..self }
    }

    pub fn identified(self) -> Self {
        Self {
            grade: Grade::Full,
            ..self
        }
    }

    pub fn reveal(&mut self, grade: Grade) {
        self.grade = self.grade.max(grade);
    }

    pub fn weapon(&self) -> Option<Weapon> {
        if let ItemKind::Weapon(weapon) = self.kind {
            Some(weapon)
        } else {
            None
        }
    }

    pub fn armour(&self) -> Option<Armour> {
        if let ItemKind::Armour(armour) = self.kind {
            Some(armour)
        } else {
            None
        }
    }

    pub fn missile(&self) -> Option<Missile> {
        if let ItemKind::Missile(missile) = self.kind {
            Some(missile)
        } else {
            None
        }
    }

    pub fn can_be_cursed(&self) -> bool {
        matches!(
            self.kind,
            ItemKind::Weapon(_) | ItemKind::Armour(_) | ItemKind::Ring(_)
        )
    }

    pub fn stacks_with(&self, other: &Self) -> bool {
        use ItemKind::*;
        self.kind == other.kind
            && self.plus == other.plus
            && matches!(
                self.kind,
                Missile(_) | Food(_) | Potion(_) | Scroll(_) | Gold
            )
    }

    pub fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.discarded &= other.discarded;
    }

    /// Takes up to `count` off the stack.
    pub fn split(&mut self, count: i32) -> Self {
        let taken = self.times(count.min(self.count));
        self.count -= taken.count;
        taken
    }
}

/// What the player knows of an item. `None` means unknown, or that there is no such thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemView {
    /// Always plain to see.
    pub class: ItemClass,
    /// Always known of weapons, missiles, armour and food.
    pub kind: Option<ItemKind>,
    /// Of a potion, scroll, wand or ring: shared by all of its kind, and by no other of its class.
    pub look: Option<Look>,
    /// How many.
    pub count: i32,
    /// The weight of one.
    pub mass: i32,
    /// How much is known. From [`Grade::Brand`], no `brand` means that it has none.
    pub grade: Grade,
    /// Its plus.
    pub plus: Option<i32>,
    /// Whether it sticks to its wearer.
    pub cursed: Option<bool>,
    /// Its brand.
    pub brand: Option<Brand>,
    /// Which unique weapon it is.
    pub unique: Option<Unique>,
    /// Of a wand.
    pub charges: Option<i32>,
    /// Of a book or staff; see [`ItemView::spells`].
    pub pages: Pages,
    /// A decoration, which hints at a plus or a brand. The number only chooses the word.
    pub ornament: Option<u8>,
    /// Its kind has been used without showing what it is.
    pub tried: bool,
    /// The player dropped it.
    pub discarded: bool,
}

impl ItemView {
    /// The spells that a book or staff is known to hold.
    pub fn spells(&self) -> impl Iterator<Item = Spell> + use<> {
        self.pages.spells(match self.kind {
            Some(ItemKind::Book(book)) => book.row().spells,
            Some(ItemKind::Staff(staff)) => staff.row().spells,
            _ => &[],
        })
    }

    /// Whether identifying it would tell the player anything.
    pub fn has_secrets(&self) -> bool {
        use ItemClass::*;
        self.kind.is_none()
            || match self.class {
                Weapon | Armour | Wand => self.grade < Grade::Full,
                Ring => {
                    self.cursed.is_none()
                        || matches!(self.kind, Some(ItemKind::Ring(ring)) if ring.has_plus && self.plus.is_none())
                }
                _ => false,
            }
    }
}
