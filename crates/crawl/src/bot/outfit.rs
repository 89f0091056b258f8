//! What to wear and hold, and the steps to putting it on.

use super::{merit::merit, pack::Pack, powers::launcher};
use crate::{
    Seen,
    content::*,
    rules::{Command, ItemKind, ItemView, Slot},
};

const SPOTS: &[Spot] = <Spot as strum::VariantArray>::VARIANTS;
const RINGS: [Spot; 2] = [Spot::LeftRing, Spot::RightRing];

/// The item for each spot, with its merit.
#[derive(Clone, Copy, Default)]
pub struct Outfit {
    spots: [Option<(Slot, f32)>; 9],
}

/// Where an item goes. Every ring is reckoned against the worse of the two, on the right hand.
fn spot_for(item: &ItemView) -> Option<Spot> {
    match (item.class, item.kind) {
        (_, Some(ItemKind::Armour(armour))) => Some(armour.spot),
        (_, Some(ItemKind::Weapon(weapon))) if weapon.grip == Grip::TooHeavy => None,
        // A staff's spells do not make up for the blade and shield that it costs.
        (ItemClass::Weapon, _) => Some(Spot::Weapon),
        (ItemClass::Ring, Some(_)) => Some(Spot::RightRing),
        _ => None,
    }
}

/// Whether it is a weapon that leaves a hand for a shield.
pub fn is_one_handed(item: &ItemView) -> bool {
    spot_for(item) == Some(Spot::Weapon) && !is_two_handed(item)
}

fn is_two_handed(item: &ItemView) -> bool {
    matches!(item.kind, Some(ItemKind::Weapon(weapon)) if weapon.grip == Grip::TwoHands)
}

impl Outfit {
    pub fn best(seen: Seen, pack: &Pack) -> Self {
        let mut outfit = Self::default();
        let mut two_handed = None::<(Slot, f32)>;
        for (slot, item) in &pack.items {
            let Some(spot) = spot_for(item) else { continue };
            let worn = seen.player().spot_of(*slot).is_some();
            // What is on stays on unless something is clearly better.
            let merit = merit(seen, pack, item, Some(*slot)) + if worn { 1.0 } else { 0.0 };
            let twin = outfit.spots[Spot::LeftRing as usize].is_some_and(|(other, _)| {
                spot == Spot::RightRing && is_twin(seen.item(other), item)
            });
            let best = if is_two_handed(item) {
                &mut two_handed
            } else {
                &mut outfit.spots[spot as usize]
            };
            if merit > best.map_or(0.0, |(_, best)| best) && !twin {
                *best = Some((*slot, merit));
            }
            if outfit.merit(Spot::RightRing) > outfit.merit(Spot::LeftRing) {
                outfit
                    .spots
                    .swap(Spot::LeftRing as usize, Spot::RightRing as usize);
            }
        }
        if two_handed.is_some_and(|(_, merit)| {
            merit > outfit.merit(Spot::Weapon) + outfit.merit(Spot::Shield)
        }) {
            (
                outfit.spots[Spot::Weapon as usize],
                outfit.spots[Spot::Shield as usize],
            ) = (two_handed, None);
        }
        outfit
    }

    pub fn slot(&self, spot: Spot) -> Option<Slot> {
        self.spots[spot as usize].map(|(slot, _)| slot)
    }

    fn merit(&self, spot: Spot) -> f32 {
        self.spots[spot as usize].map_or(0.0, |(_, merit)| merit)
    }

    pub fn includes(&self, slot: Slot) -> bool {
        self.spots
            .iter()
            .flatten()
            .any(|&(chosen, _)| chosen == slot)
    }

    /// The merit that an item would add.
    pub fn gain(&self, seen: Seen, pack: &Pack, item: &ItemView) -> f32 {
        let Some(spot) = spot_for(item) else {
            return 0.0;
        };
        let held = self.slot(Spot::Weapon).and_then(|slot| seen.item(slot));
        let displaced = match spot {
            Spot::Weapon if is_two_handed(item) => {
                self.merit(Spot::Weapon) + self.merit(Spot::Shield)
            }
            Spot::Shield if held.is_some_and(|held| is_two_handed(&held)) => return 0.0,
            Spot::RightRing
                if RINGS.iter().any(|&hand| {
                    is_twin(self.slot(hand).and_then(|slot| seen.item(slot)), item)
                }) =>
            {
                return 0.0;
            }
            _ => self.merit(spot),
        };
        merit(seen, pack, item, None) - displaced
    }

    /// A change from a launcher with nothing left to shoot, which cannot wait for the fight to end.
    pub fn rearm(&self, seen: Seen) -> Option<Command> {
        launcher(seen)?;
        seen.may_vacate(Spot::Weapon).ok()?;
        let is_ready = |&slot: &Slot| {
            seen.player().spot_of(slot).is_none()
                && seen.item(slot).is_some_and(|item| is_one_handed(&item))
        };
        self.slot(Spot::Weapon).filter(is_ready).map(Command::Equip)
    }

    /// The next step towards wearing it, and whether a curse stands in the way of any.
    pub fn next_change(&self, seen: Seen) -> (Option<Command>, bool) {
        let me = seen.player();
        let is_cursed = |spot| {
            seen.item_on(spot)
                .is_some_and(|item| item.cursed == Some(true))
        };
        let mut hindered = false;
        let mut clear = |spots: &[Spot]| {
            let free = !spots.iter().any(|&spot| is_cursed(spot));
            hindered |= !free;
            free.then(|| {
                spots
                    .iter()
                    .find_map(|&spot| me.slot_on(spot))
                    .map(Command::Remove)
            })
        };
        let change = SPOTS.iter().find_map(|&spot| {
            let (worn, wanted) = (me.slot_on(spot), self.slot(spot));
            if RINGS.contains(&spot) {
                let unwanted = worn.is_some_and(|slot| !self.includes(slot));
                let spare = RINGS
                    .iter()
                    .filter_map(|&hand| self.slot(hand))
                    .find(|&slot| worn.is_none() && me.spot_of(slot).is_none());
                let step = if unwanted {
                    worn.map(Command::Remove)
                } else {
                    spare.map(Command::Equip)
                }?;
                return clear(&[spot, Spot::Hands]).map(|_| step);
            }
            if worn == wanted {
                return None;
            }
            let two_handed = |slot: Option<Slot>| {
                slot.and_then(|slot| seen.item(slot))
                    .is_some_and(|item| is_two_handed(&item))
            };
            let in_the_way: &[Spot] = match spot {
                Spot::Body => &[Spot::Cloak, Spot::Body],
                Spot::Weapon if two_handed(wanted) => &[Spot::Shield, Spot::Weapon],
                Spot::Shield if wanted.is_some() && two_handed(me.slot_on(Spot::Weapon)) => {
                    &[Spot::Weapon]
                }
                _ => &[spot],
            };
            match clear(in_the_way)? {
                Some(Command::Remove(slot)) if Some(slot) == worn && wanted.is_some() => {
                    wanted.map(Command::Equip)
                }
                removal => removal.or(wanted.map(Command::Equip)),
            }
        });
        (change, hindered)
    }
}

/// Whether two rings are alike, and the second would add nothing.
fn is_twin(worn: Option<ItemView>, item: &ItemView) -> bool {
    let adds_up = match item.kind {
        Some(ItemKind::Ring(
            Ring::Regeneration | Ring::Slaying | Ring::MagicalPower | Ring::Wizardry,
        )) => true,
        Some(ItemKind::Ring(ring)) => ring.has_plus,
        _ => false,
    };
    !adds_up && worn.is_some_and(|worn| worn.kind == item.kind)
}
