//! Picking up and dropping, wielding and wearing.

use super::{
    Event, Grade, ItemKind, Notice, Place, Refusal, Slot, Terrain, World,
    command::{Outcome, require},
    item::Item,
};
use crate::content::*;

fn needs_both_hands(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Staff(_))
        || item
            .weapon()
            .is_some_and(|kind| kind.grip == Grip::TwoHands)
}

/// The turns that it takes to put on or take off.
fn changing_time(item: &Item) -> i32 {
    item.armour().map_or(1, |kind| kind.ac.max(1))
}

impl World {
    /// How many of a stack the player could add to the pack.
    pub(super) fn room_for(&self, item: &Item) -> Result<i32, Refusal> {
        require(
            item.kind == ItemKind::Gold || self.player.pack.room_for(item).is_some(),
            Refusal::PackFull,
        )?;
        let spare = self.player.capacity() - self.player.load();
        let count = spare
            .checked_div(item.kind.mass())
            .unwrap_or(item.count)
            .min(item.count);
        require(count > 0, Refusal::TooHeavy).map(|()| count)
    }

    pub(super) fn receive(&mut self, item: Item) {
        let slot = if item.kind == ItemKind::Gold {
            self.player.gold += item.count;
            None
        } else {
            self.player.pack.add(item)
        };
        let stack = slot
            .and_then(|slot| self.carried(slot).ok())
            .unwrap_or(item);
        self.tell(Event::Got {
            slot,
            item: self.lore.view(&stack),
        });
    }

    pub(super) fn pick_up(&mut self, index: usize) -> Outcome {
        let here = self.player.pos;
        let count = self.room_for(
            self.level
                .pile(here)
                .get(index)
                .ok_or(Refusal::NothingHere)?,
        )?;
        let item = self.level.pile(here)[index];
        require(
            self.can_reach_floor() || self.level.terrain[here].is_liquid(),
            Refusal::Floating,
        )?;
        self.level.take(here, index, count);
        self.receive(item.times(count));
        if item.kind == ItemKind::Orb
            && self.level.place == Place::ORB
            && !self.level.terrain.cells().contains(&Terrain::Stair)
        {
            self.tell(Notice::OrbTaken);
            self.set_terrain(here, Terrain::Stair);
        }
        self.turns(1)
    }

    /// Whether an item can leave the pack at once. What is in hand can; what is worn must come off.
    pub(super) fn may_part_with(&self, slot: Slot) -> Result<(), Refusal> {
        match self.player.spot_of(slot) {
            Some(Spot::Weapon) => self.may_vacate(Spot::Weapon),
            Some(_) => Err(Refusal::InUse),
            None => Ok(()),
        }
    }

    pub(super) fn drop_item(&mut self, slot: Slot) -> Outcome {
        let item = self.carried(slot)?;
        self.may_part_with(slot)?;
        self.player.pack.take(slot, item.count);
        self.tell(Event::Dropped(self.lore.view(&item)));
        self.level.put(
            self.player.pos,
            Item {
                discarded: true,
                ..item
            },
        );
        self.turns(1)
    }

    /// Whether what is at a spot, if anything, can be changed.
    pub fn may_vacate(&self, spot: Spot) -> Result<(), Refusal> {
        let cursed = |spot| self.player.item_on(spot).is_some_and(|item| item.cursed);
        require(!cursed(spot), Refusal::Cursed)?;
        require(
            spot != Spot::Body || self.player.slot_on(Spot::Cloak).is_none(),
            Refusal::UnderCloak,
        )?;
        require(
            !matches!(spot, Spot::LeftRing | Spot::RightRing) || !cursed(Spot::Hands),
            Refusal::CursedGloves,
        )
    }

    fn spot_for(&self, item: &Item) -> Result<Spot, Refusal> {
        let player = &self.player;
        match item.kind {
            ItemKind::Weapon(kind) if kind.grip == Grip::TooHeavy => Err(Refusal::TooHeavy),
            ItemKind::Weapon(_) | ItemKind::Staff(_) | ItemKind::Missile(_) => require(
                !needs_both_hands(item) || player.slot_on(Spot::Shield).is_none(),
                Refusal::HandsFull,
            )
            .map(|()| Spot::Weapon),
            ItemKind::Armour(kind) => require(
                kind.spot != Spot::Shield
                    || !player
                        .item_on(Spot::Weapon)
                        .is_some_and(|held| needs_both_hands(&held)),
                Refusal::HandsFull,
            )
            .map(|()| kind.spot),
            ItemKind::Ring(_) => [Spot::LeftRing, Spot::RightRing]
                .into_iter()
                .find(|&spot| player.slot_on(spot).is_none())
                .ok_or(Refusal::RingsFull),
            _ => Err(Refusal::WrongItem),
        }
    }

    pub(super) fn equip(&mut self, slot: Slot) -> Outcome {
        let mut item = self.carried(slot)?;
        require(
            self.player.spot_of(slot).is_none(),
            Refusal::AlreadyEquipped,
        )?;
        let spot = self.spot_for(&item)?;
        self.may_vacate(spot)?;
        let mut turns = changing_time(&item);
        if let Some(old) = self.player.slot_on(spot) {
            self.player.pack.set_worn(old, None);
            if spot != Spot::Weapon {
                let old = self.carried(old)?;
                turns += changing_time(&old);
                self.tell(Event::Removed(self.lore.view(&old)));
            }
        }
        item.reveal(match item.kind {
            ItemKind::Weapon(_) => Grade::Brand,
            ItemKind::Staff(staff) if !staff.spells.is_empty() => Grade::Brand,
            _ => Grade::Full,
        });
        *self.player.pack.item_mut(slot).ok_or(Refusal::NoSuchItem)? = item;
        self.player.pack.set_worn(slot, Some(spot));
        self.lore.note_tried(item.kind);
        self.tell(Event::Equipped {
            slot,
            item: self.lore.view(&item),
        });
        if item.cursed {
            self.tell(Event::Cursed(self.lore.view(&item)));
        }
        self.turns(turns)
    }

    pub(super) fn remove(&mut self, slot: Slot) -> Outcome {
        let item = self.carried(slot)?;
        self.may_vacate(self.player.spot_of(slot).ok_or(Refusal::NotEquipped)?)?;
        self.player.pack.set_worn(slot, None);
        self.tell(Event::Removed(self.lore.view(&item)));
        self.turns(changing_time(&item))
    }
}
